from fractions import Fraction
from itertools import product

import pytest

from bot.core.table import settings
from bot.features.calls import calling
from bot.features.calls import rolling as called
from bot.games.frameworks import creation, odds, roll_card
from bot.games.frameworks.rolling import NOT_A_REACTION, roll
from bot.rules import builder
from bot.rules.cards import tag
from tests.playtest import ANN, BEN, GM, read, words


def test_the_card(game):
    entry = game.do(ANN, roll, "Check", "hide", "Climb, lock, Languages (elvish)", dice=[4, 2, 2])
    assert read(entry) == [
        "✅ Good · 4 · 1 unpaid",
        "Ann · Sneak (Hide) Check",
        "Best of 3d6 is 4, with 1 Pair",
        "4 2 2",
        "+3 dice: Sneak 3 Expert",
        "-1 Penalty: Climb Locked",
        "-1 Penalty: Lockpick Locked",
        "Penalties: To pay 2 → 1 (a Pair pays one)",
        "Languages (Elvish) is Unlocked",
        "The GM says what an unpaid Penalty costs.",
        "Had an 88% chance of Good, 0% of Good and all paid",
    ]


@pytest.mark.parametrize(
    ("faces", "penalty", "outcome"),
    [
        ([3, 3, 2, 1], 0, "Bad · 3"),
        ([1, 2, 3, 4], 0, "Good · 4"),
        ([1, 2, 3, 4], 1, "Good · 4 · 1 unpaid"),
        ([1, 1, 2, 3], 1, "Bad · 3 · all paid"),
        ([5, 5, 5, 1], 2, "Good · 5 · 1 unpaid"),
        ([5, 5, 5, 5], 2, "Good · 5 · all paid"),
    ],
)
def test_a_four_is_good_and_each_pair_pays_a_penalty(game, faces, penalty, outcome):
    assert game.do(ANN, roll, "Check", "Sneak", None, 1, penalty, dice=faces).outcome == outcome


def test_an_unlisted_ability_is_1_and_each_member_of_a_group_is_its_own_mastery(game):
    lines = read(game.do(ANN, roll, "Check", "Sail", "Languages (Gnomish)", dice=[6]))
    assert {"+1 die: Sail 1 Amateur", "-1 Penalty: Languages (Gnomish) Locked"} <= set(lines)


@pytest.mark.parametrize(
    ("kind", "advantage", "penalty", "dice"),
    [("Check", 0, 1, 2), ("Check", 0, 5, 1), ("Save", 0, 1, 1), ("Save", 2, 1, 3)],
)
def test_penalties_can_remove_dice_after_halving(game, kind, advantage, penalty, dice):
    game.do(GM, settings.change_setting, "penalties", "dice")
    entry = game.do(ANN, roll, kind, "Sneak", None, advantage, penalty, dice=[4] * dice)
    assert entry.outcome == "Good · 4"


def test_a_modifier_applies_to_its_own_use_alone(game):
    game.do(ANN, creation.modifier, "Cloak", "Hide", 2)
    game.do(ANN, creation.modifier, "Limp", "Sneak", -1)
    game.do(ANN, creation.modifier, "Shadow", "Sneak (Tail)")
    hide = read(game.do(ANN, roll, "Check", "Hide", dice=[1] * 5))
    assert {"+2 dice: Cloak", "-1 Penalty: Limp"} <= set(hide) and "Shadow applies" not in hide
    tail = read(game.do(ANN, roll, "Check", "tail", dice=[1] * 3))
    assert {"Shadow applies", "-1 Penalty: Limp"} <= set(tail)
    game.do(GM, creation.modifier, "limp", "Sneak", 3, who="Ann")
    capped = game.do(ANN, roll, "Check", "Hide", advantage=6, dice=[1] * 12)
    assert "A roll has up to 12 dice" in read(capped)
    game.do(ANN, creation.modifier, "cloak", remove=True)
    assert [each.name for each in game["Ann"].sheet.modifiers] == ["Limp", "Shadow"]


@pytest.mark.parametrize(
    ("ability", "uses"),
    [
        ("Endure", "Batten Haul Hike Ride Rest"),
        ("Sneak", "Crack Hide Pilfer"),
        ("Charm", "Bargain Distract Perform Persuade"),
        ("Sense", "Notice"),
    ],
)
def test_a_named_use_rolls_its_ability(game, ability, uses):
    for use in uses.split():
        entry = game.do(ANN, roll, "Save", use, dice=[1, 1] if ability == "Sneak" else [1])
        assert entry.headline == f"Ann · {ability} ({use}) Save"


