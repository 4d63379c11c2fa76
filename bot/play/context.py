"""Finding and loading the table that a call is about."""

import secrets
from collections.abc import Callable, Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from bot.core.scenes import lifecycle
from bot.core.storage import formats
from bot.dice.cup import Cup, Handful, Source, empty_cup, one_by_one
from bot.play.heavy import SHORT_JOURNAL, Queue, Turn
from bot.rules.errors import RuleError, stale
from bot.rules.game import game_of, games, offered
from bot.rules.situation import Caller, When, Where
from bot.rules.table import HOME, MAIN, Act, AnyTable, Place
from bot.store import boards, links, macros, tables
from bot.store.database import Database
from bot.store.session import Session
from bot.store.tables import TableRow

T = TypeVar("T")


class NoTable(RuleError):
    def __init__(
        self, message: str = "There is no table in this channel. Open one with /table start."
    ) -> None:
        super().__init__(message)


class Closed(RuleError):
    def __init__(self) -> None:
        super().__init__(
            "This table is closed. A GM can reopen it with /table resume, "
            "and anyone can open a new one with /table start."
        )


@dataclass(frozen=True, slots=True)
class Services:
    """All that play needs from the outside world."""

    database: Database
    scripted: Source | None = None
    games: tuple[str, ...] = field(default_factory=offered)
    """Tables of any other are kept, but not played."""
    queue: Queue = field(default_factory=Queue)

    def heavy(self, user: int, *, long: bool) -> AbstractAsyncContextManager[Turn]:
        return self.queue.turn(self.database, user, long=long)

    def cup(self, public: Handful | None = None) -> Cup:
        """Without a table's stream, public dice come from the system too."""
        private = one_by_one(self.scripted or system_die)
        return Cup(private if self.scripted or public is None else public, private)


def system_die(sides: int) -> int:
    return secrets.randbelow(sides) + 1


@dataclass(frozen=True, slots=True)
class Rights:
    """What Discord lets a user do in a channel."""

    read: bool = False
    write: bool = False
    manage: bool = False


def _no_rights(_channel: int) -> Rights:
    return Rights()


@dataclass(frozen=True, slots=True)
class Call:
    """One interaction, with nothing of Discord's left in it."""

    who: Caller
    where: Where
    """At first, as Discord describes it. `load` settles what it is to the table."""
    now: int
    interaction: int | None = None
    fields: Mapping[str, list[str]] = field(default_factory=dict)
    table: int | None = None
    """The table that a button was made for."""
    game: str | None = None
    """The game that a command belongs to."""
    once: str | None = None
    """Names the one-use button that was tapped."""
    rights_in: Callable[[int], Rights] = _no_rights
    games: tuple[str, ...] = ()
    """Those that the host offers, if that is known."""
    macros: Mapping[str, str] = field(default_factory=dict)
    needs_macros: bool = False
    """What was typed could name one of the user's, so `load` reads them."""

    @classmethod
    def unasked(cls, row: TableRow, now: int, place: Place) -> "Call":
        """For what the bot does by itself at a table."""
        channel = place.channel
        if channel == HOME and not place.private:
            channel = row.home_id
        at_home = channel == row.home_id
        where = Where(channel, row.guild_id, private=place.private, at_home=at_home)
        return cls(Caller(), where, now)

    @property
    def user(self) -> int:
        return self.who.user

    @property
    def name(self) -> str:
        return self.who.name

    @property
    def channel(self) -> int:
        return self.where.channel

    def answer(self, key: str) -> str:
        return self.act(0).answer(key)

    def as_home(self) -> "Call":
        """For a table that opens in this place. Nothing is kept from a table in its own channel."""
        return replace(self, where=replace(self.where, private=False))

    def act(self, number: int, dice: Cup | None = None) -> Act:
        when = When(self.now, number)
        return Act(self.who, self.where, when, dice or empty_cup(), self.fields, macros=self.macros)


