"""Walking a player through the choices that creation leaves to them, one menu at a time."""

from collections.abc import Callable
from functools import partial
from itertools import combinations

from bot.dice.cup import Handful
from bot.games.icons import generating, levels, parsing, phasing, points, weights
from bot.games.icons.catalogue import (
    ABILITIES,
    CREATION,
    ELEMENTS,
    NARROWED,
    POWERS,
    SUB_TABLES,
    TOP,
    Ability,
)
from bot.games.icons.state import IconsTable, Person, Power, Sheet, Todo
from bot.rules import access, characters, seen, sheets
from bot.rules.access import Who
from bot.rules.blocks import Items, section
from bot.rules.cards import MENU_OPTIONS, Button, Card, Menu, Option, tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.table import Act, Viewer

Options = dict[str, Callable[[], object]]
"""Each answer, and what it does."""

_KEEP = "Leave it as it is"
_FLAWS = ("Living things", "Minds", "Metal", "Wood", "Stone", "Water", "Magic", "Anything red")
_SPELLS = [name for name, rule in POWERS.items() if not (rule.called or rule.group or rule.picks)]
"""What Wizardry is offered: the powers that work with no choice of their own."""


def welcome(table: IconsTable, act: Act, character: Person) -> Entry:
    _tidy_up(character, act.dice.for_character(sheets.is_kept(table, character)))
    entry = characters.welcome(table, act, character)
    if character.sheet.todo and button(character) not in entry.buttons:
        entry.buttons.insert(0, button(character))
    return entry


def button(character: Person) -> Button:
    return Button("Make choices", "icons.choices", (character.id,), "main")


def card(table: IconsTable, act: Viewer, who: Who | None = None) -> Card:
    character = access.building(table, act, who)
    sheet = character.sheet
    if not sheet.todo:
        raise RuleError(f"{character.name} has no choice left to make. Change things with Edit.")
    question, options = ask(sheet, sheet.todo[0], act.dice.handful)
    listed = [Option(tag(label), label) for label in options]
    args = (character.id, _stage(sheet))
    menus = [
        Menu(
            f"answer{at}",
            "Choose" if not at else "Or one of these",
            listed[at : at + MENU_OPTIONS],
            "icons.choose",
            args,
        )
        for at in range(0, len(listed), MENU_OPTIONS)
    ]
    abilities = Items(items=[f"{name.title()} {levels.natural(sheet, name)}" for name in ABILITIES])
    lines = [*section("Abilities", [abilities]), *section("Powers", [*map(str, sheet.powers)])]
    lines += section("Your choice", [question])
    rest = Button("Roll the rest", "icons.rest", (character.id,))
    return Card(character.name, lines, [rest], menus, footer=f"{len(sheet.todo)} to go")


def choose(table: IconsTable, act: Act, who: int, stage: str) -> Entry | Card:
    character = access.building(table, act, who)
    sheet = character.sheet
    dice = act.dice.for_character(sheets.is_kept(table, character))
    if stage != _stage(sheet):
        return seen.draw(table, act, partial(card, who=who))
    _question, options = ask(sheet, todo := sheet.todo.pop(0), dice)
    picked = {value for values in act.fields.values() for value in values}
    label = next((label for label in options if tag(label) in picked), None)
    if label is None:
        raise stale("That answer is no longer on offer.")
    _apply(character, todo, options[label], dice)
    if not sheet.todo:
        return _ready(table, act, character)
    entry = sheets.entry_for(character, f"{character}: {label}", table)
    entry.earned = True
    entry.instead = seen.draw(table, act, partial(card, who=who))
    return entry


def roll_the_rest(table: IconsTable, act: Act, who: int) -> Entry | Card:
    """Decline what is optional, and leave each other choice to a die."""
    character = access.building(table, act, who)
    sheet = character.sheet
    dice = act.dice.for_character(sheets.is_kept(table, character))
    if not sheet.todo:
        return seen.draw(table, act, partial(card, who=who))
    while sheet.todo:
        _question, options = ask(sheet, todo := sheet.todo.pop(0), dice)
        answers = list(options.values())
        _apply(character, todo, options.get(_KEEP) or answers[dice(len(answers), 1)[0] - 1], dice)
    return _ready(table, act, character)


def _apply(character: Person, todo: Todo, answer: Callable[[], object], dice: Handful) -> None:
    sheet = character.sheet
    start = weights.starting_determination(sheet)
    typed = generating.outdone(sheet)
    answer()
    # Only a power that was typed can be left to choose its ability, and a typed level stands.
    if todo.kind != "choice":
        generating.roll_again(sheet, dice, [p for p in generating.outdone(sheet) if p not in typed])
    _tidy_up(character, dice, start)
    # Only the last choice settles the abilities and specialties that a rolled level can't pass.
    if sheet.origin and not sheet.todo:
        for power in sheet.powers:
            power.level = min(power.level, levels.cap(sheet, power))


def _ready(table: IconsTable, act: Act, character: Person) -> Entry:
    entry = characters.welcome(table, act, character)
    entry.headline = f"{character} is ready"
    entry.earned = True
    return entry


