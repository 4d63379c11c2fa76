"""Making freeform characters, and changing their stats."""

from bot.games.freeform.state import (
    STAT_LIMIT,
    STAT_SIZE,
    FreeformTable,
    Sheet,
)
from bot.rules import access, characters, sheets
from bot.rules.access import Who
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import known_or_new, pick_name, with_known_names
from bot.rules.table import Act
from bot.rules.text import rated_name, ratings_within, within

LIST_LENGTH = 3200


def create(
    table: FreeformTable,
    act: Act,
    name: str,
    stats: str | None = None,
    npc: bool = False,
    hidden: bool = False,
) -> Entry:
    sheet = Sheet(stats=read_stats(table, stats, Sheet()))
    sheet.tokens = {name: rule.count for name, rule in table.pools.items() if rule.holder == "each"}
    return characters.welcome(
        table, act, characters.create(table, act, name, sheet, npc=npc, hidden=hidden)
    )


def from_form(table: FreeformTable, act: Act, kind: str = "") -> Entry:
    return create(
        table,
        act,
        act.answer("name"),
        act.answer("stats"),
        npc=bool(kind),
        hidden=bool(act.answer("hidden")),
    )


def read_stats(table: FreeformTable, typed: str | None, old: Sheet) -> dict[str, int]:
    stats = ratings_within(typed, "A stat", STAT_LIMIT, -STAT_SIZE, STAT_SIZE)
    # A slip in a track's name would leave the track at its usual size without a word.
    return with_known_names(stats, [*table.tracks], but=old.stats)


def stat(
    table: FreeformTable,
    act: Act,
    name: str,
    value: int | None = None,
    who: Who | None = None,
    remove: bool = False,
) -> Entry:
    character = access.managed(table, act, who)
    stats, entry = (
        character.sheet.stats,
        sheets.entry_for(character, f"{character.name}'s sheet", table),
    )
    if remove:
        name = pick_name(name, stats, f"stat of {character.name}'s")
        entry.change(name, stats.pop(name), "none")
        return entry
    if value is None:
        raise RuleError("Give the stat's value, or set remove to take it off the sheet.")
    name = known_or_new(name, [*stats, *table.tracks])
    name = name if name in stats else rated_name(name, "A stat")
    if name not in stats and len(stats) >= STAT_LIMIT:
        raise RuleError(f"A sheet holds up to {STAT_LIMIT} stats. Remove one first.")
    if stats.get(name) == within(value, "A stat", -STAT_SIZE, STAT_SIZE):
        raise RuleError(f"{name} is {value} already. Give a new value.")
    entry.change(name, stats.get(name, "none"), value)
    stats[name] = value
    return entry


def stat_names(table: FreeformTable, act: Act) -> list[str]:
    return list(access.asked_about(table, act).sheet.stats)
