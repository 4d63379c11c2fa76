"""After the dice: Precognition's foresight, and Probability Control's bad luck."""

from contextlib import suppress

from bot.games.icons import levels, limits, points, resolving, rolling
from bot.games.icons.catalogue import MENTAL
from bot.games.icons.state import OUTCOMES, IconsTable, Latest, Outcome, Person, PoolName
from bot.rules import access, tasks, turns
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError
from bot.rules.handles import Reaction
from bot.rules.table import Act

LABELS = {"foresight": "Foresee a better roll", "bad luck": "Spoil the latest test"}
STAND = "Let it stand"


def revisions(table: IconsTable, hero: Person, use: str) -> dict[str, int]:
    """The outcomes to which they could bring the latest test, each with its price."""
    found: dict[str, int] = {}
    for outcome in OUTCOMES:
        with suppress(RuleError):
            latest = resolving.revisable(table, seen=True)
            price = -(-_gap(table, latest, hero, use, outcome) // 2)
            _require_revision(table, hero, use, price, "luck" if use == "bad luck" else "own")
            found[outcome] = price
    return found


def _gap(table: IconsTable, latest: Latest, hero: Person, use: str, outcome: Outcome | None) -> int:
    if latest.action and not latest.action.rolled:
        raise RuleError("No dice were rolled for the latest action. Wait for a test.")
    if use == "foresight":
        if _tester(table, latest) != hero.id or outcome == "failure":
            raise RuleError("That betters your own latest test. Give the success that you want.")
        met = latest.action if latest.defending else None
        if met and (state := resolving.at_mercy(table, met, latest.before.get(latest.roller))):
            raise RuleError(f"That defence was made while {state}, so nothing can be added to it.")
        gap = rolling.NEEDED[outcome or "moderate"] - latest.effect
    else:
        actor = latest.action.actor if latest.action else latest.roller
        if hero.id in (actor, _mind_in(table, latest, actor)):
            raise RuleError("Bad luck spoils someone else's latest test. Wait for one.")
        if levels.is_down(latest.before.get(hero.id, hero.sheet)):
            raise RuleError(f"{hero.name} is unconscious, and can act once they have Stamina.")
        gap = resolving.effect_for(latest, outcome or "failure") - latest.effect
        if not latest.defending:
            gap = -gap
    if gap <= 0:
        raise RuleError("The result is that already. Name another outcome, or keep your points.")
    return gap


def _require_revision(
    table: IconsTable, hero: Person, use: str, price: int, pool: PoolName
) -> None:
    if use == "foresight":
        points.require_effort(table, hero, price, pool)
        limits.check_foresight(hero)
    else:
        points.require_effort(table, hero, price, pool, "bad luck")


def revise(
    table: IconsTable,
    act: Act,
    entry: Entry,
    hero: Person,
    use: str,
    outcome: Outcome | None,
    pool: PoolName,
) -> None:
    """Precognition betters one's own test, and bad luck spoils another's."""
    latest = resolving.revisable(table, seen=True)
    gap = _gap(table, latest, hero, use, outcome)
    price = -(-gap // 2)
    resolving.rewind(table, entry, latest)
    _require_revision(table, hero, use, price, pool)
    if use == "foresight":
        limits.foresee(hero)
    points.spend(table, entry, hero, price, pool)
    upward = use == "foresight" or latest.defending
    resolving.redo(table, act, entry, latest, latest.effect + (gap if upward else -gap))
    pass_up(table, hero)


def undecided(table: IconsTable) -> list[tuple[Person, str]]:
    """Who could revise a failed test that the page would now turn on, and by which use."""
    latest = table.latest
    if latest is None or latest.effect >= 0 or table.threats:
        return []
    if turns.waiting(table) or not turns.able(table):
        return []
    found = []
    for hero in table.characters:
        is_there = hero.owner and turns.seat_of(table, hero) and not turns.is_away(table, hero)
        if not is_there or hero.retired or _mark(latest) in hero.sheet.used.get("page", []):
            continue
        # A duplicate's Luck is their maker's, who is asked.
        uses = ["foresight"] if hero.sheet.made_by else [*LABELS]
        found += [(hero, use) for use in uses if revisions(table, hero, use)][:1]
    return found


def awaited(table: IconsTable, hero: Person, use: str) -> Reaction:
    assert table.latest is not None
    return Reaction(
        f"revise {table.latest.number} {hero.id}",
        hero,
        f"{hero}'s {use}",
        [Ping(access.players_of(table, hero), f"Use {hero.name}'s {use}, or let the test stand")],
        [tasks.shortcut(f"{LABELS[use]}…", LABELS[use], hero), tasks.shortcut(STAND, STAND, hero)],
        drop=lambda _act: pass_up(table, hero),
        holds_round=True,
    )


def let_stand(table: IconsTable, hero: Person) -> Entry:
    pass_up(table, hero)
    return entry_about(hero, f"{hero} lets the test stand")


def pass_up(table: IconsTable, hero: Person) -> None:
    """The page waits no longer for them. The test's copies agree, so others can still revise it."""
    if latest := table.latest:
        copies = [each[hero.id] for each in (latest.before, latest.after) if hero.id in each]
        for sheet in (hero.sheet, *copies):
            sheet.used["page"] = [*sheet.used.get("page", []), _mark(latest)]


def _mark(latest: Latest) -> str:
    return f"stands {latest.number}"


def _mind_in(table: IconsTable, latest: Latest, body: int) -> int:
    """Whoever was in that body when the test was made."""
    grip = latest.before.get(body, table.character(body).sheet).effect("possessed")
    return grip.by if grip and grip.by else body


def _tester(table: IconsTable, latest: Latest) -> int:
    """A possessor makes their host's tests, but for those of the host's own mind."""
    is_mental = latest.defending and latest.action and latest.action.use.kind == MENTAL
    return latest.roller if is_mental else _mind_in(table, latest, latest.roller)
