"""The database that a URL names."""

import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, exc, make_url

from bot.store.session import Session, StoreError
from bot.store.sqlite import Sqlite


class Database:
    def __init__(self, url: str) -> None:
        self.backend = _backend(url)

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Session]:
        """A transaction that commits on a clean exit."""
        with _translated():
            async with self.backend.writing() as session:
                yield session

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        with _translated():
            async with self.backend.reading() as session:
                yield session

    async def migrate(self) -> None:
        try:
            with _translated():
                async with self.backend.engine().begin() as connection:
                    await connection.run_sync(_upgrade)
        except CommandError as error:
            raise StoreError("it was written by a newer Tablekeep; upgrade this one") from error

    async def scrub(self) -> None:
        with _translated():
            await self.backend.scrub()

    async def close(self) -> None:
        await self.backend.close()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "bot.store:migrations")
    command.upgrade(config, "head")


def _backend(text: str) -> Sqlite:
    try:
        url = make_url(text)
    except (exc.ArgumentError, ValueError):
        raise StoreError("DATABASE_URL isn't a URL such as sqlite:///tablekeep.db") from None
    if url.get_backend_name() != "sqlite" or url.host:
        raise StoreError("DATABASE_URL must start with sqlite:///")
    if not url.database:
        raise StoreError("DATABASE_URL must name a file, such as sqlite:///tablekeep.db")
    return Sqlite(
        None if url.database == ":memory:" else Path(url.database).expanduser().absolute()
    )


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error, OSError) as error:
        cause = getattr(error, "orig", None) or error
        raise StoreError(" ".join(str(cause).split()) or type(cause).__name__) from error
