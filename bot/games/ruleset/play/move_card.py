"""The card on which a move is declared by taps."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.games.ruleset.language import judging
from bot.games.ruleset.language.model import NONE, Move
from bot.games.ruleset.play import afterwards, declaring, effects, items, moves, openings
from bot.games.ruleset.play.declaring import NOBODY, Declared
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import ITEM_LENGTH, ItemKey, OpenRoll, Person, RulesetTable
from bot.rules import access, cards, sheets, tasks, turns
from bot.rules.blocks import Items
from bot.rules.builder import Builder, Choice, targets
from bot.rules.cards import MOST_MENUS, Button, Card, Form, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.handles import Called
from bot.rules.names import distinct
from bot.rules.table import Act, Viewer
from bot.rules.text import limited, listed, percent
from bot.rules.turn_moves import builder_card

_MODIFIERS = (1, 2, 3, -1, -2, -3)
_NUMBERS_IN_A_MENU = 21
_STAT = "@stat"
A_NEW_ONE = "A new one"


def button(character: Person | None) -> Button:
    return Button("Move…", "move.card", (character.id if character else NOBODY,), "main")


def build(table: RulesetTable, act: Act, who: int, start: str = "", answering: int = 0) -> Builder:
    """`start` is the tag of the move to open on."""
    actor = declaring.actor_for(table, act, who)
    known = declaring.moves_of(table, actor)
    waiting = [r.id for r in afterwards.owed_by(table, actor) if act.may_repeat(r.origin)]
    if answering and answering not in waiting and waiting and not act.fields:
        answering = waiting[0]  # A mob's attacks share one button.
    args: list[cards.Arg] = [who, start, answering] if start else [who]
    card = Builder(act, actor.name, "move.card", *args)
    owed = afterwards.find(table, act, answering) if answering else None
    if not known or (owed and owed not in afterwards.owed_by(table, actor)):
        raise stale("There is no such move to make now.")
    if owed:
        name = afterwards.answer_name(table, owed)
    else:
        usual = table.rules.opponents.move if actor.owner is None else None

        def likelihood(each: str) -> tuple[bool, ...]:
            needs_an_item = known[each].item and "item" not in known[each].optional
            move = Declared(each, known[each])
            is_idle = bool(needs_an_item) and not declaring.reach(table, act, actor, move)
            return tag(each) != start, each != usual, is_idle

        names = sorted(known, key=likelihood)
        if start and tag(names[0]) != start and not act.answer("move"):
            raise stale("That move has been made, or can't be now.")
        name = card.required("move", "Move", [Choice(n, n, known[n].text) for n in names])
    declared = declaring.begun(table, actor, name)
    card.title = f"{actor.name} · {name}"
    if declared.move.text:
        card.lines.append(declared.move.text)
    _ask(table, act, card, actor, declared, owed)
    with card.refusals():
        _show_odds(table, act, card, actor, declared, owed)
        _offer(table, act, card, actor, declared, owed)
    if actor.id and not owed:
        card.buttons += turns.done_buttons(table, actor)
        card.buttons += afterwards.buttons(table, act, actor)
        card.buttons.append(Button("Type a roll…", "freeform.roll", (who,)))
    return card


def own(table: RulesetTable, act: Viewer) -> Card:
    """For a public button: the card of whoever taps it."""
    is_playing = access.active(table, act.user) is not None
    has_free_moves = any(move.anyone for move in table.rules.moves.values())
    if is_playing or not has_free_moves:
        return builder_card(build, table, act, access.acting(table, act).id)
    who = NOBODY
    if table.encounter:
        with suppress(RuleError):
            who = access.acting(table, act).id
    return builder_card(build, table, act, who)


def called_for(table: RulesetTable, act: Act, actor: Person, called: Called) -> Builder:
    """The call names a move, or a stat, or neither."""
    rolled = fitting(table, actor, called.what)
    if called.what:  # A move that has a choice of stats is a general one.
        rolled = dict(sorted(rolled.items(), key=lambda each: len(each[1].stats) == 1))
    if called.difficulty is not None:
        rolled = {n: move for n, move in rolled.items() if has_difficulty(table, move)} or rolled
    card = Builder(act, actor.name, "move.card", actor.id)
    name = card.required("move", "Move", [Choice(n, n, move.text) for n, move in rolled.items()])
    declared = declaring.begun(table, actor, name)
    card.title = f"{actor.name} · {name}"
    if declared.move.text:
        card.lines.append(declared.move.text)
    _ask(table, act, card, actor, declared, None, called)
    with card.refusals():
        _show_odds(table, act, card, actor, declared, None)
        make = partial(moves.make, table, act, actor, declared)
        if not _offer_form(table, act, card, actor, declared, make, words=None):
            card.offer("roll", "Roll", make)
    return card


def fitting(table: RulesetTable, actor: Person, what: str = "") -> dict[str, Move]:
    """The moves with a roll that would answer a call for this."""
    known = declaring.moves_of(table, actor).items()
    return {name: move for name, move in known if move.roll and what in ("", name, *move.stats)}


def has_difficulty(table: RulesetTable, move: Move) -> bool:
    roll = declaring.roll_of(table, move)
    return roll is not None and roll.difficulty is not None


def call_names(table: RulesetTable, actor: Person) -> list[str]:
    rolled = fitting(table, actor)
    return distinct([*(stat for move in rolled.values() for stat in move.stats), *rolled])


def _ask(
    table: RulesetTable,
    act: Act,
    card: Builder,
    actor: Person,
    declared: Declared,
    owed: OpenRoll | None,
    called: Called | None = None,
) -> None:
    move = declared.move
    roll = declaring.roll_of(table, declared.move)
    best = afterwards.best_first(table, actor, move.stats) if actor.id else []
    best.sort(key=lambda name: name != declared.stat)
    stats = [Choice(n, n, str(declaring.stat_value(table, actor, n))) for n in best]
    crowded_out: list[Choice[str]] = []
    if called and called.what in move.stats:
        declared.stat = called.what
    elif stats[1:] and move.item and (move.target or has_difficulty(table, move)):
        crowded_out = stats
        declared.stat = declared.stat if "stat" in move.optional else best[0]
    elif "stat" in move.optional:
        declared.stat = card.one("stat", "Add a stat", stats, declared.stat) if stats else None
    elif stats:
        declared.stat = card.required("stat", "With", stats) if stats[1:] else best[0]
    if reach := openings.usable_first(table, act, actor, declared):
        states = {n: items.about(table, i) for n, k in reach.items() if (i := items.find(table, k))}
        found: list[Choice[ItemKey | None]] = [Choice(k, n, states[n]) for n, k in reach.items()]
        if "item" in move.optional and not items.find(table, declared.item):
            found.append(Choice(None, A_NEW_ONE if move.words else NONE, key="none"))
        declared.item = card.required("item", listed(move.item, "or"), found)
    against: list[Choice[Person | int]] = []
    if owed:
        first = moves.resumed(table, act, owed.sides[0])
        declared.difficulty = moves.opposition(first)
        declared.is_an_answer = True
        total = moves.total_of(first)
        card.lines.append(f"Against {first.actor.name}'s {first.side.move} at {total}")
    elif called and called.difficulty is not None:
        declared.difficulty = called.difficulty if has_difficulty(table, move) else None
    elif roll and roll.difficulty is not None:
        usual = {"Difficulty": roll.difficulty} if isinstance(roll.difficulty, int) else {}
        for name, formula in (roll.difficulties or usual).items():
            number = Values(table, actor).number(formula)
            against.append(Choice(number, f"{name} {number}"))
    if declared.target:
        against = []  # It has the target of the move that led to it.
    elif owed:
        declared.target = table.character(owed.sides[0].character) if first.actor.id else None
    elif move.targets > 1:
        offered = _targets(table, act, actor, move)
        picks = card.many("against", f"Up to {move.targets} targets", offered)
        declared.target, declared.others = next(iter(picks), None), picks[1:]
        against = []
    elif move.target and not (called and "target" in move.optional):
        against[:0] = _targets(table, act, actor, move)
    if against:
        picked = card.one("against", "Target" if move.target else "Difficulty", against)
        declared.difficulty = picked if isinstance(picked, int) else None
        declared.target = None if isinstance(picked, int) else picked
    _ask_options(table, act, card, actor, declared, crowded_out)


def _targets(table: RulesetTable, act: Act, actor: Person, move: Move) -> list[Choice[Person]]:
    own = targets(table, act, actor, lambda each: each is actor) if move.or_self else []
    return targets(table, act, actor) + own


def _ask_options(
    table: RulesetTable,
    act: Act,
    card: Builder,
    actor: Person,
    declared: Declared,
    stats: list[Choice[str]],
) -> None:
    """A choice has a menu of its own while there are rows. The rest share the last.

    `stats` go there too, if the card had no row for them.
    """
    shared = act.fields.get("options", [])

    def one_of(own: list[Choice[tuple[str, str | int]]]) -> list[Choice[tuple[str, str | int]]]:
        """Once one of them is picked, the others aren't offered. Two are kept, to be refused."""
        return [each for each in own if each.id in shared] or own

    rest = one_of([Choice((_STAT, each.value), f"With {each.label}", each.hint) for each in stats])
    if any(each.id in shared for each in rest):
        rest = rest[:1]
        declared.stat = str(rest[0].value[1])
    doing = declaring.blank(table, act, actor, declared)
    asked = declaring.unanswered(table, declared)
    for name, choice in declaring.choices_of(table, declared.move).items():
        if name in _typed_numbers(table, actor, declared.move):
            continue
        legal = [each for each in choice.options if effects.can_take(doing, choice.option(each))]
        if choice.most is not None:
            legal = [str(each) for each in declaring.numbers(table, actor, choice)]
        if (name in asked and choice.most is None) or (choice.default == NONE and legal):
            legal = distinct([*legal, NONE])
        hints = {each: afterwards.hint(doing, choice.option(each)) for each in legal}
        if choice.many:
            rest += [Choice((name, each), each, hint) for each, hint in hints.items()]
        elif len(card.menus) < MOST_MENUS - 1 and hints:
            options = [Choice(each, f"{name}: {each}", hint) for each, hint in hints.items()]
            usual = openings.option(table, act, actor, declared, name, legal)
            picked = card.one(tag(name), name, options, usual)
            declared.options[name] = [picked] if picked else []
            if picked != choice.default:  # The options below it may read it.
                doing = declaring.blank(table, act, actor, declared)
        else:
            others = [each for each in hints if each != declaring.default(declared, name, choice)]
            rest += one_of([Choice((name, n), f"{name}: {n}", hints[n]) for n in others])
    if doing.roll and declaring.takes_a_bonus(table, declared.move):
        rest += [Choice(("", n), f"{n:+}") for n in _MODIFIERS]
    prompt = "Stat, options and modifiers" if stats else "Options and modifiers"
    for name, option in card.many("options", prompt, rest) if rest else ():
        if isinstance(option, int):
            declared.modifier += option
        elif name != _STAT:
            declared.options.setdefault(name, []).append(option)


