"""Random tables written a row to a line: bare, bulleted, numbered, or as Roll20's commands."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import CLOSED, RANGE, Span
from bot.features.oracles.oracle_rows import (
    Candidate,
    Evidence,
    Row,
    dice_in,
    finished,
    skipped,
    weighted,
)
from bot.features.oracles.oracles import Found, reach
from bot.rules.errors import RuleError
from bot.rules.pasted import plain
from bot.rules.text import quoted

Lines = list[tuple[int, str]]
"""Each with its number in the file."""

NUMBERED = re.compile(
    rf"(?:\*\*|[\[(])?{RANGE}"
    r"(?P<mark>[.):\]]*\*\*[.:]?|[.):\]](?![0-9])|[,;|=](?![0-9]{3})|\t|\s+[-–—|](?=\s)|(?=\s|$))"
    r"\s*(?P<text>.*)"
)
BULLET = re.compile(r"\s*[-*+•‣◦▪–—]\s+")

_HEADER = re.compile(r"[0-9]?d[0-9%]+( (result|table)s?)?|results?|entry|text|name", re.I)
_DICE_FIRST = re.compile(r"[\W_]*(?:roll )?[0-9]?d[0-9%]+\b", re.I)
_ROLL20 = re.compile(
    r"!import-table-item\s+--(?P<table>.+?)\s+--(?P<text>.*?)(?:\s+--(?P<weight>[0-9]{0,5})(?:\s+--.*)?)?"
)
_ROLL20_SIGN = re.compile(r"<%%([0-9]{2,3})%%>")
_WEIGHTED = re.compile(r"(.*\D),([1-9][0-9]?)")
_SIZES_OF_DICE = (6, 8, 10, 12, 20, 30, 36, 50, 100)
_WRAPPED = 60
"""A line of this length that ends in mid-sentence goes on in the next."""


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
    for match in re.finditer(rf"(?<![^\s,]){CLOSED}[.):]?\s", line):
        if int(match["low"]) == expected and (starts or not line[: match.start()].strip()):
            starts.append(match.start())
            expected = int(match["high"] or match["low"]) + 1
    return starts


def from_roll20(lines: Lines) -> list[Candidate]:
    """The commands that its TableExport script writes."""
    tables: dict[str, list[tuple[Row, int]]] = {}
    for number, line in lines:
        if match := _ROLL20.fullmatch(line.strip()):
            text = _ROLL20_SIGN.sub(lambda sign: chr(int(sign[1])), match["text"])
            row = Row(f"line {number}", text), int(match["weight"] or 1)
            tables.setdefault(match["table"], []).append(row)
    return [
        Candidate(title, partial(finished, rows=weighted(*zip(*rows, strict=True))), Evidence.DICE)
        for title, rows in tables.items()
    ]


def candidates(lines: Lines, title: str, context: str) -> Iterator[Candidate]:
    """`context` is the text above them, which may name their dice."""
    for own in _table_by_table(lines):
        starts, evidence = _starts(own)
        first = min(starts)
        above = [plain(line) for number, line in own if number < first]
        about = " ".join([*above[-1:], context])
        if _count_fits(len(starts), about) or (
            evidence is Evidence.LIST and _is_rolled(starts, about)
        ):
            evidence = Evidence.DICE
        read = partial(_gathered, lines=own, starts=starts, about=about)
        yield Candidate(above[-1] if above else title, read, evidence)


Starts = dict[int, tuple[str, Span | None]]
"""By the number of the line on which each row begins: its text there, and its rolls."""


def _table_by_table(lines: Lines) -> list[Lines]:
    """Another begins at a title that the numbers start again under, or whose dice fit its rows."""
    cuts = [0]
    matches = [NUMBERED.fullmatch(BULLET.sub("", line, 1).strip()) for _number, line in lines]
    first = next((int(each["low"]) for each in matches if each), 0)
    for place in range(2, len(lines) - 1):
        below = matches[place + 1]
        starts_again = below and int(below["low"]) <= first and any(matches[cuts[-1] : place])
        is_title = not (matches[place] or lines[place][1][0].isspace())
        follows_a_whole_one = _is_a_title(lines[cuts[-1]][1], place - cuts[-1] - 1, exactly=True)
        if is_title and (
            starts_again or (follows_a_whole_one and _DICE_FIRST.match(lines[place][1]))
        ):
            cuts.append(place)
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)])]


def _starts(lines: Lines) -> tuple[Starts, Evidence]:
    depths = {n: len(line) - len(line.lstrip()) for n, line in lines if BULLET.match(line)}
    outermost = min(depths.values(), default=0)
    bulleted = {number for number, depth in depths.items() if depth <= outermost + 1}
    bare = {n: BULLET.sub("", line, 1) if n in bulleted else line.strip() for n, line in lines}
    numbered = {n: line for n, line in lines if NUMBERED.fullmatch(bare[n])}
    margin = min((len(line) - len(line.lstrip()) for line in numbered.values()), default=0)
    # One that is indented further is a list within a row.
    inner = {n for n, line in numbered.items() if len(line) - len(line.lstrip()) > margin + 2}
    matches = {n: m for n in numbered if n not in inner and (m := NUMBERED.fullmatch(bare[n]))}
    found = list(matches.values())
    ones = sum((each["low"], each["mark"]) == ("1", ".") for each in found)
    if found[1:] and ones * 4 >= len(found) * 3:
        # Markdown lets every item of a list be numbered 1, and a stray 2 makes no difference.
        return {n: (each["text"], None) for n, each in matches.items()}, Evidence.LIST
    unindented = [n for n, line in lines if n in matches or n in bulleted or not line[0].isspace()]
    if _are_ranges(found, len(unindented)):
        spans = oracle_ranges.spans(found)
        starts: Starts = {
            n: (m["text"], s) for (n, m), s in zip(matches.items(), spans, strict=True)
        }
        has_ranges = any(each != Span(each.low, each.low) for each in spans)
        return starts, Evidence.DICE if has_ranges else Evidence.LIST
    if bulleted and len(bulleted) * 2 >= len(unindented):
        return {n: (text, None) for n, text in bare.items() if n in bulleted}, Evidence.LIST
    titled = len(lines) > 1 and (_is_a_title(lines[0][1], len(lines) - 1) or stands_out(lines))
    weights = [_WEIGHTED.fullmatch(bare[n]) for n, _line in lines[titled:]]
    if weights[2:] and all(weights):
        own = zip(lines[titled:], filter(None, weights), strict=True)
        return _by_weight({n: (each[1], int(each[2])) for (n, _line), each in own}), Evidence.LIST
    return {n: (bare[n], None) for n, _line in lines[titled:]}, Evidence.LINES


def _by_weight(rows: dict[int, tuple[str, int]]) -> Starts:
    ends = accumulate(weight for _text, weight in rows.values())
    own = zip(rows.items(), ends, strict=True)
    return {n: (text, Span(end - weight + 1, end)) for (n, (text, weight)), end in own}


def stands_out(lines: Lines) -> bool:
    """Whether the first is a short one that lacks the capital or last stop of all the others."""
    first, *others = (line.strip() for _number, line in lines)
    if len(others) < 3 or len(first.split()) > 5:
        return False
    is_small = first[0].islower() and all(each[0].isupper() for each in others)
    return is_small or (first[-1].isalpha() and all(each[-1] in ".,!?" for each in others))


def _is_a_title(line: str, rows: int, *, exactly: bool = False) -> bool:
    """`d4 The inn is...` over four rows, but not `d4 goblins` over five."""
    text = plain(line)
    names_dice = _DICE_FIRST.match(text) or re.search(r"\([0-9]?d[0-9]+\)$", text)
    if names_dice and _count_fits(rows, text):
        return True
    leads_in = text.endswith(":") or (names_dice and text.endswith(("...", "…")))
    return not exactly and bool(leads_in or _HEADER.fullmatch(text))


def _count_fits(rows: int, text: str) -> bool:
    dice = dice_in(text)
    return bool(dice) and reach(dice) == (1, rows)


def _is_rolled(starts: Starts, about: str) -> bool:
    """Steps are numbered too, but there are seldom just as many of them as a die has sides."""
    spans = [span for _text, span in starts.values() if span]
    dice = dice_in(about)
    if dice and spans and reach(dice) == (spans[0].low, spans[-1].high):
        return True
    return len(spans) in _SIZES_OF_DICE or len(spans) > _SIZES_OF_DICE[3]


def _gathered(name: str, lines: Lines, starts: Starts, about: str) -> Found:
    texts: dict[int, list[str]] = {}
    left_out: list[int] = []
    row: list[str] = []
    last = max(starts)
    for number, line in lines:
        if number in starts:
            row = texts[number] = [starts[number][0]]
        elif row and _goes_on(row[-1], line):
            row.append(line.strip())
        elif not texts or number > last:
            left_out.append(number)
            row = []
        else:
            raise RuleError(
                f"Line {number}, {quoted(line)}, isn't marked as the other rows are. Give it its "
                "number or bullet, indent it to join the row above, or take it out."
            )
    if not texts.keys() - {last} and len(re.findall(r"[0-9][-+0-9]*[=:.] ?\D", texts[last][0])) > 2:
        raise RuleError(f"Line {last} seems to hold several rows. Write one result a line.")
    rows = [Row(f"line {n}", plain(" ".join(text)), starts[n][1]) for n, text in texts.items()]
    return finished(name, rows, about, skipped(left_out))


def _goes_on(above: str, line: str) -> bool:
    is_wrapped = len(above) >= _WRAPPED and not above.rstrip().endswith((".", "!", "?"))
    return line[0].isspace() or line[0].islower() or not above or is_wrapped or above[-1] == ":"


def _are_ranges(matches: Sequence[re.Match[str]], lines: int) -> bool:
    """Or else they are part of the results, as in 3 goblins and 10 gold."""
    if len(matches) * 2 <= lines and len(matches) < 3:
        return False
    spans = oracle_ranges.spans(matches)
    in_step = sum(later.low == earlier.high + 1 for earlier, later in pairwise(spans))
    marked = sum(bool(match["mark"]) for match in matches)
    rising = all(later.low >= earlier.low for earlier, later in pairwise(spans))
    highs = [bool(match["high"]) for match in matches]
    ranged = rising and len(matches) == lines and (all(highs) or (spans[0].low <= 1 and any(highs)))
    is_whole = in_step == len(spans) - 1 and spans[0].low <= 1 and marked == len(spans)
    counting = in_step > 0 and in_step * 2 >= len(spans) - 1 and len(spans) * 2 >= lines
    # A short run from 2, as in 2 goblins and 3 wolves, fits no dice.
    counting = counting and (spans[0].low <= 1 or any(highs) or len(spans) > 6)
    # These may be the tops of ranges, and are refused for their gaps.
    climbs = rising and len(spans) > 2 and spans[-1].high in (99, 100)
    return marked * 2 > lines or climbs or ranged or counting or is_whole
