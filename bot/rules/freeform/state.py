"""A freeform table: whatever tracks and pools its GM has defined."""

from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt, field_validator

from bot.rules import rolls, table
from bot.rules.errors import RuleError
from bot.rules.model import Model

Holder = Literal["each", "gm", "open"]
"""A pool for each character, one for the GM, or one that any player may take from."""


class Sheet(Model):
    stats: dict[str, int] = Field(default_factory=dict)
    notes: str = ""
    damage: dict[str, NonNegativeInt] = Field(default_factory=dict)
    tokens: dict[str, NonNegativeInt] = Field(default_factory=dict)
    out: bool = False


class TrackRule(Model):
    size: PositiveInt
    counts_down: bool = False
    takes_out: bool = True


class PoolRule(Model):
    holder: Holder = "each"
    count: NonNegativeInt = 0
    """What is in a shared pool, or what each character starts with."""


class Settings(table.Settings):
    initiative: str = Field(
        default="1d20",
        description="The roll for turn order, such as 1d20+@dex; or none, for the GM to set it.",
    )

    @field_validator("initiative")
    @classmethod
    def _one_roll(cls, dice: str) -> str:
        if dice.lower() == "none":
            return "none"
        try:
            parts = rolls.expression_of(rolls.with_stats(dice, lambda _name: 2)).parts
        except RuleError as error:
            raise ValueError(str(error).removesuffix(".")) from None
        if len(parts) > 1 or parts[0].repeats > 1:
            raise ValueError("initiative is a single roll")
        return dice


class FreeformTable(table.Table[Sheet]):
    settings: Settings = Field(default_factory=Settings)
    tracks: dict[str, TrackRule] = Field(default_factory=dict)
    pools: dict[str, PoolRule] = Field(default_factory=dict)


Person = table.Character[Sheet]
