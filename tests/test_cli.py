import asyncio
import base64
import re
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import discord
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from typer.testing import CliRunner

from bot.cli import app
from bot.settings import Settings

TOKEN = base64.b64encode(b"123456789012345678").decode().rstrip("=") + ".abc.def"


@pytest.fixture(autouse=True)
def clean_room(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("DATABASE_URL", "sqlite:///tablekeep.db")
    # Nothing here may reach Discord, even if a guard under test is broken.
    monkeypatch.setattr(discord.http.Route, "BASE", "http://127.0.0.1:9")
    monkeypatch.setattr(discord.utils, "setup_logging", lambda **_options: None)


def run(*args, **environment):
    return CliRunner().invoke(app, args, env=environment)


def assert_one_line(result, phrase):
    assert result.exit_code == 1 and isinstance(result.exception, SystemExit)
    assert phrase in result.output and result.output.count("\n") == 1 and TOKEN not in result.output


def test_a_missing_token_says_how_to_get_one():
    assert_one_line(run("run"), "discord.com/developers")


async def test_a_rejected_token(monkeypatch):
    async def unauthorised(_request):
        return web.json_response({"message": "401: Unauthorized"}, status=401)

    discord_stand_in = web.Application()
    discord_stand_in.router.add_get("/users/@me", unauthorised)
    async with TestServer(discord_stand_in) as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}")
        result = await asyncio.to_thread(run, "run", DISCORD_TOKEN=TOKEN)
    assert_one_line(result, "rejected DISCORD_TOKEN")


@pytest.mark.parametrize(
    "url",
    [
        "nonsense",
        "mysql://x/y",
        "sqlite://",
        "sqlite:///junk",
        "sqlite:///junk/x.db",
        "sqlite:///.",
    ],
)
def test_an_unusable_database(url):
    Path("junk").write_text("This is not a database, and it must not be overwritten.")
    assert_one_line(run("run", DISCORD_TOKEN=TOKEN, DATABASE_URL=url), "database can't be used")
    assert Path("junk").read_text().startswith("This is not")


def test_a_bad_setting_is_named():
    assert_one_line(run("run", LOG_LEVEL="loud"), "LOG_LEVEL")


def test_invite_reads_dot_env_as_notepad_saves_it_and_asks_for_no_more_than_it_needs():
    Path(".env").write_bytes(f"\ufeffDISCORD_TOKEN={TOKEN}\r\nDATABASE_URL=\r\n".encode())
    query = parse_qs(urlparse(run("invite").output.strip()).query)
    granted = {name for name, on in discord.Permissions(int(query["permissions"][0])) if on}
    assert query["client_id"] == ["123456789012345678"]
    assert granted == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "embed_links",
        "attach_files",
        "manage_webhooks",
    }


def test_the_example_explains_every_setting():
    example = (Path(__file__).parents[1] / ".env.example").read_text()
    assert set(re.findall(r"([A-Z_]+)=", example)) == {
        name.upper() for name in Settings.model_fields
    }


def test_the_tour_plays_an_encounter_to_its_end(monkeypatch):
    monkeypatch.undo()  # simcord stands in for Discord here, and needs the usual addresses.
    result = run("demo", "--tour")
    assert result.exit_code == 0
    for phrase in (
        "The Fall of Mara",
        "I know that bell.",
        "The tide returns",
        "Success · ",
        "The obstacle is overcome.",
        "calls for a roll",
        "Mudflats · Otis",
        "The Warden ends",
        ".html",
    ):
        assert phrase in result.output
    assert "Turns wait for" not in result.output


def test_the_invite_link_and_doctor_follow_read_messages():
    Path(".env").write_text(f"DISCORD_TOKEN={TOKEN}\nREAD_MESSAGES=true\n")
    query = parse_qs(urlparse(run("invite").output.strip()).query)
    assert discord.Permissions(int(query["permissions"][0])).manage_messages
    assert "Message Content Intent" in run("doctor").output


def test_doctor_knows_a_placeholder_from_a_token():
    result = run("doctor", DISCORD_TOKEN="your-token-here")
    assert result.exit_code == 1 and "FAIL DISCORD_TOKEN doesn't look" in result.output


def test_an_unknown_game_is_named_with_those_there_are():
    assert_one_line(run("doctor", GAMES="subsume, chess"), "no game 'chess'; choose from")


def test_an_old_sqlite_is_one_line(monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    assert_one_line(run("run", DISCORD_TOKEN=TOKEN), "3.35 is needed")


def test_the_demo_names_its_games():
    assert_one_line(run("demo", "--game", "chess"), "Choose from")
