"""How the core reaches stock characters."""

from bot.features.stock import picking
from bot.rules.feature import Feature, Panel
from bot.rules.table import AnyTable, Viewer


class StockFeature(Feature):
    key = "stock"
    cog = "stock"

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(tools=[picking.OPPONENTS] if picking.opponents(table) else [])
