"""Listing and changing a table's settings."""

from typing import Any, get_args

from pydantic import ValidationError
from pydantic.fields import FieldInfo

from bot.features.time import reminders
from bot.rules import reactions
from bot.rules.access import is_gm, require_gm
from bot.rules.cards import Button, Card, Line, bold, section
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.game import game_of
from bot.rules.names import pick, pick_name
from bot.rules.table import Act, AnyTable
from bot.rules.text import limited, quoted


def settings_card(table: AnyTable, act: Act, name: str | None = None) -> Card:
    fields = _fields(table)
    lines: list[Line] = [[f"{game_of(table).gm}: ", *table.members(table.gms)]]
    for key in [_setting(table, name)] if name else fields:
        info, value = fields[key], getattr(table.settings, key)
        others = ", ".join(str(choice) for choice in _choices(info) if choice != value)
        lines += [
            "",
            [bold(f"{_label(key)}: {value}"), " · house rule" if info.json_schema_extra else ""],
            f"{info.description} Or: {others}." if others else f"{info.description}",
        ]
    lines += section("House rules", [] if name else game_of(table).house_rules)
    footer = "Change one with /table settings name value." if is_gm(table, act) else ""
    return Card(
        f"Settings · {table.title}", lines, footer=footer, again=Button("", "table.settings")
    )


def change_setting(table: AnyTable, act: Act, name: str | None, value: str) -> Entry:
    require_gm(table, act, "change settings")
    if name is None:
        raise RuleError("Give the setting's name too. /table settings alone lists them.")
    fields = _fields(table)
    key = _setting(table, name)
    before = getattr(table.settings, key)
    choices = _choices(fields[key])
    typed = (
        pick_name(value, choices, f"value of {_label(key)}")
        if choices
        else limited(value, "A value")
    )
    try:
        after = getattr(type(table.settings).model_validate({key: typed}), key)
    except ValidationError as error:
        raise RuleError(f"{quoted(value)} won't do. {error.errors()[0]['msg']}.") from None
    if after == before:
        raise RuleError(f"That is already {after}. /table settings lists the other values.")
    setattr(table.settings, key, after)
    if key in ("remind_after", "pass_after"):
        reminders.reset(table)
    for reaction in reactions.pending(table) if key == "reaction_deadline" else []:
        reactions.schedule(table, act, reaction)
    entry = Entry(headline="Setting changed", lines=[fields[key].description or ""])
    entry.change(_label(key), before, after)
    return entry


def setting_names(table: AnyTable, act: Act) -> list[str]:
    return [_label(key) for key in _fields(table)]


def setting_values(table: AnyTable, act: Act) -> list[str]:
    info = _fields(table)[_setting(table, act.answer("name"))]
    return [str(choice) for choice in _choices(info)]


def _setting(table: AnyTable, name: str) -> str:
    return pick(_label(name), {_label(key): key for key in _fields(table)}, "setting")


def _fields(table: AnyTable) -> dict[str, FieldInfo]:
    fields = dict(type(table.settings).model_fields)
    if not game_of(table).keeps_sheets:
        del fields["gm_sheets"]
    return fields


def _choices(info: FieldInfo) -> tuple[Any, ...]:
    return get_args(info.annotation)


def _label(key: str) -> str:
    return key.replace("_", " ")
