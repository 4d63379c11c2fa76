"""The log and undo."""

from dataclasses import replace

from bot.features.journal import history
from bot.features.journal.history import Record
from bot.features.storage import formats
from bot.features.time import timers
from bot.play import transaction
from bot.play.context import Call, Services, load
from bot.play.transaction import Played, Shown
from bot.rules import access
from bot.rules.access import Who
from bot.store import journal
from bot.store.journal import JournalRow, Snapshot
from bot.store.session import Session


async def log(services: Services, call: Call, who: Who | None, before: int | None = None) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        table, act = loaded.table, call.act(0)
        character = access.find(table, act, who, retired=True).id if who else None
        audiences = history.audiences(table, act)
        before = before or loaded.row.last_number + 1
        rows = await journal.page(
            db, loaded.row.id, audiences, character, before, history.LOG_PAGE + 1
        )
    return Shown(loaded.row.id, history.log_card(table, act, list(map(record, rows)), character))


async def entry(services: Services, call: Call, number: int) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        row = await journal.one(db, loaded.row.id, number)
    card = history.record_card(loaded.table, call.act(0), record(row) if row else None)
    return Shown(loaded.row.id, card, pictures=loaded.table.settings.pictures == "on")


async def preview_undo(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        _snapshot, latest = await _latest_change(db, loaded.row.id)
    return Shown(loaded.row.id, history.undo_preview(loaded.table, call.act(0), latest))


async def undo(services: Services, call: Call, number: int) -> Played:
    async with services.database.writing() as db:
        loaded = await transaction.lock(db, call)
        row, act = loaded.row, call.act(loaded.row.last_number + 1)
        snapshot, latest = await _latest_change(db, row.id)
        undone = history.undo(loaded.table, act, latest, number)
        assert snapshot is not None  # `history.undo` refuses when there is no change.
        table = formats.load_table(row.game, snapshot.state, snapshot.format)
        timers.give_time(table, act)
        await journal.mark_undone(db, row.id, number)
        return await transaction.write(db, call, act, replace(loaded, table=table), undone)


def record(row: JournalRow) -> Record:
    loaded = formats.load_entry(row.entry, row.format)
    return Record(row.number, row.user_id, row.user_name, row.at, loaded, row.drew_dice, row.undone)


async def _latest_change(db: Session, table: int) -> tuple[Snapshot | None, Record | None]:
    snapshot = await journal.latest_snapshot(db, table)
    row = await journal.one(db, table, snapshot.number) if snapshot else None
    return snapshot, record(row) if row else None
