"""Going away, by choice or by silence, and coming back."""

from pydantic import Field

from bot.rules import access, turns
from bot.rules.blocks import Block, Line, moment
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.feature import TableState
from bot.rules.references import Amount, UserId
from bot.rules.table import HOME, HOUR, Act, Alarm, AnyCharacter, AnyTable, Place
from bot.rules.text import counted, within

KEY = "away"
CATCH_UP = "away.since"
DAYS_LIMIT = 365


class Absences(TableState):
    missed: dict[UserId, Amount] = Field(default_factory=dict)
    """How many turns in a row each user has let run out."""


def away(table: AnyTable, act: Act, days: int | None = None) -> Entry:
    """With no days, it turns being away on or off. 0 days is coming back."""
    if days == 0 or (days is None and act.user in table.away):
        return come_back(table, act)
    return leave(table, act, days)


def from_button(table: AnyTable, act: Act, direction: str) -> Entry:
    return leave(table, act, None) if direction == "leave" else come_back(table, act)


def leave(table: AnyTable, act: Act, days: int | None) -> Entry:
    if act.user not in table.names:
        raise RuleError("This table never waits on you, so there is no need. /status has Join.")
    if days is None and act.user in table.away:
        raise RuleError("You are away already. Use /away when you are back.", turns.BACK)
    table.away.setdefault(act.user, act.number)
    until: Line = [table.member(act.user), " is skipped until they are back."]
    if days is not None:
        due = act.now + within(days, "Days", 0, DAYS_LIMIT) * 24 * HOUR
        place = Place(channel=HOME if act.private else act.channel)
        table.alarms[_alarm_key(act.user)] = Alarm(feature=KEY, user=act.user, due=due, place=place)
        until = [table.member(act.user), " is skipped, and is back ", moment(due), "."]
    entry = Entry(headline="Away", lines=[until], buttons=[turns.BACK], minor=True)
    if turns.everyone_away(table):
        entry.notes.append("Every player in the encounter is away, so it is paused.")
    return entry


def come_back(table: AnyTable, act: Act) -> Entry:
    if act.user not in table.away:
        raise RuleError("You aren't away. /log shows what has happened.")
    cancel_return(table, act.user)
    return _returned(table, act.user)


def cancel_return(table: AnyTable, user: int) -> None:
    table.alarms.pop(_alarm_key(user), None)


def turned_up(table: AnyTable, user: int) -> None:
    Absences.of(table).missed.pop(user, None)


def note_turns_taken(table: AnyTable, act: Act) -> None:
    if table.encounter is None or act.user not in Absences.of(table).missed:
        return
    for seat in table.encounter.seats:
        # A turn that has ended tells its game so after this, and one that was passed did earlier.
        playing = seat.claimed or (seat.acted and seat.event != "ended")
        if playing and access.plays(table, act, table.character(seat.character)):
            turned_up(table, act.user)


def welcome_back(table: AnyTable, user: int) -> Entry:
    entry = _returned(table, user)
    entry.pings.append(Ping((user,), "Welcome back."))
    return entry


def count_missed(table: AnyTable, act: Act, entry: Entry, silent: list[AnyCharacter]) -> None:
    """So that one person who has gone quiet doesn't cost two days every round."""
    most = table.settings.away_after
    missed = Absences.of(table).missed
    users = {u: c for c in silent if c.owner and most for u in access.players_of(table, c)}
    for user, character in users.items():
        if user in table.gms or user in table.away:
            continue
        missed[user] = missed.get(user, 0) + 1
        if missed[user] >= most:
            table.away[user] = act.number
            text = (
                f"After {counted(missed.pop(user), 'missed turn')} you are marked away, and "
                "play goes on without you. Tap I'm back, or use /away, to return."
            )
            entry.pings.append(Ping((user,), text))
            entry.offer(turns.BACK)
            entry.offer(Button(f"Play {character.name}", "lend", (character.id,), spare=True))


def _returned(table: AnyTable, user: int) -> Entry:
    lent = [each for each in table.characters if each.owner == user and each.lent_to]
    for character in lent:
        character.lent_to = None
    catch_up = Button("Catch up", CATCH_UP, (table.away.pop(user),))
    lines: list[Block] = [[table.member(user), " is here again."]]
    lines += [f"The loan of {each} is over." for each in lent]
    return Entry(headline="Back", lines=lines, buttons=[catch_up], minor=True)


def _alarm_key(user: int) -> str:
    return f"{KEY} {user}"
