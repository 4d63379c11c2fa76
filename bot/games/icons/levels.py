"""A character's levels as they stand now, once powers and effects have had their say."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.games.icons import grants
from bot.games.icons.catalogue import (
    ABILITIES,
    CONDITIONS,
    TOP,
    TWO_KINDS,
    Ability,
    Condition,
    Mod,
)
from bot.games.icons.state import SMALLEST_SEEN, Effect, Power, Sheet
from bot.rules.names import exact
from bot.rules.text import joined

AVOIDANCES = ("evade", "dodge", "block")
FORM = "Alternate Form"
SHAPES = ("Transformation", FORM)
SHIFTERS = ("Transformation", "Material Duplication")
OTHER_SIZE = {"Growth": "Shrinking", "Shrinking": "Growth"}
LIMITS = ("limited", "halved")
"""The effects that hold a power down: to their own level, or to half of whatever it has."""
FORCED = ("altered", "shared")
"""The effects whose power is on, whatever its bearer wants."""


class Held(NamedTuple):
    power: Power
    on: bool
    through: Power | None = None
    """The power that stands in for this one."""
    spent: bool = False
    """It was a stunt, and is now good only for upkeep."""

    @property
    def wizardry(self) -> Power | None:
        """The Wizardry that it is, or that gives it."""
        source = self.through or self.power
        return source if source.rule.any_power else None

    @property
    def is_device(self) -> bool:
        source = self.through or self.power
        return self.power.device or source.device or source.choice == source.rule.gives_devices


class Modified(NamedTuple):
    value: int
    source: str = ""


def natural(sheet: Sheet, ability: Ability) -> int:
    """With permanent increases, and nothing else. Stamina goes by this, whatever befalls them."""
    value = sheet.abilities[ability]
    for power in sheet.powers:
        if power.choice.lower() == ability:
            value += sum(m.amount(full_level(power), value) for m in power.rule.mods if m.natural)
    return min(value, TOP)


def full_level(power: Power) -> int:
    return power.level if power.rule.levelled else power.rule.counts_as


def stamina(sheet: Sheet) -> int:
    return natural(sheet, "strength") + (0 if sheet.mindless else natural(sheet, "willpower"))


def is_dead(sheet: Sheet) -> bool:
    return sheet.lost_strength >= natural(sheet, "strength")


def is_out(sheet: Sheet) -> bool:
    return sheet.damage >= stamina(sheet) or is_dead(sheet)


def is_astral(sheet: Sheet) -> bool:
    return any(mods(sheet, "vacant"))


def is_ghost(sheet: Sheet) -> bool:
    """Their body died while they were out of it."""
    return is_dead(sheet) and is_astral(sheet)


def is_down(sheet: Sheet) -> bool:
    """Their mind is out, as well as their body."""
    return is_out(sheet) and not is_ghost(sheet)


def is_away(sheet: Sheet) -> bool:
    """Their body lies empty."""
    return sheet.effect("possessing") is not None or is_astral(sheet)


def is_senseless(sheet: Sheet, *, astral: bool = False) -> bool:
    """No mind is there to meet an attack. `astral` is against an astral form."""
    if astral:
        return is_down(sheet) or sheet.effect("possessing") is not None
    return is_out(sheet) or is_away(sheet)


def is_microscopic(sheet: Sheet) -> bool:
    return any(mods(sheet, "microscopic"))


def is_small(sheet: Sheet) -> bool:
    """They have shrunk far enough to have a bonus for it."""
    return bool(modified(sheet, "attack").value)


def rays(sheet: Sheet) -> dict[str, int]:
    """The powers that someone else's ray has put on them, with their levels."""
    return {
        e.power.name: e.level for e in sheet.effects if e.name == "altered" and e.pages and e.power
    }


def is_own_shape(effect: Effect) -> bool:
    """They took it themselves. What a ray puts on them has pages."""
    return effect.name == "altered" and effect.pages is None