def ask(sheet: Sheet, todo: Todo, dice: Handful) -> tuple[str, Options]:
    """Asking rolls nothing; an answer may."""
    if todo.kind == "swap":
        swaps: Options = {
            f"Swap {a.title()} and {b.title()}": partial(_swap, sheet, a, b)
            for a, b in combinations(ABILITIES, 2)
            if sheet.abilities[a] != sheet.abilities[b]
        }
        return "You may swap two abilities.", {_KEEP: _nothing, **swaps}
    if todo.kind == "origin":
        return f"Your origin is {todo.detail}.", _origin(sheet, todo.detail, dice)
    if todo.kind == "specialty":
        ranks = sheet.specialties
        return "Pick a specialty; a repeat raises its rank. Edit takes any other.", {
            name: partial(ranks.__setitem__, name, ranks.get(name, 0) + 1)
            for name in CREATION.specialties
            if ranks.get(name, 0) < 3
        }
    if todo.kind == "immunity":
        return "With an Immunity, a Resistance may become one too.", {
            _KEEP: _nothing,
            **_immunities(sheet),
        }
    if todo.kind == "bonus":
        return "You may trade a power for a bonus power.", {
            _KEEP: _nothing,
            **_bonuses(sheet, todo),
        }
    power = next(each for each in sheet.powers if each.title == todo.power)
    return _about_power(sheet, todo, power, dice)


def _about_power(sheet: Sheet, todo: Todo, power: Power, dice: Handful) -> tuple[str, Options]:
    rule = power.rule
    taken = {each.choice for each in sheet.powers if each.name == power.name}
    if todo.kind == "choice":
        if rule.table == "luck" and sheet.origin:
            taken.add("Both")  # A rolled hero has that only from the dice.
        free = [each for each in rule.choosable if each not in taken]
        return f"Which kind of {power.name}?", {
            c: partial(setattr, power, "choice", c) for c in free
        }
    if todo.kind == "pick":
        names = _SPELLS if rule.any_power else rule.extras
        left = [
            n
            for n in names
            if n not in (*rule.only_bonus, *rule.per_sense)
            if rule.rolls_picks or n not in power.extras
        ]
        question = f"Pick for {power.title} ({generating.picks_left(power)} to go)."
        return question, {name: partial(power.extras.append, name) for name in left}
    if todo.kind == "sense":
        place, kind = next((i, e) for i, e in enumerate(power.extras) if e in rule.per_sense)
        return f"Which sense is {kind}?", {
            each.removeprefix(f"{kind} "): partial(power.extras.__setitem__, place, each)
            for each in rule.extras
            if each.startswith(f"{kind} ")
        }
    if todo.kind == "flaw":
        return f"What can't {power.choice} affect? It becomes a challenge, which you can reword.", {
            each: partial(sheet.challenges.append, f"{power.choice} can't affect {each.lower()}")
            for each in _FLAWS
        }
    if todo.kind == "freed":
        return f"Which power works while {power.title} is on?", {
            name: partial(power.extras.append, name) for name in phasing.offensive(sheet)
        }
    if todo.kind == "weakness":
        return f"What still reaches you while {power.title} is on?", {
            name: partial(power.extras.append, name) for name in ELEMENTS
        }
    if todo.kind == "narrow":
        options: Options = {f"Only {c}, +2": partial(_narrow, power, c) for c in rule.choosable}
        if table := SUB_TABLES.get(rule.table or ""):
            options["Roll for one, +2"] = lambda: _narrow(power, table.roll(dice))
        return f"You may narrow {power.name}.", {_KEEP: _nothing, **options}
    if todo.kind == "twice":
        options = {"Roll another power": partial(generating.roll_instead, sheet, dice, rule.slots)}
        if rule.levelled:
            merged = min(TOP, max(power.level, int(todo.detail)) + 2)
            options[f"Keep one, at {merged}"] = partial(setattr, power, "level", merged)
        if rule.group and rule.choosable and not power.choice:
            second = Power(name=power.name, level=int(todo.detail), device=power.device)
            options["Keep both, as two kinds"] = partial(sheet.powers.append, second)
        if "Serial" in rule.options:
            options["Serial selves, and no other power"] = partial(_serial, sheet, power)
        return f"You rolled {power.title} twice.", options
    others = _tradable(sheet, power)
    cost = _cost(power, todo.detail)
    trades: list[tuple[Power, ...]] = [(each,) for each in others if each.rule.slots >= cost]
    trades += [
        pair
        for pair in combinations(others, 2)
        if cost == 2 and not any(p.rule.double for p in pair)
    ]
    return f"What does {todo.detail} replace?", {
        _KEEP: _nothing,
        **{
            " and ".join(p.title for p in t): partial(_replace, sheet, power, todo.detail, t, dice)
            for t in trades
        },
    }


