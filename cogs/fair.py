"""/fair"""

from discord import app_commands
from discord.ext import commands

from bot.play import fairness
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.interactions import call_of
from bot.ui.responder import respond

desk = Desk[AnyTable]()


@desk.tap("fair.reveal")
async def reveal_seed(interaction: Interaction, first_number: int) -> None:
    services = interaction.client.services
    await respond(interaction, fairness.reveal(services, call_of(interaction), first_number))


@app_commands.guild_only()
class FairCog(commands.GroupCog, name="fair", description="Check this table's dice"):
    @app_commands.command(description="Show the dice's commitment, and how they have fallen")
    async def show(self, interaction: Interaction) -> None:
        await respond(interaction, fairness.show(interaction.client.services, call_of(interaction)))

    @app_commands.command(description="Publish the seed behind the rolls so far, and start another")
    async def reveal(self, interaction: Interaction) -> None:
        services = interaction.client.services
        await respond(interaction, fairness.preview_reveal(services, call_of(interaction)))


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(FairCog())
