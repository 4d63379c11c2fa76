"""Keeping each table's one board message up to date."""

import logging

import discord

from bot.play import boards
from bot.play.boards import Posted
from bot.play.context import Services
from bot.ui.embeds import draw
from bot.ui.posting import UNDELIVERED, post

log = logging.getLogger(__name__)

_THREAD_ARCHIVED = 50083


class Boards:
    def __init__(self, client: discord.Client, services: Services) -> None:
        self._client = client
        self._services = services
        self._behind: dict[int, bool] = {}

    async def refresh(self, table: int) -> None:
        """Moves that land during an edit share one more, so an older board never lands last."""
        editing = table in self._behind
        self._behind[table] = True
        if editing:
            return
        try:
            while self._behind[table]:
                self._behind[table] = False
                await self._edit(table)
        finally:
            del self._behind[table]

    async def post(self, table: int, channel: int) -> None:
        card, _place = await boards.current(self._services, table) or (None, None)
        if card and (message := await post(self._client, channel, draw(card, table))):
            await self.adopt(table, Posted(channel, message))

    async def adopt(self, table: int, place: Posted) -> None:
        """Make a newly posted message the live board."""
        if old := await boards.move_to(self._services, table, place):
            await self.take_down(old)
        # A move may have landed between drawing the board and recording where it is.
        await self.refresh(table)

    async def take_down(self, place: Posted) -> None:
        try:
            await self._message(place).delete()
        except UNDELIVERED as error:
            log.info("Could not delete an old board: %s", error)

    async def _edit(self, table: int) -> None:
        card, place = await boards.current(self._services, table) or (None, None)
        if card is None or place is None:
            return
        try:
            await self._message(place).edit(**draw(card, table).to_edit())
        except discord.NotFound:
            await boards.forget(self._services, table, place)
        except UNDELIVERED as error:
            if getattr(error, "code", None) == _THREAD_ARCHIVED:
                # Nothing can be edited there, but a new message opens the thread again.
                if message := await post(self._client, place.channel, draw(card, table)):
                    await boards.move_to(self._services, table, Posted(place.channel, message))
                    await self.take_down(place)
            else:
                log.warning("Could not update the board of table %s: %s", table, error)

    def _message(self, place: Posted) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(place.channel)
        return channel.get_partial_message(place.message)
