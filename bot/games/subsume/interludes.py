"""Interludes: the long stretches between story beats, when characters change."""

from bot.games.subsume import scene_settings, tracks
from bot.games.subsume.sheet import Person
from bot.games.subsume.state import Interlude, SubsumeTable
from bot.rules import access, conditions, damage, scenes, secrecy
from bot.rules.asks import Ask, AskKind
from bot.rules.cards import SCENES, Button, Card
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError, stale
from bot.rules.table import HOME, MAIN, Act, AnyTable, Patience, Place
from bot.rules.text import counted, listed, within

GAINS_LIMIT = 20
CHOOSE = Button("Choose…", "subsume.choose")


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
    if any(play.encounter for play in scenes.others(table)):
        raise RuleError("An interlude is for the whole table. End every encounter first.", SCENES)
    table.interlude = Interlude(id=act.number, gains=within(gains, "gains", 0, GAINS_LIMIT))
    party = [each for each in table.characters if each.owner is not None and not each.retired]
    here = table.selected
    entry = Entry(
        headline="An interlude begins",
        for_all=True,
        lines=[
            "Each character may take one Power Progression, "
            f"and gain {counted(gains, 'advantage')} or trade some."
        ],
        buttons=[CHOOSE, Button("What can I do?", "help", ("progression",), spare=True)],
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


def end(table: SubsumeTable, act: Act, regardless: int | None = None) -> Entry | Card:
    """`regardless` is the interlude that the Storyteller has been warned about."""
    access.require_gm(table, act, "end an interlude")
    if regardless is not None and (table.interlude is None or table.interlude.id != regardless):
        raise stale("That interlude is over.")
    interlude = running(table)
    late = listed(str(each) for each in undecided(table))
    if late and regardless is None:
        return Card(
            "End the interlude?",
            [f"Yet to choose: {late}.", "A progression that isn't taken is lost."],
            [Button("End it anyway", "subsume.onward", (interlude.id,), "danger")],
        )
    table.interlude = None
    return Entry(headline="The interlude ends", lines=[f"No progression: {late}."] if late else [])


def undecided(table: SubsumeTable) -> list[Person]:
    if table.interlude is None:
        return []
    party = [each for each in table.characters if each.owner is not None and not each.retired]
    return [each for each in party if each.id not in table.interlude.progressed]


class Progressions(AskKind[Interlude]):
    """An interlude is the whole table's, so it waits in the main scene."""

    def pending(self, table: AnyTable) -> list[Ask[Interlude]]:
        assert isinstance(table, SubsumeTable)
        if table.interlude is None or table.selected != MAIN:
            return []
        wanted = [
            Ping(access.players_of(table, c), f"Choose {c.name}'s progression for this interlude")
            for c in undecided(table)
        ]
        patience = Patience(remind=table.settings.remind_after)
        return [
            Ask("interlude", table.interlude, wanted, patience=patience, place=Place(channel=HOME))
        ]

    def opened(self, table: AnyTable, entry: Entry, asks: list[Ask[Interlude]]) -> list[Ping]:
        return []  # The card that begins it has pinged everyone, in whichever scene that was.

    def reminder(self, table: AnyTable, asks: list[Ask[Interlude]]) -> Entry:
        users = [user for ping in asks[0].wanted for user in ping.users if user not in table.away]
        entry = Entry(headline="A reminder", quiet=not users)
        if users:
            entry.buttons = [CHOOSE]
            entry.pings = [Ping(tuple(dict.fromkeys(users)), "Choose your progression.")]
        return entry


def tell_when_all_have_chosen(table: SubsumeTable, entry: Entry) -> None:
    """Call it before the last choice is recorded."""
    if [each.id for each in undecided(table)] == entry.about:
        entry.pings.append(Ping(tuple(table.gms), "Everyone has chosen a progression."))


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


def trainees(table: SubsumeTable, act: Act) -> dict[str, Person]:
    """An ally may be the Storyteller's. The hidden are left out, as training is announced."""
    named = access.by_name(access.visible(table, act))
    return {name: each for name, each in named.items() if not secrecy.any_hidden(each)}


def trainee_names(table: SubsumeTable, act: Act) -> list[str]:
    return list(trainees(table, act))


def train(table: SubsumeTable, act: Act, team: str) -> Entry:
    access.require_gm(table, act, "record a team's training")
    running(table)
    found = [access.find(table, act, name) for name in access.split_names(table, act, team)]
    secrecy.require_revealed(*found)
    members = {character.id: str(character) for character in found}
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
