"""Copying a whole database into another, of either kind: for backups, restoring and moving."""

from collections.abc import Callable

from sqlalchemy import func, insert, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database, translated
from bot.store.schema import metadata, tables
from bot.store.session import StoreError

_BATCH = 1000

Progress = Callable[[int, int], None]
"""Takes the rows done and the rows in all."""


async def copy(
    source: Database, target: Database, progress: Progress, *, replace: bool = False
) -> dict[str, int]:
    """All or nothing, and checked. Returns each SQL table's count of rows."""
    await target.migrate()
    with translated():
        async with source.backend.frozen() as old, target.backend.exclusive() as new:
            if not replace and (await _counts(new))[tables.name]:
                raise StoreError("the one to copy into already holds tables; use an empty one")
            next_id = max(await _last_id(old), await _last_id(new))
            for table in reversed(metadata.sorted_tables):
                await new.execute(table.delete())
            wanted = await _counts(old)
            done = 0
            for table in metadata.sorted_tables:
                rows = await old.stream(select(table).execution_options(yield_per=_BATCH))
                async for batch in rows.mappings().partitions():
                    await new.execute(insert(table), [dict(row) for row in batch])
                    done += len(batch)
                    progress(done, sum(wanted.values()))
            if (found := await _counts(new)) != wanted:
                raise StoreError(f"the copy has {found} rows where {wanted} were expected")
            await _keep_last_id(new, next_id)
    return wanted


async def _counts(db: AsyncConnection) -> dict[str, int]:
    return {
        t.name: await db.scalar(select(func.count()).select_from(t)) or 0
        for t in metadata.sorted_tables
    }


async def _last_id(db: AsyncConnection) -> int:
    """The highest id ever given to a table. Old buttons carry them, so none is given out again."""
    query = {
        "sqlite": "SELECT seq FROM sqlite_sequence WHERE name = 'tables'",
        "postgresql": "SELECT pg_sequence_last_value('tables_id_seq')",
    }
    return int(await db.scalar(text(query[db.dialect.name])) or 0)


async def _keep_last_id(db: AsyncConnection, last: int) -> None:
    if db.dialect.name == "sqlite":
        await db.execute(text("DELETE FROM sqlite_sequence WHERE name = 'tables'"))
        await db.execute(
            text("INSERT INTO sqlite_sequence VALUES ('tables', :last)"), {"last": last}
        )
    elif last:
        await db.execute(text("SELECT setval('tables_id_seq', :last)"), {"last": last})
