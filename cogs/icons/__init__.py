"""/icons"""

from discord import app_commands
from discord.ext import commands

from bot.ui.client import Client
from cogs.icons.creating import Heroes
from cogs.icons.desk import desk
from cogs.icons.playing import Playing
from cogs.icons.running import Running


@app_commands.guild_only()
class IconsCog(Running, Playing, Heroes, commands.GroupCog, name="icons", description="Play ICONS"):
    pass


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(IconsCog())
