"""One attack: its roll, its damage, and what a mastery or a feature adds to a hit."""

from dataclasses import replace
from fractions import Fraction

from bot.games.dnd import (
    aiming,
    d20,
    defences,
    derived,
    effects,
    features,
    harm,
    orders,
    powers,
    resources,
    riders,
    weapons,
    words,
)
from bot.games.dnd.actions import Action, Rider
from bot.games.dnd.catalogue import at
from bot.games.dnd.dice import Roll
from bot.games.dnd.riders import Share
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import SORCERY, Use
from bot.rules import turns

KNOCK_OUT = "Knock out"
STUNNING = "Stunning Strike"
SNEAK = "Sneak Attack"
CUNNING = {
    "Cunning Strike: Poison": Rider(gives=["Poisoned"], save="Con", repeats="Con"),
    "Cunning Strike: Trip": Rider(gives=["Prone"], save="Dex", size="Large"),
    "Cunning Strike: Withdraw": None,
}
OPEN_HAND = {
    "Open Hand: Addle": Rider(gives=["is: addled"], until="their start"),
    "Open Hand: Push": Rider(gives=["push: 15"], save="Str"),
    "Open Hand: Topple": Rider(gives=["Prone"], save="Dex"),
}
_SLOWED = Rider(gives=["speed: -10"], until="my start")
GIANT_BOONS = {
    "Fire's Burn": (Share("Fire's Burn", Roll(1, 10), "Fire"), None),
    "Frost's Chill": (Share("Frost's Chill", Roll(1, 6), "Cold"), _SLOWED),
    "Hill's Tumble": (None, Rider(gives=["Prone"], size="Large")),
}
PUSH = "Push"
_ON_A_HIT = {
    PUSH: Rider(gives=["push: 10"], size="Large"),
    "Sap": Rider(gives=["disadvantage: attack"], until="my start", once=True),
    "Topple": Rider(gives=["Prone"], save="Con"),
}
_ON_DAMAGE = {"Slow": _SLOWED, "Vex": Rider(gives=["is: vexed"], until="my end", once=True)}
_RAGE_DAMAGE = {1: 2, 9: 3, 16: 4}
_CLEAVING = "Cleaving"


def strike(telling: Telling, actor: Person, use: Use, target: Person) -> None:
    table = telling.table
    test = aiming.attack_roll(table, actor, use, target)
    is_melee = aiming.is_melee(table, actor, use, target)
    is_close = aiming.is_close(table, actor, use, target)
    odds = None if telling.is_kept(actor) else chance(table, test, use, target)
    d20.throw(telling, test)
    if not test.succeeds and "Seeking Spell" in use.extras and _spends(telling, actor, SORCERY):
        use.extras.discard("Seeking Spell")
        d20.throw_again(telling, test, "Seeking Spell")
    critical = test.die >= _least_critical(actor, use)
    if test.succeeds and not critical:
        defences.turn_aside(telling, test, target, is_melee=is_melee)
    hits = critical or test.succeeds
    is_an_image = hits and defences.hits_an_image(telling, actor, target)
    hits = hits and not is_an_image
    if is_close and effects.conditions(target) & {"Paralyzed", "Unconscious"}:
        critical = True
    critical = critical and hits
    word = "Critical hit" if critical else "Hit" if hits else "Miss"
    told = d20.told(telling, test, word)
    told.chance = odds
    telling.own.append(told)
    reveal(telling, actor)
    is_remote = "Remote" in use.action.properties
    if is_melee and not (is_remote or use.is_reaction) and turns.seat_of(table, actor):
        _engage(actor, target)
    said = f"{use.action.name} {test.total}: {'hits an image' if is_an_image else word.lower()}"
    told.said = "" if is_an_image else said
    turn = actor.sheet.turn
    is_onward = use.action.name in ("Cleave", "Horde Breaker")
    told.is_onward = is_onward
    if not (is_onward and turn.hit):
        turn.hit = target.id if hits and _is_physical(use) else None
        turn.critical = critical
        turn.was_a_shot = "Ranged" in use.action.properties
    if hits:
        _hit(telling, actor, use, target, said, test, critical=critical, is_melee=is_melee)
    else:
        _miss(telling, actor, use, target, said)
    _follow_through(telling, actor, use, hits=hits)


