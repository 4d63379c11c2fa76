"""Using a power: whom it reaches, what it costs, and what it leaves active."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.games.rituals import energy, rolling, wording
from bot.games.rituals.rolling import USUAL, Terms
from bot.games.rituals.state import (
    DETERMINATION,
    ENERGY,
    Cost,
    Effect,
    Person,
    Power,
    Ritual,
    RitualsTable,
)
from bot.rules import access, damage, groups, tasks, turns
from bot.rules.access import Who
from bot.rules.blocks import Part
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import pick_name
from bot.rules.table import Act
from bot.rules.text import listed, within

EFFECT_LIMIT = 10


@dataclass(frozen=True, slots=True)
class Aim:
    targets: str | Sequence[int] | None = None
    """Names as typed, or the ids that a menu gave."""
    bind: bool = False


UNAIMED = Aim()


def cast(
    table: RitualsTable,
    act: Act,
    power_name: str,
    level: int | None = None,
    aim: Aim = UNAIMED,
    terms: Terms = USUAL,
    who: Who | None = None,
) -> Entry:
    character = access.acting(table, act, who)
    require_free(table, character)
    name, power, level = usable(character, power_name, level)
    return invoke(table, act, character, name, power, level, aim, terms)


def require_awake(character: Person) -> None:
    if character.sheet.dead:
        raise RuleError(f"{character.name} has no health left. /heal brings them back.")
    if character.sheet.asleep:
        raise RuleError(f"{character.name} is asleep. Wake them with /rituals wake.")


def require_free(table: RitualsTable, character: Person) -> None:
    """Casting takes a mind that is alive, awake and not busy."""
    require_awake(character)
    if character.id in table.under_way:
        raise RuleError(
            f"{character.name} is in a ritual. Use /rituals ritual finish or abandon first."
        )


def usable(character: Person, typed: str, level: int | None) -> tuple[str, Power, int]:
    name = pick_name(typed, character.sheet.powers, "power")
    power = character.sheet.powers[name]
    if not power.level:
        raise RuleError(f"{name} isn't learned yet. Try it with /rituals train, or /rituals learn.")
    if power.kind == "constant":
        raise RuleError(f"{name} is always on, so it isn't cast. Add it to a /rituals test.")
    level = power.level if level is None else within(level, f"The level of {name}", 1, power.level)
    return name, power, level


def invoke(
    table: RitualsTable,
    act: Act,
    character: Person,
    name: str,
    power: Power,
    level: int,
    aim: Aim,
    terms: Terms,
    ritual: Ritual | None = None,
) -> Entry:
    """The test and its consequences, whether at once or at the end of a ritual."""
    targets = targets_of(table, act, character, name, power, aim)
    on_self = power.kind != "area" and targets == [character]
    lasting = power.lasts == "hour"
    cost = price(table, act, character, name, power, aim, ritual)
    sure = power.successes if power.result_of else 0
    verb = "casts" if not ritual else "tries out" if ritual.training else "ends a ritual of"
    entry = entry_about(
        character, f"{character} {verb} {name}{'' if sure else f' {level}'}", *targets
    )
    if character.group and (others := [each for each in targets if each is not character]):
        # A group's card keeps each member's headline, and none of their lines.
        entry.headline += f" on {listed(others, most=4)}"
    if power.kind == "area":
        entry.lines.append(
            f"On {'everyone else' if power.spares_caster else 'everyone'} within 10 m"
        )
        if targets:
            entry.lines.append(f"Including {listed(str(each) for each in targets)}")
    elif targets and not on_self:
        entry.lines.append(f"On {targets[0]}, within 10 m")
    parts = dice_for(table, character, name, level, ritual.penalty if ritual else 0)
    entry.notes += turns.begin_action(table, act, character)
    resists = targets[0] if power.kind == "target" and targets and not on_self else None
    against = resists.sheet.resistance if resists else 0
    left = rolling.throw(
        table, act, entry, parts, terms, resists=resists, against=against, sure=sure
    )
    passed = left >= terms.needed
    if aim.bind and not passed:
        cost[ENERGY] -= energy.BINDING
    energy.pay(character, cost, entry)
    entry.about += [each.id for each in targets if each is not character]
    if passed and lasting:
        effect = Effect(
            origin=act.place_origin(),
            id=act.number,
            caster=character.id,
            power=name,
            targets=[each.id for each in targets],
            on_self=on_self,
            bound=aim.bind,
        )
        _sustain(table, character, effect, entry)
    elif passed and power.kind != "constant":
        entry.notes.append("Over in a turn. Whatever it leaves is mundane.")
    entry.buttons += turns.done_buttons(table, character)
    if passed and not on_self:
        caster_last = sorted(targets, key=lambda each: each is character)
        entry.buttons += groups.harm_buttons([damage.button(each) for each in caster_last])
    return entry


def price(
    table: RitualsTable,
    act: Act,
    character: Person,
    name: str,
    power: Power,
    aim: Aim,
    ritual: Ritual | None = None,
) -> Cost:
    """What it would cost. This changes nothing, and refuses what can't be cast."""
    cost = energy.ritual_cost(ritual) if ritual else energy.cost_of(power)
    lasting = power.lasts == "hour"
    if aim.bind:
        if not lasting:
            raise RuleError(
                f"{name} is over in a turn, so there is nothing to bind. "
                "Drop bind, or make it last an hour.",
                tasks.shortcut("Change it…", wording.change_label(name), character),
            )
        if power.kind != "area" and targets_of(table, act, character, name, power, aim) == [
            character
        ]:
            raise RuleError("An hour's power on yourself is controlled for free. Drop bind.")
        cost[ENERGY] = cost.get(ENERGY, 0) + energy.BINDING
    energy.require(character, cost, f"{name}, with binding," if aim.bind else name)
    if lasting and sum(each.caster == character.id for each in table.effects) >= EFFECT_LIMIT:
        raise RuleError(
            f"A caster keeps up to {EFFECT_LIMIT} effects active. End one, or let time pass."
        )
    return cost


