"""Reading a file that someone attached to a command."""

import discord

from bot.features.storage import files
from bot.rules.errors import RuleError
from bot.ui.posting import UNDELIVERED


async def download(attachment: discord.Attachment) -> bytes:
    files.require_size(attachment.size)
    try:
        return await attachment.read()
    except UNDELIVERED:
        raise RuleError("Discord wouldn't give me that file. Attach it again.") from None
