"""The names that autocomplete offers."""

from bot.games.rituals import casting, creation, effects
from bot.games.rituals.state import DETERMINATION, ENERGY, PERCEPTION, RESISTANCE, RitualsTable
from bot.rules import access
from bot.rules.names import rated_suggestions
from bot.rules.table import Act


def traits(table: RitualsTable, act: Act) -> list[str]:
    return list(access.asked_about(table, act).sheet.ratings())


def powers(table: RitualsTable, act: Act) -> list[str]:
    return list(access.asked_about(table, act).sheet.powers)


def castable(table: RitualsTable, act: Act) -> list[str]:
    return list(casting.castable(access.asked_about(table, act)))


def levelled(table: RitualsTable, act: Act) -> list[str]:
    return list(creation.levels(access.asked_about(table, act).sheet))


def new_traits(table: RitualsTable, act: Act) -> list[str]:
    """The three that rules look for by name."""
    return rated_suggestions(act.answer("traits"), (DETERMINATION, PERCEPTION, RESISTANCE), (2, 3))


def bases(table: RitualsTable, act: Act) -> list[str]:
    return rated_suggestions(act.answer("bases"), levelled(table, act), (1, 2, 3))


def special(table: RitualsTable, act: Act) -> list[str]:
    return [pool for pool in access.asked_about(table, act).sheet.energy if pool != ENERGY]


def controlled(table: RitualsTable, act: Act) -> list[str]:
    return [effect.name for effect in effects.controlled(table, access.asked_about(table, act))]


def active(table: RitualsTable, act: Act) -> list[str]:
    return [effect.name for effect in table.effects] if access.is_gm(table, act) else []
