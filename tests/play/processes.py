"""Real processes making moves on one table, for the tests that kill them or race them."""

import asyncio
import multiprocessing
import random
import time
from itertools import count

from bot.features.table.settings import change_setting
from bot.games.subsume import checks, creation
from bot.play import history, timers, transaction
from bot.play.context import Call, Services, load
from bot.rules import tokens
from bot.store import journal, snapshots
from bot.store.database import Database

GM = 1
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__, "bot.store.postgres"])


def call(interaction=None, user=GM):
    return Call(channel=1, now=0, user=user, interaction=interaction)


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
    await transaction.play(services, call(), lambda t, a: checks.check(t, a, ask=True))


async def fire_timers(services, pipe):
    fired = 0
    while await timers.fire(services, 10**6):
        pass
    while claimed := await timers.claim_announcement(services, 10**6):
        await timers.announced(services, claimed[0])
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
    changes = [change for row in rows for change in history.record(row).entry.changes]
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
    """Returns how many moves were acknowledged in all."""
    with_services(url, set_table)
    total = 0
    for _ in range(times):
        process, pipe = start(url, play, None)
        acknowledged = [pipe.recv()]
        time.sleep(rng.uniform(0, 0.08))
        process.kill()
        process.join()
        acknowledged += drain(pipe)
        assert process.exitcode == -9
        assert acknowledged[-1] <= with_services(url, audit) <= acknowledged[-1] + 1
        total += len(acknowledged)
    return total
