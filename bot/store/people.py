"""Queries by user: their tables, their posts, and erasing what isn't worth keeping without them."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import BigInteger, Integer, bindparam, delete, func, insert, select

from bot.store.schema import (
    journal,
    library,
    macros,
    members,
    outbox,
    posts,
    preferences,
    prompts,
    snapshots,
    tables,
)
from bot.store.session import Session


class PostRow(NamedTuple):
    channel_id: int
    message_id: int
    webhook_id: int | None


_USER = bindparam("user", type_=BigInteger)
_TABLE = bindparam("table", type_=Integer)
_SEATED = select(members.c.table_id).where(members.c.user_id == _USER).order_by(members.c.table_id)
_MOVES = (
    select(journal.c.table_id, func.count().filter(~journal.c.imported))
    .where(journal.c.user_id == _USER)
    .group_by(journal.c.table_id)
)
_STRANDED = select(tables.c.id, tables.c.stranded_at).where(
    tables.c.id.in_(_SEATED.order_by(None)), tables.c.stranded_at > 0, tables.c.home_id != 0
)
_LATEST_POSTS = (
    select(posts.c.number)
    .where(posts.c.table_id == bindparam("table"), posts.c.channel_id == bindparam("channel"))
    .order_by(posts.c.number.desc())
    .limit(200)
)
_LAST_POSTED = select(func.max(journal.c.at)).where(
    journal.c.table_id == bindparam("table"),
    journal.c.number.in_(_LATEST_POSTS),
    journal.c.user_id == bindparam("user"),
)
_LAST_MOVE = select(func.max(journal.c.number)).where(
    journal.c.table_id == _TABLE,
    journal.c.user_id == _USER,
    journal.c.number <= bindparam("up_to"),
    # A standing order is played without them.
    journal.c.interaction_id.is_not(None) | journal.c.imported,
)
_LAST_PLAYED = (
    select(journal.c.at)
    .where(journal.c.table_id == _TABLE, journal.c.user_id != 0, journal.c.audience == "table")
    .order_by(journal.c.number.desc())
    .limit(1)
)
_LAST_PLAYED_IN = _LAST_PLAYED.where(journal.c.place == bindparam("channel"))
_NAMING = select(tables.c.id).where(tables.c.state.like(bindparam("pattern")))
_LOGS_NAMING = (
    select(journal.c.table_id).where(journal.c.entry.like(bindparam("pattern"))).distinct()
)
_LINES_IN_ALL = select(func.sum(tables.c.last_number))
_REPLIES_TO = delete(prompts).where(prompts.c.payload.like(bindparam("pattern")))
_SNAPSHOTS_NAMING = delete(snapshots).where(
    snapshots.c.table_id == _TABLE,
    (snapshots.c.state + snapshots.c.result).like(bindparam("pattern")),
)
_POST_ANYWHERE = select(posts.c.table_id, posts.c.number).where(
    posts.c.message_id == bindparam("message")
)
_EVERYONE = [
    select(each.c.user_id).distinct() for each in (members, journal, macros, prompts, library)
]
_UNSEAT_ALL = delete(members).where(members.c.table_id == _TABLE)
_SEAT = insert(members)
_KEEP_POST = insert(posts)
_POST = select(*(posts.c[name] for name in PostRow._fields)).where(
    posts.c.table_id == _TABLE, posts.c.number == bindparam("wanted")
)
_POST_AT = select(posts.c.number).where(
    posts.c.table_id == _TABLE, posts.c.message_id == bindparam("message")
)
_POSTS_SINCE = select(posts.c.number, posts.c.channel_id, posts.c.message_id).where(
    posts.c.table_id == _TABLE, posts.c.number >= bindparam("first")
)
_POSTS_BY = (
    select(*(posts.c[name] for name in PostRow._fields))
    .join(journal, (journal.c.table_id == posts.c.table_id) & (journal.c.number == posts.c.number))
    .where(posts.c.table_id == _TABLE, journal.c.user_id == _USER, posts.c.number > 1)
    .order_by(posts.c.number.desc())
    .limit(bindparam("most"))
)
_DROP_POSTS = delete(posts).where(posts.c.table_id == _TABLE, posts.c.number == bindparam("wanted"))
_OF_USER = [
    delete(each).where(each.c.user_id == _USER) for each in (macros, prompts, preferences, library)
]
_OF_TABLE = [delete(each).where(each.c.table_id == _TABLE) for each in (snapshots, prompts, outbox)]


async def everyone(db: Session) -> set[int]:
    """Each user who has sat, moved or saved anything."""
    return {row[0] for statement in _EVERYONE for row in await db.run(statement)}


async def tables_of(db: Session, user: int) -> list[int]:
    """Where they are, or have been, a GM or a player."""
    return [row[0] for row in await db.run(_SEATED, user=user)]


async def last_posted(db: Session, table: int, channel: int, user: int) -> int:
    """When, if that is among the channel's latest posts, or else 0."""
    ((at,),) = await db.run(_LAST_POSTED, table=table, channel=channel, user=user)
    return int(at or 0)


