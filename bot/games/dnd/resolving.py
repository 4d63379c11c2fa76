"""What an action does, once it has been paid for."""

from dataclasses import replace

from bot.games.dnd import (
    aiming,
    attacks,
    d20,
    defences,
    derived,
    dice,
    effects,
    features,
    harm,
    orders,
    riders,
    specials,
    words,
)
from bot.games.dnd.actions import AREA, WAY, Action
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import Effect, Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import Use
from bot.games.dnd.words import Ability
from bot.rules.blocks import Part
from bot.rules.builder import allied
from bot.rules.game import game_of


def resolve(telling: Telling, actor: Person, use: Use) -> None:
    action = use.action
    if action.level is not None and (action.concentration or action.again):
        _keep_it_up(telling, actor, use)
    if action.attack or action.save:
        orders.mark(actor, "pressed")
    if not action.attack and (action.damage or action.level is not None):
        attacks.reveal(telling, actor)
    targets = [each for each in use.targets if _can_be_affected(telling, actor, use, each)]
    if action.does == "later":
        pass  # It only sets up what its caster can do again.
    elif action.attack:
        for _ray in range(action.rays):
            if target := next_target(telling, replace(use, targets=targets)):
                attacks.strike(telling, actor, use, target)
    elif action.save:
        _force_saves(telling, actor, use, targets)
    else:
        _without_a_roll(telling, actor, use, targets)
    if action.own:
        riders.afflict(telling, actor, use, actor, action.own)
    if use.targets and (rule := specials.RULES.get(action.does)):
        rule(telling, actor, use)
    if action.ruled:
        gm = game_of(telling.table).gm
        has_dice = action.attack or action.save or action.damage or action.heal
        rest = "the rest of" if has_dice else "what comes of"
        telling.entry.notes.append(f"The {gm} decides {rest} {action.name}.")


def next_target(telling: Telling, use: Use) -> Person | None:
    """They take it in turn. One whom this move has felled is left alone."""
    felled = {each.id for each, _by in telling.struck if derived.is_at_zero(each.sheet)}
    standing = [each for each in use.targets if each.id not in felled and not harm.is_out(each)]
    standing = standing or [
        each for each in use.targets if not telling.own and not harm.is_dead(each)
    ]
    made = sum(not each.is_onward for each in telling.own)
    return standing[made % len(standing)] if standing else None


def _can_be_affected(telling: Telling, actor: Person, use: Use, target: Person) -> bool:
    action = use.action
    is_gone = target.sheet.is_("banished") and target is not actor
    is_inured = any(
        (state, effect.source, effect.way) == ("inured", actor.id, action.name[:40])
        for effect, state in target.sheet.tagged("is")
    )
    has_prayed = action.does == "prayer" and effects.named(target, specials.PRAYED)
    if (
        is_gone
        or is_inured
        or has_prayed
        or (action.kinds and target.sheet.kind not in action.kinds)
    ):
        telling.result(target, "Unaffected.")
        return False
    is_aimed = bool(action.attack or action.damage) and action.targets < AREA
    for ward, state in target.sheet.tagged("is") if is_aimed else ():
        if state == "in sanctuary":
            test = d20.save(actor, "Wis", magic=True)
            test.goal = ward.dc
            test.goal_is_kept = True
            if not d20.forced_save(telling, test).went_well:
                telling.result(target, f"{ward.name} turns it away.")
                return False
    return True


def _keep_it_up(telling: Telling, actor: Person, use: Use) -> None:
    action = use.action
    if action.concentration and (earlier := effects.concentration(actor)):
        effects.end(telling, actor, earlier)
    held = Effect(name=riders.title(action), concentrating=action.concentration, source=actor.id)
    held.level = action.level
    held.way = use.chosen_way if action.again else ""
    held.dc = action.dc
    held.clock = actor.id
    held.left = riders.lasts(use)
    if "Extended Spell" in use.extras:
        held.gives = ["advantage: save against losing Concentration"]
    effects.give(telling, actor, held)


