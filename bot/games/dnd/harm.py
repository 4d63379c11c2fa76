"""Damage and healing, and what follows at 0 Hit Points."""

from collections.abc import Mapping
from functools import partial

from bot.games.dnd import d20, derived, dice, effects, features, nearness, orders, resources
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import DEATH_SAVES, FIGURE_SIZE, MOST_EXHAUSTION, Effect, Person, Sheet
from bot.games.dnd.telling import Telling, Told
from bot.rules import damage, scenes
from bot.rules.entry import Entry
from bot.rules.handles import Track
from bot.rules.text import joined

KNOCKED_OUT = "Knocked out"
JUST_FELL = "just fell"
"""A mark that lasts for one move, so that the rest of a mob leaves them alone."""
_WORTH_ENDURING = 7
_LAST_ACTS = ("Death Burst", "Death Throes")


def track(character: Person) -> Track:
    """A player's character who is at 0 still has turns, for their death saves."""
    sheet = character.sheet
    most = derived.hit_points(sheet)
    store = partial(_store, sheet)
    dies = character.owner is None
    return Track("HP", min(most, sheet.damage), most, most, store, True, True, takes_out=dies)


def _store(sheet: Sheet, taken: int) -> None:
    if taken < sheet.damage:
        # `effects.tidy_up` then takes the condition off.
        for effect in (each for each in sheet.effects if each.name == KNOCKED_OUT):
            effect.way = effects.OVER
    sheet.damage = min(FIGURE_SIZE, taken)
    if not derived.is_at_zero(sheet):
        sheet.successes = 0
        sheet.failures = 0


def is_dead(character: Person) -> bool:
    sheet = character.sheet
    if sheet.exhaustion >= MOST_EXHAUSTION:
        return True
    return derived.is_at_zero(sheet) and (character.owner is None or sheet.failures >= DEATH_SAVES)


def is_stable(character: Person) -> bool:
    return character.sheet.successes >= DEATH_SAVES and derived.is_at_zero(character.sheet)


def is_dying(character: Person) -> bool:
    return derived.is_at_zero(character.sheet) and not (is_dead(character) or is_stable(character))


def is_out(character: Person) -> bool:
    is_senseless = effects.named(character, KNOCKED_OUT) is not None
    return is_dead(character) or is_stable(character) or is_senseless


def in_words(amounts: Mapping[str, int]) -> str:
    return " + ".join(f"{amount} {kind or 'damage'}" for kind, amount in amounts.items())


def deal(
    telling: Telling,
    target: Person,
    amounts: Mapping[str, int],
    source: Person | None = None,
    *,
    critical: bool = False,
    knocks_out: bool = False,
    is_shared: bool = False,
) -> int:
    """`amounts` are by type. Returns what they came to."""
    if is_dead(target):
        return 0
    sheet = target.sheet
    amounts = _after_reductions(telling, target, amounts)
    taken = {kind: _by_type(telling, target, kind, n) for kind, n in amounts.items()}
    total = sum(taken.values())
    if not total:
        return 0
    if any(n and f"Regeneration stops for {kind}" in sheet.features for kind, n in taken.items()):
        orders.mark(target, "scarred")
    if source:
        telling.dealt.setdefault(source.id, []).append(total)
    absorbed = min(sheet.temporary, total)
    telling.change(target, "Temporary HP", sheet.temporary, sheet.temporary - absorbed)
    sheet.temporary -= absorbed
    for effect in [each for each in sheet.effects if each.wakes]:
        effects.end(telling, target, effect)
    if derived.is_at_zero(sheet):
        _while_down(telling, target, total - absorbed, critical=critical)
        return total
    spared = critical or bool(taken.get("Radiant"))
    _lose(telling, target, total - absorbed, knocks_out=knocks_out, can_endure=not spared)
    if derived.is_at_zero(sheet):
        _bless_the_warlocks(telling, target, source)
    else:
        _keep_concentrating(telling, target, total)
        _come_to_their_senses(telling, target)
    if not is_shared:
        _share_by_bond(telling, target, total)
    if source and source is not target:
        telling.struck.append((target, source))
    return total


def _after_reductions(
    telling: Telling, target: Person, amounts: Mapping[str, int]
) -> dict[str, int]:
    sheet = target.sheet
    left = {kind: max(0, amount) for kind, amount in amounts.items()}
    for effect, soaked in sheet.tagged("soak"):
        if left.get(effect.way) and not orders.has_done(target, "soaked"):
            orders.mark(target, "soaked")
            soak = telling.roll(target, effect.name, dice.read(soaked))
            left[effect.way] = max(0, left[effect.way] - soak)
    name = "Stone's Endurance"
    can_endure = features.has(sheet, name) and resources.left(sheet).get(name)
    is_worth_it = sum(left.values()) >= _WORTH_ENDURING
    if can_endure and is_worth_it and orders.will_react(telling.table, target, name):
        orders.mark(target, orders.REACTION)
        telling.spend(target, name)
        stopped = telling.roll(target, name, Roll(1, 12, derived.modifier(sheet, "Con")))
        telling.say(target, f"{name} stops {stopped}, by standing order.")
        left = lessened(left, stopped)
    return left


