"""Spending Determination outside a test, and earning it through compels."""

from typing import Literal

from bot.games.icons import (
    borrowed,
    declaring,
    harm,
    levels,
    limits,
    parsing,
    phasing,
    points,
    resolving,
    revising,
    wizardry,
)
from bot.games.icons.catalogue import ABILITIES, ELEMENTS
from bot.games.icons.state import Compel, Effect, IconsTable, Outcome, Person, PoolName, Power
from bot.rules import access, turns
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.handles import Reaction
from bot.rules.names import pick, pick_name
from bot.rules.table import Act
from bot.rules.text import limited

Spend = Literal[
    "focus", "recover", "retcon", "stunt", "compel", "hold on", "donate", "foresight", "bad luck"
]


def spend(
    table: IconsTable,
    act: Act,
    use: Spend,
    detail: str | None = None,
    power: str | None = None,
    outcome: Outcome | None = None,
    aspect: str | None = None,
    pool: PoolName = "own",
    who: Who | None = None,
) -> Entry:
    hero = access.acting(table, act, who)
    detail = limited(detail, "detail")
    entry = entry_about(hero, f"{hero}: {use}")
    if use in ("foresight", "bad luck"):
        revising.revise(
            table, act, entry, hero, use, outcome, "luck" if use == "bad luck" else pool
        )
        return entry
    points.require(table, hero, 1, pool, "luck" if use == "retcon" else "")
    if use in ("retcon", "compel"):
        if not detail:
            raise RuleError("Say in detail what is now true, or which of a foe's challenges bites.")
        entry.why = detail
    elif use == "focus":
        ability = pick_name(detail, ABILITIES, "ability")
        _focus(table, entry, limits.conscious(hero), ability)
    elif use == "stunt":
        _stunt(table, entry, limits.conscious(hero), power, detail)
    elif use == "recover":
        _recover(table, act, entry, hero)
    elif use == "hold on":
        if not hero.sheet.effect("dying") or hero.sheet.effect("steady"):
            raise RuleError("That holds off the next page's lost Strength, when you are dying.")
        harm.lay(table, entry, hero, Effect(name="steady"))
    else:
        if pool != "own":
            raise RuleError("A gift to the team comes from your own Determination. Leave pool out.")
        points.spend(table, entry, hero, -1, "team")
    points.spend(table, entry, hero, 1, pool)
    if use != "donate":
        entry.notes += points.tagged(table, limited(aspect, "An aspect"), pool)
    return limits.end_if_spent(table, hero, entry) if use == "recover" else entry


def compel(table: IconsTable, act: Act, who: Who, trouble: str) -> Entry:
    access.require_gm(table, act, "compel a hero")
    hero = access.find(table, act, who)
    if hero.owner is None:
        raise RuleError("Villains have no Determination. Compel a player's hero.")
    table.compels = [each for each in table.compels if each.character != hero.id]
    table.compels.append(Compel(id=act.number, character=hero.id))
    entry = entry_about(hero, f"{hero} is compelled")
    entry.why = limited(trouble, "The trouble")
    entry.lines.append("Accept for 1 Determination, or pay 1 to refuse.")
    return entry


def awaited(table: IconsTable, compel: Compel) -> Reaction:
    hero = table.character(compel.character)
    lapses = table.settings.compels == "lapse" or hero.retired
    return Reaction(
        f"compel {compel.id}",
        hero,
        f"{hero}'s compel",
        [Ping(access.players_of(table, hero), f"Answer {hero.name}'s compel")],
        [Button(w.title(), "icons.compelled", (compel.id, w)) for w in ("accept", "refuse")],
        drop=(lambda _act: table.compels.remove(compel)) if lapses else None,
    )


def answer(table: IconsTable, act: Act, offer: int, word: str) -> Entry:
    found = next((each for each in table.compels if each.id == offer), None)
    if found is None:
        raise stale("That compel has been answered or replaced.")
    hero = access.acting(table, act, found.character)
    if word == "refuse":
        points.require(table, hero, 1)
    table.compels.remove(found)
    entry = entry_about(hero, f"{hero} {word}s the compel")
    entry.milestone = f"{hero} {'refused' if word == 'refuse' else 'accepted'} the compel."
    entry.events.append(f"compel {found.id}")
    points.spend(table, entry, hero, 1 if word == "refuse" else -1)
    return entry


