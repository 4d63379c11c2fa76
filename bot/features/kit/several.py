"""The shared commands that take a list of characters, or everyone."""

from collections.abc import Callable

from bot.features.kit import mobs
from bot.rules import access, damage, encounters, groups, tokens, turns
from bot.rules.access import Who
from bot.rules.entry import Entry
from bot.rules.names import exact
from bot.rules.several import Several, group_names, named
from bot.rules.table import Act, AnyTable, Side
from bot.rules.text import counted


def harm(table: AnyTable, act: Act, who: Several, amount: int, track: str | None = None) -> Entry:
    if (one := _one(table, act, who, damage.target_names(table, act))) is not None:
        return damage.harm(table, act, one, amount, track)
    return groups.for_each(
        act,
        named(table, act, who),
        lambda act, each: damage.harm(table, act, each.id, amount, track),
        f"{amount} damage each: {{}}",
    )


def heal(table: AnyTable, act: Act, who: Several, amount: int, track: str | None = None) -> Entry:
    if (one := _one(table, act, who, damage.target_names(table, act))) is not None:
        return damage.heal(table, act, one, amount, track)
    return groups.for_each(
        act,
        named(table, act, who),
        lambda act, each: damage.heal(table, act, each.id, amount, track),
        f"Healed by up to {amount}: {{}}",
    )


def give(table: AnyTable, act: Act, who: Several, amount: int, pool: str | None = None) -> Entry:
    if (one := _one(table, act, who, tokens.holder_names(table, act))) is not None:
        return tokens.give(table, act, one, amount, pool)
    return groups.for_each(
        act,
        named(table, act, who),
        lambda act, each: tokens.give(table, act, each.id, amount, pool),
        f"{counted(abs(amount), 'token')} {'to' if amount > 0 else 'from'} each: {{}}",
    )


def seat(table: AnyTable, act: Act, who: Several, side: Side | None = None) -> Entry:
    name = turns.running(table).name
    return groups.for_each(
        act,
        named(table, act, mobs.expanded(table, act, who)),
        lambda act, each: encounters.add(table, act, each.id, side),
        f"Joining {name}: {{}}",
    )


def seat_picked(table: AnyTable, act: Act, who: int | None = None) -> Entry:
    picked = act.answer("who")
    if who is None and not picked.isdecimal():
        return seat(table, act, [picked])
    return encounters.add(table, act, who or int(picked))


def seat_group(table: AnyTable, act: Act, who: int) -> Entry:
    group = access.find(table, act, who).group
    return seat(table, act, [c.id for c in access.visible(table, act) if c.group == group])


def unseat(table: AnyTable, act: Act, who: Several) -> Entry:
    return groups.for_each(
        act,
        named(table, act, who),
        lambda act, each: encounters.remove(table, act, each.id),
        f"Leaving {turns.running(table).name}: {{}}",
    )


def with_words(names: Callable[[AnyTable, Act], list[str]]) -> Callable[[AnyTable, Act], list[str]]:
    return lambda table, act: [*names(table, act), *group_names(table, act)]


def with_groups(
    names: Callable[[AnyTable, Act], list[str]],
) -> Callable[[AnyTable, Act], list[str]]:
    """As `with_words`, where a turn is meant. Everyone has no one turn."""
    return lambda table, act: [*names(table, act), *group_names(table, act)[1:]]


def _one(table: AnyTable, act: Act, who: Several, known: list[str]) -> Who | None:
    """A single name, which may be that of a shared track or pool."""
    if isinstance(who, str) and exact(who, known):
        return who
    first, *rest = access.split_names(table, act, who) or [access.EVERYONE]
    several = [access.EVERYONE, "@everyone", *access.mobs(table, act)]
    if rest or (isinstance(first, str) and (exact(first, several) or first.startswith("<@"))):
        return None
    return first
