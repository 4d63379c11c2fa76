"""Setting up a test, a panel's action or a defence by tapping."""

from collections.abc import Callable
from functools import partial

from bot.games.icons import (
    actions,
    bodies,
    declaring,
    deeds,
    defending,
    effort_menu,
    harm,
    levels,
    limits,
    resolving,
    rolling,
    striking,
    switching,
    timeline,
    wards,
)
from bot.games.icons.catalogue import SUB_TABLES, TOP, Step, Use
from bot.games.icons.declaring import AREA_LIMIT, DIFFICULTY_LIMIT, Aim, declare
from bot.games.icons.deeds import Deed
from bot.games.icons.state import OUTCOMES, Action, IconsTable, Person
from bot.rules import access, secrecy, sheets, tasks, turns
from bot.rules.blocks import section
from bot.rules.builder import Builder, Choice, allied
from bot.rules.cards import tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Called
from bot.rules.table import Act
from bot.rules.text import listed, sentence, within

_USUAL_DIFFICULTY = 3
_UNCALLED = Called()
_TESTED = ("slam", "stun", "kill", "drain")
"""The deeds after which their victim makes a test."""
_DEFENDS_WITH = {"evade": "Prowess", "dodge": "Coordination", "block": "defences"}
_WORDS = {"bestow": "altered", "copy": "powers copied", "steal": "powers stolen"}


def test(table: IconsTable, act: Act, who: int, called: Called = _UNCALLED) -> Builder:
    mind = bodies.mind(table, act, who)
    roller = bodies.body_of(table, mind)
    card = Builder(act, f"{roller.name}'s test", rolling.CARD, who)
    known = actions.testable(roller)
    readable = sheets.readable(table, act, roller)
    rated = [
        Choice(name, f"{name} {level.value}" if readable else name, key=tag(name))
        for name, level in known.items()
    ]
    asked_for = [each for each in rated if each.value == called.what]
    names = [card.required("ability", "Ability or power", asked_for or rated)]
    difficulty = _difficulty(card, []) if called.difficulty is None else called.difficulty
    effort = effort_menu.ask(table, card, roller, mind)
    names += card.many("with", "Combine with…", [each for each in rated if each.value != names[0]])
    with card.refusals():
        prepared = actions.prepare_test(table, roller, names, difficulty, effort)
        if readable:
            effort_menu.show_odds(table, card, prepared)
        else:
            _depends_on(card, roller, "abilities")
        move = partial(actions.test, table, act, ", ".join(names), difficulty, effort, None, who)
        card.offer("roll", "Roll", move)
    card.footer = "The GM sets the difficulty"
    return card


def panel(table: IconsTable, act: Act, who: int) -> Builder:
    mind = bodies.mind(table, act, who)
    body = bodies.body_of(table, mind)
    through = "" if body is mind else f", as {body.name}"
    card = Builder(act, f"{mind.name}'s panel{through}", "icons.panel", who)
    card.buttons = [*turns.done_buttons(table, mind), rolling.button(mind)]
    card.buttons.append(tasks.button("Do…", mind))
    offered = deeds.offered(table, act, mind)
    if not sheets.readable(table, act, body):
        card.footer = f"{body.name}'s powers are listed once the GM shows their sheet"
    if body.sheet.effect("controlled"):
        card.lines.append(f"⚠ {body.name} is under Mind Control, and does as they are told.")
    with card.refusals():
        if not offered:
            limits.check_panel(table, body)
            secrecy.require_revealed(mind)
            raise RuleError("There is nobody to aim at. Make a test, or end the panel.")
        deed = card.required("deed", "What", offered)
        if deed.key == deeds.AID:
            _aid(table, act, card, deed)
        elif deed.key == deeds.SWITCH:
            _switch(table, card, deed)
        else:
            _use(table, act, card, deed)
    return card


