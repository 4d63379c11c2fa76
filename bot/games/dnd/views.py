"""The sheet, and the few words that say what an action is."""

import re

from bot.games.dnd import (
    derived,
    dice,
    effects,
    features,
    harm,
    orders,
    repertoire,
    resources,
    spells,
    weapons,
    words,
)
from bot.games.dnd.actions import WAY, Action
from bot.games.dnd.state import DndTable, Person, Sheet
from bot.games.dnd.words import CONDITIONS
from bot.rules import access, tasks
from bot.rules.blocks import Block, Items, bold, section
from bot.rules.cards import Button, Card
from bot.rules.table import Viewer
from bot.rules.text import bracketed, joined, listed

ORDERS_TASK = "Standing orders"
_TIMES = {"bonus": "Bonus Action", "reaction": "Reaction", "legendary": "Legendary"}
_UNREMARKABLE = re.compile(
    "Spellcasting|Pact Magic|Subclass|Expertise|Fighting Style|(?<!Sculpt)(?<!Signature) Spells|"
    "Order|Metamagic|Invocations|Hunter's Prey|Epic Boon|Improvement|Regeneration stops"
)
"""Features that only stand for a choice, which the sheet shows elsewhere."""


def who_they_are(sheet: Sheet) -> str:
    if sheet.challenge:
        return f"{sheet.size} {sheet.kind}, CR {sheet.challenge}"
    return joined(
        sheet.species, " / ".join(f"{n} {level}" for n, level in sheet.classes.items()), by=" "
    )


def figures_of(sheet: Sheet, action: Action) -> str:
    """`+7, 1d8+4 Slashing, Sap`, or `Dex DC 15, 8d6 Fire`."""
    modifier = derived.modifier_for(sheet, action) if action.adds_modifier else 0
    is_off_hand = weapons.OFF_HAND in action.properties
    if is_off_hand and not features.has(sheet, "Two-Weapon Fighting"):
        modifier = min(0, modifier)
    said = []
    if action.routine:
        counts = {name: action.routine.count(name) for name in action.routine}
        said += [f"{name} ×{n}" if n > 1 else name for name, n in counts.items()]
    if action.rays > 1:
        said.append(f"×{action.rays}")
    if action.attack:
        said.append(f"{derived.total(derived.hit_parts(sheet, action)):+} to hit")
    if action.save:
        said.append(f"{action.save} DC {derived.dc(sheet, action)}")
    for place, damage in enumerate(each for each in action.damage if not each.only):
        roll = dice.read(damage.dice).plus(0 if place else modifier)
        said.append(joined(str(roll), "" if damage.kind == WAY else damage.kind, by=" "))
    if action.heal:
        said.append(f"heals {dice.read(action.heal).plus(modifier)}")
    if action.rider:
        said += [each for each in action.rider.gives if each in CONDITIONS]
    said += [each for each in action.properties if each in weapons.MASTERIES]
    return ", ".join(said)


def terms_of(action: Action) -> str:
    """For a GM who is asked to grant it. These don't change with its owner's numbers."""
    uses = f"{action.uses} a {'day' if action.per == 'long' else 'rest'}" if action.uses else ""
    level = f"level {action.level}" if action.level else ""
    roll = f"{action.save} save" if action.save else "attack" if action.attack else ""
    number = f"{action.hit:+}" if action.hit is not None else str(action.dc or "")
    effect = figures_of(Sheet(), action.but(attack="", save=None))
    return joined(
        joined(roll, number, by=" "), effect, _TIMES.get(action.time), uses, level, by=", "
    )


def hint_of(sheet: Sheet, action: Action) -> str:
    level = "" if action.level is None else f"level {action.level}" if action.level else "cantrip"
    focus = "Concentration" if action.concentration and action.level is not None else ""
    ruled = "GM decides" if action.ruled else ""
    time = _TIMES[action.time] if action.time in ("reaction", "legendary") else ""
    return joined(time, figures_of(sheet, action), level, focus, action.figures, ruled)[:100]


def status(character: Person) -> list[str]:
    """Conditions are listed with the ordinary ones."""
    sheet = character.sheet
    found = []
    if harm.is_dead(character) and character.owner is not None:
        return ["Dead"]
    if harm.is_stable(character):
        found.append("Stable")
    elif sheet.damage and harm.is_dying(character):
        found.append(f"Dying: {sheet.successes} made, {sheet.failures} failed")
    held = effects.concentration(character)
    for effect in sheet.effects:
        is_shown = any(tag in CONDITIONS for tag in effect.gives)
        if not is_shown and not (held and effect.name == held.name):
            found.append(bracketed(effect.name, effect.way))
    counts = {"Temporary HP": sheet.temporary, "Exhaustion": sheet.exhaustion}
    found += [f"{name} {count}" for name, count in counts.items() if count]
    if held:
        found.append(f"Concentrating: {held.name}")
    return list(dict.fromkeys(found))


