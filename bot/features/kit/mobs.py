"""Making numbered copies of a GM's character."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from bot.features.stock import picking
from bot.rules import access, groups, opponents
from bot.rules.access import Who
from bot.rules.cards import Button
from bot.rules.copies import make_copy
from bot.rules.entry import Entry, entry_about
from bot.rules.errors import RuleError
from bot.rules.names import exact, pick
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import fold, listed, quoted, split_last, within

COPY_LIMIT = 20

_SEVERAL = re.compile(
    r"(?P<name>.+?) ?[x×*] ?(?P<n>[0-9]{1,4})|(?P<first>[0-9]{1,4}) ?[x×] (?P<last>.+)", re.I
)


def copy(
    table: AnyTable, act: Act, who: Who, number: int = 1, minions: bool | None = None
) -> Entry:
    _bring_in_stock(table, act, [who])
    made = copies(table, act, _original(table, act, who), number, temporary=False)
    for each in made:
        if minions is not None:
            each.minion = minions
    entry = entry_about(made[0], f"{groups.label(made)} joins the story")
    entry.about = [each.id for each in made]
    entry.preparation = True
    entry.lines.append(f"{made[0]} to {made[-1]}" if made[1:] else str(made[0]))
    if table.encounter:
        entry.buttons.append(Button("Enter the encounter", "kit.seat", (made[0].id,)))
    return entry


def expanded(table: AnyTable, act: Act, typed: str | Sequence[Who]) -> list[Who]:
    """A list of names, with new copies in place of each `Goblin x6`, and ids for each group."""
    found: list[Who] = []
    names = access.split_names(table, act, typed)
    _bring_in_stock(table, act, names)
    for who in _repeats_counted(table, act, names):
        known = not isinstance(who, str) or exact(who, access.character_names(table, act))
        mobs = access.mobs(table, act, absent=True)
        if not known and (match := _SEVERAL.fullmatch(str(who))):
            original = _original(table, act, match["name"] or match["last"])
            number = int(match["n"] or match["first"])
            found += [each.id for each in copies(table, act, original, number, temporary=True)]
        elif not known and (mob := exact(str(who), mobs)):
            found += [each.id for each in mobs[mob]]
        elif known and isinstance(who, str):
            found.append(_original(table, act, who).id)
        else:
            found.append(who)
    return found


def _bring_in_stock(table: AnyTable, act: Act, names: Sequence[Who]) -> None:
    for who in (each for each in names if isinstance(each, str) and access.is_gm(table, act)):
        match = _SEVERAL.fullmatch(who)
        wanted = (match["name"] or match["last"]) if match else who
        characters = access.character_names(table, act)
        if exact(wanted, characters):
            continue
        names_here = [*characters, *access.mobs(table, act, absent=True)]
        offered = opponents.on_offer(table, act)
        if name := exact(wanted, offered):
            picking.make_opponent(table, act, name)
        elif not _starting(wanted, names_here) and (alike := _starting(wanted, offered)):
            raise RuleError(f"Nobody is called {quoted(wanted)}. Try {listed(alike[:5], 'or')}.")


def _starting(typed: str, names: Iterable[str]) -> list[str]:
    return [each for each in names if fold(each).startswith(fold(typed))]


def _repeats_counted(table: AnyTable, act: Act, names: Sequence[Who]) -> list[Who]:
    """`Goblin, Goblin, Goblin` is `Goblin x3`."""
    own = access.gm_character_names(table, act) if access.is_gm(table, act) else []
    spelt = [exact(str(who), own) or who for who in names]
    counts: Counter[Who] = Counter(who for who in spelt if who in own)
    spelt = [who for at, who in enumerate(spelt) if counts[who] < 2 or spelt.index(who) == at]
    return [f"{who} x{counts[who]}" if counts[who] > 1 else who for who in spelt]


def _original(table: AnyTable, act: Act, who: Who) -> AnyCharacter:
    """Here a name is the original's, even while its copies are fighting."""
    if isinstance(who, str):
        return pick(who, access.by_name(access.visible(table, act)), "character")
    return access.find(table, act, who)


def opponent_names(table: AnyTable, act: Act) -> list[str]:
    return [
        *_being_typed(act, "opponents"),
        *access.gm_character_names(table, act),
        *access.mobs(table, act),
        *opponents.on_offer(table, act),
    ]


def original_names(table: AnyTable, act: Act) -> list[str]:
    offered = opponents.on_offer(table, act) if access.is_gm(table, act) else {}
    return [*access.gm_character_names(table, act), *offered]


def seat_names(table: AnyTable, act: Act) -> list[str]:
    several = []
    if access.is_gm(table, act):
        several = [access.EVERYONE, *access.mobs(table, act), *opponents.on_offer(table, act)]
    return [*_being_typed(act, "who"), *access.managed_names(table, act), *several]


def _being_typed(act: Act, option: str) -> list[str]:
    """`Goblin x6` must be on offer, or Enter would swap it for Goblin."""
    last = split_last(act.answer(option))[1].strip()
    return [last] if _SEVERAL.fullmatch(last) else []


def copies(
    table: AnyTable, act: Act, original: AnyCharacter, number: int, *, temporary: bool
) -> list[AnyCharacter]:
    access.require_gm(table, act, "copy a character")
    if original.owner is not None:
        raise RuleError(f"{original.name} is a player's. Only your own characters can be copied.")
    within(number, "The number of copies", 1, COPY_LIMIT)
    return [make_copy(table, act, original, temporary=temporary) for _ in range(number)]
