"""The moves that give, drop and describe items. A transfer is one move."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.belongings import holders, stacks
from bot.features.belongings.holders import Holder
from bot.features.belongings.state import (
    COUNT_LIMIT,
    NAME_LENGTH,
    NOTE_LENGTH,
    PARTY,
    Belongings,
    Stack,
)
from bot.rules import access, groups, scenes, secrecy, tasks
from bot.rules.access import Who
from bot.rules.cards import Button, tag
from bot.rules.entry import Entry
from bot.rules.errors import Outdated, RuleError
from bot.rules.model import NAME_LIMIT
from bot.rules.names import exact, pick
from bot.rules.references import Origin, Words
from bot.rules.situation import When
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import limited, listed, named, quoted, sentence, split_count, split_list, within


def give(
    table: AnyTable,
    act: Act,
    who: str,
    name: str,
    count: int | None = None,
    notes: str | None = None,
    secret: bool | None = None,
    giver: str | None = None,
) -> Entry:
    """A GM gives from nowhere, unless they name a giver. A player never does."""
    receivers = holders.receivers(table, act, who)
    name, number = _counted(name, count)
    if access.is_gm(table, act) and giver is None:
        secret = _is_a_secret(table, act, name) if secret is None else secret
        return _from_nowhere(table, act, receivers, name, number, notes, "", secret)
    source = _likely_source(table, act, giver, receivers)
    stack = _named(table, act, source, name)
    if secret is not None and secret != bool(stack.origin.mark):
        raise RuleError("Giving an item doesn't change who knows of it. Open it, and tap Edit.")
    stack.notes = [*stack.notes, *_notes(act, notes, "")]
    return _hand_over(table, act, source, receivers, stack, number)


def drop(table: AnyTable, act: Act, name: str, count: int | None, who: str | None) -> Entry:
    name, number = _counted(name, count)
    source = holders.source(table, act, who, parting=True)
    return _part_with(table, act, source, _named(table, act, source, name), number, "drops")


def add_from_form(table: AnyTable, act: Act, who: int) -> Entry:
    """A player can write down what their character, or the party, has found."""
    holder = holders.source(table, act, who, parting=False)
    name, number = _counted(act.answer("name"), tasks.whole(act, "count"))
    secret = bool(act.answer("secret"))
    if secret and holder is None:
        access.require_gm(table, act, "keep something in the stash secret")
    receivers = holders.receivers(table, act, [who])
    notes = act.answer("notes"), act.answer("gm")
    return _from_nowhere(table, act, receivers, name, number, *notes, secret)


def give_from_form(table: AnyTable, act: Act, who: int, key: str) -> Entry:
    source = holders.source(table, act, who, parting=True)
    receivers = holders.receivers(table, act, [int(each) for each in act.fields.get("to", [])])
    number = tasks.whole(act, "count")
    stack = tapped(table, act, source, key)
    return _hand_over(table, act, source, receivers, stack, 1 if number is None else number)


def take(table: AnyTable, act: Act, key: str, count: int) -> Entry:
    taker = access.acting(table, act)
    return _hand_over(table, act, None, [taker], tapped(table, act, None, key), count)


def use_up(table: AnyTable, act: Act, who: int, key: str, count: int, verb: str) -> Entry:
    source = holders.source(table, act, who, parting=verb == "drops")
    return _part_with(table, act, source, tapped(table, act, source, key), count, verb)


def edit(table: AnyTable, act: Act, who: int, key: str, stamp: str) -> Entry:
    holder = holders.source(table, act, who, parting=True)
    old = tapped(table, act, holder, key)
    if stamp != (now := stamp_of(table, act, old)):
        raise Outdated("That item", (who, key, now))
    _require_present(table, act, holder)
    new = old.model_copy()
    if (name := _name(act.answer("name"))) != stacks.name_of(old):
        new.name = _words(act, name)
    texts = [act.answer("notes"), act.answer("gm") if access.is_gm(table, act) else None]
    for is_gms, text in enumerate(texts):
        if text is not None and " ".join(text.split()) != notes_of(old, gms=bool(is_gms)):
            kept = [each for each in new.notes if bool(each.origin.mark) != bool(is_gms)]
            new.notes = [*kept, *(_notes(act, "", text) if is_gms else _notes(act, text, ""))]
    secret = bool(act.answer("secret"))
    if secret != bool(old.origin.mark):
        if holder is None:
            access.require_gm(table, act, "change what is secret in the stash")
        new.origin = _origin(act, secret=secret)
    if new == old:
        raise RuleError(f"That leaves {name} as it was, so nothing was saved.")
    stacks.take(table, holder, old, old.count)
    stacks.put(table, act, holder, new, old.count)
    is_shown = old.origin.mark and not new.origin.mark
    what = f"{holders.name(holder)} has {stacks.logged(new, new.count)}"
    entry = _entry(act, sentence(what) if is_shown else f"Edited: {new.name}", new, holder)
    entry.preparation = entry.minor = not is_shown
    entry.buttons.append(Button("Open it", "item.show", (who, stacks.key(new))))
    return entry


def tapped(table: AnyTable, act: Act, holder: Holder, key: str) -> Stack:
    for stack in stacks.by_name(table, act, holder).values():
        if stacks.key(stack) == key:
            return stack
    whose = holder.name if holder else "The stash"
    raise RuleError(f"{whose} no longer has that.", list_button(holder))


def notes_of(stack: Stack, *, gms: bool) -> str:
    return " ".join(each.text for each in stack.notes if bool(each.origin.mark) == gms)


def stamp_of(table: AnyTable, act: Act, stack: Stack) -> str:
    return tag(" ".join(each.text for each in secrecy.readable(table, act, stack.notes)))


def list_button(holder: Holder) -> Button:
    return Button("Belongings" if holder else "The stash", "item.list", (holders.key(holder),))


def names(table: AnyTable, act: Act) -> list[str]:
    """For autocomplete. A GM's new name comes first, or Enter would swap it."""
    own = holders.find(table, act, act.answer("character")) if act.answer("character") else None
    sources = [own or access.active(table, act.user), None]
    typed = [act.answer("name").strip()] if access.is_gm(table, act) else []
    found = [name for each in sources for name in stacks.by_name(table, act, each)]
    return [name for name in (*typed, *found) if name]


