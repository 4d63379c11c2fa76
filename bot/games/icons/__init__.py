"""ICONS, first edition, by Steve Kenson. docs/icons.md says which rules are house rules."""

from bot.games.icons.game import Icons

GAME = Icons()
