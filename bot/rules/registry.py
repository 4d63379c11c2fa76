"""Finding the features. They are loaded by name, since each is written in this toolkit."""

import importlib
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.rules.feature import Feature


@cache
def features() -> "Sequence[Feature]":
    listed: Sequence[Feature] = importlib.import_module("bot.features.listed").FEATURES
    return listed