def _is_a_secret(table: AnyTable, act: Act, name: str) -> bool:
    """More of a secret item is secret too, unless the GM says otherwise."""
    everything = secrecy.readable(table, act, Belongings.of(table).stacks)
    # Once one of that name is in the open, the name tells nothing.
    by_name = {e.name.text: e.origin for e in sorted(everything, key=lambda e: not e.origin.mark)}
    if known := exact(name, by_name):
        return bool(by_name[known].mark)
    secrecy.not_a_slip(name, by_name)
    return False


def _from_nowhere(
    table: AnyTable,
    act: Act,
    receivers: list[Holder],
    name: str,
    count: int,
    notes: str | None,
    gm_notes: str,
    secret: bool,
) -> Entry:
    if gm_notes.strip():
        access.require_gm(table, act, "write a note for the GM alone")
    for each in receivers:
        _require_present(table, act, each)
    stack = Stack(id=0, origin=_origin(act, secret=secret), holder=PARTY, count=0)
    stack.name = _words(act, _name(name))
    stack.notes = _notes(act, notes, gm_notes)
    within(count, "The count", 1, COUNT_LIMIT)
    for each in receivers:
        stacks.put(table, act, each, stack, count)
    headline = f"{holders.get(receivers)} {stacks.logged(stack, count)}"
    return _with_buttons(_entry(act, headline, stack, *receivers), stack, receivers)


def _hand_over(
    table: AnyTable, act: Act, giver: Holder, receivers: list[Holder], stack: Stack, count: int
) -> Entry:
    """Each receiver gets that many."""
    receivers = [each for each in receivers if each is not giver]
    if not receivers:
        raise RuleError("They have it already. Name someone else, or party.")
    is_unseen_here = stack.origin.audience != "table" or not act.may_repeat(stack.origin)
    if None in receivers and is_unseen_here and not access.is_gm(table, act):
        raise RuleError(
            "Everyone sees the stash. To show this, open it, and untick Secret in Edit."
        )
    for each in receivers:
        holders.require_in_reach(table, act, giver, each)
    stacks.take(table, giver, stack, within(count, "The count", 1, COUNT_LIMIT) * len(receivers))
    for each in receivers:
        stacks.put(table, act, each, stack, count)
    what = stacks.logged(stack, count) + (" each" if receivers[1:] else "")
    whom = listed(map(holders.name, receivers))
    headline = f"{giver} gives {what} to {whom}" if giver else f"From the stash: {what}, to {whom}"
    return _with_buttons(_entry(act, headline, stack, giver, *receivers), stack, receivers)


