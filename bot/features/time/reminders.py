"""Nudging whoever a turn waits on, and passing them if they stay silent."""

from bot.rules import access, turns
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.table import HOUR, Act, AnyTable, Encounter, Seat
from bot.rules.text import listed

REMIND, PASS = "remind", "pass"
IDLE_ROUNDS = 3
"""After this many rounds in which nobody acts, the table is left in peace until someone does."""


def schedule(table: AnyTable, act: Act) -> None:
    """Keep one timer for each seat that the table is waiting on, and no others."""
    wanted: dict[str, int] = {}
    encounter, settings = table.encounter, table.settings
    if encounter and encounter.passed < IDLE_ROUNDS * len(turns.able(table)):
        remind, patience = settings.remind_after, settings.pass_after
        for seat in turns.up(table):
            name = f"{encounter.round} {seat.character}"
            if seat.claimed:
                continue
            if remind and not seat.reminded and not 0 < patience <= remind:
                wanted[f"{REMIND} {name}"] = remind
            elif patience:
                # Counted from the reminder, so that downtime never swallows the warning.
                wanted[f"{PASS} {name}"] = max(1, patience - remind * seat.reminded)
    for key in [key for key in table.timers if is_ours(key) and key not in wanted]:
        del table.timers[key]
    for key, hours in wanted.items():
        table.timers.setdefault(key, turns.timer(table, act, hours * HOUR))


def is_ours(key: str) -> bool:
    return key.partition(" ")[0] in (REMIND, PASS)


def deadline(table: AnyTable, seats: list[Seat]) -> int | None:
    """When the first of these turns will be passed, if any will."""
    settings, round_number, times = table.settings, turns.running(table).round, []
    for seat in seats if settings.pass_after and table.paused is None else []:
        if timer := table.timers.get(f"{PASS} {round_number} {seat.character}"):
            times.append(timer.due)
        elif timer := table.timers.get(f"{REMIND} {round_number} {seat.character}"):
            times.append(timer.due + (settings.pass_after - settings.remind_after) * HOUR)
    return min(times, default=None)


def question(encounter: Encounter, seat: Seat) -> str:
    return f"turn {encounter.round} {seat.character}"


def reset(table: AnyTable) -> None:
    table.timers = {key: timer for key, timer in table.timers.items() if not is_ours(key)}


def fire(table: AnyTable, act: Act, key: str) -> Entry:
    """Everyone who is due for the same thing gets it in one message."""
    kind, encounter = key.partition(" ")[0], turns.running(table)
    due = [
        key,
        *(k for k, timer in table.timers.items() if k.startswith(kind) and timer.due <= act.now),
    ]
    seats = [
        seat for seat in encounter.seats if f"{kind} {encounter.round} {seat.character}" in due
    ]
    names = listed(dict.fromkeys(turns.name_of(table, seat) for seat in seats))
    if kind == REMIND:
        return _remind(table, seats, names)
    passed = encounter.passed
    for seat in seats:
        turns.finish(table, seat)
    encounter.passed, encounter.last_actor = passed + len(seats), None
    return Entry(
        headline=f"Passed: {names}", lines=["Time ran out. Nothing is lost but this turn."]
    )


def _remind(table: AnyTable, seats: list[Seat], names: str) -> Entry:
    encounter, users = turns.running(table), list[int]()
    for seat in seats:
        seat.reminded = True
        users += access.players_of(table, table.character(seat.character))
    return Entry(
        headline=f"Waiting on {names}",
        lines=[f"{encounter.name} · {turns.round_name(table)}"],
        minor=True,
        undoable=False,
        pings=[Ping(tuple(dict.fromkeys(users)), "A reminder: it is your turn.")],
        questions=[question(encounter, seat) for seat in seats],
        buttons=[
            turns.TAKE_TURN,
            Button("Pass", "turn.pass", (encounter.id, encounter.round)),
        ],
    )