def _share_by_bond(telling: Telling, target: Person, amount: int) -> None:
    for bond, state in target.sheet.tagged("is"):
        for caster in telling.table.characters if state == "bonded" else ():
            if caster.id == bond.source and caster is not target and not caster.retired:
                telling.say(caster, f"{bond.name}: {amount} damage")
                deal(telling, caster, {"": amount}, is_shared=True)
                if derived.is_at_zero(caster.sheet):
                    effects.end(telling, target, bond)


def lessened(amounts: Mapping[str, int], by: int) -> dict[str, int]:
    left = {}
    by = max(0, by)
    for kind, amount in amounts.items():
        left[kind] = max(0, amount - by)
        by -= amount - left[kind]
    return left


def _by_type(telling: Telling, target: Person, kind: str, amount: int) -> int:
    sheet = target.sheet
    if not amount:
        return 0
    if kind in derived.immunities(sheet):
        telling.say(target, f"Immune to {kind}.")
        return 0
    resisted = derived.resistances(sheet)
    if kind in resisted or "all" in resisted or "Petrified" in effects.conditions(target):
        amount //= 2
        telling.say(target, f"Resists {kind or 'it'}: {amount}.")
    if kind in sheet.vulnerable:
        amount *= 2
        telling.say(target, f"Vulnerable to {kind}: {amount}.")
    return amount


def _lose(
    telling: Telling, target: Person, amount: int, *, knocks_out: bool, can_endure: bool
) -> None:
    sheet = target.sheet
    left = derived.hit_points_left(sheet)
    is_fatal = amount - left >= derived.hit_points(sheet)
    if amount >= left and knocks_out:
        _shift(telling, target, left - 1, is_exact=True)
        effects.give(telling, target, Effect(name=KNOCKED_OUT, gives=["Unconscious", "Prone"]))
        return
    if amount >= left and _stays_up(
        telling, target, amount, is_fatal=is_fatal, can_endure=can_endure
    ):
        _shift(telling, target, left - 1, is_exact=True)
        return
    _shift(telling, target, amount)
    if not derived.is_at_zero(sheet):
        return
    if target.owner is not None and is_fatal:
        sheet.failures = DEATH_SAVES
        telling.death(target, "Dies outright.")
    elif target.owner is not None:
        telling.result(target, "Unconscious, and dying.")
        orders.mark(target, JUST_FELL)
        effects.give(telling, target, Effect(name="Prone", gives=["Prone"]))
    fall(telling, target)


def fall(telling: Telling, target: Person) -> None:
    effects.lose_the_thread(telling, target)
    if target.owner is None:
        for trait in (each for each in target.sheet.features if each in _LAST_ACTS):
            telling.entry.secrets.append(f"{target}: {trait} is yours to apply.")
        for effect in list(target.sheet.effects):
            effects.end(telling, target, effect, quietly=True)


def _stays_up(
    telling: Telling, target: Person, amount: int, *, is_fatal: bool, can_endure: bool
) -> bool:
    sheet = target.sheet
    for effect, state in sheet.tagged("is"):
        if state == "death warded":
            effects.end(telling, target, effect)
            return True
    name = "Relentless Endurance"
    if not is_fatal and orders.is_given(sheet, name) and resources.left(sheet).get(name):
        telling.spend(target, name)
        telling.result(target, f"{name}: stays up.")
        return True
    if can_endure and features.has(sheet, "Undead Fortitude") and not target.minion:
        test = d20.save(target, "Con")
        test.goal = 5 + amount
        if d20.forced_save(telling, test).went_well:
            telling.result(target, "Undead Fortitude: stays up.")
            return True
    return False


def _shift(telling: Telling, target: Person, amount: int, *, is_exact: bool = False) -> None:
    """Several blows in one move read as one change. With `is_exact`, a minion needn't drop."""
    part = Entry(headline="")
    is_minion = target.minion
    target.minion = is_minion and not is_exact
    damage.shift(telling.table, part, target, track(target), amount)
    target.minion = is_minion
    for change in part.changes:
        telling.entry.add_change(change)
    telling.entry.notes += part.notes


def _while_down(telling: Telling, target: Person, amount: int, *, critical: bool) -> None:
    sheet = target.sheet
    if not amount:
        return
    if is_stable(target):
        sheet.successes = 0
    _fail(telling, target, DEATH_SAVES if amount >= derived.hit_points(sheet) else 1 + critical)


def _fail(telling: Telling, target: Person, failures: int) -> None:
    sheet = target.sheet
    after = min(DEATH_SAVES, sheet.failures + failures)
    telling.change(target, "Death saves failed", sheet.failures, after)
    sheet.failures = after
    if is_dead(target):
        telling.death(target)


