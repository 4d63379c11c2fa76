"""The game's fixed vocabulary."""

from typing import Literal, get_args

Ability = Literal["Str", "Dex", "Con", "Int", "Wis", "Cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
FULL_NAMES: dict[Ability, str] = {
    "Str": "Strength",
    "Dex": "Dexterity",
    "Con": "Constitution",
    "Int": "Intelligence",
    "Wis": "Wisdom",
    "Cha": "Charisma",
}
BY_FULL_NAME: dict[str, Ability] = {name: ability for ability, name in FULL_NAMES.items()}

SKILLS: dict[str, Ability] = {
    "Acrobatics": "Dex",
    "Animal Handling": "Wis",
    "Arcana": "Int",
    "Athletics": "Str",
    "Deception": "Cha",
    "History": "Int",
    "Insight": "Wis",
    "Intimidation": "Cha",
    "Investigation": "Int",
    "Medicine": "Wis",
    "Nature": "Int",
    "Perception": "Wis",
    "Performance": "Cha",
    "Persuasion": "Cha",
    "Religion": "Int",
    "Sleight of Hand": "Dex",
    "Stealth": "Dex",
    "Survival": "Wis",
}

PHYSICAL = ("Bludgeoning", "Piercing", "Slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("Acid", "Cold", "Fire", "Force", "Lightning", "Necrotic", "Poison", "Psychic", "Radiant"),
    "Thunder",
)

CONDITIONS = (
    *("Blinded", "Charmed", "Deafened", "Frightened", "Grappled", "Incapacitated", "Invisible"),
    *("Paralyzed", "Petrified", "Poisoned", "Prone", "Restrained", "Stunned", "Unconscious"),
)
"""Exhaustion has levels, so it is a count on the sheet."""
HELPLESS = frozenset({"Paralyzed", "Petrified", "Stunned", "Unconscious"})
"""Each of these also makes someone Incapacitated."""
STUCK = frozenset({"Grappled", "Restrained", "Paralyzed", "Petrified", "Unconscious"})

Size = Literal["Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan"]
SIZES: tuple[Size, ...] = get_args(Size)

CREATURE_TYPES = (
    *("Aberration", "Beast", "Celestial", "Construct", "Dragon", "Elemental", "Fey", "Fiend"),
    *("Giant", "Humanoid", "Monstrosity", "Ooze", "Plant", "Undead"),
)

SPELL_LEVELS = range(1, 10)
PACT_SLOTS = "Pact slots"
LEGENDARY = "Legendary actions"
RESISTANCE = "Legendary Resistance"
INSPIRATION = "Heroic Inspiration"


def slots(level: int) -> str:
    return f"Level {level} slots"


def save(ability: Ability) -> str:
    return f"{ability} save"


FIGURES = (
    *("AC", "HP", "Speed", "Initiative", "Proficiency", "Attacks", "Spell attack", "Spell DC"),
    *map(save, ABILITIES),
    *SKILLS,
    *map(slots, SPELL_LEVELS),
    *(PACT_SLOTS, LEGENDARY, RESISTANCE, "Regeneration", "XP"),
)
"""The numbers that can be set in place of what would be worked out."""
