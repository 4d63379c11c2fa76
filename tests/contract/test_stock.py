"""Every game but freeform has ready characters and opponents, and a first fight is a few taps."""

import json

import pytest

from bot.rules import stock
from tests.contract.outsiders import file_of
from tests.world import run


@pytest.fixture
def scripted():
    return False


@pytest.fixture
def shelf(key):
    if key == "freeform":
        pytest.skip("it has no rules to make a sheet by")
    return stock.of_game(key)


async def test_a_new_table_is_in_its_first_fight_by_taps(world, key, shelf):
    assert (len(shelf.characters), len(shelf.opponents)) == (4, 8)
    gm = world.gm
    first = await gm.do("table start", game=key)
    players = [world.mara, world.otis, world.newcomer("pip"), world.newcomer("quin")]
    for player, ready in zip(players, shelf.characters, strict=True):
        joined = await player.choose(
            await player.tap(first, "Play a ready character"), "who", ready.name
        )
        assert f"{ready.name} joins" in joined and "Skipped" not in joined and "⚠" not in joined
    screen = await gm.tap(first, first.labels[2])
    names = [each.name for each in shelf.opponents]
    await gm.start_encounter(await gm.choose(screen, "opponents", *names[:7]))
    await run(gm, [("encounter add", {"who": f"{names[7]} x3"})])
    table = await world.state()
    assert len(table.encounter.seats) == 4 + 7 + 3 and "Skipped" not in gm.sees()
    for name in names[:7]:
        assert (await gm.do("sheet", who=name)).succeeded
    file = "x.json", await (await gm.do("table export")).card.attachments[0].read()
    assert "Import" in (await gm.do("table import", file=file)).labels


async def test_once_they_have_played_a_players_file_waits_for_the_gm(seated, sample):
    world = seated
    file = "mara.json", await file_of(world.mara, "character export")
    await run(world.mara, [sample.ROLL])
    asked = await world.mara.confirm("character import", file=file, name="Twin")
    assert "Twin asks to join" in asked
    waiting = (await world.state()).characters[-1]
    assert (await world.mara.do("sheet", who="Twin")).succeeded
    (await world.mara.tap(asked, "Grant: Twin")).refused("Only the")
    await world.gm.tap(asked, "Grant: Twin")
    granted = (await world.state()).characters[-1]
    assert granted.growth is None and waiting.growth is not None
    assert granted.sheet.model_dump(mode="json") == json.loads(file[1])["sheet"]


async def test_a_character_retires_by_taps(seated):
    assert "Mara retires" in await seated.mara.task(await seated.mara.do("sheet"), "Retire")
    assert [each.retired for each in (await seated.state()).characters] == [True, False]
