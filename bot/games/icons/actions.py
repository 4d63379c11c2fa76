"""Tests, attacks and uses of powers, from what was asked for to the roll."""

from dataclasses import replace

from bot.games.icons import (
    bodies,
    grants,
    lasting,
    levels,
    limits,
    outcomes,
    resolving,
    rolling,
    switching,
    wards,
    wizardry,
    worlds,
)
from bot.games.icons.catalogue import ABILITIES, ATTACKS, TAGGED, Use
from bot.games.icons.declaring import DIFFICULTY_LIMIT, Aim, declare, options, targets_of
from bot.games.icons.levels import Held, Modified
from bot.games.icons.rolling import PLAIN, Effort
from bot.games.icons.state import Action, IconsTable, Person, Power
from bot.rules import turns
from bot.rules.access import Who
from bot.rules.blocks import Part
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick, pick_name, pick_open
from bot.rules.table import Act
from bot.rules.text import limited, listed, split_list, within


def test(
    table: IconsTable,
    act: Act,
    ability: str,
    difficulty: int,
    effort: Effort = PLAIN,
    why: str | None = None,
    who: Who | None = None,
) -> Entry:
    roller = limits.conscious(bodies.acting(table, act, who))
    known = testable(roller)
    names = [
        pick_name(each, known, "ability or power") for each in split_list(ability.replace("+", ","))
    ]
    prepared = prepare_test(table, roller, names, difficulty, effort)
    why = limited(why, "why")
    entry = entry_about(roller, f"{roller} · {listed(names)} test")
    entry.why = why
    resolving.resolve(table, act, entry, None, roller, rolling.roll(table, act, entry, prepared))
    entry.buttons += turns.done_buttons(table, prepared.payer) or [rolling.button(prepared.payer)]
    return entry


def prepare_test(
    table: IconsTable, roller: Person, names: list[str], difficulty: int, effort: Effort
) -> rolling.Test:
    if not 0 < len(set(names)) == len(names) <= 2:
        raise RuleError("Name one ability or power, or two to combine: Strength, Prowess.")
    state = levels.defenceless(limits.conscious(roller).sheet)
    if state and any(name.lower() in ABILITIES[:3] for name in names):
        raise RuleError(f"{roller.name}'s body can't act: {state}. Test something else, or wait.")
    if roller.sheet.mindless and any(name.lower() in ABILITIES[3:] for name in names):
        raise RuleError(f"{roller.name} has no mind. Test a physical ability.")
    known = testable(roller)
    lowest = min(names, key=lambda name: known[name].value)
    within(difficulty, "A difficulty", 0, DIFFICULTY_LIMIT)
    base = rolling.labelled(lowest, known[lowest])
    prepared = rolling.prepare(table, roller, base, difficulty, "", effort)
    if names[1:]:
        prepared.parts.append(Part(amount=1, label="Combined"))
    return prepared


def testable(roller: Person) -> dict[str, Modified]:
    known = {name.title(): levels.ability(roller.sheet, name) for name in ABILITIES}
    if (agile := levels.modified(roller.sheet, "manoeuvre", known["Coordination"].value)).source:
        known["Coordination"] = agile
    known |= {
        title: Modified(held.power.level) for title, held in levels.powers(roller.sheet).items()
    }
    return known


def attack(
    table: IconsTable,
    act: Act,
    aim: Aim,
    using: str | None = None,
    effort: Effort = PLAIN,
    who: Who | None = None,
) -> Entry:
    actor = bodies.acting(table, act, who)
    names = {name: name for name in attack_names(actor)}
    others = {word: title for word, title in _other_words(actor).items() if title in names}
    typed = using or "bashing"
    key = pick(typed, others | names if exact(typed, others) else names, "attack")
    held = None if key in ATTACKS else levels.powers(actor.sheet)[key]
    if held:
        key = next(key for key, each in uses(held.power).items() if each.is_attack)
    return limits.end_if_spent(table, actor, perform(table, act, actor, held, key, aim, effort))


