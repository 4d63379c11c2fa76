"""Posting one of a move's messages, or adding that move to a card that is posted already."""

from bot.play import events
from bot.play.answers import Played
from bot.play.events import Event
from bot.play.receipts import Failure
from bot.rules.cards import Card, tag
from bot.rules.table import HOME
from bot.store.boards import Posted
from bot.ui import announcements
from bot.ui.bookkeeping import or_else
from bot.ui.client import Client
from bot.ui.embeds import Drawn, draw
from bot.ui.posting import UNDELIVERED, attempt, edit, log_failure


async def send(
    client: Client, played: Played, part: str, channel: int, drawn: Drawn, *, or_home: bool
) -> Posted | Failure | None:
    """With `or_home`, what a thread refuses is said in the table's own channel instead.

    `part` tells this message from the move's others. Returns None if there is nowhere to say it,
    as for a private place that was deleted.
    """
    places = [channel, played.row.home_id] if or_home else [channel]
    result: Failure | None = None
    for place in dict.fromkeys(places):
        if place != HOME and result is not Failure.PASSING:
            # With the nonce, Discord drops a second try at a message that did arrive.
            nonce = tag(f"{played.row.id} {played.number} {part}") + str(played.number)
            sent = await attempt(client, place, drawn, nonce)
            if not isinstance(sent, Failure):
                return Posted(place, sent)
            result = sent
    return result


async def join_event(client: Client, played: Played) -> bool:
    """False if it needs a card of its own: its event has none, or that can't be edited."""
    if not played.announcement.events or played.record.audience != "table":
        return False
    # Two answers can come at once, and the later edit must show both.
    async with client.editing(played.row.id):
        event = await or_else(events.with_move(client.services, played), None)
        if event is None or not await _redraw(client, played, event):
            return False
        kept = events.remember(client.services, played, event.place, retold=event.retold)
        await or_else(kept, None)
    return True


async def leave_event(client: Client, played: Played, undone: int) -> None:
    """Take an undone move off the card that it had joined, or mark the one that it began."""
    async with client.editing(played.row.id):
        if event := await events.without_move(client.services, played, undone):
            await _redraw(client, played, event)
        elif place := await events.begun_by(client.services, played, undone):
            card = Card(f"#{undone} was undone", ["It no longer stands."])
            try:
                await edit(client, place.channel, place.message, draw(card, played.row.id))
            except UNDELIVERED as error:
                log_failure("the edit of an undone card", error)


async def _redraw(client: Client, played: Played, event: Event) -> bool:
    try:
        drawn = announcements.event_card(played, event)
        await edit(client, event.place.channel, event.place.message, drawn)
    except UNDELIVERED as error:
        log_failure("the edit of an event's card", error)
        return False
    return True
