"""Finding words in the log."""

from collections.abc import Iterator
from typing import Any

from bot.core.journal.history import Logged
from bot.rules.errors import RuleError
from bot.rules.text import fold, limited

SEARCH_LENGTH = 100
SEARCHED_AT_ONCE = 20_000

_WORDED = {"headline", "outcome", "why", "lines", "changes", "notes", "secrets", "speech"}
_NOT_WORDS = {"style", "state", "link"}


def words_of(typed: str) -> list[str]:
    words = [fold(each).strip("\"'") for each in limited(typed, "A search", SEARCH_LENGTH).split()]
    if not any(words):
        raise RuleError("Give some words to search for.")
    return [each for each in words if each]


def holds(text: str, words: list[str]) -> bool:
    folded = fold(text)
    return all(each in folded for each in words)


def matches(logged: Logged, words: list[str]) -> bool:
    return holds("|".join(_strings(logged.record.model_dump(include=_WORDED))), words)


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [each for key, each in value.items() if key not in _NOT_WORDS]
    if isinstance(value, list | tuple):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str):
        yield value
