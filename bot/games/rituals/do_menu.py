"""The Do… menus: defining, training and learning powers, sleep, and story time."""

from functools import partial
from typing import get_args

from bot.games.rituals import creation, effects, energy, state, story, training, wording
from bot.games.rituals.creation import Description
from bot.games.rituals.state import Kind, Lasts, Person, Power, RitualsTable
from bot.rules import access, tasks
from bot.rules.cards import Question
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Task
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact
from bot.rules.table import Act
from bot.rules.tasks import choice, number, whole
from bot.rules.text import those_true

REFILL = "Refill the party's energy"

_KINDS: dict[str, str] = {
    "target": "One whole target within 10 m, who resists",
    "area": "Everyone within 10 m",
    "helpful": "Only its user",
    "constant": "Only its user, and always on",
}
_LASTS = {"turn": "What it leaves is mundane", "hour": "It stays active, and can be bound"}
_VERSATILE = "It has many results"
_SPARES = "Its area spares the caster"


def for_gm(table: RitualsTable, act: Act) -> list[Task]:
    def advance() -> Entry:
        return story.advance(table, act, whole(act, "minutes") or 0, whole(act, "hours") or 0)

    spans = [number("minutes", "Minutes", 0, 59), number("hours", "Hours", 0, story.HOURS_LIMIT)]
    active = {each.name: wording.effect_line(table, each) for each in table.effects}
    refill = Task(REFILL, partial(energy.refill, table, act), hint="Special energies too")
    return [
        *([refill] if energy.drained(table) else []),
        Task("Move story time on", advance, spans, hint="Rituals go on, and magic runs out"),
        Task(
            "Dispel magic",
            lambda: effects.dispel(table, act, act.answer("effect")),
            [choice("effect", "Which", active)],
        ),
    ]


