"""Fifth edition, to the System Reference Document 5.2."""

from bot.games.dnd.game import Dnd

GAME = Dnd()
