"""Acting on timers. Each is claimed with a lease, so it fires once however many processes run."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.core import overdue, timers
from bot.core.storage import formats, whole_tables
from bot.play import outbox, transaction, uptime
from bot.play.answers import Played, Shown
from bot.play.context import Call, Loaded, Services
from bot.play.loading import place_encounter, table_of
from bot.play.retention import KEPT_AFTER_LEAVING
from bot.play.transaction import Locked
from bot.rules import scenes
from bot.rules.errors import RuleError
from bot.rules.situation import Caller
from bot.rules.table import Place
from bot.store import guilds, macros, people, tables
from bot.store import outbox as stored_outbox
from bot.store.session import Session, StoreError

MOST_FAULTS = 3


async def next_due(services: Services) -> int | None:
    async with services.database.reading() as db:
        left = await guilds.earliest_left(db)
        times = [
            await tables.earliest_due(db),
            await stored_outbox.earliest_due(db),
            left and left + KEPT_AFTER_LEAVING,
        ]
    return min((time for time in times if time is not None), default=None)


async def fire(services: Services, now: int) -> bool:
    """Make the move of one due timer, and queue its announcement. False if none is due."""
    async with services.database.writing() as db:
        table_id = await tables.claim_due(db, now, outbox.LEASE_SECONDS)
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
            if found := timers.next_timer(table := await table_of(row)):
                timers.give_up(table, found)
                values = {"state": whole_tables.dump_table(table), "format": formats.FORMAT}
                values |= {"dropped_timer": found.key, "due_at": timers.next_due(table)}
        await tables.change(db, table_id, timer_faults=0, **values)


async def _fire_at(services: Services, table_id: int, now: int) -> None:
    async with services.database.writing() as db:
        row = await tables.by_id(db, table_id, lock=True)
        if row is None or not row.state:
            return
        if row.game not in services.games:
            await tables.change(db, row.id, due_at=now + 86_400)
            return
        table = await table_of(row)
        await place_encounter(db, row, table)
        timer = timers.next_timer(table)
        if timer is None or timer.due > now:
            await tables.change(db, row.id, due_at=timers.next_due(table))
            return
        table.selected = timer.scene
        scene = scenes.here(table)
        private = timer.place.private or bool(scene and scene.private)
        call = Call.unasked(row, now, Place(channel=timer.place.channel, private=private))
        cleared = await transaction.preflight(db, row, call)
        act = replace(call.act(row.last_number), hours=cleared.hours)
        last_move = await people.last_played(db, row.id, timer.scene or None)
        if timers.put_off(table, act, timer.key, await uptime.outages(db), last_move):
            await transaction.save_quietly(db, row, table)
            await tables.change(db, row.id, due_at=timers.next_due(table))
            return
        done = await _play(
            db, services, await Locked.of(Loaded(row, table, call), cleared), timer.key
        )
        assert isinstance(done, Played)
        for played in (done, *done.others):
            await outbox.replace(db, played, now)
        await tables.change(db, row.id, timer_faults=0)


async def _play(db: Session, services: Services, locked: Locked, key: str) -> Played | Shown:
    order = overdue.order_for(locked.table, key)
    if order is None:
        return await transaction.apply(db, services, locked, partial(timers.fire, key=key))
    scene = locked.table.selected
    who = Caller(order.user, locked.table.names.get(order.user, ""))
    theirs = replace(locked.call, who=who, macros=await macros.of_user(db, order.user))
    try:
        return await transaction.apply(db, services, replace(locked, call=theirs), order.move)
    except RuleError:
        fresh = replace(locked, table=transaction.as_it_was(locked, scene))
        move = partial(overdue.order_failed, key=key, order=order)
        return await transaction.apply(db, services, fresh, move)
