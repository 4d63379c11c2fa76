"""What is found in a sheet, and what a value looks like."""

import re
from dataclasses import dataclass, field

from bot.dice import limits
from bot.dice.named import WORD, Names
from bot.dice.parser import parse
from bot.dice.tree import DiceError

MODIFIER = " mod"
"""`STR 8 (-1)` gives STR, and STR mod."""
SAVE = " save"
DAMAGE = " damage"
"""`Bite +4 (1d6)` gives Bite, which is `1d20+4`, and Bite damage."""

_DICE = r"(?!(?-i:DF) [-+]?[0-9])[0-9]*d(?:[0-9]+|%|f\b)[\w!<>=]*"
_TERM = rf"(?:{_DICE}|[0-9]+|@{WORD})"
VALUE = re.compile(
    rf"(?<![^\s:=])(?:(?:[0-9]+[-+*]|[-+])?(?:{_DICE}|@{WORD})(?: ?[-+*/] ?{_TERM}){{0,12}}"
    r"|[-+]?[0-9]+(?: ?/ ?[0-9]+)?)"
    r"(?:[.,][0-9]+)*%?(?:['″\"]| ?(?:ft|feet|lbs?|kg)\b\.?)?"
    r"(?: ?\((?P<aside>[^()]*)\))?\.?(?!\S)",
    re.I,
)
SIGNED = re.compile(r"[-+][0-9]{1,3}")


@dataclass(slots=True)
class Stat:
    name: str
    value: int | str
    """A number, or dice."""
    typed: str
    left: int | None = None
    """The 7 of `HP 7/12`, whose value is 12."""
    modifier: int | None = None


@dataclass(slots=True)
class Reading:
    stats: list[Stat] = field(default_factory=list)
    attacks: list[Stat] = field(default_factory=list)
    """These are also the last of `stats`."""
    skipped: list[str] = field(default_factory=list)
    pasted: bool = False
    """It is more than a typed list, so some of it is expected not to be stats."""


def is_dice(text: str) -> bool:
    """One roll and nothing else, which may read other stats."""
    try:
        expression = limits.checked(parse(text, Names(lambda _name: 2)))
    except DiceError:
        return False
    part = expression.parts[0]
    return part.text == text and not part.target and bool(expression.pools or "@" in text)


def modifier_of(score: int) -> int:
    """In fifth edition and its kin."""
    return (score - 10) // 2
