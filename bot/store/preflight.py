"""All that a move needs to know beside its table, in one query."""

from typing import NamedTuple

from sqlalchemy import bindparam, select, true

from bot.store.preferences import PreferenceRow
from bot.store.schema import journal, members, preferences, seeds, tables
from bot.store.session import Session


class Preflight(NamedTuple):
    is_repeated: bool
    button_is_used: bool
    seed: bytes
    quiet: list[PreferenceRow]
    """Of the table's members who have quiet hours."""


_TABLE = bindparam("table", type_=tables.c.id.type)
_EARLIER = [
    select(journal.c.number)
    .where(journal.c.table_id == _TABLE, column == bindparam(column.name))
    .scalar_subquery()
    for column in (journal.c.interaction_id, journal.c.once)
]
_LIVE_SEED = (
    select(seeds.c.secret)
    .where(seeds.c.table_id == _TABLE)
    .order_by(seeds.c.first_number.desc())
    .limit(1)
    .scalar_subquery()
)
_QUIET = (
    select(*(preferences.c[name] for name in PreferenceRow._fields))
    .join(members, members.c.user_id == preferences.c.user_id)
    .where(members.c.table_id == _TABLE, preferences.c.quiet_from != preferences.c.quiet_until)
    .subquery()
)
_READ = (
    select(*_EARLIER, _LIVE_SEED, *_QUIET.c)
    .select_from(tables.outerjoin(_QUIET, true()))
    .where(tables.c.id == _TABLE)
)


async def read_preflight(
    db: Session, table: int, interaction: int | None, once: str | None
) -> Preflight:
    rows = await db.run(_READ, table=table, interaction_id=interaction, once=once)
    repeated, used, seed = rows[0][:3]
    quiet = [PreferenceRow(*row[3:]) for row in rows if row[3] is not None]
    return Preflight(repeated is not None, used is not None, bytes.fromhex(seed), quiet)
