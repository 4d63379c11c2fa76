"""Who is where, and how far apart places are, whether they are zones or squares."""

from collections.abc import Sequence

from bot.features.maps import squares
from bot.features.maps.state import Map, Spot
from bot.rules import access, groups, secrecy, turns
from bot.rules.cards import Button
from bot.rules.drawing import WIDEST
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.handles import Distance
from bot.rules.names import numbered, pick
from bot.rules.table import MAIN, Act, AnyCharacter, AnyTable
from bot.rules.text import counted

SHOW = Button("Map", "map.show")
START = Button("Start a map…", "map.form", style="main")

_NO_WAY = 99


def current(table: AnyTable, act: Act) -> Map:
    plan = Map.of(table)
    if plan.exists:
        return plan
    if access.is_gm(table, act):
        raise RuleError("This scene has no map.", START)
    raise RuleError(f"This scene has no map. The {game_of(table).gm} can start one.")


def has(plan: Map, place: int | None) -> bool:
    if place is None:
        return False
    return squares.is_on(plan, place) if plan.is_a_grid else plan.zone(place) is not None


def is_veiled(plan: Map, place: int | None) -> bool:
    """Whether players can't see what the GM has there."""
    zone = plan.zone(place)
    return zone.origin.audience != "table" if zone else place in plan.covered


def name(plan: Map, place: int) -> str:
    zone = plan.zone(place)
    return zone.name if zone else squares.name(place)


def logged(plan: Map, place: int) -> str:
    return str(plan.zone(place) or squares.name(place))


def named(plan: Map, typed: str) -> int:
    if plan.is_a_grid:
        return squares.named(plan, typed)
    return pick(typed, numbered((each.name, each.id) for each in plan.zones), "zone")


def where(table: AnyTable, character: AnyCharacter, *, planned: bool = False) -> int | None:
    """With `planned`, it is where they will be once they have moved with their turn."""
    plan = Map.of(table)
    spot = plan.spot(character.id)
    if spot is None or character.retired or character.scene != table.selected:
        return None
    place = spot.heading.to if planned and spot.heading else spot.at
    return place if has(plan, place) else None


def on_the_map(table: AnyTable, act: Act) -> list[tuple[AnyCharacter, int]]:
    found = [(each, where(table, each)) for each in access.visible(table, act)]
    return [(each, place) for each, place in found if place is not None]


def is_in_sight(plan: Map, character: AnyCharacter, place: int | None) -> bool:
    """A player's own character shows even on a covered square."""
    is_under_cover = character.owner is None and is_veiled(plan, place)
    return not (secrecy.any_hidden(character) or is_under_cover)


def distance(plan: Map, start: int, end: int) -> Distance:
    if plan.is_a_grid:
        steps = squares.apart(start, end)
        return Distance(
            steps, f"{counted(steps, 'square')} away" if steps else "Same square", in_squares=True
        )
    reached = {start}
    for steps in range(len(plan.zones)):
        if end in reached:
            return Distance(steps, f"{counted(steps, 'zone')} away" if steps else "Same zone")
        reached |= {n for zone in plan.zones if zone.id in reached for n in zone.touches}
    return Distance(_NO_WAY, "No known way there")


def put(plan: Map, character: AnyCharacter, place: int | None) -> None:
    spot = plan.spot(character.id)
    if spot is None:
        plan.spots.append(Spot(character=character.id, at=place))
    else:
        spot.at = place
        spot.heading = None


def spread(table: AnyTable, group: Sequence[AnyCharacter], place: int) -> list[int]:
    """A place for each. On a grid, a group takes the free squares around it."""
    plan = Map.of(table)
    if not (plan.is_a_grid and group[1:]):
        return [place] * len(group)
    taken = taken_squares(table, group)
    # Nobody spills out from under a cover, or in under one.
    alike = [s for s in squares.around(plan, place) if is_veiled(plan, s) == is_veiled(plan, place)]
    free = [each for each in alike if each not in taken]
    return [*free, *[place] * len(group)][: len(group)]


def taken_squares(table: AnyTable, but: Sequence[AnyCharacter]) -> set[int | None]:
    """Only by those whom players can see, or stepping round the others would give them away."""
    plan = Map.of(table)
    others = [each for each in table.characters if _seems_here(table, each) and each not in but]
    spots = [
        (each, plan.spot(each.id)) for each in others if secrecy.is_known_in_scene(table, each)
    ]
    return {spot.at for each, spot in spots if spot and is_in_sight(plan, each, spot.at)}


def place_newcomers(table: AnyTable) -> None:
    """Players start at one end, and opponents at the other."""
    plan = Map.of(table)
    placed = {each.character for each in plan.spots if each.at is None or has(plan, each.at)}
    for each in table.characters:
        if each.id in placed or not _seems_here(table, each):
            continue
        seat = turns.seat_of(table, each)
        is_played = each.owner is not None and access.active(table, each.owner) is each
        is_in_the_cast = table.selected != MAIN and not groups.is_only_a_model(table, each)
        if seat or is_played or is_in_the_cast:
            is_ours = seat.side == "players" if seat else each.owner is not None
            put(plan, each, _way_in(table, each, is_ours=is_ours))


def _seems_here(table: AnyTable, character: AnyCharacter) -> bool:
    """From outside, a private scene's cast seems to be in the main one."""
    elsewhere = table.scenes.get(character.scene)
    is_in_private = table.selected == MAIN and elsewhere is not None and elsewhere.private
    return not character.retired and (character.scene == table.selected or is_in_private)


def _way_in(table: AnyTable, character: AnyCharacter, *, is_ours: bool) -> int | None:
    plan = Map.of(table)
    if not plan.is_a_grid:
        known = [each.id for each in plan.zones if not is_veiled(plan, each.id)]
        return (known[0] if is_ours else known[-1]) if known else None
    edge = plan.rows // 2 * WIDEST + (0 if is_ours else plan.columns - 1)
    taken = taken_squares(table, [character])
    taken |= {each.at for each in plan.spots if not is_in_sight(plan, character, each.at)}
    return next((each for each in squares.around(plan, edge) if each not in taken), edge)
