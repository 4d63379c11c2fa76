"""Each game from Join, through a fight, to advancement, with no command after /table start."""

import pytest

from bot.rules.cards import tag
from tests.world import Person, Seen


class Campaign:
    def __init__(self, world, started):
        self.world, self.started, self.gm, self.mara = world, started, world.gm, world.mara

    async def join(self, **answers):
        form = await self.mara.tap(self.started, "Join")
        self.welcome = await self.mara.fill(form, name="Mara", **answers)

    async def sheet(self):
        return await self.mara.tap(self.welcome, "Sheet")

    async def screen(self):
        return await self.gm.tap(self.started, Seen(self.started.messages[:1]).labels[-1])

    async def more(self, label, **answers):
        more = await self.gm.tap(await self.screen(), "More…")
        return await self.gm.fill(await self.gm.tap(more, label), **answers)

    async def gm_task(self, label, **answers):
        return await self.gm.task(await self.screen(), label, **answers)

    async def task(self, label, **answers):
        return await self.mara.task(await self.sheet(), label, **answers)

    async def fight(self, *initiative, **ogre):
        await self.more("New opponent…", name="Ogre", **ogre)
        self.world.dice.will_roll(*initiative)
        await self.gm.start_encounter(
            await self.gm.choose(await self.screen(), "opponents", "Ogre")
        )

    async def turn(self, person, **picks):
        card = await person.tap(self.world.board(), "Take turn")
        for key, label in picks.items():
            card = await person.choose(card, key, label)
        return card

    async def roll(self, person, card, label, *faces):
        self.world.dice.will_roll(*faces)
        return await person.tap(card, label)

    async def end_fight(self):
        await self.gm.end_encounter(await self.screen())
        assert (await self.world.state()).encounter is None


@pytest.fixture
def start(world, monkeypatch):
    async def start(game):
        started = await world.gm.do("table start", game=game)
        monkeypatch.delattr(Person, "do")
        return Campaign(world, started)

    return start


async def test_subsume(start):
    play = await start("subsume")
    gm, mara = play.gm, play.mara
    play.world.dice.will_roll(18, 14, 12, 6, 2)
    await play.join(powers="Echo, Rust, Moth, Door, Salt", hobby="Climbing")
    await play.fight(powers="Club 2/0")
    await play.gm_task("Ogre's stance", using="Club")
    await play.gm_task("Set the stakes", harm=2, obstacle="2")
    await play.gm_task("Set the obstacle", limit="1")
    await play.gm_task("Call for a check", who="Mara", why="The roof falls")
    asked = await mara.tap(await mara.tap(play.world.board(), "Mara's check"), "Answer")
    assert "Ogre: Club" in await play.roll(mara, asked, "Roll", 2)
    won = await play.roll(mara, await play.turn(mara, powers="Echo"), "Roll", 18)
    assert "The obstacle is overcome" in won
    await play.end_fight()

    tending = await mara.choose(await play.task("Tend to", who="Mara"), "kind", "A mental")
    assert "Success" in await play.roll(mara, tending, "Roll", 15)
    await play.more("Heal…", who="Mara", amount="2", which="Physical")
    await play.gm_task("Start an interlude")
    await play.task("Let fate", worsen="Echo", ease="Salt")
    await play.task("Gain an advantage", name="Chess", category="hobby")
    assert "The interlude ends" in await gm.task(await play.screen(), "End the interlude")
    sheet = (await play.world.state()).characters[0].sheet
    assert [power.give_out for power in sheet.powers] == [2, 1, 1, 2, 1]
    assert not sheet.damage and sheet.advantages[-1].name == "Chess"


async def test_icons(start):
    play = await start("icons")
    gm, mara = play.gm, play.mara
    await play.join(abilities="Coordination 5", powers="Blast 4 (Blasting), Healing 3")
    await play.task("Add an aspect", kind="quality", text="Never gives up")
    await play.fight(abilities="Prowess 4, Strength 2")
    await play.roll(mara, await play.turn(mara), "Roll", 3, 3)
    attacked = await gm.tap(await play.turn(gm), "Roll")
    await play.roll(mara, await mara.tap(attacked, "Defend: Mara"), "Roll", 1, 3)
    card = await play.turn(mara, effort="Spend for a moderate")
    assert "No opponent is left standing" in await play.roll(mara, card, "Roll", 1, 4)
    await play.end_fight()

    before = (await play.world.state()).characters[0].sheet
    await play.gm_task("Rest for a new chapter")
    await play.gm_task("Start a new issue")
    after = (await play.world.state()).characters[0].sheet
    assert (before.damage, after.damage) == (2, 0)
    assert after.determination == before.determination + 1


