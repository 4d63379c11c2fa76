"""Making a character from a class, a level and a species, and raising their level.

Whatever the rules leave to a player starts as the class's `usual`, and can be changed by taps.
"""

from bot.games.dnd import catalogue, derived, features
from bot.games.dnd.catalogue import Class, at
from bot.games.dnd.state import TOP_LEVEL, Sheet, Weapon
from bot.games.dnd.words import SKILLS, Ability
from bot.rules.errors import RuleError

_STANDARD_ARRAY = (15, 14, 13, 12, 10, 8)
_BACKGROUND = (2, 1)
_BACKGROUND_SKILLS = 2
_TOP_SCORE = 20


def usual_sheet(classes: dict[str, int], species: str) -> Sheet:
    if sum(classes.values()) > TOP_LEVEL:
        raise RuleError(f"A character's levels add up to {TOP_LEVEL} at most. Lower one.")
    sheet = Sheet(classes=classes, species=species)
    sheet.size = features.species(sheet).size
    known = features.classes(sheet)
    if not known:
        return sheet
    first = known[0][1]
    sheet.scores = _usual_scores(first, improvements(sheet))
    sheet.armour = first.usual.armour
    sheet.shield = first.usual.shield
    sheet.weapons = [Weapon(name=each) for each in first.usual.weapons]
    fill_in(sheet)
    return sheet


def improvements(sheet: Sheet) -> int:
    known = features.classes(sheet)
    return sum(level >= each for _name, kind, level in known for each in kind.improvements)


def _usual_scores(first: Class, improvements: int) -> dict[Ability, int]:
    order = first.usual.scores
    scores = dict(zip(order, _STANDARD_ARRAY, strict=True))
    for ability, bonus in zip(order, _BACKGROUND, strict=False):
        scores[ability] += bonus
    for _improvement in range(improvements):
        for _point in range(2):
            # An odd score is the cheapest to raise, and after that the class's best.
            open_to = [each for each in order if scores[each] < _TOP_SCORE]
            odd = [each for each in open_to[:2] if scores[each] % 2]
            scores[(odd or open_to)[0]] += 1
    return scores


def skills_allowed(sheet: Sheet) -> tuple[int, int]:
    """How many skills, and how many of those with Expertise."""
    known = features.classes(sheet)
    skills = _BACKGROUND_SKILLS + features.species(sheet).skills
    skills += sum(at(each.skills, level) for _name, each, level in known[:1])
    return skills, sum(at(each.expertise, level) for _name, each, level in known)


def masteries_allowed(sheet: Sheet) -> int:
    return sum(at(each.masteries, level) for _name, each, level in features.classes(sheet))


def spells_allowed(sheet: Sheet) -> tuple[int, int]:
    """Cantrips, and prepared spells."""
    known = features.classes(sheet)
    cantrips = sum(at(each.cantrips, level) for _name, each, level in known)
    return cantrips, sum(at(each.prepared, level) for _name, each, level in known)


def highest_spell(known: Class, level: int) -> int:
    if known.casting == "pact":
        return min(5, (level + 1) // 2)
    levels = {"full": level, "half": (level + 1) // 2}.get(known.casting, 0)
    return len(catalogue.rules().slots[levels - 1]) if levels else 0


def fill_in(sheet: Sheet) -> None:
    """Make the usual choice wherever their levels allow more than they have."""
    known = features.classes(sheet)
    for _name, each, level in known:
        usual = {each.subclass: 3, **each.usual.features}
        sheet.features += [
            n for n, least in usual.items() if least <= level and n not in sheet.features
        ]
    skills, expertise = skills_allowed(sheet)
    for skill in [*(n for _name, each, _level in known for n in each.usual.skills), *SKILLS]:
        if len(sheet.skills) < skills:
            sheet.skills.setdefault(skill, 1)
    for skill in sheet.skills:
        if list(sheet.skills.values()).count(2) < expertise:
            sheet.skills[skill] = 2
    held = dict.fromkeys(each.base or each.name for each in sheet.weapons)
    sheet.masteries = list(dict.fromkeys([*sheet.masteries, *held]))[: masteries_allowed(sheet)]
    for _name, each, level in known:
        _fill_in_spells(sheet, each, level)


def _fill_in_spells(sheet: Sheet, known: Class, level: int) -> None:
    """The strongest of each level come first, so that every slot has a use."""
    given = {*sheet.spells, *features.always_prepared(sheet)}
    by_level: dict[int, list[str]] = {}
    for name in known.usual.spells:
        spell = catalogue.spell(name)
        if spell and name not in given and (spell.level or 0) <= highest_spell(known, level):
            by_level.setdefault(spell.level or 0, []).append(name)
    sheet.spells += by_level.pop(0, [])[: at(known.cantrips, level)]
    ranked = sorted(
        (place, spell_level, n)
        for spell_level, names in by_level.items()
        for place, n in enumerate(names)
    )
    sheet.spells += [name for _place, _level, name in ranked[: at(known.prepared, level)]]


def gain_a_level(sheet: Sheet, name: str) -> list[str]:
    """Returns the features that it brings. New choices are the player's to make."""
    if sheet.level >= TOP_LEVEL:
        raise RuleError(f"Level {TOP_LEVEL} is the highest.")
    before = features.of(sheet)
    hit_points = derived.usual_hit_points(sheet)
    slots = derived.usual_slots(sheet)
    sheet.classes[name] = sheet.classes.get(name, 0) + 1
    known = catalogue.rules().classes.get(name)
    if known and sheet.classes[name] == 3 and known.subclass not in sheet.features:
        sheet.features.append(known.subclass)
    if "HP" in sheet.fixed:
        sheet.fixed["HP"] += derived.usual_hit_points(sheet) - hit_points
    if derived.usual_slots(sheet) != slots:
        sheet.fixed = {n: v for n, v in sheet.fixed.items() if not n.startswith("Level ")}
    gained = [each for each in features.of(sheet) if each not in before]
    if known and sheet.classes[name] in known.improvements:
        gained.append("Ability Score Improvement")
    return gained
