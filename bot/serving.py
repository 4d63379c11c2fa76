"""Running the bot for a host, from its settings until a signal stops it."""

import asyncio
import logging
import signal
from contextlib import suppress
from importlib.metadata import version

from bot.app import Tablekeep, calm_the_collector, create_bot
from bot.play import uptime
from bot.settings import Settings
from bot.ui import connections, permissions
from bot.ui.interactions import now

log = logging.getLogger(__name__)

_BOARD_DELAY = 1


def bot_for(settings: Settings, database_url: str) -> Tablekeep:
    options = settings.model_dump(
        include={"rate_limit", "read_messages", "games", "backups", "shard_count", "shard_ids"}
    )
    return create_bot(
        database_url, board_delay=_BOARD_DELAY, connector=connections.connector(), **options
    )


async def serve(settings: Settings, token: str) -> None:
    async with bot_for(settings, settings.database_url) as bot:
        # Before logging in: Discord resets the token of a bot that connects in a crash loop.
        await bot.services.database.mark_in_use()
        if backup := await bot.services.database.migrate():
            log.warning("The database was upgraded. A copy of the old one is in %s.", backup)
        calm_the_collector()

        @bot.listen()
        async def on_ready() -> None:
            log.info("Tablekeep %s is ready.", version("tablekeep"))
            if not bot.guilds and bot.application_id:
                reads = settings.read_messages
                link = permissions.invite_link(bot.application_id, read_messages=reads)
                log.warning("The bot is in no server yet. Add it to yours: %s", link)

        stop = asyncio.Event()
        for each in (signal.SIGTERM, signal.SIGINT):
            # Neither Windows nor a thread other than the main one can handle signals this way.
            with suppress(NotImplementedError, RuntimeError):
                asyncio.get_running_loop().add_signal_handler(each, stop.set)
        serving = asyncio.create_task(_start(bot, token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((serving, stopping), return_when=asyncio.FIRST_COMPLETED)
        if serving.done():
            serving.result()
        await bot.close()
        serving.cancel()


async def _start(bot: Tablekeep, token: str) -> None:
    if wait := await uptime.wait_before_starting(bot.services, now()):
        log.warning("The bot keeps restarting, so it waits %s seconds before connecting.", wait)
        await asyncio.sleep(wait)
    await bot.start(token)
