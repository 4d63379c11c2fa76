import pytest

from bot.rules.errors import RuleError
from bot.rules.names import pick_name, ranked

NAMES = ["Ka'ra", "Mar", "Mara Vane", "Marlow", "Émile"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("KA’RA", "Ka'ra"),
        ("mar", "Mar"),
        (" mara\u00a0 vane ", "Mara Vane"),
        ("marl", "Marlow"),
        ("e\u0301mile", "Émile"),
    ],
)
def test_case_spacing_and_curly_quotes_do_not_matter(typed, name):
    assert pick_name(typed, NAMES, "character") == name


@pytest.mark.parametrize(
    ("typed", "phrase"),
    [
        ("ma", "could be Mar, Mara Vane or Marlow"),
        ("Marlo w!", "Did you mean Marlow"),
        ("", "Choose"),
    ],
)
def test_nothing_is_guessed(typed, phrase):
    with pytest.raises(RuleError, match=phrase):
        pick_name(typed, NAMES, "character")


def test_suggestions_put_exact_before_prefix_before_inside():
    assert ranked("ash", ["Crash", "Ashes", "Oak", "Ash"]) == ["Ash", "Ashes", "Crash"]
