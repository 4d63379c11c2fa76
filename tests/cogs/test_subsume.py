"""Subsume's forms and questions, through the real bot."""

import pytest

from bot.games.subsume.state import Stakes


async def screen(world):
    return await world.gm.tap(await world.gm.do("status"), "Storyteller…")


@pytest.mark.parametrize(
    ("kind", "answer", "stakes", "said"),
    [
        ("mental", {}, Stakes(harm=1, track="mental", obstacle=1), "On a failure: 1 mental"),
        ("no one", {"stakes": "Harm 2, obstacle 1"}, Stakes(harm=2, obstacle=1), "2 physical"),
        ("social", {"stakes": "None"}, Stakes(), "No stakes are set"),
    ],
)
async def test_an_encounter_started_by_taps_asks_for_its_stakes(table, kind, answer, stakes, said):
    assert said in await table.gm.start_encounter(await screen(table), kind, **answer)
    assert (await table.state()).scene.stakes == stakes


async def test_the_form_keeps_stakes_that_were_set_beforehand(table):
    await table.gm.do("subsume stakes", harm=3, track="social")
    assert "On a failure: 3 social" in await table.gm.start_encounter(await screen(table))


async def test_the_stakes_outlast_the_offer_of_a_scene(table):
    thread = await table.thread("cellar", table.mara)
    gm = table.gm.at(thread)
    offer = await gm.start_encounter(await gm.do("subsume notes"), stakes="Harm 2, obstacle 2")
    started = await gm.tap(await gm.choose(offer, "cast", "Mara"), "Start")
    assert "On a failure: 2 physical" in started


async def test_a_hurt_characters_typed_check_asks_its_kind_and_loses_nothing(table):
    await table.gm.do("harm", who="Mara", amount=3, track="physical")
    options = {"using": "door, -door, rust", "similar": "door, rust", "modifier": -1}
    form = await table.mara.do("subsume check", why="leaps", heal="Mara", **options)
    assert not (await table.state()).rolled
    table.dice.will_roll(14)
    mark = table.mark
    card = await table.mara.fill(form, kind="physical")
    assert card.title == "✅ Success · 11" and "leaps" in card
    assert "-3 Physical damage" in await table.mara.details(card)
    assert table.pinged(mark) == [table.gm.id]
    assert "Say how much Mara's check heals" in await table.gm.do("inbox")
    ruling = await table.gm.tap(await screen(table), "Heal or amend…")
    assert "heals none of Mara's damage" in await table.gm.tap(ruling, "No healing")
    assert "Say how much" not in await table.gm.do("inbox")


async def test_roll_now_asks_a_hurt_characters_kind_by_button(table):
    opened = await table.mara.do("subsume check", ask=True)
    await table.gm.do("harm", who="Mara", amount=2, track="mental")
    asked = await table.mara.tap(await table.mara.tap(opened, "Help or hinder…"), "Roll now")
    table.dice.will_roll(12)
    assert "Failure · 10" in await table.mara.tap(asked, "Mental: -2 for damage")


async def advantages(world):
    return [each.name for each in (await world.state()).characters[0].sheet.advantages]


async def edit(world, **answers):
    form = await world.mara.tap(await world.mara.do("sheet"), "Edit")
    return await world.mara.submit(form, **answers)


async def test_once_played_a_new_advantage_is_the_storytellers_to_grant(table):
    gm, mara = table.gm, table.mara
    await edit(table, hobby="Climbing, Chess")
    await table.check(mara, 10)
    asked = await edit(table, hobby="Climbing, Safecracking")
    assert "Advantage: Safecracking" in asked and await advantages(table) == ["Climbing", "Chess"]
    (await mara.tap(asked, "Grant: Mara")).refused("Only the Storyteller")
    await gm.tap(asked, "Grant: Mara")
    assert await advantages(table) == ["Climbing", "Safecracking"]

    preview = await mara.do("subsume life gain", category="relationship", name="The mayor")
    assert "asks the Storyteller" in preview
    await gm.tap(await mara.tap(preview, "Confirm"), "Refuse: Mara")
    await edit(table, hobby="Climbing")
    assert await advantages(table) == ["Climbing"]


