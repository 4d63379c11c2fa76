"""What effects did to the sheets: saying so on a card, and taking it back for a spend."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.games.ruleset.language import records
from bot.games.ruleset.play import items
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import Holdings, OpenRoll, Person, RulesetTable, Sheet, Snapshot
from bot.rules import conditions, sheets
from bot.rules.blocks import Change, Remark
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.table import Act
from bot.rules.text import bracketed


def snapshots(table: RulesetTable, people: Iterable[Person]) -> dict[int, Snapshot]:
    """Of each of them, and of what the table shares."""
    return {holder: each.model_copy(deep=True) for holder, each in _as_now(table, people).items()}


def _as_now(table: RulesetTable, people: Iterable[Person]) -> dict[int, Snapshot]:
    found = {
        each.id: Snapshot(sheet=each.sheet, conditions=conditions.in_the_open(each.conditions))
        for each in people
    }
    counts = {name: rule.count for name, rule in table.pools.items()}
    found[items.TABLE] = Snapshot(shared=table.shared, counts=counts)
    return found


def can_take_back(table: RulesetTable, roll: OpenRoll) -> bool:
    """Only while nothing else has changed those whom it changed."""
    if roll.before is None:
        return False
    now = _as_now(table, (each for each in table.characters if each.id in roll.after))
    return all(now.get(holder) == left for holder, left in roll.after.items())


def extend(
    table: RulesetTable, roll: OpenRoll, before: dict[int, Snapshot], people: Iterable[Person]
) -> None:
    """Count what has changed since `before` among the roll's own effects."""
    after = snapshots(table, people)
    changed = {holder: was for holder, was in before.items() if was != after[holder]}
    roll.before = changed | (roll.before or {})
    roll.after |= {holder: after[holder] for holder in changed}


def rebase(table: RulesetTable, roll: OpenRoll, without: RulesetTable) -> None:
    """Make taking the roll back lead to `without`, which is the table had it done nothing."""
    before = snapshots(without, without.characters)
    after = snapshots(table, table.characters)
    roll.before = {holder: was for holder, was in before.items() if was != after[holder]}
    roll.after = {holder: after[holder] for holder in roll.before}


def take_back(table: RulesetTable, roll: OpenRoll) -> None:
    for holder, snapshot in (roll.before or {}).items():
        kept = snapshot.model_copy(deep=True)
        if holder == items.TABLE:
            table.shared = kept.shared or Holdings()
            for name in kept.counts.keys() & table.pools.keys():
                table.pools[name].count = kept.counts[name]
        else:
            character = table.character(holder)
            character.sheet = kept.sheet or Sheet()
            # No effect touches a secret condition, so those stay as they are.
            shown = conditions.in_the_open(character.conditions)
            untouched = [each for each in character.conditions if each not in shown]
            character.conditions = [*kept.conditions, *untouched]


Thing = tuple[str, str]
"""An item's list and its text, or a blank and a condition."""


@dataclass(frozen=True, slots=True)
class _Facts:
    counts: dict[str, int | str]
    stats: dict[str, int]
    things: dict[Thing, str]
    """Each with its state."""
    with_fields: dict[Thing, tuple[str, str]]
    """Each such item's name for the log, and its wording."""
    out: bool


