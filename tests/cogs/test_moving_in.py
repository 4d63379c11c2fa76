"""Tupperbox's and PluralKit's exports, and brackets."""

import json

import pytest

from bot.features.posts import brackets
from bot.rules.errors import RuleError
from tests.samples import moc
from tests.world import run

PLURALKIT = {
    "version": 2,
    "name": "Zorblat system",
    "members": [
        {
            "name": "zorblat",
            "display_name": "Wren",
            "birthday": "1999-09-19",
            "avatar_url": "https://a.example/big.png",
            "webhook_avatar_url": "https://a.example/w.png",
            "proxy_tags": [{"prefix": None, "suffix": " -w"}, {"prefix": "((", "suffix": "))"}],
        },
        {
            "name": "Mara",
            "avatar_url": "ftp://no",
            "proxy_tags": [{"prefix": "m ", "suffix": None}],
        },
        {"name": "Zorblat the second", "description": "Zorblat", "proxy_tags": []},
    ],
    "switches": [{"members": ["Zorblat"]}],
}


def file(document, encoding="utf-8"):
    return "export.json", json.dumps(document).encode(encoding)


async def test_only_those_who_are_picked_come_and_nothing_else_is_kept(table):
    await table.restart(read_messages=True)
    mara = table.mara
    sheet = (await table.state()).characters[0].sheet
    card = await mara.do("character import", file=file(PLURALKIT, "utf-16"))
    assert card.private and "As voices" not in card.labels
    (await mara.tap(card, "As my characters")).refused("Pick who comes")
    card = await mara.choose(card, "who0", "Wren", "Mara")
    assert "aside" in card and "https link" in card
    assert "From PluralKit: Wren and Mara" in await mara.tap(card, "As my characters")
    for message in ("Hello -w", "M there", "mighty"):
        await mara.write(message)
    assert [(p.author.name, p.content.split()[0]) for p in table.posts()] == [
        ("Wren", "Hello"),
        ("Mara", "there"),
    ]
    first, _otis, wren = (await table.state()).characters
    assert first.sheet == sheet and wren.portrait == "https://a.example/w.png"
    assert "Mara" in (await mara.do("sheet")).title
    stored = await table.everything_stored()
    assert "zorblat" not in stored.lower() and "1999-09" not in stored


async def test_a_gm_pages_through_many_and_brings_some_as_voices(table):
    await table.restart(read_messages=True)
    gm = table.gm
    tuppers = [{"name": f"Zorblat {n}", "brackets": [f"{n}:", "", "<", ">"]} for n in range(80)]
    card = await gm.tap(
        await gm.do("character import", file=file({"tuppers": tuppers})), "Other names"
    )
    came = await gm.tap(await gm.choose(card, "who75", "Zorblat 77", "Zorblat 78"), "As voices")
    assert came.private and "That prefix is Zorblat 77's" in came
    assert "Zorblat" not in await table.mara.do("log")
    await gm.write("78: Boo")
    await gm.write(f"<@{table.mara.id}>")
    assert [each.author.name for each in table.posts()] == ["Zorblat 78"]


@pytest.mark.parametrize(
    ("brought", "words"),
    [
        (file({"name": "Bob", "type": "npc", "system": {}, "items": []}), "an actor from Foundry"),
        (file({"name": "Loot", "results": [], "formula": "1d6"}), "/oracle add"),
        (file({"tuppers": []}), "lists nobody"),
        (file({"tuppers": [{"name": 5}]}), "damaged at tuppers.1.name"),
        (("t.json", b'{"tuppers": [{"name": "Wr'), "damaged"),
        (("sheet.pdf", b"%PDF-1.7\xff\xfe\xfd"), "seems to be a PDF"),
    ],
)
async def test_a_foreign_file_is_told_for_what_it_seems_to_be(table, brought, words):
    before = await table.state()
    (await table.mara.do("character import", file=brought)).refused(words)
    (await table.gm.do("table import", file=file(PLURALKIT))).refused("a PluralKit export")
    assert await table.state() == before


@pytest.mark.parametrize(
    ("typed", "message", "words"),
    [
        ("m:", "M: Hello", " Hello"),
        ("[Text]", "[two\nlines] ", "two\nlines"),
        ("text -m", "Hello -m", "Hello"),
        ("text -m", "Hello-m", None),
        ("[text]", "[Hello", None),
        ("<", "<@123> hello", None),
        ("<text>", "<:wave:1>", None),
        ("<text>", "<hi <@123>>", "hi <@123>"),
        ("text>", "ask <@123>", None),
        ("⚔️", "⚔Charge", "Charge"),
        ("⚔", "⚔️Charge", "Charge"),
        ("👩", "👩‍🚀 Lift-off", None),
        ("👍", "👍🏽 Yes", None),
        ("m:", "m:Note: hi", "Note: hi"),
        ("*", "*waves* Hello", None),
        ("*", "*Hello", "Hello"),
        ("*text*", "*waves*", "waves"),
        ("*text*", "**loud**", None),
        ("|text|", "||spoiler||", None),
        ("text|", "It was ||him||", None),
        (">", "> quoted", None),
        (">", ">spoken", "spoken"),
        ("-", "-# small", None),
        ("[text]", "[[1d6]]", None),
        ("[text]", "[I roll [[1d6]]]", "I roll [[1d6]]"),
        ("[text]", "[see https://a.example/x]", "see https://a.example/x"),
        ("m:", "m: **loud** and *soft*", " **loud** and *soft*"),
    ],
)
def test_brackets_never_cut_through_a_mention_an_emoji_or_formatting(typed, message, words):
    written = brackets.checked(typed)
    assert brackets.is_stored(written)
    assert brackets.find([written], message) == (None if words is None else (written, words))


def test_the_longest_brackets_win_and_then_the_same_capitals():
    known = ["a:", "A:", "a::", "a:text!"]
    found = [brackets.find(known, each)[0] for each in ("a: hi", "A: hi", "A::hi", "a: hi!")]
    assert found == ["a:", "A:", "a::", "a:text!"]


@pytest.mark.parametrize("typed", ["m", "text", "mtext", "((text))", "/m:", "text text", "-" * 17])
def test_brackets_that_would_catch_ordinary_talk_are_refused(typed):
    with pytest.raises(RuleError):
        brackets.checked(typed)


@pytest.mark.parametrize("scripted", [False])
async def test_a_roll_with_no_sheet_does_not_make_the_first_sheet_a_request(world):
    mara = world.mara
    await world.gm.do("table start", game="moc")
    card = await mara.do("character import", file=file({"tuppers": [{"name": "Wisp"}]}))
    await mara.tap(await mara.choose(card, "who0", "Wisp"), "As my characters")
    assert (await mara.do("moc roll")).succeeded
    assert (await world.state()).characters[0].played
    await run(mara, moc.player("Wisp"))
    (wisp,) = (await world.state()).characters
    assert wisp.growth is None and "No sheet yet" not in await mara.do("sheet")