async def last_move(db: Session, table: int, user: int, up_to: int) -> int | None:
    ((number,),) = await db.run(_LAST_MOVE, table=table, user=user, up_to=up_to)
    return None if number is None else int(number)


async def last_played(db: Session, table: int, channel: int | None) -> int:
    """When anyone last made a move that others could see, in one place or with None in any."""
    if channel is None:
        row = await db.first(_LAST_PLAYED, table=table)
    else:
        row = await db.first(_LAST_PLAYED_IN, table=table, channel=channel)
    return int(row[0]) if row else 0


async def tables_naming(db: Session, user: int) -> list[int]:
    """Whose documents hold this id anywhere. It reads them all."""
    return [row[0] for row in await db.run(_NAMING, pattern=f"%{user}%")]


async def lines_in_all(db: Session) -> int:
    ((count,),) = await db.run(_LINES_IN_ALL)
    return int(count or 0)


async def logs_naming(db: Session, user: int) -> list[int]:
    """The tables whose journals hold this id anywhere. It reads them all, so it is a job."""
    return [row[0] for row in await db.run(_LOGS_NAMING, pattern=f"%{user}%")]


async def erase_snapshots_naming(db: Session, table: int, user: int) -> None:
    await db.run(_SNAPSHOTS_NAMING, table=table, pattern=f"%{user}%")


async def move_counts(db: Session, user: int) -> dict[int, int]:
    """A table where only a file says that they moved is here too, with 0."""
    return {row[0]: row[1] for row in await db.run(_MOVES, user=user)}


async def seat(db: Session, table: int, users: Iterable[int]) -> None:
    await db.run(_UNSEAT_ALL, table=table)
    await db.run_many(_SEAT, [{"table_id": table, "user_id": user} for user in users])


async def keep_post(db: Session, table: int, number: int, post: PostRow) -> None:
    await db.run(_KEEP_POST, table_id=table, number=number, **post._asdict())


async def post(db: Session, table: int, number: int) -> PostRow | None:
    row = await db.first(_POST, table=table, wanted=number)
    return None if row is None else PostRow(*row)


async def post_at(db: Session, table: int, message: int) -> int | None:
    row = await db.first(_POST_AT, table=table, message=message)
    return None if row is None else int(row[0])


async def post_anywhere(db: Session, message: int) -> tuple[int, int] | None:
    """Its table and its number."""
    row = await db.first(_POST_ANYWHERE, message=message)
    return None if row is None else (row[0], row[1])


async def posts_since(db: Session, table: int, first: int) -> dict[int, tuple[int, int]]:
    """Each one's channel and message, by its number."""
    return {r[0]: (r[1], r[2]) for r in await db.run(_POSTS_SINCE, table=table, first=first)}


async def posts_by(db: Session, table: int, user: int, most: int) -> list[PostRow]:
    """Their latest."""
    return [PostRow(*row) for row in await db.run(_POSTS_BY, table=table, user=user, most=most)]


async def stranded_tables_of(db: Session, user: int) -> list[tuple[int, int]]:
    """Those of theirs whose channel was deleted, each with when that was."""
    return [(row[0], row[1]) for row in await db.run(_STRANDED, user=user)]


async def erase_user(db: Session, user: int) -> None:
    for statement in _OF_USER:
        await db.run(statement, user=user)
    # Another person's unsent reply holds the message that it answers.
    await db.run(_REPLIES_TO, pattern=f'{{"id":%,"user":{user},"name":%')


async def unlink_posts(db: Session, table: int, numbers: Iterable[int]) -> None:
    await db.run_many(_DROP_POSTS, [{"table": table, "wanted": number} for number in numbers])


async def erase_copies(db: Session, table: int) -> None:
    """Everything at a table that could hold a copy of a member's sheet or words."""
    for statement in _OF_TABLE:
        await db.run(statement, table=table)
