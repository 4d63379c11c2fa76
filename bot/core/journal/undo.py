"""Taking back a scene's latest change."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from bot.core import board, timers
from bot.core.journal.history import Logged, byline, undo_headline
from bot.core.scenes import changes
from bot.rules import access, asks, characters, scenes, secrecy, seen
from bot.rules.blocks import Block, Change, bold, person
from bot.rules.cards import Button, Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.record import Record
from bot.rules.registry import features
from bot.rules.table import MAIN, Act, AnyTable, Viewer

DEPTH = 20
AGAIN = Button("Undo…", "undo.preview")

_BULK = {"sheet", "conditions", "description"}


@dataclass(frozen=True, slots=True)
class Latest:
    """The latest change in a scene that can be read from here, with the table on either side."""

    logged: Logged
    sides: Callable[[], tuple[AnyTable, AnyTable]]
    """Loads them afresh. Large ones would hold up the collector for as long as they were kept."""
    followed: bool
    """A move in a private place has changed this scene since."""
    overwritten: bool = False
    """Something that it changed has been changed since, in another scene or place."""
    was_in_the_open: bool = True


def undoable(
    table: AnyTable, act: Act, latest: Latest | None, previewed: int | None = None
) -> Latest:
    """Refuse unless this user can take it back. No refusal says what is in the way."""
    if previewed is not None and (latest is None or latest.logged.number != previewed):
        raise RuleError(
            f"#{previewed} is no longer the latest change, so nothing was undone. Look again.",
            AGAIN,
        )
    latest = _allowed(table, act, latest)
    restored = _restored(table, act, latest)
    if not access.is_gm(table, act) and not _played_by(restored, act) <= _played_by(table, act):
        gm = game_of(table).gm
        raise RuleError(f"That would take a character back, so only the {gm} can undo it.")
    return latest


def _played_by(table: AnyTable, act: Act) -> set[int]:
    return {each.id for each in table.characters if access.plays(table, act, each)}


def hides_someone(latest: Latest) -> bool:
    """Whether the change was to reveal a character."""
    return secrecy.any_revealed(*latest.sides())


def preview(logged: Logged) -> Card:
    lines: list[Block] = [[bold(logged.record.title)], byline(logged)]
    if logged.record.outcome:
        lines.append(logged.record.headline)
    lines += _reversed(logged.record)
    if logged.drew_dice:
        lines.append("The roll stays in the log, and its dice won't come again.")
    buttons = [Button("Undo", "undo", (logged.number,), "danger"), Button("Cancel", "cancel")]
    return Card(f"Undo #{logged.number}?", lines, buttons, again=AGAIN)


def undo(table: AnyTable, act: Act, latest: Latest) -> Entry:
    """Take back a change that is `undoable`."""
    number = latest.logged.number
    if isinstance(act, Viewer):
        # `undoable` has tried it. On a copy that lacks some secret it would fail, and so tell.
        return Entry(headline=undo_headline(number))
    restored = _restored(table, act, latest)
    reopened = act.channel in restored.scenes.keys() - table.scenes.keys()
    were_waiting = {key for play in table.stowed.values() for key in play.asked}
    for name in type(table).model_fields:
        setattr(table, name, getattr(restored, name))
    in_own_scene = act.channel in table.scenes and not act.where.at_home
    table.selected = act.channel if in_own_scene else MAIN
    timers.give_time(table, act)
    _ask_again(table, act, were_waiting)
    undone = latest.logged.record.marked()
    entry = Entry(
        headline=undo_headline(number), buttons=[AGAIN], undoable=False, fresh_board=reopened
    )
    entry.earned = True
    entry.undoes = number
    entry.for_all = act.private and table.selected == MAIN and latest.was_in_the_open
    entry.event_buttons = []
    if undone.audience == "table":
        entry.lines = [[person(act.user, act.name), " took back:"], undone.title]
        if undone.outcome:
            entry.lines.append(undone.headline)
            entry.lines.append(f"That result, #{number}, no longer stands.")
        entry.changes = _reversed(undone)
        entry.about = undone.about
    else:
        entry.lines = [[person(act.user, act.name), " took back a secret change."]]
        entry.secrets = [undone.title, *_reversed(undone)]
    return entry


def _ask_again(table: AnyTable, act: Act, were_waiting: set[str]) -> None:
    """The message that asked has gone. No standing order answers in place of what was undone."""
    for key, (_kind, ask) in asks.pending(table).items():
        asked = table.asked.get(key)
        if asked and key not in were_waiting and not asked.for_silence:
            orders = [
                *asks.standing_orders(table, ask),
                *asks.standing_orders(table, ask, late=True),
            ]
            asked.in_person |= bool(orders)
            asked.unannounced |= asked.on_card and bool(set(ask.users) - {act.user})


def _allowed(table: AnyTable, act: Act, latest: Latest | None) -> Latest:
    if latest is None:
        raise RuleError(f"There is nothing to undo here. A scene keeps its last {DEPTH} changes.")
    if not access.is_gm(table, act):
        logged = latest.logged
        ask = f"so only the {game_of(table).gm} can undo it. Ask them."
        if logged.user == act.user and logged.record.audience != "table":
            raise RuleError(f"Your latest change was secret, {ask}")
        if logged.user != act.user:
            raise RuleError(f"The latest change wasn't yours (a plain roll changes nothing), {ask}")
        if logged.number < table.stepped_down.get(act.user, 0):
            raise RuleError(f"You made the latest change before you stepped down, {ask}")
        if logged.drew_dice:
            raise RuleError(f"The latest change rolled dice, {ask}")
        # Otherwise a player could try a move, see what a secret did to it, and take it back.
        if logged.record.shaped_by_secret:
            raise RuleError(f"Something hidden took part in the latest change, {ask}")
    return latest


def _restored(table: AnyTable, act: Act, latest: Latest) -> AnyTable:
    first, last = latest.sides()
    # Having been played is no part of any change, so it is never taken back, nor in the way.
    played = {each.id: each.played for each in table.characters}
    for each in (*first.characters, *last.characters):
        each.played = played.get(each.id, each.played)
    for scene, play in (*first.stowed.items(), *last.stowed.items()):
        play.halted = table.stowed.get(scene, play).halted
    for feature in features():
        if not feature.state_is_undone:
            first.states[feature.key] = table.states[feature.key]
            last.states[feature.key] = table.states[feature.key]
    was = {each.id: each for each in first.characters}
    untouched = {each.id for each in last.characters if was.get(each.id) == each}
    tables = first, last, table
    before, after, now = (_without_sheets(each, untouched) for each in tables)
    own = None if latest.followed else table.selected
    try:
        if latest.overwritten:
            raise changes.Conflict
        document = json.loads(changes.taken_back(before, after, now, own))
        _unseat_those_who_left(document)
        for character in (each for each in document["characters"] if each["id"] in untouched):
            bulk = table.character(character["id"]).model_dump_json(include=_BULK)
            character.update(json.loads(bulk))
        restored = type(table).model_validate_json(json.dumps(document))
        _keep_who_runs_it(table, restored)
        if table.characters != last.characters or now != after:
            _draw_everything(restored, act)
    except (changes.Conflict, LookupError, RuntimeError, StopIteration, ValueError):
        # The move that is in the way may be private, so it is never named.
        raise RuleError(
            f"Later play depends on #{latest.logged.number}, so it can't be undone. "
            "Put it right with a new move, such as /heal or /tokens give."
        ) from None
    return restored


def _without_sheets(table: AnyTable, ids: set[int]) -> str:
    """Most of a large table is sheets that the change didn't touch, and so are left out."""
    left_out = {place: _BULK for place, each in enumerate(table.characters) if each.id in ids}
    return table.model_dump_json(exclude={"characters": left_out})


