"""Erasing one user from every table. A job finds what must change, and play goes on meanwhile."""

import hashlib
import logging
import zlib
from contextlib import suppress
from dataclasses import dataclass

from bot.core.journal import forgetting
from bot.core.pages import Page
from bot.core.storage import formats
from bot.play import heavy, large, named_pictures, retention, shelves, transaction
from bot.play.context import Call, Services
from bot.play.heavy import Job, Turn
from bot.play.loading import table_of
from bot.rules.errors import RuleError
from bot.rules.situation import NOBODY
from bot.rules.table import HOME, Place
from bot.store import journal, keyed, people, pictures, tables
from bot.store import page_versions as stored_pages
from bot.store.journal import JournalRow
from bot.store.session import Session, StoreError
from bot.store.tables import TableRow

log = logging.getLogger(__name__)

_PASSES = 3
_QUICK_TO_SEARCH = 20_000
"""Log lines, at all tables together."""
_BEGUN = "forgetting "
_DONE = "forgot "
EVERYWHERE = 0
"""In a receipt, in place of a table."""


@dataclass(frozen=True, slots=True)
class _Found:
    characters: set[int]
    pages: set[int]


class Unfinished(RuleError):
    def __init__(self) -> None:
        super().__init__(
            "I have begun forgetting you, but something failed part of the way. I will finish by "
            "myself within the hour, and send you a message if I can. /privacy show says so too."
        )


async def forget(services: Services, call: Call) -> list[int]:
    """Returns the tables that changed. If it fails once begun, `unfinished` lists this user."""
    async with services.database.reading() as db:
        long = await people.lines_in_all(db) > _QUICK_TO_SEARCH
    async with services.heavy(call.user, long=long) as turn:
        ids = await turn.run(_tables_holding, call.user)
    async with services.database.reading() as db:
        rows = [row for each in ids if (row := await tables.by_id(db, each)) and row.state]
        long = sum(row.last_number for row in rows) > heavy.SHORT_JOURNAL
        long = long or any([await shelves.are_long(db, row.id) for row in rows])
    async with services.heavy(call.user, long=long) as turn:
        async with services.database.writing() as db:
            await keyed.keep_fact(db, f"{_BEGUN}{call.user}", str(call.now))
        try:
            for row in rows:
                await forget_at(services, call, turn, row.id)
            async with services.database.writing() as db:
                await people.erase_user(db, call.user)
                for staged, importer in (await tables.staged(db)).items():
                    if importer == call.user:
                        await tables.condemn(db, staged)
                await keyed.drop_fact(db, f"{_BEGUN}{call.user}")
                await keep_receipt(db, EVERYWHERE, mark_of(call.user), call.now)
        except Exception as error:
            level = logging.WARNING if isinstance(error, StoreError) else logging.ERROR
            log.log(level, "Forgetting someone failed, and will be tried again", exc_info=error)
            raise Unfinished from error
    services.held.drop_all_of(call.user)
    await retention.sweep_after_deleting(services)
    with suppress(StoreError):
        await services.database.scrub()
    return [row.id for row in rows]


async def _tables_holding(job: Job, user: int) -> list[int]:
    """A log can name someone who never played, such as the writer of an answered message."""
    async with job.database.reading() as db:
        moved_at = await people.move_counts(db, user)
        named_at = await people.tables_naming(db, user)
        logged_at = await people.logs_naming(db, user)
    return sorted({*moved_at, *named_at, *logged_at})


async def unfinished(services: Services) -> list[int]:
    """The users whose forgetting was begun, and hasn't ended."""
    async with services.database.reading() as db:
        names = await keyed.facts_starting(db, _BEGUN)
    return [int(name.removeprefix(_BEGUN)) for name in names]


async def leave_words(services: Services, user: int, key: int) -> None:
    """Before a GM is forgotten: their notes, clocks and the like become the table's."""
    async with services.database.writing() as db:
        row = await tables.by_id(db, key, lock=True)
        if row is None or not row.state:
            return
        for page, body in await shelves.with_bodies(db, key, bool):
            if forgetting.own_part(page, body, user):
                await stored_pages.erase(db, key, page.id)
                await shelves.keep(db, key, [forgetting.disowned_page(page, body, user)])
        table = await table_of(row)
        forgetting.disown(table, user)
        await transaction.save_quietly(db, row, table)


def mark_of(user: int) -> str:
    """It finds a user in a backup that has their id, and gives nobody that id."""
    return hashlib.sha256(f"forgotten {user}".encode()).hexdigest()[:16]


async def keep_receipt(db: Session, table: int, mark: str, at: int) -> None:
    """So that restoring a backup can forget them again."""
    await keyed.keep_fact(db, f"{_DONE}{table} {mark}", str(at))


async def receipts(db: Session) -> dict[tuple[int, str], int]:
    """When each was forgotten, by table and mark."""
    found = {}
    for name in await keyed.facts_starting(db, _DONE):
        table, mark = name.removeprefix(_DONE).split()
        found[int(table), mark] = int(await keyed.fact(db, name) or 0)
    return found


