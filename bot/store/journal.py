"""Queries on the journal."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import Boolean, bindparam, func, insert, or_, select, update

from bot.store.schema import journal, subjects, tables
from bot.store.session import Session


class JournalRow(NamedTuple):
    table_id: int
    number: int
    user_id: int
    user_name: str
    at: int
    interaction_id: int | None
    once: str | None
    audience: str
    drew_dice: bool
    undone: bool
    format: int
    entry: str
    dice: str | None
    first_interaction_id: int | None = None
    place: int | None = None
    private_to: int | None = None
    imported: bool = False


_OURS = journal.c.table_id == bindparam("table")
_SELECT = select(*(journal.c[name] for name in JournalRow._fields)).where(_OURS)
_APPEND = insert(journal)
_LINK = insert(subjects)
_ONE = _SELECT.where(journal.c.number == bindparam("wanted"))
_FROM_HERE = journal.c.private_to.is_(None) | (journal.c.private_to == bindparam("channel"))
_READABLE = _SELECT.where(
    bindparam("gm", type_=Boolean) | ((journal.c.audience == "table") & _FROM_HERE)
)
_PAGE = (
    _READABLE.where(journal.c.number < bindparam("before"))
    .order_by(journal.c.number.desc())
    .limit(bindparam("most"))
)
_PAGE_ABOUT = (
    _READABLE.join(
        subjects,
        (subjects.c.table_id == journal.c.table_id) & (subjects.c.number == journal.c.number),
    )
    .where(
        subjects.c.character_id == bindparam("character"), subjects.c.number < bindparam("before")
    )
    .order_by(subjects.c.number.desc())
    .limit(bindparam("most"))
)
_ONWARD = (_SELECT.where(journal.c.number.between(bindparam("first"), bindparam("last")))).order_by(
    journal.c.number
)
_TOLD = {field: f'%"{field}":%' for field in ("speech", "outcome", "milestone")}
_HOLDING = (
    _SELECT.where(journal.c.number > bindparam("after"), journal.c.entry.like(bindparam("pattern")))
    .order_by(journal.c.number)
    .limit(bindparam("most"))
)
_LAST_TOLD = (
    select(journal.c.number)
    .where(_OURS, journal.c.audience == "table", journal.c.private_to.is_(None), ~journal.c.undone)
    .where(or_(*(journal.c.entry.like(bindparam(each)) for each in _TOLD)))
    .order_by(journal.c.number.desc())
    .limit(1)
)
_LATEST_TIME = select(func.max(journal.c.at)).join_from(
    tables,
    journal,
    (journal.c.table_id == tables.c.id) & (journal.c.number == tables.c.last_number),
)
_FIRST_OF_EACH = (
    select(journal.c.user_id, func.min(journal.c.number)).where(_OURS).group_by(journal.c.user_id)
)
_SOME = 50
_AMONG = _SELECT.where(journal.c.number.in_([bindparam(f"n{n}") for n in range(_SOME)])).order_by(
    journal.c.number
)
_PRIVATE = (
    select(journal.c.private_to, func.count(), func.max(journal.c.number))
    .where(_OURS, journal.c.private_to.is_not(None))
    .group_by(journal.c.private_to)
)
_THERE = _OURS & (journal.c.private_to == bindparam("channel"))
_ANY_THERE = select(journal.c.number).where(_THERE).limit(1)
_REOPEN = update(journal).where(
    _THERE, journal.c.number.between(bindparam("first"), bindparam("last"))
)
_MARK = update(journal).where(_OURS, journal.c.number == bindparam("wanted"))


async def holding(db: Session, table: int, after: int, text: str, most: int) -> list[JournalRow]:
    """Later lines whose stored record holds this text, which must have no % or _ in it."""
    rows = await db.run(_HOLDING, table=table, after=after, pattern=f"%{text}%", most=most)
    return [JournalRow(*row) for row in rows]


async def last_told(db: Session, table: int) -> int:
    """The number of the latest public post, roll or milestone, or 0."""
    row = await db.first(_LAST_TOLD, table=table, **_TOLD)
    return int(row[0]) if row else 0


async def latest_time(db: Session) -> int | None:
    """Of any table's latest line."""
    ((at,),) = await db.run(_LATEST_TIME)
    return None if at is None else int(at)


async def first_of_each(db: Session, table: int) -> dict[int, int]:
    """The number of each user's first line."""
    return {row[0]: row[1] for row in await db.run(_FIRST_OF_EACH, table=table)}


async def append(db: Session, row: JournalRow, about: Iterable[int]) -> None:
    await db.run(_APPEND, **row._asdict())
    key = {"table_id": row.table_id, "number": row.number}
    await db.run_many(_LINK, [{**key, "character_id": character} for character in set(about)])


async def append_many(db: Session, lines: Sequence[tuple[JournalRow, list[int]]]) -> None:
    await db.run_many(_APPEND, [row._asdict() for row, _about in lines])
    links = [
        {"table_id": row.table_id, "character_id": character, "number": row.number}
        for row, about in lines
        for character in set(about)
    ]
    await db.run_many(_LINK, links)


async def change(db: Session, table: int, number: int, **values: object) -> None:
    await db.run(_MARK, table=table, wanted=number, **values)


async def rewrite(db: Session, rows: Iterable[JournalRow]) -> None:
    """Only forgetting someone changes who made a move."""
    fields = ("user_id", "user_name", "once", "format", "entry")
    keyed = [
        {"table": row.table_id, "wanted": row.number, **{f: getattr(row, f) for f in fields}}
        for row in rows
    ]
    await db.run_many(_MARK, keyed)


async def one(db: Session, table: int, number: int) -> JournalRow | None:
    row = await db.first(_ONE, table=table, wanted=number)
    return None if row is None else JournalRow(*row)


async def page(
    db: Session, table: int, channel: int, gm: bool, character: int | None, before: int, most: int
) -> list[JournalRow]:
    """The lines that can be read from a channel, newest first."""
    values = {"table": table, "channel": channel, "gm": gm, "before": before}
    if character:
        rows = await db.run(_PAGE_ABOUT, **values, most=most, character=character)
    else:
        rows = await db.run(_PAGE, **values, most=most)
    return [JournalRow(*row) for row in rows]


async def between(db: Session, table: int, first: int, last: int) -> list[JournalRow]:
    return [JournalRow(*row) for row in await db.run(_ONWARD, table=table, first=first, last=last)]


async def some(db: Session, table: int, numbers: Sequence[int]) -> list[JournalRow]:
    """Those of the numbers, which rise. A few at a time are asked for by one fixed statement."""
    found: list[JournalRow] = []
    for start in range(0, len(numbers), _SOME):
        wanted = [*numbers[start : start + _SOME], *[0] * _SOME][:_SOME]
        rows = await db.run(_AMONG, table=table, **{f"n{n}": each for n, each in enumerate(wanted)})
        found += (JournalRow(*row) for row in rows)
    return found


async def private_places(db: Session, table: int) -> list[tuple[int, int, int]]:
    """Each one's channel, its count of lines, and the number of its latest."""
    return [(row[0], row[1], row[2]) for row in await db.run(_PRIVATE, table=table)]


async def any_private(db: Session, table: int, channel: int) -> bool:
    return bool(await db.run(_ANY_THERE, table=table, channel=channel))


async def reopen(
    db: Session, table: int, channel: int, first: int, last: int, to: int | None
) -> None:
    """Make what is private to one channel private to another, or with None public."""
    await db.run(_REOPEN, table=table, channel=channel, first=first, last=last, private_to=to)
