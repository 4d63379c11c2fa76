"""Reading dice that may name macros and a character's stats."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress

from bot.dice import limits
from bot.dice.named import STAT, WORD, Names
from bot.dice.parser import parse
from bot.dice.tree import DiceError, Expression
from bot.rules.errors import RuleError
from bot.rules.names import pick, pick_name, ranked
from bot.rules.stat_blocks import DAMAGE, MODIFIER, SAVE
from bot.rules.text import clip, fold, listed

Stats = Mapping[str, int | str]
"""A stat is a number, or dice."""
ValueOf = Callable[[str], int | str]


def read(text: str, value_of: ValueOf, macros: Mapping[str, str]) -> Expression:
    try:
        if macros or "@" in text:
            by_key = {fold(name): dice for name, dice in macros.items()}
            return limits.checked(parse(text, Names(value_of, by_key, fold)))
        return limits.read(text)
    except DiceError as error:
        raise RuleError(error.pointing_into(text) + _meant(text, error, macros)) from None


def is_roll(text: str) -> bool:
    with suppress(DiceError):
        return bool(limits.read(text))
    return False


def any_stat(_name: str) -> int:
    """For checking a roll that is saved before it is known whose sheet it will read."""
    return 2


def noting(asked: list[str]) -> ValueOf:
    """As `any_stat`, adding each name to a list."""

    def value_of(name: str) -> int:
        asked.append(name)
        return any_stat(name)

    return value_of


def from_sheet(stats: Stats) -> ValueOf:
    def value_of(name: str) -> int | str:
        if not stats:
            raise RuleError(
                f"@{clip(name, 64)} reads your character's sheet, and here you have no stats."
            )
        name = _modifier_meant(name, stats) or name
        return pick(_plain(name), _choices(stats, name), "stat")

    return value_of


def with_modifiers_joined(text: str, stats: Stats) -> str:
    """In `@int mod`, the second word would otherwise be a label on the whole score."""

    def join(match: re.Match[str]) -> str:
        meant = _modifier_meant(match[0][1:], stats)
        return f"@{{{meant}}}" if meant else match[0]

    return re.sub(rf"@{WORD} mod\b", join, text, flags=re.I)


def _modifier_meant(typed: str, stats: Stats) -> str | None:
    """Intelligence mod, for `int mod` or `int_mod`, if only one score starts that way."""
    match = re.fullmatch(r"(.+)[ _]mod", typed, re.I)
    if match is None:
        return None
    scores = [name for name in stats if name + MODIFIER in stats]
    fitting = [name for name in scores if fold(name).startswith(fold(match[1]))]
    return fitting[0] + MODIFIER if len(fitting) == 1 else None


def scores_added(text: str, stats: Stats) -> list[str]:
    """The stats that a roll adds whole, though the sheet has a modifier for them."""
    typed = (each.strip("@{}") for each in re.findall(rf"\+ ?({STAT})", text))
    typed = (_modifier_meant(each, stats) or each for each in typed)
    names = {_plain(name): name for name in stats}
    added = (names[pick_name(_plain(each), _choices(stats, each), "stat")] for each in typed)
    return [name for name in dict.fromkeys(added) if name + MODIFIER in stats]


def has_stat(stats: Stats, typed: str) -> bool:
    return any(fold(_plain(name)).startswith(fold(_plain(typed))) for name in stats)


def _plain(name: str) -> str:
    return name.replace("_", "")


def _choices(stats: Stats, typed: str) -> dict[str, int | str]:
    """`@dex` means Dexterity, though Dexterity mod starts the same way."""

    def shadows(name: str) -> bool:
        score = name.removesuffix(MODIFIER).removesuffix(SAVE).removesuffix(DAMAGE)
        return score != name and score in stats and fold(score).startswith(fold(_plain(typed)))

    return {_plain(name): value for name, value in stats.items() if not shadows(name)}


def _meant(text: str, error: DiceError, macros: Mapping[str, str]) -> str:
    word = text[error.at or 0 :].lstrip("0123456789# ")
    for sign in "+*/;#)":
        word = word.partition(sign)[0]
    unknown = word[:1].isalpha() and not any(fold(word).startswith(fold(m)) for m in macros)
    near = ranked(word, macros) if unknown else []
    return f"\nDid you mean {listed(near[:3], 'or')}?" if near else ""
