"""Making numbered copies of a character: a GM's mob, or what a power summons."""

from itertools import count

from bot.rules import characters, groups, secrecy
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT
from bot.rules.table import Act, AnyCharacter, AnyTable, Character, SheetT, Table
from bot.rules.text import fold

_CROWDED = characters.EVER_LIMIT // 2


def make_copy(
    table: Table[SheetT], act: Act, original: Character[SheetT], *, temporary: bool
) -> Character[SheetT]:
    """One more, unhurt and under the next free number. The caller checks who may do this."""
    characters.require_room(table, None)
    stem = groups.stem(original)[: NAME_LIMIT - 4]
    game = game_of(table)
    taken = {fold(each.name) for each in table.characters if not each.retired}
    new = original.model_copy(deep=True)
    new.name = next(f"{stem} {n}" for n in count(1) if fold(f"{stem} {n}") not in taken)
    new.group = original.group or original.id
    new.temporary = temporary
    new.conditions = []
    new.scene = table.selected if temporary else original.scene
    if temporary:
        secrecy.keep_to_this_scene(table, act, new)
    _place(table, act, new)
    game.adopt(table, act, new)
    game.start_fresh(table, new)
    for track in game.tracks(table, new):
        track.store(0)
    return new


def _place(table: AnyTable, act: Act, new: AnyCharacter) -> None:
    """A copy takes the place of one from an earlier fight, or they would fill the table."""
    plays = table.stowed.values()
    seated = {seat.character for play in plays if play.encounter for seat in play.encounter.seats}
    spent = [c for c in table.characters if c.temporary and c.retired and c.id not in seated]
    spent = [each for each in spent if not game_of(table).lingers(table, each)]
    spent.sort(key=lambda each: each.name != new.name)
    if spent and (spent[0].name == new.name or len(table.characters) >= _CROWDED):
        old = spent[0]
        characters.erase(table, old)
        new.id = old.id
        table.characters[table.characters.index(old)] = new
        return
    if len(table.characters) >= characters.EVER_LIMIT:
        raise RuleError(
            f"A table keeps up to {characters.EVER_LIMIT} characters, retired ones included. "
            "Start another table for more."
        )
    new.id = groups.unused_id(table, act)
    table.characters.append(new)
