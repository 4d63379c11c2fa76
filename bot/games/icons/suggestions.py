"""What autocomplete offers."""

import re

from bot.games.icons import actions, levels, parsing
from bot.games.icons.state import IconsTable
from bot.rules import access
from bot.rules.table import Act
from bot.rules.text import split_last, tidy


def power_names(table: IconsTable, act: Act) -> list[str]:
    return list(levels.powers(access.asked_about(table, act).sheet))


def testable_names(table: IconsTable, act: Act) -> list[str]:
    return list(actions.testable(access.asked_about(table, act)))


def attack_names(table: IconsTable, act: Act) -> list[str]:
    return actions.attack_names(access.asked_about(table, act))


def specialty_names(table: IconsTable, act: Act) -> list[str]:
    return list(access.asked_about(table, act).sheet.specialties)


def aspect_names(table: IconsTable, act: Act) -> list[str]:
    sheet = access.asked_about(table, act).sheet
    return [*sheet.qualities, *sheet.challenges]


def option_names(table: IconsTable, act: Act) -> list[str]:
    held = levels.powers(access.asked_about(table, act).sheet).get(act.answer("power"))
    if held is None:
        return []
    ways = actions.uses(held.power)
    names = [*(["on", "off"] if held.power.rule.switch else []), *ways]
    if any(way.against == "power" for way in ways.values()):
        return list(levels.powers(access.find(table, act, act.answer("target")).sheet))
    return names + [each for way in ways.values() for each in way.asks]


def new_powers(table: IconsTable, act: Act) -> list[str]:
    """Once a level is typed it must be on offer, or Enter would drop it."""
    last = tidy(split_last(act.answer("powers"))[1])
    return [last] if re.search(r"[0-9()]", last) else list(parsing.spellings())
