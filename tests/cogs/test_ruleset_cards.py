"""Rulesets at their limits: crowded cards, loads, long catalogues and faulty files."""

from typer.testing import CliRunner

import data
from bot import cli, ruleset_examples
from bot.games import ruleset
from bot.games.ruleset.language.model import CATALOGUE_LIMIT
from bot.rules.cards import tag
from tests.cogs.test_ruleset_fights import playing

GAME = """
title = "Crowded"
stats = [{ names = ["Might", "Wits"], default = 2, points = 5 }]
pools.Luck = { start = 3 }
[lists.Gear]
most = 3
load = "slots"
fields = { slots = 1, edge = 0 }
catalogue = { Axe = { slots = 2, edge = 1 }, Pin = { slots = 0 } }
[rolls.Test]
given.extra = 0
dice.Die = "1d20"
total = "@Die + @stat + @extra + @bonus"
outcomes = [{ name = "Yes", when = "@total >= 10", tone = "good" }, { name = "No" }]
[moves.Strike]
roll = "Test"
stats = ["Might", "Wits"]
item = ["Gear"]
target = true
given.extra = "@{item edge}"
[moves.Shoot]
roll = "Test"
choices.Distance = { least = 1, most = 500 }
given.extra = "0 - @Distance / 10"
[moves.Wish]
roll = "Test"
choices.Spent = { least = 1, most = "@Luck" }
do = [{ change = "Luck", by = "-@Spent" }]
given.extra = "@Spent"
[moves.Loot]
do = [{ add = "Gear", text = "Axe" }]
"""


async def test_a_stat_an_item_and_a_target_are_picked_on_one_card(world):
    gm, mara = await playing(world, GAME)
    await mara.do("freeform stat", name="Wits", value=1)
    await gm.do("item give", who="Mara", name="Axe")
    card = await mara.choose(await mara.do("move", name="Strike"), "against", "Ogre")
    card = await mara.choose(card, "options", "With Wits", "+2")
    world.dice.will_roll(6)
    rolled = await mara.tap(card, "Roll")
    assert "Yes · 10" in rolled and "Strike → Ogre" in rolled


async def test_a_few_numbers_are_a_menu(world):
    _gm, mara = await playing(world, GAME)
    card = await mara.choose(await mara.do("move", name="Wish"), tag("Spent"), "Spent: 2")
    assert "Spent: 3" in card and "Spent: 4" not in card
    world.dice.will_roll(8)
    rolled = await mara.tap(card, "Roll")
    assert "Yes · 10" in rolled and "Luck 3 → 1" in rolled
    (await mara.do("move", name="Wish", options="Spent: 2")).refused("from 1 to 1, not 2")


async def test_many_numbers_are_a_form_or_are_typed(world):
    _gm, mara = await playing(world, GAME)
    form = await mara.tap(await mara.do("move", name="Shoot"), "Roll…")
    (await mara.submit(form, **{tag("Distance"): "900"})).refused("from 1 to 500")
    form = await mara.tap(await mara.do("move", name="Shoot"), "Roll…")
    world.dice.will_roll(12, 12, 12)
    rolled = await mara.submit(form, **{tag("Distance"): "30"})
    assert "No · 9" in rolled and "Distance: 30" in rolled
    assert "Yes · 10" in await mara.do("move", name="Shoot", options="distance 20")
    assert "Yes · 11" in await mara.do("move", name="Shoot", options="10")
    (await mara.do("move", name="Shoot", modifier=1)).refused("Give a number")


async def test_a_list_with_a_load_counts_slots(world):
    gm, mara = await playing(world, GAME)
    await mara.do("move", name="Loot")
    assert "up to 3 slots" in await mara.do("move", name="Loot")
    (await gm.do("item give", who="Mara", name="Rope", count=2)).refused("no room")
    for name in ("Rope", "Pin", "Pin"):
        assert (await gm.do("item give", who="Mara", name=name)).succeeded
    texts = [each.text for each in (await world.state()).characters[0].sheet.items]
    assert texts == ["Axe", "Rope", "Pin ×2"]


def test_an_example_can_make_a_character():
    example = """
[[examples]]
name = "Five points"
characters.Ana = {}
steps = [
  { who = "Bo", create = "Might 3, Wits 3", refused = "a new character has 5" },
  { who = "Bo", create = "Might 3, Wits 2", holds = "@Might = 3" },
]
"""
    assert ruleset_examples.report((GAME + example).encode()) == ["1 example played as written."]


async def test_every_entry_of_the_longest_catalogue_can_be_picked(world):
    names = [f"A spell with a long and winding name {n:03}" for n in range(CATALOGUE_LIMIT)]
    entries = "".join(f'"{name}" = {{}}\n' for name in names)
    _gm, mara = await playing(world, f'title = "Long"\n[lists.Spells.catalogue]\n{entries}')
    for first, last in ((names[0], names[124]), (names[125], names[-1])):
        picked = await mara.task(await mara.do("sheet"), f"Pick Spells from {first}", page4=[last])
        assert f"New in Spells: {last}" in picked


async def test_only_options_that_can_be_taken_are_suggested(world):
    pray = """
[moves.Pray]
stats = ["Might", "Wits"]
choices.How.options = { Loudly = 1, Dearly = { costs.Luck = 4 } }
choices.Also = { many = true, options.Sing = { needs = "@How = 1" } }
"""
    _gm, mara = await playing(world, GAME + pray)
    assert await mara.suggestions("move", "options", name="Pray") == ["How: Loudly"]
    assert await mara.suggestions("move", "options", "Loudly, Si", name="Pray") == ["Loudly, Sing"]


def test_a_faulty_shipped_file_can_be_checked_and_stops_every_other_command(monkeypatch, tmp_path):
    monkeypatch.setattr(data, "rulesets", lambda: {"bad": b"title = 3", "good": GAME.encode()})
    games, faults = ruleset._shipped()
    assert [each.key for each in games] == ["good"]
    monkeypatch.setattr(cli, "FAULTY_FILES", faults)
    stopped = CliRunner().invoke(cli.app, ["verify", str(tmp_path / "none.json")])
    assert stopped.exit_code == 1 and "bad.toml has faults. Mend them:\nLine 1" in stopped.output
    (file := tmp_path / "game.toml").write_text(GAME, "utf-8")
    assert CliRunner().invoke(cli.app, ["ruleset", "check", str(file)]).exit_code == 0
