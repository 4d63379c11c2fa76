"""Checks and Saves."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bot.games.frameworks import odds, opposing, parsing, points, resting, support
from bot.games.frameworks.parsing import Use
from bot.games.frameworks.state import DICE_LIMIT, WOUNDS, Check, FrameworksTable, Kind, Person
from bot.rules import access, damage, reactions, secrecy, turns
from bot.rules.access import Who
from bot.rules.blocks import Dice, Part, Remark, faces_line
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import distinct, exact, pick_name
from bot.rules.table import Act
from bot.rules.text import counted, counted_dice, limited, percent, within

ADVANTAGE_LIMIT = 6
PENALTY_LIMIT = 10
NOT_A_REACTION = "A reaction is a Save. The GM says whether this answer can be a Check."


@dataclass(frozen=True, slots=True)
class Attempt:
    use: Use
    masteries: Sequence[str] = ()
    advantage: int = 0
    penalty: int = 0
    why: str = ""
    target: Who | None = None
    """Whom a Check is aimed at. They are asked to oppose it."""
    unlisted: Sequence[str] = ()
    """Masteries that apply but weren't named. They aren't on the sheet, so they are Locked."""


@dataclass(frozen=True, slots=True)
class Handful:
    """What an attempt comes to, before any die is rolled."""

    dice: int
    owed: int
    base: Part
    parts: list[Part]
    notes: list[str]


def roll(
    table: FrameworksTable,
    act: Act,
    kind: Kind,
    ability: str,
    masteries: str | None = None,
    advantage: int = 0,
    penalty: int = 0,
    against: Who | None = None,
    why: str | None = None,
    who: Who | None = None,
    target: Who | None = None,
) -> Entry:
    character = access.acting(table, act, who)
    attempt = Attempt(
        parsing.read_use(character.sheet, ability),
        parsing.read_masteries(masteries, character.sheet.masteries, rolled=True),
        within(advantage, "Advantage", 0, ADVANTAGE_LIMIT),
        within(penalty, "The Penalty", 0, PENALTY_LIMIT),
        limited(why, "A why"),
        target,
    )
    rival = None if against is None else access.find(table, act, against)
    return resolve(table, act, character, kind, attempt, rival)


def resolve(
    table: FrameworksTable,
    act: Act,
    character: Person,
    kind: Kind,
    attempt: Attempt,
    rival: Person | None,
) -> Entry:
    if reason := barred(table, character, kind, attempt.use):
        raise RuleError(reason)
    rests = kind == "Check" and resting.is_rest(attempt.use)
    if rests and (rival or attempt.target):
        raise RuleError("Nobody opposes a Rest. Leave out target and against.")
    opposed = opposing.check_to_oppose(act, character, rival) if rival else None
    target = None
    if attempt.target and kind == "Check":
        target = access.target(table, act, character, attempt.target)
    if target and (rival or target is character or secrecy.any_hidden(target, character)):
        raise RuleError(
            "A target is another character, with neither of you hidden, on a Check that opposes "
            "nothing. Leave target out."
        )
    handful = gather(table, character, kind, attempt)
    faces = secrecy.dice_for(act, character)(odds.SIDES, handful.dice)
    reading = odds.read(faces, handful.owed)

    entry = entry_about(character, f"{character} · {attempt.use} {kind}")
    entry.outcome = f"{'Good' if reading.good else 'Bad'} · {reading.best}"
    entry.tone = "good" if reading.good else "bad"
    counts = [face == reading.best or faces.count(face) > 1 for face in faces]
    entry.why = attempt.why
    entry.dice = [Dice.of(odds.SIDES, faces, counts)]
    entry.summary = (
        f"Best of {len(faces)}d6 is {reading.best}, with {counted(reading.pairs, 'Pair')}"
    )
    entry.working = [faces_line(faces, counts)]
    entry.had(chance(handful, opposed), "to win" if opposed else "of Good")
    entry.parts = [handful.base, *handful.parts]
    entry.notes += handful.notes
    if rival and opposed:
        opposed.opposed_by.append(character.id)
        if opposed.target == character.id:
            opposed.target = None
            entry.events.append(opposing.key_of(opposed))
        held = reading.holds_off(opposed.best, opposed.spare)
        entry.outcome = f"{'Wins' if held else 'Loses'} · best {reading.best}"
        entry.tone = "good" if held else "bad"
        for line in _contest(character, reading, rival, opposed):
            entry.notes.append(Remark(subject=f"Against {rival}'s {opposed.ability}", text=line))
        if kind == "Check":
            entry.notes.append(NOT_A_REACTION)
        entry.about.append(rival.id)
        if secrecy.any_hidden(rival):
            entry.audience = "gm"
        elif not held:
            entry.buttons.append(damage.button(character))
        if any(access.plays(table, act, r.character) for r in reactions.seen_from(table, act)):
            entry.buttons.append(opposing.ANSWER)
    if handful.owed:
        entry.outcome += f" · {reading.unpaid} unpaid" if reading.unpaid else " · all paid"
        entry.chance += f", {percent(clean_chance(handful))} of Good and all paid"
        entry.change("To pay", handful.owed, reading.unpaid, "Penalties", "a Pair pays one")
        if reading.unpaid:
            entry.notes.append("The GM says what an unpaid Penalty costs.")
    support.use_up(table, character)
    if rests:
        resting.recover(table, entry, character, good=reading.good)
    elif kind == "Check" and rival is None:
        entry.notes += turns.begin_action(table, act, character)
        check = Check(
            origin=act.origin(),
            number=act.number,
            ability=attempt.use.ability,
            best=reading.best,
            spare=reading.spare,
            target=target.id if target else None,
            aimed=target is not None,
        )
        opposing.remember(table, act, entry, character, check)
        entry.buttons += turns.done_buttons(table, character, named=target is not None)
        if target:
            entry.headline += f" on {target}"
            entry.about.append(target.id)
        else:
            entry.buttons.append(Button("Oppose", "frameworks.oppose", (character.id, act.number)))
    return entry


def plain_save(
    table: FrameworksTable, character: Person, rival: Person, act: Act, ability: str
) -> Entry:
    """With that Ability, or else with their best."""
    sheet = character.sheet
    known = parsing.abilities_of(sheet)
    best = max(known, key=lambda each: points.rating_of(sheet, each))
    use = Use(pick_name(ability, known, "Ability") if ability else best)
    return resolve(table, act, character, "Save", Attempt(use), rival)


def barred(table: FrameworksTable, character: Person, kind: Kind, use: Use) -> str | None:
    """Why this can't be rolled, if it can't. A Save is always allowed."""
    if kind == "Save":
        return None
    if resting.is_rest(use):
        return resting.barred(table, character)
    if character.sheet.wounds >= WOUNDS:
        return (
            f"{character.name} is out with {WOUNDS} Wounds, and makes only Saves "
            "until Rest or /heal mends one."
        )
    if exact(use.name or "", parsing.LISTS.saves):
        return f"{use.name} is a Save. Use /frameworks save, or Check plain {use.ability}."
    return None


def gather(table: FrameworksTable, character: Person, kind: Kind, attempt: Attempt) -> Handful:
    sheet = character.sheet
    use = attempt.use
    rating = points.rating_of(sheet, use.ability)
    source = f"{use.ability} {rating} {points.label(rating)}"
    base = _part(points.dice_for(kind, rating), source + (", halved" if kind == "Save" else ""))
    amounts = [(attempt.advantage, "Advantage"), (-attempt.penalty, "the situation")]
    amounts.append((len(support.helpers(table, character)), "Support"))
    notes = []
    for each in sheet.modifiers:
        if exact(each.ability, [use.ability]) and (
            not each.use or exact(use.name or "", [each.use])
        ):
            amounts.append((each.amount, each.name))
            if not each.amount:
                notes.append(f"{each.name} applies")
    amounts += [(-1, f"{name} Locked") for name in attempt.unlisted]
    for name in distinct([*parsing.always_applying(use), *attempt.masteries]):
        if exact(name, sheet.masteries):
            notes.append(f"{name} is Unlocked")
        else:
            amounts.append((-1, f"{name} Locked"))
    parts = [_part(amount, label) for amount, label in amounts if amount]
    dice = base.amount + sum(part.amount for part in parts if part.amount > 0)
    owed = -sum(part.amount for part in parts if part.amount < 0)
    if owed and table.settings.penalties == "dice":
        notes.append(f"Penalties: {dice} → {counted_dice(max(1, dice - owed))}")
        dice = max(1, dice - owed)
        owed = 0
    if dice > DICE_LIMIT:
        notes.append(f"A roll has up to {DICE_LIMIT} dice")
    return Handful(min(dice, DICE_LIMIT), owed, base, parts, notes)


def chance(handful: Handful, opposed: Check | None) -> Fraction:
    """Of a Good roll, or of holding off the Check that it opposes."""
    return odds.chance(
        handful.dice,
        handful.owed,
        lambda each: each.holds_off(opposed.best, opposed.spare) if opposed else each.good,
    )


def clean_chance(handful: Handful) -> Fraction:
    return odds.chance(handful.dice, handful.owed, lambda each: each.good and not each.unpaid)


def standing(name: str, best: int, spare: int) -> str:
    return f"{name}: best {best}, {counted(spare, 'spare Pair')}"


def _part(amount: int, source: str) -> Part:
    unit = "Penalty" if amount < 0 else "die" if amount == 1 else "dice"
    return Part(amount=amount, label=f"{unit}: {source}")


def _contest(character: Person, reading: odds.Reading, rival: Person, check: Check) -> list[str]:
    tied = (reading.best, reading.spare) == (check.best, check.spare)
    return [
        standing(str(rival), check.best, check.spare),
        standing(str(character), reading.best, reading.spare),
        *(["The defender takes a tie."] if tied else []),
    ]
