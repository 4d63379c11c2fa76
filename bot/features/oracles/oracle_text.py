"""Random tables as people type them: lists, bullets, ranges, Markdown tables and CSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from bot.features.oracles.oracle_rows import Row, finished
from bot.features.oracles.oracles import Found
from bot.rules.errors import RuleError
from bot.rules.text import joined, quoted, tidy

_RANGE = r"(?P<low>[0-9]{1,6})(?:\.0+(?!\S))?(?:\s*(?:[-‐‑‒–—−]+|\.\.+|to)\s*(?P<high>[0-9]{1,6}))?"
_CELL = re.compile(_RANGE + r"[.):]?")
_NUMBERED = re.compile(
    rf"(?:\*\*|[\[(])?{_RANGE}(?P<mark>[.):\]]*\*\*[.:]?|[.):\]](?![0-9])|[,;|=](?![0-9]{{3}})|\t|\s+[-–—|](?=\s)|(?=\s|$))\s*(?P<text>.*)"
)
_BULLET = re.compile(r"\s*[-*+•‣◦▪–—]\s+")
_HEADING = re.compile(r"#{1,6}\s+(.*)")
_RULE = re.compile(r"[\s|:+=_*-]+")
_ROLL_HEAD = re.compile(
    r"[0-9]?d([0-9]+|%)\b.*|(dice |die )?rolls?\b.*|range|die|dice|#|no\.?|number|min|from|low",
    re.I,
)
_HIGH_HEAD = re.compile(r"max|to|high", re.I)
_WEIGHT_HEAD = re.compile(r"weights?|chance|odds", re.I)
_TEXT_HEAD = re.compile(
    r"(result|entry|text|name|item|outcome|description|effect|event|encounter)s?", re.I
)
_EMPHASIS = re.compile(r"(\*{1,3}|__)(\S(?:.*?\S)?)\1")
_LINK = re.compile(r"(?<!\[)\[([^\[\]]+)\]\([^()\s]*\)")

Cells = list[tuple[int, list[str]]]
"""Each row's line number and its cells."""


@dataclass
class Part:
    """What stands under one heading."""

    heading: str = ""
    lines: list[tuple[int, str]] = field(default_factory=list)


def parts(text: str) -> list[Part]:
    found = [Part()]
    for number, line in enumerate(text.splitlines(), 1):
        if heading := _HEADING.fullmatch(line.strip()):
            found.append(Part(plain(heading[1])))
        elif line.strip() and not _RULE.fullmatch(line) and not line.startswith("```"):
            found[-1].lines.append((number, line.rstrip()))
    return [each for each in found if each.lines]


def one_line(typed: str) -> str:
    """A command's option has no line breaks, so its rows are set apart by signs."""
    if "\n" in typed:
        return typed
    outside = re.sub(r"\[\[.*?\]\]|\(.*?\)", lambda match: "x" * len(match[0]), typed)
    sign = next((each for each in ";|" if each in outside), ",")
    if sign == "," and (starts := _numbered_starts(outside))[1:]:
        return "\n".join(typed[a:b].strip(" ,") for a, b in pairwise([*starts, len(typed)]))
    cuts = [
        -1,
        *(m.start() for m in re.finditer(rf"[{sign}](?!(?<=\d,)\d{{3}})", outside)),
        len(typed),
    ]
    return "\n".join(typed[start + 1 : end].strip() for start, end in pairwise(cuts))


def _numbered_starts(line: str) -> list[int]:
    """Where each row begins, if they are numbered from 1 with no gap."""
    starts = list[int]()
    expected = 1
    for match in re.finditer(rf"(?<![^\s,]){_RANGE}[.):]?\s", line):
        if int(match["low"]) == expected and (starts or not line[: match.start()].strip()):
            starts.append(match.start())
            expected = int(match["high"] or match["low"]) + 1
    return starts


def from_part(name: str, part: Part) -> Found:
    lines = part.lines
    for sign in "|\t":
        grid = [(number, line) for number, line in lines if sign in line.strip()]
        if len(grid) >= 2 and len(grid) * 2 > len(lines):
            cells = [(n, _split(line, sign) if sign in line else [line]) for n, line in lines]
            first = grid[0][0]
            last = grid[-1][0]
            skipped = [n for n, _line in lines if not first <= n <= last]
            cells = [(n, [plain(c) for c in row]) for n, row in cells if first <= n <= last]
            headed = grid[0][1].strip().startswith("|") and not _CELL.fullmatch(cells[0][1][0])
            return _from_cells(name, cells, part.heading, _skipped(skipped), headed=headed)
    return _from_lines(name, lines, part.heading)


