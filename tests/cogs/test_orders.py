"""Standing orders, at a Moment of Clarity table whose order is Mara, Otis, then the Ogre."""

import json

import pytest

from tests.contract.outsiders import everything, file_of
from tests.world import HOUR, run


@pytest.fixture
async def fight(world):
    await world.gm.do("table start", game="moc")
    for person, name in ((world.mara, "Mara"), (world.otis, "Otis")):
        await run(person, [("moc create", {"name": name, "level": 2, "skills": "Dodge 3"})])
    await run(world.gm, [("moc create", {"name": "Ogre", "level": 2, "npc": True})])
    await world.restart(dice=lambda _sides: 1)
    await world.gm.do("encounter start", opponents="Ogre")
    await world.gm.do("encounter edit", order="Mara, Otis, Ogre")
    await world.restart()
    return world


async def react(person, label):
    return await person.choose(await person.do("orders"), "react", label)


async def prepare(person, post="", button="Prepare next turn…", **picks):
    card = await person.tap(await person.do("orders"), button)
    for key, label in picks.items():
        card = await person.choose(card, key, label)
    form = await person.tap(card, "Prepare…")
    return await person.submit(form, post=post) if form.result.modal else form


async def attack(world, person, foe, *faces):
    world.dice.will_roll(*faces)
    return await person.do("moc roll", against=foe)


async def test_a_defence_is_rolled_with_the_best_on_the_attack_s_card_and_nobody_is_asked(fight):
    assert (await react(fight.otis, "Defend with my best")).private
    mark = fight.mark
    card = await attack(fight, fight.mara, "Otis", 9, 2)
    fight.dice.will_roll(4, 2, 1)
    told = await fight.wait(2)
    assert [each.id for each in told.messages] == [card.card.id] and fight.pinged(mark) == []
    assert told.title == "❌ Defence beaten · 4" and "defending with Dodge" in told
    assert "by standing order" in told and "Damage 0 → 5" in told
    line = json.loads(await file_of(fight.gm))["journal"][-1]
    assert (line["user"], line["dice"][0]["faces"]) == (str(fight.otis.id), [4, 2, 1])


async def test_an_order_given_from_the_ping_answers_what_is_waiting_and_the_ping_goes(fight):
    asked = await attack(fight, fight.mara, "Otis", 3, 2)
    orders = await fight.otis.choose(await fight.otis.tap(asked, "Orders…"), "react", "Defend")
    await fight.otis.choose(orders, "way", "With Base")
    fight.dice.will_roll(5, 1)
    assert "defending with Base" in await fight.wait(2)
    assert "Defend Otis" not in fight.otis.sees()


@pytest.mark.parametrize(("damage", "is_asked"), [(0, False), (100, True)])
async def test_someone_is_asked_only_if_it_could_put_them_out(fight, damage, is_asked):
    await react(fight.otis, "Ask me only")
    table = await fight.state()
    left = table.track_size(table.characters[1].sheet) - 2
    if damage:
        await fight.gm.do("harm", who="Otis", amount=left)
    mark = fight.mark
    await attack(fight, fight.mara, "Otis", 3, 2)
    fight.dice.will_roll(*([] if is_asked else [5, 2, 1]))
    await fight.wait(2)
    assert fight.pinged(mark) == [fight.otis.id] * is_asked
    assert bool((await fight.state()).attacks) == is_asked


async def test_only_a_gm_undoes_an_order_that_rolled_and_then_its_owner_is_asked(fight):
    await react(fight.otis, "Defend with my best")
    await attack(fight, fight.mara, "Otis", 9, 2)
    fight.dice.will_roll(4, 2, 1)
    await fight.wait(2)
    await prepare(fight.otis, aim="Attack Ogre")
    (await fight.otis.do("undo")).refused("rolled dice")
    mark = fight.mark
    await fight.gm.confirm("undo")
    await fight.wait(60)
    assert fight.pinged(mark) == [fight.otis.id] and (await fight.state()).attacks
    assert "Attack Ogre" in await fight.otis.do("orders")


