"""The rolls that a row is for, as people write them: `4`, `01-04`, `96–00`, `6+`, `2 or less`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

DIE = r"(?i:[dwkдк])"
"""The d of 2d6, as English, German, Czech, Polish and Russian write it."""

_TO = r"-+>|→|[-‐‑‒–—−~〜～]+|\.\.+|…|to|(?<= )(?:bis|à|até|až)(?= )"
_MORE = (
    r"(?:or|and|&) (?:more|higher|greater|above|over|up|better)"
    r"|oder (?:mehr|höher)|ou (?:plus|mais)|o (?:más|più)|of meer|lub więcej|a více|или больше"
)
_LESS = (
    r"(?:or|and|&) (?:less|lower|fewer|below|under)"
    r"|oder weniger|ou (?:moins|menos)|o menos?|of minder|lub mniej|a méně|или меньше"
)

CLOSED = rf"(?P<low>[0-9]{{1,6}})(?:\.0+(?!\S))?(?:\s*(?:{_TO})\s*(?P<high>[0-9]{{1,6}}))?"
_OPENING = r"(?P<sign><=|>=|[<>≤≥]|(?i:up to))?\s*"
_ENDING = (
    rf"(?:(?P<more>\+(?![0-9])|以上|\s+(?i:{_MORE})\b)"
    rf"|(?P<less>[-–−](?=[\s:.)*]|$)|以下|\s+(?i:{_LESS})\b))?"
)
RANGE = _OPENING + CLOSED + _ENDING
_CELL = re.compile(rf"'?(?i:nat(?:ural)? )?{RANGE}[.):]?")
_TWO_DICE = re.compile(r"^([1-6]) ?[•·] ?([1-6])$")
_SEVERAL = re.compile(r"[0-9]{1,2}(?:(?:, ?|/| or | & )[0-9]{1,2})+")
_SHORT_TO = re.compile(r"^([0-9]+) (?:a|al|do|tot|till) ([0-9]+)$")
"""Outside a cell, these words would as likely begin a result: `4 a 50 gp gem`."""
_MARKED = re.compile(r"\$(?P<maths>.+)\$|(?P<percent>[0-9]+ ?[-–] ?[0-9]+)%")
_PIPS = str.maketrans("⚀⚁⚂⚃⚄⚅", "123456")


@dataclass(frozen=True, slots=True)
class Span:
    low: int
    high: int
    or_less: bool = False
    or_more: bool = False


def in_cell(cell: str) -> re.Match[str] | None:
    if marked := _MARKED.fullmatch(cell):
        cell = marked["maths"] or marked["percent"]
    cell = cell.strip("*`")  # Bold and code outlast a copy into a spreadsheet.
    cell = _SHORT_TO.sub(r"\1-\2", cell)
    if _SEVERAL.fullmatch(cell):
        numbers = [int(each) for each in re.findall("[0-9]+", cell)]
        if numbers == list(range(numbers[0], numbers[-1] + 1)):
            cell = f"{numbers[0]}-{numbers[-1]}"
    return _CELL.fullmatch(_TWO_DICE.sub(r"\1\2", cell.translate(_PIPS)))


def spans(matches: Sequence[re.Match[str]]) -> list[Span]:
    """On dice, a row of zeros is the highest number: 00 is 100, unless the table starts with it."""
    found: list[Span] = []
    for place, match in enumerate(matches):
        low = _number(match["low"], zero_is_highest=place > 0)
        high = _number(match["high"], zero_is_highest=True) if match["high"] else low
        if found and found[-1].high == 99 and match["low"] == "0":
            low = high = 100  # A spreadsheet makes 0 of 00.
        sign = (match["sign"] or "").lower()
        step = {"<": -1, ">": 1}.get(sign, 0)
        # A dash after a number opens the range only on the first row. Later it leads to the text.
        or_less = sign in ("<", "<=", "≤", "up to") or bool(
            match["less"] and not (place or match["high"])
        )
        or_more = sign in (">", ">=", "≥") or bool(match["more"])
        found.append(Span(low + step, high + step, or_less, or_more))
    return found


def in_step(cells: Sequence[str]) -> list[Span]:
    """Their ranges, if they start at 1 and each follows the last. Otherwise none."""
    matches = [match for cell in cells if (match := in_cell(cell))]
    found = spans(matches)
    return found if len(found) == len(cells) > 1 and run_from_one(found) else []


def run_from_one(found: Sequence[Span]) -> bool:
    return found[0].low == 1 and followers(found) == len(found) - 1


def followers(found: Sequence[Span]) -> int:
    """How many start just after the one before."""
    return sum(later.low == earlier.high + 1 for earlier, later in pairwise(found))


def climbs(cells: Sequence[str]) -> bool:
    """They start like a table's ranges, though perhaps in a notation that we don't know."""
    starts = [int(match[0]) for cell in cells if (match := re.match("[0-9]{1,6}", cell))]
    ranges = sum(
        bool(re.match(r"[0-9]+ ?(?:_|[^\w\s,.:)+]+) ?[0-9]+(?![\w/])", cell)) for cell in cells
    )
    is_rising = all(earlier < later for earlier, later in pairwise(starts))
    return len(starts) == len(cells) > 2 and starts[0] <= 3 and is_rising and ranges > 1


def _number(digits: str, *, zero_is_highest: bool) -> int:
    return int(10 ** len(digits)) if zero_is_highest and not int(digits) else int(digits)
