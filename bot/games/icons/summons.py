"""Duplicates and animated objects: characters that last as long as their maker stands."""

from bot.games.icons import levels
from bot.games.icons.catalogue import ABILITIES
from bot.games.icons.state import Effect, IconsTable, Person, Sheet
from bot.rules import access, encounters, scenes, turns
from bot.rules.copies import make_copy
from bot.rules.entry import Entry
from bot.rules.table import Act

OBJECT_LIMIT = 10
_TRAITS = (*levels.LIMITS, "drained", "stolen", "copied", "boost", "slump")
"""The effects that set a level, which a duplicate starts with too."""


def made(table: IconsTable, maker: Person, *, objects: bool) -> list[Person]:
    theirs = [each for each in table.characters if each.sheet.made_by == maker.id]
    return [each for each in theirs if not each.retired and each.sheet.mindless == objects]


def maker_of(table: IconsTable, character: Person) -> Person:
    """Or the character, if nobody made them."""
    made_by = character.sheet.made_by
    return (
        next((c for c in table.characters if c.id == made_by), character) if made_by else character
    )


def duplicate(
    table: IconsTable, act: Act, entry: Entry, maker: Person, source: str, count: int
) -> None:
    """Up to that many in all."""
    maker.sheet.end("duplicates")
    sheet = maker.sheet.model_copy(update={"todo": [], "determination": 0, "luck": 0, "points": 0})
    for _ in range(count - len(made(table, maker, objects=False))):
        new = _summon(table, act, entry, maker, source, maker.model_copy(update={"sheet": sheet}))
        new.sheet.effects = _traits(sheet, new)
        # Or dismissing and remaking them would give any number of panels.
        if "dismissed" in sheet.used.get("page", []) and (seat := turns.seat_of(table, new)):
            seat.acted = True


def _traits(original: Sheet, duplicate: Person) -> list[Effect]:
    """A shape that the original has taken is the duplicate's own to keep or give up."""
    return [
        each.model_copy(deep=True, update={"by": duplicate.id} if is_shape else {})
        for each in original.effects
        if (is_shape := levels.is_own_shape(each)) or each.name in _TRAITS
    ]


def animate(
    table: IconsTable, act: Act, entry: Entry, maker: Person, source: str, level: int, strength: int
) -> None:
    sheet = Sheet(abilities=dict.fromkeys(ABILITIES, 1), mindless=True, made_at=level)
    sheet.abilities |= {"prowess": level, "coordination": level, "strength": max(1, strength)}
    blank = {"name": "Animated object", "portrait": None, "description": "", "group": None}
    _summon(table, act, entry, maker, source, maker.model_copy(update={"sheet": sheet, **blank}))


def dismiss(table: IconsTable, entry: Entry, maker: Person, *, objects: bool) -> None:
    """The newest."""
    if count := maker.sheet.effect("duplicates"):
        count.level -= 1  # The first release kept only a count.
    for each in made(table, maker, objects=objects)[-1:]:
        seat = turns.seat_of(table, each)
        if seat and not objects and (seat.acted or each.sheet.used.get("page")):
            maker.sheet.used.setdefault("page", []).append("dismissed")
        vanish(entry, each)


def follow_into_fight(table: IconsTable, act: Act, entry: Entry) -> None:
    """Those who were made before it began take their panels on their maker's side."""
    for each in scenes.cast(table):
        is_free = not (each.retired or scenes.busy_elsewhere(table, each))
        if each.sheet.made_by and is_free and turns.seat_of(table, each) is None:
            encounters.seat_beside(table, act, entry, each, maker_of(table, each))


def vanish(entry: Entry, character: Person) -> None:
    character.retired = True
    fate = "falls still" if character.sheet.mindless else "vanishes"
    entry.notes.append(f"{character} {fate}.")


def settle(table: IconsTable, entry: Entry) -> None:
    """The newest go first, if their maker's power can no longer keep them all."""
    for each in reversed(table.characters):
        if not each.sheet.made_by or each.retired:
            continue
        if not _is_kept(table, each):
            vanish(entry, each)
        elif each.sheet.made_at:
            _follow_level(each.sheet, maker_of(table, each))


def _follow_level(sheet: Sheet, maker: Person) -> None:
    """An object is as skilled as its power is now. Until that changes, an edit stands."""
    held = levels.powers(maker.sheet).get(sheet.made_with)
    if held and (level := held.power.level) != sheet.made_at:
        sheet.abilities |= {"prowess": level, "coordination": level}
        sheet.made_at = level


def _is_kept(table: IconsTable, summoned: Person) -> bool:
    maker = maker_of(table, summoned)
    sheet = summoned.sheet
    if maker.retired or levels.is_out(maker.sheet) or levels.is_out(sheet):
        return False
    if not sheet.made_with:
        return True
    held = levels.powers(maker.sheet).get(sheet.made_with)
    if held is None:
        return False
    if sheet.mindless:
        return sheet.abilities["strength"] <= held.power.level
    return len(made(table, maker, objects=False)) <= held.power.level


def _summon(
    table: IconsTable, act: Act, entry: Entry, maker: Person, source: str, model: Person
) -> Person:
    if maker.owner is not None and (active := access.active(table, maker.owner)):
        table.active[maker.owner] = active.id  # Or their commands would act as the newest.
    new = make_copy(table, act, model, temporary=True)
    new.sheet.made_by = maker.id
    new.sheet.made_with = source
    # Each object has numbers of its own, and so a panel of its own.
    if new.sheet.mindless:
        new.group = None
    encounters.seat_beside(table, act, entry, new, maker)
    entry.notes.append(f"{new} appears.")
    return new
