"""Slash commands. A cog declares options and names the function behind each; no more."""
