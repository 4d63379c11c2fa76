"""What a library holds, its limits, and its file."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple, Protocol, get_args

from pydantic import Field

from bot.core.storage import exports, files, formats
from bot.core.storage.character_files import CHARACTER_SIZE_LIMIT, CharacterFile
from bot.features.oracles.oracles import Oracle
from bot.rules.errors import RuleError
from bot.rules.model import Model, Name
from bot.rules.text import fold, named

Kind = Literal["opponent", "voice", "oracle", "ruleset", "setup"]
KINDS: tuple[Kind, ...] = get_args(Kind)
WORDS: dict[str, str] = {
    "opponent": "opponent",
    "voice": "voice",
    "oracle": "random table",
    "ruleset": "ruleset",
    "setup": "set-up",
}

KIND_LIMIT = 200
SIZE_LIMIT = 8 * 2**20
"""Of all their bodies, so that a library always fits in one file that Discord accepts."""
FILE_LIMIT = 25 * 2**20


class Voice(Model):
    portrait: str | None = None


class Rules(Model):
    text: str = Field(max_length=CHARACTER_SIZE_LIMIT)


class SetUp(Model):
    settings: dict[str, int | str]
    of_the_game: dict[str, Any] = Field(default_factory=dict)
    of_features: dict[str, dict[str, Any]] = Field(default_factory=dict)


BODIES: dict[str, type[Model]] = {
    "opponent": CharacterFile,
    "voice": Voice,
    "oracle": Oracle,
    "ruleset": Rules,
    "setup": SetUp,
}


class Head(Protocol):
    """One without its body."""

    @property
    def id(self) -> int: ...
    @property
    def kind(self) -> str: ...
    @property
    def game(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def size(self) -> int: ...


class Saved(NamedTuple):
    kind: str
    game: str
    """Blank for what any game can use."""
    name: str
    body: str

    @property
    def id(self) -> int:
        """Saving another of the same kind, game and name replaces it."""
        digest = hashlib.sha256(f"{self.kind} {self.game} {fold(self.name)}".encode()).digest()
        return int.from_bytes(digest[:6]) + 1

    @property
    def size(self) -> int:
        return len(self.body.encode())


class _InAFile(Model):
    kind: Kind
    game: str = Field(default="", pattern="^[a-z0-9_]{0,32}$")
    name: Name
    body: dict[str, Any]


class LibraryFile(Model):
    tablekeep: Literal["library"]
    format: int = Field(ge=1)
    entries: list[_InAFile] = Field(max_length=KIND_LIMIT * len(KINDS))


def require_room(kept: Iterable[Head], new: Iterable[Head]) -> None:
    after = {each.id: each for each in (*kept, *new)}.values()
    for kind, count in Counter(each.kind for each in after).items():
        if count > KIND_LIMIT:
            raise RuleError(
                f"A library keeps up to {KIND_LIMIT} {WORDS[kind]}s. Remove some first."
            )
    if sum(each.size for each in after) > SIZE_LIMIT:
        raise RuleError(f"A library takes up to {SIZE_LIMIT // 2**20} MiB. Remove some first.")


def document(saved: Iterable[Saved]) -> dict[str, Any]:
    entries = [each._asdict() | {"body": json.loads(each.body)} for each in saved]
    return {"tablekeep": "library", "format": formats.FORMAT, "entries": entries}


def read(content: bytes) -> list[Saved]:
    """Each is checked again, as any stranger's file is, when it is brought to a table."""
    file = exports.validated(LibraryFile, exports.opened(content, "library", FILE_LIMIT))
    found = []
    for each in file.entries:
        body = exports.validated(BODIES[each.kind], each.body, f"{each.name}: ")
        if isinstance(body, CharacterFile):
            files.require_size(len(body.model_dump_json()), CHARACTER_SIZE_LIMIT)
            body.npc = True
        game = each.game if each.kind in ("opponent", "setup") else ""
        found.append(Saved(each.kind, game, named(each.name), body.model_dump_json()))
    return found
