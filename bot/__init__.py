"""Tablekeep: a Discord bot that runs tabletop role-playing games by chat."""

import sys

from bot.old_paths import OldPaths

sys.meta_path.append(OldPaths())
