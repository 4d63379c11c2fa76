"""Scenes, links and undo, in one game. What every game owes them is in `contract`."""

import discord
import pytest

from bot.core.scenes.lifecycle import SCENE_LIMIT
from tests.contract.outsiders import story_of
from tests.world import HOUR


@pytest.fixture
async def cellar(table):
    thread = await table.thread("The cellar")
    assert "With Mara" in await table.gm.do("scene start", cast="Mara", at=thread)
    return thread


@pytest.fixture
async def admin(table):
    """A GM who can manage channels."""
    role = table.guild.create_role("mods", permissions=discord.Permissions(manage_channels=True))
    admin = table.newcomer("admin", roles=[role])
    await table.gm.do("table gm", member=admin)
    return admin


async def test_a_scene_is_run_by_taps(table):
    thread = await table.thread("The roof")
    gm, otis = table.gm.at(thread), table.otis.at(thread)
    screen = await gm.tap(await gm.do("status"), "Storyteller…")
    assert "The roof begins" in await gm.tap(await gm.tap(screen, "Scenes"), "Start a scene here")
    assert "Joining: Otis" in await otis.tap(table.board(thread), "Step in")
    await gm.choose(await gm.do("scene list"), "in", "Mara")
    assert "Mara" in table.board(thread) and "Otis" in table.board(thread)
    assert "Leaving: Otis" in await otis.tap(await otis.do("scene list"), "Step out")
    ending = await table.gm.choose(await table.gm.do("scene list"), "ending", "The roof")
    assert (await table.gm.tap(ending, "End scene")).private
    assert "The roof ends" in otis.sees() and (await table.state()).scenes == {}
    assert not [each for each in thread.history() if each.embeds and each.embeds[0].fields][1:]


async def test_who_may_do_what_to_a_scene(table, cellar):
    mara, before = table.mara.at(cellar), await table.state()
    (await table.gm.do("scene start")).refused("Open a thread")
    (await table.gm.do("scene end")).refused("main scene")
    (await table.gm.do("scene start", at=cellar)).refused("already")
    (await table.gm.do("scene reveal")).refused("Nothing is private")
    (await mara.do("scene cast", who="Otis")).refused("isn't yours")
    (await mara.do("scene cast", who="Mara")).refused("already")
    for command in ("scene start", "scene end", "scene reveal"):
        (await mara.do(command)).refused("Only the Storyteller")
    assert await table.state() == before
    assert "Otis" in await table.gm.do("scene cast", who=f"<@{table.otis.id}>", at=cellar)
    await table.gm.do("scene cast", who="everyone", remove=True, at=cellar)
    assert {each.scene for each in (await table.state()).characters} == {0}


async def test_a_character_is_in_one_encounter_at_most(table, cellar):
    await table.gm.do("encounter start", at=cellar)
    assert (
        "With Otis" in (began := await table.gm.do("encounter start")) and "Mara and" not in began
    )
    refusal = await table.mara.do("encounter add", who="Mara")
    refusal.refused("another scene")
    await table.mara.tap(refusal, "Move them here")
    assert "Mara" not in table.board(cellar) and "No player is left" in table.gm.sees(cellar)


async def test_a_scene_takes_over_the_encounter_that_began_in_its_thread(table):
    thread = await table.thread("The pier")
    await table.gm.do("encounter start", name="Gulls", at=thread)
    await table.otis.do("away", days=1)
    await table.gm.do("scene start", at=thread)
    assert (await table.state()).encounter is None and "Gulls" in table.board(thread)
    assert "Welcome back" in await table.wait(25 * HOUR)


async def test_undo_is_each_scenes_own(table, cellar):
    gm = table.gm
    await gm.do("harm", who="Mara", amount=1, track="social", at=cellar)
    for _ in range(21):
        await gm.do("tokens give", who="Otis", amount=1)
    assert "Social 1 → 0" in await gm.confirm("undo", at=cellar)
    assert (await table.tokens())["Otis"] == 21
    assert "The cellar begins" in await gm.confirm("undo", at=cellar)
    assert (await table.state()).scenes == {}


async def test_undo_brings_an_ended_scene_back(table, cellar):
    await table.gm.do("encounter start", at=cellar)
    before = await table.state()
    await table.gm.do("scene end", at=cellar)
    await table.gm.confirm("undo", at=cellar)
    assert await table.state() == before and "Encounter" in table.board(cellar)


async def test_undo_never_names_the_private_move_that_is_in_its_way(table):
    thread = await table.thread("aside", table.mara)
    await table.gm.do("tokens give", who="Mara", amount=2)
    await table.gm.do("harm", who="Otis", amount=1, track="social")
    await table.mara.do("tokens spend", amount=1, at=thread)
    assert "Social 1 → 0" in await table.gm.confirm("undo")
    refusal = await table.gm.do("undo")
    refusal.refused("Later play depends on #4")
    assert "#6" not in refusal and (await table.tokens())["Mara"] == 1
    await table.mara.confirm("undo", at=thread)
    assert "Tokens 2 → 0" in await table.gm.confirm("undo")


