"""A single result of a main power that hasn't been learned."""

import pytest

from bot.games.rituals import casting, creation, do_menu, rituals, story, training
from bot.games.rituals.creation import Description
from bot.rules import tokens
from tests.playtest import BEN, GM, read


@pytest.fixture
def novice(game):
    game.do(BEN, creation.describe, "Metamorphosis", Description(kind="helpful", versatile=True))
    game.do(GM, tokens.give, "Bo", 20, "XP")
    return game


def offered(game, label):
    found = do_menu.for_character(game.table, game.act(BEN), game["Bo"])
    return any(task.label == label and "Metamorphosis" in str(task.questions) for task in found)


def test_training_gives_a_result_without_the_power(novice):
    assert offered(novice, "Train a single result")
    assert "Takes 1 h" in read(novice.do(BEN, training.train, "Metamorphosis", "Nails"))
    novice.do(GM, story.advance, 60)
    novice.do(BEN, rituals.finish, dice=[1] * 7)
    assert offered(novice, "Learn a single result")
    novice.do(BEN, training.learn, "Metamorphosis", "Nails", 1)
    assert novice.do(BEN, casting.cast, "Nails").outcome == "Success · 1 success"
    sheet = novice["Bo"].sheet
    assert (sheet.level("Metamorphosis"), sheet.xp, sheet.energy["Energy"]) == (0, 14, 8)
    novice.refuses("training in it first", BEN, training.learn, "Metamorphosis", "Fur", 1)


def test_xp_alone_does_not(novice):
    assert not offered(novice, "Learn a single result")
    novice.refuses("training in it first", BEN, training.learn, "Metamorphosis", "Nails", 1)


def test_a_specialization_still_needs_its_base(novice):
    novice.do(BEN, creation.describe, "Forms", Description(versatile=True, bases="Metamorphosis 1"))
    novice.refuses("needs Metamorphosis 1", BEN, training.train, "Forms", "Wolf")
    novice.refuses("needs Metamorphosis 1", BEN, training.learn, "Forms", "Wolf", 1)
