"""Fixing an action's targets and numbers, before anything is spent or rolled."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from bot.games.icons import bodies, harm, levels, rolling, wards
from bot.games.icons.catalogue import (
    ASTRAL,
    FULL_SIZE,
    MENTAL,
    POWERS,
    SUB_TABLES,
    TOP,
    WEAPON_KINDS,
    Use,
)
from bot.games.icons.levels import Held, Modified
from bot.games.icons.state import SMALLEST_SEEN, Action, Effect, IconsTable, Person, Power
from bot.rules import access, secrecy, sheets
from bot.rules.access import Who
from bot.rules.cards import tag
from bot.rules.errors import RuleError
from bot.rules.names import pick_name, ranked
from bot.rules.table import Act
from bot.rules.text import bracketed, fold, listed, within

DIFFICULTY_LIMIT = 20
AREA_LIMIT = 10
STRONGEST = "Their strongest power"
"""What someone who can't read a sheet can aim Power Nullification at, if they name no power."""


@dataclass(frozen=True, slots=True)
class Aim:
    """What an action is aimed at, and with what."""

    target: Who | Sequence[int] | None = None
    option: str | None = None
    difficulty: int | None = None
    damage: int | None = None
    element: str | None = None
    subject: str | None = None
    """`tag_of` the object or dimension that is tried. None is the latest that failed, if any."""


def targets_of(
    table: IconsTable,
    act: Act,
    actor: Person,
    power: Power | None,
    way: Use,
    typed: Who | Sequence[int] | None,
) -> list[Person]:
    if not way.has_target:
        return []
    if typed is None:
        raise RuleError("That needs a target. Name one.")
    named = access.split_names(table, act, [typed] if isinstance(typed, int) else typed)
    found = [access.target(table, act, actor, each) for each in named]
    targets = list({each.id: each for each in found}.values())
    if not 0 < len(targets) <= (AREA_LIMIT if fills_area(power) else 1):
        raise RuleError(f"Name one target, or up to {AREA_LIMIT} with a power that fills an area.")
    if actor in targets and not way.oneself:
        raise RuleError("That is for someone else. Name another target.")
    secrecy.require_revealed(actor, *targets)
    return targets


def fills_area(power: Power | None) -> bool:
    return power is not None and power.rule.area in power.tags


def options(power: Power | None, way: Use, target: Person | None = None) -> list[str]:
    """What a use can be told, likeliest first."""
    if way.against == "power":
        return list(levels.powers(target.sheet)) if target else []
    if power is None:
        return []
    if way.does("summon"):
        return [str(count) for count in range(power.level, 0, -1)]
    if way.does("bestow") and power.choice == "Shrinking" and power.level > SMALLEST_SEEN:
        return SUB_TABLES["shrinking"].rows[SMALLEST_SEEN - 1 : power.level]
    if way.asks_if not in (None, power.choice):
        return []
    if power.choice in way.asks:
        return [power.choice]
    if way.plus_each:
        return sorted(way.asks, key=lambda sense: -power.picks_for(way.plus_each, sense))
    pairs = combinations(way.asks, 2) if way.pairs_with in power.tags else ()
    return [*(" and ".join(pair) for pair in pairs), *way.asks]


def tag_of(subject: str) -> str:
    """A sheet is exported whole, so it keeps no words that may have been typed in private."""
    return tag(fold(subject))


def failed_subjects(actor: Person, name: str) -> list[str]:
    start = f"failed {name} None "
    marks = actor.sheet.used.get("chapter", [])
    return [mark.removeprefix(start) for mark in marks if mark.startswith(start)]


