"""Buttons, menus and forms as Discord's objects, fitted to its limits."""

import secrets
from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from bot.rules.cards import MENU_OPTIONS, PUBLIC_BUTTONS, Button, Form, Menu, Option, Question
from bot.rules.text import length
from bot.ui.ids import Target
from bot.ui.markdown import shorten

PLAYED_IN = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.forum,
    discord.ChannelType.voice,
]

_LONGEST_BOX = 4000
_ROWS = _ROW_WIDTH = 5
_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}


def modal(form: Form, table: int) -> ui.Modal:
    # With the same id twice, an iPhone fills the form with what was typed the last time.
    target = Target(table, form.action, form.args, opening=secrets.token_hex(3))
    drawn = ui.Modal(title=shorten(form.title, 45), custom_id=str(target))
    for question in form.questions:
        drawn.add_item(ui.Label(text=shorten(question.label, 45), component=_input(question)))
    drawn.stop()
    return drawn


def _input(question: Question) -> ui.Item[ui.Modal]:
    key = question.key
    required = question.required
    if question.options:
        options = _options(question.options)
        return ui.Select(
            custom_id=key,
            options=options,
            required=required,
            min_values=int(required),
            max_values=len(options) if question.many else 1,
        )
    if question.kind == "tick":
        return ui.Checkbox(custom_id=key, default=bool(question.value))
    if question.kind == "files":
        return ui.FileUpload(
            custom_id=key, required=required, min_values=int(required), max_values=question.limit
        )
    return ui.TextInput(
        custom_id=key,
        style=discord.TextStyle.paragraph if question.long else discord.TextStyle.short,
        placeholder=shorten(question.example, 100) or None,
        default=shorten(question.value, _LONGEST_BOX) or None,
        required=required,
        # Discord won't open a form whose text is already too long. Sending it is refused instead.
        max_length=min(_LONGEST_BOX, max(question.limit, length(question.value))),
    )


def _options(options: Sequence[Option]) -> list[discord.SelectOption]:
    return [
        discord.SelectOption(
            label=shorten(option.label, 100),
            value=option.value,
            description=shorten(option.hint, 100) or None,
            default=option.chosen,
        )
        for option in options[:MENU_OPTIONS]
    ]


def fewest(buttons: list[Button], others: int = 0) -> list[Button]:
    """For a public card: spare buttons give way, last first, until there are few enough."""
    kept = _distinct(buttons)
    for button in reversed(buttons):
        if button.spare and button in kept and len(kept) + others > PUBLIC_BUTTONS:
            kept.remove(button)
    return kept


def _distinct(buttons: list[Button]) -> list[Button]:
    """Discord rejects a message in which two have one id, whatever their labels."""
    first: dict[object, Button] = {}
    for button in buttons:
        first.setdefault((button.action, button.args), button)
    return list(first.values())


def _select(table: int, menu: Menu) -> ui.Item[ui.View]:
    shared: dict[str, Any] = {
        "custom_id": str(Target(table, menu.action, menu.args, key=menu.key)),
        "placeholder": shorten(menu.prompt, 150),
        "required": not menu.many,
        "min_values": 0 if menu.many else 1,
    }
    if menu.kind == "options":
        options = _options(menu.options)
        return ui.Select(options=options, max_values=len(options) if menu.many else 1, **shared)
    chosen = [discord.Object(option.value) for option in menu.options]
    shared |= {"default_values": chosen, "max_values": MENU_OPTIONS}
    if menu.kind == "roles":
        return ui.RoleSelect(**shared)
    return ui.ChannelSelect(channel_types=PLAYED_IN, **shared)


def view_of(
    table: int, menus: list[Menu], buttons: list[tuple[Button, int | None]]
) -> ui.View | None:
    menus = [menu for menu in menus if menu.options or menu.kind != "options"]
    if not menus and not buttons:
        return None
    view = ui.View(timeout=None)
    for menu in menus:
        view.add_item(_select(table, menu))
    # Buttons are shortcuts to commands, so the last ones can give way; page turners cannot.
    room = (_ROWS - len(menus)) * _ROW_WIDTH
    turners = [each for each in buttons if each[1] is not None]
    others = [(each, None) for each in _distinct([b for b, page in buttons if page is None])]
    for button, page in [*others[: room - len(turners)], *turners]:
        target = Target(table, button.action, button.args, page)
        style = _STYLES[button.style]
        view.add_item(
            ui.Button(label=shorten(button.label, 80), style=style, custom_id=str(target))
        )
    # Taps are routed by id. A stopped view is one that discord.py does not keep in memory.
    view.stop()
    return view
