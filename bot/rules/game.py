"""What a game provides. The shared commands reach a game only through this."""

import importlib
import pkgutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from bot.rules.cards import Button, Card, Form, Line, Question
from bot.rules.entry import Entry
from bot.rules.orders import ANYONE, Order
from bot.rules.table import Act, AnyCharacter, AnyTable, Seat

TableT = TypeVar("TableT", bound=AnyTable)
Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

_BAR_WIDTH = 10


@dataclass(frozen=True, slots=True)
class Track:
    """A handle on one damage track."""

    name: str
    value: int
    limit: int
    """The most that can be borne."""
    top: int
    """Where the count stops."""
    store: Callable[[int], None]
    counts_down: bool = False
    """It reads as what is left, like hit points. `value` is still the damage taken."""

    usual: bool = False
    """/harm and /heal mean this one unless told otherwise."""

    def shown(self, value: int) -> int:
        return self.limit - value if self.counts_down else value

    def __str__(self) -> str:
        width, shown = min(self.limit, _BAR_WIDTH), self.shown(self.value)
        filled = max(0, min(width, -(-shown * width // max(self.limit, 1))))
        return f"{self.name} {'▰' * filled}{'▱' * (width - filled)} {shown}/{self.limit}"


@dataclass(frozen=True, slots=True)
class Pool:
    """A handle on one heap of tokens."""

    name: str
    count: int
    add: Callable[[int], None]
    reserved: int = 0
    """How many are promised to something, and so cannot leave."""
    fresh: int = 0
    """How many came too recently to be spent."""
    open: bool = False
    """Any player may take from this shared pool."""
    full: int | None = None
    """Its size, if it is one that refills. The board shows it only when it isn't full."""

    def __str__(self) -> str:
        return f"{self.name} {self.count}" + ("" if self.full is None else f"/{self.full}")


class Game(ABC, Generic[TableT]):
    """A rules package exposes one instance of this as `GAME`."""

    key: str
    title: str
    table: type[TableT]
    gm: str = "GM"
    """What the game calls its GM."""
    kinds: Sequence[str] = ()
    """The kinds of encounter that it tells apart."""
    order: Order = ANYONE
    round: str = "round"
    """What it calls a round."""
    house_rules: Sequence[str] = ()
    """What we supply that the author did not state, a line each, for /table settings."""
    keeps_sheets: bool = False
    """Players see only the name, tracks and status of a GM's character. See `rules.sheets`."""
    upgrades: Sequence[Upgrade] = ()
    """Each turns a table stored in one format of this game's models into the next."""

    @property
    def format(self) -> int:
        return len(self.upgrades) + 1

    @abstractmethod
    def join_form(self, table: TableT, act: Act) -> Form:
        """What the Join button asks of a new player."""

    @abstractmethod
    def sheet(self, table: TableT, act: Act, character: AnyCharacter) -> Card:
        """What `act.user` may see of a sheet, apart from its tracks and pools."""

    @abstractmethod
    def tracks(self, table: TableT, character: AnyCharacter | None) -> list[Track]:
        """A character's damage tracks, or with None the table's own."""

    @abstractmethod
    def pools(self, table: TableT, act: Act, character: AnyCharacter | None) -> list[Pool]:
        """A character's token pools, or with None the shared ones."""

    @abstractmethod
    def is_out(self, table: TableT, character: AnyCharacter) -> bool:
        """Whether damage has taken them out of the scene."""

    @abstractmethod
    def turn_card(self, table: TableT, act: Act, character: AnyCharacter) -> Card:
        """The private card from which a player plays their turn."""

    @abstractmethod
    def forget(self, table: TableT, character: AnyCharacter) -> None:
        """Blank a retired character's sheet, and drop any state that holds its player's words."""

    @abstractmethod
    def conceal(self, table: TableT, gone: set[int]) -> None:
        """For a player's export: remove secrets, and mentions of the characters that are `gone`."""

    def edit_questions(self, table: TableT, act: Act, character: AnyCharacter) -> list[Question]:
        """Up to three questions that the Edit form adds to name and portrait."""
        return []

    def edit(self, table: TableT, act: Act, character: AnyCharacter, entry: Entry) -> None:
        """Apply the answers to `edit_questions`."""
        return

    def reserved_names(self, table: TableT) -> Sequence[str]:
        """Names of things that `who` can mean, which no character may take."""
        return ()

    def takes_turns(self, table: TableT, character: AnyCharacter) -> bool:
        return True

    def must_react(self, table: TableT, character: AnyCharacter) -> bool:
        """Whether `turn_card` is for something that they owe first, which is no turn."""
        return False

    def up(self, table: TableT, waiting: list[Seat]) -> list[Seat]:
        """Which of those yet to act may go now. Override it for exceptions to `order`."""
        assert table.encounter is not None
        return self.order.up(table.encounter, waiting)

    def initiative(
        self, table: TableT, act: Act, character: AnyCharacter
    ) -> tuple[int, str] | None:
        """A newcomer's score in a rolled order, and how it came about. None seats them last.

        Roll it with `act.dice.for_character(character.hidden)`.
        """
        return None

    def status(self, table: TableT, character: AnyCharacter) -> list[str]:
        """Short public facts for the board and the sheet, such as "stunned"."""
        return []

    def stats(self, table: TableT, character: AnyCharacter) -> Mapping[str, int]:
        """What /roll can read from the sheet as @name."""
        return {}

    def board(self, table: TableT) -> tuple[list[Line], list[Button]]:
        """What the game adds to the public board, such as whom it is waiting on."""
        return [], []

    def gm_tips(self, table: TableT) -> list[str]:
        """The commands that set up a scene, a line each, for the GM's screen."""
        return [f"/{self.key} create, with npc or hidden, makes a character of yours."]

    def ending(self, table: TableT) -> str:
        """A reason of the game's own to propose the encounter's end, besides one side's fall."""
        return ""

    def waiting_on(self, table: TableT) -> list[tuple[int, str]]:
        """For /inbox: each user that something other than a turn waits on, and what."""
        return []

    def adopt(self, table: TableT, act: Act, character: AnyCharacter) -> None:
        """Cut an imported sheet's ties to its old table, and refuse a build that isn't legal."""
        return

    def joined(self, table: TableT, act: Act, character: AnyCharacter) -> None:
        """A character has entered the encounter for the first time."""
        return

    def encounter_started(self, table: TableT, act: Act, entry: Entry) -> None:
        return

    def round_started(self, table: TableT, act: Act, entry: Entry) -> None:
        return

    def encounter_ended(self, table: TableT, act: Act, entry: Entry) -> None:
        return

    def retired(self, table: TableT, act: Act, character: AnyCharacter, entry: Entry) -> None:
        return

    def after_move(self, table: TableT, act: Act, entry: Entry) -> None:
        """Draw the consequences of any move, whichever command made it."""
        return

    def timer(self, table: TableT, act: Act, key: str) -> Entry:
        """Act on a timer that the game set in `table.timers`."""
        raise LookupError(f"{self.key} sets no timer called {key}")


@cache
def games() -> dict[str, Game[Any]]:
    """Every package in `bot.games`, so that adding a game needs no edit here."""
    found = [
        importlib.import_module(f"{parent}.{module.name}").GAME
        # Games written for the first release are in `bot.rules`.
        for parent in ("bot.games", "bot.rules")
        for module in pkgutil.iter_modules(importlib.import_module(parent).__path__)
        if module.ispkg
    ]
    return {game.key: game for game in found}


def game_of(table: AnyTable) -> Game[Any]:
    return games()[table.game]
