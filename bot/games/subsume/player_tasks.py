"""The Do… menu on a player's sheet."""

from dataclasses import replace
from typing import get_args

from bot.games.subsume import (
    checks,
    editing,
    interludes,
    kinds,
    life,
    offers,
    people,
    progress,
    roll_card,
    similar,
)
from bot.games.subsume.sheet import CONDITION_LIMIT, HEADINGS, Category, Lasts, Person
from bot.games.subsume.state import SubsumeTable
from bot.rules import access, secrecy, tasks, turns
from bot.rules.cards import Card, Question, tag
from bot.rules.errors import RuleError
from bot.rules.handles import Task
from bot.rules.model import NAME_LIMIT
from bot.rules.table import Act, Viewer
from bot.rules.tasks import choice
from bot.rules.text import WHY_LIMIT, those_true


def listed(table: SubsumeTable, act: Act, character: Person) -> list[Task]:
    found = []
    if access.plays(table, act, character) and people.can_act(character):
        found = _in_play(table, act, character)
    if not access.may_build(table, act, character):
        return found
    colour = Task(
        "Colour a power",
        lambda: editing.colour(table, act, act.answer("power"), act.answer("colour"), character.id),
        [
            choice("power", "Which power", list(character.sheet.slots)),
            Question("colour", "Any colour, or none", NAME_LIMIT, required=True),
        ],
    )
    return [*_progression(table, act, character), *found, *_life(table, act, character), colour]


def interlude_card(table: SubsumeTable, act: Viewer) -> Card:
    """The part of Do… that an interlude is for."""
    interludes.running(table)
    character = access.building(table, act, None)
    changes = [*_progression(table, act, character), *_life(table, act, character)]
    wanted = {tag(each.label) for each in changes}
    menu = tasks.menu(table, act, character)
    options = [each for each in menu.options if each.value in wanted]
    if character.owner is None or not options:
        raise RuleError(f"{character.name} has nothing to choose in this interlude.")
    menu = replace(menu, prompt="Choose…", options=options)
    return Card(character.name, ["Pick how they change."], menus=[menu])


