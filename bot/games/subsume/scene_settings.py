"""The Storyteller's settings for a scene: its stakes, its obstacle, and when it is over."""

from bot.games.subsume import advantages, offers, tracks
from bot.games.subsume.sheet import BEARABLE, KINDS, Kind
from bot.games.subsume.state import Scene, Stakes, SubsumeTable
from bot.rules import access, damage, scenes, turns
from bot.rules.blocks import Block
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.table import Act
from bot.rules.text import within

OBSTACLE_LIMIT = 100


def set_stakes(
    table: SubsumeTable,
    act: Act,
    harm: int | None = None,
    track: Kind | None = None,
    obstacle: int | None = None,
) -> Entry:
    """Whatever is left out stays as it is. With nothing given at all, the stakes are cleared."""
    access.require_gm(table, act, "set the stakes")
    stakes = Stakes()
    if (harm, track, obstacle) != (None, None, None):
        stakes = changed(table, table.scene.stakes, harm, track, obstacle)
    if track and harm is None and not stakes.harm:
        raise RuleError("No harm is at stake yet, so it has no kind. Give harm as well.")
    if stakes == table.scene.stakes:
        raise RuleError("Those are the stakes already. Give harm or obstacle to set new ones.")
    table.scene.stakes = stakes
    lines = stakes_lines(stakes)
    if lines and table.checks:
        lines.append("Checks that are already open keep their stakes.")
    return Entry(headline="The stakes" if lines else "The stakes are off", lines=lines)


def changed(
    table: SubsumeTable, old: Stakes, harm: int | None, track: Kind | None, obstacle: int | None
) -> Stakes:
    """The old stakes, with what was given in place of what they had."""
    stakes = Stakes(harm=old.harm, obstacle=old.obstacle)
    if harm is not None:
        stakes.harm = within(harm, "harm", 0, BEARABLE + 1)
    if obstacle is not None:
        stakes.obstacle = within(obstacle, "obstacle", 0, OBSTACLE_LIMIT)
    if obstacle:
        turns.running(table)
    if stakes.harm:
        inherited = old.track if old.harm else table.encounter and table.encounter.kind
        kind = next((kind for kind in KINDS if kind == (track or inherited)), None)
        if kind is None:
            raise RuleError("Say what kind of harm it is: physical, mental or social.")
        stakes.track = kind
    return stakes


def stakes_lines(stakes: Stakes) -> list[Block]:
    lines: list[Block] = [f"On a failure: {stakes.harm} {stakes.track}"] if stakes.harm else []
    return lines + ([f"On a success: Obstacle +{stakes.obstacle}"] if stakes.obstacle else [])


def set_obstacle(
    table: SubsumeTable, act: Act, limit: int | None = None, failures: int | None = None
) -> Entry:
    access.require_gm(table, act, "set the obstacle")
    turns.running(table)
    scene = table.scene
    entry = Entry(headline="The obstacle")
    if limit is not None:
        entry.change(
            "Damage it can bear", scene.obstacle_limit, within(limit, "limit", 1, OBSTACLE_LIMIT)
        )
        entry.change(tracks.OBSTACLE, scene.obstacle, min(scene.obstacle, limit + 1))
        scene.obstacle_limit = limit
        scene.obstacle = min(scene.obstacle, limit + 1)
    if failures is not None:
        within(failures, "failures", 0, OBSTACLE_LIMIT)
        entry.change(
            "Failures that lose it", scene.failure_limit or "no limit", failures or "no limit"
        )
        scene.failure_limit = failures
    if not entry.changes:
        raise RuleError("That changes nothing. Give a new limit, or a number of failures.")
    return entry


def hold(table: SubsumeTable, act: Act, on: bool = True) -> Entry:
    access.require_gm(table, act, "hold checks open")
    if table.scene.held == on:
        raise RuleError(f"That is how it is already. Set on to {not on} to change it.")
    table.scene.held = on
    if on:
        return Entry(
            headline="Checks are held open", lines=["Each asks the table, for this scene."]
        )
    return Entry(headline="Checks roll at once again")


def clear(table: SubsumeTable, entry: Entry) -> None:
    """Nothing that was set for one scene leaks into the next, but a plan goes on."""
    advantages.share_plans(table)
    scene = table.scene
    sheets = [character.sheet for character in scenes.cast(table)]
    plans = [each for each in scene.grants if each.name == advantages.PLAN]
    if (
        scene.grants != plans
        or scene.held
        or scene.stakes != Stakes()
        or any(s.offers for s in sheets)
    ):
        entry.notes.append("This scene's stakes, offers and advantages have lapsed.")
    here = scenes.here(table)
    is_private = plans and here and here.private
    if is_private and entry.scene and entry.scene.ends:
        entry.notes.append(f"{advantages.PLAN}, granted here, ends with this scene.")
    elif any(each.name == advantages.PLAN for each in advantages.in_force(table)):
        where = " in this scene" if is_private else ""
        entry.notes.append(f"{advantages.PLAN} holds{where} until the plan breaks.")
    table.scene = Scene(grants=plans)
    offers.lapse(table, "once", "round", "scene")
    for character in scenes.cast(table):
        if character.sheet.stance:
            character.sheet.stance = None
            entry.notes.append(f"{character} stands down.")


def ending(table: SubsumeTable) -> str:
    scene = table.scene
    if scene.obstacle > scene.obstacle_limit:
        return "The obstacle is overcome."
    return "The players have failed too often." if 0 < scene.failure_limit <= scene.failures else ""


def verdict(table: SubsumeTable) -> list[Block]:
    if table.scene.obstacle > table.scene.obstacle_limit:
        return ["The players win."]
    return ["The players lose."] if ending(table) else []


def play_on(table: SubsumeTable, act: Act) -> Entry:
    access.require_gm(table, act, "go on with the encounter")
    scene = table.scene
    entry = Entry(headline="The encounter goes on")
    if scene.obstacle > scene.obstacle_limit:
        damage.shift(table, entry, None, tracks.obstacle(table), -scene.obstacle, "a new one")
    if 0 < scene.failure_limit <= scene.failures:
        entry.change("Failures", scene.failures, 0)
        scene.failures = 0
    if not entry.changes:
        raise stale("The encounter is going on already.")
    return entry
