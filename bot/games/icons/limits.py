"""What stands between a character and an action: their state, their panel, and limits on use.

The `check_` functions change nothing, so a card can ask them what to offer.
"""

from bot.games.icons import (
    bodies,
    borrowed,
    declaring,
    harm,
    levels,
    pointless,
    points,
    resolving,
    team,
    wards,
    wizardry,
    worlds,
)
from bot.games.icons.catalogue import TAGGED, Use
from bot.games.icons.levels import Held
from bot.games.icons.rolling import Effort
from bot.games.icons.state import Action, Effect, IconsTable, Person, Power
from bot.rules import turns
from bot.rules.builder import allied
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact
from bot.rules.table import Act
from bot.rules.text import counted

FREE_HEALINGS = 2
SIDE_ACTION = "side action"
"""Marks a panel in which something free has been done."""


def conscious(character: Person) -> Person:
    if levels.is_down(character.sheet):
        raise RuleError(f"{character.name} is unconscious, and can act once they have Stamina.")
    return character


def able(table: IconsTable, character: Person, *, leaving: bool = False) -> Person:
    """A possessor who is `leaving` a host isn't kept there by the host's state."""
    conscious(character)
    if state := levels.helpless(character.sheet) if leaving else bodies.helpless(table, character):
        raise RuleError(
            f"{character.name} can't act in this state: {state}. /sheet shows for how long."
        )
    mind = bodies.mind_of(table, character)
    if resolving.owed(table, mind):
        raise RuleError(
            f"An attack on {character.name} is waiting. Defend first.",
            resolving.defend_button(mind),
        )
    return character


def unpinned(character: Person) -> Person:
    if any(each.pinned for each in levels.conditions(character.sheet)):
        raise RuleError(
            f"{character.name} is in a complete hold, and can only attack with escaping."
        )
    return character


def unpossessed(table: IconsTable, hero: Person) -> Person:
    if bodies.mind_of(table, hero) is not hero:
        raise RuleError(f"{hero.name} is possessed, and can act again once that ends.")
    return hero


