"""Searching the log and the notes."""

import asyncio

from bot.features.journal import history, search
from bot.features.journal.history import Record
from bot.features.kit import notes
from bot.features.kit import pages as page_rules
from bot.play import pages
from bot.play.context import Call, Loaded, Services, load
from bot.play.history import record
from bot.play.transaction import Shown
from bot.rules import access
from bot.rules.access import Who
from bot.rules.cards import Button, Menu, section
from bot.rules.errors import RuleError
from bot.rules.text import quoted
from bot.store import journal, keyed
from bot.store.journal import JournalRow

_BATCH = 500


async def start(services: Services, call: Call, who: Who | None, typed: str) -> Shown:
    key = call.interaction or 0
    shown = await _page(services, call, who, typed, key, 0)
    async with services.database.writing() as db:
        await keyed.keep_prompt(db, key, shown.table, call.user, call.now, typed)
    return shown


async def go_on(services: Services, call: Call, key: int, who: int, before: int) -> Shown:
    async with services.database.reading() as db:
        typed = await keyed.prompt(db, key, call.user, call.now)
    if typed is None:
        raise RuleError("That search is no longer kept. Use /log with search again.")
    return await _page(services, call, who or None, typed, key, before)


async def _page(
    services: Services, call: Call, who: Who | None, typed: str, key: int, before: int
) -> Shown:
    words = search.words_of(typed)
    async with services.database.reading() as db:
        loaded = await load(db, call)
        table, act = loaded.table, loaded.act()
        own = await pages.with_bodies(
            db,
            loaded.row.id,
            lambda p: not before and p.kind == "note" and page_rules.readable(table, act, p),
        )
    character = access.find(table, act, who, retired=True).id if who else None
    found, reached = await _scan(services, loaded, character, words, before or act.number)
    card = history.log_card(table, act, found[: history.LOG_PAGE], character)
    card.title, card.again = f"Log · {quoted(typed)}", None
    if not found:
        card.lines = [f"Nothing from #{reached} on." if reached > 1 else "Nothing in the log."]
    if found[history.LOG_PAGE :] or reached > 1:
        last = found[history.LOG_PAGE - 1].number if found[history.LOG_PAGE :] else reached
        card.buttons = [Button("Older", "log.search", (key, character or 0, last))]
    titles = await asyncio.to_thread(notes.matching, own, lambda text: search.holds(text, words))
    card.lines += section("In notes", list(titles)[:10])
    card.menus.append(Menu("note", "Read a note", page_rules.options(titles), "note.show"))
    return Shown(loaded.row.id, card)


async def _scan(
    services: Services, loaded: Loaded, character: int | None, words: list[str], before: int
) -> tuple[list[Record], int]:
    """Newest first, until there is more than a page. Also returns how far back it got."""
    table, act, found = loaded.table, loaded.act(), list[Record]()
    gm = access.is_gm(table, act)

    def matching(rows: list[JournalRow]) -> list[Record]:
        # The stored text holds every word that the entry does, and is far quicker to try.
        likely = (row for row in rows if search.holds(row.entry.replace("\\", ""), words))
        return [each for each in map(record, likely) if search.matches(table, act, each, words)]

    for _ in range(search.SEARCHED_AT_ONCE // _BATCH):
        async with services.database.reading() as db:
            rows = await journal.page(db, loaded.row.id, act.channel, gm, character, before, _BATCH)
        found += await asyncio.to_thread(matching, rows)
        before = rows[-1].number if len(rows) == _BATCH else 1
        if before == 1 or found[history.LOG_PAGE :]:
            break
    return found, before
