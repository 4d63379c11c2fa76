"""Scenes in every game: two at once, private places, and undo across them."""

import json
import random

import pytest

from bot.core import fairness
from bot.core.storage import exports
from bot.rules import asks, scenes
from bot.rules.game import games
from tests.contract.outsiders import book_of, file_of
from tests.walks import DEPTH
from tests.world import HOUR, run

STEPS = 40 * DEPTH


@pytest.fixture
async def split(seated):
    """Otis fights in the table's channel, and Mara in a thread."""
    seated.cellar = await seated.thread("The cellar")
    await seated.gm.do("encounter start", name="Yard")
    gm = seated.gm.at(seated.cellar)
    offer = await gm.do("encounter start", name="Rats")
    assert offer.private and "Start a scene here?" in offer
    await seated.restart(scripted=False)
    assert "Rats begins" in await gm.tap(await gm.choose(offer, "cast", "Mara"), "Start")
    return seated


async def test_two_encounters_run_at_once_across_a_restart(split, sample):
    world, cellar, mara = split, split.cellar, split.mara.at(split.cellar)
    assert "Rats" in world.board(cellar) and "Otis" not in world.board(cellar)
    assert "Yard" in world.board() and "The cellar · Mara" in world.board()
    await world.restart(scripted=False)
    (await world.mara.do("turn take")).refused("another scene")
    astray = await world.mara.do(sample.ACTION[0], **sample.ACTION[1])
    assert "Out of turn" in astray or (astray.is_refusal and " scene" in astray)
    if "Otis" in sample.ACTION[1].values():
        (await mara.do(sample.ACTION[0], **sample.ACTION[1])).refused("isn't in Mara's scene")
    else:
        await run(mara, [sample.ACTION])
    if (await world.state(cellar)).encounter.round == 1:
        await mara.do("turn done")
    here, there = await world.state(), await world.state(cellar)
    assert (here.encounter.round, there.encounter.round) == (1, 2)

    await world.restart(scripted=False)
    since = world.last_id
    await world.wait(25 * HOUR)
    assert world.otis.id in world.pinged_in(world.channel, since)
    assert world.mara.id not in world.pinged_in(world.channel, since)
    assert world.mara.id in world.pinged_in(cellar, since)
    inbox = await world.mara.do("inbox")
    assert "The cellar" in inbox and f"/{cellar.id}/{world.board(cellar).card.id}" in inbox

    assert "Back in the main scene: Mara" in await world.gm.at(cellar).do("scene end")
    assert (await world.state()).encounter.name == "Yard"
    assert "joins Yard" in await world.mara.do("encounter add", who="Mara")


async def test_a_change_in_one_scene_moves_the_order_in_another(split, sample):
    world, gm = split, split.gm
    await run(gm.at(world.cellar), sample.player("Kit"))
    await gm.do("encounter add", who="Kit", at=world.cellar)
    await gm.do("encounter skip", who="Kit", at=world.cellar)
    since = world.last_id
    await world.mara.do("away")
    assert (await world.state(world.cellar)).encounter.round == 2
    assert world.pinged_in(world.cellar, since) == [gm.id]
    assert gm.id not in world.pinged_in(world.channel, since)
    assert " 2" in world.board(world.cellar).title


