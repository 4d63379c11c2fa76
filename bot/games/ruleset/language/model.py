"""What a ruleset can state. The JSON Schema for editors is made from these classes."""

from functools import cached_property
from typing import Annotated, Literal, Self, TypeVar

from pydantic import ConfigDict, Field, StringConstraints, model_validator

from bot.rules.cards import Tone
from bot.rules.model import Model

T = TypeVar("T")

RULE_LIMIT = 12
STAT_LIMIT = 100
STAT_SIZE = 1_000_000
ITEM_LIMIT = 40
TARGET_LIMIT = 12
CATALOGUE_LIMIT = 250
NONE = "None"
"""The option that every choice has, which is worth 0 and does nothing."""

Name = Annotated[
    str, StringConstraints(max_length=40, pattern=r"^[^\s,;{}@\[\]][^\x00-\x1f,;{}@\[\]]*$")
]
Text = Annotated[str, Field(max_length=600)]
Number = Annotated[int, Field(ge=-STAT_SIZE, le=STAT_SIZE)]
Source = Annotated[str, Field(min_length=1, max_length=200)]
Dice = Annotated[str, Field(min_length=1, max_length=30)]
Few = Annotated[list[T], Field(max_length=12)]
Several = Annotated[dict[Name, T], Field(max_length=25)]
Named = Annotated[dict[Name, T], Field(max_length=12)]
When = Source | Annotated[list[Source], Field(max_length=6)]
"""Comparisons, all of which must hold."""


class Rule(Model):
    model_config = ConfigDict(strict=True, use_attribute_docstrings=True)

    @cached_property
    def as_text(self) -> str:
        """For finding out what any of its formulas read."""
        return self.model_dump_json(exclude_defaults=True)


class Case(Rule):
    when: When = []
    then: Number | Source


Formula = Number | Source | Few[Case]
"""A number, the dice language, or cases of which the first that holds is used."""
Given = Named[Formula]
"""Values by name. Whoever uses a roll, a move or a procedure can give it others in their place."""

VERBS = (
    *("change", "let", "mark", "clear", "add", "remove", "roll", "say", "next"),
    *("run", "draw", "shuffle", "initiative"),
)


class Effect(Rule):
    """It does one thing, such as change, let, mark, say or run."""

    when: When = []
    on: Literal["self", "target", "party"] = "self"
    change: Name | None = None
    """A stat, track or pool; the picked `stat`, `item`, its `rank`, or a field: `item damage`."""
    let: Name | None = None
    """Names the value of `to`, for the effects after it."""
    mark: Name | None = None
    """A condition, the picked `stat`, or with `box`, one of a row of boxes."""
    clear: Name | None = None
    """A condition, the picked `stat`, a row or one `box` of it, a list, or a waiting move."""
    add: Name | None = None
    """A list. It gains `text` and the move's words, with `count` and `rank`."""
    remove: Literal["item"] | None = None
    roll: Name | None = None
    """A random table. With `to`, that number picks the row."""
    say: Text | None = None
    """A line on the card. A [[formula]] in it is filled in."""
    next: Name | None = None
    """A move, for which the card gets a button."""
    run: Name | None = None
    """A procedure."""
    given: Given = {}
    """For the move of a `next`, or the procedure of a `run`."""
    draw: Name | None = None
    """A deck. Its name then stands for the card's value."""
    shuffle: Name | None = None
    initiative: Formula | None = None
    """Their new place in the turn order. The highest goes first."""
    by: Formula | None = None
    to: Formula | None = None
    box: Formula = 1
    count: Formula = 0
    rank: Formula = 1
    text: Annotated[str, Field(max_length=100)] = ""


class Option(Rule):
    text: Text = ""
    value: Formula = 0
    """Added to the value that has its choice's name."""
    bonus: Formula = 0
    needs: When = []
    costs: Named[Annotated[int, Field(ge=1, le=1000)] | Source | Few[Case]] = {}
    """What it takes from each pool. It is offered only to someone who can pay."""
    do: Few[Effect] = []


