"""What happens by itself as a turn, a round or an encounter begins and ends."""

from bot.games.dnd import (
    d20,
    derived,
    economy,
    effects,
    features,
    harm,
    orders,
    playing,
    powers,
    resources,
    riders,
    weapons,
)
from bot.games.dnd.actions import Action
from bot.games.dnd.dice import Roll
from bot.games.dnd.state import DndTable, Effect, Person, Turn
from bot.games.dnd.telling import Telling
from bot.games.dnd.uses import Use
from bot.rules import scenes, turns
from bot.rules.entry import Entry
from bot.rules.table import Act
from bot.rules.text import joined

_LATE = "is: late"
"""An effect with this burns at the end of a turn, and not at its start."""
_HAUNTED = "is: haunted"
"""One with this burns only when a save against it fails."""


def initiative(table: DndTable, act: Act, character: Person) -> tuple[int, str]:
    sheet = character.sheet
    kinds = ("check", "Dex check", "initiative")
    test = d20.begun(character, "Initiative", kinds, derived.initiative_parts(sheet))
    held = effects.conditions(character)
    test.downs += sorted(held & {"Incapacitated", "Poisoned", "Frightened"})
    test.ups += sorted(held & {"Invisible"})
    test.ups += [n for n in ("Remarkable Athlete", "Feral Instinct") if features.has(sheet, n)]
    surprise = turns.running(table).surprise
    if surprise == ("players" if character.owner is None else "opponents"):
        test.downs.append("surprised")
    d20.throw(Telling(table, act, Entry(headline="")), test)
    parts = (str(each) for each in test.parts if each.amount)
    working = joined(" and ".join(map(str, test.faces)), *parts, test.edge_in_words(), by=", ")
    return test.total, working


def joined_in(character: Person) -> None:
    character.sheet.effects = [each for each in character.sheet.effects if each.name != "Shield"]
    character.sheet.turn = Turn()
    character.sheet.fighting = []
    character.sheet.resting = False


def encounter_started(telling: Telling) -> None:
    name = "Uncanny Metabolism"
    for _seat, monk in turns.standing(telling.table):
        sheet = monk.sheet
        if not (features.has(sheet, name) and orders.is_given(sheet, name)):
            continue
        left = resources.left(sheet)
        if left.get(name) and (not left.get(powers.FOCUS) or derived.is_bloodied(sheet)):
            telling.spend(monk, name)
            telling.restore(monk, powers.FOCUS, features.ALL)
            roll = Roll(1, weapons.martial_die(sheet) or 6, sheet.classes.get("Monk", 0))
            harm.heal(telling, monk, telling.roll(monk, name, roll))


def started(telling: Telling, character: Person) -> None:
    sheet = character.sheet
    was_scarred = orders.has_done(character, "scarred")
    sheet.turn = Turn()
    if harm.is_out(character):
        return
    effects.tick(telling, character, "start")
    _recharge(telling, character)
    if sheet.fixed.get("Regeneration", 0) > 0 and sheet.damage and not was_scarred:
        harm.heal(telling, character, sheet.fixed["Regeneration"])
    for effect in list(sheet.effects):
        if not {_LATE, _HAUNTED} & {*effect.gives}:
            _burn(telling, character, effect)
        is_revived = "is: enlivened" in effect.gives and derived.is_at_zero(sheet)
        if is_revived or "is: regenerating" in effect.gives:
            harm.heal(telling, character, 1)
        if "is: heroic" in effect.gives:
            for caster in (each for each in telling.table.characters if each.id == effect.source):
                courage = derived.modifier(caster.sheet, derived.casting_ability(caster.sheet))
                harm.give_temporary(telling, character, courage)
    if harm.is_dying(character):
        harm.death_save(telling, character)
    if effects.is_incapacitated(character) and not harm.is_out(character):
        _lose_the_turn(telling, character)


def _recharge(telling: Telling, character: Person) -> None:
    """The table isn't told: the action is simply on its card again."""
    sheet = character.sheet
    for name, limit in resources.limits(sheet).items() if sheet.spent else ():
        if sheet.spent.get(name, 0) <= 0:
            continue
        if limit.each_turn or (
            limit.recharge and telling.faces(character, 6, 1)[0] >= limit.recharge
        ):
            resources.restore(sheet, name, features.ALL)


