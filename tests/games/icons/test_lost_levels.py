"""Which power a nullification or a theft takes, and how much of it."""

import pytest

from bot.games.icons import actions, levels, timeline
from bot.games.icons.declaring import Aim
from tests.games.icons.test_interplay import defend, stunt
from tests.playtest import ANN, GM, read


def nullify(game, power, roll=-5):
    game.villain("Power Nullification 10", name="Null")
    game.use("Power Nullification", who="Null", target="Ann", option=power)
    defend(game, roll)


def test_an_absorbed_blast_works_beside_a_nullified_one(game):
    game.hero("Blast 2 (Shooting), Absorption 7 (Fire, Attack)")
    game.villain("Blast 6 (Fire)", strength=6)
    nullify(game, "Blast")
    game.attack("Blast", who="Foe", target="Ann")
    defend(game, -1)
    game.refuses("level 0", ANN, actions.use, "Blast", Aim("Foe"))
    game.use("Blast (Absorption: Fire)", 0, target="Foe")
    assert game.damage() == 6


def test_a_stunt_works_while_a_power_of_its_name_is_nullified(game):
    game.hero("Force Field 2, Magic 7 (Flight, Healing)", willpower=7)
    nullify(game, "Force Field")
    stunt(game, "Wizardry", "Force Field")
    assert game.level("armour") == 7
    game.pages(1)
    assert game.level("armour") == 0


def test_a_ray_shrinks_someone_whose_shrinking_is_nullified(game):
    game.hero("Shrinking 2")
    game.villain("Shrinking Ray 7")
    nullify(game, "Shrinking")
    game.attack("Shrinking Ray", who="Foe", target="Ann")
    defend(game, -1)
    assert game.level("dodge") == 3 + 3


@pytest.mark.parametrize("taking", ["Power Theft", "Power Duplication"])
@pytest.mark.parametrize(("taken_first", "level"), [(False, 5), (True, 0)])
def test_a_taken_power_is_nullified_only_if_it_was_there(game, taking, taken_first, level):
    game.hero(f"Flight 2, {taking} 5")
    game.villain("Flight 6")
    steps = [lambda: nullify(game, "Flight"), lambda: game.use(taking, 0, target="Foe")]
    for step in reversed(steps) if taken_first else steps:
        step()
    assert game.level("Flight") == level


def test_a_lost_device_leaves_what_a_stolen_power_gives(game):
    game.hero("Force Field 2 (device), Power Theft 5")
    game.villain("Fire Control 6 (Defending, Creating)")
    game.do(GM, timeline.effect, "Ann", "Force Field", level=0)
    game.use("Power Theft", 0, target="Foe")
    assert game.level("armour") == 5


def test_nothing_later_brings_back_the_attack_that_a_power_gives(game):
    game.hero("Fire Control 6 (Attacking, Creating), Power Theft 5")
    game.villain("Blast 4")
    nullify(game, "Blast")
    stunt(game, "Fire Control", "Fire Control (Defending)")
    assert (game.level("armour"), game.level("Blast")) == (6, 0)
    game.use("Power Theft", 0, target="Foe")
    assert (game.level("Blast"), game.level("Blast (theft)")) == (0, 4)
    game.refuses("level 0", ANN, actions.use, "Fire Control", Aim("Foe"))


def test_a_theft_takes_from_a_halved_power(game):
    game.hero("Power Nullification 8, Power Theft 4")
    game.villain("Blast 8")
    assert "Foe: Blast halved for 8 pages" in read(game.use("Power Nullification", 0, target="Foe"))
    game.use("Power Theft", 0, target="Foe")
    assert (game.level("Blast", "Foe"), game.level("Blast")) == (2, 4)
    game.pages(8)
    assert game.level("Blast", "Foe") == 4


def test_stolen_levels_return_to_a_halved_power(game):
    game.hero("Power Nullification 4, Power Theft 4")
    game.villain("Blast 8")
    game.use("Power Theft", 0, target="Foe")
    game.use("Power Nullification", 0, target="Foe")
    assert game.level("Blast", "Foe") == 2
    game.do(GM, timeline.effect, "Foe", "Blast drained 4", remove=True)
    assert game.level("Blast", "Foe") == 4


def test_each_halving_runs_its_own_course(game):
    game.hero("Power Nullification 4")
    game.villain("Blast 7")
    game.use("Power Nullification", 3, target="Foe")
    game.pages(1)
    game.use("Power Nullification", 0, target="Foe")
    seen = []
    for _ in range(5):
        seen.append(game.level("Blast", "Foe"))
        game.pages(1)
    assert seen == [2, 2, 2, 4, 7]


def test_a_stunt_of_a_power_s_own_extra_is_halved_once(game):
    game.hero("Blast 8")
    stunt(game, "Blast", "Blast (Explosion)")
    nullify(game, "Blast", roll=0)
    held = levels.powers(game["Ann"].sheet)["Blast"]
    assert (held.power.level, held.power.extras) == (4, ["Explosion"])


@pytest.mark.parametrize(("lost", "left"), [(3, 3), (6, 2)])
def test_stretching_caps_the_strength_that_is_left(game, lost, left):
    game.hero("Stretching 3", strength=8)
    game["Ann"].sheet.lost_strength = lost
    game.use("Stretching")
    assert game.level("strength") == left


def test_a_slump_stops_at_1_even_with_strength_lost(game):
    game.hero("Strength Boost 4", strength=3)
    game["Ann"].sheet.lost_strength = 2
    game.use("Strength Boost")
    game.pages(4)
    assert (game.states("Ann"), game.level("strength")) == (["slump"], 1)
