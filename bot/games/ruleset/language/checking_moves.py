"""Checking a ruleset's rolls and moves, in the order in which play works them out."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.dice.tree import Explode, Reroll
from bot.games.ruleset.language import formulas, judging
from bot.games.ruleset.language.checker import Checker, Scope
from bot.games.ruleset.language.faults import Place
from bot.games.ruleset.language.formulas import Unworkable, key
from bot.games.ruleset.language.model import NONE, Choice, Move, Option, Result, Roll, Spend
from bot.games.ruleset.language.vocabulary import (
    FACE,
    ITEM,
    OF_A_MOVE,
    OF_AN_ITEM,
    OF_ANY_MOVE,
    TARGET,
)

_MOST_NUMBERS = 4
_TOO_EARLY = "the bonus is added up only just before the dice"


def with_a_target(sheet: Scope) -> Scope:
    numbers = [f"{TARGET} {name}" for k, name in sheet.names.items() if k not in sheet.dice]
    dice = [f"{TARGET} {name}" for k, name in sheet.names.items() if k in sheet.dice]
    return sheet.plus(numbers).plus(dice, dice=True)


def _in_any_move(checker: Checker) -> Scope:
    sheet = checker.sheet
    scope = with_a_target(sheet).plus(OF_A_MOVE, OF_AN_ITEM, OF_ANY_MOVE)
    for listing in checker.rules.lists.values():
        for name, usual in listing.fields.items():
            is_dice = isinstance(usual, str) or key(f"{ITEM} {name}") in scope.dice
            scope = scope.plus([f"{ITEM} {name}"], dice=is_dice)
    return scope


def _with_its_stat(checker: Checker, scope: Scope, moves: list[Move]) -> Scope:
    picks_dice = any(key(name) in checker.sheet.dice for each in moves for name in each.stats)
    return scope.plus(["stat"], dice=picks_dice)


def roll(checker: Checker, name: str, roll: Roll) -> None:
    place = "rolls", name
    users = [each for each in checker.rules.moves.values() if each.roll == name]
    scope = _with_its_stat(checker, _in_any_move(checker), users)
    for part in ("dice", "values", "choices"):
        for each in getattr(roll, part):
            if key(each) in {*scope.names, "total"} - {*OF_ANY_MOVE}:
                checker.fault((*place, part, each), "that name is taken. Rename it.")
    taken = checker.sheet
    for heading in ("choices", "given", "dice", "values"):
        checker.new_names((*place, heading), getattr(roll, heading), taken)
        taken = taken.plus(getattr(roll, heading))
    early = _before_the_difficulty(roll, scope.without(["bonus"], _TOO_EARLY))
    early = _choice_values(checker, place, roll.choices, early)
    early = checker.given((*place, "given"), roll.given, early).plus(["difficulty"])
    _options(checker, place, roll.choices, early)
    before = early.without(["difficulty"], "this is where it is worked out")
    checker.formula((*place, "difficulty"), roll.difficulty, before)
    for each, formula in roll.difficulties.items():
        checker.formula((*place, "difficulties", each), formula, checker.sheet)
    for each, formula in roll.adds.items():
        checker.formula((*place, "adds", each), formula, early)
    scope = early.plus(["bonus"])
    checker.effects((*place, "do"), roll.do, scope, dice=False)
    _after_the_dice(checker, place, roll, _dice(checker, place, roll, scope))


def _before_the_difficulty(roll: Roll | None, scope: Scope) -> Scope:
    """A difficulty that is a formula can read choices and given values, so they can't read it."""
    if roll is None or roll.difficulty is None or isinstance(roll.difficulty, int):
        return scope
    return scope.without(["difficulty"], "its formula is worked out after that")


def _dice(checker: Checker, place: Place, roll: Roll, before: Scope) -> Scope:
    after = replace(before.plus(roll.dice), roll=roll)
    for name, formula in roll.values.items():
        checker.formula((*place, "values", name), formula, after)
        after = after.plus([name])
        # A value that reads no dice can say how many to roll.
        if {n for t in formulas.sources(formula) for n in formulas.keys_in(t)} <= {*before.names}:
            before = before.plus([name])
    for name, formula in roll.dice.items():
        checker.formula((*place, "dice", name), formula, before, dice=True)
    checker.formula((*place, "total"), roll.total, after)
    return after.plus(["total"])


def _after_the_dice(checker: Checker, place: Place, roll: Roll, scope: Scope) -> None:
    checker.formula((*place, "opposes"), roll.opposes, scope)
    checker.inline((*place, "says"), roll.says, scope)
    for name, when in roll.marks.items():
        checker.when((*place, "marks", name), when, scope)
    for number, outcome in enumerate(roll.outcomes, 1):
        checker.when((*place, "outcomes", str(number), "when"), outcome.when, scope)
        _result(checker, (*place, "outcomes", str(number)), outcome, scope)
    if roll.outcomes[-1].when or not all(each.when for each in roll.outcomes[:-1]):
        checker.fault((*place, "outcomes"), "each needs a when, except the last, which has none.")
    if len({each.name for each in roll.outcomes}) < len(roll.outcomes):
        checker.fault((*place, "outcomes"), "two have the same name. Rename one.")
    for name, spend in roll.spends.items():
        _spend(checker, (*place, "spends", name), roll, spend, scope)


