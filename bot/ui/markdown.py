"""The one place where raw text becomes Discord's markdown."""

import re
import textwrap
from itertools import groupby

from discord.utils import escape_mentions

from bot.rules import mentions
from bot.rules.blocks import Line, Span
from bot.rules.text import length

_MARKUP = re.compile(
    r"""[\\*_~|`]             # emphasis, spoilers and code
    | <(?=[@\#:/a-zA-Z])      # mentions, timestamps, custom emoji and links
    | (?<=\])\(               # masked links
    | :(?=//)                 # bare links, inside which escapes would show
    """,
    re.VERBOSE,
)
_HARMLESS = re.compile(r"[a-zA-Z0-9 ·,.'/+-]*")
"""As most text is, and this is the quickest way to tell."""
_BLOCK_START = re.compile(r"^(\s*(?:\d+(?=\.\s))?)(>|\#|-(?=[\s\#])|(?<=\d)\.)")


def escape(text: str) -> str:
    if _HARMLESS.fullmatch(text):
        return text
    return escape_mentions(_MARKUP.sub(r"\\\g<0>", mentions.plain(text)))


def render(line: Line) -> str:
    match line:
        case [Span(style="prose") as prose]:
            return prose.text
    pieces: list[str] = []
    # Neighbouring texts are escaped together, or markup could form across the join.
    for plain, run in groupby([line] if isinstance(line, str) else line, _is_plain):
        if plain:
            pieces.append(escape("".join(map(str, run))))
        else:
            pieces += [_span(piece) for piece in run if isinstance(piece, Span)]
    return _BLOCK_START.sub(r"\1\\\2", "".join(pieces).replace("\n", " "))


def wrapped(line: Line, room: int) -> list[str]:
    """Rendered in pieces that each fit, so that a long note is never cut off."""
    text = render(line)
    if length(text) <= room or not isinstance(line, str):
        return [shorten(text, room)]
    # Escaping can double a piece, and so can counting in UTF-16.
    return [render(piece) for piece in textwrap.wrap(mentions.plain(line), room // 2 - 2)]


def shorten(text: str, limit: int) -> str:
    text = mentions.plain(text)
    if length(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: (limit - 1) * 2].decode("utf-16-le", "ignore")
    return kept.rstrip("\\") + "…"


def _is_plain(piece: str | Span) -> bool:
    return isinstance(piece, str)


def _span(span: Span) -> str:
    match span.style:
        case "bold":
            return f"**{escape(span.text)}**"
        case "italic":
            return f"*{escape(span.text)}*"
        case "strike":
            return f"~~{escape(span.text)}~~"
        case "spoiler":
            return f"||{escape(span.text)}||"
        case "code" if "`" not in span.text:
            return f"`{span.text}`"
        case "link" if span.text.replace("/", "").isdigit():
            return f"[open](https://discord.com/channels/{span.text})"
        case "time" if span.text.isdigit():
            return f"<t:{span.text}:R>"
        case _:
            return escape(span.text)
