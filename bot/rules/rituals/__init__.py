"""Powers and Rituals: the rules for powers from Paulo Zemek's role-playing game."""

from bot.rules.rituals.game import Rituals

GAME = Rituals()
