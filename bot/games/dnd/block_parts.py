"""Dividing a pasted stat block into its head, its labelled figures and its named paragraphs."""

import re

from bot.games.dnd import routines, words
from bot.games.dnd.actions import Time
from bot.games.dnd.written_actions import Paragraph
from bot.rules import pasted, stat_blocks
from bot.rules.errors import RuleError
from bot.rules.text import fold, joined, printable

_LABELS = {
    "AC": "Armou?r Class|AC",
    "HP": "Hit Points|HP",
    "Speed": "Speed",
    "Initiative": "Initiative",
    "saves": "Saving Throws|Saves",
    "skills": "Skills",
    "resists": "(?:Damage )?Resistances",
    "immune": "(?:Damage |Condition )?Immunities",
    "vulnerable": "(?:Damage )?Vulnerabilities",
    "senses": "Senses",
    "other": "Languages|Gear|Habitat|Treasure",
    "challenge": "Challenge(?: Rating)?|CR",
    "Proficiency": "Proficiency Bonus|PB",
}
_LABEL = re.compile("|".join(f"(?P<{key}>{text})\\b" for key, text in _LABELS.items()), re.I)
_FIGURE = re.compile(rf"(?:{_LABEL.pattern}):? \d", re.I)
_STOP_AFTER_A_LABEL = re.compile(rf"^(?P<label>{_LABEL.pattern})\. (?=\d)", re.I)
_SECTIONS: dict[str, Time] = {
    "traits": "trait",
    "actions": "action",
    "bonusactions": "bonus",
    "reactions": "reaction",
    "legendaryactions": "legendary",
    "lairactions": "trait",
}
_TITLE_WORD = r"(?:[A-Z0-9][\w'/-]*|of|the|and|or|in|on|with|from|to)"
_NAME = rf"[A-Z][\w'/-]*(?: {_TITLE_WORD}){{0,5}}"
_ASIDE = r"(?: \((?P<aside>[^)]*)\))?"
_ENTRY = re.compile(rf"(?P<name>{_NAME}){_ASIDE}\. ?(?P<text>.*)")
_COLON_ENTRY = re.compile(
    rf"(?!Hit|Miss|Failure|Success|Trigger|Response|At Will|[\w ]*Throw:)(?P<name>{_NAME}){_ASIDE}"
    r": (?P<text>[A-Z][a-z]* [a-z].*)"
)
"""Only in a block that names its attacks in this way too."""
_KIND = r"(?:Melee or Ranged|Melee|Ranged)(?: Weapon| Spell)?"
_ATTACK_ENTRY = re.compile(
    r"(?!Melee\b|Ranged\b|(?:Weapon |Spell )?Attack(?: Roll)?:|Failure:|Success:)"
    rf"(?P<name>(?:\+\d )?[^\W\d][^.:()]{{0,38}}?){_ASIDE}"
    rf"(?:(?P<colon>:)|\.|(?= [\w ]+: [+-]\d)) (?:- )?"
    rf"(?P<text>{_KIND}(?: Attack(?: Roll)?(?::? [+-]\d.*|:.*)?)?|\+\d\d? to hit\b.*\dd\d.*)"
)
"""Whatever its name looks like, the words after it show that it is one. They may wrap."""
_AFTERWORD = re.compile(r"Description|Lore|Environment:.*|Habitat:.*|Regional Effects")
_WRAPPED_CONDITION = re.compile(r"(?:from|and|nonmagical|attacks|weapons|that|not)\b")
"""As in `slashing from nonmagical attacks`, which a PDF may break anywhere."""
_ANOTHER_LABEL = re.compile(
    r"(?<=[\d).])(?:(?<!\.),| [·•])? (?=(?:Armou?r Class|AC|Hit Points|HP|Speed):?(?: \d|$))"
    r"| (?=Languages [A-Z]|(?:CR|Challenge) [\d/]+ \([^)]*XP|Challenge Rating:)"
    r"| (?=(?:Damage|Condition) (?:Immunities|Resistances|Vulnerabilities)\b)"
)
_ANOTHER_ATTACK = re.compile(r"(?<=\.) (?=[A-Z][\w' -]{1,30}\. (?:Melee|Ranged) [\w ]{0,18}Attack)")
"""A PDF or a web page may run several of either onto one line."""
_SIGNS = pasted.SIGNS | str.maketrans("|\t", "  ")


def lines_of(text: str) -> list[str]:
    found = []
    for line in text.splitlines():
        line = re.sub(r"^[>#•\s]*(?:- )?", "", printable(line).translate(_SIGNS))
        line = pasted.plain(line).strip("_* ")
        if re.search(r"\w", line):
            found.append(line)
    return found


