"""All that a character can do, by name."""

from bot.games.dnd import derived, effects, powers, resources, spells, weapons
from bot.games.dnd.actions import Action
from bot.games.dnd.state import Person, Sheet


def written(sheet: Sheet) -> list[Action]:
    """A monster's actions, a Beast form's, and any of their own."""
    body = derived.beast(sheet) or sheet
    return [
        spells.cast_by(sheet, each) if each.casts else each
        for each in resources.own_actions(body)
        if each.time != "trait"
    ]


def of(character: Person) -> dict[str, Action]:
    """Those that they are likeliest to want come first."""
    sheet = character.sheet
    is_a_beast = derived.beast(sheet) is not None
    held = [] if is_a_beast else [weapons.attack_with(sheet, each) for each in sheet.weapons]
    found = [*held, *written(sheet), *spells.repeats(sheet)]
    if spells.can_cast(sheet):
        is_a_mage = next(iter(sheet.classes), "") in ("Sorcerer", "Warlock", "Wizard")
        known = spells.known(sheet)
        found = [*known, *found] if is_a_mage else [*found, *known]
    found += powers.of(sheet)
    if sheet.is_("nimble"):
        found.append(powers.DISENGAGE.but(name="Slip away", time="bonus"))
    found += weapons.off_hand(held)
    found += weapons.unarmed(sheet)
    if "Grappled" in effects.conditions(character) or any(each.escape for each in sheet.effects):
        found.append(powers.ESCAPE)
    found += powers.BASICS
    if sheet.classes:
        found.append(powers.POTION)
    by_name: dict[str, Action] = {}
    for action in found:
        by_name.setdefault(action.name, action)
    return by_name


def spell(character: Person, name: str) -> Action | None:
    """One of their spells, however they come by it. It is quick when they haven't it."""
    sheet = character.sheet
    if not spells.can_cast(sheet):
        return None
    for action in resources.own_actions(sheet):
        if action.casts == name:
            return spells.cast_by(sheet, action)
    if name in spells.names(sheet):
        return next((each for each in spells.known(sheet) if each.name == name), None)
    return None
