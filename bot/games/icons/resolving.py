"""From a declared action to its result: who rolls, what follows, and revising it afterwards."""

from bot.games.icons import (
    bodies,
    harm,
    lasting,
    levels,
    points,
    rolling,
    striking,
    summons,
)
from bot.games.icons.catalogue import ABILITIES, MENTAL
from bot.games.icons.rolling import Effort, Test
from bot.games.icons.state import (
    OUTCOMES,
    Action,
    Effect,
    IconsTable,
    Latest,
    Outcome,
    Person,
    Sheet,
    Spared,
)
from bot.rules import access, damage, secrecy, turns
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
    if action.use.does("maintain"):
        # A penalty raises the difficulty, and this test goes by its effort alone.
        penalties = rolling.penalties(table, actor)
        test.parts = [part for part in test.parts if part not in penalties]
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
        ids |= lasting.dependants(table, ids) | _backers(table, ids)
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
        forget_spared(table, action.actor, action.target)
        striking.strike(
            table,
            act,
            entry,
            action,
            rolling.hit_degree(effect) if defending else rolling.degree(effect),
            effect,
        )
        _remember_spared(table, action, latest)
    if patient and effect >= 0:
        stabilise(entry, table.character(patient))
    for each in involved:
        settle_down(table, entry, each)
    lasting.settle(table, entry)
    latest.after = {each.id: each.sheet.model_copy(deep=True) for each in changed}
    latest.acted = {seat.character: False for seat in waiting if seat.acted}
    table.latest = latest


def _remember_spared(table: IconsTable, action: Action, latest: Latest) -> None:
    if not (action.target and action.copied):
        return
    was, now = latest.before[action.target], table.character(action.target).sheet
    if (adapting := striking.may_copy(table, action, was)) and not now.effect("adapting"):
        adapting = adapting.model_copy()
        spared = Spared(body=action.target, action=action, effect=latest.effect, adapting=adapting)
        spared.defending = latest.defending
        spared.shapes = list(filter(levels.is_own_shape, was.effects))
        spared.forms = [each for each in was.on if each not in now.on]
        table.spared.append(spared)


def forget_spared(table: IconsTable, *ids: int | None) -> None:
    """Once they have acted or been acted on in a form, they keep it."""
    table.spared = [each for each in table.spared if each.body not in ids]


def _backers(table: IconsTable, ids: set[int]) -> set[int]:
    """The possessors and makers whose panels or points these characters' tests can cost."""
    minds = [bodies.mind_of(table, table.character(each)) for each in ids]
    makers = [summons.maker_of(table, c) for c in minds if c.owner and not c.sheet.mindless]
    return {each.id for each in secrecy.in_the_open([*minds, *makers])}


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
        entry.lines.append("That test was secret, so its roller isn't told. Tell them yourself.")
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
    sheet.strained = min(sheet.strained, sheet.lost_strength)
    if character.group and any(each.last for each in levels.conditions(sheet)):
        character.group = None  # A group shares one panel, and theirs must come after it.
    if character.group and sheet.effect("controlled"):
        character.group = None  # They no longer do what the others do.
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
        damage.tell_of_death(table, entry, character)
        if immortal:
            entry.change("Determination", sheet.determination, 0, str(character))
            sheet.determination = 0
            points.put_in_play(sheet)


def at_mercy(table: IconsTable, action: Action, as_found: Sheet | None = None) -> str:
    """The state in which its target can spend nothing against it, if they are in one."""
    sheet = as_found or table.character(action.target or 0).sheet
    avoided = action.use.against in ("melee", "dodge")
    state = (
        levels.defenceless(sheet, astral=action.astral) if avoided or levels.is_down(sheet) else ""
    )
    return "out of their body" if state in ("possessing", "Astral Projection") else state
