"""Who is within 5 feet of whom.

A grid says so. Without one, two are beside each other from a melee attack between them until one
moves away, which is a house rule.
"""

from bot.games.dnd import effects
from bot.games.dnd.state import DndTable, Person
from bot.rules import registry, secrecy, turns
from bot.rules.builder import allied, distance


def feet(table: DndTable, one: Person, other: Person, *, planned: bool = True) -> int | None:
    """None unless both are on a grid. With `planned`, the first has made their turn's move."""
    found = distance(table, one, other, planned=planned)
    return 5 * found.steps if found and found.in_squares else None


def is_beside(table: DndTable, one: Person, other: Person, *, planned: bool = True) -> bool:
    apart = feet(table, one, other, planned=planned)
    if apart is not None:
        return apart <= 5
    return other.id in one.sheet.fighting or one.id in other.sheet.fighting


def foes(table: DndTable, character: Person) -> list[Person]:
    """Those in the encounter who are in the open, and able to act."""
    if turns.seat_of(table, character) is None:
        return []
    standing = secrecy.in_the_open(each for _seat, each in turns.standing(table))
    return [
        each
        for each in standing
        if not allied(table, character, each) and not effects.is_incapacitated(each)
    ]


def has_an_ally_beside(table: DndTable, attacker: Person, target: Person) -> bool:
    return any(
        each is not attacker and is_beside(table, each, target, planned=False)
        for each in foes(table, target)
    )


def is_threatened(table: DndTable, character: Person) -> bool:
    return any(is_beside(table, character, each) for each in foes(table, character))


def changes_zone(table: DndTable, mover: Person, foe: Person) -> bool:
    """Whether their turn's move takes them out of that foe's zone."""
    after = distance(table, mover, foe)
    before = distance(table, mover, foe, planned=False)
    return after is not None and after.steps > 0 and before != after


def stay_put(table: DndTable, mover: Person) -> None:
    """Drop the move on the map that their turn would make."""
    for feature in registry.features():
        feature.turn_cancelled(table, mover)
