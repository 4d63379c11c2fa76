"""Buying a thing again, and which characteristic or power a roll may draw on."""

import pytest

from bot.games.moc import buying, creation, roll_card, rolling
from bot.games.moc.dice_pool import Ask
from bot.rules.cards import tag
from tests.playtest import ANN, BEN, GM, read


def test_raising_a_sets_level_keeps_the_rest_and_lists_the_change(game):
    game.do(BEN, buying.power_set, "Fire", "normal", "low", "mind", "Blast, Wall", effect="Blue")
    before = game["Ben"].sheet.sets[0]
    entry = game.do(BEN, buying.power_set, "fire", level="standard")
    assert game["Ben"].sheet.sets == [before.model_copy(update={"level": "standard"})]
    assert [change.label for change in entry.changes] == ["Level", "Points spent"]


def test_beads_are_capped_by_the_skills_own_characteristic(game):
    game.do(ANN, buying.skill, "Chess", 3, characteristic="Reasoning")
    game.refuses("Reasoning", ANN, rolling.roll, Ask("Chess", beads=3))


def test_a_missing_characteristic_is_asked_for_or_else_named(game):
    bought = game.do(ANN, buying.skill, "Chess", 3)
    assert bought.buttons[0].label == "Choose it…"
    picks = {"using": [tag("Chess")], "extras": ["beads1"]}
    card = game.do(ANN, roll_card.build, game["Ann"].id, fields=picks)
    assert "Pick the characteristic" in card.lines[0]
    rolled = game.do(ANN, rolling.roll, Ask("Chess", beads=1), dice=[1, 2, 3, 4])
    assert "No characteristic was named, so Strength is assumed." in read(rolled)


def test_a_superhuman_characteristic_boosts_only_itself(game):
    game.do(BEN, buying.persistent, "Might", "low", "body", "superhuman", "Strength")
    game.refuses("Strength", BEN, rolling.roll, Ask(characteristic="Reasoning", boost="Might"))


@pytest.mark.parametrize(("whom", "adjusted"), [("Ann", 1), ("Foe", -1)])
def test_an_adjustment_power_adjusts_and_deals_no_damage(game, whom, adjusted):
    game.do(GM, creation.create, "Foe", 3, npc=True)
    game.do(BEN, buying.persistent, "Hex", "low", "adjustment")
    game.dice = lambda _sides: 9
    game.do(BEN, rolling.roll, Ask("Hex"), against=whom)
    if game.table.attacks:
        game.dice = lambda _sides: 1
        game.do(GM, rolling.defend, Ask())
    assert (game[whom].sheet.adjustment, game[whom].sheet.damage) == (adjusted, 0)
