"""What every released format wrote must open whole, and play on."""

import gzip
import json
import shutil

import discord
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, NullPool, create_engine, text

from bot import upkeep
from bot.core import board, fairness
from bot.core.storage import exports, formats, whole_tables
from bot.demo.simulator import messages
from bot.games.ruleset.language import files
from bot.rules import scenes, seen
from bot.rules.game import games
from bot.rules.table import Act
from tests import deadlines
from tests.databases import POSTGRES, emptied_postgres
from tests.frozen.freeze import BUTTONS, FROZEN, current, shapes
from tests.world import HOUR, Seen

each_frozen_game = pytest.mark.parametrize(
    "folder",
    sorted(each.parent for each in FROZEN.glob("*/*/tablekeep.sqlite")),
    ids=lambda path: f"{path.parent.name}-{path.name}",
)


def exported_table(folder):
    export = exports.read_table((folder / "table.json").read_bytes())
    return whole_tables.load_table(export.game, json.dumps(export.table), export.format)


async def as_it_was_on_postgres(file):
    """The same rows, in the schema of the release that wrote them."""
    config = Config()
    config.set_main_option("script_location", "bot.store:migrations")

    def fill(connection):
        with create_engine(f"sqlite:///{file}", poolclass=NullPool).connect() as old:
            config.attributes["connection"] = connection
            command.upgrade(config, old.scalar(text("SELECT * FROM alembic_version")))
            (schema := MetaData()).reflect(connection, only=lambda n, _m: n != "alembic_version")
            for table in schema.sorted_tables:
                if rows := old.execute(table.select()).mappings().all():
                    connection.execute(table.insert(), rows)

    async with upkeep.opened(emptied_postgres()) as database, database.backend.exclusive() as db:
        await db.run_sync(fill)


async def reopened(world, folder, tmp_path, board_in=None):
    """Run the bot on a frozen database. Returns a new GM of its table."""
    shutil.copy(folder / "tablekeep.sqlite", tmp_path / "old.db")
    if POSTGRES:
        await world.env.bot.close()
        await as_it_was_on_postgres(tmp_path / "old.db")
    else:
        world.database_url = f"sqlite:///{tmp_path}/old.db"
    await world.restart(scripted=False)
    findings = [each async for each in upkeep.examine_database(world.env.bot.services.database)]
    assert all(healthy for healthy, _finding in findings), findings
    here = world.channel.id
    await world.sql(
        f"UPDATE tables SET guild_id = {world.guild.id}, home_id = {here}, channel_id = {here},"
        " left_at = NULL"
    )
    await world.sql(f"UPDATE boards SET channel_id = {(board_in or world.channel).id}")
    # simcord gives out the same ids in every run, and they would be taken for repeats.
    await world.sql("UPDATE journal SET interaction_id = NULL")
    assert await world.state() == exported_table(folder)
    # Whose ids the frozen ones are today depends on how many commands simcord has been given.
    host = world.newcomer("host")
    if host.id not in (await world.state()).gms:
        gms = '"gms":['
        await world.sql(f"UPDATE tables SET state = replace(state, '{gms}', '{gms}{host.id},')")
    return host


@pytest.mark.parametrize("key", sorted(games()))
def test_no_stored_model_changes_without_a_new_format(key):
    frozen = json.loads((current(key) / "shapes.json").read_text(encoding="utf-8"))
    assert shapes(key) == frozen, "see Compatibility in docs/architecture.md"


@each_frozen_game
async def test_a_frozen_database_opens_whole_and_plays_on(world, folder, tmp_path):
    host = await reopened(world, folder, tmp_path)
    export = await (await host.do("table export")).card.attachments[0].read()
    then, now = map(exports.read_table, ((folder / "table.json").read_bytes(), export))
    for old, new in zip(then.journal, now.journal[: len(then.journal)], strict=True):
        assert (old.number, old.dice) == (new.number, new.dice)
        if old.entry:
            written = formats.load_record(json.dumps(old.entry), then.format)
            assert written == formats.load_record(json.dumps(new.entry), now.format)
    snapshots = await world.sql("SELECT state, format FROM snapshots")
    assert [whole_tables.load_table(then.game, *snapshot) for snapshot in snapshots]
    timers, mark = deadlines.running(await world.state()), world.mark
    assert not (await host.do("heal", who="Otis", amount=1)).private
    assert deadlines.running(await world.state()) == timers and world.pinged(mark) == []
    assert "Take turn" in (await world.wait(25 * HOUR)).labels and world.pinged(mark)


@pytest.mark.parametrize(
    ("key", "deadline", "sheets"),
    [
        ("subsume", 12, "open"),
        ("icons", 12, "open"),
        ("moc", 0, "open"),
        ("rituals", 0, "secret"),
        ("frameworks", 0, "secret"),
        ("freeform", 0, "secret"),
    ],
)
def test_a_table_from_the_first_release_keeps_its_deadlines_and_sheets(key, deadline, sheets):
    settings = exported_table(FROZEN / key / "1.1").settings
    assert (settings.reaction_deadline, settings.gm_sheets) == (deadline, sheets)
    assert (settings.formatting, settings.away_after, settings.narrate_rounds) == ("off", 0, "off")
    assert getattr(settings, "compels", "wait") == "wait"


