"""The one screen for someone who is new at a table, or back from being away."""

from contextlib import suppress
from dataclasses import replace

from bot.core.journal import history
from bot.core.table import lifecycle
from bot.features.away import absence
from bot.features.chapters import cards, state
from bot.features.notes import notes
from bot.features.safety.state import Agreed
from bot.play import door, heavy, shelves, transaction
from bot.play.answers import Played, Shown
from bot.play.chapters import with_the_premise
from bot.play.context import Call, Services
from bot.play.inbox import waiting_lines
from bot.play.transaction import Move
from bot.rules import access, characters
from bot.rules.blocks import section
from bot.rules.cards import SAFETY, Card
from bot.rules.errors import RuleError
from bot.store import journal, people
from bot.store.journal import JournalRow
from bot.store.session import StoreError
from bot.store.tables import TableRow

_WAITING = "Waiting on you"
_ROOM_BESIDE_NEWS = 190


async def join(services: Services, call: Call) -> Shown:
    """Someone new first reads whatever the table has for them."""
    async with services.database.reading() as db:
        here = await door.open_here(db, call)
        shelf = await shelves.seen(db, here, with_the_premise)
    table = here.table
    has_more = notes.premise(shelf) or state.latest_recap(shelf) or not Agreed.of(table).is_blank
    if has_more and _is_new(here):
        return await so_far(services, call)
    return Shown(here.row.id, characters.join_form(table, here.viewer))


async def so_far(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        here = await door.open_here(db, call)
        shelf = await shelves.seen(db, here, with_the_premise)
        owed = await waiting_lines(db, here, _WAITING)
    card = cards.so_far(here.table, here.viewer, shelf)
    if _is_new(here) and not here.table.closed:
        card.buttons[:0] = lifecycle.ways_in(here.table)
        owed += section(_WAITING, ["Read the lines and veils under Safety, and make a character."])
    card.lines += owed
    card.buttons.append(cards.LIST)
    return Shown(here.row.id, card)


def _is_new(here: door.Seen) -> bool:
    is_gm = access.is_gm(here.table, here.viewer)
    return not is_gm and access.active(here.table, here.viewer.user) is None


async def catch_up(services: Services, call: Call, since: int) -> Shown:
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
        last = loaded.row.last_number
        # Someone who was marked away had been gone for a while by then.
        since = await people.last_move(db, loaded.row.id, call.user, since) or since
        first = max(since + 1, last - history.CATCH_UP + 1)
        rows = await journal.between(db, loaded.row.id, first, last)
        places = await people.posts_since(db, loaded.row.id, first)
        owed = await waiting_lines(db, loaded, _WAITING)
        shelf = await shelves.seen(db, loaded, with_the_premise)
    story = cards.so_far(loaded.table, loaded.viewer, shelf, _ROOM_BESIDE_NEWS)
    begun = [each for each in state.in_order(shelf) if each.chapter.starts > since]
    if begun:
        story.lines += section("A new chapter began", [begun[-1].page.title])
    # Each of the story's sections takes the place of one of the latest events.
    most = history.EVENTS_CAUGHT_UP - max(0, len(story.lines) - 1)
    long = sum(len(row.entry) for row in rows) > 4 * heavy.SMALL_FILE
    async with services.heavy(call.user, long=long) as turn:
        card = await turn.run(_catch_up, *loaded.for_a_job(), rows, places, since, most)
    card.lines = [*story.lines, *card.lines, *owed]
    card.buttons += [each for each in story.buttons if each != SAFETY]
    return Shown(loaded.row.id, card)


async def _catch_up(
    _job: heavy.Job,
    row: TableRow,
    call: Call,
    lines: list[JournalRow],
    places: dict[int, tuple[int, int]],
    since: int,
    most: int,
) -> Card:
    here = await door.open_row(row, call)
    records = [replace(each, message=places.get(each.number)) for each in here.lines(lines)]
    return history.catch_up_card(here.table, here.viewer, records, since, most)


async def leave_or_return(services: Services, call: Call, move: Move) -> Played | Shown:
    """Someone who comes back is also shown what they missed."""
    played = await transaction.play(services, call, move)
    buttons = played.announcement.buttons if isinstance(played, Played) else []
    for since in (each.args[0] for each in buttons if each.action == absence.CATCH_UP):
        # The move is committed, so a failure here must not read as a refusal.
        with suppress(StoreError, RuleError):
            card = (await catch_up(services, replace(call, table=None), int(since))).what
            assert isinstance(played, Played) and isinstance(card, Card)
            played.announcement.aside = card
    return played
