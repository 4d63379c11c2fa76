"""Spending points. Buying a name again replaces it, which is how a purchase is edited."""

from typing import TypeVar

from bot.games.moc import views
from bot.games.moc.creation import item_name, require_budget
from bot.games.moc.powers import (
    AT_FULL_DICE,
    DICE_LIMIT,
    INSTANCE_LIMIT,
    KINDS,
    PRICES,
    THRESHOLD_LIMIT,
    Cascade,
    Category,
    Kind,
    Level,
    Persistent,
    PowerSet,
    Scope,
    Skill,
)
from bot.games.moc.state import (
    CHARACTERISTICS,
    PERSISTENT_LIMIT,
    SET_LIMIT,
    SKILL_LIMIT,
    MocTable,
    Person,
)
from bot.rules import access, sheets
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.names import exact, fold, pick
from bot.rules.table import Act
from bot.rules.text import counted, limited, listed, quoted, split_list, within

Item = TypeVar("Item", Skill, PowerSet, Persistent)


def skill(
    table: MocTable,
    act: Act,
    name: str,
    dice: int | None = None,
    threshold: int = 0,
    characteristic: str | None = None,
    who: Who | None = None,
) -> Entry:
    character = access.managed(table, act, who)
    sheet = character.sheet
    within(threshold, "A threshold", 0, THRESHOLD_LIMIT)
    dice = max(1, sheet.level - threshold) if dice is None else dice
    new = Skill(
        name=item_name(name),
        dice=within(dice, "A skill's dice", 1, DICE_LIMIT),
        threshold=threshold,
        characteristic=(
            pick(characteristic, CHARACTERISTICS, "characteristic") if characteristic else None
        ),
    )
    entry = _buy(table, character, sheet.skills, new, SKILL_LIMIT, "skills")
    entry.lines.append(f"Cost: 5 + {dice} dice + {threshold} threshold")
    entry.lines.append(f"- {sheet.level} base, and at least 1")
    return entry


def power_set(
    table: MocTable,
    act: Act,
    name: str,
    scope: Scope,
    level: Level,
    cascade: Cascade = "body",
    powers: str | None = None,
    secondary: str | None = None,
    instances: int = 1,
    dice: int | None = None,
    effect: str | None = None,
    who: Who | None = None,
) -> Entry:
    character = access.managed(table, act, who)
    main = [item_name(each) for each in split_list(powers)]
    if len(main) > AT_FULL_DICE[scope]:
        raise RuleError(
            f"{scope.title()} scope has up to {counted(AT_FULL_DICE[scope], 'power')} at full "
            f"dice, and you named {len(main)}. Name fewer; the rest can be used at a penalty."
        )
    if secondary and scope != "limited":
        raise RuleError("Only a limited set has a secondary power. List it under powers.")
    secondary = item_name(secondary) if secondary else None
    names = [*main, secondary] if secondary else main
    if len(set(map(fold, names))) < len(names):
        raise RuleError("A power is named twice. Give each once.")
    if dice is not None:
        access.require_gm(table, act, "rule on a set's dice")
        within(dice, "A set's dice", 1, DICE_LIMIT)
    new = PowerSet(
        name=item_name(name),
        scope=scope,
        level=level,
        cascade=cascade,
        powers=main,
        secondary=secondary,
        instances=within(instances, "Instances", 1, INSTANCE_LIMIT),
        ruled_dice=dice,
        effect=limited(effect, "A special effect"),
    )
    if old := _namesake(character.sheet.sets, new.name):
        new.active = min(old.active, instances)
        if not access.is_gm(table, act) and old.level == level:
            new.ruled_dice = old.ruled_dice
    entry = _buy(table, character, character.sheet.sets, new, SET_LIMIT, "power sets")
    if instances > 1:
        entry.lines.append(f"Cost: {PRICES[scope][level]} + {instances - 1} × 50%")
    return entry


def persistent(
    table: MocTable,
    act: Act,
    name: str,
    level: Level,
    category: Category,
    kind: Kind | None = None,
    characteristic: str | None = None,
    effect: str | None = None,
    who: Who | None = None,
) -> Entry:
    character = access.managed(table, act, who)
    kinds, owned = KINDS.get(category, ()), character.sheet.persistents
    if kind and kind not in kinds:
        way = f"Choose {listed(kinds, 'or')}." if kinds else "Leave kind out."
        raise RuleError(f"{category.title()} powers have no kind called {kind}. {way}")
    new = Persistent(
        name=item_name(name),
        level=level,
        category=category,
        kind=kind or next(iter(kinds), None),
        characteristic=(
            pick(characteristic, CHARACTERISTICS, "characteristic") if characteristic else None
        ),
        effect=limited(effect, "A special effect"),
    )
    if old := _namesake(owned, new.name):
        new.on = old.on
    return _buy(table, character, owned, new, PERSISTENT_LIMIT, "persistent powers")


def drop(table: MocTable, act: Act, name: str, who: Who | None = None) -> Entry:
    character = access.managed(table, act, who)
    sheet = character.sheet
    gone = pick(name, {each.name: each for each in sheet.bought}, "skill or power")
    entry = sheets.entry_for(character, f"{character.name} drops {gone.name}", table)
    entry.change("Points spent", sheet.points, sheet.points - gone.cost(sheet.level))
    sheet.skills = [each for each in sheet.skills if each is not gone]
    sheet.sets = [each for each in sheet.sets if each is not gone]
    sheet.persistents = [each for each in sheet.persistents if each is not gone]
    return entry


def _namesake(owned: list[Item], name: str) -> Item | None:
    return next((each for each in owned if fold(each.name) == fold(name)), None)


def _buy(
    table: MocTable, character: Person, owned: list[Item], new: Item, most: int, what: str
) -> Entry:
    sheet, old = character.sheet, _namesake(owned, new.name)
    before = sheet.points
    if old == new:
        raise RuleError(f"{character.name} has {new.name} just so already. Change an option.")
    if old:
        owned[owned.index(old)] = new
    elif exact(new.name, (each.name for each in sheet.bought)):
        raise RuleError(f"{quoted(new.name)} is on the sheet as something else. Rename this one.")
    elif len(owned) >= most:
        raise RuleError(f"A sheet holds up to {most} {what}. Make room with /moc drop.")
    else:
        owned.append(new)
    require_budget(table, character, before)
    entry = sheets.entry_for(
        character, f"{character.name} {'changes' if old else 'buys'} {new.name}", table
    )
    entry.lines = views.described(sheet, new)
    entry.change("Points spent", before, sheet.points)
    entry.buttons = [Button("Sheet", "character.sheet", (character.id,))]
    return entry
