"""Items and coin."""

import pytest

from tests.contract.outsiders import everything, file_of, forget
from tests.samples import dungeonworld
from tests.world import run


async def holds(person, who=None):
    return (await person.do("item list", **({"who": who} if who else {}))).lines


async def item(person, name, who=None):
    card = await person.do("item list", **({"who": who} if who else {}))
    return await person.choose(card, "item0", name)


async def by_form(person, who, label, **answers):
    return await person.fill(
        await person.tap(await person.do("item list", who=who), label), **answers
    )


async def test_loot_goes_from_the_gm_through_the_stash_to_a_friend_by_taps(table):
    gm, mara, otis = table.gm, table.mara, table.otis
    found = await gm.do("item give", who="party", name="Torch x5", notes="Smoky")
    assert "The stash gets Torch ×5" in found and not found.private
    await mara.tap(await mara.tap(found, "Take…"), "Take all")
    await mara.fill(await mara.tap(await item(mara, "Torch"), "Give…"), to="Otis", count="2")
    assert "Otis uses Torch" in await otis.tap(await item(otis, "Torch"), "Use one up")
    assert await holds(otis) == ["Torch · Smoky"] and await holds(gm) == ["Nothing yet."]
    assert (await otis.do("sheet", who="Mara")).field("Belongings") == ["Torch ×3"]
    assert (await item(otis, "Torch", "Mara")).labels == ["Belongings"]


async def test_dropping_takes_as_many_as_are_asked(table):
    await table.gm.do("item give", who="Mara", name="Torch x5")
    await table.mara.do("item drop", name="Torch", count=2)
    assert await holds(table.mara) == ["Torch ×3"]


async def test_no_item_is_written_in_a_private_scene_for_someone_outside_it(table):
    gm = table.gm.at(await table.thread("aside", table.mara))
    await gm.do("scene start", cast="Mara")
    (await gm.do("item give", who="Otis", name="Zorblat")).refused("isn't in a scene here")
    assert "Mara gets" in await gm.do("item give", who="Mara", name="Zorblat")


async def test_a_player_gives_only_what_there_is(table):
    mara = table.mara
    refused = await mara.do("item give", who="Otis", name="Crown")
    refused.refused("no item of Mara's")
    await mara.submit(await mara.tap(refused, "Add an item…"), name="Rope", count="2")
    (await mara.do("item give", who="Otis", name="rope", count=3)).refused("only Rope ×2")
    (await mara.do("item give", who="Otis", name="Rope", count=-1)).refused("from 1")
    (await table.otis.do("item drop", name="Rope", character="Mara")).refused("isn't yours")
    await mara.do("item give", who="party", name="Rope", count=2)
    assert "From the stash" in await table.otis.do("item give", who="Otis", name="Rope")
    assert await holds(table.gm, "party") == await holds(table.otis) == ["Rope"]
    (await table.newcomer("passer").do("item drop", name="Rope", character="party")).refused("Join")


@pytest.mark.concurrent
async def test_simultaneous_taps_double_nothing(table):
    await table.gm.do("item give", who="party", name="Crown")
    await table.gm.do("coin give", who="Mara", amount="10")
    people = table.mara, table.otis
    cards = [(await item(each, "Crown", "party")).card for each in people]
    taps = [
        lambda p=p, c=c: p.actor.click(c, label="Take") for p, c in zip(people, cards, strict=True)
    ]
    pay = [lambda: table.mara.actor.slash(table.channel, "coin give", who="Otis", amount="7")] * 2
    await table.together(*taps, *pay)
    held = [line for each in people for line in await holds(each)]
    assert sorted(held) == ["3 coin", "7 coin", "Crown"]


async def test_a_secret_item_is_its_holders_and_a_gms_note_is_the_gms(table):
    gm, mara, otis = table.gm, table.mara, table.otis
    third = table.newcomer("third")
    assert (await gm.do("item give", who="Mara", name="Zorblat", secret=True)).private
    await by_form(gm, "Mara", "Add an item…", name="Ring", notes="Gold", gm="Quagmire")
    assert await holds(mara) == ["Ring · Gold", "Zorblat (secret)"]
    assert "Zorblat" not in await everything(otis) + str(await holds(otis, "Mara"))
    assert "Zorblat" not in await mara.tap(await mara.do("sheet"), "Show the table")
    (await mara.do("item give", who="party", name="Zorblat")).refused("Everyone sees the stash")
    assert (await mara.do("item give", who="Otis", name="Zorblat")).private
    await mara.submit(await mara.tap(await item(mara, "Ring"), "Edit…"), notes="Brass")
    await mara.do("item give", who="Otis", name="Ring")
    assert await holds(otis) == ["Ring · Brass", "Zorblat (secret)"]
    assert "Quagmire" in await item(gm, "Ring", "Otis")
    assert "Quagmire" not in f"{await everything(otis)} {await item(otis, 'Ring')}"
    assert b"Zorblat" not in await file_of(third) and b"Zorblat" not in await file_of(mara)
    shown = await otis.submit(await otis.tap(await item(otis, "Zorblat"), "Edit…"), secret=False)
    assert "Otis has Zorblat" in shown and "Zorblat" in await holds(third, "Otis")


