"""A move up to the moment before its dice: who makes it, with what, and what that costs."""

import re
from dataclasses import dataclass, field, replace
from fractions import Fraction

from bot.games.ruleset.language import formulas, judging
from bot.games.ruleset.language.formulas import Look, key
from bot.games.ruleset.language.model import NONE, Choice, Move, Result, Roll
from bot.games.ruleset.play import copying, effects, items
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import FollowUp, ItemKey, OwnMove, Person, RulesetTable, Sheet, Side
from bot.rules import access, secrecy
from bot.rules.access import Who
from bot.rules.blocks import Part
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.stat_blocks import MODIFIER
from bot.rules.table import Act
from bot.rules.text import counted, listed, within

_DIE_SIZE = re.compile(r"d\((?:max\([0-9]+, *)?@stat\b")

NOBODY = 0
"""The id of the stand-in through which someone with no character makes a move."""


@dataclass(slots=True)
class Declared:
    name: str
    move: Move
    stat: str | None = None
    modifier: int = 0
    difficulty: int | None = None
    target: Person | None = None
    item: ItemKey | None = None
    options: dict[str, list[str]] = field(default_factory=dict)
    """By choice. One that is left out takes its default."""
    why: str = ""
    others: list[Person] = field(default_factory=list)
    """Its further targets."""
    is_an_answer: bool = False
    copied: dict[str, str] = field(default_factory=dict)
    """By choice, what an earlier move has put in place of its default."""


def stand_in(table: RulesetTable, act: Act) -> Person:
    name = game_of(table).gm if access.is_gm(table, act) else act.name
    return Person(id=NOBODY, name=name or "Someone", owner=act.user, sheet=Sheet())


def actor_for(table: RulesetTable, act: Act, who: Who | None) -> Person:
    return stand_in(table, act) if who == NOBODY else access.acting(table, act, who)


def moves_of(table: RulesetTable, actor: Person) -> dict[str, Move]:
    """Those that are offered to them now."""
    own = Values(table, actor)
    waiting = {each.move for each in actor.sheet.follow_ups}
    return {
        name: move
        for name, move in all_moves(table, actor).items()
        if (name in waiting or not move.follows) and (not move.only or own.holds(move.only))
    }


def all_moves(table: RulesetTable, actor: Person) -> dict[str, Move]:
    if actor.id == NOBODY:
        return {name: move for name, move in table.rules.moves.items() if move.anyone}
    added = {
        name: _as_move(table, own) for name, own in (table.shared.moves | actor.sheet.moves).items()
    }
    return table.rules.moves | added


def follow_up(actor: Person, name: str) -> FollowUp | None:
    """The latest that waits."""
    return next((each for each in reversed(actor.sheet.follow_ups) if each.move == name), None)


def begun(table: RulesetTable, actor: Person, name: str) -> Declared:
    """With the target, the item and any copied picks of the move that led to it, if one did."""
    declared = Declared(name, all_moves(table, actor)[name])
    if (earlier := follow_up(actor, name)) and declared.move.follows:
        declared.target = next((c for c in table.characters if c.id == earlier.target), None)
        choices = choices_of(table, declared.move)
        declared.stat = copying.stat(declared.move, earlier.values)
        declared.copied = copying.options(declared.move, choices, earlier.values)
        lists = declared.move.item
        if earlier.item and (not lists or earlier.item.list in lists):
            declared.item = earlier.item.model_copy()
    return declared


def unanswered(table: RulesetTable, declared: Declared) -> list[str]:
    """The choices with no default that a formula reads, and that would silently count as 0."""
    choices = choices_of(table, declared.move).items()
    open_ones = [n for n, c in choices if not (c.many or _picked(declared, n, c))]
    rules = filter(None, (declared.move, roll_of(table, declared.move))) if open_ones else ()
    read = {name for each in rules for name in formulas.keys_in(each.as_text)}
    return [name for name in open_ones if key(name) in read]


def plainest(table: RulesetTable, actor: Person, declared: Declared) -> dict[str, list[str]]:
    """For the `unanswered` choices when nobody is asked: no option, or the number nearest 0."""
    found = {}
    for name in unanswered(table, declared):
        choice = choices_of(table, declared.move)[name]
        allowed = range(0) if choice.most is None else numbers(table, actor, choice)
        found[name] = [str(max(allowed[0], min(allowed[-1], 0))) if allowed else NONE]
    return found


