"""Showing and exporting what is stored about one user."""

import json
from collections.abc import AsyncIterator, Collection

from bot.core.storage import exports, files
from bot.play import heavy, shelves, table_export
from bot.play.answers import Shown
from bot.play.context import Call, Services, table_of
from bot.play.heavy import Job
from bot.rules.blocks import Block, section
from bot.rules.cards import Button, Card
from bot.rules.situation import Caller
from bot.rules.table import Act, AnyTable
from bot.rules.text import counted, joined
from bot.store import macros, people, tables
from bot.store.database import Database
from bot.store.tables import TableRow


async def show(
    services: Services, call: Call, servers: Collection[int], *, reads_messages: bool
) -> Shown:
    """`servers` are those that Discord says the user is still in."""
    async with services.database.reading() as db:
        saved = await macros.of_user(db, call.user)
    lines: list[Block] = [
        "Your Discord id and display name, where you have played.",
        "This bot reads messages in a table's channels, and keeps only those that it reposts."
        if reads_messages
        else "This bot sees who writes in a table's channels, but not what.",
        counted(len(saved), "macro"),
    ]
    async for _row, table, moves in _tables(services.database, call.user, servers):
        facts = [
            counted(sum(c.owner == call.user for c in table.characters), "character"),
            counted(moves, "log line"),
        ]
        lines += section(table.title, [joined(*facts, "GM" if call.user in table.gms else "")])
    footer = "/privacy export gives you a copy; /privacy forget erases it."
    return Shown(
        0, Card("What is stored about you", lines, footer=footer, again=Button("", "privacy.show"))
    )


async def export(services: Services, call: Call, servers: Collection[int], room: int) -> Shown:
    found = _tables(services.database, call.user, servers)
    long = sum([row.last_number async for row, _table, _moves in found]) > heavy.SHORT_JOURNAL
    async with services.heavy(call.user, long=long) as turn:
        return Shown(0, await turn.run(_export, call.user, servers, room))


async def _export(job: Job, user: int, servers: Collection[int], room: int) -> Card:
    async with job.database.reading() as db:
        saved = await macros.of_user(db, user)
    card = Card("Your data", ["Your macros, characters and log lines."])
    comma = b""
    with (job.folder / "export").open("w+b") as file:
        file.write(files.opening({"user": user, "macros": saved}, "tables"))
        async for row, whole, _moves in _tables(job.database, user, servers):
            table = exports.table_for(whole, Act(Caller(user)))
            is_gm = user in whole.gms
            async with job.database.reading() as db:
                own = await shelves.with_bodies(db, row.id, lambda page: page.author == user)
            about = {
                "title": table.title,
                "game": table.game,
                "gm": is_gm,
                "name": table.names.get(user),
                "characters": [
                    c.model_dump(mode="json") for c in table.characters if c.owner == user
                ],
                "pages": [{"title": page.title, **json.loads(body)} for page, body in own],
            }
            file.write(comma + files.opening(about, "journal"))
            comma = b""
            async for line in job.lines(row):
                if line.user_id == user:
                    file.write(
                        comma
                        + table_export.written(
                            table_export.line_for(line, user, is_gm, line.private_to)
                        )
                    )
                    comma = b","
            file.write(b"]}")
            comma = b","
        file.write(b"]}")
        card.file = files.pack("tablekeep-my-data.json", file, room)
    return card


async def preview_forget(services: Services, call: Call) -> Shown:
    count = len([row.id async for row, _table, _moves in _tables(services.database, call.user, ())])
    lines: list[Block] = [
        f"At {counted(count, 'table')}, this erases your characters, your words and your name, "
        "and empties undo where you were a member. Your macros go too. It can't be undone.",
        "The dice that you rolled stay, with no name. So do characters that you made as a GM, "
        "and messages already in Discord.",
    ]
    buttons = [Button("Forget me", "privacy.forget", style="danger"), Button("Cancel", "cancel")]
    return Shown(0, Card("Forget you?", lines, buttons, tone="bad"))


async def _tables(
    database: Database, user: int, servers: Collection[int]
) -> AsyncIterator[tuple[TableRow, AnyTable, int]]:
    """Where they have sat or moved, with their count of moves. A file's word alone isn't enough."""
    async with database.reading() as db:
        counts = await people.move_counts(db, user)
        seated = await people.tables_of(db, user)
    for key in sorted({*seated, *(key for key, count in counts.items() if count)}):
        async with database.reading() as db:
            row = await tables.by_id(db, key)
        if row and row.state:
            table = table_of(row)
            if row.guild_id not in servers:  # Someone who was removed is a GM there no longer.
                table.gms = [each for each in table.gms if each != user]
            yield row, table, counts.get(key, 0)
