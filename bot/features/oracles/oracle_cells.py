"""Random tables in columns: a spreadsheet, CSV, or a table in Markdown or HTML."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from bot.features.oracles import oracle_layouts, oracle_lines, oracle_ranges
from bot.features.oracles.oracle_ranges import DIE, in_cell
from bot.features.oracles.oracle_rows import (
    SIZES_OF_DICE,
    Candidate,
    Cells,
    Evidence,
    Row,
    dice_in,
    finished,
    skipped,
    weighted,
)
from bot.features.oracles.oracles import Found, reach
from bot.rules.errors import RuleError
from bot.rules.text import joined, quoted

_ROLL_HEAD = re.compile(
    rf"(.*\W)?[0-9]?{DIE}([0-9]+|%)(\W.*)?|(dice ?|die ?)?rolls?\b.*|range|die|dice|#|no\.?|number"
    r"|min|from|low",
    re.I,
)
_HIGH_HEAD = re.compile(r"max|to|high", re.I)
_WEIGHT_HEAD = re.compile(r"weights?|chances?|odds|%|percent(age)?|probability|frequency", re.I)
_PRICE_HEAD = re.compile(r"price|cost|value", re.I)
_TEXT_HEAD = re.compile(
    r"(result|entry|text|name|item|outcome|desc(ription)?|effect|event|encounter)s?", re.I
)
_A_RESULT = re.compile(r"^[0-9]+ \w| \w+ \w{4,}[.!]$")
_LONGEST_HEADING = 7
_LABELLED = 3
"""With this many results in a row, each says which column it is from."""


def candidates(
    cells: Cells, title: str, context: str, *, headed: bool = False
) -> Iterator[Candidate]:
    """`headed` says that its first row is a header, unless that is plainly a row."""
    if parts := oracle_layouts.lists_apart(cells):
        for part in parts:
            yield from candidates(part, part[0][1][0], context, headed=True)
        return
    cells = _squared(cells)
    if not cells:
        return
    if len(cells[0][1]) == 1:
        is_headed = len(cells) > 1 and (headed or bool(_TEXT_HEAD.fullmatch(cells[0][1][0])))
        head = cells[0][1][0] if is_headed else ""
        lines = [(number, row[0]) for number, row in cells[is_headed:]]
        for each in oracle_lines.candidates(lines, head or title, joined(head, context)):
            yield Candidate(each.title, each.read, max(each.evidence, Evidence.LIST))
        return
    for table in _table_by_table(oracle_layouts.row_by_row(cells)):
        yield from _of_one(_squared(table), title, context, headed=headed)


def _squared(cells: Cells) -> Cells:
    """Without its empty rows and columns, and with every row as long as the longest."""
    used = sorted({place for _number, row in cells for place, cell in enumerate(row) if cell})
    return [(n, [row[p] if p < len(row) else "" for p in used]) for n, row in cells if any(row)]


def _table_by_table(cells: Cells) -> list[Cells]:
    """Another begins where the numbers start again under a row of words."""
    lows = [int(match["low"]) if (match := in_cell(row[0])) else None for _number, row in cells]
    first = next((each for each in lows if each is not None), 0)
    cuts = [0]
    latest = None
    for place, low in enumerate(lows):
        if low is not None:
            if latest is not None and latest < place - 1 and 0 < low <= max(first, 1):
                cuts.append(latest + 1)
            latest = place
    return [cells[start:end] for start, end in pairwise([*cuts, len(cells)])]


def _of_one(cells: Cells, title: str, context: str, *, headed: bool) -> Iterator[Candidate]:
    start, header = _header(cells, headed=headed)
    header = header if any(header) else _found_ranges(cells[start:], header)
    above = [cell for _number, row in cells[:start] if row != header for cell in row if cell]
    title = above[0] if above else title
    body = [(number, row) for number, row in cells[start:] if row != header]
    remarks = skipped([number for number, _row in cells[:start]])
    weights = [place for place in range(len(header)) if _holds_odds(header, body, place)]
    rolls = _roll_columns(header, body, weights)
    if not rolls:
        yield from _without_rolls(
            title, " ".join([*above, context]), header, body, weights, remarks
        )
        return
    about = " ".join([header[rolls[0]], *above, context])
    is_marked = not header[rolls[0]] or _ROLL_HEAD.fullmatch(header[rolls[0]])
    ends = [*rolls[1:], len(header)]
    columns = [range(low, high) for low, high in zip([0, *rolls[1:]], ends, strict=True)]
    pairs = list(zip(rolls, columns, strict=True))
    # A long table is often printed in several pairs of columns, and so are several short ones.
    tops = {body[0][1][roll].partition("-")[0] for roll in rolls} if body else set()
    for own in [[each] for each in pairs] if pairs[1:] and len(tops) == 1 else [pairs]:
        read = partial(
            _with_rolls, header=header, body=body, pairs=own, about=about, remarks=remarks
        )
        heading = next((header[place] for place in own[0][1] if place != own[0][0]), "")
        name = heading if own != pairs or not title else title
        fits = is_marked or _fits_its_dice(body, own[0][0], own[-1][0], about)
        yield Candidate(name, read, Evidence.DICE if fits else Evidence.NUMBERED)


def _header(cells: Cells, *, headed: bool) -> tuple[int, list[str]]:
    """Where its rows start, and the headings of its columns."""
    blank = [""] * len(cells[0][1])
    numbered = [place for place, (_number, row) in enumerate(cells) if in_cell(row[0])]
    is_numbered = len(numbered) * 2 >= len(cells)
    early = cells[: numbered[0]] if is_numbered else cells[:8]
    wide = [place for place, (_number, row) in enumerate(early) if sum(map(bool, row)) > 1]
    if is_numbered:
        known = [place for place in wide if _is_known(early[place][1])]
        top = next(iter([*known, *wide]), len(early) - 1)
        if not early or (early[top][1][0][:1].isdigit() and not _is_known(early[top][1])):
            return max(0, top), blank
        return top + 1, early[top][1] if wide or _is_known(early[top][1]) else blank
    # Without a column of rolls at the left, the first full row names the columns.
    if not wide or any(map(in_cell, cells[wide[0]][1])):
        return 0, blank
    if not headed and wide[0] == 0 and _starts_with_a_result(cells):
        return 0, blank
    top = next((p for p in wide[:2] if any(map(_WEIGHT_HEAD.fullmatch, cells[p][1]))), wide[0])
    return top + 1, cells[top][1]


def _starts_with_a_result(cells: Cells) -> bool:
    """Its first row has a sentence where a heading would have a word, or the dice need it."""
    row = cells[0][1]
    # Dice head a column of rolls, but not one of more dice.
    for column in zip(*(each for _number, each in cells), strict=True):
        if dice_in(column[0]) and sum(map(bool, map(dice_in, column[1:]))) * 2 >= len(column):
            return True
    if _is_known(row) or any(_WEIGHT_HEAD.fullmatch(c) for _n, each in cells[:2] for c in each):
        return False
    if len(cells) in SIZES_OF_DICE:
        return True
    return any(len(cell.split()) > _LONGEST_HEADING or _A_RESULT.search(cell) for cell in row)


def _found_ranges(body: Cells, blank: list[str]) -> list[str]:
    """Headings for two columns in which each row starts just after the one above ends."""
    for place in range(len(blank) - 1):
        pairs = [row[place : place + 2] for _number, row in body]
        if pairs[2:] and all(each.isdecimal() for pair in pairs for each in pair):
            in_step = all(int(low) == int(high) + 1 for (_a, high), (low, _b) in pairwise(pairs))
            if in_step:
                return [*blank[:place], "min", "max", *blank[place + 2 :]]
    return blank


def _is_known(row: list[str]) -> bool:
    return any(
        head.fullmatch(cell) for cell in row for head in (_ROLL_HEAD, _TEXT_HEAD, _WEIGHT_HEAD)
    )


def _roll_columns(header: list[str], body: Cells, weights: list[int]) -> list[int]:
    def holds_rolls(place: int) -> bool:
        filled = [row[place] for _number, row in body if row[place]]
        return sum(bool(in_cell(each)) for each in filled) * 2 > len(filled)

    named = [place for place, cell in enumerate(header) if _ROLL_HEAD.fullmatch(cell)]
    filled = [sum(bool(row[place]) for _number, row in body) for place in range(len(header))]
    if named[:2] == [0, 1] and holds_rolls(1) and filled[1] > filled[0]:
        first = 1  # It has two dice to choose from, and only the second reaches every row.
    elif 0 in named and any(row[0][:1].isdigit() for _number, row in body):
        first = 0  # Even if a spreadsheet has made dates of them, which is then said.
    elif 0 not in weights and holds_rolls(0):
        first = 0
    else:
        # In a later column, Number is how many there are.
        later = [
            place for place in named if holds_rolls(place) and header[place].lower() != "number"
        ]
        later += [place for place in range(len(header)) if _holds_ranges(body, place)]
        if not later:
            return []
        first = later[0]

    def is_a_repeat(place: int) -> bool:
        """It has the same heading, or its numbers go on from the first column's, down or across."""
        top, bottom = in_cell(body[0][1][first]), in_cell(body[-1][1][first])
        start = in_cell(body[0][1][place])
        if header[place] or not (top and bottom and start):
            return header[place] == header[first]
        own = {int(match["low"]) for _number, row in body if (match := in_cell(row[first]))}
        ends = [int(each["high"] or each["low"]) for each in (top, bottom)]
        return int(start["low"]) - 1 in ends and int(start["low"]) not in own

    again = range(first + 2, len(header) - 1)
    return [first, *(p for p in again if is_a_repeat(p) and holds_rolls(p))]


