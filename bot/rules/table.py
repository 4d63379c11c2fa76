"""A table: one game in one channel. This document is all the state that play has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import (
    BeforeValidator,
    Field,
    SerializeAsAny,
    create_model,
    field_validator,
    model_validator,
)

from bot.dice.cup import Cup, empty_cup
from bot.rules import mentions
from bot.rules.blocks import Span, person
from bot.rules.hours import QuietHours
from bot.rules.model import Anonymous, AnonymousName, Model, Name, Notes
from bot.rules.references import (
    Amount,
    ChannelId,
    CharacterId,
    Number,
    Origin,
    PrivateTo,
    SceneId,
    Timestamp,
    UserId,
    Words,
    Written,
)
from bot.rules.registry import features
from bot.rules.situation import Caller, When, Where

SheetT = TypeVar("SheetT", bound=Model)
Side = Literal["players", "opponents"]

MAIN = 0
"""The scene that every table has. Any other is known by the id of its thread or channel."""
HOME = 0
"""As a channel: the table's own, whichever that is."""

NARRATOR = 0
"""In place of a character's id: a GM who speaks as none."""
MACRO_LIMIT = 50
MEMBER_LIMIT = 500

HOUR = 3600
Hours = Annotated[
    int, Field(ge=0, le=720), BeforeValidator(lambda v: 0 if str(v).lower() == "off" else v)
]


Shown = Literal["sheet", "tracks", "word"]
"""What players see of a GM's character: all of it, its tracks, or a word such as "hurt"."""


class Condition(Written):
    id: Number
    name: Name
    lasts: Literal["turns", "rounds", "scene", "until removed"] = "until removed"
    left: int = Field(default=0, ge=0, le=100)
    counted: bool = False
    """This round has been taken off it already, or doesn't count."""

    def __str__(self) -> str:
        """Its name as a log line should have it."""
        return self.origin.quoting(self.name)


class Glimpse(Model):
    """What players can tell of a character whose sheet they can't read."""

    word: Anonymous
    status: list[Anonymous]


class Growth(Model):
    """A change to their own sheet that a player has asked a GM to grant."""

    id: Number
    gains: list[str] = Field(max_length=100)
    fields: dict[str, tuple[str, str]] = Field(max_length=100)
    """Each field of the sheet that it changes, before and after, as JSON."""


class Character(Model, Generic[SheetT]):
    id: Number
    name: str
    owner: UserId | None
    """The player's user id. None makes it the GM's."""
    hidden: bool = False
    private_to: PrivateTo = None
    """The private scene that the GM made them in. To anyone elsewhere, they are hidden."""
    retired: bool = False
    portrait: str | None = None
    scene: SceneId = MAIN
    lent_to: UserId | None = None
    """Who plays them for their player."""
    description: Notes = ""
    conditions: list[Condition] = Field(default_factory=list)
    shown: Shown | None = None
    """None follows the table's setting."""
    group: CharacterId | None = None
    """The character that this is a numbered copy of."""
    temporary: bool = False
    """A copy that retires when its encounter ends."""
    minion: bool = False
    sheetless: bool = False
    """They came from another bot. Making a character of that name gives them a sheet."""
    played: bool = False
    """They have rolled or taken a turn, so their sheet is no longer a draft."""
    growth: Growth | None = None
    sheet: SheetT
    glimpse: Glimpse | None = Field(default=None, exclude=True)
    """Only in a viewer's copy of the table, where `sheet` is a stand-in for the real one."""

    @model_validator(mode="after")
    def _let_other_threads_run(self) -> Self:
        """Pydantic holds the interpreter's lock until it calls back into Python."""
        return self

    def __str__(self) -> str:
        """Their name as a log line should have it: by reference. See `rules.mentions`."""
        return mentions.of(self.id, self.name)


class Seat(Model):
    """A character's place in an encounter. It outlasts their leaving, so no turn is repeated."""

    character: CharacterId
    side: Side = "players"
    present: bool = True
    initiative: Amount | None = None
    acted: bool = False
    claimed: Number | None = None
    """The journal number at which the turn now being played was taken."""
    held: bool = False
    """The turn waits on other people, who may take their own meanwhile."""
    pinged: bool = False
    """They have been told that it is their turn, so it stays theirs if the order changes."""
    posted: bool = False
    """Their player has posted since their turn opened."""
    moved: bool = False
    """They have rolled or acted on this turn, without ending it."""
    wrote: bool = False
    """They have typed an ordinary message, which may or may not have been their turn."""
    overdue: bool = False
    """Its time is up, but they have written, so only they or the GM can end it."""
    event: Literal["none", "started", "ended"] = "none"
    """The latest event of this turn that the game has been told of."""

    @property
    def has_played(self) -> bool:
        """Then time running out ends the turn, and doesn't count as missing it."""
        return self.posted or self.moved


