"""Bringing tables and characters in from files, which may have been through any editor."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Any, Literal

from pydantic import Field, ValidationError

from bot.core import board, consequences, gm_screen, growth, pages, timers
from bot.core.pages import Page, Shelf
from bot.core.storage import bounds, exports, files, formats, whole_tables
from bot.core.storage.exports import Export
from bot.core.storage.formats import TABLE_SIZE_LIMIT
from bot.core.table import lifecycle, membership
from bot.dice.cup import Cup, one_by_one
from bot.dice.tree import MAX_SIDES, MAX_TOTAL
from bot.rules import access, asks, characters, editing, scenes, seen, sheets
from bot.rules.access import Who
from bot.rules.blocks import LARGEST_DIAL, Block
from bot.rules.cards import Button, Card
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.game import game_of, games
from bot.rules.handles import Brought
from bot.rules.model import Model, Notes
from bot.rules.names import exact
from bot.rules.posts import POST_LIMIT
from bot.rules.record import Record
from bot.rules.registry import features
from bot.rules.situation import NOBODY, Caller, When, Where
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable, Viewer
from bot.rules.text import counted, named, quoted

_HANDFULS = 200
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
    with _reading():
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
    with _reading():
        loaded = (
            whole_tables.load_table(found.game, json.dumps(alone), found.format).characters[0].sheet
        )
    character = characters.create(
        table, act, name or found.name, loaded, npc=found.npc, hidden=found.hidden
    )
    character.portrait = editing.portrait_link(found.portrait or "none")
    character.description = found.description
    character.minion = found.minion and character.owner is None
    with _reading():
        game.adopt(table, act, character)
        if len(character.sheet.model_dump_json()) > _SHEET_LENGTH:
            raise RuleError("That sheet holds more than any made in play. Export it again.")
        bounds.require_modest(character.sheet, "its sheet's ")
        _draw_cards(table, _trial(table, act.number), character)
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


def table_of(export: Export, last: int) -> AnyTable:
    """The table in an export whose journal has `last` lines, once it has shown that it plays."""
    if export.game not in games():
        raise RuleError(
            f"That table plays {quoted(export.game)}, a game that this bot doesn't have."
        )
    with _reading():
        table = whole_tables.load_table(export.game, json.dumps(export.table), export.format)
        if len(table.model_dump_json()) > TABLE_SIZE_LIMIT:
            most = TABLE_SIZE_LIMIT // 2**20
            raise RuleError(f"That table is too large: without its log, {most} MiB at most.")
        starts = [seed.first_number for seed in export.seeds]
        if table.game != export.game:
            raise bounds.Unbounded("it names two games")
        if starts != sorted(set(starts)) or max(starts, default=0) > last + 1:
            raise bounds.Unbounded("its seeds are out of order")
        bounds.require_playable(table, last)
        for _scene in scenes.each(table):
            asks.forget_all_but(table, asks.pending(table))
        _rehearse(table, last + 1)
    return table


def pages_of(stored: Iterable[Any], last: int) -> Iterator[tuple[Page, str]]:
    """Held to the limits of play."""
    shelf = Shelf([])
    where = "a note or random table: "
    for each in (exports.validated(exports.StoredPage, raw, where) for raw in stored):
        if each.kind not in pages.kinds():
            raise bounds.Unbounded(f"{where}this bot keeps no such thing")
        body = exports.validated(pages.kinds()[each.kind].body, each.body, where)
        too_late = each.version > last or each.id >= pages.new_id(last + 1)
        if too_late or any(page.id == each.id for page in shelf.pages):
            raise bounds.Unbounded("a note or random table doesn't fit its log")
        page = replace(
            Page.from_columns(each.model_dump(exclude={"body"})), title=named(each.title)
        )
        shelf.write(Entry(headline=""), page, text := body.model_dump_json())
        shelf = Shelf([*shelf.pages, replace(page, size=len(text))])
        yield page, text


def record_of(export: Export, line: exports.Line) -> Record:
    if line.entry is None:
        return Record(headline="A secret that the export left out", audience="gm")
    text = json.dumps(line.entry, ensure_ascii=False)
    where = f"#{line.number}: "
    if len(text) > bounds.ENTRY_SIZE:
        raise bounds.Unbounded(f"{where}it is longer than any move's record")
    with _reading(where):
        record = formats.load_record(text, export.format)
        # A roll's total, and so what it changes, can be vast.
        bounds.require_modest(record, where, counts=MAX_TOTAL)
        for each in (record, *([record.sealed.entry] if record.sealed else [])):
            _require_drawable(each, where)
    return record


def _require_drawable(record: Record, where: str) -> None:
    filled, size = record.dial or (0, 2)
    if not (
        all(0 < each < 2**31 for each in record.about)
        and len(record.about) <= characters.EVER_LIMIT
        and len(record.dice) <= _HANDFULS
        and all(0 < dice.sides <= MAX_SIDES for dice in record.dice)
        and 0 <= filled <= size
        and 2 <= size <= LARGEST_DIAL
        and len(record.speech.text if record.speech else "") <= POST_LIMIT
    ):
        raise bounds.Unbounded(f"{where}it holds more than a move can")
    record.body(for_gm=True)


def prepare(table: AnyTable, export: Export, last: int) -> list[Block]:
    """Drop what mustn't come from a file. Returns the lines of its preview."""
    lines: list[Block] = [
        f"{game_of(table).title} · {counted(len(table.characters), 'character')} · "
        f"{counted(last, 'log line')}",
        "You will be its GM. Characters stay with their players, who each tap Take my seat.",
    ]
    if not export.secrets:
        lines.append("A player made this export, so the GM's secrets aren't in it.")
    for feature in features():
        lines += feature.imported(table)
    if table.scenes:
        lines.append("Its scenes sleep until played in or moved. /scene list shows them.")
    return lines


