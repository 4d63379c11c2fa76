"""How the core reaches the GM's kit."""

from bot.features.kit import screens
from bot.rules.feature import Feature, Panel
from bot.rules.table import AnyTable, Viewer


class KitFeature(Feature):
    key = "kit"
    cog = "kit"

    def gm_screen(self, table: AnyTable, act: Viewer) -> Panel:
        return Panel(buttons=[screens.MORE])
