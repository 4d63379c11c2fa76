"""Choosing which attack to become, when the attacker rolls."""

import pytest

from bot.games.icons import adapting, do_menu
from bot.rules import tasks
from bot.rules.cards import tag
from tests.games.icons.conftest import faces
from tests.games.icons.test_interplay import fight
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


def test_a_miss_or_an_earlier_page_leaves_nothing_to_take(ready):
    assert adapting.TAKE_THE_HIT not in [each.label for each in ready.attack("Blast", -1).buttons]
    assert adapting.TAKE_THE_HIT not in offered(ready)
    last = ready.attack("Blast", 0, who="Ben")
    assert adapting.TAKE_THE_HIT not in [*offered(ready), *(each.label for each in last.buttons)]


def test_a_hero_takes_another_hero_s_hit(game):
    game.hero("Material Duplication 3")
    game.hero("Blast 2 (Fire)", name="Ben", user=BEN)
    game.use("Material Duplication", option="adapt")
    game.attack("Blast", 0, who="Ben", target="Ann")
    game.do(ANN, tasks.start, game["Ann"].id, TAKE)
    assert (game.damage("Ann"), game.states("Ann")) == (2, ["adapting"])
