"""/condition and /clock, and the GM's kit by taps"""

from discord import app_commands
from discord.ext import commands

from bot.features.clocks import clocks
from bot.features.conditions import conditions
from bot.features.kit import screens, several
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.suggestions import from_list

desk = Desk[AnyTable]()
desk.tap_shows("kit", screens.card)
desk.tap_shows("kit.form", screens.form)
desk.tap_plays("kit.done", screens.from_form)
desk.tap_shows("kit.opponent", screens.opponent_form)
desk.tap_shows("kit.character", screens.character_card)
desk.tap_plays("kit.set", screens.set_by_tap)
desk.tap_plays("kit.copy", screens.copy_by_tap)
desk.tap_plays("kit.seat", several.seat_group)
desk.tap_shows("clock.list", clocks.list_card)
desk.tap_shows("clock.show", clocks.show)
desk.tap_shows("clock.form", clocks.form)
desk.tap_plays("clock.start", clocks.from_form)
desk.tap_plays("clock.tick", clocks.tick)
desk.tap_plays("clock.remove", clocks.remove)
desk.tap_plays("clock.reveal", clocks.reveal)

_WHO = "Characters, with commas; everyone; or scene"
_holders = desk.suggest(conditions.holder_names, many=True)
_clocks = desk.suggest(clocks.names)


@app_commands.guild_only()
class ConditionCog(commands.GroupCog, name="condition", description="Conditions that run out"):
    @app_commands.command(description="Put a condition on characters or on the scene")
    @app_commands.describe(
        who=_WHO,
        name="Such as Stunned",
        lasts="2 rounds, 3 turns, next turn or scene; by default until removed",
        secret="Only GMs see it (GM)",
    )
    @app_commands.autocomplete(who=_holders, lasts=from_list(conditions.USUAL, any_text=True))
    async def add(
        self,
        interaction: Interaction,
        who: str,
        name: str,
        lasts: str | None = None,
        secret: bool = False,
    ) -> None:
        await desk.play(interaction, conditions.add, who, name, lasts, secret)

    @app_commands.command(description="End a condition")
    @app_commands.describe(who=_WHO, name="The condition")
    @app_commands.autocomplete(who=_holders, name=desk.suggest(conditions.names_in_use))
    async def remove(self, interaction: Interaction, who: str, name: str) -> None:
        await desk.play(interaction, conditions.remove, who, name)


@app_commands.guild_only()
class ClockCog(commands.GroupCog, name="clock", description="Clocks that fill as things draw near"):
    @app_commands.command(description="Start a clock")
    @app_commands.describe(
        name="What is coming", size="Its segments, 2 to 24", secret="Only you and GMs see it"
    )
    async def start(
        self, interaction: Interaction, name: str, size: int, secret: bool = False
    ) -> None:
        await desk.play(interaction, clocks.start, name, size, secret)

    @app_commands.command(description="Fill a clock's segments")
    @app_commands.describe(
        name="Your clock, or for a GM any", amount="By default 1; negative unticks"
    )
    @app_commands.autocomplete(name=_clocks)
    async def tick(self, interaction: Interaction, name: str, amount: int = 1) -> None:
        await desk.play(interaction, clocks.tick, name, amount)

    @app_commands.command(description="Take a clock away")
    @app_commands.describe(name="Your clock, or for a GM any")
    @app_commands.autocomplete(name=_clocks)
    async def remove(self, interaction: Interaction, name: str) -> None:
        await desk.play(interaction, clocks.remove, name)


async def setup(bot: Client) -> None:
    desk.install(bot)
    for cog in (ConditionCog(), ClockCog()):
        await bot.add_cog(cog)
