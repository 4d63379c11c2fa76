"""Games that a TOML file describes. A freeform table plays a ruleset with nothing in it."""

import data
from bot.games.ruleset.game import RulesetGame
from bot.games.ruleset.language import files
from bot.rules.errors import RuleError


def _shipped() -> tuple[list[RulesetGame], dict[str, str]]:
    """A faulty file is set aside, so that `tablekeep ruleset check` can still run."""
    games, faults = [], {}
    for key, content in data.rulesets().items():
        try:
            games.append(RulesetGame(key, files.packed(content)))
        except RuleError as error:
            faults[f"data/rulesets/{key}.toml"] = str(error)
    return games, faults


GAME = RulesetGame("freeform")
MORE_GAMES, FAULTY_FILES = _shipped()
