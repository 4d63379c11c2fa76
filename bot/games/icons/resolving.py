"""From a declared action to its result: who rolls, reactions, and revising it afterwards."""

from bot.games.icons import (
    bodies,
    harm,
    lasting,
    levels,
    outcomes,
    points,
    rolling,
    summons,
    wards,
    worlds,
)
from bot.games.icons.catalogue import ABILITIES, ASTRAL, MENTAL
from bot.games.icons.rolling import Effort, Test
from bot.games.icons.state import (
    OUTCOMES,
    Action,
    Effect,
    IconsTable,
    Latest,
    Outcome,
    Person,
    Power,
    Sheet,
    Success,
)
from bot.rules import access, secrecy, turns
from bot.rules.blocks import Part
from bot.rules.cards import Button
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.table import Act
from bot.rules.text import bracketed, joined

THREAT_LIMIT = 20
DEFENCE = "icons.defence"
FIRST = 0
"""Stands for whichever attack has waited longest."""


def defences(table: IconsTable, action: Action) -> list[str]:
    against = action.use.against
    ways = [str(against)] if against in ("dodge", *ABILITIES) else []
    if against == "melee":
        ways = ["evade", "dodge"]
    if action.target and against in ("melee", "dodge") and action.use.bodily:
        defender = table.character(action.target)
        if any(levels.mods(defender.sheet, "block")):
            ways.append("block")
    return ways


def defence(table: IconsTable, action: Action, way: str) -> levels.Modified:
    sheet = table.character(action.target or 0).sheet
    small_foe = levels.is_small(table.character(action.actor).sheet)
    level = levels.defence(sheet, way, astral=action.astral, small_foe=small_foe)
    if (sense := action.use.sense) and (keen := levels.keenness(sheet, sense)):
        source = joined(level.source, f"Enhanced {sense} +{keen}", by=", ")
        return levels.Modified(level.value + keen, source)
    return level


def within_defence(table: IconsTable, action: Action, way: str) -> list[Part]:
    """What size and a keen sense come to in that defence."""
    sheet = table.character(action.target or 0).sheet
    parts = []
    if way in levels.AVOIDANCES:
        small_foe = levels.is_small(table.character(action.actor).sheet)
        sized = levels.size_defence(sheet, small_foe=small_foe)
        parts.append(Part(amount=sized.value, label=sized.source))
    if sense := action.use.sense:
        parts.append(Part(amount=levels.keenness(sheet, sense), label=f"Enhanced {sense}"))
    return parts


def defender(table: IconsTable, action: Action) -> Person:
    """A possessor defends their host's body, but the host's mind is still its own."""
    target = table.character(action.target or 0)
    return target if action.use.kind == MENTAL else bodies.mind_of(table, target)


def owed(table: IconsTable, hero: Person) -> list[Action]:
    return [action for action in table.threats if defender(table, action) is hero]


def defend_button(hero: Person, label: str = "Defend") -> Button:
    """One button serves for however many attacks wait."""
    return Button(label, DEFENCE, (hero.id, FIRST), "main")


def hero_defends(table: IconsTable, action: Action) -> bool:
    """Only players roll, so a villain's action against a hero is the hero's test."""
    if action.target is None or not (defences(table, action) or action.use.against == "power"):
        return False
    attacker = bodies.mind_of(table, table.character(action.actor))
    return attacker.owner is None and defender(table, action).owner is not None


def own_test(table: IconsTable, action: Action, effort: Effort) -> Test:
    actor = table.character(action.actor)
    against = ""
    difficulty = action.difficulty
    blind: list[Part] = []
    if action.target is not None and (ways := defences(table, action)):
        target = table.character(action.target)
        rated = {w: defence(table, action, w) for w in ways if w in (ways[0], "block")}
        way = max(rated, key=lambda each: rated[each].value)
        hindered = rolling.penalties(table, target)
        if way in levels.AVOIDANCES:
            blind = rolling.unseen(table, actor, target)
            hindered += rolling.unseen(table, target, actor)
            if levels.defenceless(target.sheet, astral=action.astral):
                hindered = []
        against = bracketed(way.title(), joined(rated[way].source, *map(str, hindered), by=", "))
        difficulty = rated[way].value + sum(part.amount for part in hindered)
    base = Part(amount=action.skill, label=action.skill_name)
    included = [
        Part(amount=action.sized, label="Shrinking"),
        Part(amount=action.keenness, label=f"{action.use.plus_each} {action.option}"),
    ]
    test = rolling.prepare(table, actor, base, difficulty, against, effort, included=included)
    test.parts += blind
    return test


