"""Telling a hero's player that they are dying, and asking before a page can kill them."""

from functools import partial

from bot.games.icons import determination, harm, levels, points
from bot.games.icons.deeds import allows
from bot.games.icons.state import IconsTable, Person, PoolName
from bot.rules import access, scenes, turns
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import stale
from bot.rules.handles import Reaction
from bot.rules.table import Act

_LET_GO = "let go"
"""A mark for this page: their player has been asked, and spends nothing."""
_TOLD = "told of dying"


def warn(table: IconsTable, entry: Entry, hero: Person) -> None:
    """Once each time that they start dying. A standing order may have made the roll."""
    if not hero.sheet.effect("dying"):
        if _TOLD in hero.sheet.used.get("chapter", []):
            hero.sheet.used["chapter"].remove(_TOLD)
        return
    if hero.owner and not hero.retired and _TOLD not in hero.sheet.used.get("chapter", []):
        hero.sheet.used.setdefault("chapter", []).append(_TOLD)
        text = f"{hero.name} is dying, and loses 1 Strength a page until someone gives aid."
        entry.pings.append(Ping(access.players_of(table, hero), text))


def awaited(table: IconsTable) -> list[Reaction]:
    """The page waits for each hero whom it would kill, if they can pay to hold on."""
    heroes = [each for each in scenes.cast(table) if not each.retired] if table.encounter else []
    return [_question(table, each) for each in heroes if _can_still_hold_on(table, each)]


def hold_on(table: IconsTable, act: Act, who: int) -> Entry:
    pool = _pool_for(table, access.acting(table, act, who)) or "own"
    return determination.spend(table, act, "hold on", pool=pool, who=who)


def let_go(table: IconsTable, act: Act, who: int) -> Entry:
    hero = access.managed(table, act, who)
    if not _can_still_hold_on(table, hero):
        raise stale(f"{hero.name} isn't waiting for that.")
    _mark(hero, act)
    return entry_about(hero, f"{hero} doesn't hold on")


def _can_still_hold_on(table: IconsTable, hero: Person) -> bool:
    sheet = hero.sheet
    if hero.owner is None or not sheet.effect("dying") or sheet.effect("steady"):
        return False
    if any(each.frozen for each in levels.conditions(sheet)):
        return False  # No page passes for them.
    strength = harm.strength(hero)
    is_last_level = strength.limit - strength.value <= 1
    is_undecided = _LET_GO not in sheet.used.get("page", [])
    return is_last_level and is_undecided and _pool_for(table, hero) is not None


def _pool_for(table: IconsTable, hero: Person) -> PoolName | None:
    """Their own Determination, or failing that the team's."""
    pools: tuple[PoolName, ...] = ("own", "team")
    return next(
        (each for each in pools if allows(partial(points.require, table, hero, 1, each))), None
    )


def _question(table: IconsTable, hero: Person) -> Reaction:
    text = f"{hero.name} dies when the page turns, unless they get aid or hold on"
    return Reaction(
        f"dying {hero.id} {turns.running(table).round}",
        hero,
        f"{hero}'s last chance",
        [Ping(access.players_of(table, hero), text)],
        [
            Button("Hold on, for 1 Determination", "icons.holdon", (hero.id,), "main"),
            Button("Let go", "icons.letgo", (hero.id,), "danger"),
        ],
        drop=partial(_mark, hero),
        holds_round=True,
    )


def _mark(hero: Person, _act: Act) -> None:
    hero.sheet.used.setdefault("page", []).append(_LET_GO)