def is_reshaped(sheet: Sheet) -> bool:
    """Someone else's ray has picked their shape."""
    return any(name in SHAPES for name in rays(sheet))


def is_overridden(sheet: Sheet, power: Power) -> bool:
    """A ray has picked another shape or size than this power of theirs would."""
    if power.name in SHAPES:
        return is_reshaped(sheet)
    return power.name in OTHER_SIZE and OTHER_SIZE[power.name] in rays(sheet)


def _at_level(power: Power, level: int) -> Power:
    """Never change the result, which may be the sheet's own."""
    return power if power.level == level else power.model_copy(update={"level": level})


def cap(sheet: Sheet, power: Power) -> int:
    """The highest level at which it works for them."""
    if (linked := power.rule.capped_by.get(power.choice)) is None:
        return TOP
    fitting = power.rule.cap_raised_by[power.choice]
    ranks = [rank for name, rank in sheet.specialties.items() if exact(name, fitting)]
    return natural(sheet, linked) + max(ranks, default=0)


def drains(sheet: Sheet, power: Power) -> list[Effect]:
    """What each thief has taken from it."""
    return [e for e in sheet.effects if (e.name, e.subject) == ("drained", power.title)]


def own_powers(sheet: Sheet) -> list[Power]:
    """Those on the sheet, less what has been drained from them."""
    found = []
    for power in sheet.powers:
        level = min(full_level(power), cap(sheet, power))
        level -= sum(each.level for each in drains(sheet, power))
        if level > 0 and not lacks(sheet, power):
            found.append(_at_level(power, level))
    return found


def lacks(sheet: Sheet, power: Power) -> bool:
    """A duplicate has all its maker's powers but the one."""
    return bool(sheet.made_by) and power.name == "Duplication"


def is_blinded(sheet: Sheet, power: Power) -> bool:
    return any(power.name in each.subject for each in sheet.effects if each.name == "blinded")


def powers(sheet: Sheet) -> dict[str, Held]:
    """Every power that works now, by title: their own, those lent, and those stood in for."""
    found: dict[str, Held] = {}

    def add(
        power: Power, limits: list[Effect], lent: str = "", through: Power | None = None
    ) -> None:
        if is_blinded(sheet, power) or lacks(sheet, power):
            return
        # A blasting Blast doesn't take the place of a shooting one.
        rival = found.get(power.title)
        if rival and power.name in TWO_KINDS and rival.power.choice not in ("", power.choice):
            power = power.model_copy(update={"apart": True})
        level = held_down(power.title, power.level, limits)
        forced_on = lent in FORCED
        best = found[power.title].power.level if power.title in found else 0
        is_off = not (best and found[power.title].on)
        # A stunt may be one's own power with another extra, so it wins a tie.
        if level > 0 and (best < level + (lent == "stunt") or (forced_on and is_off)):
            power = _at_level(power, level)
            on = forced_on or not power.rule.switch or _is_switched_on(sheet, power)
            found[power.title] = Held(power, on, through)
            if on:
                for each in grants.granted_to(sheet, power):
                    add(each, limits, through=through or power)

    for power in own_powers(sheet):
        add(power, sheet.effects)
    for place, effect in enumerate(sheet.effects):
        if effect.power and not _is_outdone(sheet, place):
            lent = _at_level(effect.power, _level_now(sheet, effect, found))
            # A stunt of Wizardry, or of a power that it gives, is bound by its rules.
            parent = found.get(effect.source) if effect.name == "stunt" else None
            add(lent, _limits_on(sheet, place), effect.name, parent.wizardry if parent else None)
    return found


def _is_outdone(sheet: Sheet, place: int) -> bool:
    """It was taken from someone and gives other powers, but a higher one was taken later."""
    effect = sheet.effects[place]
    power = effect.power
    if not (power and effect.name in grants.TAKEN and any(grants.granted(power))):
        return False
    level = held_down(power.title, effect.level, _limits_on(sheet, place))
    return any(
        held_down(power.title, later.level, _limits_on(sheet, at)) > level
        for at, later in enumerate(sheet.effects[place + 1 :], place + 1)
        if later.name in grants.TAKEN and later.power and later.power.title == power.title
    )


