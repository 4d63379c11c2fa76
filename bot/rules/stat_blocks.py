"""Finding names and values in a sheet as people type or paste it. Every game reads through here.

It takes a typed list, `name: value` lines, rows from a spreadsheet or a Markdown table, and a stat
block from a web page. A command's option has no line breaks, so each also works run together.
"""

import csv
import re
from dataclasses import dataclass, field
from itertools import groupby

from bot.dice import limits
from bot.dice.named import Names
from bot.dice.parser import parse
from bot.dice.tree import DiceError

MODIFIER = " mod"
"""`STR 8 (-1)` gives STR, and STR mod."""

_SIGNS = str.maketrans(
    "−–—‑＋：\u00a0\u202f０１２３４５６７８９", "----+:  0123456789", "\ufeff\u200b"
)
_MARKUP = re.compile(r"\*\*+|__|^ *(?:[-*•>]|#+) +(?=\D)|^[-|:+= ]{3,}$")
_ITEM = re.compile(r"(?:[^,;|·•(\t]|\([^()]*\)|\(|(?<=[0-9]),(?=[0-9]))+")
_DICE = r"[0-9]*d(?:[0-9]+|%|f\b)[\w!<>=]*"
_TERM = rf"(?:{_DICE}|[0-9]+|@\w+)"
_VALUE = re.compile(
    rf"(?<![^\s:=])(?:(?:[0-9]+[-+*]|[-+])?(?:{_DICE}|@\w+)(?: ?[-+*/] ?{_TERM})*"
    r"|[-+]?[0-9]+(?: ?/ ?[0-9]+)?)"
    r"(?:[.,][0-9]+)*%?(?: ?(?:ft|feet|lbs?|kg)\b\.?)?(?: ?\((?P<aside>[^()]*)\))?\.?(?!\S)",
    re.I,
)
_NUMBER = re.compile(
    r"([-+]?(?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}))(?:\.00?)?"
    r"(?: ?/ ?([0-9]{1,9}))?%? ?[a-z]*\.?",
    re.I,
)
_JOINED = re.compile(r"(.*[^\W\d])([-+]?[0-9]{1,9})")
_SIGNED = re.compile(r"[-+][0-9]{1,3}")
_SENTENCE = re.compile(r"[^\W\d]{3}[.!?] +[A-Z]")
_HEADING = re.compile(r"^.*: +|^(?:skills|senses) +(?=\D)|^(?:(?:mod|save) +)+", re.I)
_LEAD_IN = re.compile(r"^[a-z].* [a-z]+ (?=[A-Z])")
_NUMBERS_FIRST = re.compile(r"\b([0-9]{1,4}) HP[,\s]{1,9}([0-9]{1,2}) Armou?r\b(?![ :]{0,3}[0-9])")
"""As the monsters of several games are written. It would otherwise read as HP 1."""
_FRACTIONS = ("challenge", "cr")
_PROSE_WORDS = 8
_NAME_WORDS = 5


@dataclass(slots=True)
class Stat:
    name: str
    value: int | str
    """A number, or dice."""
    typed: str
    left: int | None = None
    """The 7 of `HP 7/12`, whose value is 12."""
    modifier: int | None = None


@dataclass(slots=True)
class Reading:
    stats: list[Stat] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    pasted: bool = False
    """It is more than a typed list, so some of it is expected not to be stats."""


def read(text: str) -> Reading:
    text = _NUMBERS_FIRST.sub(r", HP \1, Armor \2", text.translate(_SIGNS))
    lines = [_MARKUP.sub("", line).strip(" ") for line in text.splitlines()]
    lines = [line for line in lines if line.strip(",;|\t ")]
    found = Reading(pasted=len(lines) > 2 or "\t" in text)
    items = list[str]()
    while lines:
        if pairs := _under_headings(lines[:2], found):
            items = items + pairs
            lines = lines[2:]
            found.pasted = True
        else:
            items += _within_a_line(_items(lines.pop(0), found), found)
    for item in _paired(items):
        _take(item, found)
    found.pasted = found.pasted and bool(found.stats)
    return found


