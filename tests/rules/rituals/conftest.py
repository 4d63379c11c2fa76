import pytest

from bot.rules.rituals import building
from tests.rules.sitting import ANN, BEN, Sitting


@pytest.fixture
def game():
    game = Sitting("rituals")
    powers = "Fire 2, Mirage 1, Shape 2, Raise 4, Danger Sense 1"
    game.do(ANN, building.create, "Ada", "Determination 2, Perception 3, Strength 1", powers)
    game.do(BEN, building.create, "Bo", "Determination 6, Magical Resistance 2")
    for name, changes in {
        "Mirage": {"kind": "area", "lasts": "hour"},
        "Shape": {"kind": "helpful", "lasts": "hour"},
        "Raise": {"special": "Life", "special_cost": 2},
        "Danger Sense": {"kind": "constant"},
        "Beasts": {"kind": "helpful", "versatile": True, "bases": "Shape 2"},
    }.items():
        game.do(ANN, building.describe, name, building.Description(**changes))
    return game