def _holds_odds(header: list[str], body: Cells, place: int) -> bool:
    """In a list of goods, with a price or many other columns, Weight is what each weighs."""
    if header[place].lower() == "weight" and (header[3:] or any(map(_PRICE_HEAD.match, header))):
        return False
    return bool(_WEIGHT_HEAD.fullmatch(header[place])) and not _holds_ranges(body, place)


def _holds_ranges(body: Cells, place: int) -> bool:
    column = [row[place] for _number, row in body]
    is_ranged = any(each.low < each.high for each in oracle_ranges.in_step(column))
    return is_ranged or oracle_ranges.climbs(column)


def _fits_its_dice(body: Cells, first: int, last: int, about: str) -> bool:
    """A table that is looked up by level has numbers too."""
    found = [m for column in {first, last} for _n, row in body if (m := in_cell(row[column]))]
    spans = oracle_ranges.spans(found)
    dice = dice_in(about)
    return bool(dice and spans) and reach(dice) == (
        min(e.low for e in spans),
        max(e.high for e in spans),
    )


def _with_rolls(
    name: str,
    header: list[str],
    body: Cells,
    pairs: list[tuple[int, range]],
    about: str,
    remarks: list[str],
) -> Found:
    rolls: list[re.Match[str]] = []
    texts: list[tuple[int, str]] = []
    left_out: list[int] = []
    for roll, columns in pairs:
        highs = [place for place in columns if _HIGH_HEAD.fullmatch(header[place])]
        results = [
            p for p in columns if p not in (roll, *highs) and not _is_other_dice(header, p, roll)
        ]
        for number, row in body:
            text = _text(header, row, results)
            written = "-".join(filter(None, (row[place] for place in (roll, *highs))))
            if match := in_cell(written):
                rolls.append(match)
                texts.append((number, text))
            elif text and texts and not written:
                texts[-1] = texts[-1][0], f"{texts[-1][1]} {text}"
            elif text and any(map(str.isdigit, written)) and not _ROLL_HEAD.fullmatch(written):
                raise _not_a_roll(number, written)
            elif any(map(str.isalnum, written + text)):
                left_out.append(number)
    spans = oracle_ranges.spans(rolls)
    rows = [Row(f"line {n}", text, span) for (n, text), span in zip(texts, spans, strict=True)]
    return finished(name, rows, about, remarks + skipped(sorted(set(left_out))))


