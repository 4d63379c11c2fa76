"""Handles through which shared commands work on state that each game stores in its own way."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from bot.rules.blocks import Meter
from bot.rules.cards import Button, Card, Form, Question
from bot.rules.entry import Entry, Ping
from bot.rules.model import Model
from bot.rules.table import Act, AnyCharacter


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
    takes_out: bool = False
    """Reaching `top` takes its owner out of the scene."""
    caption: str = ""
    """See `Meter.caption`."""

    def shown(self, value: int) -> int:
        return self.limit - value if self.counts_down else value

    def meter(self) -> Meter:
        return Meter(
            name=self.name,
            value=self.shown(self.value),
            limit=self.limit,
            counts_down=self.counts_down,
            out_at=self.shown(self.top) if self.takes_out else None,
            caption=self.caption,
        )

    def __str__(self) -> str:
        if self.caption:
            return f"{self.name} {self.shown(self.value)} {self.caption}"
        return f"{self.name} {self.shown(self.value)}/{self.limit}"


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
    least: int = 0
    """How far it can go below zero."""
    minor: bool = False
    """It is bookkeeping, which a sheet shows only while it holds something."""

    @property
    def is_at_rest(self) -> bool:
        """Full if it refills, and otherwise empty. A summary then has nothing to say of it."""
        return self.count == (self.full or 0)

    def __str__(self) -> str:
        return f"{self.name} {self.count}" + ("" if self.full is None else f"/{self.full}")


@dataclass(frozen=True, slots=True)
class Gear:
    """A handle on a game's own list of what a character carries."""

    counts: Mapping[str, int]
    set: Callable[[str, int], None]
    """Give a name its new count. 0 takes it off. It refuses if the list has no room."""


@dataclass(frozen=True, slots=True)
class Plain:
    """An answer that needs no decision and spends nothing. A standing order gives this one."""

    answers: Ping
    """Which of the reaction's `asks` it is for."""
    move: Callable[[Act, str], Entry]
    """It is given one of `Reacting.ways`, or "" for their best. It refuses before any change."""


@dataclass(frozen=True, slots=True)
class Reacting:
    """What a game offers as a standing order for reactions."""

    label: str = "Defend with my best, and spend nothing"
    ways: Sequence[str] = ()
    """What they can name in place of their best."""
    can_fall: bool = True
    """Whether an answer that fails can take someone out. See `Game.could_fall`."""


@dataclass(frozen=True, slots=True)
class Difficulty:
    """What the difficulty of a called roll means in a game."""

    wording: str = "Difficulty {}"
    least: int = -1000
    most: int = 1000


@dataclass(frozen=True, slots=True)
class Called:
    """What the GM has asked someone to roll. Whatever is left open is the roller's to pick."""

    what: str = ""
    difficulty: int | None = None
    sealed: bool = False
    """The result is secret, so it mustn't move anything that the board shows."""
    is_from_before: bool = False
    """An encounter has begun or ended since it was asked, and is nothing to do with it."""


@dataclass(frozen=True, slots=True)
class Reaction:
    """A handle on something that waits for a player, such as a defence. See `rules.reactions`."""

    key: str
    """Unique at the table, and the same for as long as it waits: `attack 12`."""
    character: AnyCharacter
    """Whose it is. It is as secret as they are."""
    title: str
    """A noun for the board: `Mara's defence`."""
    asks: Sequence[Ping]
    """Who has yet to answer, and what is asked of them."""
    buttons: Sequence[Button]
    drop: Callable[[Act], object] | None = None
    """Removes it unanswered. With none, it has no deadline and never lapses."""
    roll: Callable[[Act], Entry] | None = None
    """Answers it at its deadline. With none, it lapses then."""
    has_deadline: bool = True
    """Without one, `drop` is only for when it has become impossible."""
    impossible: bool = False
    """It can no longer be answered, so it lapses now."""
    ends_with_scene: bool = False
    holds_round: bool = False
    """It belongs to this round, so the next doesn't begin until it is answered."""
    before_turn: bool = False
    """Take turn opens `Game.turn_card` for this, and takes no turn."""
    open_up: Callable[[], object] | None = None
    """If it is `Written` in a private place: drops its words, so that an outsider can answer."""
    plain: Plain | None = None
    verb: str = ""
    """With a `plain` answer, such as Defend: one button then answers all that wait on a user."""


@dataclass(frozen=True, slots=True)
class Task:
    """Something on a Do… menu. See `rules.tasks`."""

    label: str
    move: Callable[[], Entry | Card | Form]
    """It reads the answers from the `Act` that the task was listed with."""
    questions: Sequence[Question] = ()
    """Up to five. With none, picking it makes the move, or with `confirm` shows its hint first."""
    confirm: bool = False
    """Show the result first, and wait for Confirm. The move must roll no dice."""
    hint: str = ""


@dataclass(frozen=True, slots=True)
class Distance:
    steps: int
    """In zones or squares."""
    words: str
    in_squares: bool = False


class Brought(Model):
    """A character from another tool's file, in the game's own terms."""

    name: str
    sheet: dict[str, Any]
    npc: bool = False
    items: dict[str, int] = Field(default_factory=dict)
    coin: str = ""
    """As it would be typed."""
    skipped: list[str] = Field(default_factory=list)


Damage = Callable[[Act, Any, int], Entry]
"""It is given the character and the amount."""
