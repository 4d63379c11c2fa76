"""The form for an action of one's own: a homebrew attack, a spell from another book, an item."""

import re

from bot.games.dnd import creation, dice, repertoire, words
from bot.games.dnd.actions import AREA, TEXT_LENGTH, Action, Damage, Rider, Time
from bot.games.dnd.effects import MINUTE
from bot.games.dnd.state import ACTION_LIMIT, DndTable, Person
from bot.rules import sheets
from bot.rules.cards import Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick_name, pick_open
from bot.rules.table import Act
from bot.rules.text import limited, list_name, quoted, split_list, within

QUESTIONS = [
    Question("name", "Its name", 40, "Toll the Dead", required=True),
    Question(
        "roll", "Its attack or save, if any", 100, "+7, or ranged +5, or spell, or Dex 15 half area"
    ),
    Question("effect", "Its damage, healing or condition", 100, "2d6+3 fire, prone. Or heal 2d4+2"),
    Question(
        "cost",
        "Its time and cost, if not just an action",
        100,
        "bonus, 3/day. Or level 2, concentration",
    ),
    Question("text", "Anything else, for the GM to apply", TEXT_LENGTH, long=True),
]
_TIMES: dict[str, Time] = {
    "action": "action",
    "bonus": "bonus",
    "bonus action": "bonus",
    "reaction": "reaction",
    "free": "free",
    "legendary": "legendary",
}


def add(table: DndTable, act: Act, character: Person) -> Entry:
    """One with the name of an earlier one takes its place."""
    sheet = character.sheet
    name = list_name(limited(act.answer("name"), "An action's name", 40), "An action's name")
    others = [each for each in sheet.actions if not exact(name, [each.name])]
    if len(others) == len(sheet.actions) and exact(name, repertoire.of(character)):
        raise RuleError(
            f"{character.name} has an action called {quoted(name)}. Choose another name."
        )
    if len(others) >= ACTION_LIMIT:
        raise RuleError(f"A sheet holds up to {ACTION_LIMIT} actions. Remove one first.")
    action = Action(name=name, text=limited(act.answer("text"), "Its text", TEXT_LENGTH))
    _read_roll(action, act.answer("roll"))
    _read_effect(action, act.answer("effect"))
    _read_cost(action, act.answer("cost"))
    if not (action.attack or action.save or action.damage or action.rider):
        action.aim = "ally" if action.heal or action.temporary else "self"
    action.ruled = bool(action.text) or not (action.needs_a_target or action.heal)
    sheet.actions = [*others, action]
    creation.require_room(sheet)
    return sheets.entry_for(character, f"{character} gains an action: {name}", table)


def _read_roll(action: Action, typed: str) -> None:
    for word in re.findall(r"[+-]? ?\d+|[^\W\d]+", typed.replace("−", "-")):
        word = word.strip().lower()
        ability = pick_open(word, words.BY_FULL_NAME) if len(word) >= 3 else None
        if word[0] in "+-":
            action.hit = within(int(word.replace(" ", "")[:6]), "A bonus to hit", -20, 40)
            action.attack = action.attack or "melee"
        elif word.isdecimal():
            action.dc = within(int(word[:6]), "A DC", 1, 50)
        elif ability:
            action.save = words.BY_FULL_NAME[ability]
        elif word in ("melee", "ranged"):
            action.attack = "melee" if word == "melee" else "ranged"
        elif word == "spell":
            action.attack = action.attack or "ranged"
        elif word == "half":
            action.half = True
        elif word == "area":
            action.targets = AREA
        elif word not in ("dc", "save", "to", "hit", "attack", "for"):
            raise RuleError(
                f"I can't read {quoted(word)} in its roll. Write +7, spell, or Dex 15 half."
            )
    if action.attack and action.save:
        raise RuleError("Give it an attack or a save, and put the other in its last box.")
    if action.dc and not action.save:
        raise RuleError(
            "A bonus to hit has its sign, as in +7, and a DC its ability, as in Dex 15."
        )


def _read_effect(action: Action, typed: str) -> None:
    for item in split_list(re.sub(r" (?:plus|and) ", ", ", typed)):
        match = re.fullmatch(
            r"(heals?|temp\w*)? ?(\d*d\d+(?: ?[+-] ?\d+)?|\d+) ?(.*?)(?: ?damage)?", item, re.I
        )
        roll = dice.tidied(match[2]) if match else None
        if match and roll and match[1]:
            setattr(action, "heal" if match[1].lower().startswith("heal") else "temporary", roll)
        elif match and roll and len(action.damage) < 4:
            kind = pick_name(match[3], words.DAMAGE_TYPES, "type of damage") if match[3] else ""
            action.damage.append(Damage(dice=roll, kind=kind))
        elif condition := exact(item, words.CONDITIONS):
            given = [*(action.rider.gives if action.rider else []), condition]
            action.rider = Rider(gives=list(dict.fromkeys(given)))
        else:
            raise RuleError(
                f"I can't read {quoted(item)}. Write 2d6+3 fire, heal 2d4, or a condition."
            )


def _read_cost(action: Action, typed: str) -> None:
    for item in (each.lower() for each in split_list(typed)):
        uses = re.fullmatch(
            r"([1-9]\d?) ?(?:/|a |per )(day|long rest|short rest|rest|long|short)", item
        )
        level = re.fullmatch(r"level ([1-9])|cantrip", item)
        recharge = re.fullmatch(r"recharge ([1-6])(?:[-–]6)?", item)
        if item in _TIMES:
            action.time = _TIMES[item]
        elif uses:
            action.uses = int(uses[1])
            action.per = "short" if uses[2] in ("short rest", "short", "rest") else "long"
        elif level:
            action.level = int(level[1] or 0)
        elif recharge:
            action.uses = 1
            action.recharge = int(recharge[1])
        elif item == "concentration":
            action.concentration = True
            action.level = action.level or 0
            action.rounds = MINUTE
        else:
            raise RuleError(
                f"I can't read {quoted(item)}. Write bonus, 3/day, recharge 5 or level 2."
            )
