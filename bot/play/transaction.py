"""The transaction: lock and load, drop a repeat, apply, revalidate, write, commit.

Nothing here talks to Discord, so no reply can hold the lock or rerun a move.
"""

import json
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import partial

from bot.core import board, consequences, growth, timers, trial
from bot.core.journal import undo
from bot.core.scenes import casting, changes, sharing
from bot.core.scenes.lifecycle import began_in
from bot.core.storage import formats, whole_tables
from bot.core.table import lifecycle, membership, setting_up
from bot.core.table.server import ServerRules
from bot.dice import stream
from bot.play import large, outbox, retention
from bot.play.answers import Played, Routing, Shown
from bot.play.context import Call, Closed, Loaded, Services, in_scene, require_offered
from bot.play.loading import load, table_of
from bot.rules import seen
from bot.rules.access import is_gm, require_gm
from bot.rules.cards import Button, Card, Form
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.hours import QuietHours
from bot.rules.record import InScene, Record
from bot.rules.situation import NOBODY
from bot.rules.table import HOME, MAIN, Act, AnyTable, Place
from bot.rules.text import counted
from bot.store import boards, journal, keyed, links, people, seeds, snapshots, tables
from bot.store.boards import Posted
from bot.store.journal import JournalRow
from bot.store.preflight import read_preflight
from bot.store.seeds import SeedRow
from bot.store.session import Session
from bot.store.snapshots import Snapshot
from bot.store.tables import TableRow

Move = Callable[[AnyTable, Act], Entry | Card | Form]
"""A move that returns a card or form is asking for more, and nothing that it did is kept."""


class Repeated(Exception):
    """Discord has delivered an interaction again. The first delivery answered it."""


@dataclass(frozen=True, slots=True)
class Cleared:
    """What a move is made with, once it is known to be no repeat."""

    seed: bytes = field(default=b"", repr=False)
    hours: dict[int, QuietHours] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Locked(Loaded):
    """A table under its lock, with what it was like before the move."""

    cleared: Cleared
    before: str
    scenes: frozenset[int]
    members: frozenset[int]
    questions: frozenset[str]

    @classmethod
    async def of(cls, loaded: Loaded, cleared: Cleared | None = None) -> "Locked":
        table = loaded.table
        return cls(
            loaded.row,
            table,
            loaded.call,
            cleared or Cleared(),
            await large.run(loaded.row.state, table.model_dump_json),
            frozenset(table.scenes),
            frozenset(table.names),
            timers.open_questions(table),
        )


async def play(
    services: Services, call: Call, move: Move, *, if_closed: bool = False
) -> Played | Shown:
    async with services.database.writing() as db:
        locked = await lock(db, call)
        if locked.table.closed and not if_closed:
            raise Closed
        try:
            return await apply(db, services, locked, move)
        except sharing.WouldShare as question:

            def once_allowed(tap: Call) -> Awaitable[Played | Shown]:
                again = replace(call, who=tap.who, now=tap.now, typed=())
                return play(services, again, move, if_closed=if_closed)

            key = call.interaction or 0
            services.held.keep(call.user, key, once_allowed)
            question.buttons += [
                Button("Show everyone", "share", (key,)),
                Button("Cancel", "cancel"),
            ]
            raise


async def start(services: Services, call: Call, game: str, title: str | None) -> Played:
    call = call.as_home()
    table, entry = lifecycle.start(call.act(1), game, title)
    require_offered(call, table.game)
    entry.aside = seen.draw(table, call.act(1), setting_up.card)
    async with services.database.writing() as db:
        await make_room(db, call)
        row = await tables.create(db, call.where.guild or 0, call.channel, game, formats.FORMAT, "")
        await tables.change(db, row.id, parent_id=call.where.parent)
        entry.commitment = await plant_seed(db, row.id, 2)
        return await write(db, await Locked.of(Loaded(row, table, call)), call.act(1), entry)


async def make_room(db: Session, call: Call) -> None:
    """For a table to open here. A closed one is put away."""
    await require_may_open(db, call)
    for row in await tables.reachable(db, call.channel, None, lock=True):
        await preflight(db, row, call)
        if not (earlier := await table_of(row)).closed:
            require_offered(call, row.game)
            raise RuleError(
                f"{earlier.title} is already in play here. Use another channel or a thread, "
                "or have its GM run /table close."
            )
        await tables.change(db, row.id, channel_id=None)


async def require_may_open(db: Session, call: Call) -> None:
    if not call.who.manages_server:
        (await rules_of(db, call.where.guild or 0)).require(
            call.who.roles, {call.channel, call.where.parent}
        )
    await _require_no_scene_here(db, call)
    if await links.at(db, call.channel):
        raise RuleError(
            "This channel is linked to a table. Use a thread or another channel, "
            "or unlink it first: /table link with remove."
        )


async def _require_no_scene_here(db: Session, call: Call) -> None:
    """Its players would reach the new table in place of their own."""
    parent = call.where.parent
    if parent is None:
        return
    link = await links.at(db, parent)
    rows = (
        [await tables.by_id(db, link.table_id)]
        if link
        else await tables.reachable(db, parent, None)
    )
    for row in filter(None, rows):
        table = await table_of(row)
        in_use = call.channel in table.scenes or began_in(table, call.channel)
        in_use = in_use or await journal.any_private(db, row.id, call.channel)
        if in_use and not table.closed and call.user not in table.gms:
            raise RuleError("Another table plays in this thread. Open a new thread.")


