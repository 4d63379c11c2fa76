"""Keeping secrets in a move, which has the whole table. A view needs none of this: see `seen`.

Most of it happens unasked. After any move, `veil` gives the GM every line that names a hidden
character. A move has only to roll the right dice, and to refuse what can't be done unseen.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from bot.dice.cup import Handful
from bot.rules import mentions, scenes
from bot.rules.blocks import Block
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import known_or_new
from bot.rules.record import named_in
from bot.rules.references import Origin, Written
from bot.rules.table import Act, AnyCharacter, AnyTable

W = TypeVar("W", bound=Written)
C = TypeVar("C", bound=AnyCharacter)


def in_the_open(characters: Iterable[C]) -> list[C]:
    """Those whom players know of."""
    return [each for each in characters if not each.hidden]


def any_hidden(*characters: AnyCharacter | None) -> bool:
    return any(each is not None and each.hidden for each in characters)


def is_unknown(character: AnyCharacter, act: Act) -> bool:
    """Whether the players in this place know nothing of them."""
    return character.hidden or not act.may_read(character.private_to)


def is_known_to_all(character: AnyCharacter) -> bool:
    return not is_unknown(character, Act())


def is_known_in_scene(table: AnyTable, character: AnyCharacter) -> bool:
    """Not if they were made in some other private place."""
    return character.private_to in (None, table.selected)


def any_revealed(before: AnyTable, after: AnyTable) -> bool:
    was_hidden = {each.id for each in before.characters if each.hidden}
    return any(each.id in was_hidden for each in in_the_open(after.characters))


def hide_or_reveal(table: AnyTable, act: Act, character: AnyCharacter, hidden: bool) -> None:
    """One who is revealed in a private place is known only there."""
    if not (hidden or act.private):
        character.private_to = None
    elif character.hidden and not hidden:
        if act.channel not in table.scenes:
            raise RuleError(
                f"That would show {character.name} to the whole table. To show them only here, "
                "first use /scene start. To show everyone, do this in the table's channel."
            )
        scenes.send(table, character, act.channel)
        character.private_to = act.channel
    character.hidden = hidden


def keep_to_this_scene(table: AnyTable, act: Act, character: AnyCharacter) -> None:
    """Someone who is made in a private scene is known only there."""
    if act.private and scenes.here(table):
        character.private_to = act.private_to


def hide_those_who_left(table: AnyTable) -> None:
    """Leaving the private scene that they were made in doesn't reveal them."""
    for character in table.characters:
        if character.private_to not in (None, character.scene):
            character.private_to = None
            character.hidden = character.owner is None


def require_revealed(*characters: AnyCharacter | None) -> None:
    """For a move that everyone would see the result of. Only a GM can name a hidden character."""
    for character in characters:
        if character and character.hidden:
            raise RuleError(f"{character.name} is hidden. Reveal them first with /character edit.")


def dice_for(act: Act, character: AnyCharacter) -> Handful:
    """A hidden character's dice stay out of the table's stream, which anyone can reveal."""
    return act.dice.for_character(character.hidden)


@contextmanager
def page_for(entry: Entry, character: AnyCharacter) -> Iterator[Entry]:
    """Where to write all that befalls one character: the entry, or a page that only GMs get."""
    if not character.hidden:
        yield entry
        return
    page = Entry(headline="")
    yield page
    entry.secrets += page.body(for_gm=True)


def hint(character: AnyCharacter) -> str:
    """For a GM's card or menu."""
    return "hidden" if character.hidden else ""


def can_read(table: AnyTable, act: Act, origin: Origin) -> bool:
    """Whether this user, in this place, may know of something that was written."""
    if act.user in table.gms:
        return act.user not in table.stand_in_gms or act.may_read(origin.private_to)
    own = origin.own and origin.author == act.user
    return act.may_read(origin.private_to) and (own or not origin.secret)


def can_read_thing(table: AnyTable, act: Act, thing: Written) -> bool:
    return can_read(table, act, thing.origin) or owns_any(table, act, thing.also_read_by())


def owns_any(table: AnyTable, act: Act, characters: Collection[int]) -> bool:
    """A borrower plays a character, but doesn't learn their secrets."""
    return bool(characters) and any(
        each.id in characters and each.owner == act.user for each in table.characters
    )


def readable(table: AnyTable, act: Act, things: Iterable[W]) -> list[W]:
    return [each for each in things if can_read_thing(table, act, each)]


def require_repeatable(act: Act, origin: Origin) -> None:
    """Before a move says anything of it in this place."""
    if not act.may_read(origin.private_to):
        raise RuleError("That belongs to a private place. Do this there, or use /scene reveal.")


def for_removing(table: AnyTable, act: Act, origin: Origin) -> Origin:
    """A GM can remove what belongs to a private place from anywhere, since that may be gone."""
    if act.user in table.gms and not act.may_repeat(origin):
        return origin.model_copy(update={"secret": True})
    require_repeatable(act, origin)
    return origin


def not_a_slip(typed: str, things: Mapping[str, Origin]) -> str:
    """A name for something new and public. One that is nearly a secret's is asked about."""
    return known_or_new(typed, [name for name, origin in things.items() if origin.mark])


def entry_for(origin: Origin, headline: str) -> Entry:
    """An entry that is as secret as what it is about."""
    return Entry(headline=headline, audience=origin.audience)


def veil(table: AnyTable, act: Act, entry: Entry) -> None:
    """After any move: whatever names a hidden character is for GMs alone."""
    hidden = {each.id for each in table.characters if is_unknown(each, act)}
    if not hidden or entry.audience != "table":
        return
    # A GM who posts as a hidden character has chosen to show their name.
    if entry.speech is None and hidden & mentions.ids(entry.headline):
        entry.audience = "gm"
        return
    entry.about = [each for each in entry.about if each not in hidden]
    entry.lines = _without(hidden, entry.lines, entry)
    entry.changes = _without(hidden, entry.changes, entry)
    entry.notes = _without(hidden, entry.notes, entry)


B = TypeVar("B", bound=Block)


def _without(hidden: set[int], blocks: list[B], entry: Entry) -> list[B]:
    kept = []
    for block in blocks:
        if hidden & named_in(block):
            entry.secrets.append(block)
        else:
            kept.append(block)
    return kept
