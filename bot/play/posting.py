"""Making a post, and keeping its words while the GM is asked about a hidden speaker."""

from dataclasses import replace
from functools import partial

from bot.features.posts import speaking
from bot.play import replies, transaction
from bot.play.answers import Played, Shown
from bot.play.context import Call, Services
from bot.play.door import look
from bot.rules.errors import RuleError
from bot.rules.model import Model
from bot.store import keyed


class _Kept(Model):
    text: str
    reply: int
    ends_turn: bool


async def say(
    services: Services, call: Call, post: speaking.Post, reply: int = 0
) -> Played | Shown:
    """`reply` is the key under which the message that it answers is kept."""
    if reply:
        post = replace(post, reply=await replies.kept_reply(services, call, reply))
    try:
        return await transaction.play(services, call, partial(speaking.say, post=post))
    except speaking.Masked as masked:
        if post.uploads:  # They can't be kept.
            raise
        character = masked.character
    table, _nothing = await look(services, call, lambda _table, _act: None)
    kept = _Kept(text=post.text, reply=reply, ends_turn=bool(call.answer("end")))
    key = call.interaction or 0
    async with services.database.writing() as db:
        await keyed.keep_prompt(db, key, table, call.user, call.now, kept.model_dump_json())
    return Shown(table, speaking.unmasking_card(character, key))


async def say_kept(services: Services, call: Call, key: int, who: int) -> Played | Shown:
    async with services.database.reading() as db:
        payload = await keyed.prompt(db, key, call.user, call.now)
    if payload is None:
        raise RuleError("That has been posted already, or is no longer kept. See /log.")
    kept = _Kept.model_validate_json(payload)
    call = replace(call, once=f"unmask {key}", fields={"end": ["yes"]} if kept.ends_turn else {})
    played = await say(services, call, speaking.Post(kept.text, who, unmask=True), kept.reply)
    async with services.database.writing() as db:
        await keyed.take_prompt(db, key)  # Its words would outlive the post's deletion.
    return played
