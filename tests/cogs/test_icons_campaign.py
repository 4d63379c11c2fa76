"""ICONS from one adventure to the next, by taps."""

import pytest

from bot.rules import access
from tests.world import HOUR, Seen


@pytest.fixture
async def first_card(world):
    return await world.gm.do("table start", game="icons")


async def take(player, first_card, name):
    return await player.choose(await player.tap(first_card, "Play a ready character"), "who", name)


async def sheet(person, name):
    """By the button on the card with which that character joined."""
    joined = next(m for m in person.sees().messages if f"{name} joins" in Seen([m]))
    return await person.tap(Seen([joined]), "Sheet")


async def do(player, task, **answers):
    active = access.active(await player.world.state(), player.id)
    return await player.task(await sheet(player, active.name), task, **answers)


async def hero(world, name):
    return next(each for each in (await world.state()).characters if each.name == name)


async def gm_screen(world, first_card):
    return await world.gm.tap(first_card, first_card.labels[2])


async def fight(world, first_card, opponent, first):
    picked = await world.gm.choose(await gm_screen(world, first_card), "opponents", opponent)
    await world.gm.start_encounter(picked, first=first)


async def end_fight(world, first_card):
    await world.gm.end_encounter(await gm_screen(world, first_card))
    assert (await world.state()).encounter is None


async def goons_attack(world, first_card, count):
    gm = world.gm
    more = await gm.tap(await gm_screen(world, first_card), "More…")
    await gm.choose(await gm.tap(more, "Stock opponents…"), "who", "Hired Muscle")
    await gm.start_encounter(await gm_screen(world, first_card), first="opponents")
    more = await gm.tap(await gm_screen(world, first_card), "More…")
    goon = await gm.choose(more, "who", "Hired Muscle")
    await gm.choose(goon, "copies", f"Hired Muscle ×{count}")
    panel = await gm.tap(world.board(), "Take turn")
    return await gm.tap(await gm.choose(panel, "target", "Kilowatt"), f"All {count} act")


async def test_three_linked_adventures(world, first_card):
    gm, mara, otis, dice = world.gm, world.mara, world.otis, world.dice

    async def screen():
        return await gm_screen(world, first_card)

    await take(mara, first_card, "Kilowatt")
    own = await otis.tap(await otis.tap(first_card, "Play a ready character"), "Make my own")
    bought = await otis.submit(
        own, name="Anvil", abilities="Prowess 6, Strength 8", powers="Leaping 6", bought=True
    )
    spent = await otis.fill(await otis.tap(bought, "Spend points…"), **{"raise": "Willpower"}, by=3)
    assert "Willpower 3 → 6" in spent and "Points 13 → 10" in spent
    await do(mara, "Describe the team", name="Night Shift", qualities="We clock in")
    assert "Quality: We clock in" in await sheet(otis, "Anvil")

    # A mob: one card for its attacks, one for the defence.
    attack = await goons_attack(world, first_card, 3)
    assert attack.labels.count("Defend") == 1
    dice.will_roll(*[3] * 6)
    await mara.tap(await mara.tap(attack, "Defend"), "Roll all 3")
    assert (await hero(world, "Kilowatt")).played
    dice.will_roll(3, 3)
    await mara.tap(await mara.tap(world.board(), "Take turn"), "Roll")
    await end_fight(world, first_card)
    granted = await gm.task(await screen(), "Grant advancement", points=2)
    form = await mara.tap(granted, "Spend points…")
    assert "Flight 5 → 7" in await mara.fill(form, **{"raise": "Flight"}, by=2)

    # A villain drains Anvil, who dies for want of aid.
    await gm.task(await screen(), "Start a new issue")
    await gm.choose(
        await gm.tap(await gm.tap(await screen(), "More…"), "Stock opponents…"), "who", "Pale"
    )
    await gm.task(await sheet(gm, "Anvil"), "Put on a condition", name="dying")
    assert "Anvil dies" in await gm.task(await screen(), "Let pages pass", count="10")
    await do(otis, "Retire")

    # His player takes up another hero, who is in the team and in the next fight.
    await gm.task(await screen(), "Rest for a new chapter", days="30")
    assert "Night Shift" in await take(otis, first_card, "Nightjar")
    await gm.task(await screen(), "Start a new issue", leader="Nightjar")
    await fight(world, first_card, "Wreckball", "players")
    dice.will_roll(3, 3)
    assert "Complete hold" in await otis.tap(await otis.tap(world.board(), "Take turn"), "Roll")
    table = await world.state()
    assert table.team == 1 and (await hero(world, "Kilowatt")).sheet.powers[1].level == 7
    await end_fight(world, first_card)


