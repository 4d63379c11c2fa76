"""The shape of `data/icons`: the few kinds of effect that its powers are made from."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

import data
from bot.dice.cup import Handful
from bot.rules.model import Model

Ability = Literal["prowess", "coordination", "strength", "intellect", "awareness", "willpower"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
TOP = 10
NARROWED = 2
"""The levels that a power gains by keeping to one of its kinds."""
MENTAL = "Mental Attacks"
MAGIC = "Magic"
"""Marks a power or a weapon whose attacks are magical, whatever their element."""
TWO_KINDS = ("Blast", "Strike")
"""Someone may have each of these twice, once for each kind of attack."""
FULL_SIZE = "Full size"
"""What a bodily attack counts as, unless whoever makes it is microscopic."""
ASTRAL = "Between astral forms"
"""What an attack counts as when it leaves both bodies out of it."""
TAGGED = "Through an aspect"
"""What an action counts as when it tags one of its target's aspects."""
REPLAYED = "Taken after all"
"""What a hit counts as when its target became it first, so that it has met their Aura already."""
HOLDS = ("partial hold", "complete hold")

Stat = Literal[
    Ability,
    "choice",  # The ability that the power was taken for.
    "armour",
    "field",  # Armour that drops with a stun.
    "defence",
    "evade",
    "dodge",
    "block",
    "manoeuvre",
    "unseen",
    "vacant",  # The body lies empty.
    "attack",
    "attacks",
    "unarmed",
    "aura",
    "resist",
    "immune",
    "absorb",
    "reflect",
    "regenerate",
    "immortal",
    "intangible",
    "microscopic",
    "slippery",  # No hold keeps them.
    "locate",  # They need no eyes to fight.
    "mental",
    "luck",
    "good luck",
    "bad luck",
    "foresight",
]
Deed = Literal[
    "say", "damage", "slam", "stun", "kill", "drain", "feedback", "tire", "pay",
    "heal", "mend", "weaken", "condition", "end", "release", "loosen", "free",
    "boost", "bestow", "copy", "steal", "halve", "nullify", "maintain", "summon", "dismiss",
    "nearer", "again", "animate", "depart", "share", "revert",
]  # fmt: skip


class Provided(Model):
    """Something that applies only with, or only without, one of the power's choices or extras."""

    only: str | None = None
    unless: str | None = None

    def applies(self, tags: set[str]) -> bool:
        return (self.only is None or self.only in tags) and self.unless not in tags


class Mod(Provided):
    """A standing change to a level."""

    stat: Stat
    op: Literal["raise", "lower", "add"] = "raise"
    value: int | list[int] | Literal["level", "strong", "rest"] = "level"
    """`strong` is the level or 1 above normal; `rest` is 10 less the level; a list is by level."""
    kind: str | None = None
    """What it protects against. `choice` is what the power was taken for."""
    natural: bool = False
    """It counts toward Stamina and Determination."""
    from_level: int = 1

    def amount(self, level: int, normal: int) -> int:
        if isinstance(self.value, list):
            return self.value[level - 1]
        if isinstance(self.value, int):
            return self.value
        return {"level": level, "strong": max(level, normal + 1), "rest": TOP - level}[self.value]


class Grant(Provided):
    """Another power, at this one's level."""

    power: str
    choice: str = ""
    same_kind: bool = False
    """It is taken for whatever this one was."""


class Step(Provided):
    """One thing that a use does. `outcomes.py` has a function for each deed."""

    do: Deed
    on: Literal["target", "self"] = "target"
    name: str = ""
    names: list[str] = Field(default_factory=list)
    """The conditions to release. With none, those that the power can be taken for."""
    pages: int | Literal["level"] | None = None
    kept: bool = False
    """What it leaves lasts only while the power works."""
    text: str = ""


Steps = list[Annotated[Step, BeforeValidator(lambda s: {"do": s} if isinstance(s, str) else s)]]


