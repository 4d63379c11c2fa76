"""Using an action from start to end: its price, the Reactions that it draws, and its effects."""

import re
from dataclasses import replace

from bot.games.dnd import (
    d20,
    derived,
    economy,
    effects,
    harm,
    nearness,
    orders,
    powers,
    repertoire,
    resolving,
    resources,
    specials,
    spells,
    uses,
    weapons,
)
from bot.games.dnd.actions import Action, Damage
from bot.games.dnd.state import MOST_EXHAUSTION, DndTable, Person, Turn
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import Price, Use
from bot.rules import access, groups, secrecy
from bot.rules.entry import entry_about
from bot.rules.errors import RuleError
from bot.rules.record import BY_ORDER
from bot.rules.registry import features
from bot.rules.table import Act
from bot.rules.text import counted

TWO_HANDS = "Two hands"
_SIGHT = 60
_THUNDER = Action(
    name="Storm's Thunder", damage=[Damage(dice="1d8", kind="Thunder")], pool="Storm's Thunder"
)


def require_able(actor: Person) -> None:
    if actor.sheet.exhaustion >= MOST_EXHAUSTION:
        raise RuleError(f"{actor.name} has died of Exhaustion. Do…, on their sheet, can lower it.")
    if harm.is_dead(actor):
        raise RuleError(f"{actor.name} is dead. The GM can bring them back with /heal.")
    if effects.is_incapacitated(actor):
        raise RuleError(f"{actor.name} is Incapacitated, and can't act until that ends.")


def require_legal(table: DndTable, act: Act, actor: Person, use: Use) -> None:
    """Apart from its price, and whether the turn has time for it."""
    action = use.action
    if action.aim == "self":
        use.targets = [actor]
    if action.needs_a_target and not use.targets and not action.can_wait:
        secrecy.require_revealed(actor)
        raise RuleError(f"{action.name} needs a target. Pick one.")
    has_fallen = [orders.has_done(each, harm.JUST_FELL) for each in use.targets]
    if (action.attack or action.routine) and has_fallen and all(has_fallen):
        raise RuleError("Their target has just fallen. Pick another.")
    others = [each for each in (*use.targets, use.second) if each and each is not actor]
    if others:
        secrecy.require_revealed(actor, *others)
    for other in others:
        access.require_in_reach(table, act, actor, other)
    charmers = {each.source for each in actor.sheet.effects if "Charmed" in each.gives}
    for other in others if action.aim == "foe" else ():
        if other.id in charmers:
            raise RuleError(f"{actor.name} is Charmed by {other.name}. Pick another target.")
    if _lacks_a_potion(table, actor, action):
        raise RuleError(f"{actor.name} has no {action.name}. The GM gives one with /item give.")
    if action.name == "Bardic Inspiration" and any(each is actor for each in use.targets):
        raise RuleError("Bardic Inspiration is for someone else. Pick another.")
    if len(use.extras & uses.METAMAGIC.keys() - {*uses.PAID_LATER}) > 1:
        raise RuleError("A spell takes one Metamagic option, besides Empowered and Seeking.")


def require_few_enough(table: DndTable, actor: Person, use: Use, price: Price) -> None:
    action = as_cast(actor, use, price).action
    most = max(action.targets, action.rays, economy.swings(table, actor, action))
    if use.targets[most:] and not action.routine:
        raise RuleError(f"{action.name} takes up to {counted(most, 'target')} here. Pick fewer.")


def as_cast(actor: Person, use: Use, price: Price) -> Use:
    """With the figures that its slot and its options give it."""
    action = use.action
    if price.level and not action.casts:
        action = spells.at_level(action, min(9, price.level + ("Twinned Spell" in use.extras)))
    if action.second and use.chosen_way in action.ways[1:]:
        action = action.but(rider=action.second)
    if TWO_HANDS in use.extras and "Versatile" in action.properties:
        action = weapons.in_two_hands(actor.sheet, action)
    return replace(use, action=action)


def begin(table: DndTable, act: Act, actor: Person, made: list[Use]) -> Telling:
    aimed = {each.id: each for use in made for each in use.targets if each is not actor}
    names = ", ".join(dict.fromkeys(use.action.name for use in made))
    at = f" → {groups.names(aimed.values(), most=3)}" if aimed else ""
    entry = entry_about(actor, f"{actor} · {names}{at}")
    entry.about += aimed
    telling = Telling(table, act, entry)
    if not economy.is_counted(table, actor):
        turn = actor.sheet.turn
        actor.sheet.turn = Turn(hit=turn.hit, critical=turn.critical, was_a_shot=turn.was_a_shot)
        effects.end_the_brief(telling, actor)
    return telling


