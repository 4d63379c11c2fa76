"""What it means that someone has written: a prompt answered, a turn begun, a round narrated."""

from bot.features.away import absence
from bot.rules.entry import Entry
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable


def note(table: AnyTable, act: Act, *, post: bool) -> bool:
    """Of a post, or else an ordinary message. Returns whether anything was waiting for it."""
    answers = [feature.has_written(table, act, post=post) for feature in features()]
    if post or any(answers):
        absence.turned_up(table, act.user)
    return any(answers)


def wrote(table: AnyTable, act: Act) -> Entry:
    """The entry for an ordinary message that something was waiting for. It keeps no word of it."""
    note(table, act, post=False)
    return Entry(headline=f"{act.name} has written", minor=True, quiet=True, undoable=False)
