"""Acting on timers. Each is claimed with a lease, so it fires once however many processes run."""

from collections.abc import Callable, Collection
from dataclasses import replace

from bot.play import moves
from bot.play.keeper import Call, Keeper, Loaded
from bot.play.moves import Played
from bot.rules import clock
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.model import Model
from bot.store import guilds, keyed, outbox, tables
from bot.store.outbox import Letter

LEASE_SECONDS = 300
MOST_TRIES = 4
KEPT_AFTER_LEAVING = 30 * 86_400


class _Announcement(Model):
    entry: Entry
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
        payload = _Announcement(
            entry=entry, buttons=entry.buttons, pings=entry.pings, portrait=entry.portrait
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
    kept = _Announcement.model_validate_json(letter.payload)
    kept.entry.buttons, kept.entry.pings, kept.entry.portrait = (
        kept.buttons,
        kept.pings,
        kept.portrait,
    )
    return letter, Played(row, letter.number, kept.entry, letter.channel_id, False, True)


async def announced(keeper: Keeper, letter: Letter) -> None:
    async with keeper.database.writing() as db:
        await outbox.remove(db, letter)


async def note_servers(
    keeper: Keeper, now: int, ours: Callable[[int], bool], joined: Collection[int]
) -> None:
    """Start or stop the countdown for each server that `ours` says this process answers for."""
    async with keeper.database.reading() as db:
        known = await guilds.with_tables(db)
    for guild, left in known.items():
        if ours(guild) and left == (guild in joined):
            async with keeper.database.writing() as db:
                await guilds.mark(db, guild, None if left else now)


async def note_deleted(keeper: Keeper, now: int, channel: int) -> None:
    """Nobody can reach a deleted channel's tables again, even to delete them."""
    async with keeper.database.writing() as db:
        await guilds.strand(db, channel, now)


async def purge(keeper: Keeper, now: int) -> None:
    async with keeper.database.writing() as db:
        await guilds.purge(db, now - KEPT_AFTER_LEAVING)
        await keyed.sweep(db, now)
