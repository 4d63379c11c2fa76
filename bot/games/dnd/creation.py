"""The Join form, and the moves that make a character or a monster."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from bot.games.dnd import catalogue, derived, pasting
from bot.games.dnd.state import TOP_LEVEL, DndTable, Person, Sheet
from bot.rules import characters, stock, tasks
from bot.rules.cards import Button, Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact
from bot.rules.stock import Stock, Stockroom
from bot.rules.table import Act

PASTE_LENGTH = 4000
SHEET_LENGTH = 18_000
"""Of its stored text, which leaves room for what happens to it in play."""


def join_form() -> Form:
    rules = catalogue.rules()
    # Elf alone is for a sheet from elsewhere, which may not say which kind.
    species = [n for n in rules.species if not any(e.endswith(f" {n}") for e in rules.species)]
    example = "Str 16, Dex 12, AC 18, Longbow. Or paste a sheet"
    questions = [
        characters.NAME,
        tasks.choice("class", "Class", list(rules.classes), required=False),
        tasks.number("level", "Level", 1, TOP_LEVEL, 1),
        tasks.choice("species", "Species", species, required=False),
        Question("stats", "Anything to set yourself", PASTE_LENGTH, example, long=True),
    ]
    return Form("A new character", questions, "dnd.create")


def opponent_form() -> Form:
    example = "Paste a stat block, name a monster such as Ogre, or type AC 13, HP 20, Str 14, Spear"
    stats = Question("stats", "Their stat block", PASTE_LENGTH, example, long=True)
    return characters.opponent_form(Form("", [characters.NAME, stats], "dnd.create"))


def from_form(table: DndTable, act: Act, kind: str = "") -> Entry:
    rules = catalogue.rules()
    picked = tasks.one_of(act, "class", rules.classes)
    classes = {picked: tasks.whole(act, "level") or 1} if picked else {}
    species = tasks.one_of(act, "species", rules.species) or ""
    name, stats = act.answer("name"), act.answer("stats")
    if not (kind or classes or stats.strip()):
        raise RuleError("Pick a class, or paste a sheet.")
    sheet = _sheet(act, name, stats, classes, species, npc=bool(kind))
    return _welcome(table, act, name, sheet, npc=bool(kind), hidden=bool(act.answer("hidden")))


def create(
    table: DndTable, act: Act, name: str, stats: str | None, npc: bool = False, hidden: bool = False
) -> Entry:
    sheet = _sheet(act, name, stats or "", {}, "", npc=npc or hidden)
    return _welcome(table, act, name, sheet, npc=npc, hidden=hidden)


def _sheet(
    act: Act, name: str, stats: str, classes: dict[str, int], species: str, *, npc: bool
) -> Sheet:
    if npc and not stats.strip() and (known := exact(name, catalogue.monster_names())):
        return pasting.monster(known)
    if stats.strip().startswith(("http://", "https://")):
        raise RuleError("I can't open a link. Give the sheet's JSON file to /character import.")
    sheet = pasting.read(stats, act.skipped, classes, species)
    if stats.strip() and sheet == Sheet():
        raise RuleError("I can't read any of that. Try a list such as Fighter 5, Str 16, AC 18.")
    keep_only_what_differs(sheet)
    make_it_fit(sheet)
    return sheet


def keep_only_what_differs(sheet: Sheet) -> None:
    """A figure that agrees with the working goes on following it, as the character grows."""
    if not sheet.classes:
        return
    # The Proficiency Bonus comes first, since the rest depend on it.
    for name in sorted(sheet.fixed, key=lambda each: each != "Proficiency"):
        value = sheet.fixed.pop(name)
        if derived.figures(sheet).get(name) != value:
            sheet.fixed[name] = value


def make_it_fit(sheet: Sheet) -> None:
    """Its texts are shortened first, since the bot plays by its figures."""
    for length in (300, 100, 0):
        if len(sheet.model_dump_json()) > SHEET_LENGTH:
            for action in sheet.actions:
                action.text = action.text[:length]
    require_room(sheet)


def require_room(sheet: Sheet) -> None:
    if len(sheet.model_dump_json()) > SHEET_LENGTH:
        raise RuleError(f"A sheet holds {SHEET_LENGTH:,} characters in all. Remove an action.")


def _welcome(
    table: DndTable, act: Act, name: str, sheet: Sheet, *, npc: bool, hidden: bool
) -> Entry:
    character = characters.create(table, act, name, sheet, npc=npc, hidden=hidden)
    entry = characters.welcome(table, act, character)
    if sheet.classes and character.owner:
        entry.buttons.insert(1, Button("Change…", "dnd.build", (character.id,), spare=True))
    return entry


def from_stock(
    table: DndTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
) -> Person:
    """`parts` has the name of a `monster`, or `stats` as they would be typed."""
    is_a_monster = "monster" in parts
    sheet = (
        pasting.monster(parts["monster"])
        if is_a_monster
        else pasting.read(parts["stats"], act.skipped)
    )
    return characters.create(table, act, name, sheet, npc=npc)


@cache
def shelf() -> Stockroom:
    ours = stock.of_game("dnd")
    bestiary = [
        Stock(name=name, about=_about(block), sheet={"monster": name})
        for name, block in catalogue.monster_names().items()
    ]
    return ours.model_copy(update={"bestiary": bestiary})


def _about(block: Mapping[str, Any]) -> str:
    return f"CR {block['challenge']}, {block.get('size', 'Medium')} {block.get('kind', 'Humanoid')}"
