from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.core.table import settings
from bot.core.table.settings import settings_card
from bot.games.rituals import GAME, casting, creation, rituals, story, training
from bot.games.rituals.casting import Aim
from bot.games.rituals.creation import Description
from bot.games.rituals.state import Sheet
from bot.rules import editing, tokens
from cogs.help import TOPICS
from tests.playtest import ANN, CAT, GM, read

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize(
    ("phrase", "traits", "powers"),
    [
        ("from 0 to 20, not 21", "Wits 21", None),
        ("from 0 to 10, not 11", "Wits 1", "Fire 11"),
        ("both a trait and a power", "Fire 1", "fire 1"),
        ("needs a trait", "", None),
        ("up to 20 items", ", ".join(f"T{'x' * n} 1" for n in range(21)), None),
    ],
)
def test_illegal_builds_are_refused(game, phrase, traits, powers):
    game.refuses(phrase, CAT, creation.create, "Cy", traits, powers)


def test_a_combination_needs_every_base(game):
    game.do(ANN, creation.describe, "Phoenix", Description(bases="Fire 3, Shape 2, Air 1"))
    short = "Fire 3 (has 2, 1 short) and Air 1 (has 0, 1 short)"
    game.refuses(short, ANN, training.train, "Phoenix")
    game.refuses(short, ANN, training.learn, "Phoenix")
    game.refuses(short, GM, creation.describe, "Phoenix", Description(level=1), who="Ada")


def test_a_base_cannot_be_taken_from_under_a_power(game):
    game.do(GM, creation.describe, "Beasts", Description(level=1), who="Ada")
    game.refuses("Beasts needs Shape 2", ANN, creation.describe, "Shape", Description(), True)


def test_editing_keeps_what_a_power_is(game):
    fields = {"name": ["Ada"], "traits": ["Wits 2"], "powers": ["Mirage: 3"], "notes": ["Hi"]}
    assert "Mirage 1 → 3" in read(game.do(GM, editing.edit_from_form, "Ada", fields=fields))
    sheet = game["Ada"].sheet
    assert (sheet.powers["Mirage"].kind, sheet.energy) == ("area", {"Energy": 10})


@pytest.mark.parametrize(("power", "hours"), [("Fire", 3), ("Beasts", 1)])
def test_training_takes_an_hour_a_level_and_the_energy(game, power, hours):
    game.do(GM, settings.change_setting, "training", "required")
    game.refuses("trains before it learns", ANN, training.learn, power)
    game.do(ANN, training.train, power)
    game.do(GM, story.advance, 60 * hours - 1)
    game.refuses("1 min to go", ANN, rituals.finish)
    game.do(GM, story.advance, 1)
    assert "Ada: Energy 10 → 9" in read(game.do(ANN, rituals.finish, dice=[6] * (2 + hours)))
    game.do(GM, tokens.give, "Ada", 9, "XP")
    game.refuses("costs 10 XP, and Ada has 9: 1 short", ANN, training.learn, power)
    game.refuses("Only the GM", ANN, training.learn, power, cost=4)
    game.do(GM, training.learn, power, cost=4, who="Ada")
    assert (game["Ada"].sheet.level(power), game["Ada"].sheet.xp) == (hours, 5)
    game.refuses("trains before it learns", ANN, training.learn, power)


@pytest.mark.parametrize(("successes", "cost"), [(1, 6), (3, 6), (4, 8), (7, 14)])
def test_a_single_result_costs_twice_its_successes_and_needs_no_test(game, successes, cost):
    game.do(GM, tokens.give, "Ada", 20, "XP")
    entry = game.do(ANN, training.learn, "Beasts", "Wolf", successes)
    assert f"Ada: XP 20 → {20 - cost}" in read(entry)
    entry = game.do(ANN, casting.cast, "Wolf")
    assert entry.outcome.startswith(f"Success · {successes} ")
    assert "Ada: Energy 10 → 9" in read(entry)
    game.refuses("Train Beasts", ANN, training.train, "Wolf")


def test_a_single_result_needs_a_versatile_power_and_its_base(game):
    game.refuses("only grows stronger", ANN, training.learn, "Fire", "Spark", 1)
    game.do(ANN, creation.describe, "Shape", Description(level=1))
    game.refuses("Wolf needs Shape 2 (has 1", ANN, training.learn, "Beasts", "Wolf", 1)


def test_a_single_result_costs_what_its_power_now_costs(game):
    game.do(GM, training.learn, "Beasts", "Wolf", 2, 0, "Ada")
    entry = game.do(ANN, creation.describe, "Beasts", Description(energy=3, special="Life"))
    assert "Wolf's cost 1 Energy → 3 Energy and 1 Life" in read(entry)
    game.do(ANN, casting.cast, "Wolf")
    assert game["Ada"].sheet.energy == {"Energy": 7, "Life": 9}


def test_a_single_result_is_still_resisted(game):
    game.do(ANN, creation.describe, "Fire", Description(versatile=True))
    game.do(GM, training.learn, "Fire", "Spark", 2, 0, "Ada")
    entry = game.do(ANN, casting.cast, "Spark", aim=Aim("Bo"), dice=(1, 1))
    assert (entry.tone, entry.chance) == ("bad", "Had a 75% chance")


@pytest.mark.parametrize(
    "damaged",
    [
        {"damage": 11},
        {"energy": {}},
        {"traits": {"Wits": 10**6}},
        {"powers": {"Raise": {"special": "Life"}}},
        {"traits": {"Fire": 1}, "powers": {"fire": {}}},
    ],
)
def test_a_damaged_sheet_does_not_load(damaged):
    with pytest.raises(ValidationError):
        Sheet.model_validate(damaged)


def test_every_house_rule_is_marked_in_settings_help_and_docs(game):
    settings = game.view(GM, settings_card)
    page = (ROOT / "docs/rituals.md").read_text(encoding="utf-8").partition("## House rules")[2]
    assert sum(line.endswith("house rule") for line in settings) == 5
    for rule in GAME.house_rules:
        assert f"• {rule}" in settings and rule in TOPICS["rituals-house"].text and rule in page


def test_the_edit_form_leaves_powers_alone_during_a_ritual(game):
    game.do(ANN, rituals.start, "Raise")
    form = game.do(ANN, editing.edit_form, "Ada")
    fields = {each.key: [each.value] for each in form.questions}
    edit = (ANN, editing.edit_from_form, "Ada")
    game.refuses("in a ritual", *edit, fields=fields | {"powers": ["Fire 2"]})
    game.do(*edit, fields=fields | {"notes": ["Chanting"]})


def test_a_power_that_would_jam_the_edit_form_is_refused(game):
    game.refuses("can't end in", ANN, creation.describe, "Blaze+", Description())
