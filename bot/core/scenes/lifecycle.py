"""Giving a place its own scene, and ending it."""

from collections.abc import Sequence

from bot.core import timers
from bot.core.scenes import casting
from bot.rules import access, asks, conditions, encounters, reactions, references, scenes
from bot.rules.cards import BOARD, SCENES
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, numbered, pick
from bot.rules.record import InScene
from bot.rules.references import Kind
from bot.rules.registry import features
from bot.rules.table import HOME, MAIN, Act, AnyTable, Encounter, Place, Scene
from bot.rules.text import clip, listed, named

SCENE_LIMIT = 50


def start(
    table: AnyTable, act: Act, name: str | None = None, cast: str | Sequence[int] | None = None
) -> Entry:
    """In a place that has its scene already, this renames it or adds to its cast."""
    access.require_gm(table, act, "start a scene")
    joining = access.find_all(table, act, cast, casting.players(table))
    scene = scenes.here(table)
    if scene and not (name or joining or _is_idle(table, act.channel)):
        raise RuleError(
            f"This is {scene.name} already. Give a name or a cast to change it.", SCENES
        )
    asleep = [each for each, key in by_name(table, act).items() if table.scenes[key].lost]
    if name and not scene and exact(name, asleep):
        raise RuleError("That scene is waiting for a place. Use Move a scene here.", SCENES)
    entry = Entry(headline="", fresh_board=True)
    begins = scene is None or _is_idle(table, act.channel)
    scene = scene or open_here(table, act, name)
    if name:
        scene.name = named(name, "A scene's name")
    entry.headline = f"{scene.name} {'begins' if begins else 'goes on'}"
    for character in joining:
        scenes.send(table, character, act.channel)
    casting.tell(entry, joining, "With {}")
    return entry


def open_here(table: AnyTable, act: Act, name: str | None = None) -> Scene:
    """Make this place's scene, and select it."""
    _require_vacant(table, act)
    if len(table.scenes) >= SCENE_LIMIT:
        raise RuleError(
            f"A table has up to {SCENE_LIMIT} scenes at once. End one with /scene end.", SCENES
        )
    name = named(name, "A scene's name") if name else clip(act.where.name, NAME_LIMIT)
    scene = Scene(name=name or "A scene", parent=act.where.parent, private=act.private)
    table.scenes[act.channel] = scene
    table.stowed = {**table.stowed, act.channel: game_of(table).play()}
    if table.encounter and table.encounter.channel == act.channel:
        _take_over(table, act.channel)
    table.selected = act.channel
    return scene


def enter(table: AnyTable, act: Act, *, forum: bool = False) -> None:
    """Select the scene that a command is given in. Each post of a linked forum is one."""
    if act.where.at_home:
        return
    if scene := table.scenes.get(act.channel):
        table.selected = act.channel
        scene.private |= act.private  # Its channel's permissions may have changed.
        if scene.lost:
            _settle_in(table, act, scene)
    elif forum:
        idle = (
            k
            for k, s in table.scenes.items()
            if s.parent == act.where.parent and _is_idle(table, k)
        )
        # A post that nobody is in loses nothing by it, and has its scene again when it is used.
        if len(table.scenes) >= SCENE_LIMIT and (oldest := next(idle, None)):
            _clear_away(table, act, oldest)
        open_here(table, act)


def first_use(table: AnyTable, act: Act) -> Entry:
    """Keeps the scene that `enter` made or woke."""
    name = table.scenes[act.channel].name
    return Entry(headline=f"{name} is in play", minor=True, quiet=True, fresh_board=True)


def move_here(table: AnyTable, act: Act, old: int) -> Entry:
    """For a scene whose thread is locked or was left behind by an import."""
    access.require_gm(table, act, "move a scene")
    scene = existing(table, act, old)
    _require_vacant(table, act)
    if scenes.here(table) or (table.encounter and table.encounter.channel == act.channel):
        raise RuleError("This place is in use. Open a new thread, and move the scene there.")
    if scene.private and not act.private:
        raise RuleError("That scene is private. Move it to a private thread.")
    references.swap(table, Kind.SCENE, [old], act.channel)
    references.swap(table, Kind.PRIVATE_PLACE, [old], act.channel)
    table.selected = act.channel
    _settle_in(table, act, scene)
    return Entry(headline=f"{scene.name} goes on here", fresh_board=True, undoable=False)


def end(table: AnyTable, act: Act) -> Entry:
    access.require_gm(table, act, "end a scene")
    if scenes.here(table) is None:
        raise RuleError(
            "This is the main scene, which never ends. Name another, or use /encounter end.", SCENES
        )
    return _wind_up(table, act)


def place_deleted(table: AnyTable, act: Act, channel: int) -> Entry:
    if scenes.here(table):
        entry = _wind_up(table, act)
        entry.lines.insert(0, "Its place was deleted. Its record stays.")
    else:
        entry = Entry(headline="A thread or channel was deleted", minor=True, quiet=True)
        entry.fresh_board = bool(table.encounter and table.encounter.channel == channel)
        _bring_home(table, channel)
    entry.undoable = False
    return entry


