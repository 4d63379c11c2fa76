"""Deferring the answers that are running late, without interrupting their work."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

SECONDS = 1.5
"""Discord waits three."""


@dataclass(eq=False, slots=True)
class _Waiting:
    due: float
    defer: Callable[[], Coroutine[Any, Any, None]]
    deferral: asyncio.Task[None] | None = None


class Patience:
    """Deadlines come in the order that interactions do, so one alarm serves them all."""

    def __init__(self) -> None:
        self._queue: dict[_Waiting, None] = {}
        self._alarm: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def deferring(
        self, defer: Callable[[], Coroutine[Any, Any, None]]
    ) -> AsyncIterator[None]:
        """Run `defer` if the block is slow, and leave only once that has finished."""
        loop = asyncio.get_running_loop()
        waiting = _Waiting(loop.time() + SECONDS, defer)
        self._queue[waiting] = None
        self._alarm = self._alarm or loop.call_later(SECONDS, self._ring, waiting.due)
        try:
            yield
        finally:
            self._queue.pop(waiting, None)
            if self._alarm and not self._queue:
                self._alarm.cancel()
                self._alarm = None
            if waiting.deferral:
                await waiting.deferral

    def _ring(self, set_for: float) -> None:
        loop, self._alarm = asyncio.get_running_loop(), None
        now = max(set_for, loop.time())
        for waiting in list(self._queue):
            if waiting.due > now:
                self._alarm = loop.call_later(waiting.due - now, self._ring, waiting.due)
                return
            del self._queue[waiting]
            waiting.deferral = loop.create_task(waiting.defer())
