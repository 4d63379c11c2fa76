"""A whole session of each game, by taps."""

from bot.rules.cards import tag


async def ready(person, first, name):
    joined = await person.choose(await person.tap(first, "Play a ready character"), "who", name)
    assert f"{name} joins" in joined and "⚠" not in joined


async def card_of(person, move, **menus):
    card = await person.tap(await person.do("sheet"), "Move…")
    for key, label in {"move": move, **menus}.items():
        card = await person.choose(card, key, label)
    return card


async def roll(person, move, dice, words=None, **menus):
    card = await card_of(person, move, **menus)
    person.world.dice.will_roll(*dice)
    if words:
        return await person.submit(await person.tap(card, "Roll…"), words=words)
    return await person.tap(card, "Roll")


async def choose(person, rolled, label):
    return await person.tap(await person.tap(rolled, "Choose…"), label)


async def test_a_dungeon_world_session(world):
    gm, mara, otis, dice = world.gm, world.mara, world.otis, world.dice
    first = await gm.do("table start", game="dungeonworld")
    await ready(mara, first, "Hildy Stonebrook")
    await ready(otis, first, "Ambrose Quill")
    sheet = await mara.do("sheet")
    assert "HP 25/25" in sheet and "Total armor 2" in sheet and "Load 14" in sheet
    await mara.task(sheet, "Pick Gear", page1=["Shield"])
    assert "Total armor 3" in await mara.do("sheet")
    assert "Cast a Wizard Spell" not in await card_of(mara, "Bend Bars")
    assert "Bend Bars" not in await card_of(otis, "Cast a Wizard Spell")

    screen = await gm.tap(await gm.tap(await gm.do("status"), "GM…"), "More…")
    form = await gm.tap(screen, "New opponent…")
    await gm.submit(form, name="Wyrm", stats="HP: 16\nArmor: 3\nDamage: b[2d12]")
    await gm.do("encounter start", opponents="Wyrm")

    # Nobody has a turn, so Hildy can swing twice. Her axe has +1 damage and 2 piercing.
    hit = await roll(mara, "Hack and Slash", (4, 4, 5), against="Wyrm")
    assert hit.title == "🌟 Success · 10" and "6 damage" in hit and "16 → 11" in hit
    dice.will_roll(2)
    assert "11 → 9" in await choose(mara, hit, "Press for +1d6")
    again = await roll(mara, "Hack and Slash", (3, 3, 3), against="Wyrm")
    assert again.title == "✅ Partial success · 8" and "9 → 6" in again

    card = await gm.tap(await gm.do("sheet", who="Wyrm"), "Move…")
    card = await gm.choose(card, "against", "Hildy")
    dice.will_roll(4, 11)
    bitten = await gm.tap(card, "Do it")
    assert "11 damage" in bitten and "25 → 17" in bitten
    assert "17 → 13" in await gm.do("harm", who="Hildy", amount=4)

    cast = await roll(otis, "Cast a Wizard Spell", (3, 3, 1, 2), item="Magic Missile")
    assert "Spell penalty 0 → 1" in await choose(otis, cast, "Take -1 to casting")
    missed = await roll(otis, "Cast a Wizard Spell", (2, 3))
    assert missed.title == "❌ Miss · 6" and "XP 0 → 1" in missed

    cursed = await gm.do("condition add", who="Hildy", name="Weak", secret=True)
    assert cursed.private and "While it is secret, Weak does nothing" in cursed
    last = await roll(mara, "Hack and Slash", (4, 4, 9), against="Wyrm")
    assert last.title == "🌟 Success · 10" and "6 → 0" in last and "Weak" not in last
    await gm.do("encounter end")

    drunk = await mara.tap(await card_of(mara, "Use Gear", item="Healing potion"), "Do it")
    assert "13 → 23" in drunk
    watch = await roll(mara, "Take Watch", (5, 5))
    assert watch.plain.count("Forward 0 → 1") == 2
    assert "23 → 25" in await mara.tap(await card_of(mara, "Make Camp"), "Do it")
    assert "Spell penalty 1 → 0" in await otis.tap(await card_of(otis, "Prepare Spells"), "Do it")
    card = await card_of(otis, "End of Session", options="We beat a notable foe")
    assert "XP 1 → 2" in await otis.tap(card, "Do it")


