from bot.features.conditions import conditions
from bot.games.dnd import derived, effects, harm, resting, testing, typed
from bot.games.dnd.state import EFFECT_LIMIT, Effect
from bot.rules import damage
from tests.games.dnd.conftest import said
from tests.playtest import ANN, BEN, GM


def test_an_area_rolls_its_damage_once_and_halves_it_for_a_save(game):
    game.hero("Wizard 5, Fireball")
    game.foe(name="Other")
    game.cast("Fireball", 13, 14, *[3] * 7, 4, at="Foe, Other")
    assert (game.taken(), game.taken("Other"), game.left("Level 3 slots")) == (25, 12, 1)


def test_a_higher_slot_adds_dice_or_darts(game):
    game.hero("Wizard 5, Burning Hands, Magic Missile")
    game.cast("Burning Hands", 1, *[1] * 5, level=3)
    game.cast("Magic Missile", 2, level=2)
    assert game.taken() == 5 + 4 * 3
    assert [game.left(f"Level {n} slots") for n in (1, 2, 3)] == [4, 2, 1]


def test_a_cantrip_grows_with_its_caster(game):
    game.hero("Wizard 5, Fire Bolt")
    game.cast("Fire Bolt", 9, 4, 5)
    assert game.taken() == 9


def test_a_spell_with_no_slot_left_is_refused(game):
    game.hero("Wizard 1, Magic Missile")
    game.cast("Magic Missile", 1)
    game.cast("Magic Missile", 1)
    game.refuses("no slot", ANN, typed.cast, "Magic Missile", target="Foe")
    game.refuses("doesn't have Fireball", ANN, typed.cast, "Fireball", target="Foe")


def test_damage_tests_concentration_and_its_loss_ends_the_spell(game):
    game.hero("Cleric 5, HP 90, Hold Person")
    game.cast("Hold Person", 1)
    game.do(GM, damage.harm, "Ann", 5, dice=[8])
    assert "Paralyzed" in game.conditions()
    game.do(GM, damage.harm, "Ann", 30, dice=[12])
    assert not game.conditions() and not effects.concentration(game["Ann"])


def test_a_second_concentration_ends_the_first(game):
    game.hero("Cleric 5, AC 10, Shield of Faith, Bless")
    game.cast("Shield of Faith", at="Ann")
    assert derived.armour_class(game["Ann"].sheet) == 12
    game.cast("Bless", at="Ann")
    assert derived.armour_class(game["Ann"].sheet) == 10
    game.attack("Mace", 8, 1, 1)
    assert game.taken() == 4


def test_a_held_foe_loses_its_turn_and_saves_at_its_end(game):
    game.hero("Cleric 5, Hold Person")
    game.fight(20, 1)
    game.cast("Hold Person", 1)
    assert "loses the turn" in said(game.next_turn(14))
    assert not game.conditions()


def test_shield_is_cast_only_when_it_would_help(game):
    game.hero("Wizard 5, AC 12, Fire Bolt, Shield")
    game.attack("Club", 15, 1, by="Foe", at="Ann")
    assert (game.taken("Ann"), game.left("Level 1 slots")) == (1, 4)
    assert "Casts Shield" in said(game.attack("Club", 14, by="Foe", at="Ann"))
    assert (game.taken("Ann"), game.left("Level 1 slots")) == (1, 3)


def test_an_order_that_is_withdrawn_spends_nothing(game):
    game.hero("Wizard 5, AC 12, Fire Bolt, Shield")
    game["Ann"].sheet.orders["Shield"] = False
    game.attack("Club", 14, 1, by="Foe", at="Ann")
    assert (game.taken("Ann"), game.left("Level 1 slots")) == (1, 4)


def test_counterspell_is_a_constitution_save_and_keeps_the_slot(game):
    game.hero("Wizard 5, Counterspell")
    game.foe("Wizard 5, Con 10, Fireball", "Mage")
    game.fight(1, 20, opponents="Mage")
    assert "countered" in said(game.cast("Fireball", 13, by="Mage", at="Ann"))
    assert (game.taken("Ann"), game.left("Level 3 slots")) == (0, 1)
    assert game.left("Level 3 slots", "Mage") == 2


def test_a_breath_recharges_on_its_die(game):
    game.hero("Fighter 5, HP 200")
    game.foe("Red Dragon Wyrmling", "Wyrm")
    game.fight(1, 20, opponents="Wyrm")
    game.attack("Fire Breath", 1, *[1] * 7, by="Wyrm", at="Ann")
    game.refuses("recharge", GM, typed.attack, "Fire Breath", "Ann", who="Wyrm")
    for face, left in ((4, 0), (5, 1)):
        game.next_turn()
        game.next_turn(face)
        assert game.left("Fire Breath", "Wyrm") == left


