"""Acting on timers. Each is claimed with a lease, so it fires once however many processes run."""

from dataclasses import replace

from pydantic import Field

from bot.features.storage import formats
from bot.features.time import timers
from bot.play import transaction
from bot.play.context import Call, Loaded, Services
from bot.play.retention import KEPT_AFTER_LEAVING
from bot.play.transaction import Played
from bot.rules.cards import Button, Line
from bot.rules.entry import Ping
from bot.rules.model import Model
from bot.store import guilds, outbox, tables
from bot.store.outbox import OutboxRow

LEASE_SECONDS = 300
MOST_TRIES = 4


class Announcement(Model):
    entry: formats.StoredEntry
    buttons: list[Button]
    pings: list[Ping]
    portrait: str | None
    questions: list[str] = Field(default_factory=list)
    waiting: list[Line] = Field(default_factory=list)
    fresh_board: bool = False
    pictures: bool = False
    settled: frozenset[str] = frozenset()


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
    async with services.database.writing() as db:
        row = await tables.by_id(db, table_id, lock=True)
        if row is None:
            return True
        loaded = Loaded.of(row)
        key = timers.next_timer(loaded.table)
        if key is None or loaded.table.timers[key].due > now:
            await tables.change(db, row.id, due_at=timers.next_due(loaded.table))
            return True
        call = Call(loaded.table.timers[key].channel, now)
        loaded = replace(loaded, seed=await transaction.preflight(db, row, call))
        done = await transaction.apply(
            db, services, call, loaded, lambda table, act: timers.fire(table, act, key)
        )
        assert isinstance(done, Played)
        entry = done.entry
        payload = Announcement(
            entry=formats.StoredEntry.of(entry),
            buttons=entry.buttons,
            pings=entry.pings,
            portrait=entry.portrait,
            questions=entry.questions,
            waiting=entry.waiting,
            fresh_board=entry.fresh_board,
            pictures=done.pictures,
            settled=done.settled,
        )
        await outbox.add(
            db, OutboxRow(row.id, done.number, call.channel, payload.model_dump_json(), now)
        )
    return True


async def claim_announcement(services: Services, now: int) -> tuple[OutboxRow, Played] | None:
    async with services.database.writing() as db:
        message = await outbox.claim(db, now, LEASE_SECONDS)
        row = await tables.by_id(db, message.table_id) if message else None
        if message is None or row is None:
            return None
        if message.tries + 1 >= MOST_TRIES:
            await outbox.remove(db, message)
    kept = Announcement.model_validate_json(message.payload)
    entry = kept.entry.entry()
    entry.buttons, entry.pings, entry.portrait = kept.buttons, kept.pings, kept.portrait
    entry.questions, entry.waiting, entry.fresh_board = (
        kept.questions,
        kept.waiting,
        kept.fresh_board,
    )
    return message, Played(
        row, message.number, entry, message.channel_id, False, True, kept.pictures, kept.settled
    )


async def announced(services: Services, message: OutboxRow) -> None:
    async with services.database.writing() as db:
        await outbox.remove(db, message)
