"""Which scene a move is made in, and who is in it.

A table's `encounter`, `timers` and other `Play` fields are always those of the selected scene.
The transaction selects it, so most rules never need to know that there are others.
"""

from collections.abc import Iterator

from bot.rules.table import MAIN, AnyCharacter, AnyTable, Character, Play, Scene, SheetT, Table


def selected(table: AnyTable) -> int:
    return next(scene for scene in (MAIN, *table.scenes) if scene not in table.stowed)


def here(table: AnyTable) -> Scene | None:
    """The selected scene, unless that is the main one."""
    return table.scenes.get(selected(table))


def select(table: AnyTable, scene: int) -> None:
    if scene == (before := selected(table)):
        return
    stowed = dict(table.stowed)
    play = stowed[before] = stowed.pop(scene)
    for name in type(play).model_fields:
        ours = getattr(table, name)
        theirs = getattr(play, name)
        setattr(table, name, theirs)
        setattr(play, name, ours)
    table.stowed = dict(sorted(stowed.items()))


def each(table: AnyTable) -> Iterator[int]:
    """Select every scene in turn, and then the one that was selected."""
    before = selected(table)
    try:
        for scene in (MAIN, *table.scenes):
            select(table, scene)
            yield scene
    finally:
        select(table, before)


def plays(table: AnyTable) -> dict[int, Play]:
    return {selected(table): table, **table.stowed}


def cast(table: Table[SheetT]) -> list[Character[SheetT]]:
    """Those whom this scene's time passes for."""
    scene = selected(table)
    return [character for character in table.characters if character.scene == scene]


def players(table: Table[SheetT]) -> list[Character[SheetT]]:
    """Whom "everyone" means. In the main scene, a player's spare characters are left out."""
    here = [each for each in cast(table) if each.owner is not None and not each.retired]
    if selected(table) != MAIN:
        return here
    seats = table.encounter.seats if table.encounter else []
    seated = {seat.character for seat in seats if seat.present}
    newest = {each.owner: each.id for each in here}
    chosen = newest | {c.owner: c.id for c in here if table.active.get(c.owner or 0) == c.id}
    return [each for each in here if each.id in seated or chosen[each.owner] == each.id]


def busy_elsewhere(table: AnyTable, character: AnyCharacter) -> bool:
    """Whether they are in another scene's encounter."""
    play = table.stowed.get(character.scene)
    seat = play.encounter.seat(character.id) if play and play.encounter else None
    return seat is not None and seat.present


def asked_elsewhere(table: AnyTable, key: str) -> bool:
    """Whether a reaction that a game keeps for the whole table waits in another scene."""
    return any(key in play.announced for play in table.stowed.values())


def send(table: AnyTable, character: AnyCharacter, scene: int) -> None:
    """Put them in a scene, and so out of any other scene's encounter."""
    encounter = plays(table)[character.scene].encounter
    if scene != character.scene and encounter and (seat := encounter.seat(character.id)):
        seat.present = False
    character.scene = scene
