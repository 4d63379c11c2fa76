"""The one responder. Commands, buttons, menus and forms are all answered through `respond`."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

import discord

from bot.play.answers import Played, Shown
from bot.play.context import NoTable
from bot.play.door import look
from bot.play.transaction import Repeated
from bot.play.volumes import Volumes
from bot.rules.cards import Button, Card, Form, tag
from bot.rules.errors import Outdated, RuleError
from bot.store.session import StoreError
from bot.ui import delivery, ids, reach, stored_pictures
from bot.ui.client import Interaction
from bot.ui.components import modal
from bot.ui.embeds import Drawn, draw, notice
from bot.ui.interactions import call_of, now, target_of
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

DEFER_AFTER = 1.5
"""Discord waits three seconds for a first response."""

_LATE = 2.2
_PROGRESS_EVERY = 3
_WORTH_SAYING_BACK = 20
_WORTH_KEEPING = 200

Delivery = Callable[[Reply], Awaitable[None]]
"""For the few answers that are neither a move nor a card."""
Answer = Played | Shown | Delivery


async def respond(
    interaction: Interaction, work: Coroutine[Any, Any, Answer], *, rate_limited: bool = True
) -> None:
    with interaction.client.shutdown.held_off(), closing(work):
        reply = Reply(interaction)
        await _respond(reply, work, rate_limited)
        await reply.finish()


async def _respond(reply: Reply, work: Coroutine[Any, Any, Answer], rate_limited: bool) -> None:
    interaction = reply.interaction
    client = reply.interaction.client
    if await _has_expired(reply):
        log.info("Interaction %s came too late, and wasn't played", interaction.id)
        return
    try:
        client.shutdown.refuse_if_begun()
        if rate_limited:
            client.rate_limit.admit(interaction.user.id, now())
        answer = await _deferring_if_slow(reply, work)
    except Repeated:
        return
    except Exception as error:
        await refuse(reply, error)
        if isinstance(error, NoTable):
            with suppress(StoreError):
                await reach.tell_of_stranded_tables(reply)
        error.__traceback__ = None  # Its frames hold the table, in a cycle.
        return
    try:
        await _deliver(reply, answer)
        if not (isinstance(answer, Shown) and isinstance(answer.what, Form)):
            await reach.tell_of_stranded_tables(reply)
            if unsaid := client.unsaid.take(interaction.user.id):
                await reply.private(notice(unsaid))
    except StoreError as error:
        # The answer has gone out. All that follows it is keeping the board up to date.
        log.warning("The database failed after interaction %s: %s", interaction.id, error)
        if not reply.answered:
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


async def _has_expired(reply: Reply) -> bool:
    """The gateway replays what it missed, whose users have been told by then that it failed."""
    made = reply.interaction.created_at
    lateness = reply.interaction.client.lateness
    if lateness.of(made) < _LATE:
        return False
    await reply.defer()
    if reply.answered:
        lateness.was_in_time(made)
    return not reply.answered


async def _deferring_if_slow(reply: Reply, work: Coroutine[Any, Any, Answer]) -> Answer:
    task = asyncio.create_task(work)
    gone = reply.interaction.client.lateness.of(reply.interaction.created_at)
    finished, _unfinished = await asyncio.wait([task], timeout=min(DEFER_AFTER, _LATE - gone))
    if not finished:
        await reply.defer()
    said = ""
    while not task.done():
        if (
            status := reply.interaction.client.services.queue.status(reply.interaction.user.id)
        ) != said:
            await reply.progress(said := status)
        await asyncio.wait([task], timeout=_PROGRESS_EVERY)
    return await task


async def refuse(reply: Reply, error: Exception) -> None:
    reference = reply.interaction.id
    fix = _second_try(reply.interaction, error)
    if isinstance(error, RuleError):
        log.debug("Interaction %s was refused", reference)
        await reply.private(
            _with_words(
                reply,
                notice(str(error) + _short_words(reply.interaction), 0, [*fix, *error.buttons]),
            )
        )
        return
    if isinstance(error, StoreError):
        log.warning("The database failed interaction %s: %s", reference, error)
        text = "I can't use my database, so nothing was changed. Try again in a moment."
    else:
        log.error("Interaction %s failed", reference, exc_info=error)
        text = "Something went wrong on my side, and nothing was changed. Tell the bot's host."
    await reply.private(_with_words(reply, notice(f"{text} Reference: {reference}.", 0, fix)))


def _short_words(interaction: Interaction) -> str:
    """A command's text that is too short for a file is said back, so that it can be copied."""
    if interaction.type is not discord.InteractionType.application_command:
        return ""
    text = getattr(interaction.namespace, "text", None)
    is_short = isinstance(text, str) and _WORTH_SAYING_BACK <= len(text) < _WORTH_KEEPING
    return f"\nYou wrote: {text}" if is_short else ""


