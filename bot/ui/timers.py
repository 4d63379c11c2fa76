"""The loop that acts on deadlines."""

import logging

from discord.ext import tasks

from bot.play import moves
from bot.play.moves import Played
from bot.store.session import StoreError
from bot.ui.calls import now
from bot.ui.client import Client
from bot.ui.responder import announce_unasked

log = logging.getLogger(__name__)

# Every timer is set further ahead than this, so each is seen in time to wake for it exactly.
_LONGEST_SLEEP = 15 * 60
_AFTER_FAILURE = 30


class Timers:
    def __init__(self, client: Client) -> None:
        self._client = client

    @tasks.loop(seconds=_LONGEST_SLEEP)
    async def loop(self) -> None:
        # An exception that escaped would stop the loop for good.
        try:
            sleep = await self._fire_due()
        except StoreError as error:
            log.warning("The database failed a timer: %s", error)
            sleep = _AFTER_FAILURE
        self.loop.change_interval(seconds=max(1, min(sleep, _LONGEST_SLEEP)))

    async def _fire_due(self) -> int:
        """Returns the seconds until the next timer."""
        keeper = self._client.keeper
        while (due := await moves.next_timer(keeper)) is not None and due <= now():
            try:
                fired = await moves.fire_timer(keeper, now())
                if isinstance(fired, Played):
                    await announce_unasked(self._client, fired)
                elif not fired:
                    break
            except StoreError:
                raise
            except Exception:
                log.exception("A timer failed, and will be tried again when its lease ends")
        return _LONGEST_SLEEP if due is None else due - now()
