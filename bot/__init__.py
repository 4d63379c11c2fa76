"""Tablekeep: a Discord bot that runs tabletop role-playing games by chat."""
