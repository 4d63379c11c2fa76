"""Magic that a mob casts, and magic that is cast on one."""

import pytest

from bot.features.kit import mobs
from bot.games.rituals import casting, creation, rituals, story
from bot.games.rituals.casting import Aim
from bot.rules import characters, copies, damage, encounters
from tests.playtest import ANN, GM, read


@pytest.fixture
def hexed(game):
    game.do(GM, creation.create, "Hexer", "Determination 1", npc=True, lasting="Hex 1")
    game.do(GM, fight)
    game.do(GM, casting.cast, "Hex", aim=Aim("Ada"), who="Hexer 1", dice=[1, 1])
    game.do(GM, damage.harm, "Hexer 1", 10)
    game.do(GM, encounters.end)
    return game


def fight(table, act):
    return encounters.start(table, act, opponents=mobs.expanded(table, act, "Hexer x2"))


@pytest.mark.parametrize("crowded", [False, True])
def test_a_new_mob_leaves_the_last_ones_magic_running(hexed, monkeypatch, crowded):
    if crowded:
        monkeypatch.setattr(copies, "_CROWDED", 1)
    hexed.do(GM, story.advance, 10)
    hexed.do(GM, fight)
    (effect,) = hexed.table.effects
    assert effect.left == 50 and hexed.table.character(effect.caster).retired
    assert "Hexer 1: Health 10 → 9" in read(hexed.do(GM, damage.harm, "Hexer 1", 1))
    assert "Hex ends, and what it made vanishes." in read(hexed.do(GM, story.advance, 50))


def test_a_copy_is_replaced_once_its_magic_has_ended(hexed):
    before = len(hexed.table.characters)
    hexed.do(GM, story.advance, 60)
    hexed.do(GM, fight)
    assert len(hexed.table.characters) == before


def test_a_full_table_makes_room_for_a_mob_but_ends_no_magic_for_it(hexed, monkeypatch):
    monkeypatch.setattr(characters, "EVER_LIMIT", len(hexed.table.characters))
    hexed.refuses("A table keeps up to", GM, fight)
    assert len(hexed.table.effects) == 1
    hexed.do(GM, story.advance, 60)
    hexed.do(GM, fight)
    assert len(hexed.table.characters) == characters.EVER_LIMIT


def test_an_area_takes_a_whole_mob_by_its_name(game):
    game.do(GM, creation.create, "Hexer", "Determination 1", npc=True)
    game.do(GM, fight)
    aim = Aim("Bo, Hexer (all), Hexer 2")
    everyone = "Including Ada, Bo, Hexer 1 and Hexer 2"
    assert everyone in read(game.do(ANN, casting.cast, "Mirage", aim=aim, dice=[1] * 3))
    game.refuses("one whole target, not 2", ANN, casting.cast, "Fire", aim=Aim("Hexer (all)"))
    game.do(ANN, rituals.start, "Mirage", aim=aim)
    game.do(GM, story.advance, 1)
    assert everyone in read(game.do(ANN, rituals.finish, dice=[1] * 3))
