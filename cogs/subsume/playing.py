"""A player's commands: the Fall, checks and helping."""

from discord import app_commands
from discord.ext import commands

from bot.games.subsume import (
    checks,
    creation,
    editing,
    offers,
    open_checks,
    roll_card,
    similar,
    storyteller,
)
from bot.games.subsume.creation import LISTS
from bot.games.subsume.kinds import KindChoice
from bot.games.subsume.sheet import Lasts
from bot.ui.client import Interaction
from bot.ui.options import CHARACTER
from bot.ui.suggestions import from_list
from cogs.subsume.desk import anyone, desk, managed, one_power, own, players

desk.tap_plays("subsume.npc", storyteller.npc_from_form)
desk.tap_plays("subsume.fall", creation.from_form)
desk.builder("subsume.build", roll_card.build)
desk.tap_shows("subsume.open", open_checks.show)
# Public cards from earlier releases carry the next one.
desk.tap_shows("subsume.offer", open_checks.show)
desk.tap_plays("subsume.kinded", checks.check_with_kind)
desk.tap_plays("subsume.kind", open_checks.set_kind)
desk.tap_plays("subsume.lend", open_checks.lend)
desk.tap_plays("subsume.pass", open_checks.decline)
desk.tap_plays("subsume.now", open_checks.roll_now)
desk.tap_plays("subsume.withdraw", open_checks.withdraw)

_NAME = "Your character's name"
_KIND = "Which damage counts against it"
_any_powers = desk.suggest(similar.power_names, many=True)


class Playing(commands.Cog):
    @app_commands.command(description="Make a character: five powers fall, and one may survive")
    @app_commands.describe(
        name=_NAME,
        powers="Five broad words: Echo, Rust, Door, Moth, Salt",
        relationships="People you know, with commas between; three is usual",
        work="What your job has taught you",
        hobbies="What you do for fun",
    )
    @app_commands.autocomplete(
        powers=from_list([power for ideas in LISTS.powers for power in ideas], many=True),
        relationships=from_list(LISTS.life["relationship"], many=True),
        work=from_list(LISTS.life["work"], many=True),
        hobbies=from_list(LISTS.life["hobby"], many=True),
    )
    async def fall(
        self,
        interaction: Interaction,
        name: str,
        powers: str,
        relationships: str | None = None,
        work: str | None = None,
        hobbies: str | None = None,
    ) -> None:
        await desk.play(interaction, creation.fall, name, powers, relationships, work, hobbies)

    @app_commands.command(description="Make a character with rolled powers and advantages")
    @app_commands.describe(name=_NAME)
    async def quickstart(self, interaction: Interaction, name: str) -> None:
        await desk.play(interaction, creation.quick_start, name)

    @app_commands.command(description="Roll a check; with no option, build it by tapping")
    @app_commands.describe(
        using="door uses it, door* pays a token, door x2 double taps, -door is a disadvantage",
        kind=_KIND,
        why="What you are doing; a disadvantage needs this",
        modifier="Anything else, from -20 to 20",
        ask="Let the table help or hinder first",
        similar="Powers in this check that do the same thing",
        heal="Whom you are trying to heal",
        keep_turn="Don't end your turn with this check",
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        using=desk.suggest(checks.typed_names, many=True),
        similar=_any_powers,
        heal=anyone,
        character=own,
    )
    async def check(
        self,
        interaction: Interaction,
        using: str | None = None,
        kind: KindChoice | None = None,
        why: str | None = None,
        modifier: int | None = None,
        ask: bool | None = None,
        similar: str | None = None,
        heal: str | None = None,
        keep_turn: bool | None = None,
        character: str | None = None,
    ) -> None:
        if {using, kind, why, modifier, ask, similar, heal, keep_turn} == {None}:
            await desk.show(interaction, roll_card.show, character)
            return
        await desk.play(
            interaction,
            checks.check,
            using,
            kind,
            why,
            modifier,
            bool(ask),
            character,
            alike=similar,
            heal=heal,
            keep_turn=bool(keep_turn),
        )

    @app_commands.command(description="Lend powers to allies' checks in advance; bare withdraws")
    @app_commands.describe(
        using="Your powers: door, door* to pay by token, door x2 to double tap",
        lasts="For how long; by default the scene",
        hinder="Subtract it instead; this applies by itself",
        to="Only for this character's checks",
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        using=desk.suggest(offers.typed_names, many=True), to=players, character=own
    )
    async def offer(
        self,
        interaction: Interaction,
        using: str | None = None,
        lasts: Lasts = "scene",
        hinder: bool = False,
        to: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, offers.offer, using, lasts, hinder, to, character)

    @app_commands.command(description="Mark powers as similar: together they add 1 more")
    @app_commands.describe(powers="Two or more: Burn, Fire", remove="Strike it (Storyteller)")
    @app_commands.autocomplete(powers=_any_powers)
    async def similar(self, interaction: Interaction, powers: str, remove: bool = False) -> None:
        await desk.play(interaction, similar.claim, powers, remove)

    @app_commands.command(description="Let your Autopilot power take over for some hours")
    @app_commands.describe(
        hours="How long, up to 720", why="What it works at", kind=_KIND, character=CHARACTER
    )
    @app_commands.autocomplete(character=own)
    async def autopilot(
        self,
        interaction: Interaction,
        hours: int,
        why: str | None = None,
        kind: KindChoice | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, checks.autopilot, hours, why, kind, character)

    @app_commands.command(description="Give a power a colour, for the look of it")
    @app_commands.describe(power="Which power", colour="Any colour, or none", character=CHARACTER)
    @app_commands.autocomplete(power=one_power, colour=from_list(LISTS.colours), character=managed)
    async def colour(
        self, interaction: Interaction, power: str, colour: str, character: str | None = None
    ) -> None:
        await desk.play(interaction, editing.colour, power, colour, character)
