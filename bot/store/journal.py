"""Queries on the journal, and on the snapshots that undo restores."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from bot.store.schema import journal, seeds, snapshots, subjects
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


class Snapshot(NamedTuple):
    number: int
    format: int
    state: str


_CHUNK = 1000
_OURS = journal.c.table_id == bindparam("table")
_SELECT = select(*(journal.c[name] for name in JournalRow._fields)).where(_OURS)
_PREFLIGHT = select(
    *(
        select(journal.c.number).where(_OURS, column == bindparam(column.name)).scalar_subquery()
        for column in (journal.c.interaction_id, journal.c.once)
    ),
    select(seeds.c.secret)
    .where(seeds.c.table_id == bindparam("table"))
    .order_by(seeds.c.first_number.desc())
    .limit(1)
    .scalar_subquery(),
)
_APPEND, _LINK, _SNAPSHOT = insert(journal), insert(subjects), insert(snapshots)
_OUR_SNAPSHOTS = snapshots.c.table_id == bindparam("table")
_NEWEST_FIRST = select(snapshots.c.number).where(_OUR_SNAPSHOTS).order_by(snapshots.c.number.desc())
_PRUNE = delete(snapshots).where(
    _OUR_SNAPSHOTS,
    snapshots.c.number
    <= _NEWEST_FIRST.offset(bindparam("keep")).limit(1).correlate(None).scalar_subquery(),
)
_ONE = _SELECT.where(journal.c.number == bindparam("wanted"))
# Two audiences is the most that any viewer belongs to.
_READABLE = _SELECT.where(journal.c.audience.in_([bindparam("narrow"), bindparam("wide")]))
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
_DICE = (
    select(journal.c.dice)
    .where(_OURS, journal.c.dice.is_not(None))
    .order_by(journal.c.number.desc())
    .limit(bindparam("most"))
)
_LATEST_SNAPSHOT = _NEWEST_FIRST.add_columns(snapshots.c.format, snapshots.c.state).limit(1)
_DROP_SNAPSHOT = delete(snapshots).where(_OUR_SNAPSHOTS, snapshots.c.number == bindparam("wanted"))
_MARK = update(journal).where(_OURS, journal.c.number == bindparam("wanted"))


async def preflight(
    db: Session, table: int, interaction: int | None, once: str | None
) -> tuple[bool, bool, bytes]:
    """In one query: whether the interaction and the one-use button are spent, and the live seed."""
    (row,) = await db.run(_PREFLIGHT, table=table, interaction_id=interaction, once=once)
    return row[0] is not None, row[1] is not None, bytes.fromhex(row[2])


async def append(db: Session, row: JournalRow, about: Iterable[int]) -> None:
    await db.run(_APPEND, **row._asdict())
    key = {"table_id": row.table_id, "number": row.number}
    await db.run_many(_LINK, [{**key, "character_id": character} for character in set(about)])


async def append_many(db: Session, lines: Sequence[tuple[JournalRow, list[int]]]) -> None:
    for start in range(0, len(lines), _CHUNK):
        chunk = lines[start : start + _CHUNK]
        await db.run_many(_APPEND, [row._asdict() for row, _about in chunk])
        links = [(row.table_id, each, row.number) for row, about in chunk for each in set(about)]
        await db.run_many(
            _LINK,
            [
                dict(zip(("table_id", "character_id", "number"), link, strict=True))
                for link in links
            ],
        )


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
    db: Session, table: int, audiences: Sequence[str], character: int | None, before: int, most: int
) -> list[JournalRow]:
    values = {"table": table, "narrow": audiences[0], "wide": audiences[-1], "before": before}
    if character:
        rows = await db.run(_PAGE_ABOUT, **values, most=most, character=character)
    else:
        rows = await db.run(_PAGE, **values, most=most)
    return [JournalRow(*row) for row in rows]


async def between(db: Session, table: int, first: int, last: int) -> list[JournalRow]:
    return [JournalRow(*row) for row in await db.run(_ONWARD, table=table, first=first, last=last)]


async def latest_dice(db: Session, table: int, most: int) -> list[str]:
    return [row[0] for row in await db.run(_DICE, table=table, most=most)]


async def keep_snapshot(db: Session, table: int, snapshot: Snapshot, keep: int) -> None:
    await db.run(_SNAPSHOT, table_id=table, **snapshot._asdict())
    await db.run(_PRUNE, table=table, keep=keep)


async def latest_snapshot(db: Session, table: int) -> Snapshot | None:
    row = await db.first(_LATEST_SNAPSHOT, table=table)
    return None if row is None else Snapshot(*row)


async def mark_undone(db: Session, table: int, number: int) -> None:
    await db.run(_DROP_SNAPSHOT, table=table, wanted=number)
    await change(db, table, number, undone=True)
