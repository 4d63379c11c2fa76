"""What a book is made of, and what each of its two formats must provide."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Literal, Protocol

from bot.core.journal import markup
from bot.core.journal.history import Logged, marks
from bot.rules.blocks import Line, Span
from bot.rules.record import Record
from bot.rules.speech import Speech
from bot.rules.text import joined
from bot.ui import layout

Format = Literal["html", "markdown"]
Contents = Literal["story", "everything"]
Copy = Literal["players", "gm"]

_LATEST_TIME = 2**34


@dataclass(frozen=True, slots=True)
class Cover:
    title: str
    game: str
    credits: list[str]
    premise: str
    warning: str
    """Blank if anyone may read it."""


@dataclass(frozen=True, slots=True)
class Heading:
    level: Literal["chapter", "scene"]
    anchor: str
    title: str


@dataclass(frozen=True, slots=True)
class Face:
    name: str
    portrait: str = ""
    """The name of a stored picture."""


class Writer(Protocol):
    """Each method returns text. Nothing that it is given has been escaped."""

    extension: str
    has_pictures: bool

    def opening(self, cover: Cover, volume: str, contents: Sequence[tuple[Heading, str]]) -> str:
        """Each heading comes with the name of its file, if that is another one."""

    def heading(self, heading: Heading, *, continued: bool) -> str: ...

    def day(self, date: str) -> str: ...

    def portrait(self, name: str, picture: bytes) -> str:
        """It comes once in each volume, before that face is first shown."""

    def cast_member(self, face: Face, played_by: str, description: str) -> str: ...

    def recap(self, text: str) -> str: ...

    def post(self, face: Face, speech: Speech, files: list[str], byline: str) -> str: ...

    def picture(self, picture: bytes, file_name: str) -> str: ...

    def narration(self, face: Face, lines: list[Line], byline: str) -> str: ...

    def handout(self, title: str, text: str) -> str: ...

    def aside(self, record: Record, upshot: list[Line], note: str) -> str:
        """A roll, in a line."""

    def milestone(self, text: str, note: str) -> str: ...

    def move(self, logged: Logged, body: list[Line], byline: str) -> str:
        """In full."""


def full_byline(logged: Logged) -> str:
    time = f"{utc(logged.at):%H:%M} UTC"
    return joined(logged.name, _cautions(logged), time, f"#{logged.number}", *marks(logged))


def short_byline(logged: Logged) -> str:
    return joined(logged.name, _cautions(logged), secrecy_of(logged))


def secrecy_of(logged: Logged) -> str:
    """The cover says once that some lines were imported."""
    return joined(*marks(replace(logged, imported=False)))


def _cautions(logged: Logged) -> str:
    record = logged.record
    caution = record.speech.caution if record.speech else ""
    return joined("standing in" if record.stand_in else "", caution)


def after_a_post(speech: Speech, files: list[str]) -> list[Line]:
    """Its rolls, and those of its files that aren't shown."""
    deleted = ["(deleted)"] if speech.formatted and speech.state == "deleted" else []
    return [*deleted, *layout.lines_of(speech.model_copy(update={"files": files}).after())]


def tag_words(members: Mapping[int, str], kind: str, value: str) -> str:
    if kind == "time":
        return f"{utc(int(value)):%Y-%m-%d %H:%M} UTC"
    return markup.tag_name(members, kind, value)


def pieces(line: Line) -> list[str | Span]:
    return [line] if isinstance(line, str) else line


def text_of(piece: str | Span) -> str:
    if isinstance(piece, str):
        return piece
    timed = piece.style == "time" and piece.text.isdecimal()
    return f"at {utc(int(piece.text[:11])):%Y-%m-%d %H:%M} UTC" if timed else piece.text


def date_of(timestamp: int) -> str:
    moment = utc(timestamp)
    return f"{moment.day} {moment:%B %Y}"


def utc(timestamp: int) -> datetime:
    return datetime.fromtimestamp(min(max(0, timestamp), _LATEST_TIME), UTC)