async def rules_of(db: Session, guild: int) -> ServerRules:
    return ServerRules.model_validate_json(await keyed.fact(db, f"server {guild}") or "{}")


async def delete(services: Services, call: Call) -> tuple[Card, list[Posted]]:
    """Returns the card that says so, and the boards to take down."""
    async with services.database.writing() as db:
        locked = await lock(db, call)
        require_gm(locked.table, locked.act(), "delete the table")
        posted = list((await boards.of_table(db, locked.row.id)).values())
        earlier = await tables.remove(db, locked.row)
    await retention.sweep_after_deleting(services)
    return lifecycle.deleted(locked.table, earlier, locked.cleared.seed), posted


async def lock(db: Session, call: Call) -> Locked:
    loaded = await load(db, call, lock=True)
    membership.require_welcome(loaded.table, loaded.act())
    if call.where.parent and call.channel == loaded.row.home_id:
        # The first release didn't record which channel a table's thread is in.
        await tables.change(db, loaded.row.id, parent_id=call.where.parent)
    return await Locked.of(loaded, await preflight(db, loaded.row, loaded.call))


async def for_a_move(db: Session, row: TableRow, call: Call) -> Locked:
    """Of a table whose row is locked already."""
    return await Locked.of(Loaded(row, await table_of(row), call), await preflight(db, row, call))


async def preflight(db: Session, row: TableRow, call: Call) -> Cleared:
    """Stop a repeat."""
    found = await read_preflight(db, row.id, call.interaction, call.once)
    if found.is_repeated:
        raise Repeated
    if found.button_is_used:
        raise stale("That button has already been used, and it only counts once.")
    hours = {
        each.user_id: QuietHours(each.zone, each.quiet_from, each.quiet_until)
        for each in found.quiet
    }
    return Cleared(found.seed, hours)


async def plant_seed(db: Session, table: int, first_number: int) -> str:
    """Retire the live seed, if there is one, and start another. Returns its commitment."""
    secret = secrets.token_bytes(stream.SEED_BYTES)
    commitment = stream.commitment(secret)
    await seeds.retire(db, table, first_number)
    await seeds.add(db, table, [SeedRow(first_number, table, commitment, secret.hex(), False)])
    return commitment


async def apply(db: Session, services: Services, locked: Locked, move: Move) -> Played | Shown:
    act = _act(services, locked)
    scene = locked.table.selected
    try:
        spare = partial(as_it_was, locked, scene)
        result = await large.run(locked.before, trial.attempt, locked.table, act, move, spare)
    except RuleError as refusal:
        raise casting.with_directions(locked.table, act, refusal) from None
    if not isinstance(result, Entry):
        return Shown(locked.row.id, result)
    if result.speech and not result.speech.added:
        await _require_may_post(db, locked.row.id, locked.call, bool(result.speech.files))
    if act.private and locked.call.typed and not result.for_all:
        check = sharing.require_kept_private
        await large.run(locked.before, lambda: check(spare(), locked.table, locked.call.typed))
    done = {locked.table.selected}
    if scene not in (MAIN, *locked.table.scenes):
        done = set()  # Its scene is gone, and the main one's news belongs in the main one.
    else:
        await large.run(locked.before, consequences.after_move, locked.table, act, result)
    played = await write(db, locked, act, result)
    others: list[Played] = []
    row = played.row
    for other in sorted(played.routing.touched & ({MAIN, *locked.table.scenes} - done)):
        followed = await _follow(db, services, replace(locked, row=row), other)
        if isinstance(followed, Played):
            others.append(followed)
        row = followed.row if isinstance(followed, Played) else followed
    return replace(played, others=tuple(others))


def as_it_was(locked: Locked, scene: int) -> AnyTable:
    table = type(locked.table).model_validate_json(locked.before)
    table.selected = scene
    return table


