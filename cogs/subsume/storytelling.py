"""The Storyteller's commands."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.core import gm_screen
from bot.games.subsume import (
    advantages,
    amending,
    checks,
    connections,
    open_checks,
    people,
    scene_settings,
    storyteller,
)
from bot.games.subsume.kinds import KindChoice
from bot.games.subsume.sheet import Effect, Kind
from bot.ui.client import Interaction
from bot.ui.suggestions import from_list
from cogs.subsume.desk import anyone, desk, one_power, players, some_powers

# Public cards from earlier releases carry the next one.
desk.tap_shows("subsume.notes", gm_screen.card)
desk.tap_shows("subsume.judge", amending.card)
desk.tap_plays("subsume.nudge", amending.nudge, once="for all")
desk.tap_plays("subsume.count", amending.count_damage)
desk.tap_plays("subsume.on", scene_settings.play_on)
desk.tap_plays("subsume.veto", amending.veto)
desk.tap_plays("subsume.strike", amending.strike_chosen)
desk.tap_plays("subsume.dominant", amending.dominant_chosen)
desk.tap_plays("subsume.heal", amending.heal)
desk.tap_plays("subsume.unhealed", amending.heal_nothing)
desk.tap_plays("subsume.wear", amending.wear_down, once="for all")
desk.tap_plays("subsume.verdict", open_checks.judge)

_WHO = "Which character"
_HARM = "Damage to the roller on a failure"
_OBSTACLE = "Damage to the obstacle on a success"
_PAIR = "Two of their powers: Echo, Rust"


class Storytelling(commands.Cog):
    connection = app_commands.Group(name="connection", description="Connected powers")

    @app_commands.command(description="Change a power's numbers or name (Storyteller)")
    @app_commands.describe(
        who=_WHO,
        power="Which power",
        bonus="From 0 to 10",
        give_out="From 0 to 10",
        rename="A new name",
        new="Add it to a character of yours",
    )
    @app_commands.autocomplete(who=anyone, power=one_power)
    async def power(
        self,
        interaction: Interaction,
        who: str,
        power: str,
        bonus: int | None = None,
        give_out: int | None = None,
        rename: str | None = None,
        new: bool = False,
    ) -> None:
        await desk.play(
            interaction, storyteller.set_power, who, power, bonus, give_out, rename, new
        )

    @app_commands.command(description="Make a Storyteller character")
    @app_commands.describe(
        name="Their name",
        powers="As bonus/give-out: Chain 1/2, Fog 1/1; or none",
        goal="What they want; only you see it",
        hidden="Keep them from the players",
        advantages="Their Life's Advantages",
        disadvantages="Their flaws",
    )
    async def npc(
        self,
        interaction: Interaction,
        name: str,
        powers: str,
        goal: str | None = None,
        hidden: bool = False,
        advantages: str | None = None,
        disadvantages: str | None = None,
    ) -> None:
        await desk.play(
            interaction, storyteller.npc, name, powers, goal, hidden, advantages, disadvantages
        )

    @app_commands.command(description="Set what your character uses on every check (Storyteller)")
    @app_commands.describe(
        npc="Which character, or a whole group: Goon (all)",
        using="chain, chain x2, or -fog as a disadvantage; give only npc to clear",
        helps="Add to the players' rolls instead",
    )
    @app_commands.autocomplete(
        npc=desk.suggest(storyteller.npc_names),
        using=desk.suggest(storyteller.typed_names, many=True),
    )
    async def stance(
        self,
        interaction: Interaction,
        npc: str,
        using: str | None = None,
        helps: bool | None = None,
    ) -> None:
        await desk.play(interaction, storyteller.stance, npc, using, helps)

    @app_commands.command(description="Call on a player for a check (Storyteller)")
    @app_commands.describe(
        who="One or more characters, with commas; or everyone",
        why="What is happening; a disadvantage needs this",
        kind="Which damage counts, and is dealt",
        disadvantage="Their powers, advantages or burdens that turn against them",
        modifier="From -20 to 20",
        harm=_HARM,
        obstacle=_OBSTACLE,
    )
    @app_commands.autocomplete(
        who=desk.suggest(people.call_names, many=True),
        disadvantage=desk.suggest(checks.sheet_names, many=True),
    )
    async def call(
        self,
        interaction: Interaction,
        who: str,
        why: str | None = None,
        kind: KindChoice | None = None,
        disadvantage: str | None = None,
        modifier: int | None = None,
        harm: int | None = None,
        obstacle: int | None = None,
    ) -> None:
        await desk.play(
            interaction, checks.call, who, why, kind, disadvantage, modifier, harm, obstacle
        )

    @app_commands.command(description="Correct a check, keeping its die (Storyteller)")
    @app_commands.describe(
        check="The # on its card; by default the latest",
        modifier="Add this to it",
        strike="Modifiers to take off",
        add="The roller's powers or advantages to put on; -door imposes a disadvantage",
        why="Your reason",
        veto="A disadvantage still counts, but earns no tokens",
        dominant="Which of two connected powers leads",
    )
    @app_commands.autocomplete(
        strike=desk.suggest(amending.modifier_names),
        add=desk.suggest(amending.addable_names, many=True),
        dominant=desk.suggest(amending.used_power_names),
    )
    async def amend(
        self,
        interaction: Interaction,
        check: int | None = None,
        modifier: int | None = None,
        strike: str | None = None,
        add: str | None = None,
        why: str | None = None,
        veto: bool = False,
        dominant: str | None = None,
    ) -> None:
        await desk.play(
            interaction, amending.amend, check, modifier, strike, add, why, veto, dominant
        )

    @app_commands.command(description="Grant an Additional Advantage for the scene (Storyteller)")
    @app_commands.describe(
        name="Which one", who="A side or a character; by default the players", remove="Take it away"
    )
    @app_commands.autocomplete(
        name=from_list(advantages.NAMES), who=desk.suggest(advantages.holder_names)
    )
    async def advantage(
        self, interaction: Interaction, name: str, who: str | None = None, remove: bool = False
    ) -> None:
        await desk.play(interaction, advantages.grant, name, who, remove)

    @app_commands.command(
        description="Set what this scene's checks risk; bare clears (Storyteller)"
    )
    @app_commands.describe(harm=_HARM, track="The kind of that damage", obstacle=_OBSTACLE)
    async def stakes(
        self,
        interaction: Interaction,
        harm: int | None = None,
        track: Kind | None = None,
        obstacle: int | None = None,
    ) -> None:
        await desk.play(interaction, scene_settings.set_stakes, harm, track, obstacle)

    @app_commands.command(description="Set what wins or loses the encounter (Storyteller)")
    @app_commands.describe(
        limit="The damage that the obstacle can bear, up to 100",
        failures="How many failed checks lose it; 0 for no limit",
    )
    async def obstacle(
        self, interaction: Interaction, limit: int | None = None, failures: int | None = None
    ) -> None:
        await desk.play(interaction, scene_settings.set_obstacle, limit, failures)

    @app_commands.command(description="Open every check in this scene to the table (Storyteller)")
    @app_commands.describe(on="False lets checks roll at once again")
    async def hold(self, interaction: Interaction, on: bool = True) -> None:
        await desk.play(interaction, scene_settings.hold, on)

    @app_commands.command(description="Read your goals, stances and secrets (Storyteller)")
    async def notes(self, interaction: Interaction) -> None:
        await desk.show(interaction, gm_screen.card)

    @connection.command(name="roll", description="Roll a connection in secret (Storyteller)")
    @app_commands.describe(who=_WHO)
    @app_commands.autocomplete(who=players)
    async def roll_connection(self, interaction: Interaction, who: str) -> None:
        await desk.play(interaction, connections.roll, who)

    @connection.command(name="set", description="Choose or remove a connection (Storyteller)")
    @app_commands.describe(who=_WHO, powers=_PAIR, effect="What it touches; see /help progression")
    @app_commands.autocomplete(who=players, powers=some_powers)
    async def set_connection(
        self, interaction: Interaction, who: str, powers: str, effect: Literal[Effect, "none"]
    ) -> None:
        await desk.play(
            interaction, connections.choose, who, powers, None if effect == "none" else effect
        )

    @connection.command(description="Tell the table about a connection (Storyteller)")
    @app_commands.describe(who=_WHO, powers=_PAIR)
    @app_commands.autocomplete(who=players, powers=some_powers)
    async def reveal(self, interaction: Interaction, who: str, powers: str | None = None) -> None:
        await desk.play(interaction, connections.reveal, who, powers)
