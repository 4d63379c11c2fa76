"""Which scene a move is made in, and who is in it.

The transaction selects the scene, so most rules never need to know that there are others.
"""

from collections.abc import Iterator

from bot.rules.table import MAIN, AnyCharacter, AnyTable, Character, Play, Scene, SheetT, Table


def here(table: AnyTable) -> Scene | None:
    """The selected scene, unless that is the main one."""
    return table.scenes.get(table.selected)


def each(table: AnyTable) -> Iterator[int]:
    """Select every scene in turn, and then the one that was selected."""
    before = table.selected
    try:
        for scene in (MAIN, *table.scenes):
            table.selected = scene
            yield scene
    finally:
        table.selected = before


def others(table: AnyTable) -> list[Play]:
    """The play of every scene but the selected one."""
    return [play for scene, play in table.stowed.items() if scene != table.selected]


def cast(table: Table[SheetT]) -> list[Character[SheetT]]:
    """Those whom this scene's time passes for."""
    scene = table.selected
    return [character for character in table.characters if character.scene == scene]


def players(table: Table[SheetT]) -> list[Character[SheetT]]:
    """Whom "everyone" means. In the main scene, a player's spare characters are left out."""
    here = [each for each in cast(table) if each.owner is not None and not each.retired]
    if table.selected != MAIN:
        return here
    seats = table.encounter.seats if table.encounter else []
    seated = {seat.character for seat in seats if seat.present}
    # A spare doesn't stand in for a character who is in another scene.
    in_play = [each for each in table.characters if each.owner and not each.retired]
    newest = {each.owner: each.id for each in in_play}
    chosen = newest | {c.owner: c.id for c in in_play if table.active.get(c.owner or 0) == c.id}
    return [each for each in here if each.id in seated or chosen[each.owner] == each.id]


def busy_elsewhere(table: AnyTable, character: AnyCharacter) -> bool:
    """Whether they are in another scene's encounter."""
    return character.scene != table.selected and is_fighting(table, character)


def is_fighting(table: AnyTable, character: AnyCharacter) -> bool:
    """Whether they are in their own scene's encounter."""
    encounter = table.stowed[character.scene].encounter
    seat = encounter.seat(character.id) if encounter else None
    return seat is not None and seat.present


def send(table: AnyTable, character: AnyCharacter, scene: int) -> None:
    """Put them in a scene, and so out of any other scene's encounter."""
    encounter = table.stowed[character.scene].encounter
    if scene != character.scene and encounter and (seat := encounter.seat(character.id)):
        seat.present = False
    character.scene = scene
