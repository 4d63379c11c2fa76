"""/character and /sheet"""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.core.storage import character_files, files, foreign
from bot.features.away import loans
from bot.features.kit import mobs
from bot.features.moving_in import files as other_bots
from bot.features.posts import habits
from bot.play import arriving, heavy, messages, moving_in, previews, transaction
from bot.play.answers import Played, Shown
from bot.play.door import look
from bot.rules import access, characters, editing, seen
from bot.rules.cards import Card
from bot.rules.entry import Entry
from bot.rules.errors import RuleError
from bot.rules.handles import Brought
from bot.rules.table import Act, AnyTable
from bot.rules.table import Shown as Seen
from bot.ui import portraits
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk, play_with_library
from bot.ui.interactions import call_of, member_of
from bot.ui.options import CHARACTER, HIDDEN, NPC
from bot.ui.responder import Answer, respond
from bot.ui.uploads import download

desk = Desk[AnyTable]()
desk.tap_shows("character.form", characters.join_form)
desk.tap_shows("character.unfinished", characters.sheet_form)
desk.tap_shows("character.describe", editing.describe_form)
desk.tap_plays("character.described", editing.describe)
desk.tap_shows("character.list", characters.roster)
desk.tap_shows("character.sheet", characters.sheet)
desk.tap_shows("character.share", characters.shared_sheet)
desk.tap_shows("character.edit", editing.edit_form)
desk.tap_plays("character.edited", editing.edit_from_form)
desk.tap_plays("lend", loans.take_over)
desk.tap_plays("voice.auto", habits.from_button)

_IMPORT = "character.import"
_BRING = "character.bring"
desk.previewed(_IMPORT, character_files.import_character)
desk.previewed(_BRING, character_files.bring_character)


@desk.tap("character.join")
async def join(interaction: Interaction) -> None:
    await respond(interaction, arriving.join(interaction.client.services, call_of(interaction)))


@desk.tap("voice.why")
async def why_not_reposted(interaction: Interaction, key: int) -> None:
    await respond(
        interaction, messages.reason(interaction.client.services, call_of(interaction), key)
    )


async def _edit_with_image(
    interaction: Interaction,
    edit: Callable[..., Entry],
    who: str | None,
    hidden: bool | None,
    image: discord.Attachment,
) -> Answer:
    services = interaction.client.services
    call = call_of(interaction)
    await look(services, call, partial(editing.require_showable, who=who, hidden=hidden))

    async def with_portrait(link: str) -> Played | Shown:
        return await transaction.play(services, call, partial(edit, portrait=link))

    return await portraits.use(interaction, image, with_portrait)


async def _import(interaction: Interaction, file: discord.Attachment, name: str | None) -> Answer:
    services = interaction.client.services
    call = call_of(interaction)
    _table, game = await look(services, call, lambda table, _act: table.game)
    content = await download(file, other_bots.FILE_LIMIT)
    long = len(content) > character_files.CHARACTER_SIZE_LIMIT or files.is_packed(content)
    with foreign.explained(file.filename):
        async with services.heavy(call.user, long=long) as turn:
            found = await turn.run(heavy.computed, partial(other_bots.read_any, content, game))
    if isinstance(found, Brought):
        args = [found.model_dump_json(), name]
        return await previews.preview(
            services, call, _BRING, character_files.bring_character, [*args]
        )
    if isinstance(found, str):
        move = character_files.import_character
        return await previews.preview(services, call, _IMPORT, move, [found, name])
    reads = interaction.client.intents.message_content
    return await moving_in.go_on(services, call, found, interaction.id, reads)


def _require_reading(interaction: Interaction) -> None:
    if not interaction.client.intents.message_content:
        raise RuleError(
            "This bot doesn't read messages, so it can't repost them. Use /say, or ask its host "
            "to set READ_MESSAGES."
        )
    if not (
        interaction.app_permissions.manage_webhooks and interaction.app_permissions.manage_messages
    ):
        raise RuleError(
            "To repost a message I need Manage Webhooks and Manage Messages here. Ask an admin, "
            "or use /say."
        )


