"""A player's side of a called roll: the game's own card, and what becomes of its entry."""

from dataclasses import replace
from functools import partial

from bot.features.calls import calling, state
from bot.features.calls.state import Call
from bot.rules import access, asks, reactions, references, rolls, turns
from bot.rules.blocks import Quote
from bot.rules.builder import Builder
from bot.rules.cards import Card
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.handles import Called
from bot.rules.names import exact
from bot.rules.record import Sealed
from bot.rules.references import Kind, Written
from bot.rules.table import Act, AnyCharacter, AnyTable, Viewer

ACTION = "call.roll"


def card(table: AnyTable, act: Viewer, call_id: int) -> Card:
    """For whoever has tapped Roll."""
    for character in state.yet_to_roll(table, state.find(table, call_id)):
        if access.plays(table, act, character):
            return build(table, act, character.id, call_id).card()
    raise RuleError("That call isn't waiting for a character of yours.")


def build(table: AnyTable, act: Act, who: int, call_id: int) -> Builder:
    call = state.find(table, call_id)
    character = access.acting(table, act, who)
    if who not in call.waiting or not asks.is_here(table, act, call.key):
        raise stale(f"That call isn't waiting for {character.name} here.")
    if call.sealed:
        act = replace(act, dice=act.dice.secretly())
    what = act.quote(call.what)
    game = game_of(table)
    built = None
    if not (call.is_dice and what):
        called = Called(
            exact(what, game.call_names(table, character)) or "",
            call.difficulty,
            sealed=call.sealed,
            is_from_before=call.encounter != (table.encounter.id if table.encounter else None),
        )
        built = game.called_card(table, act, character, called)
        if built and what and not called.what:
            built.lines.insert(0, f"{character.name} has no {what}. Pick what to roll instead.")
    built = built or _dice(table, act, character, what, call.difficulty)
    if why := act.quote(call.why):
        built.lines.insert(0, Quote(words=why))
    if not call.sealed and built.turn_move is None:
        built.offer_post_with_main(table, character)
    older = references.found(table, Kind.WRITTEN) if call.sealed else []
    seat = turns.turn_seat(table, character)
    had_moved = bool(seat and seat.moved)

    def answered(entry: Entry) -> Entry:
        if seat:
            seat.moved = had_moved  # A called roll is no part of their turn.
        return _answered(table, act, call, character, older, entry)

    built.adopt(ACTION, who, call_id, then=answered)
    built.footer = f"Only you and the {game.gm} will see it." if call.sealed else ""
    return built


def _dice(
    table: AnyTable, act: Act, character: AnyCharacter, dice: str, difficulty: int | None
) -> Builder:
    if not dice:
        raise RuleError("That was asked in a private place. Answer it there; /inbox links to it.")
    act = replace(act, macros={})  # The GM's words mustn't mean something else for this user.
    roll = dice if difficulty is None else f"{dice} >= {difficulty}"
    built = Builder(act, character.name, ACTION)
    if chance := rolls.chance_of(rolls.read_for(table, act, character, roll)):
        built.odds(roll, chance)
    else:
        built.lines.append(roll)
    built.offer("roll", "Roll", partial(rolls.at_table, table, act, roll, who=character.id))
    return built


def _answered(
    table: AnyTable, act: Act, call: Call, roller: AnyCharacter, older: list[Written], entry: Entry
) -> Entry:
    call.waiting.remove(roller.id)
    call.answers[act.number] = entry.tone
    entry.notes = [each for each in entry.notes if each != turns.OUT_OF_TURN]
    entry.buttons = [
        each for each in entry.buttons if each.action not in (turns.DONE, "roll.logged")
    ]
    if call.sealed:
        entry = _sealed(table, act, roller, older, entry)
    calling.gather(table, entry, call)
    return entry


def _sealed(
    table: AnyTable, act: Act, roller: AnyCharacter, older: list[Written], rolled: Entry
) -> Entry:
    if any(each.key not in table.asked for each in reactions.pending(table)):
        raise RuleError("This roll is secret, so pick nothing that others must answer or approve.")
    # A game may keep a roll, so that it can be amended or spent on.
    known = {id(each) for each in older}
    for kept in references.found(table, Kind.WRITTEN):
        if id(kept) not in known and kept.origin.author == act.user:
            kept.origin = act.origin(secret=True, own=True)
    game_of(table).seal_latest_roll(table)
    entry = entry_about(roller, f"{roller} has rolled")
    record = rolled.record()
    entry.sealed = Sealed(secrecy="gm", roller=act.user, entry=record.without_secrets())
    entry.aside = rolls.sealed_card(record)
    entry.secrets = rolled.secrets
    entry.earned = rolled.earned
    return entry
