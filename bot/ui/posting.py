"""Posting to a channel, when there is no interaction to answer or it has failed."""

import logging
from typing import Any

import aiohttp
import discord

from bot.play.receipts import Failure
from bot.ui.embeds import Drawn

log = logging.getLogger(__name__)

_TOO_MANY_REQUESTS = 429
_MISSING_PERMISSIONS = 50013
THREAD_ARCHIVED = 50083

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail."""


async def post(client: discord.Client, channel: int, drawn: Drawn) -> int | None:
    """One attempt. Returns the message's id, or None if Discord refused it."""
    sent = await attempt(client, channel, drawn)
    return None if isinstance(sent, Failure) else sent


async def attempt(
    client: discord.Client, channel: int, drawn: Drawn, nonce: str | None = None
) -> int | Failure:
    """As `post`, but it says what kind of failure there was."""
    place = client.get_channel(channel)
    if (
        isinstance(place, discord.abc.GuildChannel | discord.Thread)
        and not place.permissions_for(place.guild.me).attach_files
    ):
        drawn = drawn.without_picture()
    try:
        options: dict[str, Any] = drawn.to_send() | ({"nonce": nonce} if nonce else {})
        return (await client.get_partial_messageable(channel).send(**options)).id
    except UNDELIVERED as error:
        # An archived thread isn't cached, so what may be attached there is only found by trying.
        if (
            getattr(error, "code", None) == _MISSING_PERMISSIONS
            and (plain := drawn.without_picture()) is not drawn
        ):
            return await attempt(client, channel, plain, nonce)
        log.warning("Could not post in channel %s: %s", channel, error)
        status = getattr(error, "status", None)
        refused = status is not None and 400 <= status < 500 and status != _TOO_MANY_REQUESTS
        return Failure.LASTING if refused else Failure.PASSING
