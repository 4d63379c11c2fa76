"""Acting on timers. Each is claimed with a lease, so it fires once however many processes run."""

from dataclasses import replace

from bot.play import moves
from bot.play.keeper import Call, Keeper, Loaded
from bot.play.moves import Played
from bot.play.retention import KEPT_AFTER_LEAVING
from bot.rules import clock, stored
from bot.rules.cards import Button
from bot.rules.entry import Ping
from bot.rules.model import Model
from bot.store import guilds, outbox, tables
from bot.store.outbox import Letter

LEASE_SECONDS = 300
MOST_TRIES = 4


class Announcement(Model):
    entry: stored.Kept
    buttons: list[Button]
    pings: list[Ping]
    portrait: str | None


async def next_due(keeper: Keeper) -> int | None:
    async with keeper.database.reading() as db:
        left = await guilds.earliest_left(db)
        times = [
            await tables.earliest_due(db),
            await outbox.earliest_due(db),
            left and left + KEPT_AFTER_LEAVING,
        ]
    return min((time for time in times if time is not None), default=None)


async def fire(keeper: Keeper, now: int) -> bool:
    """Make the move of one due timer, and queue its announcement. False if none is due."""
    async with keeper.database.writing() as db:
        table_id = await tables.claim_due(db, now, LEASE_SECONDS)
    if table_id is None:
        return False
    async with keeper.database.writing() as db:
        row = await tables.by_id(db, table_id, lock=True)
        if row is None:
            return True
        loaded = Loaded.of(row)
        key = clock.next_timer(loaded.table)
        if key is None or loaded.table.timers[key].due > now:
            await tables.change(db, row.id, due_at=clock.next_due(loaded.table))
            return True
        call = Call(loaded.table.timers[key].channel, now)
        loaded = replace(loaded, seed=await moves.preflight(db, row, call))
        done = await moves.apply(
            db, keeper, call, loaded, lambda table, act: clock.fire(table, act, key)
        )
        assert isinstance(done, Played)
        entry = done.entry
        payload = Announcement(
            entry=stored.Kept.of(entry),
            buttons=entry.buttons,
            pings=entry.pings,
            portrait=entry.portrait,
        )
        await outbox.add(
            db, Letter(row.id, done.number, call.channel, payload.model_dump_json(), now)
        )
    return True


async def claim_announcement(keeper: Keeper, now: int) -> tuple[Letter, Played] | None:
    async with keeper.database.writing() as db:
        letter = await outbox.claim(db, now, LEASE_SECONDS)
        row = await tables.by_id(db, letter.table_id) if letter else None
        if letter is None or row is None:
            return None
        if letter.tries + 1 >= MOST_TRIES:
            await outbox.remove(db, letter)
    kept = Announcement.model_validate_json(letter.payload)
    entry = kept.entry.entry()
    entry.buttons, entry.pings, entry.portrait = kept.buttons, kept.pings, kept.portrait
    return letter, Played(row, letter.number, entry, letter.channel_id, False, True)


async def announced(keeper: Keeper, letter: Letter) -> None:
    async with keeper.database.writing() as db:
        await outbox.remove(db, letter)
