"""/harm and /heal"""

from discord import app_commands
from discord.ext import commands

from bot.core import harm_card
from bot.features.kit import several
from bot.rules import damage
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk

desk = Desk[AnyTable]()
desk.tap_plays("harm", damage.harm, once="for all")
desk.tap_shows("harm.ask", harm_card.card)
desk.tap_plays("harm.chosen", harm_card.harm, once="for all")

_described = app_commands.describe(
    who="Your character, or for a GM any: a list with commas, or everyone",
    amount="How much, up to 1,000",
    track="Which damage track, where that isn't plain",
)
_suggested = app_commands.autocomplete(
    who=desk.suggest(several.with_words(damage.target_names), many=True),
    track=desk.suggest(damage.track_names),
)


class DamageCog(commands.Cog):
    @app_commands.command(description="Mark damage")
    @app_commands.guild_only()
    @_described
    @_suggested
    async def harm(
        self, interaction: Interaction, who: str, amount: int, track: str | None = None
    ) -> None:
        await desk.play(interaction, several.harm, who, amount, track)

    @app_commands.command(description="Clear damage")
    @app_commands.guild_only()
    @_described
    @_suggested
    async def heal(
        self, interaction: Interaction, who: str, amount: int, track: str | None = None
    ) -> None:
        await desk.play(interaction, several.heal, who, amount, track)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(DamageCog())
