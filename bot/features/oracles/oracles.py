"""Random tables: keeping them, and rolling on them."""

import re
from dataclasses import replace
from itertools import pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.dice.cup import Handful
from bot.rules import access, mentions, rolls, secrecy
from bot.rules.blocks import Block, Dice, bold, section
from bot.rules.cards import Button, Card, Form, Menu, Question, save_to_library
from bot.rules.entry import Entry
from bot.rules.errors import RuleError, stale
from bot.rules.model import NAME_LIMIT, Model, Name
from bot.rules.names import misspelt
from bot.rules.record import Audience
from bot.rules.references import Amount
from bot.rules.speech import INLINE
from bot.rules.table import Act, AnyTable, Viewer
from bot.rules.text import bracketed, clip, counted, fold, joined, listed

ROW_LIMIT = 10_000
ROW_LENGTH = 3000
DEPTH = 5
ROLLS_WITHIN = 20
D66 = "d66"
LIST = Button("Random tables", "oracle.list")

_DICE = re.compile(r"([1-9])d([1-9][0-9]{0,4})")
_RESULT_LENGTH = 3500
_CALL = re.compile(r"\[\[([^\[\]\"]{1,64})\]\]")
_LOADED_SIZE = 4 * 2**20


class Oracle(Model):
    dice: str = Field(pattern=r"^(d66|[1-9]d[1-9][0-9]{0,4}(\+[1-9]d[1-9][0-9]{0,4})?(-1)?)$")
    rows: list[tuple[Amount, Amount, Annotated[str, Field(max_length=ROW_LENGTH)]]] = Field(
        min_length=1, max_length=ROW_LIMIT
    )
    """The lowest roll, the highest, and the result, in order."""

    @model_validator(mode="after")
    def _every_roll_has_one_row(self) -> Self:
        low, high = reach(self.dice)
        steps = all(following(self.dice, a[1]) == b[0] for a, b in pairwise(self.rows))
        if not steps or (self.rows[0][0], self.rows[-1][1]) != (low, high):
            raise ValueError("its rows don't cover its dice")
        return self

    def roll(self, handful: Handful) -> tuple[int, list[Dice], str]:
        thrown = (
            [(6, 2)]
            if self.dice == D66
            else [(int(s), int(n)) for n, s in _DICE.findall(self.dice)]
        )
        dice = [Dice.of(sides, handful(sides, many)) for sides, many in thrown]
        faces = [face for each in dice for face in each.faces]
        total = (
            10 * faces[0] + faces[1] if self.dice == D66 else sum(faces) - self.dice.endswith("-1")
        )
        return total, dice, next(text for low, high, text in self.rows if low <= total <= high)


class Found(Model):
    """One as it was read from a file or from typing."""

    name: Name
    oracle: Oracle
    remarks: list[str] = Field(default_factory=list)


class Reading(Model):
    found: list[Found]
    faults: list[str] = Field(default_factory=list)
    """Of those in a file of many that can't be used."""
    secret: bool | None = None
    """If that isn't said, one that is replaced stays as it was, and a GM's new one is secret."""


def reach(dice: str) -> tuple[int, int]:
    if dice == D66:
        return 11, 66
    thrown = [(int(n), int(s)) for n, s in _DICE.findall(dice)]
    less = dice.endswith("-1")
    return sum(n for n, _sides in thrown) - less, sum(n * sides for n, sides in thrown) - less


def following(dice: str, roll: int) -> int:
    return roll + 5 if dice == D66 and roll % 10 == 6 else roll + 1


def usable(table: AnyTable, act: Act, shelf: Shelf, audience: Audience) -> dict[str, Page]:
    """Those that a result for this audience may call on, by folded name."""
    return {
        fold(page.title): page
        for page in pages.by_title(table, act, shelf, "oracle").values()
        if act.may_repeat(page.origin) and page.origin.audience in ("table", audience)
    }


def needed(table: AnyTable, act: Act, shelf: Shelf, which: str | int) -> list[Page]:
    """The one to roll on, and those that the loaded ones call on, up to a bounded size."""
    page = pages.find(table, act, shelf, "oracle", which)
    known = usable(table, act, shelf, page.origin.audience)
    found = [page]
    names = {fold(name) for body in shelf.bodies.values() for name in _CALL.findall(body)}
    room = _LOADED_SIZE - sum(map(len, shelf.bodies.values()))
    for other in (known[name] for name in sorted(names & known.keys())):
        if other.id not in shelf.bodies and other.size <= room:
            found.append(other)
            room -= other.size
    return found


