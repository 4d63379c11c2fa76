"""The GM's kit by taps. It has no command."""

from bot.features.kit import screens, several
from bot.rules.table import AnyTable
from bot.ui.client import Client
from bot.ui.desk import Desk

desk = Desk[AnyTable]()
desk.tap_shows("kit", screens.card)
desk.tap_shows("kit.form", screens.form)
desk.tap_plays("kit.done", screens.from_form)
desk.tap_shows("kit.opponent", screens.opponent_form)
desk.tap_shows("kit.character", screens.character_card)
desk.tap_plays("kit.set", screens.set_by_tap)
desk.tap_plays("kit.copy", screens.copy_by_tap)
desk.tap_plays("kit.seat", several.seat_group)


async def setup(bot: Client) -> None:
    desk.install(bot)
