"""Taking one person's words and identity out of a table and its journal.

It goes by author and by reference. Text is searched only in lines from before format 3.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.core import consequences, pages
from bot.core.pages import Page
from bot.core.table import membership
from bot.rules import characters, mentions, references, scenes
from bot.rules.blocks import Block, Change, Remark, Section, Span
from bot.rules.entry import Entry
from bot.rules.record import Record
from bot.rules.references import DROP, Kind, Written
from bot.rules.registry import features
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable

FORGOTTEN = "Forgotten"
_WARNING = "⚠ "

_BOTS_WORDING = re.compile(
    r"headline|summary|milestone|(lines|notes|secrets|changes|parts)\.(?!.*\bwords$)(?!.*\bstyle$).*"
)
"""The paths in a record that hold neither a post, a reason nor a quotation."""


@dataclass(frozen=True, slots=True)
class Leaver:
    """A user who is being forgotten at one table."""

    user: int
    characters: dict[int, str]
    """The name of each of theirs, by id."""
    other_names: list[str]
    """Everyone else's, which an old line may hold too."""


def characters_of(table: AnyTable, user: int) -> set[int]:
    """One that they gave away is someone else's now, and stays."""
    return {each.id for each in table.characters if each.owner == user}


def leaver(table: AnyTable, user: int, theirs: set[int]) -> Leaver:
    names = {each.id: each.name for each in table.characters if each.id in theirs}
    others = [each.name for each in table.characters if each.id not in theirs]
    others += [name for feature in features() for name in feature.reserved_names(table)]
    return Leaver(user, names, others)


def is_at(table: AnyTable, user: int, theirs: set[int]) -> bool:
    """Whether the table's own document, and so its undo, holds anything of theirs."""
    named = references.found(table, Kind.USER).count(user)
    return bool(theirs) or named > table.kicked.count(user)


def from_table(table: AnyTable, act: Act, user: int, theirs: set[int]) -> None:
    for feature in features():
        feature.before_forgetting(table, act, user)
    gone = [each for each in table.characters if each.id in theirs]
    for character in gone:
        character.retired = True
    _settle(table, act)
    for character in gone:
        characters.erase(table, character)
        character.name = FORGOTTEN
        character.portrait = None
        character.description = ""
        character.conditions = []
        character.lent_to = None
        character.growth = None
    membership.let_go(table, user)

    def unless_theirs(written: Written) -> object:
        return DROP if written.origin.author == user else written

    references.rewrite(table, Kind.WRITTEN, unless_theirs)
    # A kick outlasts this, or being forgotten would be a way back in.
    kicked = table.kicked
    references.drop(table, Kind.USER, [user])
    table.kicked = kicked
    _settle(table, act)


def _settle(table: AnyTable, act: Act) -> None:
    for _scene in scenes.each(table):
        consequences.after_move(table, act, Entry(headline=""))


def from_page(page: Page, body: str, user: int) -> tuple[Page, str | None]:
    """A page whose lines have authors loses theirs. Any other goes with its own author."""
    content = pages.kinds()[page.kind].body.model_validate_json(body)
    authors = set(references.found(content, Kind.USER))
    if {*authors, page.origin.author} == {user}:
        return page, None
    if user in authors:
        references.drop(content, Kind.USER, [user])
        body = content.model_dump_json()
    if page.origin.author == user:
        origin = page.origin.model_copy(update={"author": None})
        page = replace(page, origin=origin, title=FORGOTTEN)
    return page, body


def disown(table: AnyTable, user: int) -> None:
    """Make what they wrote in a table nobody's, so that forgetting them leaves it."""
    for written in references.found(table, Kind.WRITTEN):
        if written.origin.author == user:
            written.origin = written.origin.model_copy(update={"author": None})


def disowned_page(page: Page, body: str, user: int) -> tuple[Page, str]:
    content = pages.kinds()[page.kind].body.model_validate_json(body)
    references.swap(content, Kind.USER, [user], NOBODY)
    if page.origin.author == user:
        page = replace(page, origin=page.origin.model_copy(update={"author": None}))
    return page, content.model_dump_json()


def own_part(page: Page, body: str, user: int) -> dict[str, Any] | None:
    """What `from_page` would take out, if anything."""
    content = pages.kinds()[page.kind].body.model_validate_json(body)
    authors = set(references.found(content, Kind.USER))
    if user not in {*authors, page.origin.author}:
        return None
    references.drop(content, Kind.USER, authors - {user})
    title = {"title": page.title} if page.origin.author == user or not page.origin.mark else {}
    return title | content.model_dump(mode="json")


