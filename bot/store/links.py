"""Queries on the channels and forums that are linked to a table."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from bot.store.schema import links, tables
from bot.store.session import Session


class Link(NamedTuple):
    channel_id: int
    table_id: int
    private: bool
    forum: bool
    gate_id: int


_SELECT = select(*(links.c[name] for name in Link._fields))
_THIS = links.c.channel_id == bindparam("channel")
# A table that has been replaced or stranded keeps its links, but nothing reaches it by them.
_AT = _SELECT.join(tables).where(_THIS, tables.c.channel_id.is_not(None))
_OF_TABLE = _SELECT.where(links.c.table_id == bindparam("table")).order_by(links.c.channel_id)
_REMOVE_ALL = delete(links).where(links.c.table_id == bindparam("table"))
_ADD = insert(links)
_REMOVE = delete(links).where(_THIS)


async def at(db: Session, channel: int) -> Link | None:
    row = await db.first(_AT, channel=channel)
    return None if row is None else Link(*row)


async def of_table(db: Session, table: int) -> list[Link]:
    return [Link(*row) for row in await db.run(_OF_TABLE, table=table)]


async def keep(db: Session, link: Link) -> None:
    await remove(db, link.channel_id)
    await db.run(_ADD, **link._asdict())


async def remove(db: Session, channel: int) -> None:
    await db.run(_REMOVE, channel=channel)


async def remove_all(db: Session, table: int) -> None:
    await db.run(_REMOVE_ALL, table=table)
