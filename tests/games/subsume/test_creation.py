import pytest

from bot.core import gm_screen
from bot.features.kit import mobs
from bot.features.stock import picking
from bot.games.subsume import creation, storyteller
from bot.games.subsume.creation import LISTS
from bot.rules import characters
from bot.rules.cards import tag
from tests.playtest import ANN, BEN, GM, read

FIVE = "A, B, C, D, E"


def give_outs(game, name="Ann"):
    return [power.give_out for power in game[name].sheet.powers]


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ([11, 9, 7, 5, 3], [0, 1, 1, 2, 2]),
        ([10, 9, 7, 5, 3], [1, 1, 2, 2, 2]),
        ([3, 20, 5, 19, 18], [2, 0, 2, 1, 1]),
        # Ties that change no give-out draw no more dice.
        ([15, 9, 9, 4, 4], [0, 1, 1, 2, 2]),
        ([8, 8, 2, 2, 2], [1, 1, 2, 2, 2]),
        # Survival goes by the first die, however low the roll-off.
        ([15, 15, 9, 4, 3, 1, 2], [1, 0, 1, 2, 2]),
        ([10, 6, 6, 4, 3, 2, 20], [1, 2, 1, 2, 2]),
        ([15, 15, 9, 4, 3, 7, 7, 9, 2], [0, 1, 1, 2, 2]),
        ([12, 12, 12, 12, 12, 1, 1, 5, 5, 9], [2, 2, 1, 1, 0]),
    ],
)
def test_the_fall_sets_give_outs(game, dice, expected):
    entry = game.do(ANN, creation.fall, "Ann", FIVE, dice=dice)
    assert give_outs(game) == expected
    assert all(power.bonus == 1 for power in game["Ann"].sheet.powers)
    assert any("roll-off" in line for line in read(entry)) == (len(dice) > 5)


@pytest.mark.parametrize(
    ("name", "powers", "hobbies", "phrase"),
    [
        ("Ann", "A, B, C, D", "", "five powers, and that is 4"),
        ("Ann", "A, B, C, D, E, F", "", "that is 6"),
        ("Ann", "A, B, C, D, a", "", "twice"),
        ("Ann", FIVE, "b", "twice"),
        ("x" * 65, FIVE, "", "up to 64"),
        (" \u200b ", FIVE, "", "blank"),
        ("pool", FIVE, "", "already a name"),
        ("Ann", FIVE, ",".join(map(str, range(21))), "up to 20"),
    ],
)
def test_a_bad_fall_is_refused_before_any_die(game, name, powers, hobbies, phrase):
    game.refuses(phrase, ANN, creation.fall, name, powers, hobbies=hobbies)


def test_lists_split_on_commas_semicolons_and_lines(game):
    game.do(ANN, creation.fall, "Ann", "A;B\nC,, D ,E,", dice=[5, 4, 3, 2, 1])
    assert list(game["Ann"].sheet.slots) == ["A", "B", "C", "D", "E"]


def test_quick_start_rolls_once_on_each_list_then_falls(game):
    game.do(ANN, creation.quick_start, "Ann", dice=[1, 2, 3, 4, 20, *[1] * 9, 15, 4, 3, 2, 1])
    sheet = game["Ann"].sheet
    assert list(sheet.slots) == ["Glass", "Borrow", "Swarm", "Anchor", "Zero"]
    assert [each.name for each in sheet.advantages][-3:] == ["Climbing", "Chess", "Baking"]


def test_no_idea_is_on_two_lists():
    ideas = [idea.lower() for each in (*LISTS.powers, *LISTS.life.values()) for idea in each]
    assert len(set(ideas)) == len(ideas) == 160


def test_anton_takes_time_so_the_storytellers_becomes_minute(game):
    game.do(GM, storyteller.npc, "Clerk", "Time 1/2")
    entry = game.do(ANN, creation.fall, "Anton", "Time, B, C, D, E", dice=[9, 4, 3, 2, 1])
    assert "⚠ Clerk also has Time. The Storyteller can rename theirs." in read(entry, for_gm=True)
    assert "Clerk" not in str(read(entry))
    game.do(GM, storyteller.set_power, "Clerk", "Time", rename="Minute")
    assert game.powers("Clerk") == "Minute 1/2"
    assert game.powers("Anton").startswith("Time 1/1")


def test_only_the_storyteller_hears_of_a_clash_with_a_hidden_character(game):
    game.do(GM, storyteller.npc, "Clerk", "Time 1/2", hidden=True)
    entry = game.do(ANN, creation.fall, "Anton", "Time, B, C, D, E", dice=[9, 4, 3, 2, 1])
    assert "Clerk" not in str(read(entry)) and "Clerk" in str(read(entry, for_gm=True))
    assert "Time: Clerk and Anton" in game.view(GM, gm_screen.card)


def test_a_ready_character_or_a_stock_opponent_is_warned_of_a_clash_too(game):
    game.player(BEN, "Ben", "Mend 1/1, Mortar 1/1, Crease 1/1")
    entry = game.do(ANN, picking.take, fields={"who": [tag("Imogen Achebe")]})
    assert "⚠ Ben also has Mend. Powers should be unique." in read(entry)
    brought = {
        "Mortar": game.do(GM, picking.bring, fields={"who": [tag("Brickwork")]}),
        "Crease": game.do(GM, mobs.copy, "Paper Double", 3),
    }
    for power, entry in brought.items():
        warning = f"⚠ Ben also has {power}. The Storyteller can rename theirs."
        assert read(entry, for_gm=True).count(warning) == 1 and warning not in read(entry)


def test_larrys_power_resurfaces_at_another_give_out(game):
    game.player(BEN, "Larry", "Reverse 1/0")
    game.do(BEN, characters.retire, None)
    entry = game.do(GM, storyteller.npc, "Heir", "Reverse (+1 / -2)")
    assert game.powers("Heir") == "Reverse 1/2" and "⚠" not in str(read(entry, for_gm=True))


def test_retiring_buys_no_reroll(game):
    game.do(ANN, creation.fall, "Ann", FIVE, dice=[5, 4, 3, 2, 1])
    game.do(ANN, characters.retire, None)
    game.refuses("fallen already", ANN, creation.fall, "Anne", "E, D, C, B, a")
