"""All that a release promises to keep, as one line for each fact.

At a release, `uv run python -m tests.released.surface FOLDER` records it. A `needs` line is
something that callers must give; every other line is something that they may rely on.
"""

import asyncio
import sys
from pathlib import Path
from typing import get_args

import typer
from discord import app_commands

from bot import cli
from bot.app import create_bot
from bot.rules.game import games
from bot.settings import Settings


async def discord_facts():
    async with create_bot("sqlite:///:memory:") as client:
        await client.load_cogs()
        commands = [c for c in client.tree.walk_commands() if isinstance(c, app_commands.Command)]
        facts = {f"action {action}" for action in client.taps}
        facts |= {f"preview {name}" for name in client.previewable}
    for command in commands:
        name = f"command /{command.qualified_name}"
        facts.add(name)
        for option in command.parameters:
            facts.add(f"{name} | {option.display_name}: {option.type.name}")
            facts |= {f"{name} | {option.display_name} = {c.value}" for c in option.choices}
            if option.required:
                facts.add(f"{name} | needs {option.display_name}")
    return facts


def host_facts():
    facts = {f"setting {name.upper()}" for name in Settings.model_fields}
    commands = typer.main.get_command(cli.app).commands
    inner = {
        f"{g} {n}": c for g in commands for n, c in getattr(commands[g], "commands", {}).items()
    }
    for name, command in (commands | inner).items():
        facts.add(f"tablekeep {name}")
        for parameter in command.params:
            flags = (*parameter.opts, *parameter.secondary_opts)
            facts |= {f"tablekeep {name} | {flag}" for flag in flags}
            if parameter.required:
                facts.add(f"tablekeep {name} | needs {parameter.name}")
    for key, game in games().items():
        for name, field in game.table.model_fields["settings"].annotation.model_fields.items():
            facts.add(f"table setting {key} {name}")
            facts |= {f"table setting {key} {name} | {v}" for v in get_args(field.annotation)}
    return facts


async def record(folder):
    facts = await discord_facts() | host_facts()
    (folder / "surface.txt").write_text("\n".join(sorted(facts)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    asyncio.run(record(Path(sys.argv[1])))
