"""A power that comes again, or comes beside one like it."""

import pytest

from bot.games.icons import actions, determination
from bot.games.icons.declaring import Aim
from tests.games.icons.test_interplay import defend, fight, nullify, stunt
from tests.playtest import ANN


def test_a_nullified_shape_stays_so_when_it_is_taken_again(game):
    game.hero("Transformation 7 (A tell)")
    game.use("Transformation", option="Solid")
    nullify(game, "Solid Form")
    game.use("Transformation", option="revert")
    game.use("Transformation", option="Solid")
    assert game.level("armour") == 0
    game.pages(8)
    assert game.level("armour") == 7


def test_another_shape_is_another_power(game):
    game.hero("Material Duplication 7")
    game.use("Material Duplication", option="Solid")
    nullify(game, "Solid Form")
    game.use("Material Duplication", option="Liquid")
    assert game.level("armour") == 7


def test_a_second_touch_does_not_free_a_stolen_power_that_was_nullified(game):
    game.hero("Power Theft 4")
    game.villain("Flight 5")
    game.use("Power Theft", 0, target="Foe")
    nullify(game, "Flight")
    game.use("Power Theft", 0, target="Foe")
    assert (game.level("Flight"), game.level("Flight", "Foe")) == (0, 0)
    game.pages(8)
    assert game.level("Flight") == 4


def test_each_element_is_detected_at_its_own_level(game):
    game.hero("Fire Control 3 (Detection, Moving), Water Control 8 (Detection, Moving)")
    assert (game.level("Detection: Fire"), game.level("Detection: Water")) == (3, 8)


def test_a_copier_gains_every_attack_that_the_powers_give(game):
    game.hero("Power Duplication 6")
    game.villain("Fire Control 4 (Attacking, Moving), Water Control 7 (Attacking, Moving), Blast 5")
    game.use("Power Duplication", 0, target="Foe")
    titles = ("Blast (Fire Control)", "Blast (Water Control)", "Blast")
    assert [game.level(title) for title in titles] == [4, 6, 5]


def test_a_thief_keeps_an_extra_beside_a_higher_power_that_is_given(game):
    game.hero("Power Theft 8")
    game.villain("Super-Speed 4 (Defending), Extra Legs 7")
    game.use("Power Theft", 3, target="Foe")
    assert game.level("dodge") == 4


def test_a_higher_copy_takes_no_extra_from_their_own_power(game):
    game.hero("Super-Speed 6 (Defending), Power Duplication 8")
    game.villain("Super-Speed 7")
    game.use("Power Duplication", 0, target="Foe")
    assert (game.level("dodge"), game.level("Super-Speed (copy)")) == (6, 7)


def test_a_narrowed_copy_leaves_them_their_other_emotions(game):
    game.hero("Emotion Control 4, Power Duplication 8")
    game.villain("Emotion Control 7 (Fear)")
    game.use("Power Duplication", 0, target="Foe")
    game.use("Emotion Control", 0, target="Foe", option="Love")
    assert game.states() == ["Love"]
    game.use("Emotion Control (copy)", -4, target="Foe")
    assert game.states() == ["Fear"]


def test_a_lower_theft_brings_its_extra_and_builds_up(game):
    game.hero("Super-Speed 8, Power Theft 4")
    game.villain("Super-Speed 6 (Defending)", prowess=1)
    game.use("Power Theft", 3, target="Foe")
    game.use("Power Theft", 3, target="Foe")
    assert (game.level("dodge"), game.states("Ann")) == (4, ["stolen"])


def test_a_higher_copy_that_is_turned_on_keeps_their_own_extra(game):
    game.hero("Shrinking 3 (Growth Momentum), Power Duplication 8")
    game.villain("Shrinking 7")
    game.use("Power Duplication", 0, target="Foe")
    game.use("Shrinking")
    game.attack("bashing", -3)
    assert game.damage() == 3 + 3


def test_a_stunt_is_not_hidden_by_a_higher_power_of_their_own(game):
    game.hero("Blast 7 (Blasting, Cold), Fire Control 4 (Moving, Shaping)")
    game.villain("Immunity (Cold)")
    stunt(game, "Fire Control", "Blast (Fire)")
    game.attack("Blast (Fire Control)", 0)
    assert (game.damage(), game.states("Ann")) == (4, [])


