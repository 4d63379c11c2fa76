"""Freeform: named stats, tracks and pools, for a game that has no rules package."""

from bot.rules.freeform.game import Freeform

GAME = Freeform()
