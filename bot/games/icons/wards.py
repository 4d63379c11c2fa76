"""What an attack counts as, and what Immunity, Resistance and Mind Shield leave of it."""

from collections.abc import Iterable

from bot.games.icons import levels, phasing
from bot.games.icons.catalogue import ALSO, ELEMENTS, MAGIC, MENTAL
from bot.games.icons.levels import Held
from bot.games.icons.state import Action, Person, Power, Sheet


def kinds_of(power: Power | None, *more: str, physical: bool) -> list[str]:
    """What an attack counts as, for those who resist, absorb or are immune to it."""
    named = [
        each
        for each in (*(power.extras if power else ()), *more)
        if each in ELEMENTS or each in ALSO
    ]
    substance = ["Physical", "Energy" if named else "Impact"] if physical else []
    itself = [power.name, power.title] if power else []
    return [*named, *(ALSO[each] for each in named if each in ALSO), *substance, *itself]


def kinds_through(held: Held | None, *more: str, physical: bool) -> list[str]:
    """The same, with whatever gives the power, such as Magic."""
    if held is None or held.through is None:
        return kinds_of(held.power if held else None, *more, physical=physical)
    giver = held.through
    natures = [giver.choice, *(each for each in giver.extras if each == MAGIC)]
    return [*kinds_of(held.power, *more, *natures, physical=physical), giver.name, giver.title]


def protections(sheet: Sheet, stat: str, kinds: Iterable[str]) -> list[Power]:
    """Their powers of this sort that meet any of these kinds of effect."""
    wanted = {kind.casefold() for kind in kinds}
    return [
        power
        for power, mod in levels.mods(sheet, stat)
        if (power.choice if mod.kind == "choice" else mod.kind or "").casefold() in wanted
        if not wanted & {each.casefold() for each in phasing.weaknesses(power)}
    ]


def protection(sheet: Sheet, stat: str, kinds: Iterable[str]) -> Power | None:
    """The best of those."""
    return max(protections(sheet, stat, kinds), key=lambda power: power.level, default=None)


def resisted(sheet: Sheet, level: int, kinds: list[str]) -> tuple[int, str]:
    """What is left of an effect's level, and why, if anything cut it."""
    if sheet.mindless and MENTAL in kinds:
        return 0, "It has no mind"
    if immunity := protection(sheet, "immune", kinds):
        return 0, immunity.title
    if found := protections(sheet, "resist", kinds):
        working = " - ".join(f"{each.level} {each.title}" for each in found)
        return max(0, level - sum(each.level for each in found)), f"level {level} - {working}"
    return level, ""


def is_stopped(action: Action) -> bool:
    """Its target's wards have left nothing of it."""
    return action.resisted > 0 and action.level <= 0


def meets_aura(actor: Person, target: Person, action: Action) -> bool:
    """Whether its touch would burn either of them, whatever the wards do to the rest of it."""
    if not action.use.touch or action.armed:
        return False
    immunities = protections(target.sheet, "immune", action.kinds)
    # An immunity that is turned on, such as Phasing's, puts them out of reach.
    if any(each.rule.switch for each in immunities):
        return False
    return any(any(levels.mods(each.sheet, "aura")) for each in (actor, target))


def is_futile(actor: Person, target: Person, action: Action) -> bool:
    """Whether the wards have left nothing to roll for."""
    return action.level <= 0 and not (action.resisted and meets_aura(actor, target, action))


def resist(target: Person, action: Action) -> str:
    """Cut the action by the target's wards as they are now. Returns what cut it, if anything."""
    full = action.level + action.resisted
    if action.use.kind == MENTAL and not full:
        return "Level 0 from astral form"
    if not action.target or action.use.is_gentle:
        return ""
    left, why = resisted(target.sheet, full, action.kinds)
    if action.use.test == "level":
        action.skill += left - action.level
    action.level = left
    action.resisted = full - left
    return why
