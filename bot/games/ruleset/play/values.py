"""What a character has, or the table: tracks, pools, and each value that a formula can name."""

import re
from functools import partial

from bot.games.ruleset.language import files, formulas, records
from bot.games.ruleset.language.formulas import Unworkable
from bot.games.ruleset.language.model import ITEM_LIMIT, STAT_SIZE, Formula, Listing, When
from bot.games.ruleset.language.vocabulary import BOX_LIMIT, Meaning
from bot.games.ruleset.state import TRACK_SIZE, Holdings, Person, PoolRule, RulesetTable, Sheet
from bot.rules.conditions import in_the_open
from bot.rules.handles import Pool, Track
from bot.rules.names import exact
from bot.rules.stat_blocks import MODIFIER

COIN = re.compile(r"(.* )?(coins?|gold|money)", re.IGNORECASE)


class Values:
    """It remembers what it has worked out, so make a new one after any change."""

    def __init__(self, table: RulesetTable, character: Person | None) -> None:
        self.table = table
        self.character = character
        self.sheet = character.sheet if character else Sheet()
        book = files.book(table.ruleset)
        self.rules = book.rules
        self._meanings = book.meanings
        self._known: dict[str, int | str] = {}
        if "npc" not in self._meanings:
            self._known["npc"] = int(character is not None and character.owner is None)
        # One that is secret would give itself away on the card.
        held = [each.name for each in in_the_open(character.conditions)] if character else []
        self.conditions = [n for n in self.rules.conditions if exact(n, held)] if held else []

    def __call__(self, name: str) -> int | str:
        if name not in self._known:
            meaning = self._meanings.get(name)
            self._known[name] = self._value(meaning) if meaning else 0
        return self._known[name]

    def number(self, formula: Formula) -> int:
        """A sheet must always be drawn, so here a formula that fails counts as 0."""
        try:
            return formulas.number(formula, self)
        except Unworkable:
            return 0

    def from_conditions(self, name: str) -> dict[str, int]:
        known = self.rules.conditions
        effects = {each: self.number(known[each].modifies.get(name, 0)) for each in self.conditions}
        return {each: amount for each, amount in effects.items() if amount}

    def holds(self, when: When) -> bool:
        try:
            return formulas.holds(when, self)
        except Unworkable:
            return False

    def limits(self, stat: str) -> tuple[int, int]:
        group = self.rules.groups[stat]
        return self.number(group.least), self.number(group.most)

    def room(self, listing: Listing) -> int:
        most = max(0, self.number(listing.most))
        return most if listing.load else min(ITEM_LIMIT, most)

    def holdings(self, *, shared: bool) -> Holdings:
        return self.table.shared if shared else self.sheet

    def size(self, name: str) -> int:
        """A sheet that gives a track 0 doesn't have it."""
        rule = self.table.tracks[name]
        written = self.rules.tracks.get(name)
        if own := exact(name, () if rule.shared else self.sheet.stats):
            return max(0, self.sheet.stats[own])
        if written is None or isinstance(written.size, int):
            return rule.size
        return max(1, min(TRACK_SIZE, self.number(written.size)))

    def track(self, name: str) -> Track:
        rule = self.table.tracks[name]
        written = self.rules.tracks.get(name)
        size = self.size(name)
        damage = self.holdings(shared=rule.shared).damage
        deadly = [each for each, other in self.table.tracks.items() if other.takes_out]
        usual = written.usual if written and self._names_a_usual() else deadly == [name]
        keep = partial(damage.__setitem__, name)
        marked = min(size, damage.get(name, 0))
        caption = written.caption if written else None
        flags = rule.counts_down, usual, rule.takes_out
        return Track(name, marked, size, size, keep, *flags, caption=caption or "")

    def pool(self, name: str) -> Pool:
        rule = self.table.pools[name]
        written = self.rules.pools.get(name)
        most = written.most if written else None
        if self.character and self.character.glimpse and not isinstance(most, int):
            most = None  # A player's copy of a kept sheet lacks what the formula reads.
        return Pool(
            name,
            self._count(name),
            partial(self._add, name, rule),
            open=rule.holder == "open",
            full=None if most is None else self.number(most),
            least=max(-1000, min(0, self.number(written.least))) if written else 0,
            minor=bool(written and not (written.start or written.granted or COIN.fullmatch(name))),
        )

    def box_count(self, name: str) -> int:
        return max(0, min(BOX_LIMIT, self.number(self.rules.boxes[name].count)))

    def _names_a_usual(self) -> bool:
        return any(each.usual for each in self.rules.tracks.values())

    def _count(self, name: str) -> int:
        rule = self.table.pools[name]
        return self.sheet.tokens.get(name, 0) if rule.holder == "each" else rule.count

    def _add(self, name: str, rule: PoolRule, amount: int) -> None:
        if rule.holder == "each":
            self.sheet.tokens[name] = self.sheet.tokens.get(name, 0) + amount
        else:
            rule.count += amount

    def _value(self, meaning: Meaning) -> int | str:
        (kind, name, place, part) = meaning
        rules = self.rules
        match kind:
            case "round":
                return self.table.encounter.round if self.table.encounter else 0
            case "has":
                entries = (records.entry_of(rules.lists[name], each) for each in self._texts(name))
                return int(part in entries)
            case "field":
                return self._of_all(name, part)
            case "condition":
                return int(name in self.conditions)
            case "stat":
                own = self.sheet.dice.get(name) or self.sheet.stats.get(name)
                return self._modified(name, rules.groups[name].default if own is None else own)
            case "modifier":
                return self._modified(name + MODIFIER, self._modifier(name))
            case "derived":
                return self._modified(name, self._derived(name))
            case "box":
                marked = self.holdings(shared=rules.boxes[name].shared).boxes.get(name, [])
                return int(place in marked) if place else len(marked)
            case "list":
                items = self.holdings(shared=rules.lists[name].shared).items
                return sum(each.list == name and place in (0, each.rank) for each in items)
            case "pool" if name in self.table.pools:
                return self._count(name)
            case "most" if name in self.table.pools:
                return self.pool(name).full or 0
            case "track" if name in self.table.tracks:
                track = self.track(name)
                return track.shown(track.value)
            case "size" if name in self.table.tracks:
                return self.size(name)
        return 0

    def _texts(self, name: str) -> list[str]:
        held = self.holdings(shared=self.rules.lists[name].shared).items
        return [each.in_full for each in held if each.list == name]

    def _of_all(self, name: str, field: str) -> int | str:
        """Numbers are added up. Of dice, it is the first item's."""
        listing = self.rules.lists[name]
        texts = self._texts(name)
        values = [records.fields(listing, each)[field] for each in texts]
        if isinstance(listing.fields[field], str):
            return values[0] if values else listing.fields[field]
        counted = zip(values, (records.parsed(each).count for each in texts), strict=True)
        return max(-STAT_SIZE, min(STAT_SIZE, sum(int(value) * n for value, n in counted)))

    def _derived(self, name: str) -> int | str:
        try:
            return formulas.held(self.rules.derived[name], self)
        except Unworkable:
            return 0

    def _modifier(self, name: str) -> int:
        score = self(formulas.key(name))
        try:
            return formulas.number(self.rules.groups[name].modifier or 0, lambda _name: score)
        except Unworkable:
            return 0

    def _modified(self, name: str, value: int | str) -> int | str:
        return value + sum(self.from_conditions(name).values()) if isinstance(value, int) else value
