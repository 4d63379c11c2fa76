"""What players see of a GM's character: one rule for cards, the log and exports."""

from collections.abc import Mapping
from typing import Any

from bot.rules import access, mentions
from bot.rules.blocks import Change, Remark
from bot.rules.entry import Entry, entry_about
from bot.rules.game import game_of
from bot.rules.model import default_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Shown

DOWN = "down"
UNHURT = "unhurt"
REMOVED = "Removed from the scene."
_USUALLY: dict[str, Shown] = {"open": "sheet", "secret": "tracks", "vague": "word"}


def shown(table: AnyTable, character: AnyCharacter) -> Shown:
    if character.owner is not None or not game_of(table).keeps_sheets:
        return "sheet"
    return character.shown or _USUALLY[table.settings.gm_sheets]


def is_kept(table: AnyTable, character: AnyCharacter) -> bool:
    """Whether players can't read the sheet. Dice that would give it away are rolled secretly."""
    return character.hidden or shown(table, character) != "sheet"


def is_vague(table: AnyTable, act: Act, character: AnyCharacter) -> bool:
    """Whether this viewer gets a word in place of their tracks and pools."""
    return shown(table, character) == "word" and not access.is_gm(table, act)


def word(table: AnyTable, character: AnyCharacter) -> str:
    if character.glimpse:
        return character.glimpse.word
    game = game_of(table)
    if game.is_out(table, character):
        return DOWN
    tracks = game.tracks(table, character)
    worst = max((each.value / max(1, each.top) for each in tracks), default=0)
    if worst > 2 / 3:
        return "badly hurt"
    if worst > 1 / 3:
        return "hurt"
    return "scratched" if worst else UNHURT


def status(table: AnyTable, character: AnyCharacter) -> list[str]:
    if character.glimpse:
        return character.glimpse.status
    return game_of(table).status(table, character)


def veil(table: AnyTable, entry: Entry) -> None:
    """After any move: where players get only a word, the numbers go to the GM."""
    vague = {c.name: c for c in table.characters if c.owner is None and not c.hidden}
    subjects = {mentions.plain(each.subject) for each in entry.changes} & vague.keys()
    if entry.audience == "table":
        for name in sorted(subjects):
            character = vague[name]
            if shown(table, character) != "word":
                continue
            tracks = {each.name for each in game_of(table).tracks(table, character)}
            theirs = [each for each in entry.changes if mentions.plain(each.subject) == name]
            entry.changes = [each for each in entry.changes if each not in theirs]
            entry.secrets += theirs
            is_said = Remark(subject=str(character), text=REMOVED) in entry.notes
            if not is_said and any(each.label in tracks for each in theirs):
                entry.remark(character, f"Looks {word(table, character)}.")


def readable(table: AnyTable, act: Act, character: AnyCharacter) -> bool:
    return not is_kept(table, character) or access.is_gm(table, act)


def stand_in(table: AnyTable, character: AnyCharacter) -> Any:
    """What a player's copy of the table has in place of one of the GM's sheets."""
    game = game_of(table)
    if character.hidden:
        return game.blank_sheet(table, character)
    if shown(table, character) == "sheet":
        sheet = character.sheet
    elif shown(table, character) == "tracks":
        sheet = game.public_sheet(table, character)
    else:
        sheet = game.vague_sheet(table, character)
    fields = type(sheet).model_fields
    blanks = {name: default_of(fields[name]) for name in game.secret_fields}
    return sheet.model_copy(update=blanks)


def entry_for(character: AnyCharacter, headline: str, table: AnyTable | None = None) -> Entry:
    """An entry that is as secret as the sheet. Without the table, any GM's sheet is secret."""
    entry = entry_about(character, headline)
    if is_kept(table, character) if table else character.owner is None:
        entry.audience = "gm"
    entry.preparation = character.owner is None
    return entry


def differences(before: Mapping[str, int | str], after: Mapping[str, int | str]) -> list[Change]:
    return [
        Change(label=name, before=before.get(name, "none"), after=after.get(name, "none"))
        for name in {**before, **after}
        if before.get(name) != after.get(name)
    ]
