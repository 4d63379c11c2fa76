"""Stats in rows and columns, which become `name: value` items."""

import csv
import re
from collections import Counter
from itertools import takewhile

from bot.rules.stat_blocks import attacks, words
from bot.rules.stat_blocks.found import MODIFIER, SAVE, SIGNED, VALUE, Reading
from bot.rules.stat_blocks.lines import RULE

Rows = list[list[str]]

_NAMES = re.compile(r"(stat|skill|attribute|trait|characteristic|approach)e?s?|abilit(y|ies)", re.I)
_VALUES = [
    re.compile(each, re.I)
    for each in (
        "max(imum)?",
        "score|value|stat|regular|total|rating",
        "current|level|ranks?|dic?e",
    )
]
"""The heading of the column that holds the values, likeliest first."""
_MODIFIERS = re.compile(r"mod(ifier)?s?\.?|bonus", re.I)
_SAVES = re.compile(r"saves?|saving( throws?)?", re.I)
_PRICES = re.compile(r"cost|price|points|pts|xp|weight|wt|qty|quantity|page|slots?|uses", re.I)
_VALUE_FIRST = re.compile(r"^([-+]?[0-9]{1,3}) ([A-Z][a-z]+(?: [A-Z][a-z]+)?)$")
_SCORE = re.compile(rf"(?:{'|'.join(words.ABILITIES)}) [0-9]{{1,2}}", re.I)
_DAMAGE = re.compile(r"(damage|dmg)\b.*", re.I)
_TO_HIT = re.compile(r"(attack|atk)( bonus| roll)?|(to[- ])?hit|bonus|skill ?%?|%|regular", re.I)


def take(lines: list[str], found: Reading) -> tuple[list[str], int]:
    """The items of the table that these lines begin with, and how many lines it has."""
    for sign in "\t|;, ":
        rows, length = _rows(lines, sign)
        if rows:
            found.pasted = True
            return _items(_squared(rows), found), length
    return [], 0


def _rows(lines: list[str], sign: str) -> tuple[Rows, int]:
    if not lines[1:] or sign not in lines[0]:
        return [], 0
    own = list(takewhile(lambda line: sign in line or line == RULE, lines))
    if sign == "\t" or (sign == "|" and any(line.startswith("|") for line in own[:2])):
        rows = [_cells(line, sign) for line in own if line != RULE]
        return (rows or [[""]], len(own)) if own[1:] else ([], 0)
    # Commas and spaces are in every text, so they need headings with values under them.
    if not own[1:] or VALUE.search(own[0].replace(sign, " ")):
        return [], 0
    head = _cells(own[0], sign)
    below = (_cells(line, sign) for line in (own[1:2] if sign == " " else own[1:]))
    body = list(takewhile(lambda row: len(row) == len(head), below))
    enough = all if sign == " " else any
    return ([head, *body], len(body) + 1) if body and enough(map(_is_value, body[0])) else ([], 0)


def _cells(line: str, sign: str) -> list[str]:
    if sign == "|":
        line = line.removeprefix("|").removesuffix("|")
    if sign == " ":
        return re.findall(r"\S+(?: \([^()]*\))?", line)
    return [cell.strip() for cell in next(csv.reader([line], delimiter=sign), [])]


def _squared(rows: Rows) -> Rows:
    # Tabs that only line the columns up leave empty cells, and a different number in the heading.
    filled = [[cell for cell in row if cell] for row in rows]
    is_headed = filled[0] and all(map(_is_a_heading, filled[0]))
    if is_headed and {len(row) for row in filled[1:]} == {len(filled[0]) + 1}:
        rows = filled
    width = max(map(len, rows))
    # A copied heading loses the empty cell at its left.
    if len(rows[0]) < width and all(map(_is_a_heading, rows[0])):
        rows[0] = [""] * (width - len(rows[0])) + rows[0]
    return [row + [""] * (width - len(row)) for row in rows if any(row)] or [[""]]


def _is_value(cell: str) -> bool:
    return bool(VALUE.fullmatch(cell))


def _is_a_heading(cell: str) -> bool:
    return any(each.fullmatch(cell) for each in (*_VALUES[:2], _MODIFIERS, _SAVES))


def _items(rows: Rows, found: Reading) -> list[str]:
    head = rows[0]
    is_numbered = [row[0] for row in rows[1:4]] == ["1", "2", "3"]
    if is_numbered or re.fullmatch("1?d[0-9]+", head[0]):
        # It is a table to roll on, or one of levels.
        found.skipped += [" ".join(row) for row in rows]
        return []
    if any(VALUE.search(cell) for cell in head) or not rows[1:] or head[0].endswith(":"):
        return [item for row in rows for item in _by_itself(row, found)]
    if rows[1][0] and all(_is_a_heading(row[0]) for row in rows[1:]):
        rows = [list(column) for column in zip(*rows, strict=True)]
        head = rows[0]
    again = next((n for n, row in enumerate(rows[2:], 2) if _heads_values(row, rows[n + 1 :])), 0)
    if again:
        return _items(rows[:again], found) + _items(rows[again:], found)
    is_a_creature = not rows[2:] and _column(head, re.compile("hp|hit points", re.I))
    if _column(head, _DAMAGE) and not (is_a_creature or _is_value(rows[1][0])):
        return _weapons(head, rows[1:], found)
    names_columns = _NAMES.fullmatch(head[0]) or any(map(_is_a_heading, head[1:]))
    is_across = _is_value(rows[1][0]) or (not rows[2:] and not _column(head, _PRICES))
    if is_across and not names_columns and sum(map(_is_value, rows[1])) > 1:
        return _across(head, rows[1:], found)
    return _down(head, rows[1:], found)


