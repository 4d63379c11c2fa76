"""The shipped rulesets' sheets and menus hold what is of use, and little else."""

from bot.rules.cards import tag
from tests.cogs.test_dungeon_world_and_ironsworn_sessions import card_of, choose, ready
from tests.cogs.test_ruleset_fights import playing


async def dungeon(world, name="Hildy Stonebrook"):
    await ready(world.mara, await world.gm.do("table start", game="dungeonworld"), name)
    await world.gm.do("character create", name="Orc", stats="HP 60", npc=True)
    return world.gm, world.mara


async def hack(world):
    world.dice.will_roll(6, 6, 1)
    return await world.mara.do("move", name="Hack and Slash", target="Orc")


async def test_a_bookkeeping_pool_is_on_the_sheet_only_while_it_holds_something(world):
    _gm, mara = await dungeon(world)
    sheet = await mara.do("sheet")
    assert "XP 0" in sheet and "Coin " in sheet
    assert "Preparation" not in sheet and "Armor forward" not in sheet
    await mara.do("move", name="Bolster")
    assert "Preparation 1" in await mara.do("sheet")


async def test_fate_points_are_on_the_sheet_even_when_they_have_run_out(world):
    await world.gm.do("table start", game="fate")
    await world.mara.do("character create", name="Mara", stats="Quick 3")
    sheet = await world.mara.do("sheet")
    await world.mara.task(sheet, "Raise or lower", name="Fate points", way="Lower", by="3")
    sheet = await world.mara.do("sheet")
    assert "Fate points 0" in sheet and "Owed" not in sheet and "Sessions" not in sheet


async def test_a_monster_is_not_offered_an_adventurers_life(world):
    gm, mara = await dungeon(world)
    card = await gm.tap(await gm.do("sheet", who="Orc"), "Move…")
    assert card.title == "Orc · Deal Damage"
    for name in ("Carouse", "Level Up", "Outstanding Warrants"):
        assert name not in card
        assert name in await mara.suggestions("move", "name", name)


async def test_spells_are_picked_from_a_to_z_and_a_sheet_has_one_class(world):
    _gm, mara = await dungeon(world, "Ambrose Quill")
    sheet = await mara.do("sheet")
    assert sheet.lines.count("Class") == 1
    form = await mara.choose(sheet, "task", "Pick Spells")
    menus = [each["component"]["options"] for each in form.result.modal["components"]]
    names = [option["label"] for menu in menus for option in menu]
    assert names == sorted(names, key=str.casefold)


async def test_an_assets_abilities_are_read_apart_from_the_sheet(world):
    await ready(world.mara, await world.gm.do("table start", game="ironsworn"), "Sunniva Holt")
    sheet = await world.mara.do("sheet")
    assert "Hound (health 4, max 4. Companion)" in sheet and "Its nose" not in sheet
    assert "Its nose helps" in await world.mara.task(sheet, "Read Assets")


async def test_a_stock_foe_brings_its_progress_track(world):
    await ready(world.mara, await world.gm.do("table start", game="ironsworn"), "Sunniva Holt")
    assert (await world.gm.do("encounter start", opponents="Cairn Walker")).succeeded
    world.dice.will_roll(6, 1, 2)
    struck = await world.mara.do("move", name="Strike", stat="Iron")
    assert "Cairn Walker" in struck
    await world.wait(5)
    assert "Cairn Walker (Formidable, 3/10)" in world.board()


async def test_a_hidden_stock_foe_has_no_track_for_players_to_see(world):
    await ready(world.mara, await world.gm.do("table start", game="ironsworn"), "Sunniva Holt")
    await world.gm.do("encounter start", opponents="Cairn Walker")
    await world.gm.do("encounter end")
    assert (await world.gm.do("character edit", character="Cairn Walker", hidden=True)).succeeded
    await world.wait(5)
    assert "Cairn" not in world.board()
    world.dice.will_roll(6, 1, 2)
    assert "Cairn" not in await world.mara.do("move", name="Strike", stat="Iron")
    await world.gm.do("character edit", character="Cairn Walker", hidden=False)
    assert "Cairn Walker" in await card_of(world.mara, "Strike")


