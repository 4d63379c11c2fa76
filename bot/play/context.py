"""Finding and loading the table that a call is about."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from bot.dice.cup import Cup, Handful, Source, empty_cup, one_by_one
from bot.features.storage import formats
from bot.features.time.timers import open_questions
from bot.rules.errors import RuleError, stale
from bot.rules.game import games
from bot.rules.table import NOBODY, Act, AnyTable
from bot.store import tables
from bot.store.database import Database
from bot.store.session import Session
from bot.store.tables import TableRow

T = TypeVar("T")


class NoTable(RuleError):
    def __init__(self) -> None:
        super().__init__("There is no table in this channel. Open one with /table start.")


class Closed(RuleError):
    def __init__(self) -> None:
        super().__init__(
            "This table is closed. A GM can reopen it with /table resume, "
            "and anyone can open a new one with /table start."
        )


@dataclass(frozen=True, slots=True)
class Services:
    """All that play needs from the outside world."""

    database: Database
    scripted: Source | None = None

    def cup(self, public: Handful | None = None) -> Cup:
        """Without a table's stream, public dice come from the system too."""
        private = one_by_one(self.scripted or system_die)
        return Cup(private if self.scripted or public is None else public, private)


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True, slots=True)
class Call:
    """One interaction, with nothing of Discord's left in it."""

    channel: int
    now: int
    guild: int | None = None
    parent: int | None = None
    user: int = NOBODY
    name: str = ""
    manages_channel: bool = False
    interaction: int | None = None
    fields: Mapping[str, list[str]] = field(default_factory=dict)
    table: int | None = None
    """The table that a button was made for."""
    game: str | None = None
    """The game that a command belongs to."""
    once: str | None = None
    """Names the one-use button that was tapped."""

    def act(self, number: int, dice: Cup | None = None) -> Act:
        return Act(
            self.user,
            self.name,
            self.manages_channel,
            self.channel,
            self.now,
            number,
            dice or empty_cup(),
            self.fields,
        )


@dataclass(frozen=True, slots=True)
class Loaded:
    row: TableRow
    table: AnyTable
    seed: bytes = field(default=b"", repr=False)
    """The live seed. It is read only under the lock."""
    members: frozenset[int] = frozenset()
    """Who was at the table when it was loaded."""
    questions: frozenset[str] = frozenset()
    """What it was waiting for."""

    @classmethod
    def of(cls, row: TableRow) -> "Loaded":
        table = formats.load_table(row.game, row.state, row.format)
        return cls(row, table, members=frozenset(table.names), questions=open_questions(table))


async def load(db: Session, call: Call, *, lock: bool = False) -> Loaded:
    rows = await tables.reachable(db, call.channel, call.parent, lock=lock)
    if call.table:
        found = [row for row in rows if row.id == call.table]
        if rows and not found:
            raise stale("That button belongs to an earlier table.")
        rows = found
    if not rows:
        raise NoTable
    loaded = Loaded.of(rows[0])
    if call.game and call.game != rows[0].game:
        playing = games()[rows[0].game]
        raise RuleError(
            f"This table plays {playing.title}, not {games()[call.game].title}. "
            f"Its commands are under /{playing.key}."
        )
    return loaded


async def look(services: Services, call: Call, view: Callable[[AnyTable, Act], T]) -> tuple[int, T]:
    """Run a view, without taking the lock. Returns the table's id with the result."""
    async with services.database.reading() as db:
        loaded = await load(db, call)
    return loaded.row.id, view(loaded.table, call.act(loaded.row.last_number + 1))
