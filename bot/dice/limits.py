"""Refusing a roll that is too large or can't finish, before any die is rolled."""

import math
import re
from functools import lru_cache

from bot.dice import odds
from bot.dice.bounds import bounds, firing, of_binary, of_call
from bot.dice.parser import parse
from bot.dice.spread import TooCostly, Work
from bot.dice.tree import (
    MAX_DICE,
    MAX_SIDES,
    MAX_STEPS,
    MAX_TOTAL,
    Binary,
    Call,
    Dice,
    DiceError,
    Explode,
    Expression,
    Group,
    Keep,
    Node,
    Number,
    Part,
    Pool,
    Reroll,
    Span,
)

TOO_MANY = f"A roll takes up to {MAX_DICE:,} dice, counting repeats, rerolls and explosions."

# Most rolls are a few dice, perhaps a keep, perhaps a bonus. No limit can touch those.
_USUAL = re.compile(r"(([0-9]{0,2})d([1-9][0-9]{0,2})(?:k([hl])([1-9]))?)(?:([-+])([0-9]{1,3}))?")

_DIVISOR_WORK = 10_000
_DEVIATIONS = 6
"""How far above its average the count of rerolls and explosions must still fit."""


@lru_cache(maxsize=1024)
def read(text: str) -> Expression:
    """Parse and check. The result is shared between callers, and must not be changed."""
    if usual := _USUAL.fullmatch(text):
        return _usual(text, *usual.groups())
    return checked(parse(text))


def checked(expression: Expression) -> Expression:
    checker = _Checker()
    for part in expression.parts:
        checker.repeats = part.repeats
        checker.measure(part.node)
    return expression


def _usual(
    text: str, term: str, many: str, sides: str, end: str, kept: str, sign: str, bonus: str
) -> Expression:
    """The tree that the parser would build, without running it."""
    keeps = (Keep(False, end == "h", int(kept)),) if end else ()
    dice = Dice(0, term, keeps, None, None, int(many or 1), int(sides))
    node = Binary(sign, dice, Number(int(bonus), bonus), len(term)) if sign else dice
    return Expression([Part(node, text)], "", [dice])


class _Checker:
    def __init__(self) -> None:
        self.dice = self.variance = 0.0
        self.steps = 0
        self.repeats = 1
        self.work: Work | None = None

    def measure(self, node: Node) -> Span:
        self._step()
        at = None
        if isinstance(node, Binary):
            left = self.measure(node.left)
            right = self.measure(node.right)
            at = node.at
            if node.sign in "/%" and right.holds(0):
                self._require_divisor(node)
            span = of_binary(node.sign, left, right)
        elif isinstance(node, Call):
            span = of_call(node.name, [self.measure(arg) for arg in node.args])
        else:
            if isinstance(node, Dice):
                self._dice(node)
            elif isinstance(node, Group):
                for item in node.items:
                    self.measure(item)
                _require_some_kept(node, len(node.items))
            span = bounds(node)
        if max(-span.low, span.high) > MAX_TOTAL:
            raise DiceError("That could pass 10^18, the largest total. Use smaller numbers.", at)
        return span

    def _step(self) -> None:
        self.steps += self.repeats
        if self.steps > MAX_STEPS:
            raise DiceError(
                f"A roll takes up to {MAX_STEPS:,} numbers and signs, counting repeats."
            )

    def _dice(self, dice: Dice) -> None:
        fewest, most = self._size(dice.many)
        smallest, largest = self._size(dice.sides)
        if smallest < 1 or largest > MAX_SIDES:
            raise DiceError(f"A die has from 1 to {MAX_SIDES:,} sides.", dice.at)
        if fewest < 0:
            raise DiceError("That could be fewer than no dice. Try max(0, …) around it.", dice.at)
        if most > MAX_DICE:
            raise DiceError(TOO_MANY, dice.at)
        pool = float(most * self.repeats)
        self.dice += pool
        grows = False
        for modifier in dice.modifiers:
            if isinstance(modifier, Reroll | Explode):
                chance = max(
                    firing(modifier.on, f) / len(f) for f in map(dice.faces, (smallest, largest))
                )
                if chance == 1:
                    raise DiceError(
                        "That rerolls or explodes on every face. Leave one out.", dice.at
                    )
                once = modifier.mode == "once"
                more = pool * (chance if once else chance / (1 - chance))
                self.dice += more
                self.variance += more * (1 - chance if once else 1 / (1 - chance))
                if isinstance(modifier, Explode) and modifier.mode != "compound":
                    pool = pool + more
                    grows = True
        if dice.modifiers and not grows:
            _require_some_kept(dice, most)
        if self.dice + _DEVIATIONS * math.sqrt(self.variance) > MAX_DICE:
            raise DiceError(TOO_MANY, dice.at)

    def _size(self, size: int | Node) -> tuple[int, int]:
        if isinstance(size, int):
            return size, size
        low, high = self.measure(size)
        return math.floor(low), math.floor(high)

    def _require_divisor(self, division: Binary) -> None:
        self.work = self.work or Work(_DIVISOR_WORK)
        try:
            spread = odds.spread_of(division.right, self.work)
            safe = not spread.cut and all(abs(value) >= 1 for value in spread.weights)
        except TooCostly:
            safe = False
        if not safe:
            raise DiceError("That could divide by zero. Try max(1, …) around it.", division.at)


def _require_some_kept(pool: Pool, many: int) -> None:
    start = 0
    stop = many
    for modifier in pool.modifiers:
        if isinstance(modifier, Keep):
            start, stop = modifier.narrow(start, stop)
    if many and start == stop:
        raise DiceError(
            "That keeps none of the dice. To add another die, put + before it.", pool.at
        )
