"""Going away, by choice or by silence, and coming back."""

from bot.rules import access, turns
from bot.rules.blocks import Block, Line, moment
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.table import HOME, HOUR, MAIN, Act, AnyCharacter, AnyTable, Timer
from bot.rules.text import counted, within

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
        table.stowed[MAIN].timers[f"{TIMER} {act.user}"] = timer
        until = [table.member(act.user), " is skipped, and is back ", moment(timer.due), "."]
    entry = Entry(headline="Away", lines=[until], buttons=[turns.BACK], minor=True)
    if turns.everyone_away(table):
        entry.notes.append("Every player in the encounter is away, so it is paused.")
    return entry


def come_back(table: AnyTable, act: Act) -> Entry:
    if act.user not in table.away:
        raise RuleError("You aren't away. /log shows what has happened.")
    table.stowed[MAIN].timers.pop(f"{TIMER} {act.user}", None)
    return _returned(table, act.user)


def is_ours(key: str) -> bool:
    """These timers are the whole table's, and are kept in its main scene."""
    return key.partition(" ")[0] == TIMER


def fire(table: AnyTable, key: str) -> Entry:
    user = int(key.partition(" ")[2])
    entry = _returned(table, user)
    entry.pings.append(Ping((user,), "Welcome back."))
    return entry


def count_missed(table: AnyTable, act: Act, entry: Entry, silent: list[AnyCharacter]) -> None:
    """So that one person who has gone quiet doesn't cost two days every round."""
    most = table.settings.away_after
    users = {u: c for c in silent if c.owner and most for u in access.players_of(table, c)}
    for user, character in users.items():
        if user in table.gms or user in table.away:
            continue
        table.missed[user] = table.missed.get(user, 0) + 1
        if table.missed[user] >= most:
            table.away[user] = act.number
            text = (
                f"After {counted(table.missed.pop(user), 'missed turn')} you are marked away, and "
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
    lines += [f"The loan of {each.name} is over." for each in lent]
    return Entry(headline="Back", lines=lines, buttons=[catch_up], minor=True)
