"""Tables and entries as stored text, and the upgrades that keep old text readable."""

import json
from collections import OrderedDict
from collections.abc import Callable
from typing import Any

from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import games
from bot.rules.table import AnyTable

FORMAT = 1

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]

# The step under N turns format N into N + 1. A format with no step left that document as it was.
TABLE_UPGRADES: dict[int, Upgrade] = {}
ENTRY_UPGRADES: dict[int, Upgrade] = {}

_TOO_NEW = "This table was saved by a newer Tablekeep. Ask whoever hosts the bot to upgrade it."

# Checking a dump builds a fresh table, and the board or the next move loads that very text. So it
# is handed over, once. Keyed by the whole text, it can't be stale.
_just_checked: OrderedDict[tuple[str, str], AnyTable] = OrderedDict()
_MOST_KEPT = 32


def load_table(game: str, text: str, version: int) -> AnyTable:
    if game not in games():
        raise RuleError(_TOO_NEW)
    if version == FORMAT and (ready := _just_checked.pop((game, text), None)):
        return ready
    table: AnyTable = games()[game].table.model_validate_json(
        _upgraded(text, version, TABLE_UPGRADES)
    )
    return table


def dump_table(table: AnyTable, loaded_from: str | None = None) -> str:
    text = table.model_dump_json()
    # Pydantic does not check assignments, and will dump a state that it cannot load.
    if text != loaded_from:
        _just_checked[table.game, text] = type(table).model_validate_json(text)
        if len(_just_checked) > _MOST_KEPT:
            _just_checked.popitem(last=False)
    return text


def load_entry(text: str, version: int) -> Entry:
    return Entry.model_validate_json(_upgraded(text, version, ENTRY_UPGRADES))


def dump_entry(entry: Entry) -> str:
    text = entry.model_dump_json(exclude_defaults=True)
    Entry.model_validate_json(text)
    return text


def _upgraded(text: str, version: int, steps: dict[int, Upgrade]) -> str:
    if version > FORMAT:
        raise RuleError(_TOO_NEW)
    for step in range(version, FORMAT):
        if step in steps:
            text = json.dumps(steps[step](json.loads(text)))
    return text
