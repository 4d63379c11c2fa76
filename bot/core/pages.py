"""Notes, random tables and the like. They are long, so each version has a row of its own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.rules import access, secrecy
from bot.rules.cards import MENU_OPTIONS, Option, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.feature import PageKind
from bot.rules.names import numbered, pick
from bot.rules.references import Origin
from bot.rules.registry import features
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable

PREMISE = "Premise"
"""The title of the page that is on a table's first card, and that a newcomer reads first."""
KEPT_UNASKED = "Only GMs can read it for now."
"""What a GM writes is never published by leaving an option out."""
PAGE_LIMIT = 500
"""Of each kind."""
TOTAL_LIMIT = 16 * 2**20
"""Characters, in all of a table's pages."""


@dataclass(frozen=True, slots=True)
class Page:
    """All of one but its body."""

    id: int
    kind: str
    title: str
    origin: Origin
    version: int = 0
    """The journal number of the move that last changed it."""
    size: int = 0

    def __str__(self) -> str:
        """Its title as a log line should have it. See `rules.mentions`."""
        return self.origin.quoting(self.title)

    @classmethod
    def from_columns(cls, columns: Mapping[str, Any]) -> "Page":
        """As the database and an export hold it."""
        rest = dict(columns)
        origin = Origin(
            author=rest.pop("author") or None,
            private_to=rest.pop("private_to"),
            secret=rest.pop("secret"),
        )
        return cls(origin=origin, **rest)

    def columns(self) -> dict[str, Any]:
        origin = self.origin
        own = {"id": self.id, "kind": self.kind, "title": self.title, "version": self.version}
        author = origin.author or NOBODY
        return own | {"author": author, "secret": origin.secret, "private_to": origin.private_to}


@dataclass(slots=True)
class Shelf:
    """A table's pages as a move sees them: all their titles, and the bodies that it asked for."""

    pages: Sequence[Page]
    bodies: dict[int, str] = field(default_factory=dict)
    written: list[tuple[Page, str | None]] = field(default_factory=list)
    """New versions. One with no body removes its page."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """New ones that those name, which are stored with them."""

    def write(self, entry: Entry, page: Page, body: str | None) -> None:
        others = [each for each in self.pages if each.id != page.id]
        new = {each.id: (each, text) for each, text in (*self.written, (page, body)) if text}
        others = [each for each in others if each.id not in new]
        if (
            body
            and sum(p.kind == page.kind for p in (*others, *(p for p, _ in new.values())))
            > PAGE_LIMIT
        ):
            raise RuleError(
                f"A table keeps up to {PAGE_LIMIT} {kinds()[page.kind].word}s. Remove some first."
            )
        if (
            body
            and sum(p.size for p in others) + sum(len(t) for _, t in new.values()) > TOTAL_LIMIT
        ):
            raise RuleError(
                "A table's notes, handouts, recaps and random tables take up to "
                f"{TOTAL_LIMIT // 2**20} MiB. Remove some first."
            )
        self.written.append((page, body))
        entry.outside = True
        if entry.audience == "table":
            entry.audience = page.origin.audience


def kinds() -> dict[str, PageKind]:
    return {each.pages.name: each.pages for each in features() if each.pages}


def new_id(number: int, place: int = 0) -> int:
    """One move can bring in many."""
    return number * 1000 + place


def can_read(table: AnyTable, act: Act, page: Page) -> bool:
    if secrecy.can_read(table, act, page.origin):
        return True
    return secrecy.owns_any(table, act, kinds()[page.kind].readers(table, page.id))


def by_title(table: AnyTable, act: Act, shelf: Shelf, kind: str) -> dict[str, Page]:
    seen = (each for each in shelf.pages if each.kind == kind and can_read(table, act, each))
    return numbered((each.title, each) for each in seen)


def find(table: AnyTable, act: Act, shelf: Shelf, kind: str, which: str | int) -> Page:
    pages = by_title(table, act, shelf, kind)
    if isinstance(which, str):
        return pick(which, pages, kinds()[kind].word)
    for page in pages.values():
        if page.id == which:
            return page
    raise stale(f"That {kinds()[kind].word} has been removed.")


def require_author(table: AnyTable, act: Act, page: Page, to: str) -> None:
    if page.origin.author != act.user:
        access.require_gm(table, act, f"{to} someone else's {kinds()[page.kind].word}")


def options(pages: dict[str, Page]) -> list[Option]:
    """The latest changed, as many as a menu holds."""
    latest = sorted(pages.items(), key=lambda each: -each[1].version)[:MENU_OPTIONS]
    return [Option(str(page.id), title, page.origin.mark) for title, page in latest]


def secrecy_question(secret: bool) -> Question:
    return Question("secret", "Only GMs see it", 0, value="yes" if secret else "", kind="tick")
