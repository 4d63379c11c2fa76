import pytest
from pydantic import ValidationError

from bot.core.table import settings
from bot.core.table.settings import settings_card
from bot.games.frameworks import GAME, creation, rolling
from bot.games.frameworks.state import Sheet
from bot.rules import characters, damage, editing, tokens
from cogs.help import TOPICS
from tests.playtest import ANN, BEN, CAT, GM, read


def edit(game, user, who, **answers):
    form = game.do(user, editing.edit_form, who)
    fields = {each.key: [answers.get(each.key, each.value)] for each in form.questions}
    return game.do(user, editing.edit_from_form, who, fields=fields)


@pytest.mark.parametrize(
    ("rating", "label", "save", "cost"),
    [
        (1, "Amateur", 1, 0),
        (2, "Proficient", 1, 1),
        (3, "Expert", 2, 2),
        (4, "Master", 2, 3),
        (5, "Genius", 3, 4),
        (6, "Paragon", 3, 5),
    ],
)
def test_the_table_of_ratings(game, rating, label, save, cost):
    made = game.do(CAT, creation.create, "Cat", f"Hustle {rating}", rank=6)
    assert f"Spent {cost} of 30 Build Points" in read(made)
    assert "This table starts at Rank 2." in read(made)
    check = game.do(CAT, rolling.roll, "Check", "hustle", dice=[1] * rating)
    assert read(check)[4].endswith(f": Hustle {rating} {label}")
    assert game.do(CAT, rolling.roll, "Save", "hustle", dice=[1] * save).parts[0].amount == save


def test_ratings_of_3_2_2_and_two_languages_cost_6_of_rank_2s_10(game):
    assert game.view(ANN, characters.sheet)[3:5] == [
        "Rank 2 · Ratings up to 3",
        "Spent 6 of 10 Build Points",
    ]
    assert game["Ann"].sheet.masteries == ["Languages (Elvish)", "Languages (Orcish)"]


@pytest.mark.parametrize(
    ("rank", "points", "cap"),
    [(1, 5, 3), (2, 10, 3), (3, 15, 4), (4, 20, 4), (5, 25, 5), (6, 30, 6)],
)
def test_rank_sets_the_points_and_the_cap(game, rank, points, cap):
    def build(rating, masteries):
        names = ", ".join(f"Lore {n}" for n in range(masteries))
        return CAT, creation.create, "Cat", f"Sneak {rating}", names, rank

    left = points - cap + 1
    total = f"{cap - 1} for Sneak {cap} + {left + 1} for Masteries = {points + 1}"
    game.refuses(f"{total}. The budget is {points}", *build(cap, left + 1))
    game.refuses(f"over {cap}" if cap < 6 else "from 1 to 6", *build(cap + 1, 0))
    assert "Build Points 0" in read(game.do(*build(cap, left)))


@pytest.mark.parametrize(
    ("phrase", "abilities", "masteries"),
    [
        ("is a group", "", "languages"),
        ("is a group", "", "Ride (*)"),
        ("is a group", "", "Ride ()"),
        ("is a group", "", "Tools*"),
        ("can't read", "", "Languages (Elvish"),
        ("twice", "Thief's Eye 2, Thief’s Eye 2", ""),
        ("from 1 to 6", "Sneak 0", ""),
        ("bracket", "Sneak (Hide) 2", ""),
        ("up to 20", ", ".join(f"A{n} 2" for n in range(21)), ""),
        ("up to 30", "", ", ".join(f"M{n}" for n in range(31))),
    ],
)
def test_lists_that_are_refused(game, phrase, abilities, masteries):
    game.refuses(phrase, CAT, creation.create, "Cat", abilities, masteries)


def test_improving_and_unlocking_cost_a_point_a_step(game):
    assert read(game.do(ANN, creation.improve, "cha"))[1:] == [
        "Now Expert.",
        "Charm 2 → 3",
        "Build Points 4 → 3",
    ]
    game.refuses("over 3", ANN, creation.improve, "Charm")
    game.refuses("3 already", ANN, creation.improve, "Charm", 2)
    assert "Build Points 3 → 1" in read(game.do(ANN, creation.improve, "Sail", 3))
    game.refuses("already Unlocked", ANN, creation.unlock, "languages(elvish)")
    game.refuses("Name the Mastery", ANN, creation.unlock, ",")
    assert read(game.do(ANN, creation.unlock, "climb"))[1:] == [
        "Climb Locked → Unlocked",
        "Build Points 1 → 0",
    ]
    game.refuses("= 11", ANN, creation.unlock, "Firearms")
    game.refuses("isn't yours", BEN, creation.improve, "Sense", who="Ann")
    game.do(GM, tokens.give, "Ann", 1)
    assert "Build Points 1 → 0" in read(game.do(ANN, creation.unlock, "Firearms"))


