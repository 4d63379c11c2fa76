"""The exact spread of a pool of dice, by the cheapest method that its modifiers allow."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add
from typing import Any

from bot.dice.spread import K, Spread, Work, certain, kept, mapped, mixed, paired, summed, uniform
from bot.dice.tree import Clamp, Dice, Explode, Keep, Modifier, Pool, Reroll, fires

Hand = tuple[Any, ...]
"""The values in a pool, sorted upward."""

_HAND_COST = 8


def of_dice(dice: Dice, many: int, sides: int, work: Work) -> Spread[int]:
    def score(value: int) -> int:
        return int(dice.score(value))

    faces = dice.faces(sides)
    rules = _Rules(faces, uniform(faces, work), work)
    die = rules.fresh
    rest = list(dice.modifiers)
    while rest and not isinstance(rest[0], Keep) and not _adds_dice(rest[0]):
        die = rules.apply(die, rest.pop(0), int, add)
    if not rest:
        return summed(mapped(die, score, work), many, work)
    if len(rest) == 1 and _adds_dice(rest[0]):
        return summed(rules.apply(die, rest[0], score, add), many, work)
    if all(isinstance(modifier, Keep | Clamp) for modifier in rest):
        # A clamp never changes the order of the dice, so it can wait until they are kept.
        clamps = [modifier for modifier in rest if isinstance(modifier, Clamp)]
        start, stop = _window(rest, many)
        if start == stop:
            return certain(0)
        return kept(
            die,
            many,
            start,
            stop,
            lambda v: score(reduce(lambda x, c: c.apply(x), clamps, v)),
            work,
        )

    one = mapped(die, _alone, work)
    while rest and not isinstance(rest[0], Keep):
        one = rules.apply_to_hands(one, rest.pop(0))
    if not rest:
        return summed(_scored(dice, one, work), many, work)
    hands = _gathered([one] * many, rest[0], work)
    for modifier in rest:
        hands = rules.apply_to_hands(hands, modifier)
    return _scored(dice, hands, work)


def of_group(group: Pool, items: list[Spread[Any]], work: Work) -> Spread[Any]:
    if not group.modifiers:
        scores = [mapped(item, group.score, work) for item in items]
        return reduce(lambda left, right: paired(left, right, add, work, _HAND_COST), scores)
    hands = _gathered([mapped(item, _alone, work) for item in items], group.modifiers[0], work)
    kept_hands = mapped(hands, lambda hand: hand[slice(*_window(group.modifiers, len(hand)))], work)
    return _scored(group, kept_hands, work)


@dataclass(frozen=True, slots=True)
class _Rules:
    """What modifiers do to dice of one size."""

    faces: range
    fresh: Spread[int]
    work: Work

    def apply(
        self,
        die: Spread[int],
        modifier: Modifier,
        lift: Callable[[int], K],
        join: Callable[[K, K], K],
        cost: float = 1,
    ) -> Spread[K]:
        """What becomes of one die. `lift` and `join` say what to remember of the dice it leaves."""
        work = self.work
        if isinstance(modifier, Clamp):
            return mapped(die, lambda value: lift(modifier.apply(value)), work, 6)
        assert not isinstance(modifier, Keep)
        calm, hot = self._split(die, modifier)
        if not hot.weights:
            return mapped(die, lift, work)
        if isinstance(modifier, Reroll):
            fresh = self.fresh if modifier.mode == "once" else self._split(self.fresh, modifier)[0]
            after = mapped(Spread(fresh.weights, fresh.mass), lift, work)
            parts = [(1, mapped(Spread(calm.weights, 1), lift, work)), (hot.mass, after)]
            return mixed(parts, die.total, work)
        if modifier.mode == "compound":
            grown = paired(hot, self._chain(modifier, int, add, 1), add, work)
            after = mapped(grown, lift, work)
        else:
            chain = self._chain(modifier, lift, join, cost)
            after = paired(mapped(hot, lift, work), chain, join, work, cost)
        return mixed([(1, mapped(calm, lift, work)), (1, after)], 1, work)

    def apply_to_hands(self, hands: Spread[Hand], modifier: Modifier) -> Spread[Hand]:
        work = self.work
        if isinstance(modifier, Keep):
            return mapped(hands, lambda hand: hand[slice(*modifier.narrow(0, len(hand)))], work, 6)
        fates: dict[int, Spread[Hand]] = {}
        parts = []
        for hand, weight in hands.weights.items():
            after: Spread[Hand] = certain(())
            for value in hand:
                if value not in fates:
                    fates[value] = self.apply(certain(value), modifier, _alone, _merge, _HAND_COST)
                after = paired(after, fates[value], _merge, work, _HAND_COST)
            parts.append((weight, after))
        return mixed(parts, hands.total, work)

    def _split(
        self, die: Spread[int], modifier: Reroll | Explode
    ) -> tuple[Spread[int], Spread[int]]:
        self.work.charge(len(die.weights) * 8)
        hot = die.where(lambda value: fires(modifier.on, value, self.faces))
        return die.where(lambda value: value not in hot.weights), hot

    def _chain(
        self, explode: Explode, lift: Callable[[int], K], join: Callable[[K, K], K], cost: float
    ) -> Spread[K]:
        """All the dice that follow from one explosion."""
        work = self.work
        less = explode.mode == "penetrate"
        if explode.mode == "once":
            return mapped(self.fresh, lift, work)
        calm, hot = (
            mapped(s, lambda v: lift(v - less), work) for s in self._split(self.fresh, explode)
        )
        endings = [(1, calm)]
        running = hot
        while running.mass * work.tail > running.total:
            endings.append((1, paired(running, calm, join, work, cost)))
            running = paired(running, hot, join, work, cost)
        return mixed(endings, 1, work)


def _adds_dice(modifier: Modifier) -> bool:
    return isinstance(modifier, Explode) and modifier.mode != "compound"


def _alone(value: Any) -> Hand:
    return (value,)


def _merge(left: Hand, right: Hand) -> Hand:
    return tuple(sorted(left + right))


def _window(modifiers: Sequence[Modifier], many: int) -> tuple[int, int]:
    start = 0
    stop = many
    for modifier in modifiers:
        if isinstance(modifier, Keep):
            start, stop = modifier.narrow(start, stop)
    return start, stop


def _gathered(parts: list[Spread[Hand]], first: Modifier, work: Work) -> Spread[Hand]:
    """Every hand that the parts can make, forgetting early what a first keep will discard."""
    wanted = slice(None)
    if isinstance(first, Keep) and not first.drops and first.many:
        wanted = slice(-first.many, None) if first.highest else slice(first.many)
    hands: Spread[Hand] = certain(())
    for count, part in enumerate(parts):
        if hands.cut:
            # Hands that hold several long explosions at once are as negligible as the cut tail.
            rare = hands.total // (work.tail * 100)
            likely = {
                hand: w for hand, w in hands.weights.items() if w > rare or len(hand) <= count
            }
            hands = Spread(likely, hands.total)
        part = mapped(part, lambda hand: hand[wanted], work)
        size = max(map(len, hands.weights)) + max(map(len, part.weights))
        hands = paired(hands, part, lambda a, b: _merge(a, b)[wanted], work, _HAND_COST + size / 3)
    return hands


def _scored(pool: Pool, hands: Spread[Hand], work: Work) -> Spread[Any]:
    cost = 3 + 2 * max(map(len, hands.weights))
    return mapped(hands, lambda hand: sum(map(pool.score, hand)), work, cost)
