"""The step from this game's first stored format to its second. It works on plain JSON."""

import copy
import json
from typing import Any

from bot.rules.cards import tag
from bot.rules.references import upgraded_origin

Document = dict[str, Any]

# The fields of the first format's models, in order, with their defaults.
_REQUIRED = object()
_ITEM = {"list": _REQUIRED, "text": _REQUIRED, "count": 0, "rank": 1}
_ITEM |= {"by": 0, "scene": 0, "private_to": None}
_MOVE: Document = {"roll": None, "stats": [], "text": "", "results": {}}
_SHEET: Document = {"damage": {}, "boxes": {}, "items": [], "moves": {}}
_SHEET |= {"stats": {}, "dice": {}, "notes": "", "tokens": {}}
_CONDITION = {"id": _REQUIRED, "name": _REQUIRED, "lasts": "until removed", "left": 0}
_CONDITION |= {"counted": False, "secret": False}


def with_origins(old: Document) -> Document:
    """Items and open rolls gain an origin, and what a roll can take back is no longer text."""
    for roll in old.get("rolls", []):
        roll["origin"] = upgraded_origin(roll)
        _with_snapshots(old, roll)
    for character in old.get("characters", []):
        _items_with_origins(character["sheet"])
    _items_with_origins(old.get("shared", {}))
    return old


def _with_snapshots(table: Document, roll: Document) -> None:
    """The first format kept only a tag of how a roll left things. If that still fits, it stands."""
    tags = roll.get("after", {})
    now = {holder: _first_format_text(table, int(holder)) for holder in tags}
    if roll.get("before") is None or any(tag(now[holder]) != tags[holder] for holder in tags):
        roll["before"] = None
        roll["after"] = {}
    else:
        roll["before"] = {holder: _snapshot(text) for holder, text in roll["before"].items()}
        roll["after"] = {holder: _snapshot(text) for holder, text in now.items()}


def _snapshot(text: str) -> Document:
    snapshot: Document = json.loads(text)
    for holdings in (snapshot.get("sheet", {}), snapshot.get("shared", {})):
        _items_with_origins(holdings)
    shown = [each for each in snapshot.get("conditions", []) if not each.get("secret")]
    snapshot["conditions"] = [each | {"origin": {}} for each in shown]
    return snapshot


def _items_with_origins(holdings: Document) -> None:
    for item in holdings.get("items", []):
        item["origin"] = upgraded_origin(item)
        item["by"] = item.get("by") or None


def _first_format_text(table: Document, holder: int) -> str:
    """The text from which the first format made its tag."""
    kept: Document = {}
    if holder == 0:
        kept["shared"] = _holdings(table["shared"])
        if table["pools"]:
            kept["counts"] = {name: pool["count"] for name, pool in table["pools"].items()}
    for character in table["characters"]:
        if character["id"] == holder:
            kept["sheet"] = _holdings(character["sheet"])
            held = [each | each["origin"] for each in character["conditions"]]
            if held:
                kept["conditions"] = [_without_defaults(each, _CONDITION) for each in held]
    return json.dumps(kept, ensure_ascii=False, separators=(",", ":"))


def _holdings(stored: Document) -> Document:
    holdings = copy.deepcopy(stored)
    for item in holdings["items"]:
        # An export writes Discord's ids as strings.
        item["scene"] = int(item["scene"])
        item["private_to"] = item["private_to"] and int(item["private_to"])
    holdings["items"] = [_without_defaults(each, _ITEM) for each in holdings["items"]]
    moves = holdings["moves"]
    holdings["moves"] = {name: _without_defaults(move, _MOVE) for name, move in moves.items()}
    return _without_defaults(holdings, _SHEET)


def _without_defaults(stored: Document, defaults: Document) -> Document:
    return {
        name: stored[name] for name, usual in defaults.items() if stored.get(name, usual) != usual
    }
