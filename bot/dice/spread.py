"""Exact probability distributions, as whole-number weights, with a budget on the work."""

import math
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from operator import add, mul, sub
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)
L = TypeVar("L", bound=Hashable)

TAIL = 10**12
"""Explosions are followed until they are rarer than one in this many."""

_MOST_OUTCOMES = 150_000


class TooCostly(Exception):
    pass


class Work:
    """Each step's cost is estimated and charged before it starts. A unit is about 0.2 µs."""

    def __init__(self, budget: int, tail: int = TAIL) -> None:
        self.tail = tail
        self._left = float(budget)

    def charge(self, steps: float, total: int = 1, *, outcomes: int = 0) -> None:
        """`total` is the size of the weights, since long numbers are slower to multiply."""
        length = total.bit_length() / 600
        self._left -= steps * (1 + length + length * length / 8) + 20
        if self._left < 0 or outcomes * (1 + length) > _MOST_OUTCOMES:
            raise TooCostly


@dataclass(frozen=True, slots=True)
class Spread(Generic[K]):
    weights: dict[K, int]
    total: int
    """More than the weights add up to, where the tail of an explosion has been cut."""

    @property
    def mass(self) -> int:
        return sum(self.weights.values())

    @property
    def cut(self) -> Fraction:
        return 1 - Fraction(self.mass, self.total)

    def where(self, test: Callable[[K], bool]) -> "Spread[K]":
        return Spread(
            {key: weight for key, weight in self.weights.items() if test(key)}, self.total
        )


def certain(key: K) -> Spread[K]:
    return Spread({key: 1}, 1)


def uniform(faces: range, work: Work) -> Spread[int]:
    work.charge(len(faces), outcomes=len(faces))
    return Spread(dict.fromkeys(faces, 1), len(faces))


def mapped(spread: Spread[K], change: Callable[[K], L], work: Work, cost: float = 3) -> Spread[L]:
    work.charge(len(spread.weights) * cost)
    weights: dict[L, int] = defaultdict(int)
    for key, weight in spread.weights.items():
        weights[change(key)] += weight
    return Spread(weights, spread.total)


def paired(
    left: Spread[K], right: Spread[K], join: Callable[[K, K], K], work: Work, cost: float = 1
) -> Spread[K]:
    """The outcome of two independent things."""
    total = left.total * right.total
    work.charge(len(left.weights) * len(right.weights) * cost, total)
    weights: dict[K, int] = defaultdict(int)
    for first, first_weight in left.weights.items():
        for second, second_weight in right.weights.items():
            weights[join(first, second)] += first_weight * second_weight
        if len(weights) > _MOST_OUTCOMES:
            raise TooCostly
    work.charge(len(weights), total, outcomes=len(weights))
    return Spread(weights, total)


def mixed(parts: Iterable[tuple[int, Spread[K]]], out_of: int, work: Work) -> Spread[K]:
    """One of several spreads, each with its weight out of `out_of`."""
    listed = list(parts)
    common = math.lcm(*{spread.total for _weight, spread in listed})
    weights: dict[K, int] = defaultdict(int)
    for share, spread in listed:
        size = len(spread.weights)
        work.charge(size * 2, common * out_of, outcomes=size + len(weights))
        scale = share * (common // spread.total)
        if scale:
            for key, weight in spread.weights.items():
                weights[key] += weight * scale
    return Spread(weights, common * out_of)


def summed(die: Spread[int], many: int, work: Work) -> Spread[int]:
    """The sum of several like dice."""
    if many <= 1:
        return die if many else certain(0)
    low = min(die.weights)
    high = max(die.weights)
    size = many * (high - low) + 1
    work.charge(size + many * die.total.bit_length() / 30, outcomes=size)
    row = [die.weights.get(value, 0) for value in range(low, high + 1)]
    total = die.total**many
    if row.count(1) == len(row) and many / 6 < len(row) + 10:
        work.charge(size * many / 6, total, outcomes=size)
        counts = _uniform_power(len(row), many)
    else:
        work.charge(size * (len(row) + 10), total, outcomes=size)
        counts = _power(row, many, size)
    return Spread({many * low + step: count for step, count in enumerate(counts) if count}, total)


def kept(
    die: Spread[int], many: int, start: int, stop: int, score: Callable[[int], int], work: Work
) -> Spread[int]:
    """The score of places `start` to `stop`, once several like dice are sorted upward.

    Dice are dealt to each value in turn, from the end nearer the kept places, and the rest are
    counted all at once as soon as those places are full.
    """
    downward = many - start < stop
    if downward:
        start, stop = many - stop, many - start
    values = sorted(die.weights, reverse=downward)
    scores = [score(value) for value in values]
    sums = (stop - start) * (max(scores) - min(scores)) + 1
    work.charge(len(values) * stop * (stop + 1) / 2 * 10 + many * die.total.bit_length() / 30)
    total = die.total**many
    rest = die.mass
    work.charge(len(values) * stop * (stop + 1) / 2 * (sums / 5 + 10), total, outcomes=sums)
    dealt: list[dict[int, int]] = [{0: 1}, *({} for _ in range(stop - 1))]
    done: dict[int, int] = defaultdict(int)
    for value, points in zip(values, scores, strict=True):
        weight = die.weights[value]
        rest -= weight
        after: list[dict[int, int]] = [defaultdict(int) for _ in range(stop)]
        for placed, so_far in enumerate(dealt):
            if not so_far:
                continue
            left = many - placed
            filling = (weight + rest) ** left
            for count in range(stop - placed + 1):
                if placed + count < stop:
                    ways = math.comb(left, count) * weight**count
                    into = after[placed + count]
                    filling -= ways * rest ** (left - count)
                else:
                    ways = filling
                    into = done
                gain = points * max(0, placed + count - max(placed, start))
                if ways:
                    for subtotal, earlier in so_far.items():
                        into[subtotal + gain] += earlier * ways
        dealt = after
    return Spread(done, total)


def _uniform_power(sides: int, many: int) -> list[int]:
    """Each die added is a sliding-window sum, which is a difference of running totals."""
    counts = [1]
    padding = [0] * sides
    for _ in range(many):
        running = list(accumulate(counts + padding[1:]))
        counts = list(map(sub, running, padding + running))
    return counts


def _power(row: list[int], many: int, size: int) -> list[int]:
    """A polynomial's power, one coefficient at a time, by J. C. P. Miller's recurrence."""
    counts = [row[0] ** many]
    tail = row[1:]
    factors = [(many + 1) * step * weight for step, weight in enumerate(tail, 1)]
    falling = [-weight for weight in tail]
    for index in range(1, size):
        factors = list(map(add, factors, falling))
        counts.append(sum(map(mul, factors, reversed(counts))) // (index * row[0]))
    return counts
