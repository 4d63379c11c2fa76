"""One use of an action, as it is declared: at whom, with what added, and at what price."""

from collections import Counter
from dataclasses import dataclass, field

from bot.games.dnd import features, resources, words
from bot.games.dnd.actions import Action
from bot.games.dnd.state import DndTable, Person, Sheet
from bot.rules import turns
from bot.rules.errors import RuleError
from bot.rules.text import counted

SORCERY = "Sorcery Points"
QUICKENED = "Quickened Spell"
METAMAGIC = {
    "Careful Spell": 1,
    "Distant Spell": 1,
    "Empowered Spell": 1,
    "Extended Spell": 1,
    "Heightened Spell": 2,
    QUICKENED: 2,
    "Seeking Spell": 1,
    "Subtle Spell": 1,
    "Transmuted Spell": 1,
    "Twinned Spell": 1,
}
PAID_LATER = ("Empowered Spell", "Seeking Spell")
"""These cost only if the dice call for them."""


@dataclass(slots=True)
class Use:
    action: Action
    targets: list[Person] = field(default_factory=list)
    level: int | None = None
    """Of the slot that was asked for."""
    way: str = ""
    extras: set[str] = field(default_factory=set)
    second: Person | None = None
    """Whom a Cleave or Horde Breaker goes on to."""
    is_reaction: bool = False

    @property
    def chosen_way(self) -> str:
        return self.way or next(iter(self.action.ways), "")

    @property
    def time(self) -> str:
        if self.is_reaction:
            return "reaction"
        return "bonus" if QUICKENED in self.extras else self.action.time


@dataclass(slots=True)
class Price:
    pools: Counter[str] = field(default_factory=Counter)
    level: int | None = None
    """At which a spell is cast."""
    slot: str = ""
    """Which of `pools` is a spell slot."""

    def in_words(self) -> list[str]:
        return [f"{amount} of {name}" for name, amount in self.pools.items()]


def price(table: DndTable, actor: Person, use: Use, spent: Counter[str] | None = None) -> Price:
    """It refuses what they can't pay for. `spent` is what the rest of their turn will take."""
    sheet = actor.sheet
    action = use.action
    have = Counter(resources.left(sheet))
    have.subtract(spent or {})
    found = Price(level=action.level)
    if action.time == "legendary":
        found.pools[words.LEGENDARY] = action.cost
    if action.uses or action.pool:
        found.pools[action.pool or action.name] = 1 if action.time == "legendary" else action.cost
    elif action.level and not action.casts:
        _price_of_a_spell(table, actor, use, have, found)
    if use.level is not None and (not action.level or action.casts) and use.level != action.level:
        raise RuleError(f"{action.name} takes no spell slot, so leave its level out.")
    for name in sorted(use.extras & METAMAGIC.keys() - {*PAID_LATER}):
        found.pools[SORCERY] += METAMAGIC[name]
    for name, amount in found.pools.items():
        if have[name] < amount:
            way = "It has to recharge." if action.recharge else "A rest brings them back."
            left = counted(max(0, have[name]), "use")
            raise RuleError(f"{actor.name} has {left} of {name} left. {way}")
    return found


def _price_of_a_spell(
    table: DndTable, actor: Person, use: Use, have: Counter[str], found: Price
) -> None:
    spell = use.action
    least = spell.level or 1
    if use.level is not None and use.level < least:
        raise RuleError(f"{spell.name} is a level {least} spell. Give a level from {least} to 9.")
    if use.level is None and _is_free(table, actor, use):
        return
    if use.level is None and have[spell.name] > 0:
        found.pools[spell.name] = 1
        return
    for level, name in resources.slots_left(actor.sheet):
        if have[name] > 0 and (level >= least if use.level is None else level == use.level):
            found.pools[name] = 1
            found.slot = name
            found.level = level
            return
    wanted = f"level {use.level}" if use.level else f"level {least} or more"
    raise RuleError(f"{actor.name} has no slot of {wanted} left. A rest brings slots back.")


def _is_free(table: DndTable, actor: Person, use: Use) -> bool:
    """Outside an encounter there is time for a Ritual."""
    if use.action.ritual and turns.seat_of(table, actor) is None:
        return True
    at_will = [features.SPELLS_GIVEN[n] for n in features.AT_WILL if n in actor.sheet.features]
    return use.action.name in at_will and all(each is actor for each in use.targets)


def can_pay(table: DndTable, actor: Person, use: Use) -> bool:
    action = use.action
    if not (action.uses or action.pool or action.level or action.time == "legendary" or use.extras):
        return True
    try:
        price(table, actor, use)
    except RuleError:
        return False
    return True


def slot_levels(sheet: Sheet, action: Action) -> list[int]:
    """Those that are worth a choice: the spell grows with them, and they have such a slot."""
    grows = action.more or action.more_dice or action.hours or action.does in ("dispel", "enchant")
    if not (action.level and grows) or action.casts:
        return []
    return sorted({level for level, _name in resources.slots_left(sheet) if level > action.level})
