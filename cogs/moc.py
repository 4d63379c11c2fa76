"""/moc"""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.games.moc import GAME, activation, buying, creation, resources, roll_card, rolling, uses
from bot.games.moc.dice_pool import Ask, Pay
from bot.games.moc.powers import Cascade, Category, Kind, Level, Persistent, PowerSet, Scope, Skill
from bot.games.moc.state import CHARACTERISTICS
from bot.rules import access
from bot.ui.client import Client, Interaction
from bot.ui.desk import Desk
from bot.ui.options import CHARACTER, HIDDEN, NPC
from bot.ui.suggestions import from_list

desk = Desk(GAME)
desk.tap_plays("moc.create", creation.from_form)
desk.builder("moc.card", roll_card.build)
desk.tap_plays("moc.on", activation.tapped_on, once="for all")
desk.tap_plays("moc.off", activation.tapped_off, once="for all")

OWN = desk.suggest(access.own_names)
MANAGED = desk.suggest(access.managed_names)
ANYONE = desk.suggest(access.character_names)
TRAITS = from_list(CHARACTERISTICS)
USES = desk.suggest(uses.use_names)
BOOSTS = desk.suggest(uses.boost_names)
POWERS = desk.suggest(uses.power_names)

AGAIN = "Its name; for one that you have, what you leave out stays"
EFFECT = "Its special effect, in your words"
ROLL = {
    "using": "A skill, power or characteristic; by default the base pool",
    "dice": "Start from this many dice instead",
    "beads": "One die each, up to the characteristic",
    "characteristic": "The one that caps beads and sizes tokens",
    "tokens": "Characteristic tokens; each adds the secondary in dice",
    "boost": "A superhuman characteristic to add, for 1 Endurance",
    "modifier": "Dice that the GM adds or takes away",
    "pay": "How to pay for a power set; by default Endurance",
    "character": CHARACTER,
}


