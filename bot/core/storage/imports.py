"""Bringing a table in from a file, which may have been through any editor."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.core.storage import bounds, exports, formats, rehearsal, whole_tables
from bot.core.storage.exports import Export
from bot.core.storage.formats import TABLE_SIZE_LIMIT
from bot.core.table import lifecycle, membership
from bot.dice.tree import MAX_SIDES, MAX_TOTAL
from bot.rules import asks, characters, scenes
from bot.rules.blocks import LARGEST_DIAL, Block
from bot.rules.cards import Button, Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of, games
from bot.rules.posts import POST_LIMIT
from bot.rules.record import Record
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable
from bot.rules.text import counted, named, quoted

_HANDFULS = 200


def table_of(export: Export, last: int) -> AnyTable:
    """The table in an export whose journal has `last` lines, once it has shown that it plays."""
    if export.game not in games():
        raise RuleError(
            f"That table plays {quoted(export.game)}, a game that this bot doesn't have."
        )
    with rehearsal.guarded():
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
        rehearsal.rehearse(table, last + 1)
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
    with rehearsal.guarded(where):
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