def declare(
    table: IconsTable,
    act: Act,
    actor: Person,
    target: Person | None,
    held: Held | None,
    key: str,
    aim: Aim,
) -> Action:
    power = held.power if held else None
    sheet = actor.sheet
    action = Action(
        id=act.number,
        actor=actor.id,
        target=target.id if target else None,
        power=power,
        key=key,
        level=0,
    )
    way = action.use
    if power:
        borrowed = lent(actor, power)
        action.source = borrowed.source if borrowed else power.title
    action.astral = target is not None and all(levels.is_astral(c.sheet) for c in (actor, target))
    level = _level(actor, target, action, aim.damage)
    action.level = max(0, min(TOP, level.value))
    action.level_from = level.source
    action.armed = _is_weapon(held, way) if held else aim.damage is not None
    hold = harm.hold_by(actor, target) if way.holding and target else None
    if hold:
        # Tentacles touch whom they hold; plants and telekinesis don't.
        gripping = harm.gripping(actor, hold)
        ways = gripping.power.rule.uses.values() if gripping else [way]
        is_device = gripping is not None and gripping.is_device
        action.armed = is_device or not any(each.touch for each in ways)
    element = [pick_name(aim.element, WEAPON_KINDS, "element")] if aim.element else []
    if way.unarmed and not power and aim.damage is None:
        element += [form.material for form, _mod in levels.mods(sheet, "unarmed")]
    if hold:
        action.kinds = harm.kinds_of_grip(actor, hold)
    else:
        action.kinds = wards.kinds_through(held, *element, physical=way.physical)
    if way.kind:
        action.kinds.append(way.kind)
    if way.bodily and not way.physical:
        action.kinds.append("Physical")
    if way.bodily and not levels.is_microscopic(sheet):
        action.kinds.append(FULL_SIZE)
    if action.astral:
        action.kinds.append(ASTRAL)
    if way.physical:
        action.kinds.append(power.choice if power else key.title())

    skill = Modified(action.level)
    action.skill_name = action.name
    if way.test and way.test != "level":
        skill = levels.ability(sheet, way.test)
        action.skill_name = way.test.title()
    for other, best in ((way.or_higher, max), (way.or_lower, min)):
        if other and best(skill.value, levels.ability(sheet, other).value) != skill.value:
            skill = levels.ability(sheet, other)
            action.skill_name = other.title()
    # With no roll to hit, there is nothing for size to help with.
    is_aimed = way.is_attack and not (power and way.touchless in power.extras)
    small_foe = target is not None and levels.is_small(target.sheet)
    if (
        is_aimed
        and not small_foe
        and (sized := levels.modified(sheet, "attack", skill.value)).source
    ):
        action.sized = sized.value - skill.value
        skill = sized
    if asked := options(power, way):
        if not aim.option and asked[1:] and not way.optional:
            raise RuleError(f"Give option: {listed(asked, 'or')}.")
        action.option = pick_name(aim.option or asked[0], asked, "option")
    if way.plus_each and levels.has_lost(sheet, action.option):
        raise RuleError(f"{actor.name} has no {action.option} just now. Choose another sense.")
    if keen := action.keenness:
        skill = Modified(skill.value + keen, f"{way.plus_each} {action.option} +{keen}")
    action.skill = skill.value
    action.skill_name = rolling.labelled(action.skill_name, skill).label

    if way.by_subject:
        failed = failed_subjects(actor, action.plain_name)
        action.subject = aim.subject or [str(act.number), *failed][-1]
    if way.against == "power" and target and is_unknown(table, actor, target):
        _guess_power(target, action, aim.option)
    else:
        action.difficulty = _difficulty(table, actor, target, action, aim)
    return action


def _is_weapon(held: Held, way: Use) -> bool:
    """Any other device, such as a glove that steals powers, still takes its wearer's touch."""
    if way.while_on:
        return False  # An Aura surrounds its wearer, even if it comes from a device.
    is_offensive = way.is_attack and held.power.rule.type == "Offensive"
    return held.is_device and (way.physical or is_offensive)