def _is_other_dice(header: list[str], place: int, roll: int) -> bool:
    return place < roll and bool(dice_in(header[place]))


def _without_rolls(
    title: str, about: str, header: list[str], body: Cells, weights: list[int], remarks: list[str]
) -> Iterator[Candidate]:
    results = [place for place in range(len(header)) if place not in weights[:1]]
    columns = [[(number, row[place]) for number, row in body if row[place]] for place in results]
    tops = [
        [number for number, _cell in each] == [n for n, _row in body[: len(each)]]
        for each in columns
    ]
    if (
        not weights
        and all(header)
        and all(tops)
        and len(set(map(len, columns))) > 1
        and not _is_known(header)
    ):
        # Columns of different lengths are lists of their own.
        for heading, column in zip(header, columns, strict=True):
            rows = [Row(f"line {number}", cell) for number, cell in column]
            yield Candidate(heading, partial(finished, rows=rows, stated=heading), Evidence.LIST)
        return

    if weights and body and any(cell.lower() in ("total", "sum") for cell in body[-1][1]):
        remarks = [*remarks, *skipped([body[-1][0]])]
        body = body[:-1]

    def read(name: str) -> Found:
        if body and all(
            any(oracle_lines.numbered_starts(c)[3:] for c in row) for _n, row in body[:3]
        ):
            raise RuleError(
                "Each row seems to hold a whole table. Give each result a row of its own."
            )
        rows = [Row(f"line {number}", _text(header, row, results)) for number, row in body]
        if weights:
            rows = weighted(rows, [_weight(number, row[weights[0]]) for number, row in body])
        odds = [f"I took the column {quoted(header[p])} for each row's odds." for p in weights[:1]]
        return finished(name, rows, about, remarks + odds)

    dice = dice_in(about)
    is_rolled = (weights and header[weights[0]].lower() != "weight") or (
        dice and reach(dice) == (1, len(body))
    )
    yield Candidate(title, read, Evidence.DICE if is_rolled else Evidence.LIST)


def _text(header: list[str], row: list[str], columns: list[int]) -> str:
    is_labelled = len(columns) >= _LABELLED
    filled = (place for place in columns if row[place])
    return joined(*(joined(header[p] if is_labelled else "", row[p], by=": ") for p in filled))


def _weight(line: int, cell: str) -> int:
    match = re.fullmatch(r"([0-9]{1,5})(?:\.0+)? ?%?", cell)
    if match is None:
        raise RuleError(f"On line {line}, {quoted(cell)} isn't a weight. Give a whole number.")
    return int(match[1])


def _not_a_roll(line: int, cell: str) -> RuleError:
    return RuleError(
        f"On line {line}, {quoted(cell)} isn't a number or a range such as 1-4. "
        "If a spreadsheet made it a date, format that column as text."
    )
