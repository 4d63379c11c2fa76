import pytest

from bot.rules.cards import tag
from bot.rules.errors import RuleError
from bot.rules.names import distinct, pick_name, pick_open, ranked, rated_suggestions, untag
from bot.rules.text import counted, counted_dice, list_name, rated_name, ratings, ratings_within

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


def test_an_open_list_knows_a_prefix_and_passes_on_a_new_name():
    typed = ("marl", "mar", "Zed", " ")
    assert [pick_open(each, NAMES) for each in typed] == ["Marlow", "Mar", None, None]
    with pytest.raises(RuleError, match="could be"):
        pick_open("ma", NAMES)


def test_repeats_keep_their_first_spelling():
    assert distinct(["Ka'ra", "Mar", "KA’RA"]) == ["Ka'ra", "Mar"]


def test_a_tag_leads_back_to_its_name_while_that_lasts():
    assert untag(tag("Mar"), NAMES, "power") == "Mar"
    with pytest.raises(RuleError, match="power is no longer"):
        untag(tag("Zed"), NAMES, "power")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", ["Sneak 2", "Sneak 3", "Charm 2", "Charm 3"]),
        ("sneak: 4, ch", ["Charm 2", "Charm 3"]),
        ("Sneak 4; Charm 5 ", ["Charm 5"]),
    ],
)
def test_a_rated_list_is_completed_without_repeats_or_swapping_a_number(typed, offered):
    assert rated_suggestions(typed, ["Sneak", "Charm"], (2, 3)) == offered


def test_a_rated_list_compares_names_as_everything_else_does():
    with pytest.raises(RuleError, match="twice"):
        ratings("Ka'ra 1, ka’ra 2", "A stat", 5)
    with pytest.raises(RuleError, match="Dex must be from 0 to 5, not 6"):
        ratings_within("Dex 6", "A stat", 5, 0, 5)


@pytest.mark.parametrize("name", ["Dex", "Level 2", "7", "Anti-magic", "Lore: Elves"])
def test_a_rated_name_reads_back(name):
    for line in (f"{rated_name(name)} -3", f"{name}: -3"):
        assert ratings(line, "A stat", 1) == {name: -3}


@pytest.mark.parametrize("name", ["C++", "Dex:", "AC -", "+", "a, b", "a;b"])
def test_a_name_that_would_not_read_back_is_refused(name):
    with pytest.raises(RuleError, match="can't"):
        rated_name(name)


def test_a_name_with_no_number_after_it_may_end_in_a_sign():
    assert list_name("C++") == "C++"


def test_irregular_plurals():
    assert [counted_dice(n) for n in range(3)] == ["0 dice", "1 die", "2 dice"]
    assert counted(1000, "token") == "1,000 tokens"
