"""The few actions that have a rule of their own, by their `does`."""

from collections.abc import Callable

from bot.games.dnd import (
    catalogue,
    d20,
    derived,
    dice,
    effects,
    features,
    harm,
    nearness,
    orders,
    resources,
    resting,
    riders,
    words,
)
from bot.games.dnd.actions import Rider
from bot.games.dnd.state import Effect, Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import Use
from bot.rules import scenes
from bot.rules.builder import allied

SHIFTED = "shifted"
STEADY = "steady"
PRAYED = "Prayed over"
_HIDE_DC = 15
_FIRST_AID_DC = 10


def _disengage(_telling: Telling, actor: Person, _use: Use) -> None:
    orders.mark(actor, orders.DISENGAGED)


def _shift(_telling: Telling, actor: Person, _use: Use) -> None:
    """They needn't move, but if they do, nobody strikes."""
    orders.mark(actor, SHIFTED)


def _teleport(telling: Telling, actor: Person, _use: Use) -> None:
    orders.mark(actor, orders.DISENGAGED)
    effects.come_apart(telling, actor)


def _steady(telling: Telling, actor: Person, _use: Use) -> None:
    orders.mark(actor, STEADY)
    nearness.stay_put(telling.table, actor)


def _surge(_telling: Telling, actor: Person, _use: Use) -> None:
    actor.sheet.turn.actions = min(9, actor.sheet.turn.actions + 1)


def _rage(telling: Telling, actor: Person, _use: Use) -> None:
    orders.mark(actor, "pressed")
    if held := effects.concentration(actor):
        effects.end(telling, actor, held)


def _own_shape(telling: Telling, actor: Person, _use: Use) -> None:
    if shape := effects.named(actor, derived.WILD_SHAPE):
        effects.end(telling, actor, shape)


def _checks(telling: Telling, actor: Person, use: Use, test: d20.Test, dc: int) -> bool:
    test.goal = dc
    test.lean(use.extras)
    d20.throw(telling, test)
    told = d20.told(telling, test)
    telling.say(actor, f"{test.what} {test.total}: {told.word.lower()}")
    if use.time == "action":
        telling.own.append(told)
    return test.succeeds


def _hide(telling: Telling, actor: Person, use: Use) -> None:
    if _checks(telling, actor, use, d20.check(actor, "Stealth"), _HIDE_DC):
        hidden = Effect(name="Hiding", gives=["Invisible", "is: sneaking"], left=effects.MINUTE)
        hidden.clock = actor.id
        effects.give(telling, actor, hidden)


def _escape(telling: Telling, actor: Person, use: Use) -> None:
    """A hold that was given by hand has no DC, so the GM reads the total."""
    hold = next((each for each in actor.sheet.effects if each.escape), None)
    tests = [d20.check(actor, "Athletics")]
    if hold is None or "Grappled" in hold.gives:
        tests.append(d20.check(actor, "Acrobatics"))
    test = max(tests, key=lambda each: derived.total(each.parts))
    if features.has(actor.sheet, "Powerful Build") and tests[1:]:
        test.ups.append("Powerful Build")
    if hold is None:
        d20.throw(telling, test)
        telling.own.append(d20.told(telling, test))
        return
    holders = [each for each in telling.table.characters if each.id == hold.source]
    test.goal_is_kept = all(map(telling.is_kept, holders))
    if _checks(telling, actor, use, test, hold.escape):
        effects.end(telling, actor, hold)


def _first_aid(telling: Telling, actor: Person, use: Use) -> None:
    target = use.targets[0]
    if _checks(telling, actor, use, d20.check(actor, "Medicine"), _FIRST_AID_DC):
        if senseless := effects.named(target, harm.KNOCKED_OUT):
            effects.end(telling, target, senseless)
        else:
            harm.stabilise(telling, target)


def _spare(telling: Telling, _actor: Person, use: Use) -> None:
    harm.stabilise(telling, use.targets[0])


def _lay_on_hands(telling: Telling, actor: Person, use: Use) -> None:
    """It gives what they lack. The first point has been paid already."""
    target = use.targets[0]
    pool = use.action.pool
    most = int(use.way) if use.way.isdecimal() else target.sheet.damage
    amount = min(most, target.sheet.damage, resources.left(actor.sheet).get(pool, 0) + 1)
    if harm.is_dead(target) or target.sheet.is_("beyond healing"):
        amount = 0
    telling.spend(actor, pool, amount - 1)
    harm.heal(telling, target, amount)


