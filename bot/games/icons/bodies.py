"""Possession: whose mind is in which body. Numbers are the body's; panels and points the mind's."""

from bot.games.icons import levels
from bot.games.icons.catalogue import Use
from bot.games.icons.state import Effect, IconsTable, Person
from bot.rules import access, sheets
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry, Ping
from bot.rules.errors import RuleError
from bot.rules.table import Act

POWER = "Possession"
MERGER = "Merger"


def mind_of(table: IconsTable, body: Person) -> Person:
    grip = body.sheet.effect("possessed")
    return next((c for c in table.characters if c.id == grip.by), body) if grip else body


def body_of(table: IconsTable, mind: Person) -> Person:
    hosts = (c for c in table.characters if c is not mind and mind_of(table, c) is mind)
    return next(hosts, mind)


def mind(table: IconsTable, act: Act, who: Who | None) -> Person:
    """The user's own character. A possessor may name their host instead."""
    named = access.acting(table, act) if who is None else access.find(table, act, who)
    inside = mind_of(table, named)
    if inside is not named and not access.plays(table, act, inside):
        access.acting(table, act, named.id)
        raise RuleError(f"{named.name} is possessed, and can act again once that ends.")
    return access.acting(table, act, inside.id)


def acting(table: IconsTable, act: Act, who: Who | None) -> Person:
    """The body through which the user acts."""
    return body_of(table, mind(table, act, who))


def helpless(table: IconsTable, character: Person) -> str:
    """The condition that keeps them from acting. A possessor and their host share it."""
    inside = mind_of(table, character)
    return levels.helpless(body_of(table, inside).sheet) or levels.helpless(inside.sheet)


def possesses(way: Use) -> bool:
    return any((step.do, step.name) == ("condition", "possessed") for step in way.moderate)


def has_merged(table: IconsTable, character: Person) -> bool:
    """By their power's Merger, or by that of the stunt with which they took their host."""
    host = body_of(table, character)
    grip = host.sheet.effect("possessed")
    if host is character or grip is None:
        return False
    held = levels.powers(character.sheet).get(POWER)
    return grip.merged or (held is not None and MERGER in held.power.extras)


def settle(table: IconsTable, entry: Entry) -> None:
    """A possession ends when either of the two is down, and marks the empty body while it lasts."""
    away = set()
    for host in table.characters:
        if (inside := mind_of(table, host)) is host:
            continue
        has_fallen = levels.is_out(host.sheet) or levels.is_down(inside.sheet)
        if has_fallen or host.retired or inside.retired:
            host.sheet.end("possessed")
            entry.notes.append(f"{host} is no longer possessed.")
        else:
            away.add(inside.id)
    for character in table.characters:
        marked = character.sheet.effect("possessing")
        if character.id in away and not marked:
            character.sheet.effects.append(Effect(name="possessing"))
            _offer_the_sheet(table, entry, character)
        elif marked and character.id not in away:
            character.sheet.end("possessing")


def _offer_the_sheet(table: IconsTable, entry: Entry, mind: Person) -> None:
    """A player can use their host's powers only if they can read them."""
    host = body_of(table, mind)
    if mind.owner is not None and sheets.is_kept(table, host):
        text = f"Show {host.name}'s sheet, so that {mind.name} can use their powers?"
        entry.pings.append(Ping(tuple(table.gms), text))
        entry.buttons.append(Button("Show the sheet", "kit.set", (host.id, "show")))
