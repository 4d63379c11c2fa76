"""The spells that a sheet can cast, and how one grows with its slot or its caster's level."""

from bot.games.dnd import catalogue, derived, dice, features, weapons
from bot.games.dnd.actions import TARGET_LIMIT, Action, Damage
from bot.games.dnd.catalogue import at
from bot.games.dnd.effects import HOUR
from bot.games.dnd.state import Sheet

AGAIN = " again"
_CANTRIP_STEPS = (5, 11, 17)


def names(sheet: Sheet) -> list[str]:
    return list(dict.fromkeys([*sheet.spells, *features.always_prepared(sheet)]))


def can_cast(sheet: Sheet) -> bool:
    return not (sheet.is_("raging") or derived.beast(sheet))


def known(sheet: Sheet) -> list[Action]:
    found = [each for each in map(catalogue.spell, names(sheet)) if each]
    found.sort(key=lambda each: (each.level or 0, not each.damage))
    return [ready(sheet, each) for each in found]


def ready(sheet: Sheet, spell: Action) -> Action:
    """A cantrip is at its caster's strength. Any other is scaled once its slot is known."""
    if spell.level != 0:
        return spell
    # A monster has no level, and its Proficiency Bonus says about the same.
    level = sheet.level or 4 * derived.proficiency(sheet) - 7
    steps = sum(level >= each for each in _CANTRIP_STEPS)
    if spell.does == "true strike" and sheet.weapons:
        weapon = weapons.attack_with(sheet, sheet.weapons[0])
        light = [Damage(dice=f"{steps}d6", kind="Radiant")] if steps else []
        ability = derived.casting_ability(sheet, spell)
        damage = [*weapon.damage, *light]
        return weapon.but(name=spell.name, level=0, ability=ability, hit=None, damage=damage)
    spell = _grown(spell, steps)
    if spell.name == "Eldritch Blast" and features.has(sheet, "Agonizing Blast"):
        return spell.but(adds_modifier=True)
    return spell


def at_level(spell: Action, level: int) -> Action:
    steps = level - spell.level if spell.level else 0
    rounds = at(spell.hours, level) * HOUR or spell.rounds
    return _grown(spell, steps).but(level=level, rounds=rounds) if steps > 0 else spell


def _grown(spell: Action, steps: int) -> Action:
    def more(old: str) -> str:
        return str(dice.read(old).with_more(dice.read(spell.more_dice or "0"), steps))

    def first_grown(damage: list[Damage]) -> list[Damage]:
        return [d.model_copy(update={"dice": more(d.dice)}) for d in damage[:1]] + damage[1:]

    if not steps:
        return spell
    grown = spell.but()
    rider = spell.rider
    if spell.more == "targets":
        grown.targets = min(TARGET_LIMIT, spell.targets + steps)
    elif spell.more == "rays":
        grown.rays = grown.targets = min(TARGET_LIMIT, spell.rays + steps)
    elif spell.more == "hp" and rider:
        gives = [f"hp: {more(tag.removeprefix('hp: '))}" for tag in rider.gives]
        return grown.but(rider=rider.model_copy(update={"gives": gives}))
    elif spell.more == "burns" and rider:
        grown.rider = rider.model_copy(update={"burns": first_grown(rider.burns)})
    elif spell.does == "enchant" and rider:
        bonus = 2 if steps < 4 else 3
        grown.rider = rider.model_copy(update={"gives": [f"weapon: {bonus}"]})
    if not spell.more_dice:
        return grown
    if spell.more == "each":
        grown.damage = [first_grown([each])[0] for each in spell.damage]
    elif spell.heal:
        grown.heal = more(spell.heal)
    elif spell.temporary:
        grown.temporary = more(spell.temporary)
    elif rider and rider.damage:
        grown.rider = rider.model_copy(update={"damage": first_grown(rider.damage)})
    else:
        grown.damage = first_grown(spell.damage)
    return grown


def cast_by(sheet: Sheet, entry: Action) -> Action:
    """An action that `casts` a spell, with that spell's figures and its own cost."""
    spell = catalogue.spell(entry.casts)
    if spell is None:
        return entry.but(ruled=True)
    spell = at_level(ready(sheet, spell), entry.level or 0)
    own = {name: getattr(entry, name) for name in _ITS_OWN}
    time = "long" if spell.time == "long" else entry.time
    aim = "self" if entry.aim == "self" else spell.aim
    own["rounds"] = entry.rounds or spell.rounds
    return spell.but(**own, time=time, aim=aim, ruled=spell.ruled or entry.ruled)


_ITS_OWN = ("name", "casts", "uses", "per", "recharge", "pool", "cost", "hit", "dc", "text")


def repeats(sheet: Sheet) -> list[Action]:
    """The spells that they keep up, and can use again with no slot."""
    found = []
    for effect in (each for each in sheet.effects if each.level is not None):
        spell = catalogue.spell(effect.name)
        if spell and spell.again:
            again = at_level(ready(sheet, spell), effect.level or 0)
            is_second = again.second and effect.way in again.ways[1:]
            found.append(
                again.but(
                    name=effect.name + AGAIN,
                    casts=effect.name,
                    time=spell.again,
                    level=None,
                    dc=effect.dc,
                    own=None,
                    rider=again.second if is_second else again.rider,
                    rounds=effect.left,
                    ways=[effect.way] if effect.way else [],
                    does=spell.does.replace("later", ""),
                )
            )
    return found
