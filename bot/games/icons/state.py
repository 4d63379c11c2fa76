"""An ICONS table and its heroes and villains."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, get_args

from pydantic import AfterValidator, Field, NonNegativeInt, model_validator

from bot.games.icons.catalogue import ABILITIES, ATTACKS, POWERS, TOP, Ability, PowerRule, Use
from bot.rules import table
from bot.rules.model import NAME_LIMIT, Model, Name, Notes
from bot.rules.references import Amount, CharacterId, Number, SceneId, Words
from bot.rules.table import house_rule
from bot.rules.text import bracketed, joined

Outcome = Literal["failure", "moderate", "major", "massive"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
Success = Literal["moderate", "major", "massive"]
GENERAL_CHOICES = ("swap", "origin", "specialty", "immunity")
"""Those that stand whatever the powers are."""
World = Literal["", "astral", "microscopic"]
"""Where someone can touch and be touched. The blank is the everyday world."""
PoolName = Literal["own", "luck", "team"]
Level = Annotated[int, Field(ge=1, le=TOP)]
Short = Annotated[str, Field(max_length=NAME_LIMIT)]

ASPECT_LIMIT = 5
ASPECT_LENGTH = 100
SMALLEST_SEEN = 8
"""Past this row of its scale, Shrinking leaves the visible world."""


def _catalogued(name: str) -> str:
    if name not in POWERS:
        raise ValueError("there is no such power")
    return name


class Power(Model):
    name: Annotated[str, AfterValidator(_catalogued)]
    level: Level = 1
    choice: Short = ""
    extras: list[str] = Field(default_factory=list)
    device: bool = False
    apart: bool = False
    """They have another of its name, as with a blasting and a shooting Blast."""
    via: str = ""
    """The title of the power that gives it, where they have another like it."""

    @model_validator(mode="after")
    def _of_a_known_kind(self) -> Self:
        rule = self.rule
        if self.choice and not rule.takes_any and self.choice not in rule.choosable:
            raise ValueError(f"there is no such kind of {self.name}")
        if rule.any_power:
            for extra in self.extras:
                Power.standing_in(extra, 1)
        return self

    @staticmethod
    def standing_in(extra: str, level: int) -> "Power":
        """One of Wizardry's extras, such as `Alternate Form: Fire`, as a power."""
        name, _colon, choice = extra.partition(": ")
        materials = POWERS[_catalogued(name)].materials
        if choice in materials:
            return Power(name=name, level=level, choice=materials[choice], extras=[choice])
        return Power(name=name, level=level, choice=choice)

    @property
    def rule(self) -> PowerRule:
        return POWERS[self.name]

    @property
    def working_extras(self) -> list[str]:
        """Where each level brings one, a power that is held down keeps only its first few."""
        return self.extras[: self.level] if self.rule.picks == "level" else self.extras

    @property
    def tags(self) -> set[str]:
        rule = self.rule
        if rule.picks == "level" and self.level == TOP == len(rule.extras):
            return {self.choice, *rule.extras}
        extras = self.working_extras
        kinds = [each.partition(" ")[0] for each in extras] if rule.per_sense else []
        return {self.choice, *extras, *kinds}

    @property
    def material(self) -> str:
        return next((each for each in self.extras if each in self.rule.materials), "")

    def use(self, key: str) -> Use:
        way = self.rule.uses[key]
        return way.without_touch() if way.touchless in self.extras else way

    def picks_for(self, kind: str, sense: str) -> int:
        """Of an extra that is taken sense by sense. Those never given a sense count once."""
        return self.working_extras.count(f"{kind} {sense}") + (kind in self.working_extras)

    @property
    def title(self) -> str:
        """What tells it from the character's other powers."""
        return bracketed(self._plain_title, self.via)

    @property
    def full_title(self) -> str:
        """With its kind, even where they have no other of its name."""
        return self.model_copy(update={"apart": True})._plain_title

    @property
    def _plain_title(self) -> str:
        rule = self.rule
        if self.choice and rule.called:
            return rule.called.format(self.material or self.choice)
        apart = self.choice and (rule.group or rule.apart or self.apart)
        return f"{self.name}: {self.choice}" if apart else self.name

    def __str__(self) -> str:
        rule = self.rule
        name, choice = (self._plain_title, "") if rule.called else (self.name, self.choice)
        extras = [each for each in self.extras if each != self.material]
        inside = joined(choice, *extras, "device" if self.device else "", by=", ")
        return bracketed(
            f"{name} {self.level}" if rule.levelled or self.level > 1 else name, inside
        )


