"""A ruleset as a file, and as a table keeps it."""

import base64
import binascii
import copy
import re
import tomllib
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from bot.games.ruleset.language import checking, vocabulary
from bot.games.ruleset.language.faults import Fault, Faulty, Place
from bot.games.ruleset.language.formulas import key
from bot.games.ruleset.language.model import Rule, Ruleset
from bot.games.ruleset.language.vocabulary import Meaning
from bot.rules.errors import RuleError
from bot.rules.names import ranked
from bot.rules.text import clip, printable

SIZE_LIMIT = 128 * 2**10

# Reading a dotted key takes memory that grows with the square of its length.
_KEY_PARTS = 30
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_ENDLESS_KEY = re.compile(rf"(?:\.[ \t]*{_KEY_PART}[ \t]*){{{_KEY_PARTS}}}")

_MENDS = {
    "missing": "this is needed, and isn't there. Add it.",
    "string_pattern_mismatch": "a name can't be blank, or hold signs such as , ; @ [. Change it.",
}


@dataclass(frozen=True, slots=True)
class Book:
    """A ruleset that has been checked."""

    rules: Ruleset
    meanings: dict[str, Meaning]
    """By key."""
    doubts: tuple[Fault, ...] = ()
    """What a new file would be refused for."""


NONE = Book(Ruleset(title="Freeform", order="initiative"), {})


def packed(content: bytes) -> str:
    """Check a file. A table keeps its text compressed, so that every move's write stays small."""
    if len(content) > SIZE_LIMIT:
        raise RuleError(f"A ruleset takes up to {SIZE_LIMIT // 2**10} KiB. Shorten its texts.")
    try:
        text = content.decode("utf-8-sig")
    except UnicodeError:
        raise RuleError("That file isn't UTF-8 text. Save it as UTF-8.") from None
    kept = compressed(text)
    if doubts := book(kept).doubts:
        raise Faulty(text, doubts)
    return kept


def compressed(text: str) -> str:
    return base64.b64encode(zlib.compress(text.encode(), 9)).decode()


def text_of(kept: str) -> str:
    try:
        return zlib.decompressobj().decompress(base64.b64decode(kept), SIZE_LIMIT).decode()
    except (binascii.Error, zlib.error, ValueError):
        raise RuleError("Its ruleset is damaged. Load the ruleset again.") from None


@lru_cache(maxsize=128)
def book(kept: str) -> Book:
    if not kept:
        return NONE
    text = text_of(kept)
    if found := _ENDLESS_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise RuleError(f"Line {line} has a key of over {_KEY_PARTS} parts. Use fewer dots.")
    try:
        document = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise RuleError(_not_toml(text, error)) from None
    try:
        rules = Ruleset.model_validate(document)
    except ValidationError as error:
        raise Faulty(text, _of_shape(document, error)) from None
    faults = checking.faults(rules)
    if any(each.stops_play for each in faults):
        raise Faulty(text, faults)
    meanings = {key(name): meaning for name, meaning in vocabulary.meanings(rules)}
    return Book(rules, meanings, tuple(faults))


def _not_toml(text: str, error: Exception) -> str:
    at = re.search(r"line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else ""
    mend = "Put quotes around text and formulas, and around a name that has spaces."
    if re.search("[“”‘’]", line):
        mend = "If those curly quotes go around text, type straight ones."
    elif text.lstrip().startswith("{"):
        mend = "That looks like JSON. /ruleset export gives a TOML file to start from."
    elif "overwrite" in str(error) or "twice" in str(error):
        mend = "That name is there twice. Rename one."
    return f"That isn't TOML: {clip(str(error), 150)}. {clip(printable(line).strip(), 80)}\n{mend}"


def _of_shape(document: Any, error: ValidationError) -> list[Fault]:
    """With whatever else is wrong once the parts of the wrong shape are left out."""
    faults = _misfits(document, error)
    rest = copy.deepcopy(document)
    for fault in faults:
        _leave_out(rest, fault.place)
    with suppress(ValidationError):
        others = checking.faults(Ruleset.model_validate(rest))
        # One that lies beside a part that was left out may only be for the lack of it.
        parents = {each.place[:-1] for each in faults if each.place[1:]}
        faults += [e for e in others if not any(e.place[: len(p)] == p for p in parents)]
    return faults


def _misfits(document: Any, error: ValidationError) -> list[Fault]:
    """A value that could be of several types fails once for each. The deepest says most."""
    errors = {_place(document, e["loc"], e["type"]): e for e in reversed(error.errors()[:300])}
    deepest = [p for p in errors if not any(o != p and o[: len(p)] == p for o in errors)]
    found = []
    for place in deepest:
        first = errors[place]
        cause = _MENDS.get(first["type"], f"{first['msg']}. Change it to fit.")
        if first["type"] == "too_long":
            cause = f"that holds up to {first['ctx']['max_length']}. Leave some out."
        if first["type"] == "extra_forbidden":
            near = [each for each in ranked(place[-1], _KEYS) if each != place[-1]]
            mend = f"Did you mean {near[0]}?" if near else "Check which [heading] it is under."
            cause = f"a ruleset has no such key there. {mend}"
        found.append(Fault(place, cause))
    return found


def _leave_out(value: Any, place: Place) -> None:
    with suppress(LookupError, TypeError, ValueError):
        for step in place[:-1]:
            value = value[int(step) - 1] if isinstance(value, list) else value[step]
        del value[place[-1]]


def _place(value: Any, location: tuple[int | str, ...], kind: str) -> Place:
    """Without the names of types that pydantic puts among the keys. Lists count from 1."""
    found: list[str] = []
    for step in location:
        if isinstance(value, dict) and step in value:
            value = value[step]
            found = [*found, str(step)]
        elif isinstance(value, list) and isinstance(step, int):
            value = value[step]
            found = [*found, str(step + 1)]
    return (*found, str(location[-1])) if kind == "missing" else tuple(found)


def _every_field(model: type[Rule]) -> set[str]:
    return {*model.model_fields}.union(*map(_every_field, model.__subclasses__()))


_KEYS = sorted(_every_field(Rule))
