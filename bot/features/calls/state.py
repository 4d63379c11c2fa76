"""The called rolls that a scene waits on."""

from pydantic import Field

from bot.rules import access
from bot.rules.cards import Button, Tone
from bot.rules.errors import stale
from bot.rules.feature import SceneState
from bot.rules.model import Model
from bot.rules.references import Amount, CharacterId, Number, Words
from bot.rules.table import AnyCharacter, AnyTable

CALL_LIMIT = 10


class Call(Model):
    id: Number
    what: Words = Field(default_factory=Words)
    why: Words = Field(default_factory=Words)
    is_dice: bool = False
    difficulty: Amount | None = None
    sealed: bool = False
    """Each roll is seen only by its roller and the GM."""
    encounter: Number | None = None
    """The one that was running when it was asked."""
    waiting: list[CharacterId]
    answers: dict[Number, Tone] = Field(default_factory=dict)
    """How each roll stands, by its number."""

    @property
    def key(self) -> str:
        return f"call {self.id}"

    @property
    def button(self) -> Button:
        return Button("Roll", "call.open", (self.id,), "main")


class Calls(SceneState):
    open: list[Call] = Field(default_factory=list, max_length=CALL_LIMIT)


def find(table: AnyTable, call_id: int) -> Call:
    for call in Calls.of(table).open:
        if call.id == call_id:
            return call
    raise stale("That call is over.")


def yet_to_roll(table: AnyTable, call: Call) -> list[AnyCharacter]:
    return access.able_to_answer(table, call.waiting)
