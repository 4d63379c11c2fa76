import pytest

from bot.features.conditions import conditions
from bot.games.dnd import catalogue, do_menu, typed
from tests.games.dnd.conftest import said
from tests.playtest import ANN, GM


def give(game, who, condition):
    game.do(GM, conditions.add, who, condition)


@pytest.mark.parametrize(
    ("dice", "taken"), [((10, 5), 8), ((9,), 0), ((20, 5, 6), 14)], ids=["hit", "miss", "critical"]
)
def test_an_attack_needs_to_reach_the_ac(game, dice, taken):
    game.hero("Fighter 1, Mace")
    game.attack("Mace", *dice)
    assert game.taken() == taken


def test_a_one_always_misses_and_a_twenty_always_hits(game):
    game.hero("Fighter 1, Mace")
    game.foe("AC 1, HP 50", "Barn")
    game.foe("AC 40, HP 50", "Wall")
    game.attack("Mace", 1, at="Barn")
    game.attack("Mace", 20, 1, 1, at="Wall")
    assert (game.taken("Barn"), game.taken("Wall")) == (0, 5)


@pytest.mark.parametrize("name", catalogue.rules().weapons)
def test_every_standard_weapon_deals_its_dice(game, name):
    game.hero("Fighter 1, Dex 16, Club")
    many, is_dice, _sides = catalogue.rules().weapons[name].dice.partition("d")
    game["Ann"].sheet.masteries = []
    game.attack(name, 10, *[1] * (int(many) if is_dice else 0))
    assert game.taken() == int(many) + 3


def test_the_odds_are_shown_only_against_an_open_ac(game):
    game.hero("Fighter 3, Mace", "Champion")
    game.hero("Fighter 1, AC 30", name="Ben")
    assert not game.attack("Mace", 2).chance
    assert "10% chance" in game.attack("Mace", 2, at="Ben").chance


def test_a_monsters_numbers_stay_off_the_card(game):
    game.hero("Fighter 1, Mace")
    text = said(game.attack("Mace", 10, 5))
    assert "15" in text and not any(each in text for each in ("AC", "200", "192"))


@pytest.mark.parametrize(
    ("who", "condition", "using", "dice", "taken"),
    [
        ("Ann", "Poisoned", "Mace", (19, 2), 0),
        ("Ann", "Blinded", "Mace", (19, 2), 0),
        ("Ann", "Invisible", "Mace", (2, 19, 1), 4),
        ("Foe", "Restrained", "Mace", (2, 19, 1), 4),
        ("Foe", "Prone", "Mace", (2, 19, 1), 4),
        ("Foe", "Prone", "Shortbow", (19, 2), 0),
        ("Foe", "Paralyzed", "Mace", (2, 19, 1, 1), 5),
        ("Foe", "Paralyzed", "Shortbow", (2, 19, 1), 3),
        ("Foe", "Petrified", "Mace", (2, 19, 4), 3),
    ],
)
def test_conditions_change_attacks(game, who, condition, using, dice, taken):
    game.hero("Fighter 1, Club")
    give(game, who, condition)
    game.attack(using, *dice)
    assert game.taken() == taken


def test_advantage_and_disadvantage_cancel(game):
    game.hero("Fighter 1, Mace")
    give(game, "Ann", "Poisoned")
    assert "cancel" in said(game.attack("Mace", 2, roll="advantage"))


@pytest.mark.parametrize(("defence", "taken"), [("resists", 4), ("vulnerable", 18), ("immune", 0)])
def test_damage_goes_by_its_type(game, defence, taken):
    game.hero("Fighter 1, Mace")
    setattr(game["Foe"].sheet, defence, ["Bludgeoning"])
    game.attack("Mace", 10, 6)
    assert game.taken() == taken


def test_graze_deals_the_modifier_on_a_miss(game):
    game.hero("Fighter 1, Greatsword")
    game.attack("Greatsword", 2)
    assert game.taken() == 3


