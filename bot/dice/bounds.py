"""The least and most that a roll can come to, found without rolling it."""

import math
from functools import reduce

from bot.dice.arithmetic import OF_ONE, OF_SEVERAL, OPERATORS
from bot.dice.tree import (
    MAX_DICE,
    Binary,
    Call,
    Clamp,
    Dice,
    Explode,
    Group,
    Keep,
    Node,
    Number,
    Pool,
    Reroll,
    Span,
    Trigger,
    Value,
    fires,
)


def bounds(node: Node, reach: int = MAX_DICE) -> Span:
    """No roll falls outside this, if no die explodes more than `reach` times."""
    match node:
        case Number():
            return Span(node.value, node.value)
        case Dice():
            return _of_dice(node, reach)
        case Group():
            return _of_group(node, reach)
        case Binary():
            return of_binary(node.sign, bounds(node.left, reach), bounds(node.right, reach))
        case Call():
            return of_call(node.name, [bounds(arg, reach) for arg in node.args])


def whole_bounds(node: int | Node, reach: int = MAX_DICE) -> tuple[int, int]:
    low, high = (node, node) if isinstance(node, int) else bounds(node, reach)
    return math.floor(low), math.floor(high)


def extremes(node: Node) -> tuple[int | None, int | None]:
    """The bounds of the total, with None where explosions leave no bound."""
    near = whole_bounds(node, 10**12)
    far = whole_bounds(node, 10**24)
    return near[0] if near[0] == far[0] else None, near[1] if near[1] == far[1] else None


def of_call(name: str, spans: list[Span]) -> Span:
    if several := OF_SEVERAL.get(name):
        return Span(
            reduce(several, (s.low for s in spans)), reduce(several, (s.high for s in spans))
        )
    ends = [OF_ONE[name](end) for end in spans[0]]
    return Span(0 if name == "abs" and spans[0].holds(0) else min(ends), max(ends))


def of_binary(sign: str, left: Span, right: Span) -> Span:
    if sign == "%":
        return Span(min(0, right.low), max(0, right.high))
    if sign == "/" and right.holds(0):
        # `limits` has shown that the divisor skips the values between -1 and 1.
        right = Span(-1, 1)
    ends = [OPERATORS[sign](a, b) for a in left for b in right]
    return Span(min(ends), max(ends))


def firing(trigger: Trigger, faces: range) -> int:
    """How many of the faces fire."""
    if not trigger:
        return 1
    count = 0
    next_free = faces[0]
    for low, high in sorted(trigger):
        start = max(next_free, int(low))
        stop = min(faces[-1], int(high)) + 1
        if start < stop:
            count = count + stop - start
            next_free = stop
    return count


def _calm(trigger: Trigger, faces: range, low: int, high: int) -> list[int]:
    """Those of the values that could be the lowest or highest not to fire."""
    edges = {int(edge) for span in trigger for edge in (span.low - 1, span.high + 1)}
    edges |= {low, high, faces[-1] - 1, faces[-1] + 1}
    return [edge for edge in edges if low <= edge <= high and not fires(trigger, edge, faces)]


def _of_dice(dice: Dice, reach: int) -> Span:
    fewest, most = whole_bounds(dice.many, reach)
    smallest, largest = whole_bounds(dice.sides, reach)
    faces = dice.faces(largest)
    low = faces[0]
    high = faces[-1]
    for modifier in dice.modifiers:
        match modifier:
            case Keep():
                (a, b) = modifier.narrow(0, fewest)
                (c, d) = modifier.narrow(0, most)
                fewest = b - a
                most = d - c
            case Clamp():
                low = modifier.apply(low)
                high = modifier.apply(high)
            case Reroll(mode, on):
                fresh = (
                    [faces[0], faces[-1]]
                    if mode == "once"
                    else _calm(on, faces, faces[0], faces[-1])
                )
                ends = _calm(on, faces, low, high) + fresh
                low = min(ends)
                high = max(ends) if smallest == largest else max(high, *ends)
            case Explode(mode, on):
                extra = 1 if mode == "once" or not firing(on, faces) else reach
                if not firing(on, faces) and (low, high) == (faces[0], faces[-1]):
                    continue
                if mode == "compound":
                    below = faces[0] < 0 and fires(on, faces[0], faces)
                    low += faces[0] * (extra if below else faces[0] < 0)
                    high += extra * faces[-1]
                else:
                    most *= 1 + extra
                    low = min(low, faces[0] - (mode == "penetrate"))
                    high = max(high, faces[-1])
    least, greatest = _scores(dice, Span(low, high))
    return Span(min(fewest * least, most * least), max(fewest * greatest, most * greatest))


def _of_group(group: Group, reach: int) -> Span:
    spans = [bounds(item, reach) for item in group.items]
    start = 0
    stop = len(spans)
    for keep in group.modifiers:
        assert isinstance(keep, Keep)
        start, stop = keep.narrow(start, stop)
    lows, highs = (sorted(ends)[start:stop] for ends in zip(*spans, strict=True))
    scores = [_scores(group, Span(low, high)) for low, high in zip(lows, highs, strict=True)]
    return Span(sum(score.low for score in scores), sum(score.high for score in scores))


def _scores(pool: Pool, values: Span) -> Span:
    if pool.success is None:
        return values
    spans = filter(None, (pool.success, pool.failure))
    edges: list[Value] = [edge + step for span in spans for edge in span for step in (-1, 0, 1)]
    scores = [pool.score(value) for value in (*values, *edges) if values.holds(value)]
    return Span(min(scores), max(scores))
