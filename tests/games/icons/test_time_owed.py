"""A second, shorter effect doesn't cut short the time that the first has left."""

from tests.games.icons.test_interplay import defend, nullify


def test_a_short_slump_leaves_a_longer_one_to_run(game):
    game.hero("Strength Boost 8, Absorption 4 (Fire, Strength Boost)", strength=2)
    game.villain("Blast 3 (Blasting, Fire)")
    game.use("Strength Boost")
    game.pages(8)
    game.attack("Blast", target="Ann", who="Foe")
    defend(game, -1)
    game.use("Strength Boost (Absorption: Fire)")
    game.pages(7)
    assert game.level("strength") == 1
    game.pages(1)
    assert game.level("strength") == 2


def test_a_weaker_touch_gives_nothing_back_early(game):
    game.hero("Power Theft 8")
    game.villain("Flight 10")
    game.attack("Power Theft", 0)
    nullify(game, "Power Theft", 0)
    game.attack("Power Theft", 0)
    game.pages(80)
    assert (game.level("Flight"), game.level("Flight", "Foe")) == (8, 0)
    game.pages(1)
    assert (game.level("Flight"), game.level("Flight", "Foe")) == (7, 1)


def test_a_weaker_drain_doesnt_hasten_the_loss_of_spare_stamina(game):
    game.hero("Life Drain 8 (Overfill)")
    game.villain(strength=10, willpower=10)
    game.attack("Life Drain", 0)
    nullify(game, "Life Drain", 0)
    game.attack("Life Drain", 0)
    game.pages(8)
    assert game["Ann"].sheet.effect("overfill").level == 8