async def forget_at(services: Services, call: Call, turn: Turn, table: int) -> None:
    """Each pass takes the lines that were added during the last, and the final one is locked."""
    done = 0
    found = _Found(set(), set())
    for _ in range(_PASSES):
        async with services.database.reading() as db:
            row = await tables.by_id(db, table)
        if row is None or not row.state or (done and row.last_number == done):
            break
        found = await turn.run(_find, row, call.user, done + 1)
        for batch in heavy.taken(turn.folder, "lines"):
            async with services.database.writing() as db:
                await _rewrite(db, table, call.user, batch, found)
        done = row.last_number
    async with services.database.writing() as db:
        if (row := await tables.by_id(db, table, lock=True)) and row.state:
            await _finish(db, services, call, row, done, found)


async def _find(job: Job, row: TableRow, user: int, first: int) -> _Found:
    """Leaves each changed line in the job's folder, with a checksum of what it was."""
    table = await table_of(row)
    async with job.database.reading() as db:
        held = await shelves.with_bodies(db, row.id, bool)
    leaver = forgetting.leaver(table, user, forgetting.characters_of(table, user))
    batch = list[tuple[int, JournalRow]]()
    size = 0
    with job.spool("lines") as put:
        async for line in job.lines(row, range(first, row.last_number + 1)):
            if new := _without(line, leaver):
                batch.append((zlib.crc32(line.entry.encode()), new._replace(dice=None)))
                size += len(line.entry) + len(line.dice or "")
                if len(batch) == heavy.ROWS_A_WRITE or size > heavy.SIZE_A_WRITE:
                    put(batch)
                    batch = []
                    size = 0
        put(batch)
    changed = {
        page.id for page, body in held if forgetting.from_page(page, body, user) != (page, body)
    }
    return _Found(set(leaver.characters), changed)


def _without(line: JournalRow, leaver: forgetting.Leaver) -> JournalRow | None:
    """None if it holds nothing of theirs."""
    theirs = line.user_id == leaver.user
    if not (theirs or leaver.characters or str(leaver.user) in line.entry):
        return None
    entry = forgetting.from_record(
        formats.load_record(line.entry, line.format), line.user_id, leaver
    )
    if (text := formats.dump_record(entry)) == line.entry and not theirs:
        return None
    if theirs:
        line = line._replace(user_id=NOBODY, user_name="Someone", once=None)
    return line._replace(entry=text, format=formats.FORMAT)


async def _rewrite(
    db: Session, table: int, user: int, batch: list[tuple[int, JournalRow]], found: _Found
) -> None:
    row = await tables.by_id(db, table, lock=True)
    if row is None or not row.state or not batch:
        return
    now = await journal.some(db, table, [new.number for _checksum, new in batch])
    lines = []
    for (checksum, new), line in zip(batch, now, strict=True):
        if zlib.crc32(line.entry.encode()) != checksum:  # A post was edited meanwhile.
            new = (
                _without(line, forgetting.leaver(await table_of(row), user, found.characters))
                or line
            )
        lines.append(new)
    await _store(db, table, user, now, lines)


async def _store(
    db: Session, table: int, user: int, old: list[JournalRow], new: list[JournalRow]
) -> None:
    theirs = [line.number for line in old if line.user_id == user]
    await people.unlink_posts(db, table, theirs)
    await pictures.drop_of_posts(db, table, theirs)
    await journal.rewrite(db, new)


async def _finish(
    db: Session, services: Services, call: Call, row: TableRow, done: int, found: _Found
) -> None:
    table = await table_of(row)
    user = call.user
    characters = found.characters | forgetting.characters_of(table, user)
    leaver = forgetting.leaver(table, user, characters)
    lines = await journal.between(db, row.id, done + 1, row.last_number)
    await _store(
        db, row.id, user, lines, [new for line in lines if (new := _without(line, leaver))]
    )
    is_at = await large.run(row.state, forgetting.is_at, table, user, characters)
    if not (found.pages or is_at):
        # A bystander's roll is in nobody's undo, but having asked to join is.
        await people.erase_snapshots_naming(db, row.id, user)
        return
    await people.erase_copies(db, row.id)
    await stored_pages.prune(db, row.id)

    def is_theirs(page: Page) -> bool:
        return page.id in found.pages or page.origin.author == user

    for page, body in await shelves.with_bodies(db, row.id, is_theirs):
        await stored_pages.erase(db, row.id, page.id)
        await shelves.keep(
            db, row.id, [each for each in [forgetting.from_page(page, body, user)] if each[1]]
        )
    act = Call.unasked(row, call.now, Place(channel=HOME)).act(row.last_number, services.cup())
    await large.run(row.state, forgetting.from_table, table, act, user, characters)
    row = await transaction.save_quietly(db, row, table)
    await named_pictures.drop_unused(db, row, thoroughly=True)
    await people.seat(db, row.id, table.names if row.home_id else [])
