"""What can follow the dice: a target's answer, a choice that the outcome gives, or a spend."""

from dataclasses import replace
from functools import partial

from bot.dice.cup import Cup
from bot.games.ruleset.language.model import Option
from bot.games.ruleset.play import changes, declaring, effects, events, moves
from bot.games.ruleset.play.declaring import Declared
from bot.games.ruleset.play.doing import Doing
from bot.games.ruleset.state import OpenRoll, Person, RulesetTable
from bot.rules import access, groups, secrecy, sheets
from bot.rules.asks import Ask, AskKind
from bot.rules.blocks import bold
from bot.rules.builder import Builder
from bot.rules.cards import BOARD, Button, tag
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError, Unseen, stale
from bot.rules.game import game_of
from bot.rules.handles import Plain, Reaction
from bot.rules.names import distinct
from bot.rules.references import Origin
from bot.rules.table import Act, AnyTable
from bot.rules.text import counted, joined, listed


def find(table: RulesetTable, act: Act, number: int) -> OpenRoll:
    for roll in table.rolls:
        if roll.id == number and act.may_repeat(roll.origin):
            return roll
    raise Unseen("That roll is settled, or was made in a private place. See /inbox.", BOARD)


def owed_by(table: RulesetTable, character: Person) -> list[OpenRoll]:
    return [each for each in table.rolls if each.waiting and each.sides[0].target == character.id]


def answer_name(table: RulesetTable, roll: OpenRoll) -> str:
    move = table.rules.moves.get(roll.sides[0].move)
    return (move.opposed if move else None) or ""


def choices_owed(table: RulesetTable) -> list[tuple[OpenRoll, Doing, Person]]:
    sides = [(roll, side) for roll in table.rolls for side in roll.sides if side.picks]
    doings = [(roll, moves.resumed(table, Act(), side)) for roll, side in sides]
    return [(roll, doing, moves.chooser_of(doing)) for roll, doing in doings]


class OwnChoices(AskKind[Person]):
    """What a roller has yet to pick from their own outcome. It has no deadline."""

    shows_deadline = False
    pings_the_mover = False

    def pending(self, table: AnyTable) -> list[Ask[Person]]:
        assert isinstance(table, RulesetTable)
        found = {}
        for roll, doing, chooser in choices_owed(table):
            if chooser is doing.actor and chooser.scene == table.selected and not chooser.retired:
                text = f"{chooser.name} has a choice to make, on their sheet."
                button = Button("Choose…", "move.choose", (chooser.id, roll.id), "main")
                wanted = [Ping(access.players_of(table, chooser), text)]
                found[chooser.id] = Ask(f"choices {chooser.id}", chooser, wanted, [button])
        return list(found.values())

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Person]]) -> list[Ping]:
        known = [ask for ask in asks if not secrecy.any_hidden(ask.subject)]
        return super().opened(table, entry, known)


class FollowUps(AskKind[Person]):
    """Moves that an earlier one has led to, such as taking a blow. They have no deadline."""

    shows_deadline = False
    pings_the_mover = False

    def pending(self, table: AnyTable) -> list[Ask[Person]]:
        assert isinstance(table, RulesetTable)
        found = []
        for character in (each for each in table.characters if each.sheet.follow_ups):
            known = table.rules.moves
            waiting = [each.move for each in character.sheet.follow_ups if each.move in known]
            names = distinct(name for name in waiting if known[name].follows)
            if names and character.scene == table.selected and not character.retired:
                text = f"{character.name} can now {listed(names, most=3)}."
                wanted = [Ping(access.players_of(table, character), text)]
                button = Button(names[0], "move.card", (character.id, tag(names[0])))
                found.append(Ask(f"follow-ups {character.id}", character, wanted, [button]))
        return found

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Person]]) -> list[Ping]:
        known = [ask for ask in asks if not secrecy.any_hidden(ask.subject)]
        for ask in known:
            entry.offer(ask.buttons[0])
        return [ping for ask in known for ping in ask.wanted]


def buttons(table: RulesetTable, act: Act, character: Person) -> list[Button]:
    """For their sheet, since a roll's own card scrolls away, or has no room for these."""
    owed = [
        (roll, doing.side.move)
        for roll, doing, chooser in choices_owed(table)
        if chooser is character and act.may_repeat(roll.origin)
    ]
    names = [name for _roll, name in owed]
    found = []
    for roll, name in owed:
        number = f" #{groups.number_of(roll.id)}" if names.count(name) > 1 else ""
        found.append(Button(f"{name}{number}: choose…", "move.choose", (character.id, roll.id)))
    found += [
        Button(f"{side.move}: spend…", "move.spend", (character.id, roll.id))
        for roll in table.rolls
        for side in roll.sides
        if side.character == character.id
        and act.may_repeat(roll.origin)
        and changes.can_take_back(table, roll)
    ]
    waiting = distinct(each.move for each in character.sheet.follow_ups)
    found += [Button(f"{name}…", "move.card", (character.id, tag(name))) for name in waiting]
    return found[-3:]


