"""A bout of the dropped-in game, through the real bot."""

import asyncio

from bot.app import create_bot
from bot.demo.simulator import simulate
from tests.script import Script
from tests.world import HOUR, World


async def bout(world):
    gm, mara, otis = world.gm, world.mara, world.otis
    opening = await gm.do("table start", game="duel")
    assert "Referee" in opening and "/duel lunge" in await mara.do("help", topic="duel")
    welcome = await mara.submit(await mara.tap(opening, "Join"), name="Mara", styles="Rapier 2")
    assert "Rapier 2" in welcome and "Cuts" in welcome and "Fence…" in welcome.labels
    await otis.do("duel create", name="Otis", styles="Sabre 1")
    assert "Cudgel" not in await gm.do("duel create", name="Thug", styles="Cudgel 3", npc=True)
    await gm.do("duel create", name="Shade", styles="Garrotte 3", hidden=True)
    assert await mara.suggestions("duel lunge", "target") == ["Mara", "Otis", "Thug"]
    assert "Rapier 2 → 3" in await mara.confirm("duel train", style="rap")
    assert "Three cuts end it." in await gm.do("table settings")

    world.dice.will_roll(6, 1)
    await gm.do("encounter start")
    world.dice.will_roll(4)
    touch = await mara.choose(await mara.tap(world.board(), "Take turn"), "style", "Rapier")
    assert "Touch · 7" in touch and "+3 Rapier" in touch and "d6 4" in touch
    assert "feint" not in touch and "feint" in await gm.choose(await gm.do("log"), "entry", "#")
    assert "1/3" in world.board() and "First to 3 cuts" in world.board()
    await mara.tap(touch, "Done")
    (await otis.do("duel lunge", style="Sabre", target="Otis")).refused("someone else")
    assert "En garde." in await otis.do("turn done")

    await mara.do("duel taunt", target="Otis")
    assert "Answer the taunt" in await otis.do("inbox") and "taunted" in world.board()
    await world.restart()
    assert "The taunt is forgotten" in await world.wait(HOUR + 1)
    await otis.do("tokens spend", amount=1)
    await otis.confirm("undo")
    assert (await world.state()).characters[1].sheet.nerve == 2
    export = await (await mara.do("table export")).card.attachments[0].read()
    assert b"Rapier" in export and b"Cudgel" not in export and b"Garrotte" not in export


async def main():
    url, dice = "sqlite:///duel.db", Script()
    async with simulate(create_bot(url, dice=dice)) as env:
        world = World(env, url, dice)
        await env.settle()
        await bout(world)
    print("played")


asyncio.run(main())
