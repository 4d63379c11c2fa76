"""The book as one web page, which loads nothing from elsewhere and runs no script."""

import base64
import zlib
from collections.abc import Mapping, Sequence
from functools import partial
from html import escape
from importlib.resources import files

from bot.core.journal import markup
from bot.core.journal.history import Logged
from bot.core.storage import pictures
from bot.rules.blocks import Line, Span
from bot.rules.record import Record
from bot.rules.speech import Speech
from bot.rules.text import joined
from bot.ui import layout
from bot.ui.book import parts
from bot.ui.book.parts import Cover, Face, Heading

_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy"
 content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<title>{title}</title>
<style>
{style}</style>
"""
_TAGS = {"bold": "b", "italic": "em", "strike": "s", "code": "code"}
_COLOURS = 8


class Html:
    extension = "html"
    has_pictures = True

    def __init__(self, members: Mapping[int, str], *, formatted: bool) -> None:
        self._names = partial(parts.tag_words, members)
        self._formatted = formatted

    def opening(self, cover: Cover, volume: str, contents: Sequence[tuple[Heading, str]]) -> str:
        style = files("bot.ui.book").joinpath("book.css").read_text(encoding="utf-8")
        head = _HEAD.format(title=escape(joined(cover.title, volume)), style=style)
        links = "".join(
            f'<li class="{each.level}">'
            f'<a href="{escape(file)}#{each.anchor}">{_name(each.title)}</a>'
            for each, file in contents
        )
        return "\n".join(
            [
                f'{head}<header class="cover">',
                _element("p", "kicker", escape(cover.game)),
                f'<h1 dir="auto">{escape(cover.title)}</h1>',
                _element("p", "kicker", escape(volume)),
                _element("div", "premise", self._prose(cover.premise)),
                *(_element("p", "credits", escape(each)) for each in cover.credits),
                _element("p", "warning", escape(cover.warning)),
                "</header>",
                f"<nav><h2>Contents</h2><ul>{links}</ul></nav>" if contents[1:] else "",
            ]
        )

    def heading(self, heading: Heading, *, continued: bool) -> str:
        tag = "h2" if heading.level == "chapter" else "h3"
        title = _name(heading.title) + (" <small>continued</small>" if continued else "")
        return f'<{tag} class="{heading.level}" id="{heading.anchor}">{title}</{tag}>'

    def day(self, date: str) -> str:
        return _element("p", "day", date)

    def portrait(self, name: str, picture: bytes) -> str:
        return f"<style>.face.{name}{{background-image:url({_inline(picture)})}}</style>"

    def cast_member(self, face: Face, played_by: str, description: str) -> str:
        about = _element("small", "", escape(played_by)) + _paragraphs(description.splitlines())
        name = f"<b>{_name(face.name)}</b>"
        return f'<div class="member">{_face(face)}<div>{name}{about}</div></div>'

    def recap(self, text: str) -> str:
        return f'<section class="recap"><h4>Recap</h4>{self._prose(text)}</section>'

    def post(self, face: Face, speech: Speech, files: list[str], byline: str) -> str:
        words = _paragraphs(speech.lines())
        if speech.formatted:
            words = markup.as_html(speech.markdown(), self._names)
        before = _paragraphs(layout.lines_of(speech.before()))
        after = _paragraphs(parts.after_a_post(speech, files))
        return (
            _post_head(face, byline)
            + (f'<div class="reply" dir="auto">{before}</div>' if before else "")
            + f'<div class="words">{words}</div>'
            + (f'<aside dir="auto">{after}</aside>' if after else "")
            + "</article>"
        )

    def picture(self, picture: bytes, file_name: str) -> str:
        width, height = pictures.size_of(picture)
        hidden = ' class="veiled" tabindex="0"' if file_name.startswith("SPOILER_") else ""
        size = f'width="{width}" height="{height}"'
        image = f'<img alt="{escape(file_name)}" {size} src="{_inline(picture)}">'
        return f"<figure{hidden}>{image}</figure>"

    def narration(self, face: Face, lines: list[Line], byline: str) -> str:
        return f'{_post_head(face, byline)}<div class="words">{_paragraphs(lines)}</div></article>'

    def handout(self, title: str, text: str) -> str:
        return f'<section class="handout"><h4>{escape(title)}</h4>{self._prose(text)}</section>'

    def aside(self, record: Record, upshot: list[Line], note: str) -> str:
        note = _element("small", "", escape(note))
        why = f" <q>{_name(record.why)}</q>" if record.why else ""
        told = _name(record.headline)
        if record.outcome:
            told = f"🎲 {told} · <b>{_name(record.outcome)}</b>"
        results = ["".join(map(_piece, parts.pieces(line))) for line in upshot]
        return f'<p class="roll {record.tone}">{joined(told + why, *results)} {note}</p>'

    def milestone(self, text: str, note: str) -> str:
        return f'<p class="milestone">{escape(text)} {_element("small", "", escape(note))}</p>'

    def move(self, logged: Logged, body: list[Line], byline: str) -> str:
        classes = joined("move", logged.record.tone, "undone" if logged.undone else "", by=" ")
        return (
            f'<article class="{classes}"><h4>{escape(logged.record.title)}</h4>'
            f"{_paragraphs(body)}<small>{escape(byline)}</small></article>"
        )

    def _prose(self, text: str) -> str:
        return (
            markup.as_html(text, self._names) if self._formatted else _paragraphs(text.splitlines())
        )


def _post_head(face: Face, byline: str) -> str:
    """Each name has a direction of its own, which leaves the post's to be that of its words."""
    name = f"<b>{_name(face.name)}</b><small>{_name(byline)}</small>"
    return f'<article class="post" dir="auto"><header>{_face(face)}{name}</header>'


def _element(tag: str, kind: str, inner: str) -> str:
    """Nothing, if it would be empty."""
    opening = f'{tag} class="{kind}"' if kind else tag
    return f"<{opening}>{inner}</{tag}>" if inner else ""


def _name(text: str) -> str:
    """Set apart, so that one in a right-to-left script doesn't reorder its neighbours."""
    return f"<bdi>{escape(text)}</bdi>"


def _face(face: Face) -> str:
    if face.portrait:
        return f'<span class="face {face.portrait}" aria-hidden="true"></span>'
    words = [word for word in face.name.removeprefix("The ").split() if word[0].isalnum()] or [
        face.name or "?"
    ]
    initials = "".join(word[0] for word in words[-2:])
    colour = zlib.crc32(face.name.encode()) % _COLOURS
    return f'<bdi class="face hue{colour}" aria-hidden="true">{escape(initials.upper())}</bdi>'


def _inline(picture: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(picture).decode()}"


def _paragraphs(lines: Sequence[Line]) -> str:
    return "".join(f"<p>{''.join(map(_piece, parts.pieces(line)))}</p>" for line in lines)


def _piece(piece: str | Span) -> str:
    style = "" if isinstance(piece, str) else piece.style
    text = parts.text_of(piece)
    if style == "prose":
        html = markup.as_html(text, partial(parts.tag_words, {}))
        return html.removeprefix("<p>").removesuffix("</p>")
    if style == "spoiler":
        return f'<span class="spoiler" tabindex="0">{escape(text)}</span>'
    return f"<{_TAGS[style]}>{escape(text)}</{_TAGS[style]}>" if style in _TAGS else escape(text)
