"""Games written from the manual alone. Each has an example for each core rule that it plays.

An example's name starts with its rule's number. A rule that the file plays only in part has a
comment, `# Partly played: 12. What is missing`, and doesn't count.
"""

import re
import tomllib
from pathlib import Path

import pytest

import data
from bot import ruleset_examples
from bot.rules.errors import RuleError

ROOT = Path(__file__).parents[3]
GAMES = Path(__file__).parent / "whole_games"
BLOCKS = "\n".join(
    re.findall(r"```toml\n(.*?)```", (ROOT / "docs/ruleset-blocks.md").read_text("utf-8"), re.S)
)


def rules_played_wholly(text):
    names = (each["name"].partition(".")[0] for each in tomllib.loads(text)["examples"])
    partly = re.findall(r"#.*Partly played\W*([0-9, ]*)", text)
    assert all(partly), "say which rule is partly played"
    numbers = {int(each) for each in names if each.isdecimal()}
    return (numbers & {*range(1, 41)}) - {*map(int, re.findall("[0-9]+", " ".join(partly)))}


def test_a_rule_that_is_partly_played_does_not_count():
    text = 'examples = [{ name = "1. A" }, { name = "2. B" }, { name = "More" }]\n'
    assert rules_played_wholly(text + "# Partly played: 2. It lacks 1 thing.") == {1}


@pytest.mark.parametrize("name", ["cairn", "d100", "hunger", "savage", "year_zero"])
def test_a_game_plays_at_least_38_of_its_40_core_rules(name):
    content = (GAMES / f"{name}.toml").read_bytes()
    examples = tomllib.loads(content.decode())["examples"]
    assert ruleset_examples.report(content) == [f"{len(examples)} examples played as written."]
    assert len(rules_played_wholly(content.decode())) >= 38


@pytest.mark.parametrize("key", data.rulesets())
def test_a_shipped_games_examples_play(key):
    (said,) = ruleset_examples.report((ROOT / f"data/rulesets/{key}.toml").read_bytes())
    assert said.endswith("played as written.")


def test_the_building_blocks_make_a_game():
    assert ruleset_examples.report(BLOCKS.encode()) == ["2 examples played as written."]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"@Health = 1"', '"@Health = 2"', "@Health = 2 doesn't hold: it is 1"),
        ('outcome = "Miss"', 'outcome = "Hit"', "the outcome is Miss.*and not Hit"),
        ("dice = [2, 3]", "dice = [2]", "another d6 is rolled"),
        ("dice = [2, 3]", "dice = [2, 3, 4]", "never rolled: 4"),
        ('["Bo", "Ana"]', '["Ana", "Bo"]', "the order is Bo, Ana"),
    ],
)
def test_an_example_that_goes_otherwise_is_named_with_its_line(old, new, message):
    with pytest.raises(RuleError, match=rf"Line \d+.*{message}"):
        ruleset_examples.report(BLOCKS.replace(old, new).encode())