def has_room(table: IconsTable, actor: Person, *, attack: bool) -> bool:
    """One action a panel, or several attacks with Fast Attack."""
    mind = bodies.mind_of(table, actor)
    if turns.seat_of(table, mind) is None:
        return True
    done = mind.sheet.used.get("page", [])
    speed = levels.modified(actor.sheet, "attacks", 1).value
    needed = done.count("action") + (not attack) + -(-(done.count("attack") + attack) // speed)
    copies = actor.sheet.effect("duplicates")  # The first release kept only a count.
    return needed <= 1 + (copies.level if copies else 0)


def is_spent(table: IconsTable, actor: Person) -> bool:
    return not has_room(table, actor, attack=True)


def check_panel(table: IconsTable, actor: Person, *, attack: bool = False) -> None:
    mind = bodies.mind_of(table, able(table, actor))
    turns.require_here(table, mind)
    if turns.seat_of(table, mind):
        turns.free_to_act(table, mind)
    if not has_room(table, actor, attack=attack):
        speed = levels.modified(actor.sheet, "attacks", 1).value
        allowed = counted(speed, "attack") if attack else "one action"
        raise RuleError(
            f"{actor.name} has {allowed} a panel, and has used that. End it with /turn done."
        )


def take_panel(table: IconsTable, act: Act, actor: Person, *, attack: bool = False) -> None:
    check_panel(table, actor, attack=attack)
    mind = bodies.mind_of(table, actor)
    actor.sheet.end("adapting")
    turns.begin_action(table, act, mind)
    if turns.seat_of(table, mind):
        mind.sheet.used.setdefault("page", []).append("attack" if attack else "action")


def end_if_spent(table: IconsTable, actor: Person, entry: Entry) -> Entry:
    """After a typed action. A card has a button for each way."""
    if table.settings.panel_ends == "by itself" and is_spent(table, actor):
        turns.end_with(table, bodies.mind_of(table, actor), entry)
    return entry


def check_foresight(actor: Person) -> None:
    level = levels.modified(actor.sheet, "foresight").value
    if actor.sheet.used.get("issue", []).count("foresight") >= level:
        raise RuleError(
            f"Precognition {level} allows that {counted(level, 'time')} an issue. Wait for another."
        )


def foresee(actor: Person) -> None:
    check_foresight(actor)
    actor.sheet.used.setdefault("issue", []).append("foresight")


def check_use(table: IconsTable, actor: Person, held: Held | None, way: Use) -> None:
    """All that doesn't depend on a target."""
    if not way.undoes:
        conscious(actor)
    if held and held.spent and not way.upkeep:
        raise RuleError("That stunt is spent. You can still keep up or end what it did.")
    if held and not way.upkeep and borrowed.is_only_shared(actor.sheet, held.power.title):
        raise RuleError(
            f"{actor.name} is unseen only while touched, and can't pass that on. "
            "Choose another action."
        )
    if held and way.while_on and not held.on:
        raise RuleError(f"{held.power.title} is off. Turn it on first.")
    if not way.reflex:
        lets_go = way.upkeep and not way.touch
        if not (way.against == "hold" or way.unheld or lets_go):
            unpinned(actor)
        able(table, actor, leaving=lets_go and held is not None and held.power.name == bodies.POWER)
    if way.against == "hold":
        harm.hold_to_escape(actor)
    worlds.check_use(actor, held, way)
    reshapes = any(step.on == "self" for step in way.moderate)
    if reshapes and held and held.power.name in levels.SHIFTERS and levels.is_reshaped(actor.sheet):
        raise RuleError(f"Someone else has picked {actor.name}'s shape. /sheet shows for how long.")
    if not way.free:
        check_panel(table, actor, attack=way.is_attack)
    if way.whole_panel and SIDE_ACTION in bodies.mind_of(table, actor).sheet.used.get("page", []):
        raise RuleError(f"That takes a whole panel, and {actor.name} has begun this one. Wait.")
    if held:
        if not way.upkeep:
            wizardry.check_stand_in(
                table, actor, held, maintaining=way.is_maintained, anew=way.is_attack
            )
        _check_power(table, actor, held.power, way)
    if not way.has_target:
        pointless.check_first_step(table, actor, held.power if held else None, way, actor)


def check_target(
    table: IconsTable, actor: Person, power: Power | None, way: Use, target: Person
) -> None:
    if way.per == "subject" and levels.is_dead(target.sheet):
        raise RuleError(f"{target.name} is dead. Only the GM can change that, with /heal.")
    holds = [e for e in harm.grips(actor, target, ["complete hold"]) if e.subject != harm.BONDS]
    if way.holding and not holds:
        raise RuleError(
            f"That takes a complete hold on {target.name}. Attack with wrestling first."
        )
    if way.on and not harm.grips(actor, target, way.on):
        raise RuleError(f"{target.name} isn't under that power yet. Use it on them first.")
    known = not declaring.is_unknown(table, actor, target)
    if known and (ghost := worlds.apart(actor, way, target)):
        raise worlds.out_of_touch(actor, ghost)
    if known and worlds.is_beyond_help(actor, way, target):
        raise RuleError(f"{target.name} can't be touched as they are. Choose another target.")
    if way.bodily and bodies.has_merged(table, target):
        raise RuleError(f"{target.name} has merged with their host, and has no body to reach.")
    if way.against == "power" and known and not levels.powers(target.sheet):
        raise RuleError(f"{target.name} has no power that is working. Choose another target.")
    if bodies.possesses(way) and bodies.body_of(table, actor) is not actor:
        raise RuleError(f"{actor.name} has a host already. Use hold to keep it, or release it.")
    if bodies.possesses(way) and (
        target.sheet.effect("possessing") or target.sheet.effect("possessed")
    ):
        raise RuleError(f"{target.name}'s own mind isn't at home. Choose another target.")
    pointless.check_first_step(table, actor, power, way, target)
    if (cost := price(actor, power, way, target)) and (mind := bodies.mind_of(table, actor)).owner:
        points.require(table, mind, cost)


def check_patient(table: IconsTable, medic: Person, patient: Person) -> None:
    if not patient.sheet.effect("dying"):
        raise RuleError(f"{patient.name} isn't dying. Restore Stamina with /heal or a power.")
    if worlds.is_too_small(medic, patient) and not declaring.is_unknown(table, medic, patient):
        raise RuleError(f"{medic.name} is too small to tend to {patient.name}. Grow back first.")
    if medic.sheet.mindless and patient.sheet.effect("afflicted"):
        raise RuleError(f"{medic.name} has no mind to treat an Affliction with. Send someone else.")


def check_effort(table: IconsTable, actor: Person, action: Action, effort: Effort) -> None:
    way = action.use
    mind = bodies.mind_of(table, actor)
    if _is_retry(actor, action) and not mind.owner:
        points.require_resolve(mind, "Trying again takes one, so choose another action.")
    if _is_retry(actor, action) and mind.owner and not effort.determined:
        other = " For another, name it as subject." if way.by_subject else ""
        raise RuleError(
            f"That has failed once this chapter. Trying again takes determined effort.{other}"
        )
    target = table.character(action.target or action.actor)
    known = not declaring.is_unknown(table, actor, target)
    if known and is_barred(actor, action, target) and not tags_target(table, action, effort):
        theirs, ours = _wills(actor, action, target)
        raise RuleError(
            f"{target.name}'s Willpower {theirs} isn't below {ours}. "
            "Tag one of their aspects, with aspect."
        )
    if mind.owner and (cost := price(actor, action.power, way, target) + (way.per == "issue")):
        points.require(table, mind, cost + (effort.determined is not None and effort.pool == "own"))
    if len(table.threats) >= resolving.THREAT_LIMIT and resolving.hero_defends(table, action):
        raise RuleError(
            f"Up to {resolving.THREAT_LIMIT} attacks can wait. Roll some with /icons defend."
        )


def _is_retry(actor: Person, action: Action) -> bool:
    """At a level that needs no roll, an earlier failure is no hindrance."""
    has_failed = action.failure_mark in actor.sheet.used.get("chapter", [])
    return action.use.retry and action.rolled and has_failed


def is_barred(actor: Person, action: Action, target: Person) -> bool:
    """Some powers work on a will as strong as their own only through one of its aspects."""
    theirs, ours = _wills(actor, action, target)
    return action.use.barred and theirs >= ours and TAGGED not in action.kinds


def tags_target(table: IconsTable, action: Action, effort: Effort) -> bool:
    """A villain's aspects are secret, so any but the tagger's own is taken to be one of them."""
    if not (effort.aspect and action.target):
        return False
    mind = bodies.mind_of(table, table.character(action.actor))
    ours = [*mind.sheet.qualities, *mind.sheet.challenges]
    if mind.owner and not table.character(action.target).owner:
        ours += team.qualities(table)
    return not exact(effort.aspect, ours)


def _wills(actor: Person, action: Action, target: Person) -> tuple[int, int]:
    level, _why = wards.resisted(target.sheet, action.level + action.resisted, action.kinds)
    ours = max(level, levels.ability(actor.sheet, "willpower").value)
    return levels.ability(target.sheet, "willpower").value, ours


def price(actor: Person, power: Power | None, way: Use, target: Person) -> int:
    """The Determination that is paid before the roll."""
    if power is None:
        return 0
    healed = actor.sheet.used.get("day", []).count(f"{power.name} {target.id}")
    costs = sum(step.do == "pay" and step.applies(power.tags) for step in way.costs)
    return costs + (way.per == "subject" and healed >= FREE_HEALINGS)


def is_willing(table: IconsTable, actor: Person, target: Person) -> bool:
    return allied(table, bodies.mind_of(table, actor), target) or levels.is_down(target.sheet)


def spend_action(
    table: IconsTable,
    act: Act,
    entry: Entry,
    actor: Person,
    held: Held | None,
    declared: list[Action],
    effort: Effort,
) -> None:
    first = declared[0]
    way = declared[0].use
    check_use(table, actor, held, way)
    for action in declared:
        if action.target:
            check_target(table, actor, action.power, way, table.character(action.target))
        check_effort(table, actor, action, effort)
    waiting = sum(resolving.hero_defends(table, action) for action in declared)
    if len(table.threats) + waiting > resolving.THREAT_LIMIT:
        raise RuleError(f"Up to {resolving.THREAT_LIMIT} attacks can wait. Name fewer targets.")
    if not way.free:
        take_panel(table, act, actor, attack=way.is_attack)
    elif way.is_side_action:
        act_on_the_side(table, actor)
    if _is_retry(actor, first) and bodies.mind_of(table, actor).owner is None:
        entry.notes.append(f"Trying again takes Determination. {points.VILLAIN_PAYS}")
    if held and not way.upkeep:
        wizardry.count_stand_in(table, actor, held)
        if lent := declaring.lent(actor, held.power):
            _use_up(table, entry, actor, lent)
        if not lent or way.per == "subject":
            _count(table, entry, actor, first)


def act_on_the_side(table: IconsTable, actor: Person) -> None:
    actor.sheet.end("adapting")
    mind = bodies.mind_of(table, actor)
    if turns.seat_of(table, mind) and SIDE_ACTION not in mind.sheet.used.get("page", []):
        mind.sheet.used.setdefault("page", []).append(SIDE_ACTION)


def _use_up(table: IconsTable, entry: Entry, actor: Person, lent: Effect) -> None:
    """What was absorbed is one charge, whichever way it is spent. Each stunt was paid for."""
    if lent.name == "absorbed":
        actor.sheet.end("absorbed")
        harm.lose(table, entry, actor, lent.healed)
    else:
        actor.sheet.effects.remove(lent)


def _check_power(table: IconsTable, actor: Person, power: Power, way: Use) -> None:
    sheet = actor.sheet
    name = power.title
    mind = bodies.mind_of(table, actor)
    if power.rule.called and not power.choice:
        raise RuleError(f"Say which kind of {power.name} it is first, with /icons choices.")
    if way.does("boost"):
        pointless.check_boost(sheet, power)
    if mind is not actor and (way.does("summon") or way.does("animate") or bodies.possesses(way)):
        raise RuleError(f"{name} doesn't work through a host. Choose another action.")
    if way.against == 0 and not sheet.effect("stunned"):
        raise RuleError(f"{name} is up by itself. This test is for when you are stunned.")
    if way.against == 0 and sheet.effect("field"):
        raise RuleError(f"{name} has been tested for this stun already. Wait for it to end.")
    if mind.owner and (cost := price(actor, power, way, actor) + (way.per == "issue")):
        points.require(table, mind, cost)
    if lent := declaring.lent(actor, power):
        if lent.name == "absorbed" and not _is_due(table, mind, lent):
            raise RuleError(f"What {actor.name} absorbed is for their next panel. Wait for it.")
        return
    if way.per == "issue":
        check_foresight(actor)
    if way.per == "chapter" and name in sheet.used.get("chapter", []):
        raise RuleError(f"{name} works once a chapter. The GM starts one with /icons chapter.")


def _is_due(table: IconsTable, mind: Person, charge: Effect) -> bool:
    """Whether the panel has come that it was kept for. Outside a fight, any time will do."""
    seat = turns.seat_of(table, mind)
    if seat is None:
        return True
    return charge.pages == 1 and not seat.acted and turns.turn_seat(table, mind) in turns.up(table)


def _count(table: IconsTable, entry: Entry, actor: Person, action: Action) -> None:
    per = action.use.per
    used = actor.sheet.used
    mind = bodies.mind_of(table, actor)
    if per == "issue":
        foresee(actor)
    elif per == "chapter":
        used.setdefault("chapter", []).append(action.name)
    elif per == "subject":
        mark = f"{action.plain_name} {action.target}"
        if used.setdefault("day", []).count(mark) < FREE_HEALINGS:
            used["day"].append(mark)
        elif mind.owner:
            points.spend(table, entry, mind, 1)
        else:
            entry.notes.append(f"Another use today takes Determination. {points.VILLAIN_PAYS}")