async def test_moment_of_clarity(start):
    play = await start("moc")
    gm, mara = play.gm, play.mara
    await play.join()
    fire = {"size": "Limited, low", "cascade": "body", "powers": "Blast"}
    await play.task("Buy a power set", name="Fire", **fire)
    await play.fight(9, 1, 2, 3, 4, 1)
    card = await play.turn(mara, using="Fire: Blast", aim="Attack Ogre")
    attacked = await play.roll(mara, card, "Activate and roll", 9, 9)
    defence = await gm.tap(attacked, "Defend: Ogre")
    assert "Defence beaten" in await play.roll(gm, defence, "Roll", 1, 2, 3, 4)
    await play.end_fight()

    await gm.tap(await play.task("Change Fire", size="Limited, standard"), "Grant: Mara")
    asked = await play.task("Buy a skill", name="Climb", trait="Strength", dice="5")
    await gm.tap(asked, "Grant: Mara")
    mine, ogre = (each.sheet for each in (await play.world.state()).characters)
    assert (mine.sets[0].level, mine.sets[0].powers, mine.skills[0].dice) == (
        "standard",
        ["Blast"],
        5,
    )
    assert ogre.damage == 6


async def test_powers_and_rituals(start):
    play = await start("rituals")
    mara = play.mara
    await play.join(traits="Determination 2", powers="Fire 1")
    await play.task("Change Fire", lasts="hour")
    await play.fight(traits="Determination 1")
    card = await play.turn(mara, power="Fire", target="Ogre")
    assert "Success" in await play.roll(mara, card, "Cast and bind", 1, 1, 1)
    assert (await play.world.state()).effects[0].bound
    assert "No opponent" in await play.more("Harm…", who="Ogre", amount="10")
    await play.end_fight()

    await play.more("Tokens…", who="Mara", amount="20", which="XP")
    await play.task("Train a level", power="Fire")
    ready = await play.gm_task("Move story time on", hours="2")
    trained = await play.roll(mara, await mara.tap(ready, "Finish: Mara"), "Finish", 1, 1, 1, 1)
    await mara.task(await mara.tap(trained, "Learn…"), "Learn a level", power="Fire")
    assert (await play.world.state()).characters[0].sheet.powers["Fire"].level == 2


async def test_frameworks(start):
    play = await start("frameworks")
    gm, mara = play.gm, play.mara
    await play.join(abilities="Sneak 3")
    await play.fight(abilities="Sense 2")
    card = await play.turn(mara, ability="Sneak 3", target="Ogre")
    attacked = await play.roll(mara, card, "Check", 6, 2, 1)
    lost = await play.roll(gm, await gm.tap(attacked, "Oppose"), "Save", 2)
    await gm.choose(await gm.tap(lost, lost.labels[0]), tag("Wounds"), "3")
    await play.end_fight()

    theirs = await gm.tap(play.welcome, "Sheet")
    await gm.task(theirs, "Change their Rank", rank=4)
    await play.task("Improve an Ability", ability="Sneak")
    await play.task("Unlock a Mastery", masteries="Climb")
    sheet = (await play.world.state()).characters[0].sheet
    assert (sheet.abilities["Sneak"], sheet.masteries) == (4, ["Climb"])


async def test_freeform(start):
    play = await start("freeform")
    mara = play.mara
    await play.gm_task("Add a damage track", name="HP")
    await play.join(stats="Might 3")
    await play.fight(15, 5, stats="HP 7")
    card = await play.turn(mara, stat="Might", difficulty="Reach 12", target="Ogre")
    hit = await play.roll(mara, card, "Roll", 9)
    blow = await mara.choose(await mara.tap(hit, "Damage Ogre…"), "stat", "Might")
    dealt = await play.roll(mara, blow, "Deal it", 4)
    assert "No opponent is left standing" in await play.gm.tap(dealt, "Apply 7")
    await play.end_fight()

    asked = await mara.submit(await mara.tap(await play.sheet(), "Edit"), stats="Might 4")
    await play.gm.tap(asked, "Grant: Mara")
    assert (await play.world.state()).characters[0].sheet.stats == {"Might": 4}
