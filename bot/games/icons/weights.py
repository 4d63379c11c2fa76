"""What a sheet's powers and abilities weigh against its starting Determination."""

from bot.games.icons.catalogue import ABILITIES
from bot.games.icons.levels import natural
from bot.games.icons.state import Power, Sheet

STARTING_DETERMINATION = 6
HUMAN_PEAK = 6


def picks_made(power: Power) -> int:
    """How many of its extras are of the sort that can come with it."""
    rule = power.rule
    picked = [each for each in power.extras if each in rule.extras or rule.any_power]
    return sum(each not in rule.only_bonus for each in picked)


def bonus_extras(power: Power) -> int:
    """How many of its extras were bonus powers."""
    rule = power.rule
    beyond = picks_made(power) - (power.level if rule.picks == "level" else rule.picks)
    return max(0, beyond) + sum(each in rule.only_bonus for each in power.extras)


def starting_determination(sheet: Sheet) -> int:
    powers = 0
    seen = set[str]()
    for power in sheet.powers:
        powers += _weight(power, again=power.name in seen) + bonus_extras(power)
        seen.add(power.name)
    superhuman = sum(natural(sheet, ability) > HUMAN_PEAK for ability in ABILITIES)
    return max(1, STARTING_DETERMINATION - powers - superhuman)


def _weight(power: Power, *, again: bool) -> int:
    rule = power.rule
    if rule.weightless in power.tags:
        return 0
    if again and rule.weight_again is not None:
        return rule.weight_again
    # An Ability Increase weighs nothing itself: if it passes 6, the ability is counted.
    return (rule.slots if rule.weight is None else rule.weight) + (rule.doubled_by in power.tags)
