"""A GM's library."""

import json

import pytest

from tests.contract.outsiders import file_of, forget
from tests.pictures import files_of
from tests.world import components, run


async def use(gm, kind, name):
    return await gm.choose(await gm.tap(await gm.do("library"), kind), "use", name)


async def second_table(world, game):
    gm = world.gm.at(world.new_channel("second"))
    await gm.do("table start", game=game, title="Second")
    return gm


@pytest.fixture
async def saved(table):
    gm = table.gm
    await gm.do("subsume npc", name="Zorblat", powers="Talons 2/1")
    await gm.do("harm", who="Zorblat", amount=2, track="physical")
    assert "in your library" in await gm.tap(await gm.do("sheet", who="Zorblat"), "Save to library")
    return table


async def test_an_opponent_is_offered_wherever_one_is_asked_for_and_only_to_its_gm(saved):
    gm = await second_table(saved, "subsume")
    mara = saved.mara.at(gm.place)
    await saved.fall(mara, "Mara")
    for command, option in (
        ("encounter start", "opponents"),
        ("encounter add", "who"),
        ("character copy", "who"),
    ):
        assert "Zorblat" in await gm.suggestions(command, option, "zor")
        assert "Zorblat" not in await mara.suggestions(command, option, "zor")
    screen = await gm.tap(await gm.do("status"), "Storyteller…")
    await gm.start_encounter(await gm.choose(screen, "opponents", "Zorblat"))
    sheet = await gm.do("sheet", who="Zorblat")
    assert "Talons" in sheet and "Physical 0" in sheet
    await gm.do("encounter end")
    await gm.do("character retire", character="Zorblat")
    await gm.do("encounter start", kind="physical")
    screen = await gm.tap(await gm.do("status"), "Storyteller…")
    assert "Zorblat joins" in await gm.choose(screen, "who", "Zorblat")


async def test_it_is_for_its_own_game_and_saving_again_asks_first(saved):
    gm = await second_table(saved, "freeform")
    assert await gm.suggestions("encounter start", "opponents", "zor") == []
    listed = await gm.tap(await gm.do("library"), "Opponents")
    assert [each.placeholder for each in components(listed.card) if hasattr(each, "options")] == [
        "Open one…"
    ]
    (await gm.tap(await gm.choose(listed, "entry", "Zorblat"), "Use it here")).refused(
        "is for Subsume"
    )
    await saved.gm.do("character edit", character="Zorblat", description="Newer")
    asked = await saved.gm.choose(await saved.gm.do("library"), "what0", "Zorblat")
    assert "Newer" not in await saved.sql("SELECT body FROM library") and "Replace" in asked
    await saved.gm.tap(asked, "Replace it")
    ((body,),) = await saved.sql("SELECT body FROM library")
    assert (
        "Newer" in body
        and "Save to library" not in (await saved.mara.do("sheet", who="Zorblat")).labels
    )


async def test_voices_tables_rules_and_a_set_up_cross_to_another_table(world):
    first = world.gm
    await run(
        first,
        [
            ("table start", {"game": "fate", "title": "Mine"}),
            ("say", {"text": "Ale?", "name": "Innkeeper"}),
            ("oracle add", {"name": "Sky", "rows": "Rain; Fog"}),
            ("table settings", {"name": "pass after", "value": "72"}),
            ("freeform track", {"name": "Doom", "size": 7}),
            ("macro save", {"name": "zap", "dice": "3d6", "table": True}),
            ("coin give", {"who": "party", "amount": "5 credits"}),
        ],
    )
    await first.choose(await first.do("library"), "what1", "Innkeeper")
    await first.tap(await first.do("table settings"), "Save to library")
    await first.tap(await first.do("ruleset show"), "Save to library")
    await first.tap(
        await first.choose(await first.do("oracle list"), "read", "Sky"), "Save to library"
    )

    gm = await second_table(world, "fate")
    preview = await use(gm, "Set-ups", "Mine")
    assert "pass after 48 → 72" in preview and (await world.state(gm.place)).macros == {}
    await gm.tap(preview, "Confirm")
    table = await world.state(gm.place)
    assert (table.settings.pass_after, table.tracks["Doom"].size, table.macros) == (
        72,
        7,
        {"zap": "3d6"},
    )
    assert "7 credits" in await gm.do("coin give", who="party", amount="7")
    assert (await use(gm, "Voices", "Innkeeper")).private
    assert await gm.suggestions("say", "name") == ["Innkeeper"]
    await use(gm, "Random tables", "Sky")
    assert await gm.suggestions("oracle roll", "name") == ["Sky"]
    assert await world.mara.at(gm.place).suggestions("oracle roll", "name") == []
    (await use(gm, "Random tables", "Sky")).refused("already")

    plain = world.gm.at(world.new_channel("third"))
    await plain.do("table start", game="freeform")
    opened = await plain.choose(
        await plain.tap(await plain.do("library"), "Set-ups"), "entry", "Mine"
    )
    (await plain.tap(opened, "Use it here")).refused("is for Fate")
    assert "plays Fate" in await plain.tap(await use(plain, "Rulesets", "Fate"), "Confirm")


async def test_it_exports_imports_and_is_forgotten(saved):
    gm = saved.gm
    otis = saved.otis.at(saved.new_channel("no table"))
    (file,) = await files_of(await gm.tap(await gm.do("library"), "Export"))

    async def bring(file):
        return await otis.submit(await otis.tap(await otis.do("library"), "Import…"), file=[file])

    preview = await bring(file)
    assert "1 opponent" in preview and "Zorblat" not in await otis.do("library")
    assert "Zorblat" in await otis.tap(preview, "Import")
    assert "Replaces Zorblat" in await bring(file)
    assert b"Talons" in await file_of(otis, "privacy export") and "library" in await otis.do(
        "privacy show"
    )

    document = json.loads(file[1])
    del document["entries"][0]["body"]["sheet"]
    (await bring(("x.json", json.dumps(document).encode()))).refused("damaged at Zorblat")
    (await bring(("x.json", await file_of(gm)))).refused("holds a table", "/table import")
    (await bring(("x.pdf", b"%PDF-1.7"))).refused("seems to be a PDF")
    (await gm.do("character import", file=file)).refused("holds a library")
    await forget(otis)
    assert await saved.sql("SELECT user_id FROM library") == [(gm.id,)]
    card = await gm.choose(await gm.tap(await gm.do("library"), "Opponents"), "entry", "Zorblat")
    await gm.tap(await gm.tap(card, "Remove…"), "Remove")
    assert await saved.sql("SELECT * FROM library") == []


async def test_it_has_its_limits(saved, monkeypatch):
    await saved.gm.do("subsume npc", name="Rat", powers="none")
    for limit, value, words in (("KIND_LIMIT", 1, "up to 1 opponents"), ("SIZE_LIMIT", 600, "MiB")):
        with monkeypatch.context() as patch:
            patch.setattr(f"bot.features.library.entries.{limit}", value)
            (await saved.gm.tap(await saved.gm.do("sheet", who="Rat"), "Save to library")).refused(
                words
            )