@each_frozen_game
async def test_frozen_exports_verify_and_import(world, folder):
    table, character = (
        (name, (folder / name).read_bytes()) for name in ("table.json", "character.json")
    )
    assert not fairness.verify(exports.read_table(table[1])).faults
    await world.gm.confirm("table import", file=table)
    await world.gm.confirm("character import", file=character, name="Twin")
    *old, twin = (await world.state()).characters
    assert old == exported_table(folder).characters and twin.sheet == old[0].sheet


@pytest.mark.parametrize("folder", sorted(FROZEN.glob("*/1.1")), ids=lambda path: path.parent.name)
async def test_a_first_release_encounter_that_is_played_from_a_thread_carries_on(
    world, folder, tmp_path
):
    thread = await world.thread("The fight")
    host = (await reopened(world, folder, tmp_path, board_in=thread)).at(thread)
    (await host.do("encounter start")).refused("still running")
    first = (await world.state()).encounter.round
    for seat in (await world.state()).encounter.seats:
        if (table := await world.state()).encounter.round == first:
            await host.do("encounter skip", who=table.character(seat.character).name)
    assert (await world.state()).encounter.round == first + 1
    assert world.board(thread) and world.pinged_in(thread) and not world.pinged_in(world.channel)


@each_frozen_game
async def test_a_released_change_is_undone_beside_a_new_scene(world, folder, tmp_path):
    host = await reopened(world, folder, tmp_path)
    harmed = (await world.state()).characters[1]
    await host.do("scene start", at=await world.thread("The roof"))
    assert "Otis" in await host.confirm("undo")
    table = await world.state()
    assert table.characters[1] != harmed and table.scenes and host.id in table.gms


@each_frozen_game
async def test_the_buttons_that_a_release_left_in_the_channel_still_work(world, folder, tmp_path):
    host = await reopened(world, folder, tmp_path)
    for name in ("Mara", "Otis"):
        await host.do("character give", character=name, member=host)
    channel = world.env.bot.get_channel(world.channel.id)
    left = json.loads(BUTTONS.read_text(encoding="utf-8"))[f"{folder.parent.name}/{folder.name}"]
    card = discord.Embed().set_footer(text="2d6")  # The first release kept a roll there.
    refused = []
    for custom_id in left:
        view = discord.ui.View(timeout=None)
        view.add_item(discord.ui.Button(custom_id=custom_id, label="Old"))
        view.stop()
        sent = await channel.send(embed=card, view=view)
        seen = await host.tap(Seen(messages(world.env, channel.id, None, sent.id.__eq__)), "Old")
        assert not seen.is_failure and "out of date" not in seen, custom_id
        if seen.is_refusal:
            refused.append(seen)
    # The rules refuse a few, such as Done for someone who isn't up.
    assert len(refused) <= 3 < len(left), refused


def texts(value):
    if isinstance(value, dict | list):
        parts = value.values() if isinstance(value, dict) else value
        return {text for part in parts for text in texts(part)}
    return {value} if isinstance(value, str) else set()


def test_tables_from_the_second_release_keep_their_words_and_their_deadlines():
    """The second release made these in play. Between them they fill every field that it had."""
    stored = json.loads(gzip.decompress((FROZEN / "second_release_tables.json.gz").read_bytes()))
    assert len(stored) == 56
    for old in stored:
        table = whole_tables.load_table(old["game"], json.dumps(old), 2)
        new = json.loads(whole_tables.dump_table(table))
        plays = [old, *old["stowed"].values()]
        timers = [timer for play in plays for timer in play.pop("timers").values()]
        for play in plays:
            del play["announced"]
            for roll in play.get("rolls", []):
                del roll["before"], roll["after"]  # They were JSON and checksums, and no words.
        if old["game"] in ("fate", "dungeonworld", "ironsworn"):
            del old["ruleset"]  # It is mended, which another test checks.
        assert {text for text in texts(old) - texts(new) if text} == set()
        asked = [each for play in table.stowed.values() for each in play.asked.values()]
        times = {time for each in asked for time in (each.remind_at, each.due)}
        times |= {each.due for each in table.alarms.values()}
        assert {timer["due"] for timer in timers} <= times
        for _scene in scenes.each(table):
            assert seen.draw(table, Act(), board.board).lines


def test_a_released_copy_of_a_shipped_ruleset_is_mended():
    def rules(key):
        return files.book(exported_table(FROZEN / key / "2.1").ruleset).rules

    absorb = rules("fate").moves["Absorb a Hit"]
    assert absorb.free and absorb.choices["Box"].default == "None"
    styled = rules("fate").moves["Attack"].results["Success with style"]
    assert "Hit" in styled.choose["Trade 1 for a boost"].needs
    assert rules("dungeonworld").order == "none"
    assert rules("ironsworn").moves["Face Danger"].results["Weak hit"].required