def from_csv(name: str, text: str) -> Found:
    def read(delimiter: str) -> Cells:
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True
        )
        rows = [(reader.line_num, [tidy(cell) for cell in row]) for row in reader]
        return [(n, row) for n, row in rows if any(row) and not row[0].startswith(("sep=", "# "))]

    def fit(cells: Cells) -> int:
        """The right delimiter gives most rows one width, of more than one cell."""
        widths = [len(row) for _n, row in cells if row[1:]]
        ranged = sum(bool(row[1:] and _CELL.fullmatch(row[0])) for _n, row in cells)
        return max(map(widths.count, set(widths)), default=0) + ranged

    try:
        cells = max(map(read, ",;\t|"), key=fit)
    except csv.Error as error:
        raise RuleError(f"That isn't CSV that I can read: {error}. Save it again.") from None
    return _from_cells(name, cells, "", [])


def plain(text: str) -> str:
    return tidy(_EMPHASIS.sub(r"\2", _LINK.sub(r"\1", text)))


def _split(line: str, sign: str) -> list[str]:
    return [
        c.replace("\\|", "|") for c in re.split(rf"(?<!\\)[{sign}]", line.strip(" ").strip("|"))
    ]


def _from_lines(name: str, lines: list[tuple[int, str]], heading: str) -> Found:
    depths = {n: len(line) - len(line.lstrip()) for n, line in lines if _BULLET.match(line)}
    outermost = min(depths.values(), default=0)
    bulleted = [number for number, depth in depths.items() if depth <= outermost + 1]
    bare = [
        (number, line, _BULLET.sub("", line, 1) if number in bulleted else line.strip())
        for number, line in lines
    ]
    matches = {
        number: match for number, _line, text in bare if (match := _NUMBERED.fullmatch(text))
    }
    starts: dict[int, tuple[str, tuple[int, int] | None]]
    lows = [match["low"] for match in matches.values()]
    if len(lows) > 1 and set(lows) == {"1"} and all(m["mark"] == "." for m in matches.values()):
        # Markdown lets every item of a list be numbered 1.
        starts = {number: (match["text"], None) for number, match in matches.items()}
    elif _are_ranges(list(matches.values()), len(lines)):
        spans = _spans(list(matches.values()))
        starts = {
            n: (match["text"], span)
            for (n, match), span in zip(matches.items(), spans, strict=True)
        }
    elif len(depths) * 2 > len(lines):
        starts = {number: (text, None) for number, _line, text in bare if number in bulleted}
    else:
        titled = len(lines) > 1 and (bare[0][2].endswith(":") or _is_header([bare[0][2]]))
        starts = {number: (text, None) for number, _line, text in bare[titled:]}
    return _gathered(name, bare, starts, heading)


def _gathered(
    name: str,
    lines: list[tuple[int, str, str]],
    starts: dict[int, tuple[str, tuple[int, int] | None]],
    heading: str,
) -> Found:
    rows = list[Row]()
    skipped = list[int]()
    for number, line, text in lines:
        if number in starts:
            rows.append(Row(f"line {number}", plain(starts[number][0]), starts[number][1]))
        elif not rows:
            skipped.append(number)
            heading += f" {text}"
        elif line[0].isspace() or text[:1].islower() or not rows[-1].text:
            rows[-1] = Row(rows[-1].where, f"{rows[-1].text} {plain(text)}", rows[-1].span)
        else:
            raise RuleError(
                f"Line {number}, {quoted(text)}, isn't marked as the other rows are. Give it its "
                "number or bullet, indent it to join the row above, or take it out."
            )
    return finished(name, rows, heading, _skipped(skipped))


def _are_ranges(matches: Sequence[re.Match[str]], lines: int) -> bool:
    """Or else they are part of the results, as in 3 goblins and 10 gold."""
    if len(matches) * 2 <= lines and len(matches) < 3:
        return False
    spans = _spans(matches)
    in_step = sum(later[0] == earlier[1] + 1 for earlier, later in pairwise(spans))
    marked = sum(bool(match["mark"]) for match in matches)
    rising = all(later[0] >= earlier[0] for earlier, later in pairwise(spans))
    highs = [bool(match["high"]) for match in matches]
    ranged = rising and len(matches) == lines and (all(highs) or (spans[0][0] <= 1 and any(highs)))
    counting = in_step > 0 and in_step * 2 >= len(spans) - 1 and len(spans) * 2 >= lines
    # A short run from 2, as in 2 goblins and 3 wolves, fits no dice.
    counting = counting and (spans[0][0] <= 1 or any(highs) or len(spans) > 6)
    return marked * 2 > lines or ranged or counting


