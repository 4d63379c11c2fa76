"""The transaction: lock and load, drop a repeat, apply, revalidate, write, commit.

Nothing here talks to Discord, so no reply can hold the lock or rerun a move.
"""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.dice import stream
from bot.features.journal import history
from bot.features.storage import formats
from bot.features.table import lifecycle
from bot.features.time import timers
from bot.play.context import Call, Closed, Loaded, Services, load
from bot.rules.access import is_gm, require_gm
from bot.rules.cards import Card, Form
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.table import Act, AnyTable
from bot.store import journal, people, seeds, tables
from bot.store.journal import JournalRow, Snapshot
from bot.store.seeds import SeedRow
from bot.store.session import Session
from bot.store.tables import TableRow

Move = Callable[[AnyTable, Act], Entry | Card | Form]
"""A move that returns a card or form is asking for more, and nothing that it did is kept."""


class Repeated(Exception):
    """Discord has delivered an interaction again. The first delivery answered it."""


@dataclass(frozen=True, slots=True)
class Played:
    """A committed move."""

    row: TableRow
    number: int
    entry: Entry
    channel: int
    by_gm: bool
    changed: bool
    pictures: bool
    settled: frozenset[str]
    """The questions that it closed."""


@dataclass(frozen=True, slots=True)
class Shown:
    """An answer that changed nothing."""

    table: int
    what: Card | Form
    aside: Card | None = None
    """A private card to follow a public one."""
    pictures: bool = False


async def play(
    services: Services, call: Call, move: Move, *, if_closed: bool = False
) -> Played | Shown:
    async with services.database.writing() as db:
        loaded = await lock(db, call)
        if loaded.table.closed and not if_closed:
            raise Closed
        return await apply(db, services, call, loaded, move)


async def start(services: Services, call: Call, game: str, title: str | None) -> Played:
    act = call.act(1)
    table, entry = lifecycle.start(act, game, title)
    async with services.database.writing() as db:
        for row in await tables.reachable(db, call.channel, None, lock=True):
            await preflight(db, row, call)
            if not (earlier := Loaded.of(row).table).closed:
                raise RuleError(
                    f"{earlier.title} is already in play here. Use another channel or a thread, "
                    "or have its GM run /table close."
                )
            await tables.change(db, row.id, channel_id=None)
        state = formats.dump_table(table)
        row = await tables.create(db, call.guild or 0, call.channel, game, formats.FORMAT, state)
        entry.commitment = await plant_seed(db, row.id, act.number + 1)
        return await write(db, call, act, Loaded(row, table), entry)


async def delete(services: Services, call: Call) -> tuple[Loaded, bool]:
    """Returns what was deleted, and whether an earlier table has come back in its place."""
    async with services.database.writing() as db:
        loaded = await lock(db, call)
        require_gm(loaded.table, call.act(0), "delete the table")
        return loaded, await tables.remove(db, loaded.row)


async def lock(db: Session, call: Call) -> Loaded:
    loaded = await load(db, call, lock=True)
    return replace(loaded, seed=await preflight(db, loaded.row, call))


async def plant_seed(db: Session, table: int, first_number: int) -> str:
    """Retire the live seed, if there is one, and start another. Returns its commitment."""
    secret = secrets.token_bytes(stream.SEED_BYTES)
    commitment = stream.commitment(secret)
    await seeds.retire(db, table, first_number)
    await seeds.add(db, table, [SeedRow(first_number, table, commitment, secret.hex(), False)])
    return commitment


async def write(db: Session, call: Call, act: Act, loaded: Loaded, entry: Entry) -> Played:
    row, table = loaded.row, loaded.table
    state = table.model_dump_json()
    if changed := state != row.state:
        # Past this, its export could not be imported.
        if len(state) > max(formats.TABLE_SIZE_LIMIT, len(row.state)):
            raise RuleError("This table's sheets are as large as they can be. Start another.")
        formats.require_loadable(table, state)
    values = {"state": state, "format": formats.FORMAT} if changed else {}
    await tables.change(db, row.id, last_number=act.number, due_at=timers.next_due(table), **values)
    line = JournalRow(
        table_id=row.id,
        number=act.number,
        user_id=call.user,
        user_name=call.name,
        at=call.now,
        interaction_id=call.interaction,
        once=call.once,
        audience=entry.audience,
        drew_dice=act.dice.used,
        undone=False,
        format=formats.FORMAT,
        entry=formats.dump_entry(entry),
        dice=json.dumps(act.dice.drawn, separators=(",", ":")) if act.dice.drawn else None,
    )
    await journal.append(db, line, entry.about)
    if table.names.keys() != loaded.members:
        await people.seat(db, row.id, table.names)
    if changed and entry.undoable:
        before = Snapshot(act.number, row.format, row.state)
        await journal.keep_snapshot(db, row.id, before, history.UNDO_DEPTH)
    pictures, settled = (
        table.settings.pictures == "on",
        loaded.questions - timers.open_questions(table),
    )
    return Played(
        row, act.number, entry, call.channel, is_gm(table, act), changed, pictures, settled
    )


async def apply(
    db: Session, services: Services, call: Call, loaded: Loaded, move: Move
) -> Played | Shown:
    number = loaded.row.last_number + 1
    dice = stream.Stream(loaded.seed, loaded.row.id, number, call.interaction or 0)
    act = call.act(number, services.cup(dice.handful))
    result = move(loaded.table, act)
    if not isinstance(result, Entry):
        return Shown(loaded.row.id, result)
    timers.after_move(loaded.table, act, result)
    return await write(db, call, act, loaded, result)


async def preflight(db: Session, row: TableRow, call: Call) -> bytes:
    """Stop a repeat. Returns the live seed."""
    repeated, used, seed = await journal.preflight(db, row.id, call.interaction, call.once)
    if repeated:
        raise Repeated
    if used:
        raise stale("That button has already been used, and it only counts once.")
    return seed