def _burn(telling: Telling, character: Person, effect: Effect) -> None:
    if not effect.burns or harm.is_dead(character):
        return
    sources = [each for each in telling.table.characters if each.id == effect.source]
    roller = next(iter(sources), character)
    use = Use(Action(name=effect.name))
    amounts = riders.rolled(telling, roller, use, riders.plain(effect.burns))
    telling.say(character, f"{effect.name}: {harm.in_words(amounts)}")
    harm.deal(telling, character, amounts)


def _lose_the_turn(telling: Telling, character: Person) -> None:
    """Nobody waits for someone who can do nothing. The rest of a mob still has its turn."""
    table = telling.table
    seat = turns.seat_of(table, character)
    if seat is None:
        return
    if not derived.is_at_zero(character.sheet):
        telling.result(character, "Can't act, and loses the turn.")
    if all(map(effects.is_incapacitated, turns.yet_to_act(table, character))):
        encounter = turns.running(table)
        passed = encounter.passed
        turns.finish(table, seat)
        encounter.passed = passed  # It is no sign that anyone is at the table.
        encounter.last_actor = None
    else:
        seat.acted = True


def ended(telling: Telling, character: Person) -> None:
    sheet = character.sheet
    is_in_play = turns.seat_of(telling.table, character) and not harm.is_out(character)
    for effect in list(sheet.effects) if is_in_play else ():
        if _LATE in effect.gives:
            _burn(telling, character, effect)
        if effect.repeats and not harm.is_dead(character):
            _save_again(telling, character, effect)
    has_lapsed = orders.has_done(character, economy.BONUS) and not orders.has_done(
        character, "pressed"
    )
    for effect, state in sheet.tagged("is"):
        if state == "raging" and has_lapsed and not features.has(sheet, "Persistent Rage"):
            effects.end(telling, character, effect)
    effects.tick(telling, character, "end")
    sheet.turn.hit = None


def _save_again(telling: Telling, character: Person, effect: Effect) -> None:
    assert effect.repeats is not None
    sources = [each for each in telling.table.characters if each.id == effect.source]
    test = d20.save(character, effect.repeats, effect.gives, magic=effect.sustained)
    test.goal = effect.dc
    test.downs += ["Heightened Spell"] if "is: heightened" in effect.gives else []
    test.goal_is_kept = all(map(telling.is_kept, sources))
    if d20.forced_save(telling, test, is_worth_resisting=True).went_well:
        effects.end(telling, character, effect)
    elif _HAUNTED in effect.gives:
        _burn(telling, character, effect)
    elif effect.then:
        worse = effect.model_copy(update={"gives": list(effect.then), "then": []})
        worse.repeats = effect.repeats if effect.then_repeats else None
        is_for_good = "Petrified" in effect.then and effect.left <= effects.MINUTE
        worse.left = 0 if is_for_good else max(effect.left, effects.MINUTE)
        worse.clock = effect.clock or character.id
        worse.is_brief = False
        effects.end(telling, character, effect, quietly=True)
        effects.give(telling, character, worse)


def after_move(telling: Telling) -> None:
    """A move on the map is made as its turn ends, even if that turn had no action."""
    table = telling.table
    for seat in table.encounter.seats if table.encounter else ():
        if seat.present and seat.acted and seat.event == "started":
            mover = table.character(seat.character)
            if not effects.is_incapacitated(mover):
                playing.provoke(telling, mover)
    effects.tidy_up(telling)
    for character in table.characters:
        if orders.has_done(character, harm.JUST_FELL):
            character.sheet.turn.marks.remove(harm.JUST_FELL)


def scene_ended(telling: Telling) -> None:
    for character in scenes.cast(telling.table):
        sheet = character.sheet
        sheet.turn = Turn()
        sheet.fighting = []
        effects.let_time_pass(telling, character, effects.MINUTE)
        for name, limit in resources.limits(sheet).items() if sheet.spent else ():
            if limit.each_turn or limit.recharge:
                resources.restore(sheet, name, features.ALL)
        if harm.is_dying(character) and not character.retired:
            telling.result(character, "Still dying. Heal them, or use /dnd save what:Death.")