@pytest.mark.parametrize(
    ("phrase", "options"),
    [
        ("Notice is a Save", {"ability": "notice"}),
        ("could be Perform or Persuade", {"ability": "per"}),
        ("blank", {"ability": " "}),
        ("from 0 to 6", {"advantage": 7}),
        ("from 0 to 10", {"penalty": -1}),
        ("own Check", {"against": "Ann"}),
        ("no Check to oppose", {"against": "Ben"}),
    ],
)
def test_refusals_come_before_the_dice(game, phrase, options):
    game.refuses(phrase, ANN, roll, "Check", **{"ability": "Sneak"} | options)


@pytest.mark.parametrize(
    ("check", "save", "penalty", "word", "chance"),
    [
        ([5, 1, 1], [6, 1], 0, "Wins", "a 33%"),
        ([5, 1, 1], [4, 4], 0, "Loses", "a 33%"),
        ([5, 1, 1], [5, 1], 0, "Loses", "a 33%"),
        ([5, 1, 1], [5, 5], 0, "Wins", "a 33%"),
        ([5, 1, 1], [5, 5], 1, "Loses", "a 31%"),
        ([5, 2, 1], [5, 1], 0, "Wins", "a 56%"),
    ],
)
def test_opposed_rolls_go_by_best_die_then_spare_pairs_then_the_defender(
    game, check, save, penalty, word, chance
):
    game.do(ANN, roll, "Check", "Hide", dice=check)
    entry = game.do(BEN, roll, "Save", "Notice", penalty=penalty, against="Ann", dice=save)
    assert entry.outcome.startswith(word) and entry.chance.startswith(f"Had {chance} chance to win")


def test_opposing_a_hidden_check_stays_with_the_gm(game):
    game.do(GM, creation.create, "Spy", "", hidden=True)
    game.do(GM, creation.create, "Guard", "", npc=True)
    game.do(GM, roll, "Check", "Hide", who="Spy", dice=[3])
    game.refuses("no character", BEN, roll, "Save", "Notice", against="Spy")
    assert (
        game.do(GM, roll, "Save", "Notice", against="Spy", who="Guard", dice=[3]).audience == "gm"
    )


def test_a_card_that_play_has_passed_rolls_nothing(game):
    old = game.do(ANN, roll, "Check", "Charm", dice=[1, 2]).buttons[-1]
    game.do(ANN, roll, "Check", "Charm", dice=[1, 2])
    game.refuses("no longer Ann's latest", BEN, roll_card.oppose, *old.args)


