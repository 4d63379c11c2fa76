"""Reading a pasted stat block, in the 2014 or the 2024 layout, from a page, a PDF or Markdown."""

import re

from bot.games.dnd import action_text, routines, words
from bot.games.dnd.actions import Time
from bot.games.dnd.state import Sheet
from bot.games.dnd.words import ABILITIES, Ability
from bot.games.dnd.written_actions import Paragraph, take_actions
from bot.rules import pasted, stat_blocks
from bot.rules.errors import RuleError
from bot.rules.model import NOTES_LENGTH
from bot.rules.names import exact
from bot.rules.text import clip, fold, joined, printable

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
_SECTIONS: dict[str, Time] = {
    "traits": "trait",
    "actions": "action",
    "bonusactions": "bonus",
    "reactions": "reaction",
    "legendaryactions": "legendary",
    "lairactions": "trait",
}
TIMES: tuple[Time, ...] = ("action", "bonus", "reaction", "legendary")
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
    rf"(?!Melee\b|Ranged\b)(?P<name>(?:\+\d )?[^\W\d][^.:()]{{0,38}}?){_ASIDE}"
    rf"(?:(?P<colon>:)|\.|(?= [\w ]+: [+-]\d)) (?:- )?"
    rf"(?P<text>{_KIND}(?: Attack(?: Roll)?(?::? [+-]\d.*|:.*)?)?)"
)
"""Whatever its name looks like, the words after it show that it is one. They may wrap."""
_AFTERWORD = re.compile(r"Description|Lore|Environment:.*|Habitat:.*|Regional Effects")
_WRAPPED_CONDITION = re.compile(r"(?:from|and|nonmagical|attacks|weapons|that|not)\b")
"""As in `slashing from nonmagical attacks`, which a PDF may break anywhere."""
_ANOTHER_LABEL = re.compile(
    r"(?<=[\d).]) (?=(?:Armou?r Class|AC|Hit Points|HP|Speed):?(?: \d|$))"
    r"| (?=Languages [A-Z]|(?:CR|Challenge) [\d/]+ \([^)]*XP|Challenge Rating:)"
)
_ANOTHER_ATTACK = re.compile(r"(?<=\.) (?=[A-Z][\w' -]{1,30}\. (?:Melee|Ranged) [\w ]{0,18}Attack)")
"""A PDF or a web page may run several of either onto one line."""
_SHORT = "|".join(f"{short}(?:{name[3:]})?" for short, name in words.FULL_NAMES.items())
_SIGNED = r"[+-] ?\d\d?"
_ONE_SCORE = re.compile(
    rf"\b({_SHORT})\b:? (\d\d?)\b(?: \(?({_SIGNED})\)?(?: ({_SIGNED}|\d\d?\b))?)?", re.I
)
SCORE_ROW = re.compile(
    r"\bStr\w* Dex\w* Con\w* Int\w* Wis\w* Cha\w* ((?:\d\d?(?: ?\([+-]? ?\d\d?\))? ?){6})", re.I
)
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8"})
_SIGNS = pasted.SIGNS | str.maketrans("|\t", "  ")


def lines_of(text: str) -> list[str]:
    found = []
    for line in text.splitlines():
        line = re.sub(r"^[>#•\s]*(?:- )?", "", printable(line).translate(_SIGNS))
        line = pasted.plain(line).strip("_* ")
        if re.search(r"\w", line):
            found.append(line)
    return found


def is_one(text: str) -> bool:
    lines = _lines_of_a_block(text, [])
    has_challenge = any(re.match(r"(?:Challenge|CR)\b.{0,9}\d", each, re.I) for each in lines)
    has_actions = any(fold(each) == "actions" for each in lines)
    return has_challenge or (has_actions and re.search(r"Attack(?: Roll)?:", text) is not None)


def scores_in(text: str) -> tuple[dict[Ability, int], dict[str, int]]:
    """The scores, and any saves that stand beside them."""
    if row := SCORE_ROW.search(text):
        numbers = re.findall(r"\d+", re.sub(r"\([^)]*\)", " ", row[1]))
        return dict(zip(ABILITIES, map(int, numbers), strict=False)), {}
    scores: dict[Ability, int] = {}
    saves = {}
    for name, score, _modifier, save in _ONE_SCORE.findall(text):
        ability = next(each for each in ABILITIES if name.title().startswith(each))
        if scores.setdefault(ability, int(score)) == int(score) and save:
            saves[words.save(ability)] = int(save.replace(" ", ""))
    return scores, saves


def read(text: str, skipped: list[str], *, keeps_text: bool = True) -> Sheet:
    lines = _one_block(_lines_of_a_block(text, skipped), skipped)
    head, labelled, written = _divided(lines, skipped)
    scores, saves = scores_in(" ".join(head))
    if len(scores) < len(ABILITIES):
        raise RuleError(
            "I can't find all six ability scores in that stat block. Add them, as in Str 16."
        )
    fixed = _figures(labelled)
    for name in ("AC", "HP"):
        if name not in fixed:
            raise RuleError(f"I can't find that stat block's {name}. Add a line such as {name} 15.")
    for ability, score in scores.items():
        name = words.save(ability)
        if name in saves and saves[name] != (score - 10) // 2:
            fixed[name] = saves[name]
    try:
        sheet = Sheet(scores=scores, fixed=fixed)
        _describe(sheet, " ".join(head), labelled, skipped)
        if any(each.time == "legendary" for each in written):
            uses = re.search(r"Legendary Action Uses: (\d)|take (\d) legendary", text, re.I)
            sheet.fixed[words.LEGENDARY] = int(uses[1] or uses[2]) if uses else 3
        take_actions(sheet, written, skipped, keeps_text=keeps_text)
        return Sheet.model_validate(sheet.model_dump())
    except ValueError:
        raise RuleError(
            "A number in that stat block is out of range. Check its scores and dice."
        ) from None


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