class Watch:
    """Made before the effects, it then puts every difference on the card."""

    def __init__(self, table: RulesetTable, act: Act, people: Iterable[Person | None]) -> None:
        self._table = table
        self._act = act
        self._people = [*{each.id: each for each in people if each and each.id}.values(), None]
        self._before = [_facts(table, act, each) for each in self._people]

    def report(self, entry: Entry) -> None:
        entry.earned = True  # The ruleset's own effects need no GM's grant.
        for character, before in zip(self._people, self._before, strict=True):
            self._one(entry, character, before, _facts(self._table, self._act, character))

    def _one(self, entry: Entry, character: Person | None, old: _Facts, new: _Facts) -> None:
        table = self._table
        subject = str(character) if character else ""
        public = entry.audience == "table"
        kept = public and bool(character and sheets.is_kept(table, character))

        def record(change: Change, *, secret: bool) -> None:
            change.subject = subject
            change.heading = "" if character else "Shared"
            if secret:
                entry.secrets.append(change)
            else:
                entry.changes.append(change)

        for change in sheets.differences(old.counts, new.counts):
            if change.label in table.tracks:
                change.meter = Values(table, character).track(change.label).meter()
            record(change, secret=False)
        for change in sheets.differences(old.stats, new.stats):
            record(change, secret=kept)
        rewritten = _rewritten(table, old, new)
        for name, text in {**old.things, **new.things}:
            if (name, text) in rewritten.values():
                continue
            earlier = rewritten.get((name, text), (name, text))
            was = old.things.get(earlier)
            now = new.things.get((name, text))
            secret = kept and bool(name) and not items.listing(table, name).public
            if earlier != (name, text):
                figures = _figures(table, old, earlier), _figures(table, new, (name, text))
                for change in sheets.differences(*figures):
                    record(change, secret=secret)
            if was is not None and now is not None:
                if was != now:
                    record(
                        Change(label=text, before=was or "none", after=now or "none"), secret=secret
                    )
                continue
            verb = f"{'Gone from' if now is None else 'New in'} {name}:"
            if not name:
                verb = "No longer" if now is None else "Now"
            said = f"{verb} {bracketed(text, now or '')}"
            entry.note(Remark(subject=subject or "Shared", text=said), secret=secret)
        if character and old.out != new.out:
            said = "Removed from the scene." if new.out else "Back in the scene."
            entry.notes.append(Remark(subject=subject, text=said))


def _rewritten(table: RulesetTable, old: _Facts, new: _Facts) -> dict[Thing, Thing]:
    """Each item whose fields or count have changed, and what it was. A doubtful one is left out."""

    def only_in(facts: _Facts, other: _Facts) -> dict[tuple[str, records.Record], list[Thing]]:
        found: dict[tuple[str, records.Record], list[Thing]] = {}
        for thing, (_name, wording) in facts.with_fields.items():
            if thing not in other.things:
                identity = records.identity(items.listing(table, thing[0]), wording)
                found.setdefault((thing[0], identity), []).append(thing)
        return found

    gone, come = only_in(old, new), only_in(new, old)
    pairs = ((gone.get(identity, []), now) for identity, now in come.items())
    return {now[0]: was[0] for was, now in pairs if len(was) == len(now) == 1}


def _figures(table: RulesetTable, facts: _Facts, thing: Thing) -> dict[str, int | str]:
    name, wording = facts.with_fields[thing]
    fields = records.fields(items.listing(table, thing[0]), wording)
    return {name: records.parsed(wording).count} | {f"{name} {n}": v for n, v in fields.items()}


def _facts(table: RulesetTable, act: Act, character: Person | None) -> _Facts:
    own = Values(table, character)
    shared = character is None
    held = own.holdings(shared=shared)
    counts = dict[str, int | str]()
    for name in (name for name, rule in table.tracks.items() if rule.shared == shared):
        track = own.track(name)
        counts[name] = track.shown(track.value)
    for name in (name for name, rule in table.pools.items() if (rule.holder != "each") == shared):
        counts[name] = own.pool(name).count
    for name in (name for name, rule in table.rules.boxes.items() if rule.shared == shared):
        counts[name] = ", ".join(map(str, held.boxes.get(name, []))) or "clear"
    things = {(each.list, items.logged(act, each)): items.state(table, each) for each in held.items}
    things |= {("", name): "" for name in own.conditions}
    with_fields = {
        (each.list, items.logged(act, each)): (
            items.logged_name(act, each),
            items.wording(act, each),
        )
        for each in held.items
        if items.listing(table, each.list).fields
    }
    out = character is not None and game_of(table).is_out(table, character)
    return _Facts(counts, dict(own.sheet.stats), things, with_fields, out)