def from_record(record: Record, author: int, leaver: Leaver) -> Record:
    """Their own moves keep only an outcome. Other people's lose the leaver, and nothing else."""
    if author == leaver.user:
        return _outcome_alone(record)
    old = record.names is None
    record = _marked_by_search(record, leaver) if old else record.marked()
    if record.why_by == leaver.user:
        record.why = ""
        record.why_by = None
    if record.speech and record.speech.reply and record.speech.reply.user == leaver.user:
        record.speech.reply = None
    if record.speech and set(record.about[:1]) & leaver.characters.keys():
        record.speech.portrait = ""
    if record.sealed and set(record.about) & leaver.characters.keys():
        record.sealed.entry = from_record(record.sealed.entry, author, leaver)
    subject = set(record.about[:1]) & leaver.characters.keys() & mentions.ids(record.headline)
    if subject and record.speech is None:
        record = _without_their_sheet(record, old=old)
    record.changes = [each for each in record.changes if not _is_theirs(each, leaver)]
    record.notes = [each for each in record.notes if not _is_theirs(each, leaver)]
    record.secrets = [each for each in record.secrets if not _is_theirs(each, leaver)]
    record = record.with_texts(lambda _path, text: _renamed(text, leaver))
    _without_their_member_name(record, leaver.user)
    record = record.unmarked()
    if old:
        record.names = None
    return record


def _outcome_alone(record: Record) -> Record:
    return Record(
        headline=FORGOTTEN,
        commitment=record.commitment,
        outcome=record.outcome,
        tone=record.tone,
        audience=record.audience,
        scene=record.scene,
    )


def _without_their_sheet(record: Record, *, old: bool) -> Record:
    """A move that someone else, or a deadline, made for their character or to their sheet."""
    kept = _outcome_alone(record)
    rolled = bool(record.outcome or record.summary)
    if not rolled:
        kept.headline = record.headline
        kept.minor = record.minor
        kept.handout = record.handout
    # An old roll doesn't say whose its reason was, and most likely it was theirs.
    if not (old and rolled):
        kept.why = record.why
        kept.why_by = record.why_by
    return kept


def _is_theirs(block: Block, leaver: Leaver) -> bool:
    if not isinstance(block, Change | Remark):
        return False
    return bool(mentions.ids(block.subject) & leaver.characters.keys())


def _renamed(text: str, leaver: Leaver) -> str:
    def name(character: int, mentioned: str) -> str:
        return FORGOTTEN if character in leaver.characters else mentions.of(character, mentioned)

    def words(user: int, quoted: str) -> str:
        return FORGOTTEN if user == leaver.user else mentions.of(user, quoted, "user")

    return mentions.replaced(mentions.replaced(text, name), words, "user")


def _without_their_member_name(record: Record, user: int) -> None:
    def in_blocks(blocks: list[Block]) -> None:
        for block in blocks:
            if isinstance(block, Section):
                in_blocks(block.lines)
            elif isinstance(block, list):
                for piece in block:
                    if isinstance(piece, Span) and piece.user == user:
                        piece.user = None
                        piece.text = "Someone"

    in_blocks([*record.lines, *record.notes, *record.secrets])


def _marked_by_search(record: Record, leaver: Leaver) -> Record:
    """In an old line: only the whole name, in the bot's own wording, in a line about them.

    A warning can also open with the name of someone whom its line isn't about.
    """
    warnings = [each for each in (*record.notes, *record.secrets) if isinstance(each, str)]
    warned_of = {
        key
        for key, name in leaver.characters.items()
        if any(each.startswith(f"{_WARNING}{name} ") for each in warnings)
    }
    ids = {
        name: key for key, name in leaver.characters.items() if key in {*record.about, *warned_of}
    }
    if not ids:
        return record.marked()
    # The longest is tried first, so that Ash is never found in Ash Golem.
    names = sorted({*ids, *leaver.other_names}, key=len, reverse=True)
    pattern = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, names))})(?!\w)")
    is_prompt = record.headline.endswith(" asks")

    def mark(path: str, text: str) -> str:
        if is_prompt or not _BOTS_WORDING.fullmatch(path):
            return text

        def marked_if_theirs(match: re.Match[str]) -> str:
            key = ids.get(match[0])
            if key and (key in record.about or text[: match.start()] == _WARNING):
                return mentions.of(key, match[0])
            return match[0]

        return pattern.sub(marked_if_theirs, text)

    marked = record.with_texts(mark)
    for part in marked.parts:
        # A modifier that names them comes from their sheet, so the rest of its label does too.
        for character in mentions.ids(part.label):
            part.label = mentions.of(character, part.label)
    return marked
