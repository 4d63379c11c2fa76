"""One item of a list, such as `Sneak 3`, `HP: 7/12` or `STR 8 (-1) DEX 14 (+2)`."""

import re

from bot.rules.stat_blocks import words
from bot.rules.stat_blocks.found import SAVE, SIGNED, VALUE, Reading, Stat, is_dice, modifier_of

JOINED = re.compile(r"(?!THAC0$)([^:+]*[^\W\d])([-+]?[0-9]{1,9})")

_NUMBER = re.compile(
    r"([-+]?(?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2}))(?:\.00?)?"
    r"(?: ?/ ?([0-9]{1,9}))?[%'″\"]? ?[a-z]*\.?",
    re.I,
)
_HEADING = re.compile(
    r"^.*: +|^(?:skills|senses) +(?=\D)|^(?!save (?:target|dc)\b)(?:(?:score|mod|save) +)+",
    re.I,
)
_LEAD_IN = re.compile(r"^[a-z].* [a-z]+ (?=[A-Z])")
_SEVERAL_ROLLS = re.compile(r"/ ?[0-9]*d", re.I)
_PLUS_SOMETHING = re.compile(r"(?:\+|plus) (?:the|your|its|half|PB|[a-z]+ times)\b")
_NAME_WORDS = 5


def take(item: str, found: Reading) -> None:
    name, colon, value = (piece.strip() for piece in item.replace("=", ":", 1).partition(":"))
    value = item[len(item) - len(value) :] if value else ""
    # Before a colon, a number is part of the name, unless more words follow it.
    alone = name and colon and not re.search(r" [-+]?[0-9]{1,2} \D", name)
    if alone and is_dice(value) and not (found.pasted and _SEVERAL_ROLLS.search(value)):
        found.stats.append(Stat(name, value, item))
        return
    if alone and (whole := VALUE.fullmatch(value)):
        _take_one(name, whole, found)
        return
    runs = _runs(item)
    if not runs and (joined := JOINED.fullmatch(item)) and not re.search(r"[0-9]\w+$", joined[1]):
        found.stats.append(Stat(joined[1], int(joined[2]), item))
        return
    rest = item[runs[-1][1][-1].end() :].strip() if runs else item
    is_vital = found.pasted and runs and words.VITAL.fullmatch(runs[0][0].strip(" :="))
    if rest and ((len(runs) < 2 and not is_vital) or _is_a_formula(runs, rest)):
        found.skipped.append(item)
        return
    found.pasted = found.pasted or len(runs) > 1
    following = [*(before for before, _values in runs[1:]), rest]
    for (before, values), after in zip(runs, following, strict=True):
        if found.pasted and _is_amid_words(before.strip(" :="), after.split(), bool(rest)):
            found.skipped.append(" ".join([before.strip(), *(each[0] for each in values)]))
        else:
            _take_run(before.strip(" :="), values, found)
    if rest:
        found.skipped.append(rest)


def _is_a_formula(runs: list[tuple[str, list[re.Match[str]]]], rest: str) -> bool:
    """In `AC 11 + your level`, 11 is only a part of it."""
    return len(runs) == 1 and bool(_PLUS_SOMETHING.match(rest))


def _is_amid_words(name: str, after: list[str], ends_in_words: bool) -> bool:
    """In `Attacks d8 claw or d6 bite`, the values belong to the words that follow them."""
    if any(map(words.VITAL.fullmatch, (name, *name.split()[-1:]))):
        return False
    goes_on = after and (after[0] == "×" or (after[0].islower() and (after[1:] or ends_in_words)))
    is_unfinished = ends_in_words and (name[:1].islower() or " to " in name)
    return bool(goes_on or is_unfinished) or words.is_cut_from_a_sentence(name)


def _runs(item: str) -> list[tuple[str, list[re.Match[str]]]]:
    """Each stretch of words, with the values that follow it."""
    runs: list[tuple[str, list[re.Match[str]]]] = []
    at = 0
    for value in VALUE.finditer(item):
        before = item[at : value.start()]
        if before.count("(") > before.count(")") or (not at and not before and item[value.end() :]):
            continue  # In brackets, or the start of a name such as D20.
        if runs and not before.strip():
            runs[-1][1].append(value)
        else:
            runs.append((before, [value]))
        at = value.end()
    return runs


