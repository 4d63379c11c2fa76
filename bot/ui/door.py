"""Who is let in: nobody who floods the bot, and nobody at all while it stops."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.rules.errors import RuleError

_MINUTE = 60
_LAST_ORDERS = 20


class Door:
    def __init__(self, per_minute: int | None) -> None:
        self._per_minute = per_minute
        self._minute = 0
        self._counts: Counter[int] = Counter()
        self._inside: set[asyncio.Task[Any]] = set()
        self._closing = False

    def admit(self, user: int, now: int) -> None:
        if self._closing:
            raise RuleError("I'm restarting, so nothing was changed. Try again in a minute.")
        if self._per_minute:
            if self._minute != now // _MINUTE:
                self._minute, self._counts = now // _MINUTE, Counter()
            self._counts[user] += 1
            if self._counts[user] > self._per_minute:
                raise RuleError(
                    f"That is over {self._per_minute} commands in a minute, so I left this one. "
                    f"Please try again in {_MINUTE - now % _MINUTE} seconds."
                )

    @contextmanager
    def inside(self) -> Iterator[None]:
        task = asyncio.current_task()
        assert task is not None
        self._inside.add(task)
        try:
            yield
        finally:
            self._inside.discard(task)

    async def close(self) -> None:
        """Wait for the moves in flight to be committed and answered."""
        self._closing = True
        if self._inside:
            await asyncio.wait(self._inside, timeout=_LAST_ORDERS)
