"""Taking a ready character, or bringing in a stock opponent."""

from dataclasses import replace

from bot.core.storage import character_files
from bot.rules import access, characters, groups
from bot.rules.cards import Button, Card, Menu, Option, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import untag
from bot.rules.situation import When
from bot.rules.stock import Stock
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer

OPPONENTS = Button("Stock opponents…", "stock.opponents")


def ready_card(table: AnyTable, act: Viewer) -> Card:
    access.require_admitted(table, act)
    free = _free(table)
    own = [Button("Make my own", "character.form"), Button("How to play", "help", (table.game,))]
    if not free:
        return Card("Ready characters", ["They have all been taken."], own)
    options = [Option(tag(name), name, each.about) for name, each in free.items()]
    line = "Pick one, and play at once. Edit, on their sheet, renames them."
    return Card("Ready characters", [line], own, [Menu("who", "Play…", options, "stock.take")])


def take(table: AnyTable, act: Act) -> Entry:
    free = _free(table)
    if act.answer("who") not in map(tag, free):
        raise RuleError("Someone has just taken that one. Pick another.", characters.READY)
    ready = free[untag(act.answer("who"), free, "ready character")]
    character = game_of(table).from_stock(table, act, ready.name, ready.sheet, npc=False)
    character.description = ready.about
    return characters.welcome(table, act, character)


def opponents(table: AnyTable) -> dict[str, Stock]:
    """By name, leaving out any name that the table has in play."""
    taken = {each.name for each in table.characters if not each.retired}
    return {
        each.name: each for each in game_of(table).stock(table).opponents if each.name not in taken
    }


def opponents_card(table: AnyTable, act: Viewer) -> Card:
    access.require_gm(table, act, "bring in an opponent")
    options = [Option(tag(name), name, each.about) for name, each in opponents(table).items()]
    line = "These are ours, not the author's. Their names also work in /encounter start and add."
    if more := len(game_of(table).stock(table).bestiary):
        line = f"A few of {more}. Type the name of any in /encounter start or add, as in Wolf x3."
    menu = Menu("who", "Bring in…", options, "stock.bring")
    return Card("Stock opponents", [line], [access.screen_button(table)], [menu])


def bring(table: AnyTable, act: Act) -> Entry:
    access.require_gm(table, act, "bring in an opponent")
    name = untag(act.answer("who"), opponents(table), "stock opponent")
    return characters.welcome(table, act, _from_stock(table, act, name))


def make_opponent(table: AnyTable, act: Act, name: str) -> AnyCharacter:
    """One of those `on_offer`. One move can make several."""
    if name not in act.library:
        return _from_stock(table, act, name)
    free = groups.unused_id(table, act)
    return character_files.character_from(
        table, replace(act, when=When(act.now, free)), act.library[name], name
    )


def _from_stock(table: AnyTable, act: Act, name: str) -> AnyCharacter:
    game = game_of(table)
    stocked = game.stock(table)
    found = next(each for each in (*stocked.opponents, *stocked.bestiary) if each.name == name)
    when = When(act.now, groups.unused_id(table, act))
    made = game.from_stock(table, replace(act, when=when), name, found.sheet, npc=True)
    made.minion = found.minion
    return made


def _free(table: AnyTable) -> dict[str, Stock]:
    taken = {each.name for each in table.characters if each.owner and not each.retired}
    return {c.name: c for c in game_of(table).stock(table).characters if c.name not in taken}
