from bot.core.journal.undo import DEPTH


async def test_undo_previews_then_walks_back_through_changes(table):
    gm, states = table.gm, []
    for amount in (1, 2):
        states.append(await table.state())
        await gm.do("tokens give", who="Mara", amount=amount)
    preview = await gm.do("undo")
    assert (
        preview.private and "Mara: Tokens 3 → 1" in preview and (await table.tokens())["Mara"] == 3
    )
    done = await gm.tap(preview, "Undo")
    assert not done.card.flags.ephemeral and await table.state() == states[1]
    await gm.tap(await gm.tap(done, "Undo…"), "Undo")
    assert await table.state() == states[0]
    assert (await gm.do("log")).text.count("· undone") == 2


async def test_a_player_undoes_only_their_own_change_without_dice(table):
    await table.mara.do("harm", who="Mara", amount=1, track="social")
    (await table.otis.do("undo")).refused("wasn't yours")
    assert "Social 1 → 0" in await table.mara.confirm("undo")
    await table.check(table.mara, 2, using="door")
    (await table.mara.do("undo")).refused("rolled dice")
    assert "Storyteller 2 → 0" in await table.gm.confirm("undo")
    assert "Failure · 3" in await table.otis.do("log", who="Mara")


async def test_undo_never_erases_a_change_that_was_not_previewed(table):
    preview = await table.gm.do("undo")
    await table.mara.do("harm", who="Mara", amount=1, track="social")
    before = await table.state()
    (await table.gm.tap(preview, "Undo")).refused("no longer the latest")
    assert await table.state() == before


async def test_undo_goes_twenty_deep(table):
    for _ in range(DEPTH + 2):
        await table.gm.do("tokens give", who="Mara", amount=1)
    for _ in range(DEPTH):
        await table.gm.confirm("undo")
    (await table.gm.do("undo")).refused("nothing to undo")
    assert (await table.tokens())["Mara"] == 2


async def test_the_log_pages_filters_and_opens_entries(table):
    for amount in range(1, 8):
        await table.gm.do("tokens give", who="Otis", amount=amount)
    page = await table.mara.do("log")
    assert "gains 7 tokens" in page and "gains 2 tokens" not in page
    page = await table.mara.tap(page, "Older")
    assert "gains 2 tokens" in page and "Older" not in page.labels
    assert "Salt (+1 / -2)" in await table.mara.choose(page, "entry", "#2 ")
    assert "Otis" not in await table.mara.do("log", who="Mara")