def _force_saves(telling: Telling, actor: Person, use: Use, targets: list[Person]) -> None:
    """Each saves in turn, and then the damage is rolled once for them all."""
    action = use.action
    spared = _spared(telling, actor, use, targets)
    saved: dict[int, bool] = {}
    for target in (each for each in targets if not harm.is_dead(each)):
        if target in spared:
            telling.result(target, "Spared.")
        elif action.does == "enthrall" and _is_being_fought(telling, actor, target):
            telling.result(target, "Too busy fighting to listen.")
        elif action.does == "sleep" and _never_sleeps(target):
            telling.result(target, "Unaffected.")
        elif (
            action.does == "wrestle" and derived.size(target.sheet) > derived.size(actor.sheet) + 1
        ):
            telling.result(target, "Too large for that.")
        else:
            saved[target.id] = _saves(telling, actor, use, target, is_first=not saved)
    is_potent = action.level == 0 and features.has(actor.sheet, "Potent Cantrip")
    half = action.half or is_potent
    amounts = {}
    if saved and (half or not all(saved.values())):
        amounts = riders.rolled(telling, actor, use, _spell_damage(actor, use))
        telling.blast = harm.in_words(amounts)
    for target in (each for each in targets if each.id in saved):
        taken = riders.after_a_save(
            target, action.save or "", amounts, saved=saved[target.id], half=half
        )
        if amounts and half and saved[target.id] and not taken:
            telling.result(target, "Evasion: no damage.")
        dealt = _damage(telling, actor, use, target, taken)
        if saved[target.id]:
            if action.does == "inure":
                _inure(telling, actor, action, target)
            if action.lesser:
                riders.afflict(telling, actor, use, target, action.lesser, action.name)
            continue
        if action.does == "unsettle" and (held := effects.concentration(target)):
            effects.end(telling, target, held)
        if action.does == "dust" and derived.is_at_zero(target.sheet):
            harm.kill(telling, target)
        if action.does == "moonlight" and (shape := effects.named(target, derived.WILD_SHAPE)):
            effects.end(telling, target, shape)
        if action.does == "wither":
            harm.drain(telling, target, min(dealt, derived.hit_points(target.sheet) - 1))
        if rider := action.rider:
            if (
                rider.repeats
                and "Heightened Spell" in use.extras
                and target.id == next(iter(saved))
            ):
                rider = rider.model_copy(update={"gives": [*rider.gives, "is: heightened"]})
            riders.afflict(telling, actor, use, target, rider)
    is_for_them_alone = action.rider and not (action.again or action.own or action.lesser)
    if action.concentration and is_for_them_alone and action.targets < AREA and all(saved.values()):
        let_go(telling, actor)


def let_go(telling: Telling, actor: Person) -> None:
    """A spell that took hold of nobody leaves nothing to concentrate on."""
    if held := effects.concentration(actor):
        effects.end(telling, actor, held, quietly=True)


def _inure(telling: Telling, actor: Person, action: Action, target: Person) -> None:
    """One who has saved against it is safe from it for a day."""
    name = f"Used to {action.name}"[:64]
    effect = Effect(name=name, gives=["is: inured"], source=actor.id, way=action.name[:40])
    effect.clock = target.id
    effect.left = effects.DAY
    effects.give(telling, target, effect)


def _is_being_fought(telling: Telling, actor: Person, target: Person) -> bool:
    return bool(telling.table.encounter) and not allied(telling.table, actor, target)


def _never_sleeps(target: Person) -> bool:
    return riders.is_an_elf(target) or "Exhaustion" in derived.immunities(target.sheet)


def _spared(telling: Telling, actor: Person, use: Use, targets: list[Person]) -> list[Person]:
    most = max(1, derived.modifier(actor.sheet, "Cha")) if "Careful Spell" in use.extras else 0
    return [each for each in targets if allied(telling.table, actor, each)][:most]


def _saves(telling: Telling, actor: Person, use: Use, target: Person, *, is_first: bool) -> bool:
    action = use.action
    assert action.save is not None
    against = riders.conditions_of(action.rider, use.chosen_way)
    abilities: list[Ability] = ["Str", "Dex"] if action.does == "wrestle" else [action.save]
    tests = [d20.save(target, each, against, magic=action.is_magic) for each in abilities]
    test = max(tests, key=lambda each: derived.total(each.parts))
    test.goal = derived.dc(actor.sheet, action)
    test.goal_is_kept = telling.is_kept(actor)
    if action.does == "blight" and target.sheet.kind == "Plant":
        test.fails = "a Plant"
    if action.does == "shatter" and target.sheet.kind == "Construct":
        test.downs.append("a Construct")
    if test.what == words.save("Dex") and aiming.cover(use) and action.does != "no cover":
        test.parts.append(Part(amount=aiming.cover(use), label="Cover"))
    if is_first and "Heightened Spell" in use.extras:
        test.downs.append("Heightened Spell")
    if action.does == "charm" and _is_being_fought(telling, actor, target):
        test.ups.append("being fought")
    is_grave = bool(action.rider) and against != ["Prone"]
    told = d20.forced_save(telling, test, is_worth_resisting=is_grave)
    telling.forced.append(told)
    return told.went_well


