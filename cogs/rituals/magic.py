"""Commands for tests, powers, rituals and story time."""

from discord import app_commands
from discord.ext import commands

from bot.games.rituals import casting, effects, rituals, rolling, story, suggestions
from bot.games.rituals.casting import Aim
from bot.games.rituals.rolling import Terms
from bot.rules import access
from bot.ui.client import Interaction
from bot.ui.options import CHARACTER
from cogs.rituals.desk import desk, managed, own

_EASINESS = "A die at or under this succeeds; by default the table's"
_NEEDED = "The successes it takes; by default 1"
_MODIFIER = "Dice to add, or with a minus to remove"
_BIND = "Keep control of it, for 1 more energy and a penalty"
_TARGET = "Who resists it; for an area, who else is within 10 m"
_EFFECT = "Which, if you control several"

_traits = desk.suggest(suggestions.traits, many=True)
_targets = desk.suggest(access.character_names, many=True)
_castable = desk.suggest(suggestions.castable)
_controlled = desk.suggest(suggestions.controlled)


class Magic(commands.Cog):
    ritual = app_commands.Group(name="ritual", description="Spend time in place of energy")
    bound = app_commands.Group(name="bound", description="Control your active magic")

    @app_commands.command(description="Roll one or more traits")
    @app_commands.describe(
        traits="Such as: Determination, Perception",
        easiness=_EASINESS,
        needed=_NEEDED,
        modifier=_MODIFIER,
        why="What it is for",
        character=CHARACTER,
    )
    @app_commands.autocomplete(traits=_traits, character=own)
    async def test(
        self,
        interaction: Interaction,
        traits: str,
        easiness: int | None = None,
        needed: int = 1,
        modifier: int = 0,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction, rolling.roll, traits, Terms(easiness, needed, modifier, why), character
        )

    @app_commands.command(description="Use a power")
    @app_commands.describe(
        power="The power",
        level="The level to use; by default its highest",
        bind=_BIND,
        target=_TARGET,
        easiness=_EASINESS,
        needed=_NEEDED,
        modifier=_MODIFIER,
        why="What it is for",
        character=CHARACTER,
    )
    @app_commands.autocomplete(power=_castable, target=_targets, character=own)
    async def cast(
        self,
        interaction: Interaction,
        power: str,
        level: int | None = None,
        bind: bool = False,
        target: str | None = None,
        easiness: int | None = None,
        needed: int = 1,
        modifier: int = 0,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction,
            casting.cast,
            power,
            level,
            Aim(target, bind),
            Terms(easiness, needed, modifier, why),
            character,
        )

    @ritual.command(description="Begin a ritual: a minute for each level")
    @app_commands.describe(
        power="The power",
        level="The level to use; by default its highest",
        target=_TARGET,
        character=CHARACTER,
    )
    @app_commands.autocomplete(power=_castable, target=_targets, character=own)
    async def start(
        self,
        interaction: Interaction,
        power: str,
        level: int | None = None,
        target: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, rituals.start, power, level, character, Aim(target))

    @ritual.command(description="Test Determination against a distraction")
    @app_commands.describe(
        waive="No penalty on a pass, no energy lost on a failure (GM)", character=CHARACTER
    )
    @app_commands.autocomplete(character=managed)
    async def distract(
        self, interaction: Interaction, waive: bool = False, character: str | None = None
    ) -> None:
        await desk.play(interaction, rituals.distract, waive, character)

    @ritual.command(description="Make the test that ends a ritual or training")
    @app_commands.describe(
        bind=_BIND,
        target=_TARGET,
        easiness=_EASINESS,
        needed=_NEEDED,
        modifier=_MODIFIER,
        why="What it is for",
        character=CHARACTER,
    )
    @app_commands.autocomplete(target=_targets, character=own)
    async def finish(
        self,
        interaction: Interaction,
        bind: bool = False,
        target: str | None = None,
        easiness: int | None = None,
        needed: int = 1,
        modifier: int = 0,
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction,
            rituals.finish,
            Aim(target, bind),
            Terms(easiness, needed, modifier, why),
            character,
        )

    @ritual.command(description="Stop a ritual, using energy in proportion")
    @app_commands.describe(waive="It had barely begun, so it uses none (GM)", character=CHARACTER)
    @app_commands.autocomplete(character=managed)
    async def abandon(
        self, interaction: Interaction, waive: bool = False, character: str | None = None
    ) -> None:
        await desk.play(interaction, rituals.abandon, waive, character)

    @bound.command(description="Change what your magic does")
    @app_commands.describe(to="What it does now", effect=_EFFECT, character=CHARACTER)
    @app_commands.autocomplete(effect=_controlled, character=own)
    async def change(
        self,
        interaction: Interaction,
        to: str,
        effect: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, effects.change, effect, to, character)

    @bound.command(description="End your magic: 1 energy if bound, free if on yourself")
    @app_commands.describe(effect=_EFFECT, character=CHARACTER)
    @app_commands.autocomplete(effect=_controlled, character=own)
    async def cancel(
        self, interaction: Interaction, effect: str | None = None, character: str | None = None
    ) -> None:
        await desk.play(interaction, effects.cancel, effect, character)

    @bound.command(description="Let bound magic run on uncontrolled")
    @app_commands.describe(effect=_EFFECT, character=CHARACTER)
    @app_commands.autocomplete(effect=_controlled, character=own)
    async def release(
        self, interaction: Interaction, effect: str | None = None, character: str | None = None
    ) -> None:
        await desk.play(interaction, effects.release, effect, character)

    @app_commands.command(description="End any active magic (GM)")
    @app_commands.describe(effect="The effect")
    @app_commands.autocomplete(effect=desk.suggest(suggestions.active))
    async def dispel(self, interaction: Interaction, effect: str) -> None:
        await desk.play(interaction, effects.dispel, effect)

    @app_commands.command(description="Move story time on (GM)")
    @app_commands.describe(minutes="Minutes that pass", hours="Hours that pass")
    async def time(self, interaction: Interaction, minutes: int = 0, hours: int = 0) -> None:
        await desk.play(interaction, story.advance, minutes, hours)

    @app_commands.command(description="Fall asleep, which cancels bound magic")
    @app_commands.describe(character=CHARACTER)
    @app_commands.autocomplete(character=managed)
    async def sleep(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.play(interaction, story.sleep, character)

    @app_commands.command(description="Wake up")
    @app_commands.describe(character=CHARACTER)
    @app_commands.autocomplete(character=managed)
    async def wake(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.play(interaction, story.wake, character)
