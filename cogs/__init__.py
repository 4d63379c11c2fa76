"""Slash commands. A cog declares options and names a function in `bot.rules`; no more."""
