"""Rules of the chapter that depend on when a power is used, or on the state of its user."""

import pytest

from bot.games.icons import actions, deeds, determination, do_menu, levels, timeline
from bot.games.icons.declaring import Aim
from bot.games.icons.state import Todo
from bot.rules import damage, turn_moves
from bot.rules.errors import RuleError
from tests.games.icons.test_by_the_book import aims, on_offer, up
from tests.games.icons.test_interplay import defend, end_panel, fight
from tests.games.icons.test_rolled_powers import answer, powers, rolled
from tests.playtest import ANN, GM, read


def trap(game, who):
    game.use("Astral Projection", who=who)
    game.do(GM, damage.harm, who, 3, "strength")


@pytest.mark.parametrize(("harm", "lost", "spare"), [(3, 0, 1), (6, 2, 0), (10, 6, 0)])
def test_the_gm_s_harm_takes_spare_stamina_first(game, harm, lost, spare):
    game.hero("Life Drain 4 (Overfill)")
    game.villain(strength=8)
    game.use("Life Drain", 0, target="Foe")
    game.do(GM, damage.harm, "Ann", harm)
    left = game["Ann"].sheet.effect("overfill")
    assert (game.damage("Ann"), left.level if left else 0) == (lost, spare)


@pytest.mark.parametrize(("amount", "track"), [(6, "stamina"), (3, "strength")])
def test_what_felled_a_seer_can_become_a_warning(game, amount, track):
    game.hero("Precognition 7")
    game.villain()
    fight(game, "opponents")
    game.do(GM, damage.harm, "Ann", amount, track)
    assert list(on_offer(game)) == ["Precognition: warning"]
    game.refuses("unconscious", ANN, actions.use, "Precognition", Aim(None, "vision", 3))
    said = read(game.use("Precognition", 3, option="warning", difficulty=3))
    assert any("only a vision" in line for line in said)
    assert game["Ann"].sheet.determination == 4


def test_foresight_adds_nothing_to_a_defence_that_takes_no_determination(game):
    game.hero("Precognition 5")
    game.villain()
    game.do(GM, timeline.effect, "Ann", "paralysed")
    game.attack("bashing", who="Foe", target="Ann")
    defend(game, 1)
    game.refuses("paralysed", ANN, determination.spend, "foresight")


def test_someone_trapped_in_astral_form_can_possess(game):
    game.hero("Astral Projection 6, Possession 8")
    game.villain()
    game.villain(name="Thug")
    trap(game, "Ann")
    game.use("Possession", 3, target="Foe")
    game.attack("bashing", 0, target="Thug")
    assert (game.states(), game.damage("Thug")) == (["possessed"], 3)


def test_someone_trapped_in_astral_form_copies_and_holds_another(game):
    game.hero("Astral Projection 6, Power Duplication 8, Telekinesis 6")
    game.villain("Astral Projection 4, Blast 5")
    game.use("Astral Projection", who="Foe")
    trap(game, "Ann")
    game.use("Power Duplication", 5, target="Foe")
    game.use("Telekinesis", 5, target="Foe", option="grab")
    assert (game.level("Blast"), game.states()) == (5, ["complete hold"])
    tasks = do_menu.for_character(game.table, game.act(ANN), game["Ann"])
    assert "Stunt" in [each.label for each in tasks]


def test_someone_trapped_in_astral_form_is_a_foe_who_resists(game):
    game.hero("Astral Projection 6, Time Control 1 (Suspension, Time travel), Mental Blast 5")
    game.villain("Astral Projection 4")
    game.use("Astral Projection")
    trap(game, "Foe")
    assert aims(game, "Mental Blast") == ["Foe"]
    assert not deeds.aims(game.table, game.act(ANN), on_offer(game)["Mental Blast"])[0].hint
    game.use("Time Control", -5, target="Foe", option="suspend")
    assert game.states() == ["dead"]


def test_an_absorbed_boost_waits_for_the_next_panel(game):
    game.hero("Absorption 8 (Fire, Coordination Boost)")
    game.villain("Blast 7 (Blasting, Fire), Fast Attack 2")
    fight(game, "opponents")
    game.attack("Blast", who="Foe", target="Ann")
    defend(game, -1)
    game.refuses("next panel", ANN, actions.use, "Coordination Boost", Aim())
    end_panel(game, "Foe")
    game.use("Coordination Boost")
    assert game.level("coordination") == 7


def test_a_panel_that_opens_with_a_defence_can_fire_what_it_absorbed(game):
    game.hero("Absorption 8 (Fire, Attack)")
    game.villain("Blast 4 (Blasting, Fire)")
    fight(game, "opponents")
    game.attack("Blast", who="Foe", target="Ann")
    game.do(ANN, turn_moves.take)
    defend(game, -1)
    game.attack("Blast", 0)
    assert game.damage() == 4


