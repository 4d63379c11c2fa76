"""Undo: finding a scene's latest change among its snapshots, and taking it back."""

from functools import partial

from bot.core.journal import undo as undo_rules
from bot.core.storage import whole_tables
from bot.play import door, journal_lines, loading, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Loaded, Services
from bot.store import journal, page_versions, snapshots
from bot.store.session import Session


async def preview_undo(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        loaded = await loading.load(db, call)
        latest = await _latest_change(db, loaded)
        number = undo_rules.undoable(loaded.table, loaded.act(), latest).logged.number
        logged = await door.open_row(loaded.row, loaded.call).read(db, number)
    assert logged is not None  # Whoever may undo a change may read it.
    return Shown(loaded.row.id, undo_rules.preview(logged))


async def undo(services: Services, call: Call, number: int) -> Played | Shown:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        latest = await _latest_change(db, locked)
        latest = undo_rules.undoable(locked.table, locked.act(), latest, number)
        move = partial(undo_rules.undo, latest=latest)
        played = await transaction.apply(db, services, locked, move)
        await snapshots.drop(db, locked.row.id, number)
        await journal.change(db, locked.row.id, number, undone=True)
        if await page_versions.drop(db, locked.row.id, number) and isinstance(played, Played):
            played.announcement.outside = True
        return played


async def _latest_change(db: Session, loaded: Loaded) -> undo_rules.Latest | None:
    row = loaded.row
    act = loaded.act()
    kept = await snapshots.of_scene(db, row.id, loaded.table.selected)
    number = next((number for number, private_to in kept if act.may_read(private_to)), 0)
    snapshot = await snapshots.one(db, row.id, number)
    found = await journal_lines.read(db, loaded, number)
    if snapshot is None or found is None:
        return None
    before = whole_tables.load_table(row.game, snapshot.state, snapshot.format)
    after = whole_tables.load_table(row.game, snapshot.result, snapshot.format)
    overwritten = await page_versions.overwritten(db, row.id, number)
    return undo_rules.Latest(found, before, after, number != kept[0][0], overwritten)