@dataclass(frozen=True, slots=True)
class Loaded:
    """A table with the call's scene selected."""

    row: TableRow
    table: AnyTable
    call: Call

    def act(self, dice: Cup | None = None) -> Act:
        return self.call.act(self.row.last_number + 1, dice)

    @property
    def is_long(self) -> bool:
        """Whether work on its journal belongs in the queue's long lane."""
        return self.row.last_number > SHORT_JOURNAL

    def for_a_job(self) -> tuple[TableRow, Call]:
        """All that another process needs, with nothing of Discord's in it."""
        return self.row, replace(self.call, rights_in=_no_rights)


def table_of(row: TableRow) -> AnyTable:
    return formats.load_table(row.game, row.state, row.format)


async def load(db: Session, call: Call, *, lock: bool = False) -> Loaded:
    rows = await tables.reachable(db, call.channel, call.where.parent, lock=lock)
    link = None
    if not any(call.table in (None, 0, row.id) for row in rows):
        link = await links.at(db, call.where.parent or call.channel)
        linked = link and await tables.by_id(db, link.table_id, lock=lock)
        if linked:
            rows.append(linked)
    if not rows:
        raise NoTable
    row = next((row for row in rows if call.table in (None, 0, row.id)), None)
    if row is None:
        raise stale("That button belongs to an earlier table.")
    if link:
        call = _through(link, call, to_play=lock)
    table = table_of(row)
    require_offered(call, row.game)
    if call.game and call.game != games()[row.game].package:
        playing = game_of(table)
        raise RuleError(
            f"This table plays {playing.title}, not {games()[call.game].title}. "
            + (
                f"Its commands are under /{playing.key}."
                if playing.key == playing.package
                else "Use /move."
            )
        )
    at_home = call.channel == row.home_id
    scene = table.scenes.get(call.channel)
    private = not at_home and (call.where.private or bool(scene and scene.private))
    call = replace(call, where=replace(call.where, at_home=at_home, private=private))
    if call.needs_macros:
        call = replace(call, macros=await macros.of_user(db, call.user))
    if lock:
        await place_encounter(db, row, table)
    lifecycle.enter(table, call.act(0), forum=bool(link and link.forum))
    return Loaded(row, table, call)


def require_offered(call: Call, game: str) -> None:
    if call.games and game not in call.games:
        raise RuleError(
            f"That table plays {games()[game].title}, which this bot's host has left out. Nothing "
            f"is lost: it plays again once they add {game} to the GAMES setting."
        )


def _through(link: links.Link, call: Call, *, to_play: bool) -> Call:
    """From a linked channel, people have just the rights that they have in the table's own."""
    rights = call.rights_in(link.gate_id)
    if not rights.read or (to_play and not rights.write):
        raise NoTable(
            f"This channel is linked to a table whose own channel you can't "
            f"{'write in' if rights.read else 'see'}. Ask its GM to let you in."
        )
    private = call.where.private or link.private
    who = replace(call.who, manages_channel=rights.manage)
    return replace(call, who=who, where=replace(call.where, linked=True, private=private))


async def place_encounter(db: Session, row: TableRow, table: AnyTable) -> None:
    """The first release didn't record where an encounter began, but its board is there."""
    if table.encounter and table.encounter.channel == HOME:
        board = (await boards.of_table(db, row.id)).get(MAIN)
        table.encounter.channel = board.channel if board else row.home_id
        for asked in table.asked.values():
            if asked.place == Place(channel=HOME):
                asked.place.channel = table.encounter.channel


def in_scene(loaded: Loaded, key: int, call: Call) -> Loaded:
    """As if `call` had been made in that scene's own place."""
    row = loaded.row
    table = loaded.table
    table.selected = key
    scene = table.scenes.get(key)
    if scene is None:
        channel = table.encounter.channel if table.encounter else HOME
    else:
        channel = HOME if scene.lost else key
    private = bool(scene and scene.private)
    if not (channel or private):
        channel = row.home_id
    where = Where(channel, row.guild_id, private=private, at_home=channel == row.home_id)
    return Loaded(row, table, replace(call, where=where))


async def look(services: Services, call: Call, view: Callable[[AnyTable, Act], T]) -> tuple[int, T]:
    """Run a view, without taking the lock. Returns the table's id with the result."""
    async with services.database.reading() as db:
        loaded = await load(db, call)
    return loaded.row.id, view(loaded.table, loaded.act())
