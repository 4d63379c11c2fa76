import pytest

from bot.games.rituals import creation
from tests.playtest import ANN, BEN, Playtest


@pytest.fixture
def game():
    game = Playtest("rituals")
    powers = "Fire 2, Mirage 1, Shape 2, Raise 4, Danger Sense 1"
    game.do(ANN, creation.create, "Ada", "Determination 2, Perception 3, Strength 1", powers)
    game.do(BEN, creation.create, "Bo", "Determination 6, Magical Resistance 2")
    for name, changes in {
        "Mirage": {"kind": "area", "lasts": "hour"},
        "Shape": {"kind": "helpful", "lasts": "hour"},
        "Raise": {"special": "Life", "special_cost": 2},
        "Danger Sense": {"kind": "constant"},
        "Beasts": {"kind": "helpful", "versatile": True, "bases": "Shape 2"},
    }.items():
        game.do(ANN, creation.describe, name, creation.Description(**changes))
    return game
