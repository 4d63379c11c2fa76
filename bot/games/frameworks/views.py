"""The sheet, and the forms that make and edit it."""

from bot.games.frameworks import parsing, points
from bot.games.frameworks.state import LIST_LENGTH, FrameworksTable, Modifier, Person, Sheet
from bot.rules import access, characters
from bot.rules.blocks import Block, Items, section
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.model import NOTES_LENGTH
from bot.rules.table import Viewer
from bot.rules.text import counted_dice

_ABILITIES = "Sneak 3, Charm 2, Sense 2"
_MASTERIES = "Lockpick, Languages (Elvish)"


def join_form(table: FrameworksTable) -> Form:
    blank = Sheet(rank=table.settings.starting_rank)
    budget = points.budget(table.settings, blank)
    cap = points.cap(table.settings, blank)
    abilities = f"Abilities: up to {cap}, 1 point a step above 1"
    questions = [
        characters.NAME,
        Question("abilities", abilities, LIST_LENGTH, _ABILITIES, long=True),
        Question("masteries", "Masteries: 1 point each", LIST_LENGTH, _MASTERIES, long=True),
    ]
    return Form(f"Rank {blank.rank}: {budget} Build Points", questions, "frameworks.create")


def edit_questions(sheet: Sheet) -> list[Question]:
    abilities = "\n".join(f"{name} {rating}" for name, rating in sheet.abilities.items())
    masteries = "\n".join(sheet.masteries)
    return [
        Question("abilities", "Abilities", LIST_LENGTH, _ABILITIES, abilities, long=True),
        Question("masteries", "Masteries", LIST_LENGTH, _MASTERIES, masteries, long=True),
        Question("notes", "Notes", NOTES_LENGTH, value=sheet.notes, long=True),
    ]


def sheet_card(table: FrameworksTable, act: Viewer, character: Person) -> Card:
    sheet = character.sheet
    settings = table.settings
    spent = points.spent(sheet)
    budget = points.budget(settings, sheet)
    cap = points.cap(settings, sheet)
    lines: list[Block] = [
        f"Rank {sheet.rank} · Ratings up to {cap}",
        f"Spent {spent} of {budget} Build Points",
    ]
    # A change of setting, or an import, can leave a build that couldn't be made here.
    if spent > budget or any(rating > cap for rating in sheet.abilities.values()):
        lines.append("⚠️ Over this table's limits")
    rated = [
        f"{name} {rating} {points.label(rating)} · Save {points.dice_for('Save', rating)}"
        for name, rating in sorted(sheet.abilities.items(), key=lambda each: -each[1])
    ]
    lines += section("Abilities", [*rated, "Any other 1 Amateur · Save 1"])
    lines += section("Masteries", [Items(items=sheet.masteries)])
    lines += section("Modifiers", [modifier_line(each) for each in sheet.modifiers])
    lines += section("Notes", sheet.notes.splitlines())
    card = Card(character.name, lines)
    if access.plays(table, act, character):
        card.buttons = [Button("Roll…", "frameworks.pick", (character.id,), "main")]
    return card


def modifier_line(modifier: Modifier) -> str:
    effect = f", {effect_of(modifier.amount)}" if modifier.amount else ""
    return f"{modifier.name}: {parsing.Use(modifier.ability, modifier.use)}{effect}"


def effect_of(amount: int) -> str:
    return f"+{counted_dice(amount)}" if amount > 0 else f"{amount} Penalty"
