"""The five things that games do in one way: turn policy, events, reactions, builders and NPCs."""

import re

import pytest

from bot.rules import reactions
from bot.rules.game import games
from tests import deadlines
from tests.world import HOUR, run


@pytest.fixture
async def fight(seated):
    """An encounter in which Mara is the only one left to act."""
    await seated.gm.do("encounter start")
    await seated.gm.do("encounter skip", who="Otis")
    return seated


@pytest.fixture
async def asked(seated, key, sample):
    """Something waits on Otis."""
    if not sample.REACTION:
        table = await seated.state()
        opposed = hasattr(table, "rules") and any(m.opposed for m in table.rules.moves.values())
        assert (
            not opposed if hasattr(table, "rules") else "reactions" not in vars(type(games()[key]))
        )
        pytest.skip("this game has no reaction")
    await seated.gm.do("status")
    mark = seated.mark
    for who, *step in sample.REACTION:
        await run(getattr(seated, who), [step])
    assert seated.pinged(mark) == [seated.otis.id]
    return seated


async def test_acting_out_of_turn_is_refused_or_marked_as_the_game_declares(seated, key, sample):
    command, options = sample.ACTION
    await seated.gm.do("encounter start")
    await seated.gm.do("encounter skip", who="Mara")
    seen = await seated.mara.do(command, **options)
    if games()[key].out_of_turn == "refuse":
        seen.refused("already acted")
    else:
        has_an_order = key != "dungeonworld"
        assert ("Out of turn." in seen) == has_an_order and "% chance" in seen


async def test_acting_in_turn_is_not_marked(fight, sample):
    command, options = sample.ACTION
    seen = await fight.mara.do(command, **options)
    assert "% chance" in seen and "Out of turn" not in seen


async def test_every_turn_starts_and_ends_once_however_it_goes(seated, key, monkeypatch):
    told = []
    for event in ("started", "ended"):

        def tell(_table, _act, character, entry, event=event):
            told.append((character.name, event))
            entry.notes.append(f"{character.name} {event}")

        monkeypatch.setattr(games()[key], f"turn_{event}", tell)
    await seated.gm.do("encounter start")
    await seated.gm.do("encounter skip", who="Otis")
    await seated.mara.tap(seated.board(), "Take turn")
    assert "Mara started" in seated.otis.sees() and "Mara ended" not in seated.otis.sees()
    await seated.restart(scripted=False)
    assert "Mara ended" in await seated.mara.do("turn done")
    await seated.gm.do("encounter skip", who="Mara")
    await seated.otis.do("turn take")
    assert "Otis ended" in await seated.gm.do("encounter end")
    for name in ("Mara", "Otis"):
        assert [event for who, event in told if who == name] == ["started", "ended"] * 2


async def test_a_reaction_is_on_the_board_and_in_the_inbox_until_answered_once(asked, sample):
    otis = asked.otis
    assert "⏳" in asked.board() and "Otis" in await otis.do("inbox")
    (key,) = (each.key for each in reactions.pending(await asked.state()))
    await asked.restart(scripted=False)
    board = seen = asked.board()
    for label in sample.ANSWER:
        seen = await otis.tap(seen, label)
    assert "% chance" in seen and "⏳" not in asked.board() and board.labels != asked.board().labels
    assert "Nothing waits" in await otis.do("inbox")
    state = await asked.state()
    assert key not in state.asked and not reactions.pending(state)
    await asked.gm.confirm("undo")
    assert "⏳" in asked.board()


async def test_a_reaction_is_reminded_halfway_and_settled_at_its_deadline(asked):
    (reaction,) = reactions.pending(await asked.state())
    assert (await asked.wait(12 * HOUR - 60)).messages == []
    mark = asked.mark
    assert "A reminder" in await asked.wait(120) and asked.pinged(mark) == [asked.otis.id]
    assert (await asked.wait(12 * HOUR - 120)).messages == []
    end = await asked.wait(120)
    if reaction.drop is None:
        assert end.messages == [] and "⏳" in asked.board()
    else:
        assert ("Rolled at its deadline." if reaction.roll else "lapses.") in end
        assert "⏳" not in asked.board()


