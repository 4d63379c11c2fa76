"""Reading a handful of d6s, and the exact chance of each reading."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import comb

SIDES = 6
GOOD_FROM = 4


@dataclass(frozen=True, slots=True)
class Reading:
    best: int
    pairs: int
    owed: int
    """The Penalties that Pairs must pay."""

    @property
    def good(self) -> bool:
        return self.best >= GOOD_FROM

    @property
    def unpaid(self) -> int:
        return max(0, self.owed - self.pairs)

    @property
    def spare(self) -> int:
        return max(0, self.pairs - self.owed)

    def holds_off(self, best: int, spare: int) -> bool:
        """The defender takes ties."""
        return (self.best, self.spare) >= (best, spare)


def read(faces: Sequence[int], owed: int) -> Reading:
    return Reading(max(faces), sum(count // 2 for count in Counter(faces).values()), owed)


def chance(dice: int, owed: int, wanted: Callable[[Reading], bool]) -> Fraction:
    ways = sum(n for (best, pairs), n in _ways(dice).items() if wanted(Reading(best, pairs, owed)))
    return Fraction(ways, SIDES**dice)


@cache
def _ways(dice: int) -> Mapping[tuple[int, int], int]:
    """How many rolls have each best die and count of Pairs, by dealing out a face at a time."""
    ways = Counter({(dice, 0, 0): 1})
    for face in range(1, SIDES + 1):
        before = ways
        ways = Counter()
        for (left, best, pairs), count in before.items():
            for showing in range(left + 1):
                after = (left - showing, face if showing else best, pairs + showing // 2)
                ways[after] += count * comb(left, showing)
    return {(best, pairs): count for (left, best, pairs), count in ways.items() if not left}