async def test_taking_a_turn_is_not_in_undos_way(table):
    await table.gm.do("encounter start")
    await table.otis.do("harm", who="Otis", amount=1, track="social")
    await table.mara.tap(table.board(), "Take turn")
    assert "Social 1 → 0" in await table.otis.confirm("undo")
    assert "Mara, who is taking a turn" in table.board()


async def test_the_transcript_reads_scene_by_scene(table, cellar):
    for number in (1, 2):
        await table.mara.do("say", text=f"Below {number}", at=cellar)
        await table.otis.do("say", text=f"Above {number}")
    await table.gm.do("scene end", at=cellar)
    await table.otis.do("say", text="Together")
    text = await story_of(table.otis)
    order = ["Above 1", "Above 2", "# The cellar", "Below 1", "Below 2", "Together"]
    assert sorted(order, key=text.index) == order


@pytest.mark.parametrize("private", [False, True])
async def test_a_deleted_thread_frees_its_cast_and_keeps_its_record(table, private):
    thread = await table.thread("Zorblat", *([table.mara] if private else []))
    await table.gm.do("encounter start", at=table.channel)
    await table.gm.do("encounter start", cast="Mara", at=thread)
    await table.mara.do("say", text="Last words", at=thread)
    await table.delete(thread)
    assert (await table.state()).scenes == {} and ("Zorblat" in table.otis.sees()) != private
    assert "joins" in await table.mara.do("encounter add", who="Mara")
    assert ("Last words" in await story_of(table.otis)) != private
    if private:
        gm = table.gm
        await gm.tap(await gm.choose(await gm.do("scene reveal"), "place", "Zorblat"), "Reveal")
        assert "Last words" in await story_of(table.otis)


async def test_an_encounter_whose_thread_is_deleted_goes_on_at_home(table):
    thread = await table.thread("The pier")
    await table.gm.do("encounter start", name="Gulls", at=thread)
    await table.delete(thread)
    assert "Gulls" in table.board()
    assert "A reminder" in await table.wait(25 * HOUR)


async def test_a_private_thread_that_the_bot_is_not_in_is_told_how_to_mend_that(table):
    thread = await table.thread("aside", table.mara)
    table.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001)
    table.dice.will_roll(3)
    assert "Mention me" in await table.mara.do("roll", dice="d6", at=thread)


async def test_a_private_scenes_reminder_never_falls_back_to_the_table(table):
    thread = await table.thread("Zorblat", table.mara)
    await table.gm.do("encounter start", name="Zorblat", cast="Mara", at=thread)
    table.env.inject_error(
        "POST", f"/channels/{thread.id}/messages", status=403, code=50001, times=9
    )
    told = await table.wait(26 * HOUR)
    assert (
        "I can't post in one of this table's private places" in told
        and "Zorblat" not in told
        and "Mara" not in told
    )
    assert "A private scene" in (inbox := await table.mara.do("inbox")) and "Zorblat" not in inbox


async def test_a_linked_channel_reaches_the_table_and_keeps_its_cards(table, admin):
    chat = table.new_channel("chat")
    (await table.gm.do("table link", channel=chat)).refused("Manage Channel")
    (await table.mara.do("sheet", at=chat)).refused("no table")
    await admin.do("table link", channel=chat)
    await table.gm.do("encounter start")
    await table.gm.do("encounter skip", who="Otis")
    mara, since = table.mara.at(chat), table.last_id
    assert "Echo" in await mara.do("sheet")
    assert "Success" in await table.check(mara, 19)
    assert "Success" not in table.otis.sees() and "Success" in await mara.do("log")
    assert table.pinged_in(chat) == [] and table.pinged_in(table.channel, since)
    assert (await mara.do("status")).private and "Away" in await mara.do("away")
    assert "The Fall of Kit" in await table.fall(table.newcomer("kit").at(chat), "Kit")
    (await admin.do("table start", game="freeform", at=chat)).refused("linked")
    await admin.do("table link", channel=chat, remove=True)
    (await mara.do("sheet")).refused("no table")


async def test_a_link_gives_nobody_a_right_that_they_lacked(table, admin):
    allow, deny = discord.PermissionOverwrite, discord.PermissionOverwrite(view_channel=False)
    outsider, reader, moderator = map(table.newcomer, ("outsider", "reader", "moderator"))
    quiet = allow(send_messages=False, send_messages_in_threads=False)
    home = table.new_channel("home", overwrites={outsider.actor: deny, reader.actor: quiet})
    chat = table.new_channel("chat", overwrites={moderator.actor: allow(manage_channels=True)})
    await table.env.settle()
    await admin.do("table start", game="freeform", title="Zorblat", at=home)
    await admin.do("table link", channel=chat, at=home)
    for command in ("log", "table export", "scene list", "status", "character list"):
        (await outsider.do(command, at=chat)).refused("can't see")
    table.dice.will_roll(4)
    assert "4" in await outsider.do("roll", dice="d6", at=chat)
    assert "Zorblat" not in outsider.sees(chat)
    assert "outsider" not in await admin.do("log", at=home)
    assert "Zorblat" in await reader.do("log", at=chat)
    (await reader.do("freeform create", name="Kit", at=chat)).refused("can't write in")
    (await moderator.do("table gm", member=moderator, at=chat)).refused("Only the GM")
    (await admin.do("table link", channel=chat)).refused("another table")
    (await admin.do("table link", channel=home)).refused("of its own")


