"""/say, and a message's context menu"""

from dataclasses import replace
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.features.posts import editing as post_rules
from bot.features.posts import speaking
from bot.play import post_records, posting, replies
from bot.play.answers import Played, Shown
from bot.play.door import look
from bot.rules import characters
from bot.rules.access import Who
from bot.rules.errors import RuleError
from bot.rules.table import AnyTable
from bot.ui import portraits, speech, uploads
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.interactions import call_of, message_of
from bot.ui.options import CHARACTER
from bot.ui.reply import Reply
from bot.ui.responder import Answer, Delivery, refuse, respond

desk = Desk[AnyTable]()
desk.tap_shows("say.form", speaking.form)


@desk.tap("say")
@desk.tap("say.reply")
async def post_from_form(interaction: Interaction, who: Who | None = None, key: int = 0) -> None:
    async def work() -> Answer:
        call = call_of(interaction)
        post = speaking.Post(call.answer("text"), who, uploads=await uploads.from_form(interaction))
        return await posting.say(interaction.client.services, call, post, key)

    await respond(interaction, work())


@desk.tap("say.unmask")
async def unmask(interaction: Interaction, key: int, who: int) -> None:
    services = interaction.client.services
    await respond(interaction, posting.say_kept(services, call_of(interaction), key, who))


async def _post(
    interaction: Interaction,
    post: speaking.Post,
    image: discord.Attachment | None,
    portrait: discord.Attachment | None,
) -> Answer:
    services = interaction.client.services
    call = call_of(interaction)
    post = replace(post, uploads=await uploads.for_post([image] if image else []))
    if portrait is None:
        return await posting.say(services, call, post)
    await look(services, call, partial(speaking.require_voice, post=post))

    async def with_portrait(link: str) -> Played | Shown:
        return await posting.say(services, call, replace(post, portrait=link))

    return await portraits.use(interaction, portrait, with_portrait, of_a_voice=True)


@desk.tap("say.edit")
async def edit(interaction: Interaction, which: int | post_records.Message) -> None:
    await _look_up(interaction, which, post_rules.edit_form)


@desk.tap("say.delete")
async def delete(interaction: Interaction, number: int) -> None:
    await _look_up(interaction, number, post_rules.delete_preview)


@desk.tap("say.edited")
async def edited(interaction: Interaction, number: int, stamp: str | None = None) -> None:
    await _revise(interaction, number, call_of(interaction).answer("text"), stamp)


@desk.tap("say.deleted")
async def deleted(interaction: Interaction, number: int) -> None:
    await _revise(interaction, number, None)


@desk.tap("say.restore")
async def restore(interaction: Interaction, number: int) -> None:
    services = interaction.client.services
    await respond(interaction, post_records.restore(services, call_of(interaction), number))


@desk.tap("say.key")
async def mark_as_key(
    interaction: Interaction, which: int | post_records.Message, key: str
) -> None:
    services = interaction.client.services
    marked = post_records.mark(services, call_of(interaction), which, key == "yes")
    await respond(interaction, marked)


async def _look_up(
    interaction: Interaction, which: int | post_records.Message, view: post_records.View
) -> None:
    services = interaction.client.services
    call = call_of(interaction)
    await respond(interaction, post_records.look_up(services, call, which, view))


async def _revise(
    interaction: Interaction, number: int, text: str | None, stamp: str | None = None
) -> None:
    async def work() -> Delivery:
        revised = await post_records.revise(
            interaction.client.services, call_of(interaction), number, text, stamp
        )
        return partial(speech.update, post=revised)

    await respond(interaction, work())


@app_commands.context_menu(name="Reply in character")
@app_commands.guild_only()
async def reply_menu(interaction: Interaction, message: discord.Message) -> None:
    client = interaction.client
    call = call_of(interaction)
    await respond(
        interaction, replies.reply_form(client.services, call, message_of(client, message))
    )


@app_commands.context_menu(name="Edit post")
@app_commands.guild_only()
async def edit_menu(interaction: Interaction, message: discord.Message) -> None:
    await edit(interaction, message_of(interaction.client, message))


@app_commands.context_menu(name="About this post")
@app_commands.guild_only()
async def about_menu(interaction: Interaction, message: discord.Message) -> None:
    await _look_up(interaction, message_of(interaction.client, message), post_rules.about_post)


@app_commands.context_menu(name="Add to story")
@app_commands.guild_only()
async def add_menu(interaction: Interaction, message: discord.Message) -> None:
    client = interaction.client
    call = call_of(interaction)
    files = partial(uploads.pictures_of, message)
    added = post_records.add(client.services, call, message_of(client, message), files)
    await respond(interaction, added)


@app_commands.context_menu(name="Mark as key")
@app_commands.guild_only()
async def key_menu(interaction: Interaction, message: discord.Message) -> None:
    await mark_as_key(interaction, message_of(interaction.client, message), "yes")


class SayCog(commands.Cog):
    @app_commands.command(description="Post as your character; with no text, open a form")
    @app_commands.guild_only()
    @app_commands.describe(
        text="Up to 4,000 characters; [[1d20+2]] rolls",
        character=CHARACTER,
        number="Instead, the # under a post: see who wrote it, or edit or delete yours",
        name="Speak under any name, with no sheet (GM)",
        image="A picture to go with it",
        portrait="A picture of that name's face, which is remembered (GM)",
    )
    @app_commands.rename(number="post")
    @app_commands.autocomplete(
        character=desk.suggest(characters.speaker_names), name=desk.suggest(speaking.voice_names)
    )
    async def say(
        self,
        interaction: Interaction,
        text: str | None = None,
        character: str | None = None,
        number: int | None = None,
        name: str | None = None,
        image: discord.Attachment | None = None,
        portrait: discord.Attachment | None = None,
    ) -> None:
        if number is not None and (text or image):
            why = "To change a post, give only its number, and tap Edit. Nothing was posted."
            await refuse(Reply(interaction), RuleError(why))
        elif number is not None:
            await _look_up(interaction, number, post_rules.about_post)
        elif text or image or portrait:
            post = speaking.Post(text or "", character, name)
            await respond(interaction, _post(interaction, post, image, portrait))
        else:
            await desk.show(interaction, speaking.form, character, name)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(SayCog())
    for menu in (reply_menu, edit_menu, about_menu, add_menu, key_menu):
        bot.tree.add_command(menu)
