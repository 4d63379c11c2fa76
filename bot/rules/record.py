"""What the journal keeps of a move, in one shape for every game."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any, Literal, Self

from pydantic import Field
from pydantic_core import to_jsonable_python

from bot.rules import mentions
from bot.rules.blocks import Block, Change, Dice, Line, Part, Quote, Remark, Section, Sum, section
from bot.rules.cards import Card, Tone
from bot.rules.model import Anonymous, Model
from bot.rules.references import Amount, CharacterId, Number, SceneId, UserId
from bot.rules.speech import Speech
from bot.rules.text import joined

Audience = Literal["table", "gm"]

BY_ORDER = "by standing order"

_ICONS: dict[Tone, str] = {"plain": "🎲", "good": "✅", "great": "🌟", "bad": "❌"}


Naming = tuple[CharacterId, Anonymous, Amount, Amount]
"""A character, the path to a text in a record, and where their name starts and ends in it."""
Quoting = tuple[UserId, Anonymous, Amount, Amount]
"""The same, for a user's words."""


class InScene(Model):
    """The scene that an entry belongs to, by the name that it had then."""

    id: SceneId
    name: str
    ends: bool = False


class Record(Model):
    headline: str
    """Who did what."""
    outcome: str = ""
    tone: Tone = "plain"
    why: str = ""
    """The reason, as it was typed."""
    why_by: UserId | None = None
    """Who typed it, if that wasn't whoever made the move."""
    lines: list[Block] = Field(default_factory=list)
    summary: str = ""
    """A roll's sum in a few plain words. `working` and `parts` go under it."""
    working: list[Line] = Field(default_factory=list)
    parts: list[Part] = Field(default_factory=list)
    dice: list[Dice] = Field(default_factory=list)
    dial: tuple[Amount, Amount] | None = None
    chance: str = ""
    changes: list[Change] = Field(default_factory=list)
    notes: list[Block] = Field(default_factory=list)
    secrets: list[Block] = Field(default_factory=list)
    """Lines that only GMs see."""
    speech: Speech | None = None
    minor: bool = False
    """Bookkeeping, which transcripts and catch-ups leave out."""
    milestone: str = ""
    """A turn in the story that is no post or roll, as a sentence for the book and for recaps."""
    narration: bool = False
    """Its `lines` are the GM's prose."""
    handout: Number | None = None
    """The page that it hands out. A book shows that here, to whoever may read it."""
    revises: Number | None = None
    """The number of the roll whose result this one replaces."""
    shaped_by_secret: bool = False
    sealed: "Sealed | None" = None
    audience: Audience = "table"
    about: list[CharacterId] = Field(default_factory=list)
    """The characters under whom /log lists this."""
    expression: str = ""
    """The dice of a free roll, as typed, for Roll again."""
    macros: dict[str, str] = Field(default_factory=dict)
    """Those that `expression` names, since whoever rolls it again may not have them."""
    commitment: str = ""
    """To the seed that the table's dice come from after this."""
    stand_in: str = ""
    """Who made this move for the character's own player."""
    by_order: bool = False
    """A standing order made it, while its user may have been asleep."""
    scene: InScene | None = None
    """None is the main scene."""
    names: list[Naming] | None = Field(default_factory=list)
    """Where it names characters. None if it was stored before lines kept that."""
    quotes: list[Quoting] = Field(default_factory=list)
    """Where it repeats what someone wrote earlier, such as a note's title."""

    @property
    def title(self) -> str:
        return f"{_ICONS[self.tone]} {self.outcome}" if self.outcome else self.headline

    @property
    def is_story(self) -> bool:
        """Whether it belongs in a book that leaves out the running of the game."""
        is_a_roll = self.outcome or self.dice or self.causes
        return bool(self.speech or is_a_roll or self.milestone or self.narration or self.why)

    @property
    def causes(self) -> list[Remark]:
        """Where several roll in one move, these say how each one did."""
        return [each for each in self._remarks() if each.cause]

    @property
    def small_print(self) -> str:
        played_by = self.stand_in and f"played by {self.stand_in}"
        return joined(self.chance, played_by, BY_ORDER if self.by_order else "")

    def unmarked(self) -> "Record":
        """With plain text, and its `mentions` in `names` and `quotes`. This is what is stored."""
        names: list[Naming] = []
        quotes: list[Quoting] = []

        def take_out(path: str, text: str) -> str:
            for whose, key, start, end in mentions.positions(text):
                (quotes if whose == "user" else names).append((key, path, start, end))
            return mentions.plain(text)

        record = self.with_texts(take_out)
        record.names = names
        record.quotes = quotes
        return record

    def marked(self) -> "Record":
        """The reverse of `unmarked`."""

        at: dict[str, list[mentions.Position]] = defaultdict(list)
        for character, path, start, end in self.names or []:
            at[path].append(mentions.Position("character", character, start, end))
        for user, path, start, end in self.quotes:
            at[path].append(mentions.Position("user", user, start, end))
        return self.with_texts(lambda path, text: mentions.marked(text, at[path]))

    def with_texts(self, change: Callable[[str, str], str]) -> "Record":
        """A copy. `change` is given each text's path and the text. A sealed roll is left alone."""
        document = self.model_dump(include=_TOLD, exclude_defaults=True)
        record = Record.model_validate(_with_texts(document, "", change))
        record.sealed = self.sealed
        return record

    def without_secrets(self) -> Self:
        """Even the places of the names in them would say something."""
        names = self.names and [each for each in self.names if not each[1].startswith("secrets.")]
        quotes = [each for each in self.quotes if not each[1].startswith("secrets.")]
        return self.model_copy(update={"secrets": [], "names": names, "quotes": quotes})

    def without_post(self) -> Self:
        return self.model_copy(update={"speech": None})

    def body(self, *, for_gm: bool) -> list[Block]:
        """All that goes under its title, for where there is no author line."""
        return [*([self.headline] if self.outcome else []), *self.blocks(for_gm=for_gm)]

    def blocks(self, *, for_gm: bool) -> list[Block]:
        """Their words, then why it went as it did, then what it did."""
        blocks: list[Block] = [Quote(words=self.why)] if self.why else []
        blocks += [*(self.speech.blocks() if self.speech else []), *self.lines]
        if self.summary:
            blocks.append(Sum(summary=self.summary, working=self.working, parts=self.parts))
        else:
            blocks += map(str, self.parts)
        effects = self._effects()
        rest = [n for n in self.notes if not isinstance(n, Remark)]
        headline = mentions.plain(self.headline)
        befallen: list[Change | Remark] = [*self.changes, *self._remarks()]
        subjects = [mentions.plain(each.subject) for each in befallen]
        if len(effects) == 1 and not self.outcome and headline.startswith(tuple(subjects)):
            blocks += [*effects[0].lines, *rest]  # The headline has already said whose they are.
        elif effects or self.summary:
            blocks += [*effects, *section("Then", rest)]
        else:
            blocks += rest
        return blocks + section("Secret", self.secrets if for_gm else [])

    def _remarks(self) -> list[Remark]:
        return [note for note in self.notes if isinstance(note, Remark)]

    def _effects(self) -> list[Section]:
        remarks = self._remarks()
        groups: dict[str, list[Block]] = defaultdict(list)
        for remark in remarks:
            if remark.cause:
                groups[remark.subject].append(remark.text)
        for change in self.changes:
            heading = change.subject or change.heading or "Changed"
            label = "Damage" if change.meter and change.label == heading else change.label
            groups[heading].append(change.model_copy(update={"subject": "", "label": label}))
        for remark in remarks:
            if not remark.cause:
                groups[remark.subject].append(remark.text)
        return [Section(heading=heading, lines=lines) for heading, lines in groups.items()]

    def card(self, *, for_gm: bool = False) -> Card:
        return Card(
            self.title,
            self.blocks(for_gm=for_gm),
            tone=self.tone,
            footer=self.small_print,
            author=self.headline if self.outcome else "",
            dice=self.dice,
            dial=self.dial,
        )


