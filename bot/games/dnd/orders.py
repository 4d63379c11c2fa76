"""Standing orders: what a character does at once, so that nobody waits for "no reaction"."""

from dataclasses import dataclass

from bot.games.dnd import effects, features, resources, words
from bot.games.dnd.state import DndTable, Person, Sheet
from bot.rules import secrecy, turns

REACTION = "reaction"
DISENGAGED = "disengaged"
OPPORTUNITY = "Opportunity Attack"
LESSER_SPELLS = "Counterspell, levels 1 and 2"
HIT_DICE = "Hit Dice"


@dataclass(frozen=True, slots=True)
class Order:
    when: str
    usually: bool = True


ORDERS = {
    OPPORTUNITY: Order("When a foe leaves my reach"),
    "Shield": Order("When it would turn a hit into a miss, or stop Magic Missile"),
    "Counterspell": Order("When a foe casts a spell of level 3 or more"),
    LESSER_SPELLS: Order("When a foe casts a spell of level 1 or 2", usually=False),
    "Hellish Rebuke": Order("When a foe damages me", usually=False),
    "Storm's Thunder": Order("When a foe damages me", usually=False),
    "Parry": Order("When it would turn a hit into a miss"),
    "Uncanny Dodge": Order("At the first hit that I take"),
    "Deflect Attacks": Order("At the first hit that I take"),
    "Redirect": Order("1 Focus Point, when Deflect Attacks stops it all", usually=False),
    "Stone's Endurance": Order("When I take 7 damage or more"),
    "Cutting Words": Order("When it could turn a foe's hit into a miss", usually=False),
    "Bardic die": Order("When one that I hold could turn a failure"),
    words.INSPIRATION: Order("When I fail a save"),
    "Tactical Mind": Order("When it could turn a failed check", usually=False),
    "Indomitable": Order("When I fail a save"),
    "Relentless Endurance": Order("When I drop to 0 Hit Points"),
    "Uncanny Metabolism": Order("At Initiative, with no Focus Points or Bloodied"),
    words.RESISTANCE: Order("When I fail a save against a condition"),
    HIT_DICE: Order("At a Short Rest, while none would be wasted"),
}
_COME_WITH = {LESSER_SPELLS: "Counterspell", "Redirect": "Deflect Attacks"}
_ANYONES = ("Bardic die", words.INSPIRATION, HIT_DICE)


def is_given(sheet: Sheet, name: str) -> bool:
    return sheet.orders.get(name, ORDERS[name].usually)


def on_offer(sheet: Sheet) -> list[str]:
    """Those that mean something for this sheet."""
    held = {OPPORTUNITY, *features.of(sheet), *sheet.spells, *features.always_prepared(sheet)}
    held.update(name for name in sheet.fixed if name == words.RESISTANCE)
    for action in resources.own_actions(sheet):
        held.add(action.casts or action.name)
        if action.does == "parry":
            held.add("Parry")
    if sheet.classes:
        held.update(_ANYONES)
    return [name for name in ORDERS if _COME_WITH.get(name, name) in held]


def will_react(table: DndTable, character: Person, name: str) -> bool:
    """Whether they have that order, and a Reaction to spend on it."""
    sheet = character.sheet
    has_reacted = turns.seat_of(table, character) and REACTION in sheet.turn.marks
    if has_reacted or sheet.is_("without reactions") or not is_given(sheet, name):
        return False
    return not (secrecy.any_hidden(character) or effects.is_incapacitated(character))


def mark(character: Person, name: str) -> None:
    """As done, until their next turn begins."""
    if name not in character.sheet.turn.marks:
        character.sheet.turn.marks.append(name)


def has_done(character: Person, name: str) -> bool:
    return name in character.sheet.turn.marks
