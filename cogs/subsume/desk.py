"""What the parts of /subsume share."""

from bot.games.subsume import GAME, people
from bot.rules import access
from bot.ui.desk import Desk

desk = Desk(GAME)


own = desk.suggest(access.own_names)
managed = desk.suggest(access.managed_names)
anyone = desk.suggest(access.character_names)
players = desk.suggest(people.player_names)
one_power = desk.suggest(people.power_names)
some_powers = desk.suggest(people.power_names, many=True)
