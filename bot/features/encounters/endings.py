"""The bot says when an encounter looks over. Only a GM ends it."""

from dataclasses import replace

from bot.rules import encounters, secrecy, turns
from bot.rules.asks import Ask, AskKind
from bot.rules.entry import Entry, Ping
from bot.rules.game import game_of
from bot.rules.table import AnyTable, Encounter


class Ending(AskKind[Encounter]):
    def pending(self, table: AnyTable) -> list[Ask[Encounter]]:
        encounter = table.encounter
        if encounter is None or not encounter.ending:
            return []
        wanted = [Ping(tuple(table.gms), f"{encounter.ending} End the encounter?")]
        return [Ask(_key(encounter), encounter, wanted, place=turns.place(table))]

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Encounter]]) -> list[Ping]:
        entry.buttons.insert(0, replace(encounters.end_button(asks[0].subject), spare=True))
        return list(asks[0].wanted)


def propose(table: AnyTable, entry: Entry) -> None:
    encounter = table.encounter
    if encounter is None:
        return
    reason = game_of(table).ending(table) or _a_side_is_down(table, encounter)
    if reason and reason != encounter.ending:
        entry.notes.append(reason)
        table.asked.pop(_key(encounter), None)  # A new reason is asked about afresh.
    encounter.ending = reason


def _key(encounter: Encounter) -> str:
    return f"ending {encounter.id}"


def _a_side_is_down(table: AnyTable, encounter: Encounter) -> str:
    """As far as the table can see, or saying so would give away who is hidden."""
    game = game_of(table)
    standing = [(seat, c) for seat, c in turns.standing(table) if turns.is_named(table, seat)]
    players = [c for seat, c in standing if seat.side == "players" and game.takes_turns(table, c)]
    if not players and not turns.everyone_away(table):
        return "No player is left standing."
    if encounter.extras or any(seat.side == "opponents" for seat, _character in standing):
        return ""
    foes = [
        table.character(s.character) for s in encounter.seats if s.present and s.side != "players"
    ]
    fallen = any(game.is_out(table, foe) for foe in secrecy.in_the_open(foes))
    return "No opponent is left standing." if fallen else ""
