"""Notes and random tables: loading those that a move or a view needs, and keeping what it wrote."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace

from bot.core import pages
from bot.core.pages import Kind, Page, Shelf
from bot.core.storage import formats
from bot.core.table import lifecycle
from bot.features.notes import notes
from bot.play import transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Closed, Loaded, Services, load, table_of
from bot.play.heavy import SMALL_FILE
from bot.rules import access, characters
from bot.rules.cards import Card, Form
from bot.rules.entry import Entry
from bot.rules.table import Act, AnyTable
from bot.store import journal, people, tables
from bot.store import page_versions as stored
from bot.store.people import PostRow
from bot.store.session import Session

Move = Callable[[AnyTable, Act, Shelf], Entry | Card | Form]
Needs = Callable[[AnyTable, Act, Shelf], Iterable[Page | None]]
"""Whose bodies to load. It is asked again once they are, until it names no new one."""


def nothing(_table: AnyTable, _act: Act, _shelf: Shelf) -> list[Page]:
    return []


def one(kind: Kind, which: str | int) -> Needs:
    return lambda table, act, shelf: [pages.find(table, act, shelf, kind, which)]


async def play(
    services: Services, call: Call, move: Move, needs: Needs = nothing
) -> Played | Shown:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        if locked.table.closed:
            raise Closed
        shelf = await _shelf_for(db, locked, needs)
        played = await transaction.apply(db, services, locked, lambda t, act: move(t, act, shelf))
        if isinstance(played, Played) and shelf.written:
            await keep(
                db,
                locked.row.id,
                [(replace(p, version=played.number), b) for p, b in shelf.written],
            )
            await stored.prune(db, locked.row.id)
        return played


async def show(
    services: Services,
    call: Call,
    view: Callable[[AnyTable, Act, Shelf], Card | Form],
    needs: Needs = nothing,
) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        shelf = await _shelf_for(db, loaded, needs)
    return Shown(loaded.row.id, view(loaded.table, loaded.act(), shelf))


async def titles(services: Services, call: Call, kind: Kind) -> list[str]:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        shelf = await shelf_of(db, loaded.row.id)
    return list(pages.by_title(loaded.table, loaded.act(), shelf, kind))


async def edit_note(services: Services, call: Call, which: int, version: int) -> Played | Shown:
    async with services.database.reading() as db:
        found = await stored.version(db, (await load(db, call)).row.id, which, version)
    opened = (found[0], notes.Note.model_validate_json(found[1])) if found else None
    return await play(
        services,
        call,
        lambda t, act, shelf: notes.edit(t, act, shelf, which, opened),
        one("note", which),
    )


async def join(services: Services, call: Call) -> Shown:
    """Someone new reads the Premise first."""

    def view(table: AnyTable, act: Act, shelf: Shelf) -> Card | Form:
        page = notes.premise(shelf)
        if page and not access.is_gm(table, act) and access.active(table, act.user) is None:
            return lifecycle.welcome_card(table, notes.read(shelf, page).texts)
        return characters.join_form(table, act)

    return await show(services, call, view, lambda _table, _act, shelf: [notes.premise(shelf)])


async def first_card(services: Services, table: int) -> tuple[Entry, PostRow] | None:
    """As it should read now, and where it is."""
    async with services.database.reading() as db:
        row = await tables.by_id(db, table)
        place = await people.post(db, table, 1)
        line = await journal.one(db, table, 1)
        shelf = await shelf_of(db, table)
        if row is None or place is None or line is None:
            return None
        if page := notes.premise(shelf):
            await _load(db, table, shelf, page)
    premise = notes.read(shelf, page).texts if page else []
    return lifecycle.first_card(
        table_of(row), formats.load_record(line.entry, line.format), premise
    ), place


async def shelf_of(db: Session, table: int) -> Shelf:
    return Shelf([Page(**head) for head in await stored.current(db, table)])


async def are_long(db: Session, table: int) -> bool:
    """Whether work on them all belongs in the queue's long lane."""
    return sum(page.size for page in (await shelf_of(db, table)).pages) > SMALL_FILE


async def with_bodies(
    db: Session, table: int, wanted: Callable[[Page], bool]
) -> list[tuple[Page, str]]:
    shelf = await shelf_of(db, table)
    for page in filter(wanted, shelf.pages):
        await _load(db, table, shelf, page)
    return [(page, shelf.bodies[page.id]) for page in shelf.pages if page.id in shelf.bodies]


async def keep(db: Session, table: int, versions: Iterable[tuple[Page, str | None]]) -> None:
    rows = [asdict(page) | {"size": len(body or ""), "body": body or ""} for page, body in versions]
    await stored.add(db, table, rows)


async def _shelf_for(db: Session, loaded: Loaded, needs: Needs) -> Shelf:
    shelf = await shelf_of(db, loaded.row.id)
    act = loaded.act()
    asked: set[int] = set()
    while wanted := [p for p in needs(loaded.table, act, shelf) if p and p.id not in asked]:
        for page in wanted:
            asked.add(page.id)
            await _load(db, loaded.row.id, shelf, page)
    return shelf


async def _load(db: Session, table: int, shelf: Shelf, page: Page) -> None:
    if found := await stored.version(db, table, page.id, page.version):
        shelf.bodies[page.id] = found[1]
