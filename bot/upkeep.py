"""What a host does to a database besides running the bot on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import URL

from bot.app import create_bot
from bot.play import transaction
from bot.play.loading import table_of
from bot.rules.errors import RuleError
from bot.store import copying, tables
from bot.store.copying import Progress
from bot.store.database import Database, beside, translated
from bot.store.session import StoreError
from bot.store.sqlite import Sqlite

_COMMAND_TEXT = 8000
_DESCRIPTION = 100
_CHILDREN = 25
_COMMANDS = 100


@asynccontextmanager
async def opened(where: str | Path) -> AsyncIterator[Database]:
    database = Database(
        where
        if isinstance(where, str)
        else URL.create("sqlite", database=str(where)).render_as_string()
    )
    try:
        yield database
    finally:
        await database.close()


async def back_up(database: Database, to: Path, progress: Progress) -> None:
    """Always as one SQLite file, whichever kind the database is."""
    if await asyncio.to_thread(to.exists):
        raise StoreError(f"{to} exists, and a backup never overwrites; name a new file")
    if await database.schema() == "none":
        raise StoreError("it holds nothing to back up yet")
    if isinstance(database.backend, Sqlite):
        with translated():
            await database.backend.back_up(to)
        return
    try:
        async with opened(to) as copy:
            await copying.copy(database, copy, progress)
    except BaseException:
        await asyncio.to_thread(to.unlink, missing_ok=True)
        raise


async def restore(database: Database, backup: Path, progress: Progress) -> Path | None:
    """Returns where what was replaced has been kept, if there was anything."""
    if await database.in_use():
        raise StoreError("the bot is running on it, and would lose its next moves; stop it first")
    async with opened(backup) as original, opened("sqlite:///:memory:") as scratch:
        if await original.schema() == "none":
            raise StoreError(f"{backup} is missing, or isn't a Tablekeep backup")
        assert isinstance(scratch.backend, Sqlite)
        await back_up(original, scratch.backend.file, progress)
        await scratch.migrate()
        # The live seeds have served rolls since the backup, and may have been revealed.
        async with scratch.writing() as db:
            for table in await tables.ids(db):
                row = await tables.by_id(db, table)
                assert row is not None
                await transaction.plant_seed(db, table, row.last_number + 1)
        kept = await _set_aside(database, backup, progress)
        await copying.copy(scratch, database, progress, replace=True)
    return kept


async def _set_aside(database: Database, backup: Path, progress: Progress) -> Path | None:
    file = database.backend.file
    kept = beside(file or backup, "before-restoring")
    try:
        if await database.schema() == "none":
            return None
        await back_up(database, kept, progress)
    except StoreError as error:
        if file is None or not any(sign in str(error) for sign in ("not a database", "malformed")):
            raise
        # A ruined file is the usual reason to restore. It can't be read, so it is moved as it is.
        for suffix in ("", "-wal", "-shm"):
            if (part := file.with_name(file.name + suffix)).exists():
                part.rename(kept.with_name(kept.name + suffix))
    return kept


async def examine_database(database: Database) -> AsyncIterator[tuple[bool | None, str]]:
    """Each finding, and whether it is healthy, or None for a warning. Nothing is changed."""
    schema = await database.schema()
    if schema != "current":
        yield (
            True,
            f"The database is {'empty' if schema == 'none' else 'from an older version'}; "
            "starting will migrate it.",
        )
        return
    if isinstance(database.backend, Sqlite):
        with translated():
            async with database.backend.frozen() as connection:
                verdict = (await connection.exec_driver_sql("PRAGMA quick_check")).scalar()
        yield verdict == "ok", f"SQLite's own check of the file says: {verdict}"
    loaded = 0
    async with database.reading() as db:
        for table in await tables.ids(db):
            if row := await tables.by_id(db, table):
                try:
                    table_of(row)
                    loaded += 1
                except (RuleError, ValidationError, ValueError) as error:
                    yield (
                        False,
                        f"Table {table}, in channel {row.home_id}, won't load: "
                        f"{str(error).splitlines()[0]}",
                    )
        for table, key in await tables.given_up(db):
            yield (
                None,
                f"Table {table} dropped a timer ({key}) that kept failing. See the log.",
            )
    yield True, f"{loaded:,} stored tables load."


async def command_faults() -> list[str]:
    """Each way in which the slash commands pass a limit of Discord's."""
    async with create_bot("sqlite:///:memory:") as bot:
        await bot.load_cogs()
        commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    faults = [f"there are over {_COMMANDS}"] if len(commands) > _COMMANDS else []
    for command in commands:
        if (size := _measure(command, "/", faults)) > _COMMAND_TEXT:
            faults.append(f"/{command['name']} holds {size} characters")
    return faults


def _measure(node: dict[str, Any], path: str, faults: list[str]) -> int:
    path += f"{node['name']} "
    children = [*node.get("options", []), *node.get("choices", [])]
    description = node.get("description", "a choice or a context menu needs none")
    if len(children) > _CHILDREN:
        faults.append(f"{path}has over {_CHILDREN} options")
    # discord.py fills in a missing description, or shortens a long one, with an ellipsis.
    if len(description) > _DESCRIPTION or description.endswith("…"):
        faults.append(f"{path}has a missing or overlong description")
    own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
    return own + sum(_measure(child, path, faults) for child in children)
