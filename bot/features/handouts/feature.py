"""How the core reaches handouts."""

from bot.features.handouts.handouts import LIST
from bot.features.handouts.state import KIND, Handout, Readers, readers_of
from bot.rules import secrecy
from bot.rules.feature import Feature, PageKind, Panel
from bot.rules.table import Act, AnyTable, Viewer


class HandoutsFeature(Feature):
    key = "handouts"
    cog = "handouts"
    state = Readers
    state_is_on_boards = False
    pages = PageKind(KIND, "handout", Handout, readers_of)

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[LIST])

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[LIST])

    def conceal(self, table: AnyTable, act: Act) -> None:
        state = Readers.of(table)
        pages = state.by_page.items()
        state.by_page = {page: ids for page, ids in pages if secrecy.owns_any(table, act, ids)}
