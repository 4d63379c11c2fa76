"""Taking one person's words and identity out of a table and its journal."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from bot.core import consequences, pages
from bot.core.pages import Page
from bot.core.table import membership
from bot.rules import references, scenes
from bot.rules.blocks import Remark
from bot.rules.entry import Entry
from bot.rules.game import game_of
from bot.rules.record import Record
from bot.rules.references import DROP, Kind
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable

FORGOTTEN = "Forgotten"
_STRUCTURE = ("style", "tone", "audience", "secrecy", "state")
_TOKENS = re.compile(r"\w+|\W")
_LONGEST = 128
"""In tokens. Of a longer phrase, such as a sheet's notes, the start is found."""


class Phrases:
    """Finds any of many phrases in one pass over a text, word by word."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._root: dict[str, Any] = {}
        for phrase in phrases:
            node = self._root
            for token in _TOKENS.findall(phrase.strip())[:_LONGEST]:
                node = node.setdefault(token, {})
            node[""] = {}

    def removed(self, text: str) -> str:
        tokens = _TOKENS.findall(text)
        kept = []
        at = 0
        while at < len(tokens):
            node = self._root
            end = 0
            for place in range(at, len(tokens)):
                if tokens[place] not in node:
                    break
                node = node[tokens[place]]
                if "" in node:
                    end = place + 1
            kept.append(FORGOTTEN if end else tokens[at])
            at = end or at + 1
        return "".join(kept)


@dataclass(frozen=True, slots=True)
class Traces:
    """What identifies a user at one table."""

    user: int
    characters: set[int]
    names: Phrases
    words: Phrases
    """The names, and everything written on their sheets."""


def characters_of(table: AnyTable, user: int, made: set[int]) -> set[int]:
    """`made` are the ids of characters that their moves created."""
    return {
        c.id
        for c in table.characters
        if c.owner == user or (c.id in made and c.owner is None and not c.made_for_gm)
    }


def traces(table: AnyTable, user: int, characters: set[int]) -> Traces:
    theirs = [each for each in table.characters if each.id in characters]
    names = [each.name for each in theirs]
    written = [text for each in theirs for text in _strings(each.sheet.model_dump(mode="json"))]
    written += [each.description for each in theirs]
    return Traces(user, characters, Phrases(names), Phrases([*names, *written]))


def is_at(table: AnyTable, user: int, characters: set[int]) -> bool:
    """Whether the table's own document, and so its undo, holds anything of theirs."""
    return bool(characters) or user in (*table.names, *table.gms, *table.invited, *table.asking)


def from_entry(entry: Record, author: int, found: Traces) -> Record:
    """Their own moves, and those about their characters, keep only an outcome."""
    if author == found.user or (
        entry.speech is None and found.characters.intersection(entry.about[:1])
    ):
        return Record(
            headline=FORGOTTEN,
            commitment=entry.commitment,
            outcome=entry.outcome,
            tone=entry.tone,
            audience=entry.audience,
            scene=entry.scene,
        )
    pattern = found.words if found.characters.intersection(entry.about) else found.names
    entry.notes = [
        note
        for note in entry.notes
        if not (isinstance(note, Remark) and found.names.removed(note.subject) == FORGOTTEN)
    ]
    document = entry.model_dump(mode="json", exclude={"speech"})
    cleaned = Record.model_validate(_cleaned(document, found.user, pattern))
    cleaned.speech = entry.speech
    if entry.speech and entry.speech.reply and entry.speech.reply.user == found.user:
        entry.speech.reply = None
    return cleaned


def from_table(table: AnyTable, act: Act, user: int, characters: set[int]) -> None:
    theirs = [each for each in table.characters if each.id in characters]
    for character in theirs:
        character.retired = True
    for _scene in scenes.each(table):
        consequences.after_move(table, act, Entry(headline=""))
    for _scene in scenes.each(table):
        for character in theirs:
            game_of(table).forget(table, character)
    for character in theirs:
        character.name = FORGOTTEN
        character.owner = None
        character.portrait = None
        character.description = ""
        character.conditions = []
    references.rewrite(
        table, Kind.WRITTEN, lambda each: DROP if each.origin.author == user else each
    )
    for character in table.characters:
        if character.id in characters or character.lent_to == user:
            character.lent_to = None
    table.gms = [each for each in table.gms if each != user]
    table.vouched = [each for each in table.vouched if each != user]
    membership.let_go(table, user)
    for _scene in scenes.each(table):
        consequences.after_move(table, act, Entry(headline=""))


def from_page(page: Page, body: str, user: int) -> tuple[Page, str | None]:
    """A page whose lines have authors loses theirs. Any other goes with its own author."""
    content = pages.kinds()[page.kind].body.model_validate_json(body)
    authors = set(references.found(content, Kind.USER))
    if (authors or {page.author}) == {user}:
        return page, None
    if user in authors:
        references.drop(content, Kind.USER, [user])
        body = content.model_dump_json()
    if page.author == user:
        page = replace(page, author=NOBODY, title=FORGOTTEN)
    return page, body


def _strings(value: Any) -> Iterator[str]:
    """Values, and the keys that people choose: field names are all in lower case."""
    if isinstance(value, dict):
        yield from (key for key in value if not key.islower() and not key.isdigit())
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str):
        yield value


def _cleaned(value: Any, user: int, pattern: Phrases) -> Any:
    if isinstance(value, dict):
        if value.get("user") == user:
            return {"style": "user", "text": "Someone"}
        return {k: v if k in _STRUCTURE else _cleaned(v, user, pattern) for k, v in value.items()}
    if isinstance(value, list):
        return [_cleaned(each, user, pattern) for each in value]
    return pattern.removed(value) if isinstance(value, str) else value
