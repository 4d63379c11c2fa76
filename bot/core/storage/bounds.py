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
from bot.rules import characters, groups, scenes
from bot.rules.errors import RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.table import MACRO_LIMIT, MAIN, MEMBER_LIMIT, AnyTable
from bot.rules.text import named, tidy

ENTRY_SIZE = 64 * 2**10

_ITEMS = 1000
_TEXT = 10_000
_COUNT = 10**7
_LONG_TEXTS = {"ruleset", "before"}
"""A ruleset's own file, and what an open roll can take back. Each has its own bound."""
_MADE_IDS = range(2**30, 2**31)
_IDS = {
    *("gms", "owner", "lent_to", "keeper", "vouched", "kicked", "user", "roller", "asked", "by"),
    *("channel", "parent", "scene", "id", "private_to", "due", "paused", "claimed", "former_owner"),
}
"""The fields that hold Discord's ids, or times."""


class Unbounded(RuleError):
    def __init__(self, fault: str) -> None:
        super().__init__(f"That file is damaged: {fault}. Export it again.")


def require_modest(value: Any, where: str, key: str = "", *, counts: int = _COUNT) -> None:
    """Of a model's dump: no long list, long text or vast number, whichever game it is of."""
    if isinstance(value, dict):
        if len(value) > _ITEMS:
            raise Unbounded(f"{where}{key} has over {_ITEMS:,} items")
        for name, each in value.items():
            require_modest(name, where, "id" if isinstance(name, int) else key)
            inner = name if isinstance(name, str) else key
            require_modest(each, where, inner, counts=counts)
    elif isinstance(value, list | tuple):
        if len(value) > _ITEMS:
            raise Unbounded(f"{where}{key} has over {_ITEMS:,} items")
        for each in value:
            require_modest(each, where, key, counts=counts)
    elif isinstance(value, str):
        if len(value) > _TEXT and key not in _LONG_TEXTS:
            raise Unbounded(f"{where}{key[:40]} has over {_TEXT:,} characters")
    elif isinstance(value, int):
        fits = 0 <= value < 2**63 if key in _IDS else abs(value) <= counts or value in _MADE_IDS
        if not fits:
            raise Unbounded(f"{where}{key[:40]} has a number that is out of range")


def require_playable(table: AnyTable, last: int) -> None:
    """`last` is the number of its journal's last line."""
    require_modest(table.model_dump(), "")
    ids = [each.id for each in table.characters]
    plays = scenes.plays(table)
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
