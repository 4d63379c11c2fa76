"""The bot object, as cogs and replies see it."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal
from weakref import WeakValueDictionary

import discord
from discord.ext import commands

from bot.play.context import Services
from bot.play.previews import Previewable
from bot.store.people import PostRow
from bot.ui.boards import Boards
from bot.ui.command_sync import CommandSync
from bot.ui.forms import Forms
from bot.ui.lateness import Lateness
from bot.ui.rate_limit import RateLimit
from bot.ui.shutdown import Shutdown
from bot.ui.unsaid import Unsaid
from bot.ui.webhooks import Webhooks

Once = Literal["no", "for all", "for each"]


@dataclass(frozen=True, slots=True)
class Tap:
    """What a button, menu or form does, and how often one drawing of it may do that."""

    handler: Callable[..., Awaitable[None]]
    once: Once = "no"


class Client(commands.AutoShardedBot):
    def __init__(
        self,
        services: Services,
        rate_limit: int | None,
        *,
        read_messages: bool = False,
        board_delay: float = 0,
        **options: Any,
    ) -> None:
        super().__init__(
            # Required by the base class. Messages are never read as commands.
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(
                guilds=True, guild_messages=True, message_content=read_messages
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=discord.app_commands.AppInstallationType(guild=True),
            max_messages=None,
            # Otherwise discord.py sleeps through a rate limit of any length. This is its least.
            max_ratelimit_timeout=30,
            **options,
        )
        self.services = services
        self.boards = Boards(self, services, board_delay)
        self.rate_limit = RateLimit(rate_limit)
        self.command_sync = CommandSync(self.tree, services)
        self.lateness = Lateness()
        self.shutdown = Shutdown()
        self.forms = Forms()
        self.unsaid = Unsaid()
        self.webhooks = Webhooks(self)
        self.unrecorded_posts: dict[tuple[int, int], PostRow | None] = {}
        """By table and move, prepared posts that the database lacks. None: it may have arrived."""
        self._editing: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self.taps: dict[str, Tap] = {}
        self.views: dict[str, Callable[..., Any]] = {}
        """Those of the taps that only show a card."""
        self.previewable: dict[str, Previewable] = {}

    def editing(self, table: int) -> asyncio.Lock:
        """Held while one of that table's cards is redrawn."""
        return self._editing.setdefault(table, asyncio.Lock())

    def wake_timers(self, within: int) -> None:
        """Something has been queued that is due in this many seconds."""
        raise NotImplementedError


Interaction = discord.Interaction[Client]
