from discord import app_commands
from discord.ext import commands

from bot.games.brawl import GAME, dodge, join, roll_card, swing
from bot.rules import access
from bot.ui.client import Interaction
from bot.ui.desk import Desk

desk = Desk(GAME)
desk.tap_plays("brawl.join", join)
desk.tap_plays("brawl.dodge", dodge)
desk.builder("brawl.card", roll_card)


@app_commands.guild_only()
class BrawlCog(commands.GroupCog, name="brawl", description="Play Brawl"):
    @app_commands.command(name="swing", description="Swing at someone")
    @app_commands.describe(target="At whom")
    @app_commands.autocomplete(target=desk.suggest(access.character_names))
    async def swing_at(self, interaction: Interaction, target: str) -> None:
        await desk.play(interaction, swing, target)


async def setup(bot):
    desk.install(bot)
    await bot.add_cog(BrawlCog())
