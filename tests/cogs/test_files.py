"""Export, import and forgetting."""

import gzip
import io
import json

import pytest

from bot.core import fairness
from bot.core.storage import exports, files, formats
from tests.world import HOUR


async def exported(person, command="table export", **options):
    return await (await person.do(command, **options)).card.attachments[0].read()


def edited(content, change):
    document = json.loads(content)
    change(document)
    return json.dumps(document).encode()


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: b"\xfe\xff" + text.encode("utf-16-be"),
    "reindented": lambda text: json.dumps(json.loads(text), indent="\t", sort_keys=True).encode(),
    "through floats": lambda text: json.dumps(
        json.loads(text, parse_int=lambda n: int(float(n)))
    ).encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
}


async def test_files_import_as_people_save_them(table):
    await table.fall(table.mara, "Zoë 🎲")
    text = (await exported(table.gm)).decode()
    for name, save in SAVED_AS.items():
        other = table.new_channel(name.replace(" ", "-"))
        assert await table.imported(save(text), other) == await table.state(), name


def offer_a_missing_power(document):
    offer = {"slot": 9, "how": "token", "lasts": "once"}
    document["table"]["characters"][0]["sheet"]["offers"].append(offer)


async def test_a_bad_file_names_its_fault_and_changes_nothing(table, monkeypatch):
    await table.gm.do("encounter start")
    good = await exported(table.gm)
    monkeypatch.setattr(files, "SIZE_LIMIT", 2**20)
    faults = [
        ("isn't JSON (line", good[:-40]),
        ("takes the .json file", b""),
        ("isn't a Tablekeep export", b"[1]"),
        ("isn't a Tablekeep export", b"[" * 100_000),
        ("isn't UTF-8", b'{"tablekeep": "\xe9"}'),
        ("won't unpack", gzip.compress(good)[:-20]),
        ("too large", gzip.compress(b" " * 2**21)),
        ("too large", b" " * 2**21),
        ("too large in one part", b'{"table": ' + b"[" * 100_000),
        ("newer Tablekeep", edited(good, lambda d: d["table"].update(game_format=99))),
        ("holds a character", await exported(table.mara, "character export")),
        ("newer format", edited(good, lambda d: d.update(format=99, novelty=1))),
        ("doesn't have", edited(good, lambda d: d.update(game="chess"))),
        ("has a gap", edited(good, lambda d: d["journal"].pop(1))),
        ("damaged at #2: tone", edited(good, lambda d: d["journal"][1]["entry"].update(tone=3))),
        ("damaged at bank.count", edited(good, lambda d: d["table"]["bank"].update(count=-1))),
        ("isn't in its scene", edited(good, lambda d: d["table"]["characters"].pop())),
        (
            "don't fit together",
            edited(good, offer_a_missing_power),
        ),
    ]
    other = table.new_channel("other")
    for phrase, content in faults:
        (await table.gm.do("table import", file=("x.json", content), at=other)).refused(phrase)
    assert await table.sql("SELECT count(*) FROM tables") == [(1,)]


@pytest.mark.concurrent
async def test_an_import_never_replaces_a_live_table_silently_and_happens_once(table):
    file = ("x.json", await exported(table.mara))
    await table.gm.do("tokens give", who="Mara", amount=5)
    (await table.mara.do("table import", file=file)).refused("Only the Storyteller")
    preview = await table.gm.do("table import", file=file)
    assert "Harbour is in play here" in preview and "secrets aren't in it" in preview
    await table.restart()
    await table.together(*[lambda: table.gm.actor.click(preview.card, label="Import")] * 2)
    assert (await table.tokens())["Mara"] == 0 and "The Fall of Mara" in await table.gm.do("log")
    await table.gm.confirm("table delete")
    assert (await table.tokens())["Mara"] == 5


async def test_an_import_that_fails_half_way_leaves_nothing(table):
    other = table.new_channel("other")
    preview = await table.gm.do("table import", file=("x.json", await exported(table.gm)), at=other)
    await table.sql("ALTER TABLE seeds RENAME TO elsewhere")
    (await table.gm.tap(preview, "Import")).failed("nothing was changed")
    await table.sql("ALTER TABLE elsewhere RENAME TO seeds")
    (await table.gm.do("status", at=other)).refused("/table start")
    await table.wait(25 * HOUR)
    assert await table.sql("SELECT count(DISTINCT table_id) FROM journal") == [(1,)]


def test_a_file_is_gzipped_only_when_it_would_not_fit():
    content = b'{"tablekeep": "table"}' + b" " * 5000
    assert files.pack("x.json", io.BytesIO(content), 10_000) == ("x.json", content)
    name, packed = files.pack("x.json", io.BytesIO(content), 1000)
    assert name == "x.json.gz" and files.read(packed, 10_000) == {"tablekeep": "table"}


async def test_a_character_goes_only_to_its_own_game_under_a_free_name(table):
    file = ("x.json", await exported(table.mara, "character export"))
    (await table.otis.do("character export", character="Mara")).refused("isn't yours")
    (await table.otis.do("character import", file=file)).refused("already a name")
    assert "Twin joins" in await table.otis.confirm("character import", file=file, name="Twin")
    broken = (
        "x.json",
        edited(
            file[1],
            lambda d: d["sheet"].update(conditions=[{"id": 1, "text": "x", "costs": {"9": 2}}]),
        ),
    )
    (await table.otis.do("character import", file=broken, name="Bent")).refused("damaged")
    other = table.new_channel("other")
    await table.gm.do("table start", game="freeform", at=other)
    (await table.mara.do("character import", file=file, at=other)).refused(
        "for Subsume, and this table plays Freeform"
    )


