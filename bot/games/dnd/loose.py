"""Reading another tool's JSON, in which anything may be missing or of another type."""

import math
from collections.abc import Iterator

from bot.rules.text import clip, tidy

_MOST_ITEMS = 2000
_LARGEST = 10**15


class Loose:
    """Whatever isn't there reads as nothing: no items, blank text, or 0."""

    def __init__(self, value: object = None) -> None:
        self.value = value

    def __getitem__(self, path: str) -> "Loose":
        """The path has dots between its keys."""
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Loose(value)

    def __iter__(self) -> Iterator["Loose"]:
        value = list(self.value.values()) if isinstance(self.value, dict) else self.value
        return map(Loose, value[:_MOST_ITEMS] if isinstance(value, list) else [])

    def __bool__(self) -> bool:
        return bool(self.value)

    @property
    def is_set(self) -> bool:
        return self.value is not None and self.value != ""

    @property
    def text(self) -> str:
        is_plain = isinstance(self.value, str | int) and not isinstance(self.value, bool)
        return tidy(str(self.value)[:20_000]) if is_plain else ""

    @property
    def name(self) -> str:
        return clip(self.text, 39)

    @property
    def number(self) -> int:
        try:
            number = float(self.value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            return 0
        return int(max(-_LARGEST, min(_LARGEST, number))) if math.isfinite(number) else 0

    @property
    def flags(self) -> set[str]:
        """From a list of words, or from an object of switches."""
        if isinstance(self.value, dict):
            return {str(key) for key, is_on in self.value.items() if is_on}
        return {each.text for each in self}