def roll_of(table: RulesetTable, move: Move) -> Roll | None:
    return table.rules.rolls.get(move.roll or "")


def choices_of(table: RulesetTable, move: Move) -> dict[str, Choice]:
    roll = roll_of(table, move)
    return move.choices | (roll.choices if roll else {})


def numbers(table: RulesetTable, actor: Person, choice: Choice) -> range:
    """Those that a choice with a `most` allows them now."""
    own = Values(table, actor)
    return range(own.number(choice.least), own.number(choice.most or 0) + 1)


def stat_value(table: RulesetTable, actor: Person, name: str) -> int | str:
    group = table.rules.groups.get(name)
    has_modifier = group is not None and group.modifier is not None
    return Values(table, actor)(key(name + MODIFIER if has_modifier else name))


def blank(table: RulesetTable, act: Act, actor: Person, declared: Declared) -> Doing:
    """With all that is known before anything is paid."""
    target = declared.target
    roll = roll_of(table, declared.move)
    side = Side(character=actor.id, move=declared.name, why=declared.why, stat=declared.stat or "")
    side.item = declared.item.model_copy() if declared.item else None
    side.target = target.id if target else None
    side.others = [each.id for each in declared.others]
    side.values = {
        "npc": int(actor.owner is None or (actor.id == NOBODY and access.is_gm(table, act))),
        "targeted": int(target is not None and target.id != actor.id),
        "isopposed": int(declared.is_an_answer or bool(declared.move.opposed and target)),
        "hasstat": int(declared.stat is not None),
        "statmarked": int(declared.stat in actor.sheet.marked),
        "haswords": int(bool(declared.why)),
        "numberoftargets": int(target is not None) + len(declared.others),
        "bonus": 0,
        "difficulty": declared.difficulty or 0,
    }
    if roll and isinstance(roll.difficulty, int) and declared.difficulty is None:
        side.values["difficulty"] = roll.difficulty
    side.keep("stat", stat_value(table, actor, declared.stat) if declared.stat else 0)
    doing = Doing(table, act, actor, side, roll)
    look = doing.look()
    for name, choice in choices_of(table, declared.move).items():
        options = map(choice.option, _picked(declared, name, choice))
        values = [formulas.held(each.value, look) for each in options]
        total = sum(each for each in values if isinstance(each, int))
        side.keep(key(name), values[0] if len(values) == 1 else total)
    _give(doing, declared, look)
    if roll and roll.difficulty is not None and declared.difficulty is None:
        side.values["difficulty"] = formulas.number(roll.difficulty, look)
    return doing


def _give(doing: Doing, declared: Declared, look: Look) -> None:
    """An earlier move has the last word, then the picked stat's group, then the move."""
    group = doing.table.rules.groups.get(declared.stat or "")
    earlier = follow_up(doing.actor, declared.name)
    usual = dict(declared.move.given)
    usual |= {n: f for n, f in (doing.roll.given if doing.roll else {}).items() if n not in usual}
    for name, formula in usual.items():
        if earlier and key(name) in earlier.values:
            doing.side.keep(key(name), earlier.values[key(name)])
        else:
            own = group.given.get(name, formula) if group else formula
            doing.side.keep(key(name), formulas.held(own, look))


def pay(
    table: RulesetTable, act: Act, actor: Person, declared: Declared, *, may_refuse: bool = True
) -> Doing:
    """Refuse what isn't allowed, and do all that comes before the dice."""
    may_refuse = may_refuse and not declared.is_an_answer  # One may be made at a deadline.
    doing = blank(table, act, actor, declared)
    move = declared.move
    _require_whole(table, actor, declared)
    side = doing.side
    look = doing.look()
    for refusal, when in move.needs.items():
        if not formulas.holds(when, look):
            raise RuleError(refusal)
    bonuses = [Part(amount=declared.modifier, label="Modifier")]
    for name, choice in choices_of(table, move).items():
        for each in _picked(declared, name, choice):
            if not effects.can_take(doing, option := choice.option(each)):
                raise RuleError(f"{actor.name} can't take {each} now. Leave it out.")
            bonuses.append(Part(amount=effects.worth(doing, option.bonus), label=each))
            effects.take(doing, option, may_refuse=may_refuse)
            if not bonuses[-1].amount and each != NONE:
                side.picked.append(each if choice.many else f"{name}: {each}")
    if earlier := follow_up(actor, declared.name):
        actor.sheet.follow_ups = [each for each in actor.sheet.follow_ups if each is not earlier]
    effects.run(doing, move.do, may_refuse=may_refuse)
    if doing.roll:
        _freeze(doing, doing.roll, declared, bonuses)
        effects.run(doing, doing.roll.do, may_refuse=may_refuse)
    return doing


