"""A ruleset's stats on a sheet: their names, limits and defaults, and a new character's budget."""

from collections.abc import Iterable
from contextlib import suppress

from bot.dice.bounds import whole_bounds
from bot.games.ruleset.language.model import STAT_LIMIT, Stats
from bot.games.ruleset.play import items
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import Person, RulesetTable, Sheet
from bot.rules import formulas
from bot.rules.errors import RuleError
from bot.rules.names import exact
from bot.rules.text import listed, within


def require_in_range(table: RulesetTable, name: str, value: int | str) -> None:
    if (group := table.rules.groups.get(name)) is None:
        return
    if isinstance(group.default, int) and isinstance(value, str):
        raise RuleError(f"{name} takes a number, not dice.")
    if isinstance(value, int) and isinstance(group.least, int) and isinstance(group.most, int):
        within(value, name, group.least, group.most)


def require_within_formulas(table: RulesetTable, sheet: Sheet, names: Iterable[str]) -> None:
    """A limit that reads other stats is known only once they all are."""
    own = _values_of(table, sheet)
    for name in (each for each in names if each in table.rules.groups and each in sheet.stats):
        within(sheet.stats[name], name, *own.limits(name))


def _values_of(table: RulesetTable, sheet: Sheet) -> Values:
    return Values(table, Person(id=0, name="-", owner=None, sheet=sheet))


def require_budget(table: RulesetTable, sheet: Sheet) -> None:
    """Less is allowed. A stat that is left out adds its default to the sum."""
    own = _values_of(table, sheet)
    for group in table.rules.stats:
        given = {name: sheet.stats[name] for name in group.names if name in sheet.stats}
        ordered = sorted(given.values(), reverse=True)
        default = group.default if isinstance(group.default, int) else 0
        left_out = [default for name in group.names if name not in given]
        total = sum([*ordered, *left_out])
        mend = "Lower one; Edit raises it later."
        if any(left_out):
            mend = f"Each that you leave out is {default}. {mend}"
        places = zip(ordered, sorted(group.array, reverse=True), strict=False)
        if group.array and (total > sum(group.array) or any(n > most for n, most in places)):
            raise RuleError(f"A new character's {group.heading} are {budget(group)}. {mend}")
        if group.points is not None and total > own.number(group.points):
            raise RuleError(
                f"That is {total} in {group.heading}, "
                f"and a new character has {own.number(group.points)}. {mend}"
            )
        most = None if group.start_most is None else own.number(group.start_most)
        if most is not None and max([*ordered, *left_out]) > most:
            raise RuleError(f"No new character has over {most} in any of {group.heading}. {mend}")


def budget(group: Stats) -> str:
    if group.array:
        return listed(map(str, group.array), most=STAT_LIMIT)
    most = f", up to {group.start_most} each" if isinstance(group.start_most, int) else ""
    points = str(group.points).replace("@", "") if isinstance(group.points, int | str) else ""
    return f"{points} points{most}" if points else ""


def fill_in(table: RulesetTable, sheet: Sheet) -> None:
    """Give it the ruleset's spelling of each stat, and the default of each that it lacks."""
    for name, group in table.rules.groups.items():
        if had := exact(name, sheet.stats):
            sheet.stats[name] = sheet.stats.pop(had)
        elif had := exact(name, sheet.dice):
            sheet.dice[name] = sheet.dice.pop(had)
        elif isinstance(group.default, int):
            sheet.stats[name] = group.default
        else:
            sheet.dice[name] = group.default
    if len(sheet.stats) + len(sheet.dice) > STAT_LIMIT:
        raise RuleError(f"With the ruleset's, a sheet would pass {STAT_LIMIT} stats. Remove some.")


def start_pools(table: RulesetTable, character: Person) -> None:
    """Those that they don't hold yet."""
    own = Values(table, character)
    for name, rule in table.pools.items():
        if rule.holder == "each" and name not in character.sheet.tokens:
            written = table.rules.pools.get(name)
            character.sheet.tokens[name] = own.number(written.start) if written else rule.count


def freshen(table: RulesetTable, copy: Person) -> None:
    """A copy has none of its original's marked boxes, spent pools or injuries."""

    def is_passing(name: str) -> bool:
        rule = items.listing(table, name)
        return rule.lasts != "always" or (rule.public and bool(rule.ranks))

    sheet = copy.sheet
    sheet.boxes = {}
    sheet.tokens = {}
    sheet.follow_ups = []
    sheet.items = [each for each in sheet.items if not is_passing(each.list)]


def ratings(table: RulesetTable, character: Person) -> dict[str, int]:
    """Each stat, each pool that buys growth, and each track's size that no formula works out."""
    sheet = character.sheet
    found = dict(sheet.stats)
    for name, dice in sheet.dice.items():
        found[f"{name} (best roll)"] = _best_roll(dice, sheet)
    for name, track in table.tracks.items():
        written = table.rules.tracks.get(name)
        # Taking off a stat that made a track small would enlarge the track.
        if not track.shared and (written is None or isinstance(written.size, int)):
            found[name] = Values(table, character).size(name)
    for name, pool in table.rules.pools.items():
        if pool.granted:
            found[name] = sheet.tokens.get(name, 0)
    return found


def _best_roll(dice: str, sheet: Sheet) -> int:
    for value_of in (formulas.from_sheet(sheet.stats), formulas.any_stat):
        with suppress(RuleError):
            return whole_bounds(formulas.read(dice, value_of, {}).parts[0].node, reach=1)[1]
    return 0