def sheet_card(table: DndTable, act: Viewer, character: Person) -> Card:
    sheet = character.sheet
    figures = derived.figures(sheet)
    basics = [
        f"AC {figures['AC']}",
        f"Speed {figures['Speed']}",
        f"Initiative {figures['Initiative']:+}",
    ]
    lines: list[Block] = [*filter(None, [who_they_are(sheet)]), Items(items=basics)]
    scores = [
        f"{each} {derived.score(sheet, each)} ({derived.modifier(sheet, each):+}), "
        f"save {figures[words.save(each)]:+}"
        for each in words.ABILITIES
    ]
    lines += section("Abilities", scores)
    trained = [each for each in words.SKILLS if each in sheet.skills or each in sheet.fixed]
    lines += section("Skills", [Items(items=[f"{each} {figures[each]:+}" for each in trained])])
    lines += section("Attacks and actions", _action_lines(sheet))
    lines += _spell_lines(sheet, figures)
    lines += _feature_lines(sheet)
    defences = {
        "Resists": derived.resistances(sheet),
        "Immune to": derived.immunities(sheet),
        "Vulnerable to": sheet.vulnerable,
    }
    worn = listed(filter(None, [sheet.armour, "Shield" if sheet.shield else ""]))
    said = [
        f"{label} {', '.join(dict.fromkeys(names))}" for label, names in defences.items() if names
    ]
    lines += section("Defences", [*filter(None, [worn]), *said])
    if sheet.classes:
        lines += section("Set by hand", [Items(items=[f"{n} {v}" for n, v in sheet.fixed.items()])])
    lines += section("Notes", sheet.notes.splitlines())
    card = Card(character.name, lines)
    if access.plays(table, act, character):
        card.buttons = [
            Button("Act…", "dnd.turn", (character.id,), "main"),
            Button("Check or save…", "dnd.test", (character.id,)),
        ]
    if access.may_build(table, act, character) and not sheet.challenge:
        card.buttons.append(Button("Change…", "dnd.build", (character.id,)))
    return card


def _action_lines(sheet: Sheet) -> list[Block]:
    held = [weapons.attack_with(sheet, each) for each in sheet.weapons]
    lines: list[Block] = []
    if derived.attacks(sheet) > 1:
        lines.append(f"{derived.attacks(sheet)} attacks an action")
    for action in (*held, *(each for each in repertoire.written(sheet) if not each.casts)):
        about = joined(figures_of(sheet, action), _TIMES.get(action.time), action.text, by=", ")
        lines.append([bold(action.name), f" {about}" if about else ""])
    return lines


def _spell_lines(sheet: Sheet, figures: dict[str, int]) -> list[Block]:
    by_level: dict[int, list[str]] = {}
    for spell in (
        *spells.known(sheet),
        *(each for each in repertoire.written(sheet) if each.casts),
    ):
        by_level.setdefault(spell.level or 0, []).append(spell.name)
    if not by_level:
        return []
    lines: list[Block] = [f"Attack {figures['Spell attack']:+}, DC {figures['Spell DC']}"]
    for level, names in sorted(by_level.items()):
        lines.append([bold(f"Level {level}" if level else "Cantrips"), f" {', '.join(names)}"])
    return section("Spells", lines)


def _feature_lines(sheet: Sheet) -> list[Block]:
    subclasses = {each.subclass for _name, each, _level in features.classes(sheet)}
    held = [n for n in features.of(sheet) if not _UNREMARKABLE.search(n)]
    applied = [each for each in held if each in features.APPLIED or each in subclasses]
    texts = {each.name: each.text for each in resources.own_actions(sheet) if each.time == "trait"}
    rest = [each for each in held if each not in applied and each not in texts]
    told: list[Block] = [
        [bold(name), f" {text}"] for name, text in texts.items() if name not in applied
    ]
    return [
        *section("Features", [Items(items=applied)]),
        *section("Left to you and the GM", [Items(items=rest), *told]),
    ]


def orders_panel(character: Person) -> tuple[list[Block], list[Button]]:
    sheet = character.sheet
    given = [each for each in orders.on_offer(sheet) if orders.is_given(sheet, each)]
    lines = section("Done at once, without asking", [Items(items=given or ["Nothing"])])
    return lines, [tasks.shortcut("Reactions…", ORDERS_TASK, character)]
