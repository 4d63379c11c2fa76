"""A focus replaces the ability in a test, and nothing else."""

import pytest

from bot.games.icons import determination
from tests.games.icons.test_interplay import defend
from tests.playtest import ANN, read


def focus(game, ability):
    game.do(ANN, determination.spend, "focus", ability)


@pytest.mark.parametrize(
    ("size", "ability", "foe", "effort"),
    [
        ("Growth 9", "strength", "", 9 - 3),
        ("Shrinking 7", "intellect", "", 5 + 3),
        ("Shrinking 7", "intellect", ", Shrinking 7", 5),
    ],
)
def test_size_still_changes_a_focused_defence(game, size, ability, foe, effort):
    game.hero(size, intellect=5)
    game.villain(f"Blast 1{foe}")
    game.use(size.split()[0])
    if foe:
        game.use("Shrinking", who="Foe")
    game.attack("Blast", who="Foe", target="Ann")
    focus(game, ability)
    assert f"Effort {effort} against Coordination 3" in read(defend(game, 0))
    assert game.states("Ann") == []


def test_a_focus_no_better_than_the_ability_is_kept_whatever_the_size(game):
    game.hero("Growth 9", coordination=6, intellect=5)
    game.villain("Blast 1")
    game.use("Growth")
    game.attack("Blast", who="Foe", target="Ann")
    focus(game, "intellect")
    assert "Effort 3 against Coordination 3" in read(defend(game, 0))
    assert game.states("Ann") == ["focused"]


def test_shrinking_adds_to_a_focused_attack(game):
    game.hero("Shrinking 7", intellect=6)
    game.villain(prowess=8)
    game.use("Shrinking")
    focus(game, "intellect")
    assert {"Effort 9 against Evade 8", "+3 Shrinking"} <= set(read(game.attack("bashing", 0)))


def test_an_enhanced_sense_adds_to_a_focused_search(game):
    game.hero("Supersenses 2 (Enhanced Vision, Enhanced Vision)", intellect=4)
    game.villain("Chameleon 5")
    focus(game, "intellect")
    noticed = game.use("Supersenses", 0, option="Vision", difficulty=5)
    assert "Effort 6 against difficulty 5" in read(noticed)
    game.use("Chameleon", who="Foe", target="Ann")
    focus(game, "intellect")
    assert "Effort 6 against Chameleon 5" in read(defend(game, 0))


def test_reflection_meets_the_focused_ability(game):
    game.hero(intellect=6)
    game.villain("Reflection 5")
    focus(game, "intellect")
    assert "Foe: Reflection: 5 + 1 - 1 against 6, failure" in read(game.attack("bashing", -3, 0))
