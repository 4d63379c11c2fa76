"""The record of one move, in one shape for every game."""

import re
from dataclasses import dataclass
from itertools import cycle
from typing import Literal

from pydantic import Field

from bot.rules.cards import Button, Card, Line, Span, Tone, bold, section, struck
from bot.rules.model import Model
from bot.rules.table import AnyCharacter

Audience = Literal["table", "gm"]

_ICONS: dict[Tone, str] = {"plain": "🎲", "good": "✅", "great": "🌟", "bad": "❌"}


class Part(Model):
    """One contribution to a total, with its source."""

    amount: int
    label: str

    def __str__(self) -> str:
        return f"{self.amount:+} {self.label}"


class Change(Model):
    label: str
    before: int | str
    after: int | str
    detail: str = ""

    def __str__(self) -> str:
        detail = f" ({self.detail})" if self.detail else ""
        return f"{self.label} {self.before} → {self.after}{detail}"


@dataclass(frozen=True)
class Ping:
    users: tuple[int, ...]
    text: str


INLINE = re.compile(r"\[\[(.+?)\]\](?!\])")


class Speech(Model):
    """A post. `text` keeps its [[dice]] as typed, and `rolls` has a result for each."""

    text: str
    rolls: list[tuple[str, list[str]]] = Field(default_factory=list)
    """The total, and the working in pieces of which every second one doesn't count."""
    state: Literal["posted", "edited", "deleted"] = "posted"

    def lines(self) -> list[Line]:
        results, lines = iter(self.rolls), list[Line]()
        for text in self.text.split("\n"):
            line: list[str | Span] = []
            for is_roll, piece in zip(cycle((False, True)), INLINE.split(text)):
                total, working = next(results) if is_roll else ("", [])
                shown = [
                    struck(each) if odd % 2 else each for odd, each in enumerate(working) if each
                ]
                line += [bold(f"🎲 {total}"), " [", *shown, "]"] if is_roll else [piece]
            lines.append(line)
        return [*lines, "(deleted)"] if self.state == "deleted" else lines


class Entry(Model):
    headline: str
    outcome: str = ""
    tone: Tone = "plain"
    lines: list[Line] = Field(default_factory=list)
    parts: list[Part] = Field(default_factory=list)
    changes: list[Change] = Field(default_factory=list)
    notes: list[Line] = Field(default_factory=list)
    secrets: list[Line] = Field(default_factory=list)
    """Lines that only GMs see."""
    speech: Speech | None = None
    minor: bool = False
    """Bookkeeping, which transcripts and catch-ups leave out."""
    shaped_by_secret: bool = False
    sealed: "Sealed | None" = None
    audience: Audience = "table"
    about: list[int] = Field(default_factory=list)
    """The characters under whom /log lists this."""

    # How the entry is announced. The journal keeps none of this.
    buttons: list[Button] = Field(default_factory=list, exclude=True)
    pings: list[Ping] = Field(default_factory=list, exclude=True)
    portrait: str | None = Field(default=None, exclude=True)
    instead: Card | None = Field(default=None, exclude=True)
    """A private card for the actor, in place of a public announcement."""
    aside: Card | None = Field(default=None, exclude=True)
    """A private card for the actor, after the announcement."""
    footer: str = Field(default="", exclude=True)
    undoable: bool = Field(default=True, exclude=True)
    fresh_board: bool = Field(default=False, exclude=True)

    @property
    def title(self) -> str:
        return f"{_ICONS[self.tone]} {self.outcome}" if self.outcome else self.headline

    def body(self, *, for_gm: bool) -> list[Line]:
        return [
            *([self.headline] if self.outcome else []),
            *(self.speech.lines() if self.speech else []),
            *self.lines,
            *map(str, self.parts),
            *map(str, self.changes),
            *self.notes,
            *section("Secret", self.secrets if for_gm else []),
        ]

    def card(self, *, for_gm: bool = False) -> Card:
        return Card(
            self.title,
            self.body(for_gm=for_gm),
            list(self.buttons),
            tone=self.tone,
            portrait=self.portrait,
            footer=self.footer,
        )

    def change(self, label: str, before: int | str, after: int | str) -> None:
        if before != after:
            self.changes.append(Change(label=label, before=before, after=after))

    def note(self, line: Line, *, secret: bool) -> None:
        (self.secrets if secret else self.notes).append(line)

    def make_public(self, headline: str) -> None:
        """Give a secret entry a public face, keeping all that it said for GMs."""
        if self.audience != "table":
            self.secrets = [self.title, *self.body(for_gm=False), *self.secrets]
            self.headline, self.outcome, self.tone, self.audience = headline, "", "plain", "table"
            self.lines, self.parts, self.changes, self.notes = [], [], [], []
            self.about, self.buttons, self.portrait = [], [], None

    def offer(self, button: Button) -> None:
        if button not in self.buttons:
            self.buttons.append(button)


class Sealed(Model):
    """A secret roll, behind the public entry that says there was one."""

    secrecy: Literal["self", "gm", "blind"]
    roller: int
    entry: Entry

    def readable(self, user: int, *, is_gm: bool) -> bool:
        by_roller = user == self.roller and self.secrecy != "blind"
        return by_roller or (is_gm and self.secrecy != "self")


def entry_about(character: AnyCharacter, headline: str) -> Entry:
    """An entry that is as secret as its character."""
    return Entry(
        headline=headline,
        about=[character.id],
        audience="gm" if character.hidden else "table",
        portrait=character.portrait,
    )
