"""Reading /move, and suggesting its options."""

import re
from collections.abc import Iterable
from contextlib import suppress

from bot.games.ruleset.language.model import NONE, Move
from bot.games.ruleset.play import (
    afterwards,
    belongings,
    declaring,
    effects,
    move_card,
    moves,
    openings,
)
from bot.games.ruleset.play.declaring import Declared
from bot.games.ruleset.state import Person, RulesetTable
from bot.rules import access, scenes, turns
from bot.rules.access import Who
from bot.rules.cards import MENU_OPTIONS, Card, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, Unseen
from bot.rules.names import exact, pick, pick_name, pick_open
from bot.rules.table import Act
from bot.rules.text import limited, listed, split_list, within

_LIMIT = 100
_A_NUMBER = re.compile(r"(?P<choice>.*?):? ?(?P<number>[-+]?[0-9]{1,6})")


def move(
    table: RulesetTable,
    act: Act,
    name: str,
    stat: str | None = None,
    modifier: int | None = None,
    difficulty: int | None = None,
    target: str | None = None,
    why: str | None = None,
    options: str | None = None,
    who: Who | None = None,
) -> Entry | Card:
    actor = _actor(table, act, who, name)
    known = declaring.moves_of(table, actor)
    if not known:
        raise RuleError("This table has no moves. Use /roll, or have the GM use /ruleset load.")
    # A move such as Use Gear isn't offered while the only gear for it is a secret.
    every = declaring.all_moves(table, actor)
    if target and (meant := pick_open(name, known) or exact(name, every)):
        belongings.require_in_gear(table, act, actor, every[meant], target)
    name = pick_name(name, known, "move")
    declared = declaring.begun(table, actor, name)
    declared.why = limited(why, "why")
    _read(table, act, actor, declared, stat, target, options)
    roll = declaring.roll_of(table, declared.move)
    if modifier and not declaring.takes_a_bonus(table, declared.move):
        raise RuleError(f"{name} takes no modifier. Leave it out.")
    if difficulty is not None and (roll is None or roll.difficulty is None):
        raise RuleError(f"{name} has no difficulty. Leave it out.")
    declared.modifier = within(modifier or 0, "A modifier", -_LIMIT, _LIMIT)
    declared.difficulty = difficulty and within(difficulty, "A difficulty", -10_000, 10_000)
    owed = [r for r in afterwards.owed_by(table, actor) if afterwards.answer_name(table, r) == name]
    if owed and difficulty is None and not any(act.may_repeat(each.origin) for each in owed):
        raise Unseen("That was asked in a private place. Answer it there; /inbox links to it.")
    owed = [each for each in owed if act.may_repeat(each.origin) and difficulty is None]
    is_unfinished = declaring.missing(declared) or declaring.unanswered(table, declared)
    worded = [declared.move.needs[each] for each in declaring.needs_of_words(declared.move)]
    lacks_words = worded and not openings.meets(table, act, actor, declared, worded)
    is_bare = not any((stat, modifier, target, why, options, difficulty))
    if is_bare and (is_unfinished or lacks_words):
        return move_card.build(table, act, actor.id, tag(name), owed[0].id if owed else 0).card()
    _require_its_item(table, act, actor, declared, target or "")
    if owed:
        return moves.answer(table, act, owed[0], actor, declared)
    if declared.move.opposed and declared.target and difficulty is not None:
        raise RuleError("A target rolls for the difficulty. Give one or the other.")
    entry = moves.make(table, act, actor, declared)
    if table.rules.order == "none" and moves.takes_a_turn(actor, declared):
        turns.end_with(table, actor, entry)  # A round only shows who has yet to move.
    done = turns.done_buttons(table, actor) if actor.id else []
    entry.buttons = [*entry.buttons, *done][:3]
    return entry


def _require_its_item(
    table: RulesetTable, act: Act, actor: Person, declared: Declared, target: str
) -> None:
    """Ask which, where there are several."""
    rule = declared.move
    names = list(declaring.reach(table, act, actor, declared))
    if declared.item or not names[1:] or _asks_for_a_new_one(rule, target):
        return
    if (
        _can_start_one(rule)
        and not rule.why_adds
        and (declared.why or declaring.needs_of_words(rule))
    ):
        names.append(move_card.A_NEW_ONE)
    elif declaring.missing(declared) != "item":
        return
    raise RuleError(
        f"{declared.name} needs one of {listed(rule.item, 'or')}. "
        f"Add which to target: {listed(names, 'or', 12)}."
    )


def _can_start_one(rule: Move) -> bool:
    return bool(rule.words and rule.item and "item" in rule.optional)


def _asks_for_a_new_one(rule: Move, target: str) -> bool:
    typed = split_list(target)
    return _can_start_one(rule) and any(exact(each, [move_card.A_NEW_ONE]) for each in typed)


def _actor(table: RulesetTable, act: Act, who: Who | None, name: str) -> Person:
    if who is None and access.active(table, act.user) is None:
        with suppress(RuleError):
            if table.rules.moves[pick_name(name, table.rules.moves, "move")].anyone:
                return declaring.stand_in(table, act)
    return access.acting(table, act, who)


