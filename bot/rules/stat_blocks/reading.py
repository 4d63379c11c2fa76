"""Going through a sheet line by line, and setting its prose aside."""

import re
from collections import defaultdict
from itertools import groupby

from bot.rules.stat_blocks import (
    attacks,
    grids,
    idioms,
    items,
    lines,
    monsters,
    neighbours,
    one_liners,
    scraps,
    words,
)
from bot.rules.stat_blocks.found import SAVE, SIGNED, VALUE, Reading, is_dice

_ITEM = re.compile(r"(?:[^,;|·•(\t]|\([^()]*\)|\(|(?<=[0-9]),(?=[0-9]))+")
_SENTENCE = re.compile(r"(?:[^\W\d]{3}|[^\W\d]\))[.!?] +[A-Z]")
_HEADED = re.compile(r"([^:,;|\d]+): +(?=[^\W\d])(?!d[0-9%f])", re.I)
_DAMAGE_DICE = re.compile(r"(?:^|: )[0-9][dD][0-9]*(?:[-+][0-9]+)? (?:[a-z]|\([0-9][dD])")
_NO_PART_OF_A_NAME = re.compile(r"(?<=Class) \(AC\)|(?<=Points) \(HP\)")
"""As in `Hit Points (HP): 7`."""
_VITAL_THEN_WORDS = re.compile(
    r"(?i:AC|Armou?r Class|HP|Hit Points):? [0-9]{1,4}(?: \([^()]*\))?"
    r"(?= (?!(?:or|of|out|to|per|plus|times|x|for|each)\b)[a-z])"
)
"""As in `HP 40 immune to fire and to poison`."""
_PROSE_WORDS = 8
_ONE_LINE_BLOCK = 80
"""Old-school games fit a whole monster on a line."""


def read(text: str) -> Reading:
    found = Reading()
    rest = neighbours.only_the_first(lines.of(text, found), found)
    is_long = len([line for line in text.splitlines() if line.strip()]) > 2
    found.pasted = found.pasted or is_long or "\t" in text
    for item in _paired(_all_items(rest[:], found)):
        items.take(item, found)
    if found.stats[2:] and any(words.VITAL.fullmatch(each.name) for each in found.stats):
        found.pasted = found.pasted or len(text) > _ONE_LINE_BLOCK or "\n\n" in text
    if found.pasted and found.skipped:
        _drop_the_doubtful(found)
        if monsters.is_of_the_family(found):
            scraps.drop(found, rest)
            if monsters.is_one(found):
                monsters.drop_the_unusual(found, text)
    if found.pasted:
        _drop_the_contradicted(found)
    found.stats += found.attacks
    found.pasted = found.pasted and bool(found.stats)
    return found


def _all_items(rest: list[str], found: Reading) -> list[str]:
    pending: list[str] = []
    heading = ""
    is_begun = False
    while rest:
        cells, length = grids.take(rest, found)
        line = rest[0]
        del rest[: length or 1]
        if length:
            pending += [each for cell in cells for each in _in_a_cell(cell, found)]
            heading = ""
        elif not line:
            heading = "" if is_begun else heading
        elif found.pasted and _is_someone_elses(line, pending):
            found.skipped.append(line)
        elif not VALUE.search(line) or words.SAVES_BELOW.fullmatch(line):
            # A list of things has lines with no number, and those aren't headings.
            is_a_thing = words.THINGS_BELOW.fullmatch(heading) and not words.GROUP.match(
                f"{line} x"
            )
            heading = heading if is_a_thing else line
            is_begun = bool(is_a_thing)
            pending += _in_a_line(line, found)
        else:
            is_begun = True
            pending += _in_its_section(heading, _in_a_line(line, found), found)
    return pending


def _is_someone_elses(line: str, earlier: list[str]) -> bool:
    """A monster's description often gives its leader's or its young's stats in a line."""
    is_a_second = words.ARMOUR.search(line) and any(map(words.ARMOUR.match, earlier))
    return bool(is_a_second) and one_liners.is_one(line)