def is_dice(text: str) -> bool:
    """One roll and nothing else, which may read other stats."""
    try:
        expression = limits.checked(parse(text, Names(lambda _name: 2)))
    except DiceError:
        return False
    part = expression.parts[0]
    return part.text == text and not part.target and bool(expression.pools or "@" in text)


def _under_headings(lines: list[str], found: Reading) -> list[str]:
    """A row of names over a row of values. Cells go by their place, as some may be empty."""
    for sign in "\t|;, " if lines[1:] else "":
        names, values = (
            [cell.strip() for cell in next(csv.reader([line], delimiter=sign))] for line in lines
        )
        numeric = [bool(_VALUE.fullmatch(cell)) for cell in values]
        headings = not any(_VALUE.search(cell) for cell in names) and (sign != " " or all(numeric))
        # `Stat, Value` over `STR, 8` heads a column of names instead.
        if headings and len(names) == len(values) and sum(numeric) > 1 and not _is_list(names):
            cells = list(zip(names, values, numeric, strict=True))
            found.skipped += [f"{n} {v}".strip() for n, v, read in cells if (n or v) and not read]
            return [f"{name}: {value}" for name, value, read in cells if read]
    return []


def _is_list(headings: list[str]) -> bool:
    return headings[0].lower() in ("stat", "skill", "ability", "attribute", "trait")


def _items(line: str, found: Reading) -> list[str]:
    name, colon, value = (piece.strip() for piece in line.partition(":"))
    if colon and not _VALUE.search(name) and is_dice(value):
        return [line]  # Dice may hold commas.
    if re.search(
        r'"[,;\t]"|[,;\t]"[0-9]', line
    ):  # These quotes are a spreadsheet's, not a new name's.
        line = line.replace('"', " ")
    items: list[str] = []
    for match in _ITEM.finditer(line):
        rest = line[match.start() :].strip()
        if _SENTENCE.search(match[0]) and len(rest.split()) >= _PROSE_WORDS:
            found.pasted = True
            # What comes before the sentence may still be stats, where line breaks were lost.
            opening = match[0][: next(_SENTENCE.finditer(match[0])).start()]
            end = max((each.end() for each in _VALUE.finditer(opening)), default=0)
            found.skipped.append(line[match.start() + end :].strip())
            return [*items, opening[:end]]
        items.append(match[0])
    return items


def _kind(item: str) -> str:
    if not _VALUE.sub("", item).strip() and not re.fullmatch("[dD][0-9]+ [0-9]+", item):
        return "value"
    return "both" if _VALUE.search(item) or _JOINED.fullmatch(item) else "name"


def _within_a_line(items: list[str], found: Reading) -> list[str]:
    """Only a line of nothing but names, or of values, is left to be paired with its neighbour."""
    items = [" ".join(item.split()) for item in items if item.strip()]
    kinds = list(map(_kind, items))
    if len(set(kinds)) < 2:
        return items
    items = _paired(items[::-1] if kinds == ["value", "name"] else items)
    found.skipped += [item for item in items if _kind(item) != "both"]
    return [item for item in items if _kind(item) == "both"]


def _paired(items: list[str]) -> list[str]:
    """Names that stand alone take the values that stand alone after them."""
    found: list[str] = []
    names: list[str] = []
    for which, run in groupby(items, _kind):
        group = list(run)
        if which == "value" and names:
            if len(group) == len(names) > 1:
                found[-len(names) :] = [f"{n}: {v}" for n, v in zip(names, group, strict=True)]
            elif not group[1:] or all(map(_SIGNED.fullmatch, group[1:])):
                found[-1] = " ".join([names[-1], *group])
            else:
                found += group
        else:
            found += group
        names = group if which == "name" else []
    return found


