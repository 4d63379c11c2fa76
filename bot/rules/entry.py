"""The record of one move, in one shape for every game."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import cycle
from typing import Literal

from pydantic import Field

from bot.rules.blocks import (
    Block,
    Change,
    Dice,
    Line,
    Quote,
    Remark,
    Section,
    Span,
    Sum,
    bold,
    section,
    struck,
)
from bot.rules.blocks import Part as Part  # The manual shows it here.
from bot.rules.cards import Button, Card, Tone
from bot.rules.model import Model
from bot.rules.table import AnyCharacter
from bot.rules.text import joined, percent

Audience = Literal["table", "gm"]

_ICONS: dict[Tone, str] = {"plain": "🎲", "good": "✅", "great": "🌟", "bad": "❌"}


@dataclass(frozen=True)
class Ping:
    users: tuple[int, ...]
    text: str
    channel: int | None = None
    """Where it goes, if that isn't where the move was made."""


class InScene(Model):
    """The scene that an entry belongs to, by the name that it had then."""

    id: int
    name: str
    ends: bool = False


INLINE = re.compile(r"\[\[(.+?)\]\](?!\])")


_AMONG_MARKDOWN = re.compile(rf"\\.|```(?s:.*?)```|``.+?``|`[^`]+`|(?P<bar>\|\|)|{INLINE.pattern}")


def inline_rolls(text: str, *, formatted: bool) -> list[tuple[re.Match[str], bool]]:
    """Each [[roll]], and whether it is in a spoiler. Code holds none, and a backslash stops one."""
    found = []
    spoiled = False
    for match in (_AMONG_MARKDOWN if formatted else INLINE).finditer(text):
        if match[0].startswith("[["):
            found.append((match, spoiled))
        spoiled ^= match[0] == "||"
    return found


def inline_dice(text: str, *, formatted: bool) -> list[str]:
    return [match[0][2:-2] for match, _spoiled in inline_rolls(text, formatted=formatted)]


class Reply(Model):
    """The message that a post answers."""

    name: str
    words: str = ""
    """Shown in Discord, but never put in the journal, where they would outlive a deletion."""
    user: int
    link: str = Field(pattern="^[0-9]+/[0-9]+/[0-9]+$")


class Speech(Model):
    """A post. `text` keeps its [[dice]] as typed, and `rolls` has a result for each."""

    text: str
    rolls: list[tuple[str, list[str]]] = Field(default_factory=list)
    """The total, and the working in pieces of which every second one doesn't count."""
    state: Literal["posted", "edited", "deleted"] = "posted"
    formatted: bool = False
    """Its markdown is meant. Then typing could imitate a result, so its rolls are shown apart."""
    name: str = ""
    """The speaker's, where the entry is also a move and its headline says more."""
    files: list[str] = Field(default_factory=list)
    reply: Reply | None = None
    caution: str = ""
    """Said with its credit, if the speaker's name could pass for someone else."""
    added: bool = False
    """It was an ordinary message, and nothing in it was rolled."""

    def markdown(self) -> str:
        """Of a formatted post, with a mark in place of each roll."""
        text = self.text
        for match, _spoiled in reversed(inline_rolls(text, formatted=True) if self.rolls else []):
            dice = match[0][2:-2].replace("`", "")
            text = f"{text[: match.start()]}`🎲 {dice}`{text[match.end() :]}"
        return text

    def results(self) -> list[Line]:
        spoiled = [each for _match, each in inline_rolls(self.text, formatted=self.formatted)]
        return [
            [Span(style="spoiler", text=f"{total} · {''.join(working)}")]
            if any(spoiled[place : place + 1])
            else [bold(total), " · ", *_working(working)]
            for place, (total, working) in enumerate(self.rolls)
        ]

    def lines(self) -> list[Line]:
        """Its words. Those of a literal post have its rolls among them."""
        if self.formatted:
            lines: list[Line] = [[Span(style="prose", text=t)] for t in self.markdown().split("\n")]
        else:
            results = iter(self.rolls)
            lines = [_with_results(t, results) if self.rolls else t for t in self.text.split("\n")]
        return [*lines, "(deleted)"] if self.state == "deleted" else lines

    def blocks(self) -> list[Block]:
        return [*self.before(), *self.lines(), *self.after()]

    def before(self) -> list[Block]:
        return [f"↩ {self.reply.name}"] if self.reply else []

    def after(self) -> list[Block]:
        files: list[Block] = [f"📎 {name}" for name in self.files]
        return files + section("🎲 Rolled", self.results() if self.formatted else [])


def _working(pieces: list[str]) -> list[str | Span]:
    return [struck(each) if odd % 2 else each for odd, each in enumerate(pieces) if each]


