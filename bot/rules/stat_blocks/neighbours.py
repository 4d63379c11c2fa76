"""What was copied along with a stat block: the next creature's, or the page's other column."""

import re

from bot.rules.errors import RuleError
from bot.rules.stat_blocks.found import Reading

_ARMOUR = re.compile(r"(?:AC|(?i:armou?r class)):? ?([0-9]+)")
_HEALTH = re.compile(r"(?i:hp|hit points):? ?([0-9]+)")
_GUTTER = re.compile(r"(?<=\S) {6,}(?=\S)")
_OPENING = re.compile(r"(?:^|  )(?:AC|Armou?r Class|HP|Hit Points|Speed) [0-9]")
_FAR_RIGHT = re.compile(r" {50,}\S")
_LINES_APART = 4
"""At most, between a creature's armour class and its hit points."""


def require_one_column(text: str) -> None:
    """Text that keeps a page's layout has another creature beside this one's opening lines."""
    lines = text.expandtabs().splitlines()
    opening = [line for line in lines if _OPENING.search(line)]
    far_right = [line for line in lines if _FAR_RIGHT.match(line) and line.split()[4:]]
    if opening[2:] and far_right[1:] and any(map(_GUTTER.search, opening)):
        raise RuleError("That seems to be two columns of a page. Copy one column at a time.")


def only_the_first(lines: list[str], found: Reading) -> list[str]:
    """Or else the second creature's attacks, and any stat that the first lacks, would be taken."""
    armour = _places_of(_ARMOUR, lines)
    health = _places_of(_HEALTH, lines)
    if len(armour) < 2 or len(health) < 2:
        return lines
    start = min(armour[1], health[1])
    is_a_pair = abs(armour[1] - health[1]) <= _LINES_APART
    if not is_a_pair or start - max(armour[0], health[0]) <= _LINES_APART:
        return lines
    found.skipped.append(f"A second creature, from {lines[start]} on")
    return lines[:start]


def _places_of(stat: re.Pattern[str], lines: list[str]) -> list[int]:
    """The first line with each of its values. A sheet may repeat its own."""
    firsts: dict[str, int] = {}
    for place, line in enumerate(lines):
        if match := stat.match(line):
            firsts.setdefault(match[1], place)
    return list(firsts.values())
