"""The number of the stored format, and journal records as stored text."""

import json

from bot.core.storage import upgrades
from bot.rules.errors import RuleError
from bot.rules.game import Upgrade
from bot.rules.model import Model
from bot.rules.record import Record

FORMAT = 3
"""Of what all games share. Each game numbers its own part, in `Game.upgrades`."""

TABLE_SIZE_LIMIT = 4 * 2**20


RECORD_UPGRADES: dict[int, Upgrade] = {2: upgrades.third_format_record}

TOO_NEW = "That was saved by a newer Tablekeep. Ask whoever hosts the bot to upgrade it."


def load_record(text: str, version: int) -> Record:
    return Record.model_validate_json(upgraded(text, version, RECORD_UPGRADES))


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


def upgraded(text: str, version: int, steps: dict[int, Upgrade]) -> str:
    """The step under N turns format N into N + 1. A format with no step needed no change."""
    if version > FORMAT:
        raise RuleError(TOO_NEW)
    for step in range(version, FORMAT):
        if step in steps:
            text = json.dumps(steps[step](json.loads(text)))
    return text
