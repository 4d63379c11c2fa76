"""The card on which a character's skills, gear, features and spells are changed by taps."""

from collections.abc import Callable
from functools import partial

from bot.games.dnd import building, catalogue, creation, derived, features, pasting, views, words
from bot.games.dnd.state import (
    FEATURE_LIMIT,
    SPELL_LIMIT,
    WEAPON_LIMIT,
    DndTable,
    Person,
    Sheet,
    Weapon,
)
from bot.rules import access, sheets, tasks
from bot.rules.builder import Builder, Choice
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.table import Act
from bot.rules.text import joined, listed

ACTION = "dnd.build"
_MOST_PICKED = 23
"""A menu shows all that is picked, and needs room for one more and for More…"""


def build(table: DndTable, act: Act, who: int) -> Builder:
    character = access.building(table, act, who)
    card = Builder(act, f"{character.name} · {views.who_they_are(character.sheet)}", ACTION, who)
    parts: dict[str, Callable[[Builder, Sheet], None]] = {
        "Weapons and armour": _gear,
        "Spells": _spells,
        "Skills": _skills,
        "Features and feats": _features,
    }
    part = card.required("part", "What to change", [Choice(name, name) for name in parts])
    wanted = character.sheet.model_copy(deep=True)
    parts[part](card, wanted)
    with card.refusals():
        _require_within_limits(wanted)
        if wanted != character.sheet:
            card.offer("save", "Save", partial(_save, table, character, wanted))
    card.terms = joined(part, str(card.picks()))
    card.footer = "Save before you pick another part."
    card.buttons += [
        tasks.shortcut("Scores…", "Set scores or numbers", character),
        tasks.shortcut("Level up…", "Level up", character),
    ][: 1 + (character.sheet.level < 20)]
    return card


def _some(
    card: Builder, key: str, prompt: str, hints: dict[str, str], held: list[str]
) -> list[str]:
    """Those that they hold beyond what a menu can show stay as they are."""
    shown = [each for each in held if each in hints][:_MOST_PICKED]
    beyond = [each for each in held if each not in shown]
    choices = [Choice(name, name, hint) for name, hint in hints.items() if name not in beyond]
    picked = card.many(key, prompt, choices, shown) if choices else []
    kept = [each for each in held if each in picked or each in beyond]
    return list(dict.fromkeys([*kept, *picked]))


def _gear(card: Builder, sheet: Sheet) -> None:
    rules = catalogue.rules()
    own = {each.name: each for each in sheet.weapons}
    hints = dict.fromkeys(own, "") | {
        name: f"{each.dice} {each.kind}, {', '.join(each.properties)}, {each.mastery}"
        for name, each in rules.weapons.items()
    }
    names = _some(card, "weapons", "Weapons", hints, list(own))
    sheet.weapons = [own.get(name) or Weapon(name=name) for name in names]
    hints = {name: f"{each.weight}, AC {each.ac}" for name, each in rules.armour.items()}
    held = [*filter(None, [sheet.armour]), *["Shield"] * sheet.shield]
    worn = _some(card, "armour", "Armour and Shield", hints | {"Shield": "+2 AC"}, held)
    sheet.shield = "Shield" in worn
    sheet.armour = next((each for each in reversed(worn) if each != "Shield"), "")
    if most := building.masteries_allowed(sheet):
        kinds = [each.base or each.name for each in sheet.weapons]
        hints = {
            n: rules.weapons[n].mastery for n in (*kinds, *sheet.masteries) if n in rules.weapons
        }
        sheet.masteries = _some(card, "masteries", f"Masteries: {most}", hints, sheet.masteries)
    card.lines.append(
        f"AC {derived.armour_class(sheet)}" + (", set by hand" if "AC" in sheet.fixed else "")
    )
    card.lines.append(listed(names, most=WEAPON_LIMIT) or "No weapons")


