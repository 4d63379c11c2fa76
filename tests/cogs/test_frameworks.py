import pytest

from bot.rules.cards import tag


@pytest.fixture
async def heist(world):
    started = await world.gm.do("table start", game="frameworks")
    form = await world.mara.tap(started, "Join")
    await world.mara.submit(form, name="Mara", abilities="Sneak 3\nCharm 2", masteries="Lockpick")
    await world.otis.do("frameworks create", name="Otis", abilities="Endure 3", rank=1)
    await world.gm.do("frameworks create", name="Guard", abilities="Sense 3, Bully 2", npc=True)
    return world


async def test_a_scene(heist):
    gm, mara, otis, mark = heist.gm, heist.mara, heist.otis, heist.mark
    await gm.do("encounter start", opponents="Guard")
    await gm.do("encounter edit", order="Mara, Guard")
    card = await mara.tap(heist.board(), "Take turn")
    assert card.private and card.lines == [
        "Check: 3 dice · 88% chance",
        "+3 dice: Sneak 3 Expert",
        "Save: 2 dice · 75% chance",
        "+2 dice: Sneak 3 Expert, halved",
    ]
    card = await mara.choose(card, "ability", "Sneak (Hide)")
    card = await mara.choose(card, "masteries", "Climb", "Lockpick")
    card = await mara.choose(card, "situation", "Advantage +1")
    await heist.restart()
    heist.dice.will_roll(5, 2, 2, 1)
    rolled = await mara.tap(card, "Check, keep turn")
    assert "✅ Good · 5 · all paid" in rolled and "Mara · Sneak (Hide) Check" in rolled
    assert "-1 Penalty: Climb Locked" in rolled and "Lockpick is Unlocked" in rolled

    (await mara.tap(rolled, "Oppose")).refused("you play no other")
    card = await gm.choose(await gm.tap(rolled, "Oppose"), "ability", "Sense (Notice)")
    assert card.labels == ["Save"] and "56% chance" in card
    heist.dice.will_roll(5, 3)
    answer = await gm.tap(card, "Save")
    assert "Wins · best 5" in answer and "The defender takes a tie." in answer
    (await gm.tap(rolled, "Oppose")).refused("already opposed")
    await mara.tap(rolled, "Done")

    heist.dice.will_roll(6, 1)
    blow = await gm.do("frameworks check", ability="Bully", character="Guard")
    heist.dice.will_roll(3, 3)
    assert "Loses" in await otis.do("frameworks save", ability="Endure", against="Guard")
    assert "Removed from" in await gm.do("harm", who="Otis", amount=3, track="Wounds")
    await gm.tap(blow, "Done")
    assert "round 2" in heist.board() and heist.pinged(mark) == [mara.id, gm.id, mara.id]


async def test_growing_a_character(heist):
    gm, mara = heist.gm, heist.mara
    (await mara.do("frameworks improve", ability="Sneak")).refused("over 3")
    assert "Rank 2 → 3" in await gm.do("frameworks rank", who="Mara", rank=3)
    assert "Sneak 3 → 4" in await mara.do("frameworks improve", ability="Sneak")
    assert "Build Points 10 → 9" in await mara.do("frameworks unlock", masteries="Ride (Horse)")
    await mara.do("frameworks modifier", name="Cloak", use="Hide", amount=1)
    sheet = await mara.do("sheet")
    assert {"Sneak 4 Master · Save 2", "Cloak: Sneak (Hide), +1 die"} <= set(sheet.lines)
    card = await mara.choose(await mara.tap(sheet, "Roll…"), "ability", "Sneak (Hide)")
    assert "Check: 5 dice" in card
    assert (await mara.choose(card, "ability", "Charm")).title == "Mara: Charm"
    assert await heist.tokens() == {"Mara": 9, "Otis": 3, "Guard": 7}
    assert "Maximum 24" in await mara.do("odds", dice="(@sneak)d6")


async def test_a_gm_with_several_characters_picks_who_opposes(heist):
    await heist.gm.do("frameworks create", name="Hound", abilities="Sense 2", hidden=True)
    heist.dice.will_roll(4)
    rolled = await heist.otis.do("frameworks check", ability="Hide")
    card = await heist.gm.choose(await heist.gm.tap(rolled, "Oppose"), "who", "Hound")
    heist.dice.will_roll(6)
    assert "Hound · Sense Save" in await heist.gm.tap(card, "Save")
    assert "Hound" not in heist.mara.sees()


async def test_names_are_suggested(heist):
    ask = heist.mara.suggestions
    assert await ask("frameworks check", "ability", "pil") == ["Sneak (Pilfer)"]
    assert await ask("frameworks save", "masteries", "Climb, fire", ability="x") == [
        "Climb, Firearms"
    ]
    assert await ask("frameworks create", "abilities", "Sneak 3, ch") == [
        "Sneak 3, Charm 2",
        "Sneak 3, Charm 3",
    ]
    assert await ask("frameworks create", "abilities", "Sneak 4") == ["Sneak 4"]
    assert "Bully" not in await ask("frameworks improve", "ability", character="Guard")
    assert "Bully" in await heist.gm.suggestions("frameworks improve", "ability")


async def test_house_rules_are_marked(heist):
    settings = await heist.mara.do("table settings")
    assert "penalties: pairs · house rule" in settings and "any 4 or more is Good" in settings
    assert "House rules" in await heist.mara.do("help", topic="frameworks")


