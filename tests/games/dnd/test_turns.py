"""Whole turns from the card, and what several rules do together."""

import pytest

from bot.features.conditions import conditions
from bot.games.dnd import derived, effects, harm, hazards, resting, typed
from bot.rules import access, damage
from bot.rules.entry import entry_about
from tests.games.dnd.conftest import said
from tests.playtest import ANN, GM


def test_extra_attack_goes_to_each_target_in_turn(game):
    game.hero("Fighter 5, Club")
    game.foe(name="Other")
    game.fight(20, 1, 2, opponents="Foe, Other")
    entry = game.turn(9, 1, 9, 2, target=["Foe", "Other"])
    assert (game.taken(), game.taken("Other"), game.is_up()) == (4, 5, False)
    assert entry.outcome == "2 of 2 hit · 9 damage"


def test_a_smite_is_cast_once_and_costs_nothing_on_a_miss(game):
    game.hero("Paladin 2, Club")
    game.turn(2, target="Foe", bonus="Divine Smite")
    assert game.left("Divine Smite") == 1
    game.turn(15, 1, 3, 3, target="Foe", bonus="Divine Smite")
    assert (game.taken(), game.left("Divine Smite"), game.left("Level 1 slots")) == (10, 0, 2)


def test_a_smite_does_not_follow_an_arrow(game):
    game.hero("Paladin 2, Shortbow")
    game.attack("Shortbow", 15, 1)
    game.refuses("fitting weapon", ANN, typed.cast, "Divine Smite")


def test_an_area_can_take_every_foe(game):
    game.hero("Wizard 1, Burning Hands")
    game.foe(name="Other")
    game.foe(name="Bystander")
    game.fight(20, 1, 2, opponents="Foe, Other")
    entry = game.turn(20, 1, 2, 2, 2, action="Burning Hands", target="Every foe")
    assert (game.taken(), game.taken("Other"), entry.outcome) == (3, 6, "1 of 2 fail · 6 Fire")
    assert game.taken("Bystander") == 0


def test_a_surge_after_the_action_keeps_the_turn(game):
    game.hero("Fighter 2, Club")
    game.fight(20, 1)
    game.turn(2, target="Foe", keep=True)
    game.turn(options="Action Surge")
    assert game.is_up()
    game.turn(2, target="Foe")
    assert not game.is_up()


def test_a_flurry_whose_target_has_fallen_keeps_the_turn(game):
    game.hero("Monk 2, Club")
    game.foe("AC 5, HP 1", "Rat")
    game.fight(20, 1, 2, opponents="Foe, Rat")
    game.turn(15, 1, target="Rat", bonus="Flurry of Blows")
    assert game.is_up() and game.left("Focus Points") == 2


def test_moving_away_draws_a_blow_unless_they_disengage(game):
    game.hero("Rogue 2, AC 10, Club")
    game.fight(20, 1)
    game.turn(2, target="Foe")
    game.next_turn()
    before = game.table
    assert "Opportunity Attack" in said(game.turn(15, action="Dash", options="Move away"))
    game.table = before
    assert "Opportunity Attack" not in said(game.turn(action="Disengage", options="Move away"))


def test_a_quickened_spell_shares_its_turn_only_with_a_cantrip(game):
    game.hero("Sorcerer 5, Fire Bolt, Magic Missile", "Quickened Spell")
    game.fight(20, 1)
    game.cast("Magic Missile", 1)
    game.refuses("Quickened", ANN, typed.cast, "Fire Bolt", target="Foe", options="Quickened Spell")


def test_the_prone_stand_up_outside_an_encounter(game):
    game.hero("Fighter 1, Club")
    game.do(GM, conditions.add, "Ann", "Prone")
    game.attack("Club", 2)
    assert not game.conditions("Ann")


def test_haste_that_runs_out_in_a_rest_leaves_no_lethargy(game):
    game.hero("Wizard 5, Haste")
    game.cast("Haste", at="Ann")
    game.do(GM, resting.rest, "long")
    assert not game["Ann"].sheet.effects


