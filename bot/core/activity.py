"""What it means that someone has written: a prompt answered, a turn begun, a round narrated."""

from bot.features.prompts import prompts
from bot.rules import access, turns
from bot.rules.entry import Entry, Ping
from bot.rules.table import Act, AnyTable


def note(table: AnyTable, act: Act, *, post: bool) -> bool:
    """Of a post, or else an ordinary message, which counts only where something was asked.

    Returns whether anything was waiting for it.
    """
    anywhere = post and not act.private
    waited = prompts.answer(table, act, anywhere=anywhere)
    encounter = table.encounter
    if encounter and (anywhere or encounter.channel == act.channel):
        for seat in turns.up(table):
            if not seat.posted and access.plays(table, act, table.character(seat.character)):
                seat.posted = waited = True
        if encounter.narration != "none" and access.is_gm(table, act):
            encounter.narration = "given"
            waited = True
    if waited or post:
        table.missed.pop(act.user, None)
    return waited


def wrote(table: AnyTable, act: Act) -> Entry:
    """The entry for an ordinary message that something was waiting for. It keeps no word of it."""
    note(table, act, post=False)
    return Entry(headline=f"{act.name} has written", minor=True, quiet=True, undoable=False)


def after_move(table: AnyTable, act: Act, entry: Entry) -> None:
    if entry.speech and not entry.speech.added:
        note(table, act, post=True)
        if act.user in table.away:
            entry.pings.append(Ping((act.user,), "You are still marked away."))
            entry.offer(turns.BACK)
    seats = table.encounter.seats if table.encounter and act.user in table.missed else []
    for seat in seats:
        # A turn that has ended tells its game so after this, and one that was passed did earlier.
        playing = seat.claimed or (seat.acted and seat.event != "ended")
        if playing and access.plays(table, act, table.character(seat.character)):
            table.missed.pop(act.user, None)
    lent = next((c for c in table.characters if c.lent_to and [c.id] == entry.about[:1]), None)
    # A GM's rulings about a character aren't made in their place.
    own_move = entry.outcome or entry.speech or not access.is_gm(table, act)
    if lent and lent.lent_to == act.user and own_move:
        entry.stand_in = act.name
