"""What an encounter waits for: each open turn, whoever has the floor, and the GM's narration."""

from dataclasses import replace
from itertools import product

from bot.features.away import absence
from bot.rules import access, asks, groups, rounds, turns
from bot.rules.asks import Ask, AskKind
from bot.rules.cards import ORDERS, Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.game import game_of
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable, Encounter, Patience, Seat
from bot.rules.text import listed
from bot.rules.turns import TAKE_TURN, done_button

IDLE_ROUNDS = 3
"""After this many rounds in which nobody acts, the table is left in peace until someone does."""


class Turns(AskKind[Seat]):
    shows_deadline = False
    passed_together = True

    def pending(self, table: AnyTable) -> list[Ask[Seat]]:
        encounter = table.encounter
        if encounter is None:
            return []
        patience = Patience(remind=table.settings.remind_after, limit=table.settings.pass_after)
        if encounter.passed and encounter.passed >= IDLE_ROUNDS * len(turns.able(table)):
            patience = Patience()
        found = []
        for seat in turns.up(table):
            character = table.character(seat.character)
            whose = groups.label(turns.fellows(table, character))
            users = () if seat.held else access.players_of(table, character)
            ask = Ask(
                turns.ask_key(encounter, seat),
                seat,
                [Ping(users, f"{whose}'s turn, {turns.round_name(table)}")],
                # A turn that is being played isn't passed.
                patience=Patience() if seat.claimed or seat.overdue else patience,
                place=turns.place(table),
            )
            found.append(ask)
        return found

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Seat]]) -> list[Ping]:
        seats = [ask.subject for ask in asks]
        text = "your turn is open"
        if game_of(table).order.single and turns.is_named(table, seats[0]):
            text = f"{turns.name_of(table, seats[0])} is up"
        return [_call(table, entry, seats, f"{turns.round_name(table).capitalize()}: {text}.")]

    def reminded_together(self, one: Ask[Seat], other: Ask[Seat]) -> bool:
        return True

    def reminder(self, table: AnyTable, asks: list[Ask[Seat]]) -> Entry:
        encounter = turns.running(table)
        seats = [ask.subject for ask in asks]
        texts: dict[int, str] = {}
        for seat in seats:
            text = "A reminder: it is your turn."
            if seat.posted:
                text = "You have posted. Is your turn done?"
            elif seat.moved:
                text = "You have made a move. Is your turn done?"
            elif seat.wrote:
                text = "You have written. Was that your turn?"
            texts |= dict.fromkeys(access.players_of(table, table.character(seat.character)), text)
        entry = Entry(headline=f"Waiting on {_names(table, seats)}")
        entry.lines.append(f"{encounter.name} · {turns.round_name(table)}")
        for text in dict.fromkeys(texts.values()):
            entry.pings.append(Ping(tuple(user for user in texts if texts[user] == text), text))
        label = "Done" if any(seat.has_played or seat.wrote for seat in seats) else "Pass"
        entry.buttons = [
            turns.TAKE_TURN,
            Button(label, "turn.pass", (encounter.id, encounter.round)),
            ORDERS,
        ]
        return entry

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[Seat]]) -> Entry:
        seats = [ask.subject for ask in asks if not ask.subject.wrote]
        writers = [ask.subject for ask in asks if ask.subject.wrote]
        entry = self._pass(table, act, seats) if seats else Entry(headline="Time is up", minor=True)
        for seat in writers:
            seat.overdue = True
            entry.buttons.append(done_button(table, seat, named=True))
        if writers:
            entry.lines.append(f"{_names(table, writers)} wrote something, and still has the turn.")
            entry.pings.append(Ping(tuple(table.gms), "Wait for them, or move on?"))
        return entry

    def _pass(self, table: AnyTable, act: Act, seats: list[Seat]) -> Entry:
        encounter = turns.running(table)
        silent = [seat for seat in seats if not seat.has_played]
        passed = encounter.passed
        for seat in seats:
            turns.finish(table, seat)
        for seat, feature in product(silent, features()):
            feature.turn_cancelled(table, table.character(seat.character))
        encounter.passed = passed + len(silent)
        encounter.last_actor = None
        if not silent:
            entry = Entry(headline=f"Done: {_names(table, seats)}")
            what = "post" if all(seat.posted for seat in seats) else "move"
            entry.lines.append(f"Their {what} was their turn.")
            return entry
        entry = Entry(headline=f"Passed: {_names(table, silent)}")
        entry.lines.append("Time ran out, so this turn is missed.")
        absence.count_missed(table, act, entry, [table.character(s.character) for s in silent])
        return entry


