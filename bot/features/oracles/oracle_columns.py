"""Which row of a table is its header, and which columns hold its rolls or its odds."""

import re
from collections import Counter
from itertools import groupby, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import DIE, in_cell
from bot.features.oracles.oracle_rows import TOPS_OF_DICE, Cells, dice_in
from bot.features.oracles.oracle_starts import AMOUNT, DICE_FIRST

ROLL_HEAD = re.compile(
    rf"(.*\W)?[0-9]?{DIE}([0-9]+|%)(\W.*)?|(dice ?|die ?)?rolls?\b.*|range|die|dice|#|no\.?|number"
    r"|min|from|low",
    re.I,
)
HIGH_HEAD = re.compile(r"max|to|high", re.I)
_WEIGHT_HEAD = re.compile(r"weights?|chances?|odds|%|percent(age)?|probability|frequency", re.I)
_PRICE_HEAD = re.compile(r"price|cost", re.I)
_TEXT_HEAD = re.compile(
    r"(result|entry|text|name|item|outcome|desc(ription)?|effect|event|encounter)s?", re.I
)
_A_RESULT = re.compile(r"^[0-9]+ \w| \w+ \w{4,}[.!]$")
_LONGEST_HEADING = 7
_LARGE_DICE = (20, 30, 50, 100)
"""A table of just so many lines may well have no header."""


def header_of(cells: Cells, *, headed: bool) -> tuple[int, list[str]]:
    """Where its rows start, and the headings of its columns."""
    blank = [""] * len(cells[0][1])
    numbered = [place for place, (_number, row) in enumerate(cells) if in_cell(row[0])]
    is_numbered = len(numbered) * 2 >= len(cells)
    early = cells[: numbered[0]] if is_numbered else cells[:8]
    wide = [place for place, (_number, row) in enumerate(early) if sum(map(bool, row)) > 1]
    if is_numbered:
        known = [place for place in wide if is_known(early[place][1])]
        top = next(iter([*known, *wide]), len(early) - 1)
        if not early or (early[top][1][0][:1].isdigit() and not is_known(early[top][1])):
            return max(0, top), blank
        return top + 1, early[top][1] if wide or is_known(early[top][1]) else blank
    # Without a column of rolls at the left, the first full row names the columns.
    if not wide or any(map(in_cell, cells[wide[0]][1])):
        return 0, blank
    if not headed and wide[0] == 0 and _starts_with_a_result(cells):
        return 0, blank
    top = next((p for p in wide[:2] if any(map(_WEIGHT_HEAD.fullmatch, cells[p][1]))), wide[0])
    return top + 1, cells[top][1]


def _starts_with_a_result(cells: Cells) -> bool:
    """Its first row has a sentence or dice, where a heading would have a word or two."""
    row = cells[0][1]
    # Dice head a column of rolls, but not one of more dice.
    for column in zip(*(each for _number, each in cells), strict=True):
        with_dice = [cell for cell in column[1:] if dice_in(cell)]
        if DICE_FIRST.match(column[0]) and len(with_dice) * 2 >= len(column):
            return True
    if any(cell.endswith("?") for cell in row):
        return False
    if is_known(row) or any(_WEIGHT_HEAD.fullmatch(c) for _n, each in cells[:2] for c in each):
        return False
    return any(len(cell.split()) > _LONGEST_HEADING or _A_RESULT.search(cell) for cell in row)


def found_ranges(body: Cells, blank: list[str]) -> list[str]:
    """Headings for two columns in which each row starts just after the one above ends."""
    for place in range(len(blank) - 1):
        pairs = [row[place : place + 2] for _number, row in body]
        if pairs[2:] and all(each.isdecimal() for pair in pairs for each in pair):
            in_step = all(int(low) == int(high) + 1 for (_a, high), (low, _b) in pairwise(pairs))
            if in_step:
                return [*blank[:place], "min", "max", *blank[place + 2 :]]
    return blank


def is_known(row: list[str]) -> bool:
    return any(
        head.fullmatch(cell) for cell in row for head in (ROLL_HEAD, _TEXT_HEAD, _WEIGHT_HEAD)
    )


def rolls_side_by_side(header: list[str], body: Cells) -> list[int]:
    """Neighbouring columns, such as Day and Night, that each have their own odds for the rows."""
    found = [p for p, heading in enumerate(header) if heading and _holds_ranges(header, body, p)]
    are_neighbours = all(later == earlier + 1 for earlier, later in pairwise(found))
    are_alike = len({bool(dice_in(header[place])) for place in found}) == 1
    return found if are_neighbours and are_alike and 1 < len(found) < len(header) else []


