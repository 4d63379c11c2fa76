import pytest

from bot.games.subsume import (
    amending,
    checks,
    connections,
    creation,
    interludes,
    open_checks,
    progress,
    roll_card,
    storyteller,
)
from bot.rules import characters
from tests.playtest import ANN, BEN, GM, read

FIVE = "Space 1/1, Time 1/1, Mass 1/1, Light 1/1, Energy 1/1"


@pytest.fixture
def game(game):
    game.set("connections", "secret")
    game.do(GM, interludes.start)
    return game


def linked(game, name, powers, effect, *relationships, held=0):
    game.player(ANN, name, powers, *relationships, held=held)
    pair = ", ".join(list(game[name].sheet.slots)[:2])
    game.do(GM, connections.choose, name, pair, effect)


def reminded(entry, effect):
    text = connections.EFFECTS[effect]
    assert text not in str(read(entry))
    return text in str(read(entry, for_gm=True))


def test_dice_point_to_slots_and_effects():
    assert [connections.slot_for(die) for die in (1, 4, 5, 8, 9, 16, 17, 20)] == [
        0,
        0,
        1,
        1,
        2,
        3,
        4,
        4,
    ]
    assert [connections.effect_for(die) for die in range(1, 21)] == [
        effect for effect in connections.EFFECTS for _ in range(2)
    ]


@pytest.mark.parametrize(
    ("dice", "slots"),
    [([4, 5, 11], [(0, 1)]), ([1, 20, 11], [(0, 4)]), ([5, 8, 4, 11], [(1, 0)]), ([1, 2, 3], [])],
)
def test_rolling_stops_at_a_pair(game, dice, slots):
    game.player(ANN, "Ann", FIVE)
    assert game.do(GM, connections.roll, "Ann", dice=dice).audience == "gm"
    assert [each.slots for each in game["Ann"].sheet.connections] == slots


def test_james_floats_among_spheres(game):
    linked(game, "James", "Sphere 1/1, Float 1/1", "autopilot")
    game.do(ANN, progress.learn_autopilot, "float")
    game.do(ANN, checks.autopilot, 2)
    assert reminded(game.do(GM, open_checks.judge, game.number, "approve", dice=[10]), "autopilot")
    assert (game.total, game.bank) == (13, 1)


def test_only_the_connected_power_can_be_amended_into_autopilot(game):
    linked(game, "James", "Sphere 1/2, Float 1/1, Salt 1/1", "autopilot", "Gran")
    game.do(ANN, progress.learn_autopilot, "float")
    game.do(ANN, checks.autopilot, 2)
    game.do(GM, open_checks.judge, game.number, "approve", dice=[10])
    for other in ("salt", "gran", "-sphere"):
        game.refuses("Autopilot uses its one power", GM, amending.amend, add=other, why="drifts")
    game.do(GM, amending.amend, add="sphere")
    assert (game.total, game.bank) == (14, 3)


def test_tonys_asphalt_dinosaur_gives_out_for_the_dominant_power(game):
    linked(game, "Tony", "Dinosaur 1/1, Road 1/2", "dominant")
    game.check(ANN, 10, "dinosaur, road")
    assert (game.total, game.bank) == (12, 1)
    game.do(GM, amending.amend, dominant="road")
    assert (game.total, game.bank) == (12, 2)


def test_paula_is_subsumed_by_both(game):
    linked(game, "Paula", "Move 1/9, Skin 1/1", "subsume")
    assert reminded(game.check(ANN, 1, "move"), "subsume")
    assert (game.powers("Paula"), game["Paula"].owner) == ("Move 1/10, Skin 1/1", None)


def test_lisas_critical_may_be_told_with_atom_too(game):
    linked(game, "Lisa", "Sharp 1/1, Atom 1/1", "critical")
    assert reminded(game.check(ANN, 20, "sharp"), "critical")
    assert (game.total, game.bank) == (21, 1)
    assert not reminded(game.check(ANN, 19, "sharp"), "critical")
    assert not reminded(game.check(ANN, 20, "sharp, atom"), "critical")


def test_paulas_pair_resurfaces_in_jed_at_new_give_outs(game):
    linked(game, "Paula", "Move 1/9, Skin 1/1", "resurface")
    assert reminded(game.do(GM, characters.retire, "Paula"), "resurface")
    game.do(BEN, creation.fall, "Jed", "Move, Skin, A, B, C", dice=[18, 1, 9, 8, 7])
    assert game.powers("Jed").startswith("Move 1/0, Skin 1/2")


def test_jordan_weaves_at_plus_three_but_learns_so_only_after_the_roll(game):
    linked(game, "Jordan", "Thin 1/2, Weave 1/1", "together")
    picks = [each.value for each in game.do(ANN, roll_card.build).menus[0].options[:2]]
    assert game.view(ANN, roll_card.build, fields={"powers": picks})[0].startswith("d20 +2")
    assert "+1 Something stirs" in read(game.check(ANN, 10, "thin, weave"))
    assert (game.total, game.bank) == (13, 3)
    game.do(GM, connections.reveal, "Jordan")
    assert "+1 Connected: Thin and Weave" in read(game.check(ANN, 10, "thin, weave"))


def test_armin_gains_three_tokens(game):
    linked(game, "Armin", "Body 1/2, Smell 1/1", "disadvantage")
    game.check(ANN, 10, "-body", why="sweats")
    assert (game.total, game.held("Armin")) == (8, 3)


