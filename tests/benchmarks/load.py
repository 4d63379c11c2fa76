"""Moves from transaction to embed: uv run python -m tests.benchmarks.load [SECONDS]"""

import asyncio
import importlib
import random
import resource
import sys
import time
from contextlib import suppress
from functools import partial
from itertools import count
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import aiosqlite

import data
from bot.app import calm_the_collector, create_bot
from bot.core.pages import PAGE_LIMIT, TOTAL_LIMIT, Page
from bot.features.notes.notes import Note
from bot.features.oracles.oracles import Oracle
from bot.games.dnd import creation as dnd
from bot.games.dnd import typed as dnd_typed
from bot.games.ruleset.freeform import creation as freeform
from bot.games.ruleset.play import typed_move
from bot.games.subsume import checks, creation
from bot.play import boards, history, shelves, transaction
from bot.play.context import Call
from bot.play.door import look
from bot.rules import characters, damage, rolls, tokens
from bot.rules.errors import RuleError
from bot.rules.references import Origin
from bot.rules.situation import Caller, Where
from bot.store.schema import metadata
from bot.ui.delivery import announcement
from bot.ui.embeds import draw
from bot.ui.suggestions import choices

TABLES, RATE, GM = 10_000, 100, 1
INTERACTIONS = count(10**18)
MOVES = [
    lambda table, act: checks.check(table, act, "echo, climbing", "physical", "climbs"),
    lambda table, act: tokens.give(table, act, "Hero 0", 1),
    lambda table, act: (damage.heal if table.characters[1].sheet.damage else damage.harm)(
        table, act, "Hero 1", 1, "mental"
    ),
    lambda table, act: rolls.at_table(table, act, "1d20+5"),
]


def call(channel, user=GM):
    return Call(Caller(user, "Ann"), Where(channel, guild=1), 0, interaction=next(INTERACTIONS))


async def move(services, channel, which):
    played = await transaction.play(services, call(channel), MOVES[which % len(MOVES)])
    announcement(played).to_send()
    return played


async def status(services, table):
    draw((await boards.current(services, table, [0]))[0].card, table).embed.to_dict()


async def log(services, channel, who=None):
    draw((await history.log(services, call(channel), who)).what, channel).embed.to_dict()


async def complete(services, channel):
    choices("e", (await look(services, call(channel), checks.typed_names))[1], many=True)


async def open_table(services, channel, heroes):
    """With enough play behind it that the document has reached its usual size."""
    await transaction.start(services, call(channel), "subsume", None)
    for number in range(heroes):
        lists = (
            "Echo, Rust, Door, Moth, Salt",
            "Gran, Boss, Dog",
            "Tills, Vans, Maps",
            "Climbing, Chess, Darts",
        )
        await transaction.play(
            services,
            call(channel, GM + number),
            lambda t, a, n=number, ls=lists: creation.fall(t, a, f"Hero {n}", *ls),
        )
    for which in range(60):
        played = await move(services, channel, which)
    return played


async def sql(services, statement):
    async with services.database.backend.exclusive() as connection:
        await connection.exec_driver_sql(statement)


async def clone(services, table, counted, values, where):
    """Copy one row many times in SQL. Building them by moves would take many minutes."""
    names = [column.name for column in metadata.tables[table].columns]
    swapped = dict.fromkeys(counted, "n") | {"interaction_id": "NULL"}
    await sql(
        services,
        f"WITH RECURSIVE ns(n) AS (SELECT {values[0]} UNION ALL "
        f"SELECT n + 1 FROM ns WHERE n < {values[-1]}) "
        f"INSERT INTO {table} ({', '.join(names)}) "
        f"SELECT {', '.join(swapped.get(name, name) for name in names)} "
        f"FROM ns, (SELECT * FROM {table} WHERE {where}) AS original",
    )


async def fill_up(services):
    """Tables 4 and up are copies of the first."""
    copies = range(4, TABLES + 4)
    await clone(services, "tables", ("id", "home_id", "channel_id"), copies, "id = 1")
    await clone(services, "seeds", ("table_id",), copies, "table_id = 1")
    if services.database.url.startswith("postgres"):
        await sql(services, f"SELECT setval(pg_get_serial_sequence('tables', 'id'), {copies[-1]})")