@pytest.mark.parametrize("own_scene", [False, True])
async def test_words_from_a_private_thread_reach_nothing_that_an_outsider_can_get(
    seated, key, sample, own_scene
):
    world, otis = seated, seated.otis
    await otis.do("away")
    await world.gm.do("status")
    thread = await world.thread("Zorblat lair", world.mara)
    mara, gm = world.mara.at(thread), world.gm.at(thread)
    await run(world.gm, sample.npc("Ogre", "Club"))
    if own_scene:
        asked = await gm.do("encounter start", name="Zorblat duel")
        assert asked.private and "only those that you pick" in asked
        await gm.tap(await gm.choose(asked, "cast", "Mara"), "Start")
        await gm.do("scene cast", who="Ogre")
    await mara.do("say", text="Zorblat whispers [[1d6]]")
    rolled = await mara.do("roll", dice="1d20 zorblat", why="Zorblat")
    await mara.do("roll", dice="1d20", why="Zorblat", secret="gm")
    at_the_ogre = {key: "Ogre" for key, value in sample.ROLL[1].items() if value == "Otis"}
    await run(mara, [(sample.ROLL[0], sample.ROLL[1] | at_the_ogre | {"why": "Zorblat"})])
    for who, *step in sample.private("Zorblat"):
        before = (await world.state()).model_dump_json()
        await run(getattr(world, who).at(thread), [step])
    assert (await world.state()).model_dump_json() != before, "the sample must leave something"
    await gm.do("harm", who="Mara", amount=1, track=sample.TRACK)
    await gm.do("status")
    assert mara.sees().text.count("can be read only here") == 1
    await world.restart(scripted=False)

    found = [await otis.do("away")]
    for command in ("log", "status", "inbox", "undo", "scene list", "help", "fair show"):
        found.append(await otis.do(command))
    page = await otis.do("log", who="Mara")
    while "Older" in page.labels:
        found.append(page)
        page = await otis.tap(page, "Older")
    found += [page, await otis.do("sheet", who="Mara"), await otis.every_suggestion("Mara")]
    last = len(json.loads(await file_of(world.gm, "table export"))["journal"])
    found += [await otis.do("say", post=number) for number in range(last - 11, last + 1)]
    assert all(each.is_refusal for each in found[-12:])
    await world.wait(30 * HOUR)
    await world.gm.confirm("fair reveal")
    export = await file_of(otis, "table export")
    found += [export, await file_of(otis, "privacy export"), otis.sees()]
    found += [await book_of(otis, format=each) for each in ("html", "markdown")]
    found.append(await book_of(gm))  # The players' copy, though a GM asks from inside the thread.
    assert "zorblat" not in str(found).lower()
    assert otis.id not in world.pinged_in(thread)
    assert not fairness.verify(exports.read_table(export)).faults
    copy = world.new_channel("copy")
    assert "is imported" in await otis.confirm("table import", file=("x.json", export), at=copy)
    assert "Zorblat" not in await book_of(world.mara)

    assert b"Zorblat whispers" in await file_of(mara, "table transcript")
    assert b"Zorblat whispers" in await file_of(world.gm, "table transcript", copy="gm")
    assert "Zorblat" in await mara.tap(rolled, "Roll again")
    await gm.confirm("scene reveal")
    assert "Revealed" in otis.sees()
    assert b"Zorblat whispers" in await file_of(otis, "table transcript")


async def test_a_turn_ended_in_a_private_thread_pings_where_the_encounter_began(seated):
    world = seated
    await world.gm.do("encounter start")
    await world.gm.do("encounter skip", who="Otis")
    thread, since = await world.thread("aside", world.mara), world.last_id
    await world.mara.do("turn done", at=thread)
    assert world.pinged_in(thread) == [] and world.pinged_in(world.channel, since)
    assert world.board().card.id > since and " 2" in world.board().title
    since = world.last_id
    await world.wait(25 * HOUR)
    assert world.pinged_in(thread) == [] and world.pinged_in(world.channel, since)


async def test_a_reaction_waits_in_the_scene_that_asked_it(seated, sample):
    if not sample.REACTION:
        pytest.skip("this game has no reaction")
    world, thread = seated, await seated.thread("The roof")
    await world.gm.do("status")
    await world.gm.do("scene start", cast="everyone", at=thread)
    for who, *step in sample.REACTION:
        await run(getattr(world, who).at(thread), [step])
    await world.gm.do("harm", who="Mara", amount=1, track=sample.TRACK)
    assert "⏳" in world.board(thread) and "⏳" not in world.board()
    assert world.pinged_in(world.channel) == []
    assert (await world.otis.do("inbox")).text.count("[open]") == 1
    seen = world.board(thread)
    for label in sample.ANSWER:
        seen = await world.otis.tap(seen, label)
    assert "% chance" in seen and "⏳" not in world.board(thread)


