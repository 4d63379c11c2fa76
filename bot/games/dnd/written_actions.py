"""Turning the named paragraphs of a stat block into a monster's actions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.dnd import action_text, routines, words
from bot.games.dnd.actions import TEXT_LENGTH, Action, Time
from bot.games.dnd.state import ACTION_LIMIT, FEATURE_LIMIT, Sheet
from bot.rules.text import clip, fold


@dataclass(slots=True)
class Paragraph:
    """One named paragraph."""

    time: Time
    name: str
    aside: str
    text: str


def take_actions(
    sheet: Sheet,
    written: list[Paragraph],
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


def _is_made_of_others(entry: Paragraph) -> bool:
    if entry.name.startswith(routines.MULTIATTACK):
        return True
    has_own_roll = re.search(r"Attack(?: Roll)?:|Saving Throw", entry.text, re.I)
    uses_another = re.search(
        r"\bmakes (?:a|one|two) [\w ]+ attacks?|\buses (?!Spellcasting)[A-Z]", entry.text
    )
    return bool(uses_another and not has_own_roll) and entry.time in ("legendary", "bonus")


def _trait(sheet: Sheet, entry: Paragraph, *, keeps_text: bool) -> list[Action]:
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


def _actions(sheet: Sheet, entry: Paragraph, skipped: list[str]) -> list[Action]:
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


def _with_its_heading(action: Action, entry: Paragraph, shared: str = "") -> Action:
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
