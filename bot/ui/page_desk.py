"""What a cog uses for moves and views that need a table's notes or random tables."""

from collections.abc import Callable

from bot.core.pages import Shelf
from bot.play import shelves
from bot.rules.cards import Card, Form
from bot.rules.table import AnyTable, Viewer
from bot.ui.client import Interaction
from bot.ui.interactions import call_of
from bot.ui.responder import respond


async def play(
    interaction: Interaction, move: shelves.Move, needs: shelves.Needs = shelves.nothing
) -> None:
    await respond(
        interaction, shelves.play(interaction.client.services, call_of(interaction), move, needs)
    )


async def show(
    interaction: Interaction,
    view: Callable[[AnyTable, Viewer, Shelf], Card | Form],
    needs: shelves.Needs = shelves.nothing,
) -> None:
    await respond(
        interaction, shelves.show(interaction.client.services, call_of(interaction), view, needs)
    )
