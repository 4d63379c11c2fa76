"""Finding names and values in a sheet as people type or paste it. Every game reads through here.

It takes a typed list, `name: value` lines, rows from a spreadsheet or a Markdown table, and a stat
block from a web page or a PDF. A command's option has no line breaks, so each also works run
together. Whatever is in doubt is skipped, and the user is shown it.
"""

from bot.rules.stat_blocks.found import DAMAGE, MODIFIER, SAVE, Reading, Stat, is_dice
from bot.rules.stat_blocks.lines import plain_lines
from bot.rules.stat_blocks.reading import read
from bot.rules.stat_blocks.words import synonyms

__all__ = [
    "DAMAGE",
    "MODIFIER",
    "SAVE",
    "Reading",
    "Stat",
    "is_dice",
    "plain_lines",
    "read",
    "synonyms",
]
