"""What follows every move, and what happens when a timer falls due."""

from bot.features.encounter import endings
from bot.features.time import away, reminders
from bot.rules import reactions, turns
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.table import HOUR, Act, AnyTable


def after_move(table: AnyTable, act: Act, entry: Entry) -> None:
    game_of(table).after_move(table, act, entry)
    reactions.settle(table, act, entry)
    endings.propose(table, entry)
    turns.settle(table, act, entry)
    # A turn's events can themselves ask for a reaction, or settle one.
    reactions.settle(table, act, entry)
    reminders.schedule(table, act)


def open_questions(table: AnyTable) -> frozenset[str]:
    """The key of everything that a posted card may be asking. See `Entry.questions`."""
    keys = set(table.announced)
    if encounter := table.encounter:
        keys |= {
            reminders.question(table, s) for s in encounter.seats if s.reminded and not s.acted
        }
        keys |= {endings.QUESTION} if encounter.ending else set()
    return frozenset(keys)


def next_timer(table: AnyTable) -> str | None:
    if table.closed or table.paused is not None or not table.timers:
        return None
    return min(table.timers, key=lambda key: table.timers[key].due)


def next_due(table: AnyTable) -> int | None:
    key = next_timer(table)
    return None if key is None else table.timers[key].due


def fire(table: AnyTable, act: Act, key: str) -> Entry:
    del table.timers[key]
    if reactions.owns_timer(table, key):
        return reactions.fire(table, act, key)
    if reminders.is_ours(key):
        return reminders.fire(table, act, key)
    if key.startswith(away.TIMER):
        return away.fire(table, key)
    return turns.lapse(table) if key == turns.TIMER else game_of(table).timer(table, act, key)


def unpause(table: AnyTable, act: Act) -> None:
    """Every deadline gets back the time that the pause took, but a holiday ends when it ends."""
    for key, timer in table.timers.items():
        if table.paused is not None and not key.startswith(away.TIMER):
            timer.due += act.now - table.paused
    table.paused = None


def give_time(table: AnyTable, act: Act) -> None:
    """After an undo or a reopening, nothing should fire before anyone has seen the table."""
    for timer in table.timers.values():
        timer.due = max(timer.due, act.now + HOUR)
