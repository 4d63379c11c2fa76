"""Phasing frees one power, however many share its name."""

import pytest

from bot.games.icons import actions, levels, parsing, phasing
from bot.games.icons.declaring import Aim
from tests.playtest import ANN

ELEMENTS = "Fire Control 4 (Attacking, Creating), Water Control 5 (Attacking, Moving)"
BLASTS = "Blast 4 (Blasting), Blast 5 (Shooting)"
MIXED = "Fire Control 4 (Attacking, Creating), Blast 5"


@pytest.mark.parametrize(
    ("powers", "named", "works", "barred", "damage"),
    [
        (ELEMENTS, "Fire Control", "Fire Control", "Water Control", 4),
        (ELEMENTS, "Water Control", "Water Control", "Fire Control", 5),
        (ELEMENTS, "Elemental Control", "Fire Control", "Water Control", 4),
        (ELEMENTS, "Blast", "Fire Control", "Water Control", 4),
        (ELEMENTS, "device", "Fire Control", "Water Control", 4),
        (BLASTS, "Blast: Shooting", "Blast: Shooting", "Blast: Blasting", 5),
        (MIXED, "Blast", "Blast", "Fire Control", 5),
        (MIXED, "Fire Control", "Fire Control", "Blast", 4),
        ("Strike 2, Blast 5 (Shooting)", "Blast: Shooting", "Blast", "Strike", 5),
        ("Strike 2, Claws 5", "Claws", "Strike (Extra Body Parts: Claws)", "Strike", 5),
    ],
)
def test_only_the_named_power_is_freed(game, powers, named, works, barred, damage):
    game.hero(f"Phasing 5 (Phased attack, {named}, Sound), {powers}")
    game.villain()
    game.use("Phasing")
    game.refuses("can't touch the world", ANN, actions.use, barred, Aim("Foe"))
    game.use(works, 0, target="Foe")
    assert game.damage() == damage
    ghost = game["Ann"].sheet.powers[0]
    assert parsing.power(str(ghost)) == ghost


def test_each_of_two_alike_is_offered(game):
    game.hero(f"Phasing 5 (Phased attack, Sound), {ELEMENTS}")
    sheet = game["Ann"].sheet
    assert [each.kind for each in sheet.todo] == ["freed"]
    assert phasing.offensive(sheet) == ["Fire Control", "Water Control"]


def test_a_copied_phasing_frees_the_power_that_came_with_it(game):
    game.hero("Power Duplication 6")
    game.villain(f"Phasing 5 (Phased attack, Water Control, Sound), {ELEMENTS}")
    game.use("Power Duplication", 0, target="Foe")
    sheet = game["Ann"].sheet
    assert phasing.freed(sheet, levels.powers(sheet)["Phasing"].power) == "Water Control"
