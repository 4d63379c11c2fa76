"""A move while it is being played: its dice, and what its card will say.

A monster's dice are secret, and so is all its working. The table gets the totals.
"""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.games.dnd import resources
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import DndTable, Person
from bot.rules import damage, sheets
from bot.rules.blocks import Change, Dice, Part, Remark
from bot.rules.cards import Tone
from bot.rules.entry import Entry
from bot.rules.table import Act
from bot.rules.text import joined


@dataclass(slots=True)
class Told:
    """A d20 that could give the card its title."""

    who: Person
    what: str
    word: str
    """Such as Hit or Failure. It is blank where there was no number to reach."""
    total: int | None
    """None if it failed without a roll."""
    went_well: bool
    summary: str = ""
    parts: list[Part] = field(default_factory=list)
    dice: list[Dice] = field(default_factory=list)
    working: str = ""
    chance: Fraction | None = None
    is_onward: bool = False
    """It is a Cleave or the like, and none of the attacks that were declared."""
    said: str = ""
    """How its line under the target begins. That goes, if the title says the same."""


@dataclass(slots=True)
class Telling:
    table: DndTable
    act: Act
    entry: Entry
    own: list[Told] = field(default_factory=list)
    """The mover's own attacks, or their check or save."""
    forced: list[Told] = field(default_factory=list)
    """The saves that they have forced."""
    dealt: dict[int, list[int]] = field(default_factory=dict)
    """Each blow's damage, by who dealt it."""
    blast: str = ""
    """The damage that those saves were against."""
    working: list[str] = field(default_factory=list)
    struck: list[tuple[Person, Person]] = field(default_factory=list)
    """Who has been damaged, and by whom. They may react once the action is over."""
    answered: int = 0
    """How many of those have had their chance."""

    def is_kept(self, character: Person) -> bool:
        return sheets.is_kept(self.table, character)

    def faces(self, who: Person, sides: int, many: int) -> list[int]:
        return self.act.dice.for_character(self.is_kept(who))(sides, many) if many else []

    def roll(self, who: Person, what: str, roll: Roll, *, least: int = 1) -> int:
        """`least` is what a lower face counts as."""
        faces = [max(least, each) for each in self.faces(who, roll.sides, abs(roll.many))]
        return self.tally(who, what, roll, faces)

    def tally(self, who: Person, what: str, roll: Roll, faces: list[int]) -> int:
        if faces:
            self.work(who, f"{what} {roll}: {' '.join(map(str, faces))}")
        return (sum(faces) if roll.many > 0 else -sum(faces)) + roll.bonus

    def work(self, who: Person, line: str) -> None:
        if self.is_kept(who):
            self.entry.secrets.append(f"{who}: {line}")
        else:
            self.working.append(line)

    def say(self, who: Person, text: str) -> None:
        """It is listed under their name, before their changes."""
        self.entry.remark(who, text, cause=True)

    def result(self, who: Person, text: str) -> None:
        """It is listed after their changes, and stays on a card that has to be shortened."""
        self.entry.remark(who, text)

    def death(self, who: Person, text: str = "Dies.") -> None:
        self.result(who, text)
        damage.tell_of_death(self.table, self.entry, who)

    def change(self, who: Person, label: str, before: int, after: int) -> None:
        if before == after:
            return
        change = Change(label=label, before=before, after=after, subject=str(who))
        if self.is_kept(who):
            self.entry.secrets.append(change)
        else:
            self.entry.add_change(change)

    def spend(self, who: Person, name: str, amount: int = 1) -> None:
        before = resources.left(who.sheet).get(name, 0)
        resources.spend(who.sheet, name, amount)
        self.change(who, name, before, before - amount)

    def restore(self, who: Person, name: str, amount: int) -> None:
        self.spend(who, name, -max(0, min(amount, who.sheet.spent.get(name, 0))))

    def finished(self) -> Entry:
        entry = self.entry
        told = self.own or self.forced
        if len(told) == 1:
            self._tell_one(told[0])
        elif told:
            self._tell_several(told)
        # A crowded card keeps little more than its title.
        blows = self.dealt.get(self.own[0].who.id, []) if self.own else []
        if blows[1:] or (blows and told[1:]):
            entry.outcome = joined(entry.outcome, f"{sum(blows)} damage")
        elif told[1:] and not self.own:
            entry.outcome = joined(entry.outcome, self.blast)
        if entry.summary:
            entry.working = list(self.working)
        else:
            entry.lines += self.working
        return entry

    def _tell_one(self, told: Told) -> None:
        entry = self.entry
        word = told.word if self.own else f"{told.what}: {told.word}"
        entry.outcome = joined(word or told.what, "" if told.total is None else str(told.total))
        entry.tone = _tone(told) if self.own else ("bad" if told.went_well else "good")
        entry.summary = told.summary
        entry.parts = told.parts
        entry.dice = told.dice
        if told.working in self.working:
            self.working.remove(told.working)
        if told.chance is not None:
            entry.had(told.chance)
        for note in list(entry.notes) if told.said else ():
            if isinstance(note, Remark) and note.text.startswith(told.said):
                note.text = note.text.removeprefix(told.said).lstrip(", ")
                if not note.text:
                    entry.notes.remove(note)
                break

    def _tell_several(self, told: list[Told]) -> None:
        entry = self.entry
        good = sum(each.went_well == bool(self.own) for each in told)
        entry.outcome = f"{good} of {len(told)} {'hit' if self.own else 'fail'}"
        entry.tone = "good" if good else "bad"
        totals = [str(each.total) for each in told if each.total is not None]
        entry.summary = f"Totals of {', '.join(totals)}" if totals else "No roll was needed"


def _tone(told: Told) -> Tone:
    if not told.word:
        return "plain"
    if told.word == "Critical hit":
        return "great"
    return "good" if told.went_well else "bad"
