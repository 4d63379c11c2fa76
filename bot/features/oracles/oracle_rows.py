"""From a random table's rows, however they were written, to the dice that roll on it."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import accumulate, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import DIE, RANGE, Span
from bot.features.oracles.oracles import D66, ROW_LENGTH, ROW_LIMIT, Found, Oracle, following, reach
from bot.rules.errors import RuleError
from bot.rules.text import clip, listed, named, quoted, tidy

Cells = list[tuple[int, list[str]]]
"""Each row's line number and its cells."""

TOPS_OF_DICE = (4, 6, 8, 10, 12, 20, 100)
"""Ranges that nothing calls rolls, and that end elsewhere, are ages or amounts."""
SIZES_OF_DICE = (6, 8, 10, 12, 20, 30, 36, 50, 100)

_USUAL_DICE = (4, 6, 8, 10, 12, 20)
_STATED = re.compile(
    rf"(?<![\w\[])([1-9]?)(?:d|{DIE}(?=(?:[468]|1[02]|20|66|100)\b))([1-9][0-9]{{0,4}}|%)"
    r"(?: ?\+ ?([1-9]?)d([1-9][0-9]?))?(?!\w)",
    re.I,
)
_LEADING_ROLLS = re.compile(rf"{RANGE}(?=[^\w\s,.–-])")
"""With some sign after them that we don't know. Before a space, they may be how many."""
_LARGEST = 99_999


class Evidence(IntEnum):
    """Of a file's candidates, only those with the most are read."""

    LINES = 0
    """Lines of text, which may as well be prose."""
    LIST = 1
    """A list or a table, with nothing to say that it is rolled on."""
    NUMBERS = 2
    """A table with a column of numbers, which may as well be levels."""
    DICE = 3


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """For messages: `line 12`."""
    text: str
    span: Span | None = None


@dataclass(frozen=True, slots=True)
class Candidate:
    """Something in a file that may be a random table."""

    title: str
    read: Callable[[str], Found]
    """It is given the name to use, and may refuse."""
    evidence: Evidence


def finished(
    name: str, rows: Sequence[Row], stated: str = "", remarks: Sequence[str] = ()
) -> Found:
    """`stated` is any text that may name its dice. The rows count for more."""
    if not rows:
        raise RuleError("I found no rows in that. Write one result a line.")
    if len(rows) > ROW_LIMIT:
        raise RuleError(f"A random table has up to {ROW_LIMIT:,} rows. Split it.")
    for row in rows:
        if not tidy(row.text):
            raise RuleError(f"The result on {row.where} is blank. Fill it in.")
        if len(row.text) > ROW_LENGTH:
            raise RuleError(
                f"The result on {row.where} is over {ROW_LENGTH:,} characters. Shorten it."
            )
    _require_no_ranges_left(rows)
    said = dice_in(stated)
    written = _low_to_high([row.span or Span(n, n) for n, row in enumerate(rows, 1)])
    closed = _within(said, _closed(written, said))
    spans = [(low, high, row) for (low, high), row in zip(closed, rows, strict=True)]
    spans.sort(key=lambda each: each[:2])
    dice = _dice([each[:2] for each in spans], said, spans[0][2].where)
    _require_whole(dice, spans)
    if said and said != dice and not (said == "1d66" and dice == D66):
        remarks = [*remarks, f"It says {said}, but its rows are for {dice}."]
    elif not said and any(each.or_less or each.or_more for each in written):
        remarks = [*remarks, f"It has an open range, and names no dice. I took it for {dice}."]
    oracle = Oracle(dice=dice, rows=[(low, high, tidy(row.text)) for low, high, row in spans])
    return Found(
        name=named(name, "A random table's name"),
        oracle=oracle,
        remarks=[clip(r, 200) for r in remarks],
    )


def weighted(rows: Sequence[Row], weights: Sequence[int]) -> list[Row]:
    """A row with no weight is never rolled, and so is left out."""
    ends = list(accumulate(weights))
    return [
        Row(row.where, row.text, Span(end - weight + 1, end))
        for row, weight, end in zip(rows, weights, ends, strict=True)
        if weight
    ]


def skipped(numbers: Sequence[int]) -> list[str]:
    """A remark about the lines that weren't read as rows."""
    return [f"Not read as rows: line {listed(numbers)}."] if numbers else []


