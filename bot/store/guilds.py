"""Queries for servers that the bot has left, and channels that are gone."""

from sqlalchemy import bindparam, delete, func, select, update

from bot.store.schema import tables
from bot.store.session import Session

_GUILDS = select(tables.c.guild_id, tables.c.left_at.is_not(None)).distinct()
_MARK = update(tables).where(tables.c.guild_id == bindparam("guild"))
_EARLIEST = select(func.min(tables.c.left_at)).where(tables.c.left_at.is_not(None))
_STRAND = update(tables).where(tables.c.home_id == bindparam("home"))
_PURGE = delete(tables).where(
    (tables.c.left_at <= bindparam("before")) | (tables.c.stranded_at <= bindparam("before"))
)


async def with_tables(db: Session) -> dict[int, bool]:
    """Each server that has a table, and whether it is marked as left."""
    return {row[0]: bool(row[1]) for row in await db.run(_GUILDS)}


async def mark(db: Session, guild: int, left_at: int | None) -> None:
    await db.run(_MARK, guild=guild, left_at=left_at)


async def strand(db: Session, channel: int, now: int) -> None:
    await db.run(_STRAND, home=channel, channel_id=None, due_at=None, stranded_at=now)


async def earliest_left(db: Session) -> int | None:
    ((left,),) = await db.run(_EARLIEST)
    return None if left is None else int(left)


async def purge(db: Session, before: int) -> None:
    await db.run(_PURGE, before=before)
