"""How the core reaches called rolls."""

from collections.abc import Iterator

from bot.features.calls import calling, state
from bot.features.calls.state import Calls
from bot.rules import access, asks, scenes
from bot.rules.blocks import Span, bold, moment
from bot.rules.cards import Button
from bot.rules.entry import Entry
from bot.rules.feature import Feature, Panel
from bot.rules.references import Words
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable, Viewer
from bot.rules.text import WHY_LIMIT, listed


class CallsFeature(Feature):
    key = "calls"
    cog = "calls"
    scene_state = Calls
    asks = (calling.CallAsks(),)

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        panel = Panel()
        for call in (each for each in Calls.of(table).open if asks.is_here(table, act, each.key)):
            waiting = state.yet_to_roll(table, call)
            line: list[str | Span] = ["Waiting for rolls from ", bold(listed(waiting, most=4))]
            if due := asks.deadline(table, call.key):
                line += [" · time is up ", moment(due)]
            panel.lines.append(line)
            if act.user == NOBODY or any(access.plays(table, act, each) for each in waiting):
                panel.buttons.append(call.button)
            if access.is_gm(table, act):
                label = f"Stop waiting for {listed(waiting, most=2)}"
                panel.buttons.append(Button(label, "call.close", (call.id,)))
        return panel

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(buttons=[calling.ASK])

    def after_move(self, table: AnyTable, act: Act, entry: Entry) -> None:
        calling.settle(table, act, entry)
        calling.remind_a_roller(table, act, entry)

    def conceal(self, table: AnyTable, act: Act) -> None:
        for _scene in scenes.each(table):
            calls = Calls.of(table)
            calls.open = [each for each in calls.open if asks.is_here(table, act, each.key)]
            for call in (each for each in calls.open if each.sealed):
                call.answers = dict.fromkeys(call.answers, "plain")
                if not any(access.plays(table, act, table.character(c)) for c in call.waiting):
                    call.what = Words()
                    call.why = Words()
                    call.is_dice = False
                    call.difficulty = None

    def faults(self, table: AnyTable) -> Iterator[str]:
        for _scene in scenes.each(table):
            for call in Calls.of(table).open:
                if call.key not in table.asked:
                    yield "a called roll was never asked"
                if len(call.what.text) > calling.WHAT_LIMIT or len(call.why.text) > WHY_LIMIT:
                    yield "a called roll is too long"