def _require_no_ranges_left(rows: Sequence[Row]) -> None:
    """Whatever the layout was, rows that still begin with their rolls would get even odds."""
    bare = [row for row in rows if row.span is None]
    for place, row in enumerate(bare):
        three = bare[place : place + 3]
        spans = oracle_ranges.spans([m for each in three if (m := _LEADING_ROLLS.match(each.text))])
        if oracle_ranges.followers(spans) == 2 and sum(each.low < each.high for each in spans) > 1:
            raise RuleError(
                f"The result on {row.where}, {quoted(row.text)}, seems to start with a range. "
                "Write each like 1-4, with a space after it."
            )


def _low_to_high(written: list[Span]) -> list[Span]:
    """A table that counts down may write every range as 19-11. One such is a slip."""
    ranges = [each for each in written if each.low != each.high]
    if ranges[1:] and all(each.high < each.low for each in ranges):
        return [replace(each, low=each.high, high=each.low) for each in written]
    return written


def _closed(written: list[Span], said: str) -> list[tuple[int, int]]:
    """An open range runs to the end of the dice: those that are named, or else the likeliest."""
    low = min(each.low for each in written)
    high = max(each.high for each in written)
    opens_down = any(each.or_less for each in written)
    opens_up = any(each.or_more for each in written)
    likely = ["2d6"] if (low, high) == (6, 10) or (low == 2 and high > 8) else []
    count = low if 1 <= low <= 4 and not opens_down else 1
    likely += [f"{count}d{sides}" for sides in (*_USUAL_DICE, 100)]
    for least, most in map(reach, [said] if said else likely):
        if (least == low or (opens_down and least < low) or (said and low < least)) and (
            most == high or (opens_up and most > high)
        ):
            low, high = min(low, least), most
            break
    return [(low if e.or_less else e.low, high if e.or_more else e.high) for e in written]


def _within(said: str, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """A table for `2d6 + a modifier` may start at 1, and is still rolled with 2d6."""
    if not said:
        return spans
    least, most = reach(said)
    fits = min(spans)[1] >= least and max(spans)[1] == most
    return [(max(low, least), high) for low, high in spans] if fits else spans


def dice_in(text: str) -> str:
    match = _STATED.search(text)
    if match is None:
        return ""
    first = f"{match[1] or 1}d{match[2].replace('%', '100')}"
    return first + (f"+{match[3] or 1}d{match[4]}" if match[4] else "")


def _dice(spans: list[tuple[int, int]], said: str, first: str) -> str:
    low = spans[0][0]
    high = max(end for _start, end in spans)
    if high > _LARGEST:
        raise RuleError(f"A random table's numbers go up to {_LARGEST:,}. Split it.")
    digits = {digit for span in spans for number in span for digit in str(number)}
    if (low, high) == (11, 66) and digits <= set("123456"):
        return D66
    if said and reach(said) == (low, high):
        return said
    if low in (0, 1):
        return f"1d{high}" if low else f"1d{high + 1}-1"
    if low <= 4 and high % low == 0 and high // low in _USUAL_DICE:
        return f"{low}d{high // low}"
    raise RuleError(
        f"There is a gap: nothing for {_span(1, low - 1)}, before {first}. Add a row for it, "
        "or name the table's dice in its title, such as 2d4+1d6."
    )


def _require_whole(dice: str, spans: list[tuple[int, int, Row]]) -> None:
    faults = [f"the range on {row.where} runs backwards" for low, high, row in spans if high < low]
    if not faults:
        for (_low, high, row), (low, end, later) in pairwise(spans):
            if low <= high:
                faults.append(f"{later.where} overlaps {row.where} at {_span(low, min(high, end))}")
            elif low != (expected := following(dice, high)):
                gap = _span(expected, max(expected, low - 1))
                faults.append(f"there is a gap at {gap}, before {later.where}")
    if faults:
        more = f"; and {len(faults) - 5} more" if faults[5:] else ""
        raise RuleError(
            f"Each roll needs exactly one row, but {'; '.join(faults[:5])}{more}. Mend that, or "
            "if these are several tables, put a # heading above each."
        )


def _span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"
