"""Rolling a checked expression, and writing out every die."""

import math
from collections.abc import Collection
from dataclasses import dataclass
from functools import reduce

from bot.dice.arithmetic import OF_ONE, OF_SEVERAL, OPERATORS
from bot.dice.cup import Handful
from bot.dice.tree import (
    MAX_DICE,
    Binary,
    Call,
    Clamp,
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
    Value,
    fires,
)

STRUCK = "\x00"
"""In a result's detail, this opens and closes each stretch that doesn't count."""

_SHOWN = {"+": " + ", "-": " - ", "*": " × ", "/": " / ", "%": " % "}


Thrown = tuple[Dice, int, list[int], Collection[int]]
"""A dice term, its sides, its faces as they ended up, and the places of those that were dropped."""


@dataclass(slots=True)
class Result:
    part: Part
    total: int
    detail: str
    thrown: list[Thrown]


@dataclass(slots=True)
class _Die:
    value: int
    text: str
    kept: bool = True


def roll(expression: Expression, handful: Handful) -> list[Result]:
    roller = Roller(handful)
    results = []
    for part in expression.parts:
        for _ in range(part.repeats):
            roller.thrown = []
            value, detail = roller.evaluate(part.node)
            results.append(Result(part, math.floor(value), detail, roller.thrown))
    return results


