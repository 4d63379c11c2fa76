"""Forgetting goes by author and by reference, so nobody else's words or names change."""

import json

import pytest

from bot.store import people
from bot.store.session import StoreError
from tests.contract.outsiders import file_of, forget, story_of
from tests.samples import fate
from tests.world import run


@pytest.fixture
async def ash(world):
    gm = world.gm
    await gm.do("table start", game="freeform")
    await gm.do("freeform track", name="HP", size=12)
    await world.mara.do("character create", name="Ash", stats="Wits 1")
    await gm.do("character create", name="Ash Golem", stats="Wits 1", npc=True)
    await gm.do("say", text="Ash falls from the sky")
    await gm.do("harm", who="Ash, Ash Golem", amount=2)
    return world


async def as_the_second_release_logged_it(world):
    for number, entry in await world.sql("SELECT number, entry FROM journal"):
        old = {key: each for key, each in json.loads(entry).items() if key != "names"}
        text = json.dumps(old).replace("'", "''").replace("%", "%%")
        await world.sql(f"UPDATE journal SET entry = '{text}', format = 2 WHERE number = {number}")


@pytest.mark.parametrize("released", [False, True])
async def test_a_name_inside_other_peoples_words_stays(ash, released):
    if released:
        await as_the_second_release_logged_it(ash)
    await forget(ash.mara)
    told = await story_of(ash.gm)
    assert "Ash falls from the sky" in told and "Forgotten and Ash Golem" in told
    assert "Forgotten Golem" not in told
    assert told.count("Ash") == told.count("Ash Golem") + 1


async def test_characters_named_after_common_words_ruin_nothing(ash):
    before = await story_of(ash.gm)
    for name in ("the", "12", "takes"):
        assert (await ash.otis.do("character create", name=name, stats="Wits 1")).succeeded
    await forget(ash.otis)
    assert (await story_of(ash.gm)).startswith(before)


async def test_what_is_now_someone_elses_stays(ash):
    await ash.gm.do("note add", title="Map", text="A tower", secret=False)
    await ash.mara.do("note add", title="Map", text="Zorblat")
    await ash.mara.do("note add", title="Clues", text="Quagmire")
    await ash.gm.do("note add", title="Clues", text="A key")
    await ash.mara.do("character give")
    await forget(ash.mara)
    assert "Wits" in await ash.gm.do("sheet", who="Ash")
    export = await file_of(ash.gm)
    assert b"A tower" in export and b"A key" in export
    assert b"Zorblat" not in export and b"Quagmire" not in export


async def test_the_only_gm_says_who_takes_the_table(ash):
    preview = await ash.gm.tap(await ash.gm.do("privacy forget"), "Forget me")
    assert "First say who takes it" in preview and "log lines" in preview
    await ash.gm.tap(await ash.gm.choose(preview, "heir1", "mara"), "Forget me")
    assert (await ash.state()).gms == [ash.mara.id]
    assert str(ash.gm.id) not in await ash.everything_stored()


async def test_forgetting_that_fails_half_way_finishes_by_itself(ash, monkeypatch):
    async def fail(*_args):
        raise StoreError("The disk is full.")

    await ash.mara.do("macro save", name="Zorblat", dice="d6")
    with monkeypatch.context() as patch:
        patch.setattr(people, "erase_user", fail)
        told = await ash.mara.tap(await ash.mara.do("privacy forget"), "Forget me")
    assert "I will finish by myself" in told and "Nothing changed" not in told
    assert "still forgetting" in await ash.mara.do("privacy show")
    await ash.restart()
    await ash.wait(3600)
    assert "Zorblat" not in await ash.everything_stored()
    assert "finished forgetting" in ash.mara.actor.user.dm_channel.last_message.content


async def test_a_users_own_file_has_their_lines_of_a_note_and_nobody_elses(ash):
    await ash.mara.do("note add", title="Clues", text="Zorblat")
    await ash.gm.do("note add", title="Clues", text="Quagmire")
    await ash.mara.do("character lend", member=ash.otis)
    own = await file_of(ash.mara, "privacy export")
    assert b"Zorblat" in own and b"Quagmire" not in own and b"falls from" not in own
    assert json.loads(await file_of(ash.otis, "privacy export"))["tables"][0]["borrowed"] == ["Ash"]


async def test_a_gm_can_leave_their_notes_to_the_table(ash):
    await ash.gm.do("table gm", member=ash.mara)
    await ash.gm.do("note add", title="Plot", text="Zorblat")
    await ash.gm.do("oracle add", name="Sky", rows="Rain; Fog")
    await ash.gm.do("clock start", name="Doom", size=4, secret=True)
    await ash.gm.tap(await ash.gm.do("privacy forget"), "Forget me, but leave my GM's notes")
    assert "Zorblat" in await ash.mara.do("note show", title="Plot")
    assert "Sky" in await ash.mara.do("oracle list") and b"Doom" in await file_of(ash.mara)
    assert b"Zorblat" not in await file_of(ash.otis)
    assert str(ash.gm.id) not in await ash.everything_stored()
    copy = await ash.mara.do("table import", file=("x.json", await file_of(ash.mara)))
    assert "Import" in copy.labels


