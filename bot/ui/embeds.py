"""Cards and forms as Discord's objects, fitted to its limits."""

import io
from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import ui

from bot.rules.cards import MENU_OPTIONS, Button, Card, Form, Menu
from bot.ui.ids import Target
from bot.ui.markdown import escape, length, render, shorten

# With the longest title and footer, a full page stays under the 6,000 that an embed may hold.
_PAGE_LENGTH = 4000
_PAGE_LINES = 45
_ROWS = _ROW_WIDTH = 5

_COLOURS = {"plain": 0x5865F2, "good": 0x3BA55D, "great": 0xF0B232, "bad": 0xDA373C}
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}


@dataclass(frozen=True, slots=True)
class Drawn:
    content: str | None = None
    embed: discord.Embed | None = None
    view: ui.View | None = None
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None
    more: tuple[discord.Embed, ...] = ()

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
        return parts | self._mentions() | ({"attachments": self._files()} if self.file else {})

    def _embeds(self) -> list[discord.Embed]:
        return [] if self.embed is None else [self.embed, *self.more]

    def _files(self) -> list[discord.File]:
        return [discord.File(io.BytesIO(self.file[1]), self.file[0])] if self.file else []

    def _mentions(self) -> dict[str, Any]:
        users = [discord.Object(user) for user in self.pings]
        allowed = discord.AllowedMentions(
            everyone=False, roles=False, users=users or False, replied_user=False
        )
        return {"allowed_mentions": allowed}


def draw(card: Card, table: int, page: int = 0) -> Drawn:
    pages = _pages([shorten(render(line), _PAGE_LENGTH) for line in card.lines])
    page = min(page, len(pages) - 1)
    embed = discord.Embed(
        title=shorten(escape(card.title), 256), description=pages[page], colour=_COLOURS[card.tone]
    )
    counter = f"page {page + 1} of {len(pages)}" if len(pages) > 1 else ""
    if footer := " · ".join(filter(None, [card.footer, counter])):
        embed.set_footer(text=shorten(footer, 1500))
    if card.portrait:
        embed.set_thumbnail(url=card.portrait)
    if card.file and card.file[0].endswith(".png"):
        embed.set_image(url=f"attachment://{card.file[0]}")
    turners = [
        (replace(card.again, label=label), number)
        for label, number in (("◀ Back", page - 1), ("More ▶", page + 1))
        if card.again and 0 <= number < len(pages)
    ]
    buttons = [*((button, None) for button in card.buttons), *turners]
    return Drawn(embed=embed, view=_view(table, card.menus, buttons), file=card.file)


def notice(text: str, table: int = 0, buttons: list[Button] | None = None) -> Drawn:
    view = _view(table, [], [(button, None) for button in buttons or []])
    return Drawn(content=shorten(render(text), 2000), view=view)


def modal(form: Form, table: int) -> ui.Modal:
    target = Target(table, form.action, form.args)
    drawn = ui.Modal(title=shorten(form.title, 45), custom_id=str(target))
    for question in form.questions:
        box: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=question.key,
            style=discord.TextStyle.paragraph if question.long else discord.TextStyle.short,
            placeholder=shorten(question.example, 100) or None,
            default=question.value or None,
            required=question.required,
            max_length=question.limit,
        )
        drawn.add_item(ui.Label(text=shorten(question.label, 45), component=box))
    drawn.stop()
    return drawn


def _pages(lines: list[str]) -> list[str]:
    pages: list[list[str]] = [[]]
    used = 0
    for line in lines:
        size = length(line) + 1
        if pages[-1] and (used + size > _PAGE_LENGTH or len(pages[-1]) >= _PAGE_LINES):
            pages.append([])
            used = 0
        pages[-1].append(line)
        used += size
    return [text for page in pages if (text := "\n".join(page).strip("\n"))] or [""]


def _view(
    table: int, menus: list[Menu], buttons: list[tuple[Button, int | None]]
) -> ui.View | None:
    menus = [menu for menu in menus if menu.options]
    if not menus and not buttons:
        return None
    view = ui.View(timeout=None)
    for menu in menus:
        options = [
            discord.SelectOption(
                label=shorten(option.label, 100),
                value=option.value,
                description=shorten(option.hint, 100) or None,
                default=option.chosen,
            )
            for option in menu.options[:MENU_OPTIONS]
        ]
        view.add_item(
            ui.Select(
                custom_id=str(Target(table, menu.action, menu.args, key=menu.key)),
                placeholder=shorten(menu.prompt, 150),
                options=options,
                min_values=0 if menu.many else 1,
                max_values=len(options) if menu.many else 1,
            )
        )
    # Buttons are shortcuts to commands, so the last ones can give way; page turners cannot.
    room = (_ROWS - len(menus)) * _ROW_WIDTH
    turners = [each for each in buttons if each[1] is not None]
    others = [each for each in buttons if each[1] is None]
    for button, page in [*others[: room - len(turners)], *turners]:
        target = Target(table, button.action, button.args, page)
        style = _STYLES[button.style]
        view.add_item(
            ui.Button(label=shorten(button.label, 80), style=style, custom_id=str(target))
        )
    # Taps are routed by id. A stopped view is one that discord.py does not keep in memory.
    view.stop()
    return view