def test_what_is_absorbed_in_a_panel_is_not_fired_in_it(game):
    game.hero("Absorption 8 (Fire, Attack), Fast Attack 2")
    game.villain("Aura 4 (Fire)", strength=9)
    game.use("Aura", who="Foe")
    fight(game, "players")
    game.attack("bashing", 0)
    game.refuses("next panel", ANN, actions.attack, Aim("Foe"), "Blast")
    end_panel(game, "Ann")
    end_panel(game, "Foe")
    game.attack("Blast", 0)
    assert game.damage() == 7


@pytest.mark.parametrize(("size", "block"), [("Growth 9", 4), ("Shrinking 5", 9)])
def test_size_changes_a_block_like_any_other_defence(game, size, block):
    game.hero(f"Plant Control 7, {size}")
    game.villain()
    game.use(size.split()[0])
    game.attack("bashing", who="Foe", target="Ann")
    assert defend(game, 0, how="block").summary.startswith(f"Effort {block} ")


@pytest.mark.parametrize(("doubter", "other"), [("Ann 1", "Ann 2"), ("Ann 2", "Ann 1")])
def test_one_of_a_group_acts_last_in_doubt_and_delays_no_other(game, doubter, other):
    game.hero("Duplication 2")
    game.villain()
    fight(game, "players")
    game.use("Duplication")
    game.do(GM, timeline.effect, doubter, "Doubt")
    with pytest.raises(RuleError, match="isn't up yet"):
        game.attack("bashing", who=doubter)
    for each in (other, "Ann"):
        game.attack("bashing", -5, who=each)
    end_panel(game, "Foe")
    assert up(game) == [doubter]


def test_those_summoned_before_a_fight_take_panels_in_it(game):
    game.hero("Duplication 1")
    game.villain("Animation 4")
    game.use("Duplication")
    game.use("Animation", who="Foe", option="animate", difficulty=3)
    fight(game, "players")
    assert up(game) == ["Ann", "Ann 1"]
    for each in ("Ann 1", "Ann"):
        game.attack("bashing", -5, who=each)
    assert up(game) == ["Foe", "Animated object 1"]
    game.refuses("already acted", ANN, actions.attack, Aim("Foe"), who="Ann 1")


@pytest.mark.parametrize(
    ("power", "use"),
    [("Mind Control", "control"), ("Possession", "possess"), ("Emotion Control", "Fear")],
)
def test_a_failure_against_a_mind_counts_for_the_whole_chapter(game, power, use):
    game.hero(f"{power} 5")
    game.villain()
    game.use(power, -5, target="Foe", option=use)
    game.use(power, 3, target="Foe", option=use, determined="moderate")
    game.use(power, target="Foe", option="release")
    game.refuses("determined effort", ANN, actions.use, power, Aim("Foe", use))
    game.do(GM, timeline.chapter)
    game.use(power, 3, target="Foe", option=use)
    assert game.states()


@pytest.mark.parametrize(("specialty", "level"), [("Law", 4), ("Occult", 5)])
def test_a_rolled_wizardry_comes_down_to_its_ability_for_good(game, specialty, level):
    rolled(game, "Wizardry 8 (Magic, Blast, Flight)", Todo(kind="specialty"), willpower=4)
    answer(game, specialty)
    assert powers(game) == [f"Wizardry {level} (Magic, Blast, Flight)"]
    game["Ann"].sheet.abilities["willpower"] = 7
    assert levels.powers(game["Ann"].sheet)["Blast"].power.level == level


@pytest.mark.parametrize(("spell", "warned"), [("Time Control", True), ("Telekinesis", False)])
def test_a_spell_that_would_need_picks_says_that_it_has_none(game, spell, warned):
    entry = game.hero(f"Wizardry 3 (Magic, Flight, {spell})")
    assert any("no picks" in line for line in entry.notes) == warned


@pytest.mark.parametrize(
    ("powers", "rest", "after"),
    [
        ("Regeneration 10", (8,), (0, 2, [])),
        ("Regeneration 1", (), (0, 2, [])),
        ("Regeneration 7", (0, 1), (0, 1, [])),
        ("Regeneration 10", (0,), (6, 2, ["dying"])),
        ("Flight 10", (8,), (6, 2, ["dying"])),
    ],
)
def test_regeneration_brings_the_dying_round_between_chapters(game, powers, rest, after):
    game.hero(powers)
    game.do(GM, timeline.effect, "Ann", "dying")
    game["Ann"].sheet.lost_strength = 2
    game.do(GM, timeline.chapter, *rest)
    assert (game.damage("Ann"), game["Ann"].sheet.lost_strength, game.states("Ann")) == after