async def test_an_ironsworn_session(world):
    solo, dice = world.gm, world.dice
    await ready(solo, await solo.do("table start", game="ironsworn"), "Sunniva Holt")
    assert "Hound (health 4" in await solo.do("sheet")
    card = await solo.tap(await solo.do("sheet"), "Move…")
    assert card.title.endswith("Face Danger") and "Shield-Bearer" in card and "Raven" not in card
    for usual in ("Ask the Oracle", "Pay the Price", "Endure Harm", "Enter the Fray", "Strike"):
        assert usual in card

    ranked = {tag("Ranked"): "Ranked: Troublesome"}
    sworn = await roll(solo, "Swear an Iron Vow", (6, 1, 2), "Find the heir", **ranked)
    assert "Momentum 2 → 4" in sworn
    tracked = await roll(solo, "Gather Information", (3, 5, 9), options="Hound")
    assert tracked.title == "✅ Weak hit · 6" and "Momentum 4 → 6" in tracked

    await roll(solo, "Undertake a Journey", (6, 1, 2), "To Farhaven")
    await roll(solo, "Undertake a Journey", (6, 1, 2), "To the barrow", item="A new one", **ranked)
    assert "To Farhaven (Dangerous, 2/10" in await solo.do("status")
    assert "To the barrow (Troublesome, 3/10" in await solo.do("status")

    costly = await roll(solo, "Face Danger", (2, 1, 10), stat="Iron")
    costs = await solo.tap(costly, "Choose…")
    assert "Resources lost" in costs.labels and "No more" not in costs.labels
    assert "Supply 5 → 4" in await solo.tap(costs, "Resources lost")

    await roll(solo, "Enter the Fray", (6, 1, 2), "Shore Reaver", **ranked)
    assert "9/10" in await roll(solo, "Strike", (6, 1, 2), stat="Iron")
    card = await card_of(solo, "More…")
    for key, label in (("move", "Companion Endure Harm"), ("item", "Hound")):
        card = await solo.choose(card, key, label)
    card = await solo.choose(card, tag("Takes"), "Takes: Two harm")
    dice.will_roll(3, 1, 10)
    await solo.tap(card, "Roll")
    assert "Hound (health 2" in await solo.do("sheet")
    assert "out of the fight" in await roll(solo, "End the Fight", (1, 2))
    assert "Shore Reaver" not in await solo.do("status")

    lower = {"name": "Momentum", "way": "Lower", "by": "11"}
    assert "8 → -3" in await solo.task(await solo.do("sheet"), "Raise or lower", **lower)
    cancelled = await roll(solo, "Face Danger", (3, 4, 5), stat="Iron")
    assert cancelled.title == "❌ Miss · Action die cancelled by momentum · 3"
    dice.will_roll(60)
    price = await solo.tap(cancelled, "Pay the Price")
    assert "You are hurt." in await solo.tap(price, "Do it")
    assert "5 → 4" in await roll(solo, "Endure Harm", (2, 1, 10))

    form = await solo.tap(await solo.do("sheet"), "Edit")
    edited = await solo.submit(form, stats="Iron 3, Heart 2, Wits 2, Momentum reset 5")
    assert "The rules work out Momentum reset" in edited
    assert "Momentum reset 2" in await solo.do("sheet")

    assert (await roll(solo, "Ask the Oracle", (80,))).title == "✅ Yes · 80"
    assert "3/10" in await solo.tap(await card_of(solo, "Reach a Milestone"), "Do it")
    assert "Experience 0 → 1" in await roll(solo, "Fulfill Your Vow", (1, 2))
