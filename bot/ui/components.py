"""Buttons, menus and forms as Discord's objects, fitted to its limits."""

import secrets

import discord
from discord import ui

from bot.rules.cards import MENU_OPTIONS, PUBLIC_BUTTONS, Button, Form, Menu
from bot.ui.ids import Target
from bot.ui.markdown import shorten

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


def fewest(buttons: list[Button], others: int = 0) -> list[Button]:
    """For a public card: spare buttons give way, last first, until there are few enough."""
    kept = list(dict.fromkeys(buttons))
    for button in reversed(buttons):
        if button.spare and button in kept and len(kept) + others > PUBLIC_BUTTONS:
            kept.remove(button)
    return kept


def view_of(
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
                required=not menu.many,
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
