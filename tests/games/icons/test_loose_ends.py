"""Possessors, duplicates, borrowed powers and lost senses, where each meets another rule."""

import pytest

from bot.games.icons import (
    deeds,
    determination,
    levels,
    resolving,
    revising,
    timeline,
)
from bot.games.icons.rolling import Effort
from bot.rules import encounters, turns
from bot.rules.errors import RuleError
from tests.games.icons.test_interplay import defend, stunt
from tests.playtest import ANN, BEN, GM, read

FOLLOW_UPS = Effort(follow_ups=True)


def lay(game, who, name):
    game.do(GM, timeline.effect, who, name)


def kill(game, who):
    sheet = game[who].sheet
    sheet.damage, sheet.lost_strength = levels.stamina(sheet), sheet.abilities["strength"]
    game.pages(1)


def duplicate(game):
    game.use("Duplication")
    return game.table.characters[-1].name


def host(game, powers="Possession 8", **abilities):
    game.hero(powers)
    game.villain(**abilities)
    game.use("Possession", 3, target="Foe")


@pytest.mark.parametrize("hits", [(6, 1), (1, 6)])
def test_a_charge_gives_back_the_stamina_of_the_hit_that_was_kept(game, hits):
    game.hero("Absorption 6 (Fire, Healing, Attack)", strength=6, willpower=6)
    game.villain()
    game["Ann"].sheet.damage = 8
    for amount in hits:
        game.attack("blasting", target="Ann", who="Foe", damage=amount, element="Fire")
        defend(game, -1)
    assert (game.damage("Ann"), game.level("Blast")) == (1, 6)
    game.use("Blast", -5, target="Foe")
    assert game.damage("Ann") == 7


def test_a_hero_wins_the_tie_against_a_friend_whom_a_villain_possesses(game):
    game.hero("Paralysis 5")
    game.hero(name="Ben", user=BEN, strength=5)
    game.villain("Possession 8")
    game.use("Possession", target="Ann", who="Foe")
    defend(game, -3)
    game.use("Paralysis", target="Ben", who="Foe")
    game.expire(dice=[1, 2, 1, 1])
    assert game.states("Ben") == []


def test_a_hero_wins_the_tie_for_their_host(game):
    host(game, strength=5)
    game.villain("Paralysis 5", name="Imp")
    game.use("Paralysis", target="Foe", who="Imp")
    defend(game, -1, 0)
    assert game.states() == ["possessed"]


@pytest.mark.parametrize(("extra", "left"), [(" (Merger)", []), ("", ["partial hold"])])
def test_a_body_that_merges_leaves_its_hold(game, extra, left):
    game.hero(f"Possession 8{extra}")
    game.villain("Binding 5")
    game.use("Binding", target="Ann", who="Foe")
    defend(game, -1)
    game.use("Possession", 3, target="Foe")
    assert game.states("Ann") == [*left, "possessing"]


@pytest.mark.parametrize("state", ["paralysed", "suspended", "Sadness"])
def test_a_possessor_can_leave_a_host_who_cannot_act(game, state):
    host(game)
    lay(game, "Foe", state)
    offered = deeds.offered(game.table, game.act(ANN), game["Ann"])
    assert "Possession: release" in [each.label for each in offered]
    game.use("Possession", target="Foe", option="release")
    assert (game.states(), game.states("Ann")) == ([state], [])


def test_a_possessor_defends_the_host_before_leaving(game):
    host(game)
    game.villain(name="Imp")
    game.attack("bashing", target="Foe", who="Imp")
    with pytest.raises(RuleError, match="Defend first"):
        game.use("Possession", target="Foe", option="release")


@pytest.mark.parametrize(
    ("power", "option"),
    [("Gaseous Form", None), ("Material Duplication", "Gaseous"), ("Transformation", "Gaseous")],
)
def test_a_body_has_one_form_at_a_time(game, power, option):
    game.hero(f"Metal Form 7, {power} 4")
    game.use("Metal Form")
    game.use(power, option=option)
    assert (game.level("strength"), game.level("armour")) == (3, 4)
    game.use("Metal Form")
    assert game.level("strength") == 7
    assert not any(levels.mods(game["Ann"].sheet, "slippery"))


def test_becoming_an_attack_ends_another_form(game):
    game.hero("Metal Form 7, Material Duplication 4")
    game.villain("Blast 5 (Fire)")
    game.use("Metal Form")
    game.use("Material Duplication", option="adapt")
    game.use("Blast", target="Ann", who="Foe")
    defend(game, -1)
    assert (game.level("strength"), game.level("armour")) == (3, 4)


