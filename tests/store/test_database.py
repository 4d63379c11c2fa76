import asyncio
import subprocess
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from bot.store import keyed
from bot.store.database import Database
from bot.store.schema import metadata
from bot.store.session import StoreError
from tests.databases import only_sqlite


@pytest.fixture
async def database(database_url):
    database = Database(database_url)
    await database.migrate()
    yield database
    await database.close()


async def test_the_migrations_build_the_schema(database):
    async with database.backend.exclusive() as db:
        differences = await db.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
        )
    assert differences == []


@only_sqlite
async def test_two_processes_worth_of_connections_lose_no_update(database, database_url):
    second = Database(database_url)

    async def increment(through):
        async with through.writing() as db:
            await keyed.keep_fact(db, "count", str(int(await keyed.fact(db, "count") or 0) + 1))

    await asyncio.gather(*(increment(each) for each in (database, second) * 25))
    await second.close()
    async with database.reading() as db:
        assert await keyed.fact(db, "count") == "50"


async def test_a_newer_schema_is_refused(database):
    async with database.backend.exclusive() as db:
        await db.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(StoreError, match="newer Tablekeep"):
        await database.migrate()


@pytest.mark.parametrize(
    "url", ["sqlite:///:memory:", "sqlite:///{}/a b.db", "sqlite+aiosqlite:///{}/new/folder/x.db"]
)
async def test_sqlite_needs_no_set_up(url, tmp_path):
    database = Database(url.format(tmp_path))
    await database.migrate()
    async with database.reading() as db:
        assert await keyed.fact(db, "anything") is None
    await database.close()


def test_a_database_that_is_left_open_lets_its_process_exit(tmp_path):
    script = f"""
import asyncio
from bot.store.database import Database
database = Database("sqlite:///{tmp_path}/open.db")
async def write():
    async with database.writing():
        print("open")
asyncio.run(write())
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60).strip() == b"open"
