"""Finding the random tables in a text, which may be Markdown and may be mostly prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Literal

from markdown_it.tree import SyntaxTreeNode

from bot.features.oracles import (
    oracle_cells,
    oracle_grids,
    oracle_layouts,
    oracle_lines,
    oracle_ranges,
    oracle_tidying,
)
from bot.features.oracles.oracle_ranges import in_cell
from bot.features.oracles.oracle_rows import Candidate, Cells, Evidence, Row, dice_in, finished
from bot.features.oracles.oracle_starts import BULLET, NUMBERED, Lines, stands_out
from bot.features.oracles.oracles import reach
from bot.rules import pasted
from bot.rules.pasted import plain
from bot.rules.text import joined

_RULE = re.compile(r"[\s|:+=_*-]+")
_ROLLED = re.compile(r"^\[\[([0-9]*d[0-9]+)\]\]$")
_ADVICE = re.compile(r"(how to use( (it|this|these).*)?|see also):?", re.I)
"""Bullets under such a heading are about the tables."""
_LEAD_IN = 80


@dataclass(slots=True)
class _Block:
    kind: Literal["heading", "table", "bullets", "numbers", "text"]
    lines: Lines
    cells: Cells = field(default_factory=list)
    depth: int = 0
    """Of a heading."""

    @property
    def text(self) -> str:
        return plain(" ".join(line for _number, line in self.lines))


def candidates(text: str) -> list[Candidate]:
    lines = oracle_tidying.lines_of(text)
    if from_roll20 := oracle_lines.from_roll20(list(enumerate(lines, 1))):
        return from_roll20
    sections: list[tuple[str, list[_Block]]] = [("", [])]
    table: _Block | None = None
    every_block = list(_blocks(lines))
    for block in every_block:
        if block.kind == "heading":
            sections.append((block.text, []))
        elif table and _is_the_rest_of(table.cells, block.cells):
            table.lines += block.lines
            table.cells += block.cells[1:]
        else:
            blocks = sections[-1][1]
            _add(blocks, block)
            table = blocks[-1] if block.kind == "table" else table
    found = [each for part in sections for each in _in_section(*part, len(sections))]
    by_heading = _with_a_heading_for_each_row(every_block)
    found = [each for each in by_heading if each.evidence is Evidence.DICE or not found] + found
    return found or [each for part in sections for each in _between_bars(*part)]


def _between_bars(heading: str, blocks: list[_Block]) -> Iterator[Candidate]:
    """A heading over one line of results. Beside any other table, that is a line of links."""
    lines = [line for block in blocks for line in block.lines]
    if len(lines) == 1 and lines[0][1].count(" | ") > 2:
        number, line = lines[0]
        rows = [Row(f"line {number}", plain(each)) for each in line.split(" | ")]
        yield Candidate(heading, partial(finished, rows=rows, stated=heading), Evidence.LIST)


def _with_a_heading_for_each_row(blocks: list[_Block]) -> Iterator[Candidate]:
    """Numbered headings under one that may name their dice."""
    for place, title in enumerate(blocks):
        if not title.depth:
            continue
        later = range(place + 1, len(blocks))
        end = next((n for n in later if 0 < blocks[n].depth <= title.depth), len(blocks))
        under = blocks[place + 1 : end]
        depth = next((each.depth for each in under if each.depth), None)
        starts = [n for n, each in enumerate(under) if each.depth == depth]
        numbers = [match for n in starts if (match := NUMBERED.fullmatch(under[n].text))]
        spans = oracle_ranges.spans(numbers)
        if len(numbers) < max(2, len(starts)):
            continue
        dice = dice_in(title.text)
        fits = dice and reach(dice) == (spans[0].low, spans[-1].high)
        rows = []
        parts = pairwise([*starts, len(under)])
        for (start, end), number, span in zip(parts, numbers, spans, strict=True):
            body = " ".join(each.text for each in under[start + 1 : end])
            rows.append(Row(f"line {under[start].lines[0][0]}", joined(number["text"], body), span))
        read = partial(finished, rows=rows, stated=dice)
        yield Candidate(title.text, read, Evidence.DICE if fits else Evidence.LIST)


def _blocks(lines: list[str]) -> Iterator[_Block]:
    html_ends = 0
    for node in SyntaxTreeNode(pasted.blocks("\n".join(lines))).children:
        start, end = node.map or (0, 0)
        own = [
            (n + 1, lines[n])
            for n in range(max(start, html_ends), end)
            if _says_something(lines[n])
        ]
        opens = next((n - 1 for n, line in own if "<table" in line), None)
        if opens is not None:
            html_ends = next(
                (n + 1 for n in range(opens, len(lines)) if "</table" in lines[n]), len(lines)
            )
            yield _Block(
                "table", own, oracle_grids.from_html("\n".join(lines[opens:html_ends]), opens + 1)
            )
        elif not own or node.type == "front_matter":
            continue
        elif node.type == "heading" and (node.markup.startswith("#") or len(own) == 1):
            yield _Block("heading", [(start + 1, node.children[0].content)], depth=int(node.tag[1]))
        elif node.type == "table":
            yield _Block("table", own, _cells_of(node, lines))
        elif cells := _split(own):
            yield _Block("table", own, cells)
        else:
            yield _Block(_kind_of(own), own)


def _says_something(line: str) -> bool:
    if line == oracle_tidying.FILLER:
        return False
    return bool(line.strip()) and not (_RULE.fullmatch(line) or line.lstrip().startswith("```"))


def _cells_of(table: SyntaxTreeNode, lines: list[str]) -> Cells:
    cells: Cells = []
    for row in (row for part in table.children for row in part.children):
        number = (row.map or (0, 0))[0] + 1
        own = [cell.children[0].content for cell in row.children]
        # Markdown drops whatever a stray bar puts past the last column.
        own[-1] = " | ".join(filter(None, [own[-1], *_between(lines[number - 1], "|")[len(own) :]]))
        cells.append((number, [plain(each) for each in own]))
    # A heading that rolls its dice names them.
    cells[0] = cells[0][0], [_ROLLED.sub(r"\1", each) for each in cells[0][1]]
    return cells


def _split(lines: Lines) -> Cells:
    """Columns between tabs, semicolons or spaces, or bars with no rule under the first row."""
    if all(re.fullmatch(r"\s*[0-9]+[.)]\t[^\t]*", line) for _number, line in lines):
        return []  # A word processor puts a tab after each number of a list.
    for sign in "|\t":
        if len([line for _number, line in lines if sign in line.strip()]) * 2 > max(2, len(lines)):
            return [(number, [plain(c) for c in _columns(line, sign)]) for number, line in lines]
    widths = {len(re.findall(r";(?! )", line)) for _number, line in lines}
    if lines[2:] and len(widths) == 1 and widths != {0} and "&" not in lines[0][1]:
        return [(number, line.split(";")) for number, line in lines]
    return oracle_layouts.side_by_side(lines)


def _columns(line: str, sign: str) -> list[str]:
    numbered = NUMBERED.fullmatch(line.strip())
    if sign not in line and numbered:
        return [line.strip().removesuffix(numbered["text"]).strip(), numbered["text"]]
    return _between(BULLET.sub("", line, 1) if BULLET.match(line) else line, sign)


def _between(line: str, sign: str) -> list[str]:
    return [
        each.strip() for each in re.split(rf"(?<!\\)[{sign}]", line.strip(" ").removeprefix("|"))
    ]


def _kind_of(lines: Lines) -> Literal["bullets", "numbers", "text"]:
    # Wrapped prose may have a line that happens to start with a sign.
    is_a_stray = len(lines) > 20 and sum(bool(BULLET.match(line)) for _number, line in lines) < 3
    if not is_a_stray and any(BULLET.match(line) for _number, line in lines[:2]):
        return "bullets"
    numbered = sum(bool(NUMBERED.fullmatch(line.strip())) for _number, line in lines)
    starts_so = NUMBERED.fullmatch(lines[0][1].strip())
    return "numbers" if numbered * 2 >= len(lines) or (starts_so and numbered > 1) else "text"


def _add(blocks: list[_Block], block: _Block) -> None:
    if blocks and _goes_on(blocks[-1], block):
        last = blocks[-1]
        last.kind = block.kind if last.kind == "text" else last.kind
        last.lines += block.lines
        last.cells += block.cells
    else:
        blocks.append(block)


def _is_the_rest_of(above: Cells, cells: Cells) -> bool:
    """A long table is printed in parts, each under the same row of headings."""
    if not (above and cells[1:] and cells[0][1] and cells[1][1]):
        return False
    earlier = [match for _number, row in above[-5:] if row and (match := in_cell(row[0]))]
    head, start = (in_cell(row[0]) for _number, row in cells[:2])
    if head or not (earlier and start) or all(cells[0][1] != row for _n, row in above[:3]):
        return False
    *_others, last, following = oracle_ranges.spans([*earlier, start])
    return following.low == last.high + 1


def _goes_on(last: _Block, block: _Block) -> bool:
    """Blank lines, or a change of marker, can break one list into several blocks."""
    first = NUMBERED.match(block.lines[0][1].strip("| "))
    starts_again = first and first["low"].lstrip("0") == "1" and len(last.lines) > 1
    touches = block.lines[0][0] == last.lines[-1][0] + 1
    if "table" in (last.kind, block.kind):
        return last.kind == block.kind and bool(first) and not starts_again
    if last.kind == "text":
        has_rows = any(NUMBERED.fullmatch(line) for _number, line in last.lines)
        return touches and has_rows and block.kind == "numbers"
    is_titled = block.kind == "numbers" and not first
    return touches or (last.kind == block.kind and not (starts_again or is_titled))


def _in_section(heading: str, blocks: list[_Block], sections: int) -> Iterator[Candidate]:
    if blocks[1:] and all(b.kind == "text" and stands_out(b.lines) for b in blocks):
        for block in blocks:
            yield from oracle_lines.candidates(block.lines, heading, heading)
        return
    if blocks[1:] and _are_lists_of_names(blocks):
        for block in blocks:
            yield from oracle_lines.candidates(block.lines[1:], plain(block.lines[0][1]), heading)
        return
    if _is_all_lines(blocks):
        lines = [line for block in blocks for line in block.lines]
        # Among several headings, one with a single line under it is an introduction.
        if lines[1:] or (lines and sections <= 2):
            yield from oracle_lines.candidates(lines, heading, heading)
        return
    above = ""
    for block in blocks:
        is_a_sentence = above.endswith(".") and not above.endswith("...")
        title = above.rstrip(":") if 0 < len(above) <= _LEAD_IN and not is_a_sentence else heading
        context = f"{above} {heading}"
        if block.kind == "table":
            yield from oracle_cells.candidates(
                block.cells, title, context, headed=block.lines[0][1].lstrip().startswith("|")
            )
        elif block.lines[1:] and not (block.kind == "bullets" and _ADVICE.fullmatch(heading)):
            found = oracle_lines.candidates(block.lines, title, context)
            yield from (each for each in found if each.evidence > Evidence.LINES or not blocks[1:])
        above = block.text if block.kind == "text" else ""


def _are_lists_of_names(blocks: list[_Block]) -> bool:
    """Such as `Elf names` and `Orc names`, each over a few lines."""
    titles = [block.lines[0][1].split() for block in blocks]
    are_lists = all(block.kind == "text" and block.lines[3:] for block in blocks)
    return are_lists and all(each[1:] and each[-1].lower() == "names" for each in titles)


def _is_all_lines(blocks: list[_Block]) -> bool:
    """A stray one may start with a number or a dash, as in 3 goblins."""
    return all(b.kind == "text" or (b.kind != "table" and len(b.lines) == 1) for b in blocks)
