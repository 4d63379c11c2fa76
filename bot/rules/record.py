"""What the journal keeps of a move, in one shape for every game."""

from collections import defaultdict
from typing import Literal, Self

from pydantic import Field

from bot.rules.blocks import Block, Change, Dice, Line, Part, Quote, Remark, Section, Sum, section
from bot.rules.cards import Card, Tone
from bot.rules.model import Model
from bot.rules.references import Amount, CharacterId, SceneId, UserId
from bot.rules.speech import Speech
from bot.rules.text import joined

Audience = Literal["table", "gm"]

_ICONS: dict[Tone, str] = {"plain": "🎲", "good": "✅", "great": "🌟", "bad": "❌"}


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
    scene: InScene | None = None
    """None is the main scene."""

    @property
    def title(self) -> str:
        return f"{_ICONS[self.tone]} {self.outcome}" if self.outcome else self.headline

    @property
    def small_print(self) -> str:
        return joined(self.chance, self.stand_in and f"played by {self.stand_in}")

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
        subjects = [c.subject for c in self.changes] + [r.subject for r in self._remarks()]
        if len(effects) == 1 and not self.outcome and self.headline.startswith(tuple(subjects)):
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
