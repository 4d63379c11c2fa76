"""Plays the feature that docs/adding-a-feature.md shows. `test_docs` runs this beside its files."""

import asyncio

from bot.app import create_bot
from bot.demo.simulator import simulate
from tests.contract.outsiders import everything, file_of
from tests.script import Script
from tests.world import World


async def secrecy(world):
    gm, mara, otis = world.gm, world.mara, world.otis
    await mara.do("rumour", text="Otis cheats", about="Otis")
    await gm.do("rumour", text="Zorblat one", about="Mara", secret=True)
    await gm.do("rumour", text="Zorblat two", about="Baron")
    await mara.do("rumour", text="Zorblat three", about="Otis", at=await world.thread("x", mara))
    assert "Zorblat" not in await everything(otis) and "Otis cheats" in world.board()
    await gm.do("character edit", character="Baron", hidden=False)
    assert "Baron: Zorblat two" in world.board()


async def scenes_and_undo(world):
    gm = world.gm
    first, second = await world.thread("first"), await world.thread("second")
    await gm.do("scene start", cast="Mara", at=first)
    await world.mara.do("rumour", text="The well is dry", about="Mara", at=first)
    await gm.choose(await gm.do("scene list", at=second), "scene", "first")
    assert "The well is dry" in world.board(second) and "The well" not in world.board()
    await gm.do("rumour", text="A mistake", about="Mara", at=second)
    await gm.confirm("undo", at=second)
    assert "A mistake" not in world.board(second) and "The well is dry" in world.board(second)


async def export_and_forgetting(world):
    gm, mara, copy = world.gm, world.mara, world.new_channel("copy")
    await world.imported(await file_of(gm), copy)
    assert "Otis cheats" in await gm.do("status", at=copy)
    assert b"Zorblat three" in await file_of(mara, "privacy export")
    await mara.tap(await mara.do("privacy forget"), "Forget me")
    stored = await world.everything_stored()
    assert "Otis cheats" not in stored and "Zorblat three" not in stored and "Zorblat two" in stored


async def main():
    url = "sqlite:///rumours.db"
    async with simulate(create_bot(url)) as env:
        world = World(env, url, Script())
        await env.settle()
        await world.gm.do("table start", game="freeform")
        await world.mara.do("character create", name="Mara", stats="Wits 1")
        await world.otis.do("character create", name="Otis", stats="Wits 1")
        await world.gm.do("character create", name="Baron", stats="Wits 1", hidden=True)
        await world.gm.do("status")
        assert "/rumour" in await world.mara.do("help", topic="rumours")
        for part in (secrecy, scenes_and_undo, export_and_forgetting):
            await part(world)
    print("played")


asyncio.run(main())
