"""What must still happen when one power cuts in on another."""

import pytest

from bot.games.icons import adapting, resolving, timeline
from bot.rules import tasks
from bot.rules.cards import tag
from bot.rules.errors import RuleError
from tests.games.icons.test_interplay import defend, fight
from tests.playtest import GM, read


def in_play(game):
    return [each.name for each in game.table.characters if not each.retired]


def test_a_copied_regeneration_goes_with_the_knockout(game):
    game.hero("Power Duplication 10", prowess=6)
    game.villain("Regeneration 10, Affliction 8 (Close range)")
    game.use("Power Duplication", 0, target="Foe")
    game.attack("Affliction", who="Foe", target="Ann")
    game.pages(1, 0)
    assert (game.damage("Ann"), game.states("Ann")) == (6, ["afflicted", "dying"])


@pytest.mark.parametrize(("victim", "left"), [("Ann", []), ("Ann 1", ["Ann 2"])])
def test_regeneration_saves_no_duplicate_from_a_knockout(game, victim, left):
    game.hero("Duplication 2, Regeneration 10")
    game.villain("Affliction 8 (Close range)")
    game.use("Duplication")
    game.attack("Affliction", who="Foe", target=victim)
    page = game.pages(1, 0)
    assert in_play(game) == ["Ann", "Foe", *left]
    assert game.damage("Ann") == (5 if victim == "Ann" else 0)
    assert "Ann 1: Back in the scene." not in read(page)


def test_a_drain_that_brings_its_user_round_brings_back_no_duplicate(game):
    game.hero("Duplication 1, Life Drain 4", prowess=6)
    game.villain("Aura 8", strength=6)
    game.use("Aura", who="Foe")
    game.use("Duplication")
    game.attack("Life Drain", 0)
    assert (game.damage("Ann"), in_play(game)) == (2, ["Ann", "Foe"])
    game.do(GM, resolving.overrule, "failure")
    assert (game.damage("Ann"), in_play(game)) == (0, ["Ann", "Foe", "Ann 1"])


def test_a_copied_absorption_goes_with_a_knockout_by_an_aura(game):
    game.hero("Power Duplication 8", prowess=6)
    game.villain("Absorption 6 (Fire, Healing)")
    game.villain("Aura 8 (Electrical), Strike 4 (Slashing, Fire)", name="Eel", prowess=7)
    game.use("Power Duplication", 0, target="Foe")
    game.use("Aura", who="Eel")
    game.attack("Strike", who="Eel", target="Ann")
    defend(game, 0)
    assert (game.damage("Ann"), game.states("Ann")) == (6, [])


@pytest.mark.parametrize(("weapon", "burn"), [(None, 4), (3, 0)])
def test_an_aura_meets_the_blow_that_its_wearer_becomes(game, weapon, burn):
    game.hero("Aura 5", prowess=4)
    game.villain("Material Duplication 2, Aura 4", strength=9)
    game.use("Aura")
    game.use("Aura", who="Foe")
    game.use("Material Duplication", option="adapt", who="Foe")
    hit = game.attack("bashing", 0, damage=weapon)
    assert (game.damage("Ann"), game.damage()) == (burn, 0)
    assert ("What touched Foe takes 4 from their Aura." in read(hit)) == bool(weapon)
    game.do(GM, tasks.start, game["Foe"].id, tag(adapting.TAKE_THE_HIT))
    assert (game.damage("Ann"), game.damage()) == (burn, 3 if weapon else 8)


def test_a_set_copied_with_a_copied_power_duplication_stays(game):
    game.hero("Power Duplication 6 (Another subject)", prowess=6)
    game.villain("Power Duplication 4, Flight 4")
    game.villain("Blast 5", name="Gun")
    game.use("Power Duplication", 0, target="Foe")
    game.use("Power Duplication (copy)", 0, target="Gun")
    assert (game.level("Blast"), game.level("Flight")) == (4, 0)
    game.do(GM, timeline.effect, "Ann", "Power Duplication", level=0)
    assert game.level("Blast") == 0


@pytest.mark.parametrize("power", ["Material Duplication 7", "Transformation 7 (A tell)"])
def test_a_duplicate_has_its_makers_shape_as_its_own(game, power):
    name = power.partition(" 7")[0]
    game.hero(f"Duplication 1, {power}")
    game.use(name, option="Solid")
    game.use("Duplication")
    game.do(GM, timeline.effect, "Ann", name, level=0)
    assert (game.level("strength", "Ann 1"), game.level("armour", "Ann 1")) == (7, 7)
    game.use(name, option="revert", who="Ann 1")
    assert game.level("strength", "Ann 1") == 3


def test_a_gag_stops_a_narrated_spell_but_not_one_that_is_always_up(game):
    game.hero("Magic 5 (Flight, Invulnerability), Leaping 3", willpower=5)
    game.do(GM, timeline.effect, "Ann", "gagged")
    game.use("Invulnerability")
    game.use("Leaping")
    with pytest.raises(RuleError, match="free hands and voice"):
        game.use("Flight")


def test_a_narrated_power_takes_wizardrys_use_for_the_page(game):
    game.hero("Gadgets 5 (Flight, Blast)", intellect=5)
    game.villain()
    fight(game, "players")
    game.use("Flight")
    game.use("Flight")
    with pytest.raises(RuleError, match="one use a page"):
        game.attack("Blast")
