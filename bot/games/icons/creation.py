"""Typing in and editing heroes and villains."""

from collections.abc import Mapping
from typing import Any, Literal

from bot.games.icons import buying, choices, generating, levels, parsing, points, weights
from bot.games.icons.catalogue import ABILITIES, TOP, Ability
from bot.games.icons.state import (
    ASPECT_LENGTH,
    ASPECT_LIMIT,
    GENERAL_CHOICES,
    IconsTable,
    Person,
    Sheet,
)
from bot.rules import access, characters, sheets, tasks
from bot.rules.access import Who
from bot.rules.cards import Form, Question
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, pick_name, ratings_among
from bot.rules.table import Act
from bot.rules.text import limited, within

AVERAGE = 3
_BOX = 4000


def create(
    table: IconsTable,
    act: Act,
    name: str,
    abilities: Mapping[Ability, int | None] | None = None,
    powers: str | None = None,
    specialties: str | None = None,
    npc: bool = False,
    hidden: bool = False,
    bought: bool = False,
) -> Entry:
    sheet = Sheet(
        abilities=_checked(abilities or {}),
        powers=parsing.powers(powers),
        specialties=parsing.specialties(specialties),
    )
    generating.ask_about_powers(sheet)
    if bought:
        buying.start(sheet)
    character = characters.create(table, act, name, sheet, npc=npc, hidden=hidden)
    entry = choices.welcome(table, act, character)
    for remark in parsing.remarks(sheet.powers):
        entry.note(remark, secret=sheets.is_kept(table, character) and entry.audience == "table")
    if sheet.points:
        entry.buttons.insert(0, tasks.shortcut(f"{buying.SPEND}…", buying.SPEND, character))
    return entry


def from_stock(
    table: IconsTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
) -> Person:
    sheet = Sheet(
        abilities=_checked(ratings_among(parts["abilities"], ABILITIES, "ability")),
        powers=parsing.powers(parts["powers"]),
        specialties=parsing.specialties(parts.get("specialties")),
        qualities=parts.get("qualities", []),
        challenges=parts.get("challenges", []),
    )
    if not npc:
        points.follow(sheet, 0)
    return characters.create(table, act, name, sheet, npc=npc)


def form(*, hero: bool) -> Form:
    bought = tasks.tick("bought", f"Buy them with {buying.BUDGET} points")
    return Form(
        "A new hero",
        [
            Question("name", "Your hero's name", NAME_LIMIT, required=True),
            Question(
                "abilities",
                f"Abilities (leave all blank to roll {'a hero' if hero else 'them'})",
                _BOX,
                "Prowess 5, Strength 7",
                long=True,
            ),
            Question("powers", "Powers", _BOX, "Fire Control 7, Flight 5", long=True),
            Question("specialties", "Specialties", _BOX, "Acrobatics, Science Expert"),
            *([bought] if hero else []),
        ],
        "icons.create",
    )


def from_form(table: IconsTable, act: Act, kind: str = "") -> Entry:
    name, abilities, powers, specialties = map(
        act.answer, ("name", "abilities", "powers", "specialties")
    )
    bought = bool(act.answer("bought"))
    if not (bought or (abilities + powers + specialties).strip()):
        return generate(table, act, name, npc=bool(kind), hidden=bool(act.answer("hidden")))
    return create(
        table,
        act,
        name,
        _typed_abilities(act),
        powers,
        specialties,
        npc=bool(kind),
        hidden=bool(act.answer("hidden")),
        bought=bought,
    )


def generate(
    table: IconsTable, act: Act, name: str, npc: bool = False, hidden: bool = False, fewer: int = 0
) -> Entry:
    """An alter ego has `fewer` powers."""
    character = characters.create(
        table, act, name, Sheet(abilities=_checked({})), npc=npc, hidden=hidden
    )
    dice = act.dice.for_character(sheets.is_kept(table, character))
    generating.roll_hero(character.sheet, dice, fewer)
    return choices.welcome(table, act, character)


def questions(character: Person) -> list[Question]:
    sheet = character.sheet
    boxes = {
        "abilities": ", ".join(
            f"{name.title()} {level}" for name, level in sheet.abilities.items()
        ),
        "powers": "\n".join(map(str, sheet.powers)),
        "specialties": ", ".join(f"{name} {rank}" for name, rank in sheet.specialties.items()),
    }
    return [
        Question(key, key.title(), _BOX, value=text[:_BOX], long=True)
        for key, text in boxes.items()
    ]


def edit(act: Act, character: Person, entry: Entry) -> None:
    sheet = character.sheet
    before = questions(character)
    start = weights.starting_determination(sheet)
    held = sheet.determination
    sheet.abilities = _checked(_typed_abilities(act))
    sheet.specialties = parsing.specialties(act.answer("specialties"), sheet.specialties)
    if act.answer("powers") != before[1].value:
        sheet.powers = parsing.powers(act.answer("powers"))
        sheet.todo = [each for each in sheet.todo if each.kind in GENERAL_CHOICES]
        generating.ask_about_powers(sheet)
        entry.notes += parsing.remarks(sheet.powers)
    sheet.damage = min(sheet.damage, levels.stamina(sheet))
    after = questions(character)
    if after[:2] != before[:2] and character.owner is not None:
        points.put_in_play(sheet)
        points.follow(sheet, start)
        entry.change("Determination", held, sheet.determination, str(character))
    for old, new in zip(before, after, strict=True):
        was, now = (each.value.replace("\n", ", ") or "none" for each in (old, new))
        entry.change(f"{old.label}:", was, now)


def aspect(
    table: IconsTable,
    act: Act,
    kind: Literal["quality", "challenge"],
    text: str,
    remove: bool = False,
    who: Who | None = None,
) -> Entry:
    character = access.building(table, act, who)
    held = character.sheet.qualities if kind == "quality" else character.sheet.challenges
    text = limited(text, "An aspect", ASPECT_LENGTH)
    if remove:
        held.remove(text := pick_name(text, held, kind))
    elif not text or exact(text, held):
        raise RuleError("That is blank, or on the sheet already. Write a new aspect.")
    elif len(held) >= ASPECT_LIMIT:
        raise RuleError(f"A sheet holds up to {ASPECT_LIMIT} of those. Remove one first.")
    else:
        held.append(text)
    entry = entry_about(character, f"{character} {'loses' if remove else 'gains'} a {kind}")
    entry.lines.append(text)
    entry.audience = "gm" if character.owner is None else "table"
    return entry


def _typed_abilities(act: Act) -> dict[Ability, int]:
    return ratings_among(act.answer("abilities"), ABILITIES, "ability", act.skipped)


def _checked(given: Mapping[Ability, int | None]) -> dict[Ability, int]:
    chosen = {name: AVERAGE if (level := given.get(name)) is None else level for name in ABILITIES}
    return {name: within(level, name.title(), 1, TOP) for name, level in chosen.items()}
