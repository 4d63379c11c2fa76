"""Declaring tests, attacks and uses of powers: what is allowed, and at what level."""

from dataclasses import dataclass

from bot.rules import access, turns
from bot.rules.access import Who
from bot.rules.entry import Entry, Part, Ping, entry_about
from bot.rules.errors import RuleError
from bot.rules.icons import harm, levels, limits, outcomes, resolving, testing
from bot.rules.icons.catalogue import ABILITIES, ATTACKS, ELEMENTS, POWERS, SUB_TABLES, TOP, Use
from bot.rules.icons.levels import Held, Reckoned
from bot.rules.icons.state import Action, IconsTable, Person, Power
from bot.rules.icons.testing import PLAIN, Effort
from bot.rules.names import exact, pick, pick_name
from bot.rules.table import Act
from bot.rules.text import limited, listed, split_list, within

DIFFICULTY_LIMIT = 20
AREA_LIMIT = 10
_WEAPONS = ("slashing", "blasting", "shooting")


@dataclass(frozen=True, slots=True)
class Aim:
    """What an action is aimed at, and with what."""

    target: Who | None = None
    option: str | None = None
    difficulty: int | None = None
    damage: int | None = None
    element: str | None = None


def test(
    table: IconsTable,
    act: Act,
    ability: str,
    difficulty: int,
    effort: Effort = PLAIN,
    why: str | None = None,
    who: Who | None = None,
) -> Entry:
    roller = limits.conscious(access.acting(table, act, who))
    known = {name.title(): levels.ability(roller.sheet, name) for name in ABILITIES}
    known |= {
        title: Reckoned(held.power.level) for title, held in levels.powers(roller.sheet).items()
    }
    names = [
        pick_name(each, known, "ability or power") for each in split_list(ability.replace("+", ","))
    ]
    if not 0 < len(set(names)) == len(names) <= 2:
        raise RuleError("Name one ability or power, or two to combine: Strength, Prowess.")
    lowest = min(names, key=lambda name: known[name].value)
    within(difficulty, "A difficulty", 0, DIFFICULTY_LIMIT)
    prepared = testing.prepare(
        table, roller, testing.labelled(lowest, known[lowest]), difficulty, "", effort
    )
    prepared.parts += [Part(amount=1, label="Combined")] * (len(names) - 1)
    why = limited(why, "why")
    entry = entry_about(
        roller, f"{roller.name}: {why}" if why else f"{roller.name} tests {listed(names)}"
    )
    resolving.resolve(table, act, entry, None, roller, testing.roll(table, act, entry, prepared))
    entry.buttons += turns.done_buttons(table, roller)
    return entry


def attack(
    table: IconsTable,
    act: Act,
    aim: Aim,
    using: str | None = None,
    effort: Effort = PLAIN,
    who: Who | None = None,
) -> Entry:
    actor = access.acting(table, act, who)
    name = pick_name(using or "bashing", attack_names(actor), "attack")
    if name not in ATTACKS:
        held = levels.powers(actor.sheet)[name]
        key = next(key for key, each in uses(held.power).items() if each.is_attack)
        return _perform(table, act, actor, held, key, aim, effort)
    return _perform(table, act, actor, None, name, aim, effort)


def use(
    table: IconsTable,
    act: Act,
    power: str,
    aim: Aim,
    effort: Effort = PLAIN,
    who: Who | None = None,
) -> Entry:
    actor = access.acting(table, act, who)
    held = _held(actor, power)
    rule, ways = held.power.rule, uses(held.power)
    key = exact(aim.option or "", ways)
    if key is None and rule.switch:
        return _switch(table, actor, held, aim.option)
    if key is None and aim.option and (locked := exact(aim.option, rule.uses)):
        raise RuleError(
            f"That use of {held.power.title} needs "
            f"{listed(rule.uses[locked].needs) or 'another kind'}."
        )
    if key:
        aim = Aim(aim.target, None, aim.difficulty)
    asking = [name for name, way in ways.items() if exact(aim.option or "", way.asks)]
    fitting = [name for name, way in ways.items() if way.has_target == (aim.target is not None)]
    key = key or next(iter([*asking, *fitting, *ways]), None)
    if key is None:
        entry = entry_about(limits.conscious(actor), f"{actor.name} uses {held.power}")
        entry.lines += [rule.text, *(["It applies by itself."] if rule.mods else [])]
        granted = [
            each.power.title
            for each in levels.powers(actor.sheet).values()
            if each.through == held.power
        ]
        entry.lines += [f"It gives {listed(granted)}, used under that name."] if granted else []
        return entry
    return _perform(table, act, actor, held, key, aim, effort)


def uses(power: Power) -> dict[str, Use]:
    tags = power.tags
    return {
        key: way
        for key, way in power.rule.uses.items()
        if way.applies(tags) and tags.issuperset(way.needs)
    }


