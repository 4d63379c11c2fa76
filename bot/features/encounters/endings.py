"""The bot says when an encounter looks over. Only a GM ends it."""

from dataclasses import replace

from bot.rules import turns
from bot.rules.cards import Button
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.table import Act, AnyTable, Encounter


def propose(table: AnyTable, act: Act, entry: Entry) -> None:
    encounter = table.encounter
    if encounter is None:
        return
    reason = game_of(table).ending(table) or _a_side_is_down(table, encounter)
    if reason and reason != encounter.ending:
        entry.notes.append(reason)
        entry.buttons.insert(0, replace(button(encounter), spare=True))
        entry.questions.append(key(encounter))
        entry.pings.append(turns.ping(table, act, table.gms, question(reason)))
    encounter.ending = reason


def key(encounter: Encounter) -> str:
    return f"ending {encounter.id}"


def question(reason: str) -> str:
    return f"{reason} End the encounter?"


def button(encounter: Encounter) -> Button:
    return Button("End encounter", "encounter.end", (encounter.id,), "danger")


def _a_side_is_down(table: AnyTable, encounter: Encounter) -> str:
    """As far as the table can see, or saying so would give away who is hidden."""
    game = game_of(table)
    standing = [(seat, c) for seat, c in turns.standing(table) if not c.hidden]
    players = [c for seat, c in standing if seat.side == "players" and game.takes_turns(table, c)]
    if not players and not turns.everyone_away(table):
        return "No player is left standing."
    if encounter.extras or any(seat.side == "opponents" for seat, _character in standing):
        return ""
    foes = [
        table.character(s.character) for s in encounter.seats if s.present and s.side != "players"
    ]
    fallen = any(game.is_out(table, foe) and not foe.hidden for foe in foes)
    return "No opponent is left standing." if fallen else ""
