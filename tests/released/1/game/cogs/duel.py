"""/duel"""

from bot.rules.duel import GAME, create, from_form, lunge, lunge_from_card, taunt, train, turn_card
from discord import app_commands
from discord.ext import commands

from bot.rules import access
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.options import HIDDEN, NPC

desk = Desk(GAME)
desk.tap_plays("duel.create", from_form)
desk.tap_shows("duel.card", turn_card)
desk.tap_plays("duel.lunge", lunge_from_card, once="for all")
_train = desk.previewed("duel.train", train)


@app_commands.guild_only()
class DuelCog(commands.GroupCog, name="duel", description="Fence"):
    @app_commands.command(name="create", description="Make a duellist")
    @app_commands.describe(npc=NPC, hidden=HIDDEN)
    async def make(
        self,
        interaction: Interaction,
        name: str,
        styles: str,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        await desk.play(interaction, create, name, styles, npc, hidden)

    @app_commands.command(name="lunge", description="Attack")
    @app_commands.autocomplete(target=desk.suggest(access.character_names))
    async def attack(self, interaction: Interaction, style: str, target: str) -> None:
        await desk.play(interaction, lunge, style, target)

    @app_commands.command(name="train", description="Improve a style")
    async def improve(self, interaction: Interaction, style: str) -> None:
        await _train(interaction, style)

    @app_commands.command(name="taunt", description="Provoke someone")
    async def provoke(self, interaction: Interaction, target: str) -> None:
        await desk.play(interaction, taunt, target)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(DuelCog())