def cost(table: RulesetTable, doing: Doing) -> list[str]:
    """What a `rehearsed` move has taken from its maker and from the table."""
    game = game_of(table)
    found = []
    actor = table.character(doing.actor.id) if doing.actor.id else None
    for before, after in ((actor, doing.actor if actor else None), (None, None)):
        held = {pool.name: pool.count for pool in game.pools(table, doing.act, before)}
        for pool in game.pools(doing.table, doing.act, after):
            if pool.count < held.get(pool.name, 0):
                found.append(f"{held[pool.name] - pool.count} {pool.name}")
        marked = {track.name: track.value for track in game.tracks(table, before)}
        for track in game.tracks(doing.table, after):
            if track.value > marked.get(track.name, 0):
                found.append(f"{track.value - marked.get(track.name, 0)} {track.name}")
    return list(dict.fromkeys(found))


def concerned(table: RulesetTable, actor: Person, declared: Declared) -> list[Person]:
    aimed_at = [each.id for each in (declared.target, *declared.others) if each]
    side = Side(character=actor.id, move=declared.name, others=aimed_at)
    return Doing(table, Act(), actor, side).concerned


def rehearsed(table: RulesetTable, act: Act, actor: Person, declared: Declared) -> Doing:
    """`pay`, on a copy. A move with no roll is only checked, since its effects may roll dice."""
    changing = {each.id for each in concerned(table, actor, declared)}
    copy = table.model_copy(
        update={
            "characters": [
                each.model_copy(deep=True) if each.id in changing else each
                for each in table.characters
            ],
            "shared": table.shared.model_copy(deep=True),
            "drawn": dict(table.drawn),
            "pools": {name: rule.model_copy() for name, rule in table.pools.items()},
        }
    )
    if table.encounter and table.rules.order == "initiative":
        own = {"encounter": table.encounter.model_copy(deep=True)}
        play = table.stowed[table.selected].model_copy(update=own)
        copy.stowed = {**table.stowed, table.selected: play}
    move = declared.move
    if not move.roll:
        move = move.model_copy(update={"do": []})
    if later := needs_of_words(move):
        needs = {refusal: when for refusal, when in move.needs.items() if refusal not in later}
        move = move.model_copy(update={"needs": needs})
    twin = copy.character(actor.id) if actor.id else actor.model_copy(deep=True)
    # Whether an item fits depends on its words, which are asked for last.
    return pay(copy, act, twin, replace(declared, move=move), may_refuse=not move.words)


def needs_of_words(move: Move) -> list[str]:
    """The refusals that can't be judged until its words have been asked for."""
    needs = move.needs.items() if move.words else ()
    return [refusal for refusal, when in needs if "haswords" in formulas.keys_in(str(when))]


def chances(doing: Doing) -> dict[str, Fraction] | None:
    return judging.chances(doing.roll, doing.side.frozen) if doing.roll else None


def missing(declared: Declared) -> str | None:
    move = declared.move
    lacking = {
        "stat": move.stats and declared.stat is None,
        "item": move.item and declared.item is None,
        "target": move.target and declared.target is None,
    }
    return next(
        (what for what, lacks in lacking.items() if lacks and what not in move.optional), None
    )


def _require_whole(table: RulesetTable, actor: Person, declared: Declared) -> None:
    name = declared.name
    move = declared.move
    if what := missing(declared):
        if what == "target":
            secrecy.require_revealed(actor)  # Their card offers none.
        if what == "item" and not items.within_reach(table, Act(), move.item, [actor]):
            raise RuleError(f"{name} needs one of {listed(move.item, 'or')}. Add one first.")
        among = {"stat": listed(move.stats, "or", 12), "item": f"one of {listed(move.item, 'or')}"}
        raise RuleError(f"{name} needs {among.get(what, 'a target')}. Pick one.")
    for label, choice in choices_of(table, move).items():
        if choice.most is not None:
            _require_its_number(table, actor, declared, label, choice)
    for label in unanswered(table, declared):
        options = listed([*choices_of(table, move)[label].options, NONE], "or", 12)
        raise RuleError(f"{name} asks for {label}. Pick {options}.")
    if len(declared.others) >= move.targets:
        raise RuleError(f"{name} takes up to {counted(move.targets, 'target')}. Pick fewer.")
    if declared.target or _adds_in_the_open(table, move):
        secrecy.require_revealed(actor, declared.target, *declared.others)
    if move.opposed and declared.target and declared.target.id == actor.id:
        raise RuleError(f"{actor.name} can't oppose their own roll. Pick another target.")
    for label, choice in choices_of(table, move).items():
        if not choice.many and (picked := declared.options.get(label, []))[1:]:
            raise RuleError(f"{label} takes one, so pick {listed(picked, 'or')}.")


