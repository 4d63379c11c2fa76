"""How the core reaches clocks."""

from collections.abc import Iterator

from bot.features.clocks import clocks
from bot.features.clocks.state import CLOCK_LIMIT, Clocks
from bot.rules.feature import Feature, Panel
from bot.rules.table import AnyTable, Viewer


class ClocksFeature(Feature):
    key = "clocks"
    cog = "clocks"
    state = Clocks

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(clocks.board_lines(table, act), tools=[clocks.LIST])

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[clocks.LIST])

    def faults(self, table: AnyTable) -> Iterator[str]:
        if len(Clocks.of(table).running) > CLOCK_LIMIT:
            yield "it has too many clocks"
