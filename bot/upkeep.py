"""What a host does to a database besides running the bot on it."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from pydantic import ValidationError
from sqlalchemy import URL

from bot.app import create_bot
from bot.play.loading import table_of
from bot.rules.errors import RuleError
from bot.rules.text import counted
from bot.store import backups, copying, tables
from bot.store.copying import Progress
from bot.store.database import Database, translated
from bot.store.session import StoreError
from bot.store.sqlite import Sqlite

Finding = tuple[bool | None, str]
"""Whether it is healthy, or None for a warning, and what was found."""

_COMMAND_TEXT = 8000
_DESCRIPTION = 100
_CHILDREN = 25
_COMMANDS = 100


class Refused(StoreError):
    """The database is sound. The message says what is wrong instead, and what to do."""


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
        raise Refused(f"{to} exists, and a backup never overwrites. Name a new file.")
    if not await asyncio.to_thread(to.parent.is_dir):
        raise Refused(f"There is no folder {to.parent}. Make it, or name another.")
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


def examine_backups(database: Database, keep: int) -> Finding:
    file = database.backend.file
    if file is None:
        return None, (
            "PostgreSQL isn't backed up for you. Use your provider's backups, "
            "or run `tablekeep backup PATH` each day."
        )
    if not keep:
        return None, "BACKUPS is 0, so no daily backup is made."
    made = list(backups.by_day(file).values())
    if not made:
        return None, "There is no daily backup yet. The bot makes one as it starts."
    hours = int(time.time() - made[-1].stat().st_mtime) // 3600
    found = f"The latest backup, {made[-1]}, is {counted(hours, 'hour')} old."
    return (True, found) if hours < 48 else (None, f"{found} Is the bot off, or the disk full?")


async def examine_database(database: Database, *, is_named: bool = True) -> AsyncIterator[Finding]:
    """Nothing is changed. `is_named` is whether the host gave its path, and so could mistype it."""
    file = database.backend.file
    if is_named and file and not file.exists():
        yield False, "There is no such file. Check DATABASE_URL, or make it: tablekeep migrate"
        return
    schema = await database.schema()
    if isinstance(database.backend, Sqlite) and schema != "none":
        with translated():
            async with database.backend.frozen() as connection:
                verdict = (await connection.exec_driver_sql("PRAGMA quick_check")).scalar()
        yield verdict == "ok", f"SQLite's own check of the file says: {verdict}"
    if schema != "current":
        yield (
            True,
            f"The database is {'empty' if schema == 'none' else 'from an older version'}; "
            "starting will migrate it.",
        )
        return
    loaded = 0
    async with database.reading() as db:
        for table in await tables.ids(db):
            if row := await tables.by_id(db, table):
                try:
                    await table_of(row)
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