def _part_with(
    table: AnyTable, act: Act, holder: Holder, stack: Stack, count: int, verb: str
) -> Entry:
    stacks.take(table, holder, stack, within(count, "The count", 1, 1000 * COUNT_LIMIT))
    what = stacks.logged(stack, count)
    entry = _entry(
        act, f"{holder} {verb} {what}" if holder else f"Gone from the stash: {what}", stack, holder
    )
    if left := stack.count - count:
        entry.note(f"{left:,} left", secret=False)
    return entry


def _entry(act: Act, headline: str, stack: Stack, *parties: Holder) -> Entry:
    entry = holders.entry_for(headline, *parties)
    entry.keep_as_secret_as(stack.origin)
    if not act.may_repeat(stack.origin):
        entry.audience = "gm"
    return entry


def _with_buttons(entry: Entry, stack: Stack, receivers: list[Holder]) -> Entry:
    if entry.audience != "table" and stack.origin.mark:
        also = "" if receivers == [None] else ", and whoever holds it,"
        entry.notes.append(f"Nobody is told. Only GMs{also} can see it.")
    if None in receivers and entry.audience == "table" and stack.origin.mark:
        entry.notes.append("Players find it in the stash only from here, until /scene reveal.")
    if receivers == [None] and entry.audience == "table":
        entry.buttons.append(Button("Take…", "item.show", (PARTY, stacks.key(stack))))
    elif not (receivers[1:] or holders.is_the_gms(receivers[0])):
        entry.buttons.append(list_button(receivers[0]))
    return entry


def _likely_source(table: AnyTable, act: Act, who: Who | None, receivers: list[Holder]) -> Holder:
    """Their own character. Someone who gives to themselves means to take from the stash."""
    own = holders.source(table, act, who, parting=True)
    return None if who is None and receivers == [own] else own


def _named(table: AnyTable, act: Act, holder: Holder, name: str) -> Stack:
    known = stacks.by_name(table, act, holder)
    try:
        return pick(name, known, f"item of {holder.name}'s" if holder else "item in the stash")
    except RuleError as unknown:
        add = Button("Add an item…", "item.new", (holders.key(holder),))
        buttons = [add, list_button(holder)]
        if holder and exact(name, stacks.by_name(table, act, None)):
            buttons.insert(0, list_button(None))
        raise RuleError(str(unknown), *buttons) from None


def _counted(typed: str, count: int | None) -> tuple[str, int]:
    """`Torch x3` is three torches."""
    if any(split_count(each)[1] is not None for each in split_list(typed)[:-1]):
        raise RuleError(f"{quoted(typed)} looks like a list. Give one kind of item at a time.")
    name, own = split_count(typed.strip())
    if own is None:
        return typed, 1 if count is None else count
    if count not in (None, own):
        raise RuleError(f"{quoted(typed)} has a count of its own. Give the count once.")
    return name, own


def _name(typed: str) -> str:
    name = limited(typed, "An item's name", NAME_LENGTH)
    named(name[:NAME_LIMIT], "An item's name")
    return name


def _require_present(table: AnyTable, act: Act, holder: Holder) -> None:
    """A player reads their own items, so words from a private place could reach an outsider."""
    if not act.private or holder is None or holder.owner in (None, act.user):
        return
    if not (scenes.here(table) and holder.scene == table.selected):
        raise RuleError(
            f"{holder.name} isn't in a scene here, and their player would read that. Bring them "
            "into one, or give it as a secret item in the table's channel."
        )


def _origin(act: Act, *, secret: bool) -> Origin:
    return Origin(secret=True) if secret else act.place_origin()


def _words(act: Act, text: str, *, gms: bool = False) -> Words:
    """They are as private as their stack, and so needn't say where they were written."""
    return Words(origin=Origin(author=act.user, secret=gms), text=text)


def _notes(act: Act, notes: str | None, gm_notes: str) -> list[Words]:
    found = [
        _words(act, limited(notes, "A note", NOTE_LENGTH)),
        _words(act, limited(gm_notes, "A note", NOTE_LENGTH), gms=True),
    ]
    return [each for each in found if each.text]


def take_in(table: AnyTable, act: Act, character: AnyCharacter, carried: Mapping[str, int]) -> None:
    """What they have in another tool's file."""
    for part, (name, count) in enumerate(carried.items()):
        when = When(act.now, groups.part_id(groups.number_of(act.number), part))
        try:
            _from_nowhere(table, replace(act, when=when), [character], name, count, None, "", False)
        except RuleError:
            act.skipped.append(name)
