"""Free rolls: at a table or anywhere else, in the open or sealed."""

import re
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import chain
from typing import Literal

from bot.dice import hints, modifiers, odds, rolling
from bot.dice.cup import Handful
from bot.dice.rolling import STRUCK, Result
from bot.dice.tree import DiceError, Expression, Keep, Part, Reroll, span_of
from bot.rules import access, formulas, sheets, turns
from bot.rules.access import Who
from bot.rules.blocks import DICE_DRAWN, Dice, Line, Quote, Span, bold, struck
from bot.rules.cards import Button, Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.formulas import Stats, from_sheet
from bot.rules.game import game_of
from bot.rules.names import exact
from bot.rules.record import Record, Sealed
from bot.rules.secrecy import any_hidden
from bot.rules.stat_blocks import MODIFIER
from bot.rules.table import Act, AnyCharacter, AnyTable
from bot.rules.text import clip, fold, joined, limited, percent, tidy

Secrecy = Literal["self", "gm", "blind"]

_PACKED_LENGTH = 72
"""What a button's id has room for."""

# Sized so that the largest roll, once escaped, is a single page.
_DETAIL_LENGTH = 1000
_READINGS = 4
_NATURAL = " · natural "
_CHANCE_BUDGET = 25_000
"""A card's chance is left off when it would slow the roll. /odds still has it."""


def expression_of(
    text: str, stats: Stats | None = None, macros: Mapping[str, str] | None = None
) -> Expression:
    text = formulas.with_modifiers_joined(text, stats) if stats else text
    try:
        return formulas.read(text, from_sheet(stats or {}), macros or {})
    except RuleError as error:
        bare = (word for word in re.findall(r"(?<![@{\w])\w+", text) if exact(word, stats or {}))
        if stat := next(bare, None):
            is_alone = stat == text.strip() and isinstance(from_sheet(stats or {})(stat), int)
            way = f"To read it from the sheet, write @{stat}."
            if is_alone:
                way = f"{stat} is only a number. Write your dice, and then +@{stat}."
            raise RuleError(f"{error}\n{way}") from None
        raise


def macros_of(table: AnyTable, act: Act) -> dict[str, str]:
    """The table's, and the user's own, which win where both have a name."""
    own = {fold(name) for name in act.macros}
    return {**{n: dice for n, dice in table.macros.items() if fold(n) not in own}, **act.macros}


def read_for(table: AnyTable, act: Act, character: AnyCharacter | None, dice: str) -> Expression:
    stats = game_of(table).stats(table, character) if character else {}
    return expression_of(tidy(dice), stats, macros_of(table, act))


def at_table(
    table: AnyTable,
    act: Act,
    dice: str,
    why: str | None = None,
    secret: Secrecy | None = None,
    who: Who | None = None,
    again_as: int | None = None,
) -> Entry:
    character = roller(table, act, dice, who, again_as)
    macros = macros_of(table, act)
    name = str(character) if character else act.name
    stats = game_of(table).stats(table, character) if character else {}
    if any_hidden(character):
        secret = secret or "gm"
        name = act.name
        character = None
    if secret is None and reads_a_kept_sheet(table, act, character, dice):
        entry = rolled(name, dice, why, act.dice.secret_handful, stats, macros)
        _leave_the_total_alone(entry, name)
    elif secret is None:
        entry = rolled(name, dice, why, act.dice.handful, stats, macros)
        entry.buttons = [Button("Roll again", "roll.logged", (act.number,), spare=True)]
    else:
        sealed = Sealed(
            secrecy=secret,
            roller=act.user,
            entry=rolled(name, dice, why, act.dice.secret_handful, stats, macros).record(),
        )
        entry = stub(name, secret, game_of(table).gm, act.number)
        entry.sealed = sealed
        if sealed.readable(act.user, is_gm=access.is_gm(table, act)):
            entry.aside = sealed_card(sealed.entry)
    if character:
        entry.about = [character.id]
        entry.portrait = character.portrait
        # A free roll is never refused, and where it can be the game's own action it is marked.
        if game_of(table).out_of_turn == "mark":
            entry.notes += turns.begin_action(table, act, character)
        if (seat := turns.acting_now(table)) and seat is turns.turn_seat(table, character):
            entry.buttons.append(turns.done_button(table, seat))
    return entry


def roller(
    table: AnyTable, act: Act, dice: str, who: Who | None = None, again_as: int | None = None
) -> AnyCharacter | None:
    if who is not None:
        return access.acting(table, act, who)
    # Anyone may tap Roll again, so its character counts only for their own player.
    for character in access.visible(table, act):
        if character.id == again_as and access.plays(table, act, character):
            return character
    # A GM rolls in their own name, unless the roll needs a sheet.
    if access.is_gm(table, act) and _needs_a_sheet(dice, macros_of(table, act)):
        return access.acting(table, act)
    return access.active(table, act.user)