class Use(Provided):
    """An action: at most one test, and steps for each outcome."""

    needs: list[str] = Field(default_factory=list)
    while_on: bool = False
    """Its power must have been turned on first."""
    test: Ability | Literal["level"] | None = None
    """With none, a difficulty is simply compared with the level."""
    against: (
        Ability | Literal["melee", "dodge", "target", "power", "hold", "difficulty"] | int | None
    ) = None
    then: Ability | None = None
    """After a hit, the level is tested against this."""
    sure: int = TOP + 1
    """From this level there is no roll."""
    or_higher: Ability | None = None
    or_lower: Ability | None = None
    plus_each: str = ""
    sense: str = ""
    """The one with which its target's Awareness meets it, and which may be enhanced."""
    asks: list[str] = Field(default_factory=list)
    asks_if: str | None = None
    """The one kind of the power that asks."""
    optional: bool = False
    """Unless told, it takes the first of what it asks."""
    pairs_with: str | None = None
    """The extra with which it takes two of what it asks."""
    on: list[str] = Field(default_factory=list)
    """Its target must be in one of these conditions, by the user's doing."""
    unwilling: str | None = None
    """The use that takes its place against a foe who can resist."""
    aimed: str | None = None
    """The use that takes its place when a target is named."""
    by_subject: bool = False
    """A retry is of the same thing, whatever its difficulty."""
    kind: str = ""
    """What Resistance it meets."""
    per: Literal["chapter", "issue", "subject"] | None = None
    free: bool = False
    """It doesn't use the panel's one action."""
    whole_panel: bool = False
    """It can't share a panel, even with a use that is free."""
    reflex: bool = False
    """It can be done out of turn, and while stunned."""
    undoes: bool = False
    """It takes back what just happened, even if that knocked them out or killed them."""
    incidental: bool = False
    """It is a test that befalls them, and no new use of its power."""
    unheld: bool = False
    """It can be done from a complete hold."""
    attack: bool = False
    imagined: bool = False
    """There is nothing to reflect."""
    physical: bool = False
    touch: bool = False
    touchless: str | None = None
    """The extra that does without the touch."""
    worldly: bool = False
    """It is no attack, but it moves or changes something solid."""
    weapon: bool = False
    """Its damage must be given."""
    unarmed: bool = False
    bonds: bool = False
    """Its hold stays without the holder."""
    thrown: bool = False
    rush: bool = False
    strong: bool = False
    holding: bool = False
    harmless: bool = False
    oneself: bool = False
    patient: bool = False
    """It has a target although its test is against a number."""
    barred: bool = False
    retry: bool = False
    """After a failure, trying again in the chapter takes determined effort."""
    duel: bool = False
    secret: bool = False
    scale: str | None = None
    """The table that says what each difficulty means."""
    costs: Steps = Field(default_factory=list)
    failure: Steps = Field(default_factory=list)
    moderate: Steps = Field(default_factory=list)
    major: Steps = Field(default_factory=list)
    massive: Steps = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _like(cls, use: dict[str, Any]) -> dict[str, Any]:
        """`like` starts from one of the plain attacks."""
        base = data.read("icons/combat.toml")["attacks"].get(use.get("like"), {})
        return {key: value for key, value in (base | use).items() if key != "like"}

    @property
    def has_target(self) -> bool:
        return self.patient or self.against in (*ABILITIES, "melee", "dodge", "target", "power")

    @property
    def is_attack(self) -> bool:
        return self.attack or self.physical

    @property
    def is_gentle(self) -> bool:
        """Its target has no cause to resist it."""
        return self.harmless or self.patient

    @property
    def bodily(self) -> bool:
        """It can't reach, or come from, someone intangible."""
        return self.touch or (self.is_attack and self.kind != MENTAL)

    @property
    def upkeep(self) -> bool:
        """It keeps up, works with or lets go of what an earlier use began."""
        deeds: tuple[Deed, ...] = ("release", "end", "revert", "dismiss", "maintain")
        goes_on = self.free and (bool(self.on) or any(map(self.does, deeds)))
        return self.while_on or self.incidental or goes_on

    @property
    def is_side_action(self) -> bool:
        """It is free, but it is their own doing, and more than noticing or keeping things up."""
        changes = self.worldly or any(step.do != "say" for step in self.moderate)
        return self.free and changes and not (self.reflex or self.upkeep)

    @property
    def is_maintained(self) -> bool:
        """What it leaves lasts only while its power works."""
        kept = any(step.kept for step in self.moderate) and not self.bonds
        return kept or self.does("summon") or self.does("animate")

    def without_touch(self) -> "Use":
        """At close range, only the test that would have followed the touch is left."""
        test = "level" if self.then else None
        changes = {"test": test, "against": self.then or "target", "then": None, "touch": False}
        return self.model_copy(update=changes)

    def does(self, deed: Deed) -> bool:
        return any(step.do == deed for step in self.moderate)

    def steps(self, degree: int) -> list[Step]:
        """An outcome with no steps of its own does what the one below it does."""
        successes = [self.moderate, self.major, self.massive][:degree]
        return (
            next((steps for steps in reversed(successes) if steps), []) if degree else self.failure
        )