def test_antons_sacrifice_eases_both(game):
    linked(game, "Anton", "Time 1/2, Reach 1/1", "sacrifice", "Parents")
    game.do(ANN, progress.sacrifice, "time", "parents")
    assert game.powers("Anton") == "Time 1/1, Reach 1/0"


@pytest.mark.parametrize(
    ("typed", "bank", "held"),
    [("charm", 0, 1), ("charm*", 0, 1), ("charm, grin", 2, 1), ("-grin", 0, 4)],
)
def test_marcus_charms_the_mayor_for_one_less(game, typed, bank, held):
    linked(game, "Marcus", "Charm 1/1, Grin 1/3", "give out", held=1)
    game.check(ANN, 10, typed, why="smiles")
    assert (game.bank, game.held("Marcus")) == (bank, held)


def test_stacey_conditions_for_one_and_an_unlinked_power_for_two(game):
    linked(game, "Stacey", "Burn 1/0, Fire 1/1, Run 1/1", "conditioning")
    game.do(ANN, progress.condition, "burn, fire, run", "Fireproof, outside forests")
    assert game.powers("Stacey") == "Burn 1/1, Fire 1/2, Run 1/3"


def test_the_setting_decides_what_players_see_and_whether_it_acts(game):
    linked(game, "Jordan", "Thin 1/2, Weave 1/1", "together")
    assert "Connections" not in game.view(ANN, characters.sheet)
    game.set("connections", "pair known")
    assert "Thin and Weave: effect unknown" in game.view(ANN, characters.sheet)
    game.set("connections", "off")
    game.check(ANN, 10, "thin, weave")
    assert game.total == 12
    game.refuses("are off", GM, connections.roll, "Jordan")


def in_two_pairs(game, effect):
    """Mass is connected to Space, and by a second connection to Time."""
    linked(game, "Ann", "Mass 1/2, Space 1/2, Time 1/2", effect, "Gran")
    game.do(GM, connections.choose, "Ann", "Mass, Time", effect)


@pytest.mark.parametrize(
    ("effect", "typed", "total", "bank"),
    [
        ("together", "time, mass", 13, 4),
        ("together", "space, time, mass", 15, 6),
        ("dominant", "time, mass", 12, 2),
        ("give out", "mass", 11, 1),
    ],
)
def test_a_power_in_two_pairs_works_with_either_partner(game, effect, typed, total, bank):
    in_two_pairs(game, effect)
    game.check(ANN, 10, typed)
    assert (game.total, game.bank) == (total, bank)


def test_a_sacrifice_eases_every_partner(game):
    in_two_pairs(game, "sacrifice")
    game.do(ANN, progress.sacrifice, "mass", "gran")
    assert game.powers("Ann") == "Mass 1/1, Space 1/1, Time 1/1"


def test_the_storyteller_is_reminded_of_a_second_pair(game):
    in_two_pairs(game, "critical")
    assert reminded(game.check(ANN, 20, "mass, space"), "critical")


@pytest.mark.parametrize(("power", "held", "bank"), [("Charm 1/3", 1, 2), ("Charm 1/1", 2, 0)])
def test_a_double_tap_by_the_point_pays_the_lowered_give_out(game, power, held, bank):
    game.set("token pays", "one point")
    linked(game, "Marcus", f"{power}, Grin 1/1", "give out", held=3)
    game.check(ANN, 10, "charm x2")
    assert (game.held("Marcus"), game.bank) == (held, bank)


def test_a_connection_on_a_storyteller_character_is_said_to_be_a_reminder(game):
    game.do(GM, storyteller.npc, "Warden", "Chain 1/2, Fog 1/1")
    entry = game.do(GM, connections.choose, "Warden", "Chain, Fog", "together")
    assert "only a reminder" in str(entry.secrets)


@pytest.mark.parametrize(
    ("give_out", "revealed", "shown", "total", "after"),
    [(2, False, 3, 15, 3), (2, True, 5, 15, 3), (3, False, 2, 13, 3), (1, False, 5, 15, 2)],
)
def test_autopilot_goes_by_the_tokens_that_are_really_given_out(
    game, give_out, revealed, shown, total, after
):
    linked(game, "Samuel", f"Swim 1/{give_out}, Air 1/1", "give out")
    if revealed:
        game.do(GM, connections.reveal, "Samuel")
    game.do(ANN, progress.learn_autopilot, "swim")
    asked = str(read(game.do(ANN, checks.autopilot, 4)))
    assert f"d20 +{shown}" in asked and ("will become" in asked) == (shown == 5)
    entry = game.do(GM, open_checks.judge, game.number, "approve", dice=[10])
    assert (game.total, game.bank) == (total, give_out - 1)
    assert game.powers("Samuel") == f"Swim 1/{after}, Air 1/1"
    assert "Connected" not in str(read(entry))


def test_autopilots_rise_is_never_taken_back_from_its_partner(game):
    linked(game, "James", "Float 1/2, Sphere 1/1", "autopilot")
    game.do(ANN, progress.learn_autopilot, "float")
    game.do(ANN, checks.autopilot, 8)
    game.do(GM, open_checks.judge, game.number, "approve", dice=[10])
    game.do(GM, amending.amend, add="sphere")
    game.refuses("Strike both", GM, amending.amend, strike="Float")
    game.refuses("changes nothing", GM, amending.amend, dominant="Sphere")
    game.do(GM, amending.amend, strike="Float, Sphere")
    game.do(GM, amending.amend, strike="Autopilot, 8 hours")
    assert game.powers("James") == "Float 1/2, Sphere 1/1"
