"""Replying in character: the message that is answered, and its quotation."""

from pydantic import ValidationError

from bot.core.journal import markup
from bot.features.posts import speaking
from bot.play import door
from bot.play.answers import Shown
from bot.play.context import Call, Loaded, Services
from bot.play.post_records import Message, number_of
from bot.rules.model import Model
from bot.rules.speech import Reply
from bot.rules.text import clip
from bot.store import keyed

_QUOTE_LENGTH = 80
_REPLY_SECONDS = 86_400


async def quote(services: Services, call: Call, message: Message) -> Reply:
    """A post is quoted from the journal, which has its words without its credit."""
    async with services.database.reading() as db:
        loaded = await door.open_here(db, call)
        logged = await loaded.read(db, await number_of(db, loaded, message))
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
    payload = _Answered.of(message, await _is_post(services, loaded, message)).model_dump_json()
    async with services.database.writing() as db:
        await keyed.keep_prompt(
            db, key, loaded.row.id, call.user, call.now, payload, _REPLY_SECONDS
        )
    return Shown(loaded.row.id, form)


async def kept_reply(services: Services, call: Call, key: int) -> Reply | None:
    """If it has expired, the post is still worth more than its quote."""
    async with services.database.reading() as db:
        payload = await keyed.prompt(db, key, call.user, call.now)
    if payload is None:
        return None
    try:
        kept = _Answered.model_validate_json(payload)
    except ValidationError:  # It is stored in another shape, and the post must not be lost.
        return None
    return await quote(
        services, call, Message(kept.id, kept.user, kept.name, kept.text, kept.files)
    )


class _Answered(Model):
    """The message that a reply's form was opened on. `erase_user` finds it by its first keys."""

    id: int
    user: int
    name: str
    text: str
    files: list[str]

    @classmethod
    def of(cls, message: Message, is_post: bool) -> "_Answered":
        """A post's words aren't kept here, where they would outlive its deletion."""
        text = "" if is_post else clip(message.text, 4 * _QUOTE_LENGTH)
        files = [] if is_post else list(message.files)
        return cls(id=message.id, user=message.user, name=message.name, text=text, files=files)


async def _is_post(services: Services, loaded: Loaded, message: Message) -> bool:
    async with services.database.reading() as db:
        return bool(await number_of(db, loaded, message))
