"""Hearing ordinary messages: counting them as answers, and reposting them in character.

A repost commits, then posts, and only then deletes the original, so no failure loses a word.
"""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.features.posts import habits, speaking
from bot.play import messages, post_records, replies, transaction
from bot.play.answers import Played
from bot.play.context import Call, Loaded
from bot.play.post_records import Post
from bot.play.transaction import Repeated
from bot.rules.cards import Button
from bot.rules.errors import RuleError
from bot.store.people import PostRow
from bot.store.session import StoreError
from bot.ui import post_layout, private_places, uploads
from bot.ui.client import Client
from bot.ui.delivery import deliver_unasked, keep_pictures
from bot.ui.embeds import notice
from bot.ui.interactions import call_for, message_of
from bot.ui.posting import UNDELIVERED, post
from bot.ui.webhooks import Unsure

log = logging.getLogger(__name__)

_WRITTEN = (discord.MessageType.default, discord.MessageType.reply)


class Listener:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._in_order: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    async def hear(self, message: discord.Message) -> None:
        if message.guild is None or message.author.bot or message.type not in _WRITTEN:
            return
        # One person's messages keep their order, and nobody waits for anyone else's.
        lock = self._in_order.setdefault((message.channel.id, message.author.id), asyncio.Lock())
        with self._client.shutdown.held_off():
            async with lock:
                try:
                    await self._hear(
                        message, replace(call_for(message), games=self._client.services.games)
                    )
                except (RuleError, Repeated):
                    pass  # Nothing was asked of the bot, so there is nobody to refuse.
                except StoreError as error:
                    log.warning("The database failed message %s: %s", message.id, error)

    async def _hear(self, message: discord.Message, call: Call) -> None:
        client = self._client
        client.shutdown.refuse_if_begun()
        loaded = await messages.table_for(client.services, call)
        if loaded is None:
            return
        # Without the intent, Discord still gives the words of a message that mentions the bot.
        text = message.content if client.intents.message_content else ""
        found = habits.match(loaded.table, loaded.act(), text)
        if found and client.intents.message_content and _can_be_copied(message):
            client.rate_limit.admit(call.user, call.now)
            try:
                await self._repost(message, call, *found)
                return
            except RuleError as refusal:
                await self._explain(call, loaded, str(refusal))
        if played := await messages.note(client.services, call, loaded, text):
            await deliver_unasked(client, played)

    async def _repost(
        self, message: discord.Message, call: Call, who: int | str, text: str
    ) -> None:
        client = self._client
        reference = message.reference
        typed = speaking.Post(text, who, uploads=await uploads.for_post(message.attachments))
        if reference and isinstance(reference.resolved, discord.Message):
            answered = message_of(client, reference.resolved)
            typed = replace(typed, reply=await replies.quote(client.services, call, answered))
        played = await transaction.play(client.services, call, partial(speaking.say, post=typed))
        assert isinstance(played, Played)
        # The original has notified everyone but the author of a post that it answers.
        to_post = reference and getattr(reference.resolved, "webhook_id", None) and typed.reply
        unnotified = [typed.reply.user] if to_post and typed.reply else []
        played.announcement.mentions = await private_places.mentionable(
            client, played, set(played.announcement.mentions) & set(unnotified)
        )
        made = Post.of(played, call.name)
        place = await self._send(message, made)
        if place:
            with suppress(*UNDELIVERED):
                await message.delete()
        elif rolls := post_layout.rolls_alone(made):
            await post(client, call.channel, rolls)
        await post_records.keep_place(
            client.services, played, place or PostRow(call.channel, message.id, None)
        )
        await deliver_unasked(client, played)
        await keep_pictures(client, played)

    async def _send(self, message: discord.Message, made: Post) -> PostRow | None:
        assert message.guild is not None
        may = message.channel.permissions_for(message.guild.me)
        # A forum's post is its first message, and would go with it.
        if not (may.manage_webhooks and may.manage_messages) or message.id == message.channel.id:
            return None
        try:
            return await self._client.webhooks.send(message.channel, made)
        except Unsure:
            return None

    async def _explain(self, call: Call, loaded: Loaded, reason: str) -> None:
        await messages.keep_reason(self._client.services, call, loaded.row.id, reason)
        why = Button("Why?", "voice.why", (call.interaction or 0,))
        drawn = notice(f"I left {call.name}'s message as it is.", loaded.row.id, [why])
        await post(self._client, call.channel, drawn)


def _can_be_copied(message: discord.Message) -> bool:
    special = message.stickers or message.poll or message.message_snapshots or message.flags.voice
    return not special