async def test_what_an_opponent_carries_is_secret_until_it_is_handed_over(table):
    gm = table.gm
    await gm.do("subsume npc", name="Ogre", powers="none")
    assert (await gm.do("item give", who="Ogre", name="Zorblat")).private
    assert (await gm.do("coin give", who="Ogre", amount="4321")).private
    await gm.do("coin give", who="Mara, Ogre", amount="5")
    await table.mara.do("coin give", who="Ogre", amount="2")
    outside = await everything(table.mara) + str(await holds(table.mara, "Ogre"))
    assert "Zorblat" not in outside and "4,32" not in outside and ":432" not in outside
    assert not (await gm.do("item give", who="party", name="Zorblat", character="Ogre")).private
    await gm.do("encounter start", opponents="Ogre x2", kind="physical")
    (await gm.do("item give", who="Ogre 1", name="Key")).refused("goes after this fight")


async def test_coin_takes_the_tables_denominations_and_makes_change(table):
    gm, mara = table.gm, table.mara
    await gm.do("coin give", who="Mara", amount="2")
    assert "gp 100, sp 10" in await gm.do("coin give", who="everyone", amount="1 gp, 25sp")
    assert await holds(mara) == ["3 gp 25 sp"]
    assert "Mara has 3 gp 24 sp 7 cp" in await mara.do("coin spend", amount="3 cp")
    await mara.do("coin spend", amount="5 gold")
    assert await holds(mara) == ["4 sp 7 cp"]
    (await mara.do("coin spend", amount="1")).refused("less than 1 gp")
    (await mara.do("coin give", who="Mara", amount="1")).refused("own purse")
    for typed in ("1.5 gp", "-3", "3 5", "1,5", "lots", "0"):
        assert (await gm.do("coin give", who="Mara", amount=typed)).is_refusal, typed
    (await gm.do("coin give", who="Mara", amount="3 marks")).refused("no coin called")
    (await by_form(gm, "party", "Denominations…", coins="mark 12, penny 1")).refused("still holds")


async def test_a_split_is_even_and_leaves_the_rest_in_the_stash(table):
    await by_form(table.gm, "party", "Denominations…", coins="crown = 12\npenny")
    found = await table.gm.do("coin give", who="party", amount="3 crowns 1 penny")
    await table.mara.submit(await table.mara.tap(found, "Split…"))
    assert await holds(table.mara) == await holds(table.otis) == ["1 crown 6 penny"]
    assert await holds(table.gm) == ["1 penny"]
    (await by_form(table.otis, "party", "Split coin…")).refused("won't split 2 ways")


@pytest.mark.parametrize(("game", "pool"), [("dungeonworld", "Coin"), ("blades", "Own coin")])
async def test_a_rulesets_own_coin_and_gear_are_the_ones_that_are_used(world, game, pool):
    gm, mara, otis = world.gm, world.mara, world.otis
    await gm.do("table start", game=game)
    for person, name in ((mara, "Mara"), (otis, "Otis")):
        await person.do("character create", name=name)
    await gm.do("coin give", who="Mara", amount="9")
    await gm.do("tokens give", who="Mara", amount=1, pool=pool)
    await mara.do("coin give", who="Otis", amount="4")
    await gm.do("item give", who="Mara", name="Arrow", count=5, notes="Barbed")
    await mara.do("item give", who="Otis", name="Arrow", count=2)
    sheet = await mara.do("sheet")
    assert (
        f"{pool} 6" in sheet and sheet.field("Gear") == ["Arrow ×3"] and "Belongings" not in sheet
    )
    assert await holds(otis) == ["4 coin", "Arrow ×2 · Barbed"]
    assert (await world.state()).characters[1].sheet.tokens[pool] == 4
    (await gm.do("coin give", who="Mara", amount="3 gp")).refused("Choose coin")
    await forget(mara)
    assert await holds(gm) == [f"{8 if game == 'blades' else 6} coin", "Arrow ×3 · Barbed"]