def chance(table: DndTable, test: d20.Test, use: Use, target: Person) -> Fraction | None:
    """Of a hit. None if anything could still turn the roll."""
    if "Seeking Spell" in use.extras or defences.could_turn_aside(table, test.who, target):
        return None
    return d20.chance(test, always_from=_least_critical(test.who, use))


def reveal(telling: Telling, actor: Person) -> None:
    """An attack, damage or a spell ends hiding, and the lesser kinds of invisibility."""
    for effect, state in actor.sheet.tagged("is"):
        if state == "sneaking":
            effects.end(telling, actor, effect)


def _engage(actor: Person, target: Person) -> None:
    sheet = actor.sheet
    if not orders.has_done(actor, "melee"):
        sheet.fighting = []
    orders.mark(actor, "melee")
    sheet.fighting = list(dict.fromkeys([*sheet.fighting, target.id]))[-20:]


def _least_critical(actor: Person, use: Use) -> int:
    if not _is_physical(use):
        return 20
    held = features.of(actor.sheet)
    return 20 - ("Improved Critical" in held) - ("Superior Critical" in held)


def _is_physical(use: Use) -> bool:
    return use.action.is_weapon or "Unarmed" in use.action.properties


def _spends(telling: Telling, actor: Person, pool: str) -> bool:
    if not resources.left(actor.sheet).get(pool):
        return False
    telling.spend(actor, pool)
    return True


def _once_a_turn(actor: Person, use: Use, name: str) -> bool:
    """A Reaction comes on someone else's turn, so it starts afresh."""
    if use.is_reaction:
        return True
    is_first = not orders.has_done(actor, name)
    orders.mark(actor, name)
    return is_first


def _miss(telling: Telling, actor: Person, use: Use, target: Person, said: str) -> None:
    action = use.action
    amounts: dict[str, int] = {}
    is_potent = action.level == 0 and features.has(actor.sheet, "Potent Cantrip")
    if "Graze" in action.properties and derived.modifier_for(actor.sheet, action) > 0:
        said += ", Graze"
        amounts = {action.damage[0].kind: derived.modifier_for(actor.sheet, action)}
    elif action.damage and (action.half or is_potent):
        said += ", half"
        amounts = riders.halved(
            riders.rolled(telling, actor, use, riders.shares(actor, use, target))
        )
    telling.say(target, f"{said} {harm.in_words(amounts)}".strip())
    harm.deal(telling, target, amounts, actor)
    if action.does == "burst" and action.rider:
        riders.afflict(telling, actor, use, target, action.rider)


def _hit(
    telling: Telling,
    actor: Person,
    use: Use,
    target: Person,
    said: str,
    test: d20.Test,
    *,
    critical: bool,
    is_melee: bool,
) -> None:
    action = use.action
    after: dict[str, Rider] = {}
    amounts = _weapon_damage(telling, actor, use, target, test.edge, critical=critical)
    more = _more_damage(telling, actor, use, target, test.edge, after) if action.damage else []
    for kind, amount in _added(telling, actor, use, more, critical=critical).items():
        amounts[kind] = max(0, amounts.get(kind, 0) + amount)
    telling.say(target, f"{said}, {harm.in_words(amounts)}" if amounts else said)
    amounts = defences.soften(telling, actor, target, amounts)
    knocks_out = is_melee and KNOCK_OUT in use.extras
    dealt = harm.deal(telling, target, amounts, actor, critical=critical, knocks_out=knocks_out)
    feed(telling, actor, use, target, dealt)
    for effect, value in (
        target.sheet.tagged("thorns") if is_melee and "Remote" not in action.properties else ()
    ):
        burn = riders.rolled(telling, target, Use(action), [riders.tagged(effect.name, value)])
        telling.say(actor, f"{effect.name}: {harm.in_words(burn)}")
        harm.deal(telling, actor, burn)
    if is_melee and actor.sheet.kind in ("Fiend", "Undead"):
        for aura in (each for each in target.sheet.effects if "is: holy" in each.gives):
            glare = Rider(gives=["Blinded"], save="Con", dc=aura.dc, until="their end")
            riders.afflict(telling, target, Use(Action(name=aura.name)), actor, glare)
    if action.rider:
        riders.afflict(telling, actor, use, target, action.rider)
    for name, rider in (_ON_A_HIT | (_ON_DAMAGE if dealt else {})).items():
        if name in action.properties and (name != PUSH or PUSH in use.extras):
            after[name] = rider
    if "Repelling Blast" in use.extras:
        after["Repelling Blast"] = _ON_A_HIT[PUSH]
    for name, rider in after.items():
        riders.afflict(telling, actor, _for_a_minute(use), target, rider, name)
    _monk_strikes(telling, actor, use, target)