@pytest.mark.parametrize("dice", range(1, 7))
def test_chances_match_brute_force(dice):
    rolls = [
        (max(faces), sum(faces.count(face) // 2 for face in set(faces)))
        for faces in product(range(1, 7), repeat=dice)
    ]
    for owed in range(4):
        clean = sum(best >= 4 and pairs >= owed for best, pairs in rolls)
        held = sum(best == 6 or (best == 5 and pairs > owed) for best, pairs in rolls)
        assert odds.chance(dice, owed, lambda r: r.good and not r.unpaid) * 6**dice == clean
        assert odds.chance(dice, owed, lambda r: r.holds_off(5, 1)) * 6**dice == held


def test_the_largest_roll_is_bad_only_when_every_die_is():
    assert odds.chance(12, 0, lambda each: not each.good) == Fraction(1, 2**12)


def test_each_target_opposes_the_check_that_was_aimed_at_them(game):
    game.do(GM, creation.create, "Guard", "", npc=True)
    game.do(GM, roll, "Check", "Sense", who="Guard", target="Ann", dice=[2])
    second = game.do(GM, roll, "Check", "Sense", who="Guard", target="Ben", dice=[6])
    assert "lapses" not in str(read(second))
    assert game.do(ANN, roll, "Save", "Hustle", against="Guard", dice=[3]).tone == "good"
    game.refuses("only its target", ANN, roll, "Save", "Hustle", against="Guard")
    assert game.do(BEN, roll, "Save", "Hustle", against="Guard", dice=[3]).tone == "bad"
    game.refuses("only its target", ANN, roll, "Save", "Hustle", against="Guard")


def test_a_second_check_on_one_target_replaces_the_first(game):
    game.do(ANN, roll, "Check", "Hustle", target="Ben", dice=[6])
    again = game.do(ANN, roll, "Check", "Hustle", target="Ben", dice=[1])
    assert "Ben's answer to Ann's Check lapses." in read(again)
    assert game.do(BEN, roll, "Save", "Hustle", against="Ann", dice=[3]).tone == "good"


@pytest.mark.parametrize("typed", [None, "lockpick"])
def test_lockpick_applies_once_to_every_crack(game, typed):
    entry = game.do(ANN, roll, "Check", "Crack", typed, dice=[4, 2, 1])
    assert entry.outcome == "Good · 4 · 1 unpaid" and "-1 Penalty: Lockpick Locked" in read(entry)
    game.do(ANN, creation.unlock, "Lockpick")
    assert game.do(ANN, roll, "Check", "Crack", typed, dice=[4, 2, 1]).outcome == "Good · 4"


def test_one_member_does_not_unlock_a_group_of_the_tables_own(game):
    game.do(ANN, creation.unlock, "Instruments (Lute)")
    game.refuses("is a group", ANN, roll, "Check", "Sneak", "Instruments")
    for member, outcome in {"Lute": "Good · 4", "Drum": "Good · 4 · 1 unpaid"}.items():
        entry = game.do(ANN, roll, "Check", "Sneak", f"Instruments ({member})", dice=[4, 2, 1])
        assert entry.outcome == outcome


def answer_call(game, what, dice, fields=None):
    game.do(GM, calling.call, "everyone", what)
    card = game.do(ANN, called.build, game["Ann"].id, game.number, fields=fields)

    def press(table, act):
        return builder.press(called.build, table, act, *card.buttons[0].args)

    return game.do(ANN, press, dice=[4] * dice, fields=fields)


@pytest.mark.parametrize(
    ("what", "dice", "rolled"),
    [
        ("Sneak", 3, "Sneak Check"),
        ("sneak save", 2, "Sneak Save"),
        ("Hide Save", 2, "Sneak (Hide) Save"),
        ("Notice", 1, "Sense (Notice) Save"),
        ("Sail", 1, "Sail Check"),
        ("Sail Save", 1, "Sail Save"),
        ("Tail", 3, "Sneak (Tail) Check"),
    ],
)
def test_a_call_gets_the_roll_that_it_names_at_the_rollers_own_rating(game, what, dice, rolled):
    game.do(BEN, creation.improve, "Sail", 3)
    game.do(BEN, creation.modifier, "Shadow", "Sneak (Tail)", 1)
    assert answer_call(game, what, dice).headline == f"Ann · {rolled}"


def test_a_call_for_nothing_in_particular_can_be_answered_with_a_save(game):
    assert answer_call(game, None, 2, {"kind": [tag("Save")]}).headline == "Ann · Sneak Save"


def test_a_defence_is_a_save_unless_the_gm_allows_a_check(game):
    game.do(BEN, roll, "Check", "Hustle", target="Ann", dice=[5])
    card = game.do(ANN, roll_card.answer)
    assert [(b.label, b.style) for b in card.buttons] == [("Save", "main"), ("Check", "plain")]
    assert NOT_A_REACTION in words(card.lines)
    assert NOT_A_REACTION in read(game.do(ANN, roll, "Check", "Sneak", against="Ben", dice=[6] * 3))


@pytest.mark.parametrize("typed", ["elvish", "Lang (Elvish)"])
def test_an_unlocked_member_without_its_groups_full_name_is_asked_about(game, typed):
    asked = "Did you mean Languages (Elvish)?"
    game.refuses(asked, ANN, roll, "Check", "Sneak", typed)
    game.refuses(asked, ANN, creation.unlock, typed)
    entry = game.do(ANN, roll, "Check", "Sneak", f'"{typed}"', dice=[4, 2, 1])
    assert entry.outcome == "Good · 4 · 1 unpaid"


def test_a_member_is_not_mistaken_for_a_known_mastery_or_another_groups(game):
    game.do(ANN, creation.unlock, "Repair (Firearms)")
    entry = game.do(ANN, roll, "Check", "Sneak", "Firearms, Lore (Elvish)", dice=[4, 2, 1])
    assert entry.outcome == "Good · 4 · 2 unpaid"
