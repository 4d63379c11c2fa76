"""Random tables written a row to a line: bare, bulleted, numbered, or as Roll20's commands."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise

from bot.features.oracles import oracle_ranges
from bot.features.oracles.oracle_ranges import CLOSED, Span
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
from bot.features.oracles.oracle_starts import (
    BULLET,
    DICE_FIRST,
    NUMBERED,
    Lines,
    Starts,
    are_whole,
    breaks_off,
    count_fits,
    is_a_title,
    starts_in,
)
from bot.features.oracles.oracles import Found, reach
from bot.rules.errors import RuleError
from bot.rules.pasted import plain
from bot.rules.text import listed, quoted

_ROLL20 = re.compile(
    r"!import-table-item\s+--(?P<table>.+?)\s+--(?P<text>.*?)(?:\s+--(?P<weight>[0-9]{0,5})(?:\s+--.*)?)?"
)
_ROLL20_SIGN = re.compile(r"<%%([0-9]{2,3})%%>")
_MOST_STEPS = 19
_WHOLE_TABLE = re.compile(r"(?:(?P<name>[^\W\d][^:]{0,60}): )?(?P<rows>.+)")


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
    for match in re.finditer(rf"(?<![^\s,;]){CLOSED}[.):]?\s", line):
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
        starts, evidence = starts_in(own)
        if evidence is Evidence.LINES and (found := _each_on_a_line(own, title, context)):
            yield from found
            continue
        first = min(starts)
        above = [plain(line) for number, line in own if number < first]
        about = " ".join([*above[-1:], context])
        is_wrapped = evidence is Evidence.LINES
        read = partial(_gathered, lines=own, starts=starts, about=about, is_wrapped=is_wrapped)
        if count_fits(len(starts), about) or (
            evidence is Evidence.LIST and _is_rolled(starts, about)
        ):
            evidence = Evidence.DICE
        yield Candidate(above[-1] if above else title, read, evidence)


def _each_on_a_line(lines: Lines, title: str, context: str) -> list[Candidate]:
    """Whole tables, as in `Weather: 1-3 Rain; 4-5 Fog; 6 Sun` or `Elf names: Ael, Bre, Cor`."""
    found = []
    others = []
    for number, line in lines:
        match = _WHOLE_TABLE.fullmatch(plain(line))
        name, text = (match["name"] or title, match["rows"]) if match else (title, "")
        parts = [text[a:b].strip(" ,;") for a, b in pairwise([*numbered_starts(text), len(text)])]
        results: list[tuple[str, Span | None]] = []
        # Without a mark or a range, `1 ogre, 2 orcs, 3 goblins` is one result.
        if parts[2:] and any(re.match(r"[0-9]+[-–.):]", each) for each in parts):
            results += starts_in(list(enumerate(parts)))[0].values()
        elif name != title and name.lower().endswith("names"):
            results += [(each, None) for each in text.split(", ")]
        if results[2:]:
            rows = [Row(f"line {number}", result, span) for result, span in results]
            read = partial(finished, rows=rows, stated=f"{name} {context}")
            found.append(Candidate(name, read, Evidence.LIST))
        else:
            others.append(number)
    # Among other lines, it is a row with a table inside it.
    return found if others in ([], [lines[0][0]]) else []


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
        follows_a_whole_one = is_a_title(lines[cuts[-1]][1], place - cuts[-1] - 1, exactly=True)
        names_dice = follows_a_whole_one and DICE_FIRST.match(lines[place][1])
        (above, _line), (number, line) = lines[place - 1 : place + 1]
        leads_in = number > above + 1 and line.endswith(":") and not numbered_above[-1]
        if is_title and (starts_again or names_dice or (leads_in and place > cuts[-1] + 2)):
            cuts.append(place)
    return [lines[start:end] for start, end in pairwise([*cuts, len(lines)])]


def _is_rolled(starts: Starts, about: str) -> bool:
    """Steps are numbered too, but there are seldom just as many of them as a die has sides."""
    spans = [span for _text, span in starts.values() if span]
    dice = dice_in(about)
    if dice and spans and reach(dice) == (spans[0].low, spans[-1].high):
        return True
    return len(spans) in SIZES_OF_DICE or len(spans) > _MOST_STEPS


def _gathered(name: str, lines: Lines, starts: Starts, about: str, *, is_wrapped: bool) -> Found:
    if not any(span for _text, span in starts.values()):
        _require_no_ranges(starts)
    texts: dict[int, list[str]] = {}
    left_out: list[int] = []
    guessed: list[int] = []
    row: list[str] = []
    last = max(starts)
    is_whole = are_whole([span for _text, span in starts.values()])
    for number, line in lines:
        is_within = number < last or (guessed and number == last + 1)
        if number in starts:
            row = texts[number] = [starts[number][0]]
        elif is_whole and line.strip().isdecimal():
            left_out.append(number)
        elif row and not is_wrapped and _goes_on(row[-1], line):
            row.append(line.strip())
        elif row and (is_wrapped or (is_whole and is_within)):
            row.append(line.strip())
            guessed.append(number)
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
    remarks = [f"Joined to the row above: line {listed(guessed)}."] if guessed else []
    return finished(name, rows, about, remarks + skipped(left_out))


def _require_no_ranges(starts: Starts) -> None:
    """Or else each row would be as likely as the next."""
    texts = [text for text, _span in starts.values()]
    if texts[:3] == ["1", "2", "3"] and not all(map(str.isdecimal, texts)):
        raise RuleError("Its numbers are apart from its results. Put each on its result's line.")
    if oracle_ranges.climbs(texts):
        first = min(starts)
        raise RuleError(
            f"Line {first}, {quoted(starts[first][0])}, seems to start with a range. "
            "Write each like 1-4, with a space after it."
        )


def _goes_on(above: str, line: str) -> bool:
    is_open = not above or breaks_off(above) or above[-1] == ":"
    return line[0].isspace() or line[0].islower() or is_open
