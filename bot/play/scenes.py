"""What scenes need of the database: their list, their records, and ending one from outside it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.core import board
from bot.core.scenes import lifecycle, private_places, views
from bot.core.scenes.private_places import PrivateRecord
from bot.features.encounters import starting
from bot.play import door, journal_lines, large, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Closed, Loaded, Services, in_scene
from bot.play.transaction import Locked
from bot.rules import access, reactions, seen
from bot.rules.errors import RuleError
from bot.rules.table import HOME, MAIN, Place
from bot.store import journal, keyed, links, page_versions, tables
from bot.store.session import Session, StoreError

_LINES_AT_ONCE = 200


async def listed(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
        linked = await links.of_table(db, loaded.row.id)
    table = loaded.table
    act = loaded.viewer
    uses = {}
    for each in linked:
        if not each.private and call.is_as_open(each.channel_id, each.gate_id):
            uses[each.channel_id] = "Forum" if each.forum else "Chat"
        elif access.reads_everywhere(table, act):
            uses[each.channel_id] = "Private"
    row = loaded.row
    return Shown(row.id, await large.run(row.state, views.list_card, table, act, row.home_id, uses))


async def status(services: Services, call: Call) -> Played | Shown | tuple[int, int]:
    """Usually the table and the scene whose board is to be posted."""
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
    table = loaded.table
    act = loaded.viewer
    scene = loaded.table.selected
    if not board.belongs_here(table, act):
        return Shown(
            loaded.row.id, await large.run(loaded.row.state, board.private_board, table, act)
        )
    if scene != MAIN:
        stored = (await door.open_row(loaded.row, loaded.call)).table.scenes.get(scene)
        if stored is None or stored.lost:
            # A forum's post or an imported scene, which this is the first to use.
            return await transaction.play(services, call, lifecycle.first_use)
    return loaded.row.id, scene


async def start_encounter(services: Services, call: Call, ask: starting.Request) -> Played | Shown:
    key = call.interaction or 0
    move = partial(starting.start, ask=ask, key=key, agreed=False)
    answer = await transaction.play(services, replace(call, opponents=ask.named), move)
    if isinstance(answer, Shown):
        async with services.database.writing() as db:
            payload = ask.model_dump_json()
            await keyed.keep_prompt(db, key, answer.table, call.user, call.now, payload)
    return answer


async def start_as_offered(services: Services, call: Call, key: int) -> Played | Shown:
    async with services.database.reading() as db:
        payload = await keyed.prompt(db, key, call.user, call.now)
    if payload is None:
        raise RuleError(f"That offer lasts {keyed.PROMPT_DAYS} days. Use /encounter start again.")
    ask = starting.Request.model_validate_json(payload)
    return await transaction.play(
        services,
        replace(call, opponents=ask.named),
        partial(starting.start, ask=ask, key=key, agreed=True),
    )


async def end(services: Services, call: Call, which: str | int | None) -> Played | Shown:
    """This place's scene, or another by its name or id."""
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        if locked.table.closed:
            raise Closed
        previewed = isinstance(which, int)
        if isinstance(which, str):
            which = lifecycle.find(locked.table, locked.act(), which)
        asker = locked.act()
        if which is not None:
            lifecycle.existing(locked.table, asker, which)
            locked = replace(locked, call=in_scene(locked, which, locked.call).call)
        key = locked.table.selected
        if not previewed and key != MAIN and reactions.pending(locked.table):
            preview = partial(views.end_preview, key=key)
            card = await large.run(locked.before, seen.draw, locked.table, asker, preview)
            return Shown(locked.row.id, card)
        return await transaction.apply(db, services, locked, lifecycle.end)


async def move_here(services: Services, call: Call) -> Played | Shown:
    """A private scene's record goes with it."""
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        if locked.table.closed:
            raise Closed
        old = int(locked.act().answer("scene"))
        row = locked.row
        if private := lifecycle.existing(locked.table, locked.act(), old).private:
            await page_versions.reopen(db, row.id, old, call.channel)
        moved = await transaction.apply(db, services, locked, partial(lifecycle.move_here, old=old))
    if private:
        await _reopen(services, row.id, old, row.last_number, call.channel)
    return moved


