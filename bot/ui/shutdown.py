"""Stopping cleanly: interactions under way are finished, and new ones are refused."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from bot.rules.errors import RuleError

_LONGEST_WAIT = 20


class Shutdown:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()
        self._begun = False

    def refuse_if_begun(self) -> None:
        if self._begun:
            raise RuleError("I'm restarting, so nothing was changed. Try again in a minute.")

    @contextmanager
    def held_off(self) -> Iterator[None]:
        """The bot waits for this block before it stops."""
        task = asyncio.current_task()
        assert task is not None
        self._running.add(task)
        try:
            yield
        finally:
            self._running.discard(task)

    async def begin(self) -> None:
        self._begun = True
        if self._running:
            await asyncio.wait(self._running, timeout=_LONGEST_WAIT)