def _focus(table: IconsTable, entry: Entry, hero: Person, ability: str) -> None:
    """It is for the defence that is waiting, if one is, and otherwise for their own next test."""
    if hero.sheet.effect("focused"):
        raise RuleError(f"{hero.name} is focused already. Make that test first.")
    threat = next(iter(resolving.owed(table, hero)), None)
    if threat and (state := resolving.at_mercy(table, threat)):
        raise RuleError(f"{hero.name} is {state}, and can add nothing. Make the plain roll.")
    focus = Effect(name="focused", subject=ability, threat=threat.id if threat else None)
    harm.lay(table, entry, hero, focus)
    which = "the defence that is waiting" if threat else "their next test, but no defence"
    entry.notes.append(f"It is for {which}, if it is the better level.")


def _stunt(table: IconsTable, entry: Entry, hero: Person, parent: str | None, typed: str) -> None:
    if not parent or not typed:
        raise RuleError("Give the power that you stretch, and in detail the power that it acts as.")
    held = pick(parent, levels.powers(hero.sheet), f"power of {hero.name}'s")
    stretched = held.power
    level = stretched.level
    power = _extended(stretched, parsing.power(typed, level))
    if power.rule.called and not power.choice:
        example = power.rule.called.format(power.rule.choosable[0])
        raise RuleError(f"Say which kind of {power.name} in detail, such as {example}.")
    if hero.sheet.effect("possessing") and (power.rule.switch or not power.rule.mods):
        raise RuleError(f"{hero.name} can't use a stunt through a host. Release the host first.")
    if levels.lacks(hero.sheet, power):
        raise RuleError(f"{hero.name} can't make duplicates, even by a stunt. Name another power.")
    if levels.is_blinded(hero.sheet, power):
        raise RuleError(f"{hero.name}'s {power.name} is blinded. /sheet shows for how long.")
    phasing.require_weakness(
        power, f"Name one in detail, as in {power.name} (Phased attack, Sound)."
    )
    own = levels.powers(hero.sheet).get(power.title)
    if own and own.power.level > power.level:
        power = borrowed.beside_own(hero.sheet, power, stretched.title)
    wizardry.cast_stunt(table, hero, held, power)
    # A stunt of a stunt goes back to the power that the first one stretched.
    earlier = declaring.lent(hero, stretched)
    source = earlier.source if earlier else stretched.title
    stunt = Effect(name="stunt", level=level, pages=1, power=power, source=source)
    # It must see both a panel of their own, and their foes' panels.
    if (seat := turns.seat_of(table, hero)) and seat.acted:
        stunt.pages = 2
    elif seat and all(each.side == seat.side for each in turns.waiting(table)):
        stunt.pages = 2
        stunt.until_panel = True
    harm.lay(table, entry, hero, stunt, hostile=False)
    harm.redirect_absorbed(table, entry, hero, power)
    entry.buttons.append(Button("Act…", "icons.panel", (hero.id,), "main"))


def _extended(stretched: Power, typed: Power) -> Power:
    """A stunt of one of a power's own bonus extras comes on top of all that the power does."""
    rule = stretched.rule
    is_same = typed.name == stretched.name and typed.choice in ("", stretched.choice)
    if not is_same or rule.picks == "level" or set(typed.extras).isdisjoint(rule.extras):
        return typed
    replaced = ELEMENTS if any(each in ELEMENTS for each in typed.extras) else []
    kept = [each for each in stretched.extras if each not in replaced]
    added = [each for each in typed.extras if each not in kept or each == rule.repeats]
    return stretched.model_copy(update={"level": typed.level, "extras": [*kept, *added]})


def _recover(table: IconsTable, act: Act, entry: Entry, hero: Person) -> None:
    sheet = hero.sheet
    if not sheet.damage:
        raise RuleError(f"{hero.name} has all their Stamina. Keep the point.")
    if "recovered" in sheet.used.setdefault("chapter", []):
        raise RuleError("Recovering works once a conflict. Use /heal or a power.")
    limits.take_panel(table, act, limits.unpinned(limits.unpossessed(table, hero)))
    sheet.used["chapter"].append("recovered")
    harm.lose(
        table,
        entry,
        hero,
        -max(levels.ability(sheet, "strength").value, levels.ability(sheet, "willpower").value),
    )