def test_adapting_does_not_undo_a_transformation_ray(game):
    game.hero("Material Duplication 8")
    game.villain("Transformation Ray 5", strength=7)
    game.use("Material Duplication", option="adapt")
    game.use("Transformation Ray", target="Ann", option="Solid", who="Foe")
    defend(game, -1)
    game.attack("bashing", target="Ann", who="Foe")
    defend(game, -1)
    assert (game.level("armour"), game.damage("Ann")) == (5, 2)


def test_bad_luck_can_spoil_a_knockout_but_nothing_after_it(game):
    game.hero("Probability Control 4 (Bad)")
    game.villain(strength=9)
    game.villain(name="Imp")
    game.attack("bashing", target="Ann", who="Foe")
    defend(game, -1)
    assert revising.revisions(game.table, game["Ann"], "bad luck") == {"failure": 1}
    game.attack("bashing", 0, target="Foe", who="Imp")
    game.refuses("unconscious", ANN, determination.spend, "bad luck")


def test_a_replay_gives_back_the_hold_of_a_duplicate_that_vanished(game):
    game.hero("Duplication 1, Precognition 4")
    game.villain()
    game.villain(name="Imp", strength=9)
    game.attack("wrestling", 3, who=duplicate(game))
    game.attack("bashing", target="Ann", who="Imp")
    defend(game, -1, who="Ann")
    assert game.states() == []
    game.do(ANN, determination.spend, "foresight", who="Ann")
    assert game.states() == ["complete hold"]


def test_what_a_duplicate_animated_stops_when_the_first_maker_falls(game):
    game.hero("Duplication 1, Animation 3")
    game.villain(strength=9)
    game.use("Animation", difficulty=2, who=duplicate(game))
    game.attack("bashing", target="Ann", who="Foe")
    defend(game, -1, who="Ann")
    assert [each.name for each in game.table.characters if not each.retired] == ["Ann", "Foe"]
    game.do(GM, resolving.overrule, "failure")
    assert not any(each.retired for each in game.table.characters)


def test_a_replay_gives_back_what_a_possessor_spent(game):
    host(game)
    game.villain(name="Imp", strength=4)
    game.attack("bashing", target="Foe", who="Imp")
    defend(game, -3, 0, effort=FOLLOW_UPS)
    assert game["Ann"].sheet.determination == 2
    game.do(GM, resolving.overrule, "failure")
    assert game["Ann"].sheet.determination == 4


def test_a_replay_gives_back_what_a_duplicate_spent(game):
    game.hero("Duplication 1")
    game.villain(strength=4)
    copy = duplicate(game)
    game.attack("bashing", target=copy, who="Foe")
    defend(game, -3, 0, who=copy, effort=FOLLOW_UPS)
    assert game["Ann"].sheet.determination == 2
    game.do(GM, resolving.overrule, "failure")
    assert game["Ann"].sheet.determination == 4


def test_a_replay_gives_back_the_panel_that_a_possessor_lost(game):
    host(game)
    game.hero(name="Ben", user=BEN)
    game.villain("Paralysis 5", name="Imp")
    game.do(GM, encounters.start, opponents="Foe, Imp", first="opponents")
    game.use("Paralysis", target="Foe", who="Imp")
    defend(game, -1, 0)
    assert turns.seat_of(game.table, game["Ann"]).acted
    game.do(GM, resolving.overrule, "failure")
    assert not turns.seat_of(game.table, game["Ann"]).acted


def test_a_hold_that_phasing_frees_can_squeeze(game):
    game.hero("Phasing 5 (Phased attack, Telekinesis, Sound), Telekinesis 5")
    game.villain()
    game.use("Phasing")
    with pytest.raises(RuleError, match="complete hold"):
        game.attack("squeezing")
    game.use("Telekinesis", 3, target="Foe", option="grab")
    game.attack("squeezing")
    assert game.damage() == 5


def test_a_blinded_sense_is_not_keen(game):
    game.hero("Supersenses 3 (Enhanced Vision, Enhanced Vision, Enhanced Hearing)")
    game.villain("Chameleon 5")
    lay(game, "Ann", "blinded")
    game.use("Chameleon", target="Ann", who="Foe")
    assert "Effort 3 against Chameleon 5" in read(defend(game, 0))
    with pytest.raises(RuleError, match="no Vision"):
        game.use("Supersenses", option="Vision", difficulty=4)
    heard = game.use("Supersenses", 0, option="Hearing", difficulty=4)
    assert "Effort 4 against difficulty 4" in read(heard)


