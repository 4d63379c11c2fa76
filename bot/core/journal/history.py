"""The log's cards. Their lines come through the door, so they show all that they are given."""

from dataclasses import dataclass

from bot.core import fairness
from bot.core.journal import markup
from bot.rules import access
from bot.rules.blocks import (
    Block,
    Change,
    Line,
    Meter,
    Quote,
    Section,
    Span,
    Sum,
    bold,
    link,
    moment,
    person,
    section,
)
from bot.rules.cards import Button, Card, Menu, Option
from bot.rules.errors import RuleError
from bot.rules.record import Record
from bot.rules.rolls import sealed_buttons
from bot.rules.situation import NOBODY
from bot.rules.table import Act, AnyTable, Viewer
from bot.rules.text import clip, counted, joined, those_true

LOG_PAGE = 5
CATCH_UP = 200
EVENTS_CAUGHT_UP = 5
_LINES_IN_LOG = 4
_CHANGES_CAUGHT_UP = 4
_NEWS_CAUGHT_UP = 4
_FEWEST_EVENTS = 2


@dataclass(frozen=True, slots=True)
class Logged:
    """A line of the journal: a record, with who made it and when."""

    number: int
    user: int
    name: str
    at: int
    record: Record
    drew_dice: bool = False
    undone: bool = False
    private_to: int | None = None
    message: tuple[int, int] | None = None
    """A post's channel and message, where the reader needs them."""
    imported: bool = False


def log_card(table: AnyTable, records: list[Logged], character: int | None) -> Card:
    """`records` run newest first, and hold one more than a page when there are older ones."""
    shown = records[:LOG_PAGE]
    lines: list[Block] = []
    for logged in shown:
        gist = _gist(table, logged.record)
        lines += section(f"#{logged.number} {logged.record.title}", [*gist, byline(logged)])
    subject = table.character(character).name if character else table.title
    card = Card(f"Log · {subject}", lines or ["Nothing yet."])
    if shown:
        options = [
            Option(str(each.number), f"#{each.number} {each.record.title}") for each in shown
        ]
        card.menus = [Menu("entry", "Read one in full", options, "log.entry")]
        card.again = Button("", "log.page", (character or 0, shown[0].number + 1))
    if records[LOG_PAGE:]:
        card.buttons = [Button("Older", "log.page", (character or 0, shown[-1].number))]
    return card


def _gist(table: AnyTable, entry: Record) -> list[Block]:
    """Who did what, in their words, and what came of it. The working is in the full entry."""
    lines: list[Block] = [entry.headline] if entry.outcome else []
    if words := _words(table, entry):
        lines.append(Quote(words=words))
    lines += [change.model_copy(update={"meter": None, "detail": ""}) for change in entry.changes]
    rest = entry.notes if entry.outcome else [*entry.lines, *entry.notes]
    lines += [
        each
        for each in (*rest, *entry.secrets)
        if each and not isinstance(each, Section | Meter | Sum)
    ]
    return [*lines[:_LINES_IN_LOG], *(["…"] if lines[_LINES_IN_LOG:] else [])]


