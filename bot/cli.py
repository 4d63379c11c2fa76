"""The `tablekeep` command."""

import asyncio
import base64
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any, NoReturn

import aiohttp
import discord
import typer
from pydantic import ValidationError

from bot import logs, restoring, ruleset_examples, serving, upkeep
from bot.core import fairness
from bot.core.storage import exports, files
from bot.games.ruleset import FAULTY_FILES
from bot.games.ruleset.language.faults import Faulty
from bot.games.ruleset.language.files import SIZE_LIMIT as RULESET_LIMIT
from bot.games.ruleset.play.loading import odds_report
from bot.play import server_games
from bot.rules.errors import RuleError
from bot.rules.game import games
from bot.selftest import checks
from bot.selftest.report import Report
from bot.settings import Settings
from bot.store import copying
from bot.store.copying import Progress
from bot.store.database import SAFETY_COPY_DAYS, Database
from bot.store.session import StoreError
from bot.ui import permissions

app = typer.Typer(
    help="A Discord bot that runs tabletop role-playing games by chat.",
    no_args_is_help=True,
    add_completion=False,
    # The pretty traceback can print local variables, and one of them is the token.
    pretty_exceptions_enable=False,
)
rulesets = typer.Typer(help="For authors of rulesets.", no_args_is_help=True)
app.add_typer(rulesets, name="ruleset")

_INTENT = "Message Content Intent switched on, on your application's Bot page"
_WHERE = "https://discord.com/developers/applications (your application, Bot, Reset Token)"
_NO_TOKEN = f"DISCORD_TOKEN doesn't look like a bot token. Copy it from {_WHERE}."


@app.callback()
def _require_every_game(context: typer.Context) -> None:
    if FAULTY_FILES and context.invoked_subcommand != "ruleset":
        said = (f"{path} has faults. Mend them:\n{each}" for path, each in FAULTY_FILES.items())
        _fail("\n".join(said))


@app.command()
def run() -> None:
    """Connect to Discord and keep the tables."""
    settings = _settings()
    token = _token(settings)
    logs.set_up(settings.log_level, token)
    _finish(serving.serve(settings, token))


@app.command()
def sync() -> None:
    """Send the slash commands to Discord, whether or not they have changed."""
    settings = _settings()
    token = _token(settings)

    async def work() -> None:
        async with serving.bot_for(settings, settings.database_url) as bot:
            bot.serving = False
            await bot.login(token)
            await bot.command_sync.shared(force=True)
            async with bot.services.database.writing() as db:
                await server_games.doubt_all(db)
            if not await bot.command_sync.every_server():
                _fail("Some servers' commands couldn't be sent. Try again later.")
            typer.echo("Synced the shared commands, and each server's games.")

    _finish(work())


@app.command()
def migrate() -> None:
    """Bring the database up to date, with a backup first if SQLite must change. `run` does too."""

    async def work(database: Database) -> None:
        backup = await database.migrate()
        if backup:
            typer.echo(f"Backed up to {backup}, which is kept for {SAFETY_COPY_DAYS} days.")
        typer.echo("The database is up to date.")

    _on_database(work)


@app.command()
def backup(path: Annotated[Path, typer.Argument(help="A new file.")]) -> None:
    """Copy the database to one SQLite file. The bot can keep running."""

    async def work(database: Database) -> None:
        with _progress() as progress:
            await upkeep.back_up(database, path, progress)
        typer.echo(f"Backed up {database.name} to {path}.")

    _on_database(work)


@app.command()
def restore(path: Annotated[Path, typer.Argument(help="A file from `tablekeep backup`.")]) -> None:
    """Replace the database with a backup, keeping a copy of what was there. Stop the bot first."""

    async def work(database: Database) -> None:
        with _progress() as progress:
            report = await restoring.restore(database, path, progress)
        typer.echo("\n".join(report))

    _on_database(work)


