"""Snags that players met in campaigns on their phones."""

import pytest

from bot.rules.cards import tag
from tests.cogs.test_orders import prepare, react, ready
from tests.contract.outsiders import file_of
from tests.world import components, run


def options(seen, key):
    menu = next(each for each in components(seen.card) if each.custom_id.endswith(f"#{key}"))
    return [each.label for each in menu.options]


async def seated(world):
    table = await world.state()
    return sorted(table.character(seat.character).name for seat in table.encounter.seats)


async def fifth_edition(world):
    """Returns the GM's screen."""
    first = await world.gm.do("table start", game="dnd")
    await world.mara.do("character create", name="Mara", stats="Fighter 5")
    await world.restart(dice=lambda sides: (sides + 1) // 2)
    return await world.gm.tap(first, "GM…")


async def test_a_gm_starts_a_fight_with_a_mob_by_taps(world):
    gm = world.gm
    screen = await fifth_edition(world)
    assert "How many…" not in screen.labels
    screen = await gm.choose(screen, "opponents", "Wolf", "Ogre")
    screen = await gm.fill(await gm.tap(screen, "How many…"), **{tag("Wolf"): 3})
    assert screen.private and "Wolf ×3" in screen
    await gm.start_encounter(screen)
    assert await seated(world) == ["Mara", "Ogre", "Wolf 1", "Wolf 2", "Wolf 3"]


@pytest.mark.parametrize(("count", "rats"), [(1, ["Rat"]), (2, ["Rat 1", "Rat 2"])])
async def test_a_count_of_the_gms_own_character_can_be_changed(table, count, rats):
    gm = table.gm
    await gm.do("subsume npc", name="Rat", powers="Gnaw 3/2")
    screen = await gm.choose(await gm.do("subsume notes"), "opponents", "Rat")
    rat = (await table.state()).characters[-1]
    screen = await gm.fill(await gm.tap(screen, "How many…"), **{tag(str(rat.id)): 4})
    screen = await gm.fill(await gm.tap(screen, "How many…"), **{tag("Rat x4"): count})
    await gm.start_encounter(screen)
    assert await seated(table) == ["Mara", "Otis", *rats]


async def test_the_opponents_menu_leaves_the_bestiary_to_typing(world):
    screen = await fifth_edition(world)
    assert len(options(screen, "opponents")) == 8 and "type its name in /encounter start" in screen
    await run(world.gm, [("encounter start", {"opponents": "Aboleth"})])


@pytest.mark.parametrize("has_played", [False, True])
async def test_an_attack_with_a_given_weapon_offers_to_add_it(world, has_played):
    gm, mara = world.gm, world.mara
    await fifth_edition(world)
    if has_played:
        await mara.do("dnd check", what="Athletics", difficulty=10)
    await gm.do("item give", who="Mara", name="Longsword +1")
    await gm.do("character copy", who="Ogre")
    refused = await mara.do("dnd attack", using="Longsword +1", target="Ogre 1")
    refused.refused("isn't among Mara's weapons")
    added = await mara.tap(refused, "Add Longsword +1")
    if has_played:
        await gm.tap(added, "Grant: Mara")
    assert "Mara · Longsword +1" in await mara.do(
        "dnd attack", using="+1 longsword", target="Ogre 1"
    )


async def test_an_undo_says_which_result_no_longer_stands(table):
    await table.check(table.mara, 20, using="door")
    undone = await table.gm.confirm("undo")
    assert "Critical success · 21" in undone and "That result, #4, no longer stands." in undone


async def test_an_undone_attacks_card_is_marked(world):
    name = await ready(world, "fate", ("character create", {"name": "Thug", "npc": True}))
    attack = await world.gm.do("move", name="Attack", stat="Quick", target=name)
    await world.gm.confirm("undo")
    card = next(each for each in world.mara.sees().messages if each.id == attack.card.id)
    assert card.embeds[0].title.endswith("was undone")
    assert not card.components and not card.attachments


async def test_the_gm_is_offered_to_put_the_map_away_after_a_fight(table):
    gm = table.gm
    await gm.do("encounter start")
    assert "End map" not in (await gm.do("encounter end")).labels
    await run(gm, [("map start", {"zones": "Gate, Yard"}), ("encounter start", {})])
    ended = await gm.do("encounter end")
    assert ended.holding("End map").flags.ephemeral
    await gm.tap(await gm.tap(ended, "End map"), "Confirm")
    (await table.mara.do("map show")).refused("no map")


@pytest.mark.parametrize("where", ["main", "thread", "elsewhere"])
async def test_an_order_to_pass_answers_a_check_that_is_waiting(table, where):
    place = table.channel
    if where != "main":
        place = await table.thread("Cellar", table.mara, table.otis)
        await table.gm.at(place).do("scene start", cast="everyone")
    await react(table.gm, "Pass when")
    await table.mara.at(place).do("subsume check", why="climbs", ask=True)
    await table.wait(2)
    await react(table.otis if where == "elsewhere" else table.otis.at(place), "Pass when")
    table.dice.will_roll(15)
    assert "Success · 15" in await table.wait(2, place)


async def test_an_interludes_menu_has_only_its_choices(table):
    began = await table.gm.do("subsume interlude start")
    card = await table.mara.tap(began, "Choose…")
    listed = options(card, "task")
    assert {"Dampen a power", "Trade an advantage"} <= set(listed)
    assert not {"Retire", "Colour a power", "Items and coin", "Tend to someone"} & set(listed)
    assert (await table.mara.task(card, "No progression")).succeeded
    assert (await table.gm.tap(began, "Choose…")).is_refusal


async def test_a_request_for_an_advantage_has_no_count(table):
    await table.check(table.mara, 10)
    asked = await table.mara.confirm("subsume life gain", category="relationship", name="Verger")
    assert "Advantage: Verger" in asked and "→" not in asked


async def test_the_catch_up_keeps_gifts_and_a_new_chapter(table):
    gm = table.gm
    await table.mara.do("away")
    await gm.do("item give", who="Mara", name="Rope")
    await gm.do("item give", who="Mara", name="Ladder")
    await gm.confirm("undo")
    await gm.do("item give", who="Mara", name="Zorblat", secret=True)
    await gm.do("item give", who="Otis", name="Lamp")
    await gm.do("coin give", who="everyone", amount="30 gp")
    await gm.do("chapter start", title="The Deep")
    for _ in range(6):
        await table.check(table.otis, 15)
    back = await table.mara.do("away")
    assert back.field("For you") == ["Mara gets Rope", "Mara and Otis each get 30 gp"]
    assert back.field("A new chapter began") == ["The Deep"] and "Zorblat" not in back


@pytest.mark.parametrize(("amount", "is_asked"), [("30 gp", False), ("30 zorblats", True)])
async def test_only_a_coin_of_ones_own_naming_is_a_secret(table, amount, is_asked):
    gm = table.gm.at(await table.thread("Cellar", table.mara))
    await gm.do("scene start", cast="Mara")
    given = await gm.do("coin give", who="Mara", amount=amount)
    assert ("to the whole table" in given) == is_asked


async def test_someone_who_is_removed_doesnt_also_look_down(table):
    gm = table.gm
    await gm.do("subsume npc", name="Rat", powers="Gnaw 3/2")
    await run(gm, [("table settings", {"name": "gm sheets", "value": "vague"})])
    assert "Looks " in await gm.do("harm", who="Rat", amount=1, track="physical")
    fallen = await gm.do("harm", who="Rat", amount=9, track="physical")
    assert "Removed from the scene." in fallen and "Looks " not in fallen


async def test_a_turns_card_says_why_the_prepared_one_wasnt_played(world):
    await ready(world, "icons", ("encounter start", {"opponents": "Hired Muscle x2"}))
    await world.mara.do("turn done")
    await prepare(world.mara, target="Hired Muscle 1")
    await world.gm.do("harm", who="Hired Muscle 1", amount=30)
    cause = (await world.mara.do("orders")).field("Next turn")[0].partition("instead. ")[2]
    await world.gm.do("encounter skip")
    await world.wait(2)
    assert cause and f"wasn't played. {cause}" in await world.mara.tap(world.board(), "Take turn")


async def test_a_granted_import_is_warned_of_a_duplicate_power(table):
    file = "otis.json", await file_of(table.otis, "character export")
    await table.check(table.mara, 10)
    asked = await table.mara.confirm("character import", file=file, name="Twin")
    assert "Otis also has Tide" in await table.gm.tap(asked, "Grant: Twin")


async def test_a_catch_up_leaves_out_what_was_done_and_undone(table):
    await table.otis.do("away")
    await table.gm.do("item give", who="Otis", name="Crown")
    await table.gm.do("harm", who="Otis", amount=2, track="physical")
    await table.gm.confirm("undo")
    await table.gm.confirm("undo")
    back = await table.otis.do("away")
    assert "While you were away" in back
    assert not [each for each in ("Crown", "Undone", "Physical") if each in back]


async def test_a_mob_in_a_threads_scene_leaves_no_extra_foe(world):
    await ready(world, "moc")
    gm = world.gm.at(await world.thread("The yard"))
    await gm.do("scene start", cast=(await world.state()).characters[0].name)
    await gm.do("map start", zones="A, B")
    await gm.do("encounter start", opponents="Hired Muscle x2")
    assert world.board(gm.place).plain.count("Hired Muscle,") == 0
    await gm.do("encounter end")
    assert "Hired Muscle" not in await gm.do("encounter start", opponents="Slipknot Sal")


async def test_a_revealed_mob_is_one_to_players_though_its_original_is_hidden(world):
    await ready(world, "moc", ("moc create", {"name": "Ninja", "level": 3, "hidden": True}))
    await run(world.gm, [("encounter start", {}), ("encounter add", {"who": "Ninja x3"})])
    await world.gm.do("character edit", character="Ninja (all)", hidden=False)
    assert "Ninja ×3" in world.board()
    assert (await world.mara.do("sheet", who="Ninja (all)")).succeeded
