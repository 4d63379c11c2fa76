"""Interludes: the long stretches between story beats, when characters change."""

from bot.games.subsume import people, scene_settings, tracks
from bot.games.subsume.state import Interlude, SubsumeTable
from bot.rules import access, conditions, damage, scenes
from bot.rules.cards import SCENES, Button
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError, stale
from bot.rules.table import Act
from bot.rules.text import counted, listed, within

GAINS_LIMIT = 20


def running(table: SubsumeTable) -> Interlude:
    if table.interlude is None:
        raise RuleError(
            "That happens in an interlude. The Storyteller opens one with /subsume interlude start."
        )
    return table.interlude


def start(table: SubsumeTable, act: Act, gains: int = 1) -> Entry:
    access.require_gm(table, act, "start an interlude")
    if table.interlude:
        raise RuleError("An interlude is under way. Use /subsume interlude end first.")
    if table.encounter:
        raise RuleError(f"{table.encounter.name} is still running. Use /encounter end first.")
    if any(play.encounter for play in table.stowed.values()):
        raise RuleError("An interlude is for the whole table. End every encounter first.", SCENES)
    table.interlude = Interlude(id=act.number, gains=within(gains, "gains", 0, GAINS_LIMIT))
    party = [each for each in table.characters if each.owner is not None and not each.retired]
    here = scenes.selected(table)
    entry = Entry(
        headline="An interlude begins",
        for_all=True,
        lines=[
            "Each character may take one Power Progression, with /subsume progress,",
            f"and gain {counted(gains, 'advantage')} or trade some, with /subsume life.",
        ],
        buttons=[Button("What can I do?", "help", ("progression",))],
    )
    for scene in scenes.each(table):
        scene_settings.clear(table, entry if scene == here else Entry(headline=""))
    conditions.scene_ended(table, entry)
    if any(each.sheet.damage for each in party):
        entry.notes.append("Storyteller: does the time clear everyone's damage?")
        entry.buttons.append(Button("Clear all damage", "subsume.rest", (act.number,)))
    if users := tuple(dict.fromkeys(user for c in party for user in access.players_of(table, c))):
        entry.pings.append(Ping(users, "An interlude: choose how you change."))
    for character in party:
        character.sheet.settled = True
    return entry


def end(table: SubsumeTable, act: Act) -> Entry:
    access.require_gm(table, act, "end an interlude")
    running(table)
    table.interlude = None
    return Entry(headline="The interlude ends", lines=["Progressions not taken are not saved up."])


def rest(table: SubsumeTable, act: Act, interlude: int) -> Entry:
    access.require_gm(table, act, "clear everyone's damage")
    if table.interlude is None or table.interlude.id != interlude:
        raise stale("That interlude is over.")
    entry = Entry(headline="Time heals")
    for character in table.characters:
        for kind in (
            list(character.sheet.damage) if character.owner and not character.retired else []
        ):
            track = tracks.of(character, kind)
            damage.shift(table, entry, character, track, -track.value)
            entry.about.append(character.id)
    if not entry.changes:
        raise stale("Nobody has any damage left.")
    return entry


def train(table: SubsumeTable, act: Act, team: str) -> Entry:
    access.require_gm(table, act, "record a team's training")
    running(table)
    found = [
        people.played(access.find(table, act, name))
        for name in access.split_names(table, act, team)
    ]
    members = {character.id: character.name for character in found}
    if len(members) < 2:
        raise RuleError("A team is two or more characters, with commas between them.")
    if any(members.keys() <= set(each) for each in table.teams):
        raise RuleError("They have already trained together, and are Tactical.")
    table.teams = [each for each in table.teams if not set(each) <= members.keys()]
    table.teams.append(sorted(members))
    return Entry(
        headline="A team trains",
        lines=[
            listed(members.values()),
            "Tactical: +1 in encounters that two or more of them share.",
        ],
        about=list(members),
    )
