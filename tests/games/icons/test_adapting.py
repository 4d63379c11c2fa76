"""Choosing which attack to become, when the attacker rolls."""

import pytest

from bot.games.icons import actions, adapting, do_menu, timeline
from bot.games.icons.declaring import Aim
from bot.rules import tasks
from bot.rules.cards import tag
from tests.games.icons.conftest import faces
from tests.games.icons.test_interplay import defend, end_panel, fight
from tests.playtest import ANN, BEN, GM

TAKE = tag(adapting.TAKE_THE_HIT)


@pytest.fixture
def ready(game):
    game.hero("Blast 2 (Water)")
    game.hero("Blast 8 (Fire)", name="Ben", user=BEN)
    game.villain("Material Duplication 3", strength=6)
    fight(game, "opponents")
    game.use("Material Duplication", option="adapt", who="Foe")
    return game


def wait_for(game, name):
    form = game.do(GM, tasks.start, game["Foe"].id, tag(adapting.WAIT))
    return game.do(GM, tasks.finish, *form.args, fields={"who": [name]})


def offered(game, user=GM):
    return [each.label for each in game.do(user, do_menu.for_character, game["Foe"])]


def test_a_villain_takes_one_hit_and_becomes_the_next(ready):
    hit = ready.attack("Blast", 0)
    assert adapting.TAKE_THE_HIT in [each.label for each in hit.buttons]
    assert offered(ready, ANN) == []
    ready.do(GM, tasks.start, ready["Foe"].id, TAKE)
    assert (ready.damage(), ready.states()) == (2, ["adapting"])
    assert adapting.TAKE_THE_HIT not in offered(ready)
    ready.attack("Blast", 0, who="Ben")
    assert (ready.damage(), ready.level("Fire Form", "Foe")) == (2, 3)


def test_a_hit_that_is_taken_after_all_has_its_follow_up(ready):
    ready.attack("Blast", 3)
    ready.do(GM, tasks.start, ready["Foe"].id, TAKE, dice=faces([-4]))
    assert ready.states() == ["adapting", "knocked down"]


def test_a_villain_waits_for_one_attacker(ready):
    assert wait_for(ready, "Ben").audience == "gm"
    ready.attack("Blast", 0)
    ready.attack("Blast", 0, who="Ben")
    assert (ready.damage(), ready.level("Fire Form", "Foe")) == (2, 3)


def test_a_blank_name_goes_back_to_the_first_attack(ready):
    wait_for(ready, "Ben")
    wait_for(ready, "")
    ready.attack("Blast", 0)
    assert (ready.damage(), ready.level("Water Form", "Foe")) == (0, 3)


def test_a_miss_leaves_nothing_to_take(ready):
    assert adapting.TAKE_THE_HIT not in [each.label for each in ready.attack("Blast", -1).buttons]
    assert adapting.TAKE_THE_HIT not in offered(ready)


def test_the_last_hit_of_a_page_can_be_taken_on_the_next(ready):
    ready.attack("Blast", -1)
    last = ready.attack("Blast", 0, who="Ben")
    assert ready.table.pages == 1
    assert adapting.TAKE_THE_HIT in [each.label for each in last.buttons]
    ready.do(GM, tasks.start, ready["Foe"].id, TAKE)
    assert (ready.damage(), ready.level("Fire Form", "Foe")) == (8, 0)
    assert ready["Foe"].sheet.effect("adapting").pages == 1


def test_a_form_is_kept_once_they_have_had_a_panel_in_it(ready):
    ready.attack("Blast", -1)
    ready.attack("Blast", 0, who="Ben")
    end_panel(ready, "Foe")
    assert adapting.TAKE_THE_HIT not in offered(ready)


def test_a_form_is_kept_once_it_has_met_another_attack(ready):
    ready.attack("Blast", 0)
    ready.attack("Blast", 0, who="Ben")
    assert (ready.damage(), adapting.TAKE_THE_HIT in offered(ready)) == (5, False)


def test_each_target_of_an_area_has_the_choice(game):
    game.hero("Blast 4 (Fire, Explosion)")
    for name in ("Foe", "Bob"):
        game.villain("Material Duplication 3", name=name)
        game.use("Material Duplication", option="adapt", who=name)
    game.villain(name="Cy")
    hit = game.attack("Blast", 0, 0, 0, target="Foe, Bob, Cy")
    labels = {each.label for each in hit.buttons}
    assert {f"{adapting.TAKE_THE_HIT}: {name}" for name in ("Foe", "Bob")} <= labels
    game.do(GM, tasks.start, game["Foe"].id, TAKE)
    assert [game.damage(name) for name in ("Foe", "Bob", "Cy")] == [4, 0, 4]
    game.do(GM, tasks.start, game["Bob"].id, TAKE)
    assert (game.damage("Bob"), game.states("Bob")) == (4, ["adapting"])


@pytest.mark.parametrize("power, option", [("Stone Form", None), ("Material Duplication", "Solid")])
def test_a_hit_that_is_taken_meets_the_form_that_they_had(game, power, option):
    game.hero("Blast 5 (Fire)")
    game.villain("Material Duplication 3, Stone Form 3")
    game.use(power, option=option, who="Foe")
    game.use("Material Duplication", option="adapt", who="Foe")
    game.attack("Blast", 0)
    assert game.seen_by(ANN).spared[0].forms == []
    game.do(GM, tasks.start, game["Foe"].id, TAKE)
    assert (game.damage(), game.level("strength", "Foe")) == (2, 4)


def test_a_hero_takes_another_hero_s_hit(game):
    game.hero("Material Duplication 3")
    game.hero("Blast 2 (Fire)", name="Ben", user=BEN)
    game.use("Material Duplication", option="adapt")
    game.attack("Blast", 0, who="Ben", target="Ann")
    game.do(ANN, tasks.start, game["Ann"].id, TAKE)
    assert (game.damage("Ann"), game.states("Ann")) == (2, ["adapting"])


def test_adapting_shares_its_panel_with_nothing(game):
    game.hero("Material Duplication 3, Teleportation 8")
    game.villain()
    fight(game, "players")
    game.use("Teleportation")
    game.refuses("whole panel", ANN, actions.use, "Material Duplication", Aim(option="adapt"))
    end_panel(game, "Ann")
    end_panel(game, "Foe")
    game.use("Material Duplication", option="adapt")
    assert game.states("Ann") == ["adapting"]
    game.use("Teleportation")
    assert game.states("Ann") == []


@pytest.mark.parametrize("is_stunned", [False, True])
def test_adapting_does_not_outlast_their_next_panel(game, is_stunned):
    game.hero("Material Duplication 3", strength=6)
    game.villain("Blast 4 (Fire)")
    fight(game, "players")
    game.use("Material Duplication", option="adapt")
    if is_stunned:
        game.do(GM, timeline.effect, "Ann", "stunned", 1)
    end_panel(game, "Foe")
    if not is_stunned:
        end_panel(game, "Ann")
    game.attack("Blast", target="Ann", who="Foe")
    defend(game, -1)
    assert (game.damage("Ann"), game.level("Fire Form")) == (4, 0)


def test_adapting_meets_an_attack_that_came_before_their_next_panel(game):
    game.hero("Material Duplication 3")
    game.villain("Blast 4 (Fire)")
    fight(game, "opponents")
    end_panel(game, "Foe")
    game.use("Material Duplication", option="adapt")
    game.attack("Blast", target="Ann", who="Foe")
    end_panel(game, "Ann")
    defend(game, -1)
    assert (game.damage("Ann"), game.level("Fire Form")) == (0, 3)
