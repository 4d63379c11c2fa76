"""/freeform, /move and /ruleset"""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.ruleset import GAME
from bot.games.ruleset.freeform import creation, definitions, roll_card
from bot.games.ruleset.language import files
from bot.games.ruleset.play import afterwards, loading, move_card, spending, typed_move
from bot.games.ruleset.state import Holder
from bot.play import previews
from bot.play.answers import Shown
from bot.play.door import look
from bot.rules import access
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.interactions import call_of
from bot.ui.options import CHARACTER, HIDDEN, NPC
from bot.ui.responder import respond
from bot.ui.uploads import download

desk = Desk(GAME)
desk.tap_plays("freeform.remove", definitions.remove_as_previewed)
desk.tap_plays("freeform.create", creation.from_form)
desk.tap_shows("freeform.roll", roll_card.form)
desk.builder("freeform.build", roll_card.build)
desk.builder("freeform.damage", roll_card.damage_card)
desk.tap_plays("freeform.apply", roll_card.apply, once="for all")
desk.builder("move.card", move_card.build)
desk.builder("move.choose", afterwards.choose_card)
desk.builder("move.spend", spending.card)
desk.tap_shows("move.own", move_card.own)
desk.tap_shows("ruleset.show", loading.show)

_LOAD = "ruleset.load"
desk.previewed(_LOAD, loading.load)


@app_commands.guild_only()
class FreeformCog(commands.GroupCog, name="freeform", description="Sheets for any other game"):
    @app_commands.command(description="Make a character")
    @app_commands.describe(
        name="Their name",
        stats="Strength 3, Sword 1d8, or a pasted stat block; /roll reads them as @strength",
        npc=NPC,
        hidden=HIDDEN,
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        await desk.play(interaction, creation.create, name, stats, npc, hidden)

    @app_commands.command(description="Set or remove a stat")
    @app_commands.describe(
        name="The stat",
        value="Its new value",
        remove="Remove it instead",
        character=CHARACTER,
        dice="Dice in place of a value, such as 1d8+3",
    )
    @app_commands.autocomplete(
        name=desk.suggest(creation.stat_names), character=desk.suggest(access.managed_names)
    )
    async def stat(
        self,
        interaction: Interaction,
        name: str,
        value: int | None = None,
        remove: bool = False,
        character: str | None = None,
        dice: str | None = None,
    ) -> None:
        await desk.play(interaction, creation.stat, name, value, character, remove, dice)

    @app_commands.command(description="Define, change or remove a damage track (GM)")
    @app_commands.describe(
        name="Such as HP or Stress",
        size="Up to 10,000; a stat of the same name overrides it",
        counts_down="Show what is left, not what is lost",
        takes_out="Running it out takes a character out; by default it does",
        remove="Remove it, and all damage on it",
    )
    @app_commands.autocomplete(name=desk.suggest(lambda table, _act: table.tracks))
    async def track(
        self,
        interaction: Interaction,
        name: str,
        size: int | None = None,
        counts_down: bool | None = None,
        takes_out: bool | None = None,
        remove: bool = False,
    ) -> None:
        if remove:
            await desk.play(interaction, definitions.ask_to_remove, "track", name)
        else:
            await desk.play(interaction, definitions.track, name, size, counts_down, takes_out)

    @app_commands.command(description="Define a pool of tokens (GM)")
    @app_commands.describe(
        name="Such as Luck or Inspiration",
        holder="Each character, the GM, or open for players to take from",
        start="How many it starts with",
        remove="Remove it instead",
    )
    @app_commands.autocomplete(name=desk.suggest(lambda table, _act: table.pools))
    async def pool(
        self,
        interaction: Interaction,
        name: str,
        holder: Holder = "each",
        start: int = 0,
        remove: bool = False,
    ) -> None:
        if remove:
            await desk.play(interaction, definitions.ask_to_remove, "pool", name)
        else:
            await desk.play(interaction, definitions.pool, name, holder, start)


class MoveCog(commands.Cog):
    @app_commands.command(description="Make one of your ruleset's moves")
    @app_commands.guild_only()
    @app_commands.describe(
        name="The move",
        stat="What it is rolled with",
        modifier="A bonus or penalty, or extra dice",
        difficulty="What to reach, in a game that has difficulties",
        target="A character, or the vow, foe or other item that it is about",
        why="What you do, or the words for a new aspect or vow",
        options="Its choices, such as Position: Desperate",
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        name=desk.suggest(typed_move.move_names),
        stat=desk.suggest(typed_move.stat_names),
        target=desk.suggest(typed_move.target_names),
        options=desk.suggest(typed_move.option_names, many=True),
        character=desk.suggest(access.own_names),
    )
    async def move(
        self,
        interaction: Interaction,
        name: str,
        stat: str | None = None,
        modifier: int | None = None,
        difficulty: int | None = None,
        target: str | None = None,
        why: str | None = None,
        options: str | None = None,
        character: str | None = None,
    ) -> None:
        given = stat, modifier, difficulty, target, why, options, character
        await desk.play(interaction, typed_move.move, name, *given)


@app_commands.guild_only()
class RulesetCog(commands.GroupCog, name="ruleset", description="A game in one TOML file"):
    @app_commands.command(description="Play by a ruleset file, after a preview (GM)")
    @app_commands.describe(file="A TOML file of up to 128 KiB")
    async def load(self, interaction: Interaction, file: discord.Attachment) -> None:
        async def work() -> Shown:
            services = interaction.client.services
            call = call_of(interaction, GAME.key)
            await look(services, call, lambda t, act: access.require_gm(t, act, "load a ruleset"))
            kept = await asyncio.to_thread(files.packed, await download(file, files.SIZE_LIMIT))
            return await previews.preview(services, call, _LOAD, loading.load, [kept])

        await respond(interaction, work())

    @app_commands.command(description="Get this table's ruleset as a file")
    async def export(self, interaction: Interaction) -> None:
        await desk.show(interaction, loading.export)

    @app_commands.command(description="Read this table's moves and rules")
    async def show(self, interaction: Interaction) -> None:
        await desk.show(interaction, loading.show)


async def setup(bot: Client) -> None:
    desk.install(bot)
    for cog in (FreeformCog(), MoveCog(), RulesetCog()):
        await bot.add_cog(cog)
