"""Connected powers: an optional rule, whose effects stay secret until they are revealed."""

from collections.abc import Collection
from typing import get_args

from bot.games.subsume import people
from bot.games.subsume.sheet import Connection, Effect, Person
from bot.games.subsume.state import SubsumeTable
from bot.rules import access
from bot.rules.access import Who
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.table import Act
from bot.rules.text import listed, split_list

LIMIT = 3
STIRS = "Something stirs"

EFFECTS: dict[Effect, str] = {
    "autopilot": "Autopilot on either sets both to work.",
    "dominant": "Used together, only the first named gives out.",
    "subsume": "If one takes control, so does the other.",
    "critical": "A critical with one lets the telling use both.",
    "resurface": "After a death they resurface as a pair.",
    "together": "Used together, they add 1 more.",
    "disadvantage": "Either, as a disadvantage, earns 1 more token.",
    "sacrifice": "A Sacrifice for one eases both.",
    "give out": "Each gives out 1 less when used.",
    "conditioning": "Conditioning either adds 1 give-out, not 2.",
}


def slot_for(die: int) -> int:
    return (die - 1) // 4


def effect_for(die: int) -> Effect:
    effect: Effect = get_args(Effect)[(die - 1) // 2]
    return effect


def find_all(
    table: SubsumeTable,
    character: Person,
    slot: int | None,
    effect: Effect,
    *,
    secrets: bool = True,
) -> list[Connection]:
    """The power's connections of that effect. Without `secrets`, only those that are revealed."""
    if table.settings.connections == "off":
        return []
    return [
        each
        for each in character.sheet.connections
        if each.effect == effect and slot in each.slots and (secrets or each.revealed)
    ]


def find(
    table: SubsumeTable,
    character: Person,
    slot: int | None,
    effect: Effect,
    *,
    secrets: bool = True,
) -> Connection | None:
    """For an effect that changes the power's own price, which it does once."""
    return next(iter(find_all(table, character, slot, effect, secrets=secrets)), None)


def between_powers(
    table: SubsumeTable,
    character: Person,
    slot: int | None,
    others: Collection[int | None],
    effect: Effect,
    *,
    secrets: bool = True,
) -> list[Connection]:
    """The connections of that effect which join the power to one of `others`."""
    found = find_all(table, character, slot, effect, secrets=secrets)
    return [each for each in found if partner(each, slot) in others]


def partner(connection: Connection, slot: int | None) -> int:
    return next(each for each in connection.slots if each != slot)


def pair(character: Person, connection: Connection) -> str:
    return listed(character.sheet.powers[slot].name for slot in connection.slots)


def describe(character: Person, connection: Connection) -> str:
    return f"{pair(character, connection)}: {EFFECTS[connection.effect]}"


def stir(entry: Entry, character: Person, connection: Connection) -> None:
    """Say that a connection has acted, and tell the Storyteller which."""
    if connection.revealed:
        entry.notes.append(describe(character, connection))
    else:
        entry.shaped_by_secret = True
        entry.notes.append(f"{STIRS}.")
        entry.secrets.append(describe(character, connection))


def roll(table: SubsumeTable, act: Act, who: Who) -> Entry:
    character = _subject(table, act, who)
    if len(character.sheet.powers) != 5:
        raise RuleError("The dice choose among five powers. Use /subsume connection set instead.")
    _require_room(character)
    dice = [act.dice.roll_secretly(20), act.dice.roll_secretly(20)]
    if slot_for(dice[0]) == slot_for(dice[1]):
        dice.append(act.dice.roll_secretly(20))
    slots = tuple(dict.fromkeys(map(slot_for, dice)))
    if len(slots) == 1 or _between(character, slots):
        entry = Entry(headline=f"No new connection for {character}", audience="gm")
        entry.about = [character.id]
        entry.lines.append("The dice found no new pair. You may roll again.")
    else:
        dice.append(act.dice.roll_secretly(20))
        entry = _connect(table, character, (slots[0], slots[1]), effect_for(dice[-1]))
    entry.secrets.append(f"d20s: {', '.join(map(str, dice))}")
    return entry


def choose(table: SubsumeTable, act: Act, who: Who, powers: str, effect: Effect | None) -> Entry:
    """With no effect, the connection is removed."""
    character = _subject(table, act, who)
    slots = _two(character, powers)
    if old := _between(character, slots):
        character.sheet.connections.remove(old)
    if effect is not None:
        _require_room(character)
        return _connect(table, character, slots, effect)
    if old is None:
        raise RuleError("Those powers aren't connected. /subsume notes lists the ones that are.")
    headline = f"{character}'s {pair(character, old)} are no longer connected"
    return Entry(headline=headline, audience="gm", about=[character.id])


def reveal(table: SubsumeTable, act: Act, who: Who, powers: str | None = None) -> Entry:
    character = _subject(table, act, who)
    access.require_in_the_open(act, "Everyone reads a revealed connection on the sheet")
    secret = [each for each in character.sheet.connections if not each.revealed]
    if powers:
        secret = [each for each in secret if each is _between(character, _two(character, powers))]
    if not secret:
        raise RuleError("There is no such secret connection. /subsume notes lists them.")
    if len(secret) > 1:
        raise RuleError(f"{character.name} has several. Name the two powers to reveal.")
    secret[0].revealed = True
    entry = entry_about(character, f"{character}'s powers are connected")
    entry.lines.append(describe(character, secret[0]))
    return entry


def _subject(table: SubsumeTable, act: Act, who: Who) -> Person:
    access.require_gm(table, act, "connect powers")
    if table.settings.connections == "off":
        raise RuleError("Connected powers are off. Turn them on with /table settings connections.")
    return access.find(table, act, who)


def _require_room(character: Person) -> None:
    if len(character.sheet.connections) >= LIMIT:
        raise RuleError(f"A character has up to {LIMIT} connections. Set one to none first.")


def _two(character: Person, powers: str) -> tuple[int, int]:
    slots = list(dict.fromkeys(people.slot_of(character, name) for name in split_list(powers)))
    if len(slots) != 2:
        raise RuleError("Name two different powers, with a comma between them.")
    return slots[0], slots[1]


def _between(character: Person, slots: tuple[int, ...]) -> Connection | None:
    return next((each for each in character.sheet.connections if {*each.slots} == {*slots}), None)


def _connect(
    table: SubsumeTable, character: Person, slots: tuple[int, int], effect: Effect
) -> Entry:
    connection = Connection(slots=slots, effect=effect)
    character.sheet.connections.append(connection)
    entry = entry_about(character, f"{character}'s {pair(character, connection)} are connected")
    entry.secrets.append(describe(character, connection))
    if character.owner is None:
        entry.secrets.append("On a character of yours it is only a reminder. Amend checks for it.")
    if table.settings.connections == "secret":
        entry.audience = "gm"
    return entry