def use(
    table: IconsTable,
    act: Act,
    power: str,
    aim: Aim,
    effort: Effort = PLAIN,
    who: Who | None = None,
) -> Entry:
    actor = bodies.mind(table, act, who)
    if not pick_open(power, [bodies.POWER]) and not exact(power, _possessions(actor)):
        actor = bodies.body_of(table, actor)
    held = _held(table, actor, power)
    if aim.target is not None and not held.power.rule.any_power and not _aimed(held.power):
        # Fire Control at someone is its Blast, even if they have a better Blast of another kind.
        for given in list(filter(_aimed, grants.granted_to(actor.sheet, held.power)))[:1]:
            held = Held(_as_limited(actor, held.power, given), True, held.through or held.power)
    rule = held.power.rule
    ways = uses(held.power)
    key = exact(aim.option or "", ways)
    asked = {name: options(held.power, way) for name, way in ways.items()}
    asking = [name for name in ways if exact(aim.option or "", asked[name])]
    if key is None and rule.switch and not asking and not (aim.target and _aimed(held.power)):
        return switching.switch(table, actor, held, aim.option)
    if key is None and aim.option and (locked := exact(aim.option, rule.uses)):
        raise RuleError(
            f"That use of {held.power.title} needs "
            f"{listed(rule.uses[locked].needs) or 'another kind'}."
        )
    if aim.option and all(way.against != "power" for way in ways.values()):
        known = [*ways, *(each for names in asked.values() for each in names)]
        option = pick_name(aim.option, known, f"option of {held.power.title}")
        key = option if option in ways else None
        aim = replace(aim, option=option)
    if key:
        aim = replace(aim, option=None)
    asking = [name for name in ways if exact(aim.option or "", asked[name])]
    fitting = [name for name, way in ways.items() if way.has_target == (aim.target is not None)]
    key = key or next(iter([*asking, *fitting, *ways]), None)
    if key is None:
        entry = entry_about(limits.conscious(actor), f"{actor} uses {held.power}")
        wizardry.cast_narrated(table, actor, held)
        entry.lines += [rule.text, *(["It applies by itself."] if rule.mods else [])]
        granted = [
            each.power.title
            for each in levels.powers(actor.sheet).values()
            if each.through == held.power
        ]
        if granted:
            entry.lines.append(f"It gives {listed(granted)}, used under that name.")
        return entry
    return limits.end_if_spent(table, actor, perform(table, act, actor, held, key, aim, effort))


def _possessions(mind: Person) -> list[str]:
    held = levels.powers(mind.sheet).items()
    return [title for title, each in held if each.power.name == bodies.POWER]


def uses(power: Power) -> dict[str, Use]:
    tags = power.tags
    return {
        key: power.use(key)
        for key, way in power.rule.uses.items()
        if way.applies(tags) and tags.issuperset(way.needs)
    }


def attack_names(actor: Person) -> list[str]:
    held = levels.powers(actor.sheet).items()
    return [*(t for t, h in held if any(way.is_attack for way in uses(h.power).values())), *ATTACKS]


def _aimed(power: Power) -> bool:
    return any(way.has_target for way in uses(power).values())


def _as_limited(actor: Person, giver: Power, given: Power) -> Power:
    """A power that another gives can be nullified under its own name."""
    working = [
        each.power.level
        for each in levels.powers(actor.sheet).values()
        if each.power.name == given.name and each.power.choice in ("", given.choice)
        if each.power.via == given.via
    ]
    level = min(given.level, max(working, default=0))
    # One that they have gained since may be working under that name.
    if any(each.title == giver.title for each in actor.sheet.powers):
        level = min(level, levels.held_down(given.title, given.level, actor.sheet.effects))
    if not level:
        raise _switched_off(given.title)
    return given.model_copy(update={"level": level})


def _switched_off(title: str) -> RuleError:
    return RuleError(f"{title} is at level 0 just now. /sheet shows why, and for how long.")


def _other_words(actor: Person) -> dict[str, str]:
    """What else their sheet calls each power, such as Claws, to that power's title."""
    found: dict[str, str] = {}
    best_first = sorted(levels.powers(actor.sheet).items(), key=lambda each: -each[1].power.level)
    for title, (power, _on, through, _spent) in best_first:
        found.setdefault(power.name, title)
        if power.name == "Extra Body Parts":
            found[power.choice] = title
        if through and not through.rule.any_power and _aimed(power):
            found[through.title] = title
            found[through.choice or through.title] = title
    return found


def _held(table: IconsTable, actor: Person, typed: str) -> Held:
    working = lasting.usable(table, actor)
    by_name = _other_words(actor)
    titles = {each.title: each.title for each in actor.sheet.powers} | {
        title: title for title in working
    }
    title = pick(
        typed, by_name | titles if exact(typed, by_name) else titles, f"power of {actor.name}'s"
    )
    if title not in working:
        raise _switched_off(title)
    return working[title]


