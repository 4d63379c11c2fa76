"""What a player may raise, and what ready characters and copies start with."""

from functools import partial

import pytest

from bot.features.kit import mobs
from bot.games.ruleset.freeform import creation, definitions
from bot.games.ruleset.play import items, stats
from bot.rules import stock
from bot.rules.game import game_of
from tests.playtest import ANN, GM, Playtest, read


@pytest.mark.parametrize("key", ["fate", "blades", "dungeonworld", "ironsworn"])
def test_stock_keeps_to_its_rulesets_budget_and_lists(key):
    game = Playtest(key)
    table = game.table
    shelf = stock.of_game(key)
    for each in (*shelf.characters, *shelf.opponents):
        assert each.sheet.get("lists", {}).keys() <= table.rules.lists.keys()
    for ready in shelf.characters:
        made = game_of(table).from_stock(table, game.act(ANN), ready.name, ready.sheet, npc=False)
        assert made.sheet.stats.keys() <= table.rules.groups.keys()
        made.sheet.stats = {n: made.sheet.stats[n] for n in table.rules.stats[0].names}
        stats.require_budget(table, made.sheet)


@pytest.fixture
def played():
    game = Playtest("freeform")
    game.do(GM, definitions.track, "HP", 10)
    game.do(ANN, creation.create, "Ann", "Strength 2, HP 6, Sword 1d8+@strength")
    game["Ann"].played = True
    return game


@pytest.mark.parametrize(
    ("change", "asked"),
    [
        ({"name": "Luck", "value": 1}, "Luck 0 → 1"),
        ({"name": "Sword", "dice": "2d8"}, "Sword (best roll) 10 → 16"),
        ({"name": "HP", "remove": True}, "HP 6 → 10"),
    ],
)
def test_a_rise_of_any_kind_waits_for_the_gm(played, change, asked):
    before = played["Ann"].sheet
    assert asked in read(played.do(ANN, partial(creation.stat, **change)))
    assert played["Ann"].sheet == before and played["Ann"].growth


def test_a_fall_needs_no_grant(played):
    played.do(ANN, partial(creation.stat, name="Sword", dice="1d4"))
    assert played["Ann"].sheet.dice == {"Sword": "1d4"} and not played["Ann"].growth


def test_a_copy_has_none_of_the_wear_of_its_original():
    game = Playtest("fate")
    game.do(GM, creation.create, "Thug", "Quick 1", npc=True)
    thug = game["Thug"]
    thug.sheet.boxes["Stress"] = [1]
    thug.sheet.tokens["Fate points"] = 0
    for heading in ("Consequences", "Boosts", "Aspects"):
        items.add(game.table, game.act(GM), thug, heading, "Limping")
    game.do(GM, mobs.copy, "Thug")
    copy = game["Thug 1"].sheet
    assert (copy.boxes, copy.tokens["Fate points"]) == ({}, 3)
    assert [each.list for each in copy.items] == ["Aspects"]
    assert game["Thug"].sheet.boxes == {"Stress": [1]}
