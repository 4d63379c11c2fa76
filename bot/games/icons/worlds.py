"""Who can touch whom, when someone is phased, astral or microscopic.

Astral forms can touch only each other, and so can the microscopic. A hold remembers the world
in which it was made, and ends when either of the two leaves it. An astral traveller's body stays
in the everyday world, and so does a hold on it.
"""

from bot.games.icons import levels, phasing
from bot.games.icons.catalogue import FULL_SIZE, HOLDS, MENTAL, Use
from bot.games.icons.levels import Held
from bot.games.icons.state import Action, Effect, Person, Power, Sheet, World
from bot.rules.errors import RuleError

_ASTRAL = "Astral Projection"


def world_of(sheet: Sheet) -> World:
    if levels.is_astral(sheet):
        return "astral"
    return "microscopic" if levels.is_microscopic(sheet) else ""


def tangible(character: Person) -> Person:
    for ghost, _mod in levels.mods(character.sheet, "intangible"):
        raise out_of_touch(character, ghost)
    return character


def out_of_touch(actor: Person, power: Power) -> RuleError:
    return RuleError(f"{actor.name} can't touch the world while {power.title} is on. Turn it off.")


def check_use(actor: Person, held: Held | None, way: Use) -> None:
    """Refuse what someone intangible can't do to anyone."""
    # A hold that has outlasted their Phasing is one that it frees, so they can squeeze with it.
    if way.holding or not (way.bodily or way.worldly):
        return
    for ghost, _mod in levels.mods(actor.sheet, "intangible"):
        may_meet_another = ghost.name == _ASTRAL and (way.bodily or way.has_target)
        if not may_meet_another and not _is_freed(actor.sheet, ghost, held):
            raise out_of_touch(actor, ghost)
        phasing.require_weakness(ghost, "Choose one with /icons choices.")


def apart(actor: Person, way: Use, target: Person) -> Power | None:
    """The power that has taken the actor to a world that the target isn't in, if any has."""
    # With no touch and no attack, an astral form still changes the world only through minds.
    changes_them = way.against == "power" or (way.does("condition") and way.kind != MENTAL)
    worlds = ["vacant"] if changes_them else []
    for world in ("vacant", "microscopic") if way.bodily or way.worldly else worlds:
        for ghost, _mod in levels.mods(actor.sheet, world):
            if not any(levels.mods(target.sheet, world)):
                return ghost
    return None


def is_left_behind(actor: Person, action: Action, target: Person) -> bool:
    """It was begun in another world, and its target is no longer there."""
    is_microscopic = action.use.bodily and FULL_SIZE not in action.kinds
    return (action.astral or is_microscopic) and apart(actor, action.use, target) is not None


def is_beyond_help(actor: Person, way: Use, target: Person) -> bool:
    """A gentle touch can't find them. The unconscious can turn nothing off, so it finds those."""
    if not (way.touch and way.is_gentle) or levels.is_out(target.sheet):
        return False
    return is_too_small(target, actor) or bool(_phasings(target.sheet))


def is_too_small(one: Person, other: Person) -> bool:
    """The first is microscopic, and the second isn't."""
    return levels.is_microscopic(one.sheet) and not levels.is_microscopic(other.sheet)


def has_slipped(sheet: Sheet, touch: Effect) -> bool:
    """Whether whoever is held or touched has got away from it."""
    if touch.world == "astral":
        if not levels.is_astral(sheet):
            return True
    elif levels.is_microscopic(sheet) != (touch.world == "microscopic"):
        return True
    return any(levels.mods(sheet, "slippery")) if touch.name in HOLDS else bool(_phasings(sheet))


def has_let_go(sheet: Sheet, touch: Effect) -> bool:
    """Whether whoever holds or touches another is no longer there to do it."""
    if world_of(sheet) != touch.world or sheet.effect("possessing"):
        return True
    return not reaches_out(sheet, touch.source)


def reaches_out(sheet: Sheet, title: str) -> bool:
    """Whether they are solid, or else this is the power that their Phasing frees."""
    held = levels.powers(sheet).get(title)
    return all(_is_freed(sheet, each, held) for each in _phasings(sheet))


def _phasings(sheet: Sheet) -> list[Power]:
    return [power for power, _mod in levels.mods(sheet, "intangible") if power.name != _ASTRAL]


def _is_freed(sheet: Sheet, ghost: Power, held: Held | None) -> bool:
    titles = [each.title for each in (held.power, held.through) if each] if held else []
    return phasing.freed(sheet, ghost) in titles
