"""Powers that someone only seems to have, and effects that ended too soon or too late."""

import pytest

from bot.games.icons import actions, determination, timeline
from bot.games.icons.declaring import Aim
from tests.games.icons.conftest import Icons
from tests.games.icons.test_interplay import stunt
from tests.playtest import ANN, GM, read

BEN = 3


@pytest.fixture
def game():
    """Every roll is 0."""
    return Icons(lambda sides: 3)


def test_a_duplicate_has_no_duplication_to_steal(game):
    game.hero("Power Theft 4")
    game.villain("Duplication 1, Flight 3")
    game.use("Duplication", who="Foe")
    game.attack("Power Theft", target=game.table.characters[-1].id)
    assert (game.level("Flight"), game.level("Duplication")) == (3, 0)


def test_a_phased_strike_does_not_bring_an_aura_with_it(game):
    game.hero("Phasing 5 (Phased attack, Sound), Strike 2 (Slashing), Aura 3")
    game.villain()
    game.use("Aura")
    game.use("Phasing")
    game.attack("Strike")
    assert game.damage() == 2


@pytest.mark.parametrize("traveller", ["Ann", "Ben"])
def test_an_astral_hold_does_not_reach_into_another_dimension(game, traveller):
    game.hero("Astral Projection 8", prowess=6)
    game.hero("Astral Projection 8", name="Ben", user=BEN)
    game.use("Astral Projection")
    game.use("Astral Projection", who="Ben")
    game.attack("wrestling", target="Ben")
    assert game.states("Ben") == ["complete hold"]
    game.use("Dimension Travel", who=traveller)
    assert game.states("Ben") == []


def test_an_astral_form_phases_out_of_a_hold(game):
    game.hero("Astral Projection 8", prowess=6)
    game.hero("Astral Projection 8, Phasing 4", name="Ben", user=BEN)
    game.use("Astral Projection")
    game.use("Astral Projection", who="Ben")
    game.attack("wrestling", target="Ben")
    game.use("Phasing", who="Ben")
    assert game.states("Ben") == []


def test_the_gm_s_hold_keeps_its_strength_once_it_is_loosened(game):
    game.hero(strength=7)
    game.do(GM, timeline.effect, "Ann", "complete hold", level=5)
    game.attack("escaping", target=None)
    assert game.states("Ann") == ["partial hold"]
    assert "Effort 5 against difficulty 5" in read(game.attack("escaping", target=None))


def test_someone_who_begins_dying_does_not_come_round(game):
    game.table.settings.waking = "2d6 pages"
    game.hero("Life Drain 8, Blast 10")
    game.villain(strength=5)
    game.attack("Blast")
    game.pages(5)
    assert game.states() == ["waking"]
    game.attack("Life Drain")
    game.pages(3)
    assert "dying" in game.states()


def test_one_illusion_does_not_dispel_another(game):
    game.hero("Illusion 5")
    game.hero("Illusion 5", name="Ben", user=BEN)
    game.villain()
    game.use("Illusion", target="Foe")
    game.use("Illusion", target="Foe", who="Ben")
    game.use("Illusion", target="Foe", option="release", who="Ben")
    game.use("Illusion", target="Foe", option="wound")
    assert game.damage() == 5


def test_a_brief_paralysis_does_not_cure_a_lasting_one(game):
    game.hero("Paralysis 3")
    game.villain()
    game.do(GM, timeline.effect, "Foe", "paralysed")
    game.attack("Paralysis")
    game.pages(2)
    assert game.states() == ["paralysed"]


def test_someone_who_is_made_invisible_cannot_pass_it_on(game):
    game.hero("Invisibility 6")
    game.hero(name="Ben", user=BEN)
    game.villain()
    game.use("Invisibility", target="Ben")
    game.refuses("only while", BEN, actions.use, "Invisibility", Aim("Foe"))


def test_a_stunt_of_a_power_s_own_extra_goes_when_the_power_is_stolen(game):
    game.hero("Blast 6")
    game.hero("Power Theft 8", name="Ben", user=BEN)
    stunt(game, "Blast", "Blast (Explosion)")
    game.attack("Power Theft", target="Ann", who="Ben")
    assert game.level("Blast") == 0


def test_a_copy_of_power_duplication_does_not_keep_itself_going(game):
    game.hero("Power Duplication 4")
    game.hero("Power Theft 8", name="Ben", user=BEN)
    game.villain("Power Duplication 4, Flight 4")
    game.use("Power Duplication", target="Foe")
    game.attack("Power Theft", target="Ann", who="Ben")
    assert game.level("Flight") == 0


@pytest.mark.parametrize("hindrance", ["partial hold", "knocked down", "lost Strength"])
def test_a_penalty_takes_nothing_off_the_effort_that_keeps_a_field_up(game, hindrance):
    game.hero("Force Field 7", willpower=5)
    if hindrance == "lost Strength":
        game["Ann"].sheet.lost_strength = 1
    else:
        game.do(GM, timeline.effect, "Ann", hindrance)
    game.do(GM, timeline.effect, "Ann", "stunned", pages=1)
    game.use("Force Field")
    assert game.level("armour") == 5


@pytest.mark.parametrize("sense", ["Danger Sense", "Detection", "Supersenses"])
def test_a_blinded_sensory_power_can_still_be_copied(game, sense):
    game.hero("Power Duplication 4, Blinding 5")
    game.villain("Danger Sense 3, Detection 3 (Magic), Supersenses 3")
    game.use("Blinding", target="Foe", option=sense)
    game.use("Power Duplication", target="Foe")
    title = "Detection: Magic" if sense == "Detection" else sense
    assert (game.level(title), game.level(title, "Foe")) == (3, 0)


def test_a_duplicate_pays_for_no_stunt_of_duplication(game):
    game.hero("Duplication 1, Flight 3")
    game.use("Duplication")
    args = "stunt", "Duplication", "Flight"
    game.refuses("can't make duplicates", ANN, determination.spend, *args, who="Ann 1")


def test_no_stunt_of_a_blinded_sense_is_paid_for(game):
    game.hero("Danger Sense 6, Flight 3")
    game.hero("Blinding 5", name="Ben", user=BEN, coordination=6)
    game.use("Blinding", target="Ann", option="Danger Sense", who="Ben")
    game.refuses("is blinded", ANN, determination.spend, "stunt", "Danger Sense", "Flight")
