"""Chapters, recaps and their drafts, and the one screen for someone who arrives."""

import re

import pytest

from tests.contract.outsiders import file_of, forget, story_of
from tests.world import lines_of

SCREEN = 24
"""Lines of 32 characters."""


def height(seen):
    lines = [re.sub(r"\(https://\S+", "", line) for line in lines_of(seen.card.embeds[0])]
    return sum(-(-len(line) // 32) for line in lines)


async def draft_of(gm):
    card = await gm.do("chapter recap")
    return await gm.tap(card, card.labels[0])


async def key_post(world, person, text):
    await person.do("say", text=text)
    assert "is a key post" in await world.gm.menu("Mark as key", world.posts(person.place)[-1])


@pytest.fixture
async def played(table):
    gm = table.gm
    await gm.do("chapter start", title="The Bell")
    await table.mara.do("say", text="Nothing much.")
    await key_post(table, table.mara, "I ring *the bell* for ||Zorblat||.")
    await gm.do("clock start", name="The_tide_", size=2)
    await gm.do("clock tick", name="The_tide_", amount=2)
    await gm.do("subsume npc", name="Rat", powers="none")
    await gm.do("encounter start", name="Ambush", opponents="Rat", kind="physical")
    await gm.do("harm", who="Rat", amount=20)
    await gm.do("encounter end")
    return table


async def test_a_draft_is_the_facts_in_order_and_the_gm_edits_and_posts_it(played):
    gm = played.gm
    draft = await draft_of(gm)
    assert draft.private and draft.lines == [
        "Mara: “I ring the bell for ▮▮▮.”",
        "The clock “The\\_tide\\_” filled.",
        "Ambush began, against Rat.",
        "Ambush ended in round 1. No opponent is left standing. Out: Rat.",
        "With Mara.",
        "With Otis.",
    ]
    form = await gm.tap(draft, "Edit and post…")
    text = form.result.modal["components"][1]["component"]["value"]
    assert not (await gm.submit(form, text=f"It **rained**.\n{text}")).private
    read = await played.otis.do("chapter recap")
    assert read.title == "The Bell" and "It **rained**." in read.text and "Edit…" not in read.labels
    await forget(played.mara)
    assert "I ring" not in await played.everything_stored()
    left = await played.otis.do("chapter recap")
    assert "It rained." in left and "With Otis." in left and "Mara" not in left


async def test_a_draft_has_nothing_secret_private_deleted_or_undone(table):
    gm = table.gm
    thread = await table.thread("aside", table.mara)
    await key_post(table, table.mara.at(thread), "Zorblat")
    await key_post(table, table.mara, "Zorblat")
    await table.delete_message(table.posts()[-1])
    await key_post(table, table.mara, "Zorblat")
    await table.otis.tap(await table.otis.menu("About this post", table.posts()[-1]), "Not key")
    await gm.do("clock start", name="Zorblat", size=2, secret=True)
    await gm.do("clock tick", name="Zorblat", amount=2)
    await gm.do("clock start", name="Quagmire", size=2)
    await gm.do("clock tick", name="Quagmire", amount=2)
    await gm.confirm("undo")
    await gm.do("subsume npc", name="Zorblat", powers="none", hidden=True)
    await gm.do("encounter start", opponents="Zorblat", kind="physical")
    await gm.do("harm", who="Zorblat", amount=20)
    await gm.do("encounter end")
    facts = ["Encounter began.", "Encounter ended in round 1.", "With Mara.", "With Otis."]
    assert (await draft_of(gm.at(thread))).lines == facts


async def test_a_long_draft_fits_its_form_and_says_what_it_left_out(table):
    for number in range(22):
        await key_post(table, table.mara, f"{number} " + "🐀 word " * 40)
    draft = await draft_of(table.gm)
    form = await table.gm.tap(draft, "Edit and post…")
    assert form.result.modal["components"][1]["component"]["value"].endswith(
        "more events.\nWith Mara."
    )
    assert (await table.gm.submit(form)).succeeded


async def test_a_recap_goes_to_the_chapter_that_it_is_plainly_about(played):
    gm = played.gm
    started = await gm.do("chapter start", title="The Deep")
    assert "Recap The Bell?" in started
    assert "Recap: The Bell" in await gm.do("chapter recap", text="First.")
    await played.mara.do("say", text="Down we go.")
    assert "Ambush" not in await draft_of(gm)
    assert "Recap: The Deep" in await gm.do("chapter recap", text="Second.")
    assert (await gm.do("chapter recap", text="Oops.")).private
    await gm.confirm("undo")
    latest = await played.mara.do("chapter recap")
    assert "Second." in latest and "First." in await played.mara.tap(latest, "The one before")


async def test_play_before_the_first_chapter_is_a_prologue_only_if_there_was_any(played):
    assert "Prologue" not in await played.gm.do("chapter list")
    there = played.gm.at(played.new_channel("other"))
    await there.do("table start", game="freeform")
    await there.do("say", text="Once upon a time")
    assert "Recap Prologue?" in await there.do("chapter start", title="One")
    assert (await there.do("chapter list")).lines == ["Prologue", "One"]


async def test_chapters_are_a_gms_and_never_come_from_a_private_place(played):
    aside = played.gm.at(await played.thread("aside", played.mara))
    for command, options in (("chapter start", {"title": "X"}), ("chapter recap", {"text": "X"})):
        (await played.mara.do(command, **options)).refused("Only the Storyteller")
        (await aside.do(command, **options)).refused("this place is private")
    (await played.gm.do("chapter start", title="the bell")).refused("already")
    (await played.gm.do("chapter recap", text="x" * 4001)).refused("4,000")
    (await played.newcomer("passer").menu("Mark as key", played.posts()[0])).refused("Join")


async def test_two_gms_forms_never_overwrite_each_other(played):
    gm = played.gm
    form = await gm.tap(
        await gm.choose(await gm.do("chapter list"), "chapter", "The Bell"), "Edit…"
    )
    await gm.do("chapter recap", text="Theirs.")
    late = await gm.submit(form, text="Mine.")
    assert late.is_refusal and "Fix it" in late.labels and "Theirs." in await gm.do("chapter recap")


async def test_chapters_survive_a_file_and_removing_one_keeps_its_posts(played):
    await played.gm.do("chapter recap", text="It rang.")
    copy = played.new_channel("copy")
    await played.imported(await file_of(played.gm), copy)
    gm = played.gm.at(copy)
    story = await story_of(gm)
    assert "## The Bell" in story and story.endswith("**Recap**\n\n> It rang.\n\n")
    await gm.tap(await gm.do("chapter recap"), "Remove")
    story = await story_of(gm, contents="story")
    assert "The Bell" not in story and "Nothing much." in story


@pytest.mark.parametrize("repeats", [1, 100])
async def test_a_newcomer_and_someone_back_get_one_screen(played, repeats):
    gm = played.gm
    await played.otis.do("away")
    await gm.do("note add", title="Premise", text="A ||drowned|| town. " * repeats)
    await gm.do("chapter recap", text="The bell rang at last. " * repeats)
    for number in range(6):
        await played.mara.do("say", text=f"Post {number}, " + "and more " * 20)
    newcomer = played.newcomer("new")
    first = await newcomer.tap(played.mara.sees(), "Join")
    await gm.do("encounter start", kind="social", first="players")
    back = await played.otis.do("away")
    back.messages = [each for each in back.messages if each.flags.ephemeral]
    for screen in (first, back):
        assert "town" in screen.field("Premise")[0] and "rang" in screen.field("Recap: The Bell")[0]
        assert screen.field("Cast") == ["Mara and Otis"] and screen.field("Waiting on you")
        assert height(screen) <= SCREEN and (repeats == 1 or "drowned" not in screen)
        assert ("Recap" in screen.labels) == (repeats > 1)
    assert (await newcomer.tap(first, "Make a character")).result.modal


async def test_a_recap_keeps_neither_its_earlier_words_nor_an_erased_posts(played):
    gm = played.gm
    form = await gm.tap(await draft_of(gm), "Edit and post…")
    text = form.result.modal["components"][1]["component"]["value"]
    await gm.submit(form, text="- " + text.replace("\n", "\n- "))
    await gm.tap(
        await gm.tap(await gm.menu("About this post", played.posts()[1]), "Delete…"), "Delete"
    )
    recap = await played.otis.do("chapter recap")
    assert "Ambush began" in recap and "I ring" not in recap
    await gm.do("chapter recap", text="Zorblat did it.")
    await gm.do("chapter recap", text="Someone did it.")
    assert b"Zorblat" not in await file_of(played.otis)


async def test_a_fallen_characters_name_leaves_the_recap_with_their_player(world):
    gm, mara = world.gm, world.mara
    await gm.do("table start", game="freeform")
    await gm.do("freeform track", name="HP", size=3, counts_down=True, takes_out=True)
    await mara.do("freeform create", name="Salt and Zorblat")
    world.dice.will_roll(10)
    await gm.do("encounter start")
    await gm.do("harm", who="Salt and Zorblat", amount=3)
    await gm.do("encounter end")
    form = await gm.tap(await draft_of(gm), "Edit and post…")
    await gm.submit(form, text=form.result.modal["components"][1]["component"]["value"])
    assert "Out: Salt and Zorblat." in await gm.do("chapter recap")
    await forget(mara)
    assert "Zorblat" not in await gm.do("chapter recap")


async def test_a_reveal_and_a_growth_are_in_the_draft_and_the_growth_is_its_players(table):
    gm, mara = table.gm, table.mara
    await table.check(mara, 15)
    await gm.do("subsume npc", name="Verger", powers="none", hidden=True)
    await gm.do("character edit", character="Verger", hidden=False)
    await gm.tap(
        await mara.confirm("subsume life gain", category="relationship", name="Bo"), "Grant: Mara"
    )
    draft = await draft_of(gm)
    assert draft.lines[:2] == ["Verger appeared.", "Mara grew."]
    await gm.submit(await gm.tap(draft, "Edit and post…"))
    await forget(mara)
    left = await table.otis.do("chapter recap")
    assert "Verger appeared." in left and "Mara" not in left