class Encounter(Model):
    id: Number
    name: Anonymous
    kind: Anonymous | None = None
    round: int = Field(default=1, ge=1)
    seats: list[Seat] = Field(default_factory=list)
    extras: int = Field(default=0, ge=0)
    """Opponents who have no name or sheet."""
    first: Side | None = None
    surprise: Side | None = None
    last_actor: CharacterId | None = None
    passed: Amount = 0
    """How many turns in a row have run out of time."""
    last_call: bool = False
    """The last one left to act this round has been told so."""
    ending: Anonymous = ""
    """Why the bot has proposed its end."""
    narration: Literal["none", "awaited", "given"] = "none"
    """The GM's, where the next round waits for it."""
    channel: ChannelId = HOME
    """Where it began. Its pings and its board go there, wherever a command is typed."""

    def seat(self, character: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.character == character), None)


class Place(Model):
    channel: ChannelId
    private: bool = False
    """A private thread or channel. If its channel is HOME, it has been lost and has no other."""


class Patience(Model):
    """The hours that an ask waits before its reminder, and in all. 0 is never."""

    remind: Hours = 0
    limit: Hours = 0


class Asked(Model):
    """Where an ask was made, and its clock. See `rules.asks`."""

    place: Place
    patience: Patience = Field(default_factory=Patience)
    remind_at: Timestamp | None = None
    due: Timestamp | None = None
    reminded: bool = False
    since: Timestamp = 0
    """Time that was lost before this has been given back already."""
    reminded_users: list[UserId] = Field(default_factory=list)
    """Who have had the reminder, while it waits for others' quiet hours to end."""
    on_card: bool = False
    """A message asks it, and goes when it is settled."""
    for_silence: bool = False
    """It asks nobody anything, unless the scene stays quiet."""
    order_at: Timestamp | None = None
    """A standing order answers it, and is played then."""
    unannounced: bool = False
    """Nobody has been pinged for it, since standing orders answer for them all."""
    in_person: bool = False
    """A standing order for it has failed or been undone, so no other is tried."""
    undelivered: Literal["no", "for now", "until mended", "until let in"] = "no"
    """Its message hasn't arrived, so its clock is stopped."""
    retry_at: Timestamp | None = None
    """When an undelivered ask is put into a new message."""
    outside: list[UserId] = Field(default_factory=list)
    """Who can't read its private place, and so were asked in the open."""

    @property
    def next_time(self) -> int | None:
        if self.order_at is not None:
            return self.order_at
        if self.undelivered != "no":
            return self.retry_at
        return self.due if self.remind_at is None else self.remind_at


class Alarm(Model):
    """Something that a feature does at a time of day, whatever happens in play meanwhile."""

    feature: Anonymous
    user: UserId
    due: Timestamp
    place: Place


class Scene(Model):
    name: Anonymous
    parent: ChannelId | None = None
    """The channel or forum that its thread is in."""
    private: bool = False
    lost: bool = False
    """It came in a file, so it sleeps until someone plays in its place or gives it another."""


class Invitation(Model):
    """To someone whom an imported file names. Until they accept, the table leaves them alone."""

    as_gm: bool = False


States = dict[Anonymous, SerializeAsAny[Model]]


@cache
def _holder(*, of_a_scene: bool) -> type[Model]:
    """A model with a field for each feature's state, which starts from its own defaults."""
    states = {each.key: each.scene_state if of_a_scene else each.state for each in features()}
    declared: dict[str, Any] = {
        key: (state, Field(default_factory=state)) for key, state in states.items() if state
    }
    return create_model("States", __base__=Model, **declared)


def _states(stored: object, *, of_a_scene: bool) -> dict[str, Model]:
    holder = _holder(of_a_scene=of_a_scene)
    if not isinstance(stored, dict) or not stored.keys() <= holder.model_fields.keys():
        raise ValueError("it holds something of a feature that this bot doesn't have")
    return vars(holder.model_validate(stored))


