"""Numbers that were taken from a sentence, and only look like stats."""

import re

from bot.rules.stat_blocks import monsters
from bot.rules.stat_blocks.found import Reading, Stat

_ASIDE = re.compile(r"\([^()]*\)")
_LISTED = re.compile(r"[A-Z]\w+:? [-+]?[0-9]+(?=[,;]|$)")
"""An item of a list, which is no prose even if it wasn't taken."""
_WORD = re.compile(r"[^\W_]+")


def drop(found: Reading, lines: list[str]) -> None:
    """A stat with a name that we don't know must stand on a line that is mostly stats."""
    by_line = [(line, _stats_on(line, found)) for line in lines]
    prose = [own for line, own in by_line if _is_mostly_unread(line, own)]
    lists = [own for line, own in by_line if not _is_mostly_unread(line, own)]
    for stat in found.stats[:]:
        is_from_prose = any(stat in own for own in prose) and not any(stat in own for own in lists)
        if is_from_prose and not monsters.is_usual(stat.name):
            found.stats.remove(stat)
            found.skipped.append(stat.typed)


def _words(text: str) -> list[str]:
    return _WORD.findall(_ASIDE.sub(" ", text))


def _stats_on(line: str, found: Reading) -> list[Stat]:
    letters = "".join(_words(line))
    return [each for each in found.stats if "".join(_words(each.typed)) in letters]


def _is_mostly_unread(line: str, stats: list[Stat]) -> bool:
    """Its heading and a word for each stat, such as a unit, don't count."""
    read = {word for each in stats for word in _words(each.typed)}
    unread = [word for word in _words(_LISTED.sub("", line)) if word not in read]
    return len(unread) > len(stats) + 1
