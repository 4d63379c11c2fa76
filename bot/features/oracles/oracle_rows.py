"""From a random table's rows, however they were written, to the dice that roll on it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.features.oracles.oracles import D66, ROW_LENGTH, ROW_LIMIT, Found, Oracle, following, reach
from bot.rules.errors import RuleError
from bot.rules.text import clip, named, tidy

_USUAL_DICE = (4, 6, 8, 10, 12, 20)
_STATED = re.compile(
    r"(?<![\w\[])([1-9]?)d([1-9][0-9]{0,4}|%)(?: ?\+ ?([1-9]?)d([1-9][0-9]?))?(?!\w)", re.I
)
_LARGEST = 99_999


@dataclass(frozen=True, slots=True)
class Row:
    where: str
    """For messages: `line 12`."""
    text: str
    span: tuple[int, int] | None = None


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
    spans = [(*(row.span or (n, n)), row) for n, row in enumerate(rows, 1)]
    spans.sort(key=lambda each: each[:2])
    said = _stated(stated)
    dice = _dice([each[:2] for each in spans], said, spans[0][2].where)
    _require_whole(dice, spans)
    if said and said != dice and not (said == "1d66" and dice == D66):
        remarks = [*remarks, f"It says {said}, but its rows are for {dice}."]
    oracle = Oracle(dice=dice, rows=[(low, high, tidy(row.text)) for low, high, row in spans])
    return Found(
        name=named(name, "A random table's name"),
        oracle=oracle,
        remarks=[clip(r, 200) for r in remarks],
    )


def _stated(text: str) -> str:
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
        f"There is a gap: nothing for {_span(1, low - 1)}, before {first}. Add a row for it."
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
