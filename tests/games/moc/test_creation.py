import json
from functools import partial

import pytest
from pydantic import ValidationError

from bot.core.table import settings
from bot.core.table.settings import settings_card
from bot.features.stock import picking
from bot.games.moc import GAME, buying, creation
from bot.games.moc.state import Sheet
from bot.rules import characters, stock
from bot.rules.cards import tag
from cogs.help import TOPICS
from tests.playtest import ANN, BEN, CAT, GM, read


@pytest.mark.parametrize(
    ("level", "words"),
    [(2, "Standard n"), (3, "Exp"), (4, "Heroic"), (5, "Low"), (6, "Standard s"), (7, "High")],
)
def test_power_levels(game, level, words):
    (line,) = [each for each in read(game.do(CAT, creation.create, "Cat", level)) if "dice" in each]
    assert line.startswith(words) and line.endswith(f"{level} dice")


def test_a_new_sheet(game):
    lines = game.view(ANN, characters.sheet)
    pools = {"Beads 4/4", "Endurance 6/6", "Body tokens 3/3", "Spirit tokens 1/1"}
    assert pools | {"Strength 4", "Toughness 3", "Speed 3"} <= set(lines)
    game.refuses("from 2 to 20", CAT, creation.create, "Cat", 1)
    game.refuses("Mind must be from 1 to 5", CAT, creation.create, "Cat", 2, 1, 6)
    game.refuses("Luck must be from 1 to 5", ANN, creation.rate, "luck", 0)


@pytest.mark.parametrize(
    ("dice", "threshold", "has", "cost"),
    [(7, 0, 7, 5), (8, 0, 8, 6), (3, 0, 3, 1), (1, 0, 1, 1), (5, 2, 5, 5), (None, 2, 5, 5)],
)
def test_skill_costs(game, dice, threshold, has, cost):
    assert f"Points spent 0 → {cost}" in read(game.do(BEN, buying.skill, "Codes", dice, threshold))
    assert game["Ben"].sheet.skills[0].dice == has


@pytest.mark.parametrize(
    ("scope", "prices", "most"),
    [("limited", (5, 15, 30), 1), ("normal", (10, 20, 40), 4), ("expanded", (15, 30, 60), 6)],
)
def test_set_prices_dice_and_powers(game, scope, prices, most):
    names = [f"P{n}" for n in range(most + 1)]
    for level, price, dice in zip(("low", "standard", "high"), prices, (2, 6, 9), strict=True):
        entry = game.do(ANN, buying.power_set, "Fire", scope, level, powers=",".join(names[1:]))
        assert f"Fire {dice} dice · {price} pts" in read(entry)
    too_many = ("Ice", scope, "low", "body", ",".join(names))
    game.refuses(f"you named {most + 1}", ANN, buying.power_set, *too_many)


def test_instances_add_half_each_up_to_four(game):
    for instances, cost in ((1, 15), (2, 23), (3, 30), (4, 38)):
        game.do(ANN, buying.power_set, "Gun", "limited", "standard", instances=instances)
        assert game["Ann"].sheet.points == cost
    game.refuses("from 1 to 4", ANN, buying.power_set, "Gun", "limited", "low", instances=5)


def test_only_the_gm_rules_on_dice(game):
    nine_dice = partial(buying.power_set, name="Gun", scope="limited", level="low", dice=9)
    game.refuses("Only the GM", ANN, nine_dice)
    ruled = game.do(GM, nine_dice, who="Ann")
    assert "Gun 9 dice · 5 pts" in read(ruled)


@pytest.mark.parametrize(
    ("level", "line"),
    [("low", "5 dice · 5"), ("standard", "7 dice · 10"), ("high", "11 dice · 15")],
)
def test_persistent_powers(game, level, line):
    assert f"Claws {line} pts" in read(game.do(BEN, buying.persistent, "Claws", level, "attack"))
    game.refuses("ranged or close", BEN, buying.persistent, "X", level, "attack", "inherent")