async def test_their_words_go_from_other_peoples_lines(ash):
    gm, mara, otis = ash.gm, ash.mara, ash.otis
    await otis.do("character create", name="Otis", stats="Wits 1")
    await gm.do("table settings", name="players harm", value="on")
    await mara.do("note add", title="Zorblat map", text="A tower")
    await mara.do("oracle add", name="Zorblat weather", rows="Zorblat rain; Zorblat fog")
    await mara.do("clock start", name="Zorblat wakes", size=4)
    await mara.do("condition add", who="Ash Golem", name="Zorblat mark")
    await otis.do("note add", title="Zorblat map", text="And a well")
    ash.dice.will_roll(1)
    assert "Zorblat rain" in await otis.do("oracle roll", name="Zorblat weather")
    assert "Zorblat wakes" in await gm.do("clock tick", name="Zorblat wakes")
    assert "Zorblat mark ends" in await gm.do("condition remove", who="Ash Golem", name="Zorblat")
    await forget(mara)
    assert "Zorblat" not in await ash.everything_stored()
    told = await story_of(gm)
    assert "Note: Forgotten" in told and "And a well" in told and "otis rolls on Forgotten" in told


async def test_their_aspect_goes_from_the_line_of_whoever_invoked_it(world):
    await world.gm.do("table start", game="fate")
    await world.restart(scripted=False)
    await run(world.mara, fate.player("Mara"))
    await run(world.otis, fate.player("Otis"))
    await world.mara.task(await world.mara.do("sheet"), "Add to Situation", text="Zorblat")
    rolled = await world.otis.do(fate.ROLL[0], **fate.ROLL[1])
    card = await world.otis.choose(await world.otis.tap(rolled, "Spend…"), "item", "Zorblat")
    assert "Zorblat" in await world.otis.tap(card, "Invoke for +2")
    await forget(world.mara)
    assert "Zorblat" not in await world.everything_stored()


async def test_a_line_that_is_only_touched_up_stays_its_writers(ash):
    await ash.otis.do("character create", name="Otis", stats="Wits 1")
    await ash.otis.do("note add", title="Clues", text="The butler did it")
    await ash.mara.do("note add", title="Clues", text="I saw Zorblat at nine")
    for person, text in (
        (ash.gm, "The butler did it\nI saw Zorblat at nine."),
        (ash.mara, "The butler did it?\nI saw Zorblat at nine."),
    ):
        form = await person.tap(await person.do("note show", title="Clues"), "Edit")
        await person.submit(form, text=text)
    await forget(ash.mara)
    assert (await ash.otis.do("note show", title="Clues")).lines == ["The butler did it?"]
    assert "Zorblat" not in await ash.everything_stored()


async def test_their_team_quality_goes_from_the_line_of_whoever_tagged_it(world):
    await world.restart(scripted=False)
    await world.gm.do("table start", game="icons")
    await world.mara.do("icons create", name="Mara")
    await world.otis.do("icons create", name="Otis")
    await world.mara.task(await world.mara.do("sheet"), "Describe the team", qualities="Zorblat")
    test = {"ability": "prowess", "difficulty": 3, "aspect": "zorblat"}
    assert "Tags: Zorblat" in await world.otis.do("icons test", **test)
    await forget(world.mara)
    assert b"Zorblat" not in await file_of(world.gm)


async def test_a_bystander_whose_message_was_answered_is_forgotten(table):
    bystander = table.newcomer("Zorblat")
    (message,) = (await bystander.write("quuxwords hello")).messages
    await table.mara.submit(await table.mara.menu("Reply in character", message), text="No.")
    unsent = await table.otis.menu("Reply in character", message)
    await forget(bystander)
    stored = await table.everything_stored()
    assert not [each for each in ("Zorblat", "quuxwords", str(bystander.id)) if each in stored]
    await table.otis.submit(unsent, text="Still said.")
    assert "Still said." in table.posts()[-1].content


async def test_someone_whose_kick_was_taken_back_is_forgotten(table):
    bystander = table.newcomer("Zorblat")
    await table.gm.do("table kick", member=bystander)
    await table.gm.do("table kick", member=bystander, undo=True)
    assert "Zorblat" in await table.everything_stored()
    await forget(bystander)
    assert "Zorblat" not in await table.everything_stored()


async def test_an_import_that_was_never_confirmed_goes_with_its_user(table):
    export = await (await table.gm.do("table export")).card.attachments[0].read()
    stranger = table.newcomer("Zorblat")
    file = ("x.json", export.replace(b"Harbour", b"Quuxport"))
    await stranger.do("table import", file=file, at=table.new_channel("other"))
    assert "Quuxport" in await table.everything_stored()
    await forget(stranger)
    assert "Quuxport" not in await table.everything_stored()


async def test_an_old_warning_in_someone_elses_line_loses_their_name(world):
    await world.gm.do("table start", game="subsume")
    await world.fall(world.mara, "Zorblat")
    assert "Zorblat also has" in await world.fall(world.otis, "Otis")
    await as_the_second_release_logged_it(world)
    await forget(world.mara)
    assert "Zorblat" not in await world.everything_stored()
