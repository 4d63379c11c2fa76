"""/encounter, /turn and /status"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.core import board, gm_screen
from bot.core.scenes import casting
from bot.features.encounters import counting, starting
from bot.features.kit import mobs, several
from bot.play import scenes
from bot.rules import access, encounters, rounds, turn_moves, turns
from bot.rules.table import AnyTable, Side
from bot.ui.client import Client, Interaction
from bot.ui.delivery import post_board
from bot.ui.desk import Desk, play_with_library
from bot.ui.interactions import call_of
from bot.ui.options import CHARACTER
from bot.ui.responder import Answer, respond

desk = Desk[AnyTable]()
desk.tap_shows("board.peek", board.private_board)
desk.tap_plays("turn.take", turn_moves.take_and_act)
desk.tap_plays("turn.pick", turn_moves.take_picked)
desk.tap_plays(turns.DONE, turn_moves.done_from_button)
desk.tap_plays("turn.next", rounds.next_round)
desk.tap_plays("encounter.end", encounters.end)
desk.tap_shows("screen", gm_screen.card)
desk.tap_shows("encounter.ask", starting.start_form)
desk.tap_shows("encounter.count", counting.form)
desk.tap_shows("encounter.counted", counting.screen_with_counts)
desk.tap_plays("encounter.move", encounters.move_in)

_anyone = desk.suggest(several.with_groups(access.character_names))
_in_order = desk.suggest(several.with_groups(access.character_names), many=True)
_own = desk.suggest(several.with_groups(access.own_names))
_managed = desk.suggest(several.with_groups(access.managed_names))
_kinds = desk.suggest(encounters.kinds)
_several = desk.suggest(mobs.seat_names, many=True)
_SEVERAL = "Your character, or for a GM any: a list with commas, or everyone"
_MANAGED = "Your character, or for a GM anyone"


@desk.tap("encounter.add")
async def add_by_tap(interaction: Interaction, who: int | None = None) -> None:
    picked = call_of(interaction).answer("who")
    await play_with_library(interaction, picked, partial(several.seat_picked, who=who))


@desk.tap("encounter.start")
async def start_encounter(interaction: Interaction, ask: starting.Request | None = None) -> None:
    call = call_of(interaction)
    ask = ask or starting.request(call.act(0))
    await respond(interaction, scenes.start_encounter(interaction.client.services, call, ask))


@app_commands.guild_only()
class EncounterCog(commands.GroupCog, name="encounter", description="Scenes played in turns"):
    @app_commands.command(
        description="Start an encounter with this scene's players; name yours in opponents (GM)"
    )
    @app_commands.describe(
        name="What to call it",
        kind="What sort of contest it is",
        opponents="Yours by name, copies, and a number of unnamed ones: Warden, Goblin x3, 2",
        surprise="The side that has surprise",
        first="The side that started it; by default the one with surprise",
        cast="Seat just these characters, from whatever scene they are in",
    )
    @app_commands.autocomplete(
        kind=_kinds,
        opponents=desk.suggest(mobs.opponent_names, many=True),
        cast=desk.suggest(casting.names, many=True),
    )
    async def start(
        self,
        interaction: Interaction,
        name: str | None = None,
        kind: str | None = None,
        opponents: str | None = None,
        surprise: Side | None = None,
        first: Side | None = None,
        cast: str | None = None,
    ) -> None:
        ask = starting.Request(
            name=name, kind=kind, opponents=opponents, surprise=surprise, first=first, cast=cast
        )
        await start_encounter(interaction, ask)

    @app_commands.command(description="Bring a character into the encounter")
    @app_commands.describe(
        who=f"{_SEVERAL}; Goblin x3 makes copies", side="Whose side they are on (GM)"
    )
    @app_commands.autocomplete(who=_several)
    async def add(self, interaction: Interaction, who: str, side: Side | None = None) -> None:
        await play_with_library(interaction, who, partial(several.seat, who=who, side=side))

    @app_commands.command(description="Take a character out of the encounter")
    @app_commands.describe(who=_SEVERAL)
    @app_commands.autocomplete(who=_several)
    async def remove(self, interaction: Interaction, who: str) -> None:
        await desk.play(interaction, several.unseat, who)

    @app_commands.command(description="Pass over a turn (GM)")
    @app_commands.describe(who="Whose; by default whoever is up")
    @app_commands.autocomplete(who=_anyone)
    async def skip(self, interaction: Interaction, who: str | None = None) -> None:
        await desk.play(interaction, encounters.skip, who)

    @app_commands.command(description="Correct the encounter (GM)")
    @app_commands.describe(
        name="A new name",
        kind="A new kind, or none",
        round="The round number",
        extras="How many unnamed opponents are left",
        again="Give this character their turn back",
        order="Who goes first, second and so on; the rest follow",
    )
    @app_commands.autocomplete(kind=_kinds, again=_anyone, order=_in_order)
    async def edit(
        self,
        interaction: Interaction,
        name: str | None = None,
        kind: str | None = None,
        round: int | None = None,
        extras: int | None = None,
        again: str | None = None,
        order: str | None = None,
    ) -> None:
        await desk.play(interaction, encounters.edit, name, kind, round, extras, again, order)

    @app_commands.command(description="End the encounter (GM)")
    async def end(self, interaction: Interaction) -> None:
        await desk.play(interaction, encounters.end)


@app_commands.guild_only()
class TurnCog(commands.GroupCog, name="turn", description="Your turn in an encounter"):
    @app_commands.command(description="Take your turn")
    @app_commands.describe(character=CHARACTER)
    @app_commands.autocomplete(character=_own)
    async def take(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.play(interaction, turn_moves.take, character)

    @app_commands.command(description="End your turn, or pass")
    @app_commands.describe(character=_MANAGED)
    @app_commands.autocomplete(character=_managed)
    async def done(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.play(interaction, turn_moves.done, character)


class StatusCog(commands.Cog):
    @app_commands.command(description="Post the live board afresh")
    @app_commands.guild_only()
    async def status(self, interaction: Interaction) -> None:
        async def work() -> Answer:
            found = await scenes.status(interaction.client.services, call_of(interaction))
            if isinstance(found, tuple):
                return partial(post_board, table=found[0], scene=found[1])
            return found

        await respond(interaction, work())


async def setup(bot: Client) -> None:
    desk.install(bot)
    for cog in (EncounterCog(), TurnCog(), StatusCog()):
        await bot.add_cog(cog)
