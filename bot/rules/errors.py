"""Refusals."""

from bot.rules.cards import BOARD, Button


class RuleError(Exception):
    """A sentence for the user that names the cause and the way forward. Nothing has changed."""

    def __init__(self, message: str, *buttons: Button) -> None:
        super().__init__(message)
        self.buttons = list(buttons)


def stale(what_happened: str) -> RuleError:
    """For a button that play has moved past."""
    return RuleError(f"{what_happened} The board shows where play stands now.", BOARD)
