"""Tokens: nobody spends one in the turn that it arrived, or one that an open check has reserved."""

from collections.abc import Collection
from functools import partial

from bot.games.subsume.sheet import Tokens
from bot.games.subsume.state import Check, Holder, SubsumeTable
from bot.rules import turns
from bot.rules.blocks import Change
from bot.rules.handles import Pool
from bot.rules.table import Act

OWN_POOL = "Tokens"


def tokens_of(table: SubsumeTable, holder: Holder) -> Tokens:
    if isinstance(holder, int):
        return table.character(holder).sheet.tokens
    return table.bank if holder == "Storyteller" else table.pool


def change(table: SubsumeTable, holder: Holder, before: int, after: int, cause: str = "") -> Change:
    moved = Change(label=OWN_POOL, before=before, after=after, detail=cause)
    if isinstance(holder, int):
        moved.subject = str(table.character(holder))
    else:
        moved.label = holder
        moved.heading = "Tokens"
    return moved


def add(held: Tokens, act: Act, amount: int) -> None:
    held.count += amount
    if amount > 0:
        held.gains[act.number] = held.gains.get(act.number, 0) + amount


def rebook(table: SubsumeTable, held: Tokens, number: int, earned: int, moved: int) -> int:
    """An amended check now brings in `earned`. Returns how much of `moved` is newly gained.

    Tokens that are taken back are no longer fresh, and a refund is as old as the token it returns.
    """
    booked = held.gains.get(number, 0)
    if booked > earned:
        held.gains[number] = earned
    floor = turns.current(table)
    if floor and floor.claimed and floor.claimed <= number:
        # The rest came from an earlier amendment, and all of one turn's gains are equally fresh.
        rest = -moved - max(0, booked - earned)
        for later in [each for each in held.gains if each > number]:
            taken = max(0, min(rest, held.gains[later]))
            held.gains[later] -= taken
            rest -= taken
    return max(0, min(moved, earned - booked))


def fresh(table: SubsumeTable, held: Tokens, check: Check) -> int:
    """A check that is no turn of its own falls in the turn of whoever has the floor."""
    floor = turns.current(table)
    turn = floor.character if floor and check.turn == "none" else check.character
    is_seated = turns.seat_of(table, table.character(turn)) is not None
    return _gained(held, check.since, table.scene.arrivals.get(turn, []) if is_seated else [])


def _gained(held: Tokens, since: int, earlier: Collection[int]) -> int:
    gains = [gain for number, gain in held.gains.items() if number >= since or number in earlier]
    return min(held.count, sum(gains))


def reserved(table: SubsumeTable, holder: Holder) -> int:
    return sum(check.promised(holder) for check in table.all_checks)


def spendable(table: SubsumeTable, holder: Holder, check: Check) -> int:
    held = tokens_of(table, holder)
    return max(0, held.count - fresh(table, held, check) - reserved(table, holder))


def as_pool(table: SubsumeTable, act: Act, holder: Holder, held: Tokens) -> Pool:
    floor = turns.current(table) if held.gains else None
    new = 0
    if floor and floor.claimed and holder != "Pool":
        new = _gained(held, floor.claimed, table.scene.arrivals.get(floor.character, []))
    return Pool(
        OWN_POOL if isinstance(holder, int) else holder,
        held.count,
        partial(add, held, act),
        reserved=reserved(table, holder),
        fresh=new,
        open=holder == "Pool",
    )


def age(table: SubsumeTable, act: Act) -> None:
    """Forget the gains that came before every turn and check now under way."""
    heaps = (table.bank, table.pool, *(each.sheet.tokens for each in table.characters))
    if any(act.number in held.gains for held in heaps):
        _note_arrival(table, act)
    kept = {n for play in table.stowed.values() for ns in play.scene.arrivals.values() for n in ns}
    marks = [check.since for check in table.all_checks]
    for encounter in filter(None, (play.encounter for play in table.stowed.values())):
        marks += [seat.claimed for seat in encounter.seats if seat.claimed]
    oldest = min(marks, default=act.number + 1)
    for held in heaps:
        if held.gains:
            held.gains = {n: gain for n, gain in held.gains.items() if n >= oldest or n in kept}


def _note_arrival(table: SubsumeTable, act: Act) -> None:
    """Giving up the floor doesn't end a turn, so its tokens must stay fresh until it does."""
    checks = [each.check for each in table.rolled[-1:] if each.number == act.number]
    keeping = [check.character for check in checks if check.turn == "keeps"]
    for seat in table.encounter.seats if table.encounter else []:
        # A turn that waits on its open check is claimed too, though it doesn't have the floor.
        if seat.claimed or (seat.character in keeping and seat.event == "started"):
            table.scene.arrivals.setdefault(seat.character, []).append(act.number)
