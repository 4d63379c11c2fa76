"""A grip or a control stays what it was made as, for as long as it is kept up."""

import pytest

from bot.games.icons import determination, dying, harm, timeline, upgrades
from bot.rules.errors import RuleError
from tests.games.icons.test_interplay import fight
from tests.playtest import ANN, BEN, GM, read

MAGIC = "Wizardry 7 (Magic, Blast, Telekinesis)"


def stunt(game, power, acts_as):
    return game.do(ANN, determination.spend, "stunt", acts_as, power)


def escape_difficulty(game):
    game.attack("escaping", -5, who="Foe", target=None)
    return game.table.latest.action.difficulty


@pytest.mark.parametrize("stretched", ["Wizardry", "Blast"])
@pytest.mark.parametrize(
    ("power", "option"),
    [("Mind Control", None), ("Emotion Control", "Fear"), ("Illusion", "convince")],
)
def test_keeping_up_a_spent_stunt_of_magic_meets_resistance(game, stretched, power, option):
    game.hero(MAGIC, willpower=7)
    game.villain("Resistance 3 (Magical Attacks)")
    stunt(game, stretched, power)
    game.use(power, 0, target="Foe", option=option)
    assert "Effort 4 against" in str(read(game.use(power, 0, target="Foe", option="hold")))


@pytest.mark.parametrize("kind", ["Physical", "Telekinesis", "Magical Attacks"])
@pytest.mark.parametrize(("level", "left"), [(7, 5), (4, 2)])
def test_resistance_comes_off_a_power_s_grip_once(game, kind, level, left):
    game.hero(MAGIC, willpower=7)
    game.villain(f"Resistance 2 ({kind})", willpower=9)
    game.use("Telekinesis", 2, target="Foe", option="grab")
    game.do(GM, timeline.effect, "Ann", "Wizardry", level=level)
    game.attack("squeezing")
    assert (game.damage(), escape_difficulty(game)) == (left, left)


@pytest.mark.parametrize("kind", ["Physical", "Wrestling"])
def test_resistance_comes_off_a_wrestler_s_grip_once(game, kind):
    game.hero(strength=7, prowess=6)
    game.villain(f"Resistance 3 ({kind})", willpower=9)
    game.attack("wrestling", 2)
    game.attack("squeezing")
    assert (game.damage(), escape_difficulty(game)) == (4, 4)


def test_a_reflected_grip_meets_only_its_maker_s_resistance(game):
    game.hero("Telekinesis 7, Resistance 1 (Physical)", willpower=4)
    game.villain("Reflection 9, Resistance 3 (Physical)")
    game.use("Telekinesis", 2, 0, target="Foe", option="grab")
    game.attack("escaping", -5, target=None)
    assert game.table.latest.action.difficulty == 6


@pytest.mark.parametrize(
    ("power", "option", "burn"),
    [
        ("Telekinesis", "grab", 0),
        ("Plant Control", "wrestle", 0),
        ("Tentacles", "wrestle", 4),
    ],
)
def test_a_stunt_s_grip_meets_an_aura_only_if_it_touches(game, power, option, burn):
    game.hero("Blast 7 (Blasting)", strength=9, prowess=7, willpower=7)
    game.villain("Aura 4", strength=8)
    stunt(game, "Blast", power)
    game.use(power, 2, target="Foe", option=option)
    game.use("Aura", who="Foe")
    game.attack("squeezing")
    assert (game.damage(), game.damage("Ann")) == (7, burn)


def test_the_page_doesn_t_wait_for_someone_whose_dying_is_suspended(game):
    game.hero("Flight 3", strength=1)
    game.hero("Time Control 5 (Suspension, Time travel)", name="Ben", user=BEN)
    game.villain()
    game.do(GM, timeline.effect, "Ann", "dying")
    game.use("Time Control", target="Ann", option="suspend", who="Ben")
    fight(game, "players")
    assert dying.awaited(game.table) == []
    game.use("Time Control", target="Ann", option="release", who="Ben")
    assert len(dying.awaited(game.table)) == 1


def test_turning_a_power_on_leaves_no_whole_panel_for_adapting(game):
    game.hero("Material Duplication 5, Growth 5")
    game.villain()
    fight(game, "players")
    game.use("Growth")
    with pytest.raises(RuleError, match="whole panel"):
        game.use("Material Duplication", option="adapt")


@pytest.mark.parametrize(("was_on", "states"), [(False, []), (True, ["adapting"])])
def test_turning_a_power_on_ends_adapting_but_turning_it_off_doesn_t(game, was_on, states):
    game.hero("Material Duplication 5, Growth 5")
    if was_on:
        game.use("Growth")
    game.use("Material Duplication", option="adapt")
    game.use("Growth")
    assert game.states("Ann") == states


def test_a_grip_from_the_second_release_meets_resistance_once(game):
    game.hero("Telekinesis 7")
    game.villain("Resistance 2 (Physical)")
    old = game.table.model_dump(mode="json")
    hold = {"name": "complete hold", "subject": "Telekinesis", "level": 5, "by": game["Ann"].id}
    old["characters"][1]["sheet"]["effects"] = [hold]
    table = type(game.table).model_validate(upgrades.with_sources(old))
    foe = table.characters[1]
    assert harm.strength_of(table, foe, foe.sheet.effects[0]) == 5
