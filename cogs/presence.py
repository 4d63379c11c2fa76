"""/inbox and /away"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.play import absence
from bot.rules import presence, turns
from bot.rules.table import AnyTable
from bot.ui.calls import call_of
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk, anywhere
from bot.ui.responder import respond

desk = Desk[AnyTable]()
desk.tap_plays("turn.pass", turns.pass_from_button)


@desk.tap("inbox")
async def show_inbox(interaction: Interaction) -> None:
    await respond(interaction, absence.inbox(interaction.client.keeper, call_of(interaction)))


@desk.tap("away")
async def leave_or_return(interaction: Interaction, direction: str) -> None:
    move = partial(presence.from_button, direction=direction)
    await respond(interaction, absence.away(interaction.client.keeper, call_of(interaction), move))


@desk.tap(presence.CATCH_UP)
async def catch_up(interaction: Interaction, since: int) -> None:
    await respond(
        interaction, absence.catch_up(interaction.client.keeper, call_of(interaction), since)
    )


class PresenceCog(commands.Cog):
    @app_commands.command(description="See everything that waits on you, at all your tables")
    @anywhere
    async def inbox(self, interaction: Interaction) -> None:
        await show_inbox(interaction)

    @app_commands.command(description="Be skipped at this table; use it again to come back")
    @app_commands.guild_only()
    @app_commands.describe(days="Come back by yourself after this long, up to 365")
    async def away(self, interaction: Interaction, days: int | None = None) -> None:
        move = partial(presence.away, days=days)
        await respond(
            interaction, absence.away(interaction.client.keeper, call_of(interaction), move)
        )


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(PresenceCog())
