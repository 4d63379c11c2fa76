"""Short and Long Rests, and the features that trade one resource for another."""

from bot.games.dnd import derived, effects, features, harm, orders, resources, uses, words
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import DndTable, Effect, Person
from bot.games.dnd.telling import Telling
from bot.rules import access, groups, scenes, sheets
from bot.rules.access import Who
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import pick_name
from bot.rules.table import Act
from bot.rules.text import within

LENGTHS = ("short", "long")
UNTIL_A_LONG_REST = "is: until a long rest"
_ORDEAL = "Back from the dead"
SLOT_PRICES = {1: 2, 2: 3, 3: 5, 4: 6, 5: 7}
"""In Sorcery Points."""


def rest(
    table: DndTable, act: Act, length: str, hit_dice: int | None = None, who: Who | None = None
) -> Entry:
    """A GM who names nobody rests the whole party."""
    is_long = pick_name(length, LENGTHS, "length of rest") == "long"
    if hit_dice is not None and is_long:
        raise RuleError("A Long Rest brings back every Hit Point, so leave hit_dice out.")
    if hit_dice is not None:
        within(hit_dice, "Hit Dice", 0, 20)
    if who is None and access.is_gm(table, act):
        party = scenes.players(table)
    else:
        party = [access.managed(table, act, who)]
    if not party:
        raise RuleError("Nobody here has a character yet. Name one of your own.")
    for character in party:
        if scenes.is_fighting(table, character):
            raise RuleError(f"{character.name} is in an encounter. Rest once it has ended.")
    if all(harm.is_dead(each) or harm.is_dying(each) for each in party):
        raise RuleError("The dead and the dying can't rest. Heal them first.")
    entry = sheets.entry_for(party[0], "", table)
    entry.headline = f"{groups.names(party, most=4)} · {'Long' if is_long else 'Short'} Rest"
    entry.about = [each.id for each in party]
    entry.portrait = None if party[1:] else entry.portrait
    telling = Telling(table, act, entry)
    for character in party:
        if harm.is_dead(character) or harm.is_dying(character):
            telling.result(character, "Can't rest.")
        elif is_long:
            _long(telling, character)
        else:
            _short(telling, character, hit_dice)
    return telling.finished()


def _short(telling: Telling, character: Person, hit_dice: int | None) -> None:
    sheet = character.sheet
    effects.let_time_pass(telling, character, effects.HOUR)
    if derived.is_at_zero(sheet):
        telling.result(character, "Stable at 0 HP, and can't rest until they wake.")
        return
    take_a_breather(telling, character, hit_dice)


def take_a_breather(telling: Telling, character: Person, hit_dice: int | None) -> None:
    """A Short Rest's benefits, apart from the hour that passes."""
    sheet = character.sheet
    if senseless := effects.named(character, harm.KNOCKED_OUT):
        effects.end(telling, character, senseless)
    sheet.resting = True
    for name, limit in resources.limits(sheet).items():
        telling.restore(character, name, limit.short)
    is_ordered = hit_dice is None and orders.is_given(sheet, orders.HIT_DICE)
    first_line = len(telling.working)
    for _die in range(sheet.level if is_ordered else hit_dice or 0):
        sides = next_hit_die(character)
        usual = max(1, Roll(1, sides, derived.modifier(sheet, "Con")).average)
        if sides and sheet.damage >= (usual if is_ordered else 1):
            spend_hit_die(telling, character)
    if lines := telling.working[first_line:]:
        faces = " ".join(each.rpartition(" ")[2] for each in lines)
        con = derived.modifier(sheet, "Con")
        telling.working[first_line:] = [f"{character}'s Hit Dice: {faces}, each {con:+}"]


def next_hit_die(character: Person) -> int:
    """The largest that they have left, or 0."""
    left = resources.left(character.sheet)
    sizes = derived.hit_dice(character.sheet)
    return max((each for each in sizes if left.get(resources.hit_dice_name(each))), default=0)


def spend_hit_die(telling: Telling, character: Person) -> None:
    sides = next_hit_die(character)
    telling.spend(character, resources.hit_dice_name(sides))
    roll = Roll(1, sides, derived.modifier(character.sheet, "Con"))
    harm.heal(telling, character, max(1, telling.roll(character, f"{character}'s Hit Die", roll)))


