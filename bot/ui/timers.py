"""The loop that acts on deadlines."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from discord.ext import tasks

from bot.play import retention, timers
from bot.play.timers import Claimed
from bot.store.session import StoreError
from bot.ui.client import Client
from bot.ui.delivery import deliver_unasked
from bot.ui.interactions import now

log = logging.getLogger(__name__)

# Every timer is set at least this far ahead, so each is seen in time to wake for it exactly.
_LONGEST_SLEEP = 3600
_AFTER_FAILURE = 30
_PURGE_EVERY = 24 * 3600
_AT_ONCE = 12
"""Announcements a second. Each takes up to three requests, and Discord allows fifty in all."""

T = TypeVar("T")


class Timers:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._next_purge = 0
        self._stepping = asyncio.Lock()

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
        services = self._client.services
        due = await timers.next_due(services)
        if (due is not None and due <= now()) or now() >= self._next_purge:
            while (done := await self._step()) and done < _AT_ONCE:
                pass
            if not done:  # No reminder waits behind it.
                self._next_purge = now() + _PURGE_EVERY
                await retention.purge(services, now())
            due = await timers.next_due(services)
        return _LONGEST_SLEEP if due is None else due - now()

    async def stop(self) -> None:
        """Between two steps, so that an announcement isn't cut off and sent again later."""
        async with self._stepping:
            self.loop.cancel()

    async def _step(self) -> int:
        """Make some due moves, and announce them together. Returns the more of the two counts."""
        services = self._client.services
        by_table = defaultdict[int, list[Claimed]](list)
        async with self._stepping:
            fired = await _some(lambda: timers.fire(services, now()))
            claimed = await _some(lambda: timers.claim_announcement(services, now()))
            for each in claimed:
                by_table[each[0].table_id].append(each)
            await asyncio.gather(*map(self._announce, by_table.values()))
        return max(len(fired), len(claimed))

    async def _announce(self, in_order: list[Claimed]) -> None:
        services = self._client.services
        for message, played in in_order:
            with _logged():
                if await deliver_unasked(self._client, played):
                    await timers.announced(services, message)
                else:
                    await timers.undelivered(services, message, played, now())


async def _some(take: Callable[[], Awaitable[T | None]]) -> list[T]:
    taken = []
    for _ in range(_AT_ONCE):
        with _logged():
            if not (each := await take()):
                break
            taken.append(each)
    return taken


@contextmanager
def _logged() -> Iterator[None]:
    try:
        yield
    except StoreError:
        raise
    except Exception:
        log.exception("A timer failed. It gets a few tries, and then doctor reports it")
