"""Commands for tests, fights and Determination."""

from typing import Literal, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.games.icons import (
    actions,
    defending,
    determination,
    dying,
    roll_card,
    suggestions,
    timeline,
)
from bot.games.icons.catalogue import WEAPON_KINDS
from bot.games.icons.declaring import Aim, tag_of
from bot.games.icons.determination import Spend
from bot.games.icons.rolling import Effort
from bot.games.icons.state import Outcome, PoolName, Success
from bot.rules import access
from bot.ui.client import Interaction
from bot.ui.options import CHARACTER
from bot.ui.suggestions import from_list
from cogs.icons.desk import anyone, aspect_list, desk, managed, power_list, target_list

T = TypeVar("T")

desk.builder("icons.panel", roll_card.panel)
desk.builder("icons.test", roll_card.test)
desk.builder("icons.defence", roll_card.defence)
# Public cards from earlier releases carry the next two.
desk.tap_plays("icons.defend", defending.defend)
desk.tap_plays("icons.determined", defending.defend_determined)
desk.tap_plays("icons.holdon", dying.hold_on)
desk.tap_plays("icons.letgo", dying.let_go)
desk.tap_plays("icons.compelled", determination.answer)


def _with_effort(command: T) -> T:
    """The options that every test has. Made afresh, since discord.py alters what it is given."""
    described = app_commands.describe(
        specialty="One that applies",
        modifier="From -10 to 10",
        determined="Spend Determination to reach this",
        aspect="The aspect that you tag",
        pool="What pays; by default your own",
        character=CHARACTER,
    )
    suggested = app_commands.autocomplete(
        specialty=desk.suggest(suggestions.specialty_names),
        aspect=aspect_list,
        character=desk.suggest(access.own_names),
    )
    return described(suggested(command))


class Playing(commands.Cog):
    @app_commands.command(description="Test an ability or power")
    @app_commands.describe(
        ability="One, or two to combine", difficulty="From 0 to 20", why="What for"
    )
    @app_commands.autocomplete(ability=desk.suggest(suggestions.testable_names, many=True))
    @_with_effort
    async def test(
        self,
        interaction: Interaction,
        ability: str,
        difficulty: int,
        specialty: str | None = None,
        modifier: int | None = None,
        determined: Success | None = None,
        aspect: str | None = None,
        pool: PoolName = "own",
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        effort = Effort(specialty, modifier, determined, aspect, pool)
        await desk.play(interaction, actions.test, ability, difficulty, effort, why, character)

    @app_commands.command(description="Attack, or escape a hold")
    @app_commands.describe(
        target="Whom",
        using="A kind of attack, or a power; by default bashing",
        damage="A weapon's damage",
        element="What the weapon is made of",
    )
    @app_commands.autocomplete(
        target=target_list,
        using=desk.suggest(suggestions.attack_names),
        element=from_list(WEAPON_KINDS),
    )
    @_with_effort
    async def attack(
        self,
        interaction: Interaction,
        target: str | None = None,
        using: str | None = None,
        damage: int | None = None,
        element: str | None = None,
        specialty: str | None = None,
        modifier: int | None = None,
        determined: Success | None = None,
        aspect: str | None = None,
        pool: PoolName = "own",
        character: str | None = None,
    ) -> None:
        aim = Aim(target, damage=damage, element=element)
        effort = Effort(specialty, modifier, determined, aspect, pool)
        await desk.play(interaction, actions.attack, aim, using, effort, character)

    @app_commands.command(description="Defend against a villain's attack")
    @app_commands.describe(
        how="By default your best",
        follow_ups="Spend Determination on the tests that follow a hit, such as against a stun",
    )
    @_with_effort
    async def defend(
        self,
        interaction: Interaction,
        how: Literal["evade", "dodge", "block"] | None = None,
        specialty: str | None = None,
        modifier: int | None = None,
        determined: Success | None = None,
        aspect: str | None = None,
        pool: PoolName = "own",
        follow_ups: bool = False,
        character: str | None = None,
    ) -> None:
        effort = Effort(specialty, modifier, determined, aspect, pool, follow_ups)
        await desk.play(interaction, defending.defend, character, how, None, effort)

    @app_commands.command(description="Use a power, or turn one on or off")
    @app_commands.describe(
        power="Which",
        target="On whom",
        option="How, where there is a choice",
        difficulty="From the GM, where it needs one",
        subject="The object or dimension, where a retry goes by that",
    )
    @app_commands.autocomplete(
        power=power_list, target=target_list, option=desk.suggest(suggestions.option_names)
    )
    @_with_effort
    async def use(
        self,
        interaction: Interaction,
        power: str,
        target: str | None = None,
        option: str | None = None,
        difficulty: int | None = None,
        subject: str | None = None,
        specialty: str | None = None,
        modifier: int | None = None,
        determined: Success | None = None,
        aspect: str | None = None,
        pool: PoolName = "own",
        character: str | None = None,
    ) -> None:
        aim = Aim(target, option, difficulty, subject=tag_of(subject) if subject else None)
        effort = Effort(specialty, modifier, determined, aspect, pool)
        await desk.play(interaction, actions.use, power, aim, effort, character)

    @app_commands.command(description="Spend a panel to stop someone dying")
    @app_commands.describe(target="Whom")
    @app_commands.autocomplete(target=anyone)
    @_with_effort
    async def aid(
        self,
        interaction: Interaction,
        target: str,
        specialty: str | None = None,
        modifier: int | None = None,
        determined: Success | None = None,
        aspect: str | None = None,
        pool: PoolName = "own",
        character: str | None = None,
    ) -> None:
        effort = Effort(specialty, modifier, determined, aspect, pool)
        await desk.play(interaction, timeline.aid, target, effort, character)

    @app_commands.command(description="Spend Determination outside a test")
    @app_commands.describe(
        use="What for",
        detail="The ability to focus, the power to stunt, or the story",
        power="The power behind a stunt",
        outcome="For foresight or bad luck",
        aspect="The aspect that you tag",
        pool="What pays",
        character=CHARACTER,
    )
    @app_commands.autocomplete(power=power_list, aspect=aspect_list, character=managed)
    async def determination(
        self,
        interaction: Interaction,
        use: Spend,
        detail: str | None = None,
        power: str | None = None,
        outcome: Outcome | None = None,
        aspect: str | None = None,
        pool: PoolName = "own",
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction, determination.spend, use, detail, power, outcome, aspect, pool, character
        )