def _spell_damage(actor: Person, use: Use, target: Person | None = None) -> list[riders.Share]:
    shares = riders.shares(actor, use, target)
    for effect, value in actor.sheet.tagged("damage"):
        if shares and value.startswith("-"):
            shares.append(riders.tagged(effect.name, value, shares[0].kind))
    return shares


def _damage(
    telling: Telling, actor: Person, use: Use, target: Person, amounts: dict[str, int]
) -> int:
    if not amounts:
        return 0
    telling.say(target, harm.in_words(amounts))
    critical = use.action.does == "smite" and actor.sheet.turn.critical
    knocks_out = use.action.does == "smite" and attacks.KNOCK_OUT in use.extras
    dealt = harm.deal(telling, target, amounts, actor, critical=critical, knocks_out=knocks_out)
    attacks.feed(telling, actor, use, target, dealt)
    return dealt


def _without_a_roll(telling: Telling, actor: Person, use: Use, targets: list[Person]) -> None:
    action = use.action
    if action.damage and targets:
        _unerring(telling, actor, use, targets)
    if action.heal and targets:
        roll = _healing(actor, action)
        rolled = max(0, telling.roll(actor, "Healing", roll))
        for target in targets:
            amount = roll.many * roll.sides + roll.bonus if target.sheet.is_("hopeful") else rolled
            telling.say(target, f"Healed for {amount}")
            harm.heal(telling, target, amount)
    if action.temporary and targets:
        roll = dice.read(action.temporary)
        is_vigorous = action.name == "False Life" and features.has(actor.sheet, "Fiendish Vigor")
        amount = telling.roll(actor, "Temporary HP", roll, least=roll.sides if is_vigorous else 1)
        amount += derived.modifier_for(actor.sheet, action) if action.adds_modifier else 0
        for target in targets:
            harm.give_temporary(telling, target, amount)
    if action.level is None and action.casts and action.rider:
        _move_the_mark(telling, actor, action)
    for target in targets:
        for name in action.cures:
            _cure(telling, target, use.chosen_way if name == WAY else name, is_all=name != WAY)
        if action.rider:
            riders.afflict(telling, actor, use, target, action.rider)
        if action.does == "lore" and features.has(actor.sheet, "Hunter's Lore"):
            _tell_weaknesses(telling, target)


def _cure(telling: Telling, target: Person, name: str, *, is_all: bool) -> None:
    if name in words.CONDITIONS and not effects.cure(telling, target, name) and not is_all:
        telling.result(target, f"Isn't {name}.")


def _move_the_mark(telling: Telling, actor: Person, action: Action) -> None:
    for other in telling.table.characters:
        for effect, _dice in other.sheet.tagged("mark"):
            if (effect.name, effect.source) == (action.casts, actor.id):
                effects.end(telling, other, effect, quietly=True)


def _tell_weaknesses(telling: Telling, target: Person) -> None:
    sheet = target.sheet
    lists = {
        "Immune to": derived.immunities(sheet),
        "Resists": derived.resistances(sheet),
        "Vulnerable to": sheet.vulnerable,
    }
    known = [f"{label} {', '.join(names)}." for label, names in lists.items() if names]
    telling.result(target, " ".join(known) or "No Immunity, Resistance or Vulnerability.")


def _unerring(telling: Telling, actor: Person, use: Use, targets: list[Person]) -> None:
    """Darts strike together, so one roll serves them all, and each target takes theirs as one."""
    action = use.action
    critical = action.does == "smite" and actor.sheet.turn.critical
    shares = _spell_damage(actor, use, targets[0])
    amounts = riders.rolled(telling, actor, use, shares, critical=critical)
    for place, target in enumerate(targets):
        darts = len(range(place, action.rays, len(targets))) if action.rays > 1 else 1
        is_a_missile = riders.title(action) == "Magic Missile"
        if is_a_missile and (target.sheet.is_("shielded") or defences.cast_shield(telling, target)):
            telling.say(target, "Shield stops the darts.")
        else:
            _damage(telling, actor, use, target, {kind: n * darts for kind, n in amounts.items()})


def _healing(actor: Person, action: Action) -> Roll:
    roll = dice.read(action.heal or "0")
    if action.adds_modifier:
        roll = roll.plus(derived.modifier_for(actor.sheet, action))
    if action.level and not action.casts and features.has(actor.sheet, "Disciple of Life"):
        roll = roll.plus(2 + action.level)
    return roll