def preview(title: str, lines: list[Block], here: AnyTable | None, key: int) -> Card:
    if here and not here.closed:
        lines.append(
            f"⚠ {here.title} is in play here. It will be closed and put away, "
            "and comes back if the imported table is deleted."
        )
    buttons = [Button("Import", "table.import", (key,), "main"), Button("Cancel", "cancel")]
    return Card(f"Import {title}?", lines, buttons, footer="Nothing has changed yet.")


def arrive(table: AnyTable, act: Act) -> Entry:
    membership.invite_all_but(table, act)
    lifecycle.rehouse(table, act)
    entry = Entry(headline=f"{table.title} is imported", fresh_board=True, undoable=False)
    if table.invited:
        entry.lines.append("Played in it? Take your seat, and it will wait on you again.")
        entry.buttons.append(membership.TAKE_SEAT)
    return entry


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
    ) as error:
        # This can as well be a fault of ours, so the cause is kept for the log.
        raise RuleError(
            f"I can't use that file: {where}its parts don't fit together as I expect. If nobody "
            "has edited it, the fault is mine, so tell the bot's host."
        ) from error


def _trial(table: AnyTable, number: int) -> Act:
    ones = one_by_one(lambda _sides: 1)
    return Act(Caller(next(iter(table.gms), 1)), when=When(number=number), dice=Cup(ones, ones))


def _draw_cards(table: AnyTable, act: Act, character: AnyCharacter) -> None:
    table, gm = seen.seen_by(table, act)
    characters.sheet(table, gm, character.id)
    # A copy for each player would take too long, and nobody reads these.
    theirs = replace(gm, who=Caller(character.owner or act.user))
    with suppress(RuleError):
        game_of(table).turn_card(table, theirs, character)
    with suppress(RuleError):
        editing.edit_form(table, theirs, character.id)


def _rehearse(table: AnyTable, number: int) -> None:
    """Draw every card and fire every timer on a copy, so that a fault shows now and not in play."""
    copy = table.model_copy(deep=True)
    copy.gms = copy.gms or [1]
    act = _trial(copy, number)
    for character in access.visible(copy, act, retired=True):
        _draw_cards(copy, act, character)
    public, nobody = seen.seen_by(copy, act.by(NOBODY))
    for _scene in scenes.each(public):
        board.board(public, nobody)
    for _scene in scenes.each(copy):
        seen.draw(copy, act, board.private_board)
        seen.draw(copy, act, gm_screen.card)
        consequences.after_move(copy, act, Entry(headline=""))
        for key in list(copy.asked):
            # Once for its reminder, and once for its deadline.
            for _step in range(2):
                asked = copy.asked.get(key)
                if asked and asked.next_time is not None:
                    where = Where(asked.place.channel, private=asked.place.private)
                    there = replace(act, where=where, when=When(asked.next_time, number))
                    consequences.after_move(copy, there, timers.fire(copy, there, key))
    whole_tables.dump_table(copy)
