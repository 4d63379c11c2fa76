"""Saying in a log line whose name, or whose words, a piece of it is.

`f"{character}"` gives their name between marks that hold their id, and `Origin.quoting` does the
same for a user's words. The marks never reach Discord, and the journal keeps each as a position
beside the plain text. So a line that names a hidden character can be kept from players, and a
forgotten name or title can be taken out with no search of text.
"""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

Whose = Literal["character", "user"]

# Users can't type control characters: `text.printable` takes them out.
_START = "\x02"
_MENTION = re.compile("\x02(u?)([0-9]{1,20})\x01([^\x01-\x03]*)\x03")
_MARKS = re.compile("\x02u?[0-9]{0,20}\x01?|[\x01\x03]")


class Position(NamedTuple):
    """Where a mention starts and ends in the plain text."""

    whose: Whose
    id: int
    start: int
    end: int


def of(key: int, text: str, whose: Whose = "character") -> str:
    """Mark some text as a character's (their name, or words from their sheet), or a user's."""
    prefix = "u" if whose == "user" else ""
    return f"\x02{prefix}{key}\x01{plain(text)}\x03"


def plain(text: str) -> str:
    return _MARKS.sub("", text) if _START in text else text


def ids(text: str) -> set[int]:
    """Of the characters whom it names."""
    return {int(match[2]) for match in _MENTION.finditer(text) if _whose(match) == "character"}


def replaced(text: str, new: Callable[[int, str], str], whose: Whose = "character") -> str:
    """`new` is given each mention's id and text, and returns what stands in its place."""

    def replacement(match: re.Match[str]) -> str:
        return new(int(match[2]), match[3]) if _whose(match) == whose else match[0]

    return _MENTION.sub(replacement, text)


def positions(text: str) -> list[Position]:
    found: list[Position] = []
    if _START not in text:
        return found
    for match in _MENTION.finditer(text):
        start = len(plain(text[: match.start()]))
        found.append(Position(_whose(match), int(match[2]), start, start + len(match[3])))
    return found


def marked(text: str, at: list[Position]) -> str:
    """Put back the marks that `positions` found. One that lies past the end is cut short."""
    rest = len(text)
    for whose, key, start, end in sorted(at, key=lambda each: each.start, reverse=True):
        end = min(end, rest)
        if 0 <= start < end:
            text = text[:start] + of(key, text[start:end], whose) + text[end:]
            rest = start
    return text


def _whose(match: re.Match[str]) -> Whose:
    return "user" if match[1] else "character"
