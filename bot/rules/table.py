"""A table: one game in one channel. This document is all the state that play has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BeforeValidator, Field

from bot.dice.cup import Cup, empty_cup
from bot.rules.cards import Span, person
from bot.rules.model import Model

SheetT = TypeVar("SheetT", bound=Model)
Side = Literal["players", "opponents"]

HOUR = 3600
Hours = Annotated[
    int, Field(ge=0, le=720), BeforeValidator(lambda v: 0 if str(v).lower() == "off" else v)
]


class Character(Model, Generic[SheetT]):
    id: int
    name: str
    owner: int | None
    """The player's user id. None makes it the GM's."""
    hidden: bool = False
    retired: bool = False
    made_for_gm: bool = False
    """It began as the GM's, so it stays with the table if its maker asks to be forgotten."""
    portrait: str | None = None
    sheet: SheetT


class Seat(Model):
    """A character's place in an encounter. It outlasts their leaving, so no turn is repeated."""

    character: int
    side: Side = "players"
    present: bool = True
    initiative: int | None = None
    acted: bool = False
    claimed: int | None = None
    """The journal number at which the turn now being played was taken."""
    held: bool = False
    """The turn waits on other people, who may take their own meanwhile."""
    pinged: bool = False
    reminded: bool = False
    event: Literal["none", "started", "ended"] = "none"
    """The latest event of this turn that the game has been told of."""


class Encounter(Model):
    id: int
    name: str
    kind: str | None = None
    round: int = Field(default=1, ge=1)
    seats: list[Seat] = Field(default_factory=list)
    extras: int = Field(default=0, ge=0)
    """Opponents who have no name or sheet."""
    first: Side | None = None
    surprise: Side | None = None
    last_actor: int | None = None
    passed: int = 0
    """How many turns in a row have run out of time."""
    last_call: bool = False
    """The last one left to act this round has been told so."""
    ending: str = ""
    """Why the bot has proposed its end."""

    def seat(self, character: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.character == character), None)


class Timer(Model):
    due: int
    channel: int


class Settings(Model):
    """A game's table settings. Each has a description and a default; a Literal lists its values."""

    remind_after: Hours = Field(
        default=24, description="Hours until a turn gets a reminder; 0 or off for none."
    )
    pass_after: Hours = Field(
        default=48, description="Hours until a turn is passed; 0 or off for never."
    )
    reaction_deadline: Hours = Field(
        default=24,
        description="Hours that a defence, open check or other reaction waits, with a reminder "
        "halfway if that is over 12; 0 or off for no limit.",
    )
    gm_sheets: Literal["secret", "open"] = Field(
        default="secret",
        description="Whether players can read the sheets of the GM's characters. "
        "They always see tracks, and what is used in play.",
    )
    pictures: Literal["on", "off"] = Field(
        default="on", description="Whether dice are also drawn under a roll's card."
    )


def house_rule(default: Any, description: str, **limits: Any) -> Any:
    """A setting that decides something the game's author left open."""
    return Field(
        default=default, description=description, json_schema_extra={"house_rule": True}, **limits
    )


class Table(Model, Generic[SheetT]):
    """Each game subclasses this with its own sheet, settings and state."""

    game_format: int
    game: str
    title: str
    gms: list[int]
    closed: bool = False
    paused: int | None = None
    """When the clocks were stopped."""
    away: dict[int, int] = Field(default_factory=dict)
    """Each user who is away, and the journal number at which they left."""
    settings: Settings = Field(default_factory=Settings)
    characters: list[Character[SheetT]] = Field(default_factory=list)
    active: dict[int, int] = Field(default_factory=dict)
    """User id to the character that their commands act as."""
    names: dict[int, str] = Field(default_factory=dict)
    """What each GM and player was called on Discord when they came to the table."""
    encounter: Encounter | None = None
    timers: dict[str, Timer] = Field(default_factory=dict)
    announced: list[str] = Field(default_factory=list)
    """The keys of the pending reactions that have been announced and given their timers."""

    def character(self, character_id: int) -> Character[SheetT]:
        return next(each for each in self.characters if each.id == character_id)

    def member(self, user: int) -> Span:
        return person(user, self.names.get(user, ""))

    def members(self, users: Iterable[int]) -> list[str | Span]:
        spans: list[str | Span] = []
        for user in users:
            spans += [", ", self.member(user)]
        return spans[1:]


AnyTable = Table[Any]
AnyCharacter = Character[Any]

NOBODY = 0
"""The user behind what the bot does unasked, and the viewer of every public card."""


@dataclass(frozen=True, slots=True)
class Member:
    """Someone whom a command names."""

    id: int
    name: str
    is_bot: bool = False


@dataclass(frozen=True, slots=True)
class Act:
    """Who is acting, where, when, and with which dice."""

    user: int = NOBODY
    name: str = ""
    manages_channel: bool = False
    channel: int = 0
    now: int = 0
    number: int = 0
    """This move's journal number. It only rises, even through undo, so it serves as an id."""
    dice: Cup = field(default_factory=empty_cup)
    fields: Mapping[str, list[str]] = field(default_factory=dict)
    """What was chosen in a card's menus or typed into a form."""
    preview: bool = False
    """The result will be shown but not kept, so no secret may shape it."""

    def answer(self, key: str) -> str:
        return next(iter(self.fields.get(key, [])), "")

    def timer(self, seconds: int) -> Timer:
        return Timer(due=self.now + seconds, channel=self.channel)
