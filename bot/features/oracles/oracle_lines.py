"""Random tables written a row to a line: bare, bulleted, numbered, or as Roll20's commands."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import CLOSED, RANGE, Span
from bot.features.oracles.oracle_rows import (
    SIZES_OF_DICE,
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
BULLET = re.compile(r"^\s*[-*+•‣◦▪–—]\s+")

_HEADER = re.compile(r"[0-9]?d[0-9%]+( (result|table)s?)?|results?|entry|text|name", re.I)
_DICE_FIRST = re.compile(r"[\W_]*(?:roll )?[0-9]?d[0-9%]+\b", re.I)
_ROLL20 = re.compile(
    r"!import-table-item\s+--(?P<table>.+?)\s+--(?P<text>.*?)(?:\s+--(?P<weight>[0-9]{0,5})(?:\s+--.*)?)?"
)
_ROLL20_SIGN = re.compile(r"<%%([0-9]{2,3})%%>")
_WEIGHTED = re.compile(r"(?P<text>.*\D),(?P<weight>[1-9][0-9]?)")
_PERCENT_FIRST = re.compile(r"(?P<weight>[1-9][0-9]?) ?%[\s:–-]+(?P<text>.+)")
_PERCENT_LAST = re.compile(r"(?P<text>.*[^\s:–-])[\s:–-]+\(?(?P<weight>[1-9][0-9]?) ?%\)?")
_RANGE_LAST = re.compile(rf"(?P<text>.*[^\s\d:–-])[\s:]+[(\[]?(?P<range>{CLOSED})[)\]]?")
_WRAPPED = 60
"""A line of this length that ends in mid-sentence goes on in the next."""


def one_line(typed: str) -> str:
    """A command's option has no line breaks, so its rows are set apart by signs."""
    if "\n" in typed:
        return typed
    outside = re.sub(r"\[\[.*?\]\]|\(.*?\)", lambda match: "x" * len(match[0]), typed)
    sign = next((each for each in ";|" if each in outside), ",")
    if sign == "," and (starts := numbered_starts(outside))[1:]:
        return "\n".join(typed[a:b].strip(" ,") for a, b in pairwise([*starts, len(typed)]))
    cuts = [
        -1,
        *(m.start() for m in re.finditer(rf"[{sign}](?!(?<=\d,)\d{{3}})", outside)),
        len(typed),
    ]
    return "\n".join(typed[start + 1 : end].strip() for start, end in pairwise(cuts))


def numbered_starts(line: str) -> list[int]:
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
        is_wrapped = evidence is Evidence.LINES
        read = partial(_gathered, lines=own, starts=starts, about=about, is_wrapped=is_wrapped)
        if _count_fits(len(starts), about) or (
            evidence is Evidence.LIST and _is_rolled(starts, about)
        ):
            evidence = Evidence.DICE
        yield Candidate(above[-1] if above else title, read, evidence)


Starts = dict[int, tuple[str, Span | None]]
"""By the number of the line on which each row begins: its text there, and its rolls."""


def _table_by_table(lines: Lines) -> list[Lines]:
    """Another begins at a title that the numbers start again under, or whose dice fit its rows."""
    cuts = [0]
    matches = [NUMBERED.fullmatch(BULLET.sub("", line, 1).strip()) for _number, line in lines]
    # No dice start above d66's 11, so such a number only happens to begin its line.
    first = next((int(each["low"]) for each in matches if each and int(each["low"]) <= 11), 0)
    numbered_above = [0, *accumulate(map(bool, matches))]
    for place in range(2, len(lines) - 1):
        below = matches[place + 1]
        starts_again = below and int(below["low"]) <= first
        starts_again = starts_again and numbered_above[place] > numbered_above[cuts[-1]] + 1
        is_title = not (matches[place] or lines[place][1][0].isspace())
        follows_a_whole_one = _is_a_title(lines[cuts[-1]][1], place - cuts[-1] - 1, exactly=True)
        names_dice = follows_a_whole_one and _DICE_FIRST.match(lines[place][1])
        (above, _line), (number, line) = lines[place - 1 : place + 1]
        leads_in = number > above + 1 and line.endswith(":") and not numbered_above[-1]
        if is_title and (starts_again or names_dice or (leads_in and place > cuts[-1] + 2)):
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
        rows = {n: text for n, text in bare.items() if n in bulleted}
        return _with_odds(rows) or {n: (text, None) for n, text in rows.items()}, Evidence.LIST
    titled = len(lines) > 1 and (_is_a_title(lines[0][1], len(lines) - 1) or stands_out(lines))
    if starts := _with_odds({n: bare[n] for n, _line in lines[titled:]}):
        return starts, Evidence.LIST
    return {n: (bare[n], None) for n in _unwrapped(lines[titled:])}, Evidence.LINES


