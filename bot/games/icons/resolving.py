"""From a declared action to its result: who rolls, reactions, and revising it afterwards."""

from bot.games.icons import harm, levels, outcomes, rolling
from bot.games.icons.catalogue import ABILITIES
from bot.games.icons.rolling import PLAIN, Effort, Test
from bot.games.icons.state import (
    OUTCOMES,
    Action,
    Effect,
    IconsTable,
    Latest,
    Outcome,
    Person,
    Power,
)
from bot.rules import access, turns
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry, Part, Ping, entry_about
from bot.rules.errors import RuleError, stale
from bot.rules.game import Reaction
from bot.rules.names import pick_name
from bot.rules.table import Act
from bot.rules.text import bracketed, joined

THREAT_LIMIT = 20


def defences(action: Action) -> list[str]:
    against = action.use.against
    if against == "melee":
        return ["evade", "dodge"]
    return [str(against)] if against in ("dodge", *ABILITIES) else []


def hero_defends(table: IconsTable, action: Action) -> bool:
    """Only players roll, so a villain's action against a hero is the hero's test."""
    if action.target is None or not (defences(action) or action.use.against == "power"):
        return False
    target = table.character(action.target)
    return table.character(action.actor).owner is None and target.owner is not None


def own_test(table: IconsTable, action: Action, effort: Effort) -> Test:
    actor, against, difficulty = table.character(action.actor), "", action.difficulty
    if action.target is not None and (ways := defences(action)):
        defence = levels.defence(table.character(action.target).sheet, ways[0])
        hindered = rolling.penalties(table, table.character(action.target))
        against = bracketed(ways[0].title(), joined(defence.source, *map(str, hindered), by=", "))
        difficulty = defence.value + sum(part.amount for part in hindered)
    base = Part(amount=action.skill, label=action.skill_name)
    return rolling.prepare(table, actor, base, difficulty, against, effort)


def threaten(table: IconsTable, entry: Entry, action: Action, effort: Effort) -> None:
    entry.notes += (test := own_test(table, action, effort)).notes
    if added := test.parts[1:]:
        action.bonus = sum(part.amount for part in added)
        action.skill_name = " ".join([action.skill_name, *(f"({part})" for part in added)])
    attack = f"{action.skill_name} {action.skill + action.bonus}, at level {action.level}"
    entry.lines += [] if attack in entry.lines else [attack]
    table.threats.append(action)


def awaited(table: IconsTable, action: Action) -> Reaction:
    hero, villain = table.character(action.target or 0), table.character(action.actor)
    return Reaction(
        f"threat {action.id} {action.target}",
        hero,
        f"{hero.name}'s defence against {action.skill + action.bonus}",
        [Ping(access.players_of(table, hero), f"Defend {hero.name}")],
        [Button(f"Defend: {hero.name}", "icons.defence", (hero.id, action.id), "main")],
        drop=lambda _act: table.threats.remove(action),
        roll=lambda act: _defend(table, act, action, None, PLAIN),
        impossible=villain.retired or villain.hidden or hero.hidden,
        ends_with_scene=True,
    )


def defend(
    table: IconsTable,
    act: Act,
    who: Who | None = None,
    how: str | None = None,
    threat: int | None = None,
    effort: Effort = PLAIN,
) -> Entry:
    # A GM may make the plain roll for a sleeping player, but never spends their points.
    hero = access.acting(table, act, who) if effort.determined else access.managed(table, act, who)
    return _defend(table, act, threat_to(table, hero, threat), how, effort)


def threat_to(table: IconsTable, hero: Person, threat: int | None) -> Action:
    for action in table.threats:
        if action.target == hero.id and threat in (None, action.id):
            return action
    raise stale(f"Nothing is waiting for {hero.name}'s defence.")


def defend_determined(table: IconsTable, act: Act, who: int, threat: int) -> Entry:
    """Their best defence, with as much Determination as avoiding the attack takes."""
    return defend(table, act, who, None, threat, Effort(determined="moderate"))


