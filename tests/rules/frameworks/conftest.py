import pytest

from bot.rules.frameworks import building
from tests.rules.sitting import ANN, BEN, Sitting


@pytest.fixture
def game():
    game = Sitting("frameworks")
    game.do(ANN, building.create, "Ann", "Sneak 3, Charm 2, Sense 2", "Languages (Elvish, Orcish)")
    game.do(BEN, building.create, "Ben", "Sense 3", "Climb")
    return game