def test_a_budget_is_refused_with_its_sum_by_every_route(game):
    game.do(GM, settings.change_setting, "budget", "20")
    game.do(BEN, buying.persistent, "Claws", "high", "attack")
    game.refuses("15 spent + 6 = 21 points, and this table allows 20", BEN, buying.skill, "A", 8)
    game.do(BEN, buying.skill, "Aim", 7)
    game.refuses("20 spent + 1 = 21", BEN, creation.rate, "level", 6)
    game.refuses("0 spent + 23", CAT, creation.create, "Cat", 2, skills="Aim 20")
    game.do(GM, creation.create, "Boss", 2, skills="Aim 20", npc=True)
    assert "Points spent 20 → 5" in read(game.do(BEN, buying.drop, "claws"))


def test_names_must_tell_things_apart(game):
    game.do(ANN, buying.skill, "Fire")
    game.refuses("something else", ANN, buying.power_set, "fire", "normal", "low")
    game.refuses("already means", ANN, buying.skill, "Speed")
    game.refuses("colon", ANN, buying.skill, "a: b")


@pytest.mark.parametrize(
    "damage",
    [
        {"primaries": {"body": 1}},
        {"skills": [{"name": "A", "dice": 1}, {"name": "a", "dice": 1}]},
        {"persistents": [{"name": "A", "level": "low", "category": "other", "kind": "feat"}]},
        {
            "sets": [
                {"name": "A", "level": "low", "scope": "normal", "cascade": "body", "active": 2}
            ]
        },
    ],
)
def test_a_damaged_sheet_does_not_load(game, damage):
    with pytest.raises(ValidationError):
        Sheet.model_validate(game["Ann"].sheet.model_dump() | damage)


def test_a_rating_given_twice_is_refused_however_it_is_typed(game):
    game.refuses("Speed is there twice", CAT, creation.create, "C", 2, secondaries="spe 1, Speed 5")


def test_every_house_rule_is_in_settings_and_help(game):
    settings, topic = game.view(GM, settings_card), TOPICS["moc-house"]
    for rule in GAME.house_rules:
        assert f"• {rule}" in settings and rule in topic.text


@pytest.mark.parametrize(
    "category", ["body", "movement", "attack", "spirit/mental", "adjustment", "other"]
)
def test_each_category_of_persistent_power_can_be_bought(game, category):
    assert "Gift 4 dice · 10 pts" in read(
        game.do(ANN, buying.persistent, "Gift", "standard", category)
    )


@pytest.mark.parametrize(
    ("body", "speed", "cost"),
    [(1, 1, 0), (1, 2, 6), (1, 3, 15), (3, 1, 25), (2, 4, 37), (5, 5, 112)],
)
def test_characteristics_cost_points(game, body, speed, cost):
    game.do(GM, settings.change_setting, "characteristics", "priced")
    others = f"Strength 1, Toughness 1, Speed {speed}"
    assert f"Points spent {cost}" in read(game.do(CAT, creation.create, "C", 2, body, 1, 1, others))


def test_a_budget_covers_priced_characteristics(game):
    game.do(GM, settings.change_setting, "characteristics", "priced")
    game.do(GM, settings.change_setting, "budget", "222")
    assert "Points spent 210 → 222" in read(game.do(BEN, creation.rate, "Speed", 4))
    game.refuses("Characteristics take 234", BEN, creation.rate, "Luck", 4)


def test_an_older_table_with_a_budget_keeps_its_characteristics_free(game):
    game.do(GM, settings.change_setting, "budget", "20")
    old = game.table.model_dump(mode="json")
    del old["settings"]["characteristics"]
    game.table = GAME.table.model_validate_json(json.dumps(GAME.upgrades[-1](old)))
    assert "Points spent 0 → 5" in read(game.do(BEN, buying.skill, "Aim"))
    assert "Points spent 0 of 20" in read(game.do(CAT, creation.create, "Cat", 4))


@pytest.mark.parametrize("ready", stock.of_game("moc").characters, ids=lambda each: each.name)
def test_a_ready_character_fits_a_budget_of_300_but_not_of_100(game, ready):
    game.do(GM, settings.change_setting, "characteristics", "priced")
    picked = {"who": [tag(ready.name)]}
    game.do(GM, settings.change_setting, "budget", "100")
    game.refuses("over budget", CAT, picking.take, fields=picked)
    game.do(GM, settings.change_setting, "budget", "300")
    game.do(CAT, picking.take, fields=picked)
    assert 200 < game.table.points(game[ready.name].sheet) <= 300