def _take(item: str, found: Reading) -> None:
    name, colon, value = (piece.strip() for piece in item.replace("=", ":", 1).partition(":"))
    value = item[len(item) - len(value) :] if value else ""
    # Before a colon, a number is part of the name, unless more words follow it.
    alone = name and colon and not re.search(r" [-+]?[0-9]{1,2} \D", name)
    if alone and is_dice(value):
        found.stats.append(Stat(name, value, item))
        return
    if alone and (whole := _VALUE.fullmatch(value)):
        _take_one(name, whole, found)
        return
    runs = _runs(item)
    if not runs and (joined := _JOINED.fullmatch(item)) and not re.search(r"[0-9]\w+$", joined[1]):
        found.stats.append(Stat(joined[1], int(joined[2]), item))
        return
    rest = item[runs[-1][1][-1].end() :].strip() if runs else item
    if rest and len(runs) < 2:
        found.skipped.append(item)
        return
    found.pasted = found.pasted or len(runs) > 1
    for words, values in runs:
        _take_run(words.strip(" :="), values, found)
    if rest:
        found.skipped.append(rest)


def _runs(item: str) -> list[tuple[str, list[re.Match[str]]]]:
    """Each stretch of words, with the values that follow it."""
    runs: list[tuple[str, list[re.Match[str]]]] = []
    at = 0
    for value in _VALUE.finditer(item):
        words = item[at : value.start()]
        if words.count("(") > words.count(")") or (not at and not words and item[value.end() :]):
            continue  # In brackets, or the start of a name such as D20.
        if runs and not words.strip():
            runs[-1][1].append(value)
        else:
            runs.append((words, [value]))
        at = value.end()
    return runs


def _take_run(name: str, values: list[re.Match[str]], found: Reading) -> None:
    words = name.split()
    typed = [value[0] for value in values]
    heads = words[-len(values) :]
    shouted = len(heads) == len(values) and all(word.isupper() for word in heads)
    if values[1:] and name and (shouted or len(words) == len(values) > 2):
        found.pasted = True
        if words[len(values) :]:
            found.skipped.append(" ".join(words[: -len(values)]))
        for head, value in zip(heads, values, strict=True):
            _take_one(head, value, found)
    elif not values[1:]:
        _take_one(name, values[0], found)
    elif name and _are_modifiers(name, typed, found):
        if stat := _take_one(name, values[0], found):
            stat.modifier = int(typed[1])
        if typed[2:]:
            found.skipped.append(" ".join([name, "…", *typed[2:]]))
    elif len(values) == 2 and len(words) not in (0, 2) and not re.fullmatch("[0-9]{3}", typed[1]):
        _take_one(f"{name} {typed[0]}", values[1], found)  # Slot 1 3, but not Gold 1 200
    else:
        found.skipped.append(" ".join([*words, *typed]))


def _are_modifiers(name: str, typed: list[str], found: Reading) -> bool:
    """`Str 8 -1` is a score and its modifier, where `Level 2 -3` is a name and its value."""
    if not (re.fullmatch("[0-9]{1,3}", typed[0]) and all(map(_SIGNED.fullmatch, typed[1:]))):
        return False
    return found.pasted or name.isupper() or int(typed[1]) == (int(typed[0]) - 10) // 2


def _take_one(name: str, value: re.Match[str], found: Reading) -> Stat | None:
    typed = f"{name} {value[0]}".strip()
    if found.pasted:
        short = _LEAD_IN.sub("", _HEADING.sub("", name))
        if short != name:
            found.skipped.append(name.removesuffix(short).strip(" :"))
        name = short
    aside = value["aside"]
    text = value[0].partition("(")[0].strip().removeprefix("+")
    stat = Stat(name, text.rstrip("."), typed)
    if not is_dice(text.rstrip(".")):
        number = _NUMBER.fullmatch(text)
        fraction = number and number[2] and name.lower().rpartition(" ")[2] in _FRACTIONS
        if not number or fraction or re.search("[0-9]d", text, re.I):
            stat.name = ""
        else:
            stat.value = int(number[1].replace(",", ""))
            stat.value, stat.left = (
                (int(number[2]), stat.value) if number[2] else (stat.value, None)
            )
    # `Sneak - 3` could be 3 or -3.
    if not stat.name or name[-1] in "-+:=" or (found.pasted and len(name.split()) > _NAME_WORDS):
        found.skipped.append(typed)
        return None
    if aside is not None:
        found.pasted = True
        stat.modifier = int(aside) if _SIGNED.fullmatch(aside.strip()) else None
        if stat.modifier is None:
            found.skipped.append(f"{name} … ({aside})")
    found.stats.append(stat)
    return stat
