"""Bringing in a sheet from Foundry or D&D Beyond, for the first time or after a new level."""

from typing import Any

from bot.games.dnd import beyond, build_card, creation, foundry
from bot.games.dnd.drafts import Draft
from bot.games.dnd.foundry_values import system
from bot.games.dnd.loose import Loose
from bot.games.dnd.state import ACTION_LIMIT, PLAY_FIELDS, WEAPON_LIMIT, Person, Sheet
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Brought
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact
from bot.rules.text import clip


def read(document: dict[str, Any]) -> Brought | None:
    try:
        draft = _draft(Loose(document))
        if draft is None:
            return None
        if not (draft.sheet.classes or draft.is_a_monster):
            raise RuleError(
                "That character has no class yet. Give them one there, and export again."
            )
        sheet = draft.finished()
    except ValueError:
        raise RuleError(
            "A level, a score or another number in that file is out of range. "
            "Check the sheet there, or paste its numbers into Join."
        ) from None
    coin = " ".join(f"{amount} {name}" for name, amount in draft.coin.items() if amount > 0)
    return Brought(
        name=clip(draft.name, NAME_LIMIT - 1),
        sheet=sheet.model_dump(mode="json"),
        npc=draft.is_a_monster,
        items=draft.items,
        coin=coin,
        skipped=[clip(each, NAME_LIMIT) for each in dict.fromkeys(draft.skipped) if each][:200],
    )


def _draft(document: Loose) -> Draft | None:
    for each in (document, document["data"], document["character"], document["actor"]):
        if each["stats"] and each["modifiers"]:
            return beyond.Reader(each).read()
        if each["type"].text in ("character", "npc") and system(each)["abilities.str.value"]:
            return foundry.Reader(each).read()
    return None


def renew(character: Person, sheet: Sheet, entry: Entry) -> None:
    """What has happened to them in play stays, with their notes and their own actions."""
    old = character.sheet
    for name in (*PLAY_FIELDS, "notes"):
        setattr(sheet, name, getattr(old, name))
    brought = [each.name for each in sheet.actions]
    own = [each for each in old.actions if not exact(each.name, brought)]
    sheet.actions = [*sheet.actions, *own][:ACTION_LIMIT]
    held = [each.name for each in sheet.weapons]
    added = [each for each in old.weapons if each.added and not exact(each.name, held)]
    sheet.weapons = [*added, *sheet.weapons][:WEAPON_LIMIT]
    creation.make_it_fit(sheet)
    build_card.tell_changes(entry, old, sheet)
    character.sheet = sheet
