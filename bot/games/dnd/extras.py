"""What can be added to an action as it is declared, each of them a tap on the turn's card."""

from bot.games.dnd import (
    aiming,
    attacks,
    d20,
    derived,
    features,
    playing,
    powers,
    resources,
    riders,
    uses,
    words,
)
from bot.games.dnd.actions import Action
from bot.games.dnd.state import Person, Sheet

_METAMAGIC = {
    "Careful Spell": "Allies in it are spared",
    "Distant Spell": "Twice the range",
    "Empowered Spell": "Roll low damage dice again",
    "Extended Spell": "Twice as long",
    "Heightened Spell": "The first target saves with Disadvantage",
    "Seeking Spell": "Roll a miss again",
    "Subtle Spell": "It can't be countered",
    "Transmuted Spell": "Another type of damage",
    "Twinned Spell": "One more target",
}


def on_offer(actor: Person, action: Action, *, has_attacks: bool = False) -> dict[str, str]:
    """Each with a hint. `has_attacks` is for a Multiattack."""
    sheet = actor.sheet
    found: dict[str, str] = {}
    is_an_attack = bool(action.attack) or has_attacks
    if is_an_attack or action.does in ("hide", "escape", "first aid"):
        found |= {d20.ADVANTAGE: "Besides what the bot sees", d20.DISADVANTAGE: "Likewise"}
        if sheet.inspiration:
            found[words.INSPIRATION] = "Roll again, if it fails"
    if is_an_attack:
        found |= _for_an_attack(sheet, action)
    if is_an_attack or action.save == "Dex":
        found |= {name: f"+{bonus} for the target" for name, bonus in aiming.COVER.items()}
    if action.level is not None:
        points = resources.left(sheet).get(uses.SORCERY, 0)
        for name, hint in _METAMAGIC.items():
            cost = uses.METAMAGIC[name]
            if name in sheet.features and cost <= points and _suits(name, action):
                found[name] = f"{hint}, for {cost}"
    return found


def _for_an_attack(sheet: Sheet, action: Action) -> dict[str, str]:
    held = features.of(sheet)
    left = resources.left(sheet)
    steps = [each for each in resources.own_actions(sheet) if each.name in action.routine]
    is_finesse = bool({"Finesse", "Ranged"} & {*action.properties})
    is_melee = any(each.attack in ("melee", "either") for each in (action, *steps))
    found: dict[str, str] = {}

    def offer(name: str, hint: str, *, when: object) -> None:
        if when:
            found[name] = hint

    is_a_monk = "Monk" in action.properties and attacks.STUNNING in held
    offer(
        attacks.STUNNING, "On a hit, for 1 Focus Point", when=is_a_monk and left.get(powers.FOCUS)
    )
    for name in attacks.OPEN_HAND:
        offer(
            name,
            "On each hit; pick one",
            when=action.name == powers.FLURRY and "Open Hand Technique" in held,
        )
    for name in attacks.CUNNING:
        offer(name, "For one Sneak Attack die", when=is_finesse and "Cunning Strike" in held)
    for name in attacks.GIANT_BOONS:
        offer(name, "On the first hit", when=left.get(name))
    can_smite = "Eldritch Smite" in held and "Melee" in action.properties and action.is_weapon
    offer(
        "Eldritch Smite", "On a hit, for a Pact slot", when=can_smite and left.get(words.PACT_SLOTS)
    )
    can_repel = "Repelling Blast" in held and action.name == "Eldritch Blast"
    offer("Repelling Blast", "Each hit pushes 10 feet", when=can_repel)
    offer(attacks.PUSH, "Each hit pushes 10 feet", when=attacks.PUSH in action.properties)
    offer(riders.CHARGE, "It has moved straight at them", when=any(map(_charges, (action, *steps))))
    hunts_in_packs = "Pack Tactics" in (derived.beast(sheet) or sheet).features
    needs_an_ally = hunts_in_packs or (is_finesse and attacks.SNEAK in held)
    offer(aiming.ALLY_BESIDE, "If the bot can't tell", when=needs_an_ally)
    can_grip = "Versatile" in action.properties and not sheet.shield
    offer(playing.TWO_HANDS, "The larger die", when=can_grip)
    offer(
        aiming.THROWN, "A ranged attack", when=any(a.attack == "either" for a in (action, *steps))
    )
    offer(attacks.KNOCK_OUT, "Leave them Unconscious at 1 HP", when=is_melee)
    return found


def _charges(action: Action) -> bool:
    has_dice = any(each.only == "charge" for each in action.damage)
    return has_dice or bool(action.rider and action.rider.charge)


def _suits(metamagic: str, spell: Action) -> bool:
    match metamagic:
        case "Careful Spell" | "Heightened Spell":
            return spell.save is not None
        case "Empowered Spell":
            return bool(spell.damage)
        case "Extended Spell":
            return spell.rounds >= 10
        case "Seeking Spell":
            return bool(spell.attack)
        case "Transmuted Spell":
            return any(each.kind in riders.TRANSMUTABLE for each in spell.damage)
        case "Twinned Spell":
            return spell.more == "targets"
    return True


def ways(action: Action, picked: set[str]) -> list[str]:
    if "Transmuted Spell" in picked and _suits("Transmuted Spell", action):
        return list(riders.TRANSMUTABLE)
    if action.does == "lay on hands":
        return ["All they lack", "1", "5", "10", "20"]
    return action.ways


def has_a_second_target(actor: Person, action: Action) -> bool:
    breaks_hordes = action.is_weapon and features.has(actor.sheet, "Horde Breaker")
    return breaks_hordes or "Cleave" in action.properties
