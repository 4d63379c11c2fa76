"""Announcements, kept until Discord has taken it."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update

from bot.store.schema import outbox
from bot.store.session import Session


class OutboxRow(NamedTuple):
    table_id: int
    number: int
    channel_id: int
    payload: str
    due_at: int
    tries: int = 0


_THIS = (outbox.c.table_id == bindparam("table")) & (outbox.c.number == bindparam("wanted"))
_ADD = insert(outbox)
_UPDATE = update(outbox).where(_THIS)
_REMOVE = delete(outbox).where(_THIS)
_EARLIEST = select(func.min(outbox.c.due_at))
_DUE = (
    select(*(outbox.c[name] for name in OutboxRow._fields))
    .where(outbox.c.due_at <= bindparam("now"))
    .order_by(outbox.c.due_at, outbox.c.number)
    .limit(1)
    .with_for_update(skip_locked=True)
)


async def add(db: Session, message: OutboxRow) -> None:
    await db.run(_ADD, **message._asdict())


async def earliest_due(db: Session) -> int | None:
    ((due,),) = await db.run(_EARLIEST)
    return None if due is None else int(due)


async def claim(db: Session, now: int, lease: int) -> OutboxRow | None:
    row = await db.first(_DUE, now=now)
    if row is None:
        return None
    message = OutboxRow(*row)
    await db.run(
        _UPDATE,
        table=message.table_id,
        wanted=message.number,
        due_at=now + lease,
        tries=message.tries + 1,
    )
    return message


async def remove(db: Session, table: int, number: int) -> None:
    await db.run(_REMOVE, table=table, wanted=number)
