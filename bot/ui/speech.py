"""Sending a post that was made by a command or a form, and changing its message later."""

from contextlib import suppress
from typing import Any

import discord

from bot.play import post_changes, post_records
from bot.play.answers import Played
from bot.play.post_records import Post
from bot.play.receipts import Failure
from bot.rules.entry import Ping
from bot.rules.text import tidy
from bot.store.boards import Posted
from bot.store.people import PostRow
from bot.store.session import StoreError
from bot.ui import post_layout, posting, private_places, readers, sending
from bot.ui.bookkeeping import or_else
from bot.ui.client import Client
from bot.ui.embeds import notice
from bot.ui.posting import THREAD_ARCHIVED, UNDELIVERED
from bot.ui.readers import InDoubt
from bot.ui.reply import Reply
from bot.ui.webhooks import Unsure


async def speak(reply: Reply, played: Played) -> None:
    interaction = reply.interaction
    client = reply.interaction.client
    await reply.defer()  # Finding a webhook can take longer than Discord waits.
    played.announcement.mentions = await private_places.mentionable(
        client, played, played.announcement.mentions
    )
    post = Post.of(played, tidy(interaction.user.display_name))
    place = None
    try:
        if interaction.app_permissions.manage_webhooks:
            place = await client.webhooks.send(interaction.channel, post)
    except Unsure:
        text = f"Discord didn't say whether that arrived. Either way, it is #{post.number} in /log."
        await reply.private(notice(text))
        return
    if place:
        await reply.leave_no_receipt()
    elif message := await reply.public(post_layout.as_embed(post)):
        place = PostRow(played.routing.channel, message, None)
    if place:
        await or_else(post_records.keep_place(client.services, played, place), None)


async def speak_unasked(client: Client, played: Played) -> Failure | None:
    """For a post that was prepared with a turn."""
    post = await post_records.unsent(client.services, played)
    if post is None:
        return None
    key = played.row.id, played.number
    if key in client.unrecorded_posts:
        if arrived := client.unrecorded_posts[key]:
            await _record(client, played, arrived)
        return None
    channel = played.routing.channel
    try:
        there = await readers.place_of(client, channel)
        if there and not await _can_still_read(client, there, post.user):
            return None
        place = await client.webhooks.send(there, post)
    except InDoubt:
        return Failure.PASSING
    except Unsure:
        client.unrecorded_posts[key] = None
        text = (
            f"Discord didn't say whether your prepared post arrived. It is #{post.number} in /log."
        )
        played.announcement.pings.append(Ping((post.user,), text))
        return None
    if place is None:
        drawn = post_layout.as_embed(post)
        sent = await sending.send(client, played, "post", channel, drawn, or_home=False)
        if not isinstance(sent, Posted):
            return sent
        place = PostRow(channel, sent.message, None)
    await _record(client, played, place)
    return None


async def _record(client: Client, played: Played, place: PostRow) -> None:
    """While the database can't be written, its move stays in the outbox and is tried again."""
    key = played.row.id, played.number
    client.unrecorded_posts[key] = place
    with suppress(StoreError):
        await post_records.keep_place(client.services, played, place)
        del client.unrecorded_posts[key]


async def _can_still_read(client: Client, place: readers.Place, user: int) -> bool:
    member = await readers.member_of(client, place.guild.id, user)
    return member is not None and await readers.can_read(member, place)


async def update(reply: Reply, post: Post) -> None:
    said = post.record.speech
    assert said is not None
    await reply.defer()
    if said.state == "deleted":
        await unquote(reply.interaction.client, post)
    try:
        if post.place is None:
            raise LookupError
        # An added message is its author's own, and stays as they wrote it.
        if not said.added:
            gone = said.state == "deleted" and not said.rolls
            await _change_awake(reply.interaction.client, post, post.place, gone=gone)
    except (LookupError, *UNDELIVERED) as error:
        if isinstance(error, discord.NotFound):  # Its message has gone already.
            await reply.private(notice(f"It is {said.state} in the story."), in_place=True)
            return
        await reply.private(notice("That is so in the log, but I couldn't change the message."))
        return
    if said.added:
        await reply.private(notice(f"It is {said.state} in the story."), in_place=True)
    else:
        await reply.leave_no_receipt()


async def unquote(client: Client, post: Post) -> None:
    """Its words are out of the story, so the messages that answer it are drawn without them."""
    for answer in await post_changes.replies_to(client.services, post):
        said = answer.record.speech
        if answer.place and said and said.reply and not (said.withheld or said.purged):
            with suppress(*UNDELIVERED):
                await _change_awake(client, answer, answer.place, gone=False)


async def take_down(client: discord.Client, place: PostRow) -> None:
    """Delete a post's message, if the bot can."""
    with suppress(*UNDELIVERED):
        await _delete(client, place)


async def _delete(client: discord.Client, place: PostRow) -> None:
    if place.webhook_id is None:
        channel = client.get_partial_messageable(place.channel_id)
        await channel.get_partial_message(place.message_id).delete()
    else:
        hook, where = await _webhook_of(client, place)
        await hook.delete_message(place.message_id, **where)


async def _webhook_of(
    client: discord.Client, place: PostRow
) -> tuple[discord.Webhook, dict[str, Any]]:
    """With the options that find its message."""
    hook = await client.fetch_webhook(place.webhook_id or 0)
    if hook.channel_id == place.channel_id:
        return hook, {}
    return hook, {"thread": discord.Object(place.channel_id)}


async def _change_awake(client: discord.Client, post: Post, place: PostRow, *, gone: bool) -> None:
    try:
        await _change(client, post, place, gone=gone)
    except discord.HTTPException as error:
        if error.code != THREAD_ARCHIVED:
            raise
        # Nothing can be edited there, but a new message opens the thread again.
        await posting.post(client, place.channel_id, notice(f"Post #{post.number} is changed."))
        await _change(client, post, place, gone=gone)


async def _change(client: discord.Client, post: Post, place: PostRow, *, gone: bool) -> None:
    if gone:
        await _delete(client, place)
        return
    drawn = post_layout.through_webhook(post) if place.webhook_id else post_layout.as_embed(post)
    parts = drawn.to_edit()
    del parts["view"]
    if post.record.speech and post.record.speech.files:
        del parts["attachments"]
    if place.webhook_id is None:
        channel = client.get_partial_messageable(place.channel_id)
        await channel.get_partial_message(place.message_id).edit(**parts)
    else:
        hook, where = await _webhook_of(client, place)
        await hook.edit_message(place.message_id, **parts, **where)
