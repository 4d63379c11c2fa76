"""Editing a note, and showing the Premise."""

from bot.core.pages import Shelf
from bot.core.storage import formats
from bot.core.table import lifecycle
from bot.features.notes import notes
from bot.play import shelves
from bot.play.answers import Played, Shown
from bot.play.context import Call, Services, load, table_of
from bot.rules import access, characters
from bot.rules.cards import Card, Form
from bot.rules.entry import Entry
from bot.rules.table import Act, AnyTable
from bot.store import journal, page_versions, people, tables
from bot.store.people import PostRow


async def edit_note(services: Services, call: Call, which: int, version: int) -> Played | Shown:
    async with services.database.reading() as db:
        found = await page_versions.version(db, (await load(db, call)).row.id, which, version)
    opened = (found[0], notes.Note.model_validate_json(found[1])) if found else None
    return await shelves.play(
        services,
        call,
        lambda t, act, shelf: notes.edit(t, act, shelf, which, opened),
        shelves.one("note", which),
    )


async def join(services: Services, call: Call) -> Shown:
    """Someone new reads the Premise first."""

    def view(table: AnyTable, act: Act, shelf: Shelf) -> Card | Form:
        page = notes.premise(shelf)
        if page and not access.is_gm(table, act) and access.active(table, act.user) is None:
            return lifecycle.welcome_card(table, notes.read(shelf, page).texts)
        return characters.join_form(table, act)

    return await shelves.show(
        services, call, view, lambda _table, _act, shelf: [notes.premise(shelf)]
    )


async def first_card(services: Services, table: int) -> tuple[Entry, PostRow] | None:
    """As it should read now, and where it is."""
    async with services.database.reading() as db:
        row = await tables.by_id(db, table)
        place = await people.post(db, table, 1)
        line = await journal.one(db, table, 1)
        shelf = await shelves.shelf_of(db, table)
        if row is None or place is None or line is None:
            return None
        if page := notes.premise(shelf):
            await shelves.load_body(db, table, shelf, page)
    premise = notes.read(shelf, page).texts if page else []
    return lifecycle.first_card(
        table_of(row), formats.load_record(line.entry, line.format), premise
    ), place
