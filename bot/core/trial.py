"""Trying a player's move on their own copy of the table, before it is made on the whole one.

A refusal, a form or a question costs them nothing, so it must tell them nothing. Those all come
from the trial. A secret can then shape only a move that is played, in public and on the record.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from bot.core import growth
from bot.dice.cup import NoDice, empty_cup
from bot.rules import access, seen
from bot.rules.cards import BOARD, Card, Form
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import OutOfReach, RuleError, Unseen
from bot.rules.game import game_of
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable


def attempt(
    table: AnyTable,
    act: Act,
    move: Callable[[AnyTable, Act], Entry | Card | Form],
    copy: Callable[[], AnyTable],
) -> Entry | Card | Form:
    """Make a move on the whole table. `copy` gives a spare one, for the trial."""
    if access.reads_everywhere(table, act) or act.user == NOBODY:
        return move(table, act)
    spare = copy()
    viewer = seen.conceal(spare, replace(act, dice=empty_cup(), skipped=[]))
    # A move refuses before it rolls, so one that asks for a die has passed.
    with suppress(NoDice):
        is_waiting = any(each.growth for each in spare.characters)
        seen_ratings = growth.guarded(spare, viewer) if is_waiting else {}
        tried = move(spare, viewer)
        if not isinstance(tried, Entry):
            return tried
        # It refuses a request to grow that would undo an earlier one.
        growth.held_back(spare, viewer, tried, seen_ratings, copy)
    try:
        ratings = growth.guarded(table, act)
        result = move(table, act)
        if isinstance(result, Entry):
            return growth.held_back(table, act, result, ratings, copy)
    except OutOfReach as missed:
        return _finds_nobody(table, copy(), missed)
    except Unseen:
        raise
    except RuleError:
        pass
    raise Unseen(f"That can't be done just now. Ask the {game_of(table).gm} why.", BOARD)


def _finds_nobody(table: AnyTable, as_it_was: AnyTable, missed: OutOfReach) -> Entry:
    """From outside, a private scene's cast seems to be in the main one.

    A refusal would let a player look for them for free. So the move is played, and does nothing.
    """
    for name in type(table).model_fields:
        setattr(table, name, getattr(as_it_was, name))
    actor = table.character(missed.actor)
    entry = entry_about(actor, f"{actor} can't reach {table.character(missed.target)}")
    entry.lines.append("Nothing is rolled or spent.")
    return entry
