"""A sheet, with whatever its table's ruleset adds."""

from collections.abc import Iterable

from bot.games.ruleset.freeform import creation
from bot.games.ruleset.language.formulas import key
from bot.games.ruleset.play import afterwards, items, move_card
from bot.games.ruleset.play.values import Values
from bot.games.ruleset.state import Item, Person, RulesetTable
from bot.rules import access
from bot.rules.blocks import Block, Items, section
from bot.rules.cards import Button, Card
from bot.rules.stat_blocks import MODIFIER
from bot.rules.table import Act, Viewer
from bot.rules.text import bracketed


def sheet(table: RulesetTable, act: Viewer, character: Person) -> Card:
    rules = table.rules
    own = Values(table, character)
    written = creation.written(table, character.sheet)
    lines = list[Block]()
    headed: dict[str, list[str]] = {}
    for group in rules.stats:
        rated = [f"{name} {own(key(name))}" for name in group.names]
        if group.modifier is not None:
            rated = [
                f"{r} ({own(key(n + MODIFIER)):+})" for r, n in zip(rated, group.names, strict=True)
            ]
        headed.setdefault(group.heading, []).extend(rated)
    for heading, rated in headed.items():
        lines += section(heading, [Items(items=rated)])
    derived = [f"{name} {own(key(name))}" for name in rules.derived if name[0].isupper()]
    lines += section("Derived", [Items(items=derived)])
    rest = [
        f"{n} {written[n]}" for n in table.plain_stats(character.sheet) if n not in rules.groups
    ]
    lines += section("Other stats" if rules.stats else "Stats", [Items(items=rest)])
    lines += lists(table, act, character.sheet.items, brief=True)
    lines += section("Marked", [Items(items=character.sheet.marked)])
    lines += section("Own moves", [Items(items=list(character.sheet.moves))])
    notes = section("Notes", character.sheet.notes.splitlines())
    card = Card(character.name, (lines or ["No stats yet."]) + notes)
    if access.plays(table, act, character):
        roll = Button("Roll…", "freeform.build", (character.id,), "main")
        card.buttons = [move_card.button(character) if rules.moves else roll]
        card.buttons += afterwards.buttons(table, act, character)
    return card


def lists(
    table: RulesetTable, act: Act, held: Iterable[Item], *, brief: bool = False
) -> list[Block]:
    by_list: dict[str, list[Block]] = {name: [] for name in table.rules.lists}
    for item in held:
        by_list.setdefault(item.list, []).append(
            bracketed(items.wording(act, item), items.about(table, item, brief=brief))
        )
    return [block for name, lines in by_list.items() for block in section(name, lines)]


def boxes(table: RulesetTable, character: Person | None) -> list[str]:
    """The rows that have a mark."""
    own = Values(table, character)
    rows = own.holdings(shared=character is None).boxes

    def drawn(name: str, marked: list[int]) -> str:
        count = max(own.box_count(name) if name in table.rules.boxes else 0, len(marked))
        return " ".join(f"{'☒' if n in marked else '☐'}{n}" for n in range(1, count + 1))

    return [f"{name} {drawn(name, marked)}" for name, marked in rows.items() if marked]
