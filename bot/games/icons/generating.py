"""Rolling a hero. Whatever the rules leave to the player goes on the sheet's list to do."""

from bot.dice.cup import Handful
from bot.games.icons import levels, phasing, weights
from bot.games.icons.catalogue import ABILITIES, CREATION, POWERS, SUB_TABLES, TOP
from bot.games.icons.state import Power, Sheet, Todo

WEAKEST_TOTAL = 20
HIGHEST_ROLLED = 8
DEVICES_ONLY = ("Trained", "Gimmick")
_OPEN = ("choice", "pick", "sense", "weakness", "freed", "flaw")
"""The choices that a power itself shows to be open."""
_TRIES = 20
"""Every re-roll stops after this many, whatever the dice do."""


def roll_hero(sheet: Sheet, dice: Handful, fewer: int = 0) -> None:
    sheet.origin = CREATION.origin.roll(dice)
    for _ in range(_TRIES):
        sheet.abilities = {name: int(CREATION.level.roll(dice)) for name in ABILITIES}
        if sum(sheet.abilities.values()) >= WEAKEST_TOTAL:
            break
    else:
        sheet.abilities = dict.fromkeys(ABILITIES, 4)
    sheet.todo.append(Todo(kind="swap"))
    slots = int(CREATION.power_count.roll(dice)) - fewer
    roll_powers(sheet, dice, slots - 2 if sheet.origin == "Trained" else slots)
    apply_origin(sheet, dice, sheet.origin)
    roll_again(sheet, dice, outdone(sheet))
    sheet.todo += [Todo(kind="specialty") for _ in range(int(CREATION.specialty_count.roll(dice)))]
    sheet.todo.append(Todo(kind="bonus", detail=str(slots - 1)))
    sheet.todo.append(Todo(kind="immunity"))
    ask_about_powers(sheet)


def apply_origin(sheet: Sheet, dice: Handful, origin: str) -> None:
    if origin == "Artificial":
        sheet.abilities["strength"] = min(TOP, sheet.abilities["strength"] + 2)
        if all(power.name != "Life Support" for power in sheet.powers):
            sheet.powers.append(Power(name="Life Support", level=int(CREATION.level.roll(dice))))
    elif origin == "Trained":
        sheet.todo += [Todo(kind="specialty") for _ in range(3)]
    else:
        sheet.todo.append(Todo(kind="origin", detail=origin))
    if has_only_devices(sheet):
        for power in sheet.powers:
            power.device = True


def two_origins(sheet: Sheet, dice: Handful) -> None:
    """What an Unearthly hero may take instead of two better abilities."""
    origins: list[str] = []
    for _ in range(_TRIES):
        if len(origins) < 2 and (origin := CREATION.origin.roll(dice)) not in (
            *origins,
            "Unearthly",
        ):
            origins.append(origin)
    sheet.origin = f"Unearthly ({', '.join(origins)})"
    for origin in origins:
        owed = 2 if origin == "Trained" else 0
        while owed > 0 and sheet.powers:
            owed -= sheet.powers.pop().rule.slots
        apply_origin(sheet, dice, origin)