def reads_a_kept_sheet(
    table: AnyTable, act: Act, character: AnyCharacter | None, dice: str
) -> bool:
    """Then players get its total alone, and its dice stay out of the table's stream."""
    if character is None or not sheets.is_kept(table, character):
        return False
    return _needs_a_sheet(dice, macros_of(table, act))


def _leave_the_total_alone(entry: Entry, name: str) -> None:
    """The faces, the chance and a natural 20 would each give away what was added."""
    total = entry.outcome.partition(_NATURAL)[0]
    tone = entry.tone if entry.chance else "plain"
    why = entry.why
    entry.audience = "gm"
    entry.make_public(f"{name} rolls")
    entry.outcome = total
    entry.tone = tone
    entry.why = why
    entry.expression = ""
    entry.macros = {}


def _needs_a_sheet(dice: str, macros: Mapping[str, str]) -> bool:
    asked: list[str] = []
    with suppress(RuleError):
        formulas.read(tidy(dice), formulas.noting(asked), macros)
    return bool(asked)


def results_of(dice: str | Expression, handful: Handful) -> list[Result]:
    try:
        return rolling.roll(expression_of(dice) if isinstance(dice, str) else dice, handful)
    except DiceError as error:
        raise RuleError(str(error)) from None


def chance_of(expression: Expression) -> Fraction | None:
    """That one roll meets its target. None if it has none, or that would be slow to work out."""
    return _chance(expression.parts[0], _CHANCE_BUDGET)


