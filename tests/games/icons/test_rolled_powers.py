"""What the chapter on powers asks of a hero while they are being made."""

import pytest

from bot.games.icons import choices, creation, generating
from bot.games.icons.state import Todo
from tests.games.icons.test_creation import blank, scripted, sums
from tests.playtest import ANN

RESISTANCE = [*sums(6), 4, 5]
LUCK = [*sums(4), 4, 2]
STRENGTH_BOOST_6 = [*sums(2), 1, 1, *sums(9), 3]
FLIGHT = [*sums(8), 1, 2, *sums(7, 7)]
LEAPING = [*sums(8), 1, 5, *sums(7, 7)]
SUPER_SPEED = [*sums(8), 4, 2, *sums(7, 7)]


def answers(game):
    return {o.label: o.value for m in game.do(ANN, choices.card).menus for o in m.options}


def answer(game, label, dice=()):
    stage = game.do(ANN, choices.card).menus[0].args
    fields = {"answer0": [answers(game)[label]]}
    game.do(ANN, choices.choose, *stage, fields=fields, dice=dice)


def rolled(game, powers, *todo, **abilities):
    game.hero(powers, **abilities)
    sheet = game["Ann"].sheet
    sheet.origin = "Transformed"
    sheet.todo = list(todo)
    return sheet


def powers(game):
    return [str(each) for each in game["Ann"].sheet.powers]


def test_a_luck_roll_of_0_is_a_choice_of_good_or_bad_but_not_both(game):
    sheet = rolled(game, None)
    generating.roll_powers(sheet, scripted([*LUCK, *sums(7), 2, 2, *sums(7)]), 2)
    generating.ask_about_powers(sheet)
    assert set(answers(game)) == {"Good", "Bad"}


def test_a_typed_hero_may_have_rolled_both_kinds_of_luck(game):
    game.hero("Probability Control 5")
    assert set(answers(game)) == {"Good", "Bad", "Both"}


def test_a_group_that_is_rolled_twice_can_be_two_of_its_powers(game):
    dice = [*RESISTANCE, *sums(7, 7), *RESISTANCE, *sums(9, 2)]
    generating.roll_powers(rolled(game, None), scripted(dice), 2)
    for label in ("Keep both, as two kinds", "Cold", "Heat"):
        answer(game, label)
    assert powers(game) == ["Resistance 5 (Cold)", "Resistance 6 (Heat)"]


def test_each_bonus_power_adds_a_subject_to_power_duplication(game):
    rolled(game, "Power Duplication 5, Flight 3, Leaping 3", Todo(kind="bonus", detail="3"))
    for gone in ("Flight", "Leaping"):
        answer(game, "Another subject (from Power Duplication)")
        answer(game, gone)
    assert powers(game) == ["Power Duplication 5 (Another subject, Another subject)"]


def test_broadened_absorption_counts_as_two_and_still_has_a_use(game):
    game.hero("Absorption 5 (Fire, All energy)")
    assert game["Ann"].sheet.determination == 4
    answer(game, "Healing")
    assert game["Ann"].sheet.determination == 4


@pytest.mark.parametrize(
    ("todo", "label"),
    [
        (Todo(kind="swap"), "Swap Prowess and Awareness"),
        (Todo(kind="origin", detail="Transformed"), "Awareness +2"),
    ],
)
def test_danger_sense_is_rolled_again_if_awareness_catches_up(game, todo, label):
    rolled(game, "Danger Sense 5", todo, prowess=5)
    answer(game, label, sums(7, 9))
    assert powers(game) == ["Danger Sense 6"]


def test_a_level_that_was_typed_is_not_rolled_again(game):
    rolled(game, "Danger Sense 2", Todo(kind="swap"), prowess=5)
    answer(game, "Swap Prowess and Awareness")
    assert powers(game) == ["Danger Sense 2"]


def test_a_bonus_boost_is_rolled_until_it_beats_its_ability(game):
    rolled(game, "Prowess Increase, Flight 3", Todo(kind="bonus", detail="1"), strength=6)
    answer(game, "Strength Boost (from Prowess Increase)")
    answer(game, "Flight", sums(4, 9, 11))
    assert powers(game) == ["Prowess Increase", "Strength Boost 7"]


def test_an_artificial_hero_s_boost_beats_their_raised_strength():
    sheet = blank()
    flight = [*sums(8), 1, 2, *sums(7, 7)]
    dice = [*sums(10, *[7] * 6, 2), *STRENGTH_BOOST_6, *sums(7), *flight, *sums(7, 12, 2)]
    generating.roll_hero(sheet, scripted(dice, lambda _sides: 1))
    assert (sheet.abilities["strength"], str(sheet.powers[0])) == (7, "Strength Boost 8")


def test_a_boost_to_an_ability_that_reaches_10_gives_way_to_another_power(game):
    rolled(game, "Strength Boost 9", Todo(kind="origin", detail="Transformed"), strength=8)
    answer(game, "Strength +2", [*sums(8), 1, 2, *sums(7, 7)])
    assert powers(game) == ["Flight 5"]


@pytest.mark.parametrize("origins", [(8, 10), (10, 8)])
def test_an_artificial_gimmick_has_only_devices(origins):
    sheet = blank()
    generating.two_origins(sheet, scripted(sums(*origins, 7)))
    assert [str(each) for each in sheet.powers] == ["Life Support 5 (device)"]


def generated(game, origin, *dice):
    """With two slots for powers, one specialty, and a 5 rolled for each ability."""
    game.do(ANN, creation.generate, "Ann", dice=[*sums(origin, *[7] * 6, 2), *dice, *sums(2)])


def test_a_birthright_s_extra_power_can_be_traded_along_with_the_others(game):
    generated(game, 7, *SUPER_SPEED, *FLIGHT)
    answer(game, "Roll one more power", LEAPING[:-2])
    answer(game, "Athletics")
    for bonus, gone in (("Fast Attack", "Flight"), ("Regeneration", "Leaping")):
        answer(game, f"{bonus} (from Super-Speed)")
        answer(game, gone)
    assert powers(game) == ["Super-Speed 5", "Fast Attack 5", "Regeneration 5"]
    assert not game["Ann"].sheet.todo


def test_an_artificial_hero_can_t_trade_the_life_support_of_their_origin(game):
    generated(game, 10, *SUPER_SPEED, *FLIGHT, *sums(2))
    for label in ("Breathing", "Leave it as it is", "Athletics", "Fast Attack (from Super-Speed)"):
        answer(game, label)
    assert set(answers(game)) == {"Leave it as it is", "Flight"}


def test_no_bonus_is_offered_with_only_an_origin_s_power_to_give_for_it(game):
    time_control = [*sums(4), 4, 4, *sums(7, 7)]
    generated(game, 10, *time_control, *sums(2))
    for label in ("Paralysis", "Fast Attack", "Breathing", "Leave it as it is", "Athletics"):
        answer(game, label)
    assert not game["Ann"].sheet.todo


def test_a_birthright_s_extra_power_is_innate_when_it_is_rolled_again(game):
    generated(game, 7, *SUPER_SPEED, *FLIGHT)
    answer(game, "Roll one more power", FLIGHT[:-2])
    answer(game, "Roll another power", LEAPING[:-2])
    assert powers(game) == ["Super-Speed 5", "Flight 5", "Leaping 5"]