async def lengthen(services, played, length, like=7):
    """With copies of one line, each of them about the second character."""
    table, numbers = played.row.id, range(played.number + 1, length + 1)
    for name, where in (("journal", f"number = {like}"), ("subjects", "character_id = 3")):
        await clone(services, name, ("number",), numbers, f"table_id = {table} AND {where} LIMIT 1")
    await sql(services, f"UPDATE tables SET last_number = {length} WHERE id = {table}")


async def timed(work):
    start = time.perf_counter()
    await work
    return time.perf_counter() - start


async def steady(services, seconds):
    """Open loop: each wait is counted from when the move was due, not from when it began."""
    waits, start, running = {"move": [], "autocomplete": []}, time.perf_counter(), set()

    async def one(kind, due, work):
        await work
        waits[kind].append(time.perf_counter() - due)

    async def move_and_board(channel, which):
        await move(services, channel, which)
        await status(services, channel)

    for tick in range(RATE * seconds):
        due, channel = start + tick / RATE, random.randint(4, TABLES + 3)
        await asyncio.sleep(due - time.perf_counter())
        for job in (
            one("move", due, move_and_board(channel, tick)),
            one("autocomplete", due, complete(services, channel)),
        ):
            running.add(task := asyncio.create_task(job))
            task.add_done_callback(running.discard)
    await asyncio.gather(*running)
    for kind, found in waits.items():
        print(
            f"{len(found):,} of {kind}: median {median(found) * 1e3:.1f} ms, "
            f"99% within {quantiles(found, n=100)[98] * 1e3:.1f} ms"
        )
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


async def peak(services, folder, document):
    async with aiosqlite.connect(f"{folder}/bare.db", isolation_level=None) as db:
        await db.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
            "CREATE TABLE t (id INTEGER PRIMARY KEY, state);"
            "CREATE TABLE j (id INTEGER PRIMARY KEY, state)"
        )
        await db.execute("INSERT INTO t VALUES (1, ?)", (document,))

        async def bare():
            for number in range(200):
                await db.execute("BEGIN IMMEDIATE")
                ((state,),) = await db.execute_fetchall("SELECT state FROM t WHERE id = 1")
                await db.execute(
                    "UPDATE t SET state = ? WHERE id = 1", (f"{number:04}{state[4:]}",)
                )
                await db.execute("INSERT INTO j (state) VALUES (?)", (state[:400],))
                await db.commit()

        async def client(channel):
            for which in range(20):
                await move(services, channel, which)

        turns = [
            (await timed(bare()), await timed(asyncio.gather(*map(client, range(4, 14)))))
            for _ in range(15)
        ]
    theirs, ours = (200 / median(times) for times in zip(*turns, strict=True))
    print(f"peak {ours:.0f} moves a second, bare aiosqlite {theirs:.0f}: ratio {ours / theirs:.2f}")


async def compare(services, title, base, other):
    jobs = {
        "moves": lambda channel: asyncio.gather(*(move(services, channel, n) for n in range(4))),
        "/log": lambda channel: log(services, channel),
        "/log who": lambda channel: log(services, channel, "Hero 1"),
        "the board": lambda channel: status(services, channel),
    }
    ratios = []
    for name, job in jobs.items():
        turns = [(await timed(job(base)), await timed(job(other))) for _ in range(60)]
        first, second = map(median, zip(*turns, strict=True))
        ratios.append(f"{name} {second / first:.2f}")
    print(f"{title}: {', '.join(ratios)} times as long")


async def players(services):
    """A player's move is first tried on their own copy of the table."""

    async def check(user):
        announcement(await transaction.play(services, call(7, user), MOVES[0])).to_send()

    turns = [(await timed(check(GM)), await timed(check(GM + 1))) for _ in range(200)]
    gms, theirs = map(median, zip(*turns, strict=True))
    print(f"a player's check: {theirs * 1e3:.1f} ms, {theirs / gms:.2f} times the GM's")


