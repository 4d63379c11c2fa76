"""Random tables in columns: a spreadsheet, CSV, or a table in Markdown or HTML."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from bot.features.oracles import oracle_layouts, oracle_lines, oracle_ranges
from bot.features.oracles.oracle_columns import (
    HIGH_HEAD,
    ROLL_HEAD,
    by_group,
    doubt_about,
    found_ranges,
    header_of,
    holds_odds,
    is_known,
    roll_columns,
    rolls_side_by_side,
)
from bot.features.oracles.oracle_ranges import in_cell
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
from bot.rules.text import joined, listed, quoted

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
        is_headed = headed and len(cells) > 1
        head = cells[0][1][0] if is_headed else ""
        lines = [(number, row[0]) for number, row in cells[is_headed:]]
        for each in oracle_lines.candidates(lines, head or title, joined(head, context)):
            read = each.read if is_headed else partial(_querying_the_first, read=each.read)
            yield Candidate(each.title, read, max(each.evidence, Evidence.LIST))
        return
    for table in _table_by_table(oracle_layouts.row_by_row(cells)):
        yield from _of_one(_squared(table), title, context, headed=headed)


def _querying_the_first(name: str, read: Callable[[str], Found]) -> Found:
    """A lone column with one row more than a die has sides may well start with its heading."""
    found = read(name)
    rows = found.oracle.rows
    if len(rows) - 1 in SIZES_OF_DICE and found.oracle.dice == f"1d{len(rows)}":
        found.remarks.append(
            f"I took {quoted(rows[0][2])} for a result. If it is a heading, call it Result."
        )
    return found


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
    start, header = header_of(cells, headed=headed)
    header = header if any(header) else found_ranges(cells[start:], header)
    above = [cell for _number, row in cells[:start] if row != header for cell in row if cell]
    title = above[0] if above else title
    body = [(number, row) for number, row in cells[start:] if row != header]
    # A header that is only a guess may be a row, so the user is told of it.
    is_sure = headed or is_known(header)
    remarks = skipped([number for number, row in cells[:start] if not (is_sure and row == header)])
    weights = [place for place in range(len(header)) if holds_odds(header, body, place)]
    if columns_of_rolls := rolls_side_by_side(header, body):
        for place in columns_of_rolls:
            kept = [place, *(p for p in range(len(header)) if p not in columns_of_rolls)]
            rows = [(n, [row[p] for p in kept]) for n, row in body if in_cell(row[place])]
            read = partial(
                _with_rolls,
                header=[header[p] for p in kept],
                body=rows,
                pairs=[(0, range(len(kept)))],
                about=f"{header[place]} {context}",
                remarks=remarks,
            )
            yield Candidate(joined(title, header[place], by=": "), read, Evidence.DICE)
        return
    rolls = roll_columns(header, body, weights)
    if not rolls and (doubt := doubt_about(header, body, weights, is_sure=is_sure)):
        yield Candidate(title, partial(_refused, why=doubt), Evidence.LIST)
        return
    if not rolls and weights and header[2:] and (groups := by_group(body, weights[0])):
        for group, rows in groups.items():
            shifted = [place - 1 for place in weights]
            yield from _without_rolls(group, context, header[1:], rows, shifted, remarks)
        return
    if not rolls:
        yield from _without_rolls(
            title, " ".join([*above, context]), header, body, weights, remarks
        )
        return
    is_marked = not header[rolls[0]] or ROLL_HEAD.fullmatch(header[rolls[0]])
    ends = [*rolls[1:], len(header)]
    # Short columns that stand before several tables are in none of them.
    are_short = bool(body) and not any(body[-1][1][: rolls[0]])
    left = rolls[0] if rolls[1:] and are_short else 0
    if unread := [each for each in header[:left] if each]:
        remarks = [*remarks, f"Columns not read: {listed(unread)}."]
    columns = [range(low, high) for low, high in zip([left, *rolls[1:]], ends, strict=True)]
    pairs = list(zip(rolls, columns, strict=True))
    # A long table is often printed in several pairs of columns, and so are several short ones.
    tops = {body[0][1][roll].partition("-")[0] for roll in rolls} if body else set()
    for own in [[each] for each in pairs] if pairs[1:] and len(tops) == 1 else [pairs]:
        about = " ".join([header[own[0][0]], *above, context])
        read = partial(
            _with_rolls, header=header, body=body, pairs=own, about=about, remarks=remarks
        )
        heading = next((header[place] for place in own[0][1] if place != own[0][0]), "")
        name = heading if own != pairs or not title else title
        fits = is_marked or _fits_its_dice(body, own[0][0], own[-1][0], about)
        yield Candidate(name, read, Evidence.DICE if fits else Evidence.NUMBERS)


def _refused(name: str, why: str) -> Found:
    """It waits until the table is read, so that the file's other tables can still be added."""
    raise RuleError(why)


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
        highs = [place for place in columns if HIGH_HEAD.fullmatch(header[place])]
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
            elif text and any(map(str.isdigit, written)) and not ROLL_HEAD.fullmatch(written):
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
        and not is_known(header)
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
        if body and all(_holds_a_table(row) for _number, row in body[:3]):
            raise RuleError(
                "Each row seems to hold a whole table. Give each result a row of its own."
            )
        rows = [Row(f"line {number}", _text(header, row, results)) for number, row in body]
        if weights:
            rows = weighted(rows, [_weight(number, row[weights[0]]) for number, row in body])
        return finished(name, rows, about, remarks + _guesses(header, body, weights))

    dice = dice_in(about)
    is_rolled = (weights and header[weights[0]].lower() != "weight") or (
        dice and reach(dice) == (1, len(body))
    )
    yield Candidate(title, read, Evidence.DICE if is_rolled else Evidence.LIST)


def _holds_a_table(row: list[str]) -> bool:
    return any(len(oracle_lines.numbered_starts(cell)) > 3 for cell in row)


def _guesses(header: list[str], body: Cells, weights: list[int]) -> list[str]:
    if weights:
        return [f"I took the column {quoted(header[weights[0]])} for each row's odds."]
    if "weight" in map(str.lower, header):
        return ["I took Weight for what each thing weighs. For odds, call that column Odds."]
    if body and not any(header):
        return [f"I found no headings, so line {body[0][0]} is a result."]
    return []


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