def ordeal(penalty: int) -> Effect:
    """What coming back takes from every D20 Test. Each Long Rest eases it."""
    gives = [f"{kind}: -{penalty}" for kind in ("attack", "save", "check")]
    return Effect(name=_ORDEAL, gives=gives, way=f"-{penalty}")


def _long(telling: Telling, character: Person) -> None:
    """Someone who is Stable has woken within 4 hours, and then rests."""
    sheet = character.sheet
    effects.let_time_pass(telling, character, 8 * effects.HOUR)
    if senseless := effects.named(character, harm.KNOCKED_OUT):
        effects.end(telling, character, senseless)
    for effect in list(sheet.effects):
        if UNTIL_A_LONG_REST in effect.gives or effect.name == _ORDEAL:
            effects.end(telling, character, effect, quietly=True)
        if effect.name == _ORDEAL and effect.way in ("-2", "-3", "-4"):
            effects.give(telling, character, ordeal(-int(effect.way) - 1))
    sheet.damage += sheet.drained
    sheet.drained = 0
    harm.heal(telling, character, sheet.damage)
    telling.change(character, "Temporary HP", sheet.temporary, 0)
    sheet.temporary = 0
    telling.change(character, "Exhaustion", sheet.exhaustion, max(0, sheet.exhaustion - 1))
    sheet.exhaustion = max(0, sheet.exhaustion - 1)
    if sheet.spent:
        telling.result(character, "Every slot, use and Hit Die is back.")
    sheet.spent = {}
    sheet.resting = False
    if features.has(sheet, "Resourceful") and not sheet.inspiration:
        sheet.inspiration = True
        telling.result(character, "Gains Heroic Inspiration.")


def recoveries(character: Person) -> dict[str, dict[str, int]]:
    """Each once-a-day feature that would bring something back now, with what."""
    sheet = character.sheet
    left = resources.left(sheet)
    spent = {name: n for name, n in sheet.spent.items() if n > 0}
    found: dict[str, dict[str, int]] = {}
    if sheet.resting:
        room = (sheet.classes.get("Wizard", 0) + 1) // 2
        slots = found["Arcane Recovery"] = {}
        for level in range(5, 0, -1):
            if many := min(room // level, spent.get(words.slots(level), 0)):
                slots[words.slots(level)] = many
                room -= many * level
        points = min(sheet.classes.get("Sorcerer", 0) // 2, spent.get(uses.SORCERY, 0))
        found["Sorcerous Restoration"] = {uses.SORCERY: points}
    if pact := resources.limits(sheet).get(words.PACT_SLOTS):
        many = min((pact.most + 1) // 2, spent.get(words.PACT_SLOTS, 0))
        found["Magical Cunning"] = {words.PACT_SLOTS: many}
    return {name: back for name, back in found.items() if left.get(name) and any(back.values())}


def trades(character: Person) -> dict[str, dict[str, int]]:
    """By what it is called: what each would take, and below 0 give."""
    sheet = character.sheet
    held = features.of(sheet)
    if not {"Font of Magic", "Font of Inspiration", "Wild Resurgence"} & {*held}:
        return {}
    left = resources.left(sheet)
    slots = resources.slots_left(sheet)
    found: dict[str, dict[str, int]] = {}
    if "Font of Magic" in held:
        lacking = sheet.spent.get(uses.SORCERY, 0)
        for level, name in slots if lacking > 0 else ():
            found[f"{name} into points"] = {name: 1, uses.SORCERY: -min(level, lacking)}
        highest = (sheet.classes.get("Sorcerer", 0) + 1) // 2
        for level, points in SLOT_PRICES.items():
            if level <= highest and points <= left.get(uses.SORCERY, 0):
                found[f"Points into a level {level} slot"] = {
                    uses.SORCERY: points,
                    words.slots(level): -1,
                }
    if "Font of Inspiration" in held and slots and sheet.spent.get("Bardic Inspiration", 0) > 0:
        found["A slot into Bardic Inspiration"] = {slots[0][1]: 1, "Bardic Inspiration": -1}
    if "Wild Resurgence" in held and slots and not left.get("Wild Shape"):
        found["A slot into Wild Shape"] = {slots[0][1]: 1, "Wild Shape": -1}
    if left.get("Wild Resurgence") and left.get("Wild Shape"):
        found["Wild Shape into a slot"] = {
            "Wild Resurgence": 1,
            "Wild Shape": 1,
            words.slots(1): -1,
        }
    return found
