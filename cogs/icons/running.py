"""The GM's commands."""

from discord import app_commands
from discord.ext import commands

from bot.games.icons import determination, resolving, timeline
from bot.games.icons.state import Outcome
from bot.ui.client import Interaction
from cogs.icons.desk import anyone, aspect_list, desk


class Running(commands.Cog):
    @app_commands.command(description="Offer Determination for trouble (GM)")
    @app_commands.describe(who="The hero", trouble="How their challenge bites")
    @app_commands.autocomplete(who=anyone, trouble=aspect_list)
    async def compel(self, interaction: Interaction, who: str, trouble: str) -> None:
        await desk.play(interaction, determination.compel, who, trouble)

    @app_commands.command(description="Change the latest test's result (GM)")
    @app_commands.describe(outcome="How well the action went for whoever made it")
    async def overrule(self, interaction: Interaction, outcome: Outcome) -> None:
        await desk.play(interaction, resolving.overrule, outcome)

    @app_commands.command(description="Put on or take off a condition, or limit a power (GM)")
    @app_commands.describe(
        who="On whom",
        name="A condition, or a power",
        pages="For how long",
        level="Its level, or the power's limit",
        remove="Take it off",
    )
    @app_commands.autocomplete(who=anyone, name=desk.suggest(timeline.effect_names))
    async def effect(
        self,
        interaction: Interaction,
        who: str,
        name: str,
        pages: int | None = None,
        level: int | None = None,
        remove: bool = False,
    ) -> None:
        await desk.play(interaction, timeline.effect, who, name, pages, level, remove)

    @app_commands.command(name="pages", description="Let pages pass outside a fight (GM)")
    @app_commands.describe(count="Up to 100; ten are a minute")
    async def pass_pages(self, interaction: Interaction, count: int) -> None:
        await desk.play(interaction, timeline.pass_pages, count)

    @app_commands.command(description="Start a new scene, restoring Stamina (GM)")
    @app_commands.describe(
        hours="Rest only this long", days="Days that pass", care="With medical care"
    )
    async def chapter(
        self, interaction: Interaction, hours: int | None = None, days: int = 0, care: bool = False
    ) -> None:
        await desk.play(interaction, timeline.chapter, hours, days, care)

    @app_commands.command(description="Start a new session, renewing Determination (GM)")
    @app_commands.describe(leader="Whose Leadership fills the team's pool")
    @app_commands.autocomplete(leader=anyone)
    async def issue(self, interaction: Interaction, leader: str | None = None) -> None:
        await desk.play(interaction, timeline.issue, leader)