def _spend(checker: Checker, place: Place, roll: Roll, spend: Spend, scope: Scope) -> None:
    _option(checker, place, spend, scope)
    checker.effects((*place, "then"), spend.then, scope, dice=True)
    checker.when((*place, "reroll_if"), spend.reroll_if, scope.plus([FACE]))
    checker.formula((*place, "reroll_picks"), spend.reroll_picks, scope)
    is_partial = spend.reroll_if or spend.reroll_picks is not None
    if is_partial and not spend.reroll:
        checker.fault(place, "say which sets of dice it throws again, with reroll.")
    for each in spend.item:
        checker.among((*place, "item"), each, checker.rules.lists, "list")
    for each in spend.reroll:
        is_known = checker.among((*place, "reroll"), each, roll.dice, "set of dice")
        if is_known and is_partial and not _is_one_plain_term(roll, each):
            checker.fault(place, f"{each} must be dice of one kind that don't explode or reroll.")
    for each, formula in spend.sets.items():
        checker.among((*place, "sets"), each, roll.values, "value of this roll's")
        checker.formula((*place, "sets", each), formula, scope)
    if spend.bonus and "bonus" not in judging.needed(roll):
        checker.fault((*place, "bonus"), "this roll never reads @bonus.", stops_play=False)


def _is_one_plain_term(roll: Roll, name: str) -> bool:
    formula = roll.dice[name]
    for text in [case.then for case in formula] if isinstance(formula, list) else [formula]:
        with suppress(Unworkable):
            pools = formulas.tree(str(text), lambda _name: 3).pools
            modifiers = [each for pool in pools for each in pool.modifiers]
            if pools[1:] or any(isinstance(each, Explode | Reroll) for each in modifiers):
                return False
    return True


def move(checker: Checker, name: str, move: Move) -> None:
    place = "moves", name
    rules = checker.rules
    checker.among((*place, "roll"), move.roll, rules.rolls, "roll")
    roll = rules.rolls.get(move.roll or "")
    _picks(checker, place, move, roll)
    _aim(checker, place, move, roll)
    checker.when((*place, "only"), move.only, checker.sheet.plus(["npc"]))
    scope = _in_this_move(checker, name, move).without(["bonus"], _TOO_EARLY)
    for each in (each for each in move.choices if key(each) in {*scope.names} - {*OF_ANY_MOVE}):
        checker.fault((*place, "choices", each), "that name is taken. Rename it.")
    theirs = [*roll.choices, *roll.dice, *roll.values] if roll else []
    taken = Scope().plus(theirs, roll.given if roll else [])
    checker.new_names((*place, "choices"), move.choices, taken)
    checker.new_names((*place, "given"), move.given, scope.plus(theirs, move.choices))
    scope = _before_the_difficulty(roll, scope.plus(roll.choices if roll else []))
    scope = _choice_values(checker, place, move.choices, scope)
    scope = _given(checker, place, move, roll, scope).plus(["difficulty"])
    _options(checker, place, move.choices, scope)
    for refusal, when in move.needs.items():
        checker.when((*place, "needs", refusal), when, scope)
    after = _result(checker, place, move, scope, dice=roll is None)
    if roll:
        after = replace(after.plus(roll.dice, roll.values, ["total", "bonus"]), roll=roll)
    if move.roll and not roll:
        return
    for each, result in move.results.items():
        outcomes = [outcome.name for outcome in roll.outcomes] if roll else []
        if checker.among((*place, "results", each), each, outcomes, "outcome of its roll"):
            _result(checker, (*place, "results", each), result, after)


def _given(checker: Checker, place: Place, move: Move, roll: Roll | None, scope: Scope) -> Scope:
    """The move's own come first, since the roll's may read them."""
    after = checker.given((*place, "given"), move.given, scope)
    for name, usual in roll.given.items() if roll else ():
        takes_dice = after.rolls_dice(usual)
        if name in move.given and key(name) in after.dice and not takes_dice:
            checker.fault((*place, "given", name), "its roll takes a number there, and not dice.")
        after = after.plus([name], dice=takes_dice)
    return after


