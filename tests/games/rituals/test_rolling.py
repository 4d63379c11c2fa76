from fractions import Fraction
from itertools import product

import pytest

from bot.core.table import settings
from bot.games.rituals import odds, rolling
from bot.games.rituals.rolling import Terms
from tests.playtest import ANN, GM, read


@pytest.mark.parametrize(("sides", "easiness"), [(6, 2), (6, 3), (6, 8), (10, 3)])
def test_the_chance_agrees_with_brute_force(sides, easiness):
    for dice, against in [(0, 0), (0, 2), (1, 0), (3, 0), (1, 3), (2, 2)]:
        margins = [
            sum(f <= easiness for f in faces[:dice]) - sum(f <= easiness for f in faces[dice:])
            for faces in product(range(1, sides + 1), repeat=dice + against)
        ]
        for needed, sure in product((1, 2, 4), (0, 2)):
            expected = Fraction(sum(each + sure >= needed for each in margins), len(margins))
            assert odds.chance(dice, sides, easiness, needed, against, sure) == expected


def test_a_test_rolls_a_die_a_point_and_counts_those_at_or_under_three(game):
    assert read(game.do(ANN, rolling.roll, "det, str", dice=(3, 4, 1))) == [
        "✅ Success · 2 successes",
        "Ada · Determination and Strength test",
        "3d6 at easiness 3, needing 1",
        "3✓ 4 1✓",
        "+2 Determination",
        "+1 Strength",
        "Had an 88% chance",
    ]


def test_one_success_passes_unless_more_are_needed(game):
    assert game.do(ANN, rolling.roll, "det", dice=(3, 6)).outcome == "Success · 1 success"
    entry = game.do(ANN, rolling.roll, "det", Terms(needed=2), dice=(3, 6))
    assert (entry.outcome, entry.chance) == ("Failure · 1 success", "Had a 25% chance")


def test_no_dice_fails(game):
    entry = game.do(ANN, rolling.roll, "Strength", Terms(modifier=-2))
    assert (entry.tone, entry.chance) == ("bad", "Had a 0% chance")


def test_the_table_sets_the_die_and_easiness(game):
    game.refuses("from 1 to 6, not 7", ANN, rolling.roll, "det", Terms(easiness=7))
    game.do(GM, settings.change_setting, "die", "d10")
    game.do(GM, settings.change_setting, "easiness", "7")
    assert "7✓ 10" in read(game.do(ANN, rolling.roll, "det", dice=(7, 10)))


def test_bad_traits_are_refused(game):
    game.refuses("counts once", ANN, rolling.roll, "det, Determination")
    game.refuses("no trait called", ANN, rolling.roll, "Fire")
    game.refuses("from 1 to 4", ANN, rolling.roll, ",")
