"""What goes into an attack roll."""

from bot.games.dnd import d20, derived, effects, features, nearness
from bot.games.dnd.actions import Action
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.uses import Use
from bot.games.dnd.words import HELPLESS
from bot.rules import sheets
from bot.rules.blocks import Part

THROWN = "Thrown, or at range"
ALLY_BESIDE = "An ally is beside them"
COVER = {"Half cover": 2, "Three-quarters cover": 5}
_HEAVY_NEEDS = 13


def is_melee(table: DndTable, actor: Person, use: Use, target: Person) -> bool:
    if use.action.attack != "either":
        return use.action.attack == "melee"
    return THROWN not in use.extras and (nearness.feet(table, actor, target) or 0) <= 10


def is_close(table: DndTable, actor: Person, use: Use, target: Person) -> bool:
    """Whether the attack comes from within 5 feet."""
    feet = nearness.feet(table, actor, target)
    if feet is not None:
        return feet <= 5
    return is_melee(table, actor, use, target) or nearness.is_beside(table, actor, target)


def cover(use: Use) -> int:
    return max((bonus for name, bonus in COVER.items() if name in use.extras), default=0)


def has_support(table: DndTable, actor: Person, use: Use, target: Person) -> bool:
    return ALLY_BESIDE in use.extras or nearness.has_an_ally_beside(table, actor, target)


def attack_roll(table: DndTable, actor: Person, use: Use, target: Person) -> d20.Test:
    action = use.action
    sheet = actor.sheet
    kinds = ("attack", "spell attack" if action.is_magic else f"{action.ability} attack")
    test = d20.begun(actor, action.name, kinds, derived.hit_parts(sheet, action))
    test.goal = derived.armour_class(target.sheet) + cover(use)
    test.goal_is_kept = sheets.is_kept(table, target)
    test.lean(use.extras)
    if derived.is_surging(sheet, action):
        test.ups.append("Innate Sorcery")
    if action.is_weapon:
        test.parts += [Part(amount=int(n), label=e.name) for e, n in sheet.tagged("weapon")]
    if action.is_weapon and "Melee" in action.properties and sheet.is_("sacred"):
        test.parts.append(
            Part(amount=max(1, derived.modifier(sheet, "Cha")), label="Sacred Weapon")
        )
    _by_the_attacker(table, test, use, target)
    _by_the_target(table, test, use, target)
    if features.has(target.sheet, "Elusive") and not effects.is_incapacitated(target):
        test.ups.clear()
    return test


def _by_the_attacker(table: DndTable, test: d20.Test, use: Use, target: Person) -> None:
    actor = test.who
    sheet = actor.sheet
    held = effects.conditions(actor)
    test.downs += sorted(held & {"Blinded", "Frightened", "Poisoned", "Prone", "Restrained"})
    grapplers = [each.source for each in sheet.effects if "Grappled" in each.gives]
    if grapplers and target.id not in grapplers:
        test.downs.append("Grappled")
    if _is_unseen(actor, by=target):
        test.ups.append("Invisible")
    if _is_too_heavy(actor, use.action):
        test.downs.append("a Heavy weapon")
    if not is_melee(table, actor, use, target) and nearness.is_threatened(table, actor):
        test.downs.append("a foe beside them")
    is_bloodied = sheet.damage > 0 and derived.is_bloodied(sheet)
    applies = {
        "Pack Tactics": lambda: has_support(table, actor, use, target),
        "Blood Frenzy": lambda: target.sheet.damage > 0,
        "Bloodied Frenzy": lambda: is_bloodied,
        "Bloodied Fury": lambda: is_bloodied,
    }
    body = derived.beast(sheet) or sheet
    test.ups += [each for each in body.features if each in applies and applies[each]()]
    holders = [each.source for each in target.sheet.effects if "Grappled" in each.gives]
    if use.action.does == "maul" and actor.id in holders:
        test.ups.append("target Grappled")


def _is_unseen(character: Person, by: Person) -> bool:
    is_outlined = {"outlined", "lit"} & {*character.sheet.values("is")} or by.sheet.is_(
        "all-seeing"
    )
    if any(e.source == by.id and state == "tracked" for e, state in character.sheet.tagged("is")):
        return False
    return "Invisible" in effects.conditions(character) and not is_outlined


def _is_too_heavy(actor: Person, action: Action) -> bool:
    if "Heavy" not in action.properties:
        return False
    is_swung = "Melee" in action.properties
    return derived.score(actor.sheet, "Str" if is_swung else "Dex") < _HEAVY_NEEDS


def _by_the_target(table: DndTable, test: d20.Test, use: Use, target: Person) -> None:
    actor = test.who
    held = effects.conditions(target)
    test.ups += [f"target {each}" for each in sorted(held & {"Blinded", "Restrained", *HELPLESS})]
    if "Prone" in held:
        (test.ups if is_close(table, actor, use, target) else test.downs).append("target Prone")
    if _is_unseen(target, by=actor):
        test.downs.append("target Invisible")
    for effect, state in target.sheet.tagged("is"):
        is_theirs = effect.source == actor.id
        if state in ("exposed", "outlined") or state == ("vexed" if is_theirs else "distracted"):
            test.ups.append(effect.name)
            test.used.append((target, effect))
        elif state == "guarded" or (state == "dodging" and _can_dodge(target, actor)):
            test.downs.append(effect.name)
    test.downs += [e.name for e, kind in target.sheet.tagged("ward") if kind == actor.sheet.kind]


def _can_dodge(target: Person, attacker: Person) -> bool:
    return effects.can_move(target) and effects.can_see(target, attacker)