async def test_a_prepared_turn_is_played_once_with_its_post_when_it_opens(fight):
    shown = await prepare(
        fight.otis, "I *lunge*.", aim="Attack Ogre", trait="Luck", extras="1 bead"
    )
    assert shown.private and "Attack Ogre" in shown and "1 Beads" in shown
    await fight.restart()
    mark = fight.mark
    await fight.mara.do("turn done")
    fight.dice.will_roll(7, 2, 1)
    played = await fight.wait(2)
    (post,) = fight.posts()
    assert post.content.startswith("I *lunge*.") and "by standing order" in post.content
    assert "Attack · 7" in played and "by standing order" in played.card.embeds[0].footer.text
    assert set(fight.pinged(mark)) == {fight.gm.id}
    await fight.gm.do("encounter skip")
    mark = fight.mark
    await fight.mara.do("turn done")
    await fight.wait(60)
    assert fight.pinged(mark) == [fight.otis.id]


@pytest.mark.parametrize("change", ["target", "cost"])
async def test_a_turn_whose_target_or_cost_has_changed_is_asked_and_keeps_its_post(fight, change):
    await run(fight.gm, [("moc create", {"name": "Imp", "level": 2, "npc": True})])
    await prepare(fight.otis, "Zorblat!", aim="Attack Imp", trait="Toughness", extras="1 token")
    if change == "target":
        await fight.gm.do("harm", who="Imp", amount=100)
    else:  # The last token also costs Fatigue.
        held = (await fight.state()).characters[1].sheet.held("body")
        await fight.gm.do("tokens give", who="Otis", amount=1 - held, pool="Body tokens")
    assert "you will be asked instead" in await fight.otis.do("orders")
    before, mark = (await fight.state()).characters, fight.mark
    await fight.mara.do("turn done")
    asked = await fight.wait(2)
    assert fight.pinged(mark) == [fight.otis.id] and (await fight.state()).characters == before
    assert "Zorblat" not in fight.mara.sees() and "wasn't sent" in await fight.otis.do("inbox")
    card = await fight.otis.tap(asked, "Take turn: Otis")
    assert "wasn't played" in card
    await fight.otis.tap(card, "Send its post")
    assert [each.content.splitlines()[0] for each in fight.posts()] == ["Zorblat!"]


async def test_a_prepared_turn_waits_for_a_defence_that_its_owner_wants_to_make(fight):
    await prepare(fight.otis, aim="Target 6")
    asked = await attack(fight, fight.mara, "Otis", 3, 2)
    await fight.mara.do("turn done")
    assert (await fight.wait(60)).messages == []
    fight.dice.will_roll(5, 1, 7, 1)
    await fight.otis.tap(await fight.otis.tap(asked, "Defend: Otis"), "Roll")
    assert "Success · 7" in await fight.wait(2)


async def test_orders_on_both_sides_play_one_round_and_stop(fight):
    await fight.mara.do("turn done")
    await prepare(fight.mara, aim="Attack Ogre")
    await prepare(fight.gm, button="Prepare Ogre…", aim="Attack Mara")
    for person in (fight.gm, fight.mara):
        await react(person, "Defend with my best")
    await fight.restart(dice=lambda _sides: 5)
    await fight.otis.do("turn done")
    await fight.wait(HOUR)
    assert fight.board().lines[0].startswith("Waiting on Otis") and "round 2" in fight.board()
    assert not (await fight.state()).attacks


async def test_silence_plays_what_was_left_for_it_and_still_counts_as_a_missed_turn(fight):
    await fight.gm.do("table settings", name="away after", value="1")
    await prepare(fight.mara, button="If I am silent…", aim="Target 6")
    assert "Success" not in await fight.wait(48 * HOUR - 60)
    fight.dice.will_roll(7, 1)
    played = await fight.wait(120)
    assert "Success · 7" in played and "by standing order" in played and "marked away" in played


