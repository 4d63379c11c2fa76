"""What is in the book, and how it is bound."""

import re

import pytest

from tests.cogs.test_orders import ready
from tests.contract.outsiders import book_of
from tests.pictures import files_of, in_book, noise, plain

FORMATS = pytest.mark.parametrize("format", ["html", "markdown"])


@pytest.fixture
async def story(table):
    gm = table.gm
    await gm.do("note add", title="Premise", text="A *drowned* town.")
    await table.mara.do("character edit", description="A <ferrywoman>.", image=plain("green"))
    await gm.do("chapter start", title="The <Bell>")
    await table.mara.do("say", text="I knock.", image=plain("red"))
    await table.check(table.mara, 15, why="to force the door")
    await gm.do("tokens give", who="Otis", amount=2)
    await gm.do("subsume npc", name="Zorblat", powers="none", hidden=True)
    await gm.do("chapter recap", text="The door **gave**.")
    await gm.do("chapter start", title="The Deep")
    cellar = await table.thread("The cellar")
    await gm.at(cellar).do("scene start", cast="Otis")
    await table.otis.at(cellar).do("say", text="It is dark.")
    return table


@FORMATS
async def test_it_reads_in_order_and_by_default_is_the_story_alone(story, format):
    seen = await story.gm.do("table transcript", format=format)
    ((_name, content),) = await files_of(seen)
    page = content.decode().replace("\\", "").replace("&lt;", "<").replace("&gt;", ">")
    at = 0
    for part in (
        *("Harbour", "drowned", "Contents", "The <Bell>", "The cellar", "The cast"),
        *("Played by mara", "A <ferrywoman>.", "The <Bell>", "I knock.", "Success"),
        *("to force the door", "gave", "The Deep", "The cellar", "It is dark."),
    ):
        at = page.index(part, at)
    assert seen.private and "Tokens" not in page and "Zorblat" not in page
    assert b"<Bell>" not in content and b"<ferrywoman>" not in content
    assert await files_of(await story.otis.do("table transcript", format=format)) == [
        (_name, content)
    ]
    assert "Tokens" in await book_of(story.otis, format=format)


async def test_only_a_gm_gets_the_secrets_and_that_copy_says_so(story):
    (await story.mara.do("table transcript", copy="gm")).refused("Only the Storyteller")
    assert "With the secrets" not in (await story.mara.do("table transcript")).labels
    seen = await story.gm.tap(await story.gm.do("table transcript"), "With every move")
    seen = await story.gm.tap(seen, "With the secrets")
    ((name, content),) = await files_of(seen)
    assert name == "harbour-gm.html" and b"Zorblat" in content and "GM's secrets" in seen
    assert b'class="warning"' in content


async def test_it_loads_nothing_from_elsewhere_and_every_link_lands(story):
    await story.otis.do("character edit", portrait="https://example.com/face.png")
    page = await book_of(story.otis, contents="story")
    sources = re.findall(r'src="([^"]{5})|url\((.{5})', page)
    assert {a or b for a, b in sources} == {"data:"} and "example.com" not in page
    anchors = re.findall(r'href="#(\w+)"', page)
    assert len(anchors) == 4 and all(f'id="{each}"' in page for each in anchors)


async def test_a_post_reads_as_discord_shows_it(table):
    text = "#### Dawn\n### Dusk\nשלום, עולם!"
    await table.mara.submit(
        await table.mara.do("say"), text=text, files=[plain("red", "SPOILER_a.png")]
    )
    page = await book_of(table.otis)
    assert "<p>#### Dawn</p><h4>Dusk</h4>" in page and '<article class="post" dir="auto">' in page
    assert '<figure class="veiled"' in page


async def test_a_large_book_comes_in_volumes_that_lose_nothing(story, monkeypatch):
    monkeypatch.setattr("bot.ui.book.making._LARGEST_VOLUME", 50_000)
    for number in range(6):
        await story.mara.do("say", text=f"Post {number}.", image=noise(150, number))
    seen = await story.otis.do("table transcript")
    volumes = await files_of(seen)
    pages = [content.decode() for _name, content in volumes]
    assert seen.private and f"in {len(pages)} volumes" in seen and len(pages) > 2
    assert max(len(content) for _name, content in volumes) <= 50_000
    assert re.findall(r"Post (\d)\.", "".join(pages)) == list("012345")
    assert sum(page.count("<img") for page in pages) == 7
    for page in pages:
        assert ('class="face portrait-' in page) == (len(in_book(page)) > page.count("<img"))
        for file, anchor in re.findall(r'href="([^"#]+)#(\w+)"', page):
            assert f'id="{anchor}"'.encode() in dict(volumes)[file]
    assert "continued" in pages[-1]
    monkeypatch.setattr("bot.ui.book.binding.VOLUME_LIMIT", 2)
    (await story.otis.do("table transcript")).refused("won't fit")


@FORMATS
async def test_the_story_has_the_gms_prompts_and_what_came_of_a_roll(table, format):
    await table.gm.do("prompt", text="The roof *falls*.")
    await table.gm.do("oracle add", name="Sky", rows="Zorblat; Fog", secret=False)
    table.dice.will_roll(1)
    await table.gm.do("oracle roll", name="Sky")
    page = await book_of(table.otis, format=format, contents="story")
    assert "The roof " in page and "Zorblat" in page and "Run by gm" in page


async def test_a_secret_roll_is_only_in_the_copy_with_the_secrets(table):
    table.dice.will_roll(7)
    await table.mara.do("roll", dice="1d20", why="Zorblat", secret="gm")
    table.dice.will_roll(7)
    await table.mara.do("roll", dice="1d20", why="Quagmire", secret="self")
    whole = await book_of(table.gm, contents="story", copy="gm")
    assert "Zorblat" in whole and "Quagmire" not in whole
    for reader in (table.gm, table.mara):
        assert "Zorblat" not in await book_of(reader, contents="story", copy="players")


async def test_a_mobs_turn_is_in_the_story(world):
    await ready(world, "dnd", ("encounter start", {"opponents": "Goblin Warrior x2"}))
    if "Goblin" not in str(world.gm.sees().labels):
        await world.mara.do("turn done")
    card = await world.gm.tap(world.board(), "Take turn")
    await world.gm.tap(await world.gm.choose(card, "target", ""), "All 2 act")
    book = await book_of(world.mara, contents="story")
    assert "together" in book and "Miss · 14" in book
