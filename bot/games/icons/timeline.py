"""Time: pages in and out of a fight, chapters, issues, and the GM's hand on effects."""

from dataclasses import replace

from bot.games.icons import (
    bodies,
    harm,
    lasting,
    levels,
    limits,
    points,
    resolving,
    rolling,
    striking,
    summons,
    wards,
    weights,
    worlds,
)
from bot.games.icons.catalogue import CONDITIONS, HOLDS, TOP
from bot.games.icons.rolling import PLAIN, Effort
from bot.games.icons.state import Effect, IconsTable, Person
from bot.rules import access, conditions, damage, groups, scenes, secrecy, turns
from bot.rules.access import Who
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick_name
from bot.rules.table import Act
from bot.rules.text import counted, within

PAGE_LIMIT = 100
REST_LIMIT = 1000
LAID = [name for name in CONDITIONS if name != "possessing"]
"""What the GM can put on. The other follows from a possession."""
_WEEK = 7
_HOURS = 24
_MINUTES = 60


def turn_page(table: IconsTable, act: Act, entry: Entry) -> None:
    table.pages += 1
    table.latest = None
    table.spared = [each for each in table.spared if each.adapting.pages]
    for each in table.spared:
        each.adapting.pages = (each.adapting.pages or 1) - 1
    for character in scenes.cast(table):
        if not character.retired:
            with secrecy.page_for(entry, character) as page:
                _tick(table, act, page, character)
    lasting.settle(table, entry)
    shared = [each for seat in turns.waiting(table) for each in groups.seats(table, seat)]
    waiting = [seat for seat, _character in turns.standing(table) if seat in shared]
    lost = [seat for seat in waiting if bodies.helpless(table, table.character(seat.character))]
    # If nobody at all can act, the page still has to be turned by someone.
    if 0 < len(lost) < len(waiting):
        for seat in lost:
            seat.acted = True
        lasting.settle(table, entry)


def pass_pages(table: IconsTable, act: Act, count: int) -> Entry:
    access.require_gm(table, act, "move time on")
    if table.encounter:
        raise RuleError("In a fight, pages turn when everyone has acted. See /encounter skip.")
    entry = Entry(headline=f"{counted(within(count, 'Pages', 1, PAGE_LIMIT), 'page')} later")
    for _ in range(count):
        turn_page(table, act, entry)
    return entry


def chapter(
    table: IconsTable, act: Act, hours: int | None = None, days: int = 0, care: bool = False
) -> Entry:
    """With no hours given, everyone is back to full Stamina."""
    access.require_gm(table, act, "start a chapter")
    within(hours or 0, "Hours", 0, REST_LIMIT)
    within(days, "Days", 0, REST_LIMIT)
    if table.encounter:
        raise RuleError(f"{table.encounter.name} is still running. Use /encounter end first.")
    passed = days + (hours or 0) // _HOURS
    entry = Entry(headline="A new chapter")
    conditions.scene_ended(table, entry)
    for character in scenes.cast(table):
        sheet = character.sheet
        if sheet.made_by and not character.retired:
            summons.vanish(entry, character)
        sheet.effects = [each for each in sheet.effects if lasting.outlasts_chapter(each)]
        sheet.used = {
            span: marks
            for span, marks in sheet.used.items()
            if span == "issue" or (span == "day" and not passed)
        }
        if character.retired or levels.is_dead(sheet):
            continue
        if _freezes(character):
            entry.remark(character, "Still suspended, so they get no rest.")
            continue
        regeneration = levels.modified(sheet, "regenerate").value
        # Regeneration needs only time, and any Stamina that it brings stops them dying.
        if sheet.effect("dying") and not (regeneration and (hours != 0 or days)):
            entry.remark(character, "Still dying. Rest helps once someone has given aid.")
            continue
        weekly = max(regeneration, _WEEK if care else 1)
        regained, spare = divmod(sheet.mending + weekly * passed, _WEEK)
        damage.shift(table, entry, character, harm.strength(character), -regained)
        sheet.mending = spare if sheet.lost_strength else 0
        hourly = levels.ability(sheet, "strength").value * (1 + care) + regeneration * _MINUTES
        harm.lose(
            table, entry, character, -(sheet.damage if hours is None or days else hourly * hours)
        )
    table.latest = None
    table.spared = []
    return entry


def issue(table: IconsTable, act: Act, leader: Who | None = None) -> Entry:
    access.require_gm(table, act, "start an issue")
    entry = Entry(headline="A new issue")
    heroes = [each for each in table.characters if each.owner and not each.retired]
    leaders = heroes if leader is None else [access.find(table, act, leader)]
    rank = max(map(_leadership, leaders), default=0)
    entry.change("Determination", table.team, max(table.team, rank), "Team")
    table.team = max(table.team, rank)
    for hero in table.characters:
        sheet = hero.sheet
        if hero.owner is not None and not (hero.retired or sheet.made_by):
            points.spend(
                table,
                entry,
                hero,
                min(0, sheet.determination - weights.starting_determination(sheet)),
            )
            points.spend(table, entry, hero, sheet.luck - points.full_luck(sheet), "luck")
        sheet.docked = 0
        sheet.end("stunt")
        sheet.used = {span: marks for span, marks in sheet.used.items() if span == "page"} | {
            "issue": ["in play"]
        }
    return entry


def _leadership(hero: Person) -> int:
    ranks = hero.sheet.specialties
    return ranks.get(exact("Leadership", ranks) or "", 0)


