"""Reading and suggesting Abilities, named uses and Masteries. Any name is allowed."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import data
from bot.games.frameworks.state import (
    ABILITY_LIMIT,
    MASTERY_LIMIT,
    TOP_RATING,
    FrameworksTable,
    Sheet,
)
from bot.rules import access, sheets
from bot.rules.errors import RuleError
from bot.rules.model import Model
from bot.rules.names import distinct, exact, known_or_new, pick_open, rated_suggestions
from bot.rules.table import Act
from bot.rules.text import fold, named, quoted, rated_name, ratings, split_list, tidy, within


class Lists(Model):
    abilities: dict[str, list[str]]
    saves: list[str]
    masteries: list[str]
    groups: list[str]
    applies: dict[str, list[str]]


LISTS = Lists.model_validate(data.read("frameworks/lists.toml"))

_BRACKETED = re.compile(r"([^()]+)\(([^()]*)\)")


@dataclass(frozen=True, slots=True)
class Use:
    """What is rolled: an Ability, and perhaps one named use of it."""

    ability: str
    name: str | None = None

    def __str__(self) -> str:
        return f"{self.ability} ({self.name})" if self.name else self.ability


def abilities_of(sheet: Sheet) -> list[str]:
    """The sheet's own, best first, and then the usual ones."""
    own = sorted(sheet.abilities, key=lambda name: -sheet.abilities[name])
    return distinct([*own, *LISTS.abilities, *(each.ability for each in sheet.modifiers)])


def uses_of(sheet: Sheet, ability: str) -> list[str]:
    usual = LISTS.abilities.get(exact(ability, LISTS.abilities) or "", [])
    own = [each.use for each in sheet.modifiers if each.use and exact(each.ability, [ability])]
    return distinct([*usual, *own])


def always_applying(use: Use) -> list[str]:
    """The Masteries that a named use calls for by its nature."""
    return LISTS.applies.get(exact(use.name or "", LISTS.applies) or "", [])


def all_uses(sheet: Sheet) -> list[str]:
    """Each Ability, followed by its named uses."""
    return [
        str(Use(ability, name))
        for ability in abilities_of(sheet)
        for name in (None, *uses_of(sheet, ability))
    ]


def read_ability(sheet: Sheet, typed: str) -> str:
    return pick_open(typed, abilities_of(sheet)) or _ability(sheet, typed)


def read_use(sheet: Sheet, typed: str) -> Use:
    """`Sneak`, `Hide` or `Sneak (Tail)`."""
    if match := _BRACKETED.fullmatch(tidy(typed)):
        ability = read_ability(sheet, match[1])
        name = named(match[2], "A named use")
        return Use(ability, known_or_new(name, uses_of(sheet, ability)))
    abilities = abilities_of(sheet)
    uses = [Use(ability, name) for ability in abilities for name in uses_of(sheet, ability)]
    known = distinct([*abilities, *(use.name or "" for use in uses)])
    word = pick_open(typed, known) or known_or_new(typed, known)
    if word in abilities or word not in known:
        return Use(word if word in abilities else _new_ability(word))
    found = [use for use in uses if exact(word, [use.name or ""])]
    if len(found) > 1:
        raise RuleError(f"{quoted(word)} could be {found[0]} or {found[1]}. Type it in full.")
    return found[0]


def read_abilities(act: Act, typed: str | None, sheet: Sheet | None = None) -> dict[str, int]:
    """`sheet` is the one that is being edited."""
    found: dict[str, int] = {}
    for name, rating in ratings(typed, "An Ability", ABILITY_LIMIT, act.skipped).items():
        name = _ability(sheet or Sheet(rank=1), name)
        if exact(name, found):
            raise RuleError(f"{quoted(name)} is there twice. Give it once.")
        found[name] = within(rating, f"The Rating of {name}", 1, TOP_RATING)
    return {name: rating for name, rating in found.items() if rating > 1}


def read_masteries(
    typed: str | None, own: Iterable[str] = (), *, rolled: bool = False
) -> list[str]:
    """For a roll, the start of a name will do. For a purchase, it is asked about."""
    own = list(own)
    groups = distinct([*LISTS.groups, *(_own_groups(own) if rolled else [])])
    known = distinct([*own, *LISTS.masteries, *groups])
    found = []
    for item in split_list(re.sub(r"([^,;\n()]+)\(([^()\n]*)\)", _one_each, typed or "")):
        match = _BRACKETED.fullmatch(item)
        members = [f"{group} ({match[2]})" for group in LISTS.groups] if match else []
        if not exact(item, known) and (meant := _member_meant(item, own)):
            raise RuleError(
                f"Did you mean {meant}? For a new one, type it in quotes: {quoted(item)}."
            )
        name = pick_open(item, known) if rolled else None
        found.append(_mastery(name or known_or_new(item, [*known, *members]), groups))
    if len(found := distinct(found)) > MASTERY_LIMIT:
        raise RuleError(f"That list takes up to {MASTERY_LIMIT} Masteries. Leave some out.")
    return found


