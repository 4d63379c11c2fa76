"""A hero's answer to a villain's attack, or to all of a mob's."""

from bot.games.icons import (
    harm,
    levels,
    limits,
    outcomes,
    resolving,
    revising,
    rolling,
    wards,
    worlds,
)
from bot.games.icons.resolving import at_mercy, defence, defences, defender, owed
from bot.games.icons.rolling import PLAIN, Effort, Test
from bot.games.icons.state import Action, IconsTable, Person
from bot.rules import access, groups, secrecy
from bot.rules.access import Who
from bot.rules.blocks import Part
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.handles import Plain, Reaction
from bot.rules.names import pick_name
from bot.rules.table import Act


def awaited(table: IconsTable, action: Action) -> Reaction:
    hero = defender(table, action)
    villain = table.character(action.actor)
    target = table.character(action.target or 0)
    ping = Ping(access.players_of(table, hero), f"Defend {hero.name}")

    def unattended(act: Act, actions: list[Action]) -> Entry:
        entry = _defend_all(table, act, actions, None, PLAIN)
        revising.pass_up(table, hero)
        return entry

    return Reaction(
        _key(action),
        hero,
        f"{hero}'s defence against {action.skill + action.bonus}",
        [ping],
        [resolving.defend_button(hero, f"Defend: {hero}")],
        drop=lambda _act: table.threats.remove(action),
        roll=lambda act: unattended(act, volley(table, action)),
        impossible=villain.retired or target.retired or secrecy.any_hidden(villain, hero),
        ends_with_scene=True,
        holds_round=True,
        before_turn=True,
        plain=Plain(ping, lambda act, _way: unattended(act, [action])),
        verb="Defend",
    )


def could_fall(table: IconsTable, hero: Person) -> bool:
    """By lost Stamina, by a killing hit, or by anything that isn't plain damage."""
    lost: dict[int, int] = {}
    for action in owed(table, hero):
        target = table.character(action.target or 0)
        way = action.use
        deeds = {step.do for degree in (1, 2, 3) for step in way.steps(degree)}
        left, _working = harm.reduced(target, action.level, action.kinds, physical=way.physical)
        harmless = {"say", "damage", "slam", "stun"} | ({"kill"} if left is None else set())
        if way.then or deeds - harmless:
            return True
        lost[target.id] = lost.get(target.id, 0) + (left or 0)
        if target.sheet.damage + lost[target.id] >= levels.stamina(target.sheet):
            return True
    return False


def _key(action: Action) -> str:
    return f"threat {action.id} {action.target}"


def catch_up(table: IconsTable, act: Act, entry: Entry) -> None:
    """An attack that waits meets its target as earlier attacks, or a stunt, have left them."""
    _follow_targets(table, entry)
    _meet_wards(table, act, entry)


def _follow_targets(table: IconsTable, entry: Entry) -> None:
    """It lapses if the power that it is aimed at has gone, or its target has left its world."""
    for action in list(table.threats):
        target = table.character(action.target or 0)
        is_lost = worlds.is_left_behind(table.character(action.actor), action, target)
        if action.use.against == "power":
            held = levels.powers(target.sheet).get(action.option)
            action.difficulty = held.power.level if held else 0
            is_lost = is_lost or held is None
        if is_lost:
            table.threats.remove(action)
            with secrecy.page_for(entry, target) as page:
                page.remark(target, f"The waiting {action.name} has no effect.")


def _meet_wards(table: IconsTable, act: Act, entry: Entry) -> None:
    """An attack that waits meets the wards that its target has now, such as one from a stunt."""
    for action in list(table.threats):
        target = table.character(action.target or 0)
        actor = table.character(action.actor)
        was = action.level
        why = wards.resist(target, action)
        if action.level == was:
            continue
        with secrecy.page_for(entry, target) as page:
            if why:
                page.remark(target, why, cause=True)
            is_closed = limits.is_barred(actor, action, target)
            if not (is_closed or wards.is_futile(actor, target, action)):
                page.remark(target, f"The waiting {action.name} is now at level {action.level}.")
                continue
            page.remark(target, f"The waiting {action.name} has no effect.")
            table.threats.remove(action)
            if action.use.on:
                blow = outcomes.Blow(table, act, page, action, actor, target)
                outcomes.run(blow, action.use.failure)


def defend(
    table: IconsTable,
    act: Act,
    who: Who | None = None,
    how: str | None = None,
    threat: int | None = None,
    effort: Effort = PLAIN,
    copied: bool = True,
) -> Entry:
    # A GM may make the plain roll for a sleeping player, but never spends their points.
    spends = effort.determined or effort.follow_ups
    hero = access.acting(table, act, who) if spends else access.managed(table, act, who)
    action = threat_to(table, hero, threat)
    action.copied = copied
    return _defend(table, act, action, how, effort)


