"""Matching typed names against those that the typist may see."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import TypeVar

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from bot.rules.cards import tag
from bot.rules.errors import RuleError, stale
from bot.rules.text import fold, listed, quoted, skip, split_last, stats_in, tidy, whole_numbers

T = TypeVar("T")

_DIGITS = re.compile("[0-9]+")
_IN_QUOTES = re.compile('["“„]([^"“”]+)["”“]')


def exact(typed: str, names: Iterable[str]) -> str | None:
    key = fold(typed)
    return next((name for name in names if fold(name) == key), None)


def distinct(names: Iterable[str]) -> list[str]:
    """Each name once, as it was first spelt."""
    found: dict[str, str] = {}
    for name in names:
        found.setdefault(fold(name), name)
    return list(found.values())


def numbered(things: Iterable[tuple[str, T]]) -> dict[str, T]:
    """By name, for things whose names can repeat. A repeat is told apart by its place."""
    found: dict[str, T] = {}
    seen: set[str] = set()
    for name, thing in things:
        found[f"{name} #{len(found) + 1}" if fold(name) in seen else name] = thing
        seen.add(fold(name))
    return found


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
    alike = [name for name in choices if len(choices) > 8 and fold(name)[:2] == key[:2]]
    if near := _near(typed, list(choices)) or alike:
        raise RuleError(f"{missing} Did you mean {listed(near[:3], 'or')}?")
    if choices:
        raise RuleError(f"{missing} Choose {listed(choices, 'or')}.")
    raise RuleError(f"{missing} There is none to choose from yet.")


def pick_name(typed: str, names: Iterable[T], what: str) -> T:
    return pick(typed, {str(name): name for name in names}, what)


def pick_open(typed: str, names: Iterable[str]) -> str | None:
    """As `pick_name`, for a list that takes new names: None if `typed` starts no known one."""
    key = fold(typed)
    starts = [name for name in names if key and fold(name).startswith(key)]
    return pick_name(typed, starts, "name") if starts else None


def ratings_among(
    typed: str | None, names: Sequence[T], what: str, skipped: list[str] | None = None
) -> dict[T, int]:
    """A typed list such as `Str 5, Will 3`, of ratings that the game has named."""
    found: dict[T, int] = {}
    reading = stats_in(typed, "A name", skipped)
    for start, value in whole_numbers(reading, skipped).items():
        try:
            name = pick_name(start, names, what)
        except RuleError as unknown:
            # A slip in one of the game's own names would leave it at its default.
            slip = misspelt(start, map(str, names))
            skip(reading, f"{start} {value}", None if slip else skipped, str(unknown))
            continue
        if name in found:
            raise RuleError(f"{str(name).title()} is there twice. Give it once.")
        found[name] = value
    if reading.stats and not found:
        raise RuleError(f"That names no {what}. Give {listed(map(str, names), 'or')}.")
    return found


def untag(key: str, names: Iterable[str], what: str) -> str:
    """The name on a sheet for which a button or menu carries `cards.tag`."""
    for name in names:
        if tag(name) == key:
            return name
    raise stale(f"That {what} is no longer on the sheet.")


def rated_suggestions(typed: str, names: Iterable[str], values: Sequence[int]) -> list[str]:
    """What may end a list such as `Sneak 3, Ch`, for `desk.suggest` with `many`."""
    earlier, last = split_last(typed)
    # The number just typed must be on offer, or Enter would swap it.
    if last.rstrip()[-1:].isdigit():
        return [tidy(last)]
    used = {fold(item).rstrip("0123456789").rstrip(":=+-") for item in earlier}
    return [f"{name} {value}" for name in names if fold(name) not in used for value in values]


def ranked(typed: str, names: Iterable[str]) -> list[str]:
    """The names worth suggesting, best first."""
    key = fold(typed)
    folded = {name: fold(name) for name in names}
    found = [name for name, form in folded.items() if key in form]
    found.sort(key=lambda name: (folded[name] != key, not folded[name].startswith(key)))
    return found or _near(typed, list(folded))


def misspelt(typed: str, names: Iterable[str]) -> str | None:
    """For a list that takes new names: a known one that `typed` starts, or is a slip away from."""
    key = fold(typed)
    slips = 0 if len(key) < 4 else 1 if len(key) < 9 else 2

    def is_near(known: str) -> bool:
        # Slot 1 and Slot 2 differ on purpose.
        if _DIGITS.findall(key) != _DIGITS.findall(known):
            return False
        return (len(key) > 1 and known.startswith(key)) or OSA.distance(key, known) <= slips

    return next((name for name in names if is_near(fold(name))), None)


def known_or_new(typed: str, names: Iterable[str]) -> str:
    """The known name that is typed, or else a new one. A near miss is asked about."""
    typed = tidy(typed)
    names = list(names)
    if known := exact(typed, names):
        return known
    if in_quotes := _IN_QUOTES.fullmatch(typed):
        return exact(in_quotes[1], names) or in_quotes[1]
    if meant := misspelt(typed, names):
        raise RuleError(f"Did you mean {meant}? For a new one, type it in quotes: {quoted(typed)}.")
    return typed


def with_known_names(
    rated: Mapping[str, T], names: Collection[str], *, but: Collection[str] = ()
) -> dict[str, T]:
    """`known_or_new`, for each item of a typed list. Those in `but` are taken as typed."""
    found: dict[str, T] = {}
    for typed, value in rated.items():
        name = typed if exact(typed, but) else known_or_new(typed, names)
        if exact(name, found):
            raise RuleError(f"{quoted(name)} is there twice. Give it once.")
        found[name] = value
    return found


def _near(typed: str, names: list[str]) -> list[str]:
    matches = process.extract(
        typed, names, scorer=fuzz.ratio, processor=fold, score_cutoff=60, limit=None
    )
    return [name for name, _score, _index in matches]
