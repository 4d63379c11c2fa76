"""Points for levels: a hero who is bought rather than rolled, and the GM's grants to grow by.

The prices are the later edition's. Using them for advancement is a house rule.
"""

from bot.games.icons import choices, generating, levels, parsing, points, weights
from bot.games.icons.catalogue import ABILITIES, NARROWED, TOP
from bot.games.icons.state import IconsTable, Person, Power, Sheet
from bot.rules import access, groups, tasks
from bot.rules.cards import Question
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.handles import Task
from bot.rules.names import exact, pick_name
from bot.rules.table import Act
from bot.rules.text import counted, within

BUDGET = 45
GRANT_LIMIT = 20
SPEND = "Spend points"
_UNLEVELLED = 5
"""The level at which a power that has none is priced."""
_TOP_RANK = 3
_TYPED_LIMIT = 400


def worth(sheet: Sheet) -> int:
    names = [power.name for power in sheet.powers]
    powers = sum(_price(p, again=p.name in names[:at]) for at, p in enumerate(sheet.powers))
    return sum(sheet.abilities.values()) + sum(sheet.specialties.values()) + powers


def ratings(sheet: Sheet) -> dict[str, int]:
    """Every number that a player could raise by editing, with each extra as one."""
    found = {name.title(): level for name, level in sheet.abilities.items()}
    for power in sheet.powers:
        found[power.title] = levels.full_level(power)
        found |= {f"{power.title}, {each}": power.extras.count(each) for each in power.extras}
    return found | {f"{name} specialty": rank for name, rank in sheet.specialties.items()}


def start(sheet: Sheet) -> None:
    """Pay for a new hero out of the budget, and leave them the change."""
    _require_within_caps(sheet, {})
    if (cost := worth(sheet)) > BUDGET:
        raise RuleError(
            f"That costs {cost} points, of {BUDGET}. Each level costs 1, or 2 in a double power, "
            f"and an ability that you leave out is 3. Take {cost - BUDGET} off."
        )
    sheet.points = BUDGET - cost


def grant_task(table: IconsTable, act: Act, heroes: list[str]) -> Task:
    def move() -> Entry:
        access.require_gm(table, act, "grant points")
        amount = within(tasks.whole(act, "points") or 0, "A grant", 1, GRANT_LIMIT)
        chosen = access.split_names(table, act, tasks.names(act, "who"))
        found = [access.find(table, act, each) for each in chosen]
        entry = groups.for_each(act, found, lambda _act, hero: _grant(hero, amount), "{} grow")
        entry.buttons.append(tasks.shortcut_for_anyone(f"{SPEND}…", SPEND))
        return entry

    questions = [
        tasks.choice("who", "To whom", heroes, chosen=heroes, many=True),
        tasks.number("points", "Points each; a level costs 1", 1, GRANT_LIMIT, 1, required=True),
    ]
    return Task("Grant advancement", move, questions, hint="Points for heroes to spend on levels")


def spend_task(table: IconsTable, act: Act, hero: Person) -> Task:
    sheet = hero.sheet
    raisable = {name.title(): f"Now {level}" for name, level in sheet.abilities.items()}
    raisable |= {power.title: f"Now {power.level}" for power in sheet.powers if power.rule.levelled}
    questions = [
        tasks.choice("raise", "Raise these", raisable, many=True, required=False),
        tasks.number("by", "By how many levels each", 1, TOP - 1, 1),
        Question("powers", "New powers", _TYPED_LIMIT, "Flight 3"),
        Question("specialties", "Specialties to gain, or to raise", _TYPED_LIMIT, "Stealth"),
    ]
    hint = f"{counted(sheet.points, 'point')} left. A level costs 1, or 2 in a double power"
    return Task(SPEND, lambda: _spend(table, act, hero), questions, hint=hint)


def _price(power: Power, *, again: bool) -> int:
    """Each bonus extra costs as much as a plain power of that level."""
    level = power.level if power.rule.levelled else _UNLEVELLED
    if power.name == "Ability Increase":
        return levels.full_level(power)
    free = min(NARROWED, level - 1) if power.rule.narrows and power.choice else 0
    slots = power.rule.weight_again if again and power.rule.weight_again else power.rule.slots
    return (level - free) * slots + level * weights.bonus_extras(power)


def _require_within_caps(sheet: Sheet, had: dict[str, int]) -> None:
    """Nobody pays for a level that they can't use."""
    for power in sheet.powers:
        if power.level > max(cap := levels.cap(sheet, power), had.get(power.title, 0)):
            linked = power.rule.capped_by[power.choice].title()
            raise RuleError(f"{power.title} stops at {cap} for them. Raise {linked} too.")


def _grant(hero: Person, amount: int) -> Entry:
    entry = entry_about(hero, f"{hero} grows")
    entry.change("Points", hero.sheet.points, hero.sheet.points + amount, str(hero))
    hero.sheet.points += amount
    return entry


def _spend(table: IconsTable, act: Act, hero: Person) -> Entry:
    sheet = hero.sheet
    before = sheet.model_copy(deep=True)
    steps = within(tasks.whole(act, "by") or 1, "A raise", 1, TOP - 1)
    for name in act.fields.get("raise", []):
        _raise(sheet, name, steps)
    typed = [*map(str, sheet.powers), act.answer("powers")]
    if act.answer("powers").strip():
        sheet.powers = parsing.powers("\n".join(typed))
    for power in sheet.powers[len(before.powers) :]:
        power.device |= generating.has_only_devices(sheet)
    generating.ask_about_powers(sheet)
    _train(sheet, act.answer("specialties"))
    _require_within_caps(sheet, ratings(before))
    cost = worth(sheet) - worth(before)
    if not cost:
        raise RuleError("That buys nothing. Pick something to raise, or name something new.")
    if cost > sheet.points:
        raise RuleError(
            f"That costs {counted(cost, 'point')}, and {hero.name} has {sheet.points}. Buy less."
        )
    sheet.points -= cost
    points.follow(sheet, weights.starting_determination(before))
    entry = entry_about(hero, f"{hero} spends {counted(cost, 'point')}")
    entry.earned = True
    was = ratings(before)
    for name, level in ratings(sheet).items():
        entry.change(name, was.get(name, 0), level, str(hero))
    entry.change("Determination", before.determination, sheet.determination, str(hero))
    entry.change("Points", before.points, sheet.points, str(hero))
    entry.notes += parsing.remarks(sheet.powers[len(before.powers) :])
    if sheet.todo:
        entry.buttons.append(choices.button(hero))
    return entry


def _raise(sheet: Sheet, typed: str, steps: int) -> None:
    if ability := exact(typed, ABILITIES):
        name = pick_name(ability, ABILITIES, "ability")
        sheet.abilities[name] = within(sheet.abilities[name] + steps, name.title(), 1, TOP)
    for power in sheet.powers:
        if power.title == typed:
            power.level = within(power.level + steps, f"The level of {typed}", 1, TOP)


def _train(sheet: Sheet, typed: str) -> None:
    """Naming one that they have raises it a rank, or to the rank that is given."""
    ranks = sheet.specialties
    for name, rank in parsing.specialties(typed, ranks).items():
        name = exact(name, ranks) or name
        rank = max(rank, ranks.get(name, 0) + 1)
        ranks[name] = within(rank, f"The rank of {name}", 1, _TOP_RANK)
    within(len(ranks), "The number of specialties", 0, parsing.SPECIALTY_LIMIT)
