"""Numbered copies that go together, and one move made for several characters."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import count

from bot.rules import mentions, secrecy
from bot.rules.blocks import DICE_DRAWN, Remark
from bot.rules.cards import Button
from bot.rules.entry import Entry
from bot.rules.errors import NoChange, RuleError
from bot.rules.situation import When
from bot.rules.table import Act, AnyCharacter, AnyTable, Seat
from bot.rules.text import joined, listed

_HARM_BUTTONS = 2
_HARM_SEVERAL = Button("Harm…", "kit.form", ("harm",), spare=True)
_PARTS = 64
_FIRST_PART = 2**30


def part_id(number: int, part: int) -> int:
    """An id for one of several things that a move makes. No journal number is ever as high."""
    return _FIRST_PART + number * _PARTS + part


def number_of(made: int) -> int:
    """The journal number of the move that gave out an id."""
    return made if made < _FIRST_PART else (made - _FIRST_PART) // _PARTS


def unused_id(table: AnyTable, act: Act) -> int:
    """For one of several characters that a move makes."""
    taken = {each.id for each in table.characters}
    number = number_of(act.number)
    return next(made for part in count() if (made := part_id(number, part)) not in taken)


def stem(character: AnyCharacter) -> str:
    """Goblin, for Goblin 3."""
    words, _space, number = character.name.rpartition(" ")
    return words if character.group and words and number.isdecimal() else character.name


def is_only_a_model(table: AnyTable, character: AnyCharacter) -> bool:
    """Mobs have been copied from them. They come into a fight or onto a map only by name."""
    has_mobs = any(each.temporary and each.group == character.id for each in table.characters)
    return character.owner is None and has_mobs


def together(characters: Iterable[AnyCharacter]) -> list[list[AnyCharacter]]:
    found: dict[tuple[int, bool], list[AnyCharacter]] = {}
    for each in characters:
        found.setdefault(_band(each), []).append(each)
    return list(found.values())


def _band(character: AnyCharacter) -> tuple[int, bool]:
    """Copies go together, but those whom players know of go apart from the rest."""
    return character.group or -character.id, secrecy.any_hidden(character)


def label(members: Sequence[AnyCharacter]) -> str:
    if members[1:]:
        return f"{mentions.of(members[0].id, stem(members[0]))} ×{len(members)}"
    return str(members[0])


def names(characters: Iterable[AnyCharacter], most: int = 8) -> str:
    return listed(map(label, together(characters)), most=most)


def seats(table: AnyTable, seat: Seat) -> list[Seat]:
    """All the seats that share this one's turn, itself included."""
    character = table.character(seat.character)
    if character.group is None or table.encounter is None:
        return [seat]
    mates = {each.id for each in table.characters if _band(each) == _band(character)}
    return [
        each
        for each in table.encounter.seats
        if each is seat or (each.present and each.character in mates and each.side == seat.side)
    ]


def for_each(
    act: Act,
    characters: Sequence[AnyCharacter],
    move: Callable[[Act, AnyCharacter], Entry],
    headline: str,
) -> Entry:
    """One entry for all. `headline` has {} where their names go."""
    if not characters:
        raise RuleError("That names nobody here. Give characters, with commas between them.")
    if not characters[1:]:
        return move(act, characters[0])
    done: list[tuple[AnyCharacter, Entry]] = []
    passed: list[tuple[AnyCharacter, NoChange]] = []
    for part, character in enumerate(characters):
        when = When(act.now, part_id(act.number, part))
        try:
            done.append((character, move(replace(act, when=when), character)))
        except NoChange as nothing:
            passed.append((character, nothing))
    if not done:
        raise RuleError(f"That changes nothing for any of them. {passed[0][1]}")
    entry = merged(done, headline)
    skipped = [each for each, _why in passed]
    seen = secrecy.in_the_open(skipped)
    # The hidden are on a line of their own, which only GMs will get.
    for group in (seen, [each for each in skipped if each not in seen]):
        if group:
            entry.notes.append(f"No change: {listed(group)}.")
    return entry


def merged(done: Sequence[tuple[AnyCharacter, Entry]], headline: str) -> Entry:
    public = [(character, each) for character, each in done if each.audience == "table"]
    shown = public or done
    entry = Entry(headline=headline.replace("{}", names((c for c, _each in shown), most=4)))
    entry.audience = "table" if public else "gm"
    entry.preparation = all(each.preparation for _character, each in done)
    for _character, each in done:
        if public and each.audience != "table":
            entry.secrets += [each.title, *each.body(for_gm=False), *each.secrets]
    doings: list[str] = []
    for character, each in shown:
        if each.outcome or each.summary:
            doing = (
                each.headline.removeprefix(str(character)).removeprefix(character.name).strip(" ·")
            )
            parts = ", ".join(map(str, each.parts))
            said = [joined(each.outcome, doing), joined(each.summary, parts, by=": ")]
            entry.notes += [Remark(subject=str(character), text=t, cause=True) for t in said if t]
        elif mentions.plain(each.headline).startswith(f"{character.name} · "):
            doings.append(each.headline)
            # Under each one's name, or two who rolled the same would show as one.
            each.notes = [
                Remark(subject=str(character), text=n, cause=True) if isinstance(n, str) else n
                for n in each.notes
            ]
        _add(entry, each)
    entry.lines[:0] = doings
    entry.buttons = harm_buttons([button for _character, each in shown for button in each.buttons])
    return entry


def harm_buttons(buttons: Sequence[Button]) -> list[Button]:
    """Those that deal damage, once each. If they wouldn't fit, the GM's form for several."""
    hit = {b.args: b for b in buttons if b.action == "harm.ask"}
    if len(hit) > _HARM_BUTTONS or _HARM_SEVERAL in buttons:
        return [_HARM_SEVERAL]
    return list(hit.values())


def _add(entry: Entry, part: Entry) -> None:
    entry.why = entry.why or part.why
    entry.add_milestone(part.milestone)
    entry.lines += [line for line in part.lines if line not in entry.lines and not part.outcome]
    entry.notes += [n for n in part.notes if isinstance(n, Remark) or n not in entry.notes]
    for change in part.changes:
        entry.add_change(change)
    if sum(len(each.faces) for each in (*entry.dice, *part.dice)) <= DICE_DRAWN:
        entry.dice += part.dice
    entry.secrets += part.secrets
    entry.about += [each for each in part.about if each not in entry.about]
    entry.pings += part.pings
    entry.asked += part.asked
    entry.events += part.events
    entry.earned |= part.earned
    entry.shaped_by_secret |= part.shaped_by_secret
