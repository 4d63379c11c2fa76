"""The channel is the players' story: what the bot leaves in it, and what it keeps out."""

import pytest

from bot.demo.simulator import stop_errors
from bot.rules.blocks import Part
from bot.ui import layout
from tests.world import Seen, run


def public_since(world, first):
    return [each for each in world.otis.sees().messages if each.id > first]


@pytest.mark.parametrize(
    ("command", "options", "logged"),
    [
        ("subsume npc", {"name": "Warden", "powers": "none"}, "Warden"),
        ("table settings", {"name": "pass after", "value": "72"}, "Setting changed"),
        ("note add", {"title": "Loot", "text": "Rope", "secret": False}, "Note: Loot"),
        ("clock start", {"name": "Dawn", "size": 6}, "Dawn"),
        ("oracle add", {"name": "Weather", "rows": "Rain; Sun", "secret": False}, "table added"),
        ("character edit", {"character": "Mara", "portrait": "https://a.example/b.png"}, "Mara"),
    ],
)
async def test_preparation_posts_nothing_and_the_log_has_it(table, command, options, logged):
    first = table.last_id
    seen = await table.gm.do(command, **options)
    if seen.labels[:1] in (["Confirm"], ["Add"]):
        seen = await table.gm.tap(seen, seen.labels[0])
    assert seen.private and public_since(table, first) == []
    assert logged in (await table.otis.do("log")).lines[0]


async def test_the_gm_s_screen_stays_shows_tokens_and_can_undo(table):
    gm = table.gm
    await gm.do("tokens give", who="Mara", amount=1)
    await gm.do("status")
    screen = await gm.tap(table.board(), "Storyteller…")
    assert "Mara: Tokens 1" in screen and "Otis: Tokens" not in screen

    def now():
        return Seen([each for each in gm.sees().messages if each.id == screen.card.id])

    await gm.start_encounter(screen)
    assert "round 1" in now()
    more = await gm.tap(now(), "More…")
    await gm.fill(await gm.tap(more, "Tokens…"), who="Mara", amount="2")
    assert "Mara: Tokens 3" in await gm.tap(now(), "Refresh")
    await gm.tap(await gm.tap(now(), "Undo…"), "Undo")
    sure = await gm.tap(now(), "End encounter")
    assert (await table.state()).encounter and (await table.tokens())["Mara"] == 1
    await gm.tap(sure, "End it")
    assert (await table.state()).encounter is None and now().messages


async def test_a_roll_with_many_modifiers_fits_a_screen_and_details_has_them(table):
    names = [f"Foe {letter}" for letter in "ABCDEFGHI"]
    for name in names:
        await table.gm.do("subsume npc", name=name, powers=f"Bite{name[-1]} 1/1")
    await table.gm.do("encounter start", opponents=", ".join(names))
    for name in names:
        await table.gm.do("subsume stance", npc=name, using="Bite")
    card = await table.check(table.mara, 10, using="rust")
    shown = Seen([card.card])
    assert sum(-(-len(line) // layout.LINE_WIDTH) for line in shown.plain.splitlines()) <= 20
    details = await table.otis.tap(card, "Details")
    assert all(str(Part(amount=-1, label=f"{n}: Bite{n[-1]}")) in details for n in names)


async def test_damage_that_waits_to_be_applied_is_in_the_inbox_and_ends_on_its_card(world):
    gm, mara = world.gm, world.mara
    await run(
        gm, [("table start", {"game": "freeform"}), ("freeform track", {"name": "HP", "size": 9})]
    )
    await run(gm, [("freeform create", {"name": "Ogre", "npc": True})])
    await run(mara, [("freeform create", {"name": "Mara"})])
    card = await mara.choose(await mara.tap(await mara.do("sheet"), "Roll…"), "target", "Ogre")
    world.dice.will_roll(15, 4)
    hit = await mara.tap(await mara.tap(await mara.tap(card, "Roll"), "Damage Ogre…"), "Deal it")
    assert "Apply the damage to Ogre" in await gm.do("inbox")
    applied = await gm.tap(hit, "Apply 4")
    assert applied.card.id == hit.card.id and "Nothing waits" in await gm.do("inbox")
    assert "Apply 4" not in gm.sees().labels


async def test_an_answer_gets_a_card_of_its_own_if_the_attack_s_has_gone(table):
    opened = await table.mara.do("subsume check", why="climbs", ask=True)
    await table.delete_message(opened.card)
    table.dice.will_roll(15)
    rolled = await table.mara.tap(await table.mara.tap(opened, "Mara's check"), "Roll now")
    assert rolled.title == "✅ Success · 15" and "Success · 15" in table.otis.sees()


async def test_a_note_keeps_its_formatting_and_a_prompt_rolls_its_dice(table):
    await table.mara.do("note add", title="Clue", text="*Who?* ||the cook||")
    shown = await table.otis.do("note show", title="Clue")
    assert shown.card.embeds[0].description == "*Who?* ||the cook||"
    table.dice.will_roll(4)
    asked = await table.gm.do("prompt", text="[[1d6]] wolves come.")
    assert asked.field("🎲 Rolled")[0].startswith("4")


async def test_a_catch_up_is_one_screen_of_what_changed_for_them(table):
    await table.otis.do("away")
    for number in range(20):
        await table.mara.do("say", text=f"Post {number}.")
        await table.gm.do("tokens give", who="Mara, Otis", amount=1)
    back = await table.otis.do("away")
    (card,) = (Seen([each]) for each in back.messages if each.flags.ephemeral)
    assert card.field("For you") == ["Otis: Tokens 0 → 20"] and "Post 19." in card
    assert len(card.lines) <= 10


async def test_a_villain_s_form_says_nothing_of_heroes(world):
    await world.gm.do("table start", game="icons")
    form = await world.gm.do("character create", name="Razor", npc=True)
    assert "hero" not in str(form.result.modal).lower()


async def test_a_clock_s_ticks_share_a_card_and_an_undo_is_taken_off_it(table):
    await table.gm.do("clock start", name="Dawn", size=6)
    first = await table.gm.do("clock tick", name="Dawn")
    second = await table.gm.tap(first, "Tick")
    assert second.card.id == first.card.id and "1 → 2" in second and "0 → 1" not in second
    undone = await table.gm.confirm("undo")
    assert undone.card.id == first.card.id and "0 → 1" in Seen([undone.card])


async def test_a_ping_that_discord_failed_to_delete_goes_with_the_next(table):
    await table.gm.do("encounter start")
    await table.mara.do("turn done")
    table.env.inject_error("DELETE", "/channels/*/messages/*", status=503, times=None)
    await table.otis.do("turn done")
    stop_errors(table.env, "/channels/*/messages/*")
    assert "Round 1: your turn" in table.otis.sees()
    await table.mara.do("turn done")
    assert "Round 1: your turn" not in table.otis.sees()


async def test_a_closed_table_asks_nobody_until_it_is_open_again(table):
    await table.gm.do("prompt")
    await table.gm.do("table close")
    assert "Your post, please" not in table.otis.sees()
    assert "Your post, please" in await table.gm.do("table resume")