class PowerRule(Model):
    type: str
    text: str
    group: bool = False
    double: bool = False
    levelled: bool = True
    counts_as: int = 1
    """With no level of its own, the one at which it is stolen, copied or nullified."""
    apart: bool = False
    """Each choice is a power of its own, as in a group."""
    called: str = ""
    """How it is named once its choice is made."""
    table: str | None = None
    choices: list[str] = Field(default_factory=list)
    open: bool = False
    narrows: bool = False
    """The choice is optional, and making it adds 2 to a level that is rolled or paid for."""
    beats: Ability | Literal["choice"] | None = None
    options: list[str] = Field(default_factory=list)
    """Variations that cost nothing."""
    elemental: bool = False
    materials: dict[str, str] = Field(default_factory=dict)
    """What it can be made of and named after, and which of its choices that is."""
    per_sense: list[str] = Field(default_factory=list)
    """The extras that are each taken for one sense."""
    frees: str | None = None
    """The extra that lets one of their attacks through it, and one element in."""
    extras: list[str] = Field(default_factory=list)
    picks: int | Literal["level"] = 0
    """How many extras come with it. Any more are bonus powers."""
    repeats: str | None = None
    """An extra that can be taken more than once."""
    only_bonus: list[str] = Field(default_factory=list)
    rolls_picks: str | None = None
    any_power: bool = False
    bonus: list[str] = Field(default_factory=list)
    bonus_type: str | None = None
    weight: int | None = None
    weightless: str | None = None
    doubled_by: str | None = None
    weight_again: int | None = None
    """What each one after the first weighs against Determination, and costs for a level."""
    capped_by: dict[str, Ability] = Field(default_factory=dict)
    cap_raised_by: dict[str, list[str]] = Field(default_factory=dict)
    needs_hands: str | None = None
    gives_devices: str | None = None
    """The kind of it whose every power is a device."""
    area: str | None = None
    scale: str | None = None
    sizes: bool = False
    """Its user picks how far along its scale to go."""
    difficulties: str | None = None
    switch: bool = False
    """Its mods and grants apply only while it is turned on."""
    mods: list[Mod] = Field(default_factory=list)
    grants: list[Grant] = Field(default_factory=list)
    uses: dict[str, Use] = Field(default_factory=dict)

    @property
    def choosable(self) -> list[str]:
        rows = SUB_TABLES[self.table].rows if self.table else self.choices
        return list(dict.fromkeys(filter(None, rows)))

    @property
    def takes_any(self) -> bool:
        """Its choice may be any text."""
        return self.open or bool(self.table and SUB_TABLES[self.table].open)

    @property
    def automated(self) -> bool:
        return bool(self.mods or self.grants or self.uses or self.any_power)

    @property
    def is_hostile(self) -> bool:
        return any(way.has_target and not way.is_gentle for way in self.uses.values())

    @property
    def may_be_magical(self) -> bool:
        """It can be used on a foe, or gives a power that can."""
        return self.is_hostile or any(POWERS[each.power].is_hostile for each in self.grants)

    @property
    def slots(self) -> int:
        return 2 if self.double else 1


class Condition(Model):
    bodily: bool = False
    """On an empty body, it doesn't hinder the mind that left."""
    helpless: bool = False
    defenceless: bool = False
    drops_field: bool = False
    frozen: bool = False
    pinned: bool = False
    last: bool = False
    no_effort: bool = False
    no_spells: bool = False
    tests: int = 0


class Lasting(Model):
    """When an effect ends, if its pages or its source don't end it first."""

    chapters: list[str]
    awake: list[str]
    mortal: list[str]
    own: list[str]
    upkeep: dict[str, list[str]]


class RandomTable(Model):
    rows: list[str]
    dice: Literal["1d6", "2d6", "d6-d6", "pair"] | None = None
    to: list[int] = Field(default_factory=list)
    bands: list[int] = Field(default_factory=list)
    open: bool = False

    def roll(self, dice: Handful) -> str:
        first, *rest = dice(6, 1 if self.dice == "1d6" else 2)
        if self.dice == "pair":
            total = 10 * self.bands[first - 1] + rest[0]
        else:
            total = first - sum(rest) if self.dice == "d6-d6" else first + sum(rest)
        return next(
            row for row, highest in zip(self.rows, self.to, strict=True) if total <= highest
        )


class Creation(Model):
    specialties: list[str]
    origin: RandomTable
    level: RandomTable
    power_count: RandomTable
    specialty_count: RandomTable
    device: RandomTable
    type: RandomTable
    powers: dict[str, list[list[str]]]


_TABLES = data.read("icons/tables.toml")
_COMBAT = data.read("icons/combat.toml")

SUB_TABLES = TypeAdapter(dict[str, RandomTable]).validate_python(_TABLES["sub"])
CREATION = Creation.model_validate(_TABLES["creation"])
POWERS = TypeAdapter(dict[str, PowerRule]).validate_python(data.read("icons/powers.toml"))
ATTACKS = TypeAdapter(dict[str, Use]).validate_python(_COMBAT["attacks"])
CONDITIONS = TypeAdapter(dict[str, Condition]).validate_python(_COMBAT["conditions"])
LASTING = Lasting.model_validate(_COMBAT["lasting"])
ALSO = TypeAdapter(dict[str, str]).validate_python(_COMBAT["also"])
ELEMENTS = [*SUB_TABLES["element"].rows, "Cold", "Corrosives"]
OTHER_ELEMENT_NAMES = {
    other: name
    for pair in ALSO.items()
    for name, other in (pair, pair[::-1])
    if name in ELEMENTS and other not in ELEMENTS
}
"""Such as Acid, for Corrosives."""
WEAPON_KINDS = [*ELEMENTS, MAGIC]


SENSES = ["Vision", "Hearing", "Smell", "Taste", "Touch"]
OTHER_NAMES = TypeAdapter(dict[str, tuple[str, str]]).validate_python(_TABLES["other_names"])