async def test_scenes_go_through_an_export_and_sleep_until_they_have_a_place(split):
    world, other = split, split.new_channel("copy")
    await world.imported(await file_of(world.gm, "table export"), other)
    await world.gm.do("table close")
    assert (await world.wait(25 * HOUR, at=world.cellar)).messages == []
    new = await world.thread("The new cellar", parent=other)
    gm = world.gm.at(new)
    listed = await gm.do("scene list")
    assert "Asleep" in listed
    await gm.choose(listed, "scene", "The cellar")
    assert "Rats" in world.board(new) and "Mara" in world.board(new)
    await world.wait(2 * HOUR)
    assert world.mara.id in world.pinged_in(new)


@pytest.mark.walk
async def test_random_moves_and_undos_across_scenes_leave_a_valid_table(seated, key, sample):
    world, rng = seated, random.Random(key)
    await world.restart(dice=lambda sides: rng.randint(1, sides))
    await run(world.gm, sample.npc("Ogre", "Club"))
    people = {"gm": world.gm, "mara": world.mara, "otis": world.otis}
    places = [world.channel, await world.thread("A"), await world.thread("B", *people.values())]
    undone = 0
    for step in range(STEPS):
        name, place = rng.choice(["Mara", "Otis", "Ogre"]), rng.choice(places)
        player = rng.choice(["mara", "otis"])
        who, command, options = rng.choice(
            [
                *[("gm", "undo", {})] * 5,
                (player, "undo", {}),
                ("gm", "scene start", {}),
                ("gm", "scene cast", {"who": name, "remove": rng.random() < 0.2}),
                ("gm", rng.choice(["scene end", "encounter end"]), {}),
                ("gm", "encounter start", {"cast": name}),
                ("gm", "encounter add", {"who": name}),
                ("gm", "harm", {"who": name, "amount": 1, "track": sample.TRACK}),
                ("gm", "heal", {"who": name, "amount": 2, "track": sample.TRACK}),
                ("gm", *sample.npc(f"Imp {step}", "Bite")[0]),
                (player, rng.choice(["turn take", "turn done", "turn done", "away"]), {}),
                ("mara", *sample.ACTION),
                *sample.REACTION,
            ]
        )
        person = people[who].at(place)
        seen = await person.do(command, **options)
        if command == "undo" and not seen.is_refusal:
            assert "Undone" in await person.tap(seen, "Undo")
            undone += 1
        if step % 25 == 24:
            await world.wait(13 * HOUR)
        table = await world.state()
        seated_in = []
        for _scene in scenes.each(table):
            assert table.asked.keys() == asks.pending(table).keys()
            seats = table.encounter.seats if table.encounter else []
            seated_in += [seat.character for seat in seats if seat.present]
            assert sum(seat.claimed is not None and not seat.held for seat in seats) <= 1
        assert len(seated_in) == len(set(seated_in))
    assert undone > STEPS // 20
    export = ("x.json", await file_of(world.gm, "table export"))
    copy = await world.gm.confirm("table import", file=export, at=world.new_channel("copy"))
    assert "is imported" in copy


async def test_a_player_in_a_private_scene_can_step_back_into_the_main_one(table):
    thread = await table.thread("aside", table.mara)
    await table.gm.do("scene start", cast="Mara", at=thread)
    assert "aside" not in await table.mara.do("scene list")
    assert "Joining: Mara" in await table.mara.tap(await table.mara.do("scene list"), "Step in")


async def test_a_scenes_end_names_no_hidden_character(seated, key, sample):
    endings = ["there", "by name", "deleted"]
    ending = endings[sorted(games()).index(key) % len(endings)]
    gm = seated.gm
    await run(gm, sample.hidden("Zorblat", "Venom"))
    thread = await seated.thread("The crypt")
    await run(gm.at(thread), [("scene start", {"cast": "Mara, Zorblat"})])
    if ending == "deleted":
        await seated.delete(thread)
    else:
        ender = gm.at(thread) if ending == "there" else gm
        await run(ender, [("scene end", {} if ending == "there" else {"name": "The crypt"})])
        assert "Zorblat" not in seated.mara.sees(thread)
    assert not (await seated.state()).scenes
    assert "Zorblat" not in f"{seated.mara.sees()} {await file_of(seated.mara, 'table export')}"