def _typed_numbers(table: RulesetTable, actor: Person, move: Move) -> dict[str, range]:
    """The choices with too many numbers for a menu, which a form asks for."""
    choices = declaring.choices_of(table, move).items()
    ranges = {n: declaring.numbers(table, actor, c) for n, c in choices if c.most is not None}
    return {name: each for name, each in ranges.items() if len(each) > _NUMBERS_IN_A_MENU}


def _show_odds(
    table: RulesetTable,
    act: Act,
    card: Builder,
    actor: Person,
    declared: Declared,
    owed: OpenRoll | None,
) -> None:
    if typed_later := _typed_numbers(table, actor, declared.move):
        card.lines.append(f"It asks for {listed(typed_later)} next.")
        card.terms = str([card.lines, card.picks()])
        return
    doing = declaring.rehearsed(table, act, actor, declared)
    card.cost = declaring.cost(table, doing)
    if doing.side.picked:
        card.lines.append(Items(items=doing.side.picked))
    if declared.move.opposed and declared.target and not owed:
        card.lines.append(f"{declared.target.name} will answer with {declared.move.opposed}.")
        card.lines += map(str, doing.side.parts)
    elif declared.target and _reads_a_kept_sheet(table, act, doing, declared.target):
        card.lines += map(str, doing.side.parts)
        card.lines.append(f"The chance depends on {declared.target.name}'s sheet, which is kept.")
    elif doing.roll and (chances := declaring.chances(doing)):
        has_difficulty = doing.roll.difficulty is not None and not owed
        what = f"Against {doing.side.values['difficulty']}" if has_difficulty else "Success"
        if judging.can_succeed(doing.roll):
            card.odds(what, judging.success(doing.roll, chances), doing.side.parts)
        else:
            card.lines += map(str, doing.side.parts)
        card.lines += [f"{name} {percent(chance)}" for name, chance in chances.items() if chance]
    else:
        card.lines += map(str, doing.side.parts)
    card.terms = str([card.lines, doing.side.target, doing.side.others])


