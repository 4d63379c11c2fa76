"""Posts made with /say: finding them again, and changing their words."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.play import moves, past
from bot.play.keeper import Call, Keeper, load
from bot.play.moves import Shown
from bot.rules import speech, stored
from bot.rules.cards import Card, Form
from bot.rules.entry import Entry
from bot.rules.history import Record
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


async def look_up(keeper: Keeper, call: Call, number: int, view: View) -> Shown:
    async with keeper.database.reading() as db:
        row = (await load(db, call)).row
        line = await journal.one(db, row.id, number) if 0 < number <= row.last_number else None
    return Shown(row.id, view(call.act(0), past.record(line) if line else None))


async def revise(keeper: Keeper, call: Call, number: int, text: str | None) -> Post:
    async with keeper.database.writing() as db:
        table = (await moves.lock(db, call)).row.id
        line = await journal.one(db, table, number)
        entry = speech.revised(call.act(0), past.record(line) if line else None, text)
        await journal.change(
            db, table, number, entry=stored.dump_entry(entry), format=stored.FORMAT
        )
        return Post(table, number, call.name, entry, await people.post(db, table, number))


async def keep_place(
    keeper: Keeper, post: Post, channel: int, message: int, webhook: int | None
) -> None:
    async with keeper.database.writing() as db:
        await people.keep_post(db, post.table, post.number, PostRow(channel, message, webhook))
