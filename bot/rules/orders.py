"""Turn-order policies: which of those who are yet to act may go now."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.rules.table import Encounter, Seat


@dataclass(frozen=True, slots=True)
class Order:
    up: Callable[[Encounter, list[Seat]], list[Seat]]
    single: bool = False
    """One is up at a time, in the order of the encounter's seats."""


def _by_sides(encounter: Encounter, waiting: list[Seat]) -> list[Seat]:
    return [seat for seat in waiting if seat.side == (encounter.first or "players")] or waiting


def _in_order(_encounter: Encounter, waiting: list[Seat]) -> list[Seat]:
    # Whoever has been called stays up, however the order changes around them.
    return ([seat for seat in waiting if seat.pinged] or waiting)[:1]


ANYONE = Order(lambda _encounter, waiting: waiting)
BY_SIDES = Order(_by_sides)
"""The side that started it takes all its turns, and then the other does."""
IN_ORDER = Order(_in_order, single=True)
