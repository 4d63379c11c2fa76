"""How the core reaches random tables."""

from bot.features.oracles import oracles
from bot.rules.feature import Feature, PageKind, Panel
from bot.rules.table import AnyTable, Viewer


class OraclesFeature(Feature):
    key = "oracles"
    cog = "oracles"
    pages = PageKind("oracle", "random table", oracles.Oracle)

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[oracles.LIST])
