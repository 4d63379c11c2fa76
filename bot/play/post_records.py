"""Posts in the journal: finding them again, changing their words, and adding messages to them."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from bot.core.journal.history import Logged
from bot.core.storage import formats
from bot.features.posts import editing, habits, speaking
from bot.play import chapters, door, journal_lines, pictures, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Closed, Loaded, Services
from bot.rules import access
from bot.rules.blocks import Block
from bot.rules.cards import Card, Form
from bot.rules.entry import Announcement
from bot.rules.errors import RuleError
from bot.rules.record import Record
from bot.rules.situation import NOBODY, Caller
from bot.rules.table import Act
from bot.store import journal, people
from bot.store import pictures as stored_pictures
from bot.store.people import PostRow
from bot.store.session import Session

View = Callable[[Act, Logged | None, bool], Card | Form]
"""Its last argument says whether the user may delete anyone's post."""


@dataclass(frozen=True, slots=True)
class Post:
    table: int
    number: int
    author: str
    record: Record
    announcement: Announcement = field(default_factory=Announcement)
    """Its portrait, files and mentions, when it is first sent."""
    place: PostRow | None = None
    user: int = NOBODY

    @classmethod
    def of(cls, played: Played, author: str) -> "Post":
        return cls(played.row.id, played.number, author, played.record, played.announcement)


@dataclass(frozen=True, slots=True)
class Message:
    """One in Discord, which may or may not be a post."""

    id: int
    user: int
    """NOBODY for a bot or a webhook."""
    name: str
    text: str
    files: Sequence[str] = ()
    ours: bool = False


async def look_up(services: Services, call: Call, which: int | Message, view: View) -> Shown:
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
        number = await number_of(db, loaded, which)
        logged = await loaded.read(db, number, withheld=True)
        if (
            logged
            and _moderates(loaded)
            and (stored := await journal_lines.read(db, loaded, number))
        ):
            _let_them_erase(logged, stored)
    return Shown(loaded.row.id, view(loaded.act(), logged, _moderates(loaded)))


async def revise(
    services: Services, call: Call, number: int, text: str | None, stamp: str | None
) -> Post:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        table = locked.row.id
        logged = await journal_lines.read(db, locked, number)
        entry = editing.revised(locked.act(), logged, text, stamp, _moderates(locked))
        assert logged is not None
        await store(db, table, number, entry)
        if text is None:
            await stored_pictures.drop_of_posts(db, table, [number])
            await chapters.unquote(db, table, number)
        place = await people.post(db, table, number)
    if text is None:
        await services.database.scrub()
    return Post(table, number, logged.name, entry, place=place)


async def restore(services: Services, call: Call, number: int) -> Shown:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        act = locked.act()
        logged = await journal_lines.read(db, locked, number)
        entry = editing.restored(act, logged, is_gm=access.is_gm(locked.table, act))
        await store(db, locked.row.id, number, entry)
    return Shown(locked.row.id, Card("Restored", [f"#{number} is back in the log and the story."]))


async def mark(services: Services, call: Call, which: int | Message, key: bool) -> Shown:
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        number = await number_of(db, locked, which)
        logged = await journal_lines.read(db, locked, number)
        await store(
            db, locked.row.id, number, editing.marked(locked.table, locked.act(), logged, key)
        )
    return Shown(locked.row.id, editing.marked_card(number, key))


async def store(db: Session, table: int, number: int, record: Record) -> None:
    text = formats.dump_record(record)
    await journal.change(db, table, number, entry=text, format=formats.FORMAT)


def _moderates(loaded: Loaded) -> bool:
    call = loaded.call
    return (
        call.who.manages_server
        or call.who.manages_channel
        or call.who.manages_messages
        or access.is_gm(loaded.table, loaded.act())
    )


async def unsent(services: Services, played: Played) -> Post | None:
    """A move's post, unless an earlier try has sent it."""
    async with services.database.reading() as db:
        line = await journal.one(db, played.row.id, played.number)
        if line is None or await people.post(db, played.row.id, played.number):
            return None
    return replace(Post.of(played, line.user_name), user=line.user_id)


async def keep_place(services: Services, played: Played, place: PostRow) -> None:
    async with services.database.writing() as db:
        await people.keep_post(db, played.row.id, played.number, place)


async def add(
    services: Services,
    call: Call,
    message: Message,
    files: Callable[[], Awaitable[list[tuple[str, bytes]]]],
) -> Shown:
    """File an ordinary message in the story, under its author."""
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        if locked.table.closed:
            raise Closed
        if number := await people.post_at(db, locked.row.id, message.id):
            return await _add_again(db, locked, number, message)
        if message.ours:
            raise RuleError("What I post is in the log already. Add messages that people wrote.")
        access.require_admitted(locked.table, locked.act())
        if message.user != call.user:
            access.require_gm(locked.table, locked.act(), "add someone else's message to the story")
        # A context menu's message comes without its author's name in this server.
        name = locked.table.names.get(message.user, message.name)
        author = replace(locked.call, who=Caller(message.user, name))
        move = partial(speaking.add, text=message.text, files=message.files)
        played = await transaction.apply(db, services, replace(locked, call=author), move)
        assert isinstance(played, Played)
        await people.keep_post(
            db, locked.row.id, played.number, PostRow(call.channel, message.id, None)
        )
    lines: list[Block] = [f"It is #{played.number}, under {played.record.headline}."]
    lines += await pictures.keep_of_post(services, locked.row.id, played.number, await files())
    buttons = editing.buttons(played.number)[1:] if message.user == call.user else []
    return Shown(locked.row.id, Card("Added to the story", lines, buttons))


async def _add_again(db: Session, locked: Loaded, number: int, message: Message) -> Shown:
    """This is how a message's new words reach the story, where the bot can't read edits."""
    logged = await journal_lines.read(db, locked, number)
    speech = logged.record.speech if logged else None
    theirs = message.user == locked.call.user or access.is_gm(locked.table, locked.act())
    if not (logged and speech and theirs) or message.ours or speech.state == "deleted":
        raise RuleError(f"That is in the log already, as #{number}.")
    words = habits.without_prefix(locked.table, message.user, message.text, speech)
    logged.record.speech = editing.reworded(speech, words)
    if logged.record.speech.text == speech.text:
        raise RuleError(f"That is in the log already, as #{number}.")
    await store(db, locked.row.id, number, logged.record)
    return Shown(locked.row.id, Card("Updated in the story", [f"#{number} has its new words."]))


async def number_of(db: Session, loaded: Loaded, which: int | Message) -> int:
    if isinstance(which, Message):
        return await people.post_at(db, loaded.row.id, which.id) or 0
    return which


def _let_them_erase(logged: Logged, stored: Logged) -> None:
    """A moderator can't read a post that is withheld, but to them it isn't deleted yet either."""
    if logged.record.speech and stored.record.speech:
        logged.record.speech.state = stored.record.speech.state
