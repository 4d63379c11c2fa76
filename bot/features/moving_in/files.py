"""Reading a Tupperbox or PluralKit export.

Such a file can describe real people. Only each one's name, picture and brackets leave this module.
"""

import io
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.core.storage import character_files, exports, files, foreign
from bot.features.posts import brackets
from bot.rules import editing
from bot.rules.errors import RuleError
from bot.rules.game import games
from bot.rules.handles import Brought
from bot.rules.model import NAME_LIMIT
from bot.rules.text import clip, named, tidy

FILE_LIMIT = 25 * 2**20
SHEET_FILE_LIMIT = 10 * 2**20
PERSON_LIMIT = 5000
BRACKET_LIMIT = 5
"""For one of them."""

_SOURCES = {"tuppers": "Tupperbox", "members": "PluralKit"}
_LONG_LISTS = ("switches", "groups")
_NEITHER = (
    "That file isn't a Tablekeep export, and lists nobody as Tupperbox's and PluralKit's do. To "
    "bring a sheet from elsewhere, paste it into Join."
)


@dataclass(slots=True)
class Person:
    name: str
    portrait: str | None = None
    brackets: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    """What can't come with them, and why."""


@dataclass(frozen=True, slots=True)
class Export:
    source: str
    people: list[Person]


class _Tag(BaseModel):
    prefix: str | None = None
    suffix: str | None = None


class _Member(BaseModel):
    """Of either bot. Any other key is dropped."""

    name: str
    nick: str | None = None
    display_name: str | None = None
    avatar_url: str | None = None
    webhook_avatar_url: str | None = None
    brackets: list[str] | None = None
    proxy_tags: list[_Tag] | None = None
    prefix: str | None = None
    suffix: str | None = None


def read_any(content: bytes, game: str) -> Export | Brought | str:
    """Another bot's export, a sheet that the game reads, or the text of one of our characters."""
    people: list[Person] = []
    keys: dict[str, Any] = {}
    for key, value in files.pieces(io.BytesIO(content), FILE_LIMIT, [*_SOURCES, *_LONG_LISTS]):
        if key == "tablekeep":
            break
        keys[key] = None
        if key in _SOURCES:
            people.append(_person(value, f"{key}.{len(people) + 1}."))
        if len(people) > PERSON_LIMIT:
            raise RuleError(f"That file lists over {PERSON_LIMIT:,} people. Export fewer.")
    else:
        if people:
            return Export(next(_SOURCES[key] for key in _SOURCES if key in keys), people)
        if len(content) <= SHEET_FILE_LIMIT:
            document = dict(files.pieces(io.BytesIO(content), SHEET_FILE_LIMIT))
            if brought := games()[game].read_sheet(document):
                return brought
        raise RuleError(foreign.by_keys(keys) or _NEITHER)
    return character_files.read_character(content)


def _person(listed: Any, where: str) -> Person:
    try:
        member = _Member.model_validate(listed)
    except ValidationError as error:
        raise exports.damaged(error, where) from None
    person = Person("Unnamed")
    for name in (member.name, member.nick, member.display_name):
        with suppress(RuleError):
            person.name = named(clip(tidy(name or ""), NAME_LIMIT))
    if link := member.webhook_avatar_url or member.avatar_url:
        try:
            person.portrait = editing.portrait_link(link)
        except RuleError:
            person.skipped.append("Their picture isn't an https link.")
    pairs = _pairs(member)
    for prefix, suffix in pairs[:BRACKET_LIMIT]:
        try:
            person.brackets.append(brackets.stored(prefix, suffix))
        except RuleError as refusal:
            person.skipped.append(f"{clip(tidy(f'{prefix}text{suffix}'), 40)}: {refusal}")
    if pairs[BRACKET_LIMIT:]:
        person.skipped.append(f"Only their first {BRACKET_LIMIT} brackets come.")
    return person


def _pairs(member: _Member) -> list[tuple[str, str]]:
    flat = member.brackets or []
    tags = member.proxy_tags or [_Tag(prefix=member.prefix, suffix=member.suffix)]
    found = list(zip_longest(flat[::2], flat[1::2], fillvalue=""))
    found += [(each.prefix or "", each.suffix or "") for each in tags]
    return [pair for pair in found if any(pair)]
