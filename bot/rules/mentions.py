"""Naming a character in a log line by reference.

`f"{character}"` gives their name between marks that hold their id. The marks never reach Discord,
and the journal keeps each as a position beside the plain text. So a line that names a hidden
character can be kept from players, and a forgotten one can be taken out with no search of text.
"""

import re
from collections.abc import Callable

# Users can't type control characters: `text.printable` takes them out.
_START = "\x02"
_MENTION = re.compile("\x02([0-9]{1,10})\x01([^\x01-\x03]*)\x03")
_MARKS = re.compile("\x02[0-9]{0,10}\x01?|[\x01\x03]")


def of(character: int, text: str) -> str:
    """Mark some text as one character's: their name, or words from their sheet."""
    return f"\x02{character}\x01{plain(text)}\x03"


def plain(text: str) -> str:
    return _MARKS.sub("", text) if _START in text else text


def ids(text: str) -> set[int]:
    return {int(match[1]) for match in _MENTION.finditer(text)}


def replaced(text: str, new: Callable[[int, str], str]) -> str:
    """`new` is given each mention's character and text, and returns what stands in its place."""
    return _MENTION.sub(lambda match: new(int(match[1]), match[2]), text)


def positions(text: str) -> list[tuple[int, int, int]]:
    """Each mention's character, and where it starts and ends in the plain text."""
    found = []
    for match in _MENTION.finditer(text):
        start = len(plain(text[: match.start()]))
        found.append((int(match[1]), start, start + len(match[2])))
    return found


def marked(text: str, at: list[tuple[int, int, int]]) -> str:
    """Put back the marks that `positions` found. One that lies past the end is cut short."""
    rest = len(text)
    for character, start, end in sorted(at, key=lambda each: each[1], reverse=True):
        end = min(end, rest)
        if 0 <= start < end:
            text = text[:start] + of(character, text[start:end]) + text[end:]
            rest = start
    return text
