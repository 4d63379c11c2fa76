"""Rolling a stat by tapping, or any dice from a form."""

from functools import partial

from bot.games.freeform.state import FreeformTable
from bot.rules import access, rolls, turns
from bot.rules.builder import Builder, Choice
from bot.rules.cards import Button, Form, Question
from bot.rules.table import Act
from bot.rules.text import WHY_LIMIT

_DICE = {"1d20": 20, "2d6": 12, "3d6": 18, "4dF": 4, "1d6": 6, "1d10": 10, "1d12": 12}
"""Each with its highest total."""


def build(table: FreeformTable, act: Act, who: int) -> Builder:
    character = access.acting(table, act, who)
    card, stats = Builder(act, character.name, "freeform.build", who), character.sheet.stats
    dice = card.required("dice", "Dice", [Choice(each, each) for each in _DICE])
    stat = card.one("stat", "Add a stat", [Choice(name, name, str(stats[name])) for name in stats])
    bonus = stats[stat] if stat else 0
    totals = range(bonus + 1, bonus + _DICE[dice] + 1)
    difficulty = card.one("difficulty", "Difficulty", [Choice(n, f"Reach {n}") for n in totals])
    roll = f"{dice}{bonus:+}" if stat else dice
    if difficulty is not None and (chance := rolls.chance_of(roll := f"{roll} >= {difficulty}")):
        card.odds(roll, chance)
    else:
        card.lines.append(roll)
    move = partial(rolls.at_table, table, act, roll, stat, None, who)
    card.offer_action(table, character, "roll", "Roll", move)
    card.buttons = [Button("Type a roll…", "freeform.roll", (who,))]
    card.buttons += turns.done_buttons(table, character)
    return card


def form(table: FreeformTable, act: Act, who: int) -> Form:
    character = access.acting(table, act, who)
    example = "1d20" + "".join(
        f"+@{name.replace(' ', '')}" for name in list(character.sheet.stats)[:1]
    )
    questions = [
        Question("dice", "Dice, or a macro", 500, example, required=True),
        Question("why", "What for?", WHY_LIMIT),
    ]
    return Form(f"{character.name} rolls", questions, "roll.typed", (who,))
