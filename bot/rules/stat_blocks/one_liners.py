"""A whole old-school monster on one line: `Orc (AC 6, HD 1, hp 5, #AT 1, D 1-6, ML 8)`."""

import re

from bot.rules.stat_blocks.found import Reading

_ARMOUR = r"AC|Armou?r(?: Class)?"
_OLD_SCHOOL = r"HD|Hit Dice|MV|Mv|MOV|ML|Ml|MRL|Morale|THAC0|#A[Tt]{1,2}|SV|Sv"
_OTHERS = r"HP|hp|Att|Speed|XP|AL|NA|TT|Dmg|Dam|DG"
_KEY = re.compile(
    rf"(?<![\w/#])(?:(?P<armour>{_ARMOUR})|(?P<old>{_OLD_SCHOOL})|{_OTHERS})"
    r"(?=:? ?[-+dD]?[0-9]|:? [A-Z])"
)
_CAIRN = re.compile(r"\b[0-9]{1,3} ?(?:HP|hp), [0-9]{1,2} (?:STR|DEX|WIL|Armou?r)\b")
"""It and its kin put each value first, beginning with hit protection."""
_IN_BRACKETS = re.compile(r"[^(,]+ \(AC -?[0-9]{1,2}[,;] (?:HP|hp) [0-9]")
_VALUE_FIRST = re.compile(r"(?<=[,:] )([0-9]{1,2}) (HD|Hit Dice)(?=[,;.]|$)")
_OF_A_STAT = (
    r"(?i:max|base|natural|temp|touch|flat|current|bonus|melee|ranged|\w*scending|\w*armou?red)"
)
_NAMES = [
    re.compile(each)
    for each in (
        r"[^,;]*[(\[]$",
        r"[0-9]{0,3}[^0-9(]*(?:\(|stat(?:istic)?s: )$",
        r"(?!.*[A-Z]{3} [0-9]).*[a-z]{3}\. ",
        rf"(?!{_OF_A_STAT})[0-9]{{0,3}}[^0-9,;]*$",
        r"[0-9]{0,3}[^0-9,;]*(?:[0-9]+\) ?)?[-:)] ?(?![-+ ]|d?[0-9])",
    )
]
"""What stands before the first stat: `Orcs (3) [`, a description, `3 Orcs ` or `Orcs (3): `."""
_BARE_DICE = re.compile(r"(?<=[0-9\]]) (?=[0-9]d[0-9])")
"""Some give the damage with no name: `AC 7 1d6`."""
_IN_PROSE = re.compile(r" ha(?:s|ve) (?:AC|HD) ")
"""As in `The young have AC 9`, which comes as often before the adult's stats as after."""
_LONGEST = 1000
_BRACKETS = re.compile(r"[()\[\]]")


def is_one(line: str) -> bool:
    if len(line) > _LONGEST or _IN_PROSE.search(line):
        return False
    if _CAIRN.search(line) or _IN_BRACKETS.match(line):
        return True
    keys = list(_KEY.finditer(_VALUE_FIRST.sub(r"\2 \1", line)))
    # Many other games have an Armor and a Morale.
    has_its_own = any(each[0] in ("AC", "HD", "Hit Dice") for each in keys)
    has_both = all(any(each[kind] for each in keys) for kind in ("armour", "old"))
    is_the_least = {"AC", "HD"} <= {each[0] for each in keys}
    return is_the_least or (bool(keys[2:]) and has_its_own and has_both)


def spread_out(line: str, found: Reading) -> str:
    """Without the monster's name or any brackets round its stats, and with a ; before each."""
    found.pasted = True
    line = _VALUE_FIRST.sub(r"\2 \1", line)
    first = _CAIRN.search(line) or _KEY.search(line)
    before = line[: first.start()] if first else ""
    name = next(filter(None, (each.match(before) for each in _NAMES)), None)
    if name and name[0]:
        found.skipped.append(name[0].strip(" :([-"))
        line = _until_closed(line[name.end() :], found)

    if _CAIRN.search(line):
        return line

    def set_apart(key: re.Match[str]) -> str:
        left = line[: key.start()]
        is_an_aside = left.count("(") > left.count(")")
        follows_a_value = re.search(r"(?:[0-9'’\")\]*]|\bAL \w+)\.? $|, $", left)
        return f"; {key[0]}" if follows_a_value and not is_an_aside else key[0]

    return _BARE_DICE.sub(", ", re.sub(",? ;", ";", _KEY.sub(set_apart, line)))


def _until_closed(line: str, found: Reading) -> str:
    depth = 0
    for bracket in _BRACKETS.finditer(line):
        depth += 1 if bracket[0] in "([" else -1
        if depth < 0:
            if rest := line[bracket.end() :].strip(" .,;"):
                found.skipped.append(rest)
            return line[: bracket.start()]
    return line
