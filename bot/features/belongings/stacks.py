"""Taking items from a holder and putting them with one, wherever their count is kept."""

import re
from itertools import count as counting

from bot.features.belongings import holders
from bot.features.belongings.holders import Holder
from bot.features.belongings.state import (
    COUNT_LIMIT,
    HOLDER_LIMIT,
    NOTE_LIMIT,
    TABLE_LIMIT,
    Belongings,
    Stack,
)
from bot.rules import groups, secrecy
from bot.rules.cards import tag
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, Unseen
from bot.rules.game import game_of
from bot.rules.handles import Gear
from bot.rules.names import exact, numbered
from bot.rules.references import Origin, Words
from bot.rules.table import Act, AnyTable
from bot.rules.text import bracketed, fold

FORGOTTEN = "Forgotten item"
_SHARE = re.compile(r" \([0-9,]+ of them\)$")
_PERHAPS = " (perhaps)"


def held(table: AnyTable, holder: Holder) -> list[Stack]:
    """Copies, each with its true count. Change them through `take` and `put`."""
    stored = [each for each in Belongings.of(table).stacks if each.holder == holders.key(holder)]
    found = [each.model_copy() for each in stored if each.count]
    gear = gear_of(table, holder)
    for name, count in gear.counts.items() if gear else ():
        owner = Origin(author=holder.owner if holder else None)
        bare = Stack(id=0, origin=Origin(), holder=holders.key(holder), count=0)
        bare.name = Words(origin=owner, text=name)
        known = next((each for each in stored if not each.count and key(each) == key(bare)), bare)
        found.append(known.model_copy(update={"count": count}))
    return found


def by_name(table: AnyTable, act: Act, holder: Holder) -> dict[str, Stack]:
    """Those that this user may know of. A secret one is told from an open one of the same name."""
    found = sorted(secrecy.readable(table, act, held(table, holder)), key=lambda e: e.origin.mark)
    open_names = [name_of(each) for each in found if not each.origin.mark]
    return numbered(
        (bracketed(name_of(e), e.origin.mark if exact(name_of(e), open_names) else ""), e)
        for e in found
    )


def called(table: AnyTable, holder: Holder, name: str) -> list[Stack]:
    """Their stacks of that name, with any secret one last."""
    found = [each for each in held(table, holder) if _singular(name_of(each)) == _singular(name)]
    return sorted(found, key=lambda each: each.origin.mark)


def take(table: AnyTable, holder: Holder, stack: Stack, count: int) -> None:
    """`stack` is one of those that are `held`."""
    if count > stack.count:
        whose = holder.name if holder else "The stash"
        raise RuleError(f"{whose} has only {name_of(stack)} ×{stack.count:,}.")
    state = Belongings.of(table)
    stored = next((each for each in state.stacks if each.id == stack.id), None)
    if stored and count < stack.count:
        stored.notes = list(map(_in_doubt, stored.notes))
        stack.notes = list(map(_in_doubt, stack.notes))
    if stored and stored.count:
        stored.count -= count
    elif gear := gear_of(table, holder):
        gear.set(name_of(stack), stack.count - count)
    if stored and count == stack.count:
        state.stacks.remove(stored)


def put(table: AnyTable, act: Act, holder: Holder, like: Stack, count: int) -> None:
    """They join any that the holder has of that name and secrecy, and bring their notes."""
    _require_room(table, holder, like, count)
    gear = None if like.origin.mark else gear_of(table, holder)
    had = next((each for each in held(table, holder) if key(each) == key(like)), None)
    if had:
        own = _for_their_share(had, had.count, like)
        like = like.model_copy(update={"notes": _for_their_share(like, count, had)})
        stored_for(table, act, holder, had).notes = own
    stored = stored_for(table, act, holder, like)
    if gear and not stored.count:
        name = exact(name_of(like), gear.counts) or name_of(like)
        gear.set(name, gear.counts.get(name, 0) + count)
    else:
        stored.count += count
    if len(stored.notes) > NOTE_LIMIT:
        raise Unseen("That item has too many notes. The GM can tidy them, with Edit.")


