"""The one responder. Commands, buttons, menus and forms are all answered through `respond`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import closing
from dataclasses import replace
from typing import Any

import discord

from bot.play import boards
from bot.play.boards import Posted
from bot.play.transaction import Played, Repeated, Shown
from bot.rules.cards import Button, Form
from bot.rules.entry import Ping
from bot.rules.errors import RuleError
from bot.rules.turns import TAKE_TURN
from bot.store.session import StoreError
from bot.ui.client import Client, Interaction
from bot.ui.embeds import Drawn, draw, modal, notice
from bot.ui.interactions import call_of, now, target_of
from bot.ui.markdown import escape
from bot.ui.posting import post
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Discord waits three seconds for a first response."""

Delivery = Callable[[Reply], Awaitable[None]]
"""For the few answers that are neither a move nor a card."""
Answer = Played | Shown | Delivery


async def respond(interaction: Interaction, work: Coroutine[Any, Any, Answer]) -> None:
    with interaction.client.shutdown.held_off(), closing(work):
        await _respond(Reply(interaction), work)


async def _respond(reply: Reply, work: Coroutine[Any, Any, Answer]) -> None:
    interaction, client = reply.interaction, reply.interaction.client
    try:
        client.shutdown.refuse_if_begun()
        client.rate_limit.admit(interaction.user.id, now())
        answer = await _deferring_if_slow(reply, work)
    except Repeated:
        return
    except Exception as error:
        await refuse(reply, error)
        return
    try:
        await _deliver(reply, answer)
    except StoreError as error:
        # The answer has gone out. All that follows it is keeping the board up to date.
        log.warning("The database failed after interaction %s: %s", interaction.id, error)
        if not interaction.response.is_done():
            await refuse(reply, error)
    except Exception:
        # The work is committed, so this must not read as a refusal.
        log.exception("Could not show the result of interaction %s", interaction.id)
        await reply.private(
            notice(
                "I couldn't show all of that. Anything done is in /log. "
                f"Reference: {interaction.id}."
            )
        )


async def _deferring_if_slow(reply: Reply, work: Coroutine[Any, Any, Answer]) -> Answer:
    task = asyncio.create_task(work)
    finished, _unfinished = await asyncio.wait([task], timeout=DEFER_AFTER)
    if not finished:
        await reply.defer()
    return await task


async def refuse(reply: Reply, error: Exception) -> None:
    reference, fix = reply.interaction.id, _second_try(reply.interaction)
    if isinstance(error, RuleError):
        await reply.private(notice(str(error), 0, [*fix, *error.buttons]))
        return
    if isinstance(error, StoreError):
        log.warning("The database failed interaction %s: %s", reference, error)
        text = "I can't use my database, so nothing was changed. Try again in a moment."
    else:
        log.error("Interaction %s failed", reference, exc_info=error)
        text = "Something went wrong on my side, and nothing was changed. Tell the bot's host."
    await reply.private(notice(f"{text} Reference: {reference}.", 0, fix))


def _second_try(interaction: Interaction) -> list[Button]:
    if interaction.type is not discord.InteractionType.modal_submit:
        return []
    form_id, answers = str(target_of(interaction)), call_of(interaction).fields
    return interaction.client.forms.refused(interaction.user.id, form_id, answers)


def announcement(played: Played) -> Drawn | None:
    """What the whole table is told of a move, if anything."""
    entry = played.entry
    if entry.audience == "table" and entry.instead is None:
        return _pinging(draw_entry(played, for_gm=False), entry.pings)
    if not entry.pings:
        return None
    buttons = [button for button in entry.buttons if button == TAKE_TURN]
    return _pinging(notice("", played.row.id, buttons), entry.pings)


def draw_entry(played: Played, *, for_gm: bool) -> Drawn:
    card = played.entry.card(for_gm=for_gm)
    number = f"#{played.number}" + (" · only GMs see this" if for_gm else "")
    card.footer = f"{card.footer}\n{number}".lstrip()
    card.again = Button("", "log.entry", (played.number,))
    return draw(card, played.row.id)


async def announce_unasked(client: Client, played: Played) -> bool:
    """For a move that a timer made. If its thread has gone, the table's own channel is told."""
    drawn = announcement(played)
    for channel in dict.fromkeys([played.channel, played.row.home_id]):
        # With the nonce, Discord drops a second try at a message that did arrive.
        if drawn is None or await post(client, channel, drawn, f"{played.row.id}:{played.number}"):
            return True
    return False


async def post_board(reply: Reply, table: int) -> None:
    client = reply.interaction.client
    card, _place = await boards.current(client.services, table) or (None, None)
    if card and (message := await reply.public(draw(card, table), keep_source=True)):
        await client.boards.adopt(table, Posted(reply.interaction.channel_id or 0, message))


async def _deliver(reply: Reply, answer: Answer) -> None:
    if isinstance(answer, Played):
        await _deliver_move(reply, answer)
    elif not isinstance(answer, Shown):
        await answer(reply)
    elif isinstance(answer.what, Form):
        drawn, interaction = modal(answer.what, answer.table), reply.interaction
        interaction.client.forms.opened(
            interaction.user.id, drawn.custom_id, answer.table, answer.what
        )
        await reply.form(drawn)
    elif answer.what.public:
        await reply.public(draw(answer.what, answer.table), keep_source=True)
        if answer.aside:
            await reply.private(draw(answer.aside, answer.table))
    else:
        target = target_of(reply.interaction)
        page = target.page if target and target.page else 0
        await reply.private(draw(answer.what, answer.table, page), in_place=True)


async def _deliver_move(reply: Reply, played: Played) -> None:
    entry, table = played.entry, played.row.id
    if entry.instead is not None:
        await reply.private(draw(entry.instead, table), in_place=True)
    elif entry.audience != "table":
        await reply.private(draw_entry(played, for_gm=played.by_gm), in_place=True)
    if drawn := announcement(played):
        await reply.public(drawn)
    if entry.audience == "table" and entry.secrets and played.by_gm:
        await reply.private(draw_entry(played, for_gm=True))
    if entry.aside is not None:
        await reply.private(draw(entry.aside, table))
    if entry.fresh_board:
        await post_board(reply, table)
    elif played.changed:
        await reply.interaction.client.boards.refresh(table)


def _pinging(drawn: Drawn, pings: list[Ping]) -> Drawn:
    lines = [
        " ".join([*(f"<@{user}>" for user in ping.users), escape(ping.text)]) for ping in pings
    ]
    users = tuple(dict.fromkeys(user for ping in pings for user in ping.users))
    return replace(drawn, content="\n".join(lines) or None, pings=users)