def reactions(table: RulesetTable) -> list[Reaction]:
    found = []
    for roll in (each for each in table.rolls if each.waiting):
        first = moves.resumed(table, Act(), roll.sides[0])
        name = answer_name(table, roll)
        assert first.target is not None
        text = f"{first.target}: {name}, against {first.actor}'s {first.side.move}."
        label = f"{name}: {first.actor}" if owed_by(table, first.target)[1:] else name
        ping = Ping(access.players_of(table, first.target), text)
        is_gone = first.actor.retired or secrecy.any_hidden(first.actor, first.target)
        found.append(
            Reaction(
                roll.key,
                first.target,
                f"{first.target}'s {name}",
                [ping],
                [Button(f"{label}…", "move.card", (first.target.id, tag(name), roll.id), "main")],
                partial(_drop, table, roll),
                partial(_answer_for_them, table, roll),
                impossible=is_gone or game_of(table).is_out(table, first.target),
                ends_with_scene=True,
                before_turn=True,
                open_up=partial(_open_up, roll),
                plain=Plain(ping, partial(_answer_plainly, table, roll)),
                verb=name,
            )
        )
    for roll, doing, chooser in choices_owed(table):
        if chooser is not doing.actor:
            text = f"{chooser}: answer {doing.actor}'s {doing.side.move}."
            found.append(
                Reaction(
                    f"choice {roll.id}",
                    chooser,
                    f"{chooser}'s choice",
                    [Ping(access.players_of(table, chooser), text)],
                    [Button("Choose…", "move.choose", (chooser.id, roll.id), "main")],
                    partial(_drop, table, roll),
                    impossible=secrecy.any_hidden(doing.actor, chooser),
                    open_up=partial(_open_up, roll),
                )
            )
    return found


def lapse_with_their_encounters(table: RulesetTable) -> None:
    """Nothing more can be chosen or spent on their rolls. A cost that must be chosen stays owed."""
    running = [play.encounter.id for play in table.stowed.values() if play.encounter]
    for roll in table.rolls:
        if roll.encounter is None or roll.encounter in running:
            continue
        roll.before = None
        roll.after = {}
        for side in (each for each in roll.sides if each.picks):
            result = moves.choosing(moves.resumed(table, Act(), side))
            if not (result and result.required):
                side.picks = 0
    moves.tidy_up(table)


def _open_up(roll: OpenRoll) -> None:
    roll.origin = Origin(author=roll.origin.author)
    for side in roll.sides:
        side.why = ""
        side.picked = []


def _drop(table: RulesetTable, roll: OpenRoll, _act: Act) -> None:
    table.rolls = [each for each in table.rolls if each.id != roll.id]


def _answer_for_them(table: RulesetTable, roll: OpenRoll, act: Act) -> Entry:
    return moves.answer(table, act, roll, *_usual_answer(table, roll, ""))


def _answer_plainly(table: RulesetTable, roll: OpenRoll, act: Act, stat: str) -> Entry:
    actor, declared = _usual_answer(table, roll, stat)
    if cost := declaring.cost(table, declaring.rehearsed(table, act, actor, replace(declared))):
        raise RuleError(f"{declared.name} costs {listed(cost)}, so answer it by itself.")
    return moves.answer(table, act, roll, actor, declared)


def _usual_answer(table: RulesetTable, roll: OpenRoll, stat: str) -> tuple[Person, Declared]:
    """With that stat if the move can use it, and otherwise with their best."""
    actor = table.character(roll.sides[0].target or 0)
    name = answer_name(table, roll)
    stats = best_first(table, actor, table.rules.moves[name].stats)
    chosen = stat if stat in stats else next(iter(stats), None)
    declared = Declared(name, table.rules.moves[name], chosen, is_an_answer=True)
    declared.options = declaring.plainest(table, actor, declared)
    return actor, declared


def tell_of_next_moves(table: RulesetTable, entry: Entry) -> None:
    """Nobody was there to see that a defence by standing order has left them something to do."""
    known = {each.id: each for each in secrecy.in_the_open(table.characters)}
    for button in entry.buttons:
        if button.action == "move.card" and button.args[1:] and button.args[0] in known:
            character = known[int(button.args[0])]
            if character.owner is None and game_of(table).is_out(table, character):
                continue
            text = f"{character.name} can now {button.label}, with Move… on their sheet."
            entry.pings.append(Ping(access.players_of(table, character), text))


def answering_stats(table: RulesetTable) -> list[str] | None:
    """What a move can be answered with. None if no move is."""
    answers = [table.rules.moves[m.opposed] for m in table.rules.moves.values() if m.opposed]
    return distinct(stat for move in answers for stat in move.stats) if answers else None


