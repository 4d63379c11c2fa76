"""A turn's action, attacks, Bonus Action and Reaction. They are counted only in an encounter."""

from bot.games.dnd import derived, features, orders, resources, weapons
from bot.games.dnd.actions import Action
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.uses import QUICKENED, Use
from bot.rules import turns

BONUS = "bonus"
SLOT = "slot"
LIGHT = "light"
_HASTE = "haste"
_OWN_ACTION = "own action"


def is_counted(table: DndTable, actor: Person) -> bool:
    return turns.seat_of(table, actor) is not None


def is_one_attack(action: Action) -> bool:
    """Whether it is one of the attacks of an Attack action or a Multiattack."""
    is_a_blow = action.attack or {"Unarmed", "Attack"} & {*action.properties}
    return action.time == "action" and bool(is_a_blow) and not action.is_magic


def attacks_in_an_action(actor: Person, action: Action) -> int:
    sheet = actor.sheet
    if "Loading" in action.properties or sheet.is_("slowed"):
        return 1
    body = derived.beast(sheet) or sheet
    own = resources.own_actions(body)
    blows = {each.name for each in own if each.attack}
    routines = [e.routine for e in own if e.time == "action" and action.name in e.routine]
    longest = max((sum(step in blows for step in each) for each in routines), default=1)
    usual = 1 if body.challenge else derived.attacks(sheet)
    held = features.of(sheet)
    is_for_the_blade = "Thirsting Blade" in held and "Extra Attack" not in held
    if is_for_the_blade and not (action.is_weapon and "Melee" in action.properties):
        usual = 1
    return min(20, max(longest, usual))


def swings(table: DndTable, actor: Person, action: Action) -> int:
    """How many times the turn's card makes it. A monster has its Multiattack for that."""
    if not (is_one_attack(action) and action.attack) or not action.properties:
        return 1
    turn = actor.sheet.turn
    if is_counted(table, actor) and not (turn.actions or turn.attacks):
        return 1  # It is the action that Haste gives.
    left = turn.attacks if is_counted(table, actor) else 0
    return min(left or 99, attacks_in_an_action(actor, action))


def has_haste_left(actor: Person) -> bool:
    return actor.sheet.is_("hasted") and not orders.has_done(actor, _HASTE)


def has_time(table: DndTable, actor: Person, use: Use) -> bool:
    if not is_counted(table, actor):
        return True
    turn = actor.sheet.turn
    is_slowed = actor.sheet.is_("slowed") or actor.sheet.is_("sluggish")
    has_bonus = not orders.has_done(actor, BONUS)
    if weapons.OFF_HAND in use.action.properties and orders.has_done(actor, weapons.OFF_HAND):
        return False
    match use.time:
        case "action":
            has_action = turn.actions > 0 and (has_bonus or not is_slowed)
            if use.action.is_magic:
                # The action of a Surge isn't for magic.
                return has_action and not orders.has_done(actor, _OWN_ACTION)
            is_quick = is_one_attack(use.action) or use.action.name in ("Dash", "Disengage", "Hide")
            if is_quick and has_haste_left(actor):
                return True
            return has_action or (turn.attacks > 0 and is_one_attack(use.action))
        case "bonus":
            return has_bonus and (turn.actions > 0 or not is_slowed)
        case "reaction":
            return not orders.has_done(actor, orders.REACTION)
        case "free":
            return use.action.does != "surge" or not orders.has_done(actor, "surged")
    return use.time != "long"


def spend_time(actor: Person, use: Use) -> None:
    turn = actor.sheet.turn
    action = use.action
    if weapons.OFF_HAND in action.properties:
        orders.mark(actor, weapons.OFF_HAND)
    if action.does == "surge":
        orders.mark(actor, "surged")
    if QUICKENED in use.extras:
        orders.mark(actor, QUICKENED)
    if use.time in (BONUS, orders.REACTION):
        orders.mark(actor, use.time)
    elif use.time == "action" and is_one_attack(action) and turn.attacks:
        turn.attacks -= 1
    elif use.time == "action" and not turn.actions:
        orders.mark(actor, _HASTE)
    elif use.time == "action":
        if action.is_magic or not orders.has_done(actor, "surged"):
            orders.mark(actor, _OWN_ACTION)
        turn.actions = max(0, turn.actions - 1)
        turn.attacks = attacks_in_an_action(actor, action) - 1 if is_one_attack(action) else 0
    if use.time == "action" and "Light" in action.properties:
        orders.mark(actor, LIGHT)
