"""The one renderer: a card as an embed, fitted to Discord's limits."""

import io
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ui

from bot.rules.cards import Button, Card
from bot.rules.text import joined, length
from bot.ui import layout
from bot.ui.clock_picture import dial
from bot.ui.components import fewest, view_of
from bot.ui.dice_picture import picture
from bot.ui.maps import files as maps
from bot.ui.markdown import escape, render, shorten, wrapped

# With the longest title, author and footer, a page stays under the 6,000 that an embed may hold.
_PAGE_LENGTH = 4000
_PAGE_LINES = 60
_FIELDS = 25
_FIELD_LENGTH = 1024
_DICE_FILE = "dice.png"

STORED_FILE = "picture.webp"
REFRESH = "Refresh"
"""The button by which a card that stays is known, and drawn again."""

_COLOURS = {"plain": 0x5865F2, "good": 0x3BA55D, "great": 0xF0B232, "bad": 0xDA373C}


@dataclass(frozen=True, slots=True)
class Drawn:
    content: str | None = None
    embed: discord.Embed | None = None
    view: ui.View | None = None
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None
    more: tuple[discord.Embed, ...] = ()
    uploads: tuple[tuple[str, bytes], ...] = ()

    @property
    def size(self) -> int:
        """Of its files."""
        return sum(len(file[1]) for file in (self.file, *self.uploads) if file)

    def to_send(self) -> dict[str, Any]:
        parts = {
            "content": self.content,
            "embeds": self._embeds(),
            "view": self.view,
            "files": self._files(),
        }
        return {key: part for key, part in parts.items() if part} | self._mentions()

    def to_edit(self) -> dict[str, Any]:
        parts = {"content": self.content, "embeds": self._embeds(), "view": self.view}
        if self.file and not self.file[1]:
            return parts | self._mentions()  # The message has that file already, and keeps it.
        return parts | self._mentions() | {"attachments": self._files()}

    def without_picture(self) -> "Drawn":
        """For where the bot may not attach files. The card's text says the same."""
        ours = (_DICE_FILE, STORED_FILE, maps.PREFIX)
        if self.embed is None or self.file is None or not self.file[0].startswith(ours):
            return self
        return replace(self, embed=self.embed.copy().set_image(url=None), file=None)

    def _embeds(self) -> list[discord.Embed]:
        return [] if self.embed is None else [self.embed, *self.more]

    def _files(self) -> list[discord.File]:
        files = []
        if self.file:
            files.append(self.file)
        files += self.uploads
        return [discord.File(io.BytesIO(content), name) for name, content in files]

    def _mentions(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in self.pings]
        allowed = discord.AllowedMentions(
            everyone=False, roles=False, users=users or False, replied_user=False
        )
        return {"allowed_mentions": allowed}


def draw(card: Card, table: int, page: int = 0, *, pictures: bool = False) -> Drawn:
    pages = _pages(layout.fields(card.lines))
    page = min(page, len(pages) - 1)
    embed = discord.Embed(colour=_COLOURS[card.tone])
    # Only the author line can hold a portrait beside its text.
    author, title = (
        (card.title, "") if card.portrait and not card.author else (card.author, card.title)
    )
    if author:
        embed.set_author(name=shorten(author, 256), icon_url=card.portrait)
    embed.title = shorten(escape(title), 256) or None
    for heading, text in pages[page]:
        if heading:
            embed.add_field(name=heading, value=text, inline=False)
        else:
            embed.description = text
    if footer := joined(card.footer, f"page {page + 1} of {len(pages)}" if pages[1:] else ""):
        embed.set_footer(text=shorten(footer, 1200))
    file = card.file
    if pictures and card.dice and not file:
        file = _DICE_FILE, picture(card.dice, card.tone)
    elif pictures and card.dial and not file:
        file = _DICE_FILE, dial(*card.dial)
    if file and file[0].endswith((".jpg", ".png", ".webp")):
        embed.set_image(url=f"attachment://{file[0]}")

    turners = [
        (replace(card.again, label=label), number)
        for label, number in (("◀ Back", page - 1), ("More ▶", page + 1))
        if card.again and 0 <= number < len(pages)
    ]
    if card.again and card.stays != "no":
        turners.append((replace(card.again, label=REFRESH, style="plain"), page))
    own = fewest(card.buttons, len(turners)) if card.public else list(dict.fromkeys(card.buttons))
    buttons = [*((button, None) for button in own), *turners]
    return Drawn(embed=embed, view=view_of(table, card.menus, buttons), file=file)


def notice(text: str, table: int = 0, buttons: list[Button] | None = None) -> Drawn:
    view = view_of(table, [], [(button, None) for button in dict.fromkeys(buttons or [])])
    return Drawn(content=shorten(render(text), 2000), view=view)


def _pages(fields: list[layout.Field]) -> list[list[tuple[str, str]]]:
    """Each page's headings and texts. A page breaks between sections wherever one fits whole."""
    sections = [_pieces(field) for field in fields]
    whole = [piece for pieces in sections for piece in pieces]
    if _fits(whole) and all(heading for heading, _text in whole[1:]):
        return [whole]
    pages: list[list[tuple[str, str]]] = [[]]
    for pieces in sections:
        if pieces and not _fits([*pages[-1], *pieces]) and _fits(pieces) and pages[-1]:
            pages.append([])
        for piece in pieces:
            if pages[-1] and (not piece[0] or not _fits([*pages[-1], piece])):
                pages.append([])
            pages[-1].append(piece)
    return pages


def _pieces(field: layout.Field) -> list[tuple[str, str]]:
    """One that is too long for a field goes on in the next."""
    heading = shorten(escape(field.heading), 240)
    room = _FIELD_LENGTH if heading else _PAGE_LENGTH
    pieces: list[list[str]] = [[]]
    used = 0
    for text in (each for line in field.lines for each in wrapped(line, room)):
        if pieces[-1] and (used + length(text) > room or len(pieces[-1]) >= _PAGE_LINES):
            pieces.append([])
            used = 0
        pieces[-1].append(text)
        used += length(text) + 1
    texts = [text for piece in pieces if (text := "\n".join(piece).strip())]
    return [(f"{heading}, continued" if heading and n else heading, t) for n, t in enumerate(texts)]


def _fits(page: list[tuple[str, str]]) -> bool:
    size = sum(length(heading) + length(text) for heading, text in page)
    lines = sum(text.count("\n") + 2 for _heading, text in page)
    return len(page) <= _FIELDS and size <= _PAGE_LENGTH and lines <= _PAGE_LINES + 1
