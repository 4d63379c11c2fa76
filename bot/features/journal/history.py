"""Reading the journal, and taking back its latest change."""

from dataclasses import dataclass

from bot.features.rolling import fairness
from bot.rules import access
from bot.rules.cards import (
    Block,
    Button,
    Card,
    Line,
    Menu,
    Meter,
    Option,
    Quote,
    Section,
    Sum,
    bold,
    moment,
    person,
    section,
)
from bot.rules.entry import Audience, Change, Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.rolls import sealed_buttons
from bot.rules.table import NOBODY, Act, AnyTable
from bot.rules.text import clip, joined, tidy

UNDO_DEPTH = 20
LOG_PAGE = 5
CATCH_UP = 200
_LINES_IN_LOG = 4

UNDO_AGAIN = Button("Undo…", "undo.preview")


@dataclass(frozen=True, slots=True)
class Record:
    """An entry with what the journal knows about it."""

    number: int
    user: int
    name: str
    at: int
    entry: Entry
    drew_dice: bool = False
    undone: bool = False


def audiences(table: AnyTable, act: Act) -> list[Audience]:
    """Whose entries this viewer may read."""
    return ["table", "gm"] if access.is_gm(table, act) else ["table"]


def log_card(table: AnyTable, act: Act, records: list[Record], character: int | None) -> Card:
    """`records` run newest first, and hold one more than a page when there are older ones."""
    shown = records[:LOG_PAGE]
    lines: list[Block] = []
    for record in shown:
        gist = _gist(record.entry, for_gm=access.is_gm(table, act))
        lines += section(f"#{record.number} {record.entry.title}", [*gist, _byline(record)])
    subject = table.character(character).name if character else table.title
    card = Card(f"Log · {subject}", lines or ["Nothing yet."])
    if shown:
        options = [Option(str(each.number), f"#{each.number} {each.entry.title}") for each in shown]
        card.menus = [Menu("entry", "Read one in full", options, "log.entry")]
        card.again = Button("", "log.page", (character or 0, shown[0].number + 1))
    if records[LOG_PAGE:]:
        card.buttons = [Button("Older", "log.page", (character or 0, shown[-1].number))]
    return card


def _gist(entry: Entry, *, for_gm: bool) -> list[Block]:
    """Who did what, in their words, and what came of it. The working is in the full entry."""
    lines: list[Block] = [entry.headline] if entry.outcome else []
    words = entry.speech.text if entry.speech else entry.why
    lines += [Quote(words=clip(tidy(words), 120))] if words else []
    lines += [change.model_copy(update={"meter": None, "detail": ""}) for change in entry.changes]
    rest = entry.notes if entry.outcome else [*entry.lines, *entry.notes]
    lines += [
        each
        for each in (*rest, *(entry.secrets if for_gm else []))
        if each and not isinstance(each, Section | Meter | Sum)
    ]
    return [*lines[:_LINES_IN_LOG], *(["…"] if lines[_LINES_IN_LOG:] else [])]


def catch_up_card(table: AnyTable, act: Act, records: list[Record], since: int) -> Card:
    """What a viewer missed: each count from then to now, and then a line for each event."""
    readable = audiences(table, act)
    entries = [each.entry for each in records if each.entry.audience in readable]
    net: dict[str, Change] = {}
    for change in (change for entry in entries for change in entry.changes):
        net.setdefault(
            change.name, Change(label=change.name, before=change.before, after=0)
        ).after = change.after
    events: list[Block] = [
        [bold(entry.title), " ", clip(_in_brief(entry), 120)]
        for entry in entries
        if not entry.minor
    ]
    lines = section("Changed", [each for each in net.values() if each.before != each.after])
    lines += section("What happened", events)
    cut = records and records[0].number > since + 1
    return Card(
        "While you were away",
        lines or ["Nothing happened."],
        footer=f"The latest {CATCH_UP} moves; /log has the rest." if cut else "",
        again=Button("", "away.since", (since,)),
    )


def _in_brief(entry: Entry) -> str:
    words = entry.speech.text if entry.speech else entry.why
    return joined(entry.headline if entry.outcome else "", words, by=": ")


def record_card(table: AnyTable, act: Act, record: Record | None) -> Card:
    if record is None or record.entry.audience not in audiences(table, act):
        raise RuleError("There is no such entry for you to read. See /log.")
    card = record.entry.card(for_gm=access.is_gm(table, act))
    card.lines += [
        *fairness.promise(record.entry.commitment),
        *section("Logged", [_byline(record)]),
    ]
    card.footer = joined(record.entry.chance, f"#{record.number}")
    card.again = Button("", "log.entry", (record.number,))
    card.buttons = [Button("Log", "log.page", (0, 0))]
    if (sealed := record.entry.sealed) and sealed.readable(
        act.user, is_gm=access.is_gm(table, act)
    ):
        card.buttons += sealed_buttons(record.number)
    return card


def undo_preview(table: AnyTable, act: Act, latest: Record | None) -> Card:
    record = _undoable(table, act, latest)
    lines: list[Block] = [[bold(record.entry.title)], _byline(record)]
    lines += [record.entry.headline] if record.entry.outcome else []
    lines += _reversed(record.entry)
    if record.drew_dice:
        lines.append("The roll stays in the log, and its dice won't come again.")
    buttons = [Button("Undo", "undo", (record.number,), "danger"), Button("Cancel", "cancel")]
    return Card(f"Undo #{record.number}?", lines, buttons, again=UNDO_AGAIN)


def undo(table: AnyTable, act: Act, latest: Record | None, number: int) -> Entry:
    """Authorise taking back the change that was previewed, and describe that."""
    if latest is None or latest.number != number:
        raise RuleError(
            f"#{number} is no longer the latest change, so nothing was undone. Look again.",
            UNDO_AGAIN,
        )
    undone = _undoable(table, act, latest).entry
    entry = Entry(headline=f"Undone: #{number}", buttons=[UNDO_AGAIN], undoable=False)
    if undone.audience == "table":
        entry.lines = [[person(act.user, act.name), " took back:"], undone.title]
        entry.lines += [undone.headline] if undone.outcome else []
        entry.changes, entry.about = _reversed(undone), undone.about
    else:
        entry.lines = [[person(act.user, act.name), " took back a secret change."]]
        entry.secrets = [undone.title, *_reversed(undone)]
    return entry


def _undoable(table: AnyTable, act: Act, latest: Record | None) -> Record:
    if latest is None:
        raise RuleError(f"There is nothing to undo. Only the last {UNDO_DEPTH} changes are kept.")
    if not access.is_gm(table, act):
        ask = f"so only the {game_of(table).gm} can undo it. Ask them."
        if latest.user != act.user or latest.entry.audience != "table":
            raise RuleError(f"The latest change wasn't yours (a plain roll changes nothing), {ask}")
        if latest.drew_dice:
            raise RuleError(f"The latest change rolled dice, {ask}")
        # Otherwise a player could try a move, see what a secret did to it, and take it back.
        if latest.entry.shaped_by_secret:
            raise RuleError(f"Something hidden took part in the latest change, {ask}")
    return latest


def _reversed(entry: Entry) -> list[Change]:
    return [
        Change(label=change.name, before=change.after, after=change.before)
        for change in reversed(entry.changes)
    ]


def _byline(record: Record) -> Line:
    marks = {"undone": record.undone, "secret": record.entry.audience != "table"}
    return [
        (record.name or "Timer") if record.user == NOBODY else person(record.user, record.name),
        " · ",
        moment(record.at),
        "".join(f" · {mark}" for mark, holds in marks.items() if holds),
    ]
