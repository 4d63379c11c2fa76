"""Conditions and other effects: giving them, and every way in which they end.

A condition that an effect gives is also one of the character's ordinary conditions. So the board
shows it, and /condition remove ends the effect.
"""

from typing import Literal

from bot.games.dnd import derived
from bot.games.dnd.actions import WAY, Lasting, Rider
from bot.games.dnd.state import EFFECT_LIMIT, MOST_EXHAUSTION, DndTable, Effect, Person
from bot.games.dnd.telling import Telling
from bot.games.dnd.words import CONDITIONS, HELPLESS, STUCK
from bot.rules import scenes, turns
from bot.rules.conditions import CONDITION_LIMIT, in_the_open
from bot.rules.names import exact
from bot.rules.references import Origin
from bot.rules.table import Condition
from bot.rules.text import bracketed, listed

MINUTE = 10
HOUR = 600
DAY = 24 * HOUR
OVER = "over"
"""As an effect's `way`, where its end can't be told at once."""
_IN_WORDS = {
    "Sap": "at Disadvantage on its next attack (Sap)",
    "Vex": "open to that attacker's next attack (Vex)",
    "Rage": "raging",
    "Dodge": "dodging",
    "Reckless Attack": "reckless",
}


def conditions(character: Person) -> set[str]:
    """With those that follow from others. One that is secret would give itself away."""
    held = set()
    for each in in_the_open(character.conditions):
        if name := exact(each.name, CONDITIONS):
            held.add(name)
    if derived.is_at_zero(character.sheet):
        held.add("Unconscious")
    if held & HELPLESS:
        held.add("Incapacitated")
    if "Unconscious" in held:
        held.add("Prone")
    return held


def is_incapacitated(character: Person) -> bool:
    return "Incapacitated" in conditions(character)


def can_move(character: Person) -> bool:
    return not conditions(character) & STUCK and derived.speed(character.sheet) > 0


def can_see(character: Person, other: Person) -> bool:
    return "Blinded" not in conditions(character) and "Invisible" not in conditions(other)


def named(character: Person, name: str) -> Effect | None:
    return next((each for each in character.sheet.effects if each.name == name), None)


def concentration(character: Person) -> Effect | None:
    return next((each for each in character.sheet.effects if each.concentrating), None)


def from_rider(
    table: DndTable, source: Person, target: Person, name: str, rider: Rider, rounds: int, way: str
) -> Effect:
    lasting = {field: getattr(rider, field) for field in Lasting.model_fields}
    effect = Effect(name=name, source=source.id, **lasting).model_copy(deep=True)
    effect.gives = [each.replace(WAY, way) for each in rider.gives]
    effect.way = way
    if rider.until:
        whose = source if rider.until.startswith("my") else target
        effect.clock = whose.id
        effect.moment = "start" if rider.until.endswith("start") else "end"
        # The turn that is under way isn't their next.
        is_for_the_next = rider.until in ("my end", "their end")
        effect.left = 1 + (is_for_the_next and is_their_turn(table, whose))
        effect.is_brief = True
    elif rounds:
        effect.clock = source.id
        effect.left = rounds
    return effect


def is_their_turn(table: DndTable, character: Person) -> bool:
    seat = turns.seat_of(table, character)
    return seat is not None and seat.event == "started"


def give(telling: Telling, target: Person, effect: Effect) -> None:
    """A second of one name takes the place of the first."""
    sheet = target.sheet
    immune = derived.immunities(sheet)
    if "Petrified" in conditions(target):
        immune.append("Poisoned")
    if shrugged := [each for each in effect.gives if each in immune]:
        telling.result(target, f"Can't be {listed(shrugged, 'or')}.")
        # Whatever else it gives comes with its first condition, unless they stand apart.
        is_all = effect.gives[0] in shrugged and "is: apart" not in effect.gives
        effect.gives = [] if is_all else [each for each in effect.gives if each not in shrugged]
        if not effect.gives:
            return
    for tag in [each for each in effect.gives if each.startswith("push: ")]:
        feet = int(tag.partition(": ")[2])
        telling.result(target, f"{'Pushed' if feet > 0 else 'Pulled'} up to {abs(feet)} feet.")
        effect.gives.remove(tag)
        if feet > 0:
            come_apart(telling, target)
        if not effect.gives:
            return
    if "Unconscious" in effect.gives and "Prone" not in (*effect.gives, *immune):
        effect.gives.append("Prone")
    if "Prone" in effect.gives and effect.name != "Prone":
        # It outlasts whatever caused it.
        effect.gives.remove("Prone")
        give(telling, target, Effect(name="Prone", gives=["Prone"]))
        if not (effect.gives or effect.burns):
            return
    _keep(telling, target, effect)


