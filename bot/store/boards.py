"""Queries on where each scene's live board is."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from bot.store.schema import boards
from bot.store.session import Session


class Posted(NamedTuple):
    channel: int
    message: int


_OURS = boards.c.table_id == bindparam("table")
_ALL = select(boards.c.scene, boards.c.channel_id, boards.c.message_id).where(_OURS)
_ADD = insert(boards)
_REMOVE = delete(boards).where(_OURS, boards.c.message_id == bindparam("message"))


async def of_table(db: Session, table: int) -> dict[int, Posted]:
    return {row[0]: Posted(row[1], row[2]) for row in await db.run(_ALL, table=table)}


async def add(db: Session, table: int, scene: int, place: Posted) -> None:
    await db.run(
        _ADD, table_id=table, scene=scene, channel_id=place.channel, message_id=place.message
    )


async def remove(db: Session, table: int, place: Posted) -> None:
    await db.run(_REMOVE, table=table, message=place.message)
