import re

import discord
from discord import app_commands

from cogs.help import TOPICS


async def test_the_bot_asks_for_little(world):
    bot = world.env.bot
    assert isinstance(bot, discord.AutoShardedClient)
    assert bot.intents == discord.Intents(guilds=True)
    assert bot.allowed_mentions.to_dict() == {"parse": []} and not bot.commands


async def test_commands_are_synced_only_when_they_change(world):
    await world.restart()
    assert [each.method for each in world.env.http_requests].count("PUT") == 1


async def test_every_command_fits_discords_limits_and_explains_itself(world):
    def size(node):
        children = [*node.get("options", []), *node.get("choices", [])]
        assert len(children) <= 25, node["name"]
        assert "value" in node or 1 < len(node["description"]) <= 100, node["name"]
        assert not node.get("description", "").endswith("…"), node["name"]
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, children))

    tree = world.env.bot.tree
    assert all(size(command.to_dict(tree)) <= 8000 for command in tree.get_commands())


async def test_help_names_only_commands_that_exist(world):
    known = {command.qualified_name for command in world.env.bot.tree.walk_commands()}
    named = {name for topic in TOPICS.values() for name in re.findall(r"`/([a-z ]+)`", topic.text)}
    assert named and named <= known


async def test_every_command_refuses_politely_where_there_is_no_table(world):
    samples = {"string": "x", "integer": 1, "user": world.mara, "attachment": ("x.json", b"{}")}
    for command in world.env.bot.tree.walk_commands():
        root = command.root_parent or command
        if isinstance(command, app_commands.Group) or not root.guild_only:
            continue
        options = {
            each.display_name: each.choices[0].value if each.choices else samples[each.type.name]
            for each in command.parameters
            if each.required
        }
        if command.qualified_name not in ("table start", "table import", "icons power"):
            (await world.gm.do(command.qualified_name, **options)).refused("/table start")