def _keep_who_runs_it(table: AnyTable, restored: AnyTable) -> None:
    """Earlier releases could undo a change of GM, and their changes are still in the list."""
    restored.gms = list(table.gms)
    restored.stand_in_gms = list(table.stand_in_gms)
    restored.stepped_down = dict(table.stepped_down)
    restored.names |= {user: table.names[user] for user in table.gms if user in table.names}
    for user, invitation in restored.invited.items():
        invitation.as_gm &= user in table.invited and table.invited[user].as_gm


def _unseat_those_who_left(document: changes.Document) -> None:
    where = {each["id"]: str(each["scene"]) for each in document["characters"]}
    for scene, play in document["stowed"].items():
        if play["encounter"]:
            for seat in play["encounter"]["seats"]:
                seat["present"] &= where[seat["character"]] == scene


def _draw_everything(table: AnyTable, act: Act) -> None:
    """Validation can't see that a game's own state points at something that the undo removed."""
    table, gm = seen.seen_by(table, act.by(next(iter(table.gms), act.user)))
    for _scene in scenes.each(table):
        board.private_board(table, gm)
    for character in access.visible(table, gm):
        characters.sheet(table, gm, character.id)


def _reversed(record: Record) -> list[Change]:
    return [
        Change(label=change.name, before=change.after, after=change.before)
        for change in reversed(record.changes)
    ]