@app.command()
def copy(url: Annotated[str, typer.Argument(help="An empty database: postgresql://...")]) -> None:
    """Copy the database into another, and check the counts. Stop the bot first."""

    async def work(database: Database) -> None:
        if await database.schema() != "current":
            _fail("The database in DATABASE_URL is empty or old. Run tablekeep migrate first.")
        if await database.in_use():
            _fail("The bot is running, and its next moves would be left behind. Stop it first.")
        async with upkeep.opened(url) as target:
            with _progress() as progress:
                counts = await copying.copy(database, target, progress)
        typer.echo("".join(f"{count:>12,} {name}\n" for name, count in counts.items()), nl=False)
        typer.echo("The counts match. Set DATABASE_URL to the new database.")

    _on_database(work)


@app.command()
def doctor() -> None:
    """Check the settings, the database, every stored table and the commands. Changes nothing."""
    settings = _settings()
    findings = list[bool]()

    def report(healthy: bool | None, finding: str) -> None:
        findings.append(healthy is not False)
        typer.echo(f"{'WARN' if healthy is None else 'ok  ' if healthy else 'FAIL'} {finding}")

    async def work() -> None:
        report(True, f"This is Tablekeep {version('tablekeep')}.")
        token = settings.discord_token.get_secret_value() if settings.discord_token else ""
        if _application_of(token.strip()):
            report(True, "DISCORD_TOKEN looks like a token. `tablekeep selftest` tries it.")
        else:
            report(False, _NO_TOKEN if token else "DISCORD_TOKEN is not set.")
        report(
            True,
            f"READ_MESSAGES is on: it needs {_INTENT}, and Manage Messages in each server."
            if settings.read_messages
            else "READ_MESSAGES is off, so the bot needs no privileged intent.",
        )
        try:
            async with upkeep.opened(settings.database_url) as database:
                report(True, f"The database is {database.name}.")
                is_named = "database_url" in settings.model_fields_set
                async for finding in upkeep.examine_database(database, is_named=is_named):
                    report(*finding)
                report(*upkeep.examine_backups(database, settings.backups))
        except StoreError as error:
            report(False, f"The database can't be used: {error}.")
        faults = await upkeep.command_faults()
        report(
            not faults,
            f"Commands are over Discord's limits: {'; '.join(faults)}"
            if faults
            else "The commands fit Discord's limits.",
        )

    _finish(work())
    raise typer.Exit(0 if all(findings) else 1)


@app.command()
def invite() -> None:
    """Print the link that adds your bot to a server, with the least permissions it needs."""
    settings = _settings()
    if (application := _application_of(_token(settings))) is None:
        _fail(_NO_TOKEN)
    typer.echo(permissions.invite_link(application, read_messages=settings.read_messages))


@app.command()
def selftest(
    channel_id: Annotated[int, typer.Argument(help="A text channel in your own server.")],
    tap: Annotated[
        bool, typer.Option("--tap", help="Also ask you to tap and fill in a form.")
    ] = False,
) -> None:
    """Try every kind of request against Discord, and clean up. The bot can keep running."""
    settings = _settings()
    report = Report(typer.echo)
    token = _token(settings)
    logs.set_up("ERROR", token)

    async def work() -> None:
        async with serving.bot_for(settings, "sqlite:///:memory:") as bot:
            await checks.run(report, bot, token, channel_id, tap=tap)

    _finish(work())
    typer.echo(report.summary())
    raise typer.Exit(1 if report.failures else 0)


@app.command()
def demo(
    tour: Annotated[bool, typer.Option("--tour", help="Print a short encounter and exit.")] = False,
    browser: Annotated[
        bool, typer.Option(help="Open the page as well as printing its link.")
    ] = True,
    game: Annotated[str, typer.Option(help=f"One of: {', '.join(games())}.")] = "subsume",
) -> None:
    """Try the real bot in a simulated Discord. It needs no token and keeps nothing."""
    if game not in games():
        _fail(f"There is no game {game!r}. Choose from {', '.join(games())}.")
    if tour and game != "subsume":
        _fail("The tour is of Subsume. Leave out --tour to play another game in the browser.")
    if find_spec("simcord") is None:
        _fail(
            "The demo needs its extra. In the project's folder, install it again with that, "
            'as in: uv tool install ".[demo]"'
        )
    from bot.demo.browser import serve
    from bot.demo.tour import print_tour

    _finish(print_tour() if tour else serve(game, open_browser=browser))