async def rulesets(services):
    """Each one's sample roll, at a table of five, against a Subsume check."""

    async def play(channel, move, user=GM):
        announcement(await transaction.play(services, call(channel, user), move)).to_send()

    for channel, key in enumerate(data.rulesets(), TABLES + 10):
        sample = importlib.import_module(f"tests.samples.{key}")
        await transaction.start(services, call(channel), key, None)
        for number in range(5):
            ((_command, options),) = sample.player(f"Hero {number}")
            await play(channel, partial(freeform.create, **options), GM + number)
        turns = []
        for turn in range(200):
            roll = partial(typed_move.move, **sample.ROLL[1], modifier=turn % 5)
            turns.append((await timed(play(6, MOVES[0])), await timed(play(channel, roll))))
        check, ours = map(median, zip(*turns, strict=True))
        print(f"a move in {key}: {ours * 1e3:.1f} ms, {ours / check:.2f} times a Subsume check")


async def fifth_edition(services):
    """An attack at an Ogre, at a table of five, against a Subsume check."""

    async def play(channel, move, user=GM):
        announcement(await transaction.play(services, call(channel, user), move)).to_send()

    channel = TABLES + 9
    await transaction.start(services, call(channel), "dnd", None)
    for number, kind in enumerate(("Fighter", "Wizard", "Cleric", "Rogue")):
        await play(channel, partial(dnd.create, name=kind, stats=f"{kind} 5"), GM + 1 + number)
    ogre = partial(dnd.create, name="Ogre", stats="Ogre", npc=True)
    await transaction.play(services, call(channel), ogre)
    turns = []
    for turn in range(200):
        blow = partial(dnd_typed.attack, using="Longsword", target="Ogre", why=f"Blow {turn}")
        turns.append((await timed(play(6, MOVES[0])), await timed(play(channel, blow, GM + 1))))
        with suppress(RuleError):
            await play(channel, partial(damage.heal, who="Ogre", amount=99))
    check, ours = map(median, zip(*turns, strict=True))
    print(f"an attack in dnd: {ours * 1e3:.1f} ms, {ours / check:.2f} times a Subsume check")


async def fill_shelf(services, table):
    """As many notes and random tables as are allowed, and as large together."""
    note = Note(lines=[(GM, "x" * 79)] * 50).model_dump_json()
    size = (TOTAL_LIMIT // PAGE_LIMIT - len(note)) // 100 - 12
    oracle = Oracle(
        dice="1d100", rows=[(n, n, "x" * size) for n in range(1, 101)]
    ).model_dump_json()
    kept = [
        (Page(2 * n + (kind == "note"), kind, f"Page {n}", Origin(author=GM), version=1), body)
        for n in range(PAGE_LIMIT)
        for kind, body in (("note", note), ("oracle", oracle))
    ]
    async with services.database.writing() as db:
        await shelves.keep(db, table, kept)


async def main(seconds):
    with TemporaryDirectory() as folder:
        file = f"{folder}/load.db"
        async with create_bot(f"sqlite:///{file}") as bot:
            services = bot.services
            await services.database.migrate()
            calm_the_collector()
            await bot.load_cogs()
            last = await open_table(services, 1, 5)
            document = last.row.state
            await lengthen(services, await open_table(services, 2, 5), 100_000)
            await open_table(services, 3, characters.IN_PLAY_LIMIT)
            await fill_up(services)
            print(f"{TABLES:,} tables of 5 characters, each a document of {len(document):,} bytes")
            await steady(services, seconds)
            await peak(services, folder, document)
            await compare(services, "100,000 journal entries against 66", 1, 2)
            await compare(services, "50 characters against 5", 1, 3)
            await players(services)
            await rulesets(services)
            await fifth_edition(services)
            await fill_shelf(services, 5)
            await compare(services, "500 notes and 500 random tables against none", 4, 5)


if __name__ == "__main__":
    asyncio.run(main(int(next(iter(sys.argv[1:]), 60))))
