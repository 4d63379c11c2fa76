"""Noticing words that are typed in a private place, and that the whole table could then read.

What is `Written` stays where it was said. But there is only one of each sheet, so a name, a
description or a power that goes on one is read everywhere. The user is asked first.
"""

import re
from collections.abc import Iterator, Mapping, Sequence

from pydantic import BaseModel

from bot.core import growth
from bot.rules import seen
from bot.rules.errors import Unseen
from bot.rules.game import game_of
from bot.rules.registry import features
from bot.rules.table import Act, AnyTable
from bot.rules.text import fold, quoted


class WouldShare(Unseen):
    def __init__(self, words: str) -> None:
        super().__init__(
            f"That would show {quoted(words)} to the whole table, though you wrote it in a "
            "private place. Nothing has changed yet. A note or a condition would stay here."
        )


def require_kept_private(before: AnyTable, after: AnyTable, typed: Sequence[str]) -> None:
    all_typed = [_words(each) for each in typed]
    new = _public_texts(_once_granted(after)) - _public_texts(_once_granted(before))
    shared = [
        text
        for text in sorted(new)
        if _words(text).strip() and any(_words(text) in each for each in all_typed)
    ]
    if shared:
        raise WouldShare(min(shared, key=len))


def _once_granted(table: AnyTable) -> AnyTable:
    """A request to grow goes on the sheet later, by a tap in which nothing is typed."""
    if not any(each.growth for each in table.characters):
        return table
    granted = table.model_copy(deep=True)
    for character in granted.characters:
        if character.growth:
            growth.grant_on(character, character.growth)
    return granted


def _words(text: str) -> str:
    """With a space on both sides of each, so that only whole words are found in another text."""
    # A preview keeps a form's answers as JSON.
    found = re.findall(r"[^\W\d_]+", text.replace("\\n", " "))
    return f" {' '.join(map(fold, found))} "


def _public_texts(table: AnyTable) -> set[str]:
    public, _viewer = seen.seen_by(table, Act())
    texts = {*_texts(public), *game_of(public).vocabulary(public)}
    for feature in features():
        texts.update(feature.vocabulary(public))
    return texts


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield from value.splitlines()
    elif isinstance(value, BaseModel):
        for _field, each in value:
            yield from _texts(each)
    elif isinstance(value, Mapping):
        yield from _texts(list(value.items()))
    elif isinstance(value, list | tuple | set):
        for each in value:
            yield from _texts(each)