def come_apart(telling: Telling, pushed: Person) -> None:
    """They are out of reach of whom they held or fought, and of whoever held or fought them."""
    for other in telling.table.characters:
        for hold in [each for each in other.sheet.effects if "Grappled" in each.gives]:
            if other is pushed or hold.source == pushed.id:
                end(telling, other, hold)
    stop_fighting(telling.table, pushed)


def stop_fighting(table: DndTable, mover: Person) -> None:
    """Without a grid, nobody is beside them any longer."""
    mover.sheet.fighting = []
    for other in table.characters:
        other.sheet.fighting = [each for each in other.sheet.fighting if each != mover.id]


def _keep(telling: Telling, target: Person, effect: Effect) -> None:
    sheet = target.sheet
    same = [each for each in sheet.effects if _replaces(effect, each)]
    sheet.effects = [each for each in sheet.effects if each not in same]
    if len(sheet.effects) >= EFFECT_LIMIT:
        telling.result(target, f"⚠ A sheet holds {EFFECT_LIMIT} effects, so this one is the GM's.")
        return
    sheet.effects.append(effect)
    if not derived.is_at_zero(sheet):
        sheet.successes = 0
        sheet.failures = 0
    show_conditions(telling, target)
    if not (same or effect.concentrating):
        telling.result(target, f"Now {description(effect)}.")
    if is_incapacitated(target):
        lose_the_thread(telling, target)


def _replaces(new: Effect, old: Effect) -> bool:
    if (new.name, new.concentrating) != (old.name, old.concentrating):
        return False
    is_personal = new.escape or any(
        tag.startswith(("mark: ", "is: vexed", "is: inured")) for tag in new.gives
    )
    return new.source == old.source or not is_personal


def description(effect: Effect) -> str:
    given = [each for each in effect.gives if each in CONDITIONS]
    if not given and effect.name in _IN_WORDS:
        return _IN_WORDS[effect.name]
    if not given:
        return f"under {bracketed(effect.name, effect.way)}"
    return listed(given)


def show_conditions(telling: Telling, character: Person) -> None:
    """Bring their ordinary conditions into line with their effects."""
    given = [tag for each in character.sheet.effects for tag in each.gives if tag in CONDITIONS]
    character.conditions = [
        each for each in character.conditions if each.name in given or not _is_ours(each)
    ]
    for name in given:
        shown = [each.name for each in in_the_open(character.conditions)]
        if not exact(name, shown) and len(character.conditions) < CONDITION_LIMIT:
            character.conditions.append(
                Condition(id=telling.act.number, name=name, origin=Origin())
            )


def _is_ours(condition: Condition) -> bool:
    return condition.origin.author is None and condition.name in CONDITIONS


def end(
    telling: Telling,
    character: Person,
    effect: Effect,
    *,
    quietly: bool = False,
    in_passing: bool = False,
) -> None:
    """`in_passing`, it ends as time goes by, and so does whatever would follow it."""
    sheet = character.sheet
    if all(each is not effect for each in sheet.effects):
        return
    left = derived.hit_points_left(sheet)
    sheet.effects = [each for each in sheet.effects if each is not effect]
    if any(tag.startswith("hp: ") for tag in effect.gives):
        # Their maximum falls, and their Hit Points only if they were above it.
        sheet.damage = max(0, derived.hit_points(sheet) - left)
    show_conditions(telling, character)
    if not (quietly or character.retired):
        telling.result(character, _ending(effect))
    if effect.concentrating:
        for other in telling.table.characters:
            for each in [
                e for e in other.sheet.effects if e.sustained and e.source == character.id
            ]:
                end(
                    telling,
                    other,
                    each,
                    quietly=other is character or other.scene != character.scene,
                    in_passing=in_passing,
                )
    if "is: hasted" in effect.gives and not in_passing and turns.seat_of(telling.table, character):
        lethargy = Rider(gives=["Incapacitated", "speed: -999"], until="their end")
        give(
            telling,
            character,
            from_rider(telling.table, character, character, "Lethargy", lethargy, 0, ""),
        )


