"""The `tablekeep` command."""

import asyncio
import base64
import logging
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, NoReturn

import aiohttp
import discord
import typer
from pydantic import ValidationError

from bot.app import create_bot
from bot.rules import exports, fairness, files
from bot.rules.errors import RuleError
from bot.settings import Settings
from bot.store.session import StoreError

app = typer.Typer(
    help="A Discord bot that runs tabletop role-playing games by chat.",
    no_args_is_help=True,
    add_completion=False,
    # The pretty traceback can print local variables, and one of them is the token.
    pretty_exceptions_enable=False,
)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    manage_webhooks=True,
)
_WHERE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"


@app.command()
def run() -> None:
    """Connect to Discord and keep the tables."""
    settings = _settings()
    token = _token(settings)
    discord.utils.setup_logging(level=logging.getLevelNamesMapping()[settings.log_level])
    # Voice is never used, so its missing libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    try:
        asyncio.run(_serve(settings, token))
    except StoreError as error:
        _fail(f"The database can't be used: {error}. Check DATABASE_URL.")
    except discord.LoginFailure:
        _fail(f"Discord rejected DISCORD_TOKEN. Get a new one at {_WHERE}.")
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        _fail(f"Discord can't be reached: {' '.join(str(error).split())}. Try again later.")


@app.command()
def invite() -> None:
    """Print the link that adds your bot to a server, with the least permissions it needs."""
    # A bot token opens with the bot's id in base64, so this needs no connection.
    head = _token(_settings()).partition(".")[0]
    try:
        application = int(base64.urlsafe_b64decode(head + "=" * (-len(head) % 4)))
    except ValueError:
        _fail(f"DISCORD_TOKEN doesn't look like a bot token. Copy it from {_WHERE}.")
    typer.echo(discord.utils.oauth_url(application, permissions=PERMISSIONS))


@app.command()
def demo(
    tour: Annotated[bool, typer.Option("--tour", help="Print a short encounter and exit.")] = False,
    browser: Annotated[
        bool, typer.Option(help="Open the page as well as printing its link.")
    ] = True,
) -> None:
    """Try the real bot in a simulated Discord. It needs no token and keeps nothing."""
    if find_spec("simcord") is None:
        _fail('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    from bot.demo.browser import serve
    from bot.demo.tour import print_tour

    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    asyncio.run(print_tour() if tour else serve(open_browser=browser))


@app.command()
def verify(export: Annotated[Path, typer.Argument(help="A file from /table export.")]) -> None:
    """Check a table's public dice against its revealed seeds. It needs no network."""
    try:
        with export.open("rb") as file:
            verdict = fairness.verify(exports.read_table(file.read(files.SIZE_LIMIT + 1)))
    except OSError as error:
        _fail(f"{export} can't be read: {error.strerror}.")
    except RuleError as error:
        _fail(str(error))
    typer.echo("\n".join(verdict.lines()))
    raise typer.Exit(1 if verdict.faults else 0)


async def _serve(settings: Settings, token: str) -> None:
    async with create_bot(settings.database_url) as bot:
        # Before logging in: Discord resets the token of a bot that connects in a crash loop.
        await bot.keeper.database.migrate()
        await bot.start(token)


def _settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        problem = error.errors()[0]
        _fail(f"{str(problem['loc'][0]).upper()}: {problem['msg']}. See .env.example.")
    except (UnicodeError, OSError):
        _fail("The .env file can't be read. Save it as UTF-8, readable by this user.")


def _token(settings: Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        _fail(f"DISCORD_TOKEN isn't set. Get one at {_WHERE} and put it in .env.")
    if not (token.isascii() and token.isprintable()):
        _fail(f"DISCORD_TOKEN holds characters that no token has. Copy it again from {_WHERE}.")
    return token


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
