"""The messages that tell a table of a move."""

from dataclasses import replace

from bot.play.transaction import Played
from bot.rules.blocks import Change, Line, Meter, Section, Span, Sum, bold, code
from bot.rules.cards import BOARD, Button
from bot.rules.entry import Entry, Ping
from bot.rules.text import joined
from bot.rules.turns import BACK, TAKE_TURN
from bot.ui import layout
from bot.ui.components import fewest
from bot.ui.embeds import Drawn, draw, notice
from bot.ui.markdown import escape, length, render, shorten

_BRIEF = 160
_CONTENT = 2000
_WAITING = 4


def announcement(played: Played) -> Drawn | None:
    """What the place where a move was made is told of it, if anything."""
    played = _without_post(played)
    entry = played.entry
    table = played.row.id
    by_channel = _pings(played)
    pings = by_channel.pop(played.channel, [])
    # A turn is taken where its ping went.
    buttons = [b for b in entry.buttons if pings or not by_channel or not _takes_turn(b)]
    if pings and BOARD not in buttons:
        buttons.append(BOARD)
    above = []
    below = list(dict.fromkeys(map(render, entry.waiting)))[:_WAITING]
    unseen = entry.quiet and not (entry.notes or entry.changes)
    if entry.audience != "table" or entry.instead is not None or (unseen and not entry.about):
        drawn = _ping_alone(played) if pings else None
    elif unseen and not pings:
        drawn = None
    elif line := _one_line(entry):
        drawn = notice("", table, fewest(buttons))
        above = [line]
    else:
        drawn = card(played, buttons)
    return drawn and _with_pings(drawn, pings, above, below)


def pings_elsewhere(played: Played) -> dict[int, Drawn]:
    """For each other channel, such as the one where the encounter began."""
    return {
        channel: _with_pings(_ping_alone(played), pings, [], [])
        for channel, pings in _pings(played).items()
        if channel != played.channel
    }


def commitment(digest: str) -> Drawn:
    line: Line = ["The dice are bound to ", code(digest), ". /fair show explains."]
    return Drawn(content=f"-# {render(line)}")


def card(played: Played, buttons: list[Button]) -> Drawn:
    secret = played.entry.audience != "table"
    card = played.entry.card(for_gm=secret and played.by_gm)
    card.footer = joined(
        card.footer,
        f"#{played.number}",
        "a secret" if secret else "",
        by="\n" if played.entry.footer else " · ",
    )
    card.buttons = buttons
    card.public = not secret
    card.again = Button("", "log.entry", (played.number,))
    return draw(card, played.row.id, pictures=played.pictures)


def _one_line(entry: Entry) -> str | None:
    """Bookkeeping needs no card."""
    blocks = entry.blocks(for_gm=False)
    drawn = any(
        isinstance(b, Meter | Section | Sum) or (isinstance(b, Change) and b.meter) for b in blocks
    )
    if (
        entry.outcome
        or entry.dial
        or entry.footer
        or entry.commitment
        or (entry.questions and not entry.minor)  # Settling it replaces the message's text.
        or drawn
        or (len(blocks) > 1 and not entry.minor)
    ):
        return None
    pieces: list[str | Span] = [bold(entry.headline)]
    for line in layout.lines_of(blocks):
        pieces += [" · ", *([line] if isinstance(line, str) else line)]
    text = render(pieces)
    return text if length(text) <= _BRIEF else None


def _without_post(played: Played) -> Played:
    """A post has its own message. What is left is the move that came with it, or what followed."""
    entry = played.entry
    if entry.speech is None:
        return played
    rest = entry.without_post()
    if not entry.speech.name:
        rest.headline = "Play moves on"
        rest.about = []
        rest.portrait = None
        rest.stand_in = ""
        rest.minor = rest.quiet = True
    return replace(played, entry=rest)


def _pings(played: Played) -> dict[int, list[Ping]]:
    by_channel: dict[int, list[Ping]] = {}
    for ping in played.entry.pings:
        channel = played.channel if ping.channel is None else ping.channel or played.row.home_id
        by_channel.setdefault(channel, []).append(ping)
    return by_channel


def _takes_turn(button: Button) -> bool:
    return button.action == TAKE_TURN.action and not button.args


def _ping_alone(played: Played) -> Drawn:
    return notice(
        "",
        played.row.id,
        [*(b for b in played.entry.buttons if _takes_turn(b) or b == BACK), BOARD],
    )


def _with_pings(drawn: Drawn, pings: list[Ping], above: list[str], below: list[str]) -> Drawn:
    lines = [
        " ".join([*(f"<@{user}>" for user in p.users), escape(p.text)])
        for p in dict.fromkeys(pings)
    ]
    users = tuple(dict.fromkeys(user for ping in pings for user in ping.users))
    content = shorten("\n".join([*above, *lines, *below]), _CONTENT)
    return replace(drawn, content=content or None, pings=users)
