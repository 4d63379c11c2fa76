"""A Subsume character, in the book's words."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field, NonNegativeInt, model_validator

from bot.rules.model import NAME_LIMIT, Anonymous, Model, Name, Notes
from bot.rules.references import Amount, CharacterId, Number, Origin, UserId, Written
from bot.rules.table import Character

Kind = Literal["physical", "mental", "social"]
Category = Literal["relationship", "work", "hobby"]
How = Literal["give out", "token", "double tap", "free"]
Role = Literal["adds", "hinders", "volunteered", "imposed"]
Lasts = Literal["once", "round", "scene"]
Effect = Literal[
    "autopilot",
    "dominant",
    "subsume",
    "critical",
    "resurface",
    "together",
    "disadvantage",
    "sacrifice",
    "give out",
    "conditioning",
]

KINDS: tuple[Kind, ...] = get_args(Kind)
HEADINGS: dict[Category, str] = {
    "relationship": "Relationships",
    "work": "Work",
    "hobby": "Hobbies",
}

BEARABLE = 4
SLIPPING = 5
SUBSUMED = 10

POWER_LIMIT = DISADVANTAGE_LIMIT = CONDITION_LIMIT = 10
ADVANTAGE_LIMIT = 20

Rating = Annotated[int, Field(ge=0, le=SUBSUMED)]


class Power(Model):
    name: Name
    bonus: Rating = 1
    give_out: Rating
    colour: str = Field(default="", max_length=NAME_LIMIT)

    @property
    def numbers(self) -> str:
        bonus = f"+{self.bonus}" if self.bonus else "0"
        return f"({bonus} / {-self.give_out})"

    @property
    def peak(self) -> int:
        return max(self.bonus, self.give_out)

    def __str__(self) -> str:
        return f"{self.name} {self.numbers}"


class Trait(Model):
    """A Life's Advantage, or a lasting disadvantage. The Storyteller's need no category."""

    name: Name
    category: Category | None = None


class Condition(Model):
    id: Number
    text: Notes
    costs: dict[Amount, Amount]
    """The give-out that it added to each power, by slot."""


class Connection(Model):
    slots: tuple[Amount, Amount]
    effect: Effect
    revealed: bool = False


class Tokens(Model):
    count: NonNegativeInt = 0
    gains: dict[Number, Amount] = Field(default_factory=dict)
    """Recent gains by journal number, for as long as some turn or check is older than they are."""


class Use(Model):
    """A power or trait brought to a check, at the price that it had when it was brought."""

    character: CharacterId
    name: str
    slot: Amount | None = None
    """The power's place on the sheet. None for anything that isn't a power."""
    role: Role = "adds"
    how: How = "give out"
    bonus: Amount = 1
    give_out: Amount = 0
    tokens: Amount = 0
    """What its owner pays."""
    covered: Amount = 0
    """How much of the give-out those tokens stand in for."""
    vetoed: bool = False

    @property
    def is_disadvantage(self) -> bool:
        return self.role in ("volunteered", "imposed")

    @property
    def amount(self) -> int:
        if self.is_disadvantage:
            return -1 if self.slot is None else -self.give_out
        size = self.bonus * 2 if self.how == "double tap" else self.bonus
        return -size if self.role == "hinders" else size


class Offer(Written):
    """A power lent in advance, so that nobody waits for its owner to wake."""

    origin: Origin = Origin()
    """One that was made in a private place holds only there."""
    slot: Amount
    how: How
    lasts: Lasts
    hinders: bool = False
    target: CharacterId | None = None


class Stance(Model):
    """What a Storyteller character brings to every check."""

    uses: list[Use]
    helps: bool = False


class Sheet(Model):
    powers: list[Power] = Field(max_length=POWER_LIMIT)
    advantages: list[Trait] = Field(default_factory=list, max_length=ADVANTAGE_LIMIT)
    disadvantages: list[Trait] = Field(default_factory=list, max_length=DISADVANTAGE_LIMIT)
    damage: dict[Kind, Annotated[int, Field(ge=0, le=BEARABLE + 1)]] = Field(default_factory=dict)
    tokens: Tokens = Field(default_factory=Tokens)
    offers: list[Offer] = Field(default_factory=list)
    settled: bool = False
    """They have lived through an interlude, so Life's Advantages now change only by the rules."""
    sacrificed: list[Name] = Field(default_factory=list)
    closed: list[Category] = Field(default_factory=list)
    autopilot: Amount | None = None
    conditions: list[Condition] = Field(default_factory=list, max_length=CONDITION_LIMIT)
    connections: list[Connection] = Field(default_factory=list)
    known_pairs: list[Anonymous] = Field(default_factory=list, exclude=True)
    """Only in a player's copy of the table: connected powers whose effect is kept from them."""
    former_owner: UserId | None = None
    """Who played them, until a power subsumed them."""
    goal: Notes = ""
    stance: Stance | None = None

    @model_validator(mode="after")
    def _slots_hold_powers(self) -> Self:
        if self.connections or self.conditions or self.autopilot is not None:
            slots = {self.autopilot or 0}.union(
                *(each.slots for each in self.connections),
                *(each.costs for each in self.conditions),
            )
            if not slots <= set(range(len(self.powers))):
                raise ValueError("it refers to a power that isn't there")
        return self

    @property
    def is_out(self) -> bool:
        return any(damage > BEARABLE for damage in self.damage.values())

    @property
    def slots(self) -> dict[str, int]:
        return {power.name: slot for slot, power in enumerate(self.powers)}

    def is_conditioned(self, slot: int | None) -> bool:
        return any(slot in each.costs for each in self.conditions)

    @property
    def names(self) -> list[str]:
        """Everything that `using` can name, which is why no two may match."""
        return [*self.slots, *(trait.name for trait in (*self.advantages, *self.disadvantages))]


Person = Character[Sheet]
