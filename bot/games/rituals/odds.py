"""The exact chance of a test, in whole numbers until the last step."""

from fractions import Fraction
from math import comb


def ways(dice: int, sides: int, easiness: int) -> list[int]:
    """How many of the possible throws give 0, 1, 2... successes."""
    good = min(easiness, sides)
    return [comb(dice, k) * good**k * (sides - good) ** (dice - k) for k in range(dice + 1)]


def chance(
    dice: int, sides: int, easiness: int, needed: int = 1, against: int = 0, sure: int = 0
) -> Fraction:
    """That `sure` successes and those of `dice`, less those of `against` dice, reach `needed`."""
    own = ways(dice, sides, easiness)
    passing = sum(
        count * sum(own[max(0, needed + resisted - sure) :])
        for resisted, count in enumerate(ways(against, sides, easiness))
    )
    return Fraction(passing, sides ** (dice + against))
