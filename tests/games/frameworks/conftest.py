import pytest

from bot.games.frameworks import creation
from tests.playtest import ANN, BEN, Playtest


@pytest.fixture
def game():
    game = Playtest("frameworks")
    game.do(ANN, creation.create, "Ann", "Sneak 3, Charm 2, Sense 2", "Languages (Elvish, Orcish)")
    game.do(BEN, creation.create, "Ben", "Sense 3", "Climb")
    return game
