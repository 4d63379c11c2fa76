"""The reference document's figures. Each file is read when a table first needs it.

Sheets keep the names of what is here, so a name can be added but never changed.
"""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Literal

from pydantic import Field

import data
from bot.games.dnd.actions import Action
from bot.games.dnd.state import Sheet
from bot.games.dnd.words import Ability, Size
from bot.rules.model import Model
from bot.rules.names import exact

ByLevel = dict[int, int]
"""Each number holds from its level on."""


def at(by_level: Mapping[int, int], level: int) -> int:
    reached = [start for start in by_level if start <= level]
    return by_level[max(reached)] if reached else 0


class StandardWeapon(Model):
    dice: str
    kind: str
    mastery: str
    properties: list[str] = Field(default_factory=list)
    two_hands: str = ""
    """A Versatile weapon's dice."""
    range: str = ""


class Armour(Model):
    ac: int
    weight: Literal["Light", "Medium", "Heavy"]
    noisy: bool = False
    strength: int = 0


class Uses(Model):
    most: ByLevel = Field(default_factory=dict)
    each_level: int = 0
    """In place of `most`: so many for each level in the class."""
    short: int = 0
    """How many a Short Rest brings back."""


class Usual(Model):
    """What a character of a class starts with here, until their player changes it. It is ours."""

    scores: list[Ability]
    skills: list[str]
    armour: str = ""
    shield: bool = False
    weapons: list[str]
    features: dict[str, int] = Field(default_factory=dict)
    """Each with the level that it comes at."""
    spells: list[str] = Field(default_factory=list)


class Class(Model):
    die: int
    saves: list[Ability]
    martial: list[str] = Field(default_factory=list)
    """It is trained in martial weapons with any of these properties."""
    casting: Literal["", "full", "half", "pact"] = ""
    ability: Ability | None = None
    cantrips: ByLevel = Field(default_factory=dict)
    prepared: ByLevel = Field(default_factory=dict)
    masteries: ByLevel = Field(default_factory=dict)
    skills: ByLevel
    expertise: ByLevel = Field(default_factory=dict)
    improvements: list[int]
    features: dict[int, list[str]]
    subclass: str
    subclass_features: dict[int, list[str]]
    subclass_spells: dict[int, list[str]] = Field(default_factory=dict)
    choices: dict[str, int] = Field(default_factory=dict)
    """The features that it can pick from, each with its least level."""
    uses: dict[str, Uses] = Field(default_factory=dict)
    usual: Usual


class Species(Model):
    speed: int = 30
    size: Size = "Medium"
    resists: list[str] = Field(default_factory=list)
    features: dict[int, list[str]] = Field(default_factory=dict)
    spells: dict[int, list[str]] = Field(default_factory=dict)
    skills: int = 0


class Rules(Model):
    slots: list[list[int]]
    """By the caster's level, from 1."""
    budgets: list[list[int]]
    """A character's XP for a Low, a Moderate and a High fight, by level from 1."""
    feats: list[str]
    weapons: dict[str, StandardWeapon]
    armour: dict[str, Armour]
    species: dict[str, Species]
    classes: dict[str, Class]


@cache
def rules() -> Rules:
    return Rules.model_validate(data.read("dnd/rules.toml") | data.read("dnd/classes.toml"))


def spell_names() -> Mapping[str, Any]:
    return data.read_json("dnd/spells.json")


_OWNERS = re.compile(
    r"^(?:Melf|Tasha|Leomund|Evard|Otiluke|Bigby|Mordenkainen|Otto|Rary|Tenser|Nystul|Drawmij)'s ",
    re.I,
)


def spell_called(written: str) -> str | None:
    """The document leaves out the wizards whom other books name spells after."""
    return exact(_OWNERS.sub("", written.replace("’", "'")), spell_names())


def spell(name: str) -> Action | None:
    return _spell(name) if name in spell_names() else None


@cache
def _spell(name: str) -> Action:
    return Action.model_validate({"name": name, **spell_names()[name]})


def monster_names() -> Mapping[str, Any]:
    return data.read_json("dnd/monsters.json")


def monster(name: str) -> Sheet | None:
    """It is shared, so never change it."""
    return _monster(name) if name and name in monster_names() else None


@cache
def _monster(name: str) -> Sheet:
    return Sheet.model_validate(monster_names()[name])
