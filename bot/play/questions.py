"""Where the cards are that ask something. That is no part of play, so undo leaves it alone."""

from collections.abc import Collection

from bot.play.context import Services
from bot.store import questions
from bot.store.boards import Posted


async def remember(services: Services, table: int, keys: list[str], place: Posted) -> None:
    async with services.database.writing() as db:
        await questions.add(db, table, place.channel, place.message, keys)


async def settle(services: Services, table: int, keys: Collection[str]) -> set[Posted]:
    """Returns the cards that have nothing left to ask."""
    async with services.database.writing() as db:
        asked = [(Posted(*row[:2]), row[2]) for row in await questions.of_table(db, table)]
        await questions.remove(db, table, keys)
    return {place for place, _key in asked} - {place for place, key in asked if key not in keys}