def rolled(
    name: str,
    dice: str,
    why: str | None,
    handful: Handful,
    stats: Stats | None = None,
    macros: Mapping[str, str] | None = None,
) -> Entry:
    dice = tidy(dice)
    why = limited(why, "why")
    expression = expression_of(dice, stats, macros)
    results = results_of(expression, handful)
    single = results[0] if len(results) == 1 else None
    entry = Entry(headline=f"{name} rolls {clip(dice, 100)}", why=why, expression=dice)
    entry.macros = {n: body for n, body in (macros or {}).items() if fold(n) in expression.macros}
    entry.outcome = clip(", ".join(str(result.total) for result in results), 200)
    room = _DETAIL_LENGTH // len(results)
    entry.lines = [_detail(single, room)] if single else [_line(each, room) for each in results]
    # The label of a repeat is said once.
    labels = [part.label for part in expression.parts if single or part.repeats > 1]
    if words := joined(*labels, expression.note):
        entry.lines.insert(0, Quote(words=words))
    entry.dice = _pictured(results)
    if single and single.part.target:
        word, entry.tone = ("Success", "good") if _hits(single) else ("Failure", "bad")
        entry.outcome = f"{word} · {single.total}"
    if single and (natural := _natural(single)):
        entry.outcome += f"{_NATURAL}{natural}"
        if not single.part.target:
            entry.tone = "great" if natural == 20 else "bad"
    for part in (part for part in expression.parts if part.target):
        assert part.target is not None
        needed = f"Needed {span_of(*part.target)}"
        chance = _chance(part, _CHANCE_BUDGET // len(expression.parts))
        if chance is not None and len(expression.parts) == 1:
            entry.had(chance)
        elif chance is not None:
            needed += f" · had {percent(chance, article=True)} chance"
        entry.lines.append(needed)
    entry.lines += readings(expression)
    for score in scores_in(expression, stats or {}):
        entry.lines.append(f"Read as: {score} is the score. Its modifier is @{{{score}{MODIFIER}}}")
    for label in dict.fromkeys(part.label for part in expression.parts):
        if exact(label, macros or {}) or (label[:1] == "@" and exact(label[1:], stats or {})):
            entry.lines.append(f"Read as: {label} is only a label. To add it, put + before it")
    # Away from a table nothing is stored, so the button itself holds as much as it can.
    packs = [_pack(dice, reason, *chain(*entry.macros.items())) for reason in (why, "")]
    fitting = [each for each in packs if len(each) <= _PACKED_LENGTH]
    entry.buttons = [Button("Roll again", "roll.packed", (each,)) for each in fitting[:1]]
    return entry


def scores_in(expression: Expression, stats: Stats) -> list[str]:
    """Those that it adds whole, where their modifiers may have been meant."""
    return formulas.scores_added(" ".join(each.text for each in expression.parts), stats)


def _pack(*lines: str) -> str:
    # The letter keeps it from being read as a number.
    return "r" + urlsafe_b64encode("\n".join(lines).encode()).decode().rstrip("=")


def unpack(packed: str) -> tuple[str, str, dict[str, str]]:
    """The dice, the reason, and the macros that the dice name."""
    dice, why, *macros = urlsafe_b64decode(packed[1:] + "==").decode().split("\n")
    return dice, why, dict(zip(macros[::2], macros[1::2], strict=True))


def from_footer(footer: str) -> tuple[str, str | None]:
    """For the Roll again buttons of the first release, whose cards held the roll there."""
    dice, *rest = footer.split("\n")
    return dice, next((line[2:] for line in rest if line.startswith("# ")), None)


def readings(expression: Expression) -> list[str]:
    """How each modifier was taken, since rollers differ."""
    words = _first_few(map(modifiers.in_words, expression.pools), _READINGS)
    words += hints.other_readings(expression)
    return [clip(f"Read as: {each}", 150) for each in _first_few(words, _READINGS + 2)]


def _first_few(words: Iterable[str], most: int) -> list[str]:
    return list(dict.fromkeys(filter(None, words)))[:most]


def stub(name: str, secrecy: Secrecy, gm: str, key: int) -> Entry:
    readers = {"self": f"Only {name}", "gm": f"Only {name} and the {gm}", "blind": f"Only the {gm}"}
    return Entry(
        headline=f"{name} rolls in secret",
        lines=[f"{readers[secrecy]} can view it."],
        buttons=sealed_buttons(key),
    )


def sealed_buttons(key: int) -> list[Button]:
    return [Button("View", "roll.view", (key,)), Button("Reveal", "roll.reveal", (key,))]


def sealed_card(record: Record) -> Card:
    return replace(record.card(), footer=joined("A secret roll", record.chance))


def unseal(table: AnyTable, act: Act, stored: Record | None) -> Record:
    """The secret roll behind an entry, for someone who may read it."""
    if stored is None or stored.sealed is None:
        raise RuleError("That secret roll is no longer kept.")
    if not stored.sealed.readable(act.user, is_gm=access.is_gm(table, act)):
        raise RuleError("That roll is kept from you. Ask whoever can view it to tap Reveal.")
    return stored.sealed.entry.model_copy(update={"about": stored.about}, deep=True)


def revealed(record: Record) -> Entry:
    entry = Entry.of(record)
    entry.notes.append("Rolled in secret, and now revealed.")
    return entry


def _hits(result: Result) -> bool:
    return result.part.target is not None and span_of(*result.part.target).holds(result.total)


def _natural(result: Result) -> int | None:
    """A 20 or a 1 on the one d20 that counts."""
    kept = [
        face
        for dice, sides, faces, dropped in result.thrown
        if sides == 20
        and dice.success is None
        and all(isinstance(m, Keep | Reroll) for m in dice.modifiers)
        for place, face in enumerate(faces)
        if place not in dropped
    ]
    return kept[0] if kept in ([1], [20]) else None


def _pictured(results: list[Result]) -> list[Dice]:
    handfuls = list[Dice]()
    room = DICE_DRAWN
    for dice, sides, faces, dropped in (each for result in results for each in result.thrown):
        counts = [
            place not in dropped and (dice.success is None or dice.score(face) > 0)
            for place, face in enumerate(faces[:room])
        ]
        if counts:
            handfuls.append(Dice.of(sides, faces[:room], counts, signed=dice.fudge))
        if handfuls:
            handfuls[-1].more += len(faces) - len(counts)
        room -= len(counts)
    return handfuls


@lru_cache(maxsize=1024)
def _chance(part: Part, budget: int) -> Fraction | None:
    found = odds.exact(part.node, budget)
    return found.chance(span_of(*part.target)) if found and part.target else None


def _line(result: Result, room: int) -> Line:
    verdict = (
        "" if result.part.target is None else " ✅ Success" if _hits(result) else " ❌ Failure"
    )
    verdict += f" natural {natural}" if (natural := _natural(result)) else ""
    label = f" {result.part.label}" if result.part.label and result.part.repeats == 1 else ""
    return [bold(str(result.total)), f"{verdict}{label} · ", *_detail(result, room)]


def _detail(result: Result, room: int) -> list[str | Span]:
    # If they can't all be listed, a few say as much as a screenful.
    pieces = clip(result.detail, room if len(result.detail) <= room else room // 5).split(STRUCK)
    return [struck(piece) if index % 2 else piece for index, piece in enumerate(pieces) if piece]
