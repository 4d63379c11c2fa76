"""For games in which players see a GM's character, but not what is on its sheet."""

from collections.abc import Mapping

from bot.rules import access
from bot.rules.entry import Change, Entry, entry_about
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable


def readable(table: AnyTable, act: Act, character: AnyCharacter) -> bool:
    kept = character.owner is None and game_of(table).keeps_sheets
    return not kept or access.is_gm(table, act)


def entry_for(character: AnyCharacter, headline: str) -> Entry:
    """An entry that is as secret as the character's sheet."""
    entry = entry_about(character, headline)
    if character.owner is None:
        entry.audience = "gm"
    return entry


def record(entry: Entry, character: AnyCharacter, changes: list[Change]) -> None:
    """Add changes to an entry that the table may be reading, such as an Edit form's."""
    if character.owner is None and entry.audience == "table":
        entry.secrets += map(str, changes)
    else:
        entry.changes += changes


def differences(before: Mapping[str, int], after: Mapping[str, int]) -> list[Change]:
    return [
        Change(label=name, before=before.get(name, "none"), after=after.get(name, "none"))
        for name in {**before, **after}
        if before.get(name) != after.get(name)
    ]
