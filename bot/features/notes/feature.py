"""How the core reaches notes."""

from bot.features.notes import notes
from bot.rules.feature import Feature, PageKind, Panel
from bot.rules.table import AnyTable, Viewer


class NotesFeature(Feature):
    key = "notes"
    cog = "notes"
    pages = PageKind("note", "note", notes.Note)

    def board(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[notes.LIST])

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[notes.LIST])
