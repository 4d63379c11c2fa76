import pytest

from bot.rules.moc import building
from tests.rules.sitting import ANN, BEN, Sitting


@pytest.fixture
def game():
    """Ann has base 4, Body 3, Mind 2, Spirit 1 and Strength 4. Ben has base 7 and all 3s."""
    sitting = Sitting("moc")
    sitting.do(ANN, building.create, "Ann", 4, 3, 2, 1, "Strength 4")
    sitting.do(BEN, building.create, "Ben", 7)
    return sitting
