"""Commands that make heroes."""

from typing import Literal, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.games.icons import choices, creation, parsing, suggestions, views
from bot.games.icons.catalogue import ABILITIES, CREATION
from bot.play.answers import Shown
from bot.ui.client import Interaction
from bot.ui.options import CHARACTER
from bot.ui.responder import respond
from bot.ui.suggestions import from_list
from cogs.icons.desk import aspect_list, desk, managed

T = TypeVar("T")

desk.tap_plays("icons.create", creation.from_form)
desk.tap_shows("icons.choices", choices.card)
desk.tap_plays("icons.choose", choices.choose)
desk.tap_plays("icons.rest", choices.roll_the_rest)


def _whose(command: T) -> T:
    return app_commands.describe(
        name="Their name", npc="A villain of the GM's", hidden="A villain kept from the players"
    )(command)


class Heroes(commands.Cog):
    @app_commands.command(description="Type in a hero or villain")
    @_whose
    @app_commands.describe(
        **dict.fromkeys(ABILITIES, "1 to 10; by default 3"),
        powers="Fire Control 7 (Attacking, Defending), Flight 5",
        specialties="Acrobatics, Science Expert",
    )
    @app_commands.autocomplete(
        powers=desk.suggest(suggestions.new_powers, many=True),
        specialties=from_list(CREATION.specialties, many=True),
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        prowess: int | None = None,
        coordination: int | None = None,
        strength: int | None = None,
        intellect: int | None = None,
        awareness: int | None = None,
        willpower: int | None = None,
        powers: str | None = None,
        specialties: str | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        given = (prowess, coordination, strength, intellect, awareness, willpower)
        abilities = dict(zip(ABILITIES, given, strict=True))
        await desk.play(
            interaction, creation.create, name, abilities, powers, specialties, npc, hidden
        )

    @app_commands.command(description="Roll a hero or villain")
    @_whose
    async def generate(
        self, interaction: Interaction, name: str, npc: bool = False, hidden: bool = False
    ) -> None:
        await desk.play(interaction, creation.generate, name, npc, hidden)

    @app_commands.command(description="Make the choices that creation left open")
    @app_commands.describe(character=CHARACTER)
    @app_commands.autocomplete(character=managed)
    async def choices(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.show(interaction, choices.card, character)

    @app_commands.command(description="Add or remove a quality or challenge")
    @app_commands.describe(
        kind="Which sort", text="The aspect", remove="Take it off", character=CHARACTER
    )
    @app_commands.autocomplete(text=aspect_list, character=managed)
    async def aspect(
        self,
        interaction: Interaction,
        kind: Literal["quality", "challenge"],
        text: str,
        remove: bool = False,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, creation.aspect, kind, text, remove, character)

    @app_commands.command(description="Look a power up; needs no table")
    @app_commands.describe(name="The power")
    @app_commands.autocomplete(name=from_list(parsing.spellings()))
    async def power(self, interaction: Interaction, name: str) -> None:
        async def work() -> Shown:
            return Shown(0, views.reference(name))

        await respond(interaction, work())
