"""A ruleset's own coin and gear, which /coin and /item then use. They are known by their names."""

from collections import Counter
from functools import partial

from bot.games.ruleset.language import records
from bot.games.ruleset.language.model import ITEM_LIMIT, Listing, Move
from bot.games.ruleset.play import items
from bot.games.ruleset.play.values import COIN, Values
from bot.games.ruleset.state import ITEM_LENGTH, Item, Person, RulesetTable
from bot.rules import access
from bot.rules.errors import RuleError
from bot.rules.handles import Gear, Pool
from bot.rules.names import exact
from bot.rules.registry import features
from bot.rules.table import Act
from bot.rules.text import fold, quoted, split_count, split_list

_GEAR = ("Gear", "Equipment", "Inventory")


def coin(table: RulesetTable, character: Person | None) -> Pool | None:
    wanted = ("each",) if character else ("party", "open")
    for name, rule in table.pools.items():
        if rule.holder in wanted and COIN.fullmatch(name):
            return Values(table, character).pool(name)
    return None


def gear(table: RulesetTable, character: Person) -> Gear | None:
    for heading, rule in table.rules.lists.items():
        if exact(heading, _GEAR) and _is_plain(rule):
            counts = Counter[str]()
            for item in _open_items(character, heading):
                name, count = _parsed(item.text)
                counts[exact(name, counts) or name] += count
            return Gear(counts, partial(_set, table, character, heading))
    return None


def require_in_gear(table: RulesetTable, act: Act, actor: Person, move: Move, typed: str) -> None:
    """Refuse an item that Belongings holds for them, since Gear is open to every player.

    A player's move is tried on their copy of the table, which has only the items that they know of.
    """
    lists = [each for each in move.item if exact(each, _GEAR)]
    own = gear(table, actor)
    if not (lists and own and actor.owner):
        return
    known = [
        *own.counts,
        *items.within_reach(table, act, move.item, [actor]),
        *access.character_names(table, act),
    ]
    for name in split_list(typed):
        if not exact(name, known) and any(f.carried(table, actor, name) for f in features()):
            raise RuleError(
                f"{quoted(name)} was a secret or private gift, so it is under Belongings, and not "
                f"in {lists[0]}. To use it, write it in Edit {lists[0]}, under Do…, and drop it "
                "from Belongings. Everyone can then read it, unless you do that in a private place."
            )


def _is_plain(rule: Listing) -> bool:
    """Whatever more an item held would be lost when it changed hands."""
    return rule.lasts == "always" and not (rule.shared or rule.counts or rule.ranks or rule.boxes)


def _open_items(character: Person, heading: str) -> list[Item]:
    return [each for each in character.sheet.items if each.list == heading and not each.words.text]


def _parsed(text: str) -> tuple[str, int]:
    name, count = split_count(text)
    return (name, count) if count else (text, 1)


def _set(table: RulesetTable, character: Person, heading: str, name: str, count: int) -> None:
    held = character.sheet.items
    old = [e for e in _open_items(character, heading) if fold(_parsed(e.text)[0]) == fold(name)]
    text = f"{name} ×{count}" if count > 1 else name
    others = [each.in_full for each in held if each.list == heading and each not in old]
    is_more = count > sum(_parsed(each.text)[1] for each in old)
    if is_more:
        items.require_readable(table, heading, text)
    has_room = items.fits(table, character, heading, [*others, text])
    if is_more and not (has_room and (old or len(held) < ITEM_LIMIT)):
        raise RuleError(f"{character.name}'s {heading} has no room. Drop something first.")
    if count and (
        len(text) > ITEM_LENGTH or records.parsed(text).count != count or _parsed(text)[0] != name
    ):
        raise RuleError(f"{heading} can't hold that many under that name. Give it a plainer one.")
    place = held.index(old[0]) if old else len(held)
    held[:] = [each for each in held if each not in old]
    if count:
        held.insert(place, Item(list=heading, text=text))