def _read(
    table: RulesetTable,
    act: Act,
    actor: Person,
    declared: Declared,
    stat: str | None,
    target: str | None,
    options: str | None,
) -> None:
    name = declared.name
    rule = declared.move
    choices = declaring.choices_of(table, declared.move)
    known = {
        label: (choice, each)
        for choice, rule in choices.items()
        for each in rule.options
        for label in (each, f"{choice}: {each}")
    }
    numeric = [label for label, choice in choices.items() if choice.most is not None]
    for label, offered in choices.items():
        if offered.default == NONE or (offered.default is None and label not in numeric):
            known[f"{label}: {NONE}"] = label, NONE
    if stat and not rule.stats:
        if not (pick_open(stat, known) or (numeric and _A_NUMBER.fullmatch(stat))):
            raise RuleError(f"{name} uses no stat. Leave it out.")
        options = f"{stat}, {options or ''}"
        stat = None
    only = rule.stats[0] if len(rule.stats) == 1 and "stat" not in rule.optional else declared.stat
    declared.stat = pick_name(stat, rule.stats, f"stat for {name}") if stat else only
    for typed in split_list(options):
        choice, each = _number_in(typed, numeric, known) or pick(typed, known, f"option of {name}")
        if each not in declared.options.setdefault(choice, []):
            declared.options[choice].append(each)
    _read_aim(table, act, actor, declared, target or "")


def _number_in(typed: str, numeric: list[str], known: Iterable[str]) -> tuple[str, str] | None:
    """`Distance: 30`, or just `30` if only one choice is a number."""
    match = _A_NUMBER.fullmatch(typed)
    if match is None or not numeric or exact(typed, known):
        return None
    only = numeric[0] if len(numeric) == 1 else None
    choice = pick_open(match["choice"], numeric) if match["choice"] else only
    return (choice, str(int(match["number"]))) if choice else None


def _read_aim(table: RulesetTable, act: Act, actor: Person, declared: Declared, typed: str) -> None:
    """It can name an item, characters, or both, with commas between them."""
    rule = declared.move
    reach = declaring.reach(table, act, actor, Declared(declared.name, rule))
    allowed = declaring.reach(table, act, actor, declared)
    is_a_list = rule.target and (rule.item or rule.targets > 1) and not exact(typed, reach)
    aims: list[Person] = []
    for each in map(
        str, access.split_names(table, act, typed) if is_a_list else filter(None, [typed])
    ):
        if _asks_for_a_new_one(rule, each):
            continue
        is_a_character = exact(each, access.character_names(table, act)) and not exact(each, reach)
        if rule.item and (not rule.target or (pick_open(each, reach) and not is_a_character)):
            declared.item = pick(each, reach, f"item of {listed(rule.item, 'or')}")
            if declared.item not in allowed.values():
                raise RuleError(f"{declared.name} keeps its item, {listed(allowed)}. Leave it out.")
        elif rule.targets > 1:
            aims += access.find_all(table, act, [each], scenes.players(table))
        elif rule.target:
            aims.append(access.find(table, act, each))
        else:
            raise RuleError(f"{declared.name} has no target. Leave it out.")
    if declared.target and any(each is not declared.target for each in aims):
        raise RuleError(
            f"{declared.name} keeps its target, {declared.target.name}. Leave the target out."
        )
    if aims:
        declared.target, *declared.others = {each.id: each for each in aims}.values()
    # Words of their own can start a new item, and a weapon that is optional has to be named.
    is_left_out = "item" in rule.optional and any(table.rules.lists[n].fields for n in rule.item)
    is_new = (rule.words and rule.why_adds and declared.why) or _asks_for_a_new_one(rule, typed)
    if declared.item is None and len(reach) == 1 and not (is_new or is_left_out):
        (declared.item,) = reach.values()


def move_names(table: RulesetTable, act: Act) -> Iterable[str]:
    with suppress(RuleError):
        return declaring.moves_of(table, access.acting(table, act, act.answer("character") or None))
    return table.rules.moves


def stat_names(table: RulesetTable, act: Act) -> list[str]:
    return _being_typed(table, act)[1].move.stats


def option_names(table: RulesetTable, act: Act) -> list[str]:
    """Those that can be taken, with what has been typed so far."""
    actor, declared = _being_typed(table, act)
    finished = act.answer("options").rpartition(",")[0]
    with suppress(RuleError):
        _read(table, act, actor, declared, act.answer("stat"), act.answer("target"), finished)
    doing = declaring.blank(table, act, actor, declared)
    found = []
    for name, choice in declaring.choices_of(table, declared.move).items():
        legal = [each for each in choice.options if effects.can_take(doing, choice.option(each))]
        found += [each if choice.many else f"{name}: {each}" for each in legal]
        if choice.most is not None:
            found += [
                f"{name}: {n}" for n in declaring.numbers(table, actor, choice)[:MENU_OPTIONS]
            ]
    return found


def target_names(table: RulesetTable, act: Act) -> list[str]:
    actor, declared = _being_typed(table, act)
    can_aim = declared.move.target and declared.target is None
    return [
        *declaring.reach(table, act, actor, declared),
        *([move_card.A_NEW_ONE] if _can_start_one(declared.move) else []),
        *(access.character_names(table, act) if can_aim else []),
    ]


def _being_typed(table: RulesetTable, act: Act) -> tuple[Person, Declared]:
    actor = _actor(table, act, act.answer("character") or None, act.answer("name"))
    name = pick_name(act.answer("name"), declaring.moves_of(table, actor), "move")
    return actor, declaring.begun(table, actor, name)
