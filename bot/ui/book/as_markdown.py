"""The book as Markdown. It names a post's pictures, since a text file can't hold them."""

from collections.abc import Mapping, Sequence
from functools import partial

from bot.core.journal import markup
from bot.core.journal.history import Logged
from bot.core.journal.markup import escape
from bot.rules.blocks import Line, Span, bold
from bot.rules.record import Record
from bot.rules.speech import Speech
from bot.rules.text import bracketed, joined
from bot.ui import layout
from bot.ui.book import parts
from bot.ui.book.parts import Cover, Face, Heading

_MARKS = {"bold": "**", "italic": "*", "strike": "~~", "spoiler": "||"}


class Markdown:
    extension = "md"
    has_pictures = False

    def __init__(self, members: Mapping[int, str], *, formatted: bool) -> None:
        self._names = partial(parts.tag_words, members)
        self._formatted = formatted

    def opening(self, cover: Cover, volume: str, contents: Sequence[tuple[Heading, str]]) -> str:
        facts = [joined(cover.game, volume), *cover.credits, cover.warning]
        blocks = [f"# {escape(cover.title)}", _broken([each for each in facts if each])]
        if cover.premise:
            blocks.append(self._prose(cover.premise))
        if contents[1:]:
            rows = [
                ("  - " if each.level == "scene" else "- ") + escape(bracketed(each.title, file))
                for each, file in contents
            ]
            blocks += ["## Contents", "\n".join(rows)]
        return "\n\n".join(blocks) + "\n"

    def heading(self, heading: Heading, *, continued: bool) -> str:
        level = "##" if heading.level == "chapter" else "###"
        return f"{level} {escape(heading.title)}{', continued' if continued else ''}\n"

    def day(self, date: str) -> str:
        return f"*{date}*\n"

    def portrait(self, name: str, picture: bytes) -> str:
        return ""

    def cast_member(self, face: Face, played_by: str, description: str) -> str:
        name: Line = [bold(face.name), f" · {played_by}" if played_by else ""]
        return _broken([name, *description.splitlines()]) + "\n"

    def recap(self, text: str) -> str:
        return f"**Recap**\n\n{self._prose(text)}\n"

    def post(self, face: Face, speech: Speech, files: list[str], byline: str) -> str:
        """Formatted words are set in a quote, where they can't pass for a roll or another entry."""
        words = _broken(speech.lines())
        if speech.formatted:
            words = markup.quoted(markup.as_markdown(speech.markdown(), self._names))
        name: Line = [bold(face.name), " ", _italic(byline)]
        head = _broken([name, *layout.lines_of(speech.before())])
        return joined(head, words, _broken(parts.after_a_post(speech, files)), by="\n\n") + "\n"

    def picture(self, picture: bytes, file_name: str) -> str:
        return ""

    def narration(self, face: Face, lines: list[Line], byline: str) -> str:
        head = _broken([[bold(face.name), " ", _italic(byline)]])
        return f"{head}\n\n{markup.quoted(_broken(lines))}\n"

    def handout(self, title: str, text: str) -> str:
        return f"📜 {_broken([[bold(title)]])}\n\n{self._prose(text)}\n"

    def aside(self, record: Record, upshot: list[Line], note: str) -> str:
        line: list[str | Span] = [record.headline]
        if record.outcome:
            line = [f"🎲 {record.headline} · ", bold(record.outcome)]
        if record.why:
            line.append(f" “{record.why}”")
        for result in upshot:
            line += [" · ", *parts.pieces(result)]
        return _broken([[*line, f" ({note})" if note else ""]]) + "\n"

    def milestone(self, text: str, note: str) -> str:
        return _broken([[_italic(text), f" ({note})" if note else ""]]) + "\n"

    def move(self, logged: Logged, body: list[Line], byline: str) -> str:
        return _broken([[bold(logged.record.title)], *body, [_italic(byline)]]) + "\n"

    def _prose(self, text: str) -> str:
        if self._formatted:
            return markup.quoted(markup.as_markdown(text, self._names))
        return markup.quoted(_broken(text.splitlines()))


def _italic(text: str) -> str | Span:
    return Span(style="italic", text=text) if text else ""


def _broken(lines: Sequence[Line]) -> str:
    return "  \n".join("".join(map(_piece, parts.pieces(line))) for line in lines)


def _piece(piece: str | Span) -> str:
    if isinstance(piece, Span) and piece.style == "prose":
        return markup.as_markdown(piece.text, partial(parts.tag_words, {}))
    mark = _MARKS.get(piece.style, "") if isinstance(piece, Span) else ""
    return mark + escape(parts.text_of(piece)) + mark
