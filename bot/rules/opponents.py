"""Bringing a game's stock opponents to a table."""

from dataclasses import replace

from bot.rules import groups
from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.situation import When
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.templates import Stock
from bot.rules.text import fold

SAVED = "opponent"
"""The kind of those in a GM's library."""


def opponents(table: AnyTable) -> dict[str, Stock]:
    """By name, leaving out any name that the table has in play."""
    taken = {each.name for each in table.characters if not each.retired}
    return {
        each.name: each for each in game_of(table).stock(table).opponents if each.name not in taken
    }


def on_offer(table: AnyTable, act: Act) -> dict[str, str]:
    """Each name that a GM can bring in, with a hint. Their own library comes first."""
    taken = [each.name for each in table.characters if not each.retired]
    saved = [name for name in sorted(act.library, key=fold) if not exact(name, taken)]
    used = {fold(each) for each in (*taken, *saved)}
    shelf = game_of(table).stock(table)
    ours = {
        e.name: e.about for e in (*shelf.opponents, *shelf.bestiary) if fold(e.name) not in used
    }
    return dict.fromkeys(saved, "From your library") | ours


def make_opponent(table: AnyTable, act: Act, name: str) -> AnyCharacter:
    """One move can make several."""
    shelf = game_of(table).stock(table)
    stock = next(each for each in (*shelf.opponents, *shelf.bestiary) if each.name == name)
    when = When(act.now, groups.unused_id(table, act))
    made = game_of(table).from_stock(table, replace(act, when=when), name, stock.sheet, npc=True)
    made.minion = stock.minion
    return made
