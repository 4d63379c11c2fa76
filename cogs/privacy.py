"""/privacy"""

from discord import app_commands
from discord.ext import commands

from bot.play import boards, forgetting, privacy
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk, anywhere
from bot.ui.embeds import notice
from bot.ui.interactions import call_of
from bot.ui.reply import Reply
from bot.ui.responder import Answer, Delivery, respond
from bot.ui.servers import still_in
from bot.ui.uploads import room_for

desk = Desk[AnyTable]()


@desk.tap("privacy.show")
async def show_stored(interaction: Interaction) -> None:
    async def work() -> Answer:
        client = interaction.client
        call = call_of(interaction)
        servers = await still_in(interaction)
        reads = client.intents.message_content
        return await privacy.show(client.services, call, servers, reads_messages=reads)

    await respond(interaction, work())


@desk.tap("privacy.forget")
async def forget_me(interaction: Interaction) -> None:
    async def work() -> Delivery:
        changed = await forgetting.forget(interaction.client.services, call_of(interaction))

        async def deliver(reply: Reply) -> None:
            await reply.private(notice("You are forgotten."), in_place=True)
            for table in changed:
                scenes = await boards.with_boards(interaction.client.services, table)
                await interaction.client.boards.refresh(table, others=scenes)

        return deliver

    await respond(interaction, work())


@anywhere
class PrivacyCog(commands.GroupCog, name="privacy", description="What is stored about you"):
    @app_commands.command(description="See what is stored about you")
    async def show(self, interaction: Interaction) -> None:
        await show_stored(interaction)

    @app_commands.command(description="Get what is stored about you as a file")
    async def export(self, interaction: Interaction) -> None:
        async def work() -> Answer:
            services = interaction.client.services
            call = call_of(interaction)
            return await privacy.export(
                services, call, await still_in(interaction), room_for(interaction)
            )

        await respond(interaction, work())

    @app_commands.command(description="Erase your words and identity everywhere, after a preview")
    async def forget(self, interaction: Interaction) -> None:
        await respond(
            interaction, privacy.preview_forget(interaction.client.services, call_of(interaction))
        )


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(PrivacyCog())
