"""Effect Numbers: rolling one, reading it, and the exact chance of reaching one."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb

from bot.dice.cup import Handful
from bot.rules.blocks import Dice, Line, faces_line

_NUMBERS = {2: "Two", 3: "Three", 4: "Four", 5: "Five", 6: "Six", 7: "Seven", 8: "Eight"}

BONUS_LIMIT = 100
"""So many tens are past every target, so stopping there changes no outcome."""


@dataclass(frozen=True, slots=True)
class Throw:
    faces: list[int]
    bonus: list[int]
    """As they fell: a 1 here counts as a 2."""

    @property
    def best(self) -> tuple[int, int]:
        """The face of the best group, and how many dice show it."""
        groups = Counter([*self.faces, *(max(2, face) for face in self.bonus)])
        return max(groups.items(), key=lambda group: (sum(group), group[0]))

    @property
    def number(self) -> int:
        face, copies = self.best
        return face + copies - 1

    def summary(self) -> str:
        face, copies = self.best
        if copies == 1:
            return f"The best die is {face}"
        return f"{_NUMBERS.get(copies, copies)} {face}s make {self.number}"

    def working(self) -> list[Line]:
        faces = sorted(self.faces, reverse=True)
        counts = [face == self.best[0] for face in faces]
        lines: list[Line] = [[f"{len(faces)}d10: ", *faces_line(faces, counts)]]
        if self.bonus:
            shown = " ".join("1→2" if face == 1 else str(face) for face in self.bonus)
            lines.append(f"Bonus dice for 10s: {shown}")
        return lines

    def dice(self) -> Dice:
        """The best group first, so that it shows however many there are."""
        best = self.best[0]
        faces = [*self.faces, *(max(2, face) for face in self.bonus)]
        faces.sort(key=lambda face: (face != best, -face))
        return Dice.of(10, faces, [face == best for face in faces])


def throw(handful: Handful, dice: int) -> Throw:
    faces = last = handful(10, dice)
    bonus: list[int] = []
    while owed := min(last.count(10), BONUS_LIMIT - len(bonus)):
        last = handful(10, owed)
        bonus += last
    return Throw(faces, bonus)


@lru_cache(maxsize=1024)
def chance(dice: int, target: int) -> Fraction:
    """The chance that a pool reaches the target.

    Each die starts a run of tens, perhaps of none, that ends on one lower face. A miss has too
    few tens and too few of each lower face, so misses are finite and can be counted.
    """
    most_tens = max(0, target - 10)
    middling = _middling(dice, target)
    misses = 0
    for runs in range(min(dice, most_tens) + 1):
        # The ways to share tens among the runs, scaled to one denominator.
        shares = (
            sum(comb(t - 1, runs - 1) * 10 ** (most_tens - t) for t in range(runs, most_tens + 1))
            if runs
            else 10**most_tens
        )
        misses += comb(dice, runs) * shares * _endings(dice - runs, runs, target, middling)
    return 1 - Fraction(misses, 10 ** (dice + most_tens))


def _middling(dice: int, target: int) -> list[int]:
    """For each number of dice, the ways for all to show 3 to 9 and still miss."""
    ways = [1] + [0] * dice
    for face in range(3, 10):
        most = max(0, target - face)
        ways = [
            sum(comb(n, copies) * ways[n - copies] for copies in range(min(n, most) + 1))
            for n in range(dice + 1)
        ]
    return ways


def _endings(plain: int, bonus: int, target: int, middling: list[int]) -> int:
    """The ways for plain dice and bonus dice, none of them a ten, to miss."""
    # twos[k]: the ways for k of the dice so far to read 2. A bonus die has two such faces.
    twos = [comb(bonus, k) * 2**k for k in range(bonus + 1)]
    total = 0
    for ones in range(plain, -1, -1):
        if ones < target:
            left = plain + bonus - ones
            allowed = twos[: max(0, target - 2) + 1]
            total += comb(plain, ones) * sum(w * middling[left - k] for k, w in enumerate(allowed))
        twos = [a + b for a, b in zip([*twos, 0], [0, *twos], strict=True)]
    return total