def lent(actor: Person, power: Power) -> Effect | None:
    """A stunt, or what was absorbed, is good for one use, whatever the chapter or issue allows."""
    held = [e for e in actor.sheet.effects if e.name in ("absorbed", "stunt")]
    same = [each for each in held if each.power and each.power.title == power.title]
    found = next((each for each in same if each.level >= power.level), None)
    return None if found and _only_gives(actor, found) else found


def _only_gives(actor: Person, stunt: Effect) -> bool:
    """All that it adds to their own power is another power, so using their own doesn't spend it."""
    own = next((each for each in actor.sheet.powers if each.title == stunt.source), None)
    if own is None or stunt.power is None or stunt.power.title != own.title:
        return False
    added = stunt.power.tags - own.tags
    return bool(added) and added <= {grant.only for grant in own.rule.grants}


def is_unknown(table: IconsTable, actor: Person, target: Person) -> bool:
    """Whether a player acts on a sheet that they can't read. They find out only by trying."""
    return bodies.mind_of(table, actor).owner is not None and sheets.is_kept(table, target)


def _guess_power(target: Person, action: Action, typed: str | None) -> None:
    """A guess that names none of their powers leaves the action with no option."""
    theirs = {title: held.power.level for title, held in levels.powers(target.sheet).items()}
    if typed in (None, STRONGEST):
        action.option = max(theirs, key=theirs.__getitem__, default="")
    else:
        action.option = next(iter(ranked(typed, theirs)), "")
    action.difficulty = theirs.get(action.option, 0)


def _level(actor: Person, target: Person | None, action: Action, weapon: int | None) -> Modified:
    sheet = actor.sheet
    way = action.use
    strength = levels.ability(sheet, "strength").value
    if action.power:
        level = action.power.level
        # One astral form works on another at its full level.
        if way.kind == MENTAL and not (target and any(levels.mods(target.sheet, "mental"))):
            level = levels.modified(sheet, "mental", level).value
        if way.strong and strength >= level:
            return Modified(strength + 1, f"Strength {strength} + 1")
        return Modified(level)
    if way.holding and target and (hold := harm.hold_by(actor, target)) and hold.subject:
        grip = harm.grip_of(actor, hold)
        return Modified(grip, f"{hold.subject} {grip}")
    if weapon is not None:
        within(weapon, "Damage", 0, TOP)
        weak = way.thrown and strength < weapon
        return Modified(strength, f"Strength {strength}") if weak else Modified(weapon)
    if way.weapon and not way.thrown:
        raise RuleError(f"A {action.key} attack needs a weapon. Give its damage, or name a power.")
    if way.rush:
        speeds = [
            h.power.level
            for h in levels.powers(sheet).values()
            if POWERS[h.power.name].type == "Movement"
        ]
        best = max([strength, *speeds])
        return Modified(best + 1, f"{'Strength' if best == strength else 'speed'} {best} + 1")
    bare = levels.modified(sheet, "unarmed", strength) if way.unarmed else Modified(strength)
    return Modified(bare.value, bracketed(f"Strength {strength}", bare.source))


def _difficulty(
    table: IconsTable, actor: Person, target: Person | None, action: Action, aim: Aim
) -> int:
    against = action.use.against
    if against == "difficulty":
        if aim.difficulty is None:
            raise RuleError(
                f"That needs a difficulty, from the GM. See /icons power {action.name}."
            )
        return within(aim.difficulty, "A difficulty", 0, DIFFICULTY_LIMIT)
    if against == "hold":
        return harm.strength_of(table, actor, harm.hold_to_escape(actor))
    if against == "power" and target:
        theirs = {title: held.power.level for title, held in levels.powers(target.sheet).items()}
        if not aim.option and len(theirs) != 1:
            raise RuleError(f"Give option: which of {target.name}'s powers. See /sheet.")
        action.option = pick_name(
            aim.option or next(iter(theirs)), theirs, f"power of {target.name}'s"
        )
        return theirs[action.option]
    return against if isinstance(against, int) else 0
