"""The names that autocomplete offers."""

from bot.rules import access
from bot.rules.rituals import building, casting, effects
from bot.rules.rituals.state import ENERGY, Person, RitualsTable
from bot.rules.table import Act


def traits(table: RitualsTable, act: Act) -> list[str]:
    return list(_character(table, act).sheet.ratings())


def powers(table: RitualsTable, act: Act) -> list[str]:
    return list(_character(table, act).sheet.powers)


def castable(table: RitualsTable, act: Act) -> list[str]:
    return list(casting.castable(_character(table, act)))


def levelled(table: RitualsTable, act: Act) -> list[str]:
    return list(building.levels(_character(table, act).sheet))


def special(table: RitualsTable, act: Act) -> list[str]:
    return [pool for pool in _character(table, act).sheet.energy if pool != ENERGY]


def controlled(table: RitualsTable, act: Act) -> list[str]:
    return [effect.name for effect in effects.controlled(table, _character(table, act))]


def active(table: RitualsTable, act: Act) -> list[str]:
    return [effect.name for effect in table.effects] if access.is_gm(table, act) else []


def _character(table: RitualsTable, act: Act) -> Person:
    return access.managed(table, act, act.answer("character") or None)
