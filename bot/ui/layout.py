"""How each kind of block reads: as lines of text, and as an embed's description and fields."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.rules.blocks import (
    Block,
    Change,
    Items,
    Line,
    Meter,
    Quote,
    Remark,
    Section,
    Span,
    Sum,
    bold,
)
from bot.rules.text import joined

LINE_WIDTH = 32
"""About how many characters a phone fits on a line of an embed."""
_CELL_WIDTH = 2.6
_FEWEST_CELLS = 4
_MOST_CELLS = 8
_MARKED = "🟥"
_LEFT = "🟩"
_EMPTY = "⬛"


@dataclass(slots=True)
class Field:
    heading: str
    lines: list[Line] = field(default_factory=list)


def fields(blocks: Iterable[Block]) -> list[Field]:
    """The first has no heading, and is the description. Loose lines join the field before them."""
    found = [Field("")]
    for block in blocks:
        heading, lines = _headed(block)
        if heading and lines:
            found.append(Field(heading, lines))
        else:
            found[-1].lines += [[bold(heading)]] if heading else lines
    return found


def lines_of(blocks: Iterable[Block]) -> list[Line]:
    """For where there are no fields: inside one, in a message, or in a transcript."""
    found: list[Line] = []
    for block in blocks:
        heading, lines = _headed(block)
        found += [[bold(heading)], *lines] if heading else lines
    return found


def _headed(block: Block) -> tuple[str, list[Line]]:
    match block:
        case Section():
            return block.heading, lines_of(block.lines)
        case Sum():
            return block.summary, [*block.working, *_packed(map(str, block.parts))]
        case Quote():
            return "", [[Span(style="italic", text=block.words)]]
        case Items():
            return "", _packed(block.items)
        case Meter():
            return "", _meter(block)
        case Change():
            return "", _change(block)
        case Remark():
            return "", [f"{block.subject}: {block.text}"]
        case _:
            return "", [block]


def _packed(items: Iterable[str]) -> list[Line]:
    """Several to a line, but never one split across two."""
    lines: list[str] = []
    for item in items:
        if lines and len(joined(lines[-1], item)) <= LINE_WIDTH:
            lines[-1] = joined(lines[-1], item)
        else:
            lines.append(item)
    return list(lines)


def _change(change: Change) -> list[Line]:
    cause = f" ({change.detail})" if change.detail else ""
    line: list[str | Span] = [f"{change.name} {change.before} → ", bold(str(change.after)), cause]
    return [line, _bar(change.meter, _numbers(change.meter))] if change.meter else [line]


def _meter(meter: Meter) -> list[Line]:
    """A name that would make the line wrap goes above it."""
    named = f"{meter.name} {_numbers(meter)}"
    if _cells_beside(named) >= min(meter.limit, _FEWEST_CELLS):
        return [_bar(meter, named)]
    return [meter.name, _bar(meter, _numbers(meter))]


def _bar(meter: Meter, words: str) -> str:
    cells = max(1, min(meter.limit, _MOST_CELLS, _cells_beside(words)))
    filled = max(0, min(cells, -(-meter.value * cells // max(meter.limit, 1))))
    if meter.value < meter.limit and cells > 1:
        filled = min(filled, cells - 1)  # A bar looks full only when it is.
    return (
        (_LEFT if meter.counts_down else _MARKED) * filled + _EMPTY * (cells - filled) + f" {words}"
    )


def _cells_beside(words: str) -> int:
    return int((LINE_WIDTH + 1 - len(words)) / _CELL_WIDTH)


def _numbers(meter: Meter) -> str:
    if meter.counts_down:
        return f"{meter.value}/{meter.limit} left"
    return f"{meter.value}/{meter.limit}" + (f", out at {meter.out_at}" if meter.out_at else "")
