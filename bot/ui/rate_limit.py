"""Turning away a user who floods the bot."""

from collections import Counter

from bot.rules.errors import RuleError

_MINUTE = 60


class RateLimit:
    def __init__(self, per_minute: int | None) -> None:
        self._per_minute = per_minute
        self._minute = 0
        self._counts: Counter[int] = Counter()

    def admit(self, user: int, now: int) -> None:
        if not self._per_minute:
            return
        if self._minute != now // _MINUTE:
            self._minute = now // _MINUTE
            self._counts = Counter()
        self._counts[user] += 1
        if self._counts[user] > self._per_minute:
            raise RuleError(
                f"That is over {self._per_minute} commands in a minute, so I left this one. "
                f"Please try again in {_MINUTE - now % _MINUTE} seconds."
            )
