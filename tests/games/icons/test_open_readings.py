"""Where the text can be read two ways, the reading that the manual gives."""

import pytest

from bot.games.icons import actions, timeline
from bot.games.icons.declaring import Aim
from bot.rules import damage
from tests.playtest import ANN, BEN, GM, read


@pytest.mark.parametrize("power", ["Paralysis 6", "Paralysis 6 (Close range)"])
@pytest.mark.parametrize(("strength", "pages"), [(10, []), (6, [1]), (3, [6])])
def test_reflected_paralysis_meets_its_user_s_strength(game, power, strength, pages):
    game.hero(power, strength=strength)
    game.villain("Reflection 9", strength=2)
    game.attack("Paralysis", 0, 0, 0)
    assert [each.pages for each in game["Ann"].sheet.effects] == pages
    assert game.states() == []


@pytest.mark.parametrize("power", ["Strength Boost", "Growth", "Density"])
def test_lost_strength_comes_off_a_raised_level(game, power):
    game.hero(f"{power} 8", strength=4)
    game.do(GM, damage.harm, "Ann", 2, "strength")
    game.use(power)
    assert game.level("strength") == 6


def test_lost_strength_makes_no_room_for_a_boost(game):
    game.hero("Strength Boost 5", strength=5)
    game.do(GM, damage.harm, "Ann", 2, "strength")
    game.refuses("5 already but for what is lost", ANN, actions.use, "Strength Boost", Aim())


def test_someone_dying_still_needs_aid_once_the_affliction_is_removed(game):
    game.hero("Affliction 6")
    game.hero(name="Ben", user=BEN)
    game.use("Affliction", 0, target="Ben")
    game.pages(1, 0)
    game.use("Affliction", target="Ben", option="remove")
    game.pages(1)
    assert (game.states("Ben"), game["Ben"].sheet.lost_strength) == (["dying"], 1)
    game.do(ANN, timeline.aid, "Ben")
    assert game.states("Ben") == []


def test_a_second_thief_gains_only_what_is_left(game):
    game.hero("Power Theft 4")
    game.hero("Power Theft 4", name="Ben", user=BEN)
    game.villain("Blast 5")
    game.use("Power Theft", 0, target="Foe")
    game.use("Power Theft", 0, target="Foe", who="Ben")
    assert [game.level("Blast", who) for who in ("Ann", "Ben", "Foe")] == [4, 1, 0]


def test_a_telepath_blocks_even_a_friend(game):
    game.hero("Telepathy 6")
    game.hero("Telepathy 6", name="Ben", user=BEN)
    reading = game.use("Telepathy", 0, 0, 0, target="Ben")
    assert "Ben blocks the reading, so it finds nothing." in read(reading)


def test_images_need_a_level_left_in_astral_form(game):
    game.hero("Astral Projection 5, Illusion 2 (Images)")
    assert "Everyone and everything sees it." in game.use("Illusion").notes
    game.use("Astral Projection")
    assert "Everyone and everything sees it." not in game.use("Illusion").notes
