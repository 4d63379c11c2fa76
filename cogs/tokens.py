"""/tokens"""

from discord import app_commands
from discord.ext import commands

from bot.features.kit import several
from bot.rules import access, tokens
from bot.rules.table import AnyTable
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.options import CHARACTER

desk = Desk[AnyTable]()
desk.tap_shows("tokens.show", tokens.show)
desk.tap_plays("tokens.take", tokens.take_one, once="for each")

_POOL = "Which pool, where there are several"
_pools = desk.suggest(tokens.pool_names)
_own = desk.suggest(access.own_names)


@app_commands.guild_only()
class TokensCog(commands.GroupCog, name="tokens", description="Tokens at this table"):
    @app_commands.command(description="Show who holds how many")
    async def show(self, interaction: Interaction) -> None:
        await desk.show(interaction, tokens.show)

    @app_commands.command(description="Give tokens, or take them away (GM)")
    @app_commands.describe(
        who="Characters, with commas; everyone; or a shared pool",
        amount="Up to 1,000; negative takes",
        pool=_POOL,
    )
    @app_commands.autocomplete(
        who=desk.suggest(several.with_words(tokens.holder_names), many=True), pool=_pools
    )
    async def give(
        self, interaction: Interaction, who: str, amount: int, pool: str | None = None
    ) -> None:
        await desk.play(interaction, several.give, who, amount, pool)

    @app_commands.command(description="Spend your own tokens")
    @app_commands.describe(amount="How many", pool=_POOL, character=CHARACTER)
    @app_commands.autocomplete(pool=_pools, character=_own)
    async def spend(
        self,
        interaction: Interaction,
        amount: int,
        pool: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, tokens.spend, amount, pool, character)

    @app_commands.command(description="Take from a pool that is open to players")
    @app_commands.describe(amount="How many; by default 1", character=CHARACTER)
    @app_commands.autocomplete(character=_own)
    async def take(
        self, interaction: Interaction, amount: int = 1, character: str | None = None
    ) -> None:
        await desk.play(interaction, tokens.take, amount, character)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(TokensCog())