def _spans(matches: Sequence[re.Match[str]]) -> list[tuple[int, int]]:
    """On dice, a row of zeros is the highest number: 00 is 100, unless the table starts with it."""
    spans = []
    for place, match in enumerate(matches):
        low, high = (
            10 ** len(digits) if not int(digits) and (place or end) else int(digits)
            for digits, end in (
                (match["low"], False),
                (match["high"] or match["low"], bool(match["high"])),
            )
        )
        spans.append((low, high))
    return spans


def _is_header(row: list[str]) -> bool:
    heads = (_ROLL_HEAD, _TEXT_HEAD, _WEIGHT_HEAD)
    alone = len(row) == 1 and not re.fullmatch(
        r"[0-9]?d[0-9%]+( (result|table)s?)?|results?|entry|text|name", row[0], re.I
    )
    return not alone and any(head.fullmatch(cell) for cell in row for head in heads)


def _from_cells(
    name: str, cells: Cells, heading: str, remarks: list[str], *, headed: bool = False
) -> Found:
    used = [
        n
        for n in range(max((len(row) for _n, row in cells), default=0))
        if any(row[n : n + 1] != [""] and row[n:] for _n, row in cells)
    ]
    cells = [(number, [row[n] if row[n:] else "" for n in used]) for number, row in cells]
    if len(used) <= 1:
        return _from_lines(
            name, [(number, row[0]) for number, row in cells[headed:] if row], heading
        )
    numbered = [place for place, (_n, row) in enumerate(cells) if _CELL.fullmatch(row[0])]
    early = cells[: numbered[0]] if numbered else cells
    top = next((p for p, (_n, row) in enumerate(early[:8]) if sum(map(bool, row)) > 1), None)
    has_header = top is not None and (
        headed or _is_header(cells[top][1]) or len(numbered) * 2 > len(cells)
    )
    start = (
        top + 1
        if top is not None and has_header
        else numbered[0]
        if len(numbered) * 2 > len(cells)
        else 0
    )
    header = cells[top][1] if top is not None and has_header else [""] * len(used)
    body = [(number, row) for number, row in cells[start:] if row != header]
    rolls = [n for n, cell in enumerate(header) if _ROLL_HEAD.fullmatch(cell)]
    # In a later column, Number is how many there are.
    rolls = [
        n
        for n in rolls
        if not (
            n
            and header[n].lower() == "number"
            and not any(_CELL.fullmatch(row[n]) for _n, row in body)
        )
    ]
    if not rolls and len(numbered) * 2 > len(body) and not _WEIGHT_HEAD.fullmatch(header[0]):
        rolls = [0]
    stated = " ".join([heading, *(cell for _n, row in cells[:start] for cell in row)])
    remarks = remarks + _skipped([number for number, _row in cells[:start]])
    return finished(name, list(_rows(body, header, rolls)), stated, remarks)


def _rows(body: Cells, header: list[str], rolls: list[int]) -> Iterator[Row]:
    highs = [n for n, cell in enumerate(header) if _HIGH_HEAD.fullmatch(cell)]
    weights = [] if rolls else [n for n, cell in enumerate(header) if _WEIGHT_HEAD.fullmatch(cell)]
    if not rolls:
        sizes = [_numbers(row[weights[0]].rstrip("%"), n) if weights else None for n, row in body]
        ends = list(accumulate(int(size["low"]) if size else 1 for size in sizes))
        for (number, row), start, end in zip(body, [0, *ends], ends, strict=False):
            text = joined(*(cell for n, cell in enumerate(row) if n not in weights))
            yield Row(f"line {number}", text, (start + 1, end))
        return
    # A long table is often printed in several pairs of columns, side by side.
    found: list[tuple[int, re.Match[str], str]] = []
    for roll, start, end in zip(rolls, [0, *rolls[1:]], [*rolls[1:], len(header)], strict=True):
        for number, row in ((n, r) for n, r in body if any(r[start:end])):
            span = "-".join([row[roll], *(row[n] for n in highs if start <= n < end and row[n])])
            text = joined(*(row[n] for n in range(start, end) if n != roll and n not in highs))
            found.append((number, _numbers(span, number), text))
    for (number, _match, text), span_ in zip(
        found, _spans([each[1] for each in found]), strict=True
    ):
        yield Row(f"line {number}", text, span_)


def _numbers(cell: str, line: int) -> re.Match[str]:
    if match := _CELL.fullmatch(cell.removeprefix("'")):
        return match
    raise RuleError(
        f"On line {line}, {quoted(cell)} isn't a number or a range such as 1-4. Write both ends "
        "of a range. If a spreadsheet made it a date, format that column as text."
    )


def _skipped(numbers: list[int]) -> list[str]:
    return [f"Not read as rows: line {', '.join(map(str, numbers[:8]))}."] if numbers else []