async def _reopen(services: Services, table: int, channel: int, last: int, to: int | None) -> None:
    """In short transactions. What a failure leaves private, /scene reveal still offers."""
    with suppress(StoreError):
        for first in range(1, last + 1, _LINES_AT_ONCE):
            async with services.database.writing() as db:
                await journal.reopen(
                    db, table, channel, first, min(last, first + _LINES_AT_ONCE - 1), to
                )


async def note_deleted(
    services: Services, now: int, channel: int, parent: int | None
) -> list[Played]:
    """End the scenes of a deleted thread or channel, so that their casts aren't left there."""
    ended = []
    async with services.database.writing() as db:
        link = await links.at(db, parent or channel)
        await links.remove(db, channel)
        rows = await tables.reachable(db, parent or channel, None, lock=True)
        row = await tables.by_id(db, link.table_id, lock=True) if link else next(iter(rows), None)
        if row is None or row.home_id == channel:
            return []
        call = Call.unasked(row, now, Place(channel=HOME))
        first = await transaction.for_a_move(db, row, call)
        table = first.table
        keys = lifecycle.within(table, channel)
        if lifecycle.began_in(table, channel):
            keys.append(MAIN)
        for key in keys:
            locked = await Locked.of(in_scene(Loaded(row, table, call), key, call), first.cleared)
            played = await transaction.apply(
                db, services, locked, partial(lifecycle.place_deleted, channel=channel)
            )
            assert isinstance(played, Played)
            played.routing.channel = HOME
            played.routing.first_private = False
            ended.append(played)
            row = played.others[-1].row if played.others else played.row
    return ended


async def preview_reveal(services: Services, call: Call) -> Shown:
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
        access.require_gm(loaded.table, act := loaded.viewer, "reveal a private record")
        records = await _private_records(db, loaded)
    channel = int(act.answer("place")) if act.answer("place") else None
    return Shown(loaded.row.id, private_places.reveal_preview(loaded.table, act, records, channel))


async def reveal(services: Services, call: Call, channel: int, last: int) -> Played | Shown:
    async with services.database.reading() as db:
        record = private_places.record_of(
            await _private_records(db, await door.open_here(db, call)), channel
        )
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        await page_versions.reopen(db, locked.row.id, channel, None)
        move = partial(private_places.revealed, record=record)
        played = await transaction.apply(db, services, locked, move)
    await _reopen(services, locked.row.id, channel, min(last, locked.row.last_number), None)
    return played


async def _private_records(db: Session, loaded: Loaded) -> list[PrivateRecord]:
    """Newest first."""
    records = []
    for channel, count, last in await journal.private_places(db, loaded.row.id):
        act = loaded.act()
        if channel != act.channel and not access.reads_everywhere(loaded.table, act):
            continue
        row = await journal.one(db, loaded.row.id, last)
        scene = journal_lines.logged_from(row, loaded.table).record.scene if row else None
        name = scene.name if scene else f"the private play up to #{last}"
        records.append(PrivateRecord(channel, name, count, last))
    return sorted(records, key=lambda record: -record.last)


async def note_permissions(
    services: Services, now: int, channel: int, is_as_open: Callable[[int, int], bool]
) -> None:
    """A channel has changed. If players have lost sight of it, its scenes are private from now."""
    async with services.database.reading() as db:
        link = await links.at(db, channel)
    if link is None or is_as_open(channel, link.gate_id):
        return
    async with services.database.writing() as db:
        if row := await tables.by_id(db, link.table_id, lock=True):
            call = Call.unasked(row, now, Place(channel=HOME))
            table = (await transaction.for_a_move(db, row, call)).table
            for key in lifecycle.within(table, channel):
                table.scenes[key].private = True
            await transaction.save_quietly(db, row, table)
