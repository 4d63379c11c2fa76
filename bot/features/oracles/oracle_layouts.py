"""Tables that are printed in some other way than a row for each result. Each is set out as one."""

import re
from itertools import groupby, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import CLOSED, Span, in_cell
from bot.features.oracles.oracle_rows import TOPS_OF_DICE, Cells, dice_in
from bot.features.oracles.oracle_starts import DICE_FIRST

_TWO_DICE = re.compile(r"(?:\W*(?:d66|2d6|1?d6\W+1?d6)\W*)?", re.I)
_FACES = ["1", "2", "3", "4", "5", "6"]
_MOST_COLUMNS = 10
_A_NUMBER = re.compile(rf"(?<!\S){CLOSED}[.):]?(?=\s)")
_A_MARKED_NUMBER = re.compile(rf"(?:^|(?<=  )|(?<= )(?=\S+[.):]\s)){CLOSED}[.):]?(?=\s)")


def row_by_row(cells: Cells) -> Cells:
    for set_out in (_from_six_by_six, _from_across, _from_likelihoods, _from_two_dice):
        if found := set_out(cells):
            return found
    return cells


def lists_apart(cells: Cells) -> list[Cells]:
    """Unnumbered lists with an empty column between them, each under a heading of its own."""
    cells = [(number, row) for number, row in cells if any(row)]
    used = sorted({place for _number, row in cells for place, cell in enumerate(row) if cell})
    starts = [place for place in used if place - 1 not in used]
    if len(starts) < 2:
        return []
    edges = pairwise([*starts, used[-1] + 1])
    parts = [[(number, row[start:end]) for number, row in cells] for start, end in edges]
    firsts = [[row[0] if row else "" for _number, row in part] for part in parts]
    are_headed = all(column[0] and column[0] not in column[1:] for column in firsts)
    is_numbered = any(in_cell(cell) for column in firsts for cell in column)
    are_wide = all(sum(map(bool, part[0][1])) > 1 for part in parts)
    # A gap may be only a spacer, unless the parts differ in length or repeat a heading.
    lengths = {sum(map(bool, column)) for column in firsts}
    headings = [cell for cell in cells[0][1] if cell]
    are_apart = len(lengths) > 1 or len(set(headings)) < len(headings)
    return parts if are_headed and are_wide and are_apart and not is_numbered else []


def _from_six_by_six(cells: Cells) -> Cells:
    """One die picks the row, and another the column. Obsidian marks such a table with xy."""
    top, (corner, *across) = cells[0]
    down = [row[0] for _number, row in cells[1:]]
    if not (across == down == _FACES and (_TWO_DICE.fullmatch(corner) or "|xy" in corner)):
        return []
    rows = [
        (number, [tens + ones, text])
        for number, (tens, *texts) in cells[1:]
        for ones, text in zip(_FACES, texts, strict=True)
    ]
    return [(top, ["d66", ""]), *rows]


def _from_across(cells: Cells) -> Cells:
    """The rolls are along the top, with the results under them."""
    top, head = cells[0]
    rolls = head if in_cell(head[0]) else head[1:]
    is_numbered_down = any(in_cell(row[0]) for _number, row in cells[1:])
    if len(cells) != 2 or is_numbered_down or not oracle_ranges.in_step(rolls):
        return []
    return [(top, list(column)) for column in zip(head, cells[1][1], strict=True)]


def _from_likelihoods(cells: Cells) -> Cells:
    """The results are along the top, and each row has its own rolls for them, as Likely does."""
    top, head = cells[0]
    are_names = not any(map(in_cell, [*head, *(row[0] for _number, row in cells)]))
    own = [oracle_ranges.in_step(row[1:]) for _number, row in cells[1:]]
    if not (are_names and own[1:] and all(own)):
        return []
    tops = {spans[-1].high for spans in own}
    # Two columns of how many appear can follow each other too, but they seldom end at 100.
    has_a_yes = any(cell.lower().startswith("yes") for cell in head)
    if len(tops) > 1 or not tops <= ({*TOPS_OF_DICE} if has_a_yes else {100}):
        return []
    columns = zip(*(row for _number, row in cells), strict=True)
    turned = [(top, [*rolls, result]) for result, *rolls in columns]
    turned[0][1][-1] = "Result"
    return turned


def _from_two_dice(cells: Cells) -> Cells:
    """One die picks a group of rows, and another picks within it. So both become one roll."""
    top, head = cells[0]
    if not (head[2:] and cells[1:] and dice_in(head[0]) and dice_in(head[1]) and cells[1][1][0]):
        return []
    firsts = [cells[1][1][0]]
    for _number, row in cells[2:]:
        firsts.append(row[0] or firsts[-1])
    paired = zip(firsts, cells[1:], strict=True)
    groups = {first: [row for _first, row in own] for first, own in groupby(paired, lambda p: p[0])}
    outer = oracle_ranges.in_step(list(groups))
    inner = [oracle_ranges.in_step([row[1] for _number, row in own]) for own in groups.values()]
    if not (outer and all(inner)) or len({(own[0].low, own[-1].high) for own in inner}) > 1:
        return []
    if any(not dice_in(each).startswith("1d") or "+" in dice_in(each) for each in head[:2]):
        return []
    rows: Cells = [(top, ["Odds", *head[2:]])]
    for span, spans, own in zip(outer, inner, groups.values(), strict=True):
        for within, (number, row) in zip(spans, own, strict=True):
            rows.append((number, [str(_width(span) * _width(within)), *row[2:]]))
    return rows


def _width(span: Span) -> int:
    return span.high - span.low + 1


def side_by_side(lines: list[tuple[int, str]]) -> Cells:
    """A numbered list in columns, with only spaces between them: `1. Rain 4. Snow`.

    A number in mid-line needs a mark or a wide gap, unless a heading names the dice twice.
    """
    top, heading = lines[0]
    is_headed = not heading.lstrip()[:1].isdecimal() or bool(DICE_FIRST.match(heading))
    names_dice_twice = is_headed and sum(bool(dice_in(word)) for word in heading.split()) > 1
    lines = lines[is_headed:]
    number_in = _A_NUMBER if names_dice_twice else _A_MARKED_NUMBER
    starts = [list(number_in.finditer(line)) for _number, line in lines]
    if len(lines) < 3 or not all(starts):
        return []
    cuts = [[own[0]] for own in starts]
    if not oracle_ranges.in_step([own[0][0] for own in cuts]):
        return []
    while len(cuts[0]) < _MOST_COLUMNS and (column := _next_column(starts, cuts)):
        for own, match in zip(cuts, column, strict=True):
            own.append(match)
    if not cuts[0][1:]:
        return []
    cells: Cells = [(top, [heading])] if is_headed else []
    for (number, line), own in zip(lines, cuts, strict=True):
        edges = [*(edge for match in own for edge in match.span()), len(line)]
        cells.append((number, [line[start:end].strip() for start, end in pairwise(edges)]))
    # In `1. Go to room 4. It is dark`, the second number is the room's.
    return cells if len({row[1] for _number, row in cells[is_headed:]}) > 1 else []


def _next_column(
    starts: list[list[re.Match[str]]], cuts: list[list[re.Match[str]]]
) -> list[re.Match[str]]:
    """On every line, the number that follows the one above it."""
    column: list[re.Match[str]] = []
    above = cuts[-1][-1]
    for matches, own in zip(starts, cuts, strict=True):
        expected = int(above["high"] or above["low"]) + 1
        later = [m for m in matches if m.start() > own[-1].end() and int(m["low"]) == expected]
        if not later:
            return []
        above = later[0]
        column.append(above)
    return column
