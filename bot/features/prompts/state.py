"""The prompts that a scene waits on."""

from pydantic import Field

from bot.rules.feature import SceneState
from bot.rules.references import CharacterId, Number, Written
from bot.rules.table import Patience

PROMPT_LENGTH = 1000
PROMPT_LIMIT = 10


class Prompt(Written):
    """The GM is waiting for posts."""

    id: Number
    text: str = Field(max_length=PROMPT_LENGTH)
    waiting: list[CharacterId]
    """The characters who have yet to answer."""
    patience: Patience

    @property
    def key(self) -> str:
        return f"prompt {self.id}"


class Prompts(SceneState):
    open: list[Prompt] = Field(default_factory=list)
