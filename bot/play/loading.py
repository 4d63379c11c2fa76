"""Finding the table that a call is about, and loading all of it.

This is for code that changes a table. Anything that shows one goes through `door`, and
import-linter holds it to that.
"""

from dataclasses import replace

from bot.core.scenes import lifecycle
from bot.core.storage import whole_tables
from bot.play import large
from bot.play.context import Call, Loaded, NoTable, require_offered
from bot.rules import opponents
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of, games
from bot.rules.table import HOME, MAIN, AnyTable, Place
from bot.rules.text import fold
from bot.store import boards, library, links, macros, tables
from bot.store.session import Session
from bot.store.tables import TableRow


async def table_of(row: TableRow) -> AnyTable:
    return await large.run(row.state, whole_tables.load_table, row.game, row.state, row.format)


async def load(db: Session, call: Call, *, lock: bool = False) -> Loaded:
    rows = await tables.reachable(db, call.channel, call.where.parent, lock=lock)
    link = None
    if not any(call.table in (None, 0, row.id) for row in rows):
        link = await links.at(db, call.where.parent or call.channel)
        linked = link and await tables.by_id(db, link.table_id, lock=lock)
        if linked:
            rows.append(linked)
    if not rows:
        raise NoTable
    row = next((row for row in rows if call.table in (None, 0, row.id)), None)
    if row is None:
        raise stale("That button belongs to an earlier table.")
    if link:
        call = _through(link, call, to_play=lock)
    table = await table_of(row)
    require_offered(call, row.game)
    if call.game and call.game != games()[row.game].package:
        playing = game_of(table)
        raise RuleError(
            f"This table plays {playing.title}, not {games()[call.game].title}. "
            + (
                f"Its commands are under /{playing.key}."
                if playing.key == playing.package
                else "Use /move."
            )
        )
    at_home = call.channel == row.home_id
    scene = table.scenes.get(call.channel)
    private = not at_home and (call.where.private or bool(scene and scene.private))
    call = replace(call, where=replace(call.where, at_home=at_home, private=private))
    if call.needs_macros:
        call = replace(call, macros=await macros.of_user(db, call.user))
    if call.user in table.gms and (call.opponents is not None or not lock):
        call = replace(call, library=await _opponents(db, call, row.game))
    if lock:
        await place_encounter(db, row, table)
    lifecycle.enter(table, call.act(0), forum=bool(link and link.forum))
    return Loaded(row, table, call)


async def _opponents(db: Session, call: Call, game: str) -> dict[str, str]:
    named = fold(call.opponents or "")
    found = {}
    for saved in await library.of_kind(db, call.user, opponents.SAVED, game):
        is_named = fold(saved.name) in named
        found[saved.name] = (await library.body(db, call.user, saved.id) or "") if is_named else ""
    return found


def _through(link: links.Link, call: Call, *, to_play: bool) -> Call:
    """From a linked channel, people have just the rights that they have in the table's own."""
    rights = call.rights_in(link.gate_id)
    if not rights.read or (to_play and not rights.write):
        raise NoTable(
            "This channel is linked to a table whose own channel you can't "
            + ("write in. " if rights.read else "see, or I can't. ")
            + "Ask its GM."
        )
    # It is as private as Discord makes it now, whatever it was when it was linked.
    closed_to_some = not call.is_as_open(link.channel_id, link.gate_id)
    private = call.where.private or link.private or closed_to_some
    who = replace(call.who, manages_channel=rights.manage, manages_messages=False)
    return replace(call, who=who, where=replace(call.where, linked=True, private=private))


async def place_encounter(db: Session, row: TableRow, table: AnyTable) -> None:
    """The first release didn't record where an encounter began, but its board is there."""
    if table.encounter and table.encounter.channel == HOME:
        board = (await boards.of_table(db, row.id)).get(MAIN)
        table.encounter.channel = board.channel if board else row.home_id
        for asked in table.asked.values():
            if asked.place == Place(channel=HOME):
                asked.place.channel = table.encounter.channel
