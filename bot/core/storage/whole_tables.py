"""A table as stored text, secrets and all. Views get theirs from `play.door`, and not from here."""

import json
from collections import OrderedDict

from pydantic import BaseModel, PositiveInt

from bot.core.storage import upgrades
from bot.core.storage.formats import TOO_NEW, upgraded
from bot.rules import asks
from bot.rules.errors import RuleError
from bot.rules.game import Upgrade, games
from bot.rules.table import AnyTable

TABLE_UPGRADES: dict[int, Upgrade] = {1: upgrades.second_format, 2: upgrades.third_format}


_SPARES: OrderedDict[str, AnyTable] = OrderedDict()
"""Tables that were loaded only to check them, by their text. Each is given away once.

A table that has just been written is nearly always read next, for its board.
"""
_MOST_SPARES = 32
_LARGEST_SPARE = 100_000


class _Formatted(BaseModel):
    game_format: PositiveInt


def load_table(key: str, text: str, version: int) -> AnyTable:
    if key not in games():
        raise RuleError(TOO_NEW)
    game = games()[key]
    text = upgraded(text, version, TABLE_UPGRADES)
    found = game.format
    # What this release stored starts like this, which saves reading all of it twice.
    if not text.startswith(f'{{"game_format":{found},'):
        found = _Formatted.model_validate_json(text).game_format
    if found > game.format:
        raise RuleError(TOO_NEW)
    for number, step in enumerate(game.upgrades[found - 1 :], found + 1):
        text = json.dumps(step(json.loads(text)) | {"game_format": number})
    spare = _SPARES.pop(text, None)
    table: AnyTable = spare or game.table.model_validate_json(text)
    if version < 3:
        asks.adopt(table)
    return table


def dump_table(table: AnyTable) -> str:
    text = table.model_dump_json()
    require_loadable(table, text)
    return text


def require_loadable(table: AnyTable, text: str) -> None:
    """Pydantic does not check assignments, and will dump a state that it cannot load."""
    spare = type(table).model_validate_json(text)
    if len(text) <= _LARGEST_SPARE:
        _SPARES[text] = spare
        if len(_SPARES) > _MOST_SPARES:
            _SPARES.popitem(last=False)
