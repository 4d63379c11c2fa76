"""What keeps the suite quick. None of it changes what the bot does or says."""

import random
import sqlite3
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import patch

from discord import app_commands

from bot.demo import simulator
from bot.store import sqlite
from bot.ui import command_sync


class Inline:
    """As much of an aiosqlite connection as the bot uses, without its thread.

    Crossing to that thread and back takes a third of a test's time.
    """

    def __init__(self, file):
        self._file = file

    def __await__(self):
        self._connection = sqlite3.connect(
            self._file, isolation_level=None, timeout=sqlite.BUSY_SECONDS
        )
        return self._itself().__await__()

    async def _itself(self):
        return self

    async def execute_fetchall(self, sql, values=()):
        return self._connection.execute(sql, values).fetchall()

    async def executemany(self, sql, rows):
        self._connection.executemany(sql, rows)

    async def executescript(self, script):
        self._connection.executescript(script.replace("synchronous=FULL", "synchronous=OFF"))

    async def interrupt(self):
        pass

    async def commit(self):
        self._connection.commit()

    async def rollback(self):
        self._connection.rollback()

    async def close(self):
        self._connection.close()


def without_database_threads(monkeypatch):
    monkeypatch.setattr(sqlite, "_on_a_daemon_thread", Inline)


_DESCRIBED = {}
_HASHES = {}


def describe_commands_once(monkeypatch):
    """Every bot would otherwise work out the same JSON for its commands, twice, and hash it."""
    for kind in (app_commands.Group, app_commands.Command):

        def to_dict(command, tree, original=kind.to_dict):
            key = (
                command.qualified_name,
                str(command.allowed_installs and command.allowed_installs.user),
            )
            if command.parent is not None:
                return original(command, tree)
            if key not in _DESCRIBED:
                _DESCRIBED[key] = original(command, tree)
            return _DESCRIBED[key]

        monkeypatch.setattr(kind, "to_dict", to_dict)

    def hashed(value, original=command_sync._hashed):
        if not any(value is each for each in _DESCRIBED.values()):
            return original(value)
        if id(value) not in _HASHES:
            _HASHES[id(value)] = original(value)
        return _HASHES[id(value)]

    monkeypatch.setattr(command_sync, "_hashed", hashed)
    # Discord's answers become objects, of which the bot reads only the name.
    monkeypatch.setattr(
        "discord.app_commands.tree.AppCommand",
        lambda data, state: SimpleNamespace(name=data["name"]),
    )


async def migrated_already():
    """For a copy of the empty database."""


_PLAYED = {}


async def play_once(world, name, steps):
    """Play a fixture's steps for the first test that needs them. Later ones start from a copy."""
    file = getattr(world.env.bot.services.database.backend, "file", None)
    key = name, world.env.bot.services.scripted is None
    if file and key in _PLAYED:
        rows, discord = _PLAYED[key]
        with closing(sqlite3.connect(file)) as database:
            rows.backup(database)
        simulator.restore(world.env, discord)
        return
    # The table's dice mustn't depend on which test came first.
    with patch("bot.play.transaction.secrets", seeded(name)):
        await steps()
    if file:
        rows = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(file)) as database:
            database.backup(rows)
        _PLAYED[key] = rows, simulator.snapshot(world.env)


def seeded(name):
    """In place of `secrets`. The bot's own dice follow from its seed, so they always repeat."""
    return SimpleNamespace(token_bytes=random.Random(name).randbytes)