async def test_a_channel_linked_as_private_is_read_only_from_there(table, admin):
    den = table.new_channel("den")
    await admin.do("table link", channel=den, use="private")
    await table.mara.do("say", text="Zorblat", at=den)
    assert "Zorblat" in await table.otis.do("log", at=den)
    assert "Zorblat" not in await story_of(table.otis) and str(den.id) not in table.otis.sees()
    assert str(den.id) not in await table.otis.do("scene list")


async def test_each_post_of_a_linked_forum_is_a_scene_up_to_the_limit(table, admin):
    forum = table.guild.create_forum_channel("scenes")
    await table.env.settle()
    await admin.do("table link", channel=forum)
    first = await table.thread("The docks", parent=forum)
    await table.mara.tap(await table.mara.do("status", at=first), "Step in")
    await table.gm.do("encounter start", at=first)
    assert "Mara" in table.board(first) and "Otis" not in table.board(first)
    for number in range(SCENE_LIMIT):
        await table.otis.do("say", text="Hm", at=await table.thread(f"Post {number}", parent=forum))
    names = [scene.name for scene in (await table.state()).scenes.values()]
    assert len(names) == SCENE_LIMIT and "The docks" in names and "Post 0" not in names
    assert "# Post 0" in await story_of(table.otis)
    assert "Post" in await table.gm.do("scene list")
    (await table.gm.do("scene start", at=await table.thread("More"))).refused(f"{SCENE_LIMIT}")
    (await admin.do("table link", channel=forum, remove=True)).refused("The docks")
    await table.delete(forum)
    assert (await table.state()).scenes == {}


async def test_time_passes_only_for_the_scene_that_it_passes_in(world):
    gm, thread = world.gm, await world.thread("The tower")
    await world.restart(dice=lambda _sides: 1)
    await gm.do("table start", game="icons")
    for person, name in ((world.mara, "Mara"), (world.otis, "Otis")):
        await person.do("icons create", name=name, powers="Flight 5")
        await gm.do("icons effect", who=name, name="blinded", pages=2)
    await gm.do("scene start", cast="Mara", at=thread)
    await gm.do("icons pages", count=2, at=thread)
    assert [len(each.sheet.effects) for each in (await world.state()).characters] == [0, 1]


async def test_a_private_thread_pings_those_who_are_in_it_and_nobody_else(table):
    thread = await table.thread("aside", table.mara)
    for name in ("Mara", "Otis"):
        await table.gm.do("subsume call", who=name, at=thread)
    assert table.pinged_in(thread) == [table.mara.id, table.gm.id], "the GM is told of Otis"
    assert table.pinged_in(table.channel) == [table.otis.id]
    table.dice.will_roll(10)
    (await table.mara.do("subsume check", why="tries")).refused("Answer it there")


async def test_a_private_scene_takes_its_record_with_it_when_it_moves(table):
    old, new = await table.thread("aside", table.mara), await table.thread("later", table.mara)
    await table.gm.do("scene start", at=old)
    await table.mara.do("say", text="Zorblat", at=old)
    public = table.gm.at(await table.thread("open"))
    (await public.choose(await public.do("scene list"), "scene", "aside")).refused("is private")
    assert "Zorblat" not in await table.mara.do("log", at=new)
    await table.gm.choose(await table.gm.do("scene list", at=new), "scene", "aside")
    assert "Zorblat" in await table.mara.do("log", at=new)
    assert "Zorblat" not in await table.mara.do("log")


async def test_a_scene_starts_where_only_the_gm_was_waited_for(table):
    thread = await table.thread("aside", table.mara)
    await table.gm.at(thread).do("prompt", who="Mara")
    await table.mara.at(thread).do("say", text="Here.")
    assert (await table.gm.at(thread).do("scene start", cast="Mara")).succeeded
    assert not [key for key in (await table.state()).asked if key.startswith("handback")]


async def test_the_main_encounter_isnt_ended_where_nobody_would_hear(table):
    await table.gm.do("encounter start")
    aside = table.gm.at(await table.thread("aside", table.mara))
    (await aside.do("encounter end")).refused("this place is private")


async def test_a_new_scene_elsewhere_leaves_the_gm_waited_for_here(table):
    await table.gm.do("prompt", who="Mara")
    await table.mara.do("say", text="Here.")
    await table.gm.at(await table.thread("The roof")).do("scene start")
    assert [key for key in (await table.state()).asked if key.startswith("handback")]
