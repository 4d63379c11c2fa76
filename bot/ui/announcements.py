"""The messages that tell a table of a move."""

from dataclasses import replace

from bot.core.journal import telling
from bot.play.answers import Played
from bot.play.events import Event
from bot.rules.blocks import Block, Change, Meter, Section, Span, Sum, bold
from bot.rules.cards import BOARD, DETAILED, ORDERS, PUBLIC_BUTTONS, Button, Card
from bot.rules.entry import Ping
from bot.rules.record import BY_ORDER, Record
from bot.rules.text import joined, length
from bot.rules.turns import BACK, TAKE_TURN
from bot.ui import layout
from bot.ui.components import fewest
from bot.ui.embeds import Drawn, draw, notice
from bot.ui.markdown import escape, render, shorten

_BRIEF = 160
_CONTENT = 2000


def announcement(played: Played) -> Drawn | None:
    """What the place where a move was made is told of it, apart from what it asks."""
    played = without_post(played)
    record = played.record
    told = played.announcement
    pings = _news(played).get(played.routing.channel, [])
    unseen = told.quiet and not (record.notes or record.changes)
    above = []
    is_private = record.audience != "table" or told.instead is not None or told.preparation
    if is_private or (unseen and not record.about):
        drawn = _ping_alone(played) if pings else None
    elif unseen and not pings:
        drawn = None
    elif line := _one_line(played):
        drawn = notice("", played.row.id, fewest(told.buttons))
        above = [line]
    else:
        drawn = card(played, told.buttons)
    return drawn and _with_pings(drawn, pings, above, [])


def news_alone(played: Played) -> dict[int, Drawn]:
    """By channel, the pings that ask nothing, for where no new card carries them."""
    return {
        channel: _with_pings(_ping_alone(played), pings, [], [])
        for channel, pings in _news(played).items()
    }


def questions(played: Played) -> dict[tuple[int, tuple[str, ...]], list[Ping]]:
    """The pings that ask something, by their channel and their keys. Each list is a message."""
    found: dict[tuple[int, tuple[str, ...]], list[Ping]] = {}
    for ping in played.announcement.pings:
        if ping.asks:
            found.setdefault((channel_of(played, ping), ping.asks), []).append(ping)
    return found


def question(played: Played, pings: list[Ping]) -> Drawn:
    buttons = list(pings[0].buttons)
    if ORDERS in buttons or not buttons:
        buttons.append(replace(BOARD, spare=True))
    status = [render(pings[0].status)] if pings[0].status else []
    return _with_pings(notice("", played.row.id, fewest(buttons)), pings, [], status)


def channel_of(played: Played, ping: Ping) -> int:
    return played.routing.channel if ping.channel is None else ping.channel or played.row.home_id


def card(played: Played, buttons: list[Button]) -> Drawn:
    record = played.record
    if played.announcement.preparation and record.audience == "table":
        told = record.card(for_gm=played.routing.by_gm)
        told.footer = joined(told.footer, f"#{played.number}", "not posted, but in the log")
        told.buttons = buttons
    elif record.audience == "table":
        told = _on_one_screen([record], [played.number], buttons)
    else:
        told = record.card(for_gm=played.routing.by_gm)
        told.footer = joined(told.footer, f"#{played.number}", "a secret")
        told.buttons = buttons
    return _drawn(played, told, played.announcement.portrait)


def event_card(played: Played, event: Event) -> Drawn:
    """All the moves of an event. Its buttons are those of the move that has just been made."""
    told = played.announcement
    buttons = told.buttons if told.event_buttons is None else told.event_buttons
    records = list(event.records.values())
    whole = _on_one_screen(records, list(event.records), buttons, is_single=event.is_single)
    return _drawn(played, whole, event.portrait)


def _on_one_screen(
    records: list[Record], numbers: list[int], buttons: list[Button], *, is_single: bool = True
) -> Card:
    for brevity in telling.Length:
        told = telling.card(records, brevity, is_single=is_single)
        told.footer = joined(
            told.footer, "–".join(f"#{n}" for n in sorted({numbers[0], numbers[-1]}))
        )
        if layout.height(told) <= layout.SCREEN_LINES:
            break
    told.public = True
    told.buttons = buttons
    if any(telling.shortened(each, brevity) != each for each in records):
        details = Button("Details", "log.details", tuple(numbers[-DETAILED:]))
        told.buttons = [*fewest(buttons, others=1)[: PUBLIC_BUTTONS - 1], details]
    return told


def _drawn(played: Played, told: Card, portrait: str | None) -> Drawn:
    told.portrait = portrait
    told.file = played.announcement.file
    told.lines = [*played.announcement.unlogged, *told.lines]
    told.again = Button("", "log.entry", (played.number,))
    if played.announcement.unlogged:
        told.again = None  # The log lacks them, so a long one is read through its own button.
    return draw(told, played.row.id, pictures=played.routing.pictures)


def _one_line(played: Played) -> str | None:
    """Bookkeeping needs no card."""
    record = played.record
    blocks = record.blocks(for_gm=False)
    has_more = record.dial or played.announcement.file or played.announcement.unlogged
    if record.outcome or has_more or record.commitment or any(map(_is_drawn, blocks)):
        return None
    # An event's answers will need a card to gather on.
    if not record.minor and (played.announcement.events or len(blocks) > 1):
        return None
    pieces: list[str | Span] = [bold(record.headline)]
    for line in layout.lines_of(blocks):
        pieces += [" · ", *([line] if isinstance(line, str) else line)]
    if any(isinstance(each, Span) and each.style == "prose" for each in pieces):
        return None  # Its formatting, and so any spoiler, holds only on a line of its own.
    if record.by_order:
        pieces.append(f" · {BY_ORDER}")
    if played.routing.private and any(isinstance(p, Span) and p.user for p in pieces):
        return None  # In a card, naming someone can't bring them in.
    text = render(pieces)
    return text if length(text) <= _BRIEF else None


def _is_drawn(block: Block) -> bool:
    if isinstance(block, Change):
        return block.meter is not None
    return isinstance(block, Meter | Section | Sum)


def without_post(played: Played) -> Played:
    """A post has its own message. What is left is the move that came with it, or what followed."""
    speech = played.record.speech
    if speech is None:
        return played
    record = played.record.without_post()
    announcement = played.announcement.model_copy()
    if not speech.name:
        record.headline = "Play moves on"
        record.about = []
        record.stand_in = ""
        record.minor = True
        announcement.portrait = None
        announcement.quiet = True
    return replace(played, record=record, announcement=announcement)


def _news(played: Played) -> dict[int, list[Ping]]:
    by_channel: dict[int, list[Ping]] = {}
    for ping in played.announcement.pings:
        if not ping.asks:
            by_channel.setdefault(channel_of(played, ping), []).append(ping)
    return by_channel


def _ping_alone(played: Played) -> Drawn:
    return notice(
        "",
        played.row.id,
        [*(b for b in played.announcement.buttons if b in (TAKE_TURN, BACK)), BOARD],
    )


def _with_pings(drawn: Drawn, pings: list[Ping], above: list[str], below: list[str]) -> Drawn:
    lines = [
        " ".join([*(f"<@{user}>" for user in p.users), escape(p.text)])
        for p in dict.fromkeys(pings)
    ]
    users = tuple(dict.fromkeys(user for ping in pings for user in ping.users))
    content = shorten("\n".join([*above, *lines, *below]), _CONTENT)
    return replace(drawn, content=content or None, pings=users)
