"""Replacing the database with a backup, without bringing back what must stay gone."""

from pathlib import Path

from bot.play import carrying_over, server_games, transaction, uptime
from bot.play.context import Services
from bot.store import copying, tables
from bot.store.copying import Progress
from bot.store.database import SAFETY_COPY_DAYS, Database, beside
from bot.store.session import StoreError
from bot.store.sqlite import Sqlite
from bot.ui.interactions import now
from bot.upkeep import Refused, back_up, opened


async def restore(database: Database, backup: Path, progress: Progress) -> list[str]:
    """Returns what to tell the host."""
    if await database.in_use():
        raise Refused("The bot is running, and would lose its next moves; stop it first.")
    report = [f"Restored {backup} to {database.name}. Every table has a new seed."]
    async with opened(backup) as original, opened("sqlite:///:memory:") as scratch:
        try:
            if await original.schema() == "none":
                raise StoreError("it is missing, or isn't a Tablekeep backup")
            assert isinstance(scratch.backend, Sqlite)
            await back_up(original, scratch.backend.file, progress)
            await scratch.migrate()
            await _make_ready(scratch)
        except StoreError as error:
            raise Refused(
                f"{backup} can't be restored: {error}. Your database is unchanged. Try another."
            ) from None
        report.append(await _carry_over(database, scratch))
        if kept := await _set_aside(database, backup, progress):
            expiry = f" for {SAFETY_COPY_DAYS} days" if database.backend.file else ""
            report.append(f"What was there is kept{expiry}, in {kept}.")
        await copying.copy(scratch, database, progress, replace=True)
    await database.scrub()
    return report


async def _make_ready(restored: Database) -> None:
    async with restored.writing() as db:
        for table in await tables.ids(db):
            row = await tables.by_id(db, table)
            assert row is not None
            # The live seeds have served rolls since the backup, and may have been revealed.
            await transaction.plant_seed(db, table, row.last_number + 1)
        await uptime.note_last_beat(db)
        await server_games.doubt_all(db)


async def _carry_over(replaced: Database, restored: Database) -> str:
    loss = "so whoever was forgotten or kicked since the backup is back."
    try:
        if await replaced.schema() == "none":
            return f"There was no database there, {loss} If you have one, check DATABASE_URL."
        await replaced.migrate()
        count = await carrying_over.removals(replaced, Services(restored), now())
    except StoreError:  # A ruined database is the usual reason to restore.
        return f"The old database can't be read, {loss}"
    return f"Forgettings, kicks and erasures since the backup, applied again: {count}."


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
