"""What may be written on a sheet: distinct names, open categories, nothing once sacrificed."""

from bot.games.subsume.sheet import (
    ADVANTAGE_LIMIT,
    DISADVANTAGE_LIMIT,
    HEADINGS,
    Category,
    Person,
    Sheet,
    Trait,
)
from bot.games.subsume.state import SubsumeTable
from bot.rules import sheets
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.groups import number_of
from bot.rules.names import exact
from bot.rules.table import Act
from bot.rules.text import fold, list_name, listed, quoted


def new_name(sheet: Sheet, typed: str, what: str) -> str:
    name = list_name(typed, what)
    if exact(name, sheet.names):
        raise RuleError(f"{quoted(name)} is on that sheet twice. Give each its own name.")
    return name


def require_unsacrificed(sheet: Sheet, name: str, category: Category | None, advice: str) -> None:
    if category is not None and category in sheet.closed:
        raise RuleError(f"Sacrifice has closed {HEADINGS[category]} for good. {advice}")
    if exact(name, sheet.sacrificed):
        raise RuleError(f"{quoted(name)} was sacrificed and can't come back. {advice}")


def add_advantage(sheet: Sheet, typed: str, category: Category | None) -> Trait:
    name = new_name(sheet, typed, "An advantage")
    advice = "Choose another category." if category in sheet.closed else "Choose another."
    require_unsacrificed(sheet, name, category, advice)
    if len(sheet.advantages) >= ADVANTAGE_LIMIT:
        raise RuleError(f"A sheet holds up to {ADVANTAGE_LIMIT} advantages. Leave some out.")
    sheet.advantages.append(Trait(name=name, category=category))
    return sheet.advantages[-1]


def add_disadvantage(sheet: Sheet, typed: str, category: Category | None) -> Trait:
    name = new_name(sheet, typed, "A disadvantage")
    if len(sheet.disadvantages) >= DISADVANTAGE_LIMIT:
        raise RuleError(f"A sheet holds up to {DISADVANTAGE_LIMIT} disadvantages. Leave some out.")
    sheet.disadvantages.append(Trait(name=name, category=category))
    return sheet.disadvantages[-1]


def in_category(traits: list[Trait], category: Category | None) -> list[str]:
    return [trait.name for trait in traits if trait.category == category]


def clashes(table: SubsumeTable, character: Person) -> list[tuple[str, Person]]:
    """Each of this character's powers that someone else in play has too, and who.

    Numbered copies are meant to share their powers, with each other and with their original.
    """
    own = {fold(name): name for name in character.sheet.slots}
    return [
        (own[fold(name)], other)
        for other in table.characters
        if (other.group or other.id) != (character.group or character.id) and not other.retired
        for name in other.sheet.slots
        if fold(name) in own
    ]


def warn_of_clashes(table: SubsumeTable, entry: Entry, character: Person) -> None:
    found = clashes(table, character)
    for other in {other.id: other for _power, other in found}.values():
        powers = listed(power for power, owner in found if owner is other)
        storytellers = None in (other.owner, character.owner)
        fix = "The Storyteller can rename theirs." if storytellers else "Powers should be unique."
        warning = f"⚠ {other} also has {powers}. {fix}"
        if warning not in (*entry.notes, *entry.secrets):
            secret = sheets.is_kept(table, other) or sheets.is_kept(table, character)
            entry.note(warning, secret=secret)


def warn_of_newcomers(table: SubsumeTable, act: Act, entry: Entry) -> None:
    """Stock, a file and a library bring characters in through moves that aren't this game's."""
    for character in table.characters:
        if number_of(character.id) == number_of(act.number) and character.group is None:
            warn_of_clashes(table, entry, character)
