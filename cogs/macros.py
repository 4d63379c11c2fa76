"""/macro"""

from discord import app_commands
from discord.ext import commands

from bot.features.macros import macros
from bot.play import dice as play
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk, anywhere
from bot.ui.interactions import call_of
from bot.ui.responder import respond
from bot.ui.suggestions import macro_names

desk = Desk[AnyTable]()


@desk.tap("macro.list")
async def list_macros(interaction: Interaction) -> None:
    await respond(interaction, play.list_macros(interaction.client.services, call_of(interaction)))


@anywhere
class MacroCog(commands.GroupCog, name="macro", description="Your saved rolls"):
    @app_commands.command(description="Save a roll under a name, to use in /roll anywhere")
    @app_commands.describe(
        name="Up to 64 characters",
        dice="The roll, which may use stats and other macros",
        table="Save it for everyone at this table (GM)",
    )
    async def save(
        self, interaction: Interaction, name: str, dice: str, table: bool = False
    ) -> None:
        if table:
            await desk.play(interaction, macros.save_for_table, name, dice)
            return
        services = interaction.client.services
        await respond(interaction, play.save_macro(services, call_of(interaction), name, dice))

    @app_commands.command(name="list", description="List your macros")
    async def show(self, interaction: Interaction) -> None:
        await list_macros(interaction)

    @app_commands.command(description="Delete one of your macros, or as GM one of the table's")
    @app_commands.describe(name="Which one")
    @app_commands.autocomplete(name=macro_names)
    async def delete(self, interaction: Interaction, name: str) -> None:
        services = interaction.client.services
        await respond(interaction, play.delete_macro(services, call_of(interaction), name))


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(MacroCog())
