"""/dnd"""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.games.dnd import GAME, build_card, creation, do_menu, resting, testing, turn_card, typed
from bot.rules import access
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.options import CHARACTER

Lean = Literal["advantage", "disadvantage"]

desk = Desk(GAME)
desk.tap_plays("dnd.weapon", do_menu.add_named_weapon)
desk.tap_plays("dnd.create", creation.from_form)
desk.builder(turn_card.ACTION, turn_card.build)
desk.builder(build_card.ACTION, build_card.build)
desk.builder("dnd.test", testing.build)

_own = desk.suggest(access.own_names)
_targets = desk.suggest(typed.target_names, many=True)
_options = desk.suggest(typed.option_names, many=True)

_ANY_ROLL = {
    "roll": "Besides any that conditions and features give",
    "why": "What it is for",
    "character": CHARACTER,
}
_DC = "The DC, if you know it"


@app_commands.guild_only()
class DndCog(commands.GroupCog, name="dnd", description="Play fifth edition"):
    @app_commands.command(description="Make an ability check")
    @app_commands.describe(what="A skill or an ability", difficulty=_DC, **_ANY_ROLL)
    @app_commands.autocomplete(what=desk.suggest(testing.check_names), character=_own)
    async def check(
        self,
        interaction: Interaction,
        what: str,
        difficulty: int | None = None,
        roll: Lean | None = None,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, testing.check, what, difficulty, roll, why, character)

    @app_commands.command(description="Make a saving throw")
    @app_commands.describe(what="An ability, or Death", difficulty=_DC, **_ANY_ROLL)
    @app_commands.autocomplete(what=desk.suggest(testing.save_names), character=_own)
    async def save(
        self,
        interaction: Interaction,
        what: str,
        difficulty: int | None = None,
        roll: Lean | None = None,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, testing.save, what, difficulty, roll, why, character)

    @app_commands.command(description="Make one attack, or use any other action")
    @app_commands.describe(
        using="A weapon, a feature, or a monster's action",
        target="At whom; several have commas between them",
        options="Such as Two hands, Reckless Attack or Half cover",
        **_ANY_ROLL,
    )
    @app_commands.autocomplete(
        using=desk.suggest(typed.action_names), target=_targets, options=_options, character=_own
    )
    async def attack(
        self,
        interaction: Interaction,
        using: str,
        target: str | None = None,
        roll: Lean | None = None,
        options: str | None = None,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, typed.attack, using, target, roll, options, why, character)

    @app_commands.command(description="Cast a spell")
    @app_commands.describe(
        spell="One of theirs",
        level="Of the slot; by default the lowest that will do",
        target="At whom; for an area, everyone in it, with commas between them",
        options="Such as Metamagic, or a type of damage",
        **_ANY_ROLL,
    )
    @app_commands.autocomplete(
        spell=desk.suggest(typed.spell_names), target=_targets, options=_options, character=_own
    )
    async def cast(
        self,
        interaction: Interaction,
        spell: str,
        level: int | None = None,
        target: str | None = None,
        roll: Lean | None = None,
        options: str | None = None,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction, typed.cast, spell, level, target, roll, options, why, character
        )

    @app_commands.command(description="Take a rest; the GM's is for the whole party")
    @app_commands.describe(
        length="An hour, or a night",
        hit_dice="How many to spend; by default, as many as wouldn't be wasted",
        character=CHARACTER,
    )
    @app_commands.autocomplete(character=desk.suggest(access.managed_names))
    async def rest(
        self,
        interaction: Interaction,
        length: Literal["short", "long"],
        hit_dice: int | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, resting.rest, length, hit_dice, character)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(DndCog())
