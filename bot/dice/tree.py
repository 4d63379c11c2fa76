"""A roll as it was read, and the limits on its size."""

from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, NamedTuple

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_LENGTH = 500
MAX_ROLLS = 20
MAX_DEPTH = 20
MAX_MODIFIERS = 6
MAX_STEPS = 1000
"""Numbers, signs and dice terms, counting every repeat."""
MAX_NUMBER = 1_000_000_000
MAX_TOTAL = 10**18

Value = int | Fraction

ANY = 10**40
"""Stands in for no bound in a comparison."""


class DiceError(Exception):
    def __init__(self, problem: str, at: int | None = None) -> None:
        super().__init__(problem)
        self.at = at

    def pointing_into(self, text: str) -> str:
        if self.at is None or not text:
            return str(self)
        before = text[: self.at]
        after = text[self.at :]
        if len(before) > 24:
            before = "…" + before[-23:]
        if len(after) > 24:
            after = after[:23] + "…"
        return f"{before}👉{after} · {self}"


class Span(NamedTuple):
    """The values that a comparison accepts, inclusive."""

    low: Value
    high: Value

    def holds(self, value: Value) -> bool:
        return self.low <= value <= self.high

    def __str__(self) -> str:
        if self.low == self.high:
            return str(self.low)
        return f"{self.high} or less" if self.low == -ANY else f"{self.low} or more"


Trigger = tuple[Span, ...]
"""Empty for an explosion on the highest face."""


class Keep(NamedTuple):
    drops: bool
    highest: bool
    many: int

    def narrow(self, start: int, stop: int) -> tuple[int, int]:
        """Which places stay, of those from `start` to `stop` in a pool sorted upward."""
        many = min(self.many, stop - start)
        if self.drops:
            return (start, stop - many) if self.highest else (start + many, stop)
        return (stop - many, stop) if self.highest else (start, start + many)


class Reroll(NamedTuple):
    mode: Literal["once", "until gone"]
    on: Trigger


class Explode(NamedTuple):
    mode: Literal["again", "once", "compound", "penetrate"]
    on: Trigger


class Clamp(NamedTuple):
    low: int
    high: int

    def apply(self, value: int) -> int:
        return max(self.low, min(self.high, value))


Modifier = Keep | Reroll | Explode | Clamp


@dataclass(slots=True, eq=False)
class Pool:
    """Several values, changed by each modifier from left to right, then summed or counted."""

    at: int
    text: str = ""
    modifiers: tuple[Modifier, ...] = ()
    success: Span | None = None
    failure: Span | None = None

    def score(self, value: Value) -> Value:
        if self.success is None:
            return value
        return self.success.holds(value) - bool(self.failure and self.failure.holds(value))


@dataclass(slots=True, eq=False)
class Dice(Pool):
    many: "int | Node" = 1
    sides: "int | Node" = 6
    fudge: bool = False
    order: Literal["", "as rolled", "lowest first", "highest first"] = ""

    def faces(self, sides: int) -> range:
        return range(-1, 2) if self.fudge else range(1, sides + 1)


@dataclass(slots=True, eq=False)
class Group(Pool):
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class Number:
    value: Value
    text: str


@dataclass(slots=True, eq=False)
class Binary:
    sign: str
    left: "Node"
    right: "Node"
    at: int


@dataclass(slots=True, eq=False)
class Call:
    """A function, a negation or a pair of brackets."""

    name: str
    args: list["Node"]
    before: str
    after: str


Node = Dice | Group | Number | Binary | Call


@dataclass(slots=True, eq=False)
class Part:
    """One roll of those that semicolons separate."""

    node: Node
    text: str
    repeats: int = 1
    target: tuple[str, int] | None = None
    label: str = ""


@dataclass(slots=True, eq=False)
class Expression:
    parts: list[Part]
    note: str
    pools: list[Pool]
    macros: tuple[str, ...] = ()
    """The folded names of those that it used."""


def span_of(sign: str, number: int) -> Span:
    if sign == "=":
        return Span(number, number)
    if sign[0] == ">":
        return Span(number + (sign == ">"), ANY)
    return Span(-ANY, number - (sign == "<"))


def fires(trigger: Trigger, value: int, faces: range) -> bool:
    if not trigger:
        return value == faces[-1]
    return any(low <= value <= high for low, high in trigger)
