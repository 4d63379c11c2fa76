"""What stands between a character and an action: their state, their panel, and limits on use."""

from bot.games.icons import harm, levels, points, resolving
from bot.games.icons.levels import Held
from bot.games.icons.rolling import Effort
from bot.games.icons.state import Action, IconsTable, Person
from bot.rules import turns
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.table import Act
from bot.rules.text import counted

FREE_HEALINGS = 2


def conscious(character: Person) -> Person:
    if levels.is_out(character.sheet):
        raise RuleError(f"{character.name} is unconscious, and can act once they have Stamina.")
    return character


def able(character: Person) -> Person:
    if state := levels.helpless(conscious(character).sheet):
        raise RuleError(
            f"{character.name} can't act in this state: {state}. /sheet shows for how long."
        )
    return character


def unpinned(character: Person) -> Person:
    if any(each.pinned for each in levels.conditions(character.sheet)):
        raise RuleError(
            f"{character.name} is in a complete hold, and can only attack with escaping."
        )
    return character


def take_panel(table: IconsTable, act: Act, actor: Person, *, attack: bool = False) -> None:
    """One action a panel, or several attacks with Fast Attack; duplicates each add their own."""
    sheet = able(actor).sheet
    sheet.end("adapting")
    turns.begin_action(table, act, actor)
    if turns.seat_of(table, actor) is None:
        return
    done, copies = sheet.used.setdefault("page", []), sheet.effect("duplicates")
    speed = levels.modified(sheet, "attacks", 1).value
    made = done.count("attack") + attack
    needed = done.count("action") + (not attack) + -(-made // speed)
    if needed > 1 + (copies.level if copies else 0):
        allowed = counted(speed, "attack") if attack else "one action"
        raise RuleError(
            f"{actor.name} has {allowed} a panel, and has used that. End it with /turn done."
        )
    done.append("attack" if attack else "action")


def stand_in(table: IconsTable, actor: Person, held: Held, *, maintaining: bool = False) -> None:
    """The limits on a power that Wizardry supplies."""
    source, sheet = held.through, actor.sheet
    if source is None or not source.rule.any_power:
        return
    if source.choice == source.rule.needs_hands and any(
        each.held for each in levels.conditions(sheet)
    ):
        raise RuleError(f"{source.choice} needs free hands and voice. Escape the hold first.")
    kept = sum(
        h.on and h.power.rule.switch for h in levels.powers(sheet).values() if h.through == source
    )
    if maintaining and kept >= source.level:
        raise RuleError(
            f"{source.name} {source.level} maintains no more than that. Turn one off first."
        )
    if table.encounter:
        if source.name in sheet.used.setdefault("page", []):
            raise RuleError(f"{source.name} gives one use a page. Wait for the next.")
        sheet.used["page"].append(source.name)


def foresee(actor: Person) -> None:
    level, used = (
        levels.modified(actor.sheet, "foresight").value,
        actor.sheet.used.setdefault("issue", []),
    )
    if used.count("foresight") >= level:
        raise RuleError(
            f"Precognition {level} allows that {counted(level, 'time')} an issue. Wait for another."
        )
    used.append("foresight")


def spend_action(
    table: IconsTable,
    act: Act,
    entry: Entry,
    actor: Person,
    held: Held | None,
    declared: list[Action],
    effort: Effort,
) -> None:
    first, sheet = declared[0], conscious(actor).sheet
    way = first.use
    if not way.reflex:
        able(actor if way.against == "hold" else unpinned(actor))
    if way.bodily and (ghost := levels.modified(sheet, "intangible")).value:
        raise RuleError(
            f"{actor.name} can't touch the world while {ghost.source} is on. Turn it off."
        )
    if len(table.threats) + len(declared) > resolving.THREAT_LIMIT and resolving.hero_defends(
        table, first
    ):
        raise RuleError(
            f"Up to {resolving.THREAT_LIMIT} attacks can wait. Roll some with /icons defend."
        )
    if not way.free:
        take_panel(table, act, actor, attack=way.is_attack)
    if held:
        stand_in(table, actor, held)
    for action in declared:
        _check_target(table, actor, action, effort)
    lent = [
        e
        for e in sheet.effects
        if e.name in ("absorbed", "stunt") and e.power and first.power
        if e.power.title == first.name and e.level >= first.power.level
    ]
    if lent:
        sheet.end(lent[0].name)
    else:
        _count(table, entry, actor, first)
    tags = first.power.tags if first.power else set()
    if actor.owner and (
        way.per == "issue" or any(s.do == "pay" and s.applies(tags) for s in way.costs)
    ):
        points.require(table, actor, 1 + (effort.determined is not None and effort.pool == "own"))


def _check_target(table: IconsTable, actor: Person, action: Action, effort: Effort) -> None:
    way, sheet = action.use, actor.sheet
    if (
        way.retry
        and actor.owner
        and not effort.determined
        and action.failure_mark in sheet.used.get("chapter", [])
    ):
        raise RuleError("That has failed once this chapter. Trying again takes determined effort.")
    if way.does("boost") and action.power:
        normal = levels.defence(sheet, action.power.choice.lower()).value
        if action.level <= normal:
            raise RuleError(
                f"{action.power.choice} is {normal} already, so {action.name} {action.level} "
                "would add nothing. Choose another action."
            )
    if action.target is None:
        return
    target = table.character(action.target)
    if way.per == "subject" and levels.is_dead(target.sheet):
        raise RuleError(f"{target.name} is dead. Only the GM can change that, with /heal.")
    if way.does("mend") and not target.sheet.lost_strength:
        raise RuleError(f"{target.name} has lost no Strength. Leave option out to heal Stamina.")
    hold = harm.hold_on(target)
    if way.holding and not (
        hold and (hold.name, hold.by, hold.subject) == ("complete hold", actor.id, "")
    ):
        raise RuleError(
            f"That takes a complete hold on {target.name}. Attack with wrestling first."
        )
    if way.barred and not effort.aspect:
        theirs = levels.ability(target.sheet, "willpower").value
        level, _why = levels.resisted(target.sheet, action.level, action.kinds)
        ours = max(level, levels.ability(sheet, "willpower").value)
        if theirs >= ours:
            raise RuleError(
                f"{target.name}'s Willpower {theirs} isn't below {ours}. "
                "Tag one of their aspects, with aspect."
            )


def _count(table: IconsTable, entry: Entry, actor: Person, action: Action) -> None:
    per, used = action.use.per, actor.sheet.used
    if per == "issue":
        foresee(actor)
    elif per == "chapter":
        if action.name in used.setdefault("chapter", []):
            raise RuleError(
                f"{action.name} works once a chapter. The GM starts one with /icons chapter."
            )
        used["chapter"].append(action.name)
    elif per == "subject":
        mark = f"{action.name} {action.target}"
        if used.setdefault("day", []).count(mark) < FREE_HEALINGS:
            used["day"].append(mark)
        elif actor.owner:
            points.require(table, actor, 1)
            points.spend(table, entry, actor, 1)
    if action.use.against == 0 and not actor.sheet.effect("stunned"):
        raise RuleError(f"{action.name} is up by itself. This test is for when you are stunned.")
    if action.use.against == 0 and actor.sheet.effect("field"):
        raise RuleError(f"{action.name} has been tested for this stun already. Wait for it to end.")
