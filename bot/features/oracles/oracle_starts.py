"""Which lines of a list begin a row, and which rolls each is for."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import CLOSED, RANGE, Span
from bot.features.oracles.oracle_rows import SIZES_OF_DICE, TOPS_OF_DICE, Evidence, dice_in
from bot.features.oracles.oracles import reach
from bot.rules.pasted import plain

Lines = list[tuple[int, str]]
"""Each with its number in the file."""
NUMBERED = re.compile(
    rf"(?:\*\*|[\[(])?{RANGE}"
    r"(?P<mark>[.):\]]*\*\*[.:]?|[.):\]](?![0-9])|[,;|=](?![0-9]{3})|\t|\s+[-–—|](?=\s)|(?=\s|$))"
    r"\s*(?P<text>.*)"
)
BULLET = re.compile(r"^\s*[-*+•‣◦▪–—]\s+")
_HEADER = re.compile(r"[0-9]?d[0-9%]+( (result|table)s?)?|results?|entry|text|name|desc", re.I)
DICE_FIRST = re.compile(r"[\W_]*(?:roll )?[0-9]?d[0-9%]+\b", re.I)
AMOUNT = re.compile(
    r"\b(levels?|lvl|tier|cr|hd|days|number|appearing|count|quantity|amount|age|depth|size|damage)\b",
    re.I,
)
"""The numbers after or under one of these words aren't rolls."""
_WEIGHTED = re.compile(r"(?P<text>.*\D),(?P<weight>[1-9][0-9]?)")
_PERCENT_FIRST = re.compile(r"(?P<weight>[1-9][0-9]?) ?%[\s:–-]+(?P<text>[^a-z\s].*)")
_PERCENT_LAST = re.compile(r"(?P<text>.*[^\s:–-])[\s:–-]+\(?(?P<weight>[1-9][0-9]?) ?%\)?")
_RANGE_LAST = re.compile(rf"(?P<text>.*[^\s\d:–-])[\s:]+[(\[]?(?P<range>{CLOSED})[)\]]?")
_WRAPPED = 60
"""A line of this length that ends in mid-sentence goes on in the next."""
Starts = dict[int, tuple[str, Span | None]]
"""By the number of the line on which each row begins: its text there, and its rolls."""


def starts_in(lines: Lines) -> tuple[Starts, Evidence]:
    depths = {n: len(line) - len(line.lstrip()) for n, line in lines if BULLET.match(line)}
    outermost = min(depths.values(), default=0)
    bulleted = {number for number, depth in depths.items() if depth <= outermost + 1}
    bare = {n: BULLET.sub("", line, 1) if n in bulleted else line.strip() for n, line in lines}
    numbered = {n: line for n, line in lines if NUMBERED.fullmatch(bare[n])}
    margin = min((len(line) - len(line.lstrip()) for line in numbered.values()), default=0)
    # One that is indented further is a list within a row.
    inner = {n for n, line in numbered.items() if len(line) - len(line.lstrip()) > margin + 2}
    matches = {n: m for n in numbered if n not in inner and (m := NUMBERED.fullmatch(bare[n]))}
    matches = _without_strays(matches)
    found = list(matches.values())
    ones = sum((each["low"], each["mark"]) == ("1", ".") for each in found)
    if found[1:] and ones * 4 >= len(found) * 3:
        # Markdown lets every item of a list be numbered 1, and a stray 2 makes no difference.
        return {n: (each["text"], None) for n, each in matches.items()}, Evidence.LIST
    unindented = [n for n, line in lines if n in matches or n in bulleted or not line[0].isspace()]
    if _are_ranges(found, len(unindented)):
        spans = oracle_ranges.spans(found)
        starts: Starts = {
            n: (_text_of(m), s) for (n, m), s in zip(matches.items(), spans, strict=True)
        }
        has_ranges = any(each != Span(each.low, each.low) for each in spans)
        return starts, Evidence.DICE if has_ranges else Evidence.LIST
    if bulleted and len(bulleted) * 2 >= len(unindented):
        rows = {n: text for n, text in bare.items() if n in bulleted}
        return _with_odds(rows) or {n: (text, None) for n, text in rows.items()}, Evidence.LIST
    titled = len(lines) > 1 and (is_a_title(lines[0][1], len(lines) - 1) or stands_out(lines))
    for rest in (lines, lines[1:]):  # The first may be a title.
        if starts := _with_odds({n: bare[n] for n, _line in rest}):
            return starts, Evidence.LIST
    return {n: (bare[n], None) for n in _unwrapped(lines[titled:])}, Evidence.LINES


def _text_of(match: re.Match[str]) -> str:
    """In `**1 Rain**: all day`, the bold that began before the number goes on after it."""
    is_still_bold = match[0].startswith("**") and "**" not in match["mark"]
    return f"**{match['text']}" if is_still_bold and "**" in match["text"] else match["text"]