def _with_line_breaks(text: str) -> str:
    """A command's option has none."""
    rated = re.search(
        r"\b(?:Challenge|CR) [\d/]+ \([^)]*XP[^)]*\)(?: Proficiency Bonus \+\d)?", text
    )
    if rated is None or not re.search(rf"\b(?:{'|'.join(words.SIZES)}) ", text[: rated.start()]):
        return text
    labels = "|".join(_LABELS.values())
    head = re.sub(rf"(?<!Damage)(?<!Condition)(?<!;) (?=(?:{labels})\b)", "\n", text[: rated.end()])
    rest = re.sub(
        r"(?:^|(?<=\.)) (Traits|(?:Bonus |Legendary )?Actions|Reactions) ",
        r"\n\1\n",
        text[rated.end() :],
    )
    rest = re.sub(rf"(?<=[a-z]{{3}}\.) (?={_NAME}(?: \([^)]*\))?\. )", "\n", rest)
    return f"{head}\n{rest}"


def lines_of_a_block(text: str, skipped: list[str]) -> list[str]:
    if "\n" not in text.strip():
        text = _with_line_breaks(text)
    plain = stat_blocks.plain_lines(text.lstrip("-\r\n"), stat_blocks.Reading(skipped=skipped))
    found: list[str] = []
    for line in lines_of("\n".join(plain)):
        line = _STOP_AFTER_A_LABEL.sub(r"\g<label> ", _as_a_heading(line))
        has_a_label = _LABEL.match(line) or line[0].isdigit()
        found += (_ANOTHER_LABEL if has_a_label else _ANOTHER_ATTACK).split(line)
    return found


def _as_a_heading(line: str) -> str:
    """`Legendary Actions (3/turn):` as `Legendary Actions`. Any other line is left as it is."""
    bare = re.sub(r"(?: \([^)]*\))?:$", "", line)
    return bare if fold(bare) in _SECTIONS and bare[0].isupper() else line


def divided(
    lines: list[str], skipped: list[str]
) -> tuple[list[str], dict[str, str], list[Paragraph]]:
    """A PDF wraps its lines, so a paragraph starts only after a full stop or a heading."""
    head: list[str] = []
    labelled: dict[str, str] = {}
    written: list[Paragraph] = []
    time: Time | None = None
    label = ""
    is_open = False
    has_colons = any(each and each["colon"] for each in map(_ATTACK_ENTRY.fullmatch, lines))
    for line in lines:
        starts = _LABEL.match(line)
        attack = _ATTACK_ENTRY.fullmatch(line)
        entry = attack or _ENTRY.fullmatch(line)
        if time and has_colons:
            entry = entry or _COLON_ENTRY.fullmatch(line)
        is_past_the_head = time or "challenge" in labelled
        may_start = is_past_the_head and not (is_open and _is_unfinished(written[-1]))
        # A PDF's columns may put the heading Actions above the figures.
        is_in_the_head = not written and not (time and "challenge" in labelled)
        if fold(line) in _SECTIONS:
            time = _SECTIONS[fold(line)]
            is_open = False
        elif starts and is_in_the_head and not (entry and entry["text"]):
            label = starts.lastgroup or ""
            labelled[label] = joined(labelled.get(label), line[starts.end() :].strip(" :"), by="; ")
            head.append(line)
        elif entry and (attack or may_start):
            when = time or ("action" if attack else "trait")
            written.append(Paragraph(when, entry["name"], entry["aside"] or "", entry["text"]))
            is_open = True
        elif is_open:
            written[-1].text = f"{written[-1].text} {line}".strip()
        elif is_in_the_head:
            head.append(line)
            if label and (labelled[label][-1:] in ("", ",", ";") or _WRAPPED_CONDITION.match(line)):
                labelled[label] = f"{labelled[label]} {line}".strip()
        elif time != "legendary":  # Those begin with a paragraph on how many there are.
            skipped.append(line)
    return head, labelled, written


def one_block(lines: list[str], skipped: list[str]) -> list[str]:
    """Without any description that follows its last action."""
    labels = [label.lastgroup for line in lines if (label := _FIGURE.match(line))]
    if all(labels.count(each) > 1 for each in ("AC", "HP", "challenge")):
        raise RuleError("That seems to be more than one stat block. Paste one at a time.")
    sections = [place for place, line in enumerate(lines) if fold(line) in _SECTIONS]
    for place in range(sections[-1], len(lines)) if sections else []:
        if _AFTERWORD.fullmatch(lines[place]) and not any(map(_ATTACK_ENTRY.match, lines[place:])):
            skipped.append(f"All from “{lines[place]}” on")
            return lines[:place]
    return lines


def _is_unfinished(entry: Paragraph) -> bool:
    return not (entry.text.endswith((".", ")")) or routines.has_a_spell_list(entry.text))
