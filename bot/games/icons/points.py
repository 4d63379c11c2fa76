"""Holding and spending Determination: a hero's own, their Luck, and the team's."""

from bot.games.icons import levels, summons, weights
from bot.games.icons.catalogue import CONDITIONS
from bot.games.icons.state import IconsTable, Person, PoolName, Sheet
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact

NAMES: dict[PoolName, str] = {"own": "Determination", "luck": "Luck", "team": "Team"}
VILLAIN_PAYS = "For a villain, the affected player gains the point."


def count(table: IconsTable, hero: Person, pool: PoolName) -> int:
    """A duplicate's are its original's."""
    sheet = summons.maker_of(table, hero).sheet
    return {"own": sheet.determination, "luck": sheet.luck, "team": table.team}[pool]


def spendable(table: IconsTable, hero: Person, pool: PoolName) -> int:
    """Each level that Probability Control has lost for now holds back a point of Luck."""
    held = count(table, hero, pool)
    if pool != "luck":
        return held
    lost = max(0, full_luck(hero.sheet) - levels.modified(hero.sheet, "luck").value)
    return max(0, held - lost)


def add(table: IconsTable, hero: Person | None, pool: PoolName, amount: int) -> None:
    if pool == "team" or hero is None:
        table.team += amount
        return
    sheet = summons.maker_of(table, hero).sheet
    if pool == "luck":
        sheet.luck += amount
    else:
        sheet.determination += amount
    put_in_play(sheet)


def put_in_play(sheet: Sheet) -> None:
    """From here on, only a new issue renews their points."""
    sheet.used["issue"] = sheet.used.get("issue") or ["in play"]


def follow(sheet: Sheet, started_with: int) -> None:
    """After a change to the sheet. Once in play, that gives back only what a change has cost."""
    start = weights.starting_determination(sheet)
    if not sheet.used.get("issue"):
        sheet.determination = start
        sheet.luck = full_luck(sheet)
        return
    gain = max(-sheet.determination, min(start - started_with, sheet.docked))
    sheet.determination += gain
    sheet.docked -= gain
    sheet.luck = min(sheet.luck, full_luck(sheet))


def full_luck(sheet: Sheet) -> int:
    """What Luck renews to, even if the power is held down at that moment."""
    return levels.modified(sheet.model_copy(update={"effects": []}), "luck").value


def for_follow_ups(table: IconsTable, hero: Person) -> PoolName:
    """Good luck pays first, since it buys less than Determination does."""
    is_lucky = spendable(table, hero, "luck") and levels.modified(hero.sheet, "good luck").value
    return "luck" if is_lucky else "own"


def require(
    table: IconsTable, hero: Person, amount: int, pool: PoolName = "own", luck: str = ""
) -> None:
    """`luck` is the sort of Probability Control that could pay for this."""
    if hero.owner is None:
        raise RuleError("Villains have no Determination. Give the affected player a point instead.")
    if pool == "luck" and not (luck and levels.modified(hero.sheet, luck).value):
        raise RuleError(
            "Luck needs Probability Control: good luck for determined effort, "
            "bad luck for others' tests, and either for retcons."
        )
    if (held := spendable(table, hero, pool)) < amount <= count(table, hero, pool):
        raise RuleError(
            f"That takes {amount} Luck, and {hero.name} can spend {held} while their "
            "Probability Control is held down. /sheet shows for how long."
        )
    if held < amount:
        holder = "The team" if pool == "team" else hero.name
        name = "Luck" if pool == "luck" else "Determination"
        raise RuleError(
            f"That takes {amount} {name}, and {holder} has {held}. A compel earns more."
        )


def require_effort(
    table: IconsTable, hero: Person, amount: int, pool: PoolName, luck: str = "good luck"
) -> None:
    if hero.sheet.mindless:
        raise RuleError(f"{hero.name} has no mind to be determined with. Make a plain test.")
    require_resolve(hero, "Make a plain test.")
    require(table, hero, amount, pool, luck)


def require_resolve(hero: Person, advice: str) -> None:
    for effect in hero.sheet.effects:
        if effect.name in CONDITIONS and CONDITIONS[effect.name].no_effort:
            raise RuleError(
                f"{hero.name} can't make a determined effort in this state: {effect.name}. {advice}"
            )


def spend(
    table: IconsTable, entry: Entry, hero: Person, amount: int, pool: PoolName = "own"
) -> None:
    """A negative amount is a gain."""
    before = count(table, hero, pool)
    add(table, hero, pool, -amount)
    if pool == "team":
        entry.change(NAMES["own"], before, before - amount, NAMES[pool])
    else:
        entry.change(NAMES[pool], before, before - amount, str(summons.maker_of(table, hero)))


def tagged(table: IconsTable, aspect: str | None, pool: PoolName) -> list[str]:
    if pool == "luck":
        return []
    of_the_team = {each.text: str(each) for each in table.team_qualities}
    aspect = of_the_team.get(exact(aspect or "", of_the_team) or "", aspect)
    return [f"Tags: {aspect}" if aspect else "Say which aspect this tags."]
