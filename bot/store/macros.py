"""Queries on each user's saved rolls."""

from sqlalchemy import bindparam, delete, insert, select

from bot.store.schema import macros
from bot.store.session import Session

_THEIRS = macros.c.user_id == bindparam("user")
_ALL = select(macros.c.name, macros.c.dice).where(_THEIRS).order_by(macros.c.name)
_REMOVE = delete(macros).where(_THEIRS, macros.c.name == bindparam("called"))
_ADD = insert(macros)


async def of_user(db: Session, user: int) -> dict[str, str]:
    return {row[0]: row[1] for row in await db.run(_ALL, user=user)}


async def add(db: Session, user: int, name: str, dice: str) -> None:
    await db.run(_ADD, user_id=user, name=name, dice=dice)


async def remove(db: Session, user: int, name: str) -> None:
    await db.run(_REMOVE, user=user, called=name)
