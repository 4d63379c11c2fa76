"""Things that wait for a player's answer: a defence, an open check, an opposed roll.

A game stores each in its own way, lists it in `Game.reactions`, and removes it once answered.
Here they become asks, which gives them the ping, the reminder, the deadline and the lapse.
"""

from dataclasses import replace

from bot.rules import asks, secrecy, turns
from bot.rules.asks import Ask, AskKind
from bot.rules.blocks import Line, moment
from bot.rules.cards import ORDERS, Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.game import game_of
from bot.rules.handles import Reaction
from bot.rules.table import Act, AnyTable, Patience

_TOO_SHORT_TO_REMIND = 12


class Reactions(AskKind[Reaction]):
    is_an_event = True

    def pending(self, table: AnyTable) -> list[Ask[Reaction]]:
        return [_as_ask(table, each) for each in pending(table)]

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Reaction]]) -> list[Ping]:
        known = [ask for ask in asks if not secrecy.any_hidden(ask.subject.character)]
        entry.buttons += _buttons(table, known if entry.audience == "table" else asks)
        return [ping for ask in known for ping in ask.wanted]

    def status(self, table: AnyTable, ask: Ask[Reaction], due: int) -> Line:
        if secrecy.any_hidden(ask.subject.character):
            return super().status(table, ask, due)
        return status(table, ask.subject)

    def open_up(self, table: AnyTable, ask: Ask[Reaction]) -> None:
        if ask.subject.open_up:
            ask.subject.open_up()

    def reminded_together(self, one: Ask[Reaction], other: Ask[Reaction]) -> bool:
        """As a mob's attacks are."""
        return not secrecy.any_hidden(one.subject.character, other.subject.character)

    def reminder(self, table: AnyTable, asks: list[Ask[Reaction]]) -> Entry:
        entry = entry_about(asks[0].subject.character, "A reminder")
        texts: dict[tuple[int, ...], str] = {}
        for ask in asks:
            for ping in ask.wanted:
                if users := tuple(user for user in ping.users if user not in table.away):
                    if entry.audience != "table":
                        texts[users] = "Something waits in your /inbox."
                    else:
                        texts[users] = (
                            "Several things wait on you." if users in texts else ping.text
                        )
        entry.pings = [Ping(users, f"A reminder: {text}") for users, text in texts.items()]
        entry.buttons = _buttons(table, asks) if entry.audience == "table" else []
        return entry

    def time_up(self, table: AnyTable, act: Act, asks: list[Ask[Reaction]]) -> Entry:
        reaction = asks[0].subject
        if reaction.roll:
            entry = reaction.roll(act)
            entry.notes.insert(0, "Rolled at its deadline.")
        else:
            entry = entry_about(reaction.character, "Time ran out")
            entry.events.append(reaction.key)
            lapse(act, entry, reaction)
        return entry


KIND = Reactions()


def pending(table: AnyTable) -> list[Reaction]:
    """In the selected scene."""
    listed = game_of(table).reactions(table)
    return [each for each in listed if not asks.is_elsewhere(table, each.key)]


def seen_from(table: AnyTable, act: Act) -> list[Reaction]:
    """Leaving out those that were asked in some other, private place."""
    return [each for each in pending(table) if asks.is_here(table, act, each.key)]


def start(table: AnyTable, act: Act, entry: Entry, reaction: Reaction) -> None:
    """Ping those who are asked, and start the clock. A new reaction gets this unasked."""
    asks.start(table, act, entry, KIND, _as_ask(table, reaction))


def lapse(act: Act, entry: Entry, reaction: Reaction) -> None:
    if reaction.drop:
        reaction.drop(act)
        entry.note(f"{reaction.title} lapses.", secret=secrecy.any_hidden(reaction.character))


def lapse_impossible(table: AnyTable, act: Act, entry: Entry) -> None:
    for reaction in pending(table):
        if reaction.impossible or reaction.character.retired:
            lapse(act, entry, reaction)


def end_scene(table: AnyTable, act: Act, entry: Entry) -> None:
    for reaction in pending(table):
        if reaction.ends_with_scene:
            lapse(act, entry, reaction)


def status(table: AnyTable, reaction: Reaction) -> Line:
    due = asks.deadline(table, reaction.key)
    if due is None:
        return f"⏳ {reaction.title} is waiting."
    end = "rolls by itself" if reaction.roll else "lapses"
    return [f"⏳ {reaction.title} {end} ", moment(due), "."]


def patience(table: AnyTable, *, lapses: bool = True) -> Patience:
    hours = table.settings.reaction_deadline
    reminded = hours > _TOO_SHORT_TO_REMIND and table.settings.remind_after
    return Patience(remind=hours // 2 if reminded else 0, limit=hours if lapses else 0)


def _as_ask(table: AnyTable, reaction: Reaction) -> Ask[Reaction]:
    waits = patience(table, lapses=bool(reaction.drop) and reaction.has_deadline)
    # One action can ask several people, and the board has every answer.
    buttons = [replace(button, spare=True) for button in reaction.buttons]
    place = turns.place(table) if turns.seat_of(table, reaction.character) else None
    return Ask(reaction.key, reaction, reaction.asks, buttons, waits, place, stays_private=True)


def answer_button(verb: str) -> Button:
    """It opens all that waits on whoever taps it."""
    return Button(verb, "react", style="main")


def _buttons(table: AnyTable, asks: list[Ask[Reaction]]) -> list[Button]:
    """A reaction's own, unless several wait that one button can answer."""
    users = {user for ask in asks for user in ask.users}
    keys = {ask.key for ask in asks}
    alike = [
        each
        for each in pending(table)
        if each.verb
        and not secrecy.any_hidden(each.character)
        and (each.key in keys or users & set(each.asks[0].users))
    ]
    buttons: list[Button] = []
    for ask in asks:
        is_one_of_many = ask.subject.verb and alike[1:]
        buttons += [answer_button(ask.subject.verb)] if is_one_of_many else ask.buttons
    if any(ask.subject.plain for ask in asks):
        buttons.append(ORDERS)
    return list(dict.fromkeys(buttons))
