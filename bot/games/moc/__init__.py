"""Moment of Clarity, version 2, by Jason of benscondo.wiki-rpg.com."""

from bot.games.moc.game import MomentOfClarity

GAME = MomentOfClarity()