@app_commands.guild_only()
class MocCog(commands.GroupCog, name="moc", description="Moment of Clarity"):
    buy = app_commands.Group(name="buy", description="Spend points on a skill or power")

    @app_commands.command(description="Make a character")
    @app_commands.describe(
        name="Their name",
        level="The base pool: 2 normal, 4 heroic, 6 superhero, up to 20",
        body="1 to 5; by default 3",
        mind="1 to 5; by default 3",
        spirit="1 to 5; by default 3",
        secondaries="Those that differ from their primary: Speed 4, Luck 1",
        skills="Skills and their dice: Climb 4, Drive 5",
        npc=NPC,
        hidden=HIDDEN,
    )
    @app_commands.autocomplete(secondaries=desk.suggest(creation.secondary_suggestions, many=True))
    async def create(
        self,
        interaction: Interaction,
        name: str,
        level: int,
        body: int | None = None,
        mind: int | None = None,
        spirit: int | None = None,
        secondaries: str | None = None,
        skills: str | None = None,
        npc: bool = False,
        hidden: bool = False,
    ) -> None:
        rated = (level, body, mind, spirit, secondaries)
        await desk.play(interaction, creation.create, name, *rated, skills, npc, hidden)

    @app_commands.command(description="Roll for an Effect Number, or attack")
    @app_commands.describe(
        threshold="Dice lost for lacking the skill",
        target="The number to reach, such as 6, 8, 10 or 12",
        against="Attack this character, who then defends; or adjust them",
        why="What you are trying",
        **ROLL,
    )
    @app_commands.autocomplete(
        using=USES, characteristic=TRAITS, boost=BOOSTS, against=ANYONE, character=OWN
    )
    async def roll(
        self,
        interaction: Interaction,
        using: str | None = None,
        dice: int | None = None,
        beads: int = 0,
        threshold: int | None = None,
        target: int | None = None,
        against: str | None = None,
        characteristic: str | None = None,
        tokens: int = 0,
        boost: str | None = None,
        modifier: int = 0,
        pay: Pay = "endurance",
        why: str | None = None,
        character: str | None = None,
    ) -> None:
        ask = Ask(using, dice, beads, threshold, characteristic, tokens, boost, modifier, pay)
        await desk.play(interaction, rolling.roll, ask, target, against, why, character)

    @app_commands.command(description="Answer the oldest attack on you")
    @app_commands.describe(threshold="Dice lost for lacking the skill", **ROLL)
    @app_commands.autocomplete(using=USES, characteristic=TRAITS, boost=BOOSTS, character=MANAGED)
    async def defend(
        self,
        interaction: Interaction,
        using: str | None = None,
        dice: int | None = None,
        beads: int = 0,
        threshold: int | None = None,
        characteristic: str | None = None,
        tokens: int = 0,
        boost: str | None = None,
        modifier: int = 0,
        pay: Pay = "endurance",
        character: str | None = None,
    ) -> None:
        ask = Ask(using, dice, beads, threshold, characteristic, tokens, boost, modifier, pay)
        await desk.play(interaction, rolling.defend, ask, character)

    @buy.command(description="Buy a skill, or change one")
    @app_commands.describe(
        name=AGAIN,
        dice="Its pool; by default what 5 points buy",
        threshold="How difficult a skill it is",
        characteristic="The one that its beads and tokens go by",
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        name=desk.suggest(partial(uses.bought_names, kind=Skill)),
        characteristic=TRAITS,
        character=MANAGED,
    )
    async def skill(
        self,
        interaction: Interaction,
        name: str,
        dice: int | None = None,
        threshold: int | None = None,
        characteristic: str | None = None,
        character: str | None = None,
    ) -> None:
        await desk.play(interaction, buying.skill, name, dice, threshold, characteristic, character)

    @buy.command(name="set", description="Buy a power set, or change one")
    @app_commands.describe(
        name=AGAIN,
        scope="Limited has 1 power at full dice, normal 4, expanded 6",
        level="Low is half the cascade in dice, standard twice, high three times",
        cascade="The one that its dice come from; by default body",
        powers="Those at full dice: Blast, Shield",
        secondary="A limited set's second power, at -2 dice",
        instances="How many can be active, up to 4; each extra adds 50%",
        dice="Its dice, in place of the usual; 0 for the usual (GM)",
        effect=EFFECT,
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        name=desk.suggest(partial(uses.bought_names, kind=PowerSet)), character=MANAGED
    )
    async def power_set(
        self,
        interaction: Interaction,
        name: str,
        scope: Scope | None = None,
        level: Level | None = None,
        cascade: Cascade | None = None,
        powers: str | None = None,
        secondary: str | None = None,
        instances: int | None = None,
        dice: int | None = None,
        effect: str | None = None,
        character: str | None = None,
    ) -> None:
        details = (cascade, powers, secondary, instances, dice, effect)
        await desk.play(interaction, buying.power_set, name, scope, level, *details, character)

    @buy.command(description="Buy a persistent power, or change one")
    @app_commands.describe(
        name=AGAIN,
        level="Low costs 5, standard 10, high 15",
        category="What sort of power it is",
        kind="Body: superhuman, feat. Movement: inherent, extraordinary. Attack: the rest",
        characteristic="The one that it raises or draws on",
        effect=EFFECT,
        character=CHARACTER,
    )
    @app_commands.autocomplete(
        name=desk.suggest(partial(uses.bought_names, kind=Persistent)),
        characteristic=TRAITS,
        character=MANAGED,
    )
    async def persistent(
        self,
        interaction: Interaction,
        name: str,
        level: Level | None = None,
        category: Category | None = None,
        kind: Kind | None = None,
        characteristic: str | None = None,
        effect: str | None = None,
        character: str | None = None,
    ) -> None:
        details = (category, kind, characteristic, effect)
        await desk.play(interaction, buying.persistent, name, level, *details, character)

    @app_commands.command(description="Remove a skill or power, and get its points back")
    @app_commands.describe(name="The skill or power", character=CHARACTER)
    @app_commands.autocomplete(name=desk.suggest(uses.bought_names), character=MANAGED)
    async def drop(self, interaction: Interaction, name: str, character: str | None = None) -> None:
        await desk.play(interaction, buying.drop, name, character)

    @app_commands.command(description="Change a level, a characteristic or a damage track's size")
    @app_commands.describe(name="What to change", value="Its new value", character=CHARACTER)
    @app_commands.autocomplete(
        name=from_list([*creation.RATINGS, creation.TRACK]), character=MANAGED
    )
    async def rate(
        self, interaction: Interaction, name: str, value: int, character: str | None = None
    ) -> None:
        await desk.play(interaction, creation.rate, name, value, character)

    @app_commands.command(description="Ready a power set, or restore a persistent power")
    @app_commands.describe(name="The power; a persistent one costs 1 Fatigue", character=CHARACTER)
    @app_commands.autocomplete(name=POWERS, character=OWN)
    async def activate(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        await desk.play(interaction, activation.activate, name, character)

    @app_commands.command(description="Put a power set away, or stop a persistent power (GM)")
    @app_commands.describe(name="The power", character=CHARACTER)
    @app_commands.autocomplete(name=POWERS, character=MANAGED)
    async def deactivate(
        self, interaction: Interaction, name: str, character: str | None = None
    ) -> None:
        await desk.play(interaction, activation.deactivate, name, character)

    @app_commands.command(description="Change someone's dice for the rest of the scene (GM)")
    @app_commands.describe(who="The character", dice="Added to each roll, -20 to 20; 0 ends it")
    @app_commands.autocomplete(who=ANYONE)
    async def adjust(self, interaction: Interaction, who: str, dice: int) -> None:
        await desk.play(interaction, creation.adjust, who, dice)

    @app_commands.command(description="Clear Fatigue, and refill beads, tokens and Endurance")
    @app_commands.describe(character=CHARACTER)
    @app_commands.autocomplete(character=MANAGED)
    async def rest(self, interaction: Interaction, character: str | None = None) -> None:
        await desk.play(interaction, resources.rest, character)

    @app_commands.command(description="Begin a new scene, refilling everyone's pools (GM)")
    async def scene(self, interaction: Interaction) -> None:
        await desk.play(interaction, resources.new_scene)


async def setup(bot: Client) -> None:
    desk.install(bot)
    await bot.add_cog(MocCog())