def _offer(
    table: RulesetTable,
    act: Act,
    card: Builder,
    actor: Person,
    declared: Declared,
    owed: OpenRoll | None,
) -> None:
    label = "Roll" if declared.move.roll else "Do it"
    make = partial(moves.make, table, act, actor, declared)
    takes_a_turn = moves.takes_a_turn(actor, declared)

    def make_and_end_turn() -> Entry:
        entry = make()
        if takes_a_turn and turns.done_buttons(table, actor):
            turns.end_with(table, actor, entry)
        return entry

    if owed:
        answer = partial(moves.answer, table, act, owed, actor, declared)
        if not _offer_form(table, act, card, actor, declared, answer, words=None):
            card.offer("roll", label, answer)
        return
    words = None if declared.item else declared.move.words
    if _offer_form(table, act, card, actor, declared, make_and_end_turn, words=words):
        return
    if takes_a_turn:
        card.offer_action(table, actor, "roll", label, make)
    else:
        card.offer("roll", label, make)


def _offer_form(
    table: RulesetTable,
    act: Act,
    card: Builder,
    actor: Person,
    declared: Declared,
    make: Callable[[], Entry],
    *,
    words: str | None,
) -> bool:
    """For a move that needs words or a number first. Returns whether it does."""
    numbers = _typed_numbers(table, actor, declared.move)
    choices = declaring.choices_of(table, declared.move)
    questions = [cards.Question("words", words, ITEM_LENGTH)] if words else []
    for name, allowed in numbers.items():
        example = f"{allowed[0]} to {allowed[-1]}"
        is_needed = choices[name].default is None
        questions.append(cards.Question(tag(name), name, 8, example, required=is_needed))
    if not questions:
        return False
    answers = [card.typed(each.key) for each in questions]

    def once_answered() -> Entry | Form:
        if all(each is None for each in answers):
            return card.form("words", *questions)
        if words:
            declared.why = limited(act.answer("words"), words, ITEM_LENGTH)
        for name in numbers:
            if (number := tasks.whole(act, tag(name))) is not None:
                declared.options[name] = [str(number)]
        return make()

    card.offer("words", "Roll…" if declared.move.roll else "Do it…", once_answered)
    return True


def _reads_a_kept_sheet(table: RulesetTable, act: Act, doing: Doing, target: Person) -> bool:
    return not sheets.readable(table, act, target) and moves.reads_the_target(doing)