class Roller:
    __slots__ = ("_handful", "_left", "thrown")

    def __init__(self, handful: Handful) -> None:
        self._handful = handful
        self._left = MAX_DICE
        self.thrown: list[Thrown] = []

    def evaluate(self, node: Node) -> tuple[Value, str]:
        if isinstance(node, Dice):
            return self._dice(node)
        if isinstance(node, Number):
            return node.value, node.text
        if isinstance(node, Binary):
            left, left_text = self.evaluate(node.left)
            right, right_text = self.evaluate(node.right)
            return OPERATORS[node.sign](left, right), left_text + _SHOWN[node.sign] + right_text
        return self._call(node) if isinstance(node, Call) else self._group(node)

    def _call(self, call: Call) -> tuple[Value, str]:
        values, texts = zip(*map(self.evaluate, call.args), strict=True)
        several = OF_SEVERAL.get(call.name)
        value = reduce(several, values) if several else OF_ONE[call.name](values[0])
        return value, call.before + ", ".join(texts) + call.after

    def _group(self, group: Group) -> tuple[Value, str]:
        values = []
        texts = []
        starts = [len(self.thrown)]
        for item in group.items:
            value, text = self.evaluate(item)
            values.append(value)
            texts.append(text)
            starts.append(len(self.thrown))
        total, shown, dropped = _keep_and_score(group, values, texts)
        for place in (place for item in dropped for place in range(starts[item], starts[item + 1])):
            dice, sides, faces, _dropped = self.thrown[place]
            self.thrown[place] = dice, sides, faces, range(len(faces))
        return total, f"{{{shown}}}{group.text}"

    def _dice(self, dice: Dice) -> tuple[Value, str]:
        many = dice.many
        sides = dice.sides
        name = dice.text
        if not (isinstance(many, int) and isinstance(sides, int)):
            many, sides, name = self._sized(dice)
        values = self._draw(dice, sides, many)
        if not (dice.modifiers or dice.success or dice.order):
            self.thrown.append((dice, sides, values, ()))
            return sum(values), f"{name} ({str(values)[1:-1]})"
        if not dice.order and {Keep}.issuperset(map(type, dice.modifiers)):
            total, shown, dropped = _keep_and_score(
                dice, list(values), str(values)[1:-1].split(", ")
            )
            self.thrown.append((dice, sides, values, dropped))
            return total, f"{name} ({shown})"
        pool = [_Die(value, str(value)) for value in values]
        for modifier in dice.modifiers:
            pool = self._modify(dice, sides, pool, modifier)
        if dice.order in ("lowest first", "highest first"):
            pool.sort(key=lambda die: die.value, reverse=dice.order == "highest first")
        dropped = [place for place, die in enumerate(pool) if not die.kept]
        self.thrown.append((dice, sides, [die.value for die in pool], dropped))
        texts = [
            die.text + _mark(dice, die.value) if die.kept else _strike(die.text) for die in pool
        ]
        return sum(
            dice.score(die.value) for die in pool if die.kept
        ), f"{name} ({', '.join(texts)})"

    def _sized(self, dice: Dice) -> tuple[int, int, str]:
        """Roll for the number of dice or of sides, where that is itself a roll."""
        (many, many_text), (sides, sides_text) = (
            (size, str(size)) if isinstance(size, int) else self.evaluate(size)
            for size in (dice.many, dice.sides)
        )
        name = many_text + ("" if isinstance(dice.sides, int) else f"d{sides_text}") + dice.text
        return math.floor(many), math.floor(sides), name

    def _draw(self, dice: Dice, sides: int, many: int) -> list[int]:
        self._left -= many
        if self._left < 0:
            raise DiceError(f"The dice ran on past {MAX_DICE:,}, so the roll is void.", dice.at)
        faces = self._handful(sides, many)
        return [face - 2 for face in faces] if dice.fudge else faces

    def _modify(
        self, dice: Dice, sides: int, pool: list[_Die], modifier: Keep | Reroll | Explode | Clamp
    ) -> list[_Die]:
        live = [die for die in pool if die.kept]
        faces = dice.faces(sides)
        if isinstance(modifier, Keep):
            live.sort(key=lambda die: die.value)
            start, stop = modifier.narrow(0, len(live))
            for die in live[:start] + live[stop:]:
                die.kept = False
        elif isinstance(modifier, Clamp):
            for die in live:
                if (value := modifier.apply(die.value)) != die.value:
                    die.value = value
                    die.text = f"{die.text}→{value}"
        elif isinstance(modifier, Reroll):
            for die in live:
                old: list[str] = []
                while fires(modifier.on, die.value, faces) and not (
                    old and modifier.mode == "once"
                ):
                    old.append(die.text)
                    (die.value,) = self._draw(dice, sides, 1)
                    die.text = str(die.value)
                if old:
                    die.text = f"{_strike(' '.join(old))}↻{die.text}"
        else:
            return [new for die in pool for new in self._explode(dice, sides, die, modifier)]
        return pool

    def _explode(self, dice: Dice, sides: int, die: _Die, explode: Explode) -> list[_Die]:
        chain = [die]
        face = die.value
        faces = dice.faces(sides)
        while die.kept and fires(explode.on, face, faces):
            chain[-1].text += "!"
            (face,) = self._draw(dice, sides, 1)
            value = face - (explode.mode == "penetrate")
            chain.append(_Die(value, str(value)))
            if explode.mode == "once":
                break
        if explode.mode == "compound" and len(chain) > 1:
            return [_Die(sum(each.value for each in chain), "+".join(each.text for each in chain))]
        return chain


def _keep_and_score(
    pool: Pool, values: list[Value], texts: list[str]
) -> tuple[Value, str, list[int]]:
    order = sorted(range(len(values)), key=values.__getitem__)
    start = 0
    stop = len(values)
    for keep in pool.modifiers:
        assert isinstance(keep, Keep)
        start, stop = keep.narrow(start, stop)
    dropped = order[:start] + order[stop:]
    for index in dropped:
        texts[index] = _strike(texts[index])
        values[index] = 0
    if pool.success is not None:
        for index in order[start:stop]:
            texts[index] += _mark(pool, values[index])
            values[index] = pool.score(values[index])
    return sum(values), ", ".join(texts), dropped


def _strike(text: str) -> str:
    return STRUCK + text.replace(STRUCK, "") + STRUCK


def _mark(pool: Pool, value: Value) -> str:
    return "" if pool.success is None else ("", "✓", "✗")[int(pool.score(value))]
