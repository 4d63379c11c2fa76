"""Dice of one size and a number, which is all that the game's figures ever are.

The rules count, double and swap these dice, so they are kept apart rather than as an expression.
"""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

PATTERN = r"-?(?:[1-9][0-9]?d[1-9][0-9]{0,2}(?:[+-][0-9]{1,3})?|[0-9]{1,3})"
Dice = Annotated[str, Field(pattern=f"^{PATTERN}$")]
"""`2d6+3`, `7`, or `-1d4`."""

_MOST_DICE = 99
_MOST_ADDED = 999
_PARTS = re.compile(r"(?:(-?[0-9]+)d([0-9]+))?([+-]?[0-9]+)?")


class Roll(NamedTuple):
    many: int
    """Below 0, the dice are taken off."""
    sides: int
    bonus: int = 0

    def __str__(self) -> str:
        bonus = max(-_MOST_ADDED, min(_MOST_ADDED, self.bonus))
        if not self.many:
            return str(bonus)
        dice = f"{min(self.many, _MOST_DICE)}d{self.sides}"
        return f"{dice}{bonus:+}" if bonus else dice

    def plus(self, bonus: int) -> "Roll":
        return self._replace(bonus=self.bonus + bonus)

    def with_more(self, other: "Roll", times: int) -> "Roll":
        return Roll(self.many + other.many * times, self.sides, self.bonus + other.bonus * times)

    def doubled(self) -> "Roll":
        """For a Critical Hit."""
        return self._replace(many=2 * self.many)

    @property
    def average(self) -> float:
        return self.many * (self.sides + 1) / 2 + self.bonus


@lru_cache(maxsize=1024)
def read(dice: str) -> Roll:
    match = _PARTS.fullmatch(dice)
    assert match is not None, "stored dice are checked against PATTERN"
    many, sides, bonus = (int(each or 0) for each in match.groups())
    return Roll(many, sides, bonus)


def tidied(typed: str) -> str | None:
    """Dice as people write them, such as `d8 + 3`. None if they aren't of this kind."""
    text = re.sub(r"\s", "", typed.lower()).replace("−", "-").replace("–", "-").removeprefix("+")
    text = re.sub("^d", "1d", text)
    return text if re.fullmatch(PATTERN, text) else None
