"""/say"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.features.journal import posts as post_rules
from bot.play import posts, transaction
from bot.play.posts import Post
from bot.play.transaction import Played
from bot.rules import access
from bot.rules.access import Who
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.delivery import follow_up
from bot.ui.desk import Desk
from bot.ui.interactions import call_of
from bot.ui.options import CHARACTER
from bot.ui.reply import Reply
from bot.ui.responder import Delivery, respond
from bot.ui.webhooks import Webhooks

desk = Desk[AnyTable]()
webhooks = Webhooks()


@desk.tap("say")
async def post(interaction: Interaction, who: Who | None = None, text: str | None = None) -> None:
    call = call_of(interaction)
    move = partial(post_rules.say, text=text or call.act(0).answer("text"), who=who)

    async def work() -> Delivery:
        played = await transaction.play(interaction.client.services, call, move)
        assert isinstance(played, Played)

        async def deliver(reply: Reply) -> None:
            await webhooks.speak(reply, Post(played.row.id, played.number, call.name, played.entry))
            await follow_up(interaction.client, played, reply)

        return deliver

    await respond(interaction, work())


@desk.tap("say.edit")
async def edit(interaction: Interaction, number: int) -> None:
    await _look_up(interaction, number, post_rules.edit_form)


@desk.tap("say.delete")
async def delete(interaction: Interaction, number: int) -> None:
    await _look_up(interaction, number, post_rules.delete_preview)


@desk.tap("say.edited")
async def edited(interaction: Interaction, number: int, stamp: str | None = None) -> None:
    await _revise(interaction, number, call_of(interaction).act(0).answer("text"), stamp)


@desk.tap("say.deleted")
async def deleted(interaction: Interaction, number: int) -> None:
    await _revise(interaction, number, None)


async def _look_up(interaction: Interaction, number: int, view: posts.View) -> None:
    services, call = interaction.client.services, call_of(interaction)
    await respond(interaction, posts.look_up(services, call, number, view))


async def _revise(
    interaction: Interaction, number: int, text: str | None, stamp: str | None = None
) -> None:
    async def work() -> Delivery:
        revised = await posts.revise(
            interaction.client.services, call_of(interaction), number, text, stamp
        )
        return partial(webhooks.update, post=revised)

    await respond(interaction, work())


class SayCog(commands.Cog):
    @app_commands.command(description="Post as your character; with no text, open a form")
    @app_commands.guild_only()
    @app_commands.describe(
        text="Up to 4,000 characters; [[1d20+2]] rolls",
        character=CHARACTER,
        number="Instead, the # under a post: see who wrote it, or edit or delete yours",
    )
    @app_commands.rename(number="post")
    @app_commands.autocomplete(character=desk.suggest(access.own_names))
    async def say(
        self,
        interaction: Interaction,
        text: str | None = None,
        character: str | None = None,
        number: int | None = None,
    ) -> None:
        if number is not None:
            await _look_up(interaction, number, post_rules.about_post)
        elif text:
            await post(interaction, character, text)
        else:
            await desk.show(interaction, post_rules.form, character)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(SayCog())
