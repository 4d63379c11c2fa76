"""One flat record for all that anyone can do: a weapon, a spell, a feature, a monster's action."""

import re
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, SerializerFunctionWrapHandler, model_serializer

from bot.games.dnd import dice
from bot.games.dnd.dice import Dice
from bot.games.dnd.words import CONDITIONS, Ability, Size
from bot.rules.model import Model, Name, default_of

TEXT_LENGTH = 600
TARGET_LIMIT = 20
AREA = TARGET_LIMIT
"""As `targets`: whoever is in it."""
WAY = "*"
"""In a damage type or a tag, it stands for whichever of `Action.ways` is picked."""

Word = Annotated[str, Field(max_length=40)]
Bonus = Annotated[int, Field(ge=-99, le=99)]
Count = Annotated[int, Field(ge=0, le=999)]
Rounds = Annotated[int, Field(ge=0, le=1_000_000)]
Time = Literal["action", "bonus", "reaction", "legendary", "free", "long", "trait"]
Per = Literal["long", "short", "turn"]

_NUMBER = "[+-]?[0-9]{1,3}"
_WORDS = r"[\w *'-]{1,40}"
_TAGS = {
    **dict.fromkeys(("ac", "base ac", "least ac", "hp", "speed", "push", "weapon"), _NUMBER),
    **dict.fromkeys(("attack", "save", "check", "inspired", "soak"), dice.PATTERN),
    **dict.fromkeys(("damage", "mark", "thorns"), f"{dice.PATTERN}(?: {_WORDS})?"),
    **dict.fromkeys(("advantage", "disadvantage", "resist", "immune", "ward", "is"), _WORDS),
}
"""What an effect can give besides a condition, as `kind: value`. docs/dnd-data.md explains each."""


def _known(tag: str) -> str:
    kind, _colon, value = tag.partition(": ")
    if not (tag in (*CONDITIONS, WAY) or (kind in _TAGS and re.fullmatch(_TAGS[kind], value))):
        raise ValueError(f"no effect gives {tag[:40]}")
    return tag


Tags = Annotated[list[Annotated[str, AfterValidator(_known)]], Field(max_length=16)]


