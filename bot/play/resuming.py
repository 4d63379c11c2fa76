"""Bringing a closed or displaced table to a free channel."""

from contextlib import suppress
from functools import partial

from bot.core.table import lifecycle
from bot.play import door, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Services, require_offered
from bot.play.server import in_guild
from bot.rules.errors import RuleError
from bot.rules.names import pick
from bot.store import links, people, tables

_SEARCHED = 100


async def resumable(services: Services, call: Call) -> dict[str, int]:
    """The user's closed or displaced tables in this server, by a name for each."""
    found = {}
    async with services.database.reading() as db:
        for key in (await people.tables_of(db, call.user))[-_SEARCHED:]:
            with suppress(RuleError):
                row = await in_guild(db, call, key)
                table = door.open_row(row, call).table
                if call.user in table.gms and (table.closed or row.channel_id is None):
                    found[f"{table.title} #{key}" if table.title in found else table.title] = key
    return found


async def resume(services: Services, call: Call, name: str) -> Played | Shown:
    key = pick(name, await resumable(services, call), "closed table of yours")
    call = call.as_home()
    async with services.database.writing() as db:
        row = await in_guild(db, call, key, lock=True)
        require_offered(call, row.game)
        if row.channel_id is not None and not door.open_row(row, call).table.closed:
            raise RuleError("That table is back in play already.")
        await transaction.make_room(db, call)
        moved = row.home_id != call.channel
        place = {"home_id": call.channel, "channel_id": call.channel}
        await tables.change(db, row.id, stranded_at=None, parent_id=call.where.parent, **place)
        if moved:  # Who may reach it through a link was its old channel's to say.
            await links.remove_all(db, row.id)
        row = row._replace(home_id=call.channel, channel_id=call.channel)
        move = partial(lifecycle.resume_here, moved=moved)
        locked = await transaction.for_a_move(db, row, call)
        return await transaction.apply(db, services, locked, move)