async def test_orders_go_on_while_the_clocks_are_stopped(fight):
    await react(fight.otis, "Defend with my best")
    await fight.gm.do("table pause")
    await attack(fight, fight.mara, "Otis", 3, 2)
    fight.dice.will_roll(5, 2, 1)
    assert "Defended" in await fight.wait(2)


async def test_orders_are_their_author_s_to_see_export_and_forget(fight):
    await prepare(fight.otis, "Zorblat!", aim="Attack Ogre")
    seen = await everything(fight.mara)
    assert "Zorblat" not in seen and "orders changed" not in seen
    (await fight.gm.do("orders", character="Otis")).refused("isn't yours")
    assert b"Zorblat" in await file_of(fight.otis, "privacy export")
    await fight.otis.tap(await fight.otis.do("privacy forget"), "Forget me")
    assert "Zorblat" not in await fight.everything_stored()


async def test_a_file_brings_a_prepared_post_but_nothing_that_would_be_played(fight):
    await react(fight.otis, "Defend with my best")
    await prepare(fight.otis, "Zorblat!", aim="Attack Ogre")
    copy = fight.new_channel("copy")
    await fight.imported(await file_of(fight.gm), copy)
    orders = await fight.otis.do("orders", at=copy)
    assert "Ask me." in orders and "wasn't played" in orders and "Zorblat" in orders


async def test_a_borrower_s_orders_end_with_the_loan_and_a_kicked_player_s_with_the_kick(fight):
    await fight.otis.do("character lend", member=fight.mara)
    card = await fight.mara.do("orders", character="Otis")
    await fight.mara.choose(card, "react", "Defend with my best")
    await fight.otis.do("character lend")
    await attack(fight, fight.gm, "Otis", 3, 2)
    await fight.wait(60)
    assert (await fight.state()).attacks


async def test_an_open_check_waits_for_nobody_who_always_passes(table):
    for person in (table.gm, table.otis):
        await react(person, "Pass when")
    mark = table.mark
    card = await table.mara.do("subsume check", why="climbs", ask=True)
    assert table.pinged(mark) == []
    table.dice.will_roll(15)
    rolled = await table.wait(2)
    assert rolled.card.id == card.card.id and rolled.title == "✅ Success · 15"


