"""Which card a move joins, and the records that are on it."""

from dataclasses import dataclass

from bot.play import door
from bot.play.answers import Played
from bot.play.context import Services
from bot.rules.record import Record
from bot.store import events, journal
from bot.store.boards import Posted
from bot.store.events import EventRow
from bot.store.session import Session

KEPT = 200
"""After this many moves a card is too far up to be noticed, and its event gets another."""


@dataclass(frozen=True, slots=True)
class Event:
    place: Posted
    records: dict[int, Record]
    """By their numbers, in order."""
    portrait: str | None
    is_single: bool
    """It began with one thing to answer, and not, say, an attack on each of four."""
    retold: bool = False


async def has_a_card(services: Services, played: Played) -> bool:
    if not played.announcement.events:
        return False
    async with services.database.reading() as db:
        return bool(await _on_its_card(db, played))


async def with_move(services: Services, played: Played) -> Event | None:
    """The card that a move joins, as it is to be drawn."""
    async with services.database.reading() as db:
        rows = await _on_its_card(db, played)
    if not rows:
        return None
    place = Posted(rows[0].channel_id, rows[0].message_id)
    # A message that was held up can come after its own answer.
    rows = sorted([*rows, *_rows_for(played, place, retells=False)])
    begun = {row.key for row in rows if row.number == rows[0].number}
    latest = {row.key for row in rows if row.number == rows[-1].number}
    is_single = len(begun) == 1 and begun <= latest and not played.announcement.one_of_many
    retold = is_single and played.announcement.retells
    if retold:
        rows = [row._replace(retells=row.retells or row.number == played.number) for row in rows]
    return await _event(services, played, rows, is_single=is_single, retold=retold)


async def without_move(services: Services, played: Played, undone: int) -> Event | None:
    """The card that an undone move had joined, as it is to be drawn."""
    async with services.database.reading() as db:
        rows = await events.in_channel(db, played.row.id, played.routing.channel)
    messages = {row.message_id for row in rows if row.number == undone}
    rows = [row for row in rows if row.message_id in messages and row.number != undone]
    return await _event(services, played, rows, is_single=False) if rows else None


async def begun_by(services: Services, played: Played, undone: int) -> Posted | None:
    """The card that an undone move began, if it is an event's. No other card's place is kept."""
    async with services.database.reading() as db:
        rows = await events.in_channel(db, played.row.id, played.routing.channel)
    messages = {row.message_id for row in rows if row.number == undone}
    first = next((row for row in rows if row.message_id in messages), None)
    if first is None or first.number != undone:
        return None
    return Posted(first.channel_id, first.message_id)


async def remember(services: Services, played: Played, place: Posted, *, retold: bool) -> None:
    rows = _rows_for(played, place, retells=retold)
    async with services.database.writing() as db:
        await events.add(db, played.row.id, rows, played.number, played.number - KEPT)


def _rows_for(played: Played, place: Posted, *, retells: bool) -> list[EventRow]:
    keys = dict.fromkeys(played.announcement.events)
    return [EventRow(played.number, key, place.channel, place.message, retells) for key in keys]


async def _event(
    services: Services,
    played: Played,
    rows: list[EventRow],
    *,
    is_single: bool,
    retold: bool = False,
) -> Event | None:
    async with services.database.reading() as db:
        lines = await journal.some(db, played.row.id, sorted({row.number for row in rows}))
    here = await door.open_for_nobody(played.row, played.routing.channel)
    standing = {each.number: each.record for each in here.lines(lines) if not each.undone}
    if rows[0].number not in standing:
        return None
    retellings = [row.number for row in rows if row.retells and row.number in standing]
    first = max(retellings, default=rows[0].number)
    records = {n: record.without_post() for n, record in standing.items() if n >= first}
    in_order = list(records.values())
    actor = in_order[-1 if is_single else 0].about[:1]
    portrait = next((each.portrait for each in here.table.characters if each.id in actor), None)
    place = Posted(rows[0].channel_id, rows[0].message_id)
    return Event(place, records, portrait, is_single, retold)


async def _on_its_card(db: Session, played: Played) -> list[EventRow]:
    """The other moves on the latest card that shares an event with this one."""
    rows = await events.in_channel(db, played.row.id, played.routing.channel)
    rows = [r for r in rows if r.number != played.number and r.number >= played.number - KEPT]
    shared = [row.message_id for row in rows if row.key in played.announcement.events]
    return [row for row in rows if row.message_id in shared[-1:]]
