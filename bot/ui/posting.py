"""Posting to a channel, when there is no interaction to answer or it has failed."""

import logging
from typing import Any

import aiohttp
import discord

from bot.ui.embeds import Drawn

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail."""


async def post(
    client: discord.Client, channel: int, drawn: Drawn, nonce: str | None = None
) -> int | None:
    """One attempt. Returns the message's id, or None if Discord refused it."""
    try:
        options: dict[str, Any] = drawn.to_send() | ({"nonce": nonce} if nonce else {})
        return (await client.get_partial_messageable(channel).send(**options)).id
    except UNDELIVERED as error:
        log.warning("Could not post in channel %s: %s", channel, error)
        return None
