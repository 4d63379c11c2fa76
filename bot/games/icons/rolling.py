"""The test: d6 - d6 plus a level, against a difficulty, with Determination if it is declared."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bot.games.icons import bodies, levels, points
from bot.games.icons.catalogue import ABILITIES, CONDITIONS
from bot.games.icons.levels import Modified
from bot.games.icons.state import OUTCOMES, IconsTable, Person, PoolName, Success
from bot.rules import secrecy
from bot.rules.blocks import Dice, Part
from bot.rules.cards import Button, Style, Tone
from bot.rules.entry import Entry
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
    follow_ups: bool = False
    """Spend Determination on the tests that follow from this one, such as against a stun."""


PLAIN = Effort()


@dataclass(slots=True)
class Test:
    """A test that has been checked and can now be rolled."""

    roller: Person
    payer: Person
    """The mind in the roller's body."""
    parts: list[Part]
    difficulty: int
    against: str = ""
    effort: Effort = PLAIN
    notes: list[str] = field(default_factory=list)
    focused: bool = False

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
    table: IconsTable,
    roller: Person,
    base: Part,
    difficulty: int,
    against: str,
    effort: Effort,
    *,
    payer: Person | None = None,
    threat: int | None = None,
    included: Sequence[Part] = (),
) -> Test:
    """`threat` is the attack that this defends against.

    `included` are the bonuses and penalties within `base`. A focus replaces only the rest of it.
    """
    sheet = roller.sheet
    payer = payer or bodies.mind_of(table, roller)
    test = Test(roller, payer, [base], difficulty, against or "difficulty", effort)
    if (focus := payer.sheet.effect("focused")) and focus.threat == threat:
        ability = next(each for each in ABILITIES if each == focus.subject)
        focused = labelled(f"{ability.title()}, focused", levels.ability(sheet, ability))
        kept = [part for part in included if part.amount]
        if focused.amount + sum(part.amount for part in kept) > base.amount:
            test.parts = [focused, *kept]
            test.focused = True
    ranks = {name: (rank, name) for name, rank in sheet.specialties.items()}
    if named := [
        pick(each, ranks, f"specialty of {roller.name}'s") for each in split_list(effort.specialty)
    ]:
        test.parts.append(Part(amount=max(named)[0], label=max(named)[1]))
        lesser = sorted({*named} - {max(named)})
        test.parts += [Part(amount=0, label=f"{name}: only the best counts") for _, name in lesser]
    if within(effort.modifier or 0, "A modifier", -MODIFIER_LIMIT, MODIFIER_LIMIT):
        test.parts.append(Part(amount=effort.modifier or 0, label="Modifier"))
    test.parts += penalties(table, roller)
    if effort.follow_ups:
        points.require_effort(table, payer, 1, points.for_follow_ups(table, payer))
    if effort.determined:
        points.require_effort(table, payer, 1, effort.pool)
        test.notes += points.tagged(table, limited(effort.aspect, "An aspect"), effort.pool)
    elif effort.pool != "own":
        raise RuleError("A pool pays for determined effort. Give determined too, or leave it out.")
    elif aspect := limited(effort.aspect, "An aspect"):
        test.notes += points.tagged(table, aspect, effort.pool)
    return test


def penalties(table: IconsTable, character: Person) -> list[Part]:
    sheet = character.sheet
    parts = [
        Part(amount=penalty, label=effect.name.capitalize())
        for effect in levels.felt(sheet)
        if effect.name in CONDITIONS and (penalty := CONDITIONS[effect.name].tests)
    ]
    if sheet.lost_strength and table.settings.lost_strength == "-2":
        parts.append(Part(amount=-2, label="Lost Strength"))
    return parts


def unseen(table: IconsTable, viewer: Person, other: Person) -> list[Part]:
    """For an attack or a defence between these two."""
    if table.settings.unseen == "gm" or any(levels.mods(viewer.sheet, "locate")):
        return []
    if levels.has_lost(viewer.sheet, "Vision"):
        return [Part(amount=-2, label="Blinded")]
    return [Part(amount=-2, label="Unseen foe")] if any(levels.mods(other.sheet, "unseen")) else []


def prices(table: IconsTable, test: Test, goal: Success, reserved: int = 0) -> list[int]:
    """What reaching the goal would cost, for each throw of the dice on which it can be paid."""
    pool = points.spendable(table, test.payer, test.effort.pool)
    pool -= reserved if test.effort.pool == "own" else 0
    return [price for each in _ROLLS if (price := cost(test.margin + each, goal)) <= pool]


def chance(table: IconsTable, test: Test, reserved: int = 0) -> Fraction:
    """Of the success that Determination was declared for, or else of any."""
    if goal := test.effort.determined:
        return Fraction(len(prices(table, test, goal, reserved)), len(_ROLLS))
    return Fraction(sum(test.margin + each >= 0 for each in _ROLLS), len(_ROLLS))


def roll(table: IconsTable, act: Act, entry: Entry, test: Test, *, secret: bool = False) -> int:
    """Roll, write it all on the entry, and return the effect."""
    roller = test.roller
    goal = test.effort.determined
    pool = points.spendable(table, test.payer, test.effort.pool)
    entry.had(chance(table, test), f"of a {goal} success" if goal not in (None, "moderate") else "")
    dice = act.dice.secret_handful if secret else secrecy.dice_for(act, roller)
    plus, minus = dice(6, 2)
    effect = test.margin + plus - minus
    if test.focused:
        test.payer.sheet.end("focused")
    entry.parts += test.parts
    if goal:
        price = cost(effect, goal)
        points.spend(table, entry, test.payer, price if price <= pool else 1, test.effort.pool)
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
    entry.outcome = f"{word(degree(effect))} · effect {effect}"
    entry.tone = _TONES[degree(effect)]


def aside(
    table: IconsTable,
    act: Act,
    entry: Entry,
    roller: Person,
    what: str,
    level: int,
    difficulty: int,
    goal: Success | None = None,
) -> int:
    """A test that follows from another, on one line. Returns its effect.

    With a goal it is a determined effort, while there is a point to make one with.
    """
    plus, minus = secrecy.dice_for(act, roller)(6, 2)
    effect = level + plus - minus - difficulty
    working = f"{level} + {plus} - {minus}"
    payer = bodies.mind_of(table, roller)
    purse = points.for_follow_ups(table, payer)
    if goal and (pool := points.spendable(table, payer, purse)):
        price = cost(effect, goal)
        points.spend(table, entry, payer, price if price <= pool else 1, purse)
        if price <= pool and effect < NEEDED[goal]:
            effect = effect + 2 * price
            working = f"{working} + {2 * price} determined"
    outcome = word(degree(effect)).lower()
    entry.remark(roller, f"{sentence(what)}: {working} against {difficulty}, {outcome}", cause=True)
    return effect
