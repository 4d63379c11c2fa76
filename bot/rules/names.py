"""Matching typed names against those that the typist may see."""

import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from rapidfuzz import fuzz, process

from bot.rules.errors import RuleError
from bot.rules.text import listed, quoted

T = TypeVar("T")

_PHONE_SIGNS = str.maketrans("‘’‚‛ʼ´“”„‐‑–—−×", "''''''\"\"\"-----x")


def fold(name: str) -> str:
    """The form in which names are compared: no case, spacing or curly quotes."""
    return "".join(unicodedata.normalize("NFKC", name.translate(_PHONE_SIGNS)).casefold().split())


def exact(typed: str, names: Iterable[str]) -> str | None:
    key = fold(typed)
    return next((name for name in names if fold(name) == key), None)


def pick(typed: str, choices: Mapping[str, T], what: str) -> T:
    """The one choice that `typed` names. An exact match beats a prefix; nothing is guessed."""
    if (name := exact(typed, choices)) is not None:
        return choices[name]
    key = fold(typed)
    starts = [name for name in choices if key and fold(name).startswith(key)]
    if len(starts) == 1:
        return choices[starts[0]]
    if starts:
        raise RuleError(f"{quoted(typed)} could be {listed(starts, 'or')}. Type more of the name.")
    missing = f"There is no {what} called {quoted(typed)}."
    if near := _near(typed, list(choices)):
        raise RuleError(f"{missing} Did you mean {listed(near[:3], 'or')}?")
    if choices:
        raise RuleError(f"{missing} Choose {listed(choices, 'or')}.")
    raise RuleError(f"{missing} There is none to choose from yet.")


def pick_name(typed: str, names: Iterable[T], what: str) -> T:
    return pick(typed, {str(name): name for name in names}, what)


def ranked(typed: str, names: Iterable[str]) -> list[str]:
    """The names worth suggesting, best first."""
    key = fold(typed)
    folded = {name: fold(name) for name in names}
    found = [name for name, form in folded.items() if key in form]
    found.sort(key=lambda name: (folded[name] != key, not folded[name].startswith(key)))
    return found or _near(typed, list(folded))


def _near(typed: str, names: list[str]) -> list[str]:
    matches = process.extract(
        typed, names, scorer=fuzz.ratio, processor=fold, score_cutoff=60, limit=None
    )
    return [name for name, _score, _index in matches]