def roll(table: AnyTable, act: Act, shelf: Shelf, which: str | int) -> Entry:
    page = pages.find(table, act, shelf, "oracle", which)
    secrecy.require_repeatable(act, page.origin)
    known = usable(table, act, shelf, page.origin.audience)
    public = page.origin.audience == "table"
    handful = act.dice.handful if public else act.dice.secret_handful
    working: list[Block] = []
    parsed: dict[int, Oracle] = {}
    unknown: list[str] = []

    def result(page: Page, depth: int) -> tuple[int, list[Dice], str]:
        if page.id not in parsed:
            parsed[page.id] = Oracle.model_validate_json(shelf.bodies[page.id])
        total, dice, text = parsed[page.id].roll(handful)
        working.append(f"{page}: {total} on {parsed[page.id].dice}")
        # Dice and calls on other tables lie between the row's own words.
        pieces = [
            inner(piece, depth) if place % 2 else page.origin.quoting(piece)
            for place, piece in enumerate(INLINE.split(text))
            if piece or place % 2
        ]
        return total, dice, clip("".join(pieces), _RESULT_LENGTH)

    def inner(typed: str, depth: int) -> str:
        other = known.get(fold(typed))
        if len(working) > ROLLS_WITHIN or (
            other and (depth >= DEPTH or other.id not in shelf.bodies)
        ):
            return f"[{typed}: not rolled]"
        if other:
            return result(other, depth + 1)[2]
        try:
            expression = rolls.expression_of(typed, macros=table.macros)
            totals = ", ".join(str(each.total) for each in rolls.results_of(expression, handful))
        except RuleError:
            unknown.append(clip(typed, NAME_LIMIT))
            return f"[{typed}]"
        working.append(clip(f"{typed}: {totals}", 80))
        return totals

    total, dice, text = result(page, 0)
    entry = Entry(headline=f"{act.name} rolls on {page}", outcome=str(total), dice=dice)
    entry.lines = [[bold(text)] if len(mentions.plain(text)) <= NAME_LIMIT else text]
    entry.lines += section("Rolled", working if working[1:] else [])
    if unknown:
        kind = "a random table that everyone can see" if public else "a random table"
        entry.notes.append(f"Neither dice nor {kind}: {listed(unknown)}.")
    entry.audience = page.origin.audience
    entry.buttons.append(Button("Roll again", "oracle.roll", (page.id,)))
    return entry


def add(table: AnyTable, act: Act, shelf: Shelf, reading: Reading) -> Entry:
    """One with the same name is replaced."""
    access.require_member(table, act, "add random tables")
    if reading.secret:
        access.require_gm(table, act, "keep a random table secret")
    entry = Entry(
        headline=f"Random tables added: {len(reading.found)}", minor=True, preparation=True
    )
    earlier = _replaceable(table, act, shelf)
    for place, found in enumerate(reading.found):
        old = earlier.get(fold(found.name))
        secret = reading.secret
        if secret is None:
            secret = old.origin.audience != "table" if old else access.is_gm(table, act)
        page = Page(
            pages.new_id(act.number, place), "oracle", found.name, act.origin(secret=secret)
        )
        if old:
            pages.require_author(table, act, old, "replace")
            page = replace(page, id=old.id)
        shelf.write(entry, page, found.oracle.model_dump_json())
    first = reading.found[0]
    page = shelf.written[0][0]
    if reading.found[1:]:
        entry.lines.append(listed(each.name for each in reading.found))
        entry.buttons.append(LIST)
    else:
        verb = "replaced" if fold(first.name) in earlier else "added"
        entry.headline = f"Random table {verb}: {first.name}"
        entry.lines.append(_summary(first.oracle))
        entry.buttons.append(Button("Roll", "oracle.roll", (page.id,), "main"))
        entry.buttons.append(Button("Rows", "oracle.show", (page.id,)))
    if reading.secret is None and entry.audience != "table":
        entry.notes.append(pages.KEPT_UNASKED)
        entry.buttons.append(_show_button(page, len(reading.found)))
    return entry


def brought_together(table: AnyTable, act: Act, shelf: Shelf, which: int, count: int) -> list[Page]:
    """The secret ones among the `count` that one move brought in, of which that was the first."""
    first = pages.find(table, act, shelf, "oracle", which)
    found = pages.by_title(table, act, shelf, "oracle").values()
    together = [each for each in found if each.version == first.version] if count > 1 else [first]
    return [each for each in together if each.origin.audience != "table"]


def reveal(table: AnyTable, act: Act, shelf: Shelf, which: int, count: int) -> Entry:
    access.require_gm(table, act, "reveal a random table")
    found = brought_together(table, act, shelf, which, count)
    if not found:
        raise stale("The players can see that already.")
    entry = Entry(headline=f"Now open to all: {listed(map(str, found))}", minor=True)
    for page in found:
        secrecy.require_repeatable(act, page.origin)
        shelf.write(entry, replace(page, origin=page.origin.revealed()), shelf.bodies[page.id])
    entry.buttons.append(LIST)
    return entry


def _show_button(page: Page, count: int = 1) -> Button:
    return Button("Show the players", "oracle.reveal", (page.id, count))


