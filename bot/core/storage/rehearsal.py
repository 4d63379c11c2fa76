"""Trying out what came in a file, so that a fault in it shows now and not in play."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from pydantic import ValidationError

from bot.core import board, consequences, gm_screen, timers
from bot.core.storage import exports, whole_tables
from bot.dice.cup import Cup, one_by_one
from bot.rules import access, characters, editing, scenes, seen
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.situation import NOBODY, Caller, When, Where
from bot.rules.table import Act, AnyCharacter, AnyTable


@contextmanager
def guarded(where: str = "") -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise exports.damaged(error, where) from None
    except (
        ArithmeticError,
        AssertionError,
        LookupError,
        RecursionError,
        RuntimeError,
        StopIteration,
        TypeError,
        ValueError,
    ) as error:
        # This can as well be a fault of ours, so the cause is kept for the log.
        raise RuleError(
            f"I can't use that file: {where}its parts don't fit together as I expect. If nobody "
            "has edited it, the fault is mine, so tell the bot's host."
        ) from error


def trial_act(table: AnyTable, number: int) -> Act:
    ones = one_by_one(lambda _sides: 1)
    return Act(Caller(next(iter(table.gms), 1)), when=When(number=number), dice=Cup(ones, ones))


def draw_cards(table: AnyTable, act: Act, character: AnyCharacter) -> None:
    table, gm = seen.seen_by(table, act)
    characters.sheet(table, gm, character.id)
    # A copy for each player would take too long, and nobody reads these.
    theirs = replace(gm, who=Caller(character.owner or act.user))
    with suppress(RuleError):
        game_of(table).turn_card(table, theirs, character)
    with suppress(RuleError):
        editing.edit_form(table, theirs, character.id)


def rehearse(table: AnyTable, number: int) -> None:
    """Draw every card and fire every timer on a copy, so that a fault shows now and not in play."""
    copy = table.model_copy(deep=True)
    copy.gms = copy.gms or [1]
    act = trial_act(copy, number)
    for character in access.visible(copy, act, retired=True):
        draw_cards(copy, act, character)
    public, nobody = seen.seen_by(copy, act.by(NOBODY))
    for _scene in scenes.each(public):
        board.board(public, nobody)
    for _scene in scenes.each(copy):
        seen.draw(copy, act, board.private_board)
        seen.draw(copy, act, gm_screen.card)
        consequences.after_move(copy, act, Entry(headline=""))
        for key in list(copy.asked):
            # Once for its reminder, and once for its deadline.
            for _step in range(2):
                asked = copy.asked.get(key)
                if asked and asked.next_time is not None:
                    where = Where(asked.place.channel, private=asked.place.private)
                    there = replace(act, where=where, when=When(asked.next_time, number))
                    consequences.after_move(copy, there, timers.fire(copy, there, key))
    whole_tables.dump_table(copy)
