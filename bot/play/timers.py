"""Acting on timers. Each is claimed with a lease, so it fires once however many processes run."""

from contextlib import suppress
from functools import partial
from typing import Any

from pydantic import model_validator

from bot.core import timers
from bot.core.storage import formats
from bot.core.table import lifecycle
from bot.play import transaction
from bot.play.answers import Played, Routing
from bot.play.context import Call, Loaded, Services, place_encounter, table_of
from bot.play.retention import KEPT_AFTER_LEAVING
from bot.rules import scenes
from bot.rules.entry import Announcement
from bot.rules.errors import RuleError
from bot.rules.model import Model
from bot.rules.table import HOME, MAIN, AnyTable, Place, Timer
from bot.store import guilds, outbox, tables
from bot.store.outbox import OutboxRow
from bot.store.session import Session, StoreError
from bot.store.tables import TableRow

LEASE_SECONDS = 300
MOST_TRIES = 4
MOST_FAULTS = 3

Claimed = tuple[OutboxRow, Played]


class Queued(Model):
    """A move that waits in the outbox to be announced."""

    record: formats.StoredRecord
    announcement: Announcement
    routing: Routing

    @model_validator(mode="before")
    @classmethod
    def _from_earlier_formats(cls, stored: dict[str, Any]) -> dict[str, Any]:
        """Formats 1 and 2 kept all of this side by side, and the channel only in its row."""
        if "entry" not in stored:
            return stored
        told = {key: stored[key] for key in stored.keys() & Announcement.model_fields.keys()}
        routing = {key: stored[key] for key in stored.keys() & Routing.model_fields.keys()}
        routing = {"channel": HOME, "touched": [MAIN]} | routing
        return {"record": stored["entry"], "announcement": told, "routing": routing}


async def next_due(services: Services) -> int | None:
    async with services.database.reading() as db:
        left = await guilds.earliest_left(db)
        times = [
            await tables.earliest_due(db),
            await outbox.earliest_due(db),
            left and left + KEPT_AFTER_LEAVING,
        ]
    return min((time for time in times if time is not None), default=None)


async def fire(services: Services, now: int) -> bool:
    """Make the move of one due timer, and queue its announcement. False if none is due."""
    async with services.database.writing() as db:
        table_id = await tables.claim_due(db, now, LEASE_SECONDS)
    if table_id is None:
        return False
    try:
        await _fire_at(services, table_id, now)
    except StoreError:
        raise
    except Exception:
        await _count_fault(services, table_id)
        raise
    return True


async def _count_fault(services: Services, table_id: int) -> None:
    """After a few, the timer is dropped, so that the table's others can fire."""
    async with services.database.writing() as db:
        row = await tables.by_id(db, table_id, lock=True)
        faults = await tables.timer_faults(db, table_id) + 1
        if row is None or faults < MOST_FAULTS:
            await tables.change(db, table_id, timer_faults=faults)
            return
        values: dict[str, Any] = {"dropped_timer": "its table won't load", "due_at": None}
        with suppress(RuleError, ValueError):
            if found := timers.next_timer(table := table_of(row)):
                del table.stowed[found[1]].timers[found[2]]
                values = {"state": formats.dump_table(table), "format": formats.FORMAT}
                values |= {"dropped_timer": found[2], "due_at": timers.next_due(table)}
        await tables.change(db, table_id, timer_faults=0, **values)


async def _fire_at(services: Services, table_id: int, now: int) -> None:
    async with services.database.writing() as db:
        row = await tables.by_id(db, table_id, lock=True)
        if row is None or not row.state:
            return
        if row.game not in services.games:
            await tables.change(db, row.id, due_at=now + 86_400)
            return
        if await outbox.is_stuck(db, row.id):
            return  # No deadline comes before its reminder. The lease brings this round again.
        table = table_of(row)
        found = timers.next_timer(table)
        if found is None or found[0] > now:
            await tables.change(db, row.id, due_at=timers.next_due(table))
            return
        _due, scene, key = found
        await place_encounter(db, row, table)
        table.selected = scene
        call = _call_for(row, table, table.timers[key], now)
        locked = await transaction.for_a_move(db, Loaded(row, table, call))
        done = await transaction.apply(db, services, locked, partial(timers.fire, key=key))
        assert isinstance(done, Played)
        for played in (done, *done.others):
            await _queue(db, played, now)
        await tables.change(db, row.id, timer_faults=0)


def _call_for(row: TableRow, table: AnyTable, timer: Timer, now: int) -> Call:
    scene = scenes.here(table)
    private = timer.private or bool(scene and scene.private)
    return Call.unasked(row, now, Place(channel=timer.channel, private=private))


async def _queue(db: Session, played: Played, now: int) -> None:
    record = formats.StoredRecord.of(played.record)
    queued = Queued(record=record, announcement=played.announcement, routing=played.routing)
    channel = played.routing.channel
    await outbox.add(
        db, OutboxRow(played.row.id, played.number, channel, queued.model_dump_json(), now)
    )


async def claim_announcement(services: Services, now: int) -> Claimed | None:
    async with services.database.writing() as db:
        message = await outbox.claim(db, now, LEASE_SECONDS)
        row = await tables.by_id(db, message.table_id) if message else None
        if message is None or row is None:
            return None
        if message.tries + 1 >= MOST_TRIES:
            await outbox.remove(db, message)
    queued = Queued.model_validate_json(message.payload)
    queued.routing.channel = message.channel_id
    return message, Played(
        row=row,
        number=message.number,
        record=queued.record.record(),
        announcement=queued.announcement,
        routing=queued.routing,
    )


async def announced(services: Services, message: OutboxRow) -> None:
    async with services.database.writing() as db:
        await outbox.remove(db, message)


async def undelivered(services: Services, message: OutboxRow, played: Played, now: int) -> None:
    """After a reminder's last try the clocks stop, so that nobody is passed without warning."""
    if message.tries + 1 < MOST_TRIES:
        return
    async with services.database.writing() as db:
        row = await tables.by_id(db, message.table_id, lock=True)
        if row is None or not row.state or (table := table_of(row)).paused is not None:
            return
        if timers.open_questions(table).isdisjoint(played.announcement.questions):
            return
        call = Call.unasked(row, now, Place(channel=HOME))
        locked = await transaction.for_a_move(db, Loaded(row, table, call))
        done = await transaction.apply(db, services, locked, lifecycle.pause_unheard)
        assert isinstance(done, Played)
        await _queue(db, done, now)