def for_character(table: RitualsTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    found = [
        Task("Wake", partial(story.wake, table, act, who))
        if sheet.asleep
        else Task("Sleep", partial(story.sleep, table, act, who), hint="Cancels bound magic")
    ]
    if who not in table.under_way and access.may_build(table, act, character):
        found = [*_defining(table, act, character), *_learning(table, act, character), *found]
    if access.is_gm(table, act):
        size = number("size", "Full health", 1, state.HEALTH_LIMIT, required=True)
        found.append(
            Task(
                "Size their health",
                lambda: creation.size_health(table, act, who, whole(act, "size") or 0),
                [size],
            )
        )
    return found


def _defining(table: RitualsTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    say = act.answer
    levelled = list(creation.levels(sheet))

    def add_details() -> Entry:
        changes = Description(
            level=whole(act, "level"),
            special=say("special").strip() or None,
            special_cost=whole(act, "cost"),
            bases=say("bases").strip() or None,
        )
        return creation.describe(table, act, say("power"), changes, who=who)

    details = [
        choice("power", "Which power. What is blank stays", levelled),
        Question("special", "A special energy that it needs, or none", NAME_LIMIT, "Life"),
        number("cost", "Its cost in that energy", 1, state.POOL_SIZE),
        Question("bases", "Powers that it needs first, or none", 400, "Metamorphosis 2"),
    ]
    more = "Set special energy or bases"
    if access.is_gm(table, act):
        more = "Set special energy, bases or level"
        details.append(number("level", "Its level, without paying XP", 0, state.LEVEL_LIMIT))
    new: list[str | None] = [None] if len(sheet.powers) < state.POWER_LIMIT else []
    return [
        *(_describe(table, act, character, name) for name in [*levelled, *new]),
        Task(more, add_details, details),
        Task(
            "Remove a power",
            lambda: creation.describe(table, act, say("power"), Description(), True, who),
            [choice("power", "Which", list(sheet.powers))],
            confirm=True,
        ),
    ]


def _describe(table: RitualsTable, act: Act, character: Person, name: str | None) -> Task:
    power = character.sheet.powers[name] if name else Power()

    def describe() -> Entry:
        if name is None and (had := exact(act.answer("name"), character.sheet.powers)):
            raise RuleError(f"{character.name} has {had} already. Pick Change {had} from Do…")
        kinds: tuple[Kind, ...] = get_args(Kind)
        spans: tuple[Lasts, ...] = get_args(Lasts)
        changes = Description(
            tasks.one_of(act, "kind", kinds),
            tasks.one_of(act, "lasts", spans),
            level=whole(act, "level"),
            energy=whole(act, "energy"),
            versatile=_VERSATILE in act.fields.get("also", []),
            spares_caster=_SPARES in act.fields.get("also", []),
        )
        return creation.describe(table, act, name or act.answer("name"), changes, who=character.id)

    also = those_true({_VERSATILE: power.versatile, _SPARES: power.spares_caster})
    is_free = access.is_gm(table, act) or not character.played
    level = power.level if name else 1 if is_free else 0
    label = "Its level. 0 isn't learned yet" if is_free else "Its level. The GM grants a rise"
    questions = [
        choice("kind", "Whom it reaches", _KINDS, chosen=[power.kind]),
        choice("lasts", "It lasts one", _LASTS, chosen=[power.lasts] if name else []),
        number("level", label, 0, state.LEVEL_LIMIT, level),
        choice("also", "And", [_VERSATILE, _SPARES], chosen=also, many=True, required=False),
    ]
    if name:
        # A form holds five questions, so a new power's name takes the place of this one.
        questions.append(number("energy", "Its cost in energy", 0, state.POOL_SIZE, power.energy))
        return Task(wording.change_label(name), describe, questions, hint=wording.summary(power))
    questions.insert(0, Question("name", "Its name", NAME_LIMIT, required=True))
    return Task(
        "Define a new power", describe, questions, hint="It costs 1 energy, until you change it"
    )


def _learning(table: RitualsTable, act: Act, character: Person) -> list[Task]:
    sheet = character.sheet
    who = character.id
    say = act.answer
    settings = table.settings
    powers = {name: sheet.powers[name] for name in creation.levels(sheet)}
    growing = [name for name in powers if training.can_grow(sheet, name)]
    versatile = [name for name in powers if training.has_results(sheet, name)]
    allowed = [name for name, p in powers.items() if p.trained or settings.training == "optional"]
    ripe = [name for name in versatile if not training.must_train_first(powers[name])]
    result = Question("result", "One result of it", NAME_LIMIT, "Wolf form", required=True)
    most = min(state.SUCCESS_LIMIT, sheet.xp // training.XP_A_SUCCESS)
    found = []
    if access.plays(table, act, character) and not (sheet.asleep or sheet.dead):
        paid = [name for name, power in powers.items() if energy.affords(character, power)]
        found += [
            Task(
                "Train a level",
                lambda: training.train(table, act, say("power"), who=who),
                [choice("power", "Of which power", [each for each in growing if each in paid])],
                hint="A ritual of an hour a level",
            ),
            Task(
                "Train a single result",
                lambda: training.train(table, act, say("power"), say("result"), who),
                [choice("power", "Of which power", [e for e in versatile if e in paid]), result],
            ),
        ]
    if sheet.xp >= settings.level_cost:
        found.append(
            Task(
                "Learn a level",
                lambda: training.learn(table, act, say("power"), who=who),
                [choice("power", "Of which power", [each for each in growing if each in allowed])],
                confirm=True,
                hint=f"Costs {settings.level_cost} XP",
            )
        )
    if sheet.xp >= state.RESULT_MINIMUM and len(sheet.powers) < state.POWER_LIMIT:
        found.append(
            Task(
                "Learn a single result",
                lambda: training.learn(
                    table, act, say("power"), say("result"), whole(act, "successes"), who=who
                ),
                [
                    choice("power", "Of which power", [e for e in ripe if e in allowed]),
                    result,
                    number("successes", "The successes it would need", 1, most, required=True),
                ],
                confirm=True,
                hint=f"Costs 2 XP a success, and at least {state.RESULT_MINIMUM}",
            )
        )
    return found
