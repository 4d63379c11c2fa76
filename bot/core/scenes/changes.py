"""A move's change, as the difference between two stored tables."""

import json
from typing import Any

from bot.features.away import absence
from bot.features.prompts import prompts
from bot.rules.table import MAIN

Document = dict[str, Any]

_ABSENT: Any = object()
_UNSHOWN = {"active", "habits", "missed", "voices"}


class Conflict(Exception):
    """A later move has written what this one wrote."""


def touched(before: str, after: str) -> set[int]:
    """The scenes whose board or turn order a change may have moved."""
    old = _by_scene(before)
    new = _by_scene(after)
    plays = new.pop("stowed")
    earlier = old.pop("stowed")
    people = [_keyed(each.pop("characters")) or {} for each in (old, new)]
    every = {int(key) for key in (*plays, *earlier)}
    if any(old[name] != new[name] for name in new.keys() - _UNSHOWN):
        return every
    changed = [
        c for one, other in (people, people[::-1]) for k, c in one.items() if other.get(k) != c
    ]
    return (
        {MAIN, *(character["scene"] for character in changed)}
        | {int(key) for key, play in plays.items() if play != earlier.get(key)}
        # A reaction or a prompt may wait on someone who isn't in its scene.
        | {int(key) for key, p in plays.items() if changed and (p["announced"] or p["prompts"])}
    )


def taken_back(before: str, after: str, now: str, own: int | None) -> str:
    """`now`, without the change from `before` to `after`.

    The play of the scene `own` goes back whole. All that can have come after it there is
    bookkeeping, such as a reminder or a taken turn.
    """
    old, new, current = (_by_scene(text) for text in (before, after, now))
    key = str(own)
    was, left, play = (each["stowed"].get(key) for each in (old, new, current))
    if own is not None and was != left:
        current["stowed"][key] = left
    document = _without(old, new, current)
    if was and was["prompts"] == left["prompts"]:
        _keep_answers(document["stowed"][key], play)
    document["stowed"][str(MAIN)]["timers"] |= document.pop("returns")
    return json.dumps(document)


def _keep_answers(restored: Document, current: Document) -> None:
    """Posts aren't undone, so a prompt that the move left alone stays as they have left it."""
    timers = {k: timer for k, timer in restored["timers"].items() if not prompts.is_ours(k)}
    timers |= {k: timer for k, timer in current["timers"].items() if prompts.is_ours(k)}
    restored |= {"prompts": current["prompts"], "timers": timers}


def _by_scene(text: str) -> Document:
    """Returns from being away are no scene's."""
    document: Document = json.loads(text)
    timers = document["stowed"][str(MAIN)]["timers"]
    document["returns"] = {key: timers.pop(key) for key in list(timers) if absence.is_ours(key)}
    return document


def _without(before: Any, after: Any, now: Any) -> Any:
    if before == after or (before is _ABSENT and now is _ABSENT):
        return now
    if now == after:
        return before
    old = _keyed(before)
    new = _keyed(after)
    current = _keyed(now)
    if old is None or new is None or current is None:
        raise Conflict
    parts = {
        key: _without(old.get(key, _ABSENT), new.get(key, _ABSENT), current.get(key, _ABSENT))
        for key in {**current, **old}
    }
    kept = {key: value for key, value in parts.items() if value is not _ABSENT}
    return list(kept.values()) if isinstance(now, list) else kept


def _keyed(value: Any) -> dict[Any, Any] | None:
    """A value by its parts, if they can be told apart: fields, or items that have ids."""
    if isinstance(value, dict):
        return value
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        by_id = {each.get("id", each.get("character")): each for each in value}
        return by_id if None not in by_id and len(by_id) == len(value) else None
    return None