def defence(table: IconsTable, act: Act, who: int, threat: int) -> Builder:
    hero = access.managed(table, act, who)
    action = defending.threat_to(table, hero, threat)
    body = table.character(action.target or 0)
    card = Builder(act, f"{hero.name}'s defence", resolving.DEFENCE, who, action.id)
    card.lines.append(
        f"{table.character(action.actor).name}'s {action.name}, at level {action.level}"
    )
    rated = {
        w: resolving.defence(table, action, w).value for w in resolving.defences(table, action)
    }
    best_first = sorted(rated, key=lambda way: -rated[way])
    readable = sheets.readable(table, act, body)
    ways = [
        Choice(way, f"{way.title()} {rated[way]}" if readable else way.title(), key=way)
        for way in best_first
    ]
    how = card.required("how", "How", ways) if ways[1:] else None
    effort = rolling.PLAIN
    # A GM may roll for a sleeping player, but never spends their points.
    spends = access.plays(table, act, hero) and not resolving.at_mercy(table, action)
    if not resolving.at_mercy(table, action):
        more = _has_follow_ups(action.use) or bool(levels.modified(body.sheet, "reflect").value)
        effort = effort_menu.ask(
            table, card, body, hero if spends else None, goals=["moderate"], follow_ups=more
        )
    copied = True
    if striking.may_copy(table, action):
        choices = [Choice(True, "If it hits, become it"), Choice(False, "If it hits, take it")]
        copied = card.required("copied", "Material Duplication", choices)
    with card.refusals():
        prepared = defending.defence_test(table, action, how, effort)
        if readable:
            effort_menu.show_odds(table, card, prepared)
        else:
            _depends_on(card, body, "abilities")
        if spends and readable:
            effort_menu.show_price(table, card, prepared)
        answer = table, act, who, how, action.id, effort
        count = len(defending.volley(table, action))
        if count > 1 and copied and not (effort.determined or effort.follow_ups):
            card.offer("each", f"Roll all {count}", partial(defending.defend_volley, *answer))
        card.offer("roll", "Roll", partial(defending.defend, *answer, copied))
    if readable:
        card.lines += section("If it hits", _stakes(body, action))
    return card


def _switch(table: IconsTable, card: Builder, deed: Deed) -> None:
    assert deed.held is not None
    ways = [Choice(each, sentence(each)) for each in switching.options(deed.actor, deed.held)]
    option = card.required("option", "Which", ways) if ways[1:] else None
    card.lines.append(f"{deed.held.power} is {'on' if deed.held.on else 'off'}.")
    card.offer("roll", "Switch it", partial(switching.switch, table, deed.actor, deed.held, option))


def _aid(table: IconsTable, act: Act, card: Builder, deed: Deed) -> None:
    medic = deed.actor
    mind = bodies.mind_of(table, deed.actor)
    patient = card.required("target", "Whom", deeds.aims(table, act, deed))
    effort = rolling.PLAIN
    if patient.sheet.effect("afflicted"):
        effort = effort_menu.ask(table, card, medic, mind)
    card.cost += effort_menu.cost(table, mind, effort)
    care = timeline.care_test(table, medic, patient, effort)
    if care and not sheets.readable(table, act, medic):
        _depends_on(card, medic, "abilities")
    elif care:
        effort_menu.show_odds(table, card, care)
    else:
        card.lines.append(f"A panel's care stops {patient.name} dying.")
    move = partial(timeline.tend, table, act, medic, patient.id, effort)
    _offer(table, card, deed, "Aid", move)


def _use(table: IconsTable, act: Act, card: Builder, deed: Deed) -> None:
    actor = deed.actor
    held = deed.held
    way = deed.way
    mind = bodies.mind_of(table, actor)
    chosen = _targets(table, act, card, deed)
    aim = _aim(table, act, card, deed, chosen)
    effort = rolling.PLAIN
    if way.test or way.barred:
        effort = effort_menu.ask(
            table, card, actor, mind, barred=way.barred, follow_ups=way.then is not None
        )
    if way.has_target and not chosen:
        raise RuleError("Pick a target.")
    within(len(chosen), "The number of targets", 0, AREA_LIMIT)
    aimed_at: list[Person | None] = [*chosen] or [None]
    declared = [declare(table, act, actor, target, held, deed.key, aim) for target in aimed_at]
    for each in declared:
        limits.check_effort(table, actor, each, effort)
    action = declared[0]
    target = aimed_at[0]
    level = f", at level {action.level}" if sheets.readable(table, act, actor) else ""
    card.lines.append(sentence(action.name) + level)
    price = limits.price(actor, action.power, way, target or actor) if mind.owner else 0
    if price:
        card.lines.append(f"It costs {price} Determination.")
        card.cost.append(f"{price} Determination")
    card.cost += effort_menu.cost(table, mind, effort)
    if not sheets.readable(table, act, actor):
        _depends_on(card, actor, "abilities")
    elif target and not sheets.readable(table, act, target) and _turns_on_them(table, action):
        if action.rolled:
            card.lines += map(str, resolving.own_test(table, action, effort).parts)
        ways = resolving.defences(table, action)
        _depends_on(card, target, _DEFENDS_WITH.get(ways[0], ways[0].title()) if ways else "power")
    elif target and wards.resist(target, action) and wards.is_futile(actor, target, action):
        card.lines.append(f"It would have no effect on {target.name}.")
    elif action.rolled and not resolving.hero_defends(table, action):
        to = "to touch" if way.then else f"on {chosen[0].name}" if chosen[1:] else ""
        prepared = resolving.own_test(table, action, effort)
        effort_menu.show_odds(table, card, prepared, reserved=price, to=to)
    move = partial(actions.perform, table, act, actor, held, deed.key, aim, effort)
    _offer(table, card, deed, "Roll" if way.test else "Use it", move)


