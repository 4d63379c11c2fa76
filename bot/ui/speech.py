"""Sending a post that was made by a command or a form, and changing its message later."""

from typing import Any

import discord

from bot.play import post_records
from bot.play.answers import Played
from bot.play.post_records import Post
from bot.rules.text import tidy
from bot.store.people import PostRow
from bot.ui import post_layout, posting, private_places
from bot.ui.embeds import notice
from bot.ui.posting import THREAD_ARCHIVED, UNDELIVERED
from bot.ui.reply import Reply
from bot.ui.webhooks import Unsure


async def speak(reply: Reply, played: Played) -> None:
    interaction = reply.interaction
    client = reply.interaction.client
    await reply.defer()  # Finding a webhook can take longer than Discord waits.
    played.announcement.mentions = list(
        await private_places.insiders(client, played, played.announcement.mentions)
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
        await post_records.keep_place(client.services, played, place)


async def update(reply: Reply, post: Post) -> None:
    said = post.record.speech
    assert said is not None
    await reply.defer()
    try:
        if post.place is None:
            raise LookupError
        # An added message is its author's own, and stays as they wrote it.
        if not said.added:
            gone = said.state == "deleted" and not said.rolls
            await _change_awake(reply.interaction.client, post, post.place, gone=gone)
    except (LookupError, *UNDELIVERED):
        await reply.private(notice("That is so in the log, but I couldn't change the message."))
        return
    if said.added:
        await reply.private(notice(f"It is {said.state} in the story."), in_place=True)
    else:
        await reply.leave_no_receipt()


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
    drawn = post_layout.through_webhook(post) if place.webhook_id else post_layout.as_embed(post)
    parts = drawn.to_edit()
    del parts["view"]
    if post.record.speech and post.record.speech.files:
        del parts["attachments"]
    if place.webhook_id is None:
        channel = client.get_partial_messageable(place.channel_id)
        message = channel.get_partial_message(place.message_id)
        await (message.delete() if gone else message.edit(**parts))
        return
    hook = await client.fetch_webhook(place.webhook_id)
    where: dict[str, Any] = {}
    if hook.channel_id != place.channel_id:
        where["thread"] = discord.Object(place.channel_id)
    if gone:
        await hook.delete_message(place.message_id, **where)
    else:
        await hook.edit_message(place.message_id, **parts, **where)
