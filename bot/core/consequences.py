"""What follows every move, whichever command or timer made it."""

from bot.rules import asks, secrecy, sheets
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable


def after_move(table: AnyTable, act: Act, entry: Entry) -> None:
    secrecy.hide_those_who_left(table)
    game_of(table).after_move(table, act, entry)
    for feature in features():
        feature.after_move(table, act, entry)
    asks.settle(table, act, entry)
    veil(table, act, entry)


def veil(table: AnyTable, act: Act, entry: Entry) -> None:
    """Keep for GMs whatever names a hidden character or shows a kept sheet."""
    secrecy.veil(table, act, entry)
    sheets.veil(table, entry)
