"""Tables and entries as stored text, and the upgrades that keep old text readable."""

import json

from pydantic import BaseModel, PositiveInt

from bot.core.storage import upgrades
from bot.rules import asks
from bot.rules.errors import RuleError
from bot.rules.game import Upgrade, games
from bot.rules.model import Model
from bot.rules.record import Record
from bot.rules.table import AnyTable

FORMAT = 3
"""Of what all games share. Each game numbers its own part, in `Game.upgrades`."""

TABLE_SIZE_LIMIT = 4 * 2**20


# The step under N turns format N into N + 1. A format with no step left that document as it was.
TABLE_UPGRADES: dict[int, Upgrade] = {1: upgrades.second_format, 2: upgrades.third_format}
RECORD_UPGRADES: dict[int, Upgrade] = {}

_TOO_NEW = "That was saved by a newer Tablekeep. Ask whoever hosts the bot to upgrade it."


class _Formatted(BaseModel):
    game_format: PositiveInt


def load_table(key: str, text: str, version: int) -> AnyTable:
    if key not in games():
        raise RuleError(_TOO_NEW)
    game = games()[key]
    text = _upgraded(text, version, TABLE_UPGRADES)
    found = _Formatted.model_validate_json(text).game_format
    if found > game.format:
        raise RuleError(_TOO_NEW)
    for number, step in enumerate(game.upgrades[found - 1 :], found + 1):
        text = json.dumps(step(json.loads(text)) | {"game_format": number})
    table: AnyTable = game.table.model_validate_json(text)
    if version < 3:
        asks.adopt(table)
    return table


def dump_table(table: AnyTable) -> str:
    text = table.model_dump_json()
    require_loadable(table, text)
    return text


def require_loadable(table: AnyTable, text: str) -> None:
    """Pydantic does not check assignments, and will dump a state that it cannot load."""
    type(table).model_validate_json(text)


def load_record(text: str, version: int) -> Record:
    return Record.model_validate_json(_upgraded(text, version, RECORD_UPGRADES))


def dump_record(entry: Record) -> str:
    text = entry.model_dump_json(exclude_defaults=True, exclude={"speech": {"reply": {"words"}}})
    Record.model_validate_json(text)
    return text


class StoredRecord(Model):
    """An entry that waits outside the journal, and so must carry its own format."""

    format: int
    text: str

    @classmethod
    def of(cls, entry: Record) -> "StoredRecord":
        return cls(format=FORMAT, text=dump_record(entry))

    def record(self) -> Record:
        return load_record(self.text, self.format)


def _upgraded(text: str, version: int, steps: dict[int, Upgrade]) -> str:
    if version > FORMAT:
        raise RuleError(_TOO_NEW)
    for step in range(version, FORMAT):
        if step in steps:
            text = json.dumps(steps[step](json.loads(text)))
    return text