@app_commands.guild_only()
class CharacterCog(commands.GroupCog, name="character", description="Characters at this table"):
    @app_commands.command(description="Make a character")
    @app_commands.describe(
        name="Their name", stats="Such as Prowl 2, Sway 1", npc=NPC, hidden=HIDDEN
    )
    async def create(
        self,
        interaction: Interaction,
        name: str,
        stats: str | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        await desk.play(interaction, characters.create_typed, name, stats, npc, hidden)

    @app_commands.command(name="list", description="List the characters and who plays them")
    async def roster(self, interaction: Interaction) -> None:
        await desk.show(interaction, characters.roster)

    @app_commands.command(description="Choose the character that your commands act as here")
    @app_commands.describe(character="One of yours; a GM can pick their own title to narrate again")
    @app_commands.autocomplete(character=desk.suggest(characters.speaker_names))
    async def switch(self, interaction: Interaction, character: str) -> None:
        await desk.play(interaction, characters.switch, character)

    @app_commands.command(description="Change a character; with no change given, open a form")
    @app_commands.describe(
        character=CHARACTER,
        name="A new name, up to 64 characters",
        portrait="An https link to a picture, or none",
        hidden="Keep the character from the players (GM)",
        image="Or upload their portrait",
        description="What others see and know of them, or none",
        shown="What players see of your character (GM)",
        minion="They drop at the first damage (GM)",
    )
    @app_commands.autocomplete(character=desk.suggest(access.managed_names))
    async def edit(
        self,
        interaction: Interaction,
        character: str | None = None,
        name: str | None = None,
        portrait: str | None = None,
        hidden: bool | None = None,
        image: discord.Attachment | None = None,
        description: str | None = None,
        shown: Seen | None = None,
        minion: bool | None = None,
    ) -> None:
        edit = partial(
            editing.edit,
            who=character,
            name=name,
            portrait=portrait,
            hidden=hidden,
            description=description,
            shown=shown,
            minion=minion,
        )
        if image:
            await respond(
                interaction, _edit_with_image(interaction, edit, character, hidden, image)
            )
        elif all(each is None for each in (name, portrait, hidden, description, shown, minion)):
            await desk.show(interaction, editing.edit_form, character)
        else:
            await desk.play(interaction, edit)

    @app_commands.command(description="Make numbered copies of one of your characters (GM)")
    @app_commands.describe(
        who="The one to copy",
        count="How many, up to 20; by default 1",
        minions="They drop at the first damage",
    )
    @app_commands.autocomplete(who=desk.suggest(mobs.original_names))
    async def copy(
        self, interaction: Interaction, who: str, count: int = 1, minions: bool | None = None
    ) -> None:
        move = partial(mobs.copy, who=who, number=count, minions=minions)
        await play_with_library(interaction, who, move)

    @app_commands.command(description="Have your ordinary messages reposted as a character")
    @app_commands.describe(
        prefix="A start such as m:, or brackets such as [text] or text -m; or none",
        auto="Repost all that you type in this channel or thread",
        character=CHARACTER,
    )
    @app_commands.autocomplete(character=desk.suggest(habits.names))
    async def voice(
        self,
        interaction: Interaction,
        prefix: str | None = None,
        auto: bool | None = None,
        character: str | None = None,
    ) -> None:
        def move(table: AnyTable, act: Act) -> Entry | Card:
            _require_reading(interaction)
            if prefix is None and auto is None:
                return seen.draw(table, act, partial(habits.card, who=character))
            return habits.change(table, act, character, prefix, auto)

        await desk.play(interaction, move)

    @app_commands.command(description="Let someone play a character for a while; bare, end that")
    @app_commands.describe(
        member="Who plays them", character="Yours, or for a GM that of a player who is away"
    )
    @app_commands.autocomplete(character=desk.suggest(access.managed_names))
    async def lend(
        self,
        interaction: Interaction,
        member: discord.User | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, loans.lend, member_of(member) if member else None, character)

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
        await desk.show(interaction, character_files.export_character, character)

    @app_commands.command(
        name="import", description="Bring in an exported character, or some from another bot"
    )
    @app_commands.describe(
        file="From /character export, Tupperbox, PluralKit, Foundry or D&D Beyond",
        name="Another name for them here",
    )
    async def bring_in(
        self, interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> None:
        await respond(interaction, _import(interaction, file, name))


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