def _with_words(reply: Reply, drawn: Drawn) -> Drawn:
    """Discord has thrown a form's text away by now, and a second try may be refused too."""
    interaction = reply.interaction
    if interaction.type is discord.InteractionType.modal_submit:
        typed = ["".join(each) for each in call_of(interaction).fields.values()]
    elif interaction.type is discord.InteractionType.application_command:
        typed = [value for _name, value in interaction.namespace if isinstance(value, str)]
    else:
        return drawn
    longest = max(typed, key=len, default="")
    if len(longest) < _WORTH_KEEPING or not interaction.app_permissions.attach_files:
        return drawn
    return replace(drawn, file=("your-words.txt", longest.encode(errors="replace")))


def _second_try(interaction: Interaction, error: Exception) -> list[Button]:
    if interaction.type is not discord.InteractionType.modal_submit:
        return []
    form_id = str(target_of(interaction))
    answers = call_of(interaction).fields
    args = error.args_now if isinstance(error, Outdated) else None
    return interaction.client.forms.refused(interaction.user.id, form_id, answers, args)


async def _deliver(reply: Reply, answer: Answer) -> None:
    if isinstance(answer, Played | Shown):
        await stored_pictures.attach(reply.interaction.client.services, answer)
    if isinstance(answer, Played):
        await delivery.deliver_move(reply, answer)
        if reply.stays:
            await _redraw(reply, reply.stays, has_posted=answer.record.speech is not None)
    elif not isinstance(answer, Shown):
        await answer(reply)
    elif isinstance(answer.what, Form):
        drawn = modal(answer.what, answer.table)
        interaction = reply.interaction
        form_id = str(ids.parse(drawn.custom_id))
        interaction.client.forms.opened(interaction.user.id, form_id, answer.table, answer.what)
        if interaction.type is discord.InteractionType.modal_submit:
            # Discord doesn't let one form answer another.
            again = Button("Open it", "form.again", (tag(form_id),), "main")
            await reply.private(notice("That needs more. Nothing was changed.", 0, [again]))
        else:
            await reply.form(drawn)
    elif answer.what.public:
        await reply.public(
            draw(answer.what, answer.table, pictures=answer.pictures), keep_source=True
        )
        if answer.aside:
            await reply.private(draw(answer.aside, answer.table, pictures=answer.pictures))
    else:
        await _show_privately(reply, answer, answer.what)
        if answer.volumes:
            await _send_volumes(reply, answer.volumes)


async def _send_volumes(reply: Reply, volumes: Volumes) -> None:
    """Each has a message of its own, and is in memory only while it is sent."""
    with closing(volumes):
        for caption, file in volumes.files:
            content = await asyncio.to_thread(file.read_bytes)
            await reply.private(replace(notice(caption), file=(file.name, content)))


async def _show_privately(reply: Reply, answer: Shown, card: Card) -> None:
    target = target_of(reply.interaction)
    page = target.page if target and target.page else 0
    drawn = draw(card, answer.table, page, pictures=answer.pictures)
    if reply.stays and card.again and card.again.action == reply.stays.action:
        await reply.in_place(drawn)
    else:
        await reply.private(drawn, in_place=True)


async def _redraw(reply: Reply, target: ids.Target, *, has_posted: bool) -> None:
    client = reply.interaction.client
    call = replace(call_of(reply.interaction), fields={})
    with suppress(RuleError):
        table, card = await look(client.services, call, client.views[target.action])
        is_done = has_posted and card.stays == "until a post"
        await stored_pictures.attach_map(client.services, table, card)
        await reply.redraw(None if is_done else draw(card, table))
