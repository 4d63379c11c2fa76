"""Making numbered copies of a GM's character."""

import re
from collections.abc import Sequence
from itertools import count

from bot.rules import access, characters, groups, scenes
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, fold, pick
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import split_last, within

COPY_LIMIT = 20

_SEVERAL = re.compile(
    r"(?P<name>.+?) ?[x×*] ?(?P<n>[0-9]{1,4})|(?P<first>[0-9]{1,4}) ?[x×] (?P<last>.+)", re.I
)
_CROWDED = characters.EVER_LIMIT // 2


def copy(
    table: AnyTable, act: Act, who: Who, number: int = 1, minions: bool | None = None
) -> Entry:
    made = copies(table, act, _original(table, act, who), number, temporary=False)
    for each in made:
        each.minion = each.minion if minions is None else minions
    entry = entry_about(made[0], f"{groups.label(made)} joins the story")
    entry.about = [each.id for each in made]
    entry.lines.append(made[0].name + (f" to {made[-1].name}" if made[1:] else ""))
    if table.encounter:
        entry.buttons.append(Button("Enter the encounter", "kit.seat", (made[0].id,)))
    return entry


def expanded(table: AnyTable, act: Act, typed: str | Sequence[Who]) -> list[Who]:
    """A list of names, with new copies in place of each `Goblin x6`, and ids for each group."""
    found: list[Who] = []
    for who in access.split_names(table, act, typed):
        known = not isinstance(who, str) or exact(who, access.character_names(table, act))
        mobs = access.mobs(table, act, absent=True)
        if not known and (match := _SEVERAL.fullmatch(str(who))):
            original = _original(table, act, match["name"] or match["last"])
            number = int(match["n"] or match["first"])
            found += [each.id for each in copies(table, act, original, number, temporary=True)]
        elif not known and (mob := exact(str(who), mobs)):
            found += [each.id for each in mobs[mob]]
        elif known and isinstance(who, str):
            found.append(_original(table, act, who).id)
        else:
            found.append(who)
    return found


def _original(table: AnyTable, act: Act, who: Who) -> AnyCharacter:
    """Here a name is the original's, even while its copies are fighting."""
    if isinstance(who, str):
        return pick(who, access.by_name(access.visible(table, act)), "character")
    return access.find(table, act, who)


def opponent_names(table: AnyTable, act: Act) -> list[str]:
    return [
        *_being_typed(act, "opponents"),
        *access.gm_character_names(table, act),
        *access.mobs(table, act),
    ]


def seat_names(table: AnyTable, act: Act) -> list[str]:
    several = [access.EVERYONE, *access.mobs(table, act)] if access.is_gm(table, act) else []
    return [*_being_typed(act, "who"), *access.managed_names(table, act), *several]


def _being_typed(act: Act, option: str) -> list[str]:
    """`Goblin x6` must be on offer, or Enter would swap it for Goblin."""
    last = split_last(act.answer(option))[1].strip()
    return [last] if _SEVERAL.fullmatch(last) else []


def copies(
    table: AnyTable, act: Act, original: AnyCharacter, number: int, *, temporary: bool
) -> list[AnyCharacter]:
    access.require_gm(table, act, "copy a character")
    if original.owner is not None:
        raise RuleError(f"{original.name} is a player's. Only your own characters can be copied.")
    stem, game, made = groups.stem(original)[: NAME_LIMIT - 4], game_of(table), []
    taken = {fold(each.name) for each in table.characters if not each.retired}
    names = (f"{stem} {n}" for n in count(1) if fold(f"{stem} {n}") not in taken)
    for _ in range(within(number, "The number of copies", 1, COPY_LIMIT)):
        characters.require_room(table, None)
        new = original.model_copy(deep=True)
        new.name, new.group = next(names), original.group or original.id
        new.temporary, new.made_for_gm, new.conditions = temporary, True, []
        new.scene = scenes.selected(table) if temporary else original.scene
        _place(table, act, new)
        game.adopt(table, act, new)
        for track in game.tracks(table, new):
            track.store(0)
        made.append(new)
    return made


def _place(table: AnyTable, act: Act, new: AnyCharacter) -> None:
    """A copy takes the place of one from an earlier fight, or they would fill the table."""
    plays = scenes.plays(table).values()
    seated = {seat.character for play in plays if play.encounter for seat in play.encounter.seats}
    spent = [c for c in table.characters if c.temporary and c.retired and c.id not in seated]
    spent.sort(key=lambda each: each.name != new.name)
    if spent and (spent[0].name == new.name or len(table.characters) >= _CROWDED):
        old, game = spent[0], game_of(table)
        for _scene in scenes.each(table):
            game.forget(table, old)
        new.id, table.characters[table.characters.index(old)] = old.id, new
        return
    if len(table.characters) >= characters.EVER_LIMIT:
        raise RuleError(
            f"A table keeps up to {characters.EVER_LIMIT} characters, retired ones included. "
            "Start another table for more."
        )
    ids = {each.id for each in table.characters}
    new.id = next(made for n in count() if (made := groups.part_id(act.number, n)) not in ids)
    table.characters.append(new)
