"""The story so far, as one HTML page or as Markdown."""

import asyncio
import html
import re
from datetime import UTC, datetime
from typing import Literal

from bot.features.journal.chapters import Chapters
from bot.features.journal.history import Record, marks, readable
from bot.features.rolling import fairness
from bot.features.storage import exports, files
from bot.play import history, table_export
from bot.play.context import Call, Services, load
from bot.play.transaction import Shown
from bot.rules import access
from bot.rules.cards import Card, Line, Span
from bot.rules.text import joined
from bot.ui import layout

Form = Literal["html", "markdown"]

_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
:root {{ color-scheme: light dark }}
body {{ max-width: 40rem; margin: auto; padding: 1rem; font: 1rem/1.5 system-ui, sans-serif }}
h1, h2, h3, p {{ margin: 0; overflow-wrap: anywhere }}
h2 {{ margin-top: 2rem; font-size: .9rem; opacity: .7; border-bottom: 1px solid }}
h2.scene {{ margin-top: 3rem; font-size: 1.4rem; opacity: 1; border: 0 }}
h3 {{ font-size: 1em }} small {{ opacity: .7 }} p:empty {{ height: .6em }}
article {{ margin: 1rem 0; padding-left: .7rem; border-left: 3px solid #8886; font-size: .9rem }}
.post {{ border: 0; padding: 0; font: 1.1rem/1.55 Georgia, serif }}
.good {{ border-color: #3ba55d }} .great {{ border-color: #f0b232 }}
.bad {{ border-color: #da373c }}
.undone {{ opacity: .6 }}
</style>
<h1>{title}</h1>
"""
_TAGS = {"bold": "b", "italic": "em", "strike": "s", "code": "code"}
_MARKS = {"bold": "**", "italic": "*", "strike": "~~"}
_MARKDOWN = re.compile(r"[\\`*_\[\]<>#~|&!@]|^[-+=](?=\s|$|[-=])|(?<=^\d)[.)]|(?<=^\d\d)[.)]")


async def transcript(services: Services, call: Call, form: Form, room: int) -> Shown:
    async with services.database.reading() as db:
        loaded = await load(db, call)
    table, act = loaded.table, loaded.act()
    title, is_gm = table.title, access.is_gm(table, act)
    story = Chapters()
    async for batch in table_export.batches(services, loaded.row):
        for record in map(history.record, batch):
            entry = exports.entry_for(record.entry, call.user, is_gm=is_gm)
            if entry is None or not readable(table, act, record):
                continue
            if entry.minor and not entry.notes:
                continue
            body = layout.lines_of([*entry.body(for_gm=is_gm), *fairness.promise(entry.commitment)])
            story.add(record, (_as_html if form == "html" else _as_markdown)(record, body))
    pieces = [
        _PAGE.format(title=html.escape(title)) if form == "html" else f"# {_markdown(title)}\n"
    ]
    for chapter in story.all:
        if len(story.all) > 1:
            name = chapter.name
            pieces.append(
                f'<h2 class="scene">{html.escape(name)}</h2>'
                if form == "html"
                else f"# {_markdown(name)}\n"
            )
        day = ""
        for at, text in chapter.pieces:
            if day != (day := f"{_utc(at):%Y-%m-%d}"):
                pieces.append(f"<h2>{day}</h2>" if form == "html" else f"## {day}\n")
            pieces.append(text)
    name = files.file_name(title, "html" if form == "html" else "md")
    card = Card(
        f"The story of {title}",
        ["It holds the GM's secrets." if is_gm else "Secrets are left out."],
    )
    card.file = await asyncio.to_thread(lambda: files.pack(name, "\n".join(pieces).encode(), room))
    return Shown(loaded.row.id, card)


def _as_html(record: Record, body: list[Line]) -> str:
    entry = record.entry
    classes = joined(
        "post" if entry.speech else entry.tone, "undone" if record.undone else "", by=" "
    )
    lines = "".join(f"<p>{''.join(map(_html, _pieces(line)))}</p>" for line in body)
    title, byline = html.escape(entry.title), html.escape(_byline(record))
    return f'<article class="{classes}"><h3>{title}</h3>{lines}<small>{byline}</small></article>'


def _as_markdown(record: Record, body: list[Line]) -> str:
    lines = ["".join(map(_markdown, _pieces(line))) for line in body]
    return (
        "  \n".join(
            [f"**{_markdown(record.entry.title)}**", *lines, f"*{_markdown(_byline(record))}*"]
        )
        + "\n"
    )


def _pieces(line: Line) -> list[str | Span]:
    return [line] if isinstance(line, str) else line


def _text(piece: str | Span) -> str:
    if isinstance(piece, str):
        return piece
    timed = piece.style == "time" and piece.text.isdecimal()
    return f"at {_utc(int(piece.text[:11])):%Y-%m-%d %H:%M} UTC" if timed else piece.text


def _html(piece: str | Span) -> str:
    tag, text = (
        _TAGS.get(piece.style) if isinstance(piece, Span) else None,
        html.escape(_text(piece)),
    )
    return f"<{tag}>{text}</{tag}>" if tag else text


def _markdown(piece: str | Span) -> str:
    mark = _MARKS.get(piece.style, "") if isinstance(piece, Span) else ""
    return mark + _MARKDOWN.sub(r"\\\g<0>", _text(piece).replace("\n", " ")) + mark


def _byline(record: Record) -> str:
    return joined(
        record.entry.chance,
        record.name,
        f"{_utc(record.at):%H:%M} UTC",
        f"#{record.number}",
        *marks(record),
    )


def _utc(timestamp: int) -> datetime:
    return datetime.fromtimestamp(min(timestamp, 2**34), UTC)
