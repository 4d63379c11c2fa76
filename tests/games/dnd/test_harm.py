import pytest

from bot.games.dnd import harm, resting, testing
from bot.rules import damage
from tests.playtest import ANN, GM


@pytest.fixture
def down(game):
    game.hero("Fighter 5, HP 40")
    game.do(GM, damage.harm, "Ann", 40)
    return game


def death_saves(game, *faces):
    for face in faces:
        game.do(ANN, testing.save, "Death", dice=[face])


def test_temporary_hit_points_go_first(game):
    game.hero("Fighter 5, HP 40")
    game["Ann"].sheet.temporary = 5
    game.do(GM, damage.harm, "Ann", 8)
    assert (game.hp(), game["Ann"].sheet.temporary) == (37, 0)


@pytest.mark.parametrize(("amount", "is_dead"), [(79, False), (80, True)])
def test_massive_damage_kills(game, amount, is_dead):
    game.hero("Fighter 5, HP 40")
    game.do(GM, damage.harm, "Ann", amount)
    assert harm.is_dead(game["Ann"]) == is_dead


@pytest.mark.parametrize(
    ("faces", "state"),
    [((10, 9, 10, 10), harm.is_stable), ((9, 9, 9), harm.is_dead), ((1, 9), harm.is_dead)],
)
def test_death_saves(down, faces, state):
    death_saves(down, *faces[:-1])
    assert harm.is_dying(down["Ann"])
    death_saves(down, faces[-1])
    assert state(down["Ann"])


def test_a_twenty_wakes(down):
    death_saves(down, 9, 20)
    assert (down.hp(), down["Ann"].sheet.failures) == (1, 0)


def test_a_blow_from_beside_the_dying_is_two_failures(down):
    down.attack("Club", 19, 19, 1, 1, by="Foe", at="Ann")
    assert down["Ann"].sheet.failures == 2


def test_healing_wakes_and_clears_the_count(down):
    down.hero("Cleric 3, Healing Word", "Life Domain", name="Ben")
    death_saves(down, 9)
    down.cast("Healing Word", 1, 2, by="Ben", at="Ann")
    assert (down.hp(), down["Ann"].sheet.failures) == (1 + 2 + 3 + 3, 0)


def test_a_death_save_is_rolled_as_the_turn_starts(game):
    game.hero("Fighter 5, HP 40")
    game.fight(1, 20)
    game.do(GM, damage.harm, "Ann", 40)
    game.next_turn(5)
    assert game["Ann"].sheet.failures == 1


def test_a_short_rest_spends_hit_dice_and_a_long_one_restores_all(game):
    game.hero("Fighter 5, HP 40")
    game.do(GM, damage.harm, "Ann", 20)
    game["Ann"].sheet.exhaustion = 2
    game.do(GM, resting.rest, "short", dice=[4, 6])
    assert (game.hp(), game.left("Hit Dice d10")) == (34, 3)
    game.do(GM, resting.rest, "long")
    assert (game.hp(), game.left("Hit Dice d10"), game["Ann"].sheet.exhaustion) == (40, 5, 1)


def test_exhaustion_takes_two_from_a_test_for_each_level(game):
    game.hero("Fighter 1")
    game["Ann"].sheet.exhaustion = 2
    assert "Failure" in game.do(ANN, testing.save, "Str", 12, dice=[10]).outcome
    assert "Success" in game.do(ANN, testing.save, "Str", 11, dice=[10]).outcome
