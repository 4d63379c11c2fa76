"""Damage, and putting effects on characters."""

from collections.abc import Iterable
from functools import partial

from bot.games.icons import levels
from bot.games.icons.catalogue import ABILITIES, CONDITIONS
from bot.games.icons.state import Effect, IconsTable, Person, Power
from bot.rules import damage, turns
from bot.rules.entry import Entry
from bot.rules.game import Track
from bot.rules.text import counted, sentence

BONDS = "bonds"
_HOLDS = ("partial hold", "complete hold")


def stamina(character: Person) -> Track:
    sheet, most = character.sheet, levels.stamina(character.sheet)
    store = partial(setattr, sheet, "damage")
    return Track(
        "Stamina",
        min(sheet.damage, most),
        most,
        most,
        store,
        counts_down=True,
        usual=True,
        takes_out=True,
    )


def strength(character: Person) -> Track:
    sheet, most = character.sheet, levels.natural(character.sheet, "strength")
    store = partial(setattr, sheet, "lost_strength")
    return Track("Strength", min(sheet.lost_strength, most), most, most, store, counts_down=True)


def lose(table: IconsTable, entry: Entry, character: Person, amount: int) -> int:
    """Take Stamina, or with a negative amount restore it. Returns how much moved."""
    if amount > 0 and (spare := character.sheet.effect("overfill")):
        taken = min(amount, spare.level)
        entry.change("Spare Stamina", spare.level, spare.level - taken, character.name)
        spare.level, amount = spare.level - taken, amount - taken
    return damage.shift(table, entry, character, stamina(character), amount)


def knock_out(table: IconsTable, entry: Entry, character: Person) -> None:
    character.sheet.end("overfill")
    lose(table, entry, character, levels.stamina(character.sheet))


def hurt(
    table: IconsTable,
    entry: Entry,
    target: Person,
    amount: int,
    kinds: Iterable[str],
    *,
    physical: bool,
) -> bool:
    """Deal damage through Absorption and armour. Returns whether it can slam, stun or kill."""
    working = f"Damage {amount}"
    if sponge := levels.protection(target.sheet, "absorb", kinds):
        soaked = min(amount, sponge.level)
        amount, working = amount - soaked, f"{working} - {soaked} absorbed"
        _spend_absorbed(table, entry, target, sponge, soaked)
    landed = amount > 0
    if landed and physical and (armour := levels.armour(target.sheet)).value:
        amount, working = amount - armour.value, f"{working} - {armour.value} {armour.source}"
    landed = landed and amount >= 0
    entry.remark(target, working + ("" if landed else ": no effect"), cause=True)
    lose(table, entry, target, max(0, amount))
    return landed


def lay(
    table: IconsTable, entry: Entry, character: Person, effect: Effect, *, hostile: bool = True
) -> None:
    """A hostile effect's pages count from its victim's next panel, even if that is a page away."""
    sheet, seat = character.sheet, turns.seat_of(table, character)
    lasting = f" for {counted(effect.pages, 'page')}" if effect.pages else ""
    entry.remark(character, sentence(f"{describe(effect, pages=False)}{lasting}"))
    if hostile and effect.pages and seat and (seat.acted or seat.claimed):
        effect.pages += 1
    if effect.name in CONDITIONS and effect.pages and (earlier := sheet.effect(effect.name)):
        effect.pages = max(effect.pages, earlier.pages or 0)
    key = (effect.name, effect.subject, effect.power and effect.power.title)
    sheet.effects = [
        e for e in sheet.effects if (e.name, e.subject, e.power and e.power.title) != key
    ]
    if effect.name in _HOLDS:
        sheet.end(*_HOLDS)
    sheet.effects.append(effect)
    if seat and not seat.acted and effect.name in CONDITIONS and CONDITIONS[effect.name].helpless:
        if character.group:
            seat.acted = True  # The rest of their group still acts.
        else:
            turns.finish(table, seat)


def hold_on(character: Person) -> Effect | None:
    return next((each for each in character.sheet.effects if each.name in _HOLDS), None)


def describe(effect: Effect, *, pages: bool = True) -> str:
    if effect.power:
        text = f"{effect.power.title} {effect.level} ({effect.name})"
    elif effect.name in CONDITIONS:
        text = effect.name
    else:
        level = (
            ""
            if effect.name in ("slump", "focused", "waking", "steady", "dead")
            else f" {effect.level}"
        )
        text = f"{sentence(effect.subject)} {effect.name}{level}".strip()
    return f"{text}, {counted(effect.pages, 'page')}" if pages and effect.pages else text


def _spend_absorbed(
    table: IconsTable, entry: Entry, target: Person, sponge: Power, soaked: int
) -> None:
    if "Healing" in sponge.extras and target.sheet.damage:
        lose(table, entry, target, -soaked)
        return
    charges = [Power(name="Blast", choice="Blasting")] if "Attack" in sponge.extras else []
    charges += [
        Power(name="Ability Boost", choice=each.title())
        for each in ABILITIES
        if f"{each.title()} Boost" in sponge.extras
    ]
    for power in charges:
        lay(table, entry, target, Effect(name="absorbed", level=soaked, pages=1, power=power))
