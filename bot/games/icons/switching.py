"""Turning a power on or off, and picking a size."""

from bot.games.icons import harm, levels, limits, wizardry
from bot.games.icons.catalogue import ABILITIES, SUB_TABLES
from bot.games.icons.levels import Held
from bot.games.icons.state import SMALLEST_SEEN, IconsTable, Person
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick_name


def sizes(held: Held) -> list[str]:
    """Those that its user can pick among, largest first."""
    rule = held.power.rule
    return SUB_TABLES[rule.scale].rows[: held.power.level] if rule.scale and rule.sizes else []


def options(actor: Person, held: Held) -> list[str]:
    """What would change something, likeliest first."""
    if held.on and held.power.title not in actor.sheet.on:
        return []  # Someone else's power has done this to them.
    if levels.is_ghost(actor.sheet) and held.power.name == "Astral Projection":
        return []
    if levels.is_overridden(actor.sheet, held.power):
        return []
    rows = sizes(held)
    now = rows[min(actor.sheet.size, len(rows)) - 1] if rows and held.on else None
    others = [each for each in [*rows[:SMALLEST_SEEN][::-1], *rows[SMALLEST_SEEN:]] if each != now]
    return ["off", *others] if held.on else others or ["on"]


def check(table: IconsTable, actor: Person, held: Held) -> None:
    limits.able(table, actor)
    if not options(actor, held):
        raise RuleError(f"{actor.name} can't change {held.power.title} just now. See /sheet.")
    if not held.on:
        wizardry.check_stand_in(table, actor, held, maintaining=True)


def switch(table: IconsTable, actor: Person, held: Held, option: str | None) -> Entry:
    check(table, actor, held)
    sheet = actor.sheet
    title = held.power.title
    rows = sizes(held)
    offered = options(actor, held)
    option = pick_name(option, ["on", "off", *rows], "option") if option else offered[0]
    if option == "on" and not held.on:
        option = offered[0]
    if not exact(option, offered):
        raise RuleError(f"{title} is {option} already. See /sheet.")
    if not held.on:
        wizardry.count_stand_in(table, actor, held)
    before = _figures(actor)
    on = option != "off"
    if on:
        limits.act_on_the_side(table, actor)
    if on and held.power.name == levels.FORM:
        harm.leave_form(actor)
    replaced = levels.OTHER_SIZE.get(title) if on else None
    if replaced in sheet.on:
        sheet.size = SMALLEST_SEEN
    sheet.on = [each for each in sheet.on if each not in (title, replaced)] + (
        [title] if on else []
    )
    if not on:
        harm.shed(actor, [each for each in harm.own_shapes(actor) if each.source == title])
    if rows:
        sheet.size = rows.index(option) + 1 if on else SMALLEST_SEEN
    entry = entry_about(actor, f"{actor} turns {title} {'on' if on else 'off'}")
    if on and (scale := held.power.rule.scale):
        entry.lines.append(
            f"Size: {option if rows else SUB_TABLES[scale].rows[held.power.level - 1]}"
        )
    for name, value in _figures(actor).items():
        entry.change(name, before[name], value)
    return entry


def _figures(actor: Person) -> dict[str, int]:
    found = {
        name.title(): levels.defence(actor.sheet, name).value
        for name in (*ABILITIES, "evade", "dodge")
    }
    return found | {"Armour": levels.armour(actor.sheet).value}