class Play(Model):
    """What each scene has of its own. A game that adds to it sets `Game.play`."""

    encounter: Encounter | None = None
    asked: dict[Anonymous, Asked] = Field(default_factory=dict)
    """Everything that waits on someone here, by the key of its ask."""
    scene_states: States = Field(default_factory=dict, validate_default=True)
    """Each feature's `SceneState`, under the feature's key."""
    scene_conditions: list[Condition] = Field(default_factory=list)
    halted: Timestamp | None = None
    """When its deadlines and standing orders were stopped. Undo leaves this as it is."""

    @field_validator("scene_states", mode="before", check_fields=False)
    @classmethod
    def _of_each_feature_in_a_scene(cls, stored: object) -> dict[str, Model]:
        return _states(stored, of_a_scene=True)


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
    away_after: int = Field(
        default=2,
        ge=0,
        le=10,
        description="How many turns in a row a player can miss before being marked away; "
        "0 for never.",
    )
    narrate_rounds: Literal["on", "off"] = Field(
        default="off", description="Whether each new round waits until the GM has posted."
    )
    formatting: Literal["on", "off"] = Field(
        default="on",
        description="Whether posts keep Discord's formatting, and can mention the table's members.",
    )
    gm_sheets: Literal["secret", "open", "vague"] = Field(
        default="secret",
        description="What players see of the GM's characters: with secret their tracks, with open "
        "their sheets too, and with vague only a word such as badly hurt.",
    )
    players_harm: Literal["on", "off"] = Field(
        default="off",
        description="Whether players can harm opponents, give them conditions, and heal allies.",
    )
    joining: Literal["open", "approval"] = Field(
        default="open",
        description="Whether a newcomer needs the GM's approval to make a character.",
    )
    pictures: Literal["on", "off"] = Field(
        default="on", description="Whether dice are also drawn under a roll's card."
    )


def house_rule(default: Any, description: str, **limits: Any) -> Any:
    """A setting that decides something the game's author left open."""
    return Field(
        default=default, description=description, json_schema_extra={"house_rule": True}, **limits
    )


