"""What the parts of /subsume share."""

import data
from bot.rules import access
from bot.rules.subsume import GAME, people
from bot.rules.subsume.fall import Lists
from bot.ui.desk import Desk

desk = Desk(GAME)

LISTS = Lists.model_validate(data.read("subsume/lists.toml"))

WHICH = "Which character; by default your active one"

own = desk.suggest(access.own_names)
managed = desk.suggest(access.managed_names)
anyone = desk.suggest(access.character_names)
players = desk.suggest(people.player_names)
one_power = desk.suggest(people.power_names)
some_powers = desk.suggest(people.power_names, many=True)
