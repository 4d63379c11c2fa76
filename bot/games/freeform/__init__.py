"""Freeform: named stats, tracks and pools, for a game that has no rules package."""

from bot.games.freeform.game import Freeform

GAME = Freeform()
