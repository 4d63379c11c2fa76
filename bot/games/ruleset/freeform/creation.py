"""Making freeform characters, and changing their stats."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.games.ruleset.language import records
from bot.games.ruleset.language.model import STAT_LIMIT, STAT_SIZE
from bot.games.ruleset.play import items
from bot.games.ruleset.play import stats as ruled
from bot.games.ruleset.play.do_menu import fill_list, first_question
from bot.games.ruleset.state import DICE_LENGTH, Person, RulesetTable, Sheet
from bot.rules import access, characters, formulas, sheets
from bot.rules.access import Who
from bot.rules.cards import Form, Question, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, known_or_new, pick_name, pick_open, with_known_names
from bot.rules.stat_blocks import MODIFIER, Reading, Stat, is_dice, synonyms
from bot.rules.table import Act
from bot.rules.text import (
    joined,
    limited,
    listed,
    named,
    quoted,
    rated_name,
    skip,
    split_count,
    stats_in,
    tidy,
    within,
)

LIST_LENGTH = 4000
_EXAMPLE = "Strength 3, Sword 1d8, HP 7/12. Or paste a stat block"


def form(table: RulesetTable, *, budget: bool = True) -> Form:
    rules = table.rules
    stats = Question("stats", "Stats", LIST_LENGTH, _EXAMPLE, long=True)
    if rules.opponents.stats and not budget:
        stats = replace(stats, value=rules.opponents.stats)
        return Form("A new character", [characters.NAME, stats], "freeform.create")
    if rules.stats:
        share = ruled.budget(rules.stats[0]) if budget else ""
        usual = "\n".join(f"{name}: " for name in rules.stats[0].names)
        starts = [text for rule in rules.lists.values() for text in rule.starts.values()]
        given = {name for text in starts for name in _started(text)}
        for group in rules.stats[1:]:
            usual += "".join(f"\n{n}: {'' if n in given else group.default}" for n in group.names)
        stats = replace(stats, label=joined(rules.stats[0].heading, share, by=": "), value=usual)
    lists = [first_question(name, rule) for name, rule in rules.lists.items() if rule.ask]
    return Form("A new character", [characters.NAME, stats, *lists], "freeform.create")


def _started(text: str) -> dict[str, int | str]:
    return {each.name: each.value for each in stats_in(text, "A stat", None).stats}


def _start_from_picks(table: RulesetTable, act: Act, sheet: Sheet) -> None:
    """What they picked on the Join form, such as a class, gives the stats that they left out."""
    for heading, rule in table.rules.lists.items():
        for line in act.answer(tag(heading)).splitlines() if rule.starts else ():
            text = rule.starts.get(records.entry_of(rule, line) or "", "")
            for name, value in _started(text).items():
                if not exact(name, [*sheet.stats, *sheet.dice]):
                    _set(table, sheet, name, value)


def create(
    table: RulesetTable,
    act: Act,
    name: str,
    stats: str | None = None,
    npc: bool = False,
    hidden: bool = False,
) -> Entry:
    sheet = Sheet()
    read_stats(table, act, stats, sheet, any_name=npc or hidden)
    if not (npc or hidden):
        ruled.require_budget(table, sheet)
    _start_from_picks(table, act, sheet)
    ruled.fill_in(table, sheet)
    character = characters.create(table, act, name, sheet, npc=npc, hidden=hidden)
    ruled.start_pools(table, character)
    for each in (name for name, rule in table.rules.lists.items() if rule.ask):
        fill_list(table, act, character, each)
    return characters.welcome(table, act, character)


def from_form(table: RulesetTable, act: Act, kind: str = "") -> Entry:
    return create(
        table,
        act,
        act.answer("name"),
        act.answer("stats"),
        npc=bool(kind),
        hidden=bool(act.answer("hidden")),
    )


def from_stock(
    table: RulesetTable, act: Act, name: str, parts: Mapping[str, Any], *, npc: bool
) -> Person:
    """`parts` has `stats` as they would be typed, and may have `lists` and a `description`."""
    sheet = Sheet()
    read_stats(table, act, parts.get("stats"), sheet, any_name=True)
    ruled.fill_in(table, sheet)
    character = characters.create(table, act, name, sheet, npc=npc)
    character.description = parts.get("description", "")
    ruled.start_pools(table, character)
    own = character.sheet
    for written_as in list(own.stats):
        if pool := exact(written_as, own.tokens):
            own.tokens[pool] = own.stats.pop(written_as)
    for heading, texts in parts.get("lists", {}).items():
        for text in texts:
            _give(table, act, character, heading, text)
    return character


def _give(table: RulesetTable, act: Act, character: Person, heading: str, text: str) -> None:
    """Where items have a count or a rank, `Water ×8` and `Wolf (Dangerous)` give theirs."""
    rule = items.listing(table, heading)
    name, count = split_count(text)
    ranks = [each for each in rule.ranks if text.endswith(f" ({each})")]
    if ranks:
        name = text.removesuffix(f" ({ranks[0]})")
        made = items.add(table, act, character, heading, name, typed=False)
        if item := items.find(table, made):
            items.set_rank(table, item, list(rule.ranks).index(ranks[0]) + 1)
    elif count and rule.counts:
        made = items.add(table, act, character, heading, name, typed=False)
        if item := items.find(table, made):
            items.set_count(table, item, count)
    else:
        items.add(table, act, character, heading, text, typed=False)


def read_stats(
    table: RulesetTable, act: Act, typed: str | None, sheet: Sheet, *, any_name: bool
) -> None:
    """Replace the sheet's stats. Without `any_name`, a ruleset's are the only new ones."""
    declared = table.rules.groups
    # The Join form lists each of them, and one that is left blank takes its default.
    lines = [n for n in (typed or "").splitlines() if not exact(n.strip().rstrip(":"), declared)]
    reading = stats_in("\n".join(lines), "A stat", act.skipped)
    read = dict[str, Stat]()
    for each in reading.stats:
        each.name = _as_the_table_has_it(each.name, [*declared, *table.tracks], reading)
        had = exact(each.name, [*declared, *table.tracks, *sheet.stats, *sheet.dice])
        name = had or pick_open(each.name, declared) or known_or_new(each.name, declared)
        if exact(each.name, table.rules.derived) and not had:
            worked = f"The rules work out {each.name}, so it can't be set. Leave it out."
            skip(reading, each.typed, act.skipped, worked)
        elif declared and not (any_name or had or name in declared):
            unknown = f"There is no stat called {quoted(name)}. Use {listed(declared, 'or', 20)}."
            skip(reading, each.typed, act.skipped, unknown)
        elif read.setdefault(name if name in declared else each.name, each) is not each:
            raise RuleError(f"{name} is there twice. Give it once.")
    # A slip in a track's name would leave the track at its usual size without a word.
    read = with_known_names(read, [*table.tracks], but=[*sheet.stats, *declared])
    changed = [name for name, each in read.items() if sheet.stats.get(name) != each.value]
    sheet.stats = {}
    sheet.dice = {}
    for name, each in read.items():
        _set(table, sheet, name, each.value)
        if each.modifier is not None and name not in declared and not exact(name + MODIFIER, read):
            _set(table, sheet, named(name + MODIFIER), each.modifier)
        if each.left is not None and isinstance(each.value, int):
            sheet.damage[name] = each.value - within(each.left, f"{name} left", 0, each.value)
        elif name not in table.tracks:
            sheet.damage.pop(name, None)
    sheet.damage = {name: n for name, n in sheet.damage.items() if name in (*read, *table.tracks)}
    ruled.require_within_formulas(table, sheet, changed)


def _as_the_table_has_it(name: str, known: list[str], reading: Reading) -> str:
    """Hit Points is the size of a track called HP, unless the sheet gives both."""
    alike = [each for each in known if each.lower() in synonyms(name)]
    if exact(name, known) or not alike or exact(alike[0], [each.name for each in reading.stats]):
        return name
    return alike[0]


def written(table: RulesetTable, sheet: Sheet) -> dict[str, int | str]:
    """Each stat as `read_stats` would take it back. `HP 7/12` keeps its 7 until HP is a track."""
    worn = {name: n for name, n in sheet.damage.items() if name not in table.tracks}
    return {
        **{n: f"{most - worn[n]}/{most}" if n in worn else most for n, most in sheet.stats.items()},
        **sheet.dice,
    }


def _set(table: RulesetTable, sheet: Sheet, name: str, value: int | str) -> None:
    ruled.require_in_range(table, name, value)
    if isinstance(value, int):
        sheet.dice.pop(name, None)
        sheet.stats[name] = within(value, name, -STAT_SIZE, STAT_SIZE)
    elif exact(name, table.tracks):
        raise RuleError(f"{name} is the size of a track, so give it a number, not dice.")
    else:
        sheet.stats.pop(name, None)
        sheet.dice[name] = limited(value, "A stat's roll", DICE_LENGTH)
    if len(sheet.stats) + len(sheet.dice) > STAT_LIMIT:
        raise RuleError(f"A sheet holds up to {STAT_LIMIT} stats. Leave some out.")


def stat(
    table: RulesetTable,
    act: Act,
    name: str,
    value: int | None = None,
    who: Who | None = None,
    remove: bool = False,
    dice: str | None = None,
) -> Entry:
    character = access.building(table, act, who)
    sheet = character.sheet
    entry = sheets.entry_for(character, f"{character}'s sheet", table)
    stats: dict[str, int | str] = {**sheet.stats, **sheet.dice}
    if remove:
        name = pick_name(name, stats, f"stat of {character.name}'s")
        if name in table.rules.groups:
            raise RuleError(f"The ruleset needs {name}. Give it a new value instead.")
        del (sheet.dice if name in sheet.dice else sheet.stats)[name]
        entry.change(name, stats[name], "none")
        return entry
    if (value is None) == (dice is None):
        raise RuleError("Give the stat's value or its dice, or set remove to take it off.")
    new = tidy(dice or "") if value is None else value
    if isinstance(new, str) and not is_dice(new):
        formulas.read(new, formulas.any_stat, {})
        raise RuleError("A stat holds one roll with no label or target, such as 1d8+3.")
    if exact(name, table.rules.derived) and not exact(name, stats):
        raise RuleError(f"The rules work out {name}, so it can't be set. Change what it is from.")
    name = known_or_new(name, [*stats, *table.tracks])
    if name not in stats:
        name = rated_name(name, "A stat")
    if stats.get(name) == new:
        raise RuleError(f"{name} is {new} already. Give a new value.")
    _set(table, sheet, name, new)
    ruled.require_within_formulas(table, sheet, [name])
    entry.change(name, stats.get(name, "none"), new)
    return entry


def stat_names(table: RulesetTable, act: Act) -> list[str]:
    return list(written(table, access.asked_about(table, act).sheet))
