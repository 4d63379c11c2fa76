"""Real processes making moves on one table, for the tests that kill them or race them."""

import asyncio
import random
import time
from dataclasses import replace
from itertools import count

from bot.core.table.settings import change_setting
from bot.games.subsume import checks, creation
from bot.play import (
    journal_lines,
    receipts,
    table_export,
    table_import,
    timers,
    transaction,
)
from bot.play.context import Call, Services
from bot.play.loading import load
from bot.rules import tokens
from bot.rules.situation import Caller, Where
from bot.store import journal, people, snapshots, tables
from bot.store.database import Database
from tests.forked import PROCESSES

GM, IMPORTED = 1, 120


def call(interaction=None, user=GM):
    return Call(Caller(user), Where(1), 0, interaction=interaction)


def with_services(url, work, *args):
    async def run():
        services = Services(Database(url))
        try:
            return await work(services, *args)
        finally:
            await services.database.close()

    return asyncio.run(run())


async def set_table(services):
    await services.database.migrate()
    await transaction.start(services, call(), "subsume", None)
    for user, name in ((GM, "Ann"), (2, "Ben")):
        await transaction.play(
            services, call(user=user), lambda t, a, n=name: creation.fall(t, a, n, "A,B,C,D,E")
        )


async def play_and_import(services, pipe, content):
    """While moves are made, a file is imported over and over in another channel."""

    async def download():
        return content

    async def bring_in():
        while True:
            there = replace(call(key := random.getrandbits(62)), where=Where(2))
            await table_import.preview(services, there, len(content), download)
            await table_import.confirm(services, replace(there, interaction=key + 1), key)

    await asyncio.gather(play(services, pipe, None), bring_in())


async def file_to_import(services):
    """Long enough to take two transactions."""
    for _ in range(IMPORTED - 3):
        await transaction.play(services, call(), lambda t, a: tokens.give(t, a, "Storyteller", 1))
    return (await table_export.export(services, call(), 2**20)).what.file[1]


async def audit_imports(services):
    """Every imported table that can be reached is whole. Returns how many there are."""
    async with services.database.reading() as db:
        rows = [await tables.by_id(db, each) for each in await people.tables_of(db, GM)]
        copies = [row for row in rows if row.home_id == 2]
        for row in copies[-3:]:
            lines = await journal.between(db, row.id, 1, 2**31 - 1)
            assert len(lines) == row.last_number == IMPORTED + 1
        assert len(await tables.reachable(db, 2, None)) == bool(copies)
    return len(copies)


async def play(services, pipe, limit):
    """Each move is acknowledged down the pipe once it is committed."""
    for turn in range(limit) if limit else count():
        move = (
            (lambda t, a: tokens.give(t, a, "Storyteller", 1))
            if turn % 2
            else (lambda t, a: checks.check(t, a, "a, b, c"))
        )
        played = await transaction.play(services, call(random.getrandbits(62)), move)
        pipe.send(played.number)


async def ask_the_table(services):
    await transaction.play(services, call(), lambda t, a: change_setting(t, a, "reaction", "12"))
    await transaction.play(services, call(), lambda t, a: change_setting(t, a, "remind", "off"))
    asked = await transaction.play(services, call(), lambda t, a: checks.check(t, a, ask=True))
    await receipts.report(services, asked, {}, 0)


async def fire_timers(services, pipe):
    fired = 0
    while await timers.fire(services, 10**6):
        pass
    while claimed := await receipts.claim(services, 10**6):
        await receipts.report(services, claimed, {}, 10**6)
        fired += 1
    pipe.send(fired)


async def audit(services):
    """Check that state, journal and snapshots tell one story. Returns the last journal number."""
    async with services.database.reading() as db:
        loaded = await load(db, call())
        rows = await journal.between(db, loaded.row.id, 1, 2**31 - 1)
        kept = await snapshots.of_scene(db, loaded.row.id, 0)
    assert [row.number for row in rows] == list(range(1, loaded.row.last_number + 1))
    assert kept[0][0] == loaded.row.last_number
    bank = 0
    changes = [
        change
        for row in rows
        for change in journal_lines.logged_from(row, loaded.table).record.changes
    ]
    for change in (each for each in changes if each.label == "Storyteller"):
        assert change.before == bank
        bank = change.after
    assert bank == loaded.table.bank.count
    return loaded.row.last_number


def start(url, work, *args):
    ours, theirs = PROCESSES.Pipe(duplex=False)
    process = PROCESSES.Process(target=with_services, args=(url, work, theirs, *args))
    process.start()
    theirs.close()
    return process, ours


def drain(pipe):
    received = []
    while True:
        try:
            received.append(pipe.recv())
        except EOFError:
            return received


def kill_repeatedly(url, times, rng):
    """Returns how many moves were acknowledged in all, and how many imports finished."""
    with_services(url, set_table)
    total, content = 0, with_services(url, file_to_import)
    for _ in range(times):
        process, pipe = start(url, play_and_import, content)
        acknowledged = [pipe.recv()]
        time.sleep(rng.uniform(0, 0.4))
        process.kill()
        process.join()
        acknowledged += drain(pipe)
        assert process.exitcode == -9
        assert acknowledged[-1] <= with_services(url, audit) <= acknowledged[-1] + 1
        total, imports = total + len(acknowledged), with_services(url, audit_imports)
    return total, imports
