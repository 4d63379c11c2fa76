"""A move checks its new state by loading it, and the board or the next move needs that very table.

So it is handed over, once. It is kept under its whole text, and so can't be stale.
"""

from collections import OrderedDict

from bot.features.storage import formats
from bot.rules.table import AnyTable
from bot.store.tables import TableRow

_MOST_KEPT = 32
_checked: OrderedDict[str, AnyTable] = OrderedDict()


def check(game: str, state: str) -> None:
    _checked[state] = formats.load_table(game, state, formats.FORMAT)
    if len(_checked) > _MOST_KEPT:
        _checked.popitem(last=False)


def load(row: TableRow) -> AnyTable:
    ready = _checked.pop(row.state, None) if row.format == formats.FORMAT else None
    return ready or formats.load_table(row.game, row.state, row.format)
