"""Skills, power sets and persistent powers: what each costs and how many dice it gives."""

from typing import Literal, Self, get_args

from pydantic import Field, model_validator

from bot.rules.model import Model, Name
from bot.rules.text import WHY_LIMIT

Cascade = Literal["body", "mind", "spirit"]
Secondary = Literal[
    "strength", "toughness", "speed", "reasoning", "knowledge", "perception",
    "will", "essence", "luck",
]  # fmt: skip
Level = Literal["low", "standard", "high"]
Scope = Literal["limited", "normal", "expanded"]
Category = Literal["body", "movement", "attack", "spirit/mental", "adjustment", "other"]
Kind = Literal["superhuman", "feat", "inherent", "extraordinary", "ranged", "close", "special"]

DICE_LIMIT = 30
THRESHOLD_LIMIT = 10
INSTANCE_LIMIT = 4

STEPS: dict[Level, int] = {"low": 1, "standard": 2, "high": 3}
PRICES: dict[Scope, dict[Level, int]] = {
    "limited": {"low": 5, "standard": 15, "high": 30},
    "normal": {"low": 10, "standard": 20, "high": 40},
    "expanded": {"low": 15, "standard": 30, "high": 60},
}
AT_FULL_DICE: dict[Scope, int] = {"limited": 1, "normal": 4, "expanded": 6}
SECONDARY_PENALTY = 2
KINDS: dict[Category, tuple[Kind, ...]] = {
    "body": ("feat", "superhuman"),
    "movement": ("extraordinary", "inherent"),
    "attack": ("special", "ranged", "close"),
}
"""The first of each is the default, since it claims the least."""


def half(number: int) -> int:
    return -(-number // 2)


class Skill(Model):
    name: Name
    dice: int = Field(ge=1, le=DICE_LIMIT)
    threshold: int = Field(default=0, ge=0, le=THRESHOLD_LIMIT)
    characteristic: Cascade | Secondary | None = None

    def cost(self, base: int) -> int:
        return max(1, 5 + self.dice + self.threshold - base)


class PowerSet(Model):
    name: Name
    scope: Scope
    level: Level
    cascade: Cascade
    powers: list[Name] = Field(default_factory=list)
    """Those at full dice. With none, the set's own name is its one such power."""
    secondary: Name | None = None
    instances: int = Field(default=1, ge=1, le=INSTANCE_LIMIT)
    active: int = Field(default=0, ge=0)
    ruled_dice: int | None = Field(default=None, ge=1, le=DICE_LIMIT)
    effect: str = Field(default="", max_length=WHY_LIMIT)

    @model_validator(mode="after")
    def _within_scope(self) -> Self:
        if len(self.powers) > AT_FULL_DICE[self.scope] or self.active > self.instances:
            raise ValueError("more powers or active instances than the set allows")
        if self.secondary and self.scope != "limited":
            raise ValueError("only a limited set has a secondary power")
        return self

    @property
    def other_penalty(self) -> int:
        return 3 if self.scope == "limited" else 2

    def cost(self, base: int) -> int:
        return half(PRICES[self.scope][self.level] * (self.instances + 1))

    def dice(self, cascade: int) -> int:
        usual = half(cascade) if self.level == "low" else cascade * STEPS[self.level]
        return self.ruled_dice or usual


class Persistent(Model):
    name: Name
    level: Level
    category: Category
    kind: Kind | None = None
    characteristic: Cascade | Secondary | None = None
    on: bool = True
    effect: str = Field(default="", max_length=WHY_LIMIT)

    @model_validator(mode="after")
    def _kind_fits(self) -> Self:
        if self.kind not in KINDS.get(self.category, (None,)):
            raise ValueError("the kind is not one of its category's")
        return self

    def cost(self, base: int) -> int:
        return 5 * STEPS[self.level]

    @property
    def draws_on(self) -> Cascade | Secondary | None:
        """Superhuman Strength needn't be told which one it raises."""
        words = self.name.lower().split() if self.kind == "superhuman" else []
        known = (*get_args(Secondary), *get_args(Cascade))
        return self.characteristic or next((each for each in known if each in words), None)

    def dice(self, base: int) -> int:
        return {"low": base - 2, "standard": base, "high": half(base * 3)}[self.level]


Bought = Skill | PowerSet | Persistent