def _require_its_number(
    table: RulesetTable, actor: Person, declared: Declared, label: str, choice: Choice
) -> None:
    allowed = numbers(table, actor, choice)
    picked = [each for each in _picked(declared, label, choice) if each != NONE]
    is_asked_for = label in unanswered(table, declared)
    if (picked or is_asked_for) and not allowed:
        raise RuleError(f"{actor.name} has nothing to give for {label}. Pick another move.")
    if is_asked_for:
        example = f"{label}: {allowed[0]}"
        raise RuleError(f"{declared.name} asks for {label}. Give a number, as in {example}.")
    for each in picked:
        within(int(each), label, allowed[0], allowed[-1])


def _adds_in_the_open(table: RulesetTable, move: Move) -> bool:
    results = [move, *move.results.values()]
    lists = [each.do for each in results] + [o.do for r in results for o in r.choose.values()]
    return any(e.add and items.listing(table, e.add).shared for do in lists for e in do)


def default(declared: Declared, name: str, choice: Choice) -> str | None:
    return declared.copied.get(name, choice.default)


def _picked(declared: Declared, name: str, choice: Choice) -> list[str]:
    usual = default(declared, name, choice)
    return declared.options.get(name) or ([usual] if usual else [])


def _freeze(doing: Doing, roll: Roll, declared: Declared, bonuses: list[Part]) -> None:
    table = doing.table
    side = doing.side
    look = doing.look()
    bonuses += [Part(amount=formulas.number(f, look), label=name) for name, f in roll.adds.items()]
    held = Values(table, doing.actor).from_conditions("bonus")
    bonuses += [Part(amount=amount, label=name) for name, amount in held.items()]
    side.parts = [each for each in bonuses if each.amount]
    side.values["bonus"] = sum(each.amount for each in bonuses)
    # What came before the dice may have changed it.
    stat = stat_value(table, doing.actor, declared.stat) if declared.stat else 0
    side.keep("stat", stat)
    # A stat that is a die's size isn't part of the sum.
    sizes_a_die = any(_DIE_SIZE.search(t) for f in roll.dice.values() for t in formulas.sources(f))
    if isinstance(stat, int) and not (sizes_a_die and declared.stat):
        side.parts[:0] = [Part(amount=stat, label=declared.stat)] if declared.stat else []
    else:
        side.picked.insert(0, f"{declared.stat} {stat}")
    if item := items.find(table, side.item):
        side.picked.insert(0, items.described(table, item))
    side.frozen = {name: look(name) for name in judging.needed(roll)}


def _as_move(table: RulesetTable, own: OwnMove) -> Move:
    """Its roll may have gone with an earlier ruleset, and then only its words are left."""
    roll = own.roll if own.roll in table.rules.rolls else None
    results = {name: Result(text=text) for name, text in own.results.items()}
    if (
        roll and own.text and not results
    ):  # Its words, such as "10+: choose 3", are for every outcome.
        results = {
            each.name: Result.model_construct(text=own.text)
            for each in table.rules.rolls[roll].outcomes
        }
    return Move.model_construct(
        text=own.text, roll=roll, stats=own.stats if roll else [], results=results
    )


def reach(table: RulesetTable, act: Act, actor: Person, declared: Declared) -> dict[str, ItemKey]:
    """The items to pick from. A follow-up that has `begun` with one keeps it, while it is held."""
    lists = declared.move.item
    found = items.within_reach(table, act, lists, [actor]) if lists else {}
    if handed_on := items.find(table, declared.item):
        return {n: k for n, k in found.items() if items.find(table, k) is handed_on} or found
    return found


def takes_a_bonus(table: RulesetTable, move: Move) -> bool:
    roll = roll_of(table, move)
    return roll is not None and "bonus" in judging.needed(roll)
