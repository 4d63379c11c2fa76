"""Bringing tables and characters in from files, which may have been through any editor."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, ValidationError

from bot.dice.cup import Cup, one_by_one
from bot.features.encounter import board
from bot.features.kit import clocks, pages
from bot.features.kit.notes import NOTE_LENGTH, Note
from bot.features.kit.oracles import Oracle
from bot.features.kit.pages import Page, Shelf
from bot.features.scenes.lifecycle import SCENE_LIMIT, relocate
from bot.features.storage import exports, files, formats
from bot.features.storage.exports import Export
from bot.features.storage.formats import TABLE_SIZE_LIMIT
from bot.features.table.lifecycle import GM_LIMIT
from bot.features.time import timers
from bot.rules import access, characters, groups, scenes
from bot.rules.access import Who
from bot.rules.cards import Block, Button, Card
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.game import game_of, games
from bot.rules.model import Model, Notes
from bot.rules.table import HOME, Act, AnyTable, Place
from bot.rules.text import counted, named, quoted

ENTRY_SIZE_LIMIT = 2**20
CHARACTER_SIZE_LIMIT = 256 * 2**10
_SHEET_LENGTH = TABLE_SIZE_LIMIT // characters.EVER_LIMIT


class CharacterFile(Model):
    tablekeep: Literal["character"]
    format: int = Field(ge=1)
    game: str
    game_format: int = Field(ge=1)
    name: str
    portrait: str | None = None
    description: Notes = ""
    npc: bool = False
    hidden: bool = False
    sheet: dict[str, Any]


def export_character(table: AnyTable, act: Act, who: Who | None = None) -> Card:
    character = exports.table_for(table, act).character(access.managed(table, act, who).id)
    document = CharacterFile(
        tablekeep="character",
        format=formats.FORMAT,
        game=table.game,
        game_format=table.game_format,
        name=character.name,
        portrait=character.portrait,
        description=character.description,
        npc=character.owner is None,
        hidden=character.hidden,
        sheet=character.sheet.model_dump(mode="json"),
    )
    card = Card(f"Export of {character.name}", ["/character import brings them to another table."])
    card.file = (
        files.file_name(character.name, "json"),
        files.write(document.model_dump(), indent=1),
    )
    return card


def read_character(content: bytes) -> str:
    with _reading():
        document = exports.opened(content, "character", CHARACTER_SIZE_LIMIT)
        return CharacterFile.model_validate(document).model_dump_json()


def import_character(table: AnyTable, act: Act, text: str, name: str | None) -> Entry:
    found, game = CharacterFile.model_validate_json(text), game_of(table)
    if found.game != table.game:
        other = games()[found.game].title if found.game in games() else quoted(found.game)
        raise RuleError(f"That character is for {other}, and this table plays {game.title}.")
    # Sheets are upgraded along with their table, so this one is loaded inside a table of its own.
    sheet = {"id": 1, "name": "-", "owner": None, "sheet": found.sheet}
    alone: dict[str, Any] = {"game": found.game, "title": "-", "gms": [], "characters": [sheet]}
    alone["game_format"] = found.game_format
    with _reading():
        loaded = formats.load_table(found.game, json.dumps(alone), found.format).characters[0].sheet
    character = characters.create(
        table, act, name or found.name, loaded, npc=found.npc, hidden=found.hidden
    )
    character.portrait = characters.portrait_link(found.portrait or "none")
    character.description = found.description
    with _reading():
        game.adopt(table, act, character)
        if len(character.sheet.model_dump_json()) > _SHEET_LENGTH:
            raise RuleError("That sheet holds more than any made in play. Export it again.")
        _rehearse(table, act.number)
    entry = characters.welcome(table, act, character)
    if not access.is_gm(table, act):
        # Nothing in a file can be trusted to have been earned.
        text = f"{character.name} came from a file. Read the sheet; /undo takes it back."
        entry.pings.append(Ping(tuple(table.gms), text))
    return entry


def table_of(export: Export) -> AnyTable:
    """The table in an export, once it has shown that it can be played."""
    if export.game not in games():
        raise RuleError(
            f"That table plays {quoted(export.game)}, a game that this bot doesn't have."
        )
    last = len(export.journal)
    with _reading():
        table = formats.load_table(export.game, json.dumps(export.table), export.format)
        if len(table.model_dump_json()) > TABLE_SIZE_LIMIT:
            most = TABLE_SIZE_LIMIT // 2**20
            raise RuleError(f"That table is too large: without its log, {most} MiB at most.")
        ids, starts = (
            [each.id for each in table.characters],
            [seed.first_number for seed in export.seeds],
        )
        borrowers = [each.lent_to for each in table.characters if each.lent_to is not None]
        faults = {
            "it names two games": table.game != export.game,
            "its log has a gap": [line.number for line in export.journal]
            != list(range(1, last + 1)),
            "its characters don't match its log": len(set(ids)) < len(ids)
            or not all(0 < groups.number_of(each) <= last and each < 2**31 for each in ids),
            "its seeds are out of order": starts != sorted(set(starts))
            or max(starts, default=0) > last + 1,
            "it has too many clocks": len(table.story_clocks) > clocks.CLOCK_LIMIT,
            "it has too many characters": len(ids) > characters.EVER_LIMIT,
            "a user's id is wrong": not all(
                0 < user < 2**63 for user in (*table.gms, *table.names, *borrowers)
            ),
            "a deadline is wrong": not all(
                0 <= timer.due < 2**40
                for play in scenes.plays(table).values()
                for timer in play.timers.values()
            ),
            "its scenes are wrong": len(table.scenes) > SCENE_LIMIT
            or not all(0 < key < 2**63 for key in table.scenes),
        }
        if fault := next((fault for fault, holds in faults.items() if holds), None):
            raise RuleError(f"That file is damaged: {fault}. Export it again.")
        named(table.title, "A title")
        for scene in table.scenes.values():
            named(scene.name, "A scene's name")
        for name, portrait in table.voices.items():
            named(name)
            characters.portrait_link(portrait or "none")
        for character in table.characters:
            named(character.name)
            characters.portrait_link(character.portrait or "none")
        _rehearse(table, last + 1)
    return table


def pages_of(export: Export) -> list[tuple[Page, str]]:
    """Held to the limits of play."""
    shelf, last = Shelf([]), len(export.journal)
    with _reading("a note or random table: "):
        if len({each.id for each in export.pages}) < len(export.pages):
            raise ValueError
        for each in export.pages:
            body = (Note if each.kind == "note" else Oracle).model_validate(each.body)
            too_long = isinstance(body, Note) and len("\n".join(body.texts)) > NOTE_LENGTH
            if too_long or each.version > last or each.id >= pages.new_id(Act(number=last + 1)):
                raise ValueError
            page = replace(Page(**each.model_dump(exclude={"body"})), title=named(each.title))
            shelf.write(Entry(headline=""), page, body.model_dump_json())
    return [(page, text) for page, text in shelf.written if text]


def entry_of(export: Export, line: exports.Line) -> Entry:
    if line.entry is None:
        return Entry(headline="A secret that the export left out", audience="gm")
    text = json.dumps(line.entry)
    with _reading(f"#{line.number}: "):
        entry = formats.load_entry(text, export.format)
        if len(text) > ENTRY_SIZE_LIMIT or not all(0 < each < 2**31 for each in entry.about):
            raise ValueError
        entry.body(for_gm=True)
    return entry


def preview(table: AnyTable, export: Export, here: AnyTable | None, key: int) -> Card:
    lines: list[Block] = [
        f"{game_of(table).title} · {counted(len(table.characters), 'character')} · "
        f"{counted(len(export.journal), 'log line')}",
        "You will be its GM. Characters stay with their players.",
    ]
    lines += (
        [] if export.secrets else ["A player made this export, so the GM's secrets aren't in it."]
    )
    if table.habits:
        lines.append("Prefixes and auto don't come along. Each player sets theirs again.")
    if table.scenes:
        lines.append("Its scenes sleep until played in or moved. /scene list shows them.")
    if here and not here.closed:
        lines.append(
            f"⚠ {here.title} is in play here. It will be closed and put away, "
            "and comes back if the imported table is deleted."
        )
    buttons = [Button("Import", "table.import", (key,), "main"), Button("Cancel", "cancel")]
    return Card(f"Import {table.title}?", lines, buttons, footer="Nothing has changed yet.")


def arrive(table: AnyTable, act: Act) -> Entry:
    if act.user not in table.gms:
        table.gms = [*table.gms[: GM_LIMIT - 1], act.user]
        table.names[act.user] = act.name
    table.habits = {}  # Nobody's messages are reposted here until they ask.
    relocate(table, Place(channel=act.channel))
    # A file can name any channel, so nothing is sent to one until someone plays there.
    for key, scene in table.scenes.items():
        scene.lost = True
        relocate(table.stowed[key], Place(channel=HOME))
    timers.give_time(table, act)
    return Entry(headline=f"{table.title} is imported", fresh_board=True, undoable=False)


@contextmanager
def _reading(where: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise exports.damaged(error, where) from None
    except (
        ArithmeticError,
        AssertionError,
        LookupError,
        RecursionError,
        RuntimeError,
        StopIteration,
        TypeError,
        ValueError,
    ):
        raise RuleError(
            f"That file is damaged: {where}its parts don't fit together. Export it again."
        ) from None


def _rehearse(table: AnyTable, number: int) -> None:
    """Draw every card and fire every timer on a copy, so that a fault shows now and not in play."""
    ones = one_by_one(lambda _sides: 1)
    act = Act(user=next(iter(table.gms), 1), number=number, dice=Cup(ones, ones))
    for character in access.visible(table, act, retired=True):
        characters.sheet(table, act, character.id)
        with suppress(RuleError):
            game_of(table).turn_card(
                table, replace(act, user=character.owner or act.user), character
            )
    for _scene in scenes.each(table):
        board.board(table, act)
        for key in (None, *table.timers):
            copy = table.model_copy(deep=True)
            timers.after_move(copy, act, timers.fire(copy, act, key) if key else Entry(headline=""))
            formats.dump_table(copy)
