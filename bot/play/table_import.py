"""Importing a table: a preview, and then all of it in one transaction."""

import asyncio
import base64
import gzip
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from bot.features.kit.pages import Page
from bot.features.storage import exports, formats, imports
from bot.features.storage.exports import Export
from bot.play import pages, transaction
from bot.play.context import Call, Loaded, Services, table_of
from bot.play.transaction import Locked, Played, Shown
from bot.rules import access
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.table import AnyTable
from bot.rules.text import clip, tidy
from bot.store import journal, keyed, seeds, tables
from bot.store.journal import JournalRow
from bot.store.seeds import SeedRow

_PREVIEW_SECONDS = 3600
# A file takes many times its size in memory while it is read, so they go one at a time.
_READER = ThreadPoolExecutor(max_workers=1)

_Read = tuple[Export, AnyTable, list[tuple[JournalRow, list[int]]], list[tuple[Page, str]]]


async def preview(services: Services, call: Call, content: bytes) -> Shown:
    async with services.database.reading() as db:
        await transaction.require_unlinked(db, call.channel)
        rows = await tables.reachable(db, call.channel, None)
    here = Loaded(rows[0], table_of(rows[0]), call) if rows else None
    _require_leave(here, call)
    export, table, *_rest = await _read_in_turn(content)
    packed = (
        content
        if content.startswith(b"\x1f\x8b")
        else await asyncio.to_thread(gzip.compress, content, 1)
    )
    payload, key = (
        f"{here.row.id if here else 0} {base64.b64encode(packed).decode()}",
        call.interaction or 0,
    )
    async with services.database.writing() as db:
        await keyed.keep_prompt(db, key, None, call.user, call.now, payload, _PREVIEW_SECONDS)
    return Shown(0, imports.preview(table, export, here.table if here else None, key))


async def confirm(services: Services, call: Call, key: int) -> Played:
    async with services.database.reading() as db:
        payload = await keyed.prompt(db, key, call.user, call.now)
    gone = RuleError("That preview has been used, or is over an hour old. Run /table import again.")
    if payload is None:
        raise gone
    previewed, _space, packed = payload.partition(" ")
    export, table, lines, kept = await _read_in_turn(base64.b64decode(packed))
    call = replace(call, private=False)  # Nothing is kept from a table in its own channel.
    act = call.act(len(lines) + 1)
    entry = imports.arrive(table, act)
    async with services.database.writing() as db:
        if not await keyed.take_prompt(db, key):
            raise gone
        await transaction.require_unlinked(db, call.channel)
        rows = await tables.reachable(db, call.channel, None, lock=True)
        here = Loaded(rows[0], table_of(rows[0]), call) if rows else None
        if (here.row.id if here else 0) != int(previewed):
            raise RuleError(
                "This channel's table has changed since that preview. Run /table import again."
            )
        if here:
            _require_leave(here, call)
            here.table.closed = True
            closed = {"state": formats.dump_table(here.table), "format": formats.FORMAT}
            await tables.change(db, here.row.id, channel_id=None, due_at=None, **closed)
        row = await tables.create(db, call.guild or 0, call.channel, table.game, formats.FORMAT, "")
        await journal.append_many(
            db, [(line._replace(table_id=row.id), about) for line, about in lines]
        )
        await pages.keep(db, row.id, kept)
        known = [SeedRow(s.first_number, s.table, s.commitment, s.seed, True) for s in export.seeds]
        await seeds.add(db, row.id, known)
        entry.commitment = await transaction.plant_seed(db, row.id, act.number + 1)
        return await transaction.write(db, Locked.of(Loaded(row, table, call)), act, entry)


def _require_leave(here: Loaded | None, call: Call) -> None:
    if here and not here.table.closed:
        access.require_gm(here.table, call.act(0), "put another table in this one's place")


async def _read_in_turn(content: bytes) -> _Read:
    return await asyncio.get_running_loop().run_in_executor(_READER, _read, content)


def _read(content: bytes) -> _Read:
    export = exports.read_table(content)
    table, lines = imports.table_of(export), []
    for line in export.journal:
        entry = imports.entry_of(export, line)
        dice = [[throw.sides, throw.faces] for throw in line.dice]
        row = JournalRow(
            table_id=0,
            number=line.number,
            user_id=line.user,
            user_name=clip(tidy(line.name), NAME_LIMIT),
            at=line.at,
            interaction_id=None,
            once=None,
            audience=entry.audience,
            drew_dice=line.drew_dice,
            undone=line.undone,
            format=formats.FORMAT,
            entry=entry.model_dump_json(exclude_defaults=True),
            dice=json.dumps(dice, separators=(",", ":")) if dice else None,
            first_interaction_id=line.interaction,
            place=line.place,
            private_to=line.private_to,
        )
        lines.append((row, entry.about))
    return export, table, lines, imports.pages_of(export)