def _origin(sheet: Sheet, origin: str, dice: Handful) -> Options:
    abilities: Options = {
        f"{name.title()} +2": partial(sheet.abilities.__setitem__, name, min(TOP, level + 2))
        for name, level in sheet.abilities.items()
        if origin != "Gimmick" or name in ABILITIES[3:]
    }
    powers: Options = {
        f"{power.title} +2": partial(setattr, power, "level", min(TOP, power.level + 2))
        for power in sheet.powers
        if power.rule.levelled
    }
    if origin == "Birthright":
        return {"Roll one more power": partial(generating.roll_one_more, sheet, dice), **powers}
    if origin == "Unearthly":
        pairs: Options = {
            f"{a} and {b}": partial(_both, abilities[a], abilities[b])
            for a, b in combinations(abilities, 2)
        }
        return {"Roll two other origins": partial(generating.two_origins, sheet, dice), **pairs}
    return abilities | powers if origin == "Transformed" else abilities


def _bonuses(sheet: Sheet, todo: Todo) -> Options:
    """`todo.detail` counts the trades left: no more than there were rolled powers to give up."""
    again = Todo(kind="bonus", detail=str(int(todo.detail) - 1))
    options: Options = {}
    titles = {power.title for power in sheet.powers}
    if int(todo.detail) > 0:
        for power in [each for each in sheet.powers if _tradable(sheet, each)]:
            rule = power.rule
            names = [
                each
                for each in rule.extras
                if (each not in power.extras or each == rule.repeats) and rule.picks != "level"
            ]
            others = [*rule.bonus, *_of_type(sheet, rule.bonus_type)]
            if rule.any_power:
                others += _SPELLS
            names += [
                n
                for n in others
                if n != power.name
                and n not in power.extras
                and parsing.power(n, 1).title not in titles
            ]
            for name in names:
                asked = [Todo(kind="replace", power=power.title, detail=name), again]
                options[f"{name} (from {power.title})"] = partial(sheet.todo.extend, asked)
    return dict(list(options.items())[: 5 * MENU_OPTIONS - 1])


def _tradable(sheet: Sheet, parent: Power) -> list[Power]:
    """What a bonus from this power can replace. An origin's own power wasn't rolled."""
    given = "Life Support" if "Artificial" in sheet.origin else None
    return [each for each in sheet.powers if each is not parent and each.name != given]


def _of_type(sheet: Sheet, power_type: str | None) -> list[str]:
    """A boost is named with its ability, since its level is rolled against that."""
    names: list[str] = []
    for name, rule in POWERS.items():
        if rule.type == power_type and rule.beats == "choice":
            boostable = [each for each in ABILITIES if levels.natural(sheet, each) < TOP]
            names += [rule.called.format(each.title()) for each in boostable]
        elif rule.type == power_type:
            names.append(name)
    return names


def _immunities(sheet: Sheet) -> Options:
    had = {power.choice for power in sheet.powers if power.name == "Immunity"}

    def change(power: Power) -> None:
        power.name = "Immunity"
        power.level = 1
        sheet.todo.append(Todo(kind="immunity"))

    return {
        f"Immunity: {power.choice}": partial(change, power)
        for power in sheet.powers
        if had and power.name == "Resistance" and power.choice not in had
    }


def _is_extra(parent: Power, name: str) -> bool:
    return name in parent.rule.extras or parent.rule.any_power


def _cost(parent: Power, name: str) -> int:
    return 1 if _is_extra(parent, name) else parsing.power(name, 1).rule.slots


def _replace(
    sheet: Sheet, parent: Power, name: str, gone: tuple[Power, ...], dice: Handful
) -> None:
    sheet.powers = [each for each in sheet.powers if all(each is not other for other in gone)]
    if _is_extra(parent, name):
        parent.extras.append(name)
    else:
        bonus = parsing.power(name, 1)
        if bonus.rule.levelled:
            bonus.level = parent.level if parent.rule.levelled else int(CREATION.level.roll(dice))
        bonus.device = parent.device
        sheet.powers.append(bonus)


def _swap(sheet: Sheet, first: Ability, second: Ability) -> None:
    sheet.abilities[first], sheet.abilities[second] = (
        sheet.abilities[second],
        sheet.abilities[first],
    )


def _narrow(power: Power, choice: str) -> None:
    if not power.choice:
        power.level = min(TOP, power.level + NARROWED)
    power.choice = choice


def _serial(sheet: Sheet, power: Power) -> None:
    power.extras = ["Serial"]
    sheet.powers = [power]


def _both(*steps: Callable[[], object]) -> None:
    for step in steps:
        step()


def _nothing() -> None:
    return


def _stage(sheet: Sheet) -> str:
    """Changes with every answer, so that a menu answers only the question that it showed."""
    return tag(sheet.model_dump_json(include={"todo", "powers", "abilities", "specialties"}))


def _tidy_up(character: Person, dice: Handful, started_with: int = 0) -> None:
    sheet = character.sheet
    generating.ask_about_powers(sheet)
    while sheet.todo and list(ask(sheet, sheet.todo[0], dice)[1]) in ([], [_KEEP]):
        sheet.todo.pop(0)
    if character.owner is not None:
        points.follow(sheet, started_with)
