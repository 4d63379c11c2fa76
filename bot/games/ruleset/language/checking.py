"""Whether a ruleset's parts fit together: every name is known, and every formula can be read."""

from collections.abc import Collection, Iterable, Mapping

from bot.games.ruleset.language import formulas, judging
from bot.games.ruleset.language.formulas import Unworkable, key
from bot.games.ruleset.language.model import (
    STAT_LIMIT,
    Choice,
    Effect,
    Formula,
    Move,
    Option,
    Result,
    Roll,
    Ruleset,
    When,
)
from bot.games.ruleset.language.vocabulary import OF_A_MOVE, OF_AN_ITEM, TARGET, meanings
from bot.rules.errors import RuleError
from bot.rules.names import ranked
from bot.rules.speech import INLINE
from bot.rules.stat_blocks import is_dice
from bot.rules.text import clip, listed, quoted, rated_name

Known = Mapping[str, str]
"""Each key that a formula may read there, and how it is spelt."""

_VERBS = ("change", "let", "mark", "clear", "add", "remove", "roll", "say", "next")
_FORMULA_TEXT = 24_000


class Fault(RuleError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(f"At {clip(place, 200)}: {cause}")


def check(rules: Ruleset) -> None:
    _Checker(rules).everything()
    _among("opponents.move", rules.opponents.move, rules.moves, "move")


def _known(*groups: Iterable[str]) -> dict[str, str]:
    return {key(name): name for group in groups for name in group}


def _among(place: str, name: str | None, names: Collection[str], what: str) -> None:
    if name is not None and name not in names:
        near = ranked(name, names)
        mend = f"Did you mean {near[0]}?" if near else f"Use {listed(names, 'or')}."
        raise Fault(
            place, f"there is no {what} called {quoted(name)}. {mend if names else 'Add one.'}"
        )


class _Checker:
    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.sheet: dict[str, str] = {}
        self.dice = {key(n) for n, group in rules.groups.items() if isinstance(group.default, str)}
        self.parsed: set[tuple[str, bool]] = set()
        self.room = _FORMULA_TEXT

    def everything(self) -> None:
        rules = self.rules
        self.stats()
        self.names()
        numbers = [name for name in self.sheet.values() if key(name) not in self.dice]
        for name, condition in rules.conditions.items():
            for each in condition.modifies:
                _among(f"conditions.{name}.modifies", each, [*numbers, "bonus"], "value")
            for each in condition.blocks:
                _among(f"conditions.{name}.blocks", each, [*rules.tracks, *rules.pools], "track")
        if sum(each.ask for each in rules.lists.values()) > 2:
            raise Fault("lists", "the Join form has room for two. Take ask off the others.")
        if sum(each.holder == "open" for each in rules.pools.values()) > 1:
            raise Fault("pools", "only one can be open. Give the others another holder.")
        if rules.order == "initiative" and "initiative" in rules.model_fields_set:
            self.formula("initiative", rules.initiative, self.sheet, dice=True)
        for place, trigger in enumerate(rules.triggers, 1):
            self.when(f"triggers.{place}.when", trigger.when, self.sheet)
            self.effects(f"triggers.{place}.do", trigger.do, self.sheet, dice=False)
        self.effects("scene_end", rules.scene_end, self.sheet, dice=False)
        for name, table in rules.tables.items():
            self.formula(f"tables.{name}.dice", table.dice, self.sheet, dice=True)
        for name, roll in rules.rolls.items():
            self.roll(f"rolls.{name}", roll)
        if len(_known(rules.moves)) < len(rules.moves):
            raise Fault("moves", "two names differ only in case or spacing. Rename one.")
        for name, move in rules.moves.items():
            self.move(f"moves.{name}", move)

    def stats(self) -> None:
        if sum(len(each.names) for each in self.rules.stats) > STAT_LIMIT:
            raise Fault("stats", f"a sheet holds up to {STAT_LIMIT}. Leave some out.")
        for number, group in enumerate(self.rules.stats, 1):
            place = f"stats.{number}"
            default = group.default
            for name in group.names:
                try:
                    rated_name(name, "A stat")
                except RuleError as error:
                    raise Fault(f"{place}.names", str(error)) from None
            if isinstance(default, str) and not is_dice(default):
                raise Fault(f"{place}.default", "that isn't dice. Write a number without quotes.")
            if isinstance(default, int) and not group.least <= default <= group.most:
                raise Fault(f"{place}.default", f"{default} isn't from least to most. Change it.")
            if group.array and len(group.array) != len(group.names):
                raise Fault(f"{place}.array", "it needs one number for each name.")

    def names(self) -> None:
        rules = self.rules
        reserved = {*OF_A_MOVE, *OF_AN_ITEM, "total", "score"}
        for spelt, (kind, name, _place) in meanings(rules):
            if key(spelt) in self.sheet.keys() | reserved or key(spelt).startswith(TARGET):
                raise Fault(
                    spelt, "that name is taken, or is one of the built-in values. Rename it."
                )
            if kind == "modifier":
                self.formula(
                    f"stats.{name}.modifier", rules.groups[name].modifier, {"score": "score"}
                )
            elif kind == "derived":
                self.formula(f"derived.{name}", rules.derived[name], self.sheet)
            elif kind == "track":
                self.formula(f"tracks.{name}.size", rules.tracks[name].size, self.sheet)
            elif kind == "most":
                self.formula(f"pools.{name}.most", rules.pools[name].most, self.sheet)
            self.sheet[key(spelt)] = spelt
        for name, pool in rules.pools.items():
            self.formula(f"pools.{name}.start", pool.start, self.sheet)
        for name, boxes in rules.boxes.items():
            self.formula(f"boxes.{name}.count", boxes.count, self.sheet)

    def in_a_move(self, *choices: Mapping[str, Choice]) -> dict[str, str]:
        theirs = (f"{TARGET} {name}" for name in self.sheet.values())
        return self.sheet | _known(OF_A_MOVE, OF_AN_ITEM, theirs, *choices)

    def after_dice(self, roll: Roll, known: Known) -> dict[str, str]:
        return {**known, **_known(roll.dice, roll.values, ["total"])}

    def roll(self, place: str, roll: Roll) -> None:
        known = self.in_a_move(roll.choices)
        for name in (*roll.dice, *roll.values, *roll.choices):
            if key(name) in self.in_a_move() or key(name) == "total":
                raise Fault(f"{place}.{name}", "that name is taken. Rename it.")
        self.choices(f"{place}.choices", roll.choices, known)
        self.effects(f"{place}.do", roll.do, known, dice=False)
        for name, formula in roll.adds.items():
            self.formula(f"{place}.adds.{name}", formula, known)
        thrown = _known(roll.dice)
        for name, formula in roll.values.items():
            self.formula(f"{place}.values.{name}", formula, known | thrown, roll)
            read = {n for text in formulas.sources(formula) for n in formulas.keys_in(text)}
            # A value that reads no dice can say how many to roll.
            (known if read <= known.keys() else thrown)[key(name)] = name
        for name, formula in roll.dice.items():
            self.formula(f"{place}.dice.{name}", formula, known, dice=True)
        self.formula(f"{place}.total", roll.total, known | thrown, roll)
        known = self.after_dice(roll, known)
        self.inline(f"{place}.says", roll.says, known, roll)
        for name, when in roll.marks.items():
            self.when(f"{place}.marks.{name}", when, known, roll)
        for outcome in roll.outcomes:
            self.when(f"{place}.outcomes.{outcome.name}.when", outcome.when, known, roll)
            self.result(f"{place}.outcomes.{outcome.name}", outcome, known, roll)
        if roll.outcomes[-1].when or not all(each.when for each in roll.outcomes[:-1]):
            raise Fault(f"{place}.outcomes", "each needs a when, except the last, which has none.")
        if len({each.name for each in roll.outcomes}) < len(roll.outcomes):
            raise Fault(f"{place}.outcomes", "two have the same name. Rename one.")
        for name, spend in roll.spends.items():
            self.option(at := f"{place}.spends.{name}", spend, known, roll)
            for each in spend.item:
                _among(f"{at}.item", each, self.rules.lists, "list")
            for each in spend.reroll:
                _among(f"{at}.reroll", each, roll.dice, "set of dice")
            for each, formula in spend.sets.items():
                _among(f"{at}.sets", each, roll.values, "value of this roll's")
                self.formula(f"{at}.sets.{each}", formula, known, roll)

    def move(self, place: str, move: Move) -> None:
        rules = self.rules
        _among(f"{place}.roll", move.roll, rules.rolls, "roll")
        _among(f"{place}.opposed", move.opposed, rules.moves, "move")
        roll = rules.rolls.get(move.roll or "")
        known = self.in_a_move(move.choices, roll.choices if roll else {})
        for name in (each for each in move.choices if key(each) in self.in_a_move()):
            raise Fault(f"{place}.choices.{name}", "that name is taken. Rename it.")
        numbers = [name for name in self.sheet.values() if key(name) not in self.dice]
        for name in move.stats:
            _among(f"{place}.stats", name, list(self.sheet.values()) if roll else numbers, "stat")
        for name in move.item:
            _among(f"{place}.item", name, rules.lists, "list")
        against = move.target or (roll and roll.difficulty is not None)
        if move.stats[1:] and move.item and against:
            raise Fault(place, "its card has no room for a stat, an item and a target. Split it.")
        if move.opposed:
            answer = rules.moves[move.opposed]
            if not (move.target and roll and answer.roll) or answer.item or answer.needs:
                mend = "Give both a roll, this one target = true, and the answer no item or needs."
                raise Fault(f"{place}.opposed", f"those can't oppose each other. {mend}")
        if roll and move.choose:
            raise Fault(f"{place}.choose", "after a roll, that belongs under one of its results.")
        self.choices(f"{place}.choices", move.choices, known)
        for when in move.needs.values():
            self.when(f"{place}.needs", when, known)
        self.result(place, move, known, None, dice=roll is None)
        for name, result in move.results.items():
            outcomes = [each.name for each in roll.outcomes] if roll else []
            _among(f"{place}.results", name, outcomes, "outcome of its roll")
            assert roll is not None
            self.result(f"{place}.results.{name}", result, self.after_dice(roll, known), roll)

    def choices(self, place: str, choices: Mapping[str, Choice], known: Known) -> None:
        for name, choice in choices.items():
            _among(f"{place}.{name}.default", choice.default, choice.options, "option")
            for each in choice.options:
                self.option(f"{place}.{name}.{each}", choice.option(each), known, None, dice=False)

    def result(
        self, place: str, result: Result, known: Known, roll: Roll | None, *, dice: bool = True
    ) -> None:
        known = self.effects(f"{place}.do", result.do, known, roll, dice=dice)
        self.formula(f"{place}.picks", result.picks, known, roll)
        for name, option in result.choose.items():
            self.option(f"{place}.choose.{name}", option, known, roll)

    def option(
        self, place: str, option: Option, known: Known, roll: Roll | None, *, dice: bool = True
    ) -> None:
        self.when(f"{place}.needs", option.needs, known, roll)
        for name in option.costs:
            _among(f"{place}.costs", name, self.rules.pools, "pool")
        self.effects(f"{place}.do", option.do, known, roll, dice=dice)

    def effects(
        self, at: str, effects: list[Effect], known: Known, roll: Roll | None = None, *, dice: bool
    ) -> Known:
        """Returns what is known after them."""
        rules = self.rules
        for number, effect in enumerate(effects, 1):
            place = f"{at}.{number}"
            if sum(getattr(effect, verb) is not None for verb in _VERBS) != 1:
                raise Fault(place, f"an effect does one thing: {listed(_VERBS, 'or', 9)}.")
            amounts = (effect.by is not None) + (effect.to is not None)
            if amounts != bool(effect.change or effect.let) or (effect.let and effect.to is None):
                raise Fault(place, "a change takes by or to, a let takes to, and no other does.")
            if effect.roll and not dice:
                raise Fault(place, "no dice can be rolled there. Move it into a result.")
            stats = [name for name in rules.groups if key(name) not in self.dice]
            counts = [*stats, *rules.tracks, *rules.pools, "item", "rank"]
            _among(place, effect.change, counts, "stat, track or pool")
            _among(
                place, effect.mark, [*rules.conditions, *rules.boxes], "condition or row of boxes"
            )
            cleared = [*rules.conditions, *rules.boxes, *rules.lists]
            _among(place, effect.clear, cleared, "condition, row of boxes or list")
            _among(place, effect.add, rules.lists, "list")
            _among(place, effect.roll, rules.tables, "random table")
            _among(place, effect.next, rules.moves, "move")
            self.when(f"{place}.when", effect.when, known, roll)
            self.inline(f"{place}.say", effect.say or "", known, roll)
            for name in ("by", "to", "box", "count", "rank"):
                may_roll = dice and name in ("by", "to")
                self.formula(f"{place}.{name}", getattr(effect, name), known, roll, dice=may_roll)
            if effect.let:
                known = {**known, **_known([effect.let])}
        return known

    def inline(self, place: str, text: str, known: Known, roll: Roll | None) -> None:
        for each in INLINE.findall(text):
            self.formula(place, each, known, roll)

    def when(self, place: str, when: When, known: Known, roll: Roll | None = None) -> None:
        try:
            sides = formulas.sides(when)
        except Unworkable as error:
            raise Fault(place, str(error)) from None
        for side in sides:
            self.formula(place, side, known, roll)

    def formula(
        self,
        place: str,
        formula: Formula | None,
        known: Known,
        roll: Roll | None = None,
        *,
        dice: bool = False,
    ) -> None:
        if isinstance(formula, list):
            for case in formula:
                self.when(place, case.when, known, roll)
                self.formula(place, case.then, known, roll, dice=dice)
        if not isinstance(formula, str):
            return
        for name in formulas.keys_in(formula):
            if name not in known and not (roll and judging.reading_of(roll, name)):
                _among(place, name, [*known.values()] or ["none"], "value that can be read here")
        if (formula, dice) in self.parsed:
            return
        self.parsed.add((formula, dice))
        self.room -= len(formula)
        if self.room < 0:
            raise Fault(place, f"the formulas pass {_FORMULA_TEXT:,} characters. Use fewer.")

        def trial(name: str) -> int | str:
            return "1d6" if name in self.dice else 3

        try:
            formulas.tree(formula, trial) if dice else formulas.number(formula, trial)
        except Unworkable as error:
            raise Fault(place, str(error)) from None
