"""Commands that make and improve sheets."""

from discord import app_commands
from discord.ext import commands

from bot.games.rituals import creation, suggestions, training
from bot.games.rituals.creation import Description
from bot.games.rituals.state import Kind, Lasts
from bot.ui.client import Interaction
from bot.ui.options import CHARACTER, HIDDEN, NPC
from cogs.rituals.desk import desk, managed, own

_levelled = desk.suggest(suggestions.levelled)


class Sheets(commands.Cog):
    @app_commands.command(description="Make a character")
    @app_commands.describe(
        name="Their name",
        traits="Determination 3, Perception 2",
        powers="Fire 2, Metamorphosis 1",
        npc=NPC,
        hidden=HIDDEN,
    )
    @app_commands.autocomplete(traits=desk.suggest(suggestions.new_traits, many=True))
    async def create(
        self,
        interaction: Interaction,
        name: str,
        traits: str,
        powers: str | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        await desk.play(interaction, creation.create, name, traits, powers, npc, hidden)

    @app_commands.command(description="Describe a power, new or known")
    @app_commands.describe(
        name="The power",
        kind="helpful: yourself; constant: always on; target: one other; area: all in 10 m",
        lasts="One turn or one hour",
        level="Set it without XP; a new power starts at 0, not yet learned",
        energy="Its cost in ordinary energy; at first 1",
        special="A special energy that it needs, such as Life; or none",
        special_cost="Its cost in that energy; at first 1",
        versatile="It has many possible results",
        spares_caster="Its area leaves the caster out",
        bases="The powers that it needs first: Metamorphosis 2; or none",
        remove="Remove it instead",
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        name=desk.suggest(suggestions.powers),
        special=desk.suggest(suggestions.special),
        bases=desk.suggest(suggestions.bases, many=True),
        character=managed,
    )
    async def power(
        self,
        interaction: Interaction,
        name: str,
        kind: Kind | None = None,
        lasts: Lasts | None = None,
        level: int | None = None,
        energy: int | None = None,
        special: str | None = None,
        special_cost: int | None = None,
        versatile: bool | None = None,
        spares_caster: bool | None = None,
        bases: str | None = None,
        remove: bool = False,
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction,
            creation.describe,
            name,
            Description(
                kind, lasts, level, energy, special, special_cost, versatile, spares_caster, bases
            ),
            remove,
            character,
        )

    @app_commands.command(description="Begin a training ritual for a power's next level")
    @app_commands.describe(
        power="The power", result="A single result of it to focus on", character=CHARACTER
    )
    @app_commands.autocomplete(power=_levelled, character=own)
    async def train(
        self,
        interaction: Interaction,
        power: str,
        result: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, training.train, power, result, character)

    @app_commands.command(description="Buy a power's next level, or one result of it, with XP")
    @app_commands.describe(
        power="The power",
        result="The name of a single result, such as Wolf form",
        successes="The successes that the result would need",
        cost="Another price in XP (GM)",
        character=CHARACTER,
    )
    @app_commands.autocomplete(power=_levelled, character=managed)
    async def learn(
        self,
        interaction: Interaction,
        power: str,
        result: str | None = None,
        successes: int | None = None,
        cost: int | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, training.learn, power, result, successes, cost, character)

    @app_commands.command(description="Size a character's health track (GM)")
    @app_commands.describe(who="The character", size="From 1 to 1,000")
    @app_commands.autocomplete(who=managed)
    async def health(self, interaction: Interaction, who: str, size: int) -> None:
        await desk.play(interaction, creation.size_health, who, size)
