"""Posts made with /say: finding them again, and changing their words."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.features.journal import posts
from bot.features.journal.history import Record
from bot.features.storage import formats
from bot.play import history, transaction
from bot.play.context import Call, Services, load
from bot.play.transaction import Shown
from bot.rules.cards import Card, Form
from bot.rules.entry import Entry
from bot.rules.table import Act
from bot.store import journal, people
from bot.store.people import PostRow

View = Callable[[Act, Record | None], Card | Form]


@dataclass(frozen=True, slots=True)
class Post:
    table: int
    number: int
    author: str
    entry: Entry
    place: PostRow | None = None


async def look_up(services: Services, call: Call, number: int, view: View) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
        record = await history.read(db, loaded, number)
    return Shown(loaded.row.id, view(loaded.act(), record))


async def revise(
    services: Services, call: Call, number: int, text: str | None, stamp: str | None
) -> Post:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        table, record = locked.row.id, await history.read(db, locked, number)
        entry = posts.revised(locked.act(), record, text, stamp)
        await journal.change(
            db, table, number, entry=formats.dump_entry(entry), format=formats.FORMAT
        )
        return Post(table, number, call.name, entry, await people.post(db, table, number))


async def keep_place(
    services: Services, post: Post, channel: int, message: int, webhook: int | None
) -> None:
    async with services.database.writing() as db:
        await people.keep_post(db, post.table, post.number, PostRow(channel, message, webhook))
