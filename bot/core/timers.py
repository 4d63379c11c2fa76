"""What follows every move, and what happens when a timer falls due."""

from bot.core import activity
from bot.features.away import absence
from bot.features.encounters import endings, reminders
from bot.features.prompts import prompts
from bot.rules import reactions, scenes, sheets, turns
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.table import HOUR, Act, AnyTable


def after_move(table: AnyTable, act: Act, entry: Entry) -> None:
    activity.after_move(table, act, entry)
    game_of(table).after_move(table, act, entry)
    prompts.settle(table, act, entry)
    reactions.settle(table, act, entry)
    endings.propose(table, act, entry)
    turns.settle(table, act, entry)
    # A turn's events can themselves ask for a reaction, or settle one.
    reactions.settle(table, act, entry)
    reminders.schedule(table, act)
    sheets.veil(table, entry)


def open_questions(table: AnyTable) -> frozenset[str]:
    """The key of everything that a posted card may be asking. See `Entry.questions`."""
    keys: set[str] = set()
    for play in table.stowed.values():
        keys |= {*play.announced, *map(prompts.key, play.prompts)}
        if encounter := play.encounter:
            silent = [seat for seat in encounter.seats if seat.reminded and not seat.acted]
            keys |= {reminders.question(encounter, seat) for seat in silent}
            keys |= {endings.key(encounter)} if encounter.ending else set()
    return frozenset(keys)


def next_timer(table: AnyTable) -> tuple[int, int, str] | None:
    """When it is due, its scene and its key."""
    if table.closed or table.paused is not None:
        return None
    asleep = {key for key, scene in table.scenes.items() if scene.lost}
    timers = (
        (timer.due, scene, key)
        for scene, play in table.stowed.items()
        for key, timer in play.timers.items()
        if scene not in asleep
    )
    return min(timers, key=lambda each: each[0], default=None)


def next_due(table: AnyTable) -> int | None:
    found = next_timer(table)
    return found[0] if found else None


def fire(table: AnyTable, act: Act, key: str) -> Entry:
    del table.timers[key]
    if reactions.owns_timer(table, key):
        return reactions.fire(table, act, key)
    if reminders.is_ours(key):
        return reminders.fire(table, act, key)
    if prompts.is_ours(key):
        return prompts.fire(table, act, key)
    if absence.is_ours(key):
        return absence.fire(table, key)
    return turns.lapse(table) if key == turns.TIMER else game_of(table).timer(table, act, key)


def unpause(table: AnyTable, act: Act) -> None:
    """Every deadline gets back the time that the pause took, but a holiday ends when it ends."""
    for _scene in scenes.each(table):
        for key, timer in table.timers.items():
            if table.paused is not None and not absence.is_ours(key):
                timer.due += act.now - table.paused
        give_time(table, act)
    table.paused = None


def give_time(table: AnyTable, act: Act) -> None:
    """After an undo or a reopening, nothing should fire before anyone has seen the table."""
    for key, timer in table.timers.items():
        if not absence.is_ours(key):
            timer.due = max(timer.due, act.now + HOUR)
