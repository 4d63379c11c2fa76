"""What the parts of /icons share."""

from bot.rules import access
from bot.rules.icons import (
    GAME,
    views,
)
from bot.ui.desk import Desk

desk = Desk(GAME)

WHICH = "By default your active one"
anyone, managed = desk.suggest(access.character_names), desk.suggest(access.managed_names)
target_list, aspect_list = (
    desk.suggest(access.character_names, many=True),
    desk.suggest(views.aspect_names),
)
power_list = desk.suggest(views.power_names)
