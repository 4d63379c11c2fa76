"""What the parts of /icons share."""

from bot.games.icons import GAME, suggestions
from bot.rules import access
from bot.ui.desk import Desk

desk = Desk(GAME)

anyone = desk.suggest(access.character_names)
managed = desk.suggest(access.managed_names)
target_list = desk.suggest(access.character_names, many=True)
aspect_list = desk.suggest(suggestions.aspect_names)
power_list = desk.suggest(suggestions.power_names)
