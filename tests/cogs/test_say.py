import discord
import pytest
from markdown_it import MarkdownIt

from tests.world import Seen

HOSTILE = "<script>alert(1)</script> <@123456789012345678> @everyone **loud** [a](https://x.y)"


def posts(world, at=None):
    return [
        each
        for each in (at or world.channel).history()
        if each.webhook_id and not each.interaction_metadata
    ]


async def test_posts_come_from_the_character_through_one_webhook_in_threads_too(table):
    await table.mara.do("character edit", portrait="https://example.com/mara.png")
    table.dice.will_roll(12)
    await table.mara.do("say", text="I leap [[1d20+2]] and land.")
    await table.restart()
    thread = await table.new_thread()
    await table.gm.do("subsume npc", name="Warden", powers="none")
    await table.gm.do("say", text="Halt.", character="Warden", at=thread)
    await table.gm.do("say", text="Rain falls.")
    leap, rain = posts(table)
    assert (leap.author.name, leap.content) == (
        "Mara",
        "I leap **🎲 14** [1d20 (12) + 2] and land.\n-# mara · #5",
    )
    assert [rain.author.name, posts(table, thread)[0].author.name] == ["Storyteller", "Warden"]
    assert len(table.env.backend.webhooks) == 1
    assert any(body.get("avatar_url") == "https://example.com/mara.png" for body in table.sent())
    (await table.otis.do("say", text="Hi", character="Mara")).refused("isn't yours")
    (await table.mara.do("say", text="[[d6]] [[2d6r2]]")).refused("disagree")


async def test_the_author_edits_or_deletes_a_post_but_never_its_rolls(table):
    mara = table.mara
    table.dice.will_roll(1)
    mine = await mara.do("say", text="I swing [[d20]]")
    about = await table.otis.do("say", post=4)
    assert "Mara, written by mara" in about and about.labels == []
    (await mara.submit(await mara.tap(mine, "Edit"), text="I swing [[d20+9]]")).refused(
        "can't be changed"
    )
    await mara.submit(await mara.tap(await mara.do("say", post=4), "Edit"), text="I flail [[d20]]")
    assert posts(table)[0].content.startswith("I flail **🎲 1**")
    await mara.tap(await mara.tap(await mara.do("say", post=4), "Delete…"), "Delete")
    assert posts(table)[0].content.startswith("**🎲 1**") and "flail" not in await mara.do("log")

    await mara.tap(await mara.tap(await mara.do("say", text="Oops"), "Delete…"), "Delete")
    assert len(posts(table)) == 1


async def test_a_long_post_comes_from_a_form_and_arrives_whole(table):
    text = "First line\n\n" + "word_ " * 660
    await table.mara.submit(await table.mara.do("say"), text=text)
    assert " ".join(embed.description for embed in posts(table)[0].embeds).count("word\\_") == 660
    (await table.mara.do("say", text="*" * 4000)).refused("many are signs")


@pytest.mark.parametrize("obstacle", ["permission", "name", "refusal"])
async def test_without_a_webhook_the_post_is_an_embed_and_still_editable(table, obstacle):
    if obstacle == "permission":
        denied = {table.env.bot.user: discord.PermissionOverwrite(manage_webhooks=False)}
        table.channel = table.new_channel("strict", overwrites=denied)
        await table.gm.do("table start", game="subsume")
    if obstacle == "refusal":
        table.env.inject_error("POST", "/channels/*/webhooks", status=400, code=30007)
    name = "Clyde" if obstacle == "name" else "Wren"
    await table.fall(table.mara, name)
    said = await table.mara.do("say", text="Hello")
    assert (said.card.embeds[0].author.name, said.lines, said.card.flags.ephemeral) == (
        name,
        ["Hello"],
        False,
    )
    await table.mara.submit(await table.mara.tap(said, "Edit"), text="Goodbye")
    assert "Goodbye" in table.otis.sees()


async def test_html_and_mentions_stay_text_in_posts_and_transcripts(table):
    mark = table.mark
    await table.mara.do("say", text=HOSTILE)
    assert (
        table.pinged(mark) == []
        and "\\<script>" in Seen(posts(table))
        and "@everyone" not in Seen(posts(table))
    )
    await table.gm.do("subsume npc", name="Zorblat", powers="none", hidden=True)
    await table.gm.do("subsume npc", name="<b>Guard", powers="none", goal="Xylophone")
    await table.gm.do("encounter start", kind="social")
    await table.gm.do("harm", who="Otis", amount=1)
    await table.check(table.mara, 15, why="<i>sneers")
    await table.otis.do("turn done")

    async def transcript(person, **options):
        return (
            await (await person.do("table transcript", **options)).card.attachments[0].read()
        ).decode()

    pages = [
        await transcript(table.otis),
        MarkdownIt().render(await transcript(table.otis, format="markdown")),
    ]
    for page in pages:
        for each in (
            "&lt;script&gt;alert(1)",
            "**loud** [a](",
            "Success · 16",
            "Social 0 → ",
            "Round 2 begins.",
        ):
            assert each in page
        assert not any(
            each in page
            for each in ("<script", "<i>", "<b>Guard", "href", "src=", "Zorblat", "Xylophone")
        )
    assert "Xylophone" in await transcript(table.gm)


async def test_a_hidden_character_speaks_only_when_named(table):
    await table.gm.do("subsume npc", name="Zorblat", powers="none", hidden=True)
    await table.gm.do("character switch", character="Zorblat")
    await table.gm.do("say", text="The door creaks.")
    assert "Zorblat" not in await table.mara.do("log")
    await table.gm.do("say", text="Boo.", character="Zorblat")
    assert "Zorblat" in await table.mara.do("log")
