"""The odds of a roll: exact within a budget, and simulated past it."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any

from bot.dice import pools
from bot.dice.arithmetic import OF_ONE, OF_SEVERAL, OPERATORS
from bot.dice.bounds import extremes
from bot.dice.cup import Handful
from bot.dice.rolling import Roller
from bot.dice.spread import TAIL, Spread, TooCostly, Work, certain, mapped, mixed, paired
from bot.dice.tree import MAX_SIDES, Binary, Call, Dice, DiceError, Group, Node, Number, Part, Span

BUDGET = 6_000_000

_FRACTION_COST = 25
_FEWEST_TRIALS = 50
_MOST_TRIALS = 50_000


@dataclass(frozen=True, slots=True)
class Odds:
    totals: Spread[int]
    low: int | None
    high: int | None
    """None where there is no bound."""
    trials: int | None = None
    """How many rolls were simulated, if the odds are not exact."""

    @property
    def mean(self) -> Fraction:
        weighted = sum(total * weight for total, weight in self.totals.weights.items())
        return Fraction(weighted, self.totals.mass)

    def chance(self, wanted: Span) -> Fraction:
        return Fraction(self.totals.where(wanted.holds).mass, self.totals.mass)


def exact(node: Node, budget: int = BUDGET) -> Odds | None:
    work = Work(budget)
    try:
        totals: Spread[int] = mapped(spread_of(node, work), math.floor, work, 2)
    except TooCostly:
        return None
    low = min(totals.weights)
    high = max(totals.weights)
    if not totals.cut:
        return Odds(totals, low, high)
    # The bounds may be loose. An end that stays put when the tail is cut shorter is the true one.
    loosest = extremes(node)
    try:
        work = Work(budget, tail=TAIL // MAX_SIDES // 10)
        shorter: Spread[int] = mapped(spread_of(node, work), math.floor, work, 2)
    except TooCostly:
        return Odds(totals, *loosest)
    return Odds(
        totals,
        low if low == min(shorter.weights) else loosest[0],
        high if high == max(shorter.weights) else loosest[1],
    )


def simulated(part: Part, handful: Handful, budget: int = BUDGET) -> Odds:
    spent = 0

    def counted(sides: int, many: int) -> list[int]:
        nonlocal spent
        spent += 12 * many + 20
        return handful(sides, many)

    totals: Counter[int] = Counter()
    for trial in range(_MOST_TRIALS):
        if spent > budget and trial >= _FEWEST_TRIALS and totals:
            break
        spent += 6 * len(part.text)
        # A roll that runs past the limit on dice is void here as it would be in play.
        with suppress(DiceError):
            totals[math.floor(Roller(counted).evaluate(part.node)[0])] += 1
    return Odds(Spread(dict(totals), totals.total()), *extremes(part.node), totals.total())


def spread_of(node: Node, work: Work) -> Spread[Any]:
    match node:
        case Number():
            return certain(node.value)
        case Dice():
            many, sides = (_size(size, work) for size in (node.many, node.sides))
            work.charge(len(many.weights) * len(sides.weights) * 100)
            ways = (
                (weight * other, pools.of_dice(node, count, faces, work))
                for count, weight in many.weights.items()
                for faces, other in sides.weights.items()
            )
            return mixed(ways, many.total * sides.total, work)
        case Group():
            items = [spread_of(item, work) for item in node.items]
            if any(map(_has_fractions, items)):
                work.charge(_FRACTION_COST * math.prod(len(i.weights) for i in items))
            return pools.of_group(node, items, work)
        case Binary():
            left = spread_of(node.left, work)
            right = spread_of(node.right, work)
            return _joined(left, right, OPERATORS[node.sign], work, slow=node.sign == "/")
        case Call():
            args = [spread_of(arg, work) for arg in node.args]
            if several := OF_SEVERAL.get(node.name):
                return reduce(lambda left, right: _joined(left, right, several, work), args)
            return (
                mapped(args[0], OF_ONE[node.name], work, _FRACTION_COST) if node.name else args[0]
            )


def _size(size: int | Node, work: Work) -> Spread[int]:
    return (
        certain(size) if isinstance(size, int) else mapped(spread_of(size, work), math.floor, work)
    )


def _has_fractions(spread: Spread[Any]) -> bool:
    return Fraction in set(map(type, spread.weights))


def _joined(
    left: Spread[Any],
    right: Spread[Any],
    join: Callable[[Any, Any], Any],
    work: Work,
    *,
    slow: bool = False,
) -> Spread[Any]:
    slow = slow or _has_fractions(left) or _has_fractions(right)
    return paired(left, right, join, work, _FRACTION_COST if slow else 1)