def threaten(table: IconsTable, entry: Entry, action: Action, effort: Effort) -> None:
    entry.notes += (test := own_test(table, action, effort)).notes
    if added := test.parts[1:]:
        action.bonus = sum(part.amount for part in added)
        action.skill_name = " ".join([action.skill_name, *(f"({part})" for part in added)])
    attack = f"{action.skill_name} {action.skill + action.bonus}, at level {action.level}"
    if attack not in entry.lines:
        entry.lines.append(attack)
    table.threats.append(action)


def resolve(
    table: IconsTable,
    act: Act,
    entry: Entry,
    action: Action | None,
    roller: Person,
    effect: int,
    *,
    defending: bool = False,
    patient: int | None = None,
) -> None:
    """Apply a test's result, and remember enough to apply another in its place."""
    ids = {roller.id, *((action.actor, action.target or action.actor) if action else ())}
    if action:
        ids |= lasting.dependants(table, ids)
    if patient:
        ids.add(patient)
    involved = [table.character(each) for each in ids]
    latest = Latest(roller=roller.id, effect=effect, defending=defending, action=action)
    latest.number = act.number
    latest.patient = patient
    changed = involved if action or patient else []
    latest.before = {each.id: each.sheet.model_copy(deep=True) for each in changed}
    waiting = [s for each in involved if (s := turns.seat_of(table, each)) and not s.acted]
    if action:
        _strike(
            table,
            act,
            entry,
            action,
            rolling.hit_degree(effect) if defending else rolling.degree(effect),
            effect,
        )
    if patient and effect >= 0:
        stabilise(entry, table.character(patient))
    for each in involved:
        settle_down(table, entry, each)
    settle(table, entry)
    latest.after = {each.id: each.sheet.model_copy(deep=True) for each in changed}
    latest.acted = {seat.character: False for seat in waiting if seat.acted}
    table.latest = latest


def stabilise(entry: Entry, patient: Person) -> None:
    patient.sheet.end("dying", "afflicted", "steady")
    entry.notes.append(f"{patient} is stable.")


def revisable(table: IconsTable, *, seen: bool = False) -> Latest:
    """With `seen`, a secret test is refused just as a stale one is, so as to give nothing away."""
    latest = table.latest
    if latest is None or _is_stale(table, latest) or (seen and _is_secret(table, latest)):
        raise RuleError(
            "Play has moved on from the latest test. "
            "The GM can still use /undo, /harm, /heal or /icons effect."
        )
    return latest


def conceal_latest(table: IconsTable) -> None:
    """Players can still revise a test that they saw, but get no copy of the GM's sheets."""
    latest = table.latest
    if latest is None or _is_stale(table, latest) or _is_secret(table, latest):
        table.latest = None
        return
    for copies in (latest.before, latest.after):
        for each in [each for each in copies if table.character(each).owner is None]:
            del copies[each]


def _is_stale(table: IconsTable, latest: Latest) -> bool:
    return any(table.character(each).sheet != sheet for each, sheet in latest.after.items())


def _is_secret(table: IconsTable, latest: Latest) -> bool:
    hidden = secrecy.any_hidden(*map(table.character, (latest.roller, *latest.before)))
    return hidden or latest.sealed or bool(latest.action and latest.action.use.secret)


def rewind(table: IconsTable, entry: Entry, latest: Latest) -> None:
    for each, sheet in latest.before.items():
        character = table.character(each)
        for track in (harm.stamina, harm.strength):
            now = track(character)
            then = track(character.model_copy(update={"sheet": sheet}))
            was = now.shown(now.value)
            back = then.shown(then.value)
            entry.change(now.name, was, back, str(character), "taken back")
        character.retired &= not sheet.made_by
        character.sheet = sheet
        if each in latest.acted and (seat := turns.seat_of(table, character)):
            seat.acted = latest.acted[each]


def redo(table: IconsTable, act: Act, entry: Entry, latest: Latest, effect: int) -> None:
    title(entry, effect, defending=latest.defending)
    roller = table.character(latest.roller)
    resolve(
        table,
        act,
        entry,
        latest.action,
        roller,
        effect,
        defending=latest.defending,
        patient=latest.patient,
    )
    # It is still the same test.
    assert table.latest is not None
    table.latest.number = latest.number
    table.latest.sealed = latest.sealed
    entry.revises = latest.number


def effect_for(latest: Latest, outcome: Outcome) -> int:
    """The roller's effect that gives the action this outcome, at its best."""
    return ((0, -2, -4, -5) if latest.defending else (-1, 2, 4, 5))[OUTCOMES.index(outcome)]


def overrule(table: IconsTable, act: Act, outcome: Outcome) -> Entry:
    access.require_gm(table, act, "overrule a result")
    latest = revisable(table)
    entry = entry_about(table.character(latest.roller), "The GM overrules the latest test")
    if _is_secret(table, latest):
        entry.audience = "gm"
    rewind(table, entry, latest)
    redo(table, act, entry, latest, effect_for(latest, outcome))
    return entry


