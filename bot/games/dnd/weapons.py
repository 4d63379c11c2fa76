"""A sheet's weapons, and its Unarmed Strike, as actions."""

from bot.games.dnd import catalogue, derived, dice, features
from bot.games.dnd.actions import Action, Damage, Rider
from bot.games.dnd.catalogue import StandardWeapon, at
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import Sheet, Weapon
from bot.games.dnd.words import Ability

UNARMED = "Unarmed Strike"
OFF_HAND = "Off-hand"
"""The property of the Light property's extra attack."""
MASTERIES = ("Cleave", "Graze", "Nick", "Push", "Sap", "Slow", "Topple", "Vex")

_MARTIAL_ARTS = {1: 6, 5: 8, 11: 10, 17: 12}
_SHILLELAGH = {1: Roll(1, 8), 5: Roll(1, 10), 11: Roll(1, 12), 17: Roll(2, 6)}
_IMPROVISED = StandardWeapon(dice="1d4", kind="Bludgeoning", mastery="", properties=["Melee"])


def standard(weapon: Weapon) -> StandardWeapon:
    return catalogue.rules().weapons.get(weapon.base or weapon.name, _IMPROVISED)


def martial_die(sheet: Sheet) -> int:
    """0 unless they are a Monk, with no armour or Shield."""
    return 0 if sheet.armour or sheet.shield else at(_MARTIAL_ARTS, sheet.classes.get("Monk", 0))


def _best(sheet: Sheet, abilities: list[Ability]) -> Ability:
    return max(abilities, key=lambda each: derived.score(sheet, each))


def _is_trained(sheet: Sheet, properties: list[str]) -> bool:
    if "Martial" not in properties or not sheet.classes:
        return True
    if any(features.has(sheet, each) for each in ("Protector", "Warden")):
        return True
    trained = [each for _name, known, _level in features.classes(sheet) for each in known.martial]
    return any(each in properties for each in trained)


def attack_with(sheet: Sheet, weapon: Weapon) -> Action:
    base = standard(weapon)
    kind = weapon.base or weapon.name
    properties = ["Weapon", *base.properties]
    is_melee = "Melee" in properties
    roll = dice.read(base.dice)
    abilities: list[Ability] = ["Str"] if is_melee else ["Dex"]
    if "Finesse" in properties:
        abilities = ["Dex", "Str"]
    is_trained = _is_trained(sheet, properties)
    if is_melee and martial_die(sheet) and ("Martial" not in properties or "Light" in properties):
        properties.append("Monk")
        abilities.append("Dex")
        roll = max(roll, Roll(1, martial_die(sheet)), key=lambda each: each.average)
    if is_melee and features.has(sheet, "Pact of the Blade"):
        abilities.append("Cha")
        is_trained = True
    if kind in ("Club", "Quarterstaff") and sheet.is_("wielding a shillelagh"):
        abilities.append(derived.casting_ability(sheet))
        roll = _SHILLELAGH[max(each for each in _SHILLELAGH if each <= max(1, sheet.level))]
    if kind in sheet.masteries:
        properties.append(base.mastery)
    if sheet.is_("raging") and "Str" in abilities:
        abilities.sort(key=lambda each: each != "Str")
    return Action(
        name=weapon.name,
        attack=("either" if "Thrown" in properties else "melee") if is_melee else "ranged",
        ability=_best(sheet, abilities),
        hit=weapon.hit,
        bonus=weapon.magic,
        untrained=not is_trained,
        properties=properties,
        damage=[Damage(dice=weapon.damage or str(roll.plus(weapon.magic)), kind=base.kind)],
        adds_modifier=weapon.damage is None,
        figures=base.range,
    )


def in_two_hands(sheet: Sheet, action: Action) -> Action:
    """A Versatile weapon's die is one size larger."""
    first = action.damage[0]
    roll = dice.read(first.dice)
    held = next((each for each in sheet.weapons if each.name == action.name), None)
    larger = dice.read(standard(held or Weapon(name=action.name)).two_hands or first.dice)
    roll = roll._replace(sides=max(roll.sides, larger.sides)) if roll.many == 1 else roll
    damage = [first.model_copy(update={"dice": str(roll)}), *action.damage[1:]]
    return action.but(damage=damage, properties=[*action.properties, "Two-Handed"])


def unarmed(sheet: Sheet) -> list[Action]:
    die = martial_die(sheet)
    ability = _best(sheet, ["Str", "Dex"]) if die else "Str"
    strike = Action(
        name=UNARMED,
        attack="melee",
        ability=ability,
        properties=["Unarmed", "Melee", "Monk"],
        damage=[Damage(dice=f"1d{die}" if die else "1", kind="Bludgeoning")],
        adds_modifier=True,
    )
    shove = Action(
        name="Shove", ability=ability, save="Str", properties=["Unarmed"], does="wrestle"
    )
    return [
        strike,
        shove.but(name="Grapple", rider=Rider(gives=["Grappled"], escape=1)),
        shove.but(name="Shove over", rider=Rider(gives=["Prone"])),
        shove.but(name="Shove away", rider=Rider(gives=["push: 5"])),
    ]


def off_hand(held: list[Action]) -> list[Action]:
    """The extra attack of each Light weapon. With Nick, it needs no Bonus Action."""
    light = [each for each in held if "Light" in each.properties]
    has_nick = any("Nick" in each.properties for each in light)
    found = []
    for weapon in light:
        name = f"{OFF_HAND} {weapon.name}"[:56]
        extra = weapon.but(name=name, properties=[*weapon.properties, OFF_HAND])
        if "Nick" in weapon.properties:
            found.append(extra.but(time="free"))
            continue
        found.append(extra.but(time="bonus"))
        if has_nick:  # For when the first attack is made with that weapon.
            found.append(extra.but(name=f"{name} by Nick", time="free"))
    return found
