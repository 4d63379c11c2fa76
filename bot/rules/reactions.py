"""Things that wait for a player's answer: a defence, an open check, an opposed roll.

A game stores each in its own way, lists it in `Game.reactions`, and removes it once answered.
All the rest is done here: the ping, the board, the reminder, the deadline and the lapse.
"""

from dataclasses import replace

from bot.rules import scenes, turns
from bot.rules.blocks import Line, moment
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.handles import Reaction
from bot.rules.table import HOME, HOUR, Act, AnyTable

_NUDGE = "nudge "
"""Starts the key of a reminder's timer. A deadline's timer has the reaction's own key."""
_TOO_SHORT_TO_REMIND = 12


def pending(table: AnyTable) -> list[Reaction]:
    """In the selected scene."""
    return [r for r in game_of(table).reactions(table) if not scenes.asked_elsewhere(table, r.key)]


def seen_from(table: AnyTable, act: Act) -> list[Reaction]:
    """Leaving out those that were asked in some other, private place."""
    hidden = {k for k, at in table.announced.items() if at.private and at.channel != act.channel}
    return [each for each in pending(table) if each.key not in hidden]


def settle(table: AnyTable, act: Act, entry: Entry) -> None:
    """After any move: announce the new ones, and tidy up after those that are over."""
    waiting = {each.key for each in pending(table)} if entry.outcome else table.announced.keys()
    for key in table.announced.keys() - waiting:
        if (at := table.announced[key]).private and at.channel not in (HOME, act.channel):
            raise RuleError(
                "That was asked in a private place. Answer it there; /inbox links to it."
            )
    for reaction in pending(table):
        if reaction.impossible or reaction.character.retired:
            lapse(act, entry, reaction)
        elif reaction.key not in table.announced:
            start(table, act, entry, reaction)
            if not reaction.character.hidden or entry.audience != "table":
                entry.buttons[:0] = [b for b in _spare(reaction) if b not in entry.buttons]
    forget_settled(table)


def start(table: AnyTable, act: Act, entry: Entry, reaction: Reaction) -> None:
    """Ping those who are asked, and start the clock. `settle` does this for any new reaction."""
    place = turns.place(table) if turns.seat_of(table, reaction.character) else act.place
    table.announced[reaction.key] = place
    schedule(table, act, reaction)
    if not reaction.character.hidden:
        channel = None if place.channel == act.channel else place.channel
        entry.pings += [replace(ask, channel=channel) for ask in reaction.asks]
        entry.questions.append(reaction.key)
        if reaction.key in table.timers:
            entry.waiting.append(status(table, reaction))


def schedule(table: AnyTable, act: Act, reaction: Reaction) -> None:
    _clear_timers(table, reaction.key)
    hours = table.settings.reaction_deadline
    place = table.announced.get(reaction.key, act.place)
    if hours and reaction.drop:
        table.timers[reaction.key] = place.timer(act.now + hours * HOUR)
    if hours > _TOO_SHORT_TO_REMIND and table.settings.remind_after:
        table.timers[_NUDGE + reaction.key] = place.timer(act.now + hours * HOUR // 2)


def lapse(act: Act, entry: Entry, reaction: Reaction) -> None:
    if reaction.drop:
        reaction.drop(act)
        entry.note(f"{reaction.title} lapses.", secret=reaction.character.hidden)


def end_scene(table: AnyTable, act: Act, entry: Entry) -> None:
    for reaction in pending(table):
        if reaction.ends_with_scene:
            lapse(act, entry, reaction)


def forget_settled(table: AnyTable) -> None:
    waiting = {reaction.key for reaction in pending(table)} if table.announced else set()
    for key in set(table.announced) - waiting:
        del table.announced[key]
        _clear_timers(table, key)


def status(table: AnyTable, reaction: Reaction) -> Line:
    deadline = table.timers.get(reaction.key)
    if deadline is None:
        return f"⏳ {reaction.title} is waiting."
    end = "rolls by itself" if reaction.roll else "lapses"
    return [f"⏳ {reaction.title} {end} ", moment(deadline.due), "."]


def owns_timer(table: AnyTable, key: str) -> bool:
    return key.removeprefix(_NUDGE) in table.announced


def fire(table: AnyTable, act: Act, key: str) -> Entry:
    reaction = {each.key: each for each in pending(table)}[key.removeprefix(_NUDGE)]
    if key.startswith(_NUDGE):
        return _remind(table, act, reaction)
    if reaction.roll:
        entry = reaction.roll(act)
        entry.notes.insert(0, "Rolled at its deadline.")
    else:
        entry = entry_about(reaction.character, "Time ran out")
        lapse(act, entry, reaction)
    return entry


def _remind(table: AnyTable, act: Act, reaction: Reaction) -> Entry:
    """All that are due in the same place, as a mob's attacks are, share one message."""
    due = [reaction]
    if not reaction.character.hidden:
        for other in pending(table):
            timer = table.timers.get(_NUDGE + other.key)
            same_place = table.announced.get(other.key) == table.announced[reaction.key]
            if timer and timer.due <= act.now and same_place and not other.character.hidden:
                del table.timers[_NUDGE + other.key]
                due.append(other)
    entry = entry_about(reaction.character, "A reminder")
    entry.minor = True
    entry.undoable = False
    texts: dict[tuple[int, ...], str] = {}
    for each in due:
        # Counted from the reminder, so that downtime never swallows the warning.
        if deadline := table.timers.get(each.key):
            deadline.due = max(deadline.due, act.now + table.settings.reaction_deadline * HOUR // 2)
        if (line := status(table, each)) not in entry.lines:
            entry.lines.append(line)
        entry.buttons += _spare(each)
        entry.questions.append(each.key)
        for ask in each.asks:
            if users := tuple(user for user in ask.users if user not in table.away):
                vague = each.character.hidden or users in texts
                texts[users] = "Something waits in your /inbox." if vague else ask.text
    entry.pings = [Ping(users, text) for users, text in texts.items()]
    return entry


def _spare(reaction: Reaction) -> list[Button]:
    """One action can ask several people, and the board has every answer."""
    return [replace(button, spare=True) for button in reaction.buttons]


def _clear_timers(table: AnyTable, key: str) -> None:
    table.timers.pop(key, None)
    table.timers.pop(_NUDGE + key, None)
