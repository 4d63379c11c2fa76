"""An ask is owed only once it has arrived, and only while the bot is running."""

import pytest

from bot.rules.table import HOUR
from bot.ui import delivery

DAY = 24 * HOUR
MINUTE = 60


def refuse(world, channel, status, times=None):
    code = 50001 if status == 403 else 0
    path = f"/channels/{channel.id}/messages"
    world.env.inject_error("POST", path, status=status, code=code, times=times)


async def turn(world):
    await world.gm.do("encounter start")


async def prompt(world):
    await world.gm.do("prompt", hours=48)


async def reaction(world):
    await world.gm.do("table settings", name="reaction deadline", value="48")
    await world.mara.do("subsume check", why="climbs", ask=True)
    world.dice.will_roll(9)


# Each is reminded after one day, and is over after two.
each_kind = pytest.mark.parametrize(
    ("ask", "over"), [(turn, "Passed"), (prompt, "Time is up ·"), (reaction, "at its deadline")]
)


@each_kind
async def test_a_reminder_is_sent_after_an_outage_and_gives_its_full_day(table, ask, over):
    await ask(table)
    refuse(table, table.channel, 503, times=6)  # The seventh try is 45 minutes after the first.
    assert (await table.wait(DAY + 44 * MINUTE)).messages == []
    assert "A reminder" in await table.wait(2 * MINUTE)
    assert over not in await table.wait(DAY - 2 * MINUTE)
    assert over in await table.wait(2 * MINUTE)
    assert not (await table.state()).paused


@each_kind
async def test_time_when_the_bot_was_off_does_not_count(table, ask, over):
    await ask(table)
    assert "A reminder" in await table.wait(DAY + 4 * HOUR)
    await table.env.bot.close()
    await table.wait(3 * DAY)
    await table.restart()
    await table.wait(20 * HOUR - MINUTE)
    assert over not in table.gm.sees()
    assert over in await table.wait(2 * MINUTE)


async def test_a_channel_that_refuses_waits_for_days_and_plays_on_once_it_is_mended(table):
    other = table.new_channel("other")
    await table.gm.do("table start", game="subsume", at=other)
    await table.fall(table.mara, "Wren", at=other)
    for place in (table.channel, other):
        await table.gm.do("encounter start", at=place)
    refuse(table, table.channel, 403, times=80)
    mark = table.mark
    assert "Passed" in await table.wait(4 * DAY, at=other)
    assert "Passed" not in await table.gm.do("log") and len(table.sent(mark)) < 100
    assert "I can't post there" in await table.gm.do("inbox")
    assert "A reminder" in await table.wait(12 * HOUR)
    assert "I can't post there" not in await table.gm.do("inbox")
    assert "Passed" in await table.wait(DAY)


async def test_one_locked_thread_waits_and_the_gm_is_told_once_while_the_rest_plays_on(table):
    thread = await table.thread("Lair", table.mara)
    await table.gm.do("encounter start", cast="Mara", at=thread)
    await table.gm.do("encounter start")
    refuse(table, thread, 403)
    told = await table.wait(3 * DAY)
    assert told.text.count("Someone hasn't been asked") == 1 and "Passed: Otis" in told
    assert (await table.state(thread)).encounter.round == 1


async def test_a_first_ping_that_fails_is_sent_again_before_its_clock_runs(table):
    await table.gm.do("table settings", name="remind after", value="off")
    await table.gm.do("encounter start")
    await table.gm.do("encounter skip", who="Otis")
    aside = await table.thread("Aside", table.mara)
    refuse(table, table.channel, 503, times=5)
    since = table.last_id
    await table.mara.do("turn done", at=aside)
    assert table.pinged_in(table.channel, since) == []
    await table.wait(2 * DAY + MINUTE)
    assert table.otis.id in table.pinged_in(table.channel, since)
    assert "Passed" not in table.otis.sees() and "Passed" in await table.wait(HOUR)


async def test_an_ask_is_made_even_if_the_bot_dies_between_the_move_and_its_reply(
    table, monkeypatch
):
    async def die(*_args):
        return

    with monkeypatch.context() as dead:
        dead.setattr(delivery, "deliver_move", die)
        table.expects_silence = True
        await table.gm.do("prompt", text="Who goes there?", hours=1)
    assert table.pinged_in(table.channel) == []
    await table.restart()
    assert "Who goes there?" in await table.wait(6 * MINUTE)
    assert "Time is up ·" not in await table.wait(58 * MINUTE)
    assert "Time is up ·" in await table.wait(2 * MINUTE)