def dice_for(
    table: RitualsTable, caster: Person, name: str, level: int, penalty: int = 0
) -> list[Part]:
    parts = [Part(amount=level, label=name), *rolling.dice_for(table, caster, [DETERMINATION])]
    return [*parts, Part(amount=-penalty, label="distracted")] if penalty else parts


def _sustain(table: RitualsTable, character: Person, effect: Effect, entry: Entry) -> None:
    before = len(table.bound_to(character))
    table.effects.append(effect)
    entry.change("Bound effects", before, len(table.bound_to(character)), str(character))
    entry.notes.append("Active for an hour. Whatever it makes then vanishes.")
    if effect.bound or effect.on_self:
        entry.offer(Button("Control…", "rituals.effect", (character.id, effect.id), spare=True))


def targets_of(
    table: RitualsTable, act: Act, caster: Person, name: str, power: Power, aim: Aim
) -> list[Person]:
    given: list[Who] = []
    for name_or_id in access.split_names(table, act, aim.targets):
        given += [each.id for each in access.mob_named(table, act, name_or_id)] or [name_or_id]
    found = {c.id: c for c in (access.target(table, act, caster, who) for who in given)}
    if power.kind in ("helpful", "constant"):
        if found.keys() - {caster.id}:
            raise RuleError(f"{name} only helps, so it affects only its user. Name no target.")
        return [caster]
    if power.kind == "area":
        found.pop(caster.id, None)
        return [*([] if power.spares_caster else [caster]), *found.values()]
    if len(found) > 1:
        raise RuleError(f"{name} takes one whole target, not {len(found)}. Name just one.")
    return list(found.values())


def castable(character: Person) -> dict[str, Power]:
    powers = character.sheet.powers
    return {
        name: power for name, power in powers.items() if power.level and power.kind != "constant"
    }
