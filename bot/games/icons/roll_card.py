"""Setting up a test, or a panel's action, by tapping."""

from dataclasses import replace
from functools import partial

from bot.games.icons import actions, levels, resolving, rolling
from bot.games.icons.catalogue import ATTACKS
from bot.games.icons.declaring import DIFFICULTY_LIMIT, Aim, declare
from bot.games.icons.levels import Held
from bot.games.icons.rolling import Effort
from bot.games.icons.state import IconsTable, Person
from bot.rules import access, turns
from bot.rules.builder import Builder, Choice, targets
from bot.rules.cards import tag
from bot.rules.table import Act
from bot.rules.text import sentence

_DIFFICULTIES = [Choice(n, f"Difficulty {n}", key=str(n)) for n in range(1, DIFFICULTY_LIMIT + 1)]
_USUAL_DIFFICULTY = 3
_UNARMED = ("bashing", "wrestling", "rushing")


def test(table: IconsTable, act: Act, who: int) -> Builder:
    roller = access.acting(table, act, who)
    card, known = Builder(act, f"{roller.name}'s test", rolling.CARD, who), actions.testable(roller)
    rated = [Choice(name, f"{name} {level.value}", key=tag(name)) for name, level in known.items()]
    name = card.required("ability", "Ability or power", rated)
    difficulty = card.one("difficulty", "Difficulty", _DIFFICULTIES, _USUAL_DIFFICULTY) or 0
    effort = _effort(card, roller)
    with card.refusals():
        base = rolling.labelled(name, known[name])
        _odds(table, card, rolling.prepare(table, roller, base, difficulty, "", effort))
        card.offer(
            "roll", "Roll", lambda: actions.test(table, act, name, difficulty, effort, None, who)
        )
    card.footer = "The GM sets the difficulty"
    return card


def panel(table: IconsTable, act: Act, who: int) -> Builder:
    actor = access.acting(table, act, who)
    card = Builder(act, f"{actor.name}'s panel", "icons.panel", who)
    card.buttons = [rolling.button(actor), *turns.done_buttons(table, actor)]
    card.footer = "/icons attack and /icons use have more options"
    held, key = card.required("deed", "What", _deeds(actor))
    if held and not key:
        card.lines.append(f"{held.power} is {'on' if held.on else 'off'}.")
        card.offer("roll", "Switch it", partial(actions.switch, table, actor, held, None))
        return card
    way, target = held.power.rule.uses[key] if held else ATTACKS[key], None
    if way.has_target:

        def allowed(each: Person) -> bool:
            standing = way.patient or way.harmless or not levels.is_out(each.sheet)
            return standing and not each.hidden and (way.oneself or each is not actor)

        others = targets(table, act, actor, allowed)
        if way.patient or way.harmless:
            others.sort(key=lambda each: not each.hint)  # Allies first.
        target = card.one("target", "On whom", others, others[0].value if others else None)
    asked = list(levels.powers(target.sheet)) if target and way.against == "power" else way.asks
    asked = [held.power.choice] if held and held.power.choice in way.asks else asked
    aim = Aim(target.id if target else None)
    if asked:
        aim = replace(aim, option=card.required("option", "Which", [Choice(n, n) for n in asked]))
    if way.against == "difficulty":
        aim = replace(
            aim, difficulty=card.one("difficulty", "Difficulty", _DIFFICULTIES, _USUAL_DIFFICULTY)
        )
    effort = _effort(card, actor) if way.test else rolling.PLAIN

    with card.refusals():
        action = declare(act, actor, target, held, key, aim)
        card.lines.append(f"{sentence(action.name)}, at level {action.level}")
        if action.rolled and not resolving.hero_defends(table, action):
            actions.resist(target, action)
            _odds(table, card, resolving.own_test(table, action, effort))
        card.offer_action(
            table,
            actor,
            "roll",
            "Roll" if way.test else "Use it",
            partial(actions.perform, table, act, actor, held, key, aim, effort),
        )
    return card


def defence(table: IconsTable, act: Act, who: int, threat: int) -> Builder:
    hero = access.managed(table, act, who)
    action = resolving.threat_to(table, hero, threat)
    card = Builder(act, f"{hero.name}'s defence", "icons.defence", who, threat)
    card.lines.append(
        f"{table.character(action.actor).name}'s {action.name}, at level {action.level}"
    )
    rated = {way: levels.defence(hero.sheet, way).value for way in resolving.defences(action)}
    best_first = sorted(rated, key=lambda way: -rated[way])
    ways = [Choice(way, f"{way.title()} {rated[way]}", key=way) for way in best_first]
    how = card.required("how", "How", ways) if ways[1:] else None
    # A GM may roll for a sleeping player, but never spends their points.
    effort = _effort(card, hero) if access.plays(table, act, hero) else rolling.PLAIN
    with card.refusals():
        _odds(table, card, resolving.defence_test(table, action, how, effort))
        card.offer("roll", "Roll", partial(resolving.defend, table, act, who, how, threat, effort))
    return card


def _deeds(actor: Person) -> list[Choice[tuple[Held | None, str]]]:
    """A power and one of its uses, or with no use its switch; or else a plain attack."""
    trapped = ["escaping"] if any(each.held for each in levels.conditions(actor.sheet)) else []
    armed, others = list[Choice[tuple[Held, str]]](), list[Choice[tuple[Held, str]]]()
    for title, held in levels.powers(actor.sheet).items():
        ways = actions.uses(held.power)
        others += [Choice((held, ""), title, "Turn it on or off")] if held.power.rule.switch else []
        for key, way in ways.items():
            alone = len(ways) == 1 and not held.power.rule.switch
            choice = Choice((held, key), title if alone else f"{title}: {key}")
            (armed if way.is_attack else others).append(choice)
    plain = [Choice((None, key), key.title(), key=tag(key)) for key in (*trapped, *_UNARMED)]
    return [*plain[: len(trapped)], *armed, *plain[len(trapped) :], *others]


def _effort(card: Builder, roller: Person) -> Effort:
    """Where several are ticked, the best counts."""
    ranks, points = roller.sheet.specialties, roller.sheet.determination if roller.owner else 0
    named = [
        Choice(Effort(name), f"{name} +{ranks[name]}")
        for name in sorted(ranks, key=ranks.__getitem__)
    ]
    goals = [
        Choice(Effort(determined=goal), f"Spend for a {goal} success", f"Determination: {points}")
        for goal in rolling.NEEDED
        if points
    ]
    effort = rolling.PLAIN
    for each in card.many("effort", "Specialty, Determination", [*named, *goals]):
        effort = Effort(each.specialty or effort.specialty, determined=each.determined)
    return effort


def _odds(table: IconsTable, card: Builder, test: rolling.Test) -> None:
    card.odds(f"Against {test.difficulty}", rolling.chance(table, test), test.parts)
    if test.effort.determined:
        card.lines.append("Costs 1 Determination for each 2 that you lack, and at least 1.")
