"""The numbers that follow from a sheet. One that is `fixed` takes the place of the working."""

from bot.games.dnd import catalogue, features, words
from bot.games.dnd.actions import Action
from bot.games.dnd.catalogue import at
from bot.games.dnd.state import Sheet
from bot.games.dnd.words import SKILLS, Ability
from bot.rules.blocks import Part
from bot.rules.stat_blocks.found import modifier_of

WILD_SHAPE = "Wild Shape"
_USUAL_DIE = 8
_UNARMORED_MOVEMENT = {2: 10, 6: 15, 10: 20, 14: 25, 18: 30}
_MORE_SAVES: dict[str, tuple[Ability, ...]] = {
    "Slippery Mind": ("Wis", "Cha"),
    "Disciplined Survivor": words.ABILITIES,
}
_LORE = {"Thaumaturge": ("Arcana", "Religion"), "Magician": ("Arcana", "Nature")}


def beast(sheet: Sheet) -> Sheet | None:
    """The form that Wild Shape has given them."""
    shape = next((each for each in sheet.effects if each.name == WILD_SHAPE), None)
    return catalogue.monster(shape.way) if shape else None


def score(sheet: Sheet, ability: Ability) -> int:
    body = beast(sheet) if ability in ("Str", "Dex", "Con") else None
    return (body or sheet).scores.get(ability, 10)


def modifier(sheet: Sheet, ability: Ability) -> int:
    return modifier_of(score(sheet, ability))


