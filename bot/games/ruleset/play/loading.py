"""Putting a ruleset on a table, and showing or exporting the one that it has."""

from typing import TypeVar

from bot.games.ruleset.language import files
from bot.games.ruleset.language.model import NONE, RULE_LIMIT, Ruleset
from bot.games.ruleset.play import declaring, stats
from bot.games.ruleset.play.declaring import Declared
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import TRACK_SIZE, PoolRule, RulesetTable, TrackRule
from bot.rules import access, sheets
from bot.rules.blocks import Block, Items, bold, section
from bot.rules.cards import Button, Card, save_to_library
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import games
from bot.rules.names import exact
from bot.rules.table import Act, Viewer
from bot.rules.text import counted, joined, listed, percent

T = TypeVar("T")


def load(table: RulesetTable, act: Act, kept: str) -> Entry:
    access.require_gm(table, act, "load a ruleset")
    if kept == table.ruleset:
        raise RuleError(
            "This table plays that ruleset already. Change the file, and load it again."
        )
    old = table.rules
    new = files.book(kept).rules
    entry = Entry(headline=f"The table plays {new.title}", for_all=True)
    sizes = _sizes(table)
    if table.rolls:
        entry.notes.append(f"{counted(len(table.rolls), 'open roll')} will close as it stands.")
    install(table, kept)
    for heading in ("groups", "tracks", "pools", "boxes", "lists", "conditions", "moves"):
        before = getattr(old, heading)
        after = getattr(new, heading)
        changed = [name for name in after if name in before and after[name] != before[name]]
        found = {
            "New": [name for name in after if name not in before],
            "Changed": changed,
            "Gone" if heading == "moves" else "Out of the rules, but kept where held": [
                name for name in before if name not in after
            ],
        }
        lines = [f"{what}: {listed(names, most=12)}" for what, names in found.items() if names]
        entry.lines += section("Stats" if heading == "groups" else heading.title(), lines)
    for (who, name), size in _sizes(table).items():
        character = table.character(who)
        if sizes.get((who, name), size) != size and not sheets.is_kept(table, character):
            entry.change(f"{name} size", sizes[who, name], size, str(character))
    for character in (
        each for each in access.visible(table, act) if not sheets.is_kept(table, each)
    ):
        for name in (each for each in character.sheet.stats if each in new.groups):
            value = character.sheet.stats[name]
            least, most = Values(table, character).limits(name)
            if not least <= value <= most:
                entry.remark(character, f"{name} {value} is outside the new limits, and stays.")
    if table.characters:
        entry.notes.append("Every sheet keeps what it has, and gains new stats at their defaults.")
    return entry


def install(table: RulesetTable, kept: str) -> None:
    old = table.rules
    table.ruleset = kept
    table.rolls = []
    table.drawn = {}
    rules = table.rules
    _drop_unused(table, old, rules)
    for name, track in rules.tracks.items():
        had = _respelt(table, name, table.tracks)
        if had and had.shared != track.shared and _is_marked(table, name):
            raise RuleError(
                f"The {name} track is marked, and would change hands. Clear or rename it."
            )
        size = max(1, min(TRACK_SIZE, track.size)) if isinstance(track.size, int) else 1
        flags = track.model_dump(include={"counts_down", "takes_out", "shared"})
        table.tracks[name] = TrackRule(size=size, **flags)
    for name, pool in rules.pools.items():
        before = _respelt(table, name, table.pools)
        if (
            before
            and (before.holder == "each") != (pool.holder == "each")
            and _is_held(table, name)
        ):
            raise RuleError(
                f"The {name} pool has tokens, and would change hands. Empty or rename it."
            )
        table.pools[name] = rule = PoolRule(holder=pool.holder)
        shared = before and "each" not in (before.holder, pool.holder)
        rule.count = before.count if before and shared else Values(table, None).number(pool.start)
    if max(len(table.tracks), len(table.pools)) > RULE_LIMIT:
        raise RuleError(
            f"With its own, the table would pass {RULE_LIMIT} tracks or pools. Remove some."
        )
    for character in table.characters:
        character.sheet.follow_ups = []
        stats.fill_in(table, character.sheet)
        stats.start_pools(table, character)
    if rules.order == "initiative" and (old.order, old.initiative) != (
        rules.order,
        rules.initiative,
    ):
        table.settings.initiative = rules.initiative


