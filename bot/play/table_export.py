"""Taking a table out as a file."""

import asyncio
import json
from collections.abc import AsyncIterator
from dataclasses import asdict
from functools import partial

from bot.features.kit import pages as page_rules
from bot.features.kit.pages import Page
from bot.features.storage import exports, files, formats
from bot.features.storage.exports import Line, Seed, StoredPage, Throw
from bot.play import pages
from bot.play.context import Call, Services, load
from bot.play.transaction import Shown
from bot.rules import access
from bot.rules.cards import Card
from bot.rules.text import counted
from bot.store import journal, seeds
from bot.store.journal import JournalRow
from bot.store.tables import TableRow

BATCH = 200


async def batches(services: Services, row: TableRow) -> AsyncIterator[list[JournalRow]]:
    """The journal up to the moment that `row` was read, in pieces that let other work through."""
    for first in range(1, row.last_number + 1, BATCH):
        async with services.database.reading() as db:
            batch = await journal.between(
                db, row.id, first, min(first + BATCH - 1, row.last_number)
            )
        yield batch


async def export(services: Services, call: Call, room: int) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        planted = await seeds.of_table(db, loaded.row.id)
    table, act = loaded.table, loaded.act()
    async with services.database.reading() as db:
        readable = partial(page_rules.readable, table, act)
        kept = await pages.with_bodies(db, loaded.row.id, readable)
    is_gm = access.is_gm(table, act)
    lines: list[Line] = []
    async for batch in batches(services, loaded.row):
        lines += [line_for(row, call.user, is_gm, call.channel) for row in batch]
    known = [
        Seed(
            first_number=s.first_number,
            table=s.origin,
            commitment=s.commitment,
            seed=s.secret if s.retired else None,
        )
        for s in planted
        if s.first_number <= loaded.row.last_number + 1
    ]

    def attachment() -> tuple[str, bytes]:
        content = exports.write(
            table, act, known, lines, [stored_page(*each, loaded.row.last_number) for each in kept]
        )
        return files.pack(files.file_name(table.title, "json"), content, room)

    whose = "It holds the GM's secrets: share it with care." if is_gm else "Secrets are left out."
    whose += " It holds what is private to this place." if act.private and not is_gm else ""
    card = Card(f"Export of {table.title}", [f"{counted(len(lines), 'log line')}. {whose}"])
    card.file = await asyncio.to_thread(attachment)
    return Shown(loaded.row.id, card)


def stored_page(page: Page, body: str, last: int) -> StoredPage:
    head = asdict(page) | {"version": min(page.version, last)}
    del head["size"]
    return StoredPage(**head, body=json.loads(body))


def line_for(row: JournalRow, user: int, is_gm: bool, channel: int | None) -> Line:
    entry = exports.entry_for(formats.load_entry(row.entry, row.format), user, is_gm=is_gm)
    if entry is None or not (is_gm or row.private_to in (None, channel)):
        return Line(number=row.number)
    return Line(
        number=row.number,
        at=row.at,
        user=row.user_id,
        name=row.user_name,
        interaction=row.interaction_id or row.first_interaction_id,
        drew_dice=row.drew_dice,
        undone=row.undone,
        place=row.place,
        private_to=row.private_to,
        dice=[Throw(sides=sides, faces=faces) for sides, faces in json.loads(row.dice or "[]")],
        entry=entry.model_dump(mode="json", exclude_defaults=True),
    )
