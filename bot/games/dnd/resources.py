"""What runs out: spell slots, Hit Dice, and the uses of features and actions."""

from bot.games.dnd import catalogue, derived, features, words
from bot.games.dnd.actions import Action
from bot.games.dnd.catalogue import at
from bot.games.dnd.features import ALL, Limit
from bot.games.dnd.state import Sheet

_PACT_SLOTS = {1: 1, 2: 2, 11: 3, 17: 4}
_BY_PROFICIENCY = (
    *("Breath Weapon", "Fire's Burn", "Frost's Chill", "Hill's Tumble", "Stone's Endurance"),
    *("Cloud's Jaunt", "Storm's Thunder"),
)
_ONCE_A_DAY = (
    *("Uncanny Metabolism", "Arcane Recovery", "Sorcerous Restoration", "Magical Cunning"),
    *("Relentless Endurance", "Large Form", "Wild Resurgence"),
)


def own_actions(sheet: Sheet) -> list[Action]:
    """A monster's, and any that were written for them."""
    block = catalogue.monster(sheet.monster)
    if block is None:
        return sheet.actions
    own = {each.name for each in sheet.actions}
    return [*(each for each in block.actions if each.name not in own), *sheet.actions]


def hit_dice_name(sides: int) -> str:
    return f"Hit Dice d{sides}"


def limits(sheet: Sheet) -> dict[str, Limit]:
    found: dict[str, Limit] = {}
    usual = dict(enumerate(derived.usual_slots(sheet), 1))
    for level in words.SPELL_LEVELS:
        name = words.slots(level)
        found[name] = Limit(sheet.fixed.get(name, usual.get(level, 0)))
    pact = at(_PACT_SLOTS, sheet.classes.get("Warlock", 0))
    found[words.PACT_SLOTS] = Limit(sheet.fixed.get(words.PACT_SLOTS, pact), ALL)
    if sheet.classes or sheet.species:
        found |= _of_features(sheet)
    found[words.LEGENDARY] = Limit(sheet.fixed.get(words.LEGENDARY, 0), ALL, each_turn=True)
    found[words.RESISTANCE] = Limit(sheet.fixed.get(words.RESISTANCE, 0))
    body = derived.beast(sheet)
    for action in (*own_actions(sheet), *(body.actions if body else ())):
        if action.uses:
            short = 0 if action.per == "long" and not action.recharge else ALL
            limit = Limit(action.uses, short, action.per == "turn", action.recharge)
            found[action.pool or action.name] = limit
    for sides, many in derived.hit_dice(sheet).items():
        found[hit_dice_name(sides)] = Limit(many)
    return {name: limit for name, limit in found.items() if limit.most > 0}


def _of_features(sheet: Sheet) -> dict[str, Limit]:
    found: dict[str, Limit] = {}
    held = features.of(sheet)
    for _name, known, level in features.classes(sheet):
        for name, uses in known.uses.items():
            most = at(uses.most, level) * (uses.each_level * level or 1)
            # A Cleric who is a Paladin too has the uses of both.
            found[name] = Limit(most + found.get(name, Limit(0)).most, uses.short)
    if "Bardic Inspiration" in held:
        short = ALL if "Font of Inspiration" in held else 0
        found["Bardic Inspiration"] = Limit(max(1, derived.modifier(sheet, "Cha")), short)
    if "Adrenaline Rush" in held:
        found["Adrenaline Rush"] = Limit(derived.proficiency(sheet), ALL)
    found |= {name: Limit(derived.proficiency(sheet)) for name in _BY_PROFICIENCY if name in held}
    found |= {name: Limit(1) for name in _ONCE_A_DAY if name in held}
    for name in features.reached(features.species(sheet).spells, max(1, sheet.level)):
        spell = catalogue.spell(name)
        if spell and spell.level:
            found[name] = Limit(derived.proficiency(sheet) if name == "Speak with Animals" else 1)
    return found


def left(sheet: Sheet) -> dict[str, int]:
    """A slot that a feature has made can take one past its limit."""
    return {
        name: max(0, each.most - sheet.spent.get(name, 0)) for name, each in limits(sheet).items()
    }


def spend(sheet: Sheet, name: str, amount: int) -> None:
    """Below 0, it gives some back."""
    now = max(-99, sheet.spent.get(name, 0) + amount)
    if now:
        sheet.spent[name] = now
    else:
        sheet.spent.pop(name, None)


def restore(sheet: Sheet, name: str, amount: int) -> None:
    """No further than its limit."""
    spend(sheet, name, -max(0, min(amount, sheet.spent.get(name, 0))))


def slots_left(sheet: Sheet) -> list[tuple[int, str]]:
    """Each kind of slot that they still have, with its level, lowest first. Pact slots lead."""
    have = left(sheet)
    found = [(level, words.slots(level)) for level in words.SPELL_LEVELS]
    found.insert(0, (derived.pact_level(sheet), words.PACT_SLOTS))
    return sorted((each for each in found if have.get(each[1])), key=lambda each: each[0])
