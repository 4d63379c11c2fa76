"""Moves that ask for more than a card has rows for, and lists that count a load."""

from bot import ruleset_examples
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