def test_aid_clears_the_death_saves_of_whom_it_lifts(game):
    game.hero("Cleric 3, Aid")
    game.hero("Fighter 1, HP 10", name="Ben")
    game.do(GM, damage.harm, "Ben", 10)
    game.do(GM, damage.harm, "Ben", 1)
    game.cast("Aid", at="Ben")
    assert (game.hp("Ben"), game["Ben"].sheet.failures) == (5, 0)


def test_a_beast_form_has_its_own_traits_and_uses(game):
    game.hero("Dwarf, Druid 4")
    game.attack("Wild Shape", at=None, options="Ape")
    assert game.left("Rock") == 1 and not derived.resistances(game["Ann"].sheet)
    game.attack("Wild Shape", at=None, options="Wolf")
    assert "Pack Tactics" in said(game.attack("Bite", 2, 3, options="An ally is beside them"))


def test_a_spell_that_holds_nobody_needs_no_concentration(game):
    game.hero("Cleric 3, Hold Person")
    game.cast("Hold Person", 20)
    assert effects.concentration(game["Ann"]) is None


def test_a_push_breaks_a_grapple(game):
    game.hero("Fighter 1")
    game.attack("Grapple", 1, by="Foe", at="Ann")
    game.attack("Shove away", 1)
    assert not game.conditions("Ann")


def test_any_healing_wakes_the_knocked_out(game):
    game.hero("Fighter 1, Club")
    game.foe("AC 5, HP 3", "Rat")
    game.attack("Club", 15, 1, at="Rat", options="Knock out")
    assert game.hp("Rat") == 1 and harm.is_out(game["Rat"])
    game.do(GM, damage.heal, "Rat", 1)
    assert game.conditions("Rat") == {"Prone"}


@pytest.mark.parametrize(("face", "taken"), [(9, 7), (10, 3)])
def test_a_trap_deals_half_on_a_save(game, face, taken):
    game.hero("Wizard 5")
    fields = {"who": ["Ann"], "save": ["Dexterity"], "dc": ["12"], "dice": ["2d6"]}
    game.do(GM, hazards.spring, fields=fields, dice=[3, 4, face])
    assert game.taken("Ann") == taken


def test_a_flame_is_made_first_and_thrown_later(game):
    game.hero("Druid 1, Produce Flame")
    game.cast("Produce Flame", at=None)
    game.turn(15, 4, action="Produce Flame again", target="Foe")
    assert game.taken() == 4


def test_a_lasting_area_strikes_again_at_whoever_is_picked(game):
    game.hero("Cleric 5, Spirit Guardians")
    game.cast("Spirit Guardians", at=None)
    again = "Spirit Guardians again"
    game.turn(1, 2, 2, 2, action="Dodge", options=[again, f"{again} → Foe"])
    assert game.taken() == 6


def test_haste_gives_one_more_attack_after_any_action(game):
    game.hero("Wizard 5, Club, Haste")
    game.cast("Haste", at="Ann")
    game.fight(20, 1)
    game.turn(action="Dodge")
    assert game.is_up()
    game.turn(15, 1, action="Club", target="Foe")
    assert game.taken() == 4 and not game.is_up()


def test_a_teleport_escapes_a_grapple(game):
    game.hero("Wizard 3, Misty Step")
    game.attack("Grapple", 1, by="Foe", at="Ann")
    game.cast("Misty Step", at=None)
    assert not game.conditions("Ann")


def test_a_beast_form_with_flyby_draws_no_blow(game):
    game.hero("Druid 8")
    game.attack("Wild Shape", at=None, options="Owl")
    game.fight(20, 1)
    game.turn(2, target="Foe")
    game.next_turn()
    assert "Opportunity Attack" not in said(game.turn(action="Dash", options="Move away"))


def test_a_rolled_raise_says_which_request_it_replaces(game):
    def train(table, act, ability, *, rolls):
        ann = access.acting(table, act)
        ann.sheet.scores[ability] += act.dice.for_character(False)(4, 1)[0] if rolls else 1
        return entry_about(ann, "Training")

    game.hero("Fighter 1")
    game["Ann"].played = True
    game.do(ANN, train, "Str", rolls=False)
    assert "place of the request for Str 16 → 17" in said(
        game.do(ANN, train, "Wis", rolls=True, dice=[2])
    )
    assert game["Ann"].growth.gains == ["Wis 16 → 18"]