class Choice(Rule):
    """Something to decide before the dice are rolled: one of some options, or a number."""

    options: Several[Formula | Option] = {}
    least: Formula = 0
    most: Formula | None = None
    """In place of options, it asks for a whole number from `least` to this."""
    default: Name | None = None
    """Without one, the player is asked, if any formula reads this choice."""
    many: bool = False

    def option(self, name: str) -> Option:
        if self.most is not None and name != NONE:
            return Option.model_construct(value=int(name))
        found = self.options.get(name, 0)
        return found if isinstance(found, Option) else Option(value=found)


class Spend(Option):
    """Something to do after seeing the dice. The outcome is then worked out afresh."""

    item: Few[Name] = []
    """The lists from which it takes an item."""
    reroll: Few[Name] = []
    reroll_if: When = []
    """Only the dice whose @{this face} fits are thrown again."""
    reroll_picks: Formula | None = None
    """The player picks up to this many of the dice."""
    then: Few[Effect] = []
    """Done once the new dice have fallen."""
    sets: Named[Formula] = {}
    """New values for some of the roll's own."""
    once: Literal["a roll", "an item", "no"] = "a roll"


class Result(Rule):
    text: Text = ""
    do: Few[Effect] = []
    choose: Named[Option] = {}
    picks: Formula = 1
    """How many of `choose` to take."""
    required: bool = False
    """They must all be taken."""
    chooser: Literal["self", "target"] = "self"


class Outcome(Result):
    name: Name
    when: When = []
    tone: Tone = "plain"
    """Good and great count as success in the odds."""


class Roll(Rule):
    """Dice and outcomes that several moves can share."""

    dice: Annotated[dict[Name, Formula], Field(min_length=1, max_length=4)]
    """Each is rolled in turn, and becomes a value."""
    total: Formula
    outcomes: Few[Outcome] = Field(min_length=1)
    """The first that holds is the result. The last has no `when`."""
    given: Given = {}
    values: Several[Formula] = {}
    opposes: Formula = "@total"
    """What it sets as the other's @difficulty, in an opposed roll."""
    adds: Named[Formula] = {}
    """Each goes into @bonus, and is listed on the card."""
    marks: Named[When] = {}
    """Words that the title gains, such as a match."""
    says: Text = ""
    """The sum in words, with [[formulas]]."""
    difficulty: Formula | None = None
    """The usual one, if the roll has one."""
    difficulties: Named[Formula] = {}
    choices: Annotated[dict[Name, Choice], Field(max_length=4)] = {}
    do: Few[Effect] = []
    """Done once, as the dice are thrown."""
    spends: Named[Spend] = {}


class Move(Result):
    """With a roll, its `do` comes before the dice and its `results` after them."""

    roll: Name | None = None
    stats: Annotated[list[Name], Field(max_length=STAT_LIMIT)] = []
    """One of these is picked, and becomes @stat. A heading stands for all its stats."""
    given: Given = {}
    only: When = []
    """It is offered only to someone of whom this holds."""
    free: bool = False
    """It is no turn: it can be made at any time, and ends none."""
    follows: bool = False
    """It is offered only once a `next` has led to it, and is free."""
    item: Few[Name] = []
    """The lists from which one item is picked."""
    target: bool = False
    targets: int = Field(default=1, ge=1, le=TARGET_LIMIT)
    """How many it can be aimed at. Each effect on the target is then done for each."""
    or_self: bool = False
    """Its card offers the mover as a target too."""
    copies: Annotated[list[Name], Field(max_length=5)] = []
    """`stat`, or choices, that start as they were in the move that led to it."""
    optional: Few[Literal["stat", "item", "target"]] = []
    opposed: Name | None = None
    """The move that its target answers with. Each total is the other's difficulty."""
    words: Annotated[str, Field(min_length=1, max_length=45)] | None = None
    """What to ask the player to write, for an `add`."""
    why_adds: bool = True
    """With an optional item, /move's `why` starts a new one even if there is one to pick."""
    choices: Annotated[dict[Name, Choice], Field(max_length=4)] = {}
    needs: Annotated[dict[Text, When], Field(max_length=6)] = {}
    """Each refusal, and what must hold to avoid it."""
    results: Named[Result] = {}
    """By the name of one of its roll's outcomes."""
    anyone: bool = False
    """It can be made without a character."""


