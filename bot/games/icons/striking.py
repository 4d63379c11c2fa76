"""An action that has been rolled for: its target's reactions, then its outcome."""

from bot.games.icons import bodies, harm, lasting, levels, outcomes, rolling, wards, worlds
from bot.games.icons.catalogue import ASTRAL, REPLAYED
from bot.games.icons.state import Action, Effect, IconsTable, Person, Power, Sheet, Success
from bot.rules.cards import Button
from bot.rules.entry import Entry
from bot.rules.table import Act


def may_copy(table: IconsTable, action: Action, as_found: Sheet | None = None) -> Effect | None:
    """Its target's readiness to take its form, if it has substance and they wait for no other."""
    sheet = as_found or table.character(action.target or 0).sheet
    adapting = sheet.effect("adapting") if action.use.physical else None
    if levels.is_reshaped(sheet):
        return None
    return adapting if adapting and adapting.subject in ("", str(action.actor)) else None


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
    # If their own attack was sent back, they spend to resist it and not to land it.
    is_resisted = determined == target.id
    if actor is None or is_resisted or (_is_played(table, target) and not _is_played(table, actor)):
        what = f"{ability.title()} against {name}"
        if not is_resisted:
            goal = None
        effect = rolling.aside(table, act, entry, target, what, resists, level, goal)
        return rolling.hit_degree(effect), effect
    what = f"{name} against {ability.title()}"
    if determined != actor.id:
        goal = None
    effect = rolling.aside(table, act, entry, actor, what, level, resists, goal)
    return rolling.degree(effect), -effect


def _is_played(table: IconsTable, body: Person) -> bool:
    return bodies.mind_of(table, body).owner is not None


def strike(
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
        _meet_auras(blow, target)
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
    theirs = [held.power for held in levels.powers(blow.target.sheet).values()]
    rival = max((each.level for each in theirs if each.name == "Telepathy"), default=0)
    if not rival or levels.is_down(blow.target.sheet):
        return False
    where = blow.table, blow.act, blow.entry
    ours = rolling.aside(*where, blow.actor, "effort to read", blow.action.level, 0)
    return ours <= rolling.aside(*where, blow.target, "effort to block", rival, 0)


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
        harm.leave_form(target)
        entry.notes.append(f"{target} becomes what hit them, and takes no harm.")
        taken = Effect(name="altered", level=adapting.level, power=form, by=target.id)
        taken.source = adapting.source
        blow.lay(target, taken)
        if action.use.touch:
            _touch_aura(blow, target)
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
            full = action.level + action.resisted
            level, why = wards.resisted(blow.actor.sheet, full, action.kinds)
            if why:
                entry.remark(blow.actor, why, cause=True)
            blow.target = blow.actor
            blow.action = action.model_copy(update={"level": level, "resisted": full - level})
            return level > 0 or not why
        return not result
    return True


def _meet_auras(blow: outcomes.Blow, touched: Person) -> None:
    """The attacker's Aura is part of the blow, so it goes back with one that is reflected."""
    if REPLAYED not in blow.action.kinds:
        _touch_aura(blow, touched)
    if not blow.action.armed and worlds.reaches_out(blow.actor.sheet, "Aura"):
        _burn(blow, blow.actor, blow.target)
    lasting.settle_knockouts(blow.table, blow.entry, blow.actor, touched)


def _touch_aura(blow: outcomes.Blow, touched: Person) -> None:
    """It burns the attacker, or else their weapon."""
    if not blow.action.armed:
        _burn(blow, touched, blow.actor)
    elif aura := levels.modified(touched.sheet, "aura").value:
        blow.entry.notes.append(f"What touched {touched} takes {aura} from their Aura.")


def _burn(blow: outcomes.Blow, wearer: Person, toucher: Person) -> None:
    for power, _mod in levels.mods(wearer.sheet, "aura"):
        meeting = "turns on them" if toucher is wearer else f"meets {toucher}"
        blow.entry.notes.append(f"{wearer}'s Aura {meeting}.")
        kinds = wards.kinds_through(levels.powers(wearer.sheet)[power.title], physical=True)
        if blow.action.astral:
            kinds.append(ASTRAL)
        level, _why = wards.resisted(toucher.sheet, power.level, kinds)
        harm.hurt(blow.table, blow.entry, toucher, level, kinds, physical=True)
