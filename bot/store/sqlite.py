"""SQLite: one writing connection, and a few readers that never queue behind it.

SQLAlchemy writes the SQL, but aiosqlite runs it directly. SQLAlchemy's own adapter crosses to the
driver's thread four times for each statement, which made a move nearly twice as slow.
"""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import aiosqlite
from sqlalchemy import URL, Connection, NullPool, event
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from bot.store.session import Row, Session, Statement, StoreError

BUSY_SECONDS = 5
_READERS = 4
_DIALECT = dialect(paramstyle="named")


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
            try:
                # A transaction that took the lock at its first write would lose updates.
                await writer.execute_fetchall("BEGIN IMMEDIATE")
                yield _Session(writer)
                await writer.commit()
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

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds copies of what has been deleted."""
        async with self._turn:
            self._writer = self._writer or await self._connect()
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    def engine(self) -> AsyncEngine:
        """For Alembic, which needs a connection of SQLAlchemy's own."""
        self.file.parent.mkdir(parents=True, exist_ok=True)
        engine = create_async_engine(
            URL.create("sqlite+aiosqlite", database=str(self.file)),
            poolclass=NullPool,
            hide_parameters=True,
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        )

        @event.listens_for(engine.sync_engine, "begin")
        def lock(connection: Connection) -> None:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")

        return engine

    async def close(self) -> None:
        async with self._turn:
            self._closed = True
            connections, self._idle = [*self._idle, self._writer], []
            self._writer = None
            for connection in filter(None, connections):
                await connection.close()
        if self._scratch:
            self._scratch.cleanup()

    async def _connect(self) -> aiosqlite.Connection:
        if self._closed:
            raise StoreError("the bot is shutting down")
        connection = aiosqlite.connect(self.file, isolation_level=None, timeout=BUSY_SECONDS)
        # As SQLAlchemy does it: a connection left open must not keep the process from exiting.
        connection._thread.daemon = True
        await connection
        try:
            await connection.executescript(
                "PRAGMA synchronous=FULL; PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
            )
        except BaseException:
            await connection.close()
            raise
        return connection


class _Session(Session):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, statement: Statement, /, **values: Any) -> Sequence[Row]:
        sql, constants = _compiled(statement, tuple(values))
        return list(await self._connection.execute_fetchall(sql, constants | values))

    async def run_many(self, statement: Statement, rows: Sequence[Mapping[str, Any]]) -> None:
        if rows:
            sql, constants = _compiled(statement, tuple(rows[0]))
            await self._connection.executemany(sql, [{**constants, **row} for row in rows])


@lru_cache(maxsize=256)
def _compiled(statement: Statement, names: tuple[str, ...]) -> tuple[str, dict[str, Any]]:
    compiled = statement.compile(dialect=_DIALECT, column_keys=list(names))
    bound = compiled.construct_params(dict.fromkeys(names)) or {}
    return str(compiled), {name: value for name, value in bound.items() if name not in names}