def attack_names(actor: Person) -> list[str]:
    held = levels.powers(actor.sheet).items()
    return [*(t for t, h in held if any(way.is_attack for way in uses(h.power).values())), *ATTACKS]


def _held(actor: Person, typed: str) -> Held:
    working = levels.powers(actor.sheet)
    by_name = {each.power.name: title for title, each in working.items()}
    titles = {each.title: each.title for each in actor.sheet.powers} | {
        title: title for title in working
    }
    title = pick(
        typed, by_name | titles if exact(typed, by_name) else titles, f"power of {actor.name}'s"
    )
    if title not in working:
        raise RuleError(f"{title} is at level 0 just now. /sheet shows why, and for how long.")
    return working[title]


def _switch(table: IconsTable, actor: Person, held: Held, option: str | None) -> Entry:
    sheet, title = limits.conscious(actor).sheet, held.power.title
    on = (
        pick_name(option, ["on", "off", *uses(held.power)], "option") == "on"
        if option
        else not held.on
    )
    if on == held.on or (not on and title not in sheet.on):
        raise RuleError(
            f"{title} is {'on' if held.on else 'off'}, and stays so for now. See /sheet."
        )
    if on:
        limits.stand_in(table, actor, held, maintaining=True)
    before = _figures(actor)
    sheet.on = [each for each in sheet.on if each != title] + [title] * on
    entry = entry_about(actor, f"{actor.name} turns {title} {'on' if on else 'off'}")
    if on and held.power.rule.scale:
        entry.lines.append(f"Size: {SUB_TABLES[held.power.rule.scale].rows[held.power.level - 1]}")
    for name, value in _figures(actor).items():
        entry.change(name, before[name], value)
    return entry


def _figures(actor: Person) -> dict[str, int]:
    found = {
        name.title(): levels.defence(actor.sheet, name).value
        for name in (*ABILITIES, "evade", "dodge")
    }
    return found | {"Armour": levels.armour(actor.sheet).value}


def _perform(
    table: IconsTable,
    act: Act,
    actor: Person,
    held: Held | None,
    key: str,
    aim: Aim,
    effort: Effort,
) -> Entry:
    power = held.power if held else None
    way = power.rule.uses[key] if power else ATTACKS[key]
    name = power.title if power else key
    targets = _targets(table, act, actor, power, way, aim.target)
    entry = entry_about(actor, f"{actor.name}: {name}")
    if power and len(power.rule.uses) > 1 and not way.is_attack:
        entry.headline += f", {key}"
    if targets:
        entry.headline += f" on {listed(each.name for each in targets)}"
        entry.about += [each.id for each in targets]
    aimed_at: list[Person | None] = [*targets] or [None]
    declared = [_declare(act, actor, target, held, key, aim) for target in aimed_at]
    limits.spend_action(table, act, entry, actor, held, declared, effort)
    for action in declared:
        _carry_out(table, act, entry, actor, action, effort)
        effort = Effort(effort.specialty, effort.modifier)
    if not actor.hidden:
        entry.buttons += turns.done_buttons(table, actor)
    return entry


def _carry_out(
    table: IconsTable, act: Act, entry: Entry, actor: Person, action: Action, effort: Effort
) -> None:
    way, target = action.use, table.character(action.target or action.actor)
    if action.target and not (way.harmless or way.patient):
        action.level, why = levels.resisted(target.sheet, action.level, action.kinds)
        entry.notes += [f"{target.name}: {why}"] if why else []
        if why and action.level <= 0:
            entry.notes.append("It has no effect.")
            return
        action.skill = action.level if way.test == "level" else action.skill
    if resolving.hero_defends(table, action) and way.test:
        resolving.threaten(table, act, entry, action)
        return
    rolls = way.test is not None and action.level < way.sure
    test = resolving.own_test(table, action, effort) if rolls else None
    outcomes.run(outcomes.Blow(table, act, entry, action, actor, actor), way.costs)
    # A second target's test, and a secret one, go on a page of their own.
    page = Entry(headline="") if way.secret or entry.outcome else entry
    if test:
        effect = testing.roll(table, act, page, test, secret=way.secret)
    else:
        effect = (
            -1
            if way.against == "difficulty" and action.difficulty > action.level
            else 3 * bool(way.test)
        )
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
        entry.secrets += [page.title, *page.body(for_gm=True)[1:]]
        entry.changes += page.changes
        entry.pings.append(Ping(tuple(table.gms), "A vision waits for you in /log."))
        table.latest = None
    elif page is not entry:
        entry.notes += [f"{target.name}: {page.outcome}", *page.lines, *page.notes]
        entry.changes += page.changes


