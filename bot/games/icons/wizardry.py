"""The limits on a power that Wizardry supplies: one use a page, and only so many kept up."""

from collections.abc import Iterable

from bot.games.icons import grants, lasting, levels
from bot.games.icons.levels import Held
from bot.games.icons.state import IconsTable, Person, Power
from bot.rules.errors import RuleError

_CAST = "cast "
"""Starts the mark of a power whose stunt took Wizardry's use for the page, and is yet to act."""
_CHOSEN = "chosen "
"""Starts the mark of the one power that Wizardry has supplied on this page."""


def check_stand_in(
    table: IconsTable, actor: Person, held: Held, *, maintaining: bool = False, anew: bool = False
) -> None:
    """The limits on a power that Wizardry supplies. `anew` can't go on from the page's use."""
    source = held.through
    sheet = actor.sheet
    if source is None or not source.rule.any_power:
        return
    if source.choice == source.rule.needs_hands and any(
        each.no_spells for each in levels.conditions(sheet)
    ):
        raise RuleError(f"{source.choice} needs free hands and voice. Get free first.")
    others = lasting.maintained(table, actor, source) - {held.power.title}
    if maintaining and len(others) >= source.level:
        raise RuleError(f"{source.name} {source.level} maintains no more than that. End one first.")
    marks = sheet.used.get("page", [])
    title = held.power.title
    is_same_use = _CAST + title in marks or (_CHOSEN + title in marks and not anew)
    if table.encounter and source.name in marks and not is_same_use:
        raise RuleError(f"{source.name} gives one use a page. Wait for the next.")


def count_stand_in(table: IconsTable, actor: Person, held: Held) -> None:
    if table.encounter and held.through and held.through.rule.any_power:
        marks = [each for each in actor.sheet.used.get("page", []) if not each.startswith(_CAST)]
        actor.sheet.used["page"] = [*marks, held.through.name, _CHOSEN + held.power.title]


def cast_narrated(table: IconsTable, actor: Person, held: Held) -> None:
    """A power with nothing to roll, such as Flight, is a use of Wizardry like any other."""
    if not _apply_by_themselves(grants.brought_by(actor.sheet, held.power)):
        check_stand_in(table, actor, held)
        count_stand_in(table, actor, held)


def _apply_by_themselves(powers: Iterable[Power]) -> bool:
    return any(mod.applies(each.tags) for each in powers for mod in each.rule.mods)


def cast_stunt(table: IconsTable, actor: Person, stretched: Held, power: Power) -> None:
    """A stunt that applies by itself has no later use, so it meets Wizardry's limits at once."""
    brought = list(grants.brought_by(actor.sheet, power))
    if not (_apply_by_themselves(brought) and stretched.wizardry):
        return
    held = Held(power, on=True, through=stretched.wizardry)
    check_stand_in(table, actor, held, anew=True)
    count_stand_in(table, actor, held)
    if table.encounter:
        actor.sheet.used["page"] += [_CAST + each.title for each in brought]
