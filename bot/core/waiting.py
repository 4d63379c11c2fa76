"""What waits on someone in the selected scene."""

from bot.features.encounters import endings
from bot.features.prompts import prompts
from bot.rules import access, groups, reactions, turns
from bot.rules.game import game_of
from bot.rules.table import MAIN, Act, AnyTable


def lines(table: AnyTable, act: Act) -> list[str]:
    if table.closed:
        return []
    theirs = [table.character(seat.character) for seat in turns.up(table) if not seat.held]
    found = [
        f"{groups.label(turns.fellows(table, character))}'s turn, {turns.round_name(table)}"
        for character in theirs
        if access.plays(table, act, character)
    ]
    if table.encounter and access.is_gm(table, act):
        if table.encounter.ending:
            found.append(endings.question(table.encounter.ending))
        if table.encounter.narration != "none":
            found.append(f"Your narration of {turns.round_name(table)}")
    found += [what for user, what in game_of(table).waiting_on(table) if user == act.user]
    found += prompts.inbox_lines(table, act)
    if act.user in table.away and table.selected == MAIN:
        found.append("You are marked away")
    return found


def places(table: AnyTable, act: Act) -> set[int]:
    """Where they were asked, for what can't be answered just anywhere."""
    return {each.channel for each in prompts.owed(table, act)} | {
        place.channel
        for reaction in reactions.pending(table)
        if (place := table.announced.get(reaction.key)) and place.private
        if any(act.user in ask.users for ask in reaction.asks)
    }
