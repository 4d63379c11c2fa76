"""A freeform table: the tracks and pools that its GM has defined, and any ruleset that it plays."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt, field_validator

from bot.games.ruleset.language import files
from bot.games.ruleset.language.model import (
    ITEM_LIMIT,
    RULE_LIMIT,
    STAT_LIMIT,
    STAT_SIZE,
    Ruleset,
)
from bot.rules import table
from bot.rules.blocks import Part
from bot.rules.errors import RuleError
from bot.rules.model import Anonymous, AnonymousName, Model, Name, Notes
from bot.rules.names import exact
from bot.rules.references import Amount, CharacterId, Number, Origin, SceneId, Words, Written

TRACK_SIZE = 10_000
DICE_LENGTH = 60
ITEM_LENGTH = 100
MOVE_LIMIT = 10
MOVE_LENGTH = 600
BLOW_LIMIT = 50
OPEN_ROLL_LIMIT = 60
FOLLOW_UP_LIMIT = 12

Stat = Annotated[int, Field(ge=-STAT_SIZE, le=STAT_SIZE)]
StatDice = Annotated[str, Field(min_length=1, max_length=DICE_LENGTH)]
Holder = Literal["each", "gm", "open"]
"""A pool for each character, one for the GM, or one that any player may take from."""


class Item(Written):
    """A line of one of a ruleset's lists. One on a sheet is its character's, and has no author."""

    origin: Origin = Field(default_factory=Origin)
    list: Name
    text: str = Field(min_length=1, max_length=ITEM_LENGTH)
    words: Words = Field(default_factory=Words)
    """What was written on a sheet in a private place. `text` is what everyone else reads."""
    count: int = Field(default=0, ge=0, le=1000)
    rank: int = Field(default=1, ge=1, le=RULE_LIMIT)
    by: CharacterId | None = None
    """In a shared list, the character who wrote it."""
    scene: SceneId = table.MAIN
    """In a shared list, the scene that it was written in."""

    @property
    def in_full(self) -> str:
        """What its fields are read from."""
        return self.words.text or self.text


class OwnMove(Model):
    """One that was added in play, as from a playbook. It has words, but no effects."""

    roll: AnonymousName | None = None
    stats: list[AnonymousName] = Field(default_factory=list, max_length=STAT_LIMIT)
    text: Anonymous = Field(default="", max_length=MOVE_LENGTH)
    results: dict[AnonymousName, Annotated[Anonymous, Field(max_length=MOVE_LENGTH)]] = Field(
        default_factory=dict, max_length=RULE_LIMIT
    )


class Holdings(Model):
    """What a character has, or the whole table."""

    damage: dict[Anonymous, NonNegativeInt] = Field(default_factory=dict)
    boxes: dict[AnonymousName, list[Amount]] = Field(default_factory=dict)
    """Those that are marked."""
    items: list[Item] = Field(default_factory=list, max_length=ITEM_LIMIT)
    moves: dict[AnonymousName, OwnMove] = Field(default_factory=dict, max_length=MOVE_LIMIT)


class ItemKey(Model):
    holder: CharacterId
    """A character, or 0 for the table."""
    list: str
    text: str


class FollowUp(Model):
    """A move that an earlier one has led to, with what that one handed on."""

    move: AnonymousName
    values: dict[AnonymousName, Amount] = Field(default_factory=dict, max_length=RULE_LIMIT)
    target: CharacterId | None = None
    item: ItemKey | None = None


class Sheet(Holdings):
    stats: dict[Name, Stat] = Field(default_factory=dict, max_length=STAT_LIMIT)
    dice: dict[Name, StatDice] = Field(default_factory=dict, max_length=STAT_LIMIT)
    """The stats that hold dice."""
    notes: Notes = ""
    tokens: dict[str, Amount] = Field(default_factory=dict)
    marked: list[AnonymousName] = Field(default_factory=list, max_length=2 * STAT_LIMIT)
    """The stats that a move has marked, as for improvement."""
    follow_ups: list[FollowUp] = Field(default_factory=list, max_length=FOLLOW_UP_LIMIT)


class TrackRule(Model):
    size: int = Field(ge=1, le=TRACK_SIZE)
    counts_down: bool = False
    takes_out: bool = True
    shared: bool = False


class PoolRule(Model):
    holder: Holder | Literal["party"] = "each"
    count: Amount = 0
    """What is in a shared pool, or what each character starts with."""


class Thrown(Model):
    total: Amount
    sides: Amount
    faces: list[Amount]
    dropped: list[Amount]
    signed: bool = False


class Side(Model):
    """One character's part in a move."""

    character: CharacterId
    move: str
    why: str = ""
    target: CharacterId | None = None
    others: list[CharacterId] = Field(default_factory=list)
    """Its further targets."""
    stat: Anonymous = ""
    item: ItemKey | None = None
    picked: list[str] = Field(default_factory=list)
    """The options taken before the dice, as the card names them."""
    parts: list[Part] = Field(default_factory=list)
    values: dict[str, Amount] = Field(default_factory=dict)
    """The move's own, by key."""
    dice: dict[Anonymous, Anonymous] = Field(default_factory=dict)
    """The same, for those that hold dice."""
    frozen: dict[str, Amount | str] = Field(default_factory=dict)
    """What the roll reads from outside, as it was when the dice fell."""
    thrown: dict[str, Thrown] = Field(default_factory=dict)
    spent: list[str] = Field(default_factory=list)
    outcome: str = ""
    picks: Amount = 0
    """How many of the outcome's options are still to be chosen."""
    chosen: list[str] = Field(default_factory=list)

    def keep(self, name: str, value: int | str) -> None:
        if isinstance(value, int):
            self.dice.pop(name, None)
            self.values[name] = value
        else:
            self.values.pop(name, None)
            self.dice[name] = value