async def ready(world, game, *steps):
    """Mara takes the first ready character, and every die shows its middle face."""
    first = await world.gm.do("table start", game=game)
    await world.mara.choose(await world.mara.tap(first, "Play a ready character"), "who", "")
    await world.restart(dice=lambda sides: (sides + 1) // 2)
    await run(world.gm, steps)
    return (await world.state()).characters[0].name


async def test_a_prepared_attack_is_not_made_on_someone_who_has_fallen_since(world):
    await ready(world, "icons", ("encounter start", {"opponents": "Hired Muscle x2"}))
    await world.mara.do("turn done")
    await prepare(world.mara, target="Hired Muscle 1")
    await world.gm.do("harm", who="Hired Muscle 1", amount=30)
    mark = world.mark
    await world.gm.do("encounter skip")
    assert "standing order" not in await world.wait(2) and world.pinged(mark) == [world.mara.id]


async def test_a_hit_that_is_left_to_absorb_is_told_to_someone_who_wasn_t_asked(world):
    name = await ready(world, "fate", ("character create", {"name": "Thug", "npc": True}))
    await react(world.mara, "Defend with my best")
    await world.gm.do("move", name="Attack", stat="Quick", target=name, modifier=5)
    mark = world.mark
    assert "can now Absorb a Hit" in await world.wait(2) and world.mara.id in world.pinged(mark)


async def test_a_prepared_check_that_is_held_doesn_t_ping_its_roller_for_the_turn(table):
    await run(table.gm, [("encounter start", {}), ("subsume hold", {})])
    await table.otis.do("turn done")
    await prepare(table.otis)
    mark = table.mark
    await table.mara.do("turn done")
    assert "Otis opens a check" in await table.wait(2) and table.otis.id not in table.pinged(mark)


async def test_copies_in_a_thread_s_scene_leave_their_original_out(world):
    name = await ready(world, "icons")
    gm = world.gm.at(await world.thread("Roof"))
    await gm.do("scene start", cast=name)
    began = await gm.do("encounter start", opponents="Hired Muscle x2")
    assert "Against Hired Muscle ×2" in began.lines


async def test_a_post_prepared_in_a_private_scene_outlasts_a_turn_prepared_elsewhere(table):
    thread = await table.thread("Cellar", table.mara, table.otis)
    gm, mara = table.gm.at(thread), table.mara.at(thread)
    await run(gm, [("scene start", {"cast": "everyone"}), ("encounter start", {})])
    await mara.do("turn done")
    await prepare(mara, "Zorblat!")
    await gm.do("scene end")
    await table.gm.do("encounter start")
    await table.mara.do("turn done")
    assert "Zorblat" not in await prepare(table.mara, "Onward.")
    assert "Zorblat!" in await mara.do("orders")


async def test_what_was_left_for_silence_is_played_though_the_prepared_turn_wasn_t(fight):
    await prepare(fight.otis, aim="Attack Mara")
    await prepare(fight.otis, button="If I am silent…", aim="Target 6")
    await fight.gm.do("harm", who="Mara", amount=100)
    assert "Otis is up" in await fight.wait(2)
    fight.dice.will_roll(7, 1)
    assert "Success · 7" in await fight.wait(48 * HOUR + 60)


async def test_a_prepared_post_isn_t_sent_for_someone_who_has_lost_the_channel(fight):
    await prepare(fight.otis, "Zorblat!", aim="Target 6")
    await fight.shut_out(fight.otis, fight.channel)
    await fight.mara.do("turn done")
    fight.dice.will_roll(7, 1)
    assert "Success · 7" in await fight.wait(2) and fight.posts() == []


async def test_a_card_that_discord_held_up_still_comes_before_its_answer(fight):
    await prepare(fight.otis, aim="Attack Ogre")
    await react(fight.gm, "Defend with my best")
    await fight.mara.do("turn done")
    fight.env.inject_error("POST", "/channels/*/messages", status=503, times=1)
    fight.dice.will_roll(8, 1, 3, 1)
    told = await fight.wait(120)
    assert told.title == "❌ Defence beaten · 3" and told.lines[0].startswith("Otis")


async def test_an_unplayed_post_fills_its_turns_form_and_is_then_no_longer_kept(fight):
    await run(fight.gm, [("moc create", {"name": "Imp", "level": 2, "npc": True})])
    await prepare(fight.otis, "Zorblat!", aim="Attack Imp")
    await fight.gm.do("harm", who="Imp", amount=100)
    await fight.mara.do("turn done")
    card = await fight.otis.tap(await fight.wait(2), "Take turn: Otis")
    form = await fight.otis.tap(card, "Post & roll…")
    assert form.result.modal["components"][0]["component"]["value"] == "Zorblat!"
    await fight.otis.do("say", text="Zorblat!")
    assert "wasn't sent" not in await fight.otis.do("inbox")


async def test_the_storytellers_tokens_cancel_no_prepared_check(table):
    gm = table.gm
    await gm.do("subsume npc", name="Rat", powers="Gnaw 3/2")
    await gm.do("encounter start", kind="physical", opponents="Rat")
    assert (await gm.do("subsume stance", npc="Rat", using="Gnaw")).succeeded
    await table.mara.do("turn done")
    await prepare(table.mara)
    await gm.do("tokens give", who="Storyteller", amount=2)
    assert "you will be asked instead" not in await table.mara.do("orders")