def can_keep_going(sheet: Sheet, title: str) -> bool:
    """Whether they have this power, other than by what a power of that title lends them."""
    others = [each for each in sheet.effects if not (each.power and each.source == title)]
    return title in powers(sheet.model_copy(update={"effects": others}))


def held_down(title: str, level: int, effects: list[Effect]) -> int:
    """What any limits among these effects leave of a power's level."""
    for effect in effects:
        if (effect.name, effect.subject) == ("limited", title):
            level = min(level, effect.level)
        elif (effect.name, effect.subject) == ("halved", title):
            level = half(level)
    return level


def half(level: int) -> int:
    """Rounded up."""
    return -(-level // 2)


def _limits_on(sheet: Sheet, place: int) -> list[Effect]:
    """Those that can hold down the power which one effect lends.

    Effects are in the order that they were put on, and a limit holds only what was there by then.
    A shape of their own is no newcomer, since they could take it again at no cost.
    """
    effect = sheet.effects[place]
    if is_own_shape(effect):
        return sheet.effects
    if effect.power and effect.power.title == effect.source and effect.name != "shared":
        # It is their old power with more to it, and its level has fallen with that one's.
        return [each for each in sheet.effects if each.subject != effect.source]
    return sheet.effects[place + 1 :]


def _level_now(sheet: Sheet, effect: Effect, working: dict[str, Held]) -> int:
    """What a power of their own keeps going falls along with it."""
    if effect.name == "shared":
        return effect.level
    if source := working.get(effect.source):
        return min(effect.level, source.power.level)
    return held_down(effect.source, effect.level, sheet.effects)


def _is_switched_on(sheet: Sheet, power: Power) -> bool:
    return power.title in sheet.on and not is_overridden(sheet, power)


def _size(sheet: Sheet) -> int:
    """How far down its scale Shrinking takes them: as they chose, or further by a ray."""
    is_unseen = any(each.name == "altered" and each.subject for each in sheet.effects)
    chosen = sheet.size if "Shrinking" in sheet.on else 1
    return max(chosen, min(rays(sheet).get("Shrinking", 1), TOP if is_unseen else SMALLEST_SEEN))


def mods(sheet: Sheet, stat: str) -> Iterator[tuple[Power, Mod]]:
    for power, on, _through, _spent in powers(sheet).values():
        if on:
            for mod in power.rule.mods:
                if mod.stat == stat and mod.applies(power.tags):
                    level = min(power.level, _size(sheet)) if power.rule.sizes else power.level
                    if level >= mod.from_level:
                        yield _at_level(power, level), mod


def modified(sheet: Sheet, stat: str, normal: int = 0) -> Modified:
    return _applied(list(mods(sheet, stat)), normal)


def _applied(found: list[tuple[Power, Mod]], normal: int) -> Modified:
    """The highest of the raises, then the lowest of the caps, then the additions."""
    value = normal
    source = ""
    for op in ("raise", "lower", "add"):
        for power, mod in (each for each in found if each[1].op == op):
            amount = mod.amount(power.level, normal)
            if op == "raise":
                new = max(value, amount)
            elif op == "lower":
                new = min(value, amount)
            else:
                new = value + amount
            if new != value:
                source = power.title
            value = new
    return Modified(value, source)


def ability(sheet: Sheet, name: Ability) -> Modified:
    usual = normal = sheet.abilities[name]
    for power, mod in mods(sheet, "choice"):
        if power.choice.lower() == name:
            usual = normal = min(TOP, normal + mod.amount(power.level, normal))
    lost = sheet.lost_strength if name == "strength" else 0
    for effect in sheet.effects:
        # Strength 0 would be death.
        if (effect.name, effect.subject) == ("slump", name) and normal - lost > 1:
            normal -= 1
    found = list(mods(sheet, name))
    value, source = _applied([each for each in found if each[1].op != "lower"], normal)
    source = source or ("slump" if normal < usual else "")
    if not source and usual != natural(sheet, name):
        source = f"{name.title()} Increase{' lost' if usual < natural(sheet, name) else ''}"
    for effect in sheet.effects:
        is_boost = (effect.name, effect.subject) == ("boost", name)
        if is_boost and (boosted := _level_now(sheet, effect, powers(sheet))) > value:
            value = boosted
            source = "boost"
    if lost:
        value -= lost
        source = f"{lost} lost"
    # A cap meets only what is left.
    for power, mod in found:
        if mod.op == "lower" and (most := mod.amount(power.level, normal)) < value:
            value = most
            source = power.title
    return Modified(max(0, min(value, TOP)), source)


def defence(sheet: Sheet, how: str, *, astral: bool = False, small_foe: bool = False) -> Modified:
    """To evade, dodge or block, or to resist with an ability."""
    if how not in AVOIDANCES:
        return ability(sheet, next(each for each in ABILITIES if each == how))
    if state := defenceless(sheet, astral=astral):
        return Modified(0, state)
    if how == "block":
        base = Modified(0)
    else:
        base = ability(sheet, "prowess" if how == "evade" else "coordination")
    raised = modified(sheet, how, base.value)
    sized = size_defence(sheet, small_foe=small_foe)
    source = joined(raised.source or base.source, sized.source, by=", ")
    return Modified(raised.value + sized.value, source)


def size_defence(sheet: Sheet, *, small_foe: bool) -> Modified:
    """What their size adds to every way of avoiding an attack."""
    return Modified(0) if small_foe and is_small(sheet) else modified(sheet, "defence")


def has_lost(sheet: Sheet, sense: str) -> bool:
    """Blinding has taken it. If that names no sense, it is sight."""
    return any(sense in (e.subject or "Vision") for e in felt(sheet) if e.name == "blinded")


def keenness(sheet: Sheet, sense: str) -> int:
    """What Supersenses add to their Awareness with this sense."""
    if has_lost(sheet, sense):
        return 0
    held = powers(sheet).values()
    return max((each.power.picks_for("Enhanced", sense) for each in held), default=0)


def armour(sheet: Sheet, *, astral: bool = False) -> Modified:
    field = modified(sheet, "field")
    if is_senseless(sheet, astral=astral):
        field = Modified(0)
    elif any(each.drops_field for each in conditions(sheet)):
        kept = sheet.effect("field")
        field = Modified(min(kept.level, field.value) if kept else 0, field.source)
    return max(modified(sheet, "armour"), field)


def felt(sheet: Sheet) -> list[Effect]:
    """Their effects, less the conditions of a body that they have left."""
    on_body = [each for each in sheet.effects if is_bodily(each) and each.world != "astral"]
    if on_body and is_away(sheet):
        return [each for each in sheet.effects if each not in on_body]
    return sheet.effects


def is_bodily(effect: Effect) -> bool:
    return effect.name in CONDITIONS and CONDITIONS[effect.name].bodily


def conditions(sheet: Sheet) -> list[Condition]:
    return [CONDITIONS[each.name] for each in felt(sheet) if each.name in CONDITIONS]


def helpless(sheet: Sheet) -> str:
    """The condition that keeps them from acting, if any does."""
    return next(
        (e.name for e in felt(sheet) if e.name in CONDITIONS and CONDITIONS[e.name].helpless), ""
    )


def defenceless(sheet: Sheet, *, astral: bool = False) -> str:
    """Why they can't get out of the way, if they can't. `astral` is against an astral form."""
    if is_down(sheet):
        return "unconscious"
    for effect in felt(sheet):
        if effect.name in CONDITIONS and CONDITIONS[effect.name].defenceless:
            return effect.name
    return "" if astral else modified(sheet, "vacant").source
