"""Holding back a player's own raise to their numbers, until a GM grants it. A house rule."""

import json
import re
from collections.abc import Callable, Mapping

from bot.rules import access, characters
from bot.rules.blocks import Items
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Growth
from bot.rules.text import listed

_GAINS_SHOWN = 40
_SET_BY_A_ROLL = re.compile('"(played|moved)":(?:true|false)')

Ratings = dict[int, Mapping[str, int]]


def guarded(table: AnyTable, act: Act) -> Ratings:
    """Before a move: the numbers that this user can't raise freely, by character."""
    if access.is_gm(table, act):
        return {}
    theirs = [each for each in table.characters if each.played and each.owner == act.user]
    # One who came from another bot may have rolled before they had a sheet to raise.
    theirs = [each for each in theirs if not characters.is_sheetless(table, each)]
    return {each.id: dict(game_of(table).ratings(table, each)) for each in theirs}


def held_back(
    table: AnyTable, act: Act, entry: Entry, before: Ratings, as_it_was: Callable[[], AnyTable]
) -> Entry:
    """After it: if one has risen, the sheet goes back, and the entry becomes a request."""
    for character in [] if entry.earned else table.characters:
        if character.id not in before:
            continue
        was = before[character.id]
        gains = [
            name if value is True else f"{name} {was.get(name, 0)} → {value}"
            for name, value in game_of(table).ratings(table, character).items()
            if value > was.get(name, 0)
        ]
        if gains:
            old = as_it_was().character(character.id)
            return _request(table, act, character, old, gains[:_GAINS_SHOWN])
    return entry


def for_an_import(table: AnyTable, act: Act, character: AnyCharacter) -> Entry | None:
    """A file can be edited. So once a player has played, the GM grants what they bring."""
    if not guarded(table, act):
        return None
    blank = character.model_copy(update={"sheet": game_of(table).blank_sheet(table, character)})
    ratings = game_of(table).ratings(table, character)
    gains = ["A sheet from a file"]
    gains += [name if value is True else f"{name} {value}" for name, value in ratings.items()]
    entry = _request(table, act, character, blank, gains[:_GAINS_SHOWN])
    entry.headline = f"{character} asks to join"
    entry.lines[-1] = f"The sheet stays blank until the {game_of(table).gm} grants this."
    return entry


def _request(
    table: AnyTable, act: Act, character: AnyCharacter, old: AnyCharacter, gains: list[str]
) -> Entry:
    """It joins one that is waiting, unless both would change the same part of the sheet."""
    was = old.sheet.model_dump(mode="json")
    wanted = character.sheet.model_dump(mode="json")
    fields = {
        name: (json.dumps(was[name]), json.dumps(value))
        for name, value in wanted.items()
        if value != was[name]
    }
    earlier = old.growth
    replaced = earlier.gains if earlier and earlier.fields.keys() & fields.keys() else []
    if earlier and replaced and not act.dice.used:
        raise RuleError(
            f"{old.name} is still waiting for {listed(replaced, most=3)}. Ask again once "
            f"the {game_of(table).gm} has answered, or withdraw that.",
            Button("Withdraw that", "growth.refuse", (earlier.id,)),
        )
    if earlier and not replaced:
        gains = list(dict.fromkeys([*earlier.gains, *gains]))[-_GAINS_SHOWN:]
        fields = earlier.fields | fields
    character.sheet = old.sheet
    character.growth = Growth(id=act.number, gains=gains, fields=fields)
    entry = entry_about(character, f"{character} asks to grow")
    entry.lines.append(Items(items=gains))
    entry.lines.append(f"The sheet stays as it is until the {game_of(table).gm} grants this.")
    if replaced:  # A move that has rolled can't be refused.
        entry.notes.append(f"It takes the place of the request for {listed(replaced, most=12)}.")
    entry.change("Name", str(old), str(character))
    return entry


def grant_on(character: AnyCharacter, request: Growth) -> bool:
    """Put it on their sheet. False if that has changed since, and then it is left alone."""
    sheet = character.sheet.model_dump(mode="json")
    try:
        for name, (before, after) in request.fields.items():
            if sheet[name] != json.loads(before):
                return False
            sheet[name] = json.loads(after)
        character.sheet = type(character.sheet).model_validate_json(json.dumps(sheet))
    except (KeyError, ValueError):
        return False
    return True


def is_a_change(before: str, after: str) -> bool:
    """Of two stored tables. A roll ends a draft and marks a turn, which are nothing to undo."""
    return before != after and _SET_BY_A_ROLL.sub("", before) != _SET_BY_A_ROLL.sub("", after)
