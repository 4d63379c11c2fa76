"""Whatever a release offered, later ones still do. Each folder here is one release."""

import re
import shutil
from pathlib import Path

import discord
import pytest

from tests.dropped_in import play_copy
from tests.released import surface
from tests.world import Seen

HERE = Path(__file__).parent


def releases_with(name):
    folders = sorted(each.parent for each in HERE.glob(f"[0-9]*/{name}"))
    return pytest.mark.parametrize("release", folders, ids=lambda folder: folder.name)


def promised(release, *kinds):
    lines = (release / "surface.txt").read_text(encoding="utf-8").splitlines()
    return {line for line in lines if line.startswith(kinds)}


def broken(then, now):
    """What has gone, and what callers of something released would newly have to give."""
    gone = {fact for fact in then - now if " | needs " not in fact}
    demanded = {f for f in now - then if " | needs " in f and f.partition(" | ")[0] in then}
    return sorted(gone | demanded)


@releases_with("surface.txt")
async def test_commands_options_choices_and_actions_stay(release):
    then = promised(release, "command", "action", "preview")
    assert then and broken(then, await surface.discord_facts()) == []


@releases_with("surface.txt")
def test_flags_and_settings_stay(release):
    then = promised(release, "tablekeep", "setting", "table setting")
    assert then and broken(then, surface.host_facts()) == []


@releases_with("brawl")
def test_the_game_in_the_released_manual_plays_unedited(release, tmp_path):
    shutil.copytree(release / "brawl", tmp_path, dirs_exist_ok=True)
    play_copy(tmp_path, "brawl.py")


@pytest.mark.parametrize(
    "action", ["subsume.roll:2:roll:tabc487b2", "subsume.lend:4:adds", "moc.roll:2:0:7"]
)
async def test_a_private_card_of_the_first_release_says_that_it_is_out_of_date(table, action):
    await table.mara.do("subsume check", why="climbs", ask=True)
    view = discord.ui.View(timeout=None)
    view.add_item(discord.ui.Button(custom_id=f"tk1:1:{action}", label="Roll"))
    view.stop()
    await table.env.bot.get_channel(table.channel.id).send("From an earlier release", view=view)
    before = await table.state()
    (await table.otis.tap(Seen(table.channel.history()[-1:]), "Roll")).refused("out of date")
    assert await table.state() == before


@releases_with("ruleset-tutorial.md")
async def test_the_released_tutorials_ruleset_plays_unedited(release, world):
    page = (release / "ruleset-tutorial.md").read_text(encoding="utf-8")
    rules = "\n".join(re.findall(r"```toml\n(.*?)```", page, re.S))
    await world.gm.do("table start", game="freeform")
    await world.gm.confirm("ruleset load", file=("night.toml", rules.encode()))
    await world.mara.do("character create", name="Mara", stats="Nerve 3, Hands 1, Talk 2")
    (move,) = (await world.mara.suggestions("move", "name"))[:1]
    world.dice.will_roll(1)
    assert "Caught" in await world.mara.do("move", name=move, stat="Hands")
