"""The table that the demo and the tour both start from, set up through the real commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import simcord

from bot.app import create_bot
from bot.demo.simulator import simulate
from bot.dice.cup import Source


@dataclass(frozen=True, slots=True)
class Scene:
    env: simcord.Env
    channel: simcord.ChannelHandle
    gm: simcord.MemberActor
    mara: simcord.MemberActor
    otis: simcord.MemberActor


@asynccontextmanager
async def table_in_play(dice: Source | None = None) -> AsyncIterator[Scene]:
    bot = create_bot("sqlite:///:memory:", dice=dice)
    async with simulate(bot) as env:
        guild = env.create_guild("Tablekeep demo")
        people = [guild.add_member(env.create_user(name)) for name in ("GM", "Mara", "Otis")]
        scene = Scene(env, guild.create_text_channel("the-harbour"), *people)
        await env.settle()
        await _set_up(scene)
        yield scene


async def _set_up(scene: Scene) -> None:
    here, gm = scene.channel, scene.gm
    await gm.slash(here, "table start", game="subsume", title="Harbour Lights")
    await scene.mara.slash(
        here,
        "subsume fall",
        name="Mara",
        powers="Echo, Rust, Door, Moth, Salt",
        relationships="Big sister",
        work="Night shifts",
        hobbies="Climbing",
    )
    await scene.otis.slash(
        here,
        "subsume fall",
        name="Otis",
        powers="Tide, Glass, Stitch, Crow, Debt",
        relationships="Old dog",
        work="Haggling",
        hobbies="Boxing",
    )
    await gm.slash(
        here, "subsume npc", name="Warden", powers="Chain 1/2, Fog 1/1", goal="Keep the gate shut"
    )
    await gm.slash(here, "encounter start", name="The Warden", kind="physical", opponents="Warden")
    await gm.slash(here, "subsume stance", npc="Warden", using="Chain")
    await gm.slash(here, "subsume stakes", harm=1, obstacle=2)
    await gm.slash(here, "status")