def roll_columns(header: list[str], body: Cells, weights: list[int]) -> list[int]:
    def holds_rolls(place: int) -> bool:
        filled = [row[place] for _number, row in body if row[place]]
        return sum(bool(in_cell(each)) for each in filled) * 2 > len(filled)

    named = [place for place, cell in enumerate(header) if ROLL_HEAD.fullmatch(cell)]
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
        later += [place for place in range(len(header)) if _holds_ranges(header, body, place)]
        if oracle_ranges.climbs([row[0] for _number, row in body]):
            later.append(0)  # So that the ranges which can't be read are named.
        if not later:
            return []
        first = later[0]

    def is_a_repeat(place: int) -> bool:
        """It has the same heading, or its numbers go on from the first column's, down or across."""
        rolls = [match for _number, row in body if (match := in_cell(row[first]))]
        start = in_cell(body[0][1][place])
        if dice_in(header[place]) and header[place] != header[first]:
            return bool(oracle_ranges.in_step([row[place] for _number, row in body if row[place]]))
        if header[place] or not (rolls and start):
            return header[place] == header[first]
        own = {int(each["low"]) for each in rolls}
        ends = [int(each["high"] or each["low"]) for each in (rolls[0], rolls[-1])]
        return int(start["low"]) - 1 in ends and int(start["low"]) not in own

    again = range(first + 2, len(header) - 1)
    return [first, *(p for p in again if is_a_repeat(p) and holds_rolls(p))]


def holds_odds(header: list[str], body: Cells, place: int) -> bool:
    """In a list of goods with prices, Weight is what each weighs."""
    if _may_be_a_load(header, body, place) and any(map(_PRICE_HEAD.match, header)):
        return False
    return bool(_WEIGHT_HEAD.fullmatch(header[place])) and not _holds_ranges(header, body, place)


def by_group(body: Cells, weights: int) -> dict[str, Cells]:
    """The rows under each name in the first column, if each name's odds add up to 100."""
    groups: dict[str, Cells] = {}
    totals: Counter[str] = Counter()
    for number, row in body:
        groups.setdefault(row[0], []).append((number, row[1:]))
        weight = row[weights].removesuffix("%")
        totals[row[0]] += int(weight) if re.fullmatch("[0-9]{1,3}", weight) else 0
    are_tables = weights > 0 and 1 < len(groups) < len(body) and set(totals.values()) == {100}
    return groups if are_tables else {}


def _may_be_a_load(header: list[str], body: Cells, place: int) -> bool:
    total = sum(int(row[place]) for _number, row in body if re.fullmatch("[0-9]{1,3}", row[place]))
    return header[place].lower() == "weight" and total != 100


def doubt_about(header: list[str], body: Cells, weights: list[int], *, is_sure: bool) -> str:
    """Why a table without rolls can be read in two ways, if it can. `is_sure` is of its header."""
    asks = any(cell.endswith("?") for cell in header)
    if any(header) and not (is_sure or asks) and len(body) + 1 in _LARGE_DICE:
        return (
            "I can't tell whether its first row is headings or a result. If it is headings, "
            "call one of them Result. If not, add a heading for each column, the first Result."
        )
    for place in range(len(header)):
        if place not in weights and _has_a_run_of_ranges(header, body, place):
            return (
                f"Column {place + 1} seems to hold rolls, but not for every row. "
                "Give each table a sheet or a heading of its own, with its rolls at the left."
            )
    for place in weights[:1]:
        has_a_zero = any(row[place] == "0" for _number, row in body)
        if header[3:] and has_a_zero and _may_be_a_load(header, body, place):
            return (
                "I can't tell whether Weight is each row's odds or what each thing weighs. "
                "Call that column Odds or Load."
            )
    return ""


def _has_a_run_of_ranges(header: list[str], body: Cells, place: int) -> bool:
    """Some of its rows make a whole table, as where several are stacked on one sheet."""
    runs = groupby(body, lambda numbered: bool(in_cell(numbered[1][place])))
    found = [list(rows) for is_rolls, rows in runs if is_rolls]
    return any(_holds_ranges(header, rows, place) for rows in found if rows[3:])


def _holds_ranges(header: list[str], body: Cells, place: int) -> bool:
    """Each follows the last, and no heading says that they are levels or amounts."""
    column = [row[place] for _number, row in body if row[place].strip("-–—")]
    spans = oracle_ranges.in_step(column)
    is_ranged = any(each.low < each.high for each in spans) and spans[-1].high in TOPS_OF_DICE
    return is_ranged and not AMOUNT.search(header[place])
