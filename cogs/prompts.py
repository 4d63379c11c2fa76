"""/prompt"""

from discord import app_commands
from discord.ext import commands

from bot.features.prompts import prompts
from bot.rules import access
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk

desk = Desk[AnyTable]()
desk.tap_shows("prompt.form", prompts.form)
desk.tap_plays("prompt", prompts.ask)
desk.tap_plays("prompt.pass", prompts.decline)
desk.tap_plays("prompt.close", prompts.close)


class PromptCog(commands.Cog):
    @app_commands.command(description="Ask for a post from each player, and wait for them (GM)")
    @app_commands.guild_only()
    @app_commands.describe(
        text="What you ask; by default, What do you do?",
        who="Characters, with commas; by default this scene's players",
        hours="How long to wait; 0 for no limit. By default, as long as a turn",
    )
    @app_commands.autocomplete(who=desk.suggest(access.character_names, many=True))
    async def prompt(
        self,
        interaction: Interaction,
        text: str | None = None,
        who: str | None = None,
        hours: int | None = None,
    ) -> None:
        await desk.play(interaction, prompts.ask, text, who, hours)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(PromptCog())
