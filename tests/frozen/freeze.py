"""Records the shapes of each unreleased format: uv run python -m tests.frozen.freeze

With `release`, it also freezes a database, exports and public buttons.
That format is never written again.
"""

import asyncio
import importlib
import json
import random
import sys
from pathlib import Path
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from bot import upkeep
from bot.app import create_bot
from bot.core.storage import formats
from bot.core.storage.character_files import CharacterFile
from bot.core.storage.exports import Export
from bot.demo.simulator import simulate
from bot.play.outbox import Queued
from bot.play.previews import Prompt
from bot.rules.game import games
from bot.rules.record import Record
from bot.rules.registry import features
from tests.pictures import plain
from tests.script import Script
from tests.world import World, components, run

FROZEN = Path(__file__).parent
BUTTONS = FROZEN / "public_buttons.json"


def current(key):
    return FROZEN / key / f"{formats.FORMAT}.{games()[key].format}"


def shapes(key):
    """What a game's stored text may hold. Wording is left out, as it changes nothing stored."""

    def bare(node, named=False):
        if isinstance(node, list):
            return [bare(each) for each in node]
        if not isinstance(node, dict):
            return node
        return {
            name: bare(value, not named and name in ("properties", "$defs"))
            for name, value in node.items()
            if named or name not in ("title", "description")
        }

    models = {"table": games()[key].table, "entry": Record, "export": Export, "file": CharacterFile}
    models |= {"preview": Prompt, "announcement": Queued}
    for feature in features():
        stored = {"state": feature.state, "scene state": feature.scene_state}
        stored["page"] = feature.pages and feature.pages.body
        if key == "freeform":  # They are the same in every game, so one holds them.
            models |= {f"{feature.key} {name}": each for name, each in stored.items() if each}
    return {name: bare(model.model_json_schema()) for name, model in models.items()}


async def play(world, key):
    sample = importlib.import_module(f"tests.samples.{key}")
    gm, mara = world.gm, world.mara
    await run(gm, [("table start", {"game": key, "title": "Frozen ❄"}), *sample.SETUP])
    await run(mara, sample.player("Mara"))
    await run(
        world.otis,
        sample.largest(
            "Otis", lambda n: "Zoë " + "".join(random.Random(n).choices(ascii_lowercase, k=12))
        ),
    )
    await run(gm, sample.hidden("Stalker", "Venom"))
    await gm.do("encounter start", opponents="Stalker")
    await run(mara, [sample.ROLL, ("roll", {"dice": "2d6", "secret": "gm"})])
    await mara.do("macro save", name="hit", dice="1d20+5")
    await mara.do("say", text="I run. [[1d20]]")
    await run(
        gm,
        [
            ("note add", {"title": "Premise", "text": "Snow."}),
            ("clock start", {"name": "Thaw", "size": 6}),
            ("condition add", {"who": "Mara", "name": "Cold", "lasts": "2 rounds"}),
            ("say", {"text": "*Hush.*", "name": "The wind"}),
        ],
    )
    rows = await gm.do("oracle add", name="Sky", file=("sky.txt", b"1-5 Grey\n6 Clear"))
    await gm.tap(rows, "Add")
    await keep_a_campaign(world)
    aside = gm.at(await world.thread("Aside", mara))
    await run(aside, [("scene start", {}), ("say", {"text": "Only here."})])
    await run(
        gm, [("fair reveal", {}), ("harm", {"who": "Otis", "amount": 1, "track": sample.TRACK})]
    )


async def keep_a_campaign(world):
    gm, mara = world.gm, world.mara
    await run(
        gm,
        [
            ("chapter start", {"title": "First frost"}),
            ("chapter recap", {"text": "It **snowed**."}),
            ("map start", {"zones": "Gate, Yard, Hall"}),
            ("item give", {"who": "Mara", "name": "Lantern x2"}),
            ("item give", {"who": "Mara", "name": "Ring", "secret": True}),
            ("coin give", {"who": "party", "amount": "12"}),
            ("handout give", {"title": "Letter", "text": "Come alone.", "who": "Mara"}),
            ("call", {"who": "Otis", "what": "2d6"}),
        ],
    )
    await mara.do("say", text="Look.", image=plain("blue"))
    await mara.do("turn done")  # In some games it isn't her turn yet, which does as well.
    card = await mara.tap(await mara.do("orders"), "Prepare next turn…")
    form = await mara.tap(card, "Just post, or pass…")
    assert (await mara.submit(form, post="Later.")).succeeded


def public_buttons(world):
    """The ids of those that are left in the table's channel, which stay there for good."""
    messages = [each for each in world.channel.history() if not each.flags.ephemeral]
    return sorted({item.custom_id for message in messages for item in components(message)})


async def freeze(key, scratch):
    url, folder = f"sqlite:///{scratch}/{key}.db", current(key)
    async with simulate(create_bot(url)) as env:
        world = World(env, url, Script())
        await env.settle()
        await play(world, key)
        buttons = json.loads(BUTTONS.read_text(encoding="utf-8"))
        buttons[f"{key}/{folder.name}"] = public_buttons(world)
        BUTTONS.write_text(json.dumps(buttons, indent=1, sort_keys=True) + "\n", encoding="utf-8")
        for kind, person in (("table", world.gm), ("character", world.mara)):
            attachment = (await person.do(f"{kind} export")).card.attachments[0]
            (folder / f"{kind}.json").write_bytes(await attachment.read())
        await upkeep.back_up(env.bot.services.database, folder / "tablekeep.sqlite", print)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        for key in games():
            if (current(key) / "tablekeep.sqlite").exists():
                continue
            current(key).mkdir(parents=True, exist_ok=True)
            (current(key) / "shapes.json").write_text(
                json.dumps(shapes(key), sort_keys=True) + "\n"
            )
            if sys.argv[1:] == ["release"]:
                asyncio.run(freeze(key, scratch))