def title(entry: Entry, effect: int, *, defending: bool) -> None:
    rolling.headline(entry, effect)
    if defending:
        hit = rolling.hit_degree(effect)
        entry.outcome = f"{OUTCOMES[hit].title() + ' hit' if hit else 'Avoided'} · effect {effect}"


def settle(table: IconsTable, entry: Entry) -> None:
    """End the effects, summons and possessions that nothing keeps going any more."""
    lasting.settle(table, entry)
    summons.settle(table, entry)
    bodies.settle(table, entry)


def settle_down(table: IconsTable, entry: Entry, character: Person) -> None:
    """What follows from a character's state, however they came to it."""
    sheet = character.sheet
    sheet.effects = [
        e for e in sheet.effects if e.level or e.name not in ("overfill", "duplicates")
    ]
    sheet.strained = min(sheet.strained, sheet.lost_strength)
    if character.group and any(each.last for each in levels.conditions(sheet)):
        character.group = None  # A group shares one panel, and theirs must come after it.
    if sheet.on:
        known = {*levels.powers(sheet), *(power.title for power in sheet.powers)}
        sheet.on = [each for each in sheet.on if each in known]
    sheet.end("dying" if levels.is_dead(sheet) else "dead")
    if not levels.is_out(sheet):
        sheet.end("dying", "waking", "steady")
        return
    if levels.is_dead(sheet) and not sheet.effect("dead"):
        immortal = levels.modified(sheet, "immortal").value
        sheet.effects = [*lasting.outlasting_death(sheet), Effect(name="dead")]
        fate = ", and will return when the GM says." if immortal else "."
        if levels.is_ghost(sheet):
            fate = ", and is trapped in astral form."
        entry.notes.append(f"{character} dies{fate}")
        if immortal:
            entry.change("Determination", sheet.determination, 0, str(character))
            sheet.determination = 0
            points.put_in_play(sheet)


def may_copy(table: IconsTable, action: Action, as_found: Sheet | None = None) -> Effect | None:
    """Its target's readiness to take its form, if it has substance and they wait for no other."""
    sheet = as_found or table.character(action.target or 0).sheet
    adapting = sheet.effect("adapting") if action.use.physical else None
    return adapting if adapting and adapting.subject in ("", str(action.actor)) else None


def at_mercy(table: IconsTable, action: Action, as_found: Sheet | None = None) -> str:
    """The state in which its target can spend nothing against it, if they are in one."""
    sheet = as_found or table.character(action.target or 0).sheet
    avoided = action.use.against in ("melee", "dodge")
    state = (
        levels.defenceless(sheet, astral=action.astral) if avoided or levels.is_down(sheet) else ""
    )
    return "out of their body" if state in ("possessing", "Astral Projection") else state


def contest(
    table: IconsTable,
    act: Act,
    entry: Entry,
    actor: Person | None,
    target: Person,
    name: str,
    level: int,
    ability: str,
    determined: int | None = None,
) -> tuple[int, int]:
    """A level against an ability, from the hero's side. Returns the degree and the miss."""
    resists = levels.defence(target.sheet, ability).value
    goal: Success | None = "moderate" if determined else None
    if actor is None or (actor.owner is None and target.owner is not None):
        what = f"{ability.title()} against {name}"
        if determined != target.id:
            goal = None
        effect = rolling.aside(table, act, entry, target, what, resists, level, goal)
        return rolling.hit_degree(effect), effect
    what = f"{name} against {ability.title()}"
    if determined != actor.id:
        goal = None
    effect = rolling.aside(table, act, entry, actor, what, level, resists, goal)
    return rolling.degree(effect), -effect


