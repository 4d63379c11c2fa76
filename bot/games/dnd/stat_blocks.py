"""Reading a pasted stat block, in the 2014 or the 2024 layout, from a page, a PDF or Markdown."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.dnd import action_text, routines, words
from bot.games.dnd.actions import TEXT_LENGTH, Action, Time
from bot.games.dnd.state import ACTION_LIMIT, FEATURE_LIMIT, Sheet
from bot.games.dnd.words import ABILITIES, Ability
from bot.rules import pasted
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
_ENTRY = re.compile(
    rf"(?P<name>[A-Z][\w'/-]*(?: {_TITLE_WORD}){{0,5}})(?: \((?P<aside>[^)]*)\))?\. ?(?P<text>.*)"
)
_SHORT = "|".join(f"{short}(?:{name[3:]})?" for short, name in words.FULL_NAMES.items())
_SIGNED = r"[+-] ?\d\d?"
_ONE_SCORE = re.compile(
    rf"\b({_SHORT})\b:? (\d\d?)\b(?: \(?({_SIGNED})\)?(?: ({_SIGNED}|\d\d?\b))?)?", re.I
)
SCORE_ROW = re.compile(
    r"\bStr\w* Dex\w* Con\w* Int\w* Wis\w* Cha\w* ((?:\d\d?(?: ?\([+-]? ?\d\d?\))? ?){6})", re.I
)
_SIGNS = pasted.SIGNS | str.maketrans("|\t", "  ")


@dataclass(slots=True)
class Written:
    """One named paragraph."""

    time: Time
    name: str
    aside: str
    text: str


def lines_of(text: str) -> list[str]:
    found = []
    for line in text.splitlines():
        line = re.sub(r"^[>#•\s]*(?:- )?", "", printable(line).translate(_SIGNS))
        line = pasted.plain(line).strip("_* ")
        if re.search(r"\w", line):
            found.append(line)
    return found


def is_one(text: str) -> bool:
    lines = lines_of(text)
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
    head, labelled, written = _divided(lines_of(text))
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


def _divided(lines: list[str]) -> tuple[list[str], dict[str, str], list[Written]]:
    """A PDF wraps its lines, so a paragraph starts only after a full stop or a heading."""
    head: list[str] = []
    labelled: dict[str, str] = {}
    written: list[Written] = []
    time: Time | None = None
    label = ""
    is_open = False
    for line in lines:
        starts = _LABEL.match(line)
        entry = _ENTRY.fullmatch(line)
        if fold(line) in _SECTIONS:
            time = _SECTIONS[fold(line)]
            is_open = False
        elif starts and time is None and not written and not (entry and entry["text"]):
            label = starts.lastgroup or ""
            labelled[label] = joined(labelled.get(label), line[starts.end() :].strip(" :"), by="; ")
            head.append(line)
        elif (
            entry
            and (time or "challenge" in labelled)
            and not (is_open and _is_unfinished(written[-1]))
        ):
            written.append(
                Written(time or "trait", entry["name"], entry["aside"] or "", entry["text"])
            )
            is_open = True
        elif is_open:
            written[-1].text = f"{written[-1].text} {line}".strip()
        elif time is None:
            head.append(line)
            if label and labelled[label].endswith((",", ";")):
                labelled[label] += f" {line}"
    return head, labelled, written


def _is_unfinished(entry: Written) -> bool:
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
    if match := re.match(r"\d\d?(?:/\d)?", labelled.get("challenge", "")):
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


def take_actions(
    sheet: Sheet,
    written: list[Written],
    skipped: list[str],
    *,
    keeps_text: bool,
    besides: Sequence[Action] = (),
) -> None:
    """Those that are made of others are read last. `besides` have been read already."""
    found: dict[int, list[Action]] = {}
    later = {}
    for place, entry in enumerate(written):
        figures = routines.casting_figures(entry.text)
        is_main = entry.name == "Spellcasting"
        sheet.fixed = sheet.fixed | figures if is_main else figures | sheet.fixed
        if entry.time == "trait" and not routines.has_a_spell_list(entry.text):
            found[place] = _trait(sheet, entry, keeps_text=keeps_text)
        elif _is_made_of_others(entry):
            later[place] = entry
        else:
            found[place] = _actions(sheet, entry, skipped)
    plain = [each for some in (besides, *found.values()) for each in some if each.time != "trait"]
    names = [each.name for each in plain]
    for place, entry in later.items():
        made = routines.routines(entry.name, entry.text, names)
        if routines.is_doubtful(entry.text):
            made = [each.but(ruled=True) for each in made]
        made = made or routines.any_attacks(entry.name, entry.text, plain)
        made = made or [Action(name=entry.name, aim="self", ruled=True)]
        found[place] = [_with_its_heading(each, entry) for each in made]
    actions: dict[str, Action] = {}
    # A monster's card opens on its first action.
    for place in sorted(found, key=lambda each: (written[each].time == "trait", each)):
        for action in found[place]:
            if keeps_text and action.ruled:
                action.text = clip(written[place].text, TEXT_LENGTH - 1)
            if fold(action.name) in actions:
                action.name = f"{action.name} ({written[place].name})"[:64]
            actions.setdefault(fold(action.name), action)
    for action in besides:
        actions.setdefault(fold(action.name), action)
    sheet.actions = list(actions.values())[:ACTION_LIMIT]
    skipped += [each.name for each in list(actions.values())[ACTION_LIMIT:]]
    sheet.features = list(dict.fromkeys(sheet.features))[:FEATURE_LIMIT]


def _is_made_of_others(entry: Written) -> bool:
    if entry.name.startswith(routines.MULTIATTACK):
        return True
    has_own_roll = re.search(r"Attack(?: Roll)?:|Saving Throw", entry.text, re.I)
    uses_another = re.search(
        r"\bmakes (?:a|one|two) [\w ]+ attacks?|\buses (?!Spellcasting)[A-Z]", entry.text
    )
    return bool(uses_another and not has_own_roll) and entry.time in ("legendary", "bonus")


def _trait(sheet: Sheet, entry: Written, *, keeps_text: bool) -> list[Action]:
    sheet.features.append(entry.name[:64])
    if entry.name == words.RESISTANCE:
        uses = re.match(r"\d", entry.aside)
        sheet.fixed[words.RESISTANCE] = int(uses[0]) if uses else 3
    elif match := re.search(r"regains (\d{1,3}) Hit Points at the start of", entry.text, re.I):
        sheet.fixed["Regeneration"] = int(match[1])
        stops = re.search(r"If the [\w ]+ takes ([\w ]+) damage", entry.text, re.I)
        for kind in words.DAMAGE_TYPES:
            if stops and kind.lower() in stops[1].lower():
                sheet.features.append(f"Regeneration stops for {kind}")
    if not keeps_text:
        return []
    return [Action(name=entry.name[:64], time="trait", text=clip(entry.text, TEXT_LENGTH - 1))]


def _actions(sheet: Sheet, entry: Written, skipped: list[str]) -> list[Action]:
    name = entry.name[:40]
    if routines.has_a_spell_list(entry.text):
        actions, prepared = routines.spell_list(entry.text, skipped)
        sheet.spells += [each for each in prepared if each not in sheet.spells]
        for level, many in re.findall(r"([1-9])\w\w level \((\d) slots?\)", entry.text, re.I):
            sheet.fixed[words.slots(int(level))] = int(many)
        if entry.time == "trait":
            return [each.but(time=routines.time_of(each.casts)) for each in actions]
        return [each.but(time=entry.time) for each in actions]
    made = routines.spells_cast(name, entry.text) or routines.basic_actions(name, entry.text)
    made = made or [action_text.read(name, entry.text)]
    return [_with_its_heading(each, entry, shared=name if made[1:] else "") for each in made]


def _with_its_heading(action: Action, entry: Written, shared: str = "") -> Action:
    action = action.but(time=entry.time)
    if "as a bonus action" in entry.text.lower():
        action.time = "bonus"
    if "can't take this action again until the start" in entry.text:
        action = action.but(uses=1, per="turn")
    if match := re.search(r"Recharge ([1-6])", entry.aside):
        return action.but(uses=1, recharge=int(match[1]), pool=shared)
    if match := re.search(r"(\d)/Day", entry.aside, re.I):
        return action.but(uses=int(match[1]), pool=shared)
    if "Short or Long Rest" in entry.aside:
        return action.but(uses=1, per="short", pool=shared)
    if match := re.search(r"Costs (\d)", entry.aside):
        return action.but(cost=int(match[1]))
    return action
