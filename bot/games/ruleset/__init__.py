"""Games that a TOML file describes. A freeform table plays a ruleset with nothing in it."""

import data
from bot.games.ruleset.game import RulesetGame
from bot.games.ruleset.language import files

GAME = RulesetGame("freeform")
MORE_GAMES = [RulesetGame(key, files.packed(content)) for key, content in data.rulesets().items()]