def _with_results(text: str, results: Iterator[tuple[str, list[str]]]) -> Line:
    line: list[str | Span] = []
    for is_roll, piece in zip(cycle((False, True)), INLINE.split(text)):
        total, working = next(results) if is_roll else ("", [])
        line += [bold(f"🎲 {total}"), " [", *_working(working), "]"] if is_roll else [piece]
    return line


class Entry(Model):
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
    dial: tuple[int, int] | None = None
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
    about: list[int] = Field(default_factory=list)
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

    # How the entry is announced. The journal keeps none of this.
    buttons: list[Button] = Field(default_factory=list, exclude=True)
    pings: list[Ping] = Field(default_factory=list, exclude=True)
    portrait: str | None = Field(default=None, exclude=True)
    instead: Card | None = Field(default=None, exclude=True)
    """A private card for the actor, in place of a public announcement."""
    aside: Card | None = Field(default=None, exclude=True)
    """A private card for the actor, after the announcement."""
    footer: str = Field(default="", exclude=True)
    undoable: bool = Field(default=True, exclude=True)
    fresh_board: bool = Field(default=False, exclude=True)
    questions: list[str] = Field(default_factory=list, exclude=True)
    """The keys of what its card asks. Once they are all settled, the card is edited to say so."""
    waiting: list[Line] = Field(default_factory=list, exclude=True)
    """Lines above the card that hold only until then."""
    uploads: list[tuple[str, bytes]] = Field(default_factory=list, exclude=True)
    """A post's files."""
    mentions: list[int] = Field(default_factory=list, exclude=True)
    """The members of the table whom a post names."""
    outside: bool = Field(default=False, exclude=True)
    """It changed a note or a random table, which are kept outside the table's document."""
    for_all: bool = Field(default=False, exclude=True)
    """The whole table's news, even if it was made in a private place."""
    quiet: bool = Field(default=False, exclude=True)
    """Made by a button that has now done its job. With nobody to ping, only the board shows it."""

    @property
    def title(self) -> str:
        return f"{_ICONS[self.tone]} {self.outcome}" if self.outcome else self.headline

    @property
    def small_print(self) -> str:
        return joined(self.chance, self.stand_in and f"played by {self.stand_in}")

    def without_post(self) -> "Entry":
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
            list(self.buttons),
            tone=self.tone,
            portrait=self.portrait,
            # A released Roll again button reads its dice from the footer's first line.
            footer=joined(self.footer, self.small_print, by="\n"),
            author=self.headline if self.outcome else "",
            dice=self.dice,
            dial=self.dial,
        )

    def had(self, chance: Fraction, of: str = "") -> None:
        self.chance = f"Had {percent(chance, article=True)} chance {of}".strip()

    def change(
        self, label: str, before: int | str, after: int | str, subject: str = "", cause: str = ""
    ) -> None:
        if before != after:
            change = Change(label=label, before=before, after=after, subject=subject, detail=cause)
            self.changes.append(change)

    def remark(self, character: AnyCharacter, text: str, *, cause: bool = False) -> None:
        """Say what befell a character. A cause is listed before their changes."""
        self.notes.append(Remark(subject=character.name, text=text, cause=cause))

    def note(self, line: Block, *, secret: bool) -> None:
        (self.secrets if secret else self.notes).append(line)

    def make_public(self, headline: str) -> None:
        """Give a secret entry a public face, keeping all that it said for GMs."""
        if self.audience != "table":
            self.secrets = [self.title, *self.body(for_gm=False), *self.secrets]
            self.headline = headline
            self.outcome = ""
            self.tone = "plain"
            self.audience = "table"
            self.lines = []
            self.parts = []
            self.changes = []
            self.notes = []
            self.about = []
            self.buttons = []
            self.portrait = None
            self.why = self.summary = self.chance = self.footer = ""
            self.working = []
            self.dice = []
            self.dial = None

    def offer(self, button: Button) -> None:
        if button not in self.buttons:
            self.buttons.append(button)


class Sealed(Model):
    """A secret roll, behind the public entry that says there was one."""

    secrecy: Literal["self", "gm", "blind"]
    roller: int
    entry: Entry

    def readable(self, user: int, *, is_gm: bool) -> bool:
        by_roller = user == self.roller and self.secrecy != "blind"
        return by_roller or (is_gm and self.secrecy != "self")


def entry_about(character: AnyCharacter, headline: str) -> Entry:
    """An entry that is as secret as its character."""
    return Entry(
        headline=headline,
        about=[character.id],
        audience="gm" if character.hidden else "table",
        portrait=character.portrait,
    )