def could_fall(table: RulesetTable, character: Person, stat: str) -> bool:
    """A file can make either end of a die the bad one, so both are tried on a copy."""

    def lowest(_sides: int, many: int) -> list[int]:
        return [1] * many

    def highest(sides: int, many: int) -> list[int]:
        return [sides] * many

    for dice in (lowest, highest):
        copy = table.model_copy(deep=True)
        twin = copy.character(character.id)
        try:
            for roll in owed_by(copy, twin):
                _answer_plainly(copy, roll, Act(dice=Cup(dice, dice)), stat)
        except RuleError:
            return True
        if game_of(copy).is_out(copy, twin):
            return True
    return False


def best_first(table: RulesetTable, actor: Person, stats: list[str]) -> list[str]:
    def worth(name: str) -> int:
        value = declaring.stat_value(table, actor, name)
        return value if isinstance(value, int) else 0

    return sorted(stats, key=worth, reverse=True)


def choose_card(table: RulesetTable, act: Act, who: int, number: int) -> Builder:
    chooser = access.acting(table, act, who)
    roll = find(table, act, number)
    owed = (d for each, d, theirs in choices_owed(table) if each is roll and theirs is chooser)
    if (doing := next(owed, None)) is None or (result := moves.choosing(doing)) is None:
        raise stale("There is nothing left to choose.")
    doing.act = with_dice_for(act, roll)
    side = doing.side
    card = Builder(act, joined(side.move, side.outcome), "move.choose", who, number)
    card.lines.append(f"{chooser.name} has {counted(side.picks, 'choice')} to make.")
    is_any_left = False
    for name, option in result.choose.items():
        if name not in side.chosen and effects.can_take(doing, option):
            is_any_left = True
            about = hint(doing, option)
            card.lines.append([bold(name), f" · {about}" if about else ""])
            card.offer(
                tag(name), name, partial(_choose, roll, doing, chooser, name, option), main=False
            )
    if chooser is doing.actor and not (result.required and is_any_left):
        card.offer(
            "none", "No more", partial(_choose, roll, doing, chooser, "", Option()), main=False
        )
    return card


def with_dice_for(act: Act, roll: OpenRoll) -> Act:
    return act if roll.origin.audience == "table" else replace(act, dice=act.dice.secretly())


def hint(doing: Doing, option: Option) -> str:
    costs = [f"costs {amount} {pool}" for pool, amount in effects.costs(doing, option).items()]
    bonus = effects.worth(doing, option.bonus)
    return joined(option.text, f"{bonus:+}" if bonus else "", *costs)


def _choose(roll: OpenRoll, doing: Doing, chooser: Person, name: str, option: Option) -> Entry:
    table = doing.table
    side = doing.side
    people = doing.concerned
    could_spend = changes.can_take_back(table, roll)
    before = changes.snapshots(table, people) if could_spend else {}
    watch = changes.Watch(table, doing.act, people)
    effects.take(doing, option, may_refuse=True)
    events.trigger(doing, people)
    side.chosen.append(name)
    side.picks = side.picks - 1 if name else 0
    # The other side of an opposed roll can still spend, which takes this choice back too.
    if could_spend and roll.sides[1:]:
        changes.extend(table, roll, before, people)
    else:
        roll.before = None
        roll.after = {}
    entry = entry_about(chooser, f"{chooser} · {side.move}: {name or 'nothing more'}")
    named = (each.id for each in (chooser, doing.actor, *doing.targets) if each.id)
    entry.about = list(dict.fromkeys(named))
    entry.keep_as_secret_as(roll.origin)
    entry.lines = [option.text] if option.text else []
    entry.events += [roll.key, f"choice {roll.id}"]
    watch.report(entry)
    entry.notes += doing.said
    again = [Button("Choose…", "move.choose", (chooser.id, roll.id), "main")] if side.picks else []
    entry.buttons = [*again, *doing.buttons][:2]
    moves.tidy_up(table)
    return entry


def conceal(table: RulesetTable, gone: set[int]) -> None:
    """Players keep the rolls that they saw, without what those hold of the GM's sheets."""
    table.drawn = {}  # It would show that someone hidden has drawn.
    kept = {each.id for each in table.characters if sheets.is_kept(table, each)}
    theirs = {each.id for each in table.characters if each.owner is None}
    table.rolls = [
        roll
        for roll in table.rolls
        if not any(gone & {side.character, side.target, *side.others} for side in roll.sides)
    ]
    for roll in table.rolls:
        if roll.before is None or not changes.can_take_back(table, roll):
            roll.before = None
        else:
            roll.before = {who: each for who, each in roll.before.items() if who not in theirs}
        roll.after = {}
        for side in roll.sides:
            if side.character in kept:
                side.parts = []