def _heads_values(row: list[str], below: Rows) -> bool:
    is_names = all(row) and not any(VALUE.search(cell) for cell in row)
    return is_names and bool(below) and all(map(_is_value, below[0]))


def _column(head: list[str], heading: re.Pattern[str]) -> int:
    """Or 0, which is the column of names."""
    return next((place for place, cell in enumerate(head) if place and heading.fullmatch(cell)), 0)


def _across(head: list[str], body: Rows, found: Reading) -> list[str]:
    """A row of names over a row of values, and perhaps one of modifiers."""
    values, *others = body
    if any(all(cell.isdecimal() for cell in row) for row in others):
        # Nothing says which row is the one to play with.
        found.skipped += [" ".join(row) for row in (head, *body)]
        return []
    if others and all(SIGNED.fullmatch(cell.strip("()")) for cell in others[0]):
        values = [f"{v} ({m.strip('()')})" for v, m in zip(values, others.pop(0), strict=True)]
    found.skipped += [" ".join(row) for row in others]
    return [item for pair in zip(head, values, strict=True) for item in _pair(*pair, found)]


def _down(head: list[str], body: Rows, found: Reading) -> list[str]:
    """A stat to a row."""
    numeric = [p for p in range(1, len(head)) if any(VALUE.match(row[p]) for row in body)]
    is_unheaded = not any(head[1:]) or (len(head) == 2 and not _PRICES.fullmatch(head[1]))
    if is_unheaded or head.count(head[-1]) > 1 or _is_value(body[0][0]):
        return [item for row in body for item in _by_itself(row, found)]
    modifiers, saves = _column(head, _MODIFIERS), _column(head, _SAVES)
    unpriced = [place for place in numeric if not _PRICES.fullmatch(head[place])]
    unpriced = [place for place in unpriced if place not in (modifiers, saves)] or unpriced
    named = [place for each in _VALUES if (place := _column(head, each)) in numeric]
    values = named[0] if named else unpriced[0] if len(unpriced) == 1 else 0
    if not values and all(_is_a_score([cell for cell in row[1:] if cell]) for row in body):
        return [item for row in body for item in _by_itself(row, found)]
    # A first column that repeats itself holds kinds of thing, and not names.
    uses = Counter(row[0] for row in body)
    items: list[str] = []
    for row in body:
        if not values or not VALUE.match(row[values]) or uses[row[0]] > 1:
            found.skipped.append(" ".join(filter(None, row)))
            continue
        left = _column(head, re.compile("current", re.I))
        if _VALUES[0].fullmatch(head[values]) and left and (now := re.match("[0-9]+", row[left])):
            row[values] = f"{now[0]}/{row[values]}"
        items += _pair(row[0], row[values], found)
        for place, suffix in ((modifiers, MODIFIER), (saves, SAVE)):
            if place not in (0, values) and _is_value(row[place]):
                items.append(f"{row[0].rstrip(':')}{suffix}: {row[place]}")
        unread = [p for p in range(1, len(row)) if p not in (values, left, modifiers, saves)]
        if rest := " ".join(row[place] for place in unread).strip():
            found.skipped.append(f"{row[0]} … {rest}")
    return items


def _is_a_score(cells: list[str]) -> bool:
    return bool(cells[1:]) and cells[0].isdigit() and all(map(SIGNED.fullmatch, cells[1:]))


def _by_itself(row: list[str], found: Reading) -> list[str]:
    """With no headings, a row is a name and its value, or several such."""
    cells = [_VALUE_FIRST.sub(r"\2 \1", cell) if row[2:] else cell for cell in row if cell]
    if len(cells) == 2 and _is_value(cells[0]) and not VALUE.search(cells[1]):
        cells.reverse()
    if len(cells) == 2 and not VALUE.search(cells[0]):
        return _pair(cells[0], cells[1], found)
    runs: Rows = []
    for cell in cells:
        if runs and _is_value(cell):
            runs[-1].append(cell)
        else:
            runs.append(cell.split() if _SCORE.fullmatch(cell) else [cell])
    items: list[str] = []
    for name, *values in runs:
        values = values[:1] if _is_halved(values) else values
        item = " ".join([name, *values])
        is_named = VALUE.search(item) and not _is_value(item)
        is_clear = is_named and (not values[1:] or _is_a_score(values))
        (items if is_clear else found.skipped).append(item)
    return items


def _is_halved(values: list[str]) -> bool:
    """Call of Cthulhu prints each skill with its half and its fifth."""
    if len(values) != 3 or not values[0].isdecimal() or len(values[0]) > 3:
        return False
    return values[1:] == [str(int(values[0]) // part) for part in (2, 5)]


def _pair(name: str, cell: str, found: Reading) -> list[str]:
    line = f"{name.rstrip(':')}: {cell}"
    if (
        name
        and not _is_value(name)
        and (re.match("[-+dD]?[0-9]", cell) or words.heads_a_list(line))
    ):
        return [line]
    if name or cell:
        found.skipped.append(f"{name} {cell}".strip())
    return []


def _weapons(head: list[str], body: Rows, found: Reading) -> list[str]:
    to_hit, damage = _column(head, _TO_HIT), _column(head, _DAMAGE)
    for row in body:
        attacks.from_row(row[0], row[to_hit] if to_hit else "", row[damage], found)
        found.skipped.append(" ".join(filter(None, row)))
    return []
