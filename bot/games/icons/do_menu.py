"""The Do… menus: Determination and aspects for a hero, and time and rulings for the GM."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from bot.games.icons import (
    adapting,
    buying,
    creation,
    determination,
    harm,
    levels,
    limits,
    points,
    resolving,
    revising,
    team,
    timeline,
    views,
)
from bot.games.icons.catalogue import ABILITIES, TOP
from bot.games.icons.deeds import allows
from bot.games.icons.determination import Spend
from bot.games.icons.state import (
    ASPECT_LENGTH,
    ASPECT_LIMIT,
    OUTCOMES,
    IconsTable,
    Person,
    PoolName,
)
from bot.rules import access, characters, secrecy, tasks
from bot.rules.cards import Question
from bot.rules.entry import Entry
from bot.rules.handles import Task
from bot.rules.table import Act
from bot.rules.tasks import choice, number, whole
from bot.rules.text import WHY_LIMIT, those_true

_POOLS: tuple[PoolName, ...] = ("own", "team", "luck")
_KINDS: tuple[Literal["quality", "challenge"], ...] = ("quality", "challenge")
_BENCHMARKS = Task("What a level means", views.benchmarks, hint="In weight, material and speed")

REST = "Rest for a new chapter"


def for_gm(table: IconsTable, act: Act) -> list[Task]:
    say = act.answer
    named = access.by_name(access.visible(table, act))
    heroes = [name for name, each in named.items() if each.owner and not each.sheet.made_by]
    trouble = Question("trouble", "How their challenge bites", WHY_LIMIT, required=True)
    found = [
        Task(
            "Compel a hero",
            lambda: determination.compel(table, act, say("who"), say("trouble")),
            [choice("who", "Whom", heroes), trouble],
            hint="Offer Determination for trouble",
        ),
        Task(
            "Start a new issue",
            lambda: timeline.issue(table, act, say("leader") or None),
            [choice("leader", "The leader, if not the best at Leadership", heroes, required=False)],
            hint="Determination is renewed",
        ),
        buying.grant_task(table, act, heroes),
        team.task(table, act),
        _BENCHMARKS,
    ]
    if allows(partial(resolving.revisable, table)):
        overrule = Task(
            "Overrule the latest test",
            lambda: resolving.overrule(table, act, tasks.one_of(act, "to", OUTCOMES) or "failure"),
            [choice("to", "How well it went for whoever acted", OUTCOMES)],
        )
        found.insert(0, overrule)
    return found if table.encounter else [*_time(table, act), *found]


def for_character(table: IconsTable, act: Act, character: Person) -> list[Task]:
    theirs = access.plays(table, act, character)
    found = adapting.tasks(table, act, character) if theirs else []
    if theirs and character.owner is not None and not character.sheet.mindless:
        found += _spending(table, act, character) + _revising(table, act, character)
    if any(hero.id == character.id for hero, _use in revising.undecided(table)):
        stand = partial(revising.let_stand, table, character)
        found.append(Task(revising.STAND, stand, hint="The page then turns"))
    if not access.may_build(table, act, character):
        return found
    if not character.sheet.made_by:
        found += _aspects(table, act, character)
    if theirs and character.sheet.points:
        found.insert(0, buying.spend_task(table, act, character))
    if theirs and character.owner is not None and not character.sheet.made_by:
        found += [team.task(table, act), _BENCHMARKS]
    has_ego = any(power.name == "Alter-Ego" for power in character.sheet.powers)
    if theirs and has_ego and allows(partial(characters.require_room, table, character.owner)):
        npc = character.owner is None, secrecy.any_hidden(character)
        found.append(
            Task(
                "Roll an alter ego",
                lambda: creation.generate(table, act, act.answer("name"), *npc, fewer=1),
                [characters.NAME],
                hint="A second character, with one power fewer",
            )
        )
    return found + (_rulings(table, act, character) if access.is_gm(table, act) else [])


def _time(table: IconsTable, act: Act) -> list[Task]:
    def chapter() -> Entry:
        days = whole(act, "days") or 0
        care = bool(act.answer("care"))
        return timeline.chapter(table, act, whole(act, "hours"), days, care)

    rest = [
        number("hours", "Hours of rest; blank for full Stamina", 0, timeline.REST_LIMIT),
        number("days", "Days that pass", 0, timeline.REST_LIMIT),
        tasks.tick("care", "With medical care"),
    ]
    return [
        Task(REST, chapter, rest, hint="Stamina returns, and effects end"),
        Task(
            "Let pages pass",
            lambda: timeline.pass_pages(table, act, whole(act, "count") or 0),
            [number("count", "Ten are a minute", 1, timeline.PAGE_LIMIT, required=True)],
        ),
    ]


def _spending(table: IconsTable, act: Act, hero: Person) -> list[Task]:
    sheet = hero.sheet
    awake = not levels.is_down(hero.sheet)

    def spend(use: Spend, label: str, hint: str, *questions: Question) -> Task:
        luck = "luck" if use == "retcon" else ""
        pools = [p for p in _POOLS if allows(partial(points.require, table, hero, 1, p, luck))]
        pools = [each for each in pools if use != "donate" or each == "own"]

        def move() -> Entry:
            detail, power, aspect = (act.answer(key) or None for key in ("detail", "power", "tag"))
            pool = tasks.one_of(act, "pool", pools) or "own"
            return determination.spend(table, act, use, detail, power, None, aspect, pool, hero.id)

        # With no pool that can pay, this question has no answers, and the task isn't offered.
        paid = [] if pools == ["own"] else [choice("pool", "What pays", pools, chosen=pools[:1])]
        qualities = _short([*sheet.qualities, *team.qualities(table)])
        tag = choice("tag", "The quality that you tag", qualities, required=False)
        return Task(
            label, move, [*questions, *paid, *([] if use == "donate" else [tag])], hint=hint
        )

    def text(label: str) -> Question:
        return Question("detail", label, WHY_LIMIT, required=True)

    threat = next(iter(resolving.owed(table, hero)), None)
    can_focus = not sheet.effect("focused") and not (threat and resolving.at_mercy(table, threat))
    rested = not sheet.damage or "recovered" in sheet.used.get("chapter", [])
    has_panel = allows(
        lambda: limits.check_panel(table, limits.unpinned(limits.unpossessed(table, hero)))
    )
    ability = choice("detail", "Use this ability", [each.title() for each in ABILITIES])
    stunt = choice("power", "Stretch this power", list(levels.powers(sheet))), text("To act as")
    offered = [
        (spend("focus", "Focus", "Another ability, for one test", ability), awake and can_focus),
        (spend("recover", "Recover", "A panel for some Stamina"), has_panel and not rested),
        (spend("stunt", "Stunt", "Use a power as another, once", *stunt), awake),
        (spend("retcon", "Retcon", "Add a fact to the story", text("What is now true")), True),
        (spend("compel", "Compel a foe", "", text("Which of their challenges bites")), True),
        (
            spend("hold on", "Hold on", "Keep the next page's Strength"),
            sheet.effect("dying") and not sheet.effect("steady"),
        ),
        (spend("donate", "Give the team a point", ""), True),
    ]
    return [task for task, holds in offered if holds]


def _revising(table: IconsTable, act: Act, hero: Person) -> list[Task]:
    def revise(use: Spend) -> Task:
        def move() -> Entry:
            outcome = tasks.one_of(act, "to", OUTCOMES)
            return determination.spend(table, act, use, outcome=outcome, who=hero.id)

        prices = {k: f"Costs {n}" for k, n in revising.revisions(table, hero, use).items()}
        return Task(revising.LABELS[use], move, [choice("to", "To", prices)])

    return [revise("foresight"), revise("bad luck")]


def _aspects(table: IconsTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    held = {"quality": sheet.qualities, "challenge": sheet.challenges}

    def remove() -> Entry:
        text = act.answer("text")
        return creation.aspect(
            table, act, "quality" if text in sheet.qualities else "challenge", text, True, who
        )

    room = those_true({kind: len(held[kind]) < ASPECT_LIMIT for kind in _KINDS})
    listed = {text: str(kind) for kind in _KINDS for text in _short(held[kind])}
    return [
        Task(
            "Add an aspect",
            lambda: creation.aspect(
                table,
                act,
                tasks.one_of(act, "kind", room) or "quality",
                act.answer("text"),
                who=who,
            ),
            [
                choice("kind", "Which sort", room),
                Question("text", "The aspect", ASPECT_LENGTH, required=True),
            ],
        ),
        Task("Remove an aspect", remove, [choice("text", "Which", listed)], confirm=True),
    ]


def _rulings(table: IconsTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    say = act.answer
    pages = number("pages", "For how many pages", 1, timeline.PAGE_LIMIT)

    def lay() -> Entry:
        return timeline.effect(
            table, act, who, say("name"), whole(act, "pages"), whole(act, "level")
        )

    present = [harm.describe(e, pages=False) for e in sheet.effects if e.name != "possessing"]
    return [
        Task(
            "Put on a condition",
            lay,
            [
                choice("name", "Which", timeline.LAID),
                pages,
                number("level", "Its level, for a hold or an Affliction", 0, TOP),
            ],
        ),
        Task(
            "Limit a power",
            lay,
            [
                choice("name", "Which", [power.title for power in sheet.powers]),
                number("level", "To this level", 0, TOP, required=True),
                pages,
            ],
        ),
        Task(
            "End an effect",
            lambda: timeline.effect(table, act, who, say("name"), remove=True),
            [choice("name", "Which", present)],
        ),
    ]


def _short(aspects: Sequence[str]) -> list[str]:
    """An imported one may be longer than a menu's value can be."""
    return [each for each in aspects if len(each) <= ASPECT_LENGTH]
