"""The names that a ruleset's formulas can read."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from bot.games.ruleset.language.model import Ruleset
from bot.rules.stat_blocks import MODIFIER

BOX_LIMIT = 12
TARGET = "target"
"""Before any name on a sheet, this reads the target's: `@{target Armor}`."""
OF_A_MOVE = ("stat", "hasstat", "haswords", "bonus", "difficulty", "npc", "targeted", "picked")
OF_ANY_MOVE = ("isopposed", "statmarked", "numberoftargets")
"""Unlike those above, these can be taken as names by a ruleset."""
FACE = "thisface"
ROUND = "this round"
ITEM = "item"
"""Before a field, this reads the picked item's: `@{item damage}`."""
OF_AN_ITEM = ("item", "rank", "step", "progress")

Kind = Literal[
    "stat",
    "modifier",
    "pool",
    "box",
    "list",
    "condition",
    "derived",
    "track",
    "size",
    "most",
    "round",
    "has",
    "field",
]


class Meaning(NamedTuple):
    kind: Kind
    name: str
    place: int = 0
    """A box's number or a list's rank. 0 counts them all."""
    part: str = ""
    """A list's field, or an entry of its catalogue."""


def meanings(rules: Ruleset) -> Iterator[tuple[str, Meaning]]:
    """Each may be worked out only from those before it, so no formula can loop."""
    yield ROUND, Meaning("round", ROUND)
    for name in rules.conditions:
        yield name, Meaning("condition", name)
    for name in rules.groups:
        yield name, Meaning("stat", name)
    for name in (name for name, group in rules.groups.items() if group.modifier is not None):
        yield name + MODIFIER, Meaning("modifier", name)
    for name in rules.pools:
        yield name, Meaning("pool", name)
    for name in rules.boxes:
        for place in range(BOX_LIMIT + 1):
            yield f"{name} {place or ''}".strip(), Meaning("box", name, place)
    for name, listing in rules.lists.items():
        for place in range(len(listing.ranks) + 1):
            yield f"{name} {place or ''}".strip(), Meaning("list", name, place)
        for field in listing.fields:
            yield f"{name} {field}", Meaning("field", name, part=field)
        for entry in listing.catalogue:
            yield f"has {entry}", Meaning("has", name, part=entry)
    fixed = [name for name, track in rules.tracks.items() if isinstance(track.size, int)]
    yield from _tracks(fixed)
    for name in rules.derived:
        yield name, Meaning("derived", name)
    yield from _tracks([name for name in rules.tracks if name not in fixed])
    for name in (name for name, pool in rules.pools.items() if pool.most is not None):
        yield f"{name} max", Meaning("most", name)


def _tracks(names: list[str]) -> Iterator[tuple[str, Meaning]]:
    for name in names:
        yield name, Meaning("track", name)
        yield f"{name} max", Meaning("size", name)