class Sealed(Model):
    """A secret roll, behind the public entry that says there was one."""

    secrecy: Literal["self", "gm", "blind"]
    roller: UserId
    entry: Record

    def readable(self, user: int, *, is_gm: bool) -> bool:
        by_roller = user == self.roller and self.secrecy != "blind"
        return by_roller or (is_gm and self.secrecy != "self")


Record.model_rebuild()
_TOLD = Record.model_fields.keys() - {"sealed", "names", "quotes"}


def named_in(block: Block) -> set[int]:
    """The characters whom a block that hasn't been stored yet names."""
    found: set[int] = set()

    def collect(_path: str, text: str) -> str:
        found.update(mentions.ids(text))
        return text

    _with_texts(to_jsonable_python(block), "", collect)
    return found


def texts_in(record: Record) -> list[str]:
    found: list[str] = []

    def collect(_path: str, text: str) -> str:
        found.append(text)
        return text

    record.with_texts(collect)
    return found


def _with_texts(value: Any, path: str, change: Callable[[str, str], str]) -> Any:
    if isinstance(value, str):
        return change(path.removeprefix("."), value)
    if isinstance(value, dict):
        return {key: _with_texts(each, f"{path}.{key}", change) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_with_texts(each, f"{path}.{at}", change) for at, each in enumerate(value)]
    return value
