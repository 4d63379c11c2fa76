"""Queries on what people have set with /me."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from bot.store.schema import preferences
from bot.store.session import Session


class PreferenceRow(NamedTuple):
    user_id: int
    zone: str = ""
    quiet_from: int = 0
    quiet_until: int = 0
    direct: bool = False


_THEIRS = preferences.c.user_id == bindparam("user")
_SELECT = select(*(preferences.c[name] for name in PreferenceRow._fields))
_OF_USER = _SELECT.where(_THEIRS)
_DROP = delete(preferences).where(_THEIRS)
_ADD = insert(preferences)


async def of_user(db: Session, user: int) -> PreferenceRow:
    row = await db.first(_OF_USER, user=user)
    return PreferenceRow(*row) if row else PreferenceRow(user)


async def keep(db: Session, row: PreferenceRow) -> None:
    await db.run(_DROP, user=row.user_id)
    await db.run(_ADD, **row._asdict())
