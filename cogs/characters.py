"""/character and /sheet"""

import asyncio

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.storage import imports
from bot.play import previews
from bot.play.context import look
from bot.play.transaction import Shown
from bot.rules import access, characters
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.interactions import call_of, member_of
from bot.ui.options import CHARACTER
from bot.ui.responder import respond
from bot.ui.uploads import download

desk = Desk[AnyTable]()
desk.tap_shows("character.join", characters.join_form)
desk.tap_shows("character.list", characters.roster)
desk.tap_shows("character.sheet", characters.sheet)
desk.tap_shows("character.share", characters.shared_sheet)
desk.tap_shows("character.edit", characters.edit_form)
desk.tap_plays("character.edited", characters.edit_from_form)

_IMPORT = "character.import"
desk.previewed(_IMPORT, imports.import_character)


@app_commands.guild_only()
class CharacterCog(commands.GroupCog, name="character", description="Characters at this table"):
    @app_commands.command(name="list", description="List the characters and who plays them")
    async def roster(self, interaction: Interaction) -> None:
        await desk.show(interaction, characters.roster)

    @app_commands.command(description="Choose the character that your commands act as here")
    @app_commands.describe(character="One of yours")
    @app_commands.autocomplete(character=desk.suggest(access.own_names))
    async def switch(self, interaction: Interaction, character: str) -> None:
        await desk.play(interaction, characters.switch, character)

    @app_commands.command(description="Change a character; with no change given, open a form")
    @app_commands.describe(
        character=CHARACTER,
        name="A new name, up to 64 characters",
        portrait="An https link to a picture, or none",
        hidden="Keep the character from the players (GM)",
    )
    @app_commands.autocomplete(character=desk.suggest(access.managed_names))
    async def edit(
        self,
        interaction: Interaction,
        character: str | None = None,
        name: str | None = None,
        portrait: str | None = None,
        hidden: bool | None = None,
    ) -> None:
        if name is None and portrait is None and hidden is None:
            await desk.show(interaction, characters.edit_form, character)
        else:
            await desk.play(interaction, characters.edit, character, name, portrait, hidden)

    @app_commands.command(description="Hand a character to someone else")
    @app_commands.describe(member="The new player; leave it out for the GM", character=CHARACTER)
    @app_commands.autocomplete(character=desk.suggest(access.managed_names))
    async def give(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(
            interaction, characters.give, character, member_of(member) if member else None
        )

    @app_commands.command(description="Take a character out of play, keeping the sheet")
    @app_commands.describe(character=CHARACTER, restore="Bring a retired character back instead")
    @app_commands.autocomplete(character=desk.suggest(access.all_names))
    async def retire(
        self, interaction: Interaction, character: str | None = None, restore: bool = False
    ) -> None:
        await desk.play(interaction, characters.retire, character, restore)

    @app_commands.command(description="Get a character as a file")
    @app_commands.describe(character=CHARACTER)
    @app_commands.autocomplete(character=desk.suggest(access.managed_names))
    async def export(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.show(interaction, imports.export_character, character)

    @app_commands.command(
        name="import", description="Bring in an exported character, after a preview"
    )
    @app_commands.describe(file="From /character export", name="Another name for them here")
    async def bring_in(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        async def work() -> Shown:
            services, call = interaction.client.services, call_of(interaction)
            await look(services, call, lambda *_: None)
            text = await asyncio.to_thread(imports.read_character, await download(file))
            return await previews.preview(
                services, call, _IMPORT, imports.import_character, [text, name]
            )

        await respond(interaction, work())


class SheetCog(commands.Cog):
    @app_commands.command(description="Read a character's sheet")
    @app_commands.guild_only()
    @app_commands.describe(who=CHARACTER)
    @app_commands.autocomplete(who=desk.suggest(access.all_names))
    async def sheet(self, interaction: Interaction, who: str | None = None) -> None:
        await desk.show(interaction, characters.sheet, who)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(CharacterCog())
    await bot.add_cog(SheetCog())
