"""/help"""

from contextlib import suppress
from functools import partial

from discord import app_commands
from discord.ext import commands

import data
from bot.core.table.help import Topic, at_table, page
from bot.play.answers import Shown
from bot.play.door import look
from bot.rules.errors import RuleError
from bot.rules.game import games
from bot.rules.registry import features
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk, anywhere
from bot.ui.interactions import call_of
from bot.ui.responder import respond
from bot.ui.suggestions import choices

desk = Desk[AnyTable]()


def _topics() -> dict[str, Topic]:
    found = {key: Topic(**topic) for key, topic in data.read("help.toml").items()}
    for feature in features():
        if feature.help:
            found[feature.key] = Topic(title=feature.key.title(), text=feature.help)
    for key, game in games().items():
        one = {key: {"title": game.title, "text": game.help}}
        pages = one if game.help else data.read(f"{key}/help.toml")
        for name, topic in pages.items():
            text = topic["text"].replace("{house_rules}", "\n".join(game.house_rules))
            found[name] = Topic(**(topic | {"text": text}), game=key)
    return found


TOPICS = _topics()


def _offered(interaction: Interaction) -> dict[str, Topic]:
    return {k: t for k, t in TOPICS.items() if t.game in ("", *interaction.client.services.games)}


async def _topic_names(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return choices(typed, _offered(interaction))


@desk.tap("help")
async def show(interaction: Interaction, topic: str | None = None) -> None:
    async def work() -> Shown:
        call = call_of(interaction)
        topics = _offered(interaction)
        if not (asked := topic or call.answer("topic")):
            with suppress(RuleError):  # There may be no table here.
                return Shown(
                    *await look(interaction.client.services, call, partial(at_table, topics=topics))
                )
        return Shown(0, page(topics, asked))

    await respond(interaction, work())


class HelpCog(commands.Cog):
    @app_commands.command(description="Learn how to play")
    @anywhere
    @app_commands.describe(topic="A subject, or a game")
    @app_commands.autocomplete(topic=_topic_names)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await show(interaction, topic)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(HelpCog())
