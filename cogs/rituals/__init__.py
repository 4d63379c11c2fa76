"""/rituals"""

from discord import app_commands
from discord.ext import commands

from bot.ui.client import Client
from cogs.rituals.desk import desk
from cogs.rituals.magic import Magic
from cogs.rituals.sheets import Sheets


@app_commands.guild_only()
class RitualsCog(
    Sheets, Magic, commands.GroupCog, name="rituals", description="Play Powers and Rituals"
):
    pass


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(RitualsCog())
