"""Phased attack: the one power that works from inside Phasing, and the element that gets in.

Both are kept among Phasing's extras.
"""

from bot.games.icons import grants, levels
from bot.games.icons.catalogue import ELEMENTS
from bot.games.icons.state import Power, Sheet
from bot.rules.errors import RuleError


def weaknesses(power: Power) -> list[str]:
    """What reaches someone whose Phasing lets an attack out."""
    return [each for each in power.extras if each in ELEMENTS and power.rule.frees in power.extras]


def require_weakness(power: Power, advice: str) -> None:
    """No attack gets out until something can get in."""
    if power.rule.frees in power.extras and not weaknesses(power):
        raise RuleError(f"{power.rule.frees} needs an element that still gets in. {advice}")


def offensive(sheet: Sheet) -> list[str]:
    """The titles of their own powers that attack, or give one that does. An Aura comes last."""
    return list(
        dict.fromkeys(
            power.title
            for power in sorted(sheet.powers, key=lambda power: power.rule.switch)
            for each in (power, *grants.granted(power))
            if any(way.bodily and not way.is_gentle for way in each.rule.uses.values())
        )
    )


def chosen(power: Power) -> str | None:
    """How it names the power that it frees, if that has been chosen."""
    others = [*ELEMENTS, *power.rule.extras]
    return next((each for each in power.extras if each not in others), None)


def freed(sheet: Sheet, power: Power) -> str | None:
    """The title of the one power that works from inside this one. Until it is chosen, their first.

    A name that fits several, such as Elemental Control, means the first of those that attacks.
    """
    if power.rule.frees not in power.extras:
        return None
    attacks = offensive(sheet)
    name = chosen(power)
    if name is None:
        return next(iter(attacks), None)
    theirs = sorted(sheet.powers, key=lambda each: each.title not in attacks)
    theirs += [given for each in sheet.powers for given in grants.granted_to(sheet, each)]
    theirs += [held.power for held in levels.powers(sheet).values()]
    fitting = (each for each in theirs if name in (each.name, each.title, each.full_title))
    return next((each.title for each in fitting), None)
