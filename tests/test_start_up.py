"""`tablekeep run` as a real process, against a stand-in for Discord on loopback."""

import asyncio
import sqlite3
import sys
from contextlib import closing

import pytest
from aiohttp.test_utils import TestServer

if sys.platform == "win32":
    pytest.skip("needs SIGTERM and a fork server", allow_module_level=True)

from tests.forked import Command
from tests.stand_in import TOKEN, StandIn


@pytest.fixture
async def discord(tmp_path):
    stand_in, commands = StandIn(), []
    async with TestServer(stand_in.app) as server:

        def launch(*command, **settings):
            settings = {
                "DISCORD_TOKEN": TOKEN,
                "DATABASE_URL": "sqlite:///run.db",
                "LOG_LEVEL": "DEBUG",
            } | settings
            commands.append(Command(server.port, command, settings, tmp_path))
            return commands[-1]

        stand_in.launch = launch
        yield stand_in
        for each in commands:
            each.stop()


async def test_it_logs_in_syncs_answers_resumes_and_finishes_its_work_on_sigterm(discord, tmp_path):
    bot = discord.launch("run", SHARD_COUNT="4", SHARD_IDS="2")
    sync = await discord.expect("sync")
    installable = {each["name"] for each in sync if 1 in each["integration_types"]}
    assert {"roll", "odds", "macro", "help"} <= installable and "table" not in installable
    assert all(each["contexts"] == [0, 1, 2] for each in sync if each["name"] in installable)
    identify = await discord.expect("identify")
    assert (identify["token"], identify["intents"], identify["shard"]) == (TOKEN, 513, [2, 4])
    await discord.command("roll", dice="2d1+1")
    assert (await discord.expect("answer"))["embeds"][0]["title"] == "🎲 3"

    await discord.socket.close(code=4000)
    await discord.expect("resume")
    with closing(sqlite3.connect(tmp_path / "run.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        await discord.command("roll", dice="7d1", secret="self")
        assert (await discord.expect("answer"))["flags"] == 64  # Deferred: it is in flight.
        bot.process.terminate()
        await asyncio.sleep(0.3)
        await discord.command("roll", dice="d1")
        assert "restarting" in (await discord.expect("answer"))["content"]
        other.execute("ROLLBACK")
        while "embeds" not in (answer := await discord.expect("answer")):
            pass
        assert answer["embeds"][0]["title"] == "🎲 7"
        code, output = await bot.ending()
        assert other.execute("SELECT count(*) FROM prompts").fetchone() == (1,)
    assert code == 0 and "Traceback" not in output and TOKEN not in output, output


async def test_a_rejected_token_is_one_line(discord):
    code, output = await discord.launch("run", DISCORD_TOKEN="wrong", LOG_LEVEL="INFO").ending()
    assert (
        code == 1
        and output.startswith("Discord rejected DISCORD_TOKEN")
        and output.count("\n") == 1
    )


async def test_sync_sends_the_commands_and_exits(discord):
    code, output = await discord.launch("sync").ending()
    assert code == 0 and output.startswith("Synced") and await discord.expect("sync")


async def test_it_offers_only_the_hosts_games_and_installs_and_logs_the_invite_link(discord):
    discord.application["integration_types_config"] = {"0": {}}
    bot = discord.launch("run", GAMES="Subsume; fate", LOG_LEVEL="WARNING")
    commands = {each["name"]: each for each in await discord.expect("sync")}
    assert not {"subsume", "move", "icons", "moc"} & commands.keys()
    start = next(each for each in commands["table"]["options"] if each["name"] == "start")
    assert [each["value"] for each in start["options"][0]["choices"]] == ["subsume", "fate"]
    assert commands["roll"]["contexts"] == [0, 1]
    line = await bot.line()
    assert "in no server" in line and "client_id=123456789012345678" in line


async def test_a_refused_sync_gives_discords_own_reason(discord):
    discord.refusing["PUT .*/commands"] = 400, 50035
    code, output = await discord.launch("sync").ending()
    assert code == 1 and "refused" in output and "50035" in output and output.count("\n") == 1


async def test_the_self_test_syncs_what_run_does_and_leaves_the_database_alone(discord, tmp_path):
    code, output = await discord.launch("selftest", "5", GAMES="moc").ending()
    assert code == 0 and "For a bug report" in output and list(tmp_path.iterdir()) == [], output
    tested = await discord.expect("sync")
    discord.launch("run", GAMES="moc")
    assert await discord.expect("sync") == tested


async def test_a_second_bot_on_one_sqlite_file_is_refused(discord):
    discord.launch("run")
    await discord.expect("identify")
    code, output = await discord.launch("run", LOG_LEVEL="INFO").ending()
    assert code == 1 and "another Tablekeep is running on it" in output
