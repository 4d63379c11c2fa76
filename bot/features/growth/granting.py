"""Granting or refusing a request to grow."""

from bot.core.growth import grant_on
from bot.rules import access
from bot.rules.blocks import Items
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.table import Act, AnyCharacter, AnyTable, Growth


def grant(table: AnyTable, act: Act, request: int) -> Entry:
    access.require_gm(table, act, "grant growth")
    character, growth = _find(table, request)
    before = character.sheet
    if not grant_on(character, growth):
        raise RuleError(
            f"{character.name}'s sheet has changed since. Refuse this, and have them ask again."
        )
    character.growth = None
    entry = entry_about(character, f"{character} grows")
    entry.milestone = f"{character} grew."
    entry.lines.append(Items(items=growth.gains))
    game_of(table).granted(table, character, before, entry)
    entry.pings.append(Ping(access.players_of(table, character), "Granted."))
    return entry


def refuse(table: AnyTable, act: Act, request: int) -> Entry:
    """Their player can take it back too."""
    character, _growth = _find(table, request)
    if character.owner != act.user:
        access.require_gm(table, act, "refuse growth")
    character.growth = None
    entry = entry_about(character, f"{character} stays as they are")
    entry.minor = True
    if character.owner != act.user:
        entry.pings.append(Ping(access.players_of(table, character), "Not this time."))
    return entry


def _find(table: AnyTable, request: int) -> tuple[AnyCharacter, Growth]:
    for character in table.characters:
        if character.growth and character.growth.id == request:
            return character, character.growth
    raise stale("That has been answered, or is part of a later request.")
