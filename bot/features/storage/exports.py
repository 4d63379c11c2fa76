"""The file that holds a table and its journal, and what each viewer's copy leaves out."""

from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from bot.dice.tree import MAX_DICE, MAX_SIDES
from bot.features.kit import clocks
from bot.features.storage import files, formats
from bot.features.time import prompts
from bot.rules import access, reactions, scenes, sheets
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.model import Model, Name
from bot.rules.table import MAIN, Act, AnyTable

Id = Annotated[int, Field(ge=0, lt=2**63)]
Number = Annotated[int, Field(ge=1, lt=2**31)]
Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class Seed(Model):
    first_number: Number
    table: Id
    commitment: Hex
    seed: Hex | None = None
    """Absent until it has been revealed."""


class Throw(Model):
    sides: int = Field(ge=1, le=MAX_SIDES)
    faces: list[int] = Field(max_length=MAX_DICE)


class Line(Model):
    number: Number
    at: Id = 0
    user: Id = 0
    name: str = ""
    interaction: Id | None = None
    drew_dice: bool = False
    undone: bool = False
    place: Id | None = None
    private_to: Id | None = None
    dice: list[Throw] = Field(default_factory=list)
    entry: dict[str, Any] | None = None
    """Absent where it is secret from whoever made the export."""


class StoredPage(Model):
    """A note or a random table."""

    id: Id
    kind: Literal["note", "oracle"]
    title: Name
    author: Id
    secret: bool = False
    private_to: Id | None = None
    version: Number
    body: dict[str, Any]


class Export(Model):
    tablekeep: Literal["table"]
    format: int = Field(ge=1)
    game: str
    secrets: bool
    """Whether a GM made it."""
    table: dict[str, Any]
    seeds: list[Seed]
    pages: list[StoredPage] = Field(default_factory=list)
    journal: list[Line]


def table_for(table: AnyTable, act: Act) -> AnyTable:
    """A copy with its main scene selected, and for a player with every secret left out."""
    table = table.model_copy(deep=True)
    scenes.select(table, MAIN)
    if access.is_gm(table, act):
        return table
    private = {key for key, scene in table.scenes.items() if scene.private and key != act.channel}
    table.scenes = {key: scene for key, scene in table.scenes.items() if key not in private}
    table.stowed = {key: play for key, play in table.stowed.items() if key not in private}
    for character in table.characters:
        character.scene = MAIN if character.scene in private else character.scene
    for reaction in reactions.pending(table):
        if reaction.drop and (asked := table.announced.get(reaction.key)) and asked.private:
            reaction.drop(act)
    table.prompts = [
        each for each in table.prompts if act.may_read(each.channel) or not each.private
    ]
    table.voices, table.habits = {}, {}
    table.story_clocks = clocks.visible(table, act)
    gone = {character.id for character in table.characters if character.hidden}
    table.characters = [
        sheets.as_seen(table, act, c) for c in access.visible(table, act, retired=True)
    ]
    table.active = {user: each for user, each in table.active.items() if each not in gone}
    for _scene in scenes.each(table):
        if encounter := table.encounter:
            encounter.seats = [seat for seat in encounter.seats if seat.character not in gone]
            encounter.last_actor = None if encounter.last_actor in gone else encounter.last_actor
        game_of(table).conceal(table, gone)
        prompts.tidy_up(table, gone)
        table.scene_conditions = [each for each in table.scene_conditions if not each.secret]
        for character in table.characters:
            if sheets.is_vague(table, act, character):
                game_of(table).forget(table, character)
        reactions.forget_settled(table)
    for character in table.characters:
        character.conditions = [each for each in character.conditions if not each.secret]
        character.minion = False
    return table


def entry_for(entry: Entry, user: int, *, is_gm: bool) -> Entry | None:
    if not is_gm:
        if entry.audience != "table":
            return None
        entry.secrets, entry.sealed = [], None
    elif entry.sealed and not entry.sealed.readable(user, is_gm=True):
        entry.sealed = None
    return entry


def write(
    table: AnyTable, act: Act, seeds: list[Seed], lines: list[Line], pages: list[StoredPage]
) -> bytes:
    export = Export(
        tablekeep="table",
        format=formats.FORMAT,
        game=table.game,
        secrets=access.is_gm(table, act),
        table=table_for(table, act).model_dump(mode="json"),
        seeds=seeds,
        pages=pages,
        journal=[],
    )
    journal = [line.model_dump(mode="json", exclude_defaults=True) for line in lines]
    return files.write(export.model_dump(mode="json") | {"journal": journal})


def read_table(content: bytes) -> Export:
    document = opened(content, "table", files.SIZE_LIMIT)
    try:
        return Export.model_validate(document)
    except ValidationError as error:
        raise damaged(error) from None


def opened(content: bytes, kind: str, limit: int) -> dict[str, Any]:
    document = files.read(content, limit)
    found = document["tablekeep"]
    if found != kind and found in ("table", "character"):
        raise RuleError(f"That file holds a {found}, not a {kind}. Use /{found} import.")
    if isinstance(version := document.get("format"), int) and version > formats.FORMAT:
        raise RuleError("That file is in a newer format. Upgrade Tablekeep to open it.")
    return document


def damaged(error: ValidationError, where: str = "") -> RuleError:
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))[:80] or "its top"
    return RuleError(
        f"That file is damaged at {where}{place}: {first['msg'][:120]}. Export it again."
    )
