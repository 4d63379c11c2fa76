"""Moment of Clarity, version 2, by Jason of benscondo.wiki-rpg.com."""

from bot.rules.moc.game import MomentOfClarity

GAME = MomentOfClarity()
