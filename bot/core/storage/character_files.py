"""A character as a file: writing one, and bringing one in."""

import json
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field

from bot.core import board, growth
from bot.core.storage import bounds, exports, files, formats, rehearsal, whole_tables
from bot.core.storage.formats import TABLE_SIZE_LIMIT
from bot.rules import access, characters, editing, seen, sheets
from bot.rules.access import Who
from bot.rules.cards import Card
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.game import game_of, games
from bot.rules.handles import Brought
from bot.rules.model import Model, Notes
from bot.rules.names import exact
from bot.rules.registry import features
from bot.rules.situation import NOBODY
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import quoted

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
    minion: bool = False
    sheet: dict[str, Any]


def file_of(table: AnyTable, character: AnyCharacter) -> CharacterFile:
    return CharacterFile(
        tablekeep="character",
        format=formats.FORMAT,
        game=table.game,
        game_format=table.game_format,
        name=character.name,
        portrait=character.portrait,
        description=character.description,
        npc=character.owner is None,
        hidden=character.hidden,
        minion=character.minion,
        sheet=character.sheet.model_dump(mode="json"),
    )


def export_character(table: AnyTable, act: Viewer, who: Who | None = None) -> Card:
    character = access.managed(table, act, who)
    document = file_of(table, character)
    card = Card(f"Export of {character.name}", ["/character import brings them to another table."])
    card.file = (
        files.file_name(character.name, "json"),
        files.write(document.model_dump(), indent=1),
    )
    return card


def read_character(content: bytes) -> str:
    with rehearsal.guarded():
        document = exports.opened(content, "character", CHARACTER_SIZE_LIMIT)
        return CharacterFile.model_validate(document).model_dump_json()


def character_from(table: AnyTable, act: Act, text: str, name: str | None) -> AnyCharacter:
    found = CharacterFile.model_validate_json(text)
    game = game_of(table)
    if found.game != table.game:
        other = games()[found.game].title if found.game in games() else quoted(found.game)
        raise RuleError(f"That character is for {other}, and this table plays {game.title}.")
    # Sheets are upgraded along with their table, so this one is loaded inside a table of its own.
    sheet = {"id": 1, "name": "-", "owner": None, "sheet": found.sheet}
    alone: dict[str, Any] = {"game": found.game, "title": "-", "gms": [], "characters": [sheet]}
    alone["stowed"] = {MAIN: {}}
    alone["game_format"] = found.game_format
    with rehearsal.guarded():
        loaded = (
            whole_tables.load_table(found.game, json.dumps(alone), found.format).characters[0].sheet
        )
    character = characters.create(
        table, act, name or found.name, loaded, npc=found.npc, hidden=found.hidden
    )
    character.portrait = editing.portrait_link(found.portrait or "none")
    character.description = found.description
    character.minion = found.minion and character.owner is None
    with rehearsal.guarded():
        game.adopt(table, act, character)
        if len(character.sheet.model_dump_json()) > _SHEET_LENGTH:
            raise RuleError("That sheet holds more than any made in play. Export it again.")
        bounds.require_modest(character.sheet, "its sheet's ")
        rehearsal.draw_cards(table, rehearsal.trial_act(table, act.number), character)
        seen.draw(table, act.by(NOBODY), board.board)
    return character


def import_character(table: AnyTable, act: Act, text: str, name: str | None) -> Entry:
    return _arrival(table, act, character_from(table, act, text, name))


def bring_character(table: AnyTable, act: Act, text: str, name: str | None) -> Entry:
    """From another tool. If the user has someone of that name, it is their new sheet."""
    brought = Brought.model_validate_json(text)
    game = game_of(table)
    act = replace(act, skipped=list(brought.skipped))
    sheet = type(game.empty_sheet(table)).model_validate(brought.sheet)
    owner = None if brought.npc else act.user
    own = {each.name: each for each in access.visible(table, act) if each.owner == owner}
    if earlier := own.get(exact(name or brought.name, own) or ""):
        access.building(table, act, earlier.id)
        entry = sheets.entry_for(earlier, f"{earlier}'s sheet is imported again", table)
        game.renew(table, earlier, sheet, entry)
        earlier.sheetless = False
        characters.list_skipped(table, act, earlier, entry)
        return entry
    character = characters.create(table, act, name or brought.name, sheet, npc=brought.npc)
    for feature in features():
        feature.take_in(table, act, character, brought)
    return _arrival(table, act, character)


def _arrival(table: AnyTable, act: Act, character: AnyCharacter) -> Entry:
    if request := growth.for_an_import(table, act, character):
        return request
    entry = characters.welcome(table, act, character)
    if not access.is_gm(table, act):
        # Nothing in a file can be trusted to have been earned.
        text = f"{character} came from a file. Read the sheet; /undo takes it back."
        entry.pings.append(Ping(tuple(table.gms), text))
    return entry