def do(telling: Telling, actor: Person, use: Use) -> None:
    """It has been checked. If what came before it has made it impossible, nothing is spent."""
    table = telling.table
    if effects.is_incapacitated(actor) or not uses.can_pay(table, actor, use):
        return
    is_a_blow = use.action.attack and not use.action.can_wait
    if is_a_blow and resolving.next_target(telling, use) is None:
        return
    if _would_take_a_second_slot(table, actor, use):
        telling.result(actor, f"Has spent a slot this turn, so {use.action.name} isn't cast.")
        return
    if use.action == powers.POTION:
        for feature in features():
            feature.use_up(table, actor, use.action.name)
        telling.result(actor, f"Uses up a {use.action.name}.")
    economy.spend_time(actor, use)
    _pay_and_resolve(telling, actor, use)
    _answer_the_damage(telling)


def _would_take_a_second_slot(table: DndTable, actor: Person, use: Use) -> bool:
    has_cast = orders.has_done(actor, economy.SLOT) and effects.is_their_turn(table, actor)
    return has_cast and bool(uses.price(table, actor, use).slot)


def _pay_and_resolve(telling: Telling, actor: Person, use: Use) -> None:
    price = uses.price(telling.table, actor, use)
    use = as_cast(actor, use, price)
    is_countered = _is_countered(telling, actor, use)
    for name, amount in price.pools.items():
        if not (is_countered and name == price.slot):
            telling.spend(actor, name, amount)
    if is_countered:
        if use.action.concentration and (earlier := effects.concentration(actor)):
            effects.end(telling, actor, earlier)
        return
    if price.slot and not use.is_reaction:
        orders.mark(actor, economy.SLOT)
    if use.action.text:
        telling.entry.note(use.action.text, secret=telling.is_kept(actor))
    resolving.resolve(telling, actor, use)
    if use.action.does == "smite":
        actor.sheet.turn.hit = None
        if use.action.concentration and not any(
            each.sustained for each in use.targets[0].sheet.effects
        ):
            resolving.let_go(telling, actor)
    if use.action.does == "rout" and telling.forced and not telling.forced[-1].went_well:
        _flee(telling, telling.forced[-1].who)
    _go_through_its_routine(telling, actor, use)


def _flee(telling: Telling, victim: Person) -> None:
    """It takes their Reaction."""
    is_able = effects.can_move(victim) and not effects.is_incapacitated(victim)
    if is_able and not orders.has_done(victim, orders.REACTION):
        orders.mark(victim, orders.REACTION)
        telling.result(victim, "Runs as far away as they can.")
        victim.sheet.turn.marks = [
            each for each in victim.sheet.turn.marks if each not in ("moved", orders.DISENGAGED)
        ]
        provoke(telling, victim, moves_away=True)


def _go_through_its_routine(telling: Telling, actor: Person, use: Use) -> None:
    known = repertoire.of(actor) if use.action.routine else {}
    for step in filter(None, map(known.get, use.action.routine)):
        part = replace(use, action=step.but(time="free", routine=[]), level=None)
        if step.aim == "self":
            part.targets = [actor]
        elif not step.attack:
            fit = [each for each in use.targets if _is_open_to(each, step)]
            part.targets = fit[: step.targets]
        has_a_target = resolving.next_target(telling, part) if step.attack else part.targets
        is_able = uses.can_pay(telling.table, actor, part) and not effects.is_incapacitated(actor)
        if has_a_target and is_able:
            _pay_and_resolve(telling, actor, part)


def _is_open_to(target: Person, step: Action) -> bool:
    has_what_it_needs = not step.needs or effects.conditions(target) & {*step.needs}
    return bool(has_what_it_needs) and not harm.is_out(target)


def _is_countered(telling: Telling, caster: Person, use: Use) -> bool:
    table = telling.table
    level = use.action.level
    if not level or "Subtle Spell" in use.extras or use.is_reaction or secrecy.any_hidden(caster):
        return False
    order = "Counterspell" if level >= 3 else orders.LESSER_SPELLS
    for foe in nearness.foes(table, caster):
        counter = repertoire.spell(foe, "Counterspell")
        can_see = (nearness.feet(table, foe, caster, planned=False) or 0) <= _SIGHT
        can_see = can_see and effects.can_see(foe, caster)
        if not (counter and can_see and orders.will_react(table, foe, order)):
            continue
        if not uses.can_pay(table, foe, Use(counter)):
            continue
        for name, amount in uses.price(table, foe, Use(counter)).pools.items():
            telling.spend(foe, name, amount)
        orders.mark(foe, orders.REACTION)
        telling.result(foe, f"Casts Counterspell, {BY_ORDER}.")
        test = d20.save(caster, "Con", magic=True)
        test.goal = derived.dc(foe.sheet, counter)
        test.goal_is_kept = telling.is_kept(foe)
        if not d20.forced_save(telling, test, is_worth_resisting=True).went_well:
            telling.result(caster, f"{use.action.name} is countered. No slot is spent.")
            return True
        telling.result(caster, f"{use.action.name} gets through.")
    return False


def _aside(telling: Telling) -> Telling:
    """For someone else's Reaction, whose rolls don't give the card its title."""
    return Telling(telling.table, telling.act, telling.entry, working=telling.working)


