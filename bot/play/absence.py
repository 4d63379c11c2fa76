"""What waits on someone across their tables, and what they missed at one."""

from contextlib import suppress
from dataclasses import replace

from bot.play import moves, past
from bot.play.keeper import Call, Keeper, Loaded, load
from bot.play.moves import Move, Played, Shown
from bot.rules import history, presence
from bot.rules.cards import Button, Card, Line, bold, link
from bot.rules.errors import RuleError
from bot.store import journal, people, tables
from bot.store.session import StoreError


async def inbox(keeper: Keeper, call: Call) -> Shown:
    lines: list[Line] = []
    async with keeper.database.reading() as db:
        for table_id in await people.tables_of(db, call.user):
            row = await tables.by_id(db, table_id)
            if row is None or row.channel_id is None or row.left_at is not None:
                continue
            with suppress(RuleError):  # A table from a newer version waits on nobody here.
                table = Loaded.of(row).table
                if waiting := presence.waiting_on(table, call.act(0)):
                    board = (
                        (row.board_channel_id, row.board_message_id)
                        if row.board_message_id
                        else (row.home_id,)
                    )
                    lines += [[bold(table.title), " · ", link(row.guild_id, *board)], *waiting, ""]
    return Shown(
        0, Card("Your inbox", lines or ["Nothing waits on you."], again=Button("", "inbox"))
    )


async def catch_up(keeper: Keeper, call: Call, since: int) -> Shown:
    async with keeper.database.reading() as db:
        loaded = await load(db, call)
        last = loaded.row.last_number
        rows = await journal.between(
            db, loaded.row.id, max(since + 1, last - history.CATCH_UP + 1), last
        )
    card = history.catch_up_card(loaded.table, call.act(0), list(map(past.record, rows)), since)
    card.lines += ["", *presence.waiting_on(loaded.table, call.act(0))]
    return Shown(loaded.row.id, card)


async def away(keeper: Keeper, call: Call, move: Move) -> Played | Shown:
    """Someone who comes back is also shown what they missed."""
    played = await moves.play(keeper, call, move)
    buttons = played.entry.buttons if isinstance(played, Played) else []
    for since in (each.args[0] for each in buttons if each.action == presence.CATCH_UP):
        # The move is committed, so a failure here must not read as a refusal.
        with suppress(StoreError, RuleError):
            card = (await catch_up(keeper, replace(call, table=None), int(since))).what
            assert isinstance(played, Played) and isinstance(card, Card)
            played.entry.aside = card
    return played
