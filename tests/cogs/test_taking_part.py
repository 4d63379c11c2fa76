"""A player who types their moves is at the table, and reads what their words will do."""

import importlib
import json

import pytest

from tests.cogs.test_orders import ready
from tests.samples import dungeonworld
from tests.world import HOUR, components, run


@pytest.mark.parametrize(
    ("game", "command", "options"),
    [
        ("dungeonworld", "move", {"name": "Defy Danger", "stat": "Strength"}),
        ("fate", "roll", {"dice": "4dF"}),
    ],
)
async def test_someone_who_moves_each_round_is_never_passed(world, game, command, options):
    await ready(world, game, ("encounter start", {}))
    for _round in range(3):
        assert (await world.mara.do(command, **options)).succeeded
        if game == "fate":
            assert "Their move was their turn" in await world.wait(49 * HOUR)
    state = await world.state()
    assert state.encounter.round == 4 and not state.away


async def test_a_post_adds_a_modifier_and_never_a_whole_score_unasked(world):
    await ready(world, "dungeonworld")
    refusal = await world.mara.do("say", text="I heave at the door. [[2d6+@str]]")
    refusal.refused("all of Strength", "I heave at the door.")
    totals = []
    for stat in ("@{Strength mod}", "@str mod", "@str_mod", "(@str)"):
        await world.mara.do("say", text=f"[[2d6+{stat}]]")
        (entry,) = (await world.sql("SELECT entry FROM journal ORDER BY number DESC"))[0]
        totals.append(json.loads(entry)["speech"]["rolls"][0][0])
    assert totals[0] == totals[1] == totals[2] != totals[3]


async def test_an_attack_opens_on_a_weapon_and_not_on_armour(world):
    await world.gm.do("table start", game="dungeonworld")
    await run(world.mara, dungeonworld.player("Mara"))
    await run(world.gm, [("item give", {"who": "Mara", "name": n}) for n in ("Chainmail", "Club")])
    card = await world.mara.tap(await world.mara.do("sheet"), "Move…")
    card = await world.mara.choose(card, "move", "Hack and Slash")
    (menu,) = [each for each in components(card.card) if each.custom_id.endswith("#item")]
    assert [each.label for each in menu.options if each.default] == ["Club"]


@pytest.mark.parametrize("game", ["dnd", "dungeonworld", "icons"])
async def test_a_hidden_characters_turn_offers_to_reveal_them(world, game):
    await ready(world, game)
    gm = world.gm
    name = "Stalker"
    await run(gm, importlib.import_module(f"tests.samples.{game}").hidden(name, "Venom"))
    await gm.do("encounter start", opponents=name)
    card = await gm.do("turn take", character=name)
    if card.is_refusal:
        await world.mara.do("turn done")
        card = await gm.do("turn take", character=name)
    card = await gm.tap(card, "Act") if "Act" in card.labels else card
    await gm.tap(card, "Reveal")
    assert not (await world.state()).characters[-1].hidden


async def test_the_gm_isnt_pinged_again_when_the_first_of_a_mob_falls(world):
    await ready(world, "dungeonworld")
    gm = world.gm
    await gm.do("character create", name="Orc", stats="HP 3, Armor 0", npc=True)
    await gm.do("encounter start", opponents="Orc x3")
    before = (await world.state()).asked
    assert (await gm.do("harm", who="Orc 1", amount=9)).succeeded
    after = (await world.state()).asked
    assert after.keys() != before.keys() and list(after.values()) == list(before.values())


async def test_a_called_roll_or_a_private_one_is_no_part_of_a_turn(world):
    await ready(world, "fate", ("encounter start", {}))
    called = await world.gm.do("call", who="everyone", what="1d20")
    await world.mara.tap(await world.mara.tap(called, "Roll"), "Roll")
    await world.mara.at(await world.thread("aside", world.mara)).do("roll", dice="1d6")
    assert "Passed" in await world.wait(49 * HOUR)
