"""The picks that a follow-up `copies` from the move that led to it.

They wait among its given values: a stat as its place in the follow-up's, and a choice as its worth.
"""

from collections.abc import Mapping

from bot.games.ruleset.language.formulas import key
from bot.games.ruleset.language.model import Choice, Move
from bot.games.ruleset.state import Side

STAT = "stat"


def handed_on(side: Side, follow_up: Move) -> dict[str, int]:
    choices = [key(name) for name in follow_up.copies if name != STAT]
    found = {name: side.values[name] for name in choices if name in side.values}
    if STAT in follow_up.copies and side.stat in follow_up.stats:
        found[STAT] = follow_up.stats.index(side.stat)
    return found


def stat(move: Move, values: Mapping[str, int]) -> str | None:
    return dict(enumerate(move.stats)).get(values.get(STAT, -1)) if STAT in move.copies else None


def options(move: Move, choices: Mapping[str, Choice], values: Mapping[str, int]) -> dict[str, str]:
    """By choice, the first option that is worth the same."""
    return {
        name: option
        for name, choice in choices.items()
        if name in move.copies
        for option in reversed(choice.options)
        if choice.option(option).value == values.get(key(name))
    }