def perform(
    table: IconsTable,
    act: Act,
    actor: Person,
    held: Held | None,
    key: str,
    aim: Aim,
    effort: Effort,
) -> Entry:
    power = held.power if held else None
    way = power.use(key) if power else ATTACKS[key]
    name = power.title if power else key
    if way.aimed and aim.target:
        return perform(table, act, actor, held, way.aimed, aim, effort)
    targets = targets_of(table, act, actor, power, way, aim.target)
    if way.unwilling and not limits.is_willing(table, actor, targets[0]):
        return perform(table, act, actor, held, way.unwilling, aim, effort)
    entry = entry_about(actor, f"{actor} · {name}")
    mind = bodies.mind_of(table, actor)
    if mind is not actor:
        entry.about.append(mind.id)
        entry.lines.append(f"Possessed by {mind}")
    if power and len(power.rule.uses) > 1 and not way.is_attack:
        entry.headline += f", {key}"
    if targets:
        entry.headline += f" on {listed(str(each) for each in targets)}"
        entry.about += [each.id for each in targets]
    aimed_at: list[Person | None] = [*targets] or [None]
    declared = [declare(table, act, actor, target, held, key, aim) for target in aimed_at]
    limits.spend_action(table, act, entry, actor, held, declared, effort)
    for action in declared:
        _carry_out(table, act, entry, actor, action, effort)
        # Determination goes on the first test that is rolled.
        if entry.outcome:
            effort = Effort(effort.specialty, effort.modifier)
    if entry.audience == "table":
        named = any(each.id == act.number for each in table.threats)
        done = turns.done_buttons(table, mind, named=named)
        if done and not limits.is_spent(table, actor):
            entry.buttons.append(
                Button(f"Go on: {mind.name}", "icons.panel", (mind.id,), spare=True)
            )
        entry.buttons += done
    return entry


def _carry_out(
    table: IconsTable, act: Act, entry: Entry, actor: Person, action: Action, effort: Effort
) -> None:
    way = action.use
    target = table.character(action.target or action.actor)
    if way.against == "power" and not action.option:
        entry.remark(target, "They have no such power working, so nothing happens.")
        return
    if worlds.apart(actor, way, target) or worlds.is_beyond_help(actor, way, target):
        entry.remark(target, "It passes through them.")
        return
    if way.barred and limits.tags_target(table, action, effort):
        action.kinds.append(TAGGED)
    if limits.is_barred(actor, action, target):
        entry.remark(target, "Their will is too strong. It takes tagging one of their aspects.")
        return
    if why := wards.resist(target, action):
        entry.remark(target, why, cause=True)
        if wards.is_futile(actor, target, action):
            entry.remark(target, "It has no effect.")
            if way.on:
                outcomes.run(outcomes.Blow(table, act, entry, action, actor, target), way.failure)
            return
    if resolving.hero_defends(table, action) and way.test:
        resolving.threaten(table, entry, action, effort)
        return
    test = resolving.own_test(table, action, effort) if action.rolled else None
    if test and test.focused:
        # Reflection is tested against the ability that attacked.
        action.skill = test.parts[0].amount + action.sized + action.keenness
    action.determined = actor.id if effort.follow_ups else None
    outcomes.run(outcomes.Blow(table, act, entry, action, actor, actor), way.costs)
    # A second target's test, and a secret one, go on a page of their own.
    page = Entry(headline="") if way.secret or entry.outcome else entry
    if test:
        effect = rolling.roll(table, act, page, test, secret=way.secret)
    else:
        effect = rolling.NEEDED["major" if way.test else "moderate"]
        if way.against == "difficulty" and action.difficulty > action.level:
            effect = -1
        if way.test:
            entry.lines.append(f"No roll is needed from level {way.sure}.")
        elif way.against == "difficulty":
            entry.lines.append(
                f"Level {action.level} {'manages' if effect >= 0 else 'is not enough for'} "
                f"{action.difficulty}."
            )
    resolving.resolve(table, act, page, action, actor, effect)
    if way.secret:
        entry.lines.append("Rolled in secret. The GM will say what comes.")
        entry.secrets += [page.title, *page.blocks(for_gm=True)]
        entry.changes += page.changes
        entry.pings.append(Ping(tuple(table.gms), "A vision waits for you in /log."))
    elif page is not entry:
        entry.remark(target, page.outcome, cause=True)
        if page.summary:
            entry.remark(target, f"{page.summary}, with {page.parts[0]}", cause=True)
        entry.notes += [*page.lines, *page.notes]
        entry.changes += page.changes
