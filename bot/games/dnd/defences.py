"""The Reactions that answer a hit, each by standing order."""

from bot.games.dnd import (
    d20,
    derived,
    economy,
    effects,
    features,
    harm,
    nearness,
    orders,
    powers,
    repertoire,
    resources,
    uses,
    weapons,
)
from bot.games.dnd.actions import Rider
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import Use
from bot.games.dnd.words import PHYSICAL
from bot.rules.blocks import Part
from bot.rules.record import BY_ORDER

_SHIELD = Rider(gives=["ac: 5", "is: shielded"], until="my start")


def turn_aside(telling: Telling, test: d20.Test, target: Person, *, is_melee: bool) -> None:
    """For a hit that isn't a Critical Hit. They change the test, which may then miss."""
    assert test.goal is not None
    if test.total < test.goal + 5 and cast_shield(telling, target):
        test.goal += 5
    if test.succeeds and is_melee:
        _parry(telling, test, target)
    if test.succeeds:
        _cutting_words(telling, test)


def could_turn_aside(table: DndTable, attacker: Person, target: Person) -> bool:
    """A monster's odds are never shown, so this gives none of its orders away."""
    bards = [each for each in nearness.foes(table, attacker) if "Bard" in each.sheet.classes]
    has_an_answer = {"Shield", "Parry"} & {*orders.on_offer(target.sheet)}
    is_cut = any(orders.is_given(each.sheet, "Cutting Words") for each in bards)
    return bool(has_an_answer or is_cut or effects.named(target, "Mirror Image"))


def cast_shield(telling: Telling, target: Person) -> bool:
    table = telling.table
    spell = repertoire.spell(target, "Shield")
    if spell is None or not orders.will_react(table, target, "Shield"):
        return False
    if target.sheet.is_("shielded") or not uses.can_pay(table, target, Use(spell)):
        return False
    price = uses.price(table, target, Use(spell))
    if (
        price.slot
        and effects.is_their_turn(table, target)
        and orders.has_done(target, economy.SLOT)
    ):
        return False
    for name, amount in price.pools.items():
        telling.spend(target, name, amount)
    orders.mark(target, orders.REACTION)
    if price.slot and effects.is_their_turn(table, target):
        orders.mark(target, economy.SLOT)
    telling.result(target, f"Casts Shield, {BY_ORDER}.")
    shield = effects.from_rider(table, target, target, "Shield", _SHIELD, 0, "")
    effects.give(telling, target, shield)
    return True


def _parry(telling: Telling, test: d20.Test, target: Person) -> None:
    assert test.goal is not None
    for action in resources.own_actions(target.sheet):
        is_enough = action.does == "parry" and test.total < test.goal + action.bonus
        if is_enough and orders.will_react(telling.table, target, "Parry"):
            orders.mark(target, orders.REACTION)
            telling.result(target, f"{action.name}, {BY_ORDER}.")
            test.goal += action.bonus


def _cutting_words(telling: Telling, test: d20.Test) -> None:
    name = "Cutting Words"
    for bard in nearness.foes(telling.table, test.who):
        sheet = bard.sheet
        if not (features.has(sheet, name) and orders.will_react(telling.table, bard, name)):
            continue
        sides = powers.bardic_die(sheet)
        if test.total - sides < (test.goal or 0) and resources.left(sheet).get(
            "Bardic Inspiration"
        ):
            orders.mark(bard, orders.REACTION)
            telling.spend(bard, "Bardic Inspiration")
            cut = telling.roll(bard, name, Roll(1, sides))
            telling.result(bard, f"{name} takes off {cut}, {BY_ORDER}.")
            test.parts.append(Part(amount=-cut, label=name))
            return


def hits_an_image(telling: Telling, attacker: Person, target: Person) -> bool:
    images = effects.named(target, "Mirror Image")
    if images is None or not images.way.isdecimal() or "Blinded" in effects.conditions(attacker):
        return False
    left = min(3, int(images.way))
    if max(telling.faces(target, 6, left), default=0) < 3:
        return False
    images.way = str(left - 1)
    if left == 1:
        effects.end(telling, target, images)
    return True


def soften(
    telling: Telling, attacker: Person, target: Person, amounts: dict[str, int]
) -> dict[str, int]:
    """For a hit's damage, before any Resistance."""
    sheet = target.sheet

    def reacts(name: str) -> bool:
        if not (features.has(sheet, name) and orders.will_react(telling.table, target, name)):
            return False
        orders.mark(target, orders.REACTION)
        return True

    if not any(amounts.values()):
        return amounts
    is_physical = any(kind in PHYSICAL for kind in amounts) or features.has(sheet, "Deflect Energy")
    if is_physical and reacts("Deflect Attacks"):
        skill = derived.modifier(sheet, "Dex") + sheet.classes.get("Monk", 0)
        stopped = telling.roll(target, "Deflect Attacks", Roll(1, 10, skill))
        telling.say(target, f"Deflect Attacks stops {stopped}, {BY_ORDER}.")
        if stopped >= sum(amounts.values()):
            _redirect(telling, target, attacker, next(iter(amounts)))
        return harm.lessened(amounts, stopped)
    if effects.can_see(target, attacker) and reacts("Uncanny Dodge"):
        telling.say(target, f"Uncanny Dodge halves it, {BY_ORDER}.")
        return harm.lessened(amounts, (sum(amounts.values()) + 1) // 2)
    return amounts


def _redirect(telling: Telling, monk: Person, attacker: Person, kind: str) -> None:
    sheet = monk.sheet
    if not (orders.is_given(sheet, "Redirect") and resources.left(sheet).get(powers.FOCUS)):
        return
    telling.spend(monk, powers.FOCUS)
    test = d20.save(attacker, "Dex")
    test.goal = derived.feature_dc(sheet, "Wis")
    test.goal_is_kept = telling.is_kept(monk)
    if not d20.forced_save(telling, test).went_well:
        roll = Roll(2, weapons.martial_die(sheet) or 6, derived.modifier(sheet, "Dex"))
        amounts = {kind: telling.roll(monk, "Redirect", roll)}
        telling.say(attacker, f"Redirected: {harm.in_words(amounts)}")
        harm.deal(telling, attacker, amounts, monk)
