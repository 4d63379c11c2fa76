"""Numbers that were taken from a sentence, and only look like stats."""

import re

from bot.rules.stat_blocks import monsters
from bot.rules.stat_blocks.found import Reading

_ASIDE = re.compile(r"\([^()]*\)")
_LISTED = re.compile(r"\b[A-Z]\w{1,30}:? [-+]?[0-9]{1,9}(?=[,;]|$)")
"""An item of a list, which is no prose even if it wasn't taken."""
_WORD = re.compile(r"[^\W_]+")
_FEW_WORDS = 3


def drop(found: Reading, lines: list[str]) -> None:
    """A stat whose name we don't know isn't taken from among other numbers that weren't read."""
    words = {each.typed: _words(each.typed) for each in found.stats}
    letters = {typed: "".join(own) for typed, own in words.items()}
    in_prose: set[str] = set()
    in_lists: set[str] = set()
    for line in lines:
        whole = "".join(_words(line))
        stats = [typed for typed in words if letters[typed] in whole]
        read = {word for typed in stats for word in words[typed]}
        unread = [word for word in _words(_LISTED.sub("", line)) if word not in read]
        numbers = [word for word in unread if word[0].isdigit()]
        is_prose = len(numbers) >= len(stats) and len(unread) > len(stats) + _FEW_WORDS
        (in_prose if is_prose else in_lists).update(stats)
    doubtful = in_prose - in_lists
    for stat in found.stats[:]:
        if stat.typed in doubtful and not monsters.is_usual(stat.name):
            found.stats.remove(stat)
            found.skipped.append(stat.typed)


def _words(text: str) -> list[str]:
    return _WORD.findall(_ASIDE.sub(" ", text))