def resolve(
    table: IconsTable,
    act: Act,
    entry: Entry,
    action: Action | None,
    roller: Person,
    effect: int,
    *,
    defending: bool = False,
) -> None:
    """Apply a test's result, and remember enough to apply another in its place."""
    ids = {roller.id, *((action.actor, action.target or action.actor) if action else ())}
    involved = [table.character(each) for each in ids]
    latest = Latest(roller=roller.id, effect=effect, defending=defending, action=action)
    latest.before = {each.id: each.sheet.model_copy(deep=True) for each in involved if action}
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
    for each in involved:
        settle_down(table, entry, each)
    latest.after = {each.id: each.sheet.model_copy(deep=True) for each in involved if action}
    latest.acted = {seat.character: False for seat in waiting if seat.acted}
    table.latest = latest


def revisable(table: IconsTable, *, seen: bool = False) -> Latest:
    """With `seen`, a secret test is refused just as a stale one is, so as to give nothing away."""
    latest = table.latest
    if seen and latest and _is_secret(table, latest):
        latest = None
    if latest is None or any(
        table.character(each).sheet != sheet for each, sheet in latest.after.items()
    ):
        raise RuleError(
            "Play has moved on from the latest test. "
            "The GM can still use /undo, /harm, /heal or /icons effect."
        )
    return latest


def _is_secret(table: IconsTable, latest: Latest) -> bool:
    hidden = any(table.character(each).hidden for each in (latest.roller, *latest.before))
    return hidden or bool(latest.action and latest.action.use.secret)


def rewind(table: IconsTable, entry: Entry, latest: Latest) -> None:
    for each, sheet in latest.before.items():
        character = table.character(each)
        for track in (harm.stamina, harm.strength):
            now, then = track(character), track(character.model_copy(update={"sheet": sheet}))
            was, back = now.shown(now.value), then.shown(then.value)
            entry.change(now.name, was, back, character.name, "taken back")
        character.sheet = sheet
        if each in latest.acted and (seat := turns.seat_of(table, character)):
            seat.acted = latest.acted[each]


def redo(table: IconsTable, act: Act, entry: Entry, latest: Latest, effect: int) -> None:
    title(entry, effect, defending=latest.defending)
    roller = table.character(latest.roller)
    resolve(table, act, entry, latest.action, roller, effect, defending=latest.defending)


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


def settle_down(table: IconsTable, entry: Entry, character: Person) -> None:
    """What follows from a character's state, however they came to it."""
    sheet = character.sheet
    sheet.effects = [
        e for e in sheet.effects if e.level or e.name not in ("overfill", "duplicates")
    ]
    if sheet.on:
        known = {*levels.powers(sheet), *(power.title for power in sheet.powers)}
        sheet.on = [each for each in sheet.on if each in known]
    sheet.end("dying" if levels.is_dead(sheet) else "dead")
    if not levels.is_out(sheet):
        sheet.end("dying", "waking", "steady")
        return
    sheet.end("copied", "duplicates", "adapting")
    for other in table.characters:
        if (hold := harm.hold_on(other)) and hold.by == character.id and hold.subject != harm.BONDS:
            other.sheet.effects.remove(hold)
    if levels.is_dead(sheet) and not sheet.effect("dead"):
        immortal = levels.modified(sheet, "immortal").value
        sheet.effects = [Effect(name="dead")]
        fate = ", and will return when the GM says." if immortal else "."
        entry.note(f"{character.name} dies{fate}", secret=character.hidden)
        if immortal:
            entry.change("Determination", sheet.determination, 0, character.name)
            sheet.determination = 0


def defence_test(table: IconsTable, action: Action, how: str | None, effort: Effort) -> Test:
    hero = table.character(action.target or 0)
    ways = {way: levels.defence(hero.sheet, way) for way in defences(action)}
    if ways:
        way = (
            pick_name(how, ways, "defence against that")
            if how
            else max(ways, key=lambda w: ways[w].value)
        )
        base = rolling.labelled(way.title(), ways[way])
    else:
        base = Part(amount=action.difficulty, label=action.option)
    return rolling.prepare(
        table, hero, base, action.skill + action.bonus, action.skill_name, effort
    )


