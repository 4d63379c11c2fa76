"""Notes and random tables: loading those that a move or a view needs, and keeping what it wrote."""

from collections.abc import Callable, Iterable
from dataclasses import asdict, replace

from bot.core import pages
from bot.core.pages import Page, Shelf
from bot.play import transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Closed, Loaded, Services, load
from bot.play.heavy import SMALL_FILE
from bot.rules.cards import Card, Form
from bot.rules.entry import Entry
from bot.rules.table import Act, AnyTable
from bot.store import page_versions as stored
from bot.store.session import Session

Move = Callable[[AnyTable, Act, Shelf], Entry | Card | Form]
Needs = Callable[[AnyTable, Act, Shelf], Iterable[Page | None]]
"""Whose bodies to load. It is asked again once they are, until it names no new one."""


def nothing(_table: AnyTable, _act: Act, _shelf: Shelf) -> list[Page]:
    return []


def one(kind: str, which: str | int) -> Needs:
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


async def titles(services: Services, call: Call, kind: str) -> list[str]:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        shelf = await shelf_of(db, loaded.row.id)
    return list(pages.by_title(loaded.table, loaded.act(), shelf, kind))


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
        await load_body(db, table, shelf, page)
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
            await load_body(db, loaded.row.id, shelf, page)
    return shelf


async def load_body(db: Session, table: int, shelf: Shelf, page: Page) -> None:
    if found := await stored.version(db, table, page.id, page.version):
        shelf.bodies[page.id] = found[1]
