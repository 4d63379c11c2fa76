"""The names that GMs have spoken under, and whose ordinary messages are reposted."""

from pydantic import Field

from bot.rules.feature import TableState
from bot.rules.model import Anonymous, AnonymousName, Model
from bot.rules.references import ChannelId, CharacterId, UserId


class Habits(Model):
    """Which of a user's ordinary messages are reposted, and as which character."""

    prefixes: dict[str, CharacterId | str] = Field(default_factory=dict)
    """Each one's character, or the name of a GM's voice."""
    auto: dict[ChannelId, CharacterId | str] = Field(default_factory=dict)


class Voices(TableState):
    portraits: dict[AnonymousName, Anonymous | None] = Field(default_factory=dict)
    """The names that GMs have spoken under, oldest first, each with its portrait."""
    spoken_openly: list[AnonymousName] = Field(default_factory=list)
    """Those of them that have been heard outside a private place."""
    habits: dict[UserId, Habits] = Field(default_factory=dict)