def _bless_the_warlocks(telling: Telling, fallen: Person, source: Person | None) -> None:
    """The one who felled an enemy, and any within 10 feet of that enemy."""
    table = telling.table
    for warlock in (each for each in scenes.cast(table) if "Warlock" in each.sheet.classes):
        sheet = warlock.sheet
        feet = nearness.feet(table, warlock, fallen, planned=False)
        is_near = nearness.is_beside(table, warlock, fallen) if feet is None else feet <= 10
        is_an_enemy = (warlock.owner is None) != (fallen.owner is None)
        is_blessed = features.has(sheet, "Dark One's Blessing") and not derived.is_at_zero(sheet)
        if source and is_an_enemy and is_blessed and (warlock is source or is_near):
            gain = derived.modifier(sheet, "Cha") + sheet.classes["Warlock"]
            give_temporary(telling, warlock, max(1, gain))


def _keep_concentrating(telling: Telling, target: Person, amount: int) -> None:
    held = effects.concentration(target)
    if held is None:
        return
    test = d20.save(target, "Con", ["losing Concentration"])
    test.what = "Concentration"
    test.goal = min(30, max(10, amount // 2))
    if features.has(target.sheet, "Eldritch Mind"):
        test.ups.append("Eldritch Mind")
    if not d20.forced_save(telling, test).went_well:
        effects.end(telling, target, held)


def _come_to_their_senses(telling: Telling, target: Person) -> None:
    for effect, state in target.sheet.tagged("is"):
        if state in ("laughing", "dominated"):
            test = d20.save(target, "Wis", effect.gives, magic=True)
            test.ups += ["damage"] if state == "laughing" else []
            test.goal = effect.dc
            test.goal_is_kept = True
            if d20.forced_save(telling, test).went_well:
                effects.end(telling, target, effect)


def heal(telling: Telling, target: Person, amount: int) -> None:
    if is_dead(target):
        telling.result(target, "Dead, and beyond healing.")
    elif target.sheet.is_("beyond healing"):
        telling.result(target, "Can't regain Hit Points now.")
    elif amount > 0:
        was_down = derived.is_at_zero(target.sheet)
        if senseless := effects.named(target, KNOCKED_OUT):
            effects.end(telling, target, senseless)
        _shift(telling, target, -amount)
        if was_down:
            telling.result(target, "Wakes.")


def revive(telling: Telling, target: Person, amount: int) -> None:
    if not is_dead(target):
        telling.result(target, "Isn't dead, so nothing happens.")
        return
    target.sheet.exhaustion = min(target.sheet.exhaustion, MOST_EXHAUSTION - 1)
    _shift(telling, target, -amount)


def kill(telling: Telling, target: Person) -> None:
    _shift(telling, target, derived.hit_points(target.sheet))
    target.sheet.failures = DEATH_SAVES
    telling.death(target)
    fall(telling, target)


def give_temporary(telling: Telling, target: Person, amount: int) -> None:
    """They don't add up: the larger number stays."""
    sheet = target.sheet
    after = min(FIGURE_SIZE, max(sheet.temporary, amount))
    telling.change(target, "Temporary HP", sheet.temporary, after)
    sheet.temporary = after


def drain(telling: Telling, target: Person, amount: int) -> None:
    """Lower their maximum by damage that they have just taken."""
    sheet = target.sheet
    if sheet.is_("enlivened"):
        return
    most = derived.hit_points(sheet)
    left = derived.hit_points_left(sheet)
    if amount >= most and not is_dead(target):
        kill(telling, target)
        return
    sheet.drained += min(amount, most - 1)
    sheet.damage = max(0, derived.hit_points(sheet) - left)
    telling.change(target, "HP maximum", most, derived.hit_points(sheet))


def stabilise(telling: Telling, target: Person) -> None:
    if is_dying(target):
        target.sheet.successes = DEATH_SAVES
        target.sheet.failures = 0
        telling.result(target, "Stable.")
    else:
        telling.result(target, "Isn't dying, so nothing happens.")


def death_save(telling: Telling, character: Person, picked: tuple[str, ...] = ()) -> Told:
    sheet = character.sheet
    test = d20.begun(character, "Death save", ("save", "death save"), [])
    test.lean(picked)
    test.goal = 10
    d20.throw(telling, test)
    went_well = test.die == 20 or (test.succeeds and test.die != 1)
    told = d20.told(telling, test, "Success" if went_well else "Failure")
    telling.say(character, joined("Death save", f"{told.word} ({test.total})", by=": "))
    if test.die == 20:
        _shift(telling, character, -1)
        telling.result(character, "Wakes.")
    elif not went_well:
        _fail(telling, character, 1 + (test.die == 1))
    elif sheet.successes + 1 < DEATH_SAVES:
        telling.change(character, "Death saves made", sheet.successes, sheet.successes + 1)
        sheet.successes += 1
    else:
        stabilise(telling, character)
    return told