async def test_what_an_interlude_gives_needs_no_grant(table):
    await table.check(table.mara, 10)
    await table.gm.do("subsume interlude start")
    await table.mara.confirm("subsume life gain", category="work", name="Wiring")
    await table.mara.confirm("subsume life trade", old="Climbing", new="Poker", category="hobby")
    await table.mara.confirm("subsume progress dampen", weaken="Rust", strengthen="Echo")
    assert await advantages(table) == ["Wiring", "Poker"]
    assert "Echo (+2 / 0)" in await table.mara.do("sheet")


async def test_a_mob_takes_one_stance_and_its_powers_are_no_duplicates(table):
    await table.gm.do("encounter start", kind="physical", opponents="Paper Double x3")
    mob = "Paper Double (all)"
    assert "Crease" in await table.gm.suggestions("subsume stance", "using", npc=mob)
    await table.gm.do("subsume stance", npc=mob, using="crease")
    card = await table.mara.details(await table.check(table.mara, 10))
    assert all(f"-1 Paper Double {n}: Crease" in card for n in (1, 2, 3))
    assert "Duplicate powers" not in await table.gm.do("subsume notes")


async def test_the_storyteller_taps_which_connected_power_is_dominant(world):
    gm = world.gm
    await gm.do("table start", game="subsume")
    await world.fall(world.mara, "Mara")
    await gm.do("table settings", name="connections", value="secret")
    await gm.do("subsume connection set", who="Mara", powers="Wax, Tar", effect="dominant")
    rolled = await world.check(world.mara, 10, using="wax, tar")
    assert "Storyteller 0 → 1" in rolled
    card = await gm.tap(rolled, "Amend…")
    assert "Storyteller 1 → 2" in await gm.choose(card, "dominant", "Tar")


async def test_a_called_roll_is_never_held_and_its_harm_is_of_its_kind(table):
    gm, mara = table.gm, table.mara
    await gm.do("encounter start", kind="physical")
    await gm.do("subsume stakes", harm=2)
    await gm.do("subsume hold")
    called = await gm.do("call", who="Mara", what="Mental")
    table.dice.will_roll(2)
    assert "Mental 0 → 2" in await mara.tap(await mara.tap(called, "Roll"), "Roll")


@pytest.mark.parametrize("die", [2, 19])
async def test_the_board_doesnt_show_how_a_secret_call_went(table, die):
    await table.gm.do("encounter start", kind="physical")
    await table.gm.do("subsume stakes", harm=2, obstacle=2)
    called = await table.gm.do("call", who="Mara", what="Mental", secret=True)
    table.dice.will_roll(die)
    await table.mara.tap(await table.mara.tap(called, "Roll"), "Roll")
    state = await table.state()
    assert state.scene.obstacle == 0 and not state.characters[0].sheet.damage


async def test_a_call_from_before_a_fight_has_none_of_its_modifiers_or_stakes(table):
    called = await table.gm.do("call", who="Mara", what="Physical")
    await table.gm.do("subsume npc", name="Rat", powers="none")
    await table.gm.do("encounter start", kind="physical", opponents="Rat")
    await table.gm.do("subsume stakes", harm=2)
    table.dice.will_roll(2)
    rolled = await table.mara.tap(await table.mara.tap(called, "Roll"), "Roll")
    assert "Failure · 2" in rolled and not (await table.state()).characters[0].sheet.damage


async def test_a_called_roll_takes_a_post_and_a_typed_one_doesnt_answer_it(table):
    await table.gm.do("call", who="Mara", what="Physical")
    own = await table.check(table.mara, 15)
    assert "A call still waits for you" in own
    form = await table.mara.tap(await table.mara.tap(own, "Roll"), "Post & roll…")
    table.dice.will_roll(12)
    assert "Success · 12" in await table.mara.submit(form, post="I leap.")
    assert "I leap." in table.posts()[-1].content and "Everyone has rolled" in table.gm.sees()


