"""The ready characters and opponents in `data/<key>/stock.toml`."""

from functools import cache
from typing import Any

from pydantic import Field

import data
from bot.rules.model import Model, Name


class Stock(Model):
    name: Name
    about: str = Field(max_length=100)
    """For its place in a menu. It becomes a ready character's description."""
    minion: bool = False
    sheet: dict[str, Any]
    """Whatever the game's `from_stock` reads."""


class Stockroom(Model):
    characters: list[Stock] = Field(default_factory=list)
    opponents: list[Stock] = Field(default_factory=list)
    bestiary: list[Stock] = Field(default_factory=list)
    """More opponents than a menu could list, from the game's own books. They go by name."""


@cache
def of_game(key: str) -> Stockroom:
    try:
        return Stockroom.model_validate(data.read(f"{key}/stock.toml"))
    except FileNotFoundError:
        return Stockroom()