def ability_names(table: FrameworksTable, act: Act) -> list[str]:
    return distinct(name for sheet in _sheets(table, act) for name in abilities_of(sheet))


def rated_names(table: FrameworksTable, act: Act) -> list[str]:
    return rated_suggestions(act.answer("abilities"), ability_names(table, act), (2, 3))


def use_names(table: FrameworksTable, act: Act) -> list[str]:
    sheet = _sheets(table, act)[0]
    abilities = ability_names(table, act)
    uses = [str(Use(ability, name)) for ability in abilities for name in uses_of(sheet, ability)]
    return [*abilities, *uses]


def mastery_names(table: FrameworksTable, act: Act) -> list[str]:
    unlocked = (name for sheet in _sheets(table, act) for name in sheet.masteries)
    return distinct([*LISTS.masteries, *unlocked])


def mastery_suggestions(table: FrameworksTable, act: Act) -> list[str]:
    return [*mastery_names(table, act), *(f"{group} (*)" for group in LISTS.groups)]


def modifier_names(table: FrameworksTable, act: Act) -> list[str]:
    return [each.name for each in _sheets(table, act)[0].modifiers]


def _sheets(table: FrameworksTable, act: Act) -> list[Sheet]:
    """The sheets that the user may read, led by the one that the command is about."""
    visible = access.by_name(access.visible(table, act))
    readable = {name: c for name, c in visible.items() if sheets.readable(table, act, c)}
    meant = readable.get(exact(act.answer("character"), readable) or "")
    meant = meant or access.active(table, act.user)
    return [meant.sheet if meant else Sheet(rank=1), *(c.sheet for c in readable.values())]


def _ability(sheet: Sheet, typed: str) -> str:
    """To be rated. A named use rated by itself would stop rolling its Ability's dice."""
    abilities = abilities_of(sheet)
    owners = {use: ability for ability in abilities for use in uses_of(sheet, ability)}
    name = known_or_new(typed, [*abilities, *owners])
    if name not in abilities and name in owners:
        raise RuleError(
            f"{name} is a use of {owners[name]}, and rolls its Rating. Raise that instead."
        )
    return name if name in abilities else _new_ability(name)


def _new_ability(typed: str) -> str:
    name = rated_name(typed, "An Ability")
    if re.search("[()]", name):
        raise RuleError(f"{quoted(name)} has a bracket, which marks a named use. Leave that out.")
    return name


def _one_each(match: re.Match[str]) -> str:
    """`Languages (Elvish, Orcish)` is two Masteries."""
    return ", ".join(f"{match[1]} ({member})" for member in split_list(match[2]) or ["*"])


def _own_groups(own: list[str]) -> list[str]:
    """With Instruments (Lute) Unlocked, Instruments is a group, unless it is a Mastery too."""
    heads = [tidy(match[1]) for name in own if (match := _BRACKETED.fullmatch(name))]
    return [head for head in heads if not exact(head, [*own, *LISTS.masteries])]


def _member_meant(typed: str, own: list[str]) -> str | None:
    """The Unlocked Languages (Elvish), for `Elvish` or `Lang (Elvish)`."""
    match = _BRACKETED.fullmatch(typed)
    head, member = (match[1], match[2]) if match else ("", typed)
    for name in own:
        had = _BRACKETED.fullmatch(name)
        if had and fold(had[1]).startswith(fold(head)) and exact(member, [had[2]]):
            return name
    return None


def _mastery(typed: str, groups: list[str]) -> str:
    match = _BRACKETED.fullmatch(typed)
    if not match and re.search("[()]", typed):
        raise RuleError(f"I can't read {quoted(typed)}. Write it like Languages (Elvish).")
    head, member = (tidy(match[1]), tidy(match[2])) if match else (typed, "")
    group = exact(head.rstrip("*"), groups)
    if member == "*" or (not member and (group or head.endswith("*"))):
        raise RuleError(
            f"{quoted(head)} is a group, and each member is a Mastery of its own. "
            "Name one, as in Languages (Elvish)."
        )
    return named(f"{group or head} ({member})" if member else head, "A Mastery")
