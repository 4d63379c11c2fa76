"""What a character can roll with, and how each is typed."""

from dataclasses import dataclass, replace

from bot.games.moc.activation import powers_of
from bot.games.moc.creation import BASE_POOL
from bot.games.moc.powers import (
    SECONDARY_PENALTY,
    STEPS,
    Bought,
    Cascade,
    Persistent,
    PowerSet,
    Secondary,
)
from bot.games.moc.state import CHARACTERISTICS, MocTable, Sheet
from bot.rules import access
from bot.rules.blocks import Part
from bot.rules.names import exact, known_or_new, pick, pick_open
from bot.rules.table import Act
from bot.rules.text import fold, named

_SUGGESTION_LENGTH = 100


@dataclass(frozen=True, slots=True)
class Use:
    name: str
    parts: tuple[Part, ...]
    characteristic: Cascade | Secondary | None = None
    source: Bought | None = None


def on_sheet(sheet: Sheet) -> dict[str, Use]:
    base = _base(sheet)
    found = [base]
    for power_set in sheet.sets:
        found += _of_set(sheet, power_set)
    for power in sheet.persistents:
        own = Part(amount=power.dice(sheet.level), label=f"{power.name} ({power.level})")
        parts = base.parts if power.kind == "superhuman" else (own,)
        found.append(Use(power.name, parts, power.draws_on, power))
    for skill in sheet.skills:
        parts = (Part(amount=skill.dice, label=f"{skill.name} skill"),)
        found.append(Use(skill.name, parts, skill.characteristic, skill))
    return {use.name: use for use in found}


def read(sheet: Sheet, typed: str | None, *, unskilled: bool) -> Use:
    """With `unskilled`, a name that isn't on the sheet is a skill that they lack."""
    base = _base(sheet)
    if not typed:
        return base
    uses = on_sheet(sheet)
    uses |= {
        name: replace(base, name=name, characteristic=c) for name, c in CHARACTERISTICS.items()
    }
    # A set's power answers to its own name too, where nothing else has that name.
    short = [(name.partition(": ")[2], use) for name, use in uses.items() if ": " in name]
    taken = [fold(name) for name in [*uses, *(name for name, _use in short)]]
    uses |= {name: use for name, use in short if taken.count(fold(name)) == 1 and name != "other"}
    if known := pick_open(typed, uses):
        return uses[known]
    head, _colon, tail = typed.partition(":")
    if other := tail and exact(f"{head}: other", uses):
        return replace(uses[other], name=other.removesuffix("other") + named(tail))
    if unskilled:
        return replace(base, name=f"{named(known_or_new(typed, uses))}, unskilled")
    return pick(typed, uses, "skill, power or characteristic")


def adjusts_by(use: Use) -> int:
    """The dice that it moves, if it is an Adjustment power."""
    source = use.source
    if isinstance(source, Persistent) and source.category == "adjustment":
        return STEPS[source.level]
    return 0


def use_names(table: MocTable, act: Act) -> list[str]:
    names = on_sheet(access.asked_about(table, act).sheet)
    fitting = (n if len(n) <= _SUGGESTION_LENGTH else n.partition(": ")[2] for n in names)
    return [*fitting, *CHARACTERISTICS]


def boost_names(table: MocTable, act: Act) -> list[str]:
    return [
        p.name for p in access.asked_about(table, act).sheet.persistents if p.kind == "superhuman"
    ]


def power_names(table: MocTable, act: Act) -> list[str]:
    return list(powers_of(access.asked_about(table, act)))


def bought_names(table: MocTable, act: Act, kind: type[Bought] | None = None) -> list[str]:
    bought = access.asked_about(table, act).sheet.bought
    return [each.name for each in bought if kind is None or isinstance(each, kind)]


def _base(sheet: Sheet) -> Use:
    return Use(BASE_POOL, (Part(amount=sheet.level, label="base pool"),))


def _of_set(sheet: Sheet, power_set: PowerSet) -> list[Use]:
    name = power_set.name
    value = sheet.primary(power_set.cascade)
    why = f"{power_set.level}, {power_set.cascade.title()} {value}"
    label = f"{name} ({'GM ruling' if power_set.ruled_dice else why})"
    full = Use(
        name, (Part(amount=power_set.dice(value), label=label),), power_set.cascade, power_set
    )

    def lesser(power: str, penalty: int, label: str) -> Use:
        parts = (*full.parts, Part(amount=-penalty, label=label))
        return replace(full, name=f"{name}: {power}", parts=parts)

    found = [replace(full, name=f"{name}: {power}") for power in power_set.powers] or [full]
    if power_set.secondary:
        found.append(lesser(power_set.secondary, SECONDARY_PENALTY, "secondary power"))
    return [*found, lesser("other", power_set.other_penalty, "not a listed power")]
