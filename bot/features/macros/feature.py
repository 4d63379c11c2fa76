"""How the core reaches macros. They are stored on the table, where every game's dice read them."""

from collections.abc import Iterator

from bot.rules.feature import Feature
from bot.rules.table import MACRO_LIMIT, AnyTable
from bot.rules.text import named


class MacrosFeature(Feature):
    key = "macros"
    cog = "macros"

    def faults(self, table: AnyTable) -> Iterator[str]:
        if len(table.macros) > MACRO_LIMIT:
            yield "it has too many macros"
        if any(named(name) != name for name in table.macros):
            yield "a name holds characters that can't be typed"
