"""Fifth edition through the bot."""

import json

from bot.games.dnd import derived, resources
from bot.ui import speech
from bot.ui.webhooks import Unsure, Webhooks
from tests.cogs.test_chapters import draft_of
from tests.contract.outsiders import book_of, forget
from tests.games.dnd.test_reading import NEW, beyond
from tests.world import Person, Seen


async def sheet_of(world, name):
    return next(each for each in (await world.state()).characters if each.name == name).sheet


async def test_each_command_rolls_at_once(world):
    gm, mara, dice = world.gm, world.mara, world.dice
    await gm.do("table start", game="dnd")
    await mara.do("character create", name="Mara", stats="Wizard 5, Int 18, Con 14, Fireball")
    await gm.do("character create", name="Stalker", stats=NEW, npc=True)
    dice.will_roll(3, 12)
    seen = await mara.do("dnd check", what="intelligence", difficulty=16, roll="advantage")
    assert "Success · 16" in seen
    dice.will_roll(7)
    assert "Failure · 9" in await mara.do("dnd save", what="con", difficulty=10)
    dice.will_roll(10, *[2] * 8)
    assert "16 Fire" in await mara.do("dnd cast", spell="fireball", target="Stalker")
    dice.will_roll(10, 1, 1)
    assert "6 Piercing" in await gm.do("dnd attack", using="Snap", target="Mara")
    dice.will_roll(4)
    assert "Short Rest" in await mara.do("dnd rest", length="short")
    assert (await sheet_of(world, "Mara")).damage == 0
    assert await mara.suggestions("dnd cast", "spell", "fireb") == ["Fireball"]


async def test_importing_again_keeps_what_play_has_done(world):
    gm, mara = world.gm, world.mara
    await gm.do("table start", game="dnd")
    file = ("vesna.json", json.dumps(beyond()).encode())
    preview = await mara.do("character import", file=file)
    assert preview.private and "AC 16" in preview
    await mara.tap(preview, preview.labels[0])
    await gm.do("harm", who="Vesna", amount=7)
    await gm.do("tokens give", who="Vesna", amount=-1, pool="Pact slots")
    world.dice.will_roll(9)
    await mara.do("dnd check", what="Arcana")
    asked = await mara.confirm("character import", file=("v.json", json.dumps(beyond(6)).encode()))
    assert (await sheet_of(world, "Vesna")).level == 5
    await gm.tap(asked, asked.labels[0])
    (vesna,) = (await world.state()).characters
    assert (vesna.owner, vesna.sheet.level, derived.hit_points_left(vesna.sheet)) == (
        mara.id,
        6,
        38,
    )
    assert resources.left(vesna.sheet)["Pact slots"] == 1


async def test_a_level_five_party_plays_a_day_by_taps(world, monkeypatch):
    gm, mara, otis, kit = world.gm, world.mara, world.otis, world.newcomer("kit")
    started = await gm.do("table start", game="dnd")
    monkeypatch.delattr(Person, "do")
    welcomes = {}
    for person, name, kind in (
        (mara, "Mara", "Fighter"),
        (otis, "Otis", "Wizard"),
        (kit, "Kit", "Cleric"),
    ):
        form = await person.tap(started, "Join")
        answers = {"name": name, "class": kind, "level": "5", "species": "Dwarf"}
        welcomes[name] = await person.fill(form, **answers)

    async def screen():
        return await gm.tap(started, Seen(started.messages[:1]).labels[-1])

    async def fight(name, *initiative):
        more = await gm.tap(await screen(), "More…")
        await gm.fill(await gm.tap(more, "New opponent…"), name=name)
        world.dice.will_roll(*initiative)
        return await gm.start_encounter(await gm.choose(await screen(), "opponents", name))

    async def turn(person, *faces, **picks):
        card = await person.tap(world.board(), "Take turn")
        for key, label in picks.items():
            card = await person.choose(card, key, label)
        world.dice.will_roll(*faces)
        seen = await person.tap(card, card.labels[0])
        assert not world.dice.faces
        return seen

    # The morning. The Ogre has AC 11 and 68 Hit Points. A Champion has Advantage on Initiative.
    assert "Difficulty: Low" in await fight("Ogre", 18, 2, 5, 1, 15)
    assert "2 of 2 hit" in await turn(mara, 10, 8, 1, 10, 8, target="Ogre")
    assert "Casts Shield" in await turn(gm, 7, 7, target="Otis")
    await turn(otis, 1, *[4] * 8, action="Fireball", target="Ogre")
    await turn(kit, action="Bless", ally="Mara")
    assert (await sheet_of(world, "Ogre")).damage == 12 + 12 + 32
    left = await turn(mara, 15, 8, 8, action="Dodge", options="Move away")
    assert "Opportunity Attack" in left and (await sheet_of(world, "Mara")).damage == 20
    await turn(gm, 19, 1, 1, action="Javelin", target="Otis")
    await turn(otis, 4, action="Magic Missile", target="Ogre")
    assert "No opponent is left standing." in world.board()
    await gm.end_encounter(await screen())

    world.dice.will_roll(5, 9)
    assert "Short Rest" in await gm.task(await screen(), "Short Rest for the party")
    await otis.task(await otis.tap(welcomes["Otis"], "Sheet"), "Arcane Recovery")
    assert resources.left(await sheet_of(world, "Otis"))["Level 3 slots"] == 2

    # The evening. The Owlbear fells Otis with two Critical Hits, and Kit gets him up.
    await fight("Owlbear", 1, 1, 5, 5, 20)
    assert "dying" in await turn(gm, 20, *[4] * 4, 20, *[4] * 4, 12, target="Otis")
    assert (await sheet_of(world, "Otis")).successes == 1
    assert "Wakes" in await turn(kit, 1, 1, action="Dodge", bonus="Healing Word")
    await gm.end_encounter(await screen())

    await gm.task(await screen(), "Long Rest for the party")
    for name in welcomes:
        sheet = await sheet_of(world, name)
        assert (sheet.damage, sheet.spent, sheet.effects) == (0, {}, [])


