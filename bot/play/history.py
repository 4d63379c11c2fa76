"""The log and undo."""

from functools import partial

from bot.core.journal import history
from bot.core.journal import undo as undo_rules
from bot.core.journal.history import Logged
from bot.core.storage import formats
from bot.play import transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Loaded, Services, load
from bot.rules import access
from bot.rules.access import Who
from bot.rules.situation import NOBODY
from bot.rules.table import AnyTable
from bot.store import journal, page_versions, snapshots
from bot.store.journal import JournalRow
from bot.store.session import Session


async def log(services: Services, call: Call, who: Who | None, before: int | None = None) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        table = loaded.table
        act = loaded.act()
        character = access.find(table, act, who, retired=True).id if who else None
        gm = access.is_gm(table, act)
        most = history.LOG_PAGE + 1
        rows = await journal.page(
            db, loaded.row.id, act.channel, gm, character, before or act.number, most
        )
    return Shown(
        loaded.row.id,
        history.log_card(table, act, [logged_from(row, table) for row in rows], character),
    )


async def entry(services: Services, call: Call, number: int) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        found = await read(db, loaded, number)
    card = history.record_card(loaded.table, loaded.act(), found)
    return Shown(loaded.row.id, card, pictures=loaded.table.settings.pictures == "on")


async def preview_undo(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        latest = await _latest_change(db, loaded)
    return Shown(loaded.row.id, undo_rules.preview(loaded.table, loaded.act(), latest))


async def undo(services: Services, call: Call, number: int) -> Played | Shown:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        move = partial(undo_rules.undo, latest=await _latest_change(db, locked), number=number)
        played = await transaction.apply(db, services, locked, move)
        await snapshots.drop(db, locked.row.id, number)
        await journal.change(db, locked.row.id, number, undone=True)
        if await page_versions.drop(db, locked.row.id, number) and isinstance(played, Played):
            played.announcement.outside = True
        return played


async def read(db: Session, loaded: Loaded, number: int, *, to_show: bool = False) -> Logged | None:
    """One entry, unless it is private to another place. A GM reads it there too, but not `to_show`
    it to the channel."""
    in_range = 0 < number <= loaded.row.last_number
    row = await journal.one(db, loaded.row.id, number) if in_range else None
    act = loaded.act()
    as_gm = access.is_gm(loaded.table, act) and not to_show
    return (
        logged_from(row, loaded.table) if row and (as_gm or act.may_read(row.private_to)) else None
    )


def logged_from(row: JournalRow, table: AnyTable) -> Logged:
    entry = formats.load_record(row.entry, row.format)
    user = row.user_id
    name = row.user_name
    if row.imported and user != NOBODY:
        # Its author is only the file's word, until they have taken their seat.
        user, name = (
            (user, table.names.get(user, name)) if user in table.vouched else (NOBODY, "Someone")
        )
    elif row.imported:
        name = ""
    marks = row.drew_dice, row.undone, row.private_to
    return Logged(row.number, user, name, row.at, entry, *marks, imported=row.imported)


async def _latest_change(db: Session, loaded: Loaded) -> undo_rules.Latest | None:
    row = loaded.row
    act = loaded.act()
    kept = await snapshots.of_scene(db, row.id, loaded.table.selected)
    number = next((number for number, private_to in kept if act.may_read(private_to)), 0)
    snapshot = await snapshots.one(db, row.id, number)
    found = await read(db, loaded, number)
    if snapshot is None or found is None:
        return None
    before = formats.load_table(row.game, snapshot.state, snapshot.format)
    after = formats.load_table(row.game, snapshot.result, snapshot.format)
    overwritten = await page_versions.overwritten(db, row.id, number)
    return undo_rules.Latest(found, before, after, number != kept[0][0], overwritten)