def _unwrapped(lines: Lines) -> list[int]:
    """The lines that begin a row. That is all of them, unless many break in mid-sentence."""
    texts = [line.strip() for _number, line in lines]
    broken = sum(_is_wrapped(above) and line[0].islower() for above, line in pairwise(texts))
    if broken * 5 < len(texts) or not texts[0][0].isupper():
        return [number for number, _line in lines]

    def is_a_name(text: str) -> bool:
        return text[0].isupper() and text[-1].isalpha() and len(text) < _WRAPPED / 2

    if is_a_name(texts[0]):
        return [n for (n, _line), text in zip(lines, texts, strict=True) if is_a_name(text)]
    ended = [True, *(text.endswith((".", "!", "?")) for text in texts)]
    return [number for (number, _line), starts in zip(lines, ended, strict=False) if starts]


def _with_odds(rows: dict[int, str]) -> Starts:
    """If every row gives its own, as in `Rain,3`, `50% Rain` or `Rain (1-3)`."""

    def read_by(pattern: re.Pattern[str]) -> dict[int, re.Match[str]]:
        found = {n: match for n, text in rows.items() if (match := pattern.fullmatch(text))}
        return found if len(found) == len(rows) > 2 else {}

    for pattern in (_WEIGHTED, _PERCENT_FIRST, _PERCENT_LAST):
        weights = {n: (m["text"], int(m["weight"])) for n, m in read_by(pattern).items()}
        adds_up = sum(weight for _text, weight in weights.values()) == 100
        if weights and (pattern is _WEIGHTED or adds_up):
            return _by_weight(weights)
    ranged = read_by(_RANGE_LAST)
    spans = oracle_ranges.in_step([each["range"] for each in ranged.values()])
    if any(each.low < each.high for each in spans):
        return {n: (m["text"], s) for (n, m), s in zip(ranged.items(), spans, strict=True)}
    return {}


def _by_weight(rows: dict[int, tuple[str, int]]) -> Starts:
    ends = accumulate(weight for _text, weight in rows.values())
    own = zip(rows.items(), ends, strict=True)
    return {n: (text, Span(end - weight + 1, end)) for (n, (text, weight)), end in own}


def stands_out(lines: Lines) -> bool:
    """Whether the first is a short one that differs from the rest in capitals, stops or spacing."""
    first, *others = (line.strip() for _number, line in lines)
    if len(others) < 3 or len(first.split()) > 5:
        return False
    gaps = [below - above > 1 for (above, _line), (below, _other) in pairwise(lines)]
    is_shouted = first.isupper() and len(first) > 4 and not any(map(str.isupper, others))
    if is_shouted or (gaps[0] and not any(gaps[1:]) and len(lines) not in SIZES_OF_DICE):
        return True
    is_small = first[0].islower() and not any(each[0].islower() for each in others)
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
    return len(spans) in SIZES_OF_DICE or len(spans) > SIZES_OF_DICE[3]


def _gathered(name: str, lines: Lines, starts: Starts, about: str, *, is_wrapped: bool) -> Found:
    if not any(span for _text, span in starts.values()):
        _require_no_ranges(starts)
    texts: dict[int, list[str]] = {}
    left_out: list[int] = []
    row: list[str] = []
    last = max(starts)
    for number, line in lines:
        if number in starts:
            row = texts[number] = [starts[number][0]]
        elif row and (is_wrapped or _goes_on(row[-1], line)):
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


def _require_no_ranges(starts: Starts) -> None:
    """Or else each row would be as likely as the next."""
    if oracle_ranges.climbs([text for text, _span in starts.values()]):
        first = min(starts)
        raise RuleError(
            f"Line {first}, {quoted(starts[first][0])}, seems to start with a range. "
            "Write each like 1-4, with a space after it."
        )


def _goes_on(above: str, line: str) -> bool:
    is_open = not above or _is_wrapped(above) or above[-1] == ":"
    return line[0].isspace() or line[0].islower() or is_open


def _is_wrapped(line: str) -> bool:
    return len(line) >= _WRAPPED and not line.rstrip().endswith((".", "!", "?"))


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