def _wind_up(table: AnyTable, act: Act) -> Entry:
    key = table.selected
    name = table.scenes[key].name
    cast = scenes.cast(table)
    entry = Entry(headline=f"{name} ends", scene=InScene(id=key, name=name, ends=True))
    if table.encounter:
        entry.lines.append(f"{table.encounter.name} ends with it.")
        encounters.wind_up(table, act, entry)
    else:
        game_of(table).scene_ended(table, act, entry)
    conditions.scene_ended(table, entry)
    for reaction in reactions.pending(table):
        reactions.lapse(act, entry, reaction)
    for character in cast:
        scenes.send(table, character, MAIN)
    casting.tell(entry, [each for each in cast if not each.retired], "Back in the main scene: {}")
    table.selected = MAIN
    _remove(table, key)
    return entry


def within(table: AnyTable, channel: int) -> list[int]:
    """The scenes in a channel, and in its threads."""
    return [key for key, scene in table.scenes.items() if channel in (key, scene.parent)]


def unlink(table: AnyTable, act: Act, channel: int) -> None:
    there = within(table, channel)
    if busy := [key for key in there if not _is_idle(table, key)]:
        public = [table.scenes[key].name for key in busy if not table.scenes[key].private]
        which = f" ({listed(public, most=3)})" if public else ""
        raise RuleError(f"Scenes are being played there{which}. End or move them first.", SCENES)
    table.selected = MAIN
    for key in there:
        _clear_away(table, act, key)
    _bring_home(table, channel)


def relocate(table: AnyTable, scene: int, place: Place) -> None:
    """Point a scene's pings and timers at another place. What was private never becomes public."""
    for each in _places(table, scene):
        lost = isinstance(each, Place) and each.private and not place.private
        each.channel = HOME if lost else place.channel


def began_in(table: AnyTable, channel: int) -> bool:
    """Whether anything in the main scene speaks in that channel."""
    return any(each.channel == channel for each in _places(table, MAIN))


def _bring_home(table: AnyTable, channel: int) -> None:
    for each in _places(table, MAIN):
        if each.channel == channel:
            each.channel = HOME


def _places(table: AnyTable, scene: int) -> list[Place | Encounter]:
    play = table.stowed[scene]
    places: list[Place | Encounter] = []
    # The main scene's silence is always spoken of in the table's own channel.
    places += [a.place for a in play.asked.values() if not (a.for_silence and scene == MAIN)]
    if play.encounter:
        places.append(play.encounter)
    if scene == MAIN:
        places += [alarm.place for alarm in table.alarms.values()]
    return places


def existing(table: AnyTable, act: Act, key: int) -> Scene:
    if key not in by_name(table, act).values():
        raise stale("That scene has ended.")
    return table.scenes[key]


def find(table: AnyTable, act: Act, name: str) -> int:
    access.require_gm(table, act, "end a scene")
    return pick(name, by_name(table, act), "scene")


def by_name(table: AnyTable, act: Act) -> dict[str, int]:
    """Those that this viewer may know of."""
    return numbered(
        (scene.name, key)
        for key, scene in table.scenes.items()
        if not scene.private or key == act.channel or access.reads_everywhere(table, act)
    )


def _require_vacant(table: AnyTable, act: Act) -> None:
    if act.where.at_home:
        raise RuleError(
            "This channel holds the main scene. Open a thread, and use /scene start there."
        )
    began_here = table.encounter and table.encounter.channel == act.channel
    if began_here:
        return
    for feature in features():
        feature.scene_opening(table, act)
    pending = asks.pending(table)
    asked = [each for key, each in table.stowed[MAIN].asked.items() if key in pending]
    if any(each.place.channel == act.channel for each in asked):
        raise RuleError("Something that was asked here still waits. Answer that first.", BOARD)


def _take_over(table: AnyTable, key: int) -> None:
    """The main scene's encounter began in this place, so it becomes the new scene's."""
    assert table.encounter is not None
    for seat in table.encounter.seats:
        if seat.present:
            table.character(seat.character).scene = key
    table.stowed = {**table.stowed, MAIN: table.stowed[key], key: table.stowed[MAIN]}


def _settle_in(table: AnyTable, act: Act, scene: Scene) -> None:
    scene.lost = False
    scene.parent = act.where.parent
    scene.private = scene.private or act.private
    relocate(table, act.channel, Place(channel=act.channel, private=scene.private))
    timers.give_time(table, act)


def _is_idle(table: AnyTable, key: int) -> bool:
    has_cast = any(each.scene == key for each in table.characters)
    play = table.stowed[key]
    blank = game_of(table).play()
    in_use = play.encounter or play.asked or play.scene_conditions or play.halted
    return not (has_cast or in_use or play.scene_states != blank.scene_states)


def _remove(table: AnyTable, key: int) -> None:
    """What outlasts the scene, such as a clock, comes back to the main one."""
    del table.scenes[key]
    table.stowed = {each: play for each, play in table.stowed.items() if each != key}
    references.swap(table, Kind.SCENE, [key], MAIN)


def _clear_away(table: AnyTable, act: Act, key: int) -> None:
    """Remove a scene that nobody is in, with no announcement."""
    selected = table.selected
    table.selected = key
    game_of(table).scene_ended(table, act, Entry(headline=""))
    table.selected = selected
    _remove(table, key)