async def test_a_second_request_to_grow_never_erases_the_first(world):
    gm, mara = world.gm, world.mara
    await gm.do("table start", game="dnd")
    await mara.do("character create", name="Mara", stats="Bard 3")
    world.dice.will_roll(9)
    await mara.do("dnd check", what="Arcana")

    async def ask(label, **answers):
        return await mara.task(await mara.do("sheet"), label, **answers)

    lute = await ask("Add an action", name="Lute", roll="Con 13", effect="2d8 thunder")
    assert "Con save 13, 2d8 Thunder" in lute
    assert "still waiting for Lute" in await ask("Add an action", name="Drum", effect="1d4")
    both = await ask("Add a magic weapon", weapon="Rapier +1")
    await gm.tap(both, "Grant: Mara")
    sheet = await sheet_of(world, "Mara")
    assert (sheet.actions[0].name, sheet.weapons[0].name) == ("Lute", "Rapier +1")


async def test_the_gm_is_helped_to_monsters_and_their_legendary_actions(world):
    gm = world.gm
    await gm.do("table start", game="dnd")
    await world.mara.do("character create", name="Mara", stats="Wizard 5")
    (await gm.do("encounter start", opponents="goblin x4")).refused("Goblin Warrior")
    (await gm.do("item give", who="party", name="Torch x2, Rope")).refused("like a list")
    world.dice.will_roll(20, 1)
    await gm.do("encounter start", opponents="Unicorn")
    card = await gm.tap(await gm.tap(world.board(), "GM…"), "Legendary: Unicorn")
    assert "Charging Horn" in card


async def fight_on(world, stats, opponents, *initiative):
    await world.gm.do("table start", game="dnd")
    await world.mara.do("character create", name="Mara", stats=f"Str 16, AC 10, {stats}")
    world.dice.will_roll(*initiative)
    await world.gm.do("encounter start", opponents=opponents)


async def test_a_mob_leaves_alone_someone_whom_it_has_just_felled(world):
    gm = world.gm
    await fight_on(world, "Fighter 1, HP 6", "Ogre x3", 1, 20)
    card = await gm.choose(await gm.tap(world.board(), "Take turn"), "target", "Mara")
    world.dice.will_roll(15, 1, 1, 12)
    await gm.tap(card, card.labels[0])
    sheet = await sheet_of(world, "Mara")
    assert (sheet.damage, sheet.failures, sheet.successes) == (6, 0, 1)


