"""Turning power sets and persistent powers on and off."""

from bot.games.moc import resources, views
from bot.games.moc.powers import Persistent, PowerSet
from bot.games.moc.state import MocTable, Person
from bot.rules import access
from bot.rules.access import Who
from bot.rules.cards import Button, tag
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import pick, untag
from bot.rules.table import Act
from bot.rules.text import counted


def activate(table: MocTable, act: Act, name: str, who: Who | None = None) -> Entry:
    character = access.acting(table, act, who)
    power = pick(name, powers_of(character), "power")
    entry = entry_about(character, f"{character} activates {power.name}")
    entry.buttons = [views.roll_button(character)]
    if isinstance(power, Persistent):
        if power.on:
            raise RuleError(f"{power.name} is on already. Use it with /moc roll.")
        resources.require_room_for_fatigue(character)
        power.on = True
        resources.tire(entry, character)
    elif power.active == power.instances:
        raise RuleError(
            f"{power.name} has {power.active} of {counted(power.instances, 'instance')} active. "
            "Free one with /moc deactivate, or buy more with /moc buy set."
        )
    else:
        power.active += 1
        entry.change("Active", power.active - 1, power.active, str(character))
        entry.buttons.append(Button("Deactivate", "moc.off", (character.id, tag(power.name))))
    entry.lines = views.described(character.sheet, power)
    return entry


def deactivate(table: MocTable, act: Act, name: str, who: Who | None = None) -> Entry:
    character = access.managed(table, act, who)
    power = pick(name, powers_of(character), "power")
    if not (power.on if isinstance(power, Persistent) else power.active):
        raise RuleError(f"{power.name} is off already. /moc activate turns it on.")
    if isinstance(power, Persistent):
        access.require_gm(table, act, "declare the Effect that turns off a persistent power")
        power.on = False
        entry = entry_about(character, f"An Effect stops {character}'s {power.name}")
        entry.buttons = [on_button(character, power)]
        return entry
    power.active -= 1
    entry = entry_about(character, f"{character} deactivates {power.name}")
    entry.change("Active", power.active + 1, power.active)
    return entry


def on_button(character: Person, power: PowerSet | Persistent) -> Button:
    label = "Activate" if isinstance(power, PowerSet) else "Reactivate: 1 Fatigue"
    return Button(label, "moc.on", (character.id, tag(power.name)))


def tapped_on(table: MocTable, act: Act, who: int, key: str) -> Entry:
    return activate(table, act, untag(key, powers_of(access.acting(table, act, who)), "power"), who)


def tapped_off(table: MocTable, act: Act, who: int, key: str) -> Entry:
    return deactivate(
        table, act, untag(key, powers_of(access.managed(table, act, who)), "power"), who
    )


def powers_of(character: Person) -> dict[str, PowerSet | Persistent]:
    owned: list[PowerSet | Persistent] = [*character.sheet.sets, *character.sheet.persistents]
    return {each.name: each for each in owned}