def test_a_phased_attack_needs_an_element_that_gets_in(game):
    game.hero("Phasing 5, Blast 5 (Blasting)")
    game.villain("Blast 5 (Fire)")
    game.use("Phasing")
    spend = determination.spend, "stunt", "Phasing (Phased attack)", "Phasing"
    game.refuses("still gets in", ANN, *spend)
    stunt(game, "Phasing", "Phasing (Phased attack, Fire)")
    game.attack("Blast", 0)
    game.attack("Blast", who="Foe", target="Ann")
    defend(game, -1)
    assert (game.damage(), game.damage("Ann")) == (5, 5)


def test_a_phased_attack_waits_for_that_choice(game):
    game.hero("Phasing 5 (Phased attack), Blast 5 (Blasting)")
    game.villain()
    game.use("Phasing")
    game.refuses("still gets in", ANN, actions.attack, Aim("Foe"), "Blast")


def test_a_stunt_lets_out_what_was_absorbed_already(game):
    game.hero("Absorption 4 (Fire, Healing)", strength=6)
    game.villain("Blast 5 (Fire)")
    fight(game, "opponents")
    game.attack("Blast", who="Foe", target="Ann")
    defend(game, -1)
    stunt(game, "Absorption", "Absorption (Attack)")
    game.attack("Blast", 0)
    assert (game.damage(), game.level("Blast")) == (4, 0)


def test_a_stunt_adds_another_use_to_a_charge(game):
    game.hero("Absorption 6 (Fire, Attack)")
    game.villain("Blast 5 (Fire)")
    game.attack("Blast", who="Foe", target="Ann")
    defend(game, -1)
    stunt(game, "Absorption", "Absorption (Strength Boost)")
    game.use("Strength Boost")
    assert (game.level("strength"), game.level("Blast")) == (5, 0)


def test_a_copy_of_possession_holds_its_host_at_its_own_level(game):
    game.hero("Possession 4, Power Duplication 8")
    game.villain("Possession 7 (Merger)")
    game.use("Power Duplication", 0, target="Foe")
    game.use("Possession (copy)", 0, target="Foe")
    game.use("Possession (copy)", -4, target="Foe", option="hold")
    assert game.states() == ["possessed"]


def test_two_alike_share_their_limits(game):
    game.hero("Healing 1, Emotion Control 4, Power Duplication 8")
    game.villain("Healing 1 (Cure), Emotion Control 7 (Fear)")
    game.use("Power Duplication", 0, target="Foe")
    game.attack("bashing", 0)
    points = game["Ann"].sheet.determination
    for title in ("Healing", "Healing", "Healing (copy)"):
        game.use(title, target="Foe", option="heal")
    assert game["Ann"].sheet.determination == points - 1
    game.use("Emotion Control", -5, target="Foe", option="Love")
    game.refuses("determined effort", ANN, actions.use, "Emotion Control (copy)", Aim("Foe"))


def test_a_telepath_blocks_with_the_better_of_two(game):
    game.hero("Telepathy 2, Power Duplication 8")
    game.villain("Telepathy 7 (Magic)")
    game.use("Power Duplication", 0, target="Foe")
    game.use("Telepathy", target="Ann", who="Foe")
    assert "Ann blocks the reading, so it finds nothing." in defend(game, -1, 0, 0).notes


@pytest.mark.parametrize("taker", ["Power Theft 8", "Power Duplication 8 (Another subject)"])
@pytest.mark.parametrize("order", [("Low", "High"), ("High", "Low")])
def test_only_the_higher_of_two_taken_powers_gives_its_effects(game, taker, order):
    game.hero(taker, prowess=8)
    game.villain("Fire Control 4 (Attacking, Moving)", name="Low")
    game.villain("Fire Control 6 (Defending, Shaping)", name="High")
    for name in order:
        game.use(game["Ann"].sheet.powers[0].name, 0, target=name)
    assert [game.level(each) for each in ("Fire Control", "Force Field", "Blast")] == [6, 6, 0]


def test_a_lower_stolen_power_works_once_the_higher_has_gone(game):
    game.hero("Power Theft 6", prowess=8)
    game.villain("Fire Control 6 (Defending, Shaping)", name="High")
    game.villain("Fire Control 4 (Attacking, Moving)", name="Low")
    game.use("Power Theft", 0, target="High")
    game.pages(20)
    game.use("Power Theft", 0, target="Low")
    game.pages(46)
    assert [game.level(each) for each in ("Fire Control", "Force Field", "Blast")] == [4, 0, 4]