@app.command()
def verify(
    export: Annotated[Path, typer.Argument(help="A file from /table export.")],
    seed: Annotated[list[str] | None, typer.Option(help="One that was revealed since.")] = None,
) -> None:
    """Check a table's public dice against its revealed seeds. It needs no network."""
    try:
        later = [bytes.fromhex(each) for each in seed or []]
    except ValueError:
        _fail("A seed is 64 hexadecimal digits, as the bot posted it.")
    try:
        with export.open("rb") as file:
            content = file.read(files.SIZE_LIMIT + 1)
        if content.startswith(b"SQLite format"):
            _fail(
                f"That is a database. To check it: DATABASE_URL=sqlite:///{export} tablekeep doctor"
            )
        verdict = fairness.verify(exports.read_table(content), later)
    except OSError as error:
        _fail(f"{export} can't be read: {error.strerror}.")
    except RuleError as error:
        _fail(str(error))
    typer.echo("\n".join(verdict.lines()))
    raise typer.Exit(1 if verdict.faults else 0)


@rulesets.command()
def check(file: Annotated[Path, typer.Argument(help="A TOML file.")]) -> None:
    """Check a ruleset, print each move's odds for a new character, and play its examples."""
    try:
        with file.open("rb") as opened:
            content = opened.read(RULESET_LIMIT + 1)
        typer.echo("\n".join([*odds_report(content), *ruleset_examples.report(content)]))
    except Faulty as error:
        _fail("\n".join(error.lines))
    except OSError as error:
        _fail(f"{file} can't be read: {error.strerror}.")
    except RuleError as error:
        _fail(str(error))


def _on_database(work: Callable[[Database], Awaitable[None]]) -> None:
    async def with_it(url: str) -> None:
        async with upkeep.opened(url) as database:
            await work(database)

    _finish(with_it(_settings().database_url))


def _finish(work: Coroutine[Any, Any, None]) -> None:
    """Run it, and turn each failure that a host can mend into one line."""
    # Voice is never used, so its missing libraries are not worth a warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        asyncio.run(work)
    except upkeep.Refused as refusal:
        _fail(str(refusal))
    except StoreError as error:
        _fail(f"The database can't be used: {error}. Check DATABASE_URL and the paths given.")
    except discord.LoginFailure:
        _fail(f"Discord rejected DISCORD_TOKEN. Get a new one at {_WHERE}.")
    except discord.PrivilegedIntentsRequired:
        _fail(f"READ_MESSAGES needs {_INTENT}. Do that, or turn the setting off.")
    except BrokenPipeError:
        raise  # Whatever was reading the output has stopped, which Typer takes quietly.
    except discord.ConnectionClosed as error:
        _fail(f"Discord closed the connection ({error.code}). Check DISCORD_TOKEN and the shards.")
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        words = " ".join(str(error).split())
        if isinstance(error, discord.HTTPException) and error.status < 500:
            _fail(f"Discord refused a request: {words}. `tablekeep selftest` can say more.")
        _fail(f"Discord can't be reached: {words}. Try again later.")


@contextmanager
def _progress() -> Iterator[Progress]:
    with ExitStack() as stack:
        bars: list[Any] = []

        def advance(done: int, total: int) -> None:
            bars[:] = bars or [
                stack.enter_context(typer.progressbar(length=total, label="Copying"))
            ]
            bars[0].update(done - bars[0].pos)

        yield advance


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


def _application_of(token: str) -> int | None:
    """A bot token opens with the bot's id in base64, so this needs no connection."""
    with suppress(ValueError):
        head, _time, _signature = token.split(".")
        return int(base64.urlsafe_b64decode(head + "=" * (-len(head) % 4)))
    return None


def _fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)
