"""Beads, tokens, Endurance, Fatigue and damage, and how they come back."""

from functools import partial

from bot.games.moc.state import CASCADES, STORES, MocTable, Person, Sheet, Store
from bot.rules import access, conditions, reactions, scenes, turns
from bot.rules.access import Who
from bot.rules.blocks import Change
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.handles import Pool, Track
from bot.rules.table import Act


def tracks(table: MocTable, sheet: Sheet) -> list[Track]:
    size = table.track_size(sheet)
    most = sheet.most_fatigue
    hurt = partial(setattr, sheet, "damage")
    return [
        Track("Damage", min(size, sheet.damage), size, size, hurt, usual=True, takes_out=True),
        Track("Fatigue", sheet.fatigue, most, most, partial(setattr, sheet, "fatigue")),
    ]


def pools(table: MocTable, act: Act, character: Person) -> list[Pool]:
    sheet = character.sheet

    def add(store: Store, amount: int) -> None:
        if amount < 0 and not access.is_gm(table, act):
            require_tokens_usable(character, store)
        _add(sheet, store, amount)

    return [
        Pool(name, sheet.held(store), partial(add, store), full=sheet.full(store))
        for store, name in STORES.items()
    ]


def require_tokens_usable(character: Person, store: Store) -> None:
    if any(store == each and not character.sheet.primary(each) for each in CASCADES):
        raise RuleError(
            f"Fatigue has {character.name}'s {store.title()} at 0, so its tokens can't be spent. "
            "/moc rest clears Fatigue."
        )


def require_room_for_fatigue(character: Person) -> None:
    sheet = character.sheet
    if sheet.fatigue >= sheet.most_fatigue:
        raise RuleError(
            f"{character.name} has Fatigue {sheet.fatigue} of {sheet.most_fatigue} "
            "and can pay no more. /moc rest clears it."
        )


def spend(entry: Entry, character: Person, store: Store, amount: int) -> None:
    if amount:
        sheet = character.sheet
        entry.change(STORES[store], sheet.held(store), sheet.held(store) - amount, str(character))
        _add(sheet, store, -amount)


def tire(entry: Entry, character: Person, cause: str = "") -> None:
    sheet = character.sheet
    before = sheet.fatigue
    sheet.fatigue = min(sheet.most_fatigue, sheet.fatigue + 1)
    entry.change("Fatigue", before, sheet.fatigue, str(character), cause)


def settle(table: MocTable, entry: Entry) -> None:
    """A pool can empty by a roll or by /tokens, and the most Fatigue can fall with a rating."""
    for character in table.characters:
        sheet = character.sheet
        sheet.fatigue = min(sheet.fatigue, sheet.most_fatigue)
        empty = [cascade for cascade in CASCADES if not sheet.held(cascade)]
        for cascade in empty:
            if cascade not in sheet.emptied and character.id in entry.about:
                tire(entry, character, f"no {STORES[cascade]} left")
        sheet.emptied = empty


def rest(table: MocTable, act: Act, who: Who | None = None) -> Entry:
    character = access.managed(table, act, who)
    if turns.seat_of(table, character) or scenes.busy_elsewhere(table, character):
        raise RuleError(f"{character.name} is in an encounter. Rest once it has ended.")
    sheet = character.sheet
    entry = entry_about(character, f"{character} rests")
    entry.change("Fatigue", sheet.fatigue, 0, str(character))
    sheet.fatigue = 0
    entry.changes += _refill(character)
    if not entry.changes:
        raise RuleError(f"{character.name} is fully rested already. /heal mends damage.")
    return entry


def new_scene(table: MocTable, act: Act) -> Entry:
    access.require_gm(table, act, "begin a new scene")
    if table.encounter:
        raise RuleError("An encounter is running. /encounter end ends it, and the scene with it.")
    entry = Entry(headline="A new scene")
    reactions.end_scene(table, act, entry)
    conditions.scene_ended(table, entry)
    end_scene(table, entry)
    return entry


def end_scene(table: MocTable, entry: Entry) -> None:
    entry.notes.append("Beads, tokens and Endurance refill.")
    for character in scenes.cast(table):
        changes = _refill(character)
        if not character.retired:
            entry.changes += changes


def _refill(character: Person) -> list[Change]:
    record = Entry(headline="")
    sheet = character.sheet
    for store in STORES:
        spend(record, character, store, sheet.held(store) - sheet.full(store))
    record.change("Adjustment", sheet.adjustment, 0, str(character))
    sheet.adjustment = 0
    return record.changes


def _add(sheet: Sheet, store: Store, amount: int) -> None:
    sheet.spent[store] = sheet.full(store) - sheet.held(store) - amount
