"""AF 3.0.0, by Frameworks Games: Abilities, Masteries, Checks and Saves."""

from bot.games.frameworks.game import Frameworks

GAME = Frameworks()