class Stats(Rule):
    heading: Name = "Stats"
    names: Annotated[list[Name], Field(min_length=1, max_length=STAT_LIMIT)]
    default: Number | Annotated[str, Field(max_length=60)] = 0
    """A number, or dice."""
    least: Formula = -STAT_SIZE
    most: Formula = STAT_SIZE
    given: Given = {}
    """For any move for which one of these is picked."""
    modifier: Formula | None = None
    """From @score. Moves then add this, in place of the stat."""
    array: Annotated[list[Number], Field(max_length=STAT_LIMIT)] = []
    """The numbers that a new character shares out."""
    points: Formula | None = None
    """What a new character's may add up to."""
    start_most: Formula | None = None


class Track(Rule):
    size: Formula
    counts_down: bool = False
    takes_out: bool = False
    usual: bool = False
    """/harm and /heal mean this one."""
    shared: bool = False
    caption: Name | None = None
    """Shown after its value, in place of a bar and its size."""


class Pool(Rule):
    holder: Literal["each", "party", "gm", "open"] = "each"
    start: Formula = 0
    least: Annotated[int, Field(ge=-1000, le=0)] | Source | Few[Case] = 0
    most: Formula | None = None
    granted: bool = False
    """It buys growth, so a player's own gain outside a move waits for the GM."""


class Boxes(Rule):
    """A row of numbered boxes, each marked by itself."""

    count: Formula
    shared: bool = False


class Listing(Rule):
    """Lines of text. With `most = 1`, it is a text field."""

    most: Annotated[int, Field(ge=1, le=ITEM_LIMIT)] | Source | Few[Case] = 10
    load: Name | None = None
    """A field. `most` is then what that may add up to, and not a count of items."""
    fields: Named[Number | Dice] = {}
    """What each item has, and its usual value."""
    catalogue: Annotated[dict[Name, Several[Number | Text]], Field(max_length=CATALOGUE_LIMIT)] = {}
    """Known items, each with its own fields, and perhaps a `text`."""
    ask: bool = False
    """The Join form asks for it."""
    starts: Several[Text] = {}
    """For an entry that is picked on Join, the stats that it gives in place of the defaults."""
    shared: bool = False
    public: bool = False
    """Players see it even on a sheet that the GM keeps."""
    lasts: Literal["always", "scene", "until spent"] = "always"
    counts: Name | None = None
    """What each item's count is of."""
    ranks: Named[Formula] = {}
    """Each rank, and the @step that it gives."""
    boxes: int = Field(default=0, ge=0, le=24)
    """With these, each item is a progress track, and its count is ticks."""
    ticks: int = Field(default=1, ge=1, le=12)
    """To a box."""

    @property
    def most_for_anyone(self) -> int:
        return self.most if isinstance(self.most, int) and not self.load else ITEM_LIMIT


class Condition(Rule):
    text: Text = ""
    modifies: Named[Formula] = {}
    """What it adds to a stat, a modifier, a derived value or the bonus."""
    blocks: Few[Name] = []
    """Tracks and pools that no move can raise."""
    lasts: Literal["scene", "until removed"] = "until removed"
    takes_out: bool = False


class Trigger(Rule):
    """Checked once after each move, for whoever it concerned."""

    when: When
    do: Few[Effect]
    shared: bool = False
    """It reads only shared values, so it is checked once for the table."""


class RandomTable(Rule):
    dice: Source
    rows: Annotated[
        dict[Annotated[str, Field(pattern="^-?[0-9]{1,6}$")], Text],
        Field(min_length=1, max_length=200),
    ]
    """Each under the highest roll that gives it."""


class Procedure(Rule):
    """Effects that several moves share. It can run only the procedures above it."""

    given: Given = {}
    do: Annotated[list[Effect], Field(max_length=24)]


class Deck(Rule):
    """A card that is drawn stays out until the deck is shuffled, or runs out."""

    cards: Annotated[dict[Name, Number], Field(max_length=100)] = {}
    """Each with its value."""
    ranks: Several[Number] = {}
    suits: Annotated[dict[Name, Number], Field(max_length=6)] = {}
    """Each rank in each suit is a card too, worth the two added up."""

    @cached_property
    def whole(self) -> list[tuple[str, int]]:
        suited = [
            (f"{rank} of {suit}", high + low)
            for rank, high in self.ranks.items()
            for suit, low in self.suits.items()
        ]
        return [*suited, *self.cards.items()]


