"""Where the text can be read two ways, the reading that the manual gives."""

import pytest


@pytest.mark.parametrize("power", ["Paralysis 6", "Paralysis 6 (Close range)"])
@pytest.mark.parametrize(("strength", "pages"), [(10, []), (6, [1]), (3, [6])])
def test_reflected_paralysis_meets_its_user_s_strength(game, power, strength, pages):
    game.hero(power, strength=strength)
    game.villain("Reflection 9", strength=2)
    game.attack("Paralysis", 0, 0, 0)
    assert [each.pages for each in game["Ann"].sheet.effects] == pages
    assert game.states() == []