def _share_out(telling: Telling, targets: list[Person], points: int, *, to_half: bool) -> None:
    """Each point goes to whoever then has the fewest, which is a house rule."""
    living = [each for each in targets if not harm.is_dead(each)]
    have = {each.id: derived.hit_points_left(each.sheet) for each in living}
    most = {each.id: derived.hit_points(each.sheet) // (2 if to_half else 1) for each in living}
    for _point in range(points):
        if needy := [who for who in have if have[who] < most[who]]:
            have[min(needy, key=have.__getitem__)] += 1
    for each in living:
        harm.heal(telling, each, have[each.id] - derived.hit_points_left(each.sheet))


def _preserve(telling: Telling, actor: Person, use: Use) -> None:
    _share_out(telling, use.targets, 5 * actor.sheet.classes.get("Cleric", 0), to_half=True)


def _mass_heal(telling: Telling, _actor: Person, use: Use) -> None:
    _share_out(telling, use.targets, 700, to_half=False)


def _prayer(telling: Telling, _actor: Person, use: Use) -> None:
    for each in use.targets:
        if not (harm.is_dead(each) or effects.named(each, PRAYED)):
            resting.take_a_breather(telling, each, None)
            effects.give(telling, each, Effect(name=PRAYED, gives=[resting.UNTIL_A_LONG_REST]))


def _banquet(telling: Telling, actor: Person, use: Use) -> None:
    more = telling.roll(actor, "Hit Points", dice.read("2d10"))
    for each in use.targets:
        if feast := effects.named(each, use.action.name):
            most = derived.hit_points(each.sheet)
            feast.gives.append(f"hp: {more}")
            telling.change(each, "HP maximum", most, derived.hit_points(each.sheet))


def _raise(telling: Telling, _actor: Person, use: Use) -> None:
    """Raise Dead gives 1 Hit Point, and Resurrection all of them."""
    target = use.targets[0]
    was_dead = harm.is_dead(target)
    is_greater = use.action.does == "resurrect"
    harm.revive(telling, target, derived.hit_points(target.sheet) if is_greater else 1)
    if was_dead:
        effects.give(telling, target, resting.ordeal(4))


def _flowers(telling: Telling, actor: Person, use: Use) -> None:
    """Land's Aid heals the ally who has the fewest Hit Points, which is a house rule."""
    table = telling.table
    party = [each for each in scenes.players(table) if allied(table, actor, each)] or [actor]
    hurt = [each for each in party if each.sheet.damage and not harm.is_dead(each)]
    if hurt:
        target = min(hurt, key=lambda each: derived.hit_points_left(each.sheet))
        harm.heal(
            telling, target, telling.roll(actor, "Healing", dice.read(use.action.damage[0].dice))
        )


def _revive(telling: Telling, _actor: Person, use: Use) -> None:
    harm.revive(telling, use.targets[0], 1)


def _restore_life(telling: Telling, _actor: Person, use: Use) -> None:
    harm.revive(telling, use.targets[0], derived.hit_points(use.targets[0].sheet))


def _word_of_death(telling: Telling, actor: Person, use: Use) -> None:
    target = use.targets[0]
    if derived.hit_points_left(target.sheet) <= 100:
        harm.kill(telling, target)
        return
    amounts = {"Psychic": telling.roll(actor, "Psychic", dice.read("12d12"))}
    telling.say(target, harm.in_words(amounts))
    harm.deal(telling, target, amounts, actor)


def _word_of_stunning(telling: Telling, actor: Person, use: Use) -> None:
    target = use.targets[0]
    rider = Rider(gives=["Stunned"], repeats="Con")
    if derived.hit_points_left(target.sheet) > 150:
        rider = Rider(gives=["speed: -999"], until="my start")
    riders.afflict(telling, actor, use, target, rider)


def _dispel(telling: Telling, actor: Person, use: Use) -> None:
    target = use.targets[0]
    ended = False
    for effect in list(target.sheet.effects):
        spell = catalogue.spell(effect.name)
        if spell is None or (effect.concentrating and spell.aim != "self"):
            continue
        level = effect.level or spell.level or 0
        test = d20.check(actor, words.FULL_NAMES[derived.casting_ability(actor.sheet, use.action)])
        if level <= (use.action.level or 0) or _checks(telling, actor, use, test, 10 + level):
            effects.end(telling, target, effect)
            ended = True
    if not ended:
        telling.result(target, "No spell that the bot keeps count of ends.")


def _refresh(telling: Telling, _actor: Person, use: Use) -> None:
    """Greater Restoration's ways that aren't conditions."""
    target = use.targets[0]
    sheet = target.sheet
    if use.chosen_way == "Exhaustion":
        telling.change(target, "Exhaustion", sheet.exhaustion, max(0, sheet.exhaustion - 1))
        sheet.exhaustion = max(0, sheet.exhaustion - 1)
    elif use.chosen_way == "HP maximum":
        most = derived.hit_points(sheet)
        sheet.damage += sheet.drained
        sheet.drained = 0
        telling.change(target, "HP maximum", most, derived.hit_points(sheet))


RULES: dict[str, Callable[[Telling, Person, Use], None]] = {
    "disengage": _disengage,
    "shift": _shift,
    "teleport": _teleport,
    "steady": _steady,
    "surge": _surge,
    "rage": _rage,
    "own shape": _own_shape,
    "hide": _hide,
    "escape": _escape,
    "first aid": _first_aid,
    "spare": _spare,
    "lay on hands": _lay_on_hands,
    "preserve": _preserve,
    "mass heal": _mass_heal,
    "prayer": _prayer,
    "flowers": _flowers,
    "banquet": _banquet,
    "raise": _raise,
    "resurrect": _raise,
    "revive": _revive,
    "restore life": _restore_life,
    "word of death": _word_of_death,
    "word of stunning": _word_of_stunning,
    "dispel": _dispel,
    "refresh": _refresh,
}
