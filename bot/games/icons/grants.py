"""The powers that another power gives, as Fire Control gives a Blast."""

from collections.abc import Iterator

from bot.games.icons.catalogue import ELEMENTS, POWERS
from bot.games.icons.state import Power, Sheet

TAKEN = ("copied", "stolen")
"""The effects that lend someone else's power."""


def granted(power: Power) -> Iterator[Power]:
    element = [power.choice] if power.choice in ELEMENTS else []
    for grant in power.rule.grants:
        if grant.applies(power.tags):
            extras = element if POWERS[grant.power].elemental else []
            choice = power.choice if grant.same_kind else grant.choice
            given = Power(name=grant.power, level=power.level, choice=choice, extras=extras)
            yield given.model_copy(update={"device": power.device})
    if power.rule.any_power:
        for extra in power.extras:
            yield Power.standing_in(extra, power.level)


def granted_to(sheet: Sheet, giver: Power) -> Iterator[Power]:
    """What it gives them. Where that would hide another of their powers, it names its giver."""
    for given in granted(giver):
        others = (power for power in _alongside(sheet, giver) if power.title != giver.title)
        if any(_would_hide(given, each) for power in others for each in (power, *granted(power))):
            yield given.model_copy(update={"via": giver.title})
        else:
            yield given


def brought_by(sheet: Sheet, power: Power) -> Iterator[Power]:
    """It and all that it gives, less whatever must be turned on first."""
    if not power.rule.switch:
        yield power
        for given in granted_to(sheet, power):
            yield from brought_by(sheet, given)


def _alongside(sheet: Sheet, giver: Power) -> list[Power]:
    """Their own powers, and all that were taken from anyone along with this one."""
    if any(each.title == giver.title for each in sheet.powers):
        return sheet.powers
    taken = [(e.subject, e.power) for e in sheet.effects if e.power and e.name in TAKEN]
    victims = {victim for victim, power in taken if power.title == giver.title}
    return [*sheet.powers, *(power for victim, power in taken if victim in victims)]


def _would_hide(given: Power, other: Power) -> bool:
    """Whether they share a title, though the higher of the two can't do all that both do."""
    if given.name != other.name or given.title != other.title or given.rule.switch:
        return False
    return given.tags != other.tags or any(way.is_attack for way in given.rule.uses.values())
