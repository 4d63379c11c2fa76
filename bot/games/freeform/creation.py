"""Making freeform characters, and the GM's definitions of tracks and pools."""

from bot.games.freeform.state import (
    RULE_LIMIT,
    STAT_LIMIT,
    STAT_SIZE,
    TRACK_SIZE,
    FreeformTable,
    Holder,
    PoolRule,
    Sheet,
    TrackRule,
)
from bot.rules import access, characters, sheets
from bot.rules.access import Who
from bot.rules.cards import Form, Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick_name
from bot.rules.table import Act
from bot.rules.text import WHY_LIMIT, list_name, rated_name, ratings_within, within

LIST_LENGTH = 3200


def create(
    table: FreeformTable,
    act: Act,
    name: str,
    stats: str | None = None,
    npc: bool = False,
    hidden: bool = False,
) -> Entry:
    sheet = Sheet(stats=read_stats(stats))
    sheet.tokens = {name: rule.count for name, rule in table.pools.items() if rule.holder == "each"}
    return characters.welcome(
        table, act, characters.create(table, act, name, sheet, npc=npc, hidden=hidden)
    )


def from_form(table: FreeformTable, act: Act) -> Entry:
    return create(table, act, act.answer("name"), act.answer("stats"))


def read_stats(typed: str | None) -> dict[str, int]:
    return ratings_within(typed, "A stat", STAT_LIMIT, -STAT_SIZE, STAT_SIZE)


def stat(
    table: FreeformTable,
    act: Act,
    name: str,
    value: int | None = None,
    who: Who | None = None,
    remove: bool = False,
) -> Entry:
    character = access.managed(table, act, who)
    stats, entry = character.sheet.stats, sheets.entry_for(character, f"{character.name}'s sheet")
    if remove:
        name = pick_name(name, stats, f"stat of {character.name}'s")
        entry.change(name, stats.pop(name), "none")
        return entry
    if value is None:
        raise RuleError("Give the stat's value, or set remove to take it off the sheet.")
    name = exact(name, stats) or rated_name(name, "A stat")
    if name not in stats and len(stats) >= STAT_LIMIT:
        raise RuleError(f"A sheet holds up to {STAT_LIMIT} stats. Remove one first.")
    if stats.get(name) == within(value, "A stat", -STAT_SIZE, STAT_SIZE):
        raise RuleError(f"{name} is {value} already. Give a new value.")
    entry.change(name, stats.get(name, "none"), value)
    stats[name] = value
    return entry


def track(
    table: FreeformTable,
    act: Act,
    name: str,
    size: int | None = None,
    counts_down: bool | None = None,
    takes_out: bool | None = None,
    remove: bool = False,
) -> Entry:
    """What is left out stays as it was."""
    access.require_gm(table, act, "define a track")
    if remove:
        name = pick_name(name, table.tracks, "track")
        del table.tracks[name]
        for character in table.characters:
            character.sheet.damage.pop(name, None)
        return Entry(headline=f"The {name} track is removed")
    name = _defined(table.tracks, name, "track")
    if size is None and name not in table.tracks:
        raise RuleError(f"{name} is a new track, so give its size.")
    rule = table.tracks.setdefault(name, TrackRule(size=1))
    rule.size = rule.size if size is None else within(size, "A track's size", 1, TRACK_SIZE)
    rule.counts_down = rule.counts_down if counts_down is None else counts_down
    rule.takes_out = rule.takes_out if takes_out is None else takes_out
    lines = [f"Its size is {rule.size}, or a character's stat called {name} if they have one."]
    lines += ["Running it out takes a character out of the scene."] if rule.takes_out else []
    return Entry(headline=f"The {name} track", lines=list(lines))


def pool(
    table: FreeformTable,
    act: Act,
    name: str,
    holder: Holder = "each",
    start: int = 0,
    remove: bool = False,
) -> Entry:
    access.require_gm(table, act, "define a pool")
    if remove:
        name = pick_name(name, table.pools, "pool")
        del table.pools[name]
        for character in table.characters:
            character.sheet.tokens.pop(name, None)
        return Entry(headline=f"The {name} pool is removed")
    if exact(name, table.pools):
        raise RuleError("That pool exists. Change its count with /tokens give, or set remove.")
    name = _defined(table.pools, name, "pool")
    if holder != "each" and exact(name, access.character_names(table, act)):
        raise RuleError("A character has that name, so /tokens give couldn't tell them apart.")
    if holder == "open" and any(rule.holder == "open" for rule in table.pools.values()):
        raise RuleError("A table has one open pool. Remove the other first.")
    table.pools[name] = PoolRule(holder=holder, count=within(start, "start", 0, TRACK_SIZE))
    for character in table.characters if holder == "each" else []:
        character.sheet.tokens[name] = start
    whose = {"each": "Each character has", "gm": "The GM has", "open": "Players may take from its"}
    return Entry(headline=f"The {name} pool", lines=[f"{whose[holder]} {start}."])


def roll_form(table: FreeformTable, act: Act, who: int) -> Form:
    character = access.acting(table, act, who)
    example = "1d20" + "".join(
        f"+@{name.replace(' ', '')}" for name in list(character.sheet.stats)[:1]
    )
    questions = [
        Question("dice", "Dice, or a macro", 500, example, required=True),
        Question("why", "What for?", WHY_LIMIT),
    ]
    return Form(f"{character.name} rolls", questions, "roll.typed", (who,))


def stat_names(table: FreeformTable, act: Act) -> list[str]:
    return list(access.asked_about(table, act).sheet.stats)


def _defined(rules: dict[str, TrackRule] | dict[str, PoolRule], typed: str, what: str) -> str:
    name = exact(typed, rules) or list_name(typed, f"A {what}")
    if name not in rules and len(rules) >= RULE_LIMIT:
        raise RuleError(f"A table has up to {RULE_LIMIT} {what}s. Remove one first.")
    return name