def catch_up_card(table: AnyTable, act: Viewer, seen: list[Logged], since: int, most: int) -> Card:
    """On one screen: what has changed for their own characters, and the latest events."""
    # What was done and undone meanwhile came to nothing.
    undoings = {undo_headline(each.number) for each in seen if each.undone}
    seen = [each for each in seen if not each.undone and each.record.headline not in undoings]
    own = {each.name for each in table.characters if access.plays(table, act, each)}
    net: dict[str, Change] = {}
    for change in (change for each in seen for change in each.record.changes):
        if change.subject in own:
            first = Change(label=change.name, before=change.before, after=0)
            net.setdefault(change.name, first).after = change.after
    moved = [each for each in net.values() if each.before != each.after]
    own_ids = {each.id for each in table.characters if each.name in own}
    news = [each for each in seen if _is_news_for(own_ids, each)][-_NEWS_CAUGHT_UP:]
    events = [each for each in seen if not each.record.minor and each not in news]
    most = max(_FEWEST_EVENTS, most - len(news))
    posts = [each for each in events if each.record.speech][1 - most :]
    moves = [each for each in events if not each.record.speech][len(posts) - most :]
    shown = sorted([*posts, *moves], key=lambda each: each.number)
    latest: list[Block] = [_event(table, act, each) for each in shown]
    theirs: list[Block] = [*moved[-_CHANGES_CAUGHT_UP:], *(each.record.headline for each in news)]
    lines = section("For you", theirs) + section("Latest", latest)
    card = Card("While you were away", lines or section("Latest", ["Nothing happened."]))
    card.again = Button("", "away.since", (since,))
    if earlier := len(events) - len(latest):
        is_cut = act.number - 1 - since > CATCH_UP
        card.footer = f"{'Over ' if is_cut else ''}{counted(earlier, 'more event')} in the log"
        card.buttons.append(Button("Log", "log.page", (0, 0)))
    return card


def undo_headline(number: int) -> str:
    return f"Undone: #{number}"


def _is_news_for(characters: set[int], logged: Logged) -> bool:
    """Whether it befell one of them and its headline says it all, as with an item or coin."""
    record = logged.record
    if record.minor or record.is_story or record.changes or record.lines:
        return False
    return not characters.isdisjoint(record.about)


def _event(table: AnyTable, act: Act, logged: Logged) -> Line:
    line: list[str | Span] = [
        bold(logged.record.title),
        " (imported) " if logged.imported else " ",
        clip(_in_brief(table, logged.record), 60),
    ]
    return [*line, " ", link(act.where.guild, *logged.message)] if logged.message else line


def _in_brief(table: AnyTable, entry: Record) -> str:
    what = entry.milestone.replace("\n", " ") or (entry.headline if entry.outcome else "")
    return joined(what, _words(table, entry), by=": ")


def _words(table: AnyTable, entry: Record) -> str:
    return markup.gist(entry.speech, 120, table.names) if entry.speech else clip(entry.why, 120)


def record_card(act: Viewer, logged: Logged | None) -> Card:
    if logged is None:
        raise RuleError("There is no such entry for you to read. See /log.")
    card = logged.record.card(for_gm=True)
    card.lines += [
        *fairness.promise(logged.record.commitment),
        *section("Logged", [byline(logged)]),
    ]
    card.footer = joined(logged.record.small_print, f"#{logged.number}")
    card.again = Button("", "log.entry", (logged.number,))
    card.buttons = [Button("Log", "log.page", (0, 0))]
    if logged.record.sealed:
        view, reveal = sealed_buttons(logged.number)
        card.buttons += [view, reveal] if act.may_read(logged.private_to) else [view]
    return card


def details_card(act: Viewer, event: list[Logged]) -> Card:
    if not event[1:] and not any(each.record.sealed for each in event):
        return record_card(act, next(iter(event), None))
    lines: list[Block] = []
    for each in event:
        record = each.record.sealed.entry if each.record.sealed else each.record.without_post()
        lines += section(
            f"#{each.number} {record.title}", [*record.body(for_gm=True), byline(each)]
        )
    return Card("Details", lines, again=Button("", "log.details", tuple(e.number for e in event)))


def byline(logged: Logged) -> Line:
    scene = [logged.record.scene.name] if logged.record.scene else []
    return [
        (logged.name or "Timer") if logged.user == NOBODY else person(logged.user, logged.name),
        " · ",
        moment(logged.at),
        "".join(f" · {mark}" for mark in [*scene, *marks(logged)]),
    ]


def marks(logged: Logged) -> list[str]:
    secret = logged.record.audience != "table"
    private = logged.private_to is not None
    return those_true(
        {"undone": logged.undone, "secret": secret, "private": private, "imported": logged.imported}
    )
