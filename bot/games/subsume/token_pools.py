"""Tokens: nobody spends one in the turn that it arrived, or one that an open check has reserved."""

from functools import partial

from bot.games.subsume.sheet import Tokens
from bot.games.subsume.state import Holder, SubsumeTable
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


def fresh(held: Tokens, since: int) -> int:
    return min(held.count, sum(gain for number, gain in held.gains.items() if number >= since))


def reserved(table: SubsumeTable, holder: Holder) -> int:
    return sum(check.promised(holder) for check in table.all_checks)


def spendable(table: SubsumeTable, holder: Holder, since: int) -> int:
    held = tokens_of(table, holder)
    return max(0, held.count - fresh(held, since) - reserved(table, holder))


def as_pool(table: SubsumeTable, act: Act, holder: Holder, held: Tokens) -> Pool:
    floor = turns.current(table) if held.gains else None
    return Pool(
        OWN_POOL if isinstance(holder, int) else holder,
        held.count,
        partial(add, held, act),
        reserved=reserved(table, holder),
        fresh=fresh(held, floor.claimed) if floor and floor.claimed and holder != "Pool" else 0,
        open=holder == "Pool",
    )


def age(table: SubsumeTable, act: Act) -> None:
    """Forget the gains that came before every turn and check now under way."""
    marks = [check.since for check in table.all_checks]
    for encounter in filter(None, (play.encounter for play in table.stowed.values())):
        marks += [seat.claimed for seat in encounter.seats if seat.claimed]
    oldest = min(marks, default=act.number + 1)
    for held in (table.bank, table.pool, *(each.sheet.tokens for each in table.characters)):
        if held.gains:
            held.gains = {number: gain for number, gain in held.gains.items() if number >= oldest}
