"""Forgetting goes by author and by reference, so nobody else's words or names change."""

import json

import pytest

from tests.contract.outsiders import file_of


async def forget(person):
    assert "forgotten" in await person.tap(await person.do("privacy forget"), "Forget me")


async def story(world):
    return (await file_of(world.gm, "table transcript", format="markdown")).decode()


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


@pytest.mark.parametrize("released", [False, True])
async def test_a_name_inside_other_peoples_words_stays(ash, released):
    if released:
        for number, entry in await ash.sql("SELECT number, entry FROM journal"):
            old = {key: each for key, each in json.loads(entry).items() if key != "names"}
            text = json.dumps(old).replace("'", "''").replace("%", "%%")
            await ash.sql(
                f"UPDATE journal SET entry = '{text}', format = 2 WHERE number = {number}"
            )
    await forget(ash.mara)
    told = await story(ash)
    assert "Ash falls from the sky" in told and "Forgotten and Ash Golem" in told
    assert "Forgotten Golem" not in told
    assert told.count("Ash") == told.count("Ash Golem") + 1


async def test_characters_named_after_common_words_ruin_nothing(ash):
    before = await story(ash)
    for name in ("the", "12", "takes"):
        assert (await ash.otis.do("character create", name=name, stats="Wits 1")).succeeded
    await forget(ash.otis)
    assert (await story(ash)).startswith(before)
