"""Subsume, by Will Ferrari. docs/subsume.md lists our rulings where the book is silent."""

from bot.games.subsume.game import Subsume

GAME = Subsume()