class Template(Rule):
    """A ready character, or a stock opponent."""

    about: Annotated[str, Field(max_length=100)] = ""
    npc: bool = False
    stats: Text = ""
    lists: Named[Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=20)]] = {}


class Step(Rule):
    """One thing that someone does in an example, and what must then be so."""

    who: Name | None = None
    """By default, the example's first character."""
    create: Text | None = None
    """The stats of a new character called `who`, as on the Join form."""
    move: Name | None = None
    stat: Name | None = None
    target: Text | None = None
    item: Text | None = None
    options: Text | None = None
    modifier: Number | None = None
    difficulty: Number | None = None
    why: Text | None = None
    spend: Name | None = None
    pick: Few[int] = []
    """The faces of the dice to throw again."""
    choose: Name | None = None
    harm: Number | None = None
    heal: Number | None = None
    then: Literal["start encounter", "end turn", "end encounter"] | None = None
    dice: Annotated[list[int], Field(max_length=200)] = []
    """Every die in the order that it is rolled. A card is its place among those that are left."""
    outcome: Name | None = None
    total: Number | None = None
    says: Text | Few[Text] = []
    refused: Text | None = None
    """Some of the words of the refusal."""
    holds: When = []
    """Of `who`, and of the example's second character as the target."""
    order: Few[Name] = []


class Example(Rule):
    name: Text
    characters: Annotated[dict[Name, Template], Field(min_length=1, max_length=6)]
    steps: Annotated[list[Step], Field(min_length=1, max_length=30)]


class Opponents(Rule):
    stats: Text = ""
    """What the form for a new one starts with."""
    move: Name | None = None
    """The move that their card opens on."""


class Ruleset(Rule):
    title: Name
    credit: Annotated[str, Field(max_length=1000)] = ""
    help: Annotated[str, Field(max_length=2500)] = ""
    house_rules: Few[Text] = []
    gm: Annotated[str, Field(pattern=r"^\w[\w ]{0,19}$")] = "GM"
    round: Annotated[str, Field(pattern=r"^\w[\w ]{0,19}$")] = "round"
    needs_gm: bool = True
    order: Literal["anyone", "sides", "initiative", "none"] = "anyone"
    initiative: Source = "1d20"
    stats: Annotated[list[Stats], Field(max_length=8)] = []
    derived: Annotated[dict[Name, Formula], Field(max_length=40)] = {}
    """Those whose names start with a capital are shown on the sheet."""
    tracks: Named[Track] = {}
    pools: Named[Pool] = {}
    boxes: Named[Boxes] = {}
    lists: Named[Listing] = {}
    conditions: Several[Condition] = {}
    triggers: Few[Trigger] = []
    scene_end: Few[Effect] = []
    """Done for each character when an encounter or scene ends."""
    encounter_start: Few[Effect] = []
    round_start: Few[Effect] = []
    """These two are done for each character in the encounter."""
    turn_start: Few[Effect] = []
    turn_end: Few[Effect] = []
    procedures: Annotated[dict[Name, Procedure], Field(max_length=40)] = {}
    harm: Name | None = None
    """The procedure that /harm runs, given an `amount`, unless it names a track."""
    heal: Name | None = None
    decks: Annotated[dict[Name, Deck], Field(max_length=4)] = {}
    templates: Annotated[dict[Name, Template], Field(max_length=24)] = {}
    examples: Annotated[list[Example], Field(max_length=100)] = []
    """`tablekeep ruleset check` plays these."""
    opponents: Opponents = Opponents()
    rolls: Named[Roll] = {}
    moves: Annotated[dict[Name, Move], Field(max_length=200)] = {}
    tables: Annotated[dict[Name, RandomTable], Field(max_length=30)] = {}

    @cached_property
    def groups(self) -> dict[str, Stats]:
        """Each stat's."""
        return {name: group for group in self.stats for name in group.names}

    @cached_property
    def reaches_the_party(self) -> bool:
        return '"on":"party"' in self.as_text

    @model_validator(mode="after")
    def _with_headings_spelt_out(self) -> Self:
        values = {*self.groups, *self.derived, *self.tracks, *self.pools, *self.lists, *self.boxes}
        for move in self.moves.values():
            spelt: list[str] = []
            for name in move.stats:
                under = [n for group in self.stats if group.heading == name for n in group.names]
                spelt += under if under and name not in values else [name]
            move.stats = spelt
        return self