async def test_an_aimed_check_calls_its_target_and_a_lost_save_leads_to_harm(heist):
    gm, mara, otis, dice = heist.gm, heist.mara, heist.otis, heist.dice
    await gm.do("encounter start", opponents="Guard")
    card = await mara.choose(await mara.tap(heist.board(), "Take turn"), "target", "Guard")
    mark = heist.mark
    dice.will_roll(6, 2, 1)
    assert "Check on Guard" in await mara.tap(card, "Check, keep turn") and heist.pinged(mark) == [
        gm.id
    ]
    dice.will_roll(3, 1)
    lost = await gm.do("frameworks save", ability="Sense", against="Mara")
    assert "Wounds 0 → 1" in await gm.choose(await gm.tap(lost, "Harm Guard…"), tag("Wounds"), "1 ")
    (await otis.do("frameworks check", ability="Endure", target="Otis")).refused("another")
    dice.will_roll(1, 2, 3)
    assert "Oppose a Check on Mara" in await otis.do(
        "frameworks check", ability="Endure", target="Mara"
    )


async def test_a_slip_of_the_thumb_spends_no_build_point(heist):
    (await heist.mara.do("frameworks improve", ability="Snek")).refused("Did you mean Sneak?")
    assert "Snek 1 → 2" in await heist.mara.do("frameworks improve", ability="“Snek”", rating=2)


async def test_heal_means_the_only_track_that_is_marked(heist):
    await heist.gm.do("harm", who="Mara", amount=2, track="Stress")
    assert "Stress 2 → 1" in await heist.gm.do("heal", who="Mara", amount=1)
    await heist.gm.do("harm", who="Mara", amount=1)
    assert "Wounds 1 → 0" in await heist.gm.do("heal", who="Mara", amount=1)


async def test_one_oppose_button_answers_several_checks_in_turn(heist):
    gm, mara, dice = heist.gm, heist.mara, heist.dice
    await gm.do("encounter start", opponents="Guard x2")
    await gm.do("encounter skip", who="Mara")
    await gm.do("encounter skip", who="Otis")
    card = await gm.choose(await gm.tap(heist.board(), "Take turn"), "target", "Mara")
    dice.will_roll(6, 1, 2, 3, 1, 2)
    blows = await gm.tap(card, "All 2 act")
    assert blows.labels[:3] == ["Oppose", "Orders…", "Board"]
    (await heist.otis.tap(blows, "Oppose")).refused("Nothing here is waiting")
    dice.will_roll(4, 1, 4, 1)
    both = await mara.tap(blows, "Oppose")
    assert both.labels == ["Roll all 2", "Oppose"]
    first = await mara.tap(await mara.tap(both, "Oppose"), "Save")
    second = await mara.tap(await mara.tap(first, "Oppose"), "Save")
    assert "Loses" in first and "Wins" in second and "Oppose" not in second.labels


async def test_the_card_has_other_masteries_and_cracks_penalty(heist):
    otis = heist.otis
    card = await otis.tap(await otis.do("sheet"), "Roll…")
    card = await otis.choose(card, "ability", "Sneak (Crack)")
    assert "-1 Penalty: Lockpick Locked" in card
    card = await otis.choose(card, "masteries", "Other…")
    heist.dice.will_roll(5)
    rolled = await otis.tap(card, "Check")
    assert "2 unpaid" in rolled and "-1 Penalty: Another Mastery Locked" in rolled


async def test_rest_ends_exhaustion_whatever_the_roll(heist):
    await heist.gm.do("condition add", who="Mara", name="Exhausted")
    heist.dice.will_roll(1)
    rested = await heist.mara.task(await heist.mara.do("sheet"), "Rest", penalty=1)
    assert "Exhausted ends" in rested and not (await heist.state()).characters[0].conditions


async def test_build_points_pay_for_growth_and_the_gm_grants_the_rest(heist):
    gm, mara = heist.gm, heist.mara

    async def edit(abilities):
        return await mara.submit(await mara.do("character edit"), abilities=abilities)

    await gm.do("frameworks modifier", name="Limp", use="Hustle", amount=-1, character="Mara")
    heist.dice.will_roll(4)
    await mara.do("frameworks check", ability="Sense")
    before = (await heist.state()).characters[0].sheet
    for ask in (
        lambda: edit("Sneak 3"),
        lambda: edit("Sneak 3, Sense 2"),
        lambda: mara.do("frameworks modifier", name="Limp", remove=True),
    ):
        assert "asks to grow" in await ask()
        again = await ask()
        assert "still waiting" in again
        await mara.tap(again, "Withdraw that")
    asked = await mara.do("frameworks modifier", name="Cloak", use="Hide", amount=3)
    assert (await heist.state()).characters[0].sheet == before
    assert "Cloak on Sneak (Hide) 0 → 3" in await gm.tap(asked, "Grant: Mara")
    assert "Build Points 6 → 5" in await edit("Sneak 3, Charm 3")
    assert "Build Points 5 → 4" in await mara.do("frameworks improve", ability="Sense")
    assert "Build Points 4 → 3" in await mara.do("frameworks unlock", masteries="Climb")


async def test_support_is_on_the_do_menu_and_shows_on_the_allys_sheet(heist):
    given = await heist.otis.task(await heist.otis.do("sheet"), "Support an ally", ally="Mara")
    assert "Otis Supports Mara" in given and "Support +1" in await heist.mara.do("sheet")
