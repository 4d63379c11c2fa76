"""Posting to a channel, when there is no interaction to answer or it has failed."""

import logging

import aiohttp
import discord

from bot.ui.drawing import Drawn

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way in which a request to Discord can fail."""


async def post(client: discord.Client, channel: int, drawn: Drawn) -> int | None:
    """One attempt. Returns the message's id, or None if Discord refused it."""
    try:
        return (await client.get_partial_messageable(channel).send(**drawn.to_send())).id
    except UNDELIVERED as error:
        log.warning("Could not post in channel %s: %s", channel, error)
        return None