def _turns_on_them(table: IconsTable, action: Action) -> bool:
    return action.use.against == "power" or bool(resolving.defences(table, action))


def _depends_on(card: Builder, character: Person, what: str) -> None:
    card.lines.append(f"The chance depends on {character.name}'s {what}, which the GM keeps.")


def _offer(
    table: IconsTable, card: Builder, deed: Deed, label: str, move: Callable[[], Entry]
) -> None:
    if deed.key != deeds.AID and deed.way.free:
        card.offer("roll", label, move)
        return
    mind = bodies.mind_of(table, deed.actor)
    over = partial(limits.is_spent, table, deed.actor)
    card.offer_action(table, mind, "roll", label, move, over=over)


def _targets(table: IconsTable, act: Act, card: Builder, deed: Deed) -> list[Person]:
    if not deed.way.has_target:
        return []
    others = deeds.aims(table, act, deed)
    first = others[0].value
    mind = bodies.mind_of(table, deed.actor)
    # One tap must never hit a friend, or someone who is down.
    risky = allied(table, mind, first) or levels.is_down(first.sheet)
    sure = deeds.is_kind(deed) or deed.way.on or deed.way.holding or not risky
    usual = [first] if sure else []
    if declaring.fills_area(deed.held.power if deed.held else None):
        return card.many("target", "On whom", others, usual)
    return [each for each in [card.one("target", "On whom", others, *usual)] if each]


def _aim(table: IconsTable, act: Act, card: Builder, deed: Deed, chosen: list[Person]) -> Aim:
    power = deed.held.power if deed.held else None
    way = deed.way
    option = difficulty = damage = subject = None
    asked = declaring.options(power, way, chosen[0] if chosen else None)
    if way.against == "power" and chosen and declaring.is_unknown(table, deed.actor, chosen[0]):
        asked = [declaring.STRONGEST]
    if asked:
        option = card.required("option", "Which", [Choice(each, each) for each in asked])
    if way.against == "difficulty":
        spans = way.scale or (power.rule.difficulties if power else None)
        difficulty = _difficulty(card, SUB_TABLES[spans].rows if spans else [])
    if power is None and way.weapon:
        sizes = [Choice(n, f"Damage {n}", key=str(n)) for n in range(1, TOP + 1)]
        damage = card.one("damage", "The weapon's damage", sizes, None if way.thrown else 4)
    if way.by_subject and power:
        failed = declaring.failed_subjects(deed.actor, power.name)
        again = [Choice(each, f"Again: failed try {n}") for n, each in enumerate(failed, 1)]
        fresh = Choice(str(act.number), "Something new", key="new")
        subject = card.required("subject", "What", [fresh, *again]) if again else fresh.value
    return Aim([each.id for each in chosen] or None, option, difficulty, damage, subject=subject)


def _difficulty(card: Builder, hints: list[str]) -> int:
    choices = [
        Choice(n, f"Difficulty {n}", "".join(hints[n - 1 : n]), str(n))
        for n in range(1, (len(hints) or DIFFICULTY_LIMIT) + 1)
    ]
    return card.one("difficulty", "Difficulty", choices, _USUAL_DIFFICULTY) or 0


def _has_follow_ups(way: Use) -> bool:
    steps = [step for degree in (1, 2, 3) for step in way.steps(degree)]
    return way.then is not None or any(step.do in _TESTED for step in steps)


def _stakes(target: Person, action: Action) -> list[str]:
    """What a hit does, and what more a harder one may."""
    if wards.is_stopped(action):
        return ["Nothing but the touch, which meets an Aura"]
    way = action.use
    lines = list[str]()
    said = {"say", "damage"}
    if way.does("damage"):
        left, working = harm.reduced(target, action.level, action.kinds, physical=way.physical)
        lines.append(working if left is None else f"{working}: {left} Stamina lost")
    if way.then:
        lines.append(f"Its level is then tested against {way.then.title()}")
    for degree in (1, 2, 3):
        words = [_in_words(action, step) for step in way.steps(degree)]
        if new := [each for each in words if each not in said]:
            lines.append(f"{OUTCOMES[degree].title()}: {listed(new)}")
        said.update(words)
    return lines


def _in_words(action: Action, step: Step) -> str:
    what = step.name or action.option if step.do == "condition" else _WORDS.get(step.do, step.do)
    return f"{what} for {action.level} pages" if step.pages == "level" else what
