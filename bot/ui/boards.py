"""Keeping each scene's one board message up to date."""

import asyncio
import logging
from collections.abc import Iterable

import discord

from bot.play import boards
from bot.play.boards import Board
from bot.play.context import Services
from bot.rules.table import MAIN
from bot.store.boards import Posted
from bot.ui.embeds import Drawn, draw
from bot.ui.posting import THREAD_ARCHIVED, UNDELIVERED, post

log = logging.getLogger(__name__)


class Boards:
    def __init__(self, client: discord.Client, services: Services, delay: float) -> None:
        self._delay = delay
        self._client = client
        self._services = services
        self._behind: dict[int, dict[int, bool]] = {}
        """For each table, the scenes to redraw, and whether each has itself been played in."""

    async def refresh(self, table: int, scene: int = MAIN, others: Iterable[int] = ()) -> None:
        """Moves that land during the wait share an edit, and an older board never lands last."""
        editing = table in self._behind
        self._behind[table] = dict.fromkeys(others, False) | self._behind.get(table, {})
        self._behind[table][scene] = True
        if editing:
            return
        try:
            while self._behind[table]:
                await asyncio.sleep(self._delay)
                wanted = self._behind[table]
                self._behind[table] = {}
                for key, board in (await boards.current(self._services, table, wanted)).items():
                    await self._edit(table, key, board, awake=wanted[key])
        finally:
            del self._behind[table]

    async def drawn(self, table: int, scene: int) -> Drawn | None:
        board = (await boards.current(self._services, table, [scene])).get(scene)
        return draw(board.card, table) if board and board.card else None

    async def post(self, table: int, scene: int, channel: int) -> None:
        drawn = await self.drawn(table, scene)
        if drawn and (message := await post(self._client, channel, drawn)):
            await self.adopt(table, scene, Posted(channel, message), drawn)

    async def adopt(self, table: int, scene: int, place: Posted, drawn: Drawn) -> None:
        """Make a newly posted message the live board."""
        for old in await boards.move_to(self._services, table, scene, place):
            await self.take_down(old)
        # A move may have landed between drawing the board and recording where it is.
        if _looks(await self.drawn(table, scene)) != _looks(drawn):
            await self.refresh(table, scene)

    async def take_down(self, place: Posted) -> None:
        try:
            await self._message(place).delete()
        except UNDELIVERED as error:
            log.info("Could not delete an old board: %s", error)

    async def _edit(self, table: int, scene: int, board: Board, *, awake: bool) -> None:
        card = board.card
        place = board.place
        if place is None:
            return
        if card is None:
            await boards.forget(self._services, table, place)
            await self.take_down(place)
            return
        try:
            await self._message(place).edit(**draw(card, table).to_edit())
        except discord.NotFound:
            await boards.forget(self._services, table, place)
        except UNDELIVERED as error:
            if getattr(error, "code", None) != THREAD_ARCHIVED:
                log.warning("Could not update the board of table %s: %s", table, error)
            # Nothing can be edited there, but a new message opens the thread again.
            elif awake and (message := await post(self._client, place.channel, draw(card, table))):
                await boards.move_to(self._services, table, scene, Posted(place.channel, message))
                await self.take_down(place)

    def _message(self, place: Posted) -> discord.PartialMessage:
        channel = self._client.get_partial_messageable(place.channel)
        return channel.get_partial_message(place.message)


def _looks(drawn: Drawn | None) -> object:
    return drawn and (drawn.embed, drawn.view and drawn.view.to_components())
