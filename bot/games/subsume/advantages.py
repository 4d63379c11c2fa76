"""The ten Additional Advantages: those that the bot can see for itself, and those granted."""

from collections import Counter

from bot.games.subsume.sheet import Kind, Person
from bot.games.subsume.state import Check, Grant, SubsumeTable, Term
from bot.rules import access, scenes, secrecy, turns
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import pick, pick_name
from bot.rules.table import MAIN, Act, Side

HEALTHY = "Healthy Body, Healthy Mind"
WELL_PREPARED = "Well Prepared"
PLAN = "A Solid Plan"

NAMES: dict[str, str] = {
    PLAN: "while the plan holds",
    "First Move": "for the whole encounter",
    HEALTHY: "for the whole encounter",
    "Leverage": "in a mental or social encounter",
    "Numbers": "for the whole encounter",
    "Resources": "on any check in an encounter, while they last",
    "Surprise": "in round 1",
    "Tactical": "for the whole encounter",
    "The Receipts": "in a social encounter",
    WELL_PREPARED: "on the checks that a player picks it for",
}
_AGAINST = NAMES | {
    PLAN: "in an encounter, while the plan holds",
    WELL_PREPARED: "on every check in an encounter",
}
"""When each counts if the opponents have it."""
_SIDES: dict[str, Side] = {"Players": "players", "Opponents": "opponents"}


def terms(table: SubsumeTable, check: Check) -> list[Term]:
    """1 for each that the roller has, and -1 for each that the other side has."""
    character = table.character(check.character)
    kind = check.kind
    seat = turns.seat_of(table, character) if check.encounter else None
    ours: Side = seat.side if seat else "players"
    theirs: Side = "opponents" if ours == "players" else "players"
    own = _held_by(table, ours, character) - {WELL_PREPARED}
    against = _held_by(table, theirs, None) if seat else set()
    usable = [name for name in NAMES if _applies(table, name, kind, seated=seat is not None)]
    return [
        *(Term(label=name, amount=1) for name in usable if name in own),
        *(Term(label=f"{theirs.title()}: {name}", amount=-1) for name in usable if name in against),
    ]


def is_well_prepared(table: SubsumeTable, character: Person) -> bool:
    seat = turns.seat_of(table, character)
    return WELL_PREPARED in _held_by(table, seat.side if seat else "players", character)


def grant(
    table: SubsumeTable, act: Act, name: str, who: str | None = None, remove: bool = False
) -> Entry:
    access.require_gm(table, act, "grant an advantage")
    name = pick_name(name, NAMES, "Additional Advantage")
    holder = pick(who or "Players", _holders(table, act, former=remove), "side or character")
    granted = Grant(name=name, to=holder if isinstance(holder, str) else holder.id)
    grants = in_force(table)
    subject = holder_name(table, granted)
    entry = Entry(headline=name, about=[] if isinstance(holder, str) else [holder.id])
    if remove:
        if granted not in grants:
            raise RuleError(f"{name} wasn't granted to {subject}. /subsume notes lists what was.")
        table.scene.grants = [each for each in table.scene.grants if each != granted]
        if granted in in_force(table):
            _shared(table).remove(granted)
        entry.lines.append(f"Taken from {subject}.")
    else:
        if granted in grants:
            raise RuleError(f"That is already granted to {subject}. Set remove to take it away.")
        table.scene.grants.append(granted)
        worth, when = ("-1 to the players", _AGAINST) if holder == "opponents" else ("+1", NAMES)
        entry.lines.append(f"Granted to {subject}: {worth} {when[name]}.")
    return entry


def in_force(table: SubsumeTable) -> list[Grant]:
    """What has been granted in this scene, and the whole table's plans."""
    own = table.scene.grants
    return own + [each for each in _shared(table) if each.name == PLAN and each not in own]


def share_plans(table: SubsumeTable) -> None:
    """A plan goes on from scene to scene, so the main one keeps it. A private scene's stays put."""
    scene = scenes.here(table)
    if scene and not scene.private:
        shared = _shared(table)
        shared += [each for each in table.scene.grants if each.name == PLAN and each not in shared]
        table.scene.grants = [each for each in table.scene.grants if each.name != PLAN]


def _shared(table: SubsumeTable) -> list[Grant]:
    return table.stowed[MAIN].scene.grants


def holder_name(table: SubsumeTable, granted: Grant) -> str:
    return f"the {granted.to}" if isinstance(granted.to, str) else str(table.character(granted.to))


def holder_names(table: SubsumeTable, act: Act) -> list[str]:
    return list(_holders(table, act))


def removable(table: SubsumeTable, act: Act) -> list[tuple[str, str]]:
    """Each advantage that can be taken away, and the name of its holder."""
    return [
        (granted.name, name)
        for name, holder in _holders(table, act, former=True).items()
        for granted in in_force(table)
        if granted.to == (holder if isinstance(holder, str) else holder.id)
    ]


def _holders(table: SubsumeTable, act: Act, *, former: bool = False) -> dict[str, Side | Person]:
    """With `former`, also whoever has passed to the Storyteller since they were granted one."""
    holding = {granted.to for granted in in_force(table) if former}
    named = access.by_name(access.visible(table, act))
    return {**_SIDES, **{n: c for n, c in named.items() if c.owner is not None or c.id in holding}}


def _held_by(table: SubsumeTable, side: Side, character: Person | None) -> set[str]:
    """The hidden count for nothing here, or a check's sum would give them away."""
    holders = (side, character.id if character else None)
    held = {granted.name for granted in in_force(table) if granted.to in holders}
    encounter = table.encounter
    if encounter is None:
        return held
    # Only Numbers asks who is acting, so only it leaves out those whose player is away.
    acting = [seat.side for seat, each in turns.standing(table) if not secrecy.any_hidden(each)]
    heads = Counter(acting) + Counter({"opponents": encounter.extras})
    allies = {
        each.id
        for seat, each in turns.on_their_feet(table)
        if seat.side == side and not secrecy.any_hidden(each)
    }
    teams = [{*team} & allies for team in table.teams]
    asked_about = {character.id} if character else allies
    tracked = {
        "First Move": encounter.first == side,
        "Surprise": encounter.surprise == side,
        # Against a bomb or a cliff there is no other side to outnumber.
        "Numbers": 0 < heads.total() - heads[side] < heads[side],
        HEALTHY: not asked_about.isdisjoint(table.scene.healthy),
        "Tactical": any(len(team) > 1 and team & asked_about for team in teams),
    }
    return held | {name for name, holds in tracked.items() if holds}


def _applies(table: SubsumeTable, name: str, kind: Kind | None, *, seated: bool) -> bool:
    if table.encounter is None or not seated:
        return name == PLAN
    contest = table.encounter.kind or kind
    return {
        "Leverage": contest in ("mental", "social"),
        "The Receipts": contest == "social",
        "Surprise": table.encounter.round == 1,
    }.get(name, True)