def test_blinding_or_gagging_a_body_does_not_hinder_its_astral_form(game):
    game.hero("Astral Projection 5, Wizardry 3 (Magic, Blast, Flight)")
    game.villain("Astral Projection 3")
    lay(game, "Ann", "blinded")
    lay(game, "Ann", "gagged")
    game.use("Astral Projection")
    game.use("Astral Projection", who="Foe")
    assert "Effort 3 against Dodge 3" in read(game.use("Blast", 0, target="Foe"))


@pytest.mark.parametrize(("own", "ray"), [(7, 2), (2, 8)])
def test_a_copy_is_of_their_own_power_and_not_a_rays(game, own, ray):
    game.hero(f"Power Duplication 8, Density Ray {ray}")
    game.villain(f"Density {own}")
    game.use("Density Ray", 3, target="Foe")
    game.use("Power Duplication", 3, target="Foe")
    assert game.level("Density") == own


def test_a_copy_leaves_out_what_a_stunt_adds(game):
    game.hero("Blast 5")
    game.villain("Power Duplication 6")
    stunt(game, "Blast", "Blast (Explosion)")
    game.use("Power Duplication", target="Ann", who="Foe")
    defend(game, -1)
    assert levels.powers(game["Foe"].sheet)["Blast"].power.extras == []


def test_a_copy_takes_a_stolen_blast_of_the_other_kind(game):
    game.hero("Power Duplication 6")
    game.villain("Blast 4 (Blasting), Power Theft 5")
    game.villain("Blast 5 (Shooting)", name="Imp")
    game.use("Power Theft", 0, target="Imp", who="Foe")
    game.use("Power Duplication", 0, target="Foe")
    assert (game.level("Blast"), game.level("Blast: Shooting")) == (4, 5)


@pytest.mark.parametrize("power", ["Density", "Growth"])
def test_a_weak_ray_does_not_lock_away_their_own_power(game, power):
    game.hero(f"{power} Ray 2")
    game.villain(f"{power} 7")
    game.use(f"{power} Ray", 3, target="Foe")
    game.use(power, who="Foe")
    assert game.level("armour", "Foe") == 7
    game.use(power, who="Foe")
    assert game.level("armour", "Foe") == 2


def test_shared_invisibility_does_not_lower_their_own(game):
    game.hero("Invisibility 8")
    game.hero("Invisibility 2", name="Ben", user=BEN)
    game.use("Invisibility", 5, target="Ann", who="Ben")
    assert "Effort 8 against difficulty 5" in read(game.use("Invisibility", 0, option="share"))


def test_a_ray_does_not_go_by_the_size_of_a_shrinking_that_has_ended(game):
    game.hero("Flight 9")
    game.villain("Shrinking Ray 9")
    stunt(game, "Flight", "Shrinking")
    game.use("Shrinking", option="microscopic")
    game.pages(2)
    game.use("Shrinking Ray", target="Ann", who="Foe")
    defend(game, -1)
    assert not levels.is_microscopic(game["Ann"].sheet) and game.level("dodge") == 6


def test_a_villain_in_doubt_cannot_try_a_mind_again(game):
    game.hero()
    game.villain("Mind Control 6")
    lay(game, "Foe", "Doubt")
    game.use("Mind Control", target="Ann", who="Foe")
    defend(game, 5)
    with pytest.raises(RuleError, match="Doubt"):
        game.use("Mind Control", target="Ann", who="Foe")


def test_the_dead_are_neither_drained_nor_healed_by_absorbing(game):
    game.hero("Life Drain 4, Blast 4 (Fire)")
    game.villain("Absorption 5 (Fire, Healing)")
    kill(game, "Foe")
    with pytest.raises(RuleError, match="no life to drain"):
        game.use("Life Drain", target="Foe")
    game.use("Blast", 0, target="Foe")
    assert game.damage() == 6


@pytest.mark.parametrize(("level", "states"), [(2, []), (3, ["deceived"])])
def test_a_mental_power_that_astral_form_lowers_to_0_does_nothing(game, level, states):
    game.hero(f"Astral Projection 5, Illusion {level}")
    game.villain()
    game.use("Astral Projection")
    game.use("Illusion", target="Foe", option="deceive")
    assert game.states() == states
