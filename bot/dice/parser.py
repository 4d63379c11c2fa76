"""The dice language, from text to tree. What looks like dice is never taken for a label."""

import re
import string
from fractions import Fraction

from bot.dice import modifiers
from bot.dice.arithmetic import OF_ONE, OF_SEVERAL
from bot.dice.modifiers import COMPARISON, whole
from bot.dice.tree import (
    MAX_DEPTH,
    MAX_LENGTH,
    MAX_ROLLS,
    Binary,
    Call,
    Dice,
    DiceError,
    Expression,
    Group,
    Node,
    Number,
    Part,
    Pool,
)

# One character for one, so that a place in the result is the same place in what was typed.
_PLAIN = str.maketrans(
    string.ascii_uppercase + "−–—×✕÷\u00a0\u202f\u2009\t\n",
    string.ascii_lowercase + "---**/     ",
)

_STARTS = r"[-+({]|[0-9]*d[0-9%f(]|(?:floor|ceil|round|abs|min|max)\("
_REPEAT = re.compile(rf" *([0-9]+)(?: *# *(?={_STARTS})|#(?=[0-9])|x +| +(?=[0-9]+d[0-9%f(]|\{{))")
_OPERAND = re.compile(
    r" *(?:([0-9]*)d([0-9]+|%|f|(?=\())|([0-9]*\.[0-9]+|[0-9]+)|([-+][-+ ]*)|([a-z]*)([({]))"
)
_SIDES = re.compile(r"d([0-9]+|%|f|(?=\())")
_OPERATOR = re.compile(r" *([-+*/%])")
_TAG = re.compile(r" *\[([^\[\]]*)(\]?)")
_NEXT = re.compile(r" *(.?)", re.DOTALL)
_TARGET = re.compile(rf" *({COMPARISON}) *(-?[0-9]+)?")
_ADVANTAGE = re.compile(r" +(adv|dis)(?=[ <>=≤≥;#]|$)")
_WORDS = re.compile(r"[^;#]*")
_LATE_ADVANTAGE = re.compile(
    r"(?<![^ ])(?:(adv|dis)(?![^ ])|(adv|disadv)antage *$)|^ *(adv|disadv)antage\b"
)
_DICE_LIKE = re.compile(
    r"(?<![a-z])[0-9]*d(?:[0-9%]|f\b)|^ *[0-9.,)\]}<>=≤≥^]|[+*/<>=≤≥] *[-0-9(]|(?<= )- *[0-9]"
    r"|(?<= )(?:k[hl]?|d[hl]|p[hl]|r[or]|i[er]|x)[0-9]"
)
_ONLY_DICE = re.compile(r" *\[?[0-9]*d[0-9%f][-+*/0-9d ]*")
_NEVER_MODIFIED = frozenset(["", "+", "-", "*", "/", ")", ",", ";"])


def parse(typed: str) -> Expression:
    if len(typed) > MAX_LENGTH:
        raise DiceError(f"A roll takes up to {MAX_LENGTH} characters; that has {len(typed):,}.")
    return _Parser(typed).expression()


