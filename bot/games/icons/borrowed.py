"""Telling a character's own powers from those that a ray, a touch or a stunt has put on them."""

from bot.games.icons import grants, levels
from bot.games.icons.catalogue import TWO_KINDS
from bot.games.icons.levels import Held
from bot.games.icons.state import Power, Sheet


def is_only_shared(sheet: Sheet, title: str) -> bool:
    """Another's touch has put this power on them, and they have none of their own."""
    if sheet.effect("shared") is None:
        return False
    return title in levels.powers(sheet).keys() - powers_without(sheet, "shared")


def at_hand(sheet: Sheet) -> dict[str, Held]:
    """The powers that they can use. A weaker one put on them doesn't lock away their own."""
    working = levels.powers(sheet)
    if not any(map(sheet.effect, levels.FORCED)):
        return working
    return working | {
        title: own
        for title, own in powers_without(sheet, *levels.FORCED).items()
        if title in working and own.power.level > working[title].power.level
        if not levels.is_overridden(sheet, own.power)
    }


def copiable(sheet: Sheet) -> list[Power]:
    """Their own and those that they have taken, as they now stand. Blinding lowers no level."""
    taken = [each.power for each in sheet.effects if each.name in grants.TAKEN]
    titles = {power.title for power in (*sheet.powers, *taken) if power}
    theirs = powers_without(sheet, *levels.FORCED, "stunt", "absorbed", "blinded")
    return [held.power for title, held in theirs.items() if title in titles or not held.through]


def keeps_copies(sheet: Sheet, title: str) -> str:
    """What keeps a set that this power copies. If it is a copy too, that is whatever keeps it."""
    earlier = sheet.effect("copied")
    return earlier.source if earlier and title not in powers_without(sheet, "copied") else title


def beside_own(sheet: Sheet, power: Power, via: str) -> Power:
    """A power that is new to them, such that neither it nor one of their own hides the other.

    Two that differ go by two names. But a body is in one state, so of two that are turned on the
    higher works, and keeps the bonus extras of their own.
    """
    rule = power.rule
    for own in sheet.powers:
        for rival in (own, *grants.granted_to(sheet, own)):
            are_two_kinds = power.name in TWO_KINDS and power.choice not in ("", rival.choice)
            if rival.title != power.title or rival.tags == power.tags or are_two_kinds:
                continue
            if not rule.switch:
                return power.model_copy(update={"via": via})
            if rival.tags & {*rule.extras, *rule.options}:
                extras = list(dict.fromkeys([*rival.extras, *power.extras]))
                return power.model_copy(update={"extras": extras})
    return power


def powers_without(sheet: Sheet, *names: str) -> dict[str, Held]:
    """As they would stand without the effects of these names."""
    others = [each for each in sheet.effects if each.name not in names]
    return levels.powers(sheet.model_copy(update={"effects": others}))
