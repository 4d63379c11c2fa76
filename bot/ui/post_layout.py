"""How a post looks in Discord: its quote, its words, its rolls and its credit."""

import re

import discord

from bot.play.post_records import Post
from bot.rules.blocks import Span
from bot.rules.record import BY_ORDER
from bot.rules.speech import Speech
from bot.rules.text import joined, length
from bot.ui.embeds import Drawn
from bot.ui.markdown import escape, render, shorten

_CONTENT = 2000
_DESCRIPTION = 4096
_LITERAL_PIECE = 4000
_ROLLS_COLOUR = 0x5865F2


def speaker(post: Post) -> str:
    return _speech(post).name or post.record.headline


def through_webhook(post: Post) -> Drawn:
    """As plain text where it fits, and otherwise in an embed, which holds it whole."""
    body = _body(post)
    credit = f"-# {escape(_credit(post))}"
    lines = [credit, _quote(post), body] if _runs_on(body) else [_quote(post), body, credit]
    if length(content := joined(*lines, by="\n")) <= _CONTENT:
        return _drawn(post, content, _rolls(post))
    content = joined(_quote(post), _mentions(post), credit, by="\n")
    return _drawn(post, content, [*_embeds(body), *_rolls(post)])


def as_embed(post: Post) -> Drawn:
    """For where no webhook will take it."""
    embeds = _embeds(_body(post))
    embeds[0].set_author(name=speaker(post), icon_url=post.announcement.portrait)
    embeds[-1].set_footer(text=_credit(post))
    return _drawn(post, joined(_quote(post), _mentions(post), by="\n"), [*embeds, *_rolls(post)])


def rolls_alone(post: Post) -> Drawn | None:
    """For under a typed message that couldn't be reposted."""
    return Drawn(embed=_results(post)) if _speech(post).rolls else None


def _drawn(post: Post, content: str, embeds: list[discord.Embed]) -> Drawn:
    return Drawn(
        content=content or None,
        embed=embeds[0] if embeds else None,
        more=tuple(embeds[1:]),
        pings=tuple(post.announcement.mentions),
        uploads=tuple(post.announcement.uploads),
    )


def _speech(post: Post) -> Speech:
    assert post.record.speech is not None
    return post.record.speech


def _body(post: Post) -> str:
    return "\n".join(map(render, _speech(post).lines()))


def _runs_on(body: str) -> bool:
    """Whether something that it opens could take in the line after it."""
    odd = any(body.count(mark) % 2 for mark in ("```", "`", "||"))
    return odd or body.endswith("\\") or bool(re.search("^ *>>>", body, re.MULTILINE))


def _credit(post: Post) -> str:
    stand_in = "standing in" if post.record.stand_in else ""
    return joined(
        post.author,
        stand_in,
        BY_ORDER if post.record.by_order else "",
        _speech(post).caution,
        f"#{post.number}",
    )


def _quote(post: Post) -> str:
    reply = _speech(post).reply
    if reply is None:
        return ""
    said = joined(reply.name, reply.words, by=": ")
    ping = f" <@{reply.user}>" if reply.user in post.announcement.mentions else ""
    return "-# " + render([f"↩ {said} · ", Span(style="link", text=reply.link)]) + ping


def _mentions(post: Post) -> str:
    """One in an embed notifies nobody."""
    return " ".join(f"<@{user}>" for user in post.announcement.mentions[:20])


def _rolls(post: Post) -> list[discord.Embed]:
    speech = _speech(post)
    return [_results(post)] if speech.formatted and speech.rolls else []


def _results(post: Post) -> discord.Embed:
    # A link's preview is an embed too, but it can't have a footer.
    text = "\n".join(shorten(render(line), 130) for line in _speech(post).results())
    embed = discord.Embed(description=text, colour=_ROLLS_COLOUR)
    return embed.set_footer(text=f"🎲 Rolled for {speaker(post)} · #{post.number}")


def _embeds(body: str) -> list[discord.Embed]:
    """Only a literal post, once escaped, can need two."""
    first = body
    if length(body) > _DESCRIPTION:
        first = shorten(body, _LITERAL_PIECE).removesuffix("…")
        if " " in first[-200:]:
            first = first[: first.rfind(" ", -200)]
    parts = [part for part in (first, body[len(first) :]) if part.strip()]
    return [discord.Embed(description=part) for part in parts or ["…"]]
