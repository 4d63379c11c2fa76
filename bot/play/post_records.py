"""Posts in the journal: finding them again, changing their words, and adding messages to them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.core.journal import markup
from bot.core.journal.history import Logged
from bot.core.storage import formats
from bot.features.posts import editing, speaking
from bot.play import door, journal_lines, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Closed, Loaded, Services
from bot.rules import access
from bot.rules.cards import Card, Form
from bot.rules.entry import Announcement
from bot.rules.errors import RuleError
from bot.rules.record import Record
from bot.rules.situation import Caller
from bot.rules.speech import Reply
from bot.rules.table import Act
from bot.rules.text import clip
from bot.store import journal, keyed, people, tables
from bot.store.people import PostRow
from bot.store.session import Session

View = Callable[[Act, Logged | None, bool], Card | Form]
"""Its last argument says whether the user may delete anyone's post."""

_QUOTE_LENGTH = 80
_REPLY_SECONDS = 86_400


@dataclass(frozen=True, slots=True)
class Post:
    table: int
    number: int
    author: str
    record: Record
    announcement: Announcement = field(default_factory=Announcement)
    """Its portrait, files and mentions, when it is first sent."""
    place: PostRow | None = None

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
        logged = await _record(db, loaded, which)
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
        await journal.change(
            db, table, number, entry=formats.dump_record(entry), format=formats.FORMAT
        )
        return Post(table, number, logged.name, entry, place=await people.post(db, table, number))


async def note_deleted(services: Services, message: int) -> None:
    """A post that is deleted in Discord leaves the story too."""
    async with services.database.reading() as db:
        found = await people.post_anywhere(db, message)
    if found is None:
        return
    async with services.database.writing() as db:
        row = await tables.by_id(db, found[0], lock=True)
        line = await journal.one(db, *found)
        if row and line:
            with suppress(RuleError):  # It isn't a post, or it was deleted through the bot.
                entry = editing.revised(
                    Act(),
                    journal_lines.logged_from(line, door.open_for_nobody(row).table),
                    None,
                    moderates=True,
                )
                await journal.change(
                    db, *found, entry=formats.dump_record(entry), format=formats.FORMAT
                )


def _moderates(loaded: Loaded) -> bool:
    call = loaded.call
    return (
        call.who.manages_server
        or call.who.manages_channel
        or access.is_gm(loaded.table, loaded.act())
    )


async def keep_place(services: Services, played: Played, place: PostRow) -> None:
    async with services.database.writing() as db:
        await people.keep_post(db, played.row.id, played.number, place)


async def quote(services: Services, call: Call, message: Message) -> Reply:
    """A post is quoted from the journal, which has its words without its credit."""
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
        logged = await _record(db, loaded, message)
    link = f"{call.where.guild}/{call.channel}/{message.id}"
    names = loaded.table.names
    if logged and (speech := logged.record.speech):
        name = speech.name or logged.record.headline
        words = markup.gist(speech, _QUOTE_LENGTH, names)
        return Reply(name=name, words=words, user=logged.user, link=link)
    words = clip(markup.plain(message.text, names) or ", ".join(message.files), _QUOTE_LENGTH)
    return Reply(
        name=names.get(message.user, message.name), words=words, user=message.user, link=link
    )


async def reply_form(services: Services, call: Call, message: Message) -> Shown:
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
    key = call.interaction or 0
    form = speaking.form(loaded.table, loaded.viewer, reply=key)
    payload = (await quote(services, call, message)).model_dump_json()
    async with services.database.writing() as db:
        await keyed.keep_prompt(
            db, key, loaded.row.id, call.user, call.now, payload, _REPLY_SECONDS
        )
    return Shown(loaded.row.id, form)


async def kept_reply(services: Services, call: Call, key: int) -> Reply | None:
    """If it has expired, the post is still worth more than its quote."""
    async with services.database.reading() as db:
        payload = await keyed.prompt(db, key, call.user, call.now)
    return Reply.model_validate_json(payload) if payload else None


async def add(services: Services, call: Call, message: Message) -> Shown:
    """File an ordinary message in the story, under its author."""
    async with services.database.writing() as db:
        locked = await transaction.lock(db, call)
        if locked.table.closed:
            raise Closed
        if number := await people.post_at(db, locked.row.id, message.id):
            raise RuleError(f"That is in the log already, as #{number}.")
        if message.ours:
            raise RuleError("What I post is in the log already. Add messages that people wrote.")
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
    line = f"It is #{played.number}, under {played.record.headline}."
    buttons = editing.buttons(played.number)[1:] if message.user == call.user else []
    return Shown(locked.row.id, Card("Added to the story", [line], buttons))


async def _record(db: Session, loaded: door.Seen, which: int | Message) -> Logged | None:
    if isinstance(which, Message):
        which = await people.post_at(db, loaded.row.id, which.id) or 0
    return await loaded.read(db, which)
