"""Where each table's live board is. That is no part of play, so undo leaves it alone."""

from dataclasses import dataclass

from bot.features.encounter.board import board
from bot.play.context import Loaded, Services
from bot.rules.cards import Card
from bot.rules.table import Act
from bot.store import tables
from bot.store.tables import TableRow


@dataclass(frozen=True, slots=True)
class Posted:
    channel: int
    message: int


def posted(row: TableRow) -> Posted | None:
    if row.board_channel_id is None or row.board_message_id is None:
        return None
    return Posted(row.board_channel_id, row.board_message_id)


async def current(services: Services, table: int) -> tuple[Card, Posted | None] | None:
    async with services.database.reading() as db:
        row = await tables.by_id(db, table)
    if row is None:
        return None
    return board(Loaded.of(row).table, Act(number=row.last_number + 1)), posted(row)


async def move_to(services: Services, table: int, place: Posted) -> Posted | None:
    """Returns where the board was."""
    async with services.database.writing() as db:
        row = await tables.by_id(db, table, lock=True)
        await tables.change(
            db, table, board_channel_id=place.channel, board_message_id=place.message
        )
    return posted(row) if row else None


async def forget(services: Services, table: int, place: Posted) -> None:
    async with services.database.writing() as db:
        row = await tables.by_id(db, table, lock=True)
        if row and posted(row) == place:
            await tables.change(db, table, board_channel_id=None, board_message_id=None)
