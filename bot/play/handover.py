"""A move checks its new state by loading it, and the board or the next move needs that very table.

So it is handed over, once. It is kept under its whole text, and so can't be stale.
"""

from collections import OrderedDict

from bot.rules import stored
from bot.rules.table import AnyTable
from bot.store.tables import TableRow

_MOST_KEPT = 32
_checked: OrderedDict[str, AnyTable] = OrderedDict()


def check(game: str, state: str) -> None:
    _checked[state] = stored.load_table(game, state, stored.FORMAT)
    if len(_checked) > _MOST_KEPT:
        _checked.popitem(last=False)


def load(row: TableRow) -> AnyTable:
    ready = _checked.pop(row.state, None) if row.format == stored.FORMAT else None
    return ready or stored.load_table(row.game, row.state, row.format)
