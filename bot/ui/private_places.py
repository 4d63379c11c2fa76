"""What a private thread or channel is told, and whom it may ping."""

from collections.abc import Iterable
from dataclasses import replace

import discord

from bot.core.scenes import private_places
from bot.play.answers import Played
from bot.rules.entry import Ping
from bot.rules.table import HOME
from bot.ui.embeds import Drawn, notice
from bot.ui.posting import UNDELIVERED, post
from bot.ui.reply import Reply


async def explain(reply: Reply, channel: int) -> None:
    # Sent unasked, since that shows whether reminders will be able to reach this place.
    if not await post(
        reply.interaction.client, channel, Drawn(content=f"-# {private_places.NOTICE}")
    ):
        await reply.public(
            notice(f"{private_places.NOTICE}\n{private_places.NO_ACCESS}"), keep_source=True
        )


async def drop_outsiders(client: discord.Client, played: Played) -> None:
    """A mention adds someone to a private thread, so no ping there may name an outsider."""
    if not played.routing.private:
        return
    pings: list[Ping] = []
    for ping in played.announcement.pings:
        if ping.channel is None and played.announcement.for_all:
            pings.append(replace(ping, channel=HOME))
        elif ping.channel is not None:
            pings.append(ping)
        elif users := await insiders(client, played, ping.users):
            pings.append(replace(ping, users=users))
    played.announcement.pings = pings


def has_strangers(played: Played) -> bool:
    """Whether `drop_outsiders` will have to ask Discord."""
    users = {
        user for ping in played.announcement.pings if ping.channel is None for user in ping.users
    }
    return played.routing.private and not users <= played.routing.belong


async def insiders(client: discord.Client, played: Played, users: Iterable[int]) -> tuple[int, ...]:
    return tuple(
        [
            user
            for user in users
            if not played.routing.private
            or user in played.routing.belong
            or await _is_in(client, played.routing.channel, user)
        ]
    )


async def _is_in(client: discord.Client, channel_id: int, user: int) -> bool:
    try:
        channel = client.get_channel(channel_id) or await client.fetch_channel(channel_id)
        if isinstance(channel, discord.Thread):
            await channel.fetch_member(user)
    except UNDELIVERED:
        return False
    return True