async def test_each_list_has_its_limit(table, monkeypatch):
    monkeypatch.setattr("bot.features.belongings.stacks.HOLDER_LIMIT", 2)
    for name in ("Axe", "Bow"):
        await table.gm.do("item give", who="Mara", name=name, count=9999)
    (await table.gm.do("item give", who="everyone", name="Cup")).refused("up to 2 kinds")
    (await table.gm.do("item give", who="Mara", name="Axe")).refused("9,999")
    (await table.gm.do("coin give", who="Mara", amount="10,000,000")).refused("9,999,999")
    assert await holds(table.otis) == ["Nothing yet."]


async def curse(gm, name, who):
    await gm.do("item give", who=who, name=name)
    await gm.submit(await gm.tap(await item(gm, name, who), "Edit…"), gm="Cursed")


async def test_a_players_undo_does_not_show_which_item_is_cursed(table):
    await curse(table.gm, "Ring", "Mara")
    await table.mara.do("item give", who="Otis", name="Ring")
    assert "Undone" in await table.mara.confirm("undo")
    assert "Cursed" in await item(table.gm, "Ring", "Mara")


async def test_one_curse_does_not_seem_to_be_on_a_whole_stack(table):
    await curse(table.gm, "Potion", "Mara")
    await table.gm.do("item give", who="Mara", name="Potion x2")
    assert "Cursed (1 of them)" in await item(table.gm, "Potion", "Mara")


async def test_rewording_a_rulesets_gear_keeps_its_curse(world):
    await world.gm.do("table start", game="dungeonworld")
    await run(world.mara, dungeonworld.player("Mara"))
    await curse(world.gm, "Ring", "Mara")
    form = await world.mara.choose(await world.mara.do("sheet"), "task", "Edit Gear")
    (box,) = (each["component"] for each in form.result.modal["components"])
    await world.mara.submit(form, **{box["custom_id"]: box["value"].replace("Ring", "Old Ring")})
    assert "Cursed" in await item(world.gm, "Old Ring", "Mara")


async def test_a_gm_says_whose_coin_is_spent(table):
    await table.gm.do("subsume npc", name="Ogre", powers="none")
    await table.gm.do("coin give", who="Ogre", amount="9")
    (await table.gm.do("coin spend", amount="5")).refused("Say whose")


async def test_an_undo_in_a_private_thread_of_an_open_move_is_told_to_the_table(table):
    await table.gm.do("coin give", who="Otis", amount="5")
    await table.gm.at(await table.thread("Aside", table.mara)).confirm("undo")
    assert "Undone" in table.otis.sees()


async def test_a_note_on_some_of_a_stack_claims_no_count_once_it_is_divided(table):
    for note in ("healing", "poison"):
        await table.gm.do("item give", who="Mara", name="Potion", notes=note)
    assert await holds(table.mara) == ["Potion ×2 · healing (1 of them) poison (1 of them)"]
    await table.mara.do("item give", who="Otis", name="Potion")
    in_doubt = ["Potion · healing (perhaps) poison (perhaps)"]
    assert await holds(table.mara) == await holds(table.otis) == in_doubt


async def test_everyone_takes_no_spare_in_place_of_a_character_who_is_elsewhere(table):
    await table.fall(table.otis, "Spare")
    await table.otis.do("character switch", character="Otis")
    await table.gm.at(await table.thread("aside", table.otis)).do("scene start", cast="Otis")
    given = await table.gm.do("coin give", who="everyone", amount="2")
    assert "Mara gets" in given and await holds(table.gm, "Spare") == ["Nothing yet."]


async def test_a_private_item_does_not_vanish_into_the_stash_unsaid(table):
    thread = await table.thread("aside", table.mara)
    await table.gm.at(thread).do("scene start", cast="Mara")
    await table.gm.at(thread).do("item give", who="Mara", name="Drive x2")
    stashed = await table.mara.at(thread).do("item give", who="party", name="Drive")
    assert "only from here, until /scene reveal" in stashed
    (await table.mara.do("item give", who="party", name="Drive")).refused("untick Secret")
    await table.mara.submit(
        await table.mara.tap(await item(table.mara, "Drive"), "Edit…"), secret=False
    )
    await table.mara.do("item give", who="party", name="Drive")
    assert await holds(table.otis, "party") == ["Drive"]