class Snapshot(Model):
    """All that a move's effects can change about one character, or about what the table shares."""

    sheet: Sheet | None = None
    conditions: list[table.Condition] = Field(default_factory=list)
    shared: Holdings | None = None
    counts: dict[AnonymousName, Amount] = Field(default_factory=dict)


class OpenRoll(Written):
    """A move that waits for an answer or a choice, or that something can still be spent on."""

    id: Number
    sides: list[Side] = Field(min_length=1, max_length=2)
    waiting: bool = False
    before: dict[CharacterId, Snapshot] | None = None
    """Each holder that its effects changed, as they were. None once nothing can be spent."""
    after: dict[CharacterId, Snapshot] = Field(default_factory=dict)
    """The same holders, as it left them."""
    encounter: Number | None = None
    """The one that its dice were rolled in."""

    @property
    def key(self) -> str:
        """Of its ask while it waits, and of its card."""
        return f"roll {self.id}"


class Blow(Model):
    """Damage that has been rolled, and waits for whoever may apply it."""

    id: Number
    target: CharacterId
    track: AnonymousName
    amount: Amount


class Settings(table.Settings):
    initiative: Anonymous = Field(
        default="1d20",
        description="The roll for turn order, such as 1d20+@dex; or none, for the GM to set it.",
    )


class RulesetTable(table.Table[Sheet]):
    settings: Settings = Field(default_factory=Settings)
    blows: list[Blow] = Field(default_factory=list, max_length=BLOW_LIMIT)
    tracks: dict[AnonymousName, TrackRule] = Field(default_factory=dict, max_length=RULE_LIMIT)
    pools: dict[AnonymousName, PoolRule] = Field(default_factory=dict, max_length=RULE_LIMIT)
    ruleset: Anonymous = Field(default="", max_length=2 * files.SIZE_LIMIT)
    """See `files.packed`. With none, every rule is the GM's."""
    shared: Holdings = Field(default_factory=Holdings)
    rolls: list[OpenRoll] = Field(default_factory=list, max_length=OPEN_ROLL_LIMIT)
    drawn: dict[AnonymousName, list[Amount]] = Field(default_factory=dict)
    """For each deck, the places of the cards that are out."""

    @field_validator("ruleset")
    @classmethod
    def _can_be_played(cls, kept: str) -> str:
        try:
            files.book(kept)
        except RuleError as error:
            raise ValueError(str(error)) from None
        return kept

    @property
    def rules(self) -> Ruleset:
        return files.book(self.ruleset).rules

    def plain_stats(self, sheet: Sheet) -> dict[str, int | str]:
        """Without those that size a track, which the track itself shows."""
        numbers = {name: n for name, n in sheet.stats.items() if not exact(name, self.tracks)}
        return {**numbers, **sheet.dice}


Person = table.Character[Sheet]