def _for_their_share(stack: Stack, count: int, other: Stack) -> list[Words]:
    """Its notes, for when the two are put together. One curse mustn't seem to be on them all."""
    shared = [(each.text, each.origin.mark) for each in other.notes]
    notes = []
    for note in stack.notes:
        if (note.text, note.origin.mark) in shared:
            note = _in_doubt(note)
        elif not (_SHARE.search(note.text) or note.text.endswith(_PERHAPS)):
            note = note.model_copy(update={"text": f"{note.text} ({count:,} of them)"})
        notes.append(note)
    return notes


def _in_doubt(note: Words) -> Words:
    """Once a mixed stack is divided, nothing says which part a note on some of it is about."""
    return note.model_copy(update={"text": _SHARE.sub(_PERHAPS, note.text)})


def stored_for(table: AnyTable, act: Act, holder: Holder, like: Stack) -> Stack:
    """The holder's stored stack of that kind, made with no count if there is none."""
    state = Belongings.of(table)
    theirs = (each for each in state.stacks if each.holder == holders.key(holder))
    stored = next((each for each in theirs if key(each) == key(like)), None)
    if stored is None:
        taken = {each.id for each in state.stacks}
        number = groups.number_of(act.number)
        free = next(made for n in counting() if (made := groups.part_id(number, n)) not in taken)
        stored = Stack(id=free, origin=like.origin, holder=holders.key(holder), count=0)
        stored.name = like.name
        state.stacks.append(stored)
    known = [(each.text, each.origin.mark) for each in stored.notes]
    new = [each for each in like.notes if (each.text, each.origin.mark) not in known]
    stored.notes = [*stored.notes, *new]
    return stored


def settle_stale_notes(table: AnyTable, entry: Entry) -> None:
    """A game's own commands can reword something on its gear list, or take it off."""
    state = Belongings.of(table)
    for stack in [each for each in state.stacks if not each.count]:
        holder = table.character(stack.holder) if stack.holder else None
        theirs = held(table, holder)
        if any(each.id == stack.id for each in theirs):
            continue
        reworded = [e for e in theirs if not e.id and fold(name_of(stack)) in fold(name_of(e))]
        if stack.notes and len(reworded) == 1:
            stack.name = reworded[0].name
            continue
        state.stacks.remove(stack)
        if any(each.origin.mark for each in stack.notes):
            entry.secrets.append(f"{stack.name} had a GM's note, which went with it. Undo has it.")


def gear_of(table: AnyTable, holder: Holder) -> Gear | None:
    return game_of(table).gear(table, holder) if holder and holder.owner else None


def key(stack: Stack) -> str:
    """What tells it from the holder's others, and stands for it in a button."""
    return tag(fold(name_of(stack)) + stack.origin.model_dump_json())


def name_of(stack: Stack) -> str:
    return stack.name.text or FORGOTTEN


def label(count: int, name: str) -> str:
    return name if count == 1 else f"{name} ×{count:,}"


def logged(stack: Stack, count: int) -> str:
    return label(count, str(stack.name) or FORGOTTEN)


def _require_room(table: AnyTable, holder: Holder, like: Stack, count: int) -> None:
    whose = holder.name if holder else "The stash"
    theirs = held(table, holder)
    same = [each for each in theirs if key(each) == key(like)]
    if sum(each.count for each in same) + count > COUNT_LIMIT:
        raise Unseen(f"{whose} can hold up to {COUNT_LIMIT:,} of one item.")
    # Secret ones are counted apart, so that no refusal tells of them.
    alike = [each for each in theirs if bool(each.origin.mark) == bool(like.origin.mark)]
    if not same and len(alike) >= HOLDER_LIMIT:
        raise Unseen(f"{whose} can hold up to {HOLDER_LIMIT} kinds of item. Drop one first.")
    if not same and len(Belongings.of(table).stacks) >= TABLE_LIMIT:
        raise Unseen(f"A table keeps up to {TABLE_LIMIT} kinds of item in all. Drop some first.")


def _singular(name: str) -> list[str]:
    """Enough to take Potions of Healing for a Potion of Healing."""
    return [fold(word).removesuffix("s") for word in name.split()]