def test_one_who_saves_against_a_glare_is_safe_from_it(game):
    game.hero("Fighter 5")
    game.foe("Mummy", "Mummy")
    game.attack("Dreadful Glare", 20, by="Mummy", at="Ann")
    assert "Unaffected" in said(game.attack("Dreadful Glare", by="Mummy", at="Ann"))


def test_a_spell_that_the_bot_cannot_apply_spends_its_slot_and_says_so(game):
    game.hero("Wizard 5, Major Image")
    assert "The GM decides" in said(game.cast("Major Image", at=None))
    assert game.left("Level 3 slots") == 1


def test_pact_slots_come_back_on_a_short_rest(game):
    game.hero("Warlock 5, Hex")
    game.cast("Hex")
    assert game.left("Pact slots") == 1
    game.do(ANN, resting.rest, "short")
    assert game.left("Pact slots") == 2


def test_disintegrate_leaves_no_death_saves(game):
    game.hero("Fighter 5, HP 45")
    game.foe("Wizard 11, Disintegrate", "Mage")
    game.cast("Disintegrate", 1, *[1] * 10, by="Mage", at="Ann")
    assert harm.is_dead(game["Ann"])


def test_damage_lets_the_dominated_save_again(game):
    game.hero("Wizard 9, Dominate Person")
    game.cast("Dominate Person", 1)
    game.do(GM, damage.harm, "Foe", 1, dice=[14])
    assert game.conditions() == {"Charmed"}
    game.do(GM, damage.harm, "Foe", 1, dice=[15])
    assert not game.conditions()


def test_the_raised_have_a_penalty_that_each_long_rest_eases(game):
    game.hero("Cleric 9, Raise Dead")
    game.hero("Fighter 1", name="Ben")
    game.do(GM, damage.harm, "Ben", 99)
    game.cast("Raise Dead", at="Ben")
    assert game.hp("Ben") == 1
    for total in (9, 10, 11, 12, 13, 13):
        assert game.do(BEN, testing.check, "Str", dice=[10]).outcome.endswith(f" {total}")
        game.do(GM, resting.rest, "long")


def test_a_prayer_of_healing_helps_once_between_long_rests(game):
    game.hero("Cleric 5, HP 90, Prayer of Healing")
    game["Ann"].sheet.orders["Hit Dice"] = False
    game.do(GM, damage.harm, "Ann", 50)
    game.cast("Prayer of Healing", 4, 4, at="Ann")
    assert "Unaffected" in said(game.cast("Prayer of Healing", at="Ann"))
    assert game.hp() == 48


def test_a_feast_raises_the_maximum(game):
    game.hero("Cleric 11, HP 50, Heroes' Feast")
    game.cast("Heroes' Feast", 3, 4, at="Ann")
    assert game.hp() == 57


def test_an_aura_of_life_wakes_the_fallen_on_their_turn(game):
    game.hero("Cleric 7, Aura of Life")
    game.hero("Fighter 1, HP 10", name="Ben")
    game.fight(20, 10, 1)
    game.cast("Aura of Life", at="Ben")
    game.do(GM, damage.harm, "Ben", 10)
    game.next_turn()
    assert game.hp("Ben") == 1


def test_a_holy_aura_blinds_the_undead_who_hit(game):
    game.hero("Cleric 15, AC 10, Holy Aura")
    game.foe("Zombie", "Dead")
    game.cast("Holy Aura", at="Ann")
    game.attack("Slam", 15, 15, 1, 15, 15, 2, by="Dead", at="Ann")
    assert game.conditions("Dead") == {"Blinded"}


def test_shield_pushes_no_effect_off_a_full_sheet(game):
    game.hero("Wizard 5, AC 12, Fire Bolt, Shield")
    game["Ann"].sheet.effects = [Effect(name=f"Boon {n}") for n in range(EFFECT_LIMIT)]
    assert "miss" in said(game.attack("Club", 14, by="Foe", at="Ann")).lower()
    assert game["Ann"].sheet.effects[0].name == "Boon 0"


def test_the_blinded_cannot_counter(game):
    game.hero("Wizard 5, Counterspell")
    game.foe("Wizard 5, Con 10, Fireball", "Mage")
    game.fight(1, 20, opponents="Mage")
    game.do(GM, conditions.add, "Ann", "Blinded")
    game.cast("Fireball", 1, *[1] * 8, by="Mage", at="Ann")
    assert (game.taken("Ann"), game.left("Level 3 slots")) == (8, 2)
