"""Which orders answer an ask, and their moves."""

from functools import partial

from bot.features.away import absence
from bot.features.orders import plans, state
from bot.features.orders.state import Book, Orders, Plan, Slot
from bot.features.reactions import answering
from bot.rules import access, asks, reactions, turns
from bot.rules.asks import Ask, StandingOrder
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.handles import Reaction
from bot.rules.table import Act, AnyCharacter, AnyTable, Seat


def for_a_reaction(table: AnyTable, reaction: Reaction) -> list[StandingOrder]:
    plain = reaction.plain
    if plain is None or reaction.impossible:
        return []
    if reaction.verb:
        orders = _reacting(table, reaction.character)
        if orders is None or orders.origin.author is None:
            return []
        move = partial(_react, who=reaction.character.id, way=orders.way)
        return [StandingOrder(orders.origin.author, plain.answers, move)]
    # Several people are asked, and each answers for themselves.
    let_pass = partial(_answer, keys=[reaction.key])
    return [
        StandingOrder(user, Ping((user,), plain.answers.text), let_pass)
        for user in plain.answers.users
        if _lets_it_pass(table, user)
    ]


def for_a_turn(table: AnyTable, ask: Ask[Seat], slot: Slot) -> list[StandingOrder]:
    seat = ask.subject
    character = table.character(seat.character)
    encounter = turns.running(table)
    if seat.held or seat.claimed or (slot == "silent" and (seat.has_played or seat.wrote)):
        return []
    for orders in state.in_force(table, character):
        plan = orders.plan(slot)
        user = orders.origin.author
        if not (plan and user) or plan.lapsed or plan.encounter != encounter.id:
            continue
        if slot == "silent":
            return [StandingOrder(user, ask.wanted[0], partial(_stand_in, who=character.id))]
        if plan.round == encounter.round and _is_clear_to_act(table, character):
            move = partial(_take_turn, who=character.id)
            failed = partial(_lapse, user=user, who=character.id)
            return [StandingOrder(user, ask.wanted[0], move, failed)]
    return []


def drop_the_outdated(table: AnyTable) -> None:
    """A plan is for one turn of one encounter. Its post is kept, since someone wrote it."""
    running = {
        play.encounter.id: play.encounter for play in table.stowed.values() if play.encounter
    }
    for orders in Book.of(table).orders:
        if orders.silent and orders.silent.encounter not in running:
            orders.silent = None
        plan = orders.next
        if plan is None:
            continue
        encounter = running.get(plan.encounter)
        if encounter is None or encounter.round > plan.round:
            plan.lapsed = True
            orders.next = plan if plan.post else None


def drop_the_sent(table: AnyTable, act: Act, entry: Entry) -> None:
    """An unplayed post needs no keeping once its writer has posted those same words."""
    for orders in Book.of(table).orders if entry.speech else ():
        plan = orders.next
        is_theirs = orders.origin.author == act.user
        if is_theirs and plan and plan.lapsed and entry.speech and plan.post == entry.speech.text:
            orders.next = None


def unplayed_this_turn(table: AnyTable, act: Act, character: AnyCharacter) -> Plan | None:
    plan = state.unplayed(table, act, character)
    encounter = table.encounter
    if plan is None or encounter is None:
        return None
    return plan if (plan.encounter, plan.round) == (encounter.id, encounter.round) else None


def _reacting(table: AnyTable, character: AnyCharacter) -> Orders | None:
    """Their orders, if those say not to ask about what waits on them now."""
    orders = next((each for each in state.in_force(table, character) if each.react), None)
    if orders is None or orders.react == "ask":
        return None
    is_risky = orders.react == "risky" and game_of(table).could_fall(table, character, orders.way)
    return None if is_risky else orders


def _lets_it_pass(table: AnyTable, user: int) -> bool:
    character = access.active(table, user)
    orders = state.of_user(table, user, character if character and character.owner else None)
    return orders is not None and orders.react == "plain"


def _is_clear_to_act(table: AnyTable, character: AnyCharacter) -> bool:
    try:
        turns.free_to_act(table, character)
    except RuleError:
        return False
    group = turns.fellows(table, character)
    owed = [r for r in reactions.pending(table) if r.before_turn and r.character in group]
    is_in_person = any(r.key in table.asked and table.asked[r.key].in_person for r in owed)
    are_ordered = all(for_a_reaction(table, each) for each in owed)
    return not turns.running(table).ending and are_ordered and not is_in_person


def _react(table: AnyTable, act: Act, who: int, way: str) -> Entry:
    character = access.acting(table, act, who)
    keys = [
        each.key
        for each in reactions.pending(table)
        if each.verb and each.character is character and _is_asked_here(table, act, each.key)
    ]
    return _answer(table, act, keys[: answering.AT_ONCE], way)


def _is_asked_here(table: AnyTable, act: Act, key: str) -> bool:
    """And so its answer tells no other place anything."""
    asked = table.asked.get(key)
    if asked is None or asked.in_person:
        return False
    return asks.is_here(table, act, key) and asked.place.private <= act.private


def _answer(table: AnyTable, act: Act, keys: list[str], way: str = "") -> Entry:
    entry = answering.answer_all(table, act, keys, way)
    entry.by_order = True
    return entry


def _take_turn(table: AnyTable, act: Act, who: int) -> Entry:
    character = access.acting(table, act, who)
    orders = state.of_user(table, act.user, character)
    if orders is None or orders.next is None:
        raise stale("That turn is no longer prepared.")
    entry = plans.play(table, act, character, orders.next)
    orders.next = None
    return entry


def _stand_in(table: AnyTable, act: Act, who: int) -> Entry:
    """It is still a missed turn, so someone who has gone isn't played for ever."""
    character = access.acting(table, act, who)
    orders = state.of_user(table, act.user, character)
    if orders is None or orders.silent is None:
        raise stale("That order has been cancelled.")
    encounter = turns.running(table)
    passed = encounter.passed
    entry = plans.play(table, act, character, orders.silent)
    seat = turns.turn_seat(table, character)
    if seat and seat in turns.up(table) and not seat.held:
        turns.end_with(table, character, entry, whole_group=True)
    encounter.passed = passed + 1
    absence.count_missed(table, act, entry, [character])
    return entry


def _lapse(table: AnyTable, user: int, who: int) -> None:
    orders = state.of_user(table, user, table.character(who))
    if orders and orders.next:
        orders.next.lapsed = True