def _without_strays(matches: dict[int, re.Match[str]]) -> dict[int, re.Match[str]]:
    """A page's number, or the 50 of a row that wraps before `50 gp`, is beyond the last row's."""
    if not matches:
        return matches
    spans = dict(zip(matches, oracle_ranges.spans(list(matches.values())), strict=True))
    top = spans[max(spans)].high
    kept = {n: match for n, match in matches.items() if spans[n].low <= top or match["mark"]}
    return kept if are_whole([spans[n] for n in kept]) else matches


def are_whole(spans: Sequence[Span | None]) -> bool:
    """They run from 1 with no gap, so no other line can be a row."""
    own = [each for each in spans if each]
    return len(own) == len(spans) > 2 and oracle_ranges.run_from_one(own)


def _unwrapped(lines: Lines) -> list[int]:
    """The lines that begin a row. That is all of them, unless many break in mid-sentence."""
    texts = [line.strip() for _number, line in lines]
    broken = sum(breaks_off(above) and line[0].islower() for above, line in pairwise(texts))
    has_sentences = texts[0][0].isupper() and texts[-1].endswith((".", "!", "?"))
    if broken < 2 or broken * 5 < len(texts) or not has_sentences:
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
        is_whole = len(found) == len(rows) > 2
        return (
            found if is_whole and not _name_a_measure([m["text"] for m in found.values()]) else {}
        )

    for pattern in (_WEIGHTED, _PERCENT_FIRST, _PERCENT_LAST):
        weights = {n: (m["text"], int(m["weight"])) for n, m in read_by(pattern).items()}
        adds_up = sum(weight for _text, weight in weights.values()) == 100
        if weights and (pattern is _WEIGHTED or adds_up):
            return _by_weight(weights)
    ranged = read_by(_RANGE_LAST)
    spans = oracle_ranges.in_step([each["range"] for each in ranged.values()])
    if any(each.low < each.high for each in spans) and spans[-1].high in TOPS_OF_DICE:
        return {n: (m["text"], s) for (n, m), s in zip(ranged.items(), spans, strict=True)}
    return {}


def _name_a_measure(texts: list[str]) -> bool:
    """In `Orcs, level 1-2` and `Ogres, level 3-4`, the numbers belong to the word before them."""
    before, _space, last = texts[0].rpartition(" ")
    is_shared = all(each.rpartition(" ")[2] == last for each in texts)
    return is_shared and bool(not before or before.endswith(",") or AMOUNT.search(last))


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
    is_shouted = re.fullmatch("[A-Z ]{5,}", first) and not any(map(str.isupper, others))
    if (is_shouted or (gaps[0] and not any(gaps[1:]))) and len(others) in SIZES_OF_DICE:
        return True
    is_small = first[0].islower() and all(each[0].isupper() for each in others)
    return is_small or (first[-1].isalpha() and all(each[-1] in ".,!?" for each in others))


def is_a_title(line: str, rows: int, *, exactly: bool = False) -> bool:
    """`d4 The inn is...` over four rows, but not `d4 goblins` over five."""
    text = plain(line)
    names_dice = DICE_FIRST.match(text) or re.search(r"\([0-9]?d[0-9]+\)$", text)
    if names_dice and count_fits(rows, text):
        return True
    leads_in = text.endswith(":") or (names_dice and text.endswith(("...", "…")))
    return not exactly and bool(leads_in or _HEADER.fullmatch(text))


def count_fits(rows: int, text: str) -> bool:
    dice = dice_in(text)
    return bool(dice) and reach(dice) == (1, rows)


def breaks_off(line: str) -> bool:
    return len(line) >= _WRAPPED and not line.rstrip().endswith((".", "!", "?"))


def _are_ranges(matches: Sequence[re.Match[str]], lines: int) -> bool:
    """Or else they are part of the results, as in 3 goblins and 10 gold."""
    if len(matches) * 2 <= lines and len(matches) < 3:
        return False
    spans = oracle_ranges.spans(matches)
    in_step = oracle_ranges.followers(spans)
    marked = sum(bool(match["mark"]) for match in matches)
    rising = all(later.low >= earlier.low for earlier, later in pairwise(spans))
    highs = [bool(match["high"]) for match in matches]
    is_a_titled_d66 = len(matches) == lines - 1 and (spans[0].low, spans[-1].high) == (11, 66)
    are_all = len(matches) == lines or is_a_titled_d66
    ranged = rising and are_all and (all(highs) or (spans[0].low <= 1 and any(highs)))
    is_whole = in_step == len(spans) - 1 and spans[0].low <= 1 and marked == len(spans)
    counting = in_step > 0 and in_step * 2 >= len(spans) - 1 and len(spans) * 2 >= lines
    # A short run from 2, as in 2 goblins and 3 wolves, fits no dice.
    counting = counting and (spans[0].low <= 1 or any(highs) or len(spans) > 6)
    # These may be the tops of ranges, and are refused for their gaps.
    are_tops = rising and len(spans) > 2 and spans[-1].high in (99, 100)
    return marked * 2 > lines or are_tops or ranged or counting or is_whole