async def _require_may_post(db: Session, table: int, call: Call, has_files: bool) -> None:
    """A post is the bot's message, so Discord holds it to none of its author's limits."""
    if not call.who.may_write or (has_files and not call.who.may_attach):
        what = "attach files" if call.who.may_write else "send messages"
        raise RuleError(f"You can't {what} in this channel, so I won't for you. Ask an admin.")
    last = await people.last_posted(db, table, call.channel, call.user) if call.who.slow_mode else 0
    if last and (wait := last + call.who.slow_mode - call.now) > 0:
        left = counted(wait, "second") if wait < 120 else counted(-(-wait // 60), "minute")
        raise RuleError(f"This channel is in slow mode. You can post again in {left}.")


async def _follow(db: Session, services: Services, moved: Locked, scene: int) -> Played | TableRow:
    """A change to a shared sheet can end a turn or a round in another scene."""
    play = moved.table.stowed[scene]
    has_players = any(each.owner and each.scene == scene for each in moved.table.characters)
    if not (play.encounter or play.asked or has_players or scene == MAIN):
        return moved.row
    call = Call.unasked(moved.row, moved.call.now, Place(channel=HOME))
    locked = await Locked.of(in_scene(moved, scene, call), moved.cleared)
    act = _act(services, locked)
    entry = Entry(headline="Play moves on", minor=True, quiet=True)
    blank = entry.model_copy(deep=True)
    await large.run(locked.before, consequences.after_move, locked.table, act, entry)
    if await large.run(locked.before, locked.table.model_dump_json) == locked.before:
        return moved.row
    is_as_asked = timers.open_questions(locked.table) == locked.questions
    if entry == blank and is_as_asked and not timers.has_an_order_due(locked.table):
        return await save_quietly(db, moved.row, locked.table)
    entry.undoable = bool(entry.changes or entry.secrets)
    return await write(db, locked, act, entry)


def _act(services: Services, locked: Locked) -> Act:
    row = locked.row
    interaction = locked.call.interaction or 0
    dice = stream.Stream(locked.cleared.seed, row.id, row.last_number + 1, interaction)
    return replace(locked.act(services.cup(dice.handful)), hours=locked.cleared.hours)


async def write(db: Session, locked: Locked, act: Act, entry: Entry) -> Played:
    table = locked.table
    scene = locked.table.selected
    # Not every entry has been through `after_move`, such as one that ends its own scene.
    consequences.veil(table, act, entry)
    membership.after_move(table, act, entry, len(locked.members))
    private_to = None if entry.for_all else act.private_to
    if scene != MAIN and not entry.for_all:
        entry.scene = InScene(id=scene, name=table.scenes[scene].name)
    first_private = private_to is not None and not await journal.any_private(
        db, locked.row.id, private_to
    )
    row = await _write_table(db, locked, act)
    record = entry.record()
    logged = record.model_copy(update={"audience": "gm"}) if entry.off_the_record else record
    await journal.append(db, _line(row, locked.call, act, logged, private_to), record.about)
    changed = growth.is_a_change(locked.before, row.state)
    touched = {MAIN}
    if (changed or entry.outside) and entry.undoable:
        change = Snapshot(act.number, scene, formats.FORMAT, locked.before, row.state)
        await snapshots.keep(db, row.id, change, undo.DEPTH)
    for ended in locked.scenes - table.scenes.keys():
        await snapshots.prune(db, row.id, ended, 0)
    if changed and (locked.scenes or table.scenes):
        touched = await large.run(row.state, changes.touched, locked.before, row.state)
    routing = Routing(
        channel=act.channel,
        private=act.private,
        scene=scene,
        board_channel=board.channel_for(table, act),
        touched=frozenset(touched if changed else ()),
        settled=locked.questions - timers.open_questions(table),
        pictures=table.settings.pictures == "on",
        by_gm=is_gm(table, act),
        first_private=first_private,
        made_at=act.now,
        actor=NOBODY if entry.by_order else act.user,
        orders_follow=timers.has_an_order_due(table),
    )
    played = Played(
        row=row,
        number=act.number,
        record=record,
        announcement=entry.announcement(),
        routing=routing,
    )
    if entry.asked:
        await outbox.add(db, played, act.now + outbox.LEASE_SECONDS)
    return played


async def save_quietly(db: Session, row: TableRow, table: AnyTable) -> TableRow:
    """Store a change that is no move, and so has no line in the journal."""
    state = await large.run(row.state, whole_tables.dump_table, table)
    if state != row.state:
        due = None if row.channel_id is None else timers.next_due(table)
        await tables.change(db, row.id, state=state, format=formats.FORMAT, due_at=due)
    return row._replace(state=state, format=formats.FORMAT)


async def _write_table(db: Session, locked: Locked, act: Act) -> TableRow:
    row = locked.row
    table = locked.table
    state = await large.run(locked.before, table.model_dump_json)
    values = {}
    if state != row.state:
        # Past this, its export could not be imported.
        if len(state) > max(formats.TABLE_SIZE_LIMIT, len(locked.before)):
            raise RuleError("This table's sheets are as large as they can be. Start another.")
        await large.run(state, whole_tables.require_loadable, table, state)
        values = {"state": state, "format": formats.FORMAT}
    await tables.change(db, row.id, last_number=act.number, due_at=timers.next_due(table), **values)
    if table.names.keys() != locked.members or not row.state:
        await people.seat(db, row.id, table.names)
    return row._replace(state=state, format=formats.FORMAT, last_number=act.number)


def _line(
    row: TableRow, call: Call, act: Act, record: Record, private_to: int | None
) -> JournalRow:
    return JournalRow(
        table_id=row.id,
        number=act.number,
        user_id=call.user,
        user_name=call.name,
        at=call.now,
        interaction_id=call.interaction,
        once=call.once,
        audience=record.audience,
        drew_dice=act.dice.used,
        undone=False,
        format=formats.FORMAT,
        entry=formats.dump_record(record),
        dice=json.dumps(act.dice.drawn, separators=(",", ":")) if act.dice.drawn else None,
        place=None if act.private and private_to is None else act.channel,
        private_to=private_to,
    )