class _Parser:
    __slots__ = ("at", "depth", "pools", "text", "typed")

    def __init__(self, typed: str) -> None:
        self.typed = typed
        self.text = (
            typed.lower() if typed.isascii() and typed.isprintable() else typed.translate(_PLAIN)
        )
        self.at = self.depth = 0
        self.pools: list[Pool] = []

    def expression(self) -> Expression:
        text, parts, rolls = self.text, [], 0
        while True:
            start = self.at
            parts.append(self._part())
            rolls += parts[-1].repeats
            if not 0 < rolls <= MAX_ROLLS or not parts[-1].repeats:
                raise DiceError(f"One command makes from 1 to {MAX_ROLLS} rolls.", start)
            if text[self.at : self.at + 1] != ";" or not text[self.at + 1 :].strip():
                return Expression(parts, self.typed[self.at + 1 :].strip(), self.pools)
            self.at += 1

    def _part(self) -> Part:
        text, repeats, first_pool = self.text, 1, len(self.pools)
        if match := _REPEAT.match(text, self.at):
            repeats, self.at = int(match[1]), match.end()
        start = self.at
        part = Part(self._sum(), self.typed[start : self.at].strip(), repeats)
        if self.at < len(text):
            self._tail(part, self.pools[first_pool:])
        return part

    def _tail(self, part: Part, pools: list[Pool]) -> None:
        """Advantage, a target and a label, each of which may be missing."""
        text = self.text
        if match := _ADVANTAGE.match(text, self.at):
            _give_advantage(part, pools, match[1], match.start(1))
            self.at = match.end()
        if match := _TARGET.match(text, self.at):
            if match[2] is None:
                raise DiceError("A target is a whole number: 1d20+4 >= 15.", match.end())
            part.target = modifiers.sign_of(match[1]), whole(match[2], match.start(2))
            self.at = match.end()
        match = _WORDS.match(text, self.at)
        assert match is not None
        start, words, self.at = self.at, match[0], match.end()
        if words[:1].strip():
            raise DiceError("I can't read that. For a label, put a space before it.", start)
        if odd := _DICE_LIKE.search(words):
            raise DiceError(
                "That looks like dice. Join it on with + or ;, or put # before a label.",
                start + odd.start() + len(odd[0]) - len(odd[0].lstrip()),
            )
        label = self.typed[start : self.at]
        if (late := _LATE_ADVANTAGE.search(words)) and (late[1] or _lone_d20(pools)):
            _give_advantage(part, pools, late[1] or late[2] or late[3], start + late.start())
            label = label[: late.start()] + label[late.end() :] if late[1] else label
        part.label = " ".join(label.split())

    def _sum(self) -> Node:
        """Terms joined by + and -, of factors joined by * / and %."""
        text = self.text
        total: Binary | None = None
        term = self._operand()
        while self.at < len(text) and (match := _OPERATOR.match(text, self.at)):
            sign, self.at = match[1], match.end()
            right = self._operand()
            if sign in "+-":
                if total:
                    total.right, term = term, total
                total, term = Binary(sign, term, right, match.start(1)), right
            else:
                term = Binary(sign, term, right, match.start(1))
        if total:
            total.right = term
        return total or term

    def _operand(self) -> Node:
        text = self.text
        match = _OPERAND.match(text, self.at)
        if match is None:
            raise DiceError("I expected dice or a number there, as in 1d20+5.", self._peek()[1])
        many, sides, number, signs, name, bracket = match.groups()
        self.at = match.end()
        node: Node
        if sides is not None:
            start = match.start(1)
            node = self._dice(int(many) if many else 1, sides, start, start)
        elif number:
            start = match.start(3)
            if text[self.at : self.at + 1] == "d":
                raise DiceError("Dice are a whole number, d, and the sides: 3d6.", self.at)
            value = Fraction(number) if "." in number else whole(number, start)
            node = Number(value, number)
        elif signs:
            inner = self._operand()
            return Call("-", [inner], "-", "") if signs.count("-") % 2 else inner
        else:
            node = self._bracketed(name, bracket, match.start(5))
        return self._tagged(node) if "[" in text else node

    def _dice(self, many: int | Node, typed_sides: str, start: int, shown_from: int) -> Dice:
        dice = Dice(start, "", (), None, None, many)
        if typed_sides == "f":
            dice.sides, dice.fudge = 3, True
        elif typed_sides:
            dice.sides = 100 if typed_sides == "%" else int(typed_sides)
        else:
            self.at += 1
            dice.sides = Call("", self._items(")", most=1), "(", ")")
            shown_from = self.at
        self._modify(dice, shown_from)
        return dice

    def _modify(self, pool: Pool, shown_from: int) -> None:
        text = self.text
        if text[self.at : self.at + 1] not in _NEVER_MODIFIED:
            self.at = modifiers.read(pool, text, self.at)
        pool.text = text[shown_from : self.at]
        self.pools.append(pool)

    def _bracketed(self, name: str, bracket: str, start: int) -> Node:
        if name and (bracket == "{" or (name not in OF_ONE and name not in OF_SEVERAL)):
            raise DiceError("The functions are floor, ceil, round, abs, min and max.", start)
        items = self._items(
            ")" if bracket == "(" else "}", most=1 if name and name in OF_ONE else None
        )
        if name:
            return Call(name, items, f"{name}(", ")")
        if len(items) > 1:
            group = Group(start, items=items)
            self._modify(group, self.at)
            return group
        node = Call("", items, "(", ")")
        if bracket == "(" and (sides := _SIDES.match(self.text, self.at)):
            self.at = sides.end()
            return self._dice(node, sides[1], start, sides.start())
        if bracket == "{" and _TARGET.match(self.text, self.at) and self.text[self.at] != " ":
            raise DiceError("To count dice write 3d6>4; to test the total, add a space.", self.at)
        return node

    def _items(self, closer: str, most: int | None) -> list[Node]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise DiceError(f"Brackets go up to {MAX_DEPTH} deep.", self.at - 1)
        items = [self._sum()]
        while True:
            char, at = self._peek()
            self.at = at + 1
            if char == closer:
                self.depth -= 1
                return items
            if char != "," or len(items) == most:
                raise DiceError(f"I expected {closer} there.", at)
            items.append(self._sum())

    def _tagged(self, node: Node) -> Node:
        if match := _TAG.match(self.text, self.at):
            if not match[2]:
                raise DiceError("That label needs its closing ].", match.end())
            if _ONLY_DICE.fullmatch(match[1]):
                raise DiceError(
                    "Square brackets hold a label. Put dice in round ones.", match.start(1)
                )
            self.at = match.end()
            return Call("", [node], "", f" [{self.typed[match.start(1) : match.end(1)]}]")
        return node

    def _peek(self) -> tuple[str, int]:
        match = _NEXT.match(self.text, self.at)
        assert match is not None
        return match[1], match.start(1)


def _lone_d20(pools: list[Pool]) -> Dice | None:
    return next((p for p in pools if isinstance(p, Dice) and (p.many, p.sides) == (1, 20)), None)


def _give_advantage(part: Part, pools: list[Pool], word: str, at: int) -> None:
    dice = _lone_d20(pools)
    if dice is None:
        raise DiceError("Advantage needs a single d20. For other dice, write 2d8kh1 or 2d8kl1.", at)
    modifiers.advantage(dice, word)
    dice.text += f" {word[:3]}"
    part.text += f" {word[:3]}"