@pytest.mark.parametrize(
    ("phrase", "change"),
    [
        ("damaged", {"goal": "x" * 5000}),
        ("damaged", {"connections": [{"slots": [0, 99], "effect": "together"}]}),
        ("more than any made in play", {"sacrificed": ["x" * 60] * 500}),
        ("256 KiB", {"goal": "x" * 2**18}),
    ],
)
async def test_a_sheet_that_play_could_not_make_is_refused(table, phrase, change):
    file = edited(
        await exported(table.mara, "character export"), lambda d: d["sheet"].update(change)
    )
    (await table.otis.do("character import", file=("x.json", file), name="Bent")).refused(phrase)


@pytest.mark.parametrize(
    ("game", "sheet", "setting"),
    [
        ("moc", {"level": 4, "skills": "Climb 9"}, "budget"),
        ("frameworks", {"abilities": "Sneak 3"}, "build points"),
    ],
)
async def test_a_players_import_keeps_to_the_budget_and_the_gm_is_told(world, game, sheet, setting):
    await world.gm.do("table start", game=game)
    await world.mara.do(f"{game} create", name="Mara", **sheet)
    file, mark = ("x.json", await exported(world.mara, "character export")), world.mark
    await world.otis.confirm("character import", file=file, name="Twin")
    assert world.pinged(mark) == [world.gm.id]
    await world.gm.do("table settings", name=setting, value="1")
    (await world.otis.do("character import", file=file, name="Third")).refused("budget")
    assert "Third joins" in await world.gm.confirm("character import", file=file, name="Third")


async def test_a_table_never_outgrows_what_can_be_imported(table, monkeypatch):
    monkeypatch.setattr(formats, "TABLE_SIZE_LIMIT", 1000)
    (await table.fall(table.mara, "Third")).refused("as large as they can be")
    assert "retires" in await table.mara.do("character retire")


async def test_a_former_gms_characters_outlast_their_being_forgotten(table):
    await table.gm.do("subsume npc", name="Warden", powers="Chain 1/2")
    await table.gm.do("table gm", member=table.otis)
    await table.gm.do("table gm", member=table.gm, remove=True)
    await table.gm.confirm("privacy forget")
    assert "Chain (+1 / -2)" in await table.otis.do("sheet", who="Warden")


async def test_forgetting_leaves_no_word_or_id_and_the_dice_still_verify(world):
    await world.restart(scripted=False)
    gm, otis, leaver = world.gm, world.otis, world.newcomer("Quillon")
    await gm.do("table start", game="subsume")
    await leaver.do(
        "subsume fall", name="Zephyrine", powers="Kumquat, B, C, D, E", hobbies="Yodelling"
    )
    await otis.do("subsume fall", name="Otis", powers="V, W, X, Y, Z")
    await gm.do("table gm", member=leaver)
    await gm.do("encounter start")
    await leaver.do("macro save", name="Gazebo", dice="d6")
    await leaver.do("say", text="Xylophone [[d20]]")
    await leaver.do("subsume offer", using="Kumquat")
    await otis.do("subsume check", using="kumquat", why="keeps these words")
    await leaver.do("subsume check", why="Flibbertigibbet", ask=True)
    await world.wait(25 * HOUR)
    await leaver.do("roll", dice="d6", why="Periwinkle", secret="self")
    await leaver.do("away", days=2)
    assert "1 character" in await leaver.do("privacy show")
    assert b"Xylophone" in await exported(leaver, "privacy export")

    assert "You are forgotten" in await leaver.confirm("privacy forget")
    kept = await world.everything_stored()
    traces = [
        "Quillon",
        "Zephyrine",
        "Kumquat",
        "Yodelling",
        "Gazebo",
        "Xylophone",
        "Flibbertigibbet",
        "Periwinkle",
        str(leaver.id),
    ]
    assert [each for each in traces if each in kept] == [] and "keeps these words" in kept
    assert "0 macros" in await leaver.do("privacy show") and "Zephyrine" not in world.board()
    await otis.confirm("fair reveal")
    verdict = fairness.verify(exports.read_table(await exported(otis)))
    assert (verdict.matched, verdict.faults) == (5, [])
    assert "d20" in await otis.do("subsume check", why="plays on")


@pytest.mark.parametrize("returns", [False, True])
async def test_a_servers_tables_are_deleted_thirty_days_after_the_bot_leaves(table, returns):
    bot = table.env.bot
    guild = bot.get_guild(table.guild.id)
    await table.gm.do("encounter start")
    mark = table.mark
    with table.env.time_context():
        await bot.on_guild_remove(guild)
    await table.wait(29 * 24 * HOUR)
    assert await table.sql("SELECT count(*) FROM tables") == [(1,)] and table.sent(mark) == []
    if returns:
        await bot.on_guild_join(guild)
    await table.wait(25 * HOUR)
    assert await table.sql("SELECT count(*) FROM tables") == [(int(returns),)]
    assert bool(await table.sql("SELECT 1 FROM journal")) == returns


async def test_a_table_imports_with_a_private_question_open_and_a_character_subsumed(table):
    thread = await table.thread("aside", table.mara)
    await table.mara.do("subsume check", why="tries", ask=True, at=thread)
    lost = edited(
        await exported(table.gm),
        lambda d: d["table"]["characters"][1]["sheet"].update(former_owner=table.otis.id),
    )
    assert "Import" in (await table.gm.do("table import", file=("x.json", lost))).labels
