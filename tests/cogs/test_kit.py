"""Clocks, notes, search and random tables, in one game. `contract` covers them in every game."""

import pytest


async def test_a_clock_is_drawn_ticked_by_button_and_announced_when_full(table):
    gm, mara = table.gm, table.mara
    await gm.do("status")
    started = await mara.do("clock start", name="The heist", size=2)
    assert started.card.attachments and "The heist 0/2" in table.board()
    assert started.private
    ticked = await gm.do("clock tick", name="The heist")
    (await table.otis.tap(ticked, "Tick")).refused("someone else's")
    (await mara.tap(started, "Tick")).refused("has moved to 1 of 2")
    mark = table.mark
    full = await mara.tap(ticked, "Tick")
    assert "The clock is full" in full and table.pinged(mark) == [gm.id]
    assert full.card.id != ticked.card.id
    (await mara.do("clock tick", name="heist")).refused("no clock")
    (await mara.do("clock tick", name="the")).refused("stays at 2")
    await mara.confirm("undo")
    assert "1/2" in table.board()
    await mara.do("clock remove", name="The heist")
    secret = await gm.do("clock start", name="Zorblat", size=4, secret=True)
    assert secret.private and "Zorblat" not in table.board()
    await gm.tap(secret, "Reveal")
    assert "Zorblat" in table.board()
    (await gm.do("clock start", name="Long", size=25)).refused("24")


@pytest.mark.parametrize(
    ("lasts", "shown"),
    [
        ("2 Rounds", "2 rounds"),
        ("for 1 round", "1 round"),
        ("three turns", "3 turns"),
        ("until the end of their next turn", "1 turn"),
        ("end of scene", "this scene"),
        ("this scene", "this scene"),
        ("10 minutes", None),
        ("2", None),
        ("0 rounds", None),
    ],
)
async def test_a_duration_is_read_or_refused(table, lasts, shown):
    seen = await table.mara.do("condition add", who="Mara", name="Wet", lasts=lasts)
    assert f"Wet ({shown})" in seen if shown else seen.is_refusal


async def test_a_check_is_called_for_everyone_on_one_card(table):
    mark = table.mark
    called = await table.gm.do("subsume call", who="everyone", why="The floor tilts")
    assert len(called.messages) == 2 and table.pinged(mark) == [table.mara.id, table.otis.id]
    for person in (table.mara, table.otis):
        table.dice.will_roll(15)
        assert "Success" in await person.tap(await person.tap(called, "Answer"), "Roll")


async def test_two_people_who_edit_a_note_at_once_lose_nothing(table):
    mara, otis = table.mara, table.otis
    await mara.submit(await mara.do("note add", title="Loot"), text="Rope\nLamp\n30 gold")
    forms = [
        await each.tap(await each.do("note show", title="loot"), "Edit") for each in (mara, otis)
    ]
    await table.gm.do("note add", title="LOOT", text="A key")
    await mara.submit(forms[0], text="Rope\n25 gold")
    assert "Both changes are kept" in await otis.submit(forms[1], text="Map\nRope\nLamp\n20 gold")
    assert (await mara.do("note show", title="Loot")).lines == [
        "Map",
        "Rope",
        "25 gold",
        "A key",
        "20 gold",
    ]
    await otis.confirm("undo")
    assert (await mara.do("note show", title="Loot")).lines == ["Rope", "25 gold", "A key"]
    await mara.tap(await mara.do("note show", title="Loot"), "Delete")
    await mara.confirm("undo")
    await mara.tap(await mara.do("privacy forget"), "Forget me")
    assert (await otis.do("note show", title="Forgotten")).lines == ["A key"]


async def test_a_note_that_another_scene_has_changed_is_not_undone(table):
    thread = await table.thread("The cellar")
    await table.gm.do("scene start", at=thread)
    await table.gm.do("note add", title="Loot", text="Rope", secret=False)
    await table.mara.do("note add", title="Loot", text="Lamp", at=thread)
    (await table.gm.do("undo")).refused("Later play")