def _defend(table: IconsTable, act: Act, action: Action, how: str | None, effort: Effort) -> Entry:
    hero, villain = table.character(action.target or 0), table.character(action.actor)
    test = defence_test(table, action, how, effort)
    table.threats.remove(action)
    entry = entry_about(hero, f"{hero.name} · against {villain.name}'s {action.name}")
    entry.about.append(villain.id)
    effect = rolling.roll(table, act, entry, test)
    title(entry, effect, defending=True)
    resolve(table, act, entry, action, hero, effect, defending=True)
    return entry


def contest(
    act: Act,
    entry: Entry,
    actor: Person | None,
    target: Person,
    name: str,
    level: int,
    ability: str,
) -> tuple[int, int]:
    """A level against an ability, from the hero's side. Returns the degree and the miss."""
    resists = levels.defence(target.sheet, ability).value
    if actor is None or (actor.owner is None and target.owner is not None):
        effect = rolling.aside(
            act, entry, target, f"{ability.title()} against {name}", resists, level
        )
        return rolling.hit_degree(effect), effect
    effect = rolling.aside(act, entry, actor, f"{name} against {ability.title()}", level, resists)
    return rolling.degree(effect), -effect


def _strike(
    table: IconsTable, act: Act, entry: Entry, action: Action, degree: int, effect: int
) -> None:
    use, actor = action.use, table.character(action.actor)
    target = table.character(action.target or action.actor)
    blow = outcomes.Blow(table, act, entry, action, actor, target, effect)
    if degree and use.is_attack and not _gets_through(blow):
        return
    if degree and use.is_attack and action.level_from:
        entry.remark(blow.target, f"Hit with {action.level_from}", cause=True)
    if degree and use.touch and use.touchless not in blow.tags and not action.armed:
        for wearer, toucher in ((target, actor), (actor, target)):
            _burn(blow, wearer, toucher)
    if degree and use.then:
        degree, _missed = contest(
            act, entry, actor, blow.target, action.name, blow.action.level, use.then
        )
    if degree and use.duel and (rival := levels.powers(target.sheet).get(action.name)):
        ours = rolling.aside(act, entry, actor, "effort to read", action.level, 0)
        if ours <= rolling.aside(act, entry, target, "effort to block", rival.power.level, 0):
            degree = 0
    if use.retry:
        marks = [m for m in actor.sheet.used.get("chapter", []) if m != action.failure_mark]
        actor.sheet.used["chapter"] = marks if degree else [*marks, action.failure_mark]
    outcomes.run(blow, use.steps(degree))


def _gets_through(blow: outcomes.Blow) -> bool:
    """The target's reactions. A reflected blow goes on, with its attacker as the target."""
    action, target, entry = blow.action, blow.target, blow.entry
    if action.use.physical and (adapting := target.sheet.effect("adapting")):
        form = Power(
            name="Alternate Form", choice="Energy" if "Energy" in action.kinds else "Solid"
        )
        target.sheet.end("adapting", "altered")
        entry.notes.append(f"{target.name} becomes what hit them, and takes no harm.")
        blow.lay(target, Effect(name="altered", level=adapting.level, power=form))
        return False
    if (mirror := levels.modified(target.sheet, "reflect").value) and not levels.is_out(
        target.sheet
    ):
        result = rolling.degree(
            rolling.aside(blow.act, entry, target, "Reflection", mirror, action.skill)
        )
        if result:
            entry.notes.append(
                "The attack is turned aside." if result == 1 else "The attack is sent back."
            )
        if result > 1:
            level, why = levels.resisted(
                blow.actor.sheet, action.level + action.resisted, action.kinds
            )
            if why:
                entry.remark(blow.actor, why, cause=True)
            blow.target, blow.action = blow.actor, action.model_copy(update={"level": level})
            return level > 0 or not why
        return not result
    return True


def _burn(blow: outcomes.Blow, wearer: Person, toucher: Person) -> None:
    for power, _mod in levels.mods(wearer.sheet, "aura"):
        blow.entry.notes.append(f"{wearer.name}'s Aura meets {toucher.name}.")
        kinds = levels.kinds_of(power, physical=True)
        level, _why = levels.resisted(toucher.sheet, power.level, kinds)
        harm.hurt(blow.table, blow.entry, toucher, level, kinds, physical=True)