def _drop_unused(table: RulesetTable, old: Ruleset, new: Ruleset) -> None:
    """What the old rules had stays as the table's own, if anyone has any of it."""
    for name in [n for n in old.tracks if n in table.tracks and not exact(n, new.tracks)]:
        if not _is_marked(table, name):
            del table.tracks[name]
        elif not isinstance(old.tracks[name].size, int):
            marks = [each.sheet.damage.get(name, 0) for each in table.characters]
            table.tracks[name].size = min(TRACK_SIZE, max(marks, default=0) + 1)
    for name in [n for n in old.pools if n in table.pools and not exact(n, new.pools)]:
        if not _is_held(table, name):
            del table.pools[name]


def _respelt(table: RulesetTable, name: str, rules: dict[str, T]) -> T | None:
    """The rule that has this name in any spelling. Sheets then spell it the new way."""
    if (had := exact(name, rules)) is None:
        return None
    held = [
        table.shared.damage,
        *(d for c in table.characters for d in (c.sheet.damage, c.sheet.tokens)),
    ]
    for counts in (each for each in held if had in each):
        counts[name] = counts.pop(had)
    rules[name] = rules.pop(had)
    return rules[name]


def _is_marked(table: RulesetTable, name: str) -> bool:
    return any(
        each.damage.get(name) for each in (table.shared, *(c.sheet for c in table.characters))
    )


def _is_held(table: RulesetTable, name: str) -> bool:
    if table.pools[name].holder != "each":
        return bool(table.pools[name].count)
    return any(each.sheet.tokens.get(name) for each in table.characters)


def _sizes(table: RulesetTable) -> dict[tuple[int, str], int]:
    own = [name for name, rule in table.tracks.items() if not rule.shared]
    living = (each for each in table.characters if not each.retired)
    return {(each.id, name): Values(table, each).size(name) for each in living for name in own}


def show(table: RulesetTable, act: Viewer) -> Card:
    rules = _required(table)
    lines: list[Block] = [
        line.removeprefix("# ").replace("`", "") for line in rules.help.splitlines() if line
    ]
    for group in rules.stats:
        lines += section(
            group.heading, [Items(items=group.names), *filter(None, [stats.budget(group)])]
        )
    for heading, known in (("Conditions", rules.conditions), ("Moves", rules.moves)):
        lines += section(
            heading,
            [[bold(name), f" · {each.text}" if each.text else ""] for name, each in known.items()],
        )
    lines += section("House rules", [f"• {rule}" for rule in rules.house_rules])
    lines += section("Credit", rules.credit.splitlines())
    buttons = [save_to_library("ruleset")] if access.is_gm(table, act) else []
    return Card(rules.title, lines, buttons, again=Button("", "ruleset.show"))


def export(table: RulesetTable, act: Viewer) -> Card:
    card = Card(_required(table).title, ["Change it as you like, and use /ruleset load."])
    card.file = "ruleset.toml", files.text_of(table.ruleset).encode()
    return card


def _required(table: RulesetTable) -> Ruleset:
    if not table.ruleset:
        raise RuleError("This table has no ruleset yet. The GM can add one with /ruleset load.")
    return table.rules


def odds_report(content: bytes) -> list[str]:
    """For `tablekeep ruleset check`: each move's odds for a new character with default stats."""
    table: RulesetTable = games()["freeform"].new_table("-")
    install(table, files.packed(content))
    rules = table.rules
    lines = list[str]()
    for name, move in rules.moves.items():
        actor = declaring.stand_in(table, Act())
        stats.fill_in(table, actor.sheet)
        stats.start_pools(table, actor)
        free = move.model_copy(update={"needs": {}, "optional": ["stat", "item", "target"]})
        declared = Declared(name, free, next(iter(move.stats), None))
        declared.options = declaring.plainest(table, actor, declared)
        try:
            doing = declaring.rehearsed(table, Act(), actor, declared)
            chances = declaring.chances(doing)
        except RuleError as error:
            lines.append(f"{name}: {error if move.roll else 'no roll'}")
            continue
        said = [f"{outcome} {percent(chance, 1)}" for outcome, chance in (chances or {}).items()]
        none = "too many throws for exact odds" if move.roll else "no roll"
        against = doing.side.values["difficulty"]
        reads_it = doing.roll and "@difficulty" in doing.roll.as_text
        numbers = [f"{label}: {n}" for label, (n,) in declared.options.items() if n != NONE]
        goal = f"against {against}" if reads_it else ""
        used = joined(*map(str, doing.side.parts), *(numbers if move.roll else []), goal, by=", ")
        lines.append(f"{name}{f' ({used})' if used else ''}: {joined(*said) or none}")
    return [f"{rules.title} is ready to load: {counted(len(rules.moves), 'move')}.", *lines]
