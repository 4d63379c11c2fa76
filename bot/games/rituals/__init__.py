"""Powers and Rituals: the rules for powers from Paulo Zemek's role-playing game."""

from bot.games.rituals.game import Rituals

GAME = Rituals()
