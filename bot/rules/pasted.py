"""Markdown as people keep their notes in it, read by a library."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.front_matter import front_matter_plugin

SIGNS = str.maketrans(
    "−–—‑＋：、，；′’\u00a0\u202f\u3000０１２３４５６７８９",
    "----+:,,;'’   0123456789",
    "\ufeff\u200b",
)
"""For `str.translate`: typographic and full-width signs become plain ones."""

_MARKUP = re.compile(r"[*_`\\&<~]|\]\(")
_TIMES = re.compile(r"(?P<code>`[^`]+`)|(?<=[0-9)])\*(?=[0-9@(])")
"""The stars in `2d6*10 and 1d4*5` aren't emphasis. In code, they need no escape."""
_TAG = re.compile(
    r"</?(?:a|b|i|u|p|br|em|strong|span|div|sup|sub|li|ul|ol|img|small|font|nobr|pre)\b", re.I
)
_HTML_TABLE = re.compile(r"<table\b.*?</table>", re.I | re.S)
_ROW_END = re.compile(r"</tr>", re.I)
_CELL_END = re.compile(r"</t[dh]>", re.I)
_TABLE_TAG = re.compile(r"</?t(?:able|head|body|foot|r|d|h)\b[^<>]*>", re.I)
_DICE_ROLLER = re.compile(r"`dice: ?[^`]{1,80}` (?:\((?P<shown>[-+][0-9]{1,2})\)|(?=\(`))")
_LONGEST_LINE = 4000

_BLOCKS = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .disable(["inline", "reference"])
    .use(front_matter_plugin)
)
_INLINE = MarkdownIt("commonmark", {"maxNesting": 6})


def blocks(text: str) -> list[Token]:
    """Their inline content is left as it was written."""
    return _BLOCKS.parse(text)


def plain(text: str) -> str:
    """One line, without its emphasis, its links' addresses and any tags."""
    if len(text) <= _LONGEST_LINE and _MARKUP.search(text):
        (line,) = _INLINE.parseInline(_TIMES.sub(lambda each: each["code"] or r"\*", text))
        text = "".join(map(_words_of, line.children or []))
    return " ".join(text.split())


def with_plain_tables(text: str) -> str:
    """Markdown may hold a table in HTML. Each of its rows becomes a line, with | between cells."""

    def as_lines(table: re.Match[str]) -> str:
        rows = [_CELL_END.split(row)[:-1] for row in _ROW_END.split(table[0])]
        cells = [[plain(_TABLE_TAG.sub("", each)) for each in row] for row in rows if row]
        return "".join(f"\n| {' | '.join(row)} |" for row in cells) + "\n"

    return _HTML_TABLE.sub(as_lines, text)


def without_dice_roller(text: str) -> str:
    """Obsidian's code for a roll is left out, where the plain number or dice follow it."""
    return _DICE_ROLLER.sub(lambda match: match["shown"] or "", text)


def _words_of(token: Token) -> str:
    if token.type == "html_inline":
        return " " if _TAG.match(token.content) else token.content  # <name> is a blank to fill in.
    return " " if token.type.endswith("break") else token.content
