"""SQLite: one writing connection, and a few readers that never queue behind it.

SQLAlchemy writes the SQL, but aiosqlite runs it directly, since crossing to the driver's thread
is most of a move's cost and SQLAlchemy's adapter crosses four times for each statement.
"""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiosqlite
from sqlalchemy import URL, Connection, NullPool, event
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from bot.store.session import Row, Session, Statement, StoreError

BUSY_SECONDS = 5
_READERS = 4
_LARGE_BATCH = 100
"""A batch this large goes at once, so that an import is not all held in memory twice."""
_DIALECT = dialect(paramstyle="named")
_PRAGMAS = "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
# A move writes about 25 pages, so the default of 1,000 would checkpoint every 40 moves.
_PRAGMAS += "PRAGMA wal_autocheckpoint=4000;"

# Its debug lines quote every statement's parameters, and seeds are among them.
logging.getLogger("aiosqlite").setLevel(logging.INFO)


class Sqlite:
    def __init__(self, file: Path | None) -> None:
        # Connections can't share a database in memory, so a throwaway file stands in for one.
        self._scratch = None if file else TemporaryDirectory(prefix="tablekeep-")
        self.file = Path(self._scratch.name, "scratch.db") if self._scratch else Path(file or "")
        self._writer: aiosqlite.Connection | None = None
        self._turn = asyncio.Lock()
        self._idle: list[aiosqlite.Connection] = []
        self._seats = asyncio.Semaphore(_READERS)
        self._closed = False

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Session]:
        async with self._turn:
            writer = self._writer = self._writer or await self._connect()
            # A transaction that took the lock only at its first write would lose updates.
            session = _Session(writer, "BEGIN IMMEDIATE")
            try:
                yield session
                await session.fetch("COMMIT", {})
            except BaseException:
                await writer.rollback()
                raise

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Session]:
        async with self._seats:
            reader = self._idle.pop() if self._idle else await self._connect()
            try:
                yield _Session(reader)
            finally:
                if self._closed:
                    await reader.close()
                else:
                    self._idle.append(reader)

    def exclusive(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """One transaction of SQLAlchemy's own, for migrating and copying."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if not self.file.exists():
            self.file.touch(0o600)
        return self._transaction("PRAGMA journal_mode=WAL", "BEGIN IMMEDIATE")

    def frozen(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """A view of the whole database at one moment, while play goes on."""
        return self._transaction("BEGIN")

    async def back_up(self, to: Path) -> None:
        """A whole and consistent copy, taken while play goes on."""
        await asyncio.to_thread(to.touch, 0o600, exist_ok=False)
        source = await self._connect()
        try:
            await source.execute_fetchall("VACUUM INTO ?", (str(to),))
        except BaseException:
            await asyncio.to_thread(to.unlink)
            raise
        finally:
            await source.close()

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds copies of what has been deleted."""
        async with self._turn:
            self._writer = self._writer or await self._connect()
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            connections, self._idle = [*self._idle, self._writer], []
            self._writer = None
            for connection in filter(None, connections):
                await connection.close()
        if self._scratch:
            self._scratch.cleanup()

    def _transaction(self, *opening: str) -> AbstractAsyncContextManager[AsyncConnection]:
        # When aiosqlite can't open a file its thread outlives the error, and prints a traceback.
        sqlite3.connect(self.file).close()
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(self.file)),
            poolclass=NullPool,
            hide_parameters=True,
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        )

        @event.listens_for(engine.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            for sql in opening:
                connection.exec_driver_sql(sql)

        return engine.begin()

    async def _connect(self) -> aiosqlite.Connection:
        if self._closed:
            raise StoreError("the bot is shutting down")
        connection = aiosqlite.connect(self.file, isolation_level=None, timeout=BUSY_SECONDS)
        # As SQLAlchemy does it: a connection left open must not keep the process from exiting.
        connection._thread.daemon = True
        await connection
        try:
            await connection.executescript(_PRAGMAS)
        except BaseException:
            await connection.close()
            raise
        return connection


class _Session(Session):
    """Statements that give no rows wait, and cross with the next one that does or with COMMIT."""

    def __init__(self, connection: aiosqlite.Connection, *opening: str) -> None:
        self._connection = connection
        self._waiting: list[tuple[str, list[dict[str, Any]]]] = [(sql, [{}]) for sql in opening]

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, constants, gives_rows = _compiled(statement, tuple(values))
        if gives_rows:
            return await self.fetch(sql, constants | values)
        self._waiting.append((sql, [constants | values]))
        return []

    async def run_many(self, statement: Statement, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            sql, constants, _gives_rows = _compiled(statement, tuple(rows[0]))
            self._waiting.append((sql, [{**constants, **row} for row in rows]))
            if len(rows) > _LARGE_BATCH:
                await self.fetch("SELECT 1", {})

    async def fetch(self, sql: str, values: dict[str, Any]) -> Sequence[Row]:
        waiting, self._waiting = self._waiting, []
        driver: Any = self._connection

        def on_its_thread(connection: sqlite3.Connection) -> list[Row]:
            for earlier, rows in waiting:
                for row in rows:
                    connection.execute(earlier, row)
            return connection.execute(sql, values).fetchall()

        found: Sequence[Row] = await driver._execute(on_its_thread, driver._conn)
        return found


@lru_cache(maxsize=256)
def _compiled(statement: Statement, names: tuple[str, ...]) -> tuple[str, dict[str, Any], bool]:
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    bound = compiled.construct_params(dict.fromkeys(names)) or {}
    constants = {name: value for name, value in bound.items() if name not in names}
    return str(compiled), constants, bool(len(statement.exported_columns))
