"""Writes the command reference and the rulesets' schema: uv run python -m tests.reference"""

import asyncio
import json
from pathlib import Path

from discord import AppCommandType, app_commands

from bot.app import create_bot
from bot.games.ruleset.language.model import Ruleset
from bot.rules.text import bracketed

SCHEMA = Path(__file__).parents[1] / "docs" / "ruleset.schema.json"
PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
OPENING = """\
# Commands

Generated from the bot's own commands. Options in brackets can be left out.
"""


def described(command):
    names = [p.display_name if p.required else f"[{p.display_name}]" for p in command.parameters]
    lines = [f"**`{' '.join([f'/{command.qualified_name}', *names])}`** {command.description}"]
    lines += [""] if names else []
    for option in command.parameters:
        choices = ", ".join(f"`{choice.value}`" for choice in option.choices)
        text = option.description.replace("*", r"\*")
        lines.append(bracketed(f"- `{option.display_name}`: {text}", choices))
    return "\n".join(lines) + "\n"


async def page():
    async with create_bot("sqlite:///:memory:") as bot:
        await bot.load_cogs()
        menus = [each.name for each in bot.tree.get_commands(type=AppCommandType.message)]
        roots = sorted(
            bot.tree.get_commands(type=AppCommandType.chat_input), key=lambda root: root.name
        )
    parts = [OPENING]
    for root in roots:
        family = root.walk_commands() if isinstance(root, app_commands.Group) else [root]
        parts.append(f"## /{root.name}\n")
        parts += [described(each) for each in family if isinstance(each, app_commands.Command)]
    parts.append(f"## A message's Apps menu\n\n{', '.join(f'**{name}**' for name in menus)}\n")
    return "\n".join(parts)


def schema():
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | Ruleset.model_json_schema()


if __name__ == "__main__":
    SCHEMA.write_text(json.dumps(schema(), separators=(",", ":")) + "\n", encoding="utf-8")
    PAGE.write_text(asyncio.run(page()), encoding="utf-8")