def test_a_full_sheet_takes_no_more(game):
    game.do(GM, settings.change_setting, "build points", "100")
    abilities = ", ".join(f"A{n} 2" for n in range(20))
    game.do(CAT, creation.create, "Cat", abilities, ", ".join(f"M{n}" for n in range(30)))
    for number in range(12):
        game.do(CAT, creation.modifier, f"Charm {number}", "Hide")
    game.refuses("up to 20", CAT, creation.improve, "Sneak")
    game.refuses("up to 30", CAT, creation.unlock, "Climb")
    game.refuses("up to 12", CAT, creation.modifier, "Cloak", "Hide")


def test_the_gm_changes_a_rank_unless_the_build_would_not_fit(game):
    game.refuses("Only the GM", ANN, creation.set_rank, "Ann", 3)
    game.refuses("= 6. The budget is 5", GM, creation.set_rank, "Ann", 1)
    assert read(game.do(GM, creation.set_rank, "Ann", 3))[1:] == [
        "Rank 2 → 3",
        "Highest Rating 3 → 4",
        "Build Points 4 → 9",
    ]


def test_the_gm_sets_both_numbers(game):
    game.do(GM, settings.change_setting, "highest rating", "5")
    game.do(GM, settings.change_setting, "build points", "4")
    game.do(GM, settings.change_setting, "starting rank", "1")
    assert "Rank 1 · Ratings up to 5" in read(game.do(CAT, creation.create, "Cat", "Sneak 5"))
    game.refuses("this table allows", CAT, creation.improve, "Sneak")
    assert "⚠️ Over this table's limits" in game.view(ANN, characters.sheet)
    assert "Name Ann → Anna" in read(edit(game, ANN, "Ann", name="Anna"))
    game.do(GM, tokens.give, "Anna", 1)
    assert "Build Points 1" in game.view(ANN, characters.sheet)


def test_editing_rebuilds_within_the_budget(game):
    assert read(edit(game, BEN, "Ben", abilities="Charm 2", masteries=""))[1:] == [
        "Charm 1 → 2",
        "Sense 3 → 1",
        "Climb Unlocked → Locked",
        "Build Points 7 → 9",
    ]
    fields = {"name": ["Ben"], "abilities": ["Charm 4"]}
    game.refuses("over 3", BEN, editing.edit_from_form, "Ben", fields=fields)


def test_the_gms_characters_keep_their_sheets(game):
    made = game.do(GM, creation.create, "Ogre", "Smash 3", "Clubs", npc=True)
    edited = edit(game, GM, "Ogre", abilities="Smash 2")
    assert "Smash 3 → 2" in read(edited, for_gm=True)
    export = game.seen_by(ANN).model_dump_json()
    seen = f"{read(made)} {read(edited)} {game.view(ANN, characters.sheet, 'Ogre')} {export}"
    assert "Smash" not in seen and "Clubs" not in seen
    assert game.do(GM, creation.improve, "Smash", who="Ogre").audience == "gm"


def test_three_wounds_put_a_character_out_and_stress_does_not(game):
    assert "Ben: Stress 0 → 6" in read(game.do(GM, damage.harm, "Ben", 9, "stress"))
    game.do(GM, damage.harm, "Ben", 2, "wounds")
    assert game.do(BEN, rolling.roll, "Check", "Charm", dice=[4]).tone == "good"
    assert "Ben: Removed from the scene." in read(game.do(GM, damage.harm, "Ben", 1, "wounds"))
    game.refuses("out with 3 Wounds", BEN, rolling.roll, "Check", "Charm")
    assert game.do(BEN, rolling.roll, "Save", "Charm", dice=[4]).tone == "good"


@pytest.mark.parametrize(
    "damage",
    [
        {"rank": 7},
        {"abilities": {"Sneak": 7}},
        {"abilities": {"Sneak": 2, "sneak": 3}},
        {"masteries": ["Climb", "climb"]},
        {"masteries": [" "]},
        {"masteries": ["x" * 65]},
        {"modifiers": [{"name": "Cloak", "ability": "Sneak", "amount": 99}]},
        {"wounds": 4},
    ],
)
def test_a_damaged_sheet_does_not_load(damage):
    with pytest.raises(ValidationError):
        Sheet.model_validate({"rank": 2} | damage)


def test_harm_means_wounds_unless_told(game):
    assert "Ben: Wounds 0 → 1" in read(game.do(GM, damage.harm, "Ben", 1))


def test_every_house_rule_is_in_settings_and_help(game):
    settings, topic = (
        game.view(GM, settings_card),
        TOPICS["frameworks"],
    )
    for rule in GAME.house_rules:
        assert f"• {rule}" in settings and rule in topic.text


def test_a_named_use_is_not_improved_apart_from_its_ability(game):
    game.refuses("Sneak", ANN, creation.improve, "Hide")


def test_a_misspelt_mastery_costs_no_point(game):
    game.refuses("Did you mean Lockpick", ANN, creation.unlock, "Lockpik")