async def test_a_mob_s_attacks_are_rolled_together_at_their_deadline(world, first_card):
    await take(world.mara, first_card, "Kilowatt")
    await goons_attack(world, first_card, 6)
    await world.wait(23 * HOUR)
    world.dice.will_roll(*[3] * 12)
    rolled = await world.wait(2 * HOUR)
    assert not (await world.state()).threats
    assert rolled.text.count("Rolled at its deadline") == 1


async def test_a_stunt_from_the_turn_card_is_used_there_and_then(world, first_card):
    mara = world.mara
    await take(mara, first_card, "Kilowatt")
    await fight(world, first_card, "Wreckball", "players")
    panel = await mara.tap(world.board(), "Take turn")
    paid = await mara.task(await mara.tap(panel, "Do…"), "Stunt", power="Flight", detail="Blinding")
    world.dice.will_roll(3, 3)
    assert "Blinded" in await mara.tap(await mara.tap(paid, "Act…"), "Roll")


async def test_a_stunted_ward_answers_the_attack_that_is_waiting(world, first_card):
    gm, mara = world.gm, world.mara
    await take(mara, first_card, "Kilowatt")
    await fight(world, first_card, "Wreckball", "players")
    await mara.tap(await mara.tap(world.board(), "Take turn"), "Done")
    panel = await gm.choose(await gm.tap(world.board(), "Take turn"), "deed", "Bashing")
    assert "Defend: Kilowatt" in (await gm.tap(panel, "Roll")).labels
    paid = await do(mara, "Stunt", power="Flight", detail="Immunity (Bashing)")
    assert "has no effect" in paid
    table = await world.state()
    assert (table.threats, table.encounter.round) == ([], 2)


async def test_a_host_taken_by_a_stunt_can_be_left(world, first_card):
    mara = world.mara
    await take(mara, first_card, "Kilowatt")
    await fight(world, first_card, "Hired Muscle", "players")
    paid = await do(mara, "Stunt", power="Flight", detail="Possession")
    world.dice.will_roll(3, 3)
    assert "Possessed" in await mara.tap(await mara.tap(paid, "Act…"), "Roll")
    panel = await mara.tap(await mara.do("sheet"), "Act…")
    leaving = await mara.choose(panel, "deed", "Possession: release")
    assert "Possessed ends" in await mara.tap(leaving, "Use it")


async def test_a_played_hero_grows_only_by_the_gm_s_tap(world, first_card):
    mara = world.mara
    await take(mara, first_card, "Kilowatt")
    world.dice.will_roll(3, 3)
    await mara.do("icons test", ability="Strength", difficulty=3)
    form = await mara.tap(await mara.do("sheet"), "Edit")
    asked = await mara.submit(form, abilities="Strength 9")
    assert "Strength 3 → 9" in asked
    assert (await hero(world, "Kilowatt")).sheet.abilities["strength"] == 3
    assert "Grant: Kilowatt" in asked.labels
    (await mara.tap(asked, "Grant: Kilowatt")).refused("GM")
    await world.gm.tap(asked, "Grant: Kilowatt")
    assert (await hero(world, "Kilowatt")).sheet.abilities["strength"] == 9


async def test_points_buy_no_more_than_they_are_worth(world, first_card):
    mara = world.mara
    own = await mara.tap(await mara.tap(first_card, "Play a ready character"), "Make my own")
    dear = await mara.submit(own, name="Greed", powers="Teleportation 10, Flight 10", bought=True)
    dear.refused("That costs 48 points, of 45")
    own = await mara.tap(await mara.tap(first_card, "Play a ready character"), "Make my own")
    await mara.submit(own, name="Thrift", powers="Teleportation 10, Flight 5", bought=True)
    (await do(mara, "Spend points", powers="Aura 3")).refused("costs 3 points")
    assert "Stealth specialty 0 → 1" in await do(mara, "Spend points", specialties="stealth")
    assert "a tank" in await do(mara, "What a level means")
