"""Commands for the time between story beats: interludes and progression."""

from discord import app_commands
from discord.ext import commands

from bot.games.subsume import interludes, life, player_tasks, progress
from bot.games.subsume.sheet import Category
from bot.ui.client import Interaction
from bot.ui.options import CHARACTER
from cogs.subsume.desk import desk, managed, one_power, some_powers

desk.tap_shows("subsume.choose", player_tasks.interlude_card)
desk.tap_plays("subsume.onward", interludes.end)
desk.tap_plays("subsume.rest", interludes.rest)
desk.tap_plays("subsume.uncondition", progress.refuse_condition)

_fate = desk.previewed("subsume.fate", progress.fate)
_dampen = desk.previewed("subsume.dampen", progress.dampen)
_condition = desk.previewed("subsume.condition", progress.condition)
_sacrifice = desk.previewed("subsume.sacrifice", progress.sacrifice)
_learn = desk.previewed("subsume.learn", progress.learn_autopilot)
_gain = desk.previewed("subsume.gain", life.gain)
_trade = desk.previewed("subsume.trade", life.trade)
_lose = desk.previewed("subsume.lose", life.lose)

_advantage = desk.suggest(life.advantage_names)
_EASED = "The power that gives out 1 less"


class Between(commands.Cog):
    interlude = app_commands.Group(name="interlude", description="Time between story beats")
    progression = app_commands.Group(name="progress", description="Power Progression")
    living = app_commands.Group(name="life", description="Life Progression")

    @interlude.command(description="Let time pass (Storyteller)")
    @app_commands.describe(gains="New advantages for each character: 1 for weeks, 1 a year")
    async def start(self, interaction: Interaction, gains: int = 1) -> None:
        await desk.play(interaction, interludes.start, gains)

    @interlude.command(description="Return to the story (Storyteller)")
    async def end(self, interaction: Interaction) -> None:
        await desk.play(interaction, interludes.end)

    @interlude.command(description="Make a team Tactical (Storyteller)")
    @app_commands.describe(team="The characters who train together")
    @app_commands.autocomplete(team=desk.suggest(interludes.trainee_names, many=True))
    async def train(self, interaction: Interaction, team: str) -> None:
        await desk.play(interaction, interludes.train, team)

    @progression.command(description="Let Fate Work Things Out")
    @app_commands.describe(
        worsen="The power that gives out 2 more", ease=_EASED, character=CHARACTER
    )
    @app_commands.autocomplete(worsen=one_power, ease=one_power, character=managed)
    async def fate(
        self, interaction: Interaction, worsen: str, ease: str, character: str | None = None
    ) -> None:
        await _fate(interaction, worsen, ease, character)

    @progression.command(description="Weaken one power to strengthen another")
    @app_commands.describe(
        weaken="Bonus -1, give-out +2", strengthen="Bonus +1", character=CHARACTER
    )
    @app_commands.autocomplete(weaken=one_power, strengthen=one_power, character=managed)
    async def dampen(
        self, interaction: Interaction, weaken: str, strengthen: str, character: str | None = None
    ) -> None:
        await _dampen(interaction, weaken, strengthen, character)

    @progression.command(description="Buy a secondary ability with an extreme condition")
    @app_commands.describe(
        powers="Each gives out 2 more",
        text="The condition, the ability and its limit, in up to 400 characters",
        character=CHARACTER,
    )
    @app_commands.autocomplete(powers=some_powers, character=managed)
    async def condition(
        self, interaction: Interaction, powers: str, text: str, character: str | None = None
    ) -> None:
        await _condition(interaction, powers, text, character)

    @progression.command(description="Give something up for good to ease a power")
    @app_commands.describe(
        power=_EASED,
        lose="The advantage to give up",
        burden="Or a lasting -1 to take on: Dealing with the Yakuza",
        category="Where the burden is filed",
        character=CHARACTER,
    )
    @app_commands.autocomplete(power=one_power, lose=_advantage, character=managed)
    async def sacrifice(
        self,
        interaction: Interaction,
        power: str,
        lose: str | None = None,
        burden: str | None = None,
        category: Category | None = None,
        character: str | None = None,
    ) -> None:
        await _sacrifice(interaction, power, lose, burden, category, character)

    @progression.command(name="autopilot", description="Learn Autopilot for one power")
    @app_commands.describe(power="It replaces any other", character=CHARACTER)
    @app_commands.autocomplete(power=one_power, character=managed)
    async def learn(
        self, interaction: Interaction, power: str, character: str | None = None
    ) -> None:
        await _learn(interaction, power, character)

    @living.command(description="Gain a Life's Advantage")
    @app_commands.describe(category="Its kind", name="What it is", character=CHARACTER)
    @app_commands.autocomplete(character=managed)
    async def gain(
        self, interaction: Interaction, category: Category, name: str, character: str | None = None
    ) -> None:
        await _gain(interaction, category, name, character)

    @living.command(description="Swap one Life's Advantage for another")
    @app_commands.describe(
        old="What goes", new="What comes", category="The new one's kind", character=CHARACTER
    )
    @app_commands.autocomplete(old=_advantage, character=managed)
    async def trade(
        self,
        interaction: Interaction,
        old: str,
        new: str,
        category: Category,
        character: str | None = None,
    ) -> None:
        await _trade(interaction, old, new, category, character)

    @living.command(description="Lose a Life's Advantage to the story")
    @app_commands.describe(name="What goes", character=CHARACTER)
    @app_commands.autocomplete(name=_advantage, character=managed)
    async def lose(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        await _lose(interaction, name, character)
