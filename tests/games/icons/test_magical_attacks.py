"""An attack can be magical without coming from Wizardry."""

import pytest

from bot.games.icons import parsing
from bot.rules.errors import RuleError
from tests.games.icons.test_interplay import stunt


@pytest.mark.parametrize(
    ("power", "using"),
    [
        ("Blast 6 (Blasting, Magic, device)", "Blast"),
        ("Strike 6 (Slashing, Magic)", "Strike"),
        ("Mental Blast 6 (Magic)", "Mental Blast"),
        ("Life Drain 6 (Magic)", "Life Drain"),
        ("Fire Control 6 (Attacking, Defending, Magic)", "Blast"),
        ("Claws 6 (Magic)", "Claws"),
    ],
)
def test_a_magical_power_meets_resistance(game, power, using):
    game.hero(power)
    game.villain("Resistance 4 (Magical Attacks)")
    game.attack(using, 0)
    assert game.damage() == 2


def test_so_does_a_magical_weapon(game):
    game.hero()
    game.villain("Resistance 4 (Magical Attacks)")
    game.attack("slashing", 0, damage=5, element="Magic")
    assert game.damage() == 1


def test_so_does_a_magical_aura(game):
    game.hero()
    game.villain("Aura 5 (Magic)")
    game["Ann"].sheet.powers = parsing.powers("Resistance 4 (Magical Attacks)")
    game.use("Aura", who="Foe")
    game.attack("bashing", 0)
    assert game.damage("Ann") == 1


def test_a_stunt_of_its_own_extra_stays_magical(game):
    game.hero("Blast 6 (Blasting, Magic)")
    game.villain("Resistance 4 (Magical Attacks)")
    stunt(game, "Blast", "Blast (Explosion)")
    game.attack("Blast", 0)
    assert game.damage() == 2


def test_immunity_stops_a_magical_control(game):
    game.hero("Mind Control 6 (Magic, device)")
    game.villain("Immunity (Magical Attacks)")
    game.use("Mind Control", target="Foe")
    assert game.states() == []


def test_it_costs_nothing_and_survives_an_edit(game):
    game.hero("Fire Control 6 (Attacking, Defending, Magic)")
    sheet = game["Ann"].sheet
    assert sheet.determination == 5
    assert parsing.powers(str(sheet.powers[0])) == sheet.powers


def test_a_power_that_harms_nobody_isnt_marked():
    with pytest.raises(RuleError):
        parsing.power("Flight 5 (Magic)")


@pytest.mark.parametrize(("typed", "element"), [("acid", "Corrosives"), ("Heat", "Fire")])
def test_an_element_may_be_typed_by_its_other_name(typed, element):
    assert parsing.powers(f"Aura 5 ({typed})") == parsing.powers(f"Aura 5 ({element})")