def _ending(effect: Effect) -> str:
    given = [each for each in effect.gives if each in CONDITIONS]
    return f"No longer {listed(given)}." if given else f"{effect.name} ends."


def cure(telling: Telling, character: Person, condition: str) -> bool:
    """Returns whether they had it."""
    had = [each for each in in_the_open(character.conditions) if exact(each.name, [condition])]
    for effect in [each for each in character.sheet.effects if condition in each.gives]:
        end(telling, character, effect, quietly=True)
    character.conditions = [each for each in character.conditions if each not in had]
    if had:
        telling.result(character, f"No longer {condition}.")
    return bool(had)


def use_up(telling: Telling, used: list[tuple[Person, Effect]]) -> None:
    for character, effect in used:
        if effect.once:
            end(telling, character, effect, quietly=True)


def lose_the_thread(telling: Telling, character: Person) -> None:
    """What someone who is Incapacitated can't keep up."""
    for effect in list(character.sheet.effects):
        if effect.concentrating or "is: wakeful" in effect.gives:
            end(telling, character, effect)
    for other in telling.table.characters:
        for effect in list(other.sheet.effects):
            needs_them = "Grappled" in effect.gives or effect.name == "Turn Undead"
            if effect.source == character.id and needs_them:
                end(telling, other, effect)


def tick(telling: Telling, character: Person, moment: Literal["start", "end"]) -> None:
    """That moment of their turn has come."""
    for other in scenes.cast(telling.table):
        for effect in list(other.sheet.effects):
            if effect.left and (effect.clock, effect.moment) == (character.id, moment):
                _count_down(telling, other, effect)


def tick_the_rest(telling: Telling) -> None:
    """Once a round, for effects that are counted in the turns of someone who has none."""
    taking_turns = {each.id for _seat, each in turns.standing(telling.table)}
    for other in scenes.cast(telling.table):
        for effect in list(other.sheet.effects):
            if effect.left and effect.clock not in taking_turns:
                _count_down(telling, other, effect)


def end_the_brief(telling: Telling, character: Person) -> None:
    """Outside an encounter, someone's next action stands for their next turn."""
    for other in scenes.cast(telling.table):
        for effect in list(other.sheet.effects):
            if effect.is_brief and effect.clock == character.id:
                effect.left -= effect.moment == "start"
                if effect.left <= 0:
                    end(telling, other, effect, quietly=True)
                effect.moment = "start"


def _count_down(telling: Telling, character: Person, effect: Effect) -> None:
    effect.left -= 1
    if not effect.left:
        is_news = not effect.is_brief or any(tag in CONDITIONS for tag in effect.gives)
        end(telling, character, effect, quietly=not is_news)


def let_time_pass(telling: Telling, character: Person, rounds: int) -> None:
    """Whatever could be stood up from, escaped or saved against is over too."""
    for effect in list(character.sheet.effects):
        is_shaken_off = effect.repeats or effect.escape or effect.name == "Prone"
        if is_shaken_off or 0 < effect.left <= rounds or "is: raging" in effect.gives:
            end(telling, character, effect, quietly=effect.is_brief, in_passing=True)
        elif effect.left:
            effect.left -= rounds


def tidy_up(telling: Telling) -> None:
    """After any move, since a condition can be given or taken off by hand."""
    for character in telling.table.characters:
        if not (character.sheet.effects or character.conditions or character.retired):
            continue
        shown = [each.name for each in in_the_open(character.conditions)]
        for effect in list(character.sheet.effects):
            given = [tag for tag in effect.gives if tag in CONDITIONS]
            if effect.way == OVER or (given and not exact(given[0], shown)):
                end(telling, character, effect, quietly=True)
            else:
                effect.gives = [t for t in effect.gives if t not in given or exact(t, shown)]
        is_spent = character.sheet.exhaustion >= MOST_EXHAUSTION
        if character.retired or is_spent or is_incapacitated(character):
            lose_the_thread(telling, character)
        if turns.seat_of(telling.table, character):
            _free_from_those_who_left(telling, character)


def _free_from_those_who_left(telling: Telling, character: Person) -> None:
    seated = {each.id for _seat, each in turns.standing(telling.table)}
    for hold in [each for each in character.sheet.effects if "Grappled" in each.gives]:
        if hold.source is not None and hold.source not in seated:
            end(telling, character, hold)
