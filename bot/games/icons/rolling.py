"""The test: d6 - d6 plus a level, against a difficulty, with Determination if it is declared."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.games.icons import levels, points
from bot.games.icons.catalogue import ABILITIES, CONDITIONS
from bot.games.icons.levels import Modified
from bot.games.icons.state import OUTCOMES, IconsTable, Person, PoolName, Success
from bot.rules.cards import Button, Dice, Style, Tone
from bot.rules.entry import Entry, Part
from bot.rules.errors import RuleError
from bot.rules.names import pick
from bot.rules.table import Act
from bot.rules.text import bracketed, limited, sentence, split_list, within

MODIFIER_LIMIT = 10
NEEDED: dict[Success, int] = {"moderate": 0, "major": 3, "massive": 5}

CARD = "icons.test"
"""The action that draws the card on which a test is put together."""

_TONES: tuple[Tone, ...] = ("bad", "good", "good", "great")
_ROLLS = [plus - minus for plus in range(1, 7) for minus in range(1, 7)]


@dataclass(frozen=True, slots=True)
class Effort:
    """What a player adds to a test."""

    specialty: str | None = None
    modifier: int | None = None
    determined: Success | None = None
    aspect: str | None = None
    pool: PoolName = "own"


PLAIN = Effort()


@dataclass(slots=True)
class Test:
    """A test that has been checked and can now be rolled."""

    roller: Person
    parts: list[Part]
    difficulty: int
    against: str = ""
    effort: Effort = PLAIN
    notes: list[str] = field(default_factory=list)

    @property
    def margin(self) -> int:
        return sum(part.amount for part in self.parts) - self.difficulty


def button(character: Person, style: Style = "plain") -> Button:
    return Button("Test…", CARD, (character.id,), style)


def degree(effect: int) -> int:
    """0 for a failure, up to 3 for a massive success."""
    return sum(effect >= needed for needed in NEEDED.values())


def hit_degree(effect: int) -> int:
    """How hard a failed defence is hit. A tie avoids the attack."""
    return sum(effect <= -needed for needed in (1, 3, 5))


def word(outcome: int) -> str:
    return f"{OUTCOMES[outcome].title()} success" if outcome else "Failure"


def cost(effect: int, goal: Success) -> int:
    """Each point adds 2, and one is spent even if the dice were enough."""
    return max(1, -((effect - NEEDED[goal]) // 2))


def labelled(name: str, level: Modified) -> Part:
    return Part(amount=level.value, label=bracketed(name, level.source))


def prepare(
    table: IconsTable, roller: Person, base: Part, difficulty: int, against: str, effort: Effort
) -> Test:
    sheet = roller.sheet
    test = Test(roller, [base], difficulty, against or "difficulty", effort)
    if focus := sheet.effect("focused"):
        ability = next(each for each in ABILITIES if each == focus.subject)
        test.parts = [labelled(f"{ability.title()}, focused", levels.ability(sheet, ability))]
    ranks = {name: (rank, name) for name, rank in sheet.specialties.items()}
    if named := [
        pick(each, ranks, f"specialty of {roller.name}'s") for each in split_list(effort.specialty)
    ]:
        test.parts.append(Part(amount=max(named)[0], label=max(named)[1]))
    if within(effort.modifier or 0, "A modifier", -MODIFIER_LIMIT, MODIFIER_LIMIT):
        test.parts.append(Part(amount=effort.modifier or 0, label="Modifier"))
    test.parts += penalties(table, roller)
    if effort.determined:
        points.require_effort(table, roller, 1, effort.pool)
        test.notes += points.tagged(limited(effort.aspect, "An aspect"), effort.pool)
    elif effort.pool != "own":
        raise RuleError("A pool pays for determined effort. Give determined too, or leave it out.")
    elif aspect := limited(effort.aspect, "An aspect"):
        test.notes += points.tagged(aspect, effort.pool)
    return test


def penalties(table: IconsTable, character: Person) -> list[Part]:
    sheet = character.sheet
    parts = [
        Part(amount=penalty, label=effect.name.capitalize())
        for effect in sheet.effects
        if effect.name in CONDITIONS and (penalty := CONDITIONS[effect.name].tests)
    ]
    if sheet.lost_strength and table.settings.lost_strength == "-2":
        parts.append(Part(amount=-2, label="Lost Strength"))
    return parts


def chance(table: IconsTable, test: Test) -> Fraction:
    goal, pool = test.effort.determined, points.count(table, test.roller, test.effort.pool)
    effects = [test.margin + each for each in _ROLLS]
    wins = sum(each >= 0 or bool(goal and cost(each, goal) <= pool) for each in effects)
    return Fraction(wins, len(_ROLLS))


def roll(table: IconsTable, act: Act, entry: Entry, test: Test, *, secret: bool = False) -> int:
    """Roll, write it all on the entry, and return the effect."""
    roller, goal = test.roller, test.effort.determined
    pool = points.count(table, roller, test.effort.pool)
    entry.had(chance(table, test))
    plus, minus = act.dice.for_character(secret or roller.hidden)(6, 2)
    effect = test.margin + plus - minus
    roller.sheet.end("focused")
    entry.parts += test.parts
    if goal:
        price = cost(effect, goal)
        points.spend(table, entry, roller, price if price <= pool else 1, test.effort.pool)
        if price > pool:
            entry.notes.append(f"It would take {price} Determination, so the plain roll stands.")
        elif effect < NEEDED[goal]:
            entry.parts.append(Part(amount=2 * price, label="Determined effort"))
            effect += 2 * price
    entry.notes += test.notes
    entry.summary = f"Effort {effect + test.difficulty} against {test.against} {test.difficulty}"
    entry.parts.insert(0, Part(amount=plus - minus, label=f"rolled ({plus} - {minus})"))
    entry.dice = [Dice.of(6, [plus, -minus], signed=True)]
    headline(entry, effect)
    return effect


def headline(entry: Entry, effect: int) -> None:
    entry.outcome, entry.tone = f"{word(degree(effect))} · effect {effect}", _TONES[degree(effect)]


def aside(act: Act, entry: Entry, roller: Person, what: str, level: int, difficulty: int) -> int:
    """A test that follows from another, on one line. Returns its effect."""
    plus, minus = act.dice.for_character(roller.hidden)(6, 2)
    effect = level + plus - minus - difficulty
    working = f"{level} + {plus} - {minus} against {difficulty}"
    entry.remark(roller, f"{sentence(what)}: {working}, {word(degree(effect)).lower()}", cause=True)
    return effect