def _strike(
    table: IconsTable, act: Act, entry: Entry, action: Action, degree: int, effect: int
) -> None:
    use = action.use
    actor = table.character(action.actor)
    target = table.character(action.target or action.actor)
    blow = outcomes.Blow(table, act, entry, action, actor, target, effect)
    if use.touch and wards.is_stopped(action):
        if degree and wards.meets_aura(actor, target, action) and _gets_through(blow):
            entry.remark(target, "The touch lands, but the rest has no effect.")
            _meet_auras(blow, target)
        return
    if degree and not _gets_through(blow):
        return
    if degree and use.is_attack and action.level_from:
        entry.remark(blow.target, f"Hit with {action.level_from}", cause=True)
    # A gentle touch lands whatever the test says. The unconscious can always be tended.
    touched = not levels.is_out(target.sheet) if use.is_gentle else degree > 0
    if use.touch and touched and target is not actor:
        if not action.armed:
            _meet_auras(blow, target)
        elif aura := levels.modified(target.sheet, "aura").value:
            entry.notes.append(f"What touched {target} takes {aura} from their Aura.")
    then = use.then
    if action.power and blow.target is not target:
        # At close range the roll was against the reflector, so its new victim has a test too.
        then = action.power.rule.uses[action.key].then
    if degree and then:
        against = action.name, blow.action.level, then
        degree, _missed = contest(
            table, act, entry, actor, blow.target, *against, action.determined
        )
    if degree and use.duel and _is_blocked(blow):
        entry.notes.append(f"{target} blocks the reading, so it finds nothing.")
        degree = 0
    # Failing to keep a mind is a failure like any other, so a new try takes determined effort.
    ways = action.power.rule.uses.values() if action.power else []
    if use.retry or (use.on and any(way.retry for way in ways)):
        marks = [m for m in actor.sheet.used.get("chapter", []) if m != action.failure_mark]
        if not degree:
            actor.sheet.used["chapter"] = [*marks, action.failure_mark]
        elif use.by_subject:
            # A place that has been reached is done with. A mind stays hard for the chapter.
            actor.sheet.used["chapter"] = marks
    outcomes.run(blow, use.steps(degree))
    if blow.target.sheet.effect("stunned") and not blow.target.sheet.effect("field"):
        shielded = levels.modified(blow.target.sheet, "field").value
        if degree and shielded and not levels.is_out(blow.target.sheet):
            entry.offer(Button("Keep the field up…", "icons.panel", (blow.target.id,), spare=True))


def _is_blocked(blow: outcomes.Blow) -> bool:
    """A telepath who is conscious keeps a reader out, unless the reader's effort is greater."""
    rival = levels.powers(blow.target.sheet).get("Telepathy")
    if rival is None or levels.is_down(blow.target.sheet):
        return False
    where = blow.table, blow.act, blow.entry
    ours = rolling.aside(*where, blow.actor, "effort to read", blow.action.level, 0)
    return ours <= rolling.aside(*where, blow.target, "effort to block", rival.power.level, 0)


def _gets_through(blow: outcomes.Blow) -> bool:
    """The target's reactions. A reflected blow goes on, with its attacker as the target."""
    action = blow.action
    target = blow.target
    entry = blow.entry
    if not action.use.is_attack:
        return True
    if action.copied and (adapting := may_copy(blow.table, action)):
        form = Power(
            name="Alternate Form", choice="Energy" if "Energy" in action.kinds else "Solid"
        )
        for material in [each for each in action.kinds if each in form.rule.materials][:1]:
            form.choice = form.rule.materials[material]
            form.extras = [material]
        target.sheet.end("adapting")
        harm.shed(target, harm.own_shapes(target))
        entry.notes.append(f"{target} becomes what hit them, and takes no harm.")
        taken = Effect(name="altered", level=adapting.level, power=form, by=target.id)
        taken.source = adapting.source
        blow.lay(target, taken)
        return False
    mirror = levels.modified(target.sheet, "reflect").value
    is_alert = not levels.is_senseless(target.sheet, astral=action.astral)
    if mirror and is_alert and not action.use.imagined:
        ability = action.skill - action.sized
        test = "Reflection", mirror, ability, action.goal_of(target, "moderate")
        result = rolling.degree(rolling.aside(blow.table, blow.act, entry, target, *test))
        if result:
            entry.notes.append(
                "The attack is turned aside." if result == 1 else "The attack is sent back."
            )
        if result > 1:
            level, why = wards.resisted(
                blow.actor.sheet, action.level + action.resisted, action.kinds
            )
            if why:
                entry.remark(blow.actor, why, cause=True)
            blow.target = blow.actor
            blow.action = action.model_copy(update={"level": level})
            return level > 0 or not why
        return not result
    return True


def _meet_auras(blow: outcomes.Blow, touched: Person) -> None:
    """The attacker's Aura is part of the blow, so it goes back with one that is reflected."""
    _burn(blow, touched, blow.actor)
    if worlds.reaches_out(blow.actor.sheet, "Aura"):
        _burn(blow, blow.actor, blow.target)


def _burn(blow: outcomes.Blow, wearer: Person, toucher: Person) -> None:
    for power, _mod in levels.mods(wearer.sheet, "aura"):
        meeting = "turns on them" if toucher is wearer else f"meets {toucher}"
        blow.entry.notes.append(f"{wearer}'s Aura {meeting}.")
        through = levels.powers(wearer.sheet)[power.title].through
        kinds = wards.kinds_of(power, *([through.choice] if through else []), physical=True)
        if through:
            kinds += [through.name, through.title]
        if blow.action.astral:
            kinds.append(ASTRAL)
        level, _why = wards.resisted(toucher.sheet, power.level, kinds)
        harm.hurt(blow.table, blow.entry, toucher, level, kinds, physical=True)