def _spells(card: Builder, sheet: Sheet) -> None:
    known = features.classes(sheet)
    levels = [Choice(n, f"Level {n}" if n else "Cantrips") for n in range(10)]
    level = card.required("level", "Of which level", levels)
    listed_here = {n: each for n, each in catalogue.spell_names().items() if each["level"] == level}
    theirs = {name for name, _known, _level in known}
    in_order = sorted(listed_here, key=lambda name: not theirs & {*listed_here[name]["classes"]})
    hints = {}
    for name in in_order:
        is_on_their_list = theirs & {*listed_here[name]["classes"]}
        hints[name] = joined(
            listed_here[name].get("figures"),
            "" if is_on_their_list else "not on their class's list",
        )
    sheet.spells = _some(card, f"spells{level}", "Spells", hints, sheet.spells)
    held = [
        catalogue.spell_names()[n]["level"] for n in sheet.spells if n in catalogue.spell_names()
    ]
    cantrips, prepared = building.spells_allowed(sheet)
    card.lines.append(f"Cantrips: {held.count(0)} of {cantrips}")
    card.lines.append(f"Prepared: {len(held) - held.count(0)} of {prepared}")
    if given := features.always_prepared(sheet):
        card.lines.append(f"Always prepared: {listed(given, most=20)}")


def _skills(card: Builder, sheet: Sheet) -> None:
    skills, expertise = building.skills_allowed(sheet)
    trained = _some(card, "skills", f"Skills: {skills}", dict(words.SKILLS), list(sheet.skills))
    experts = [name for name, rank in sheet.skills.items() if rank == 2 and name in trained]
    if expertise or experts:
        experts = _some(
            card, "expertise", f"Expertise: {expertise}", dict.fromkeys(trained, ""), experts
        )
    sheet.skills = {name: 2 if name in experts else 1 for name in trained}
    card.lines.append(f"Skills: {len(trained)} of {skills}, with a background's")
    card.lines += [f"Expertise: {len(experts)} of {expertise}"] * bool(expertise)


def _features(card: Builder, sheet: Sheet) -> None:
    hints: dict[str, str] = {}
    for name, known, level in features.classes(sheet):
        least = {known.subclass: 3, **known.choices}
        hints |= {each: name for each, needed in least.items() if needed <= level}
    hints |= {each: "Feat" for each in catalogue.rules().feats if each not in hints}
    hints |= {
        each: "" for each in sheet.features if each not in hints and each in pasting.choices()
    }
    sheet.features = _some(card, "features", "Features and feats", hints, sheet.features)
    card.lines.append(listed(sheet.features, most=FEATURE_LIMIT) or "None picked")


def _require_within_limits(sheet: Sheet) -> None:
    limits = {
        "weapons": WEAPON_LIMIT,
        "spells": SPELL_LIMIT,
        "features": FEATURE_LIMIT,
        "masteries": 30,
    }
    for name, most in limits.items():
        if len(getattr(sheet, name)) > most:
            raise RuleError(f"A sheet holds up to {most} {name}. Pick fewer.")
    creation.require_room(sheet)


def _save(table: DndTable, character: Person, wanted: Sheet) -> Entry:
    entry = sheets.entry_for(character, f"{character}'s sheet", table)
    tell_changes(entry, character.sheet, wanted)
    character.sheet = wanted
    entry.minor = True
    return entry


def _held(sheet: Sheet) -> list[str]:
    return [
        *(each.name for each in sheet.weapons),
        *filter(None, [sheet.armour, "a Shield" if sheet.shield else ""]),
        *(f"{each} mastery" for each in sheet.masteries),
        *sheet.spells,
        *(name if rank == 1 else f"Expertise in {name}" for name, rank in sheet.skills.items()),
        *sheet.features,
        *(each.name for each in sheet.actions),
    ]


def tell_changes(entry: Entry, before: Sheet, after: Sheet) -> None:
    """The numbers that matter most, and what has come and gone."""
    old, new = derived.figures(before), derived.figures(after)
    entry.change("Level", before.level, after.level)
    for ability in words.ABILITIES:
        entry.change(ability, before.scores.get(ability, 10), after.scores.get(ability, 10))
    set_by_hand = [n for n in words.FIGURES if before.fixed.get(n) != after.fixed.get(n)]
    for name in dict.fromkeys(["AC", "HP", *set_by_hand]):
        entry.change(
            name, old.get(name, before.fixed.get(name, 0)), new.get(name, after.fixed.get(name, 0))
        )
    had, has = _held(before), _held(after)
    for verb, names in (
        ("Gains", [n for n in has if n not in had]),
        ("Loses", [n for n in had if n not in has]),
    ):
        if names:
            entry.lines.append(f"{verb} {listed(names, most=12)}.")
