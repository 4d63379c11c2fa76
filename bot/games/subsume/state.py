"""What a Subsume table holds besides its characters."""

from collections.abc import Mapping
from typing import Any, Literal

from pydantic import Field, NonNegativeInt

from bot.games.subsume.sheet import BEARABLE, Kind, Sheet, Tokens, Use
from bot.rules import mentions, table
from bot.rules.model import Anonymous, Model
from bot.rules.references import (
    Amount,
    CharacterId,
    Number,
    SceneId,
    UserId,
    Words,
    Written,
    upgraded_origin,
)
from bot.rules.table import Side, house_rule

Holder = CharacterId | Literal["Storyteller", "Pool"]
"""A character's id, or one of the shared heaps."""
PowerRef = tuple[CharacterId, Amount]
"""A character's id and a slot on their sheet."""


class Settings(table.Settings):
    token_pays: Literal["whole use", "one point"] = house_rule(
        "whole use", "How much of a power's give-out one token stands in for."
    )
    hindering: Literal["on", "off"] = house_rule(
        "on", "Whether players may turn their powers against an ally's check."
    )
    disadvantages: Literal["trusted", "approved"] = house_rule(
        "trusted", "Whether a player's disadvantage counts at once or waits for the Storyteller."
    )
    autopilot_threshold: Literal["total", "gain"] = house_rule(
        "total", "What must reach +5 for Autopilot to raise a give-out."
    )
    connections: Literal["off", "secret", "pair known"] = Field(
        default="off", description="The optional rule for connected powers, and what players see."
    )


class Term(Model):
    """One line of a check's sum, and the tokens that it moves."""

    label: str
    amount: Amount = 0
    flows: list[tuple[Holder, Amount]] = Field(default_factory=list)
    only_on_success: bool = False
    veil: str | None = None
    """What players read in place of a label that is secret."""

    whose: CharacterId | None = None
    """The character whose sheet the label comes from."""
    marked: Anonymous = Field(default="", exclude=True)
    """The label with its `mentions`, if it comes from several sheets."""

    @property
    def shown(self) -> str:
        if self.veil or self.whose is None:
            return self.veil or self.marked or self.label
        return mentions.of(self.whose, self.label)


class Stakes(Model):
    harm: NonNegativeInt = 0
    """Damage to the roller on a failure."""
    track: Kind = "physical"
    obstacle: NonNegativeInt = 0
    """Damage to the obstacle on a success."""


class Check(Model):
    id: Number
    character: CharacterId
    since: Number
    """Tokens gained at this journal number or later are too fresh for it."""
    encounter: Number | None = None
    why: Words = Field(default_factory=Words)
    kind: Kind | None = None
    no_kind: bool = False
    """Someone said that it has none, so damage is meant not to count."""
    uses: list[Use] = Field(default_factory=list)
    lent_by_storyteller: list[Use] = Field(default_factory=list)
    """Powers and advantages of their characters, which are paid for as a stance is."""
    extra: list[Term] = Field(default_factory=list)
    stakes: Stakes = Field(default_factory=Stakes)
    turn: Literal["none", "ends", "keeps"] = "none"
    heals: CharacterId | None = None
    hours: Amount = 0
    """Time spent on Autopilot."""
    demanded: bool = False
    """The Storyteller called for it."""
    unanswered: bool = False
    """Its roller has yet to answer that call."""
    needs_approval: bool = False
    asked: list[UserId] = Field(default_factory=list)
    """The users who have yet to help, hinder or pass."""

    def promised(self, holder: Holder) -> int:
        return sum(use.tokens for use in self.uses if use.character == holder)

    @property
    def key(self) -> str:
        """Of its ask, while it is open."""
        return f"check {self.id}"


class Rolled(Written):
    """A check with its die and all that it has done, so that it can be amended."""

    check: Check
    number: Number
    die: Amount
    circumstances: list[Term]
    similar: list[list[PowerRef]]
    struck: list[str] = Field(default_factory=list)
    total: Amount = 0
    paid: list[tuple[Holder, Amount]] = Field(default_factory=list)
    staked: bool = False
    harm: Amount = 0
    obstacle: Amount = 0
    failed: bool = False
    healed: bool = False
    awaits_healing: bool = False
    """The Storyteller has been asked how much it heals, and has yet to say."""
    slipped: list[Use] = Field(default_factory=list)
    uncounted: dict[Kind, Amount] = Field(default_factory=dict)
    """The damage that an earlier release left out of a check with no kind. It can be counted."""


class Grant(Model):
    """An Additional Advantage from the Storyteller, for a side or for one character."""

    name: Anonymous
    to: Side | CharacterId


class Scene(Model):
    """What lapses when an encounter ends or an interlude starts."""

    obstacle: NonNegativeInt = 0
    obstacle_limit: int = Field(default=BEARABLE, ge=1)
    failures: NonNegativeInt = 0
    failure_limit: NonNegativeInt = 0
    stakes: Stakes = Field(default_factory=Stakes)
    held: bool = False
    healthy: list[CharacterId] = Field(default_factory=list)
    grants: list[Grant] = Field(default_factory=list)
    made: dict[CharacterId, Amount] = Field(default_factory=dict)
    """How many checks each character has made on their turn in this round."""
    arrivals: dict[CharacterId, list[Number]] = Field(default_factory=dict)
    """The moves that brought anyone tokens in each unfinished turn, which may be taken up again."""


class Interlude(Model):
    id: Number
    gains: NonNegativeInt
    progressed: list[CharacterId] = Field(default_factory=list)
    gained: dict[CharacterId, Amount] = Field(default_factory=dict)


class SubsumePlay(table.Play):
    scene: Scene = Field(default_factory=Scene)
    checks: list[Check] = Field(default_factory=list)
    rolled: list[Rolled] = Field(default_factory=list)


class SubsumeTable(table.Table[Sheet], SubsumePlay):
    settings: Settings = Field(default_factory=Settings)
    stowed: Mapping[SceneId, SubsumePlay] = Field(default_factory=dict)
    bank: Tokens = Field(default_factory=Tokens)
    pool: Tokens = Field(default_factory=Tokens)
    interlude: Interlude | None = None
    similar: list[list[PowerRef]] = Field(default_factory=list)
    teams: list[list[CharacterId]] = Field(default_factory=list)

    @property
    def all_checks(self) -> list[Check]:
        """Those that are open in any scene, since they all draw on the same tokens."""
        return [check for play in self.stowed.values() for check in play.checks]

    def open_check(self, character: int) -> Check | None:
        return next((check for check in self.checks if check.character == character), None)

    def amendable(self, act: table.Act) -> list[Rolled]:
        return [each for each in self.rolled if act.may_repeat(each.origin)]


def with_origins(old: dict[str, Any]) -> dict[str, Any]:
    """Format 2 kept a check's words and their place apart, and no author."""
    for play in old["stowed"].values():
        for check in play.get("checks", []):
            _with_words(check)
        for rolled in play.get("rolled", []):
            rolled["origin"] = _with_words(rolled["check"])
    return old


def _with_words(check: dict[str, Any]) -> dict[str, Any]:
    origin = upgraded_origin(check)
    check["why"] = {"origin": origin, "text": check.get("why", "")}
    return origin