async def test_a_request_to_grow_from_a_private_thread_asks_before_it_shows_its_words(table):
    await table.check(table.mara, 15)
    mara = table.mara.at(await table.thread("aside", table.mara))
    asked = await mara.confirm("subsume life gain", category="relationship", name="Zorblat")
    assert "Show everyone" in asked.labels
    assert (await table.state()).characters[0].growth is None


async def test_a_connection_isnt_revealed_from_a_private_thread(table):
    await table.gm.do("table settings", name="connections", value="secret")
    gm = table.gm.at(await table.thread("aside", table.mara))
    (await gm.do("subsume connection reveal", who="Mara")).refused("this place is private")


async def test_amending_a_secret_roll_keeps_it_secret(table):
    called = await table.gm.do("call", who="Mara", what="Mental", secret=True)
    table.dice.will_roll(14)
    await table.mara.tap(await table.mara.tap(called, "Roll"), "Roll")
    amended = await table.gm.do("subsume amend", modifier=1)
    assert "Success · 15" in amended and "Success" not in table.otis.sees()


async def test_a_call_counts_a_check_as_it_was_amended(table):
    called = await table.gm.do("call", who="everyone", what="Mental")
    table.dice.will_roll(2)
    assert "Failure" in await table.mara.tap(await table.mara.tap(called, "Roll"), "Roll")
    await table.gm.do("subsume amend", modifier=10)
    table.dice.will_roll(2)
    await table.otis.tap(await table.otis.tap(called, "Roll"), "Roll")
    assert "1 succeeded and 1 failed" in table.gm.sees()


async def has_a_plan(table, player, kind="none"):
    return "A Solid Plan" in await player.details(await table.check(player, 10, kind=kind))


@pytest.mark.parametrize("takes_over", [False, True])
async def test_a_solid_plan_goes_with_the_party_into_another_scene(table, takes_over):
    await table.gm.do("subsume advantage", name="A Solid Plan")
    thread = await table.thread("The vault")
    gm = table.gm.at(thread)
    if takes_over:
        await gm.do("encounter start")
        await gm.do("scene start")
    else:
        await gm.do("encounter start", cast="Mara, Otis")
    assert await has_a_plan(table, table.mara.at(thread))
    assert "A Solid Plan holds" in table.board(thread)
    await gm.do("subsume advantage", name="A Solid Plan", remove=True)
    assert not await has_a_plan(table, table.otis.at(thread))
    await gm.do("scene end")
    assert not await has_a_plan(table, table.mara)


async def test_a_solid_plan_outlasts_the_scene_in_which_it_was_made(table):
    thread = await table.thread("The back room")
    gm = table.gm.at(thread)
    await gm.do("scene start", cast="Mara")
    await gm.do("subsume advantage", name="A Solid Plan", who="Mara")
    await gm.confirm("undo")
    assert not await has_a_plan(table, table.mara.at(thread))
    await gm.do("subsume advantage", name="A Solid Plan", who="Mara")
    await gm.do("scene end")
    assert await has_a_plan(table, table.mara)
    assert not await has_a_plan(table, table.otis)


async def test_a_solid_plan_from_a_private_scene_stays_there(table):
    thread = await table.thread("aside", table.mara)
    gm = table.gm.at(thread)
    await gm.do("scene start", cast="Mara")
    await gm.do("subsume advantage", name="A Solid Plan")
    assert await has_a_plan(table, table.mara.at(thread))
    assert not await has_a_plan(table, table.otis)
    ending = str(await gm.do("scene end"))
    assert "granted here, ends with this scene" in ending and "holds" not in ending
    assert not await has_a_plan(table, table.mara)
