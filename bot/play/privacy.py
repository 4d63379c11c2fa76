"""Showing, exporting and forgetting what is stored about one user."""

import json
from typing import Any

from bot.features.journal import privacy
from bot.features.storage import exports, files, formats
from bot.features.time import timers
from bot.play import pages, table_export
from bot.play.context import Call, Loaded, Services, table_of
from bot.play.transaction import Shown
from bot.rules.cards import Block, Button, Card, section
from bot.rules.table import NOBODY, Act
from bot.rules.text import counted, joined
from bot.store import journal, macros, people, tables
from bot.store import pages as stored_pages


async def show(services: Services, call: Call, *, reads_messages: bool) -> Shown:
    async with services.database.reading() as db:
        saved = await macros.of_user(db, call.user)
    lines: list[Block] = [
        "Your Discord id and display name, where you have played.",
        "This bot reads messages in a table's channels, and keeps only those that it reposts."
        if reads_messages
        else "This bot sees who writes in a table's channels, but not what.",
        counted(len(saved), "macro"),
    ]
    for loaded, moves in await _tables(services, call):
        table = loaded.table
        facts = [
            counted(sum(c.owner == call.user for c in table.characters), "character"),
            counted(moves, "log line"),
        ]
        lines += section(table.title, [joined(*facts, "GM" if call.user in table.gms else "")])
    footer = "/privacy export gives you a copy; /privacy forget erases it."
    return Shown(
        0, Card("What is stored about you", lines, footer=footer, again=Button("", "privacy.show"))
    )


async def export(services: Services, call: Call, room: int) -> Shown:
    async with services.database.reading() as db:
        document: dict[str, Any] = {
            "user": call.user,
            "macros": await macros.of_user(db, call.user),
            "tables": [],
        }
    for loaded, _moves in await _tables(services, call):
        table, is_gm = exports.table_for(loaded.table, call.act(0)), call.user in loaded.table.gms
        lines = [
            table_export.line_for(row, call.user, is_gm, row.private_to).model_dump(
                mode="json", exclude_defaults=True
            )
            async for batch in table_export.batches(services, loaded.row)
            for row in batch
            if row.user_id == call.user
        ]
        characters = [
            each.model_dump(mode="json") for each in table.characters if each.owner == call.user
        ]
        async with services.database.reading() as db:
            own = await pages.with_bodies(db, loaded.row.id, lambda page: page.author == call.user)
        document["tables"].append(
            {
                "title": table.title,
                "game": table.game,
                "gm": is_gm,
                "name": table.names.get(call.user),
                "characters": characters,
                "pages": [{"title": page.title, **json.loads(body)} for page, body in own],
                "journal": lines,
            }
        )
    card = Card("Your data", ["Your macros, characters and log lines."])
    card.file = files.pack("tablekeep-my-data.json", files.write(document), room)
    return Shown(0, card)


async def preview_forget(services: Services, call: Call) -> Shown:
    lines: list[Block] = [
        f"At {counted(len(await _tables(services, call)), 'table')}, "
        "this erases your characters, "
        "your words and your name, and empties undo. Your macros go too. It can't be undone.",
        "The dice that you rolled stay, with no name. So do characters that you made as a GM, "
        "and messages already in Discord.",
    ]
    buttons = [Button("Forget me", "privacy.forget", style="danger"), Button("Cancel", "cancel")]
    return Shown(0, Card("Forget you?", lines, buttons, tone="bad"))


async def forget(services: Services, call: Call) -> list[int]:
    """Returns the tables that changed. Each is one transaction, so a failure can be retried."""
    changed = [loaded.row.id for loaded, _moves in await _tables(services, call)]
    for table_id in changed:
        await _forget_at(services, call, table_id)
    async with services.database.writing() as db:
        await people.erase_user(db, call.user)
    await services.database.scrub()
    return changed


async def _forget_at(services: Services, call: Call, table_id: int) -> None:
    user = call.user
    async with services.database.writing() as db:
        row = await tables.by_id(db, table_id, lock=True)
        if row is None:
            return
        table = table_of(row)
        traces = privacy.traces(table, user, await people.numbers_of(db, row.id, user))
        await people.erase_copies(db, row.id, user)
        kept = [
            privacy.from_page(*each, user) for each in await pages.with_bodies(db, row.id, bool)
        ]
        await stored_pages.drop_all(db, row.id)
        await pages.keep(db, row.id, [(page, body) for page, body in kept if body])
        for first in range(1, row.last_number + 1, table_export.BATCH):
            changes = []
            for line in await journal.between(db, row.id, first, first + table_export.BATCH - 1):
                theirs = line.user_id == user
                entry = privacy.from_entry(
                    formats.load_entry(line.entry, line.format), line.user_id, traces
                )
                if (text := formats.dump_entry(entry)) != line.entry or theirs:
                    line = (
                        line._replace(user_id=NOBODY, user_name="Someone", once=None)
                        if theirs
                        else line
                    )
                    changes.append(line._replace(entry=text, format=formats.FORMAT))
            await journal.rewrite(db, changes)
        privacy.from_table(
            table,
            Act(channel=row.home_id, now=call.now, number=row.last_number, dice=services.cup()),
            traces,
        )
        await tables.change(
            db,
            row.id,
            state=formats.dump_table(table),
            format=formats.FORMAT,
            due_at=timers.next_due(table),
        )
        await people.seat(db, row.id, table.names)


async def _tables(services: Services, call: Call) -> list[tuple[Loaded, int]]:
    user = call.user
    async with services.database.reading() as db:
        counts = await people.move_counts(db, user)
        ids = sorted({*counts, *await people.tables_of(db, user)})
        rows = [await tables.by_id(db, each) for each in ids]
    return [(Loaded(row, table_of(row), call), counts.get(row.id, 0)) for row in rows if row]
