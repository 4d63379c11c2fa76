"""Handouts: prepared in secret, given to some, and shown to all."""

import pytest

from tests.cogs.test_pictures import stored, zipped
from tests.contract.outsiders import book_of, everything, file_of, forget
from tests.pictures import bomb, colour_of, colours_in, files_of, plain


@pytest.fixture
async def letter(table):
    seen = await table.gm.do("handout give", title="Zorblat", text="*Quagmire*", file=plain("red"))
    assert seen.private
    table.prepared = seen
    return table


async def knows(person):
    found = f"{await everything(person)} {await person.do('handout show')}"
    pictures = colours_in(await book_of(person)) + await zipped(person)
    return ["Zorblat" in found, "Quagmire" in found, "red" in pictures]


async def test_it_is_secret_then_its_readers_and_then_everyones(letter):
    gm, mara, otis = letter.gm, letter.mara, letter.otis
    assert not any(await knows(mara))
    mark = letter.mark
    given = await gm.choose(await gm.tap(letter.prepared, "Give it…"), "to", "Mara")
    assert "A handout for Mara" in given and letter.pinged(mark) == [mara.id]
    (await otis.tap(given, "Read")).refused("isn't yours to read")
    (await otis.do("handout give", title="Zorblat", who="Otis")).refused("no handout called")
    assert not any(await knows(letter.newcomer("passer")))
    assert "Zorblat" not in await book_of(gm) and not colours_in(await book_of(gm))

    read = await mara.tap(given, "Read")
    assert read.private and "*Quagmire*" in read.text
    assert [colour_of(content) for _name, content in await files_of(read)] == ["red"]
    book = await book_of(mara, contents="story")
    assert "<em>Quagmire</em>" in book and colours_in(book) == ["red"] and "not everyone" in book

    shown = await mara.tap(await mara.do("handout show", title="Zor"), "Show the party")
    assert not shown.private and "Shown by mara" in shown and "*Quagmire*" in shown.text
    assert len(await files_of(shown)) == 1 and all(await knows(otis))
    assert (await book_of(gm)).count("Quagmire") == 1


async def test_undo_takes_one_back_and_only_a_gm_changes_one(letter):
    await letter.gm.do("handout give", title="Zorblat", who="Mara, Otis")
    (await letter.mara.do("handout give", title="Zorblat", text="Forged")).refused("Only the")
    await letter.gm.confirm("undo")
    assert not any(await knows(letter.mara))


async def test_a_change_keeps_what_it_leaves_out(letter):
    gm = letter.gm
    await gm.do("handout give", title="Zorblat", who="Mara")
    form = await gm.tap(await gm.do("handout show", title="zorblat"), "Edit…")
    assert (await gm.submit(form, text="Burn this")).private
    read = await letter.mara.do("handout show", title="Zorblat")
    assert "Burn this" in read and len(await files_of(read)) == 1
    assert "None yet" in await letter.otis.do("handout show")
    (await gm.do("handout give", title="Zorblatt", text="x")).refused("Did you mean Zorblat")
    (await gm.do("handout give", title="Map", file=("a.png", bomb(6000)))).refused("pixels")
    (await gm.do("handout give", title="Map", text="x" * 4001)).refused("4,000")


async def test_it_is_made_by_taps_moves_with_an_export_and_goes_with_its_author(table):
    gm = table.gm
    form = await gm.tap(await gm.do("handout show"), "Prepare one…")
    (await gm.submit(form, title="Map")).refused("blank")
    form = await gm.do("handout give", title="Map")
    await gm.submit(form, file=[plain("blue")])
    await gm.do("handout give", title="Map", who="Otis")
    document, volume = await files_of(await gm.do("table export"))
    copy = table.new_channel("copy")
    await table.imported(document[1], copy)
    assert "picture isn't here" in await table.otis.at(copy).do("handout show", title="Map")
    await gm.at(copy).do("table import", file=volume)
    assert await files_of(await table.otis.at(copy).do("handout show", title="Map"))
    assert b'"Map"' not in await file_of(table.mara.at(copy))
    for place in (table.channel, copy):
        await gm.at(place).do("table gm", member=table.otis)
    await forget(gm)
    assert await stored(table) == []


async def test_a_title_that_was_given_takes_no_new_words_for_someone_else(letter):
    await letter.gm.do("handout give", title="Zorblat", who="Otis")
    again = await letter.gm.do("handout give", title="zorblat", text="Kill Otis", who="Mara")
    again.refused("Give it another title")
    assert "Kill" not in await letter.otis.do("handout show", title="Zorblat")


async def test_a_borrower_reads_no_handout_or_secret_item_of_the_characters(letter):
    gm, otis = letter.gm, letter.otis
    await letter.mara.do("character lend", member=otis)
    mark = letter.mark
    await gm.do("handout give", title="Zorblat", who="Mara")
    assert letter.pinged(mark) == [letter.mara.id]
    await gm.do("item give", who="Mara", name="Xylophone", secret=True)
    assert not any(await knows(otis)) and "Xylophone" not in await otis.do("sheet", who="Mara")
    assert all(await knows(letter.mara)) and "Xylophone" in await letter.mara.do("sheet")


async def test_one_that_was_given_in_a_private_thread_is_in_its_readers_book(letter):
    aside = letter.gm.at(await letter.thread("aside", letter.mara))
    await aside.do("handout give", title="Zorblat", who="Mara")
    assert "Quagmire" in await book_of(letter.mara, contents="story")
    assert "Quagmire" not in await book_of(letter.otis, contents="story")


async def test_it_stays_in_the_gms_book_when_its_reader_is_forgotten(letter):
    await letter.gm.do("handout give", title="Zorblat", who="Mara")
    await forget(letter.mara)
    assert "Quagmire" in await book_of(letter.gm, contents="story", copy="gm")
