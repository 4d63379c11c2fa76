from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb

import pytest

from bot.dice.cup import one_by_one
from bot.games.moc.effect import chance, throw
from tests.script import Script


@pytest.mark.parametrize(
    ("dice", "faces", "number"),
    [
        (6, [6, 6, 6, 4, 3, 2], 8),
        (6, [8, 8, 7, 7, 4, 2], 9),
        (2, [10, 4, 10, 1], 11),
        (3, [9, 5, 5], 9),
        (4, [10, 9, 9, 3, 9], 11),
        (10, [10, *[2] * 9, 1], 11),
    ],
)
def test_effect_numbers(dice, faces, number):
    script = Script()
    script.will_roll(*faces)
    assert throw(one_by_one(script), dice).number == number and not script.faces


def test_endless_tens_stop():
    assert throw(one_by_one(lambda sides: sides), 3).number == 112


def brute_force(dice, target):
    @cache
    def reach(plain, bonus, faces):
        if any(face + copies - 1 >= target for face, copies in Counter(faces).items()):
            return Fraction(1)
        if not plain and not bonus:
            return Fraction(0)
        total = Fraction(0)
        for face in range(1, 11):
            read = face if plain else max(2, face)
            left = (plain - 1, bonus) if plain else (0, bonus - 1)
            total += reach(left[0], left[1] + (face == 10), tuple(sorted((*faces, read))))
        return total / 10

    return reach(dice, 0, ())


@pytest.mark.parametrize("dice", [1, 2, 3, 4])
def test_chances_match_brute_force(dice):
    for target in range(1, 14):
        assert chance(dice, target) == brute_force(dice, target), target


def test_a_pool_large_enough_for_bonus_twos_to_matter():
    """A miss at 11 has no ten, or one ten and its bonus die. This counts both, face by face."""
    dice, target = 11, 11
    caps = {face: target - face for face in range(1, 10)}

    @cache
    def miss(left, bonus, face):
        if face == 10:
            return int(not left and not bonus)
        ways = 0
        for here in range(min(left, caps[face]) + 1):
            ways += comb(left, here) * miss(left - here, bonus, face + 1)
            if bonus and face > 1 and here < caps[face]:
                ways += comb(left, here) * (1 + (face == 2)) * miss(left - here, 0, face + 1)
        return ways

    misses = Fraction(miss(dice, 0, 1), 10**dice)
    misses += Fraction(dice * miss(dice - 1, 1, 1), 10 ** (dice + 1))
    assert chance(dice, target) == 1 - misses
