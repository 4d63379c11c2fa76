"""/subsume"""

from discord import app_commands
from discord.ext import commands

from bot.ui.client import Client
from cogs.subsume.desk import desk
from cogs.subsume.interludes import Between
from cogs.subsume.playing import Playing
from cogs.subsume.storytelling import Storytelling


@app_commands.guild_only()
class SubsumeCog(
    Between, Storytelling, Playing, commands.GroupCog, name="subsume", description="Play Subsume"
):
    pass


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(SubsumeCog())
