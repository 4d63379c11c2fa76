"""A freeform table: whatever tracks and pools its GM has defined."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, field_validator

from bot.rules import rolls, table
from bot.rules.errors import RuleError
from bot.rules.model import Model, Name, Notes
from bot.rules.names import exact

STAT_LIMIT = 40
STAT_SIZE = 1_000_000
RULE_LIMIT = 8
TRACK_SIZE = 10_000

Stat = Annotated[int, Field(ge=-STAT_SIZE, le=STAT_SIZE)]
Holder = Literal["each", "gm", "open"]
"""A pool for each character, one for the GM, or one that any player may take from."""


class Sheet(Model):
    stats: dict[Name, Stat] = Field(default_factory=dict, max_length=STAT_LIMIT)
    notes: Notes = ""
    damage: dict[str, NonNegativeInt] = Field(default_factory=dict)
    tokens: dict[str, NonNegativeInt] = Field(default_factory=dict)


class TrackRule(Model):
    size: int = Field(ge=1, le=TRACK_SIZE)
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
    tracks: dict[Name, TrackRule] = Field(default_factory=dict, max_length=RULE_LIMIT)
    pools: dict[Name, PoolRule] = Field(default_factory=dict, max_length=RULE_LIMIT)

    def plain_stats(self, sheet: Sheet) -> dict[str, int]:
        """Without those that size a track, which the track itself shows."""
        return {name: n for name, n in sheet.stats.items() if not exact(name, self.tracks)}


Person = table.Character[Sheet]