def _in_this_move(checker: Checker, name: str, move: Move) -> Scope:
    """What it never picks would only ever be 0."""
    rules = checker.rules
    scope = _with_its_stat(checker, _in_any_move(checker), [move])
    is_an_answer = any(each.opposed == name for each in rules.moves.values())
    if not move.stats:
        scope = scope.without(["stat", "statmarked"], "the move has no stats")
    if not (move.target or move.follows or is_an_answer):
        theirs = [each for each in scope.names if each.startswith(TARGET)]
        scope = scope.without(theirs, "the move has no target")
    if not (move.item or move.follows or '"add":' in move.as_text):
        own = [each for each in scope.names if each.startswith(ITEM) or each in OF_AN_ITEM]
        scope = scope.without({*own} - {*checker.sheet.names}, "the move picks no item")
    return scope


def _picks(checker: Checker, place: Place, move: Move, roll: Roll | None) -> None:
    sheet = checker.sheet
    known = [name for each, name in sheet.names.items() if roll or each not in sheet.dice]
    for name in move.stats:
        checker.among((*place, "stats"), name, known, "stat")
    for name in move.item:
        checker.among((*place, "item"), name, checker.rules.lists, "list")
    choices = [*move.choices.values(), *(roll.choices.values() if roll else ())]
    if sum(each.most is not None for each in choices) > _MOST_NUMBERS:
        checker.fault(place, f"a move asks for up to {_MOST_NUMBERS} numbers. Ask for fewer.")
    own = move.choices | (roll.choices if roll else {})
    single = [name for name, each in own.items() if each.options and not each.many]
    for name in move.copies:
        checker.among((*place, "copies"), name, ["stat", *single], "choice of one option")
    if move.copies and not move.follows:
        checker.fault((*place, "copies"), "only a follow-up can. Add follows = true.")
    if roll and move.choose:
        checker.fault((*place, "choose"), "after a roll, that belongs under one of its results.")
    options = (c.option(each) for c in move.choices.values() for each in c.options)
    if any(each.bonus for each in options) and not (roll and "bonus" in judging.needed(roll)):
        cause = "an option has a bonus, but no roll of this move's reads @bonus."
        checker.fault((*place, "choices"), cause, stops_play=False)


def _aim(checker: Checker, place: Place, move: Move, roll: Roll | None) -> None:
    moves = checker.rules.moves
    if checker.among((*place, "opposed"), move.opposed, moves, "move"):
        answer = moves[move.opposed or ""]
        is_free_of_terms = not (answer.item or answer.needs or answer.only or answer.follows)
        if not (move.target and move.roll and answer.roll and is_free_of_terms):
            mend = (
                "Give both a roll, this one target = true, and the answer no item, needs or only."
            )
            checker.fault((*place, "opposed"), f"those can't oppose each other. {mend}")
    if move.or_self and (move.opposed or not move.target):
        checker.fault((*place, "or_self"), "it needs target = true, and no opposed.")
    if move.targets > 1:
        reads_one = roll and any(each.startswith(TARGET) for each in judging.needed(roll))
        if move.opposed or reads_one or not move.target:
            mend = "It needs target = true, no opposed, and a roll that doesn't read the target."
            checker.fault((*place, "targets"), f"one roll serves them all. {mend}")


def _choice_values(
    checker: Checker, place: Place, choices: Mapping[str, Choice], scope: Scope
) -> Scope:
    after = scope
    early = scope.without(["difficulty"], "a choice is made first")
    for name, choice in choices.items():
        at = (*place, "choices", name)
        is_a_number = choice.most is not None
        if is_a_number == bool(choice.options) or (is_a_number and choice.many):
            checker.fault(at, "give it options, or for a number a most and no many.")
        checker.formula((*at, "least"), choice.least, checker.sheet)
        checker.formula((*at, "most"), choice.most, checker.sheet)
        checker.among((*at, "default"), choice.default, [*choice.options, NONE], "option")
        values = {each: choice.option(each).value for each in choice.options}
        for each, value in values.items():
            checker.formula((*at, "options", each), value, early, dice=not choice.many)
        after = after.plus([name], dice=any(map(scope.rolls_dice, values.values())))
    return after


def _options(checker: Checker, place: Place, choices: Mapping[str, Choice], scope: Scope) -> None:
    for name, choice in choices.items():
        for each in choice.options:
            at = (*place, "choices", name, "options", each)
            _option(checker, at, choice.option(each), scope, dice=False)


def _result(
    checker: Checker, place: Place, result: Result, scope: Scope, *, dice: bool = True
) -> Scope:
    scope = checker.effects((*place, "do"), result.do, scope, dice=dice)
    checker.formula((*place, "picks"), result.picks, scope)
    for name, option in result.choose.items():
        _option(checker, (*place, "choose", name), option, scope)
    return scope


def _option(
    checker: Checker, place: Place, option: Option, scope: Scope, *, dice: bool = True
) -> None:
    checker.when((*place, "needs"), option.needs, scope)
    checker.formula((*place, "bonus"), option.bonus, scope)
    for name, amount in option.costs.items():
        checker.among((*place, "costs"), name, checker.rules.pools, "pool")
        checker.formula((*place, "costs", name), amount, scope)
    checker.effects((*place, "do"), option.do, scope, dice=dice)