def _lines_of_a_block(text: str, skipped: list[str]) -> list[str]:
    if "\n" not in text.strip():
        text = _with_line_breaks(text)
    plain = stat_blocks.plain_lines(text.lstrip("-\r\n"), stat_blocks.Reading(skipped=skipped))
    found: list[str] = []
    for line in lines_of("\n".join(plain)):
        has_a_label = _LABEL.match(line) or line[0].isdigit()
        found += (_ANOTHER_LABEL if has_a_label else _ANOTHER_ATTACK).split(line)
    return found


def _divided(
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
        elif time is None or len(scores_in(" ".join(head))[0]) < len(ABILITIES):
            head.append(line)
            if label and (labelled[label][-1:] in ("", ",", ";") or _WRAPPED_CONDITION.match(line)):
                labelled[label] = f"{labelled[label]} {line}".strip()
        elif time != "legendary":  # Those begin with a paragraph on how many there are.
            skipped.append(line)
    return head, labelled, written


def _one_block(lines: list[str], skipped: list[str]) -> list[str]:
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


def _figures(labelled: dict[str, str]) -> dict[str, int]:
    fixed = {}
    every = " ".join(f"{key} {value}" for key, value in labelled.items())
    for name in ("AC", "HP", "Speed"):
        if number := re.match(r"\d{1,4}", labelled.get(name, "")):
            fixed[name] = int(number[0])
    if number := re.search(rf"Initiative:? ({_SIGNED})", every):
        fixed["Initiative"] = int(number[1].replace(" ", ""))
    if number := re.search(r"(?:PB|Proficiency(?: Bonus)?):? \+(\d)", every):
        fixed["Proficiency"] = int(number[1])
    if number := re.search(r"XP (\d[\d,]{0,6})|(\d[\d,]{0,6}) XP", labelled.get("challenge", "")):
        fixed["XP"] = int((number[1] or number[2]).replace(",", ""))
    for name, bonus in re.findall(
        rf"([A-Za-z][A-Za-z ]*?) ?({_SIGNED})", labelled.get("saves", "")
    ):
        if ability := exact(name[:3], ABILITIES):
            fixed[f"{ability} save"] = int(bonus.replace(" ", ""))
    for name, bonus in re.findall(
        rf"([A-Za-z][A-Za-z ]*?) ?({_SIGNED})", labelled.get("skills", "")
    ):
        if skill := exact(name, words.SKILLS):
            fixed[skill] = int(bonus.replace(" ", ""))
    return fixed


def _describe(sheet: Sheet, head: str, labelled: dict[str, str], skipped: list[str]) -> None:
    sizes = "|".join(words.SIZES)
    kinds = "|".join(words.CREATURE_TYPES)
    if match := re.search(rf"\b({sizes})(?: or \w+)? (?:swarm of \w+ )?({kinds})", head, re.I):
        sheet.size = next(each for each in words.SIZES if each == match[1].title())
        sheet.kind = match[2].title()
    if match := re.match(r"\d\d?(?:/\d)?", labelled.get("challenge", "").translate(_FRACTIONS)):
        sheet.challenge = match[0]
        rating = 0 if "/" in match[0] else int(match[0])
        sheet.fixed.setdefault("Proficiency", 2 + max(0, rating - 1) // 4)
    else:
        sheet.challenge = "?"
    already = len(skipped)
    sheet.resists = _kinds(labelled.get("resists", ""), skipped)
    sheet.immune = _kinds(labelled.get("immune", ""), skipped)
    sheet.vulnerable = _kinds(labelled.get("vulnerable", ""), skipped)
    speeds = labelled.get("Speed", "").partition(",")[2].strip()
    senses = re.sub(r"[;,]? ?passive Perception \d+", "", labelled.get("senses", ""), flags=re.I)
    defences = [f"A defence for you to apply: {each}" for each in skipped[already:]]
    sheet.notes = clip(joined(speeds, senses, *defences, by="\n"), NOTES_LENGTH - 1)


def _kinds(text: str, skipped: list[str]) -> list[str]:
    """One with a condition to it, such as `from nonmagical attacks`, is the GM's to apply."""
    found = []
    for group in filter(str.strip, re.split(";", text)):
        if re.search(r"\bfrom\b", re.sub(r"\([^)]*\)", "", group)):
            skipped.append(group.strip())
            continue
        for item in re.split(r",(?![^(]*\))| and ", group):
            if kind := action_text.type_or_condition(re.sub(r"\(.*", "", item)):
                found.append(kind)
            elif item.strip():
                skipped.append(item.strip())
    return list(dict.fromkeys(found))
