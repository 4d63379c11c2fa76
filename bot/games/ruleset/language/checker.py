"""Checking one formula or one list of effects against the names that are known there."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace

from bot.games.ruleset.language import formulas, judging, records
from bot.games.ruleset.language.faults import Fault, Place
from bot.games.ruleset.language.formulas import Unworkable, key
from bot.games.ruleset.language.model import (
    TARGET_LIMIT,
    VERBS,
    Effect,
    Formula,
    Given,
    Roll,
    Ruleset,
    When,
)
from bot.games.ruleset.language.vocabulary import ITEM
from bot.rules.names import ranked
from bot.rules.speech import INLINE
from bot.rules.text import listed, quoted

_FORMULA_TEXT = 24_000
_EFFECTS_AT_ONCE = 600
_FAULT_LIMIT = 100


@dataclass(frozen=True, slots=True)
class Scope:
    """What a formula may read at one place in the file."""

    names: Mapping[str, str] = field(default_factory=dict)
    """Each key, and how it is spelt."""
    dice: frozenset[str] = frozenset()
    """The keys that may hold dice."""
    empty: Mapping[str, str] = field(default_factory=dict)
    """The keys that would only ever be 0 here, and why."""
    roll: Roll | None = None
    """Whose dice have fallen."""

    def plus(self, *groups: Iterable[str], dice: bool = False) -> "Scope":
        more = {key(name): name for group in groups for name in group}
        empty = {name: why for name, why in self.empty.items() if name not in more}
        held = self.dice | more.keys() if dice else self.dice - more.keys()
        return replace(self, names={**self.names, **more}, dice=frozenset(held), empty=empty)

    def without(self, keys: Iterable[str], why: str) -> "Scope":
        return replace(self, empty={**self.empty, **dict.fromkeys(keys, why)})

    def rolls_dice(self, formula: Formula | None) -> bool:
        results = [case.then for case in formula] if isinstance(formula, list) else [formula]
        texts = [each for each in results if isinstance(each, str)]
        return any(formulas.has_dice(e) or self.dice & {*formulas.keys_in(e)} for e in texts)


class Checker:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.faults: list[Fault] = []
        self.sheet = Scope()
        self.procedures: dict[str, tuple[int, bool]] = {}
        """Of each that may be run from here: its most effects, and whether it rolls dice."""
        self.has_rolled = False
        self._parsed: set[tuple[str, bool, frozenset[str]]] = set()
        self._room = _FORMULA_TEXT

    def fault(self, place: Place, cause: str, *, stops_play: bool = True) -> None:
        if len(self.faults) < _FAULT_LIMIT or (stops_play and not self.faults[-1].stops_play):
            self.faults.append(Fault(place, cause, stops_play))

    def among(self, place: Place, name: str | None, names: Collection[str], what: str) -> bool:
        if name is None or name in names:
            return name is not None
        near = ranked(name, names) if len(self.faults) < _FAULT_LIMIT else []
        mend = f"Did you mean {near[0]}?" if near else f"Use {listed(names, 'or')}."
        self.fault(
            place, f"there is no {what} called {quoted(name)}. {mend if names else 'Add one.'}"
        )
        return False

    def new_names(self, place: Place, names: Iterable[str], scope: Scope) -> None:
        """Case and spaces make no difference to a name."""
        taken = {**scope.names, "total": "total"}
        for name in names:
            if other := taken.get(key(name)):
                cause = f"that name is taken, by {other}. Case and spaces don't count. Rename it."
                self.fault((*place, name), cause, stops_play=False)
            taken[key(name)] = name

    def item(self, place: Place, name: str, text: str) -> None:
        if misfit := records.misfit(self.rules.lists[name], text):
            self.fault(place, misfit, stops_play=False)

    def given(self, place: Place, given: Given, scope: Scope) -> Scope:
        """Each can read those before it."""
        for name, formula in given.items():
            self.formula((*place, name), formula, scope, dice=True)
            scope = scope.plus([name], dice=scope.rolls_dice(formula))
        return scope

    def passed(self, place: Place, given: Given, takes: Given, scope: Scope, *, dice: bool) -> None:
        for name, formula in given.items():
            self.among(place, name, takes, "given value")
            self.formula((*place, name), formula, scope, dice=dice)
            self.has_rolled |= scope.rolls_dice(formula)

    def effects(self, at: Place, effects: list[Effect], scope: Scope, *, dice: bool) -> Scope:
        """Returns what is known after them."""
        for number, effect in enumerate(effects, 1):
            place = (*at, str(number))
            self._shape(place, effect, dice=dice)
            self._names(place, effect, scope)
            self.when((*place, "when"), effect.when, scope)
            self.inline((*place, "say"), effect.say or "", scope)
            for name in ("by", "to", "initiative", "box", "count", "rank"):
                may_roll = dice and name in ("by", "to", "initiative")
                self.formula((*place, name), getattr(effect, name), scope, dice=may_roll)
                self.has_rolled |= scope.rolls_dice(getattr(effect, name))
            self._call(place, effect, scope, dice=dice)
            scope = self._after(place, effect, scope)
        if self.size(effects) > _EFFECTS_AT_ONCE:
            self.fault(at, f"with its procedures, that could pass {_EFFECTS_AT_ONCE} effects.")
        return scope

    def size(self, effects: list[Effect]) -> int:
        has_several = any(move.targets > 1 for move in self.rules.moves.values())
        times = {"self": 1, "target": TARGET_LIMIT if has_several else 1, "party": TARGET_LIMIT}
        return sum(times[e.on] * (1 + self.procedures.get(e.run or "", (0,))[0]) for e in effects)

    def _shape(self, place: Place, effect: Effect, *, dice: bool) -> None:
        if sum(getattr(effect, verb) is not None for verb in VERBS) != 1:
            self.fault(place, f"an effect does one thing: {listed(VERBS, 'or', len(VERBS))}.")
        amounts = (effect.by is not None) + (effect.to is not None)
        is_looked_up = effect.roll and effect.by is None
        if not is_looked_up and (
            amounts != bool(effect.change or effect.let) or (effect.let and effect.to is None)
        ):
            self.fault(
                place, "a change takes by or to, a let or a roll takes to, and no other does."
            )
        if effect.initiative is not None and self.rules.order != "initiative":
            self.fault(place, 'that needs order = "initiative" at the top of the file.')
        if effect.given and not (effect.run or effect.next):
            self.fault(place, "only a run or a next takes given.")
        if effect.draw or (effect.roll and effect.to is None):
            self.has_rolled = True
            if not dice:
                self.fault(place, "no dice can be rolled there. Move it into a result.")
        if effect.on != "self" and (effect.let or effect.draw):
            self.fault(place, "that is done once, so take its on off.", stops_play=False)

    def _names(self, place: Place, effect: Effect, scope: Scope) -> None:
        rules = self.rules
        stats = [name for name in rules.groups if key(name) not in self.sheet.dice]
        lists = rules.lists.values()
        fields = [
            f"{ITEM} {n}" for each in lists for n, v in each.fields.items() if isinstance(v, int)
        ]
        counts = [*stats, *rules.tracks, *rules.pools, "stat", "item", "rank", *fields]
        self.among(place, effect.change, counts, "stat, track or pool")
        marked = [*rules.conditions, *rules.boxes, "stat"]
        self.among(place, effect.mark, marked, "condition or row of boxes")
        cleared = [*marked, *rules.lists, *(n for n, move in rules.moves.items() if move.follows)]
        self.among(place, effect.clear, cleared, "condition, row of boxes or list")
        if self.among(place, effect.add, rules.lists, "list"):
            self.item(place, effect.add or "", effect.text)
        self.among(place, effect.roll, rules.tables, "random table")
        self.among(place, effect.draw or effect.shuffle, rules.decks, "deck")
        needed = effect.change or effect.mark or effect.clear or effect.remove or ""
        needed = "item" if needed in ("rank", *fields) else needed
        needed = "targeted" if effect.on == "target" and "targeted" in scope.empty else needed
        if needed in ("stat", "item", "targeted") and needed not in {*scope.names} - {*scope.empty}:
            why = scope.empty.get(needed, "nothing is picked there")
            self.fault(place, f"that would do nothing, since {why}.", stops_play=False)

    def _call(self, place: Place, effect: Effect, scope: Scope, *, dice: bool) -> None:
        rules = self.rules
        if self.among(place, effect.next, rules.moves, "move"):
            takes = rules.moves[effect.next or ""].given
            self.passed((*place, "given"), effect.given, takes, scope, dice=dice)
        what = "procedure above this one" if effect.run in rules.procedures else "procedure"
        if self.among(place, effect.run, self.procedures, what):
            name = effect.run or ""
            self.passed(
                (*place, "given"), effect.given, rules.procedures[name].given, scope, dice=dice
            )
            self.has_rolled |= self.procedures[name][1]
            if self.procedures[name][1] and not dice:
                self.fault(place, f"{name} rolls dice, and none can be rolled there.")

    def _after(self, place: Place, effect: Effect, scope: Scope) -> Scope:
        name = effect.let or effect.draw or effect.roll
        if name is None or (effect.roll and key(name) in scope.names):
            return scope
        if effect.let and key(name) in self.sheet.names:
            self.fault(place, f"{name} is on the sheet. Give this another name.", stops_play=False)
        if effect.when and (key(name) not in scope.names or key(name) in scope.empty):
            why = "the effect that names it may be skipped. Give it a value first, with let"
            return scope.plus([name]).without([key(name)], why)
        return scope.plus([name])

    def inline(self, place: Place, text: str, scope: Scope) -> None:
        for each in INLINE.findall(text):
            self.formula(place, each, scope, dice=not formulas.has_dice(each))

    def when(self, place: Place, when: When, scope: Scope) -> None:
        try:
            sides = formulas.sides(when)
        except Unworkable as error:
            self.fault(place, str(error))
            return
        for side in sides:
            self.formula(place, side, scope)

    def formula(
        self, place: Place, formula: Formula | None, scope: Scope, *, dice: bool = False
    ) -> None:
        if isinstance(formula, list):
            for case in formula:
                self.when(place, case.when, scope)
                self.formula(place, case.then, scope, dice=dice)
        if not isinstance(formula, str) or not self._knows_its_names(place, formula, scope):
            return
        holding = scope.dice & {*formulas.keys_in(formula)}
        if (formula, dice, holding) in self._parsed or self._room < 0:
            return
        self._room -= len(formula)
        if self._room < 0:
            self.fault(place, f"the formulas pass {_FORMULA_TEXT:,} characters. Use fewer.")
            return

        def trial(name: str) -> int | str:
            return "1d6" if name in holding else 3

        try:
            formulas.tree(formula, trial) if dice else formulas.number(formula, trial)
            self._parsed.add((formula, dice, holding))
        except Unworkable as error:
            # A stat that a move picks may hold dice, or may not.
            self.fault(place, str(error), stops_play="stat" not in holding)

    def _knows_its_names(self, place: Place, formula: str, scope: Scope) -> bool:
        is_known = True
        for name in formulas.keys_in(formula):
            if why := scope.empty.get(name):
                self.fault(place, f"@{name} would be 0 there, since {why}.", stops_play=False)
            elif name not in scope.names and not (
                scope.roll and judging.reading_of(scope.roll, name)
            ):
                self.among(place, name, [*scope.names.values()], "value that can be read here")
                is_known = False
        return is_known
