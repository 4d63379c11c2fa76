"""What a Subsume table holds besides its characters."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field, NonNegativeInt

from bot.games.subsume.sheet import BEARABLE, Kind, Sheet, Tokens, Use
from bot.rules import table
from bot.rules.model import Model
from bot.rules.table import Side, house_rule

Holder = int | Literal["Storyteller", "Pool"]
"""A character's id, or one of the shared heaps."""
PowerRef = tuple[int, int]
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
    amount: int = 0
    flows: list[tuple[Holder, int]] = Field(default_factory=list)
    only_on_success: bool = False
    veil: str | None = None
    """What players read in place of a label that is secret."""

    @property
    def shown(self) -> str:
        return self.veil or self.label


class Stakes(Model):
    harm: NonNegativeInt = 0
    """Damage to the roller on a failure."""
    track: Kind = "physical"
    obstacle: NonNegativeInt = 0
    """Damage to the obstacle on a success."""


class Check(Model):
    id: int
    character: int
    since: int
    """Tokens gained at this journal number or later are too fresh for it."""
    encounter: int | None = None
    why: str = ""
    private_to: int | None = None
    """The private place where it was declared or rolled, and alone where `why` is shown."""
    kind: Kind | None = None
    no_kind: bool = False
    """Someone said that it has none, so damage is meant not to count."""
    uses: list[Use] = Field(default_factory=list)
    lent_by_storyteller: list[Use] = Field(default_factory=list)
    """Powers of their characters, which are paid for as a stance is."""
    extra: list[Term] = Field(default_factory=list)
    stakes: Stakes = Field(default_factory=Stakes)
    turn: Literal["none", "ends", "keeps"] = "none"
    heals: int | None = None
    hours: int = 0
    """Time spent on Autopilot."""
    demanded: bool = False
    """The Storyteller called for it."""
    unanswered: bool = False
    """Its roller has yet to answer that call."""
    needs_approval: bool = False
    asked: list[int] = Field(default_factory=list)
    """The users who have yet to help, hinder or pass."""

    def why_at(self, act: table.Act) -> str:
        return self.why if act.may_read(self.private_to) else ""

    def promised(self, holder: Holder) -> int:
        return sum(use.tokens for use in self.uses if use.character == holder)


class Rolled(Model):
    """A check with its die and all that it has done, so that it can be amended."""

    check: Check
    number: int
    die: int
    circumstances: list[Term]
    similar: list[list[PowerRef]]
    struck: list[str] = Field(default_factory=list)
    total: int = 0
    paid: list[tuple[Holder, int]] = Field(default_factory=list)
    staked: bool = False
    harm: int = 0
    obstacle: int = 0
    failed: bool = False
    healed: bool = False
    slipped: list[Use] = Field(default_factory=list)
    uncounted: dict[Kind, int] = Field(default_factory=dict)
    """The roller's damage, if nobody said which of it counts."""


class Grant(Model):
    """An Additional Advantage from the Storyteller, for a side or for one character."""

    name: str
    to: Side | int


class Scene(Model):
    """What lapses when an encounter ends or an interlude starts."""

    obstacle: NonNegativeInt = 0
    obstacle_limit: int = Field(default=BEARABLE, ge=1)
    failures: NonNegativeInt = 0
    failure_limit: NonNegativeInt = 0
    stakes: Stakes = Field(default_factory=Stakes)
    held: bool = False
    healthy: list[int] = Field(default_factory=list)
    grants: list[Grant] = Field(default_factory=list)
    made: dict[int, int] = Field(default_factory=dict)
    """How many checks each character has made on their turn in this round."""


class Interlude(Model):
    id: int
    gains: NonNegativeInt
    progressed: list[int] = Field(default_factory=list)
    gained: dict[int, int] = Field(default_factory=dict)


class SubsumePlay(table.Play):
    scene: Scene = Field(default_factory=Scene)
    checks: list[Check] = Field(default_factory=list)
    rolled: list[Rolled] = Field(default_factory=list)


class SubsumeTable(table.Table[Sheet], SubsumePlay):
    settings: Settings = Field(default_factory=Settings)
    stowed: Mapping[int, SubsumePlay] = Field(default_factory=dict)
    bank: Tokens = Field(default_factory=Tokens)
    pool: Tokens = Field(default_factory=Tokens)
    interlude: Interlude | None = None
    similar: list[list[PowerRef]] = Field(default_factory=list)
    teams: list[list[int]] = Field(default_factory=list)

    @property
    def all_checks(self) -> list[Check]:
        """Those that are open in any scene, since they all draw on the same tokens."""
        return [check for play in (self, *self.stowed.values()) for check in play.checks]

    def open_check(self, character: int) -> Check | None:
        return next((check for check in self.checks if check.character == character), None)

    def amendable(self, act: table.Act) -> list[Rolled]:
        return [each for each in self.rolled if act.may_read(each.check.private_to)]