async def test_one_setting_moves_every_deadline_and_can_turn_them_off(asked):
    await asked.gm.do("table settings", name="reaction deadline", value="off")
    mark = asked.mark
    await asked.wait(100 * HOUR)
    assert asked.pinged(mark) == [asked.gm.id] and "⏳" in asked.board(), "only the quiet is told"
    await asked.gm.do("table settings", name="reaction deadline", value="2")
    (reaction,) = reactions.pending(await asked.state())
    assert bool((await asked.wait(2 * HOUR + 60)).messages) == bool(reaction.drop)


async def test_a_reaction_that_can_no_longer_be_answered_never_vanishes_unsaid(asked):
    gone = await asked.gm.do("character retire", character="Otis")
    assert "lapses." in gone or "is abandoned" in gone
    assert "⏳" not in asked.board() and not deadlines.running(await asked.state())


async def test_a_builder_shows_odds_and_rolls_only_what_it_showed(fight, sample):
    mara = fight.mara
    card = await mara.tap(fight.board(), "Take turn")
    for key, label in sample.PICKS:
        card = await mara.choose(card, key, label)
    assert "% chance" in card
    await run(fight.gm, [sample.DISTURB])
    before = await fight.state()
    again = await mara.tap(card, card.labels[0])
    assert again.private and "Things have changed" in again and await fight.state() == before
    await fight.restart(scripted=False)
    rolled = await mara.tap(again, again.labels[0])
    (chance,) = re.findall(r"(\d+%) chance", rolled.text)
    assert not rolled.private and (chance in again or "or more" in rolled)


async def test_a_gms_sheet_is_secret_everywhere_until_the_table_opens_it(fight, sample):
    gm, mara = fight.gm, fight.mara
    await run(gm, sample.npc("Ogre", "Quagmire"))
    assert "Ogre" not in mara.sees() and "Ogre joins the story" in await mara.do("log")
    assert "Enter the encounter" in gm.sees().labels
    await gm.do("encounter add", who="Ogre")
    await gm.submit(await gm.do("character edit", character="Ogre"), name="Troll")
    assert "keeps this sheet" in await mara.do("sheet", who="Troll")
    await mara.do("log", who="Troll")
    await mara.tap(fight.board(), "Take turn")
    export = await (await mara.do("table export")).card.attachments[0].read()
    assert "Quagmire" not in f"{mara.sees()} {export} {await mara.every_suggestion('Troll')}"
    assert "Quagmire" in await gm.do("sheet", who="Troll")
    copy = await mara.confirm("table import", file=("x.json", export), at=fight.new_channel("copy"))
    assert "is imported" in copy

    await gm.do("table settings", name="gm sheets", value="open")
    assert "Quagmire" in await mara.do("sheet", who="Troll")


@pytest.mark.parametrize("end", [True, False])
async def test_a_turns_form_takes_a_post_with_its_roll_and_can_end_the_turn(fight, sample, end):
    mara = fight.mara
    card = await mara.tap(fight.board(), "Take turn")
    for key, label in sample.PICKS:
        card = await mara.choose(card, key, label)
    seen = await mara.submit(await mara.tap(card, "Post & roll…"), post="*Now!* [[d6]]", end=end)
    (post,) = fight.posts()
    assert post.author.name == "Mara" and post.content.startswith("*Now!*") and "% chance" in seen
    assert seen.text.count("Now!") == 1 and not any(each.flags.ephemeral for each in seen.messages)
    assert (await fight.state()).encounter.round == 1 + end
    await mara.submit(await mara.menu("Edit post", post), text="Later [[d6]]")
    assert "Later" in await fight.otis.do("log")


async def test_a_borrower_is_asked_and_answers_for_a_player_who_is_away(asked, sample):
    await asked.otis.do("away")
    await asked.gm.do("character lend", member=asked.mara)
    assert "Otis" in await asked.mara.do("inbox")
    seen = asked.board()
    for label in sample.ANSWER:
        seen = await asked.mara.tap(seen, label)
        if "Who opposes it?" in seen:
            seen = await asked.mara.choose(seen, "who", "Otis")
    assert "played by mara" in seen


@pytest.mark.parametrize("taken", ["Mara", "Otis"])
async def test_hiding_either_side_of_a_reaction_leaves_nothing_stuck(asked, taken):
    assert (await asked.gm.do("character give", character=taken)).succeeded
    for each in (await asked.state()).characters:
        if each.owner is None:
            await asked.gm.do("character edit", character=each.name, hidden=True)
    await asked.wait(25 * HOUR)
    assert not [each for each in reactions.pending(await asked.state()) if each.drop]