def _for_a_minute(use: Use) -> Use:
    return replace(use, action=use.action.but(rounds=effects.MINUTE))


def _added(
    telling: Telling, actor: Person, use: Use, more: list[Share], *, critical: bool
) -> dict[str, int]:
    """Some of these take damage off, so they aren't held at 0 until they join the rest."""
    amounts: dict[str, int] = {}
    for share in more:
        roll = share.roll.doubled() if critical and share.roll.many > 0 else share.roll
        amount = telling.roll(actor, share.label, roll, least=share.least)
        amounts[share.kind] = amounts.get(share.kind, 0) + amount
        if not roll.many:
            telling.work(actor, f"{share.label} {amount:+}")
    return amounts


def feed(telling: Telling, actor: Person, use: Use, target: Person, dealt: int) -> None:
    """For an action that lowers its target's maximum, or heals its user, by the damage."""
    does = use.action.does
    if dealt and does in ("drain", "feast"):
        harm.drain(telling, target, dealt)
    if dealt and does in ("leech", "feast"):
        harm.heal(telling, actor, dealt // 2 if does == "leech" else dealt)


def _weapon_damage(
    telling: Telling, actor: Person, use: Use, target: Person, edge: int, *, critical: bool
) -> dict[str, int]:
    action = use.action
    sheet = actor.sheet
    own = riders.shares(actor, use, target, edge=edge)
    if not own:
        return {}
    is_off_hand = weapons.OFF_HAND in action.properties
    has_both_hands = features.has(sheet, "Two-Weapon Fighting")
    if _CLEAVING in action.properties or (is_off_hand and not has_both_hands):
        own[0].roll = own[0].roll.plus(-max(0, derived.modifier_for(sheet, action)))
    is_great = {"Two-Handed", "Melee"} <= {*action.properties}
    if is_great and features.has(sheet, "Great Weapon Fighting"):
        own[0].least = 3
    amounts = riders.rolled(telling, actor, use, own, critical=critical)
    name = "Savage Attacker"
    if action.is_weapon and features.has(sheet, name) and _once_a_turn(actor, use, name):
        again = [replace(own[0], label=name), *own[1:]]
        second = riders.rolled(telling, actor, use, again, critical=critical)
        amounts = max(amounts, second, key=lambda each: sum(each.values()))
    return amounts


def _more_damage(
    telling: Telling, actor: Person, use: Use, target: Person, edge: int, after: dict[str, Rider]
) -> list[Share]:
    """What features and effects add. Those that also do something else put it in `after`."""
    action = use.action
    sheet = actor.sheet
    held = features.of(sheet)
    kind = riders.shares(actor, use, target, edge=edge)[0].kind
    more = [
        riders.tagged(effect.name, value, kind)
        for effect, value in target.sheet.tagged("mark")
        if effect.source == actor.id
    ]
    for effect, value in sheet.tagged("damage"):
        if value.startswith("-") or not action.is_magic:
            more.append(riders.tagged(effect.name, value, kind))
    if action.is_weapon:
        more += [Share(e.name, Roll(0, 0, int(n)), kind) for e, n in sheet.tagged("weapon")]
    if sheet.is_("raging") and action.ability == "Str":
        bonus = at(_RAGE_DAMAGE, sheet.classes.get("Barbarian", 1))
        more.append(Share("Rage", Roll(0, 0, bonus), kind))
        is_frenzied = "Frenzy" in held and effects.named(actor, "Reckless Attack")
        if is_frenzied and not use.is_reaction and _once_a_turn(actor, use, "Frenzy"):
            more.append(Share("Frenzy", Roll(bonus, 6), kind))
    if SNEAK in held and _can_sneak(telling, actor, use, target, edge):
        more.append(_sneak_attack(telling, actor, use, kind, after))
    is_hurt = action.is_weapon and target.sheet.damage > 0
    if "Colossus Slayer" in held and is_hurt and _once_a_turn(actor, use, "Colossus Slayer"):
        more.append(Share("Colossus Slayer", Roll(1, 8), kind))
    if "Radiant Strikes" in held and "Melee" in action.properties:
        more.append(Share("Radiant Strikes", Roll(1, 8), "Radiant"))
    for name, (share, rider) in GIANT_BOONS.items():
        if name in use.extras and _spends(telling, actor, name):
            use.extras.discard(name)
            more += [share] if share else []
            after |= {name: rider} if rider else {}
    if "Eldritch Smite" in use.extras and _spends(telling, actor, words.PACT_SLOTS):
        use.extras.discard("Eldritch Smite")
        more.append(Share("Eldritch Smite", Roll(1 + derived.pact_level(sheet), 8), "Force"))
        after["Eldritch Smite"] = Rider(gives=["Prone"], size="Huge")
    return more


def _can_sneak(telling: Telling, actor: Person, use: Use, target: Person, edge: int) -> bool:
    if not {"Finesse", "Ranged"} & {*use.action.properties}:
        return False
    has_an_opening = edge > 0 or (
        edge == 0 and aiming.has_support(telling.table, actor, use, target)
    )
    return has_an_opening and _once_a_turn(actor, use, SNEAK)


def _sneak_attack(
    telling: Telling, actor: Person, use: Use, kind: str, after: dict[str, Rider]
) -> Share:
    sheet = actor.sheet
    many = (sheet.classes.get("Rogue", 1) + 1) // 2
    for name in [each for each in CUNNING if each in use.extras][:1]:
        many -= 1
        if rider := CUNNING[name]:
            after[name] = rider.model_copy(update={"dc": derived.feature_dc(sheet, "Dex")})
        else:
            orders.mark(actor, orders.DISENGAGED)
            telling.say(actor, "Withdraws, up to half their Speed.")
    return Share(SNEAK, Roll(max(0, many), 6), kind)


def _monk_strikes(telling: Telling, actor: Person, use: Use, target: Person) -> None:
    sheet = actor.sheet
    if "Monk" not in use.action.properties or not use.extras or harm.is_out(target):
        return
    dc = derived.feature_dc(sheet, "Wis")
    for name, rider in OPEN_HAND.items():
        if name in use.extras and use.action.name == powers.FLURRY:
            riders.afflict(telling, actor, use, target, rider.model_copy(update={"dc": dc}), name)
            break
    if STUNNING not in use.extras or orders.has_done(actor, STUNNING):
        return
    if _spends(telling, actor, powers.FOCUS):
        orders.mark(actor, STUNNING)
        test = d20.save(target, "Con", ["Stunned"])
        test.goal = dc
        test.goal_is_kept = telling.is_kept(actor)
        rider = Rider(gives=["Stunned"], until="my start")
        if d20.forced_save(telling, test, is_worth_resisting=True).went_well:
            slowed = Rider(gives=["is: half speed"], until="my start")
            riders.afflict(telling, actor, use, target, slowed, "Half Speed")
            rider = Rider(gives=["is: exposed"], until="my start", once=True)
        riders.afflict(telling, actor, use, target, rider, STUNNING)


def _follow_through(telling: Telling, actor: Person, use: Use, *, hits: bool) -> None:
    """Cleave, or Horde Breaker."""
    action = use.action
    second = use.second
    if second is None or harm.is_out(second) or not action.is_weapon:
        return
    onward = replace(use, targets=[second], second=None)
    if hits and "Cleave" in action.properties and _once_a_turn(actor, use, "Cleave"):
        onward.action = action.but(name="Cleave", properties=[*action.properties, _CLEAVING])
        strike(telling, actor, onward, second)
    elif features.has(actor.sheet, "Horde Breaker") and _once_a_turn(actor, use, "Horde Breaker"):
        onward.action = action.but(name="Horde Breaker")
        strike(telling, actor, onward, second)
