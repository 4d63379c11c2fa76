"""What a move's card opens on, so that it doesn't open on a refusal."""

from collections.abc import Iterable
from dataclasses import replace

from bot.games.ruleset.language import formulas, records
from bot.games.ruleset.language.formulas import Unworkable, key
from bot.games.ruleset.language.model import NONE, When
from bot.games.ruleset.language.vocabulary import ITEM, TARGET
from bot.games.ruleset.play import declaring, items
from bot.games.ruleset.play.declaring import Declared
from bot.games.ruleset.state import ItemKey, Person, RulesetTable
from bot.rules.table import Act


def usable_first(
    table: RulesetTable, act: Act, actor: Person, declared: Declared
) -> dict[str, ItemKey]:
    """The items in reach. The target is picked later, so needs that read it aren't counted."""
    reach = declaring.reach(table, act, actor, declared)
    if "item" in declared.move.optional:
        reach = _likeliest_first(table, declared, reach)
    needs = [
        when
        for when in declared.move.needs.values()
        if not any(TARGET in name for name in formulas.keys_in(str(when)))
    ]

    def is_refused(name: str) -> bool:
        return not meets(table, act, actor, replace(declared, item=reach[name]), needs)

    return {name: reach[name] for name in sorted(reach, key=is_refused)} if needs else reach


def _likeliest_first(
    table: RulesetTable, declared: Declared, reach: dict[str, ItemKey]
) -> dict[str, ItemKey]:
    """A weapon has numbers that an attack reads, where armour and rations have others."""
    read = set(formulas.keys_in(str(declared.move)))
    for name, formula in reversed(table.rules.derived.items()):
        if key(name) in read:
            read.update(formulas.keys_in(str(formula)))

    def unlikeliness(name: str) -> int:
        item = items.find(table, reach[name])
        if item is None:
            return 0
        fields = records.fields(items.listing(table, item.list), item.in_full)
        filled = [field for field, value in fields.items() if value]
        return sum(-1 if ITEM + key(field) in read else 1 for field in filled)

    return {name: reach[name] for name in sorted(reach, key=unlikeliness)}


def option(
    table: RulesetTable, act: Act, actor: Person, declared: Declared, name: str, legal: list[str]
) -> str | None:
    """A choice's default. If that is None and the move needs more, the first that is enough."""
    usual = declaring.default(declared, name, declaring.choices_of(table, declared.move)[name])
    needs = [w for w in declared.move.needs.values() if key(name) in formulas.keys_in(str(w))]
    for each in (NONE, *legal) if usual == NONE and needs else ():
        tried = replace(declared, options=declared.options | {name: [each]})
        if meets(table, act, actor, tried, needs):
            return each
    return usual


def meets(
    table: RulesetTable, act: Act, actor: Person, declared: Declared, needs: Iterable[When]
) -> bool:
    try:
        look = declaring.blank(table, act, actor, declared).look()
        return all(formulas.holds(when, look) for when in needs)
    except Unworkable:
        return False
