"""Holding what a file brings to sizes that play could have made.

These apply on import alone, since what is already stored must always load.
"""

from typing import Any

from bot.core.scenes.lifecycle import SCENE_LIMIT
from bot.core.table.membership import GM_LIMIT
from bot.features.away import absence
from bot.features.clocks import clocks
from bot.features.conditions import conditions
from bot.features.posts.speaking import VOICE_LIMIT
from bot.features.prompts import prompts
from bot.rules import characters, groups, references
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT, Model
from bot.rules.references import Kind
from bot.rules.table import MACRO_LIMIT, MAIN, MEMBER_LIMIT, AnyTable
from bot.rules.text import named, tidy

ENTRY_SIZE = 64 * 2**10

_ITEMS = 1000
_TEXT = 10_000
_COUNT = 10**7
_LONG_TEXTS = {"ruleset"}
"""A ruleset's own file has its own bound."""
_RANGES = {
    Kind.USER: range(2**63),
    Kind.SCENE: range(2**63),
    Kind.CHANNEL: range(2**63),
    Kind.PRIVATE_PLACE: range(2**63),
    Kind.CHARACTER: range(2**31),
    Kind.NUMBER: range(2**31),
    Kind.TIME: range(2**40),
    Kind.UNMARKED: range(-(2**63), 2**63),
}


class Unbounded(RuleError):
    def __init__(self, fault: str) -> None:
        super().__init__(f"That file is damaged: {fault}. Export it again.")


def require_modest(model: Model, where: str, *, counts: int = _COUNT) -> None:
    """No long list, long text or vast number, whichever game or feature the model is of."""
    _require_short(model.model_dump(exclude_defaults=True), where, "")
    for kind, allowed in (_RANGES | {Kind.AMOUNT: range(-counts, counts + 1)}).items():
        if any(value not in allowed for value in references.found(model, kind)):
            raise Unbounded(f"{where}a number in it is out of range")


def _require_short(value: Any, where: str, key: str) -> None:
    if isinstance(value, dict | list | tuple) and len(value) > _ITEMS:
        raise Unbounded(f"{where}{key[:40]} has over {_ITEMS:,} items")
    if isinstance(value, dict):
        for name, each in value.items():
            _require_short(name, where, key)
            _require_short(each, where, name if isinstance(name, str) else key)
    elif isinstance(value, list | tuple):
        for each in value:
            _require_short(each, where, key)
    elif isinstance(value, str) and len(value) > _TEXT and key not in _LONG_TEXTS:
        raise Unbounded(f"{where}{key[:40]} has over {_TEXT:,} characters")


def require_playable(table: AnyTable, last: int) -> None:
    """`last` is the number of its journal's last line."""
    require_modest(table, "")
    ids = [each.id for each in table.characters]
    plays = table.stowed
    players = [user for c in table.characters for user in (c.owner, c.lent_to) if user is not None]
    users = {*table.gms, *table.names, *players, *table.away, *table.missed, *table.invited}
    held = [
        *(c.conditions for c in table.characters),
        *(p.scene_conditions for p in plays.values()),
    ]
    returns = {f"{absence.TIMER} {user}" for user in table.away}
    seated = [[seat.character for seat in p.encounter.seats] for p in plays.values() if p.encounter]
    faults = {
        "its characters don't match its log": len(set(ids)) < len(ids)
        or not all(0 < groups.number_of(each) <= last and each < 2**31 for each in ids),
        "it has too many characters": len(ids) > characters.EVER_LIMIT
        or sum(not each.retired for each in table.characters) > characters.IN_PLAY_LIMIT,
        "it has too many clocks": len(table.story_clocks) > clocks.CLOCK_LIMIT,
        "it has too many people": len(users) > MEMBER_LIMIT or len(table.gms) > GM_LIMIT,
        "it has too many voices or macros": len(table.voices) > VOICE_LIMIT
        or len(table.macros) > MACRO_LIMIT,
        "it has too many conditions": any(len(each) > conditions.CONDITION_LIMIT for each in held),
        "it has too many prompts": any(
            len(p.prompts) > prompts.PROMPT_LIMIT for p in plays.values()
        ),
        "a user's id is wrong": 0 in users,
        "an absence is wrong": any(number > last or number < 0 for number in table.away.values()),
        "an encounter is wrong": any(len({*each} & {*ids}) < len(each) for each in seated),
        "a deadline is wrong": any(
            timer.due >= 2**40 or (absence.is_ours(key) and (scene != MAIN or key not in returns))
            for scene, play in plays.items()
            for key, timer in play.timers.items()
        )
        or (table.paused or 0) >= 2**40,
        "its scenes are wrong": len(table.scenes) > SCENE_LIMIT,
    }
    if fault := next((fault for fault, holds in faults.items() if holds), None):
        raise Unbounded(fault)
    names = [table.title, *table.voices, *table.macros]
    names += [each.name for each in table.scenes.values()] + [c.name for c in table.characters]
    names += [play.encounter.name for play in plays.values() if play.encounter]
    if any(named(name) != name for name in names):
        raise Unbounded("a name holds characters that can't be typed")
    table.names = {user: tidy(name)[:NAME_LIMIT] for user, name in table.names.items()}
    for portrait in (*table.voices.values(), *(each.portrait for each in table.characters)):
        if portrait is not None and characters.portrait_link(portrait) is None:
            raise Unbounded("a portrait isn't a link")
