"""What waits on someone across their tables, and what they missed at one."""

from contextlib import suppress
from dataclasses import replace

from bot.features.journal import history
from bot.features.time import away
from bot.play import transaction
from bot.play.context import Call, Loaded, Services, load
from bot.play.history import record
from bot.play.transaction import Move, Played, Shown
from bot.rules.cards import Block, Button, Card, link, section
from bot.rules.errors import RuleError
from bot.store import journal, people, tables
from bot.store.session import StoreError


async def inbox(services: Services, call: Call) -> Shown:
    lines: list[Block] = []
    async with services.database.reading() as db:
        for table_id in await people.tables_of(db, call.user):
            row = await tables.by_id(db, table_id)
            if row is None or row.channel_id is None or row.left_at is not None:
                continue
            with suppress(RuleError):  # A table from a newer version waits on nobody here.
                table = Loaded.of(row).table
                if waiting := away.waiting_on(table, call.act(0)):
                    board = (
                        (row.board_channel_id, row.board_message_id)
                        if row.board_message_id
                        else (row.home_id,)
                    )
                    lines += section(table.title, [*waiting, [link(row.guild_id, *board)]])
    return Shown(
        0, Card("Your inbox", lines or ["Nothing waits on you."], again=Button("", "inbox"))
    )


async def catch_up(services: Services, call: Call, since: int) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        last = loaded.row.last_number
        rows = await journal.between(
            db, loaded.row.id, max(since + 1, last - history.CATCH_UP + 1), last
        )
    card = history.catch_up_card(loaded.table, call.act(0), list(map(record, rows)), since)
    card.lines += section("Waiting on you", away.waiting_on(loaded.table, call.act(0)))
    return Shown(loaded.row.id, card)


async def leave_or_return(services: Services, call: Call, move: Move) -> Played | Shown:
    """Someone who comes back is also shown what they missed."""
    played = await transaction.play(services, call, move)
    buttons = played.entry.buttons if isinstance(played, Played) else []
    for since in (each.args[0] for each in buttons if each.action == away.CATCH_UP):
        # The move is committed, so a failure here must not read as a refusal.
        with suppress(StoreError, RuleError):
            card = (await catch_up(services, replace(call, table=None), int(since))).what
            assert isinstance(played, Played) and isinstance(card, Card)
            played.entry.aside = card
    return played
