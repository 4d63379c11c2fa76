"""Ways in which particular games write a stat, each rewritten as a name and then a value."""

import re

_LADDER = (
    r"(?:Legendary|Epic|Fantastic|Superb|Great|Good|Fair|Average|Mediocre|Poor|Terrible)"
    r" \(([-+]?[0-9])\)"
)
_RUNG = re.compile(rf"{_LADDER}:? ((?:(?!{_LADDER})[^:.;()\[])+)(?=$|[.;\[]|{_LADDER})")
_HYPHEN = re.compile(r"(?<=[a-z)])- ?(?=[0-9])")
"""In GURPS and Traveller, `Stealth-12` is 12."""
_ITEM_STARTS = r"(?:^|(?<=[,;|] ))"
_VALUE_FIRST = re.compile(rf"{_ITEM_STARTS}([0-9]{{1,2}}) ([A-Z][a-z]+)(?= ?[,;|]|$)")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^([A-Z][a-z]+(?: [A-Z][a-z]+)?)\. (?=[-+]?[0-9])", r"\1: "),
        (r"^(Saving Throws|Skills|Senses)\. ", r"\1: "),
        (r"\b(?i:(str|dex|con|int|wis|cha))([0-9]{1,2})(?= [A-Za-z]{3}[0-9]|$)", r"\1 \2,"),
        (r"\b(AC|HD|HP|MV|ML|XP)([0-9]{1,4})(?=[,'\[])", r"\1 \2"),
        (r"^[^:0-9]{1,40}: (?=AC -?[0-9]|[0-9]{1,3} HP,)", ""),
        (r"(?<=HD [0-9]),(?=[0-9])", ", "),
        (r"^Speed Speed ", "Speed "),
        # Each score by its initial.
        (
            r"\bS([0-9]+) D([0-9]+) C([0-9]+) I([0-9]+) W([0-9]+) Ch([0-9]+)\b",
            r"S \1, D \2, C \3, I \4, W \5, Ch \6",
        ),
        # A summoned creature grows with its spell, and starts with this many.
        (r"^(HP|Hit Points):? ([0-9]{1,3}) (\+ [0-9]{1,2} for each .* above)", r"\1 \2; \3"),
        (r"^(?i:(AC|Armou?r Class)) - (?=[12][0-9]\b)", r"\1 "),
        (r"^(?i:(HP|Hit Points|Speed)) - (?=[0-9])", r"\1 "),
        # Some set their stats apart with a slash or a dash.
        (r"(?<=[0-9)]) [-/] (?=[^\W\d]{2}[^\d,;]{0,20}[ :][-+d]?[0-9])", ", "),
        (r"([0-9]d[0-9]+) DMG\b", r"\1,"),
        # A PDF runs a stat block's lines together.
        (r"(?<=[0-9.)]) (?=(?:Languages|Skills) [A-Z]|Senses [A-Za-z]+ [0-9P])", "; "),
        (r"(?<=[0-9a-z.)]) (?=(?:CR|Challenge) [0-9/]+ \()", "; "),
        # A PDF's columns run together: Dex 14+2+2.
        (r"\b([A-Za-z]{3} [0-9]{1,2}) ?([-+][0-9]{1,2})([-+][0-9]{1,2})\b", r"\1 \2 \3"),
        # Dungeon World. It would otherwise read as HP 1.
        (
            r"\b([0-9]{1,4}) HP[,\s]{1,9}([0-9]{1,2}) Armou?r\b(?![ :]{0,3}[0-9])",
            r", HP \1, Armor \2",
        ),
        (r"(?:^|(?<=\))) ?([0-9]{1,3}) ([A-Z]{2}) ([0-9]) ([A-Z][a-z]+)$", r", \2 \1, \4 \3"),
        (r"(?<=\)) ?([0-9]{1,3}) ([A-Z]{2})$", r", \2 \1"),
        (r"\bb\[([0-9]d[0-9]{1,2})\]", r"\1kh1"),
        (r"\bw\[([0-9]d[0-9]{1,2})\]", r"\1kl1"),
        # Cairn, Into the Odd and their kin: 5 HP, 12 STR.
        (rf"{_ITEM_STARTS}([0-9]{{1,3}}) ?(?i:hp)(?=[,;|.]|$)", r"HP \1"),
        (
            rf"{_ITEM_STARTS}([0-9]{{1,3}}) (?!XP)([A-ZÀ-ÞŁА-Я]{{2,4}}|Armou?r)(?=[,;|.]|$| \()",
            r"\2 \1",
        ),
        # Old-school games give two armour classes, and hit points inside the hit dice.
        (r"\b((?:AC|Armou?r Class):? -?[0-9]{1,2}) ?\[([0-9]{1,2})\]", r"\1, AAC \2,"),
        (r"\b(THAC0:? [0-9]{1,2}) ?\[([-+]?[0-9]{1,2})\]", r"\1, Attack bonus \2,"),
        (r"\b((?:HD|Hit Dice):? [^\s(]+) ?\(([0-9]{1,4}) ?(?i:hp)\)", r"\1, HP \2,"),
        (r"\b((?:HD|Hit Dice):? [^\s(]+) ?\(([0-9]d[0-9]) (?i:hp)\)", r"\1, HP \2,"),
        # HD 3-1 has a modifier, where HD 4-7 is a range.
        (
            r"(?i:\b(HD|Hit Dice)):? (?!1-2)([0-9]{1,2}) ?(\+ ?[0-9]{1,2}|- ?[12])(?![\w(])",
            r"\1 \2, \1 mod \3",
        ),
        (r"(?<=(?i: mod) [-+]) (?=[0-9])", ""),
        (r"\b(?:HD|Hit Dice):? ([0-9]) ?hp\b", r"HP \1"),
        (r"\b(HD|Hit Dice):? ([0-9]d[0-9]{1,2}) (?i:hp|hit points)\b(?!:? ?[0-9])", r"HP \2"),
        (r"\b(CL|Challenge Level)/XP:? ([0-9]{1,2})/([0-9][0-9,]*[0-9])", r"\1 \2, XP \3"),
        # It saves as a fighter of that level, which is no number to roll against.
        (r"\b(Saves?|SV|Sv):? (?=(?:[CEFHMT]|MU|NM)[0-9]{1,2}(?:[,;]|$))", r"\1 as: "),
        (r"\bSV (?=Fort)", "Saves: "),
        (r"\b(?:D|Dmg|Damage|DAMAGE/ATTACK):? 1-([3468]|1[02])(?=[,;]|$)", r"Damage 1d\1"),
        # In these five saves, D7 is no die.
        (r"\b(Saves|SV):? (?=(?:[A-Z][0-9]{1,2} ){4})", r"; \1 as: "),
        (r"(?<=[0-9])’", "'"),
        # GURPS gives what each cost: ST 13 [30].
        (r"\b([A-Z]{2} [0-9]{1,2}) [\[{]-?[0-9]{1,3}[\]}]", r"\1"),
        (r"(?<=[0-9])-(?=(?:pt|point)s?\b)", " "),
        # Fate: Careful: Fair (+2).
        (rf"(?<=[^\W\d]):? {_LADDER}(?=[,;.]|$| from )", r" \1"),
        # The parts of a total are an aside: Lore +3 from Scholar +2, Focused +1.
        (r"(?<=[0-9]) (from [^\d();]+ [-+][0-9][^();]*)$", r" (\1)"),
    )
]


def rewritten(line: str) -> str:
    for pattern, replacement in _REWRITES:
        line = pattern.sub(replacement, line)
    if len(_VALUE_FIRST.findall(line)) > 2:
        line = _VALUE_FIRST.sub(r"\2 \1", line)
    if line.lower().startswith("skills") and "+" not in line:
        line = _HYPHEN.sub(" ", line)
    return _RUNG.sub(_skills_on, line)


def _skills_on(rung: re.Match[str]) -> str:
    """Fate again: Good (+3) Athletics, Will."""
    names = [each.strip() for each in re.split(r",| and ", rung[2])]
    if any(len(name.split()) > 3 or name[:1].islower() for name in names):
        return rung[0]
    return "".join(f"{name} {rung[1]}, " for name in names if name)