def _in_its_section(heading: str, own: list[str], found: Reading) -> list[str]:
    """`heading` stood on a line of its own."""
    if words.DEEDS_BELOW.fullmatch(heading) and not any(map(_is_a_characters, own)):
        found.skipped += own
        return []
    if any(words.VITAL.match(each) for each in own) or "value" in map(_kind, own):
        return own
    if words.THINGS_BELOW.fullmatch(heading):
        found.skipped += own
        return []
    return list(map(_as_a_save, own)) if words.SAVES_BELOW.fullmatch(heading) else own


def _is_a_characters(item: str) -> bool:
    """It begins with a stat such as HP or STR, and so is no weapon's or action's."""
    name = VALUE.split(item)[0].strip(" :=")
    return bool(words.VITAL.fullmatch(name)) or name.upper() in words.ABILITIES


def _as_a_save(item: str) -> str:
    return re.sub(r"(?<=[^\W\d])(?<! save):? +(?=[-+]?[0-9])", f"{SAVE} ", item)


def _drop_the_doubtful(found: Reading) -> None:
    """In a text that wasn't all understood, an odd stat is likely a scrap of something else."""
    for stat in found.stats[:]:
        stat.name = _NO_PART_OF_A_NAME.sub("", stat.name)
        is_a_pair = stat.left is not None and not words.SPENT.fullmatch(stat.name)
        # The dash of Stealth-2 may or may not be a minus, and F3 may be anything.
        is_run_together = re.search(r"[a-z]{4}-[0-9]|^[A-Z][0-9]", stat.typed)
        if is_a_pair or is_run_together or not words.looks_like_a_name(stat.name):
            found.stats.remove(stat)
            found.skipped.append(stat.typed)


def _drop_the_contradicted(found: Reading) -> None:
    """If a name has several values, nothing says which is meant.

    A score or a vital keeps its first, since a later one is a pet's or a spell's.
    """
    values: dict[str, set[int | str]] = defaultdict(set)
    for stat in found.stats:
        values[stat.name.lower()].add(stat.value)
    for stat in found.stats[:]:
        if len(values[stat.name.lower()]) > 1 and not _is_a_characters(stat.name):
            found.stats.remove(stat)
            found.skipped.append(stat.typed)


def _in_a_cell(item: str, found: Reading) -> list[str]:
    """Only its first value is the one that its heading names."""
    if words.heads_a_list(item) or idioms.rewritten(item) != item:
        return _in_a_line(item, found)
    first, *others = _ITEM.findall(item)
    name, colon, value = first.partition(": ")
    is_vital = words.VITAL.fullmatch(name) and len(VALUE.findall(value)) < 2
    if colon and not (is_vital or VALUE.fullmatch(value) or is_dice(value)):
        found.skipped.append(item)
        return []
    found.skipped += [each.strip() for each in others]
    return [first]


def _in_a_line(line: str, found: Reading) -> list[str]:
    name, colon, value = (piece.strip() for piece in line.partition(":"))
    is_a_value = is_dice(value) or (VALUE.fullmatch(value) and idioms.rewritten(line) == line)
    if colon and is_a_value and not VALUE.search(name):
        return [line]  # As an Edit form writes it. Dice may hold commas.
    if re.search(r'"[,;\t]"|[,;\t]"[0-9]', line):
        line = line.replace('"', " ")  # These quotes are a spreadsheet's, not a new name's.
    if _holds_no_stats(line, found):
        found.skipped.append(line)
        return []
    if one_liners.is_one(line):
        line = one_liners.spread_out(line, found)
    line = attacks.from_strength(attacks.from_sentences(line, found), found)
    line = _before_prose(idioms.rewritten(line), found)
    line = attacks.from_list(line, found)
    if found.pasted and _describes_a_weapon(line):
        found.skipped.append(line.strip(" ,"))
        return []
    return [item for part in line.split(";") for item in _under_its_heading(part, found)]


def _describes_a_weapon(line: str) -> bool:
    """In `Pike: Heavy, Threat 3, 1d6 kinetic`, the numbers are the pike's."""
    own = [each.strip() for each in _ITEM.findall(line)]
    return any(map(_DAMAGE_DICE.search, own)) and not any(map(_is_a_characters, own))