def effect(
    table: IconsTable,
    act: Act,
    who: Who,
    name: str,
    pages: int | None = None,
    level: int | None = None,
    remove: bool = False,
) -> Entry:
    """Put on or take off a condition, or hold a power down to a level."""
    access.require_gm(table, act, "change effects")
    character = access.find(table, act, who)
    sheet = character.sheet
    entry = entry_about(character, f"The GM rules on {character}")
    if remove:
        present = {harm.describe(each, pages=False): each for each in sheet.effects}
        name = pick_name(name, present, f"effect on {character.name}")
        sheet.effects.remove(present[name])
        entry.lines.append(f"{name} ends")
        return entry
    name = pick_name(name, effect_names(table, act, who), "condition or power")
    made = Effect(name=name, level=within(level or 0, "A level", 0, TOP))
    if name not in CONDITIONS:
        made.name = "limited"
        made.subject = name
    made.pages = None if pages is None else within(pages, "Pages", 1, PAGE_LIMIT)
    if levels.is_bodily(made) and name not in HOLDS:
        made.world = worlds.world_of(sheet)  # The GM means whichever form is acting.
    if name == "dying":
        harm.knock_out(table, entry, character)
    harm.lay(table, entry, character, made)
    return entry


def effect_names(table: IconsTable, act: Act, who: Who | None = None) -> list[str]:
    sheet = access.find(table, act, who or act.answer("who")).sheet
    if act.answer("remove") == "True":
        return [harm.describe(each, pages=False) for each in sheet.effects]
    return [*LAID, *(power.title for power in sheet.powers)]


def aid(
    table: IconsTable, act: Act, target: Who, effort: Effort = PLAIN, who: Who | None = None
) -> Entry:
    medic = bodies.acting(table, act, who)
    return limits.end_if_spent(table, medic, tend(table, act, medic, target, effort))


def tend(table: IconsTable, act: Act, medic: Person, target: Who, effort: Effort) -> Entry:
    """A page's care stops someone dying. Against an Affliction it takes a test."""
    patient = access.target(table, act, medic, target)
    secrecy.require_revealed(patient)
    limits.check_patient(table, medic, patient)
    test = care_test(table, medic, patient, effort)
    limits.take_panel(table, act, worlds.tangible(limits.unpinned(medic)))
    entry = entry_about(medic, f"{medic} tends to {patient}")
    entry.about.append(patient.id)
    entry.buttons += turns.done_buttons(table, bodies.mind_of(table, medic))
    if worlds.is_too_small(medic, patient):
        entry.remark(patient, f"{medic} is too small to help them.")
    elif test is None:
        resolving.stabilise(entry, patient)
    else:
        rolled = rolling.roll(table, act, entry, test)
        resolving.resolve(table, act, entry, None, medic, rolled, patient=patient.id)
    return entry


def care_test(
    table: IconsTable, medic: Person, patient: Person, effort: Effort
) -> rolling.Test | None:
    if (sickness := patient.sheet.effect("afflicted")) is None:
        return None
    effort = replace(
        effort, specialty=effort.specialty or exact("Medicine", medic.sheet.specialties)
    )
    base = rolling.labelled("Intellect", levels.ability(medic.sheet, "intellect"))
    return rolling.prepare(table, medic, base, sickness.level, "Affliction", effort)


def _freezes(character: Person) -> list[Effect]:
    """The effects that stop their clock."""
    effects = character.sheet.effects
    return [each for each in effects if each.name in CONDITIONS and CONDITIONS[each.name].frozen]


def _tick(table: IconsTable, act: Act, entry: Entry, character: Person) -> None:
    sheet = character.sheet
    sheet.used.pop("page", None)
    frozen = _freezes(character)
    for each in frozen:
        lasting.page_passed(table, entry, character, each)
    if frozen:
        return
    if sheet.effect("dying") and not sheet.effect("steady"):
        damage.shift(table, entry, character, harm.strength(character), 1)
    sheet.end("steady")
    if (sickness := sheet.effect("afflicted")) and not levels.is_dead(sheet):
        _sicken(table, act, entry, character, sickness)
    rate = levels.modified(sheet, "regenerate").value
    page = table.pages
    if rate and not levels.is_dead(sheet):
        harm.lose(table, entry, character, rate * (page - 1) // 10 - rate * page // 10)
    for each in list(sheet.effects):
        lasting.page_passed(table, entry, character, each)
    resolving.settle_down(table, entry, character)
    asleep = levels.is_out(sheet) and not any(map(sheet.effect, ("dying", "waking", "dead")))
    if asleep and table.settings.waking == "2d6 pages":
        wait = sum(secrecy.dice_for(act, character)(6, 2))
        harm.lay(table, entry, character, Effect(name="waking", pages=wait), hostile=False)


def _sicken(table: IconsTable, act: Act, entry: Entry, victim: Person, sickness: Effect) -> None:
    if immunity := wards.protection(victim.sheet, "immune", ["Afflictions", "Affliction"]):
        entry.remark(victim, f"{immunity.title} keeps the Affliction off for this page.")
        return
    # With either of them hidden, the victim rolls, so that no public die points to them.
    source = next((each for each in table.characters if each.id == sickness.by), None)
    if secrecy.any_hidden(victim, source):
        source = None
    degree, missed_by = striking.contest(
        table, act, entry, source, victim, "Affliction", sickness.level, "strength"
    )
    if degree:
        harm.lose(table, entry, victim, sickness.level)
        if levels.is_out(victim.sheet) and not victim.sheet.effect("dying"):
            harm.lay(table, entry, victim, Effect(name="dying"))
        lasting.settle_knockouts(table, entry, victim)
    elif missed_by >= 3:
        victim.sheet.end("afflicted")
        entry.notes.append(f"{victim} shakes off the Affliction.")
