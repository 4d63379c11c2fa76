"""Asking Discord which servers someone is still in, before showing them those servers' tables."""

import asyncio

from bot.play import inbox
from bot.ui.client import Interaction
from bot.ui.posting import UNDELIVERED


async def still_in(interaction: Interaction) -> set[int]:
    client = interaction.client
    user = interaction.user.id

    async def is_in(key: int) -> bool:
        if key == interaction.guild_id:
            return True
        try:
            # Another process may hold that server's shard.
            await (client.get_guild(key) or await client.fetch_guild(key)).fetch_member(user)
        except UNDELIVERED:
            return False
        return True

    known = await inbox.servers_of(client.services, user)
    answers = await asyncio.gather(*map(is_in, known))
    return {key for key, yes in zip(known, answers, strict=True) if yes}
