"""Training rituals, and buying levels and single results with XP."""

from bot.games.rituals import casting, creation, rituals, wording
from bot.games.rituals.state import (
    LEVEL_LIMIT,
    RESULT_MINIMUM,
    SUCCESS_LIMIT,
    XP,
    XP_LIMIT,
    Person,
    Power,
    Ritual,
    RitualsTable,
    Sheet,
)
from bot.rules import access, sheets
from bot.rules.access import Who
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, known_or_new, pick_name
from bot.rules.table import Act
from bot.rules.text import list_name, quoted, within

XP_A_SUCCESS = 2


def result_cost(successes: int) -> int:
    return max(RESULT_MINIMUM, XP_A_SUCCESS * successes)


def train(
    table: RitualsTable,
    act: Act,
    power_name: str,
    result: str | None = None,
    who: Who | None = None,
) -> Entry:
    character = access.acting(table, act, who)
    access.require_own(table, act, character)
    casting.require_free(table, character)
    name, power, result = _learnable(character, power_name, result)
    level = min(power.level + 1, LEVEL_LIMIT)
    ritual = Ritual(
        id=act.number,
        name=name,
        power=power,
        level=level,
        training=True,
        focus=result,
    )
    focus = f", for {result}" if result else ""
    return rituals.begin(table, act, character, ritual, f"trains {name} {level}{focus}")


def learn(
    table: RitualsTable,
    act: Act,
    power_name: str,
    result: str | None = None,
    successes: int | None = None,
    cost: int | None = None,
    who: Who | None = None,
) -> Entry:
    character = access.building(table, act, who)
    sheet = character.sheet
    name, power, result = _learnable(character, power_name, result)
    creation.require_no_ritual(table, character)
    if table.settings.training == "required" and not power.trained:
        raise RuleError(f"This table trains before it learns. Use /rituals train on {name}.")
    if result and must_train_first(power):
        raise RuleError(
            f"{result} needs {name} 1, or training in it first. Use /rituals train on {name}."
        )
    if (result is None) != (successes is None):
        raise RuleError("A single result takes both result, its name, and the successes it needs.")
    if result and successes is not None:
        price = result_cost(within(successes, "The successes", 1, SUCCESS_LIMIT))
        goal = result
        why = f" ({XP_A_SUCCESS} × {successes}, at least {RESULT_MINIMUM})"
        learned = sheet.powers[result] = _fixed(name, power, successes)
    else:
        power.level += 1
        price = table.settings.level_cost
        goal = f"{name} {power.level}"
        why = ""
        learned = power
    if cost is not None:
        access.require_gm(table, act, "set another cost")
        price = within(cost, "A cost", 0, XP_LIMIT)
        why = " (set by the GM)"
    if price > sheet.xp:
        raise RuleError(
            f"{goal} costs {price} XP{why}, and {character.name} has {sheet.xp}: "
            f"{price - sheet.xp} short. The GM awards XP with /tokens give."
        )
    creation.settle(sheet)
    power.trained = False
    entry = sheets.entry_for(character, f"{character} learns {goal}", table)
    entry.lines = [*wording.power_lines(result or name, learned), f"Cost {price} XP{why}"]
    entry.change(XP, sheet.xp, sheet.xp - price, str(character))
    sheet.xp -= price
    entry.earned = True
    return entry


def can_grow(sheet: Sheet, name: str) -> bool:
    power = sheet.powers[name]
    return power.level < LEVEL_LIMIT and _meets(sheet, power.bases)


def has_results(sheet: Sheet, name: str) -> bool:
    power = sheet.powers[name]
    return power.versatile and _meets(sheet, power.bases)


def must_train_first(power: Power) -> bool:
    """An unlearned main power has no base to grow a result from, so only training gives one."""
    return not (power.level or power.bases or power.trained)


def _meets(sheet: Sheet, bases: dict[str, int]) -> bool:
    return all(sheet.level(base) >= level for base, level in bases.items())


def _learnable(character: Person, typed: str, result: str | None) -> tuple[str, Power, str | None]:
    sheet = character.sheet
    try:
        name = pick_name(typed, sheet.powers, "power")
    except RuleError as error:
        raise RuleError(f"{error} Describe a new one first, with /rituals power.") from None
    power = sheet.powers[name]
    if power.result_of:
        raise RuleError(f"{name} is a fixed result, with no levels. Train {power.result_of}.")
    if result is None:
        if power.level == LEVEL_LIMIT:
            raise RuleError(f"{name} is at {LEVEL_LIMIT}, the highest level. Choose another power.")
        creation.require_bases(sheet, name, power.bases)
        return name, power, None
    result = list_name(known_or_new(result, sheet.powers), "A result")
    if not power.versatile:
        raise RuleError(
            f"{name} only grows stronger, so it is learned level by level. "
            "If it has many results, mark it versatile with /rituals power."
        )
    if exact(result, [*sheet.powers, *sheet.traits]):
        raise RuleError(f"{quoted(result)} is already on the sheet. Choose another name.")
    creation.require_bases(sheet, result, power.bases)
    return name, power, result


def _result_bases(name: str, power: Power) -> dict[str, int]:
    # A main power has no base but itself, and none at all until it is learned.
    return dict(power.bases) or ({name: 1} if power.level else {})


def _fixed(name: str, power: Power, successes: int) -> Power:
    fixed = {"level": 1, "versatile": False, "trained": False, "bases": _result_bases(name, power)}
    return power.model_copy(update={**fixed, "result_of": name, "successes": successes})
