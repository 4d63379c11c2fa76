"""/clock"""

from discord import app_commands
from discord.ext import commands

from bot.features.clocks import clocks
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk

desk = Desk[AnyTable]()
desk.tap_shows("clock.list", clocks.list_card)
desk.tap_shows("clock.show", clocks.show)
desk.tap_shows("clock.form", clocks.form)
desk.tap_plays("clock.start", clocks.from_form)
desk.tap_plays("clock.tick", clocks.tick)
desk.tap_plays("clock.remove", clocks.remove)
desk.tap_plays("clock.reveal", clocks.reveal)

_clocks = desk.suggest(clocks.names)


@app_commands.guild_only()
class ClockCog(commands.GroupCog, name="clock", description="Clocks that fill as things draw near"):
    @app_commands.command(description="Start a clock")
    @app_commands.describe(
        name="What is coming", size="Its segments, 2 to 24", secret="Only you and GMs see it"
    )
    async def start(
        self, interaction: Interaction, name: str, size: int, secret: bool = False
    ) -> None:
        await desk.play(interaction, clocks.start, name, size, secret)

    @app_commands.command(description="Fill a clock's segments")
    @app_commands.describe(
        name="Your clock, or for a GM any", amount="By default 1; negative unticks"
    )
    @app_commands.autocomplete(name=_clocks)
    async def tick(self, interaction: Interaction, name: str, amount: int = 1) -> None:
        await desk.play(interaction, clocks.tick, name, amount)

    @app_commands.command(description="Take a clock away")
    @app_commands.describe(name="Your clock, or for a GM any")
    @app_commands.autocomplete(name=_clocks)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await desk.play(interaction, clocks.remove, name)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(ClockCog())