def _holds_no_stats(line: str, found: Reading) -> bool:
    is_one_stat = re.fullmatch(r"[A-Z]\w+ [A-Z]\w+ [0-9]+", line)  # Such as Resist Poison 3.
    is_numbered = re.match(r"[0-9]{1,2}[.)] ", line)
    return found.pasted and bool(words.NOT_STATS.match(line) or is_numbered) and not is_one_stat


def _before_prose(line: str, found: Reading) -> str:
    # A full stop before another stat only sets the two apart.
    line = re.sub(r"(?<=[^\W\d]{3})\. (?=[A-Z]\w+ [-+d]?[0-9]+[,;]|Attacks: )", "; ", line)
    for match in _ITEM.finditer(line):
        item = match[0]
        is_long = len(line[match.start() :].split()) >= _PROSE_WORDS
        sentence = _SENTENCE.search(item)
        if sentence and is_long:
            # What comes before the sentence may still be stats, where line breaks were lost.
            opening = item[: sentence.start() + 2]
            values = [] if _is_prose(opening) else VALUE.finditer(opening)
            ends = [e.end() for e in values if not opening[e.end() :].strip()[:1].islower()]
            cut = match.start() + max(ends, default=0)
            if not ends and VALUE.search(item[: sentence.end() - 2]):
                cut = match.start() + (0 if _is_prose(opening) else sentence.end() - 2)
        elif _is_prose(item) and (found.pasted or is_long):
            vital = _VITAL_THEN_WORDS.match(line)
            cut = max(match.start(), vital.end() if vital else 0)
        else:
            continue
        found.pasted = True
        found.skipped.append(line[cut:].strip())
        return line[:cut]
    return line


def _is_prose(item: str) -> bool:
    return words.joining_words(re.sub(r"\) (?:or|and) ", ") ", item)) > 1


def _under_its_heading(part: str, found: Reading) -> list[str]:
    """`Skills: Hide 3, Lie 2` holds two stats, and `Saves as: Fighter 6` none."""
    part = part.strip()
    saves = words.SAVES.match(part)
    known = saves or words.GROUP.match(part)
    heading = (known or _HEADED.match(part)) if found.pasted else None
    own = [each.strip() for each in _ITEM.findall(part[heading.end() if heading else 0 :])]
    values = list(VALUE.finditer(part))
    is_a_list = own[1:] or (values[1:] and values[-1].end() == len(part))
    is_a_list = is_a_list and len(VALUE.findall(" ".join(own))) > 1
    if _holds_no_stats(part, found) or (heading and not known and not is_a_list):
        found.skipped.append(part)
        return []
    if saves and heading:
        own = list(map(_as_a_save, own))
    return _within_a_line(own, found)


def _kind(item: str) -> str:
    if not VALUE.sub("", item).strip() and not re.fullmatch("[dD][0-9]+ [0-9]+", item):
        return "value"
    return "both" if VALUE.search(item) or items.JOINED.fullmatch(item) else "name"


def _within_a_line(parts: list[str], found: Reading) -> list[str]:
    """Only a line of nothing but names, or of values, is left to be paired with its neighbour."""
    parts = [" ".join(item.split()) for item in parts if item.strip()]
    kinds = list(map(_kind, parts))
    if len(set(kinds)) < 2:
        return parts
    if kinds == ["value", "name"]:
        parts.reverse()
    if "both" not in kinds and kinds[:2] != ["name", "name"]:
        parts = _paired(parts)
    found.skipped += [item for item in parts if _kind(item) != "both"]
    return [item for item in parts if _kind(item) == "both"]


def _paired(parts: list[str]) -> list[str]:
    """Names that stand alone take the values that stand alone after them."""
    found: list[str] = []
    names: list[str] = []
    for which, run in groupby(parts, _kind):
        group = list(run)
        if which == "value" and names:
            values = [each[0] for part in group for each in VALUE.finditer(part)]
            heads = names[-len(values) :]
            fits = heads == names or all(each.isupper() for each in heads)
            if len(heads) == len(values) > 1 and fits:
                found[-len(heads) :] = [f"{n}: {v}" for n, v in zip(heads, values, strict=True)]
            elif all(map(SIGNED.fullmatch, values[1:])):
                found[-1] = " ".join([names[-1], *group])
            else:
                found += group
        else:
            found += group
        names = group if which == "name" else []
    return found
