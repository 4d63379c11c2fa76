"""Naming several characters at once, as in `Everyone` or `Mara, Goblins`."""

from collections.abc import Sequence

from bot.rules import access, scenes
from bot.rules.access import Who
from bot.rules.errors import RuleError
from bot.rules.table import Act, AnyCharacter, AnyTable

Several = str | Sequence[Who]


def named(table: AnyTable, act: Act, who: Several) -> list[AnyCharacter]:
    found = access.find_all(table, act, who, scenes.players(table))
    if not found:
        raise RuleError("That names nobody here. Give characters, with commas between them.")
    return found


def group_names(table: AnyTable, act: Act) -> list[str]:
    """For autocomplete: the names that stand for several."""
    return [access.EVERYONE, *access.mobs(table, act)] if access.is_gm(table, act) else []
