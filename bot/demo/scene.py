"""The table that the demo and the tour both start from, set up through the real commands."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

import simcord

import data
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
async def table_in_play(dice: Source | None = None, game: str = "subsume") -> AsyncIterator[Scene]:
    bot = create_bot("sqlite:///:memory:", dice=dice, backups=0)
    async with simulate(bot) as env:
        guild = env.create_guild("Tablekeep demo")
        people = [guild.add_member(env.create_user(name)) for name in ("GM", "Mara", "Otis")]
        scene = Scene(env, guild.create_text_channel("the-harbour"), *people)
        await env.settle()
        await _set_up(scene, game)
        yield scene


async def _set_up(scene: Scene, game: str) -> None:
    script = data.read("demo.toml")
    people = {p.name: p for p in (scene.gm, scene.mara, scene.otis)}
    await scene.gm.slash(scene.channel, "table start", game=game, title="Harbour Lights")
    if own := script.get(game):  # A game that someone has added opens as an empty table.
        steps = (*own["cast"], *script["story"], *(script | own)["fight"], *script["map"])
        for who, command, options in steps:
            await people[who].slash(scene.channel, command, **options)
    await scene.gm.slash(scene.channel, "status")