def preview(table: AnyTable, act: Viewer, shelf: Shelf, reading: Reading, key: int) -> Card:
    add(table, act, replace(shelf, written=[]), reading)  # Refuses now what would be refused then.
    earlier = _replaceable(table, act, shelf)
    first = reading.found[0]
    lines: list[Block] = []
    if reading.found[1:]:
        lines += section("Skipped", [clip(each, 300) for each in reading.faults[:20]])
        lines += section("Read", [f"{f.name}: {_summary(f.oracle)}" for f in reading.found[:15]])
        if reading.found[15:]:
            lines.append(f"and {len(reading.found) - 15} more")
        remarks = [f"{each.name}: {remark}" for each in reading.found for remark in each.remarks]
        more = [f"and {len(remarks) - 10} more"] if remarks[10:] else []
        lines += section("To check", remarks[:10] + more)
    else:
        rows = first.oracle.rows
        shown = [*rows[:3], *rows[3:][-2:]]
        lines += [_summary(first.oracle), *first.remarks, *reading.faults[:5]]
        lines += section(
            "First and last rows" if rows[5:] else "Rows", [clip(_row(r), 150) for r in shown]
        )
    if replaced := [each.name for each in reading.found if fold(each.name) in earlier]:
        lines.insert(0, f"⚠ Replaces {listed(replaced)}, and all of its rows.")
    elif meant := misspelt(first.name, pages.by_title(table, act, shelf, "oracle")):
        lines.insert(0, f"⚠ Did you mean {meant}? This adds another beside it.")
    title = counted(len(reading.found), "random table") if reading.found[1:] else first.name
    buttons = [Button("Add", "oracle.import", (key,), "main"), Button("Cancel", "cancel")]
    return Card(f"Add {title}?", lines, buttons, footer="Nothing has changed yet.")


def remove(table: AnyTable, act: Act, shelf: Shelf, which: str | int) -> Entry:
    page = pages.find(table, act, shelf, "oracle", which)
    pages.require_author(table, act, page, "remove")
    page = replace(page, origin=secrecy.for_removing(table, act, page.origin))
    entry = Entry(headline=f"Random table removed: {page}", minor=True, preparation=True)
    shelf.write(entry, page, None)
    return entry


def form(table: AnyTable, act: Viewer, name: str = "", secret: bool | None = None) -> Form:
    example = "1-3 Rain\n4-5 Fog\n6 [[1d4]] crows"
    questions = [
        Question("name", "Name", NAME_LIMIT, "Weather", name, required=True),
        Question("rows", "One result a line, with or without ranges", 4000, example, long=True),
        Question("file", "Or a text, CSV, .xlsx, Markdown or JSON file", 1, kind="files"),
    ]
    if access.is_gm(table, act):
        questions.append(pages.secrecy_question(secret is not False))
    return Form("A new random table", questions, "oracle.added")


def list_card(table: AnyTable, act: Viewer, shelf: Shelf) -> Card:
    found = pages.by_title(table, act, shelf, "oracle")
    lines: list[Block] = [bracketed(name, found[name].origin.mark) for name in sorted(found)]
    buttons = [Button("New table…", "oracle.form", style="main")] if act.user in table.names else []
    menus = [
        Menu("oracle", "Roll on…", pages.options(found), "oracle.roll"),
        Menu("read", "Read the rows of…", pages.options(found), "oracle.show"),
    ]
    empty: list[Block] = ["None yet. Type one in, or bring a file."]
    return Card("Random tables", lines or empty, buttons, menus, again=replace(LIST, label=""))


def card(table: AnyTable, act: Viewer, shelf: Shelf, which: int) -> Card:
    page = pages.find(table, act, shelf, "oracle", which)
    oracle = Oracle.model_validate_json(shelf.bodies[page.id])
    lines: list[Block] = [clip(_row(each), 200) for each in oracle.rows[:200]]
    if oracle.rows[200:]:
        lines.append(f"and {len(oracle.rows) - 200:,} more")
    buttons = [Button("Roll", "oracle.roll", (page.id,), "main"), LIST]
    if page.origin.audience != "table":
        buttons.append(_show_button(page))
    if page.origin.author == act.user or access.is_gm(table, act):
        buttons.append(save_to_library("oracle", page.id))
        buttons.append(Button("Remove", "oracle.remove", (page.id,), "danger"))
    footer = joined(_summary(oracle), page.origin.mark)
    return Card(
        page.title, lines, buttons, footer=footer, again=Button("", "oracle.show", (page.id,))
    )


def _replaceable(table: AnyTable, act: Act, shelf: Shelf) -> dict[str, Page]:
    known = usable(table, act, shelf, "gm")
    return {name: page for name, page in known.items() if page.origin.shares_place(act.origin())}


def _summary(oracle: Oracle) -> str:
    return f"{counted(len(oracle.rows), 'row')}, rolled with {oracle.dice}"


def _row(row: tuple[int, int, str]) -> str:
    low, high, text = row
    return f"{low}: {text}" if low == high else f"{low}–{high}: {text}"
