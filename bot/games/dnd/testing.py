"""Ability checks and saving throws that someone makes by themselves, typed or by taps."""

from collections.abc import Collection
from functools import partial

from bot.games.dnd import d20, derived, dice, effects, harm, words
from bot.games.dnd.state import DndTable, Person
from bot.games.dnd.telling import Telling
from bot.rules import access, sheets, turns
from bot.rules.access import Who
from bot.rules.builder import Builder, Choice
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.handles import Called
from bot.rules.names import pick, pick_name
from bot.rules.table import Act
from bot.rules.text import limited, within

DEATH = "Death"
BARDIC = "Bardic Inspiration"
MOST_DC = 50
CHECKS = (*words.SKILLS, *words.BY_FULL_NAME)
SAVES = tuple(f"{name} save" for name in words.BY_FULL_NAME)
SHORT_SAVES = dict(zip(map(words.save, words.ABILITIES), SAVES, strict=True))
_LADDER = (5, 10, 12, 15, 18, 20, 25, 30)
_LEANS = {"advantage": d20.ADVANTAGE, "disadvantage": d20.DISADVANTAGE}


def leaning(roll: str | None) -> list[str]:
    return [pick(roll, _LEANS, "kind of roll")] if roll else []


def check(
    table: DndTable,
    act: Act,
    what: str,
    difficulty: int | None = None,
    roll: str | None = None,
    why: str | None = None,
    who: Who | None = None,
) -> Entry:
    names = {name: name for name in CHECKS} | {name[:3]: name for name in words.BY_FULL_NAME}
    name = pick(what, names, "skill or ability")
    return _roll(
        table,
        act,
        access.acting(table, act, who),
        name,
        difficulty,
        leaning(roll),
        limited(why, "why"),
    )


def save(
    table: DndTable,
    act: Act,
    what: str,
    difficulty: int | None = None,
    roll: str | None = None,
    why: str | None = None,
    who: Who | None = None,
) -> Entry:
    wanted = what.strip().lower().removesuffix("saving throw").removesuffix("save")
    name = pick_name(wanted, save_names(table, act), "ability")
    if name == DEATH and difficulty not in (None, 10):
        raise RuleError("A death save is always against 10. Leave the difficulty out.")
    actor = access.acting(table, act, who)
    return _roll(table, act, actor, f"{name} save", difficulty, leaning(roll), limited(why, "why"))


def check_names(_table: DndTable, _act: Act) -> list[str]:
    return list(CHECKS)


def save_names(_table: DndTable, _act: Act) -> list[str]:
    return [*words.BY_FULL_NAME, DEATH]


def _test(actor: Person, name: str, difficulty: int | None, picked: Collection[str]) -> d20.Test:
    if name in SAVES:
        test = d20.save(actor, words.BY_FULL_NAME[name.removesuffix(" save")])
    else:
        test = d20.check(actor, name)
    test.goal = None if difficulty is None else within(difficulty, "A DC", 1, MOST_DC)
    test.lean(picked)
    for _effect, die in actor.sheet.tagged("inspired")[:1] if BARDIC in picked else ():
        test.extra.append((BARDIC, dice.read(die)))
    return test


def _roll(
    table: DndTable,
    act: Act,
    actor: Person,
    name: str,
    difficulty: int | None,
    picked: Collection[str],
    why: str = "",
) -> Entry:
    if harm.is_dead(actor):
        raise RuleError(f"{actor.name} is dead. The GM can bring them back with /heal.")
    telling = Telling(table, act, entry_about(actor, f"{actor} · {name}"))
    telling.entry.why = why
    if name == f"{DEATH} save":
        return _death_save(telling, actor, tuple(picked))
    test = _test(actor, name, difficulty, picked)
    chance = d20.chance(test)
    for effect, _die in actor.sheet.tagged("inspired")[:1] if BARDIC in picked else ():
        effects.end(telling, actor, effect, quietly=True)
    d20.throw(telling, test)
    told = d20.told(telling, test)
    told.what = "Total" if difficulty is None and not test.fails else told.what
    told.chance = None if sheets.is_kept(table, actor) else chance
    telling.own.append(told)
    return telling.finished()


def _death_save(telling: Telling, actor: Person, picked: tuple[str, ...]) -> Entry:
    if not harm.is_dying(actor):
        raise RuleError(f"{actor.name} isn't dying, so has no death save to make.")
    if turns.seat_of(telling.table, actor):
        raise RuleError("In an encounter, a death save is rolled by itself as their turn starts.")
    telling.own.append(harm.death_save(telling, actor, picked))
    del telling.entry.notes[0]  # The title says how it went.
    return telling.finished()


def build(table: DndTable, act: Act, who: int) -> Builder:
    return called_for(table, act, access.acting(table, act, who), Called(), is_called=False)


def called_for(
    table: DndTable, act: Act, actor: Person, called: Called, *, is_called: bool = True
) -> Builder:
    sheet = actor.sheet
    card = Builder(act, actor.name, "dnd.test", actor.id)
    name = SHORT_SAVES.get(called.what, called.what)
    if not name:
        figures = derived.figures(sheet)
        best = sorted(words.SKILLS, key=lambda each: -figures[each])
        choices = [
            Choice(n, n, f"{derived.total(_test(actor, n, None, ()).parts):+}")
            for n in (*best, *SAVES, *words.BY_FULL_NAME)
        ]
        if harm.is_dying(actor) and not is_called and not turns.seat_of(table, actor):
            choices.insert(0, Choice(f"{DEATH} save", "Death save"))
        name = card.required("what", "Check or save", choices)
    difficulty = called.difficulty
    if not is_called and name != f"{DEATH} save":
        difficulty = card.one("dc", "DC, if you know it", [Choice(n, f"DC {n}") for n in _LADDER])
    options = [d20.ADVANTAGE, d20.DISADVANTAGE]
    if sheet.inspiration and difficulty is not None:
        options.append(words.INSPIRATION)
    if sheet.values("inspired"):
        options.append(BARDIC)
    picked = card.many("options", "Options", [Choice(each, each) for each in options])
    card.title = f"{actor.name} · {name}"
    with card.refusals():
        if harm.is_dead(actor):
            raise RuleError(f"{actor.name} is dead.")
        if name != f"{DEATH} save":
            _show_odds(card, _test(actor, name, difficulty, picked))
        card.offer("roll", "Roll", partial(_roll, table, act, actor, name, difficulty, picked))
    return card


def _show_odds(card: Builder, test: d20.Test) -> None:
    parts = [each for each in test.parts if each.amount]
    if (chance := d20.chance(test)) is not None:
        card.odds(f"DC {test.goal}", chance, parts)
    else:
        card.lines += [f"d20 {derived.total(parts):+}", *map(str, parts)]
    card.lines += [f"{roll} from {name}" for name, roll in test.extra]
    card.lines += filter(None, [test.edge_in_words()])
