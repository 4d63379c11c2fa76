"""Putting the bot together."""

import ctypes
import gc
import importlib
import platform
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import app_commands

from bot.dice.cup import Source
from bot.play import portraits, retention, scenes, server_games
from bot.play.context import Services
from bot.rules.errors import RuleError
from bot.rules.game import games, offered
from bot.rules.registry import features
from bot.store.database import Database
from bot.store.session import StoreError
from bot.ui import readers
from bot.ui.chores import Chores
from bot.ui.client import Client, Interaction
from bot.ui.delivery import deliver_unasked
from bot.ui.desk import route
from bot.ui.interactions import now
from bot.ui.listener import Listener
from bot.ui.message_changes import MessageChanges
from bot.ui.portraits import mend
from bot.ui.readers import InDoubt
from bot.ui.reply import Reply
from bot.ui.responder import refuse
from bot.ui.timers import Timers

# Loaded by name: `cogs` is a top-level package, and scanning it could find another project's.
CORE_COGS = (
    "table",
    "characters",
    "tokens",
    "damage",
    "scenes",
    "history",
    "dice",
    "fair",
    "tasks",
    "me",
    "privacy",
    "server",
    "help",
)
_M_TRIM_THRESHOLD = -1
_M_MMAP_THRESHOLD = -3


