"""The features that a sheet has, and how often it can use each."""

from dataclasses import dataclass
from functools import lru_cache

from bot.games.dnd import catalogue
from bot.games.dnd.catalogue import Class, Species
from bot.games.dnd.state import Sheet

ALL = 999
"""As what a Short Rest brings back."""


@dataclass(frozen=True, slots=True)
class Limit:
    most: int
    short: int = 0
    each_turn: bool = False
    recharge: int = 0


def classes(sheet: Sheet) -> list[tuple[str, Class, int]]:
    """Each of the document's classes that it has, with its level."""
    known = catalogue.rules().classes if sheet.classes else {}
    return [(name, known[name], level) for name, level in sheet.classes.items() if name in known]


def species(sheet: Sheet) -> Species:
    return catalogue.rules().species.get(sheet.species) or _NO_SPECIES


_NO_SPECIES = Species()


def of(sheet: Sheet) -> tuple[str, ...]:
    if not (sheet.classes or sheet.species):
        return tuple(sheet.features)
    return _of(tuple(sheet.classes.items()), sheet.species, tuple(sheet.features))


def has(sheet: Sheet, name: str) -> bool:
    return name in of(sheet)


@lru_cache(maxsize=512)
def _of(
    levels: tuple[tuple[str, int], ...], species: str, chosen: tuple[str, ...]
) -> tuple[str, ...]:
    rules = catalogue.rules()
    found = []
    for name, level in levels:
        if known := rules.classes.get(name):
            found += reached(known.features, level)
            if known.subclass in chosen:
                found += reached(known.subclass_features, level)
    total = max(1, sum(level for _name, level in levels))
    found += reached(rules.species.get(species, _NO_SPECIES).features, total)
    return tuple(dict.fromkeys([*found, *chosen]))


def reached(by_level: dict[int, list[str]], level: int) -> list[str]:
    return [name for start, names in by_level.items() if start <= level for name in names]


def always_prepared(sheet: Sheet) -> list[str]:
    found = reached(species(sheet).spells, max(1, sheet.level)) if sheet.species else []
    for _name, known, level in classes(sheet):
        if known.subclass in sheet.features:
            found += reached(known.subclass_spells, level)
    for land in [each for each in sheet.features if each in LANDS][-1:]:
        found += reached(LANDS[land], sheet.classes.get("Druid", 0))
    held = of(sheet)
    return found + [spell for feature, spell in SPELLS_GIVEN.items() if feature in held]


def _land(first: list[str], *later: str) -> dict[int, list[str]]:
    return {3: first} | {level: [name] for level, name in zip((5, 7, 9), later, strict=True)}


LANDS = {
    "Arid Land": _land(
        ["Blur", "Burning Hands", "Fire Bolt"], "Fireball", "Blight", "Wall of Stone"
    ),
    "Polar Land": _land(
        ["Fog Cloud", "Hold Person", "Ray of Frost"], "Sleet Storm", "Ice Storm", "Cone of Cold"
    ),
    "Temperate Land": _land(
        ["Misty Step", "Shocking Grasp", "Sleep"],
        "Lightning Bolt",
        "Freedom of Movement",
        "Tree Stride",
    ),
    "Tropical Land": _land(
        ["Acid Splash", "Ray of Sickness", "Web"], "Stinking Cloud", "Polymorph", "Insect Plague"
    ),
}
"""A Druid's spells by level. Of several lands, the one that was picked last counts."""
SPELLS_GIVEN = {
    "Favored Enemy": "Hunter's Mark",
    "Paladin's Smite": "Divine Smite",
    "Faithful Steed": "Find Steed",
    "Druidic": "Speak with Animals",
    "Armor of Shadows": "Mage Armor",
    "Fiendish Vigor": "False Life",
}
AT_WILL = ("Armor of Shadows", "Fiendish Vigor")
"""Their spells take no slot."""

APPLIED = frozenset(
    {
        *("Rage", "Unarmored Defense", "Weapon Mastery", "Danger Sense", "Reckless Attack"),
        *("Primal Knowledge", "Extra Attack", "Fast Movement", "Frenzy", "Feral Instinct"),
        *("Bardic Inspiration", "Jack of All Trades", "Font of Inspiration", "Cutting Words"),
        *("Channel Divinity", "Sear Undead", "Disciple of Life", "Preserve Life", "Protector"),
        *("Thaumaturge", "Magician", "Warden", "Wild Shape", "Wild Resurgence", "Land's Aid"),
        *("Second Wind", "Action Surge", "Tactical Mind", "Tactical Shift", "Indomitable"),
        *("Two Extra Attacks", "Three Extra Attacks", "Improved Critical", "Superior Critical"),
        *("Remarkable Athlete", "Martial Arts", "Monk's Focus", "Unarmored Movement", "Evasion"),
        *("Uncanny Metabolism", "Deflect Attacks", "Stunning Strike", "Open Hand Technique"),
        *(
            "Disciplined Survivor",
            "Deflect Energy",
            "Lay On Hands",
            "Sacred Weapon",
            "Radiant Strikes",
        ),
        *("Hunter's Lore", "Colossus Slayer", "Horde Breaker", "Sneak Attack", "Cunning Action"),
        *("Steady Aim", "Cunning Strike", "Uncanny Dodge", "Reliable Talent", "Slippery Mind"),
        *("Elusive", "Innate Sorcery", "Font of Magic", "Sorcerous Restoration"),
        *("Draconic Resilience", "Careful Spell", "Distant Spell", "Empowered Spell"),
        *("Extended Spell", "Heightened Spell", "Quickened Spell", "Seeking Spell"),
        *("Subtle Spell", "Transmuted Spell", "Twinned Spell", "Magical Cunning"),
        *("Dark One's Blessing", "Agonizing Blast", "Repelling Blast", "Pact of the Blade"),
        *("Thirsting Blade", "Eldritch Smite", "Eldritch Mind", "Arcane Recovery"),
        *("Potent Cantrip", "Fast Hands", "Alert", "Savage Attacker", "Archery"),
        *("Defense", "Great Weapon Fighting", "Two-Weapon Fighting", "Breath Weapon"),
        *("Dwarven Resilience", "Dwarven Toughness", "Fey Ancestry", "Gnomish Cunning"),
        *("Fire's Burn", "Frost's Chill", "Hill's Tumble", "Stone's Endurance", "Cloud's Jaunt"),
        *("Storm's Thunder", "Large Form", "Powerful Build", "Brave", "Luck", "Resourceful"),
        *("Adrenaline Rush", "Relentless Endurance", "Ritual Adept"),
        *("Magic Resistance", "Pack Tactics", "Undead Fortitude", "Blood Frenzy", "Flyby"),
        *("Bloodied Frenzy", "Bloodied Fury", "Agile", "Regeneration", "Legendary Resistance"),
        *SPELLS_GIVEN,
        *LANDS,
    }
)
"""The sheet lists any other as left to its player and the GM."""