def _take_run(name: str, values: list[re.Match[str]], found: Reading) -> None:
    parts = name.split()
    typed = [value[0] for value in values]
    heads = parts[-len(values) :]
    shouted = len(heads) == len(values) and all(word.isupper() for word in heads)
    if values[1:] and name and (shouted or len(parts) == len(values) > 2):
        found.pasted = True
        if parts[len(values) :]:
            found.skipped.append(" ".join(parts[: -len(values)]))
        for head, value in zip(heads, values, strict=True):
            _take_one(head, value, found)
    elif not values[1:]:
        _take_one(name, values[0], found)
    elif name and _are_modifiers(name, typed, found):
        if stat := _take_one(name, values[0], found):
            stat.modifier = int(typed[1])
        if len(typed) == 3 and stat and _is_its_modifier(typed):
            found.stats.append(Stat(stat.name + SAVE, int(typed[2]), f"{name} … {typed[2]}"))
        elif typed[2:]:
            found.skipped.append(" ".join([name, "…", *typed[2:]]))
    elif found.pasted and name == "AC":
        _take_one(name, values[0], found)
        found.skipped.append(" ".join([name, "…", *typed[1:]]))
    elif len(values) == 2 and len(parts) not in (0, 2) and not re.fullmatch("[0-9]{3}", typed[1]):
        _take_one(f"{name} {typed[0]}", values[1], found)  # Slot 1 3, but not Gold 1 200
    else:
        found.skipped.append(" ".join([*parts, *typed]))


def _are_modifiers(name: str, typed: list[str], found: Reading) -> bool:
    """`Str 8 -1` is a score and its modifier, where `Level 2 -3` is a name and its value."""
    if name.upper() in words.ABILITIES and len(typed) == 2 and "".join(typed).isdecimal():
        return _is_its_modifier(typed)
    if not (re.fullmatch("[0-9]{1,3}", typed[0]) and all(map(SIGNED.fullmatch, typed[1:]))):
        return False
    return found.pasted or name.isupper() or _is_its_modifier(typed)


def _is_its_modifier(typed: list[str]) -> bool:
    return int(typed[1]) == modifier_of(int(typed[0]))


def _take_one(name: str, value: re.Match[str], found: Reading) -> Stat | None:
    typed = f"{name} {value[0]}".strip()
    if found.pasted:
        short = _LEAD_IN.sub("", _HEADING.sub("", name))
        if short != name:
            found.skipped.append(name.removesuffix(short).strip(" :"))
        name = short
    text = value[0].partition("(")[0].strip().removeprefix("+")
    aside = value["aside"]
    is_rolled_up = name.isupper() or name.lower() in words.synonyms("hp")
    if aside and aside.isdigit() and is_rolled_up and is_dice(text):
        text, aside = aside, text  # STR 3D6 (11) is how its kind rolls, and what it has.
    stat = _valued(name, text, typed, pasted=found.pasted)
    # `Sneak - 3` could be 3 or -3.
    is_named = name and name[-1] not in "-+:=" and not name.startswith(("@", "("))
    if not (stat and is_named) or (found.pasted and len(name.split()) > _NAME_WORDS):
        found.skipped.append(typed)
        return None
    if aside is not None:
        found.pasted = True
        if SIGNED.fullmatch(aside.strip()) and not words.HIT_DICE.fullmatch(name):
            stat.modifier = int(aside)
        else:
            found.skipped.append(f"{name} … ({aside})")
    found.stats.append(stat)
    return stat


def _valued(name: str, text: str, typed: str, *, pasted: bool) -> Stat | None:
    dice = text.rstrip(".")
    if is_dice(dice):
        # 1d4/1d8 is two rolls, and not one divided by the other.
        return None if _SEVERAL_ROLLS.search(dice) else Stat(name, dice, typed)
    number = _NUMBER.fullmatch(text)
    if not number or re.search("[0-9]d", text, re.I):
        return None
    first = int(number[1].replace(",", ""))
    if not number[2]:
        return Stat(name, first, typed)
    if words.FRACTIONAL.fullmatch(name) or (pasted and not 0 <= first <= int(number[2])):
        return None
    return Stat(name, int(number[2]), typed, left=first)