class Sparse(Model):
    """It has many fields and uses few, so those at their defaults aren't stored."""

    @model_serializer(mode="wrap")
    def _without_defaults(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        usual = _defaults(type(self))
        return {
            name: value
            for name, value in dump(self).items()
            if name not in usual or getattr(self, name) != usual[name]
        }


@cache
def _defaults(model: type[Model]) -> dict[str, Any]:
    fields = model.model_fields.items()
    return {name: default_of(field) for name, field in fields if not field.is_required()}


class Damage(Sparse):
    dice: Dice
    kind: Word = ""
    only: Literal["", "advantage", "charge", "bloodied", "bleeding", "grappled", "unholy"] = ""
    """Advantage, a charge, its dealer Bloodied, or a Bloodied, held, Fiend or Undead target."""
    instead: bool = False
    """It then takes the place of the first damage."""


Damages = Annotated[list[Damage], Field(max_length=4)]


class Lasting(Sparse):
    """What an effect does while it lasts."""

    gives: Tags = Field(default_factory=list)
    repeats: Ability | None = None
    """The save that ends it, at the end of each of their turns."""
    then: Tags = Field(default_factory=list)
    """What it gives instead, once that save has failed."""
    then_repeats: bool = False
    burns: Damages = Field(default_factory=list)
    """At the start of each of their turns."""
    escape: Count = 0
    """The DC of an action that ends it. 1 is the DC of whatever gave it."""
    wakes: bool = False
    """Damage ends it."""
    once: bool = False
    """The first roll that it changes ends it."""


class Rider(Lasting):
    """What a hit or a failed save does besides its damage."""

    until: Literal["", "my start", "my end", "their start", "their end", "this end"] = ""
    """Of the next turn, or of the one under way. With none, it lasts as long as its action says."""
    save: Ability | None = None
    """For one that follows a hit: the save that avoids it."""
    dc: Count = 0
    damage: Damages = Field(default_factory=list)
    half: bool = False
    size: Size | None = None
    """The largest that it works on."""
    charge: bool = False
    spares: list[Word] = Field(default_factory=list, max_length=4)
    """The types of creature that it doesn't work on."""


class Action(Sparse):
    name: Name
    time: Time = "action"
    aim: Literal["foe", "ally", "self"] = "foe"
    targets: int = Field(default=1, ge=1, le=TARGET_LIMIT)
    kinds: list[Word] = Field(default_factory=list, max_length=8)
    """The only types of creature that it works on."""

    attack: Literal["", "melee", "ranged", "either"] = ""
    rays: int = Field(default=1, ge=1, le=TARGET_LIMIT)
    """Attacks or darts, which are shared among its targets."""
    ability: Ability | None = None
    hit: Bonus | None = None
    """With none, it is the ability's modifier, the Proficiency Bonus and `bonus`."""
    bonus: Bonus = 0
    untrained: bool = False
    properties: list[Word] = Field(default_factory=list, max_length=10)
    """A weapon's, and its mastery if its user has that."""
    save: Ability | None = None
    dc: Count = 0
    """With 0, it comes from the ability."""
    half: bool = False
    """A successful save, or a miss, takes half the damage."""

    damage: Damages = Field(default_factory=list)
    heal: Dice | None = None
    temporary: Dice | None = None
    adds_modifier: bool = False
    """The ability's, to its first damage or its healing."""
    rider: Rider | None = None
    lesser: Rider | None = None
    """What even a successful save leaves."""
    second: Rider | None = None
    """It takes the place of `rider` for the second of two `ways`."""
    own: Rider | None = None
    """What it gives its user."""
    rounds: Rounds = 0
    """How long those last. With 0, until they are removed."""
    cures: list[Word] = Field(default_factory=list, max_length=8)
    ways: list[Name] = Field(default_factory=list, max_length=100)
    does: Word = ""
    """A rule of its own. See `specials`."""
    routine: list[Name] = Field(default_factory=list, max_length=12)
    """The other actions that it is made of, as a Multiattack is."""
    needs: list[Word] = Field(default_factory=list, max_length=4)
    """As a step of one of those, it is only for a target who has one of these conditions."""

    uses: Count = 0
    per: Per = "long"
    recharge: int = Field(default=0, ge=0, le=6)
    """The least face of a d6 that brings it back, at the start of a turn."""
    pool: Word = ""
    """What it draws on, if that isn't named after it."""
    cost: Count = 1

    level: int | None = Field(default=None, ge=0, le=9)
    """A spell's."""
    casts: Word = ""
    """A spell that it casts with no slot, at `level`."""
    concentration: bool = False
    ritual: bool = False
    more_dice: Dice | None = None
    """For each level of slot above its own, or for a cantrip at levels 5, 11 and 17."""
    more: Literal["", "targets", "rays", "hp", "burns", "each"] = ""
    """What else it has more of then."""
    hours: dict[Count, Count] = Field(default_factory=dict, max_length=9)
    """How long it lasts from each level of slot on, if that changes."""
    again: Time | None = None
    """What it takes to do it again while it lasts, with no slot."""
    classes: list[Word] = Field(default_factory=list, max_length=12)

    figures: Annotated[str, Field(max_length=100)] = ""
    """Its reach, range or area, and its duration."""
    text: Annotated[str, Field(max_length=TEXT_LENGTH)] = ""
    """Its owner's own words for it."""
    ruled: bool = False
    """There is more to it than the bot applies, and the GM decides that."""

    @property
    def is_magic(self) -> bool:
        return self.level is not None or self.concentration

    @property
    def is_weapon(self) -> bool:
        return "Weapon" in self.properties

    @property
    def needs_a_target(self) -> bool:
        has_effect = self.attack or self.save or self.damage or self.heal or self.temporary
        does_more = self.rider or self.routine or self.cures or self.does
        return self.aim != "self" and bool(has_effect or does_more)

    @property
    def can_wait(self) -> bool:
        """Whether it can be cast at nobody, to be used `again` later."""
        return self.level is not None and (self.does == "later" or self.again == "free")

    def but(self, **changes: Any) -> "Action":
        return self.model_copy(update=changes)