def defend_volley(
    table: IconsTable, act: Act, who: int, how: str | None, threat: int, effort: Effort
) -> Entry:
    """Each attack has its own roll. Nothing is spent, since that is a choice for each."""
    action = threat_to(table, access.managed(table, act, who), threat)
    plain = Effort(effort.specialty, effort.modifier)
    return _defend_all(table, act, volley(table, action), how, plain)


def volley(table: IconsTable, action: Action) -> list[Action]:
    """The attacks like this one that a mob made on the same target, itself included."""

    def likeness(each: Action) -> tuple[object, ...]:
        mob = table.character(each.actor).group or -each.actor
        return mob, each.target, each.name, each.key

    return [each for each in table.threats if likeness(each) == likeness(action)]


def threat_to(table: IconsTable, hero: Person, threat: int | None) -> Action:
    for action in owed(table, hero):
        if threat in (None, resolving.FIRST, action.id):
            return action
    raise stale(f"Nothing is waiting for {hero.name}'s defence.")


def defend_determined(table: IconsTable, act: Act, who: int, threat: int) -> Entry:
    """Their best defence, with as much Determination as avoiding the attack takes."""
    return defend(table, act, who, None, threat, Effort(determined="moderate"))


def defence_test(table: IconsTable, action: Action, how: str | None, effort: Effort) -> Test:
    hero = table.character(action.target or 0)
    villain = table.character(action.actor)
    ways = {way: defence(table, action, way) for way in defences(table, action)}
    base = Part(amount=action.difficulty, label=action.option)
    way = ""
    if ways:
        best = max(ways, key=lambda each: ways[each].value)
        way = pick_name(how, ways, "defence against that") if how else best
        base = rolling.labelled(way.title(), ways[way])
    if (state := at_mercy(table, action)) and effort != Effort(modifier=effort.modifier):
        raise RuleError(f"{hero.name} is {state}, and can add nothing. Make the plain roll.")
    test = rolling.prepare(
        table,
        hero,
        base,
        action.skill + action.bonus,
        action.skill_name,
        effort,
        payer=defender(table, action),
        threat=action.id,
        included=resolving.within_defence(table, action, way),
    )
    if state and way in levels.AVOIDANCES:
        test.parts = [base]
        if effort.modifier:
            test.parts.append(Part(amount=effort.modifier, label="Modifier"))
        test.focused = False
    elif way in levels.AVOIDANCES:
        test.parts += rolling.unseen(table, hero, villain)
    return test


def _defend(table: IconsTable, act: Act, action: Action, how: str | None, effort: Effort) -> Entry:
    hero = table.character(action.target or 0)
    villain = table.character(action.actor)
    test = defence_test(table, action, how, effort)
    table.threats.remove(action)
    entry = entry_about(hero, f"{hero} · against {villain}'s {action.name}")
    entry.about.append(villain.id)
    entry.events.append(_key(action))
    effect = rolling.roll(table, act, entry, test)
    resolving.title(entry, effect, defending=True)
    action.determined = hero.id if effort.follow_ups else None
    resolving.resolve(table, act, entry, action, hero, effect, defending=True)
    if owed(table, test.payer):
        entry.buttons.append(resolving.defend_button(test.payer))
    return entry


def _defend_all(
    table: IconsTable, act: Act, actions: list[Action], how: str | None, effort: Effort
) -> Entry:
    if not actions[1:]:
        return _defend(table, act, actions[0], how, effort)
    hero = table.character(actions[0].target or 0)
    mind = defender(table, actions[0])
    attackers = {each.actor: table.character(each.actor) for each in actions}
    done = []
    for action in actions:
        if action not in table.threats:
            continue  # An earlier one has left it nothing to work on.
        # Someone who has just been knocked out can add nothing to the rest.
        added = PLAIN if at_mercy(table, action) else effort
        answer = _defend(table, act, action, how, added)
        catch_up(table, act, answer)
        attacker = attackers[action.actor]
        answer.headline = str(attacker)
        done.append((attacker, answer))
    entry = groups.merged(done, f"{hero} · against {{}}")
    for _attacker, answer in done:
        for button in answer.buttons:
            if button.action != resolving.DEFENCE:
                entry.offer(button)
    if owed(table, mind):
        entry.buttons.append(resolving.defend_button(mind))
    return entry
