"""Deleting, in time, the tables that nobody can reach any more."""

from collections.abc import Callable, Collection

from bot.play.context import Services
from bot.store import guilds, keyed

KEPT_AFTER_LEAVING = 30 * 86_400


async def note_servers(
    services: Services, now: int, ours: Callable[[int], bool], joined: Collection[int]
) -> None:
    """Start or stop the countdown for each server that `ours` says this process answers for."""
    async with services.database.reading() as db:
        known = await guilds.with_tables(db)
    for guild, left in known.items():
        if ours(guild) and left == (guild in joined):
            async with services.database.writing() as db:
                await guilds.mark(db, guild, None if left else now)


async def note_deleted(services: Services, now: int, channel: int) -> None:
    """Nobody can reach a deleted channel's tables again, even to delete them."""
    async with services.database.writing() as db:
        await guilds.strand(db, channel, now)


async def purge(services: Services, now: int) -> None:
    async with services.database.writing() as db:
        await guilds.purge(db, now - KEPT_AFTER_LEAVING)
        await keyed.sweep(db, now)
