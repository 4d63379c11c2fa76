"""The operators and functions. All are exact: fractions stay fractions until the total."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from bot.dice.tree import Value


def _divide(left: Value, right: Value) -> Value:
    quotient = Fraction(left, right)
    return quotient.numerator if quotient.denominator == 1 else quotient


def _round(value: Value) -> Value:
    """Halves go up, as in other rollers, not to the even number."""
    return math.floor(value + Fraction(1, 2))


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "%": operator.mod,
}

OF_ONE: dict[str, Callable[[Value], Value]] = {
    "": lambda value: value,
    "-": lambda value: -value,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": _round,
    "abs": lambda value: max(value, -value),
}

OF_SEVERAL: dict[str, Callable[[Value, Value], Value]] = {"min": min, "max": max}