class _OfSelectedScene(Play):
    """Turns each `Play` field that a table inherits into a property for the selected scene's.

    So a rule reads `table.encounter`, or a game's own `table.attacks`, and never asks which scene
    it is in. The values themselves stay in `stowed`, where nothing moves them.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        for base in cls.__mro__:
            if issubclass(base, Play) and not issubclass(base, _OfSelectedScene):
                for name in base.model_fields:
                    # Pydantic makes no field of a ClassVar.
                    cls.__annotations__[name] = ClassVar[Any]
                    setattr(cls, name, _of_selected_scene(name))

    def __setattr__(self, name: str, value: Any) -> None:
        if isinstance(getattr(type(self), name, None), property):
            object.__setattr__(self, name, value)
        else:
            super().__setattr__(name, value)


def _of_selected_scene(name: str) -> property:
    return property(
        lambda table: getattr(table.stowed[table.selected], name),
        lambda table, value: setattr(table.stowed[table.selected], name, value),
    )


class Table(_OfSelectedScene, Generic[SheetT]):
    """Each game subclasses this with its own sheet, settings and state."""

    game_format: Amount
    game: Anonymous
    title: Anonymous
    gms: list[UserId]
    stand_in_gms: list[UserId] = Field(default_factory=list)
    """Those of them whom no GM chose. They read a private place only from inside it."""
    stepped_down: dict[UserId, Number] = Field(default_factory=dict)
    """The journal number at which each former GM stopped being one."""
    closed: bool = False
    paused: Timestamp | None = None
    """When the clocks were stopped."""
    away: dict[UserId, Number] = Field(default_factory=dict)
    """Each user who is away, and the journal number at which they left."""
    settings: Settings = Field(default_factory=Settings)
    characters: list[Character[SheetT]] = Field(default_factory=list)
    active: dict[UserId, CharacterId] = Field(default_factory=dict)
    """User id to the character that their commands act as."""
    names: dict[UserId, str] = Field(default_factory=dict)
    """What each GM and player was called on Discord when they came to the table."""
    invited: dict[UserId, Invitation] = Field(default_factory=dict)
    vouched: list[UserId] = Field(default_factory=list)
    """Who have taken their seat, and so own the imported lines that name them."""
    asking: dict[UserId, Name] = Field(default_factory=dict)
    """Who wait for approval to join."""
    kicked: list[UserId] = Field(default_factory=list)
    outsiders: list[tuple[ChannelId, UserId]] = Field(default_factory=list)
    """Whom the GM has been told are missing from a private place."""
    macros: dict[AnonymousName, Anonymous] = Field(default_factory=dict)
    """Rolls that a GM has saved for everyone."""
    alarms: dict[Anonymous, Alarm] = Field(default_factory=dict)
    states: States = Field(default_factory=dict, validate_default=True)
    """Each feature's `TableState`, under the feature's key."""
    scenes: dict[SceneId, Scene] = Field(default_factory=dict)
    """All but the main one."""
    stowed: Mapping[SceneId, Play] = Field(default_factory=dict)
    """Each scene's play, the main one's included."""
    selected: SceneId = Field(default=MAIN, exclude=True)
    """The scene that a move is made in, or that a card is drawn for. It is never stored."""

    @field_validator("states", mode="before")
    @classmethod
    def _of_each_feature(cls, stored: object) -> dict[str, Model]:
        return _states(stored, of_a_scene=False)

    @model_validator(mode="after")
    def _everyone_is_in_one_scene(self) -> Self:
        where = {each.id: each.scene for each in self.characters}
        if MAIN in self.scenes or self.stowed.keys() != {MAIN, *self.scenes}:
            raise ValueError("the scenes don't match what is played in them")
        if not {*where.values()} <= {MAIN, *self.scenes}:
            raise ValueError("a character is in a scene that isn't there")
        for scene, play in self.stowed.items():
            seats = play.encounter.seats if play.encounter else []
            if any(seat.present and where.get(seat.character) != scene for seat in seats):
                raise ValueError("an encounter seats someone who isn't in its scene")
        return self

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


@dataclass(frozen=True, slots=True)
class Member:
    """Someone whom a command names."""

    id: int
    name: str
    is_bot: bool = False


A = TypeVar("A", bound="Act")


@dataclass(frozen=True, slots=True)
class Act:
    """Who is acting, where and when, what they have filled in, and their dice."""

    who: Caller = field(default_factory=Caller)
    where: Where = field(default_factory=Where)
    when: When = field(default_factory=When)
    dice: Cup = field(default_factory=empty_cup)
    fields: Mapping[str, list[str]] = field(default_factory=dict)
    """What was chosen in a card's menus or typed into a form."""
    preview: bool = False
    """The result will be shown but not kept, so no secret may shape it."""
    macros: Mapping[str, str] = field(default_factory=dict)
    """The user's own, where what they typed could name one."""
    library: Mapping[str, str] = field(default_factory=dict)
    """A GM's saved opponents for this game, by name. Only those that are named have their text."""
    skipped: list[str] = field(default_factory=list)
    """What a pasted sheet held that wasn't read. The character's card lists it."""
    hours: Mapping[int, QuietHours] = field(default_factory=dict)
    """Of the table's members. Only a move has them."""

    @property
    def user(self) -> int:
        return self.who.user

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def channel(self) -> int:
        return self.where.channel

    @property
    def private(self) -> bool:
        return self.where.private

    @property
    def now(self) -> int:
        return self.when.now

    @property
    def number(self) -> int:
        return self.when.number

    def by(self, user: int) -> "Act":
        """The same, as if another user had done it."""
        return replace(self.copied_to(Act), who=Caller(user))

    def copied_to(self, kind: type[A]) -> A:
        return kind(*(getattr(self, each.name) for each in fields(self)))

    @property
    def place(self) -> Place:
        return Place(channel=self.channel, private=self.private)

    @property
    def private_to(self) -> int | None:
        return self.channel if self.private else None

    def may_read(self, private_to: int | None) -> bool:
        """Whether what was said in that place may be said again in this one."""
        return private_to in (None, self.channel)

    def may_repeat(self, origin: Origin) -> bool:
        """Whether it was written in the open, or in this same private place."""
        return self.may_read(origin.private_to)

    def origin(self, *, secret: bool = False, own: bool = False) -> Origin:
        """For something that this user is writing, here."""
        return Origin(author=self.user or None, private_to=self.private_to, secret=secret, own=own)

    def place_origin(self) -> Origin:
        """For what the rules make: it has no author, and is as private as where it was made."""
        return Origin(private_to=self.private_to)

    def words(self, text: str) -> Words:
        return Words(origin=self.origin(), text=text) if text else Words()

    def quote(self, words: Words) -> str:
        """Their text, unless it was written in some other private place."""
        return words.text if self.may_repeat(words.origin) else ""

    def answer(self, key: str) -> str:
        return next(iter(self.fields.get(key, [])), "")


@dataclass(frozen=True, slots=True)
class Viewer(Act):
    """Someone in a place, whose copy of the table has lost all that they may not know.

    Only `rules.seen` makes one, along with that copy. A function that asks for a Viewer is a view.
    """
