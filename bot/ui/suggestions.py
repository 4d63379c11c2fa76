"""Autocomplete choices, within Discord's limits."""

from collections.abc import Awaitable, Callable, Collection, Coroutine, Iterable
from typing import Any

from discord.app_commands import Choice

from bot.play.dice import macros_of, table_macros
from bot.play.shelves import titles
from bot.rules.errors import RuleError
from bot.rules.formulas import is_roll
from bot.rules.names import ranked
from bot.rules.text import fold, length, split_last
from bot.store.session import StoreError
from bot.ui.client import Interaction
from bot.ui.interactions import call_of
from bot.ui.markdown import shorten

_MOST = 25
_LONGEST = 100

Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def from_list(names: Collection[str], *, many: bool = False, any_text: bool = False) -> Completer:
    """Autocomplete from a catalogue, which needs no table.

    With `any_text`, what was typed comes first, or Enter would swap it for the top suggestion.
    """

    async def complete(_interaction: Interaction, typed: str) -> list[Choice[str]]:
        own = [typed.strip()] if any_text and typed.strip() else []
        return choices(typed, dict.fromkeys([*own, *names]), many=many)

    return complete


def page_titles(kind: str, *, any_text: bool = False) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            found = await titles(interaction.client.services, call_of(interaction), kind)
        except (RuleError, StoreError):
            return []
        return await from_list(found, any_text=any_text)(interaction, typed)

    return complete


async def from_store(typed: str, names: Awaitable[Iterable[str]]) -> list[Choice[str]]:
    try:
        return choices(typed, await names)
    except (RuleError, StoreError):
        return []


async def macro_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    async def both() -> dict[str, str]:
        services = interaction.client.services
        call = call_of(interaction)
        return await macros_of(services, call.user) | await table_macros(services, call)

    return await from_store(typed, both())


async def roll_or_macro(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """A typed roll comes first, or Enter would swap it for the top suggestion."""
    found = await macro_names(interaction, typed)
    longer = any(fold(each.value) in fold(typed) != fold(each.value) for each in found)
    if found and length(typed) <= _LONGEST and (longer or is_roll(typed)):
        return [Choice(name=typed, value=typed), *found][:_MOST]
    return found


def choices(typed: str, names: Iterable[str], *, many: bool = False) -> list[Choice[str]]:
    earlier, typed = split_last(typed) if many else ([], typed)
    used = {fold(item) for item in earlier}
    found = ranked(typed, (name for name in names if fold(name) not in used))
    values = [", ".join([*earlier, name]) for name in found]
    fitting = [value for value in values if (length(value) if many else len(value)) <= _LONGEST]
    return [Choice(name=shorten(value, _LONGEST), value=value) for value in fitting[:_MOST]]