def _targets(
    table: IconsTable, act: Act, actor: Person, power: Power | None, way: Use, typed: Who | None
) -> list[Person]:
    if not way.has_target:
        return []
    if typed is None:
        raise RuleError("That needs a target. Name one.")
    whole = isinstance(typed, int) or exact(typed, access.character_names(table, act))
    found = [
        access.find(table, act, each) for each in ([typed] if whole else split_list(str(typed)))
    ]
    targets = list({each.id: each for each in found}.values())
    if not 0 < len(targets) <= (AREA_LIMIT if power and power.rule.area in power.tags else 1):
        raise RuleError(f"Name one target, or up to {AREA_LIMIT} with a power that fills an area.")
    if actor in targets and not way.oneself:
        raise RuleError("That is for someone else. Name another target.")
    if hidden := next((each for each in (actor, *targets) if each.hidden), None):
        raise RuleError(f"{hidden.name} is hidden. Reveal them first with /character edit.")
    return targets


def _declare(
    act: Act, actor: Person, target: Person | None, held: Held | None, key: str, aim: Aim
) -> Action:
    power, sheet = held.power if held else None, actor.sheet
    action = Action(
        id=act.number,
        actor=actor.id,
        target=target.id if target else None,
        power=power,
        key=key,
        level=0,
    )
    way = action.use
    action.level = _level(actor, action, aim.damage)
    element = [pick_name(aim.element, ELEMENTS, "element")] if aim.element else []
    source = held.through if held and held.through else None
    action.kinds = levels.kinds_of(
        power, *element, *([source.choice] if source else []), physical=way.physical
    )
    action.kinds += [way.kind] if way.kind else []

    skill, action.skill_name = Reckoned(action.level), action.name
    if way.test and way.test != "level":
        skill, action.skill_name = levels.ability(sheet, way.test), way.test.title()
    for other, best in ((way.or_higher, max), (way.or_lower, min)):
        if other and best(skill.value, levels.ability(sheet, other).value) != skill.value:
            skill, action.skill_name = levels.ability(sheet, other), other.title()
    if way.is_attack and (sized := levels.reckon(sheet, "attack", skill.value)).source:
        skill = sized
    if power and (keen := power.extras.count(way.plus_each)):
        skill = Reckoned(skill.value + keen, f"{way.plus_each} +{keen}")
    action.skill, action.skill_name = skill.value, testing.labelled(action.skill_name, skill).label

    if way.asks:
        fixed = power.choice if power and power.choice in way.asks else None
        if not (fixed or aim.option):
            raise RuleError(f"Give option: {listed(way.asks, 'or')}.")
        action.option = pick_name(
            aim.option or fixed or "", [fixed] if fixed else way.asks, "option"
        )
    action.difficulty = _difficulty(actor, target, action, aim)
    if power and power.rule.called and not power.choice:
        raise RuleError(f"Say which kind of {power.name} it is first, with /icons choices.")
    return action


def _level(actor: Person, action: Action, weapon: int | None) -> int:
    sheet, way = actor.sheet, action.use
    strength = levels.ability(sheet, "strength").value
    if action.power:
        level = action.power.level
        if way.kind == "Mental Attacks":
            level = levels.reckon(sheet, "mental", level).value
        return max(0, min(TOP, max(level, strength + 1) if way.strong else level))
    if weapon is not None:
        within(weapon, "Damage", 0, TOP)
        return min(weapon, strength) if way.thrown else weapon
    if action.key in _WEAPONS:
        raise RuleError(f"A {action.key} attack needs a weapon. Give its damage, or name a power.")
    if way.rush:
        speeds = [
            h.power.level
            for h in levels.powers(sheet).values()
            if POWERS[h.power.name].type == "Movement"
        ]
        return min(TOP, max([strength, *speeds]) + 1)
    return (
        min(TOP, levels.reckon(sheet, "unarmed", strength).value)
        if action.key == "bashing"
        else strength
    )


def _difficulty(actor: Person, target: Person | None, action: Action, aim: Aim) -> int:
    against = action.use.against
    if against == "difficulty":
        if aim.difficulty is None:
            raise RuleError(
                f"That needs a difficulty, from the GM. See /icons power {action.name}."
            )
        return within(aim.difficulty, "A difficulty", 0, DIFFICULTY_LIMIT)
    if against == "hold":
        if (hold := harm.hold_on(actor)) is None:
            raise RuleError(f"Nothing is holding {actor.name}. Choose another action.")
        return hold.level
    if against == "power" and target:
        theirs = {title: held.power.level for title, held in levels.powers(target.sheet).items()}
        if not aim.option and len(theirs) != 1:
            raise RuleError(f"Give option: which of {target.name}'s powers. See /sheet.")
        action.option = pick_name(
            aim.option or next(iter(theirs)), theirs, f"power of {target.name}'s"
        )
        return theirs[action.option]
    return against if isinstance(against, int) else 0