def _in_play(table: SubsumeTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    named = access.by_name(secrecy.in_the_open(access.visible(table, act)))
    hurt = [name for name, each in named.items() if each.sheet.damage]
    allies = [name for name, each in named.items() if each.owner and each is not character]
    spans: list[Lasts] = [e for e in get_args(Lasts) if e != "round" or table.encounter]

    def tend() -> Card:
        return roll_card.build(
            table, act, who, access.find(table, act, act.answer("who")).id
        ).card()

    offer = [
        choice(
            "using",
            "Powers (* pays a token, x2 double taps)",
            offers.spellings(character),
            many=True,
        ),
        choice("lasts", "For how long", spans, chosen=["scene"]),
        choice("to", "Only for this character", allies, required=False),
    ]
    if table.settings.hindering == "on":
        offer.append(tasks.tick("hinder", "Hinder instead"))
    hours = [
        tasks.number("hours", "Hours", 1, checks.HOURS_LIMIT, required=True),
        Question("why", "What it works at", WHY_LIMIT),
        kinds.question(character),
    ]
    free = table.open_check(who) is None
    offered = [
        (
            Task(
                "Tend to someone",
                tend,
                [choice("who", "Who is hurt", hurt)],
                hint="A check to heal",
            ),
            free,
        ),
        (
            Task(
                "Offer help in advance",
                lambda: offers.offer(
                    table,
                    act,
                    tasks.names(act, "using"),
                    tasks.one_of(act, "lasts", spans) or "scene",
                    bool(act.answer("hinder")),
                    act.answer("to") or None,
                    who,
                ),
                offer,
                hint="So that no check waits for you",
            ),
            allies,
        ),
        (Task("Withdraw my offers", lambda: offers.offer(table, act, who=who)), sheet.offers),
        (
            Task(
                "Call powers similar",
                lambda: similar.claim(table, act, tasks.names(act, "powers")),
                [choice("powers", "Two or more", similar.power_names(table, act), many=True)],
                hint="Together they add 1 more",
            ),
            True,
        ),
        (
            Task(
                "Run Autopilot",
                lambda: checks.autopilot(
                    table,
                    act,
                    tasks.whole(act, "hours") or 0,
                    act.answer("why"),
                    tasks.one_of(act, "kind", kinds.CHOICES),
                    who,
                ),
                hours,
            ),
            free and sheet.autopilot is not None and not turns.seat_of(table, character),
        ),
    ]
    return [task for task, holds in offered if holds]


def _progression(table: SubsumeTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    say = act.answer
    if table.interlude is None:
        return []
    if (done := who in table.interlude.progressed) and not access.is_gm(table, act):
        return []
    powers = {power.name: power.numbers for power in sheet.powers}
    easable = {power.name: power.numbers for power in sheet.powers if power.give_out}
    strong = {power.name: power.numbers for power in sheet.powers if power.bonus}
    ease = choice("ease", "The power that gives out 1 less", easable)
    flown = sheet.powers[sheet.autopilot].name if sheet.autopilot is not None else None
    conditioning = [
        choice(
            "powers",
            "Each gives out 2 more",
            powers if len(sheet.conditions) < CONDITION_LIMIT else [],
            many=True,
        ),
        Question(
            "text",
            "The condition, the ability and its limit",
            progress.CONDITION_LENGTH,
            required=True,
            long=True,
        ),
    ]
    found = [
        Task(
            "Let fate work things out",
            lambda: progress.fate(table, act, say("worsen"), say("ease"), who),
            [choice("worsen", "The power that gives out 2 more", powers), ease],
            confirm=True,
            hint="Progression: one give-out +2, another -1",
        ),
        Task(
            "Dampen a power",
            lambda: progress.dampen(table, act, say("weaken"), say("strengthen"), who),
            [
                choice("weaken", "Bonus -1, give-out +2", strong),
                choice("strengthen", "Bonus +1", powers),
            ],
            confirm=True,
            hint="Progression: weaken one to strengthen another",
        ),
        Task(
            "Set a condition",
            lambda: progress.condition(table, act, tasks.names(act, "powers"), say("text"), who),
            conditioning,
            confirm=True,
            hint="Progression: buy a secondary ability",
        ),
        Task(
            "Sacrifice an advantage",
            lambda: progress.sacrifice(table, act, say("ease"), say("lose"), who=who),
            [choice("lose", "Gone for good", [each.name for each in sheet.advantages]), ease],
            confirm=True,
            hint="Progression: ease a power",
        ),
        Task(
            "Take on a burden",
            lambda: progress.sacrifice(
                table, act, say("ease"), None, say("burden"), _category(act), who
            ),
            [
                Question("burden", "A lasting -1", NAME_LIMIT, "In debt", required=True),
                choice("category", "Where it is filed", list(HEADINGS)),
                ease,
            ],
            confirm=True,
            hint="Progression: a Sacrifice that eases a power",
        ),
        Task(
            "Learn Autopilot",
            lambda: progress.learn_autopilot(table, act, say("power"), who),
            [choice("power", "For which power", [name for name in powers if name != flown])],
            confirm=True,
            hint="Progression: one power works on while you rest",
        ),
    ]
    if not done:
        found.append(
            Task(
                "No progression this time",
                lambda: progress.forgo(table, act, who),
                confirm=True,
                hint="This interlude's progression is given up",
            )
        )
    return found


def _life(table: SubsumeTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    interlude = table.interlude
    say = act.answer
    still_open = those_true({kind: kind not in sheet.closed for kind in HEADINGS})
    if access.is_gm(table, act) or (interlude and interlude.gained.get(who, 0) < interlude.gains):
        gainable = still_open
    else:
        gainable = [kind for kind in still_open if kind == "relationship" and not interlude]
    new = Question("name", "The new advantage", NAME_LIMIT, required=True)
    old = choice("old", "What goes", [each.name for each in sheet.advantages])
    return [
        Task(
            "Gain an advantage",
            lambda: life.gain(table, act, _category(act), say("name"), who),
            [new, choice("category", "Its kind", gainable)],
            confirm=True,
        ),
        Task(
            "Trade an advantage",
            lambda: life.trade(table, act, say("old"), say("name"), _category(act), who),
            [old, new, choice("category", "Its kind", still_open if interlude else [])],
            confirm=True,
        ),
        Task(
            "Lose an advantage", lambda: life.lose(table, act, say("old"), who), [old], confirm=True
        ),
    ]


def _category(act: Act) -> Category:
    return tasks.one_of(act, "category", HEADINGS) or "relationship"
