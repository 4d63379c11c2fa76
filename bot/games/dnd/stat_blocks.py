"""Reading a pasted stat block, in the 2014 or the 2024 layout, from a page, a PDF or Markdown."""

import re

from bot.games.dnd import action_text, words
from bot.games.dnd.actions import Time
from bot.games.dnd.block_parts import divided, lines_of_a_block, one_block
from bot.games.dnd.state import Sheet
from bot.games.dnd.words import ABILITIES, Ability
from bot.games.dnd.written_actions import take_actions
from bot.rules.errors import RuleError
from bot.rules.model import NOTES_LENGTH
from bot.rules.names import exact
from bot.rules.stat_blocks.found import modifier_of
from bot.rules.text import clip, fold, joined

TIMES: tuple[Time, ...] = ("action", "bonus", "reaction", "legendary")
_SHORT = "|".join(f"{short}(?:{name[3:]})?" for short, name in words.FULL_NAMES.items())
_SIGNED = r"[+-] ?\d\d?"
_ONE_SCORE = re.compile(
    rf"\b({_SHORT})\b(?::| =)? (\d\d?)\b(?: \(?({_SIGNED})\)?(?: ({_SIGNED}|\d\d?\b))?)?", re.I
)
SCORE_ROW = re.compile(
    r"\bStr\w* Dex\w* Con\w* Int\w* Wis\w* Cha\w* ((?:\d\d?(?: ?\([+-]? ?\d\d?\))? ?){6})", re.I
)
_CHALLENGE_ABOVE = re.compile(r"\bCR (?P<rating>\d\d?(?:/\d)?)(?:,| \() ?(?P<xp>\d[\d,]{0,6}) XP")
"""Beside its name or its kind."""
_FRACTIONS = str.maketrans({"½": "1/2", "¼": "1/4", "⅛": "1/8"})


def is_one(text: str) -> bool:
    lines = lines_of_a_block(text, [])
    if any(re.match(r"(?:Challenge|CR)\b.{0,9}\d", each, re.I) for each in lines):
        return True
    has_actions = any(fold(each) == "actions" for each in lines)
    has_attacks = re.search(r"Attack(?: Roll)?:", text) is not None
    if lines[4:] and any(map(_CHALLENGE_ABOVE.search, lines[:3])):
        has_scores = len(scores_in(" ".join(lines))[0]) == len(ABILITIES)
        return has_scores and (has_actions or has_attacks)
    return has_actions and has_attacks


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
    lines = one_block(lines_of_a_block(text, skipped), skipped)
    head, labelled, written = divided(lines, skipped)
    if above := _CHALLENGE_ABOVE.search(" ".join(head[:3])):
        labelled.setdefault("challenge", f"{above['rating']} ({above['xp']} XP)")
    scores, saves = scores_in(" ".join(head))
    if len(scores) < len(ABILITIES):
        raise RuleError(
            "I can't find all six ability scores in that stat block. Add them, as in Str 16."
        )
    fixed = _figures(labelled)
    for name in ("AC", "HP"):
        if name not in fixed:
            raise RuleError(f"I can't find that stat block's {name}. Add a line such as {name} 15.")
        if re.match(r"\d+ (?:\+|plus) ", labelled[name]):
            skipped.append(f"All but the {fixed[name]} of {name} {labelled[name]}")
    for ability, score in scores.items():
        name = words.save(ability)
        if name in saves and saves[name] != modifier_of(score):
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