class Effect(Model):
    """A condition, or anything else that is on a character for a while."""

    name: str
    level: Amount = 0
    pages: Amount | None = None
    fades: bool = False
    """When its pages are up, it loses a level a page."""
    power: Power | None = None
    """A power that it lends."""
    subject: str = ""
    """The power or ability that it changes, the unseen size that a ray shrinks them to, or the id
    of whoever a power came from or an attack is awaited from."""
    by: CharacterId | None = None
    source: str = ""
    """The title of the power that keeps it going. See `lasting.py`."""
    stunt_of: str = ""
    """The title of the power that was stretched to cause it, if it has no source."""
    merged: bool = False
    """For a possession: the possessor's body has gone into the host's."""
    healed: Amount = 0
    """The Stamina that an absorbed charge gave, which goes again if it is put to another use."""
    until_panel: bool = False
    """On its last page, it ends as their panel starts."""
    threat: Number | None = None
    """The attack that a focus was bought to meet."""
    world: World = ""
    """Where a touch was made, or a bodily condition put on. See `worlds.py`."""

    @model_validator(mode="after")
    def _focused_on_an_ability(self) -> Self:
        if self.name == "focused" and self.subject not in ABILITIES:
            raise ValueError("there is no such ability")
        return self


class Todo(Model):
    """A choice that creation leaves to the player."""

    kind: Literal[
        "swap", "origin", "specialty", "bonus", "choice", "pick", "narrow", "twice", "replace",
        "sense", "freed", "weakness", "immunity", "flaw",
    ]  # fmt: skip
    power: str = ""
    detail: str = ""


class Sheet(Model):
    origin: Short = ""
    abilities: dict[Ability, Level] = Field(min_length=len(ABILITIES))
    powers: list[Power] = Field(default_factory=list)
    specialties: dict[Name, Annotated[int, Field(ge=1, le=3)]] = Field(default_factory=dict)
    qualities: list[Notes] = Field(default_factory=list, max_length=ASPECT_LIMIT)
    challenges: list[Notes] = Field(default_factory=list, max_length=ASPECT_LIMIT)
    todo: list[Todo] = Field(default_factory=list)
    damage: NonNegativeInt = 0
    lost_strength: NonNegativeInt = 0
    strained: NonNegativeInt = 0
    """How much of their lost Strength went on healing others. Only rest brings that back."""
    mending: NonNegativeInt = 0
    """Sevenths of a level of Strength that rest has earned so far."""
    determination: NonNegativeInt = 0
    docked: NonNegativeInt = 0
    """Determination that changes to the sheet have cost in this issue."""
    luck: NonNegativeInt = 0
    points: NonNegativeInt = 0
    """Left to spend on levels, from point buy or the GM's grants."""
    on: list[str] = Field(default_factory=list)
    size: Level = SMALLEST_SEEN
    """How far down its scale they let Shrinking take them."""
    made_by: CharacterId | None = None
    """Whose duplicate or animated object this is."""
    made_with: str = ""
    """The title of their maker's power that keeps them."""
    made_at: Amount = 0
    """The level of that power which an object's Prowess and Coordination last followed."""
    mindless: bool = False
    effects: list[Effect] = Field(default_factory=list)
    used: dict[Literal["page", "chapter", "day", "issue"], list[str]] = Field(default_factory=dict)
    """Marks for everything with a limit on its use, by the span that clears them."""

    @model_validator(mode="after")
    def _choices_can_be_asked(self) -> Self:
        titles = {power.title for power in self.powers}
        for each in self.todo:
            if each.kind not in (*GENERAL_CHOICES, "bonus") and each.power not in titles:
                raise ValueError("a choice is about a power that isn't there")
            if each.kind in ("bonus", "twice"):
                int(each.detail)
        return self

    def effect(self, name: str) -> Effect | None:
        return next((each for each in self.effects if each.name == name), None)

    def end(self, *names: str) -> None:
        self.effects = [each for each in self.effects if each.name not in names]


Person = table.Character[Sheet]


