"""Applying to a backup what has been taken away since it was made: words, seats and power."""

import re
from contextlib import suppress
from functools import partial

from bot.core.storage import formats
from bot.core.table import membership
from bot.play import forgetting, post_records, transaction
from bot.play.context import Call, Services
from bot.play.loading import table_of
from bot.rules import references
from bot.rules.errors import RuleError
from bot.rules.references import Kind
from bot.rules.situation import NOBODY, Caller, Where
from bot.rules.table import AnyTable, Member
from bot.store import journal, people, tables
from bot.store.database import Database
from bot.store.session import Session
from bot.store.tables import TableRow

_ERASED = '"state":"deleted"'
_USER = '"user":'


async def removals(newer: Database, backup: Services, now: int) -> int:
    """Returns how many there were."""
    async with backup.database.reading() as db:
        keys = await tables.ids(db)
    count = 0
    for key in keys:
        async with newer.reading() as db:
            row = await tables.by_id(db, key)
        if row and row.state:
            with suppress(RuleError, ValueError):  # That table may be why it is being restored.
                count += await _erased_posts(newer, backup, row)
                count += await _seats(await table_of(row), backup, row, now)
    return count + await _forgettings(newer, backup, now)


async def _erased_posts(newer: Database, backup: Services, row: TableRow) -> int:
    async with newer.reading() as db:
        erased = await journal.holding(db, row.id, 0, _ERASED, row.last_number)
    count = 0
    async with backup.database.writing() as db:
        for line in erased:
            old = await journal.one(db, row.id, line.number)
            if old and old.interaction_id == line.interaction_id and _ERASED not in old.entry:
                record = formats.load_record(line.entry, line.format)
                await post_records.store(db, row.id, line.number, record)
                count += 1
    return count


async def _seats(newer: AnyTable, backup: Services, newer_row: TableRow, now: int) -> int:
    """The GMs become those of the newer table, and one of them kicks whoever it has kicked."""
    async with backup.database.writing() as db:
        row = await tables.by_id(db, newer_row.id, lock=True)
        if row is None or not row.state:
            return 0
        table = await table_of(row)
        count = len(set(table.gms) - set(newer.gms))
        if count:
            for user in set(table.gms) - set(newer.gms):
                table.stepped_down[user] = row.last_number + 1
            table.gms = newer.gms
            table.stand_in_gms = newer.stand_in_gms
            table.names |= {user: newer.names[user] for user in newer.gms if user in newer.names}
            row = await transaction.save_quietly(db, row, table)
            await people.seat(db, row.id, table.names)
        for user in [each for each in newer.kicked if each not in table.kicked and table.gms]:
            gm = Caller(table.gms[0], table.names.get(table.gms[0], ""))
            call = Call(gm, Where(row.home_id, row.guild_id, at_home=True), now)
            kick = partial(membership.kick, member=Member(user, table.names.get(user, "Someone")))
            await transaction.apply(db, backup, await transaction.for_a_move(db, row, call), kick)
            row = await tables.by_id(db, row.id) or row
            count += 1
    return count


async def _forgettings(newer: Database, backup: Services, now: int) -> int:
    async with newer.reading() as db:
        receipts = await forgetting.receipts(db)
    async with backup.database.reading() as db:
        known = await forgetting.receipts(db)
        since = {receipt for receipt, at in receipts.items() if known.get(receipt) != at}
        users = await people.everyone(db) | await _bystanders(db) if since else set()
    count = 0
    for user in users:
        call = Call(Caller(user), Where(), now)
        for table in [key for key, mark in since if mark == forgetting.mark_of(user)]:
            count += 1
            if table == forgetting.EVERYWHERE:
                await forgetting.forget(backup, call)
            else:
                async with backup.heavy(user, long=False) as turn:
                    await forgetting.forget_at(backup, call, turn, table)
    marks = {mark for _table, mark in receipts}
    for user in await _nameless_in(newer, backup.database):
        if forgetting.mark_of(user) not in marks:
            count += 1
            await forgetting.forget(backup, Call(Caller(user), Where(), now))
    async with backup.database.writing() as db:
        for (table, mark), at in receipts.items():
            await forgetting.keep_receipt(db, table, mark, at)
    return count


async def _bystanders(db: Session) -> set[int]:
    """Also those who never played, but whom a table or its log names."""
    found: set[int] = set()
    for key in await tables.ids(db):
        row = await tables.by_id(db, key)
        if row is None or not row.state:
            continue
        with suppress(RuleError, ValueError):  # A damaged table mustn't stop the restore.
            found.update(references.found(await table_of(row), Kind.USER))
        for line in await journal.holding(db, key, 0, _USER, row.last_number):
            found.update(map(int, re.findall(_USER + r"(\d+)", line.entry)))
    return found


async def _nameless_in(newer: Database, backup: Database) -> set[int]:
    """Whose moves have lost their name. An earlier release left no other sign of forgetting."""
    found = set()
    async with newer.reading() as new_db, backup.reading() as old_db:
        for key in await tables.ids(old_db):
            for user, number in (await journal.first_of_each(old_db, key)).items():
                old = await journal.one(old_db, key, number)
                new = await journal.one(new_db, key, number)
                if user != NOBODY and old and new and (new.at, new.user_id) == (old.at, NOBODY):
                    found.add(user)
    return found