def test_topple_calls_for_a_save(game):
    game.hero("Fighter 1, Maul")
    game.attack("Maul", 10, 1, 1, 13)
    assert not game.conditions()
    game.attack("Maul", 10, 1, 1, 12)
    assert game.conditions() == {"Prone"}


def test_vex_gives_advantage_once(game):
    game.hero("Fighter 1, Rapier")
    game.attack("Rapier", 10, 1)
    game.attack("Rapier", 2, 3)
    game.attack("Rapier", 2)


def test_sap_gives_disadvantage_once(game):
    game.hero("Fighter 1, Mace")
    game.attack("Mace", 10, 1)
    game.attack("Club", 20, 2, by="Foe", at="Ann")
    assert game.taken("Ann") == 0 and not game["Foe"].sheet.effects


def test_cleave_goes_on_without_the_modifier(game):
    game.hero("Fighter 1, Greataxe")
    game.foe(name="Other")
    game.attack("Greataxe", 10, 7, 10, 7, options="Other")
    assert (game.taken(), game.taken("Other")) == (10, 7)


def test_sneak_attack_needs_an_opening_and_comes_once_a_turn(game):
    game.hero("Rogue 5, Dex 16, Dagger")
    game.fight(20, 1)
    game.attack("Dagger", 9, 1)
    assert game.taken() == 4
    game.attack("Off-hand Dagger", 2, 9, 1, 6, 6, 6, roll="advantage")
    assert game.taken() == 4 + 19
    game.attack("Dagger", 2, 9, 1, roll="advantage")
    assert game.taken() == 4 + 19 + 4


def test_rage_adds_damage_and_halves_blows(game):
    game.hero("Barbarian 3, Mace", "Path of the Berserker")
    game.fight(20, 1)
    game.attack("Rage", at=None)
    game.attack("Mace", 2, 10, 1, 3, 4, options="Reckless Attack")
    assert game.taken() == 1 + 3 + 2 + 7 and game.left("Rage") == 2
    game.do(GM, lambda t, a: do_menu.take_damage(t, a, t.characters[1], 9, "Slashing"))
    assert game.taken("Ann") == 4


def test_a_smite_follows_a_hit_and_shares_its_critical(game):
    game.hero("Paladin 2, Club")
    game.refuses("follows a hit", ANN, typed.cast, "Divine Smite")
    game.attack("Club", 20, 1, 1)
    game.cast("Divine Smite", 2, 2, 2, 2, level=1)
    assert game.taken() == 5 + 8 and game.left("Level 1 slots") == 1


def test_stunning_strike_spends_focus_on_a_hit(game):
    game.hero("Monk 5")
    game.attack("Unarmed Strike", 2, options="Stunning Strike")
    game.attack("Unarmed Strike", 9, 8, 13, options="Stunning Strike")
    assert "Stunned" in game.conditions() and game.taken() == 11
    assert game.left("Focus Points") == 4


def test_a_multiattack_makes_each_of_its_attacks(game):
    game.hero("Fighter 5, AC 10, HP 100")
    game.foe("Owlbear", "Bear")
    game.attack("Multiattack", 10, 1, 1, 10, 2, 2, by="Bear", at="Ann")
    assert game.taken("Ann") == 7 + 9


def test_a_grapple_can_be_escaped(game):
    game.hero("Fighter 1")
    game.attack("Grapple", 12)
    assert game.conditions() == {"Grappled"}
    game.attack("Escape", 13, by="Foe", at=None)
    assert not game.conditions()


def test_a_step_that_needs_a_held_target_waits_for_one(game):
    game.hero("Fighter 5, AC 15, HP 100")
    game.foe("Chuul", "Chuul")
    game.attack("Multiattack", 2, 2, by="Chuul", at="Ann")
    assert not game.conditions("Ann")
    game.attack("Multiattack", 15, 1, 2, 1, by="Chuul", at="Ann")
    assert {"Grappled", "Paralyzed"} <= game.conditions("Ann")
