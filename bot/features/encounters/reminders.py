"""Nudging whoever a turn waits on, and passing them if they stay silent."""

from bot.features.away import absence
from bot.rules import access, turns
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.game import game_of
from bot.rules.table import HOUR, Act, AnyTable, Encounter, Seat
from bot.rules.text import listed

REMIND = "remind"
PASS = "pass"
NARRATE = "narrate"
IDLE_ROUNDS = 3
"""After this many rounds in which nobody acts, the table is left in peace until someone does."""


def schedule(table: AnyTable, act: Act) -> None:
    """Keep one timer for each seat that the table is waiting on, and no others."""
    wanted: dict[str, int] = {}
    encounter = table.encounter
    settings = table.settings
    if encounter and encounter.passed < IDLE_ROUNDS * len(turns.able(table)):
        remind = settings.remind_after
        patience = settings.pass_after
        for seat in turns.up(table):
            name = f"{encounter.round} {seat.character}"
            if seat.claimed:
                continue
            if remind and not seat.reminded and not 0 < patience <= remind:
                wanted[f"{REMIND} {name}"] = remind
            elif patience:
                # Counted from the reminder, so that downtime never swallows the warning.
                wanted[f"{PASS} {name}"] = max(1, patience - remind * seat.reminded)
    if encounter and encounter.narration == "awaited" and settings.remind_after:
        wanted[f"{NARRATE} {encounter.round}"] = settings.remind_after
    for key in [key for key in table.timers if is_ours(key) and key not in wanted]:
        del table.timers[key]
    for key, hours in wanted.items():
        table.timers.setdefault(key, turns.timer(table, act, hours * HOUR))


def is_ours(key: str) -> bool:
    return key.partition(" ")[0] in (REMIND, PASS, NARRATE)


def deadline(table: AnyTable, seats: list[Seat]) -> int | None:
    """When the first of these turns will be passed, if any will."""
    settings = table.settings
    round_number = turns.running(table).round
    times = []
    if settings.pass_after and table.paused is None:
        for seat in seats:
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
    kind = key.partition(" ")[0]
    encounter = turns.running(table)
    if kind == NARRATE:
        return _remind_gm(table, encounter)
    due = [
        key,
        *(k for k, timer in table.timers.items() if k.startswith(kind) and timer.due <= act.now),
    ]
    seats = [
        seat for seat in encounter.seats if f"{kind} {encounter.round} {seat.character}" in due
    ]
    return _remind(table, seats) if kind == REMIND else _pass(table, act, seats)


def _pass(table: AnyTable, act: Act, seats: list[Seat]) -> Entry:
    encounter = turns.running(table)
    silent = [seat for seat in seats if not seat.posted]
    passed = encounter.passed
    for seat in seats:
        turns.finish(table, seat)
    encounter.passed = passed + len(silent)
    encounter.last_actor = None
    if not silent:
        return Entry(headline=f"Done: {_names(table, seats)}", lines=["Their post was their turn."])
    entry = Entry(headline=f"Passed: {_names(table, silent)}")
    entry.lines.append("Time ran out. Nothing is lost but this turn.")
    absence.count_missed(table, act, entry, [table.character(seat.character) for seat in silent])
    return entry


def _remind(table: AnyTable, seats: list[Seat]) -> Entry:
    encounter = turns.running(table)
    asked = dict[int, str]()
    for seat in seats:
        seat.reminded = True
        text = (
            "You have posted. Is your turn done?" if seat.posted else "A reminder: it is your turn."
        )
        asked |= dict.fromkeys(access.players_of(table, table.character(seat.character)), text)
    label = "Done" if any(seat.posted for seat in seats) else "Pass"
    return Entry(
        headline=f"Waiting on {_names(table, seats)}",
        lines=[f"{encounter.name} · {turns.round_name(table)}"],
        minor=True,
        undoable=False,
        pings=[
            Ping(tuple(user for user in asked if asked[user] == text), text)
            for text in dict.fromkeys(asked.values())
        ],
        questions=[question(encounter, seat) for seat in seats],
        buttons=[turns.TAKE_TURN, Button(label, "turn.pass", (encounter.id, encounter.round))],
    )


def _remind_gm(table: AnyTable, encounter: Encounter) -> Entry:
    encounter.narration = "reminded"
    entry = Entry(headline=f"Waiting on the {game_of(table).gm}", minor=True, undoable=False)
    text = f"A reminder: the next {game_of(table).round} waits for your post."
    entry.pings = [Ping(tuple(table.gms), text)]
    entry.buttons = turns.narration_buttons(table)
    return entry


def _names(table: AnyTable, seats: list[Seat]) -> str:
    return listed(turns.names_of(table, seats))
