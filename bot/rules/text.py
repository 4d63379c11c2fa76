"""Cleaning, limiting and phrasing what people type."""

import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import TypeVar

from bot.rules import mentions, stat_blocks
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT

T = TypeVar("T")

WHY_LIMIT = 200
SHEET_LENGTH = 8000
SHEET_LINES = 300

# Controls, lone surrogates, and the marks that reverse the direction of the text after them.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_UNPRINTABLE_IN_ROWS = re.compile(rf"(?![\t\r\n]){_UNPRINTABLE.pattern}")
_SEPARATORS = re.compile(r"[,;\r\n]")
_PHONE_SIGNS = str.maketrans("‘’‚‛ʼ´“”„‐‑–—−×", "''''''\"\"\"-----x")


def fold(name: str) -> str:
    """The form in which names are compared: no case, spacing or curly quotes."""
    name = mentions.plain(name)
    if not name.isascii():
        name = unicodedata.normalize("NFKC", name.translate(_PHONE_SIGNS))
    return "".join(name.casefold().split())


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", mentions.plain(text))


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
    name = list_name(text, what)
    if name[-1] in "+-−–:=":
        raise RuleError(
            f"{what} can't end in {quoted(name[-1])}, which would read as part of its number. "
            "Leave that out."
        )
    if [(each.name, each.value) for each in stat_blocks.read(f"{name} 1").stats] != [(name, 1)]:
        raise RuleError(
            f"{what} can't be called {quoted(name)}, since part of that would read as its number. "
            "Put a comma after the number, or join up the name."
        )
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


def stats_in(text: str | None, what: str, skipped: list[str] | None) -> stat_blocks.Reading:
    """Each stat once. The rest of a pasted sheet goes to `skipped`; a typed list's is refused."""
    if len(text or "") > SHEET_LENGTH:
        raise RuleError(f"A list takes up to {SHEET_LENGTH:,} characters. Leave some out.")
    if len((text or "").splitlines()) > SHEET_LINES:
        raise RuleError(f"A list takes up to {SHEET_LINES} lines. Leave some out.")
    reading = stat_blocks.read(_UNPRINTABLE_IN_ROWS.sub(" ", text or ""))
    reading.pasted = reading.pasted and skipped is not None
    for item in reading.skipped:
        why = "Write a name, then a number, a whole one, and commas between: Sneak 3, Charm 2."
        skip(reading, item, skipped, f"I can't read {quoted(item)}. {why}")
    found: dict[str, stat_blocks.Stat] = {}
    for stat in reading.stats:
        stat.name = named(stat.name, what)
        if found.setdefault(fold(stat.name), stat) is not stat:
            skip(reading, stat.typed, skipped, f"{quoted(stat.name)} is there twice. Give it once.")
    reading.stats = list(found.values())
    return reading


def skip(reading: stat_blocks.Reading, item: str, skipped: list[str] | None, refusal: str) -> None:
    if skipped is None or not reading.pasted:
        raise RuleError(refusal)
    skipped.append(item)


def whole_numbers(reading: stat_blocks.Reading, skipped: list[str] | None) -> dict[str, int]:
    """For a game whose ratings have no dice, maximum or modifier."""
    found = {}
    for stat in reading.stats:
        refusal = f"I can't read {quoted(stat.typed)}. Give it one whole number: {stat.name} 3."
        if isinstance(stat.value, str) or stat.left not in (None, stat.value):
            skip(reading, stat.typed, skipped, refusal)
            continue
        if stat.modifier is not None:
            skip(reading, f"{stat.name} … ({stat.modifier:+})", skipped, refusal)
        found[stat.name] = stat.value
    return found


def ratings(
    text: str | None, what: str, most: int, skipped: list[str] | None = None
) -> dict[str, int]:
    """A typed list such as `Sneak 3, Charm: 2`. Give `act.skipped` to take a pasted sheet too."""
    found = whole_numbers(stats_in(text, what, skipped), skipped)
    if len(found) > most:
        raise RuleError(f"That list takes up to {most} items. Leave some out.")
    return found


def ratings_within(
    text: str | None, what: str, most: int, low: int, high: int, skipped: list[str] | None = None
) -> dict[str, int]:
    found = ratings(text, what, most, skipped)
    return {name: within(value, name, low, high) for name, value in found.items()}


def clip(text: str, limit: int) -> str:
    shown = mentions.plain(text)
    if len(shown) <= limit:
        return text
    return mentions.marked(shown[: limit - 1], mentions.positions(text)) + "…"


def quoted(text: str) -> str:
    """What someone typed, safe to repeat in a refusal at any length."""
    return f"“{clip(tidy(text), NAME_LIMIT)}”"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def counted_dice(number: int) -> str:
    return counted(number, "die", "dice")


def listed(names: Iterable[object], last: str = "and", most: int = 8) -> str:
    items = [str(name) for name in names]
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def joined(*parts: str | None, by: str = " · ") -> str:
    """The parts that aren't blank, on one line."""
    return by.join(part for part in parts if part)


def those_true(facts: Mapping[T, object]) -> list[T]:
    """Of `{"retired": character.retired, ...}`, the keys that apply."""
    return [key for key, holds in facts.items() if holds]


def bracketed(text: str, aside: str) -> str:
    return f"{text} ({aside})" if aside else text


def sentence(text: str) -> str:
    """With a capital first, and the names in it left as they are."""
    return text[:1].upper() + text[1:]


def percent(chance: Fraction, places: int = 0, *, article: bool = False) -> str:
    """Never rounded to 0% or 100% unless it is so."""
    scale = 10**places
    steps = math.floor(chance * 100 * scale + Fraction(1, 2))
    edge = ""
    if steps == 0 and chance > 0:
        steps = 1
        edge = "under "
    elif steps == 100 * scale and chance < 1:
        steps = steps - 1
        edge = "over "
    figure = f"{steps / scale:.{places}f}%"
    if article:
        figure = f"an {figure}" if figure[0] == "8" or steps // scale in (11, 18) else f"a {figure}"
    return edge + figure


_WITH_A_COUNT = re.compile(r"(.+?) [x×] ?([0-9]{1,9})")


def split_count(text: str) -> tuple[str, int | None]:
    """`Torch x3` is Torch and 3."""
    match = _WITH_A_COUNT.fullmatch(text)
    return (match[1], int(match[2])) if match else (text, None)


def length(text: str) -> int:
    """In UTF-16 units, the strictest way that Discord might count. An emoji is two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2