def _answer_the_damage(telling: Telling) -> None:
    table = telling.table
    for victim, source in telling.struck[telling.answered :]:
        if harm.is_out(source) or (victim.owner is None) == (source.owner is None):
            continue
        for name in ("Hellish Rebuke", _THUNDER.name):
            answer = _THUNDER if name == _THUNDER.name else repertoire.spell(victim, name)
            if answer and orders.will_react(table, victim, name):
                use = Use(answer, [source], is_reaction=True)
                if uses.can_pay(table, victim, use):
                    telling.result(victim, f"{name}, {BY_ORDER}.")
                    economy.spend_time(victim, use)
                    _pay_and_resolve(_aside(telling), victim, use)
    telling.answered = len(telling.struck)


def provoke(telling: Telling, mover: Person, *, moves_away: bool = False) -> None:
    """Their move takes them out of reach of some foes, who strike as they go."""
    table = telling.table
    if orders.has_done(mover, "moved") or secrecy.any_hidden(mover):
        return
    foes = left_behind(table, mover, moves_away=moves_away)
    if not (foes or moves_away):
        return
    orders.mark(mover, "moved")
    is_careful = {orders.DISENGAGED, specials.SHIFTED} & {*mover.sheet.turn.marks}
    body = derived.beast(mover.sheet) or mover.sheet
    is_nimble = is_careful or {"Flyby", "Agile"} & {*body.features}
    if not (is_nimble or "Invisible" in effects.conditions(mover)):
        for foe in foes:
            _strike_in_passing(telling, foe, mover)
    if foes and (effects.is_incapacitated(mover) or not effects.can_move(mover)):
        nearness.stay_put(table, mover)
    else:
        effects.stop_fighting(table, mover)


def left_behind(table: DndTable, mover: Person, *, moves_away: bool) -> list[Person]:
    """The foes whose reach their turn's move takes them out of."""
    found = []
    for foe in nearness.foes(table, mover):
        before = nearness.feet(table, mover, foe, planned=False)
        after = nearness.feet(table, mover, foe)
        if before is not None and after is not None and before != after:
            has_left = before <= _reach(foe) < after
        else:
            is_going = moves_away or nearness.changes_zone(table, mover, foe)
            has_left = is_going and nearness.is_beside(table, mover, foe, planned=False)
        if has_left:
            found.append(foe)
    return found


def _reach(character: Person) -> int:
    blow = melee_attack(character)
    if blow and (written := re.search(r"reach (\d+)", blow.figures)):
        return int(written[1])
    return 10 if blow and "Reach" in blow.properties else 5


def _strike_in_passing(telling: Telling, foe: Person, mover: Person) -> None:
    if (
        derived.is_at_zero(mover.sheet)
        or foe.sheet.is_("addled")
        or "Blinded" in effects.conditions(foe)
    ):
        return
    if any("Charmed" in each.gives and each.source == mover.id for each in foe.sheet.effects):
        return
    blow = melee_attack(foe)
    if blow and orders.will_react(telling.table, foe, orders.OPPORTUNITY):
        telling.result(foe, f"{orders.OPPORTUNITY}, {BY_ORDER}.")
        use = Use(blow.but(attack="melee"), [mover], is_reaction=True)
        economy.spend_time(foe, use)
        aside = _aside(telling)
        resolving.resolve(aside, foe, use)
        _answer_the_damage(aside)


def melee_attack(character: Person) -> Action | None:
    """Their first that costs nothing."""
    for action in repertoire.of(character).values():
        is_free = not (action.uses or action.pool or action.is_magic)
        if action.attack in ("melee", "either") and action.time == "action" and is_free:
            return action
    return None


def smite_target(table: DndTable, actor: Person, smite: Action) -> Person | None:
    """Whom they have just hit, if that blow suits the spell and they can still be hurt."""
    turn = actor.sheet.turn
    target = next((each for each in table.characters if each.id == turn.hit), None)
    is_fit = not turn.was_a_shot or "Snare" in smite.properties
    return target if target and is_fit and not harm.is_out(target) else None


def can_smite_after(blow: Action, smite: Action) -> bool:
    return "Melee" in blow.properties or (blow.is_weapon and "Snare" in smite.properties)


def can_use(table: DndTable, actor: Person, action: Action) -> bool:
    """Whether it is worth offering."""
    if not uses.can_pay(table, actor, Use(action)) or _lacks_a_potion(table, actor, action):
        return False
    if action.routine and action.name != "Multiattack":
        steps = {each.name: each for each in resources.own_actions(actor.sheet)}
        limited = [steps[n] for n in action.routine if n in steps and steps[n].uses]
        return all(uses.can_pay(table, actor, Use(each)) for each in limited)
    return action.does not in ("parry", "counter")


def _lacks_a_potion(table: DndTable, actor: Person, action: Action) -> bool:
    if action != powers.POTION:
        return False
    return not any(each.carried(table, actor, action.name) for each in features())