class Action(Model):
    """An attack or a use of a power, with its numbers fixed."""

    id: Number
    actor: CharacterId
    target: CharacterId | None = None
    power: Power | None = None
    key: str
    source: str = ""
    """The title of the power behind it: for a stunt, the one that was stretched."""
    level: Amount
    level_from: str = ""
    """Where that isn't just the power's own level."""
    skill: Amount = 0
    skill_name: str = ""
    sized: Amount = 0
    """How much of the skill is a bonus for being small."""
    bonus: Amount = 0
    """What a villain's specialty, modifier and state add to the hero's difficulty."""
    resisted: Amount = 0
    """What the target's Resistance took off the level."""
    armed: bool = False
    astral: bool = False
    """It is between two astral forms, so their empty bodies don't come into it."""
    copied: bool = True
    """Whether a target who is adapting takes its form, if it hits."""
    kinds: list[str] = Field(default_factory=list)
    option: str = ""
    difficulty: Amount = 0
    subject: str = ""
    """Stands for the object or dimension that is tried."""
    determined: CharacterId | None = None
    """Whoever said that they would spend on the tests that follow."""

    @property
    def use(self) -> Use:
        return self.power.use(self.key) if self.power else ATTACKS[self.key]

    @property
    def name(self) -> str:
        return self.power.title if self.power else self.key

    @property
    def plain_name(self) -> str:
        """The same wherever its power came from, so that two alike share a limit."""
        return self.power.name if self.power else self.key

    @property
    def rolled(self) -> bool:
        return self.use.test is not None and self.level < self.use.sure

    @property
    def keenness(self) -> int:
        """How much of the skill is a bonus for the sense that is used."""
        kind = self.use.plus_each
        return self.power.picks_for(kind, self.option) if self.power and kind else 0

    def goal_of(self, roller: Person, goal: Success) -> Success | None:
        """For a test that follows from this action."""
        return goal if self.determined == roller.id else None

    @property
    def failure_mark(self) -> str:
        return f"failed {self.plain_name} {self.target} {self.subject or self.difficulty}"


class Latest(Model):
    """The latest test, with the sheets as it found and left them, so that it can be revised."""

    roller: CharacterId
    effect: Amount
    number: Number | None = None
    """Of the move that first rolled it."""
    defending: bool = False
    action: Action | None = None
    patient: CharacterId | None = None
    """Whom a medic's test was to save."""
    sealed: bool = False
    """It answered a secret call."""
    before: dict[CharacterId, Sheet] = Field(default_factory=dict)
    after: dict[CharacterId, Sheet] = Field(default_factory=dict)
    acted: dict[CharacterId, bool] = Field(default_factory=dict)
    """Whether they had acted before, for those whose panel the test ended."""


class Spared(Model):
    """A hit whose target became it. They may yet take it instead, and keep the form they had."""

    body: CharacterId
    action: Action
    effect: Amount
    defending: bool = False
    adapting: Effect
    """As it would stand by now. It has run out if it has no pages left."""
    shapes: list[Effect] = Field(default_factory=list)
    forms: list[str] = Field(default_factory=list)
    """The titles of those that were on."""


class Compel(Model):
    id: Number
    character: CharacterId


class Settings(table.Settings):
    lost_strength: Literal["-2", "no penalty"] = house_rule(
        "-2", "What missing any Strength does to a character's tests."
    )
    waking: Literal["gm", "2d6 pages"] = house_rule(
        "gm", "When someone knocked out in a fight comes round."
    )
    panel_ends: Literal["by itself", "with done"] = house_rule(
        "by itself", "Whether a typed attack or power ends a panel that has no action left."
    )
    unseen: Literal["-2", "gm"] = house_rule(
        "-2", "What it costs to attack or avoid someone who can't be seen."
    )
    compels: Literal["lapse", "wait"] = house_rule(
        "lapse", "What an unanswered compel does at the reaction deadline."
    )


class IconsPlay(table.Play):
    pages: NonNegativeInt = 0
    threats: list[Action] = Field(default_factory=list)
    """Villains' actions that wait for a hero's defence."""
    compels: list[Compel] = Field(default_factory=list)
    latest: Latest | None = None
    spared: list[Spared] = Field(default_factory=list)


class IconsTable(table.Table[Sheet], IconsPlay):
    settings: Settings = Field(default_factory=Settings)
    stowed: Mapping[SceneId, IconsPlay] = Field(default_factory=dict)
    team: NonNegativeInt = 0
    """The team's pool of Determination."""
    team_name: Words = Field(default_factory=Words)
    team_qualities: list[Words] = Field(default_factory=list, max_length=ASPECT_LIMIT)
    team_challenges: list[Words] = Field(default_factory=list, max_length=ASPECT_LIMIT)