async def test_a_move_says_why_it_cannot_use_a_secret_gift(world):
    gm, mara = await dungeon(world)
    await gm.do("item give", who="Hildy", name="Goldenroot", secret=True)
    refusal = await mara.do("move", name="Use Gear", target="Goldenroot, Orc")
    refusal.refused("under Belongings", "Edit Gear")
    await mara.task(await mara.do("sheet"), "Edit Gear", **{tag("Gear"): "Goldenroot"})
    assert (await mara.do("move", name="Use Gear", target="Goldenroot, Orc")).succeeded


async def test_a_private_gift_is_explained_only_to_someone_who_may_know_of_it(world):
    gm, mara = await dungeon(world)
    cellar = await world.thread("cellar", mara)
    await gm.at(cellar).do("scene start", name="Cellar", cast="Hildy")
    assert (await gm.at(cellar).do("item give", who="Hildy", name="Goldenroot")).succeeded
    refusal = await mara.at(cellar).do("move", name="Use Gear", target="Goldenroot")
    refusal.refused("under Belongings", "Edit Gear")
    tried = await world.otis.do("move", name="Use Gear", target="Goldenroot", character="Hildy")
    assert tried.is_refusal and "Belongings" not in tried
    sheet = await mara.at(cellar).do("sheet")
    await mara.at(cellar).task(sheet, "Edit Gear", **{tag("Gear"): "Goldenroot"})
    assert (await mara.at(cellar).do("move", name="Use Gear", target="Goldenroot")).succeeded
    assert "Goldenroot" not in await world.otis.do("sheet", who="Hildy")


async def test_a_choice_lapses_with_the_encounter_in_which_it_was_rolled(world):
    gm, mara = await dungeon(world)
    world.dice.will_roll(6, 6)
    earlier = await mara.do("move", name="Discern Realities")
    await gm.do("encounter start", opponents="Orc")
    rolled = await hack(world)
    opened = await mara.tap(rolled, "Choose…")
    await gm.do("encounter end")
    (await mara.tap(opened, "Press for +1d6")).refused("That roll is settled")
    assert "Forward 0 → 1" in await choose(mara, earlier, "Act on an answer")


async def test_choices_from_the_same_move_are_told_apart(world):
    _gm, mara = await dungeon(world)
    await hack(world)
    await hack(world)
    labels = [each for each in (await mara.do("sheet")).labels if "choose…" in each]
    assert len(set(labels)) == 2


async def test_each_side_of_an_opposed_roll_has_its_own_choice(world):
    rules = """
title = "Duel"
[rolls.Test]
dice.Die = "1d6"
total = "@Die"
difficulty = 3
outcomes = [{ name = "Done", choose = { Boast = {}, Bow = {} } }]
[moves]
Lunge = { roll = "Test", target = true, opposed = "Parry" }
Parry = { roll = "Test" }
"""
    gm, mara = await playing(world, rules)
    world.dice.will_roll(4, 4)
    await mara.do("move", name="Lunge", target="Ogre")
    answered = await gm.do("move", name="Parry", character="Ogre")
    assert {"Ogre: choose…", "Mara: choose…"} <= set(answered.labels)


async def test_a_cost_that_must_be_chosen_outlasts_the_encounter(world):
    gm, mara = await dungeon(world, "Ambrose Quill")
    await gm.do("encounter start", opponents="Orc")
    world.dice.will_roll(3, 3)
    cast = await mara.do("move", name="Cast a Wizard Spell", target="Light")
    await gm.do("encounter end")
    assert "Spell penalty 0 → 1" in await choose(mara, cast, "Take -1 to casting")


async def test_a_long_term_project_has_a_clock(world):
    await world.gm.do("table start", game="blades")
    mara = world.mara
    await mara.do("character create", name="Mara", stats="Study 1")
    assert "Projects" not in await mara.do("sheet")
    await mara.do("move", name="Start Downtime")
    card = await card_of(mara, "Work on a Project", stat="Study", **{tag("Clock"): "Clock: 4"})
    world.dice.will_roll(6)
    await mara.submit(await mara.tap(card, "Roll…"), words="Map the canals")
    assert "Map the canals (4 segments, ticks 3)" in await mara.do("sheet")
    world.dice.will_roll(6)
    assert "Its clock is full" in await mara.do("move", name="Work on a Project", stat="Study")
    assert "Map the canals (4 segments, ticks 4)" in await mara.do("sheet")
