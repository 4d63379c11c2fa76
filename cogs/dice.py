"""/roll and /odds, which work anywhere"""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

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
from bot.ui.suggestions import roll_or_macro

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
    dice, why = map(call.answer, ("dice", "why"))
    await respond(interaction, play.roll(interaction.client.services, call, dice, why, None, who))


@desk.tap("roll.view")
async def view(interaction: Interaction, key: int) -> None:
    await respond(interaction, play.view(interaction.client.services, call_of(interaction), key))


@desk.tap("roll.reveal")
async def reveal(interaction: Interaction, key: int) -> None:
    await respond(interaction, play.reveal(interaction.client.services, call_of(interaction), key))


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


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(DiceCog())