async def test_old_versions_go_once_no_undo_can_reach_them(table):
    for number in range(25):
        await table.gm.do("note add", title="Loot", text=f"Coin {number}")
    assert await table.sql("SELECT count(*) FROM pages") == [(21,)]


async def test_the_premise_is_on_the_first_card_and_on_join(table):
    (await table.mara.do("note add", title="premise", text="Mine")).refused("Only the Storyteller")
    await table.gm.do("note add", title="Premise", text="The tide has stopped.")
    kit = table.newcomer("kit")
    assert "The tide has stopped." in table.channel.history()[0].embeds[0].fields[0].value
    welcome = await kit.tap(kit.sees(), "Join")
    assert (
        "tide has stopped" in welcome and (await kit.tap(welcome, "Make a character")).result.modal
    )
    await table.gm.confirm("undo")
    assert not table.channel.history()[0].embeds[0].fields


async def test_search_finds_words_in_posts_and_notes_page_by_page(table):
    for number in range(7):
        await table.mara.do("say", text=f"The Ærie’s KEY, take {number}")
    await table.otis.do("say", text="Nothing here")
    await table.otis.do("note add", title="Clues", text="Under the mat")
    found = await table.otis.do("log", search="key ærie's")
    assert "take 6" in found and "take 1" not in found and "Nothing here" not in found
    older = await table.otis.tap(found, "Older")
    assert "take 1" in older and "take 2" not in older and "Older" not in older.labels
    assert "Clues" in (await table.otis.do("log", search="mat")).field("In notes")
    assert "Nothing in the log" in await table.otis.do("log", search="headline")
    assert "Nothing in the log" in await table.otis.do("log", search="key", who="Otis")


async def test_the_catch_up_links_to_each_post(table):
    await table.otis.do("away")
    await table.mara.do("say", text="Hello")
    assert f"/{table.channel.id}/{table.posts()[0].id})" in await table.otis.do("away")


async def test_a_result_rolls_its_dice_and_other_tables_within_bounds(table):
    gm = table.gm
    await gm.do("oracle add", name="Beast", rows="wolves, crows", secret=False)
    rows = "1-3 Nothing; 4 [[2d4]] [[beast]], [[Lost]]"
    await gm.do("oracle add", name="Road", rows=rows, secret=False)
    table.dice.will_roll(4, 3, 2, 2)
    rolled = await table.mara.do("oracle roll", name="road")
    assert rolled.lines[0] == "5 crows, [Lost]" and "Road: 4 on 1d4" in rolled
    await gm.do("oracle add", name="Loop", rows="[[Loop]] [[Loop]] [[Loop]]", secret=False)
    await table.restart(scripted=False)
    assert "not rolled" in await gm.do("oracle roll", name="Loop")
    (await table.mara.do("oracle remove", name="Loop")).refused("someone else's")
    (await table.mara.do("oracle add", name="Loop", rows="a; b")).refused("someone else's")
    await gm.do("oracle remove", name="Loop")
    assert await gm.suggestions("oracle roll", "name") == ["Beast", "Road"]


async def test_a_file_is_previewed_and_a_bad_one_names_its_line(table):
    gm = table.gm
    text = (
        b"# Weather (d100)\n01-60 Rain\n61-00 Fog\n\n# Names\n- Ann\n- Bo\n\n# Bad\n1-2 a\n4-6 b\n"
    )
    preview = await gm.do("oracle add", name="Mine", file=("t.md", text))
    assert (
        preview.private and "2 rows, rolled with 1d100" in preview and "before line 11" in preview
    )
    wrong_die = await gm.do(
        "oracle add", name="Mine", file=("t.md", text + b"# Sky (d8)\n1-5 c\n6 d")
    )
    assert "Sky (d8): It says 1d8" in wrong_die
    assert "None yet" in await gm.do("oracle list")
    await gm.tap(preview, "Add")
    assert "61–100: Fog" in await gm.choose(await gm.do("oracle list"), "read", "Weather")
    (await gm.do("oracle add", name="Bad", file=("t.md", text))).refused("gap at 3")
    await gm.confirm("undo")
    assert "None yet" in await gm.do("oracle list")