def roll_powers(sheet: Sheet, dice: Handful, slots: int, *, innate: bool = False) -> None:
    for _ in range(_TRIES * slots):
        if slots <= 0:
            return
        rows = CREATION.powers[CREATION.type.roll(dice)]
        row, column = dice(6, 2)
        name = rows[(row - 1) * len(rows) // 6][column - 1]
        if POWERS[name].slots > slots or (power := _roll_power(sheet, dice, name)) is None:
            continue
        devices_only = has_only_devices(sheet)
        power.device = devices_only or (not innate and CREATION.device.roll(dice) == "device")
        slots -= power.rule.slots
        if any(each.title == power.title for each in sheet.powers):
            sheet.todo.insert(0, Todo(kind="twice", power=power.title, detail=str(power.level)))
        else:
            sheet.powers.append(power)


def roll_one_more(sheet: Sheet, dice: Handful) -> None:
    """A Birthright's. Like any other that is rolled, it allows a trade for a bonus power."""
    roll_powers(sheet, dice, 1, innate=True)
    for todo in sheet.todo:
        if todo.kind == "bonus":
            todo.detail = str(int(todo.detail) + 1)


def roll_instead(sheet: Sheet, dice: Handful, slots: int) -> None:
    """In place of one that can't be kept. A Birthright's extra power is still innate."""
    pending = [each.detail for each in sheet.todo if each.kind == "origin"]
    is_the_extra = "Birthright" in sheet.origin and "Birthright" not in pending
    roll_powers(sheet, dice, slots, innate=is_the_extra)


def outdone(sheet: Sheet) -> list[Power]:
    """The powers that must be rolled above an ability, and aren't above it."""
    return [power for power in sheet.powers if power.level <= level_to_beat(sheet, power)]


def level_to_beat(sheet: Sheet, power: Power) -> int:
    """For Ability Boost and Danger Sense, that of their ability. For any other power, 0."""
    rival = power.choice.lower() if power.rule.beats == "choice" else power.rule.beats
    return next((levels.natural(sheet, each) for each in ABILITIES if each == rival), 0)


def roll_again(sheet: Sheet, dice: Handful, powers: list[Power]) -> None:
    """Until each beats its ability. Nothing beats 10, so that takes another power."""
    for power in powers:
        if not _roll_above(sheet, dice, power):
            sheet.powers.remove(power)
            roll_instead(sheet, dice, power.rule.slots)


def ask_about_powers(sheet: Sheet) -> None:
    """Put each power's open choices at the head of the list, and drop those now settled."""
    asked = []
    for power in sheet.powers:
        rule = power.rule
        if rule.choosable and not power.choice and not rule.narrows:
            asked.append(Todo(kind="choice", power=power.title))
        elif picks_left(power):
            asked.append(Todo(kind="pick", power=power.title))
        elif any(each in rule.per_sense for each in power.extras):
            asked.append(Todo(kind="sense", power=power.title))
        elif power.choice == "Cosmic Power" and not sheet.challenges:
            asked.append(Todo(kind="flaw", power=power.title))
        elif rule.frees in power.extras and not phasing.weaknesses(power):
            asked.append(Todo(kind="weakness", power=power.title))
        elif rule.frees in power.extras and not phasing.chosen(power):
            attacks = phasing.offensive(sheet)
            if len(attacks) > 1:
                asked.append(Todo(kind="freed", power=power.title))
    titles = {"", *(power.title for power in sheet.powers)}
    rest = [each for each in sheet.todo if each.kind not in _OPEN and each.power in titles]
    # Powers may yet be merged or replaced, and the last bonus may bring a new one.
    early = [each for each in rest if each.kind in ("twice", "replace")]
    sheet.todo = early + asked + [each for each in rest if each not in early]


def picks_left(power: Power) -> int:
    rule = power.rule
    if power.tags >= set(rule.extras) and rule.picks == "level":
        return 0
    wanted = power.level if rule.picks == "level" else rule.picks
    return max(0, wanted - weights.picks_made(power))


def _roll_power(sheet: Sheet, dice: Handful, name: str) -> Power | None:
    rule = POWERS[name]
    power = Power(name=name, level=int(CREATION.level.roll(dice)) if rule.levelled else 1)
    if rule.narrows:
        sheet.todo.append(Todo(kind="narrow", power=name))
    elif rule.table and SUB_TABLES[rule.table].dice:
        power.choice = SUB_TABLES[rule.table].roll(dice)
    if rule.rolls_picks:
        power.extras = [SUB_TABLES[rule.rolls_picks].roll(dice) for _ in range(power.level)]
    return power if _roll_above(sheet, dice, power) else None


def _roll_above(sheet: Sheet, dice: Handful, power: Power) -> bool:
    """Re-roll its level until it beats its ability. Returns whether any level can."""
    floor = level_to_beat(sheet, power)
    if floor == TOP:
        return False
    for _ in range(_TRIES if floor < HIGHEST_ROLLED else 0):
        if power.level > floor:
            break
        power.level = int(CREATION.level.roll(dice))
    power.level = max(power.level, floor + 1)
    return True


def has_only_devices(sheet: Sheet) -> bool:
    return any(origin in sheet.origin for origin in DEVICES_ONLY)
