"""Showing and exporting what is stored about one user."""

import json
from collections.abc import AsyncIterator, Collection
from dataclasses import replace
from typing import IO

from bot.core.storage import files
from bot.play import door, heavy, shelves, table_export
from bot.play.answers import Shown
from bot.play.context import Call, Services
from bot.play.heavy import Job
from bot.rules.blocks import Block, section
from bot.rules.cards import Button, Card
from bot.rules.registry import features
from bot.rules.situation import Caller, Where
from bot.rules.table import HOME
from bot.rules.text import counted, joined
from bot.store import macros, people, tables
from bot.store.database import Database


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
    async for here, moves in _tables(services.database, call.user, servers):
        table = here.table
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
    long = sum([here.row.last_number async for here, _moves in found]) > heavy.SHORT_JOURNAL
    async with services.heavy(call.user, long=long) as turn:
        return Shown(0, await turn.run(_export, call.user, servers, room))


async def _export(job: Job, user: int, servers: Collection[int], room: int) -> Card:
    async with job.database.reading() as db:
        saved = await macros.of_user(db, user)
    card = Card("Your data", ["Your macros, characters, words and log lines."])
    comma = b""
    with (job.folder / "export").open("w+b") as file:
        file.write(files.opening({"user": user, "macros": saved}, "tables"))
        async for here, _moves in _tables(job.database, user, servers):
            file.write(comma)
            await _write_table(job, here, file)
            comma = b","
        file.write(b"]}")
        card.file = files.pack("tablekeep-my-data.json", file, room)
    return card


async def _write_table(job: Job, here: door.Seen, file: IO[bytes]) -> None:
    user = here.call.user
    table = here.table
    async with job.database.reading() as db:
        own = await shelves.with_bodies(db, here.row.id, lambda page: page.origin.author == user)
    about = {
        "title": table.title,
        "game": table.game,
        "gm": user in table.gms,
        "name": table.names.get(user),
        "characters": [c.model_dump(mode="json") for c in table.characters if c.owner == user],
        "pages": [{"title": page.title, **json.loads(body)} for page, body in own],
        "written": door.written_by(here.row, user),
    }
    for feature in features():
        about.update(feature.held_about(table, user))
    file.write(files.opening(about, "journal"))
    comma = b""
    async for line in job.lines(here.row):
        if line.user_id == user:
            # Their own line is theirs to read, wherever they wrote it.
            there = replace(here, viewer=replace(here.viewer, where=Where(line.private_to or HOME)))
            file.write(comma + table_export.written(table_export.line_for(there, line)))
            comma = b","
    file.write(b"]}")


async def preview_forget(services: Services, call: Call) -> Shown:
    count = len([here async for here, _moves in _tables(services.database, call.user, ())])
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
) -> AsyncIterator[tuple[door.Seen, int]]:
    """Where they have sat or moved, with their count of moves. A file's word alone isn't enough."""
    async with database.reading() as db:
        counts = await people.move_counts(db, user)
        seated = await people.tables_of(db, user)
    for key in sorted({*seated, *(key for key, count in counts.items() if count)}):
        async with database.reading() as db:
            row = await tables.by_id(db, key)
        if row and row.state:
            call = Call(Caller(user), Where(HOME, row.guild_id), now=0)
            opener = door.open_row if row.guild_id in servers else door.open_as_stranger
            yield opener(row, call), counts.get(key, 0)
