"""Reading an interaction."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

import discord

from bot.play.context import Call, Rights
from bot.play.posts import Message
from bot.rules.model import NAME_LIMIT
from bot.rules.table import NOBODY, Member
from bot.rules.text import clip, tidy
from bot.ui import ids
from bot.ui.client import Interaction

_MAY_HOLD_DICE = re.compile(r"\[\[|table\.set|'settings'")
"""An inline roll, or a setting such as initiative."""


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


def call_of(interaction: Interaction, game: str | None = None) -> Call:
    channel = interaction.channel
    target = target_of(interaction)
    may = interaction.permissions
    is_thread = isinstance(channel, discord.Thread)
    return Call(
        channel=interaction.channel_id or 0,
        now=now(),
        guild=interaction.guild_id,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        user=interaction.user.id,
        name=tidy(interaction.user.display_name),
        manages_channel=may.manage_channels,
        interaction=interaction.id,
        fields=dict(_fields(interaction, target)),
        table=target.table if target else None,
        game=game,
        once=_once(interaction, target),
        place_name=tidy(getattr(channel, "name", None) or ""),
        private=isinstance(channel, discord.Thread) and channel.is_private(),
        rights_in=partial(rights_in, interaction.user),
        roles=frozenset(role.id for role in getattr(interaction.user, "roles", [])),
        manages_server=may.manage_guild,
        games=interaction.client.services.games,
        may_write=may.send_messages_in_threads if is_thread else may.send_messages,
        may_attach=may.attach_files,
        slow_mode=0 if may.bypass_slowmode else getattr(channel, "slowmode_delay", 0),
        needs_macros=bool(_MAY_HOLD_DICE.search(str(interaction.data))),
    )


def call_for(message: discord.Message) -> Call:
    """A message's id stands in for an interaction's: it drops repeats, and goes into the dice."""
    channel = message.channel
    return Call(
        channel=channel.id,
        now=now(),
        guild=message.guild.id if message.guild else None,
        parent=channel.parent_id if isinstance(channel, discord.Thread) else None,
        user=message.author.id,
        name=tidy(message.author.display_name),
        interaction=message.id,
        place_name=tidy(getattr(channel, "name", None) or ""),
        private=isinstance(channel, discord.Thread) and channel.is_private(),
        rights_in=partial(rights_in, message.author),
        needs_macros="[[" in message.content,
    )


def message_of(client: discord.Client, message: discord.Message) -> Message:
    author = message.author
    return Message(
        message.id,
        NOBODY if author.bot else author.id,
        clip(tidy(author.display_name), NAME_LIMIT),
        message.content or next((each.title or "" for each in message.embeds), ""),
        [each.filename for each in message.attachments],
        ours=author == client.user or message.application_id == client.application_id,
    )


def rights_in(user: discord.User | discord.Member, channel_id: int) -> Rights:
    channel = user.guild.get_channel(channel_id) if isinstance(user, discord.Member) else None
    if channel is None or not isinstance(user, discord.Member):
        return Rights()
    may = channel.permissions_for(user)
    sends = may.send_messages or may.send_messages_in_threads
    return Rights(may.view_channel and may.use_application_commands, sends, may.manage_channels)


def member_of(user: discord.User) -> Member:
    return Member(user.id, tidy(user.display_name), user.bot)


def target_of(interaction: Interaction) -> ids.Target | None:
    return ids.parse(data_of(interaction).get("custom_id", ""))


def data_of(interaction: discord.Interaction[Any]) -> dict[str, Any]:
    return dict(interaction.data or {})


def _once(interaction: Interaction, target: ids.Target | None) -> str | None:
    tap = interaction.client.taps.get(target.action) if target else None
    if tap is None or tap.once == "no" or interaction.message is None:
        return None
    user = f":{interaction.user.id}" if tap.once == "for each" else ""
    return f"{interaction.message.id}:{target}{user}"


def _fields(interaction: Interaction, target: ids.Target | None) -> Iterator[tuple[str, list[str]]]:
    """Later values replace earlier ones: the card as drawn, then what was just chosen or typed."""
    if interaction.type is discord.InteractionType.autocomplete:
        yield from ((name, [str(value)]) for name, value in interaction.namespace)
    on_card = False
    # A card's menus are the only record of what has been picked on it, so a restart loses nothing.
    if interaction.message:
        for row in interaction.message.components:
            for item in getattr(row, "children", []):
                menu = ids.parse(item.custom_id) if isinstance(item, discord.SelectMenu) else None
                if menu and menu.key:
                    on_card = True
                    yield menu.key, [option.value for option in item.options if option.default]
    data = data_of(interaction)
    if target and target.key:
        yield target.key, data.get("values", [])
    if interaction.type is discord.InteractionType.modal_submit and not on_card:
        yield from interaction.client.forms.picks(interaction.user.id, str(target)).items()
    for label in data.get("components", []):
        box = label["component"]
        value = "yes" if box.get("value") is True else box.get("value") or ""
        yield box["custom_id"], box.get("values", [value])
