"""Telling people about a committed move: its card, its pings, and the board."""

import logging
from dataclasses import replace

from bot.play import boards, questions
from bot.play.boards import Posted
from bot.play.transaction import Played
from bot.rules.blocks import Change, Line, Meter, Section, Span, Sum, bold, code
from bot.rules.cards import BOARD, Button, Card
from bot.rules.entry import Entry
from bot.rules.text import joined
from bot.rules.turns import TAKE_TURN
from bot.ui import layout
from bot.ui.client import Client
from bot.ui.components import fewest
from bot.ui.embeds import Drawn, draw, notice
from bot.ui.markdown import escape, length, render, shorten
from bot.ui.posting import UNDELIVERED, post
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

_BRIEF = 160
_CONTENT = 2000


async def deliver_move(reply: Reply, played: Played) -> None:
    entry, table, client = played.entry, played.row.id, reply.interaction.client
    drawn = announcement(played)
    if entry.instead is not None:
        await reply.private(draw(entry.instead, table), in_place=True)
    elif entry.quiet:
        await reply.spend_button()
    elif entry.audience != "table":
        await reply.private(_card(played, entry.buttons), in_place=True)
    if drawn and (message := await reply.public(drawn)):
        await _remember_questions(client, played, Posted(played.channel, message))
    if entry.commitment:
        await reply.public(_commitment(entry.commitment), keep_source=True)
    if entry.audience == "table" and entry.secrets and played.by_gm:
        secrets = Card("Only you see this", entry.secrets, footer=f"#{played.number}")
        secrets.again = Button("", "log.entry", (played.number,))
        await reply.private(draw(secrets, table))
    if entry.aside is not None:
        await reply.private(draw(entry.aside, table, pictures=played.pictures))
    if entry.fresh_board:
        await post_board(reply, table)
    elif played.changed:
        await client.boards.refresh(table)
    await _settle_questions(client, played)


async def deliver_unasked(client: Client, played: Played) -> bool:
    """For a move that a timer made. If its thread has gone, the table's own channel is told."""
    drawn, table = announcement(played), played.row.id
    for channel in dict.fromkeys([played.channel, played.row.home_id]):
        # With the nonce, Discord drops a second try at a message that did arrive.
        message = drawn and await post(client, channel, drawn, f"{table}:{played.number}")
        if message:
            await _remember_questions(client, played, Posted(channel, message))
        if message or drawn is None:
            await (
                client.boards.post(table, channel)
                if played.entry.fresh_board
                else client.boards.refresh(table)
            )
            await _settle_questions(client, played)
            return True
    await client.boards.refresh(table)
    return False


async def post_board(reply: Reply, table: int) -> None:
    client = reply.interaction.client
    card, _place = await boards.current(client.services, table) or (None, None)
    if card and (message := await reply.public(draw(card, table), keep_source=True)):
        await client.boards.adopt(table, Posted(reply.interaction.channel_id or 0, message))


def announcement(played: Played) -> Drawn | None:
    """What the whole table is told of a move, if anything."""
    entry, table = played.entry, played.row.id
    board = [BOARD] if entry.pings and BOARD not in entry.buttons else []
    above = [
        " ".join([*(f"<@{user}>" for user in ping.users), escape(ping.text)])
        for ping in entry.pings
    ]
    above += map(render, entry.waiting)
    if entry.audience != "table" or entry.instead is not None:
        turn = [button for button in entry.buttons if button.action == TAKE_TURN.action]
        drawn = notice("", table, [*turn, *board]) if entry.pings else None
    elif entry.quiet and not (entry.pings or entry.notes or entry.changes):
        drawn = None
    elif line := _one_line(entry):
        drawn = notice("", table, fewest([*entry.buttons, *board]))
        above.insert(0, line)
    else:
        drawn = _card(played, [*entry.buttons, *board])
    users = tuple(dict.fromkeys(user for ping in entry.pings for user in ping.users))
    return drawn and replace(
        drawn, content=shorten("\n".join(above), _CONTENT) or None, pings=users
    )


def _card(played: Played, buttons: list[Button]) -> Drawn:
    secret = played.entry.audience != "table"
    card = played.entry.card(for_gm=secret and played.by_gm)
    card.footer = joined(
        card.footer,
        f"#{played.number}",
        "a secret" if secret else "",
        by="\n" if played.entry.footer else " · ",
    )
    card.buttons, card.public = buttons, not secret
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


def _commitment(commitment: str) -> Drawn:
    line: Line = ["The dice are bound to ", code(commitment), ". /fair show explains."]
    return Drawn(content=f"-# {render(line)}")


async def _remember_questions(client: Client, played: Played, place: Posted) -> None:
    if played.entry.questions:
        await questions.remember(client.services, played.row.id, played.entry.questions, place)


async def _settle_questions(client: Client, played: Played) -> None:
    if not played.settled:
        return
    for place in await questions.settle(client.services, played.row.id, played.settled):
        message = client.get_partial_messageable(place.channel).get_partial_message(place.message)
        try:
            await message.edit(content=f"-# ✓ Settled in #{played.number}.", view=None)
        except UNDELIVERED as error:
            log.info("Could not mark a card as settled: %s", error)
