"""Posting under a character's name, through one webhook for each channel."""

import asyncio
import logging
import re
from contextlib import suppress
from typing import Any

import discord

from bot.features.journal import posts as post_rules
from bot.play import posts
from bot.play.posts import Post
from bot.ui import layout
from bot.ui.embeds import Drawn, notice
from bot.ui.markdown import escape, length, render, shorten
from bot.ui.posting import UNDELIVERED
from bot.ui.reply import Reply

log = logging.getLogger(__name__)

_WEBHOOK = "Tablekeep"
_REFUSED_NAMES = re.compile(r"clyde|discord|^(everyone|here)$|[@#:]|```", re.IGNORECASE)
_CONTENT, _DESCRIPTION = 2000, 4000

Host = discord.TextChannel | discord.ForumChannel | discord.VoiceChannel


class Webhooks:
    def __init__(self) -> None:
        self._hooks: dict[int, discord.Webhook] = {}
        self._making = asyncio.Lock()

    async def speak(self, reply: Reply, post: Post) -> None:
        interaction = reply.interaction
        # Answered first: finding a webhook can take longer than Discord waits.
        await reply.private(
            notice(f"Post #{post.number}", post.table, post_rules.buttons(post.number))
        )
        place = await self._through_webhook(reply, post)
        if place is None and (message := await reply.public(_as_embed(post), keep_source=True)):
            place = message, None
        if place:
            await posts.keep_place(
                interaction.client.services, post, interaction.channel_id or 0, *place
            )

    async def update(self, reply: Reply, post: Post) -> None:
        place, client, said = post.place, reply.interaction.client, post.entry.speech
        assert said is not None
        gone, done = said.state == "deleted" and not said.rolls, f"Your post is {said.state}."
        await reply.private(notice(done), in_place=True)
        try:
            if place is None:
                raise LookupError
            if place.webhook_id is None:
                message = client.get_partial_messageable(place.channel_id).get_partial_message(
                    place.message_id
                )
                await (message.delete() if gone else message.edit(**_as_embed(post).to_edit()))
                return
            hook = await client.fetch_webhook(place.webhook_id)
            where: dict[str, Any] = (
                {}
                if hook.channel_id == place.channel_id
                else {"thread": discord.Object(place.channel_id)}
            )
            if gone:
                await hook.delete_message(place.message_id, **where)
            else:
                await hook.edit_message(place.message_id, **_spoken(post), **where)
        except (LookupError, *UNDELIVERED):
            await reply.private(notice("That is so in the log, but I couldn't change the message."))

    async def _through_webhook(self, reply: Reply, post: Post) -> tuple[int, int | None] | None:
        interaction, channel, entry = reply.interaction, reply.interaction.channel, post.entry
        in_thread = isinstance(channel, discord.Thread)
        host = channel.parent if isinstance(channel, discord.Thread) else channel
        allowed = interaction.app_permissions.manage_webhooks and not _REFUSED_NAMES.search(
            entry.headline
        )
        if not allowed or not isinstance(host, Host):
            return None
        options: dict[str, Any] = _spoken(post) | ({"thread": channel} if in_thread else {})
        options |= {"avatar_url": entry.portrait} if entry.portrait else {}
        with suppress(*UNDELIVERED):
            # A second try, since someone may have deleted the webhook that was remembered.
            for _ in range(2):
                hook = await self._webhook(host)
                with suppress(discord.NotFound):
                    return (
                        await hook.send(**options, username=entry.headline, wait=True)
                    ).id, hook.id
                self._hooks.pop(host.id, None)
        log.info("No webhook would take a post in channel %s", host.id)
        return None

    async def _webhook(self, host: Host) -> discord.Webhook:
        if host.id not in self._hooks:
            async with self._making:
                ours = [
                    each for each in await host.webhooks() if each.token and each.name == _WEBHOOK
                ]
                self._hooks[host.id] = ours[0] if ours else await host.create_webhook(name=_WEBHOOK)
        return self._hooks[host.id]


def _body(post: Post) -> str:
    return "\n".join(map(render, layout.lines_of(post.entry.blocks(for_gm=False))))


def _credit(post: Post) -> str:
    return f"{post.author} · #{post.number}"


def _spoken(post: Post) -> dict[str, Any]:
    """As plain text where it fits, and otherwise in embeds, which hold more."""
    body, credit = _body(post), f"-# {escape(_credit(post))}"
    parts: dict[str, Any] = {"content": f"{body}\n{credit}", "embeds": []}
    if length(parts["content"]) > _CONTENT:
        parts = {"content": credit, "embeds": _embeds(body)}
    return parts | {"allowed_mentions": discord.AllowedMentions.none()}


def _as_embed(post: Post) -> Drawn:
    first, *rest = embeds = _embeds(_body(post))
    first.set_author(name=post.entry.headline, icon_url=post.entry.portrait)
    embeds[-1].set_footer(text=_credit(post))
    return Drawn(embed=first, more=tuple(rest))


def _embeds(body: str) -> list[discord.Embed]:
    first = body
    if length(body) > _DESCRIPTION:
        first = shorten(body, _DESCRIPTION).removesuffix("…")
        first = first[: first.rfind(" ", -200)] if " " in first[-200:] else first
    return [
        discord.Embed(description=part) for part in (first, body[len(first) :]) if part.strip()
    ] or [discord.Embed(description="…")]
