"""What rules show to people, as plain data. All text is raw: `bot.ui` escapes and fits it."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from bot.rules.model import Model

Tone = Literal["plain", "good", "great", "bad"]
Style = Literal["plain", "main", "danger"]
Arg = int | str

MENU_OPTIONS = 25


class Span(Model):
    """A piece of a line that is more than plain text."""

    style: Literal["bold", "strike", "code", "user", "time", "link"]
    text: str
    user: int | None = None


Line = str | list[str | Span]


def bold(text: str) -> Span:
    return Span(style="bold", text=text)


def struck(text: str) -> Span:
    return Span(style="strike", text=text)


def code(text: str) -> Span:
    return Span(style="code", text=text)


def person(user: int, name: str) -> Span:
    """A member by name. A mention in an embed would be a bare number on many phones."""
    return Span(style="user", text=name or "Someone", user=user)


def link(*ids: int | None) -> Span:
    """To a server's channel, or to a message in it."""
    return Span(style="link", text="/".join(map(str, ids)))


def moment(timestamp: int) -> Span:
    """Shows a time relative to the reader's own clock."""
    return Span(style="time", text=str(timestamp))


def section(heading: str, lines: Sequence[Line]) -> list[Line]:
    """A headed block, or nothing when it has no lines."""
    return ["", [bold(heading)], *lines] if lines else []


def tag(text: str) -> str:
    """A short stand-in for text that is too long or too free to go in an id."""
    return f"t{zlib.crc32(text.encode()):x}"


@dataclass(frozen=True, slots=True)
class Button:
    """`action` names a function that a cog has registered; `args` are passed to it."""

    label: str
    action: str
    args: tuple[Arg, ...] = ()
    style: Style = "plain"


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    hint: str = ""
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Menu:
    """A drop-down list. Its chosen values reach actions as `act.fields[key]`."""

    key: str
    prompt: str
    options: Sequence[Option]
    action: str
    args: tuple[Arg, ...] = ()
    many: bool = False


@dataclass(slots=True)
class Card:
    title: str
    lines: list[Line] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    tone: Tone = "plain"
    portrait: str | None = None
    footer: str = ""
    again: Button | None = None
    """The action that draws this card, through which a long one turns its pages."""
    public: bool = False
    file: tuple[str, bytes] | None = None
    """An attachment's name and content."""


@dataclass(frozen=True, slots=True)
class Question:
    key: str
    label: str
    limit: int
    example: str = ""
    value: str = ""
    required: bool = False
    long: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    """Up to five questions. The answers reach `action` through `act.answer(key)`."""

    title: str
    questions: Sequence[Question]
    action: str
    args: tuple[Arg, ...] = ()


BOARD = Button("Board", "board.peek")
JOIN = Button("Join", "character.join", style="main")
SCREEN = Button("GM…", "screen")
