"""Going away and coming back, and what waits on someone."""

from bot.features.encounter import endings
from bot.rules import access, scenes, turns
from bot.rules.cards import Block, Button, Line, moment
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.table import HOME, HOUR, MAIN, Act, AnyTable, Timer
from bot.rules.text import within

TIMER = "away"
CATCH_UP = "away.since"
DAYS_LIMIT = 365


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
        timer = Timer(due=due, channel=HOME if act.private else act.channel)
        scenes.plays(table)[MAIN].timers[f"{TIMER} {act.user}"] = timer
        until = [table.member(act.user), " is skipped, and is back ", moment(timer.due), "."]
    entry = Entry(headline="Away", lines=[until], buttons=[turns.BACK], minor=True)
    if turns.everyone_away(table):
        entry.notes.append("Every player in the encounter is away, so it is paused.")
    return entry


def come_back(table: AnyTable, act: Act) -> Entry:
    if act.user not in table.away:
        raise RuleError("You aren't away. /log shows what has happened.")
    scenes.plays(table)[MAIN].timers.pop(f"{TIMER} {act.user}", None)
    return _returned(table, act.user)


def is_ours(key: str) -> bool:
    """These timers are the whole table's, and are kept in its main scene."""
    return key.partition(" ")[0] == TIMER


def fire(table: AnyTable, key: str) -> Entry:
    user = int(key.partition(" ")[2])
    entry = _returned(table, user)
    entry.pings.append(Ping((user,), "Welcome back."))
    return entry


def waiting_on(table: AnyTable, act: Act) -> list[str]:
    """A line for each thing that waits on this user."""
    if table.closed:
        return []
    theirs = [table.character(seat.character) for seat in turns.up(table) if not seat.held]
    lines = [
        f"{character.name}'s turn, {turns.round_name(table)}"
        for character in theirs
        if access.plays(table, act, character)
    ]
    if table.encounter and table.encounter.ending and access.is_gm(table, act):
        lines.append(endings.question(table.encounter.ending))
    lines += [what for user, what in game_of(table).waiting_on(table) if user == act.user]
    if act.user in table.away and scenes.selected(table) == MAIN:
        lines.append("You are marked away")
    return lines


def _returned(table: AnyTable, user: int) -> Entry:
    catch_up = Button("Catch up", CATCH_UP, (table.away.pop(user),))
    lines: list[Block] = [[table.member(user), " is here again."]]
    return Entry(headline="Back", lines=lines, buttons=[catch_up], minor=True)
