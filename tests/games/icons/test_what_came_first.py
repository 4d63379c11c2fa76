"""A waiting attack meets its target as the attacks before it have left them."""

import pytest

from bot.games.icons import defending
from bot.games.icons.rolling import PLAIN
from tests.games.icons.conftest import faces
from tests.games.icons.test_interplay import defend
from tests.playtest import ANN


def two_nullifications(game):
    game.hero("Force Field 8")
    for name in ("Foe", "Pal"):
        game.villain("Power Nullification 6", name=name)
        game.use("Power Nullification", target="Ann", who=name)


def test_a_nullification_meets_what_another_has_left(game):
    two_nullifications(game)
    defend(game, -3)
    assert defend(game, 2).outcome == "Avoided · effect 0"
    assert game.damage("Pal") == 2


def test_a_nullification_lapses_with_the_power_that_it_was_aimed_at(game):
    two_nullifications(game)
    defend(game, -5)
    assert game.table.threats == []


@pytest.mark.parametrize(("rolls", "left"), [([-3, 0], 2), ([-5], 0)])
def test_so_it_is_when_a_whole_mob_is_answered(game, rolls, left):
    two_nullifications(game)
    game["Foe"].group = game["Pal"].group = game["Foe"].id
    first = game.table.threats[0].id
    game.do(ANN, defending.defend_volley, game["Ann"].id, None, first, PLAIN, dice=faces(rolls))
    assert (game.level("Force Field"), game.table.threats) == (left, [])


@pytest.mark.parametrize(
    ("power", "option"), [("Astral Projection", "on"), ("Shrinking", "microscopic")]
)
def test_a_blow_cannot_follow_someone_back_to_the_everyday_world(game, power, option):
    game.hero(f"{power} 9")
    game.villain("Power Nullification 9")
    game.villain(f"{power} 9", name="Pal")
    for name in ("Ann", "Pal"):
        game.use(power, option=option, who=name)
    game.use("Power Nullification", target="Ann", option=power, who="Foe")
    game.attack("bashing", target="Ann", who="Pal")
    assert len(game.table.threats) == 2
    defend(game, -3)
    assert game.table.threats == []