async def test_reach_draws_a_blow_on_a_grid_and_the_felled_go_no_further(world):
    gm, mara = world.gm, world.mara
    await fight_on(world, "Fighter 1, HP 6, Shortbow", "Hill Giant", 20, 1)
    await gm.do("map start", grid="9x9")
    await gm.do("map move", who="Mara", to="C3")
    await gm.do("map move", who="Hill Giant", to="E3")
    card = await mara.tap(world.board(), "Take turn")
    card = await mara.submit(await mara.tap(card, "Go to…"), typed="A3")
    card = await mara.choose(card, "action", "Dash")
    assert "may strike" not in card, "its reach is on a sheet that the GM keeps"
    world.dice.will_roll(15, 1, 1, 1)
    assert "dying" in await mara.tap(card, card.labels[0])
    assert "C3" in world.board() and "A3" not in world.board()


async def test_a_prepared_post_that_may_have_arrived_is_not_sent_again(world, monkeypatch):
    mara, tries, speak = world.mara, [], speech.speak_unasked

    async def unsure(_webhooks, _channel, post):
        tries.append(post.number)
        raise Unsure

    async def twice(client, played):
        """As when another of the move's messages fails, and all are tried again."""
        await speak(client, played)
        return await speak(client, played)

    await fight_on(world, "Fighter 1", "Ogre", 1, 20)
    card = await mara.tap(await mara.do("orders"), "Prepare next turn…")
    await mara.submit(await mara.tap(card, "Just post, or pass…"), post="I wait.")
    monkeypatch.setattr(Webhooks, "send", unsure)
    monkeypatch.setattr(speech, "speak_unasked", twice)
    await world.gm.do("encounter skip")
    await world.wait(120)
    assert len(tries) == 1


async def test_a_potion_must_be_carried_and_is_used_up(world):
    gm, mara = world.gm, world.mara
    await gm.do("table start", game="dnd")
    await mara.do("character create", name="Mara", stats="Fighter 5")
    await gm.do("harm", who="Mara", amount=20)
    drink = {"using": "Potion of Healing", "target": "Mara"}
    (await mara.do("dnd attack", **drink)).refused("has no Potion of Healing")
    await gm.do("item give", who="Mara", name="potions of healing")
    world.dice.will_roll(1, 2)
    assert "Uses up" in await mara.do("dnd attack", **drink)
    assert (await sheet_of(world, "Mara")).damage == 15
    (await mara.do("dnd attack", **drink)).refused("has no Potion of Healing")


async def test_a_roll_reads_an_ability_by_its_whole_name(world):
    await world.gm.do("table start", game="dnd")
    await world.mara.do("character create", name="Mara", stats="Fighter 5, Str 16")
    (await world.mara.do("say", text="[[Perception]]")).refused("only a number")
    world.dice.will_roll(10)
    assert (await world.mara.do("roll", dice="1d20+@strength")).title == "🎲 13"


async def test_one_secret_poisoning_makes_no_other_secret(world):
    gm = world.gm
    await gm.do("table start", game="dnd")
    await world.mara.do("character create", name="Mara", stats="Fighter 1")
    await world.otis.do("character create", name="Otis", stats="Fighter 1")
    assert "changes no roll" in await gm.do(
        "condition add", who="Otis", name="Poisoned", secret=True
    )
    assert not (await gm.do("condition add", who="Mara", name="Poisoned")).private
    assert (await gm.do("condition add", who="Otis", name="Poisoned")).private
    world.dice.will_roll(19, 2)
    assert "Disadvantage" in await world.mara.do("dnd check", what="Insight")


async def test_each_death_is_in_the_story_after_the_roll_that_dealt_it(world):
    gm = world.gm
    await gm.do("table start", game="dnd")
    for person, name in (
        (world.mara, "Mara"),
        (world.otis, "Otis"),
        (world.newcomer("pia"), "Pia"),
    ):
        await person.do("character create", name=name, stats="Wizard 1, HP 1")
    await gm.do("character create", name="Stalker", stats=NEW, npc=True)
    world.dice.will_roll(19, 4, 4)
    await gm.do("dnd attack", using="Snap", target="Pia", why="Zorblat")
    mark = world.mark
    await gm.do("harm", who="Mara, Otis", amount=100)
    assert {world.mara.id, world.otis.id} <= set(world.pinged(mark))
    for format in ("html", "markdown"):
        book = await book_of(world.mara, contents="story", format=format)
        assert book.index("Zorblat") < book.index("Pia died") < book.index("Mara died")
        assert "Otis died" in book
    await gm.submit(await gm.tap(await draft_of(gm), "Edit and post…"))
    await forget(world.otis)
    recap = await world.mara.do("chapter recap")
    assert "Mara died" in recap and "Otis" not in recap
