import asyncio
import gc
import logging
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

from bot import upkeep
from bot.app import create_bot
from bot.demo.simulator import simulate
from tests import shortcuts
from tests.databases import POSTGRES, emptied_postgres
from tests.script import Script
from tests.world import World

pytest_plugins = ["tests.commands_run"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """All that is loaded by now stays, so the collector needn't look at it again and again."""
    gc.freeze()
    gc.set_threshold(5_000, 20, 100)


@pytest.fixture
def database_url(tmp_path):
    """SQLite, or with TEST_POSTGRES_URL set, that database, which is emptied first."""
    return emptied_postgres() if POSTGRES else f"sqlite:///{tmp_path / 'tablekeep.db'}"


@pytest.fixture
def scripted():
    """Whether `world` starts with scripted dice, or with the bot's own."""
    return True


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Copying this is quicker than migrating for every test."""
    file = tmp_path_factory.mktemp("empty") / "tablekeep.db"

    async def make():
        async with upkeep.opened(f"sqlite:///{file}") as database:
            await database.migrate()

    with ThreadPoolExecutor() as pool:
        pool.submit(asyncio.run, make()).result()
    return file


@pytest.fixture
async def world(database_url, empty_database, tmp_path, scripted, caplog, monkeypatch, request):
    """The real bot in a simulated server, with a GM and two players but no table yet."""
    concurrent = bool(request.node.get_closest_marker("concurrent"))
    shortcuts.describe_commands_once(monkeypatch)
    if not concurrent:
        shortcuts.without_database_threads(monkeypatch)
    monkeypatch.setattr("bot.play.transaction.secrets", shortcuts.seeded(request.node.name))
    dice = Script()
    bot = create_bot(database_url, dice=dice if scripted else None, backups=0)
    if not (POSTGRES or (tmp_path / "tablekeep.db").exists()):
        shutil.copy(empty_database, tmp_path)
        monkeypatch.setattr(bot.services.database, "migrate", shortcuts.migrated_already)
    async with simulate(bot) as env:
        world = World(env, database_url, dice)
        world.has_threads = concurrent
        await env.settle()
        yield world
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert len(errors) == world.expected_errors, [each.getMessage() for each in errors]
    assert not dice.faces, "scripted dice were left over"


@pytest.fixture
async def table(world):
    """A Subsume table. Each character's powers give out 0, 1, 1, 2 and 2, in that order."""

    async def steps():
        await world.gm.do("table start", game="subsume", title="Harbour")
        await world.fall(world.mara, "Mara", "Echo, Rust, Moth, Door, Salt", hobbies="Climbing")
        await world.fall(world.otis, "Otis", "Tide, Glass, Crow, Stitch, Debt", work="Haggling")

    await shortcuts.play_once(world, "table", steps)
    return world
