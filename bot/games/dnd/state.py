"""A fifth-edition table and its sheets."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from bot.games.dnd import words
from bot.games.dnd.actions import Action, Bonus, Count, Lasting, Rounds, Sparse, Word
from bot.games.dnd.dice import Dice
from bot.games.dnd.words import Ability, Size
from bot.rules import table
from bot.rules.model import Model, Name, Notes
from bot.rules.references import CharacterId
from bot.rules.text import fold

TOP_LEVEL = 20
WEAPON_LIMIT = 12
SPELL_LIMIT = 120
ACTION_LIMIT = 40
FEATURE_LIMIT = 60
EFFECT_LIMIT = 20
FIGURE_SIZE = 999_999
DEATH_SAVES = 3
MOST_EXHAUSTION = 6

Figure = Annotated[int, Field(ge=-99, le=FIGURE_SIZE)]
Few = Annotated[list[Word], Field(max_length=30)]


class Weapon(Sparse):
    name: Name
    base: Word = ""
    """The standard weapon that it is, if it has a name of its own."""
    magic: Bonus = 0
    added: bool = False
    """It was added here, so it stays when their file is imported again."""
    hit: Bonus | None = None
    damage: Dice | None = None
    """These two are set only where another tool's sheet says otherwise than the rules here."""


class Effect(Lasting):
    name: Name
    source: CharacterId | None = None
    dc: Count = 0
    sustained: bool = False
    """It ends with its source's Concentration."""
    concentrating: bool = False
    """It is that Concentration."""
    level: int | None = Field(default=None, ge=0, le=9)
    """Of the slot, for a spell that can be done again."""
    way: Word = ""
    clock: CharacterId | None = None
    """Whose turns it is counted in."""
    moment: Literal["start", "end"] = "start"
    left: Rounds = 0
    """How many more of those moments it lasts. With 0, it isn't counted."""
    is_brief: bool = False
    """It lasts to someone's next turn, which outside an encounter is their next action."""


class Turn(Sparse):
    """What has been used since their turn last began."""

    actions: int = Field(default=1, ge=0, le=9)
    attacks: int = Field(default=0, ge=0, le=20)
    """Those that are left of an Attack action."""
    marks: Few = Field(default_factory=list)
    """Each is something that can be done once."""
    hit: CharacterId | None = None
    """Whom their last attack hit, if it was one that a smite can follow."""
    critical: bool = False
    was_a_shot: bool = False
    """That attack was with a Ranged weapon."""


class Sheet(Model):
    """A monster is a sheet with no class, whose figures are all `fixed`."""

    classes: dict[Word, Annotated[int, Field(ge=1, le=TOP_LEVEL)]] = Field(
        default_factory=dict, max_length=12
    )
    """The first is the one that they began in."""
    species: Word = ""
    scores: dict[Ability, Annotated[int, Field(ge=1, le=30)]] = Field(default_factory=dict)
    skills: dict[Word, Literal[1, 2]] = Field(default_factory=dict, max_length=len(words.SKILLS))
    """2 is Expertise."""
    features: list[Name] = Field(default_factory=list, max_length=FEATURE_LIMIT)
    """Those that were chosen, or a monster's traits. A class's own go by its level."""
    armour: Word = ""
    shield: bool = False
    weapons: list[Weapon] = Field(default_factory=list, max_length=WEAPON_LIMIT)
    masteries: Few = Field(default_factory=list)
    spells: list[Name] = Field(default_factory=list, max_length=SPELL_LIMIT)
    actions: list[Action] = Field(default_factory=list, max_length=ACTION_LIMIT)
    fixed: dict[Word, Figure] = Field(default_factory=dict)
    """Any of `words.FIGURES`."""
    resists: Few = Field(default_factory=list)
    immune: Few = Field(default_factory=list)
    vulnerable: Few = Field(default_factory=list)
    size: Size = "Medium"
    kind: Word = "Humanoid"
    challenge: Word = ""
    monster: Word = ""
    """The catalogue's entry whose actions it has."""
    notes: Notes = ""

    damage: int = Field(default=0, ge=0, le=FIGURE_SIZE)
    drained: int = Field(default=0, ge=0, le=FIGURE_SIZE)
    """From their Hit Point maximum."""
    temporary: int = Field(default=0, ge=0, le=FIGURE_SIZE)
    exhaustion: int = Field(default=0, ge=0, le=MOST_EXHAUSTION)
    successes: int = Field(default=0, ge=0, le=DEATH_SAVES)
    failures: int = Field(default=0, ge=0, le=DEATH_SAVES)
    inspiration: bool = False
    spent: dict[Name, Figure] = Field(default_factory=dict, max_length=100)
    effects: list[Effect] = Field(default_factory=list, max_length=EFFECT_LIMIT)
    orders: dict[Word, bool] = Field(default_factory=dict, max_length=30)
    """The standing orders that aren't as they usually are."""
    turn: Turn = Field(default_factory=Turn)
    fighting: list[CharacterId] = Field(default_factory=list, max_length=20)
    """Whom they last attacked in melee."""
    resting: bool = False
    """They have had a Short Rest, and no fight since."""

    @property
    def level(self) -> int:
        return sum(self.classes.values())

    def tagged(self, kind: str) -> list[tuple[Effect, str]]:
        """The effects that give `kind: value`, each with that value."""
        start = f"{kind}: "
        return [
            (effect, tag.removeprefix(start))
            for effect in self.effects
            for tag in effect.gives
            if tag.startswith(start)
        ]

    def values(self, kind: str) -> list[str]:
        return [value for _effect, value in self.tagged(kind)] if self.effects else []

    def is_(self, state: str) -> bool:
        return state in self.values("is")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.level > TOP_LEVEL:
            raise ValueError(f"its levels add up to over {TOP_LEVEL}")
        if not (self.fixed.keys() <= _FIGURES and self.skills.keys() <= words.SKILLS.keys()):
            raise ValueError("it has a figure or a skill that the game hasn't")
        # Discord refuses a menu that lists one value twice, or a blank.
        for names in ([w.name for w in self.weapons], [a.name for a in self.actions]):
            if len(set(map(fold, names)) - {""}) < len(names):
                raise ValueError("a name is blank or repeated")
        return self


_FIGURES = frozenset(words.FIGURES)

PLAY_FIELDS = (
    *("damage", "drained", "temporary", "exhaustion", "successes", "failures", "inspiration"),
    *("spent", "effects", "orders", "turn", "fighting", "resting"),
)
"""What happens to a sheet in play, as against what it is made of."""


class Settings(table.Settings):
    gm_sheets: Literal["secret", "open", "vague"] = Field(
        default="vague", description=table.Settings.model_fields["gm_sheets"].description
    )


class DndTable(table.Table[Sheet]):
    settings: Settings = Field(default_factory=Settings)


Person = table.Character[Sheet]
