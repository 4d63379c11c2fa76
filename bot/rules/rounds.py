"""Moving the order on after a move: telling the game of each turn, and beginning a round."""

from typing import Literal

from bot.rules import access, conditions, groups, secrecy, turns
from bot.rules.cards import POST, Button
from bot.rules.entry import Entry
from bot.rules.errors import stale
from bot.rules.game import game_of
from bot.rules.table import Act, AnyTable, Encounter, Seat


def settle(table: AnyTable, act: Act, entry: Entry) -> None:
    """Bring the order up to date. Any move can end a round, by harm or a leaving as by a turn."""
    if encounter := table.encounter:
        # What happens as a turn starts can end it, and so start the next.
        for _seat in encounter.seats:
            _end_turns(table, act, encounter, entry)
            if turns.waiting(table):
                encounter.narration = "none"
            elif turns.able(table) and not _is_held(table, encounter):
                _next_round(table, act, encounter, entry)
            if not _start_turns(table, act, encounter, entry):
                break
        for seat in turns.up(table):
            seat.pinged = True


def _end_turns(table: AnyTable, act: Act, encounter: Encounter, entry: Entry) -> None:
    left = {
        each.character: seat for seat in turns.waiting(table) for each in groups.seats(table, seat)
    }
    for seat in encounter.seats:
        if leader := left.get(seat.character):
            if seat is not leader:
                turns.hand_on_the_ask(table, seat, leader)
            if seat.claimed and seat is not leader:
                # The one who took a group's turn is down, and the next carries it on.
                leader.claimed = seat.claimed
                leader.held = seat.held
                seat.claimed = None
                seat.held = False
            # The GM has given them their turn back, or they have come back to take it.
            if seat.event == "ended":
                seat.event = "none"
            continue
        # Whoever comes back waits their place again, instead of unseating the actor.
        seat.claimed = None
        seat.held = False
        seat.pinged = False
        if seat.acted and seat.event == "none":
            _tell(table, act, seat, "started", entry)
        if seat.event == "started":
            _tell(table, act, seat, "ended", entry)


def _start_turns(table: AnyTable, act: Act, encounter: Encounter, entry: Entry) -> bool:
    floor = turns.acting_now(table)
    going = [seat for seat in encounter.seats if seat.claimed or seat is floor]
    begun = [s for seat in going for s in groups.seats(table, seat) if s.event == "none"]
    for seat in begun:
        _tell(table, act, seat, "started", entry)
    return bool(begun)


def _tell(
    table: AnyTable, act: Act, seat: Seat, event: Literal["started", "ended"], entry: Entry
) -> None:
    game = game_of(table)
    character = table.character(seat.character)
    seat.event = event
    told = Entry(headline="")
    (game.turn_started if event == "started" else game.turn_ended)(table, act, character, told)
    if event == "ended":
        conditions.turn_ended(character, told, entry)
    # Taking a turn is nothing to undo, unless something came of it.
    entry.undoable |= entry.minor and told != Entry(headline="")
    if secrecy.any_hidden(character):
        entry.secrets += [*told.body(for_gm=False), *told.secrets]
    elif told != Entry(headline=""):
        # What befalls a visible character is everyone's news, even after a secret move.
        entry.make_public(f"The {game.gm} moves play on")
        entry.minor = False
        entry.quiet = False
        entry.preparation = False
        entry.aside = entry.aside or entry.instead
        entry.instead = None
        entry.add_milestone(told.milestone)
        entry.changes += told.changes
        entry.notes += [*told.lines, *told.notes]
        entry.secrets += told.secrets
        entry.pings += told.pings
        entry.buttons += told.buttons


def _is_held(table: AnyTable, encounter: Encounter) -> bool:
    """A round's end waits for the answers that belong to it, and then for the GM's narration."""
    for reaction in game_of(table).reactions(table):
        if reaction.holds_round and not (reaction.impossible or reaction.character.retired):
            return True
    present = [user for user in table.gms if user not in table.away]
    if table.settings.narrate_rounds == "off" or encounter.narration == "given" or not present:
        return False
    encounter.narration = "awaited"
    return True


def narration_buttons(table: AnyTable) -> list[Button]:
    encounter = table.encounter
    if encounter is None or encounter.narration == "none":
        return []
    return [
        POST,
        Button(f"Next {game_of(table).round}", "turn.next", (encounter.id, encounter.round)),
    ]


def next_round(table: AnyTable, act: Act, encounter: int, round_number: int) -> Entry:
    """Without narrating."""
    access.require_gm(table, act, f"begin the next {game_of(table).round}")
    now = table.encounter
    if now is None or (now.id, now.round) != (encounter, round_number) or now.narration == "none":
        raise stale("Play has moved on.")
    now.narration = "given"
    return Entry(headline="Play moves on", minor=True, quiet=True)


def _next_round(table: AnyTable, act: Act, encounter: Encounter, entry: Entry) -> None:
    # A new round is everyone's news, even when a secret move brought it on.
    entry.make_public(f"The {game_of(table).gm} moves play on")
    conditions.round_ended(table, entry)
    encounter.round += 1
    entry.undoable |= encounter.narration == "given"
    encounter.last_call = False
    encounter.narration = "none"
    for seat in encounter.seats:
        seat.acted = False
        seat.pinged = False
        seat.posted = False
        seat.moved = False
        seat.wrote = False
        seat.overdue = False
        seat.event = "none"
    entry.notes.append(f"{turns.round_name(table).capitalize()} begins.")
    entry.fresh_board = True
    entry.preparation = False
    game_of(table).round_started(table, act, entry)
