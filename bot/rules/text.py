"""Cleaning, limiting and phrasing what people type."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT

T = TypeVar("T")

WHY_LIMIT = 200

# Controls, lone surrogates, and the marks that reverse the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_RATED = re.compile(r"(.*?[^\d\s:=+−–-]|.*?\d(?=[ :=])) ?[:=]? ?([-−–+]?[0-9]{1,9})")
_SEPARATORS = re.compile(r"[,;\r\n]")
_PHONE_SIGNS = str.maketrans("‘’‚‛ʼ´“”„‐‑–—−×", "''''''\"\"\"-----x")


def fold(name: str) -> str:
    """The form in which names are compared: no case, spacing or curly quotes."""
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name.translate(_PHONE_SIGNS))
    return "".join(name.casefold().split())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def tidy(text: str) -> str:
    """One printable line with single spaces."""
    return " ".join(printable(text).split())


def limited(text: str | None, what: str, limit: int = WHY_LIMIT) -> str:
    text = tidy(text or "")
    if len(text) > limit:
        raise RuleError(f"{what} takes up to {limit} characters; that has {len(text)}. Shorten it.")
    return text


def paragraphs(text: str | None, what: str, limit: int) -> str:
    """As `limited`, for a box of several lines, which it keeps."""
    kept = "\n".join(filter(None, map(tidy, (text or "").splitlines())))
    limited(kept, what, limit)
    return kept


def named(text: str, what: str = "A name") -> str:
    name = limited(text, what, NAME_LIMIT)
    if not any(unicodedata.category(char)[0] in "LNPS" for char in name):
        raise RuleError(f"{what} can't be blank. Type at least one letter.")
    return name


def list_name(text: str, what: str = "A name") -> str:
    """A name that can be typed as one item of a list."""
    name = named(text, what)
    if _SEPARATORS.search(name):
        raise RuleError(f"{what} can't hold a comma or semicolon, since those separate names.")
    return name


def rated_name(text: str, what: str = "A name") -> str:
    """A name that `ratings` can read back, as an Edit form needs."""
    name = _one_item(list_name(text, what))
    match = _RATED.fullmatch(f"{name} 1")
    if match is None or match[1] != name:
        raise RuleError(
            f"{what} can't end in {quoted(name[-1])}, which would read as part of its number. "
            "Leave that out."
        )
    return name


def _one_item(name: str) -> str:
    if inner := re.search(r" [-+]?[0-9]{1,2}(?= \D)", name):
        raise RuleError(f"Put a comma after {quoted(name[: inner.end()])}, or join up the name.")
    return name


def within(number: int, what: str, low: int, high: int) -> int:
    if not low <= number <= high:
        raise RuleError(f"{what} must be from {low:,} to {high:,}, not {number:,}.")
    return number


def split_list(text: str | None) -> list[str]:
    return [item for part in _SEPARATORS.split(text or "") if (item := tidy(part))]


def split_last(text: str) -> tuple[list[str], str]:
    """For autocomplete: a list's finished items, and the one that is being typed."""
    last = _SEPARATORS.split(text)[-1]
    return split_list(text.removesuffix(last)), last


def ratings(text: str | None, what: str, most: int) -> dict[str, int]:
    """A typed list such as `Sneak 3, Charm: 2`."""
    found: dict[str, int] = {}
    for item in split_list(text):
        match = _RATED.fullmatch(item)
        if match is None:
            raise RuleError(f"I can't read {quoted(item)}. Write a name, then a number: Sneak 3.")
        name = _one_item(named(match[1], what))
        if fold(name) in map(fold, found):
            raise RuleError(f"{quoted(name)} is there twice. Give it once.")
        found[name] = int(re.sub("[−–]", "-", match[2]))
        if len(found) > most:
            raise RuleError(f"That list takes up to {most} items. Leave some out.")
    return found


def ratings_within(text: str | None, what: str, most: int, low: int, high: int) -> dict[str, int]:
    found = ratings(text, what, most)
    return {name: within(value, name, low, high) for name, value in found.items()}


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quoted(text: str) -> str:
    """What someone typed, safe to repeat in a refusal at any length."""
    return f"“{clip(tidy(text), NAME_LIMIT)}”"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def counted_dice(number: int) -> str:
    return counted(number, "die", "dice")


def listed(names: Iterable[str], last: str = "and", most: int = 8) -> str:
    items = list(names)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def joined(*parts: str | None, by: str = " · ") -> str:
    """The parts that aren't blank, on one line."""
    return by.join(part for part in parts if part)


def those_true(facts: Mapping[T, object]) -> list[T]:
    """Of `{"hidden": character.hidden, ...}`, the keys that apply."""
    return [key for key, holds in facts.items() if holds]


def bracketed(text: str, aside: str) -> str:
    return f"{text} ({aside})" if aside else text


def sentence(text: str) -> str:
    """With a capital first, and the names in it left as they are."""
    return text[:1].upper() + text[1:]


def percent(chance: Fraction, places: int = 0, *, article: bool = False) -> str:
    """Never rounded to 0% or 100% unless it is so."""
    scale = 10**places
    steps, edge = math.floor(chance * 100 * scale + Fraction(1, 2)), ""
    if steps == 0 and chance > 0:
        steps, edge = 1, "under "
    elif steps == 100 * scale and chance < 1:
        steps, edge = steps - 1, "over "
    figure = f"{steps / scale:.{places}f}%"
    if article:
        figure = f"an {figure}" if figure[0] == "8" or steps // scale in (11, 18) else f"a {figure}"
    return edge + figure
