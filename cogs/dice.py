"""/roll, /odds and /macro, which work anywhere"""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from bot.features.macros import macros
from bot.play import dice as play
from bot.play.answers import Shown
from bot.rules import access, rolls
from bot.rules.rolls import Secrecy
from bot.rules.table import AnyTable
from bot.ui import odds
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk, anywhere
from bot.ui.interactions import call_of
from bot.ui.options import CHARACTER
from bot.ui.responder import respond
from bot.ui.suggestions import macro_names, roll_or_macro

desk = Desk[AnyTable]()


@desk.tap("roll.again")
async def roll_again(interaction: Interaction, who: int | None = None) -> None:
    """For the buttons that the first release posted."""
    assert interaction.message is not None
    dice, why = rolls.from_footer(interaction.message.embeds[0].footer.text or "")
    # It is a new roll, for whatever table is here now.
    call = replace(call_of(interaction), table=None)
    await respond(
        interaction, play.roll(interaction.client.services, call, dice, why, again_as=who)
    )


@desk.tap("roll.logged")
async def repeat_logged(interaction: Interaction, number: int) -> None:
    await respond(
        interaction, play.roll_again(interaction.client.services, call_of(interaction), number)
    )


@desk.tap("roll.packed")
async def repeat_packed(interaction: Interaction, packed: str) -> None:
    call = replace(call_of(interaction), table=None)
    dice, why, known = rolls.unpack(packed)
    await respond(interaction, play.roll(interaction.client.services, call, dice, why, known=known))


@desk.tap("roll.typed")
async def roll_from_form(interaction: Interaction, who: int) -> None:
    call = call_of(interaction)
    dice, why = map(call.act(0).answer, ("dice", "why"))
    await respond(interaction, play.roll(interaction.client.services, call, dice, why, None, who))


@desk.tap("roll.view")
async def view(interaction: Interaction, key: int) -> None:
    await respond(interaction, play.view(interaction.client.services, call_of(interaction), key))


@desk.tap("roll.reveal")
async def reveal(interaction: Interaction, key: int) -> None:
    await respond(interaction, play.reveal(interaction.client.services, call_of(interaction), key))


@desk.tap("macro.list")
async def list_macros(interaction: Interaction) -> None:
    await respond(interaction, play.list_macros(interaction.client.services, call_of(interaction)))


class DiceCog(commands.Cog):
    @app_commands.command(description="Roll any dice")
    @anywhere
    @app_commands.describe(
        dice="1d20+5, 4d6kh3, 6d10>=8, or a macro; see /help dice",
        why="What it is for",
        secret="Who sees it: you, you and the GM, or (blind) only the GM",
        character=CHARACTER,
    )
    @app_commands.autocomplete(dice=roll_or_macro, character=desk.suggest(access.own_names))
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        why: str | None = None,
        secret: Secrecy | None = None,
        character: str | None = None,
    ) -> None:
        services = interaction.client.services
        call = call_of(interaction)
        await respond(interaction, play.roll(services, call, dice, why, secret, character))

    @app_commands.command(description="Work out a roll's odds, with a chart")
    @anywhere
    @app_commands.describe(dice="Any roll, or a macro", target="The total to reach")
    @app_commands.autocomplete(dice=roll_or_macro)
    async def odds(self, interaction: Interaction, dice: str, target: int | None = None) -> None:
        async def work() -> Shown:
            services = interaction.client.services
            call = call_of(interaction)
            return await odds.show(
                services, call.user, await play.for_odds(services, call, dice), target
            )

        await respond(interaction, work())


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
    await bot.add_cog(DiceCog())
    await bot.add_cog(MacroCog())
