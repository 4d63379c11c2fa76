"""Refusing a use that would change nothing, before it costs a panel."""

from bot.games.icons import harm, levels, outcomes, summons
from bot.games.icons.catalogue import Step, Use
from bot.games.icons.state import IconsTable, Person, Power, Sheet
from bot.rules.errors import RuleError


def check_boost(sheet: Sheet, power: Power) -> None:
    """Lost Strength comes off a boosted level too, so it leaves no more room for a boost."""
    whole = sheet.model_copy(update={"lost_strength": 0})
    normal = levels.defence(whole, power.choice.lower()).value
    if power.level <= normal:
        but = " but for what is lost" if sheet.lost_strength and power.choice == "Strength" else ""
        raise RuleError(
            f"{power.choice} is {normal} already{but}, so {power.title} {power.level} "
            "would add nothing. Choose another action."
        )


def check_first_step(
    table: IconsTable, actor: Person, power: Power | None, way: Use, target: Person
) -> None:
    """Refuse a use whose first step has nothing to work on."""
    for step in way.moderate[:1]:
        if way.test and step.do == "end":
            return  # A cure may be for a sickness that is only in the story.
        if reason := _reason(table, actor, power, step, actor if step.on == "self" else target):
            raise RuleError(f"{reason} Choose another action.")


def _reason(table: IconsTable, actor: Person, power: Power | None, step: Step, on: Person) -> str:
    copies = len(summons.made(table, actor, objects=False))
    objects = len(summons.made(table, actor, objects=True))
    match step.do:
        case "heal" if not on.sheet.damage:
            return f"{on.name} has all their Stamina."
        case "mend" if not on.sheet.lost_strength:
            return f"{on.name} has lost no Strength."
        case "mend" if on.sheet.lost_strength <= on.sheet.strained:
            return f"{on.name} lost that Strength by healing, so only rest restores it."
        case "drain" if levels.is_dead(on.sheet) and not levels.is_ghost(on.sheet):
            return f"{on.name} is dead, and has no life to drain."
        case "end" if not on.sheet.effect(step.name):
            return f"{on.name} isn't {step.name}."
        case "revert" if not harm.own_shapes(on):
            return f"{on.name} has taken no shape of their own."
        case "release" if not harm.grips(actor, on, outcomes.released(power, step)):
            return f"{actor.name} has no such hold on {on.name}."
        case "summon" if power and copies >= power.level:
            return f"{actor.name} has all their duplicates already."
        case "animate" if objects >= summons.OBJECT_LIMIT:
            return f"Up to {summons.OBJECT_LIMIT} objects are animated at once."
        case "dismiss" if power and not (objects if power.name == "Animation" else copies):
            return "" if actor.sheet.effect("duplicates") else "There is none to dismiss."
    return ""