class Tablekeep(Client):
    def __init__(
        self, services: Services, rate_limit: int | None, backups: int, **options: Any
    ) -> None:
        super().__init__(services, rate_limit, **options)
        self._listener = Listener(self)
        self._changes = MessageChanges(self)
        self._timers = Timers(self)
        self._chores = Chores(self, backups)
        self.tree.error(_command_failed)
        self.serving = True
        """Off for a command that only logs in: it fires no timer, and syncs for itself."""

    async def setup_hook(self) -> None:
        await self.services.database.migrate()
        await self.load_cogs()
        self._fit_to_application()
        if self.serving:
            await self.services.database.mark_in_use()
            await self.command_sync.shared()
            self._timers.loop.start()
            self._chores.loop.start()

    async def load_cogs(self) -> None:
        of_features = [feature.cog for feature in features() if feature.cog]
        for name in (*CORE_COGS, *of_features):
            await self._load(name)
        for package in dict.fromkeys(games()[key].package for key in self.services.games):
            before = self.tree.get_commands()
            await self._load(package)
            self.command_sync.of_games[package] = self.command_sync.without(before)

    async def _load(self, name: str) -> None:
        # `load_extension` would run the module afresh for every bot, and nothing is reloaded.
        await importlib.import_module(f"cogs.{name}").setup(self)

    def _fit_to_application(self) -> None:
        """Discord refuses a command for a kind of install that the application doesn't offer."""
        if self.application and self.application.user_integration_config is None:
            for command in self.tree.get_commands():
                if command.allowed_installs and command.allowed_installs.user:
                    command.allowed_installs = app_commands.AppInstallationType(guild=True)
                    command.allowed_contexts = app_commands.AppCommandContext(
                        guild=True, dm_channel=True
                    )

    def wake_timers(self, within: int) -> None:
        self._timers.wake(within)

    async def on_interaction(self, interaction: Interaction) -> None:
        await route(interaction)

    async def on_message(self, message: discord.Message, /) -> None:
        await self._listener.hear(message)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        with suppress(StoreError):
            await self._changes.deleted(event.channel_id, event.message_id)

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        with suppress(StoreError):
            await self._changes.purged(event.message_ids)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        with suppress(StoreError):
            await self._changes.edited(event.message)

    async def on_ready(self) -> None:
        # The bot may be stopping already. Whatever is missed is found at the next start.
        with suppress(StoreError):
            await self._catch_up()

    async def _catch_up(self) -> None:
        """The bot may have been removed from a server, or a channel deleted, while it was down."""
        shards = self.shard_ids
        count = self.shard_count or 1

        def ours(guild: int) -> bool:
            return shards is None or (guild >> 22) % count in shards

        await retention.note_servers(
            self.services, now(), ours, {guild.id for guild in self.guilds}
        )
        for guild in (each for each in self.guilds if not each.unavailable):
            for channel in await retention.homes_in(self.services, guild.id):
                with suppress(InDoubt):  # Discord lists every channel, so this seldom asks it.
                    if await readers.place_of(self, channel) is None:
                        await self._note_deleted(channel, None)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await retention.note_servers(self.services, now(), guild.id.__eq__, [guild.id])
        await server_games.forget(self.services, guild.id)
        await self.command_sync.server(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await retention.note_servers(self.services, now(), guild.id.__eq__, [])
        await retention.drop_server_rules(self.services, guild.id)
        await server_games.forget(self.services, guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._note_deleted(channel.id, None)

    async def on_guild_channel_update(
        self, _before: discord.abc.GuildChannel, channel: discord.abc.GuildChannel
    ) -> None:
        is_as_open = partial(readers.is_as_open, channel.guild)
        await scenes.note_permissions(self.services, now(), channel.id, is_as_open)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._note_deleted(event.thread_id, event.parent_id)

    async def _note_deleted(self, channel: int, parent: int | None) -> None:
        await retention.note_deleted(self.services, now(), channel)
        for played in await scenes.note_deleted(self.services, now(), channel, parent):
            await deliver_unasked(self, played)
        await mend(self, await portraits.channel_deleted(self.services, channel))

    async def close(self) -> None:
        await self.shutdown.begin()
        await self._timers.stop()
        await self._chores.stop()
        await self.boards.close()
        await self.command_sync.close()
        try:
            await super().close()
        finally:
            await self.webhooks.close()
            await self.services.database.close()


def create_bot(
    database_url: str,
    *,
    dice: Source | None = None,
    rate_limit: int | None = None,
    shard_count: int | None = None,
    shard_ids: list[int] | None = None,
    read_messages: bool = False,
    games: Collection[str] | None = None,
    board_delay: float = 0,
    backups: int = 7,
    connector: aiohttp.BaseConnector | None = None,
) -> Tablekeep:
    """Make the bot, unconnected.

    `dice`, for tests, maps a die's sides to its face. `rate_limit` is commands a minute for a user.
    `read_messages` asks Discord for the message-content intent, to repost what people type.
    `games` are the keys of those to offer, by default all. `board_delay` is the seconds that a
    board waits for more moves before it is edited. `backups` is how many daily ones to keep.
    """
    services = Services(Database(database_url), dice, offered(games))
    return Tablekeep(
        services,
        rate_limit,
        backups,
        connector=connector,
        read_messages=read_messages,
        board_delay=board_delay,
        shard_count=shard_count,
        shard_ids=shard_ids,
    )


def calm_the_collector() -> None:
    """For a process that only runs the bot. A move's thousands of objects free themselves, yet
    they would set off collections that walk every library's classes, for 100 ms at a time."""
    gc.freeze()
    gc.set_threshold(10_000)  # Any higher, and one collection has enough garbage to be felt.
    if platform.libc_ver()[0] == "glibc":
        # Otherwise each thread keeps the memory of the largest tables that it has handled.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 2**20)
        # But an ordinary move's memory shouldn't go back to the system, only to be asked for again.
        ctypes.CDLL(None).mallopt(_M_TRIM_THRESHOLD, 4 * 2**20)


async def _command_failed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    outdated = (app_commands.CommandNotFound, app_commands.CommandSignatureMismatch)
    cause: Exception = error
    if isinstance(error, outdated):
        cause = RuleError("That command has just changed. Reload Discord and try again.")
    elif isinstance(error, app_commands.TransformerError):
        cause = RuleError("I couldn't read one of those options. Pick it from the list.")
    await refuse(Reply(interaction), cause)