def proficiency(sheet: Sheet) -> int:
    return sheet.fixed.get("Proficiency", 2 + max(0, sheet.level - 1) // 4)


def hit_dice(sheet: Sheet) -> dict[int, int]:
    """How many they have of each size, those of their first class first."""
    known = {name: each.die for name, each, _level in features.classes(sheet)}
    found: dict[int, int] = {}
    for name, level in sheet.classes.items():
        sides = known.get(name, _USUAL_DIE)
        found[sides] = found.get(sides, 0) + level
    return found


def usual_hit_points(sheet: Sheet) -> int:
    """A full die at the first level, and the fixed value after it."""
    con = modifier_of(sheet.scores.get("Con", 10))
    dice = hit_dice(sheet)
    if not dice:
        return 10
    total = sum(many * max(1, sides // 2 + 1 + con) for sides, many in dice.items())
    total += next(iter(dice)) // 2 - 1
    if features.has(sheet, "Dwarven Toughness"):
        total += sheet.level
    if features.has(sheet, "Draconic Resilience"):
        total += sheet.classes.get("Sorcerer", 0)
    return total


def hit_points(sheet: Sheet) -> int:
    """Their maximum."""
    most = sheet.fixed["HP"] if "HP" in sheet.fixed else usual_hit_points(sheet)
    return max(1, most + sum(map(int, sheet.values("hp"))) - sheet.drained)


def hit_points_left(sheet: Sheet) -> int:
    return max(0, hit_points(sheet) - sheet.damage)


def is_at_zero(sheet: Sheet) -> bool:
    return sheet.damage > 0 and hit_points_left(sheet) == 0


def is_bloodied(sheet: Sheet) -> bool:
    return 2 * hit_points_left(sheet) <= hit_points(sheet)


def armour(sheet: Sheet) -> catalogue.Armour | None:
    return catalogue.rules().armour.get(sheet.armour) if sheet.armour else None


def wears_heavy_armour(sheet: Sheet) -> bool:
    worn = armour(sheet)
    return worn is not None and worn.weight == "Heavy"


def usual_armour_class(sheet: Sheet) -> int:
    dex = modifier(sheet, "Dex")
    shield = 2 * sheet.shield
    if worn := armour(sheet):
        added = {"Light": dex, "Medium": min(2, dex), "Heavy": 0}[worn.weight]
        return worn.ac + added + shield + features.has(sheet, "Defense")
    extras = [0]
    if "Barbarian" in sheet.classes:
        extras.append(modifier(sheet, "Con"))
    if "Monk" in sheet.classes and not sheet.shield:
        extras.append(modifier(sheet, "Wis"))
    if features.has(sheet, "Draconic Resilience"):
        extras.append(modifier(sheet, "Cha"))
    return 10 + dex + max(extras) + shield


def armour_class(sheet: Sheet) -> int:
    body = beast(sheet) or sheet
    total = body.fixed["AC"] if "AC" in body.fixed else usual_armour_class(sheet)
    for base in () if sheet.armour else sheet.values("base ac"):
        total = max(total, int(base) + modifier(sheet, "Dex") + 2 * sheet.shield)
    total += sum(map(int, sheet.values("ac")))
    return max([total, *map(int, sheet.values("least ac"))])


def usual_speed(sheet: Sheet) -> int:
    feet = features.species(sheet).speed if sheet.species else 30
    worn = armour(sheet)
    if worn and score(sheet, "Str") < worn.strength:
        feet -= 10
    if features.has(sheet, "Fast Movement") and not wears_heavy_armour(sheet):
        feet += 10
    if not (worn or sheet.shield):
        feet += at(_UNARMORED_MOVEMENT, sheet.classes.get("Monk", 0))
    return feet


def speed(sheet: Sheet) -> int:
    body = beast(sheet) or sheet
    feet = body.fixed["Speed"] if "Speed" in body.fixed else usual_speed(sheet)
    feet += sum(map(int, sheet.values("speed"))) - 5 * sheet.exhaustion
    if sheet.is_("hasted"):
        feet *= 2
    if sheet.is_("half speed"):
        feet //= 2
    return max(0, feet)


def attacks(sheet: Sheet) -> int:
    """In one Attack action."""
    held = features.of(sheet)
    more = {"Extra Attack": 2, "Thirsting Blade": 2, "Two Extra Attacks": 3}
    more["Three Extra Attacks"] = 4
    usual = max([1, *(many for name, many in more.items() if name in held)])
    return max(1, min(10, sheet.fixed.get("Attacks", usual)))


def _or_fixed(sheet: Sheet, name: str, parts: list[Part]) -> list[Part]:
    body = beast(sheet)
    if body and body.fixed.get(name, -99) > total(parts):
        return [Part(amount=body.fixed[name], label=name)]
    if name in sheet.fixed and body is None:
        return [Part(amount=sheet.fixed[name], label=name)]
    return parts


def _of_ability(sheet: Sheet, ability: Ability) -> Part:
    return Part(amount=modifier(sheet, ability), label=words.FULL_NAMES[ability])


def _trained(sheet: Sheet) -> Part:
    return Part(amount=proficiency(sheet), label="Proficiency")


def total(parts: list[Part]) -> int:
    return sum(each.amount for each in parts)


def save_parts(sheet: Sheet, ability: Ability) -> list[Part]:
    first = catalogue.rules().classes.get(next(iter(sheet.classes))) if sheet.classes else None
    trained = [*first.saves] if first else []
    for name, more in _MORE_SAVES.items():
        if features.has(sheet, name):
            trained += more
    parts = [_of_ability(sheet, ability)]
    if ability in trained:
        parts.append(_trained(sheet))
    if features.has(sheet, "Aura of Protection"):
        parts.append(Part(amount=max(1, modifier(sheet, "Cha")), label="Aura of Protection"))
    return _or_fixed(sheet, words.save(ability), parts)


def check_parts(sheet: Sheet, ability: Ability, skill: str = "") -> list[Part]:
    parts = [_of_ability(sheet, ability)]
    rank = sheet.skills.get(skill, 0)
    if rank == 2:
        parts.append(Part(amount=2 * proficiency(sheet), label="Expertise"))
    elif rank:
        parts.append(_trained(sheet))
    elif skill and features.has(sheet, "Jack of All Trades"):
        parts.append(Part(amount=proficiency(sheet) // 2, label="Jack of All Trades"))
    for name, skills in _LORE.items():
        if skill in skills and features.has(sheet, name):
            parts.append(Part(amount=max(1, modifier(sheet, "Wis")), label=name))
    return _or_fixed(sheet, skill, parts) if SKILLS.get(skill) == ability else parts


def initiative_parts(sheet: Sheet) -> list[Part]:
    parts = [_of_ability(sheet, "Dex")]
    if features.has(sheet, "Alert"):
        parts.append(Part(amount=proficiency(sheet), label="Alert"))
    return _or_fixed(sheet, "Initiative", parts)


def casting_ability(sheet: Sheet, spell: Action | None = None) -> Ability:
    casters = {name: each.ability for name, each, _n in features.classes(sheet) if each.ability}
    theirs = [ability for name, ability in casters.items() if spell and name in spell.classes]
    minds: list[Ability] = ["Int", "Wis", "Cha"]
    return max(theirs or [*casters.values()] or minds, key=lambda each: score(sheet, each))


def modifier_for(sheet: Sheet, action: Action) -> int:
    return modifier(sheet, action.ability or casting_ability(sheet, action))


def hit_parts(sheet: Sheet, action: Action) -> list[Part]:
    if action.hit is not None:
        return [Part(amount=action.hit, label="To hit")]
    if action.ability is None and "Spell attack" in sheet.fixed:
        return [Part(amount=sheet.fixed["Spell attack"], label="Spell attack")]
    parts = [_of_ability(sheet, action.ability or casting_ability(sheet, action))]
    if not action.untrained:
        parts.append(_trained(sheet))
    if action.bonus:
        parts.append(Part(amount=action.bonus, label="Weapon"))
    if "Ranged" in action.properties and features.has(sheet, "Archery"):
        parts.append(Part(amount=2, label="Archery"))
    return parts


def dc(sheet: Sheet, action: Action) -> int:
    if action.dc:
        return action.dc
    usual = 8 + modifier_for(sheet, action) + proficiency(sheet)
    if action.ability is None:
        usual = sheet.fixed.get("Spell DC", usual) + is_surging(sheet, action)
    return max(1, min(999, usual))


def feature_dc(sheet: Sheet, ability: Ability) -> int:
    return max(1, 8 + modifier(sheet, ability) + proficiency(sheet))


def is_surging(sheet: Sheet, action: Action) -> bool:
    """Whether Innate Sorcery helps it: it is a spell, and on no other list than theirs."""
    is_anothers = "Sorcerer" not in action.classes and sheet.classes.keys() & {*action.classes}
    return action.is_magic and not is_anothers and sheet.is_("surging")


def usual_slots(sheet: Sheet) -> list[int]:
    """From level 1 up. Pact Magic has its own."""
    levels = 0
    for _name, known, level in features.classes(sheet):
        levels += {"full": level, "half": (level + 1) // 2}.get(known.casting, 0)
    return catalogue.rules().slots[levels - 1] if levels else []


def pact_level(sheet: Sheet) -> int:
    return max(1, min(5, (sheet.classes.get("Warlock", 0) + 1) // 2))


def figures(sheet: Sheet) -> dict[str, int]:
    """Each of `words.FIGURES` that can be worked out, as it stands."""
    spell = Action(name="Any spell")
    found = {
        "AC": armour_class(sheet),
        "HP": hit_points(sheet),
        "Speed": speed(sheet),
        "Initiative": total(initiative_parts(sheet)),
        "Proficiency": proficiency(sheet),
        "Attacks": attacks(sheet),
        "Spell attack": total(hit_parts(sheet, spell)),
        "Spell DC": dc(sheet, spell),
    }
    for ability in words.ABILITIES:
        found[words.save(ability)] = total(save_parts(sheet, ability))
    for skill, ability in SKILLS.items():
        found[skill] = total(check_parts(sheet, ability, skill))
    slots = dict(enumerate(usual_slots(sheet), 1))
    for level in words.SPELL_LEVELS:
        found[words.slots(level)] = sheet.fixed.get(words.slots(level), slots.get(level, 0))
    return found


def resistances(sheet: Sheet) -> list[str]:
    by_birth = features.species(sheet).resists if sheet.species and not beast(sheet) else []
    return [*(beast(sheet) or sheet).resists, *by_birth, *sheet.values("resist")]


def immunities(sheet: Sheet) -> list[str]:
    return [*(beast(sheet) or sheet).immune, *sheet.values("immune")]


def size(sheet: Sheet) -> int:
    """Its place in `words.SIZES`."""
    change = sheet.is_("larger") - sheet.is_("smaller")
    return words.SIZES.index((beast(sheet) or sheet).size) + change
