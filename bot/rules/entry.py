"""What a move returns: the record of what happened, and how to announce it."""

from dataclasses import dataclass, field
from fractions import Fraction

from pydantic import Field

from bot.rules.blocks import Block, Change, Line, Remark
from bot.rules.blocks import Part as Part  # The manual shows it here.
from bot.rules.cards import Button, Card
from bot.rules.model import Model
from bot.rules.record import Record
from bot.rules.references import Number, Origin, Words
from bot.rules.table import Act, AnyCharacter
from bot.rules.text import percent


@dataclass(frozen=True)
class Ping:
    users: tuple[int, ...]
    text: str
    channel: int | None = None
    """Where it goes, if that isn't where the move was made."""
    asks: tuple[str, ...] = ()
    """The keys of what it asks. Then it has a message of its own, which goes once they are over."""
    buttons: tuple[Button, ...] = ()
    status: Line = field(default="", compare=False)
    """For that message: what happens if nobody answers, and when."""


class Announcement(Model):
    """How a move is told in Discord. The journal keeps none of this."""

    buttons: list[Button] = Field(default_factory=list)
    pings: list[Ping] = Field(default_factory=list)
    portrait: str | None = None
    asked: list[str] = Field(default_factory=list)
    """The keys of the asks that its pings make. Their clocks stop if it doesn't arrive."""
    unlogged: list[Block] = Field(default_factory=list)
    """Lines for its card that are kept on a page, where they can change, and not in the journal."""
    picture: str = ""
    """The name of a stored picture, for its card."""
    is_reminder: bool = False
    """Its pings go by direct message to those who have asked for that."""
    events: list[str] = Field(default_factory=list)
    """The keys of what it begins or goes on with, such as an attack. Each event has one card."""
    retells: bool = False
    """It says all that its event's card said, and so takes that card over."""
    undoes: Number | None = None
    one_of_many: bool = False
    """Its event gathers several people's answers, so this one doesn't give the card its title."""
    event_buttons: list[Button] | None = None
    """For the card that it joins, if those aren't its own."""
    fresh_board: bool = False
    quiet: bool = False
    """Made by a button that has now done its job. With nobody to ping, only the board shows it."""
    preparation: bool = False
    """It posts nothing. Whoever made it gets its card, and the log has it for everyone."""
    for_all: bool = False
    """The whole table's news, even if it was made in a private place."""
    outside: bool = False
    """It changed a note or a random table, which are kept outside the table's document."""

    # These go out with the reply to the user who made the move, and are never queued.
    instead: Card | None = Field(default=None, exclude=True)
    """A private card for the actor, in place of a public announcement."""
    aside: Card | None = Field(default=None, exclude=True)
    """A private card for the actor, after the announcement."""
    file: tuple[str, bytes] | None = Field(default=None, exclude=True)
    """That picture, once it has been loaded."""
    uploads: list[tuple[str, bytes]] = Field(default_factory=list, exclude=True)
    """A post's files."""
    mentions: list[int] = Field(default_factory=list, exclude=True)
    """The members of the table whom a post names."""


class Entry(Record, Announcement):
    """A move fills in both halves of this. The transaction then takes them apart."""

    undoable: bool = True
    off_the_record: bool = False
    """It is announced, but afterwards only GMs find it in the log."""
    earned: bool = False
    """The rules allow whatever it raises, so no GM need grant that. See `Game.ratings`."""

    @classmethod
    def of(cls, record: Record) -> "Entry":
        """For a move that tells an earlier record again."""
        return cls(**dict(record.marked()))

    def record(self) -> Record:
        return self.unmarked()

    def announcement(self) -> Announcement:
        return Announcement(**{name: getattr(self, name) for name in Announcement.model_fields})

    def card(self, *, for_gm: bool = False) -> Card:
        card = super().card(for_gm=for_gm)
        card.buttons = list(self.buttons)
        card.portrait = self.portrait
        return card

    def had(self, chance: Fraction, of: str = "") -> None:
        self.chance = f"Had {percent(chance, article=True)} chance {of}".strip()

    def change(
        self, label: str, before: int | str, after: int | str, subject: str = "", cause: str = ""
    ) -> None:
        if before != after:
            change = Change(label=label, before=before, after=after, subject=subject, detail=cause)
            self.changes.append(change)

    def add_change(self, change: Change) -> None:
        """Several hits on one track read as one."""
        earlier = next((each for each in self.changes if each.name == change.name), None)
        if earlier and earlier.after == change.before:
            earlier.after = change.after
            earlier.meter = change.meter
        else:
            self.changes.append(change)

    def add_milestone(self, text: str) -> None:
        """One move can hold several, such as two deaths. Each has a line of its own."""
        self.milestone = "\n".join(filter(None, [self.milestone, text]))

    def remark(self, character: AnyCharacter, text: str, *, cause: bool = False) -> None:
        """Say what befell a character. A cause is listed before their changes."""
        self.notes.append(Remark(subject=str(character), text=text, cause=cause))

    def quote(self, act: Act, words: Words) -> None:
        """Give stored words as the reason, if they may be said in this place."""
        self.why = act.quote(words)
        if self.why and words.origin.author != act.user:
            self.why_by = words.origin.author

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
            self.why = self.summary = self.chance = self.milestone = ""
            self.working = []
            self.dice = []
            self.dial = None

    def keep_as_secret_as(self, origin: Origin) -> None:
        """For a move that goes on from something stored."""
        if origin.audience != "table":
            self.audience = origin.audience

    def offer(self, button: Button) -> None:
        """Add it, unless the card has a button that does the same."""
        if all((each.action, each.args) != (button.action, button.args) for each in self.buttons):
            self.buttons.append(button)


def entry_about(character: AnyCharacter, headline: str, *others: AnyCharacter | None) -> Entry:
    """An entry that is secret if its character is hidden, or any of the `others` in it."""
    hidden = any(each and each.hidden for each in (character, *others))
    return Entry(
        headline=headline,
        about=[character.id],
        audience="gm" if hidden else "table",
        portrait=character.portrait,
    )
