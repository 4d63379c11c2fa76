"""What a panel's menus offer: every use that is legal now, and whom it can be aimed at."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from bot.games.icons import actions, bodies, declaring, lasting, levels, limits, switching, worlds
from bot.games.icons.catalogue import ATTACKS, Use
from bot.games.icons.levels import Held
from bot.games.icons.state import IconsTable, Person
from bot.rules import secrecy
from bot.rules.builder import Choice, allied, targets
from bot.rules.cards import tag
from bot.rules.errors import RuleError
from bot.rules.table import Act

SWITCH = ""
AID = "aid"
"""The keys of the two deeds that are no use in the catalogue."""

_UNARMED = ("bashing", "wrestling", "rushing")


@dataclass(frozen=True, slots=True)
class Deed:
    actor: Person
    held: Held | None
    key: str

    @property
    def way(self) -> Use:
        return self.held.power.use(self.key) if self.held else ATTACKS[self.key]


def allows(check: Callable[[], object]) -> bool:
    try:
        check()
    except RuleError:
        return False
    return True


def offered(table: IconsTable, act: Act, mind: Person) -> list[Choice[Deed]]:
    """Likeliest first. A possessor has their host's, and their own Possession."""
    body = bodies.body_of(table, mind)
    held = [(body, each) for each in lasting.usable(table, body).values()]
    if mind is not body:
        theirs = lasting.usable(table, mind).values()
        held += [(mind, each) for each in theirs if each.power.name == bodies.POWER]
    own = [choice for actor, each in held for choice in _of_power(actor, each)]
    attacks = [each for each in own if each.value.key and each.value.way.is_attack]
    # A punch deals an Aura's damage too, so it is likelier than the Aura's touch.
    armed = [each for each in attacks if not each.value.way.while_on]
    plain = {key: Choice(Deed(body, None, key), key.title(), key=tag(key)) for key in ATTACKS}
    first = [plain.pop(key) for key in ("escaping", "squeezing")]
    unarmed = [plain.pop(key) for key in _UNARMED]
    rest = [each for each in own if each not in armed]
    aid = Choice(Deed(body, None, AID), "Aid someone who is dying")
    found = [first[0], *armed, first[1], *unarmed, aid, *rest, *plain.values()]
    found.sort(key=lambda each: not _is_lent(each.value))
    others = targets(table, act, body, _is_in_play)
    return [each for each in found if _is_legal(table, each.value, others)]


def aims(table: IconsTable, act: Act, deed: Deed) -> list[Choice[Person]]:
    """Likeliest first: allies for what helps, and the unconscious last for an attack."""
    mind = bodies.mind_of(table, deed.actor)
    found = [
        replace(each, hint="Unconscious", is_foe=False)
        if levels.is_down(each.value.sheet)
        else each
        for each in targets(table, act, mind, _is_in_play)
        if _reaches(table, deed, each.value)
    ]
    if is_kind(deed):
        return sorted(found, key=lambda each: not allied(table, mind, each.value))
    return sorted(found, key=lambda each: levels.is_down(each.value.sheet))


def is_kind(deed: Deed) -> bool:
    """Whether it is most likely meant for a friend. Hiding is harmless, but is from a foe."""
    return deed.key == AID or deed.way.patient or (deed.way.harmless and not deed.way.test)


def _of_power(actor: Person, held: Held) -> list[Choice[Deed]]:
    title = held.power.title
    ways = actions.uses(held.power)
    switch = held.power.rule.switch
    hint = f"It is {'on' if held.on else 'off'}"
    found = [Choice(Deed(actor, held, SWITCH), title, hint)] if switch else []
    alone = len(ways) == 1 and not switch
    return found + [
        Choice(Deed(actor, held, key), title if alone else f"{title}: {key}") for key in ways
    ]


def _is_lent(deed: Deed) -> bool:
    """A stunt, or what was absorbed, is lost unless it is used now."""
    lent = declaring.lent(deed.actor, deed.held.power) if deed.held else None
    return lent is not None and not lent.healed


def _is_legal(table: IconsTable, deed: Deed, others: list[Choice[Person]]) -> bool:
    actor = deed.actor
    held = deed.held
    if held and deed.key == SWITCH:
        return allows(partial(switching.check, table, actor, held))
    if deed.key == AID:
        usable = allows(lambda: limits.check_panel(table, worlds.tangible(limits.unpinned(actor))))
    else:
        usable = allows(partial(limits.check_use, table, actor, held, deed.way))
        if not deed.way.has_target:
            return usable
    return usable and any(_reaches(table, deed, each.value) for each in others)


def _reaches(table: IconsTable, deed: Deed, target: Person) -> bool:
    actor = deed.actor
    if levels.is_dead(target.sheet) and not levels.is_ghost(target.sheet):
        return False
    if deed.key == AID:
        return allows(partial(limits.check_patient, table, actor, target))
    way = deed.way
    power = deed.held.power if deed.held else None
    if target is actor and not way.oneself:
        return False
    if way.unwilling and not limits.is_willing(table, actor, target):
        return False
    return allows(partial(limits.check_target, table, actor, power, way, target))


def _is_in_play(character: Person) -> bool:
    """Unlike in most games, that includes oneself and the unconscious."""
    return not secrecy.any_hidden(character)
