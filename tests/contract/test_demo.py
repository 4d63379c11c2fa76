import data
from bot.demo.scene import table_in_play
from tests.world import Seen


async def test_the_demo_opens_on_a_story_a_clock_and_a_fight(key):
    async with table_in_play(game=key) as scene:
        people = (scene.gm, scene.mara, scene.otis)
        seen = [each for person in people for each in scene.channel.history(viewer=person)]
        board = Seen([scene.channel.history(viewer=scene.mara)[-1]])
    assert [each.content for each in seen if Seen([each]).is_refusal] == []
    if key in data.read("demo.toml"):
        assert "I know that bell" in Seen(seen) and "The tide returns" in board
        assert "The Warden" in board and "Otis" in board and "Take turn" in board.labels
        assert "Waiting for rolls from Mara" in board and "Mudflats" in board