class Floor(AskKind[Seat]):
    """Someone who has taken a turn and gone quiet gives way to the others after an hour."""

    def pending(self, table: AnyTable) -> list[Ask[Seat]]:
        seat = turns.current(table)
        if seat is None:
            return []
        return [Ask(turns.FLOOR, seat, [], patience=Patience(limit=1), place=turns.place(table))]

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[Seat]]) -> Entry:
        seat = asks[0].subject
        seat.claimed = None
        character = table.character(seat.character)
        entry = entry_about(character, f"{character} steps back")
        entry.lines.append("An hour has passed, so others may go. The turn isn't lost.")
        entry.offer(done_button(table, seat, named=True) if seat.posted else TAKE_TURN)
        entry.minor = True
        entry.undoable = False
        return entry


class Narration(AskKind[Encounter]):
    shows_deadline = False

    def pending(self, table: AnyTable) -> list[Ask[Encounter]]:
        encounter = table.encounter
        if encounter is None or encounter.narration == "none":
            return []
        ask = Ask(
            f"narrate {encounter.round}",
            encounter,
            [Ping(tuple(table.gms), f"Your narration of {turns.round_name(table)}")],
            patience=Patience(remind=table.settings.remind_after),
            place=turns.place(table),
        )
        return [ask]

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Encounter]]) -> list[Ping]:
        entry.buttons += [replace(button, spare=True) for button in rounds.narration_buttons(table)]
        present = tuple(user for user in table.gms if user not in table.away)
        text = f"{turns.round_name(table).capitalize()} is over. Post to begin the next."
        return [Ping(present, text)]

    def reminder(self, table: AnyTable, asks: list[Ask[Encounter]]) -> Entry:
        game = game_of(table)
        entry = Entry(headline=f"Waiting on the {game.gm}", buttons=rounds.narration_buttons(table))
        text = f"A reminder: the next {game.round} waits for your post."
        entry.pings.append(Ping(tuple(table.gms), text))
        return entry


def call_the_last(table: AnyTable, act: Act, entry: Entry) -> None:
    """Where several can go at once, tell the only one who is left that the round waits on them."""
    encounter = table.encounter
    if encounter is None or encounter.last_call or game_of(table).order.single:
        return
    left = turns.waiting(table)
    if len(left) != 1:
        return
    encounter.last_call = True
    # One whose turn has only now opened is about to be told that instead.
    key = turns.ask_key(encounter, left[0])
    if left[0].claimed is not None or key not in table.asked:
        return
    kind, ask = asks.pending(table).get(key, (None, None))
    if kind and ask and not asks.standing_orders(table, ask):
        message = Entry(headline="")
        ping = _call(table, message, left, f"You are the last to act in {turns.round_name(table)}.")
        (ping,) = asks.in_a_message(table, kind, [ask], [ping], message.buttons)
        entry.pings.append(asks.ping_in(turns.place(table), act, ping))


def _call(table: AnyTable, entry: Entry, seats: list[Seat], text: str) -> Ping:
    characters = [table.character(seat.character) for seat in seats]
    entry.buttons += [_take_button(table, seats), ORDERS]
    users = [user for each in characters for user in access.players_of(table, each)]
    return Ping(tuple(dict.fromkeys(users)), text)


def _take_button(table: AnyTable, seats: list[Seat]) -> Button:
    """Named, so that whoever has just acted doesn't take it for their own."""
    button = TAKE_TURN
    if len(seats) > 1:
        return button
    button = replace(button, label=f"{button.label}: {turns.name_of(table, seats[0])}")
    character = table.character(seats[0].character)
    if character.owner is None and turns.is_named(table, seats[0]):
        # A GM would otherwise be asked which of theirs acts.
        return replace(button, args=(character.id,))
    return button


def _names(table: AnyTable, seats: list[Seat]) -> str:
    return listed(turns.names_of(table, seats))
