"""The commands that look after a database."""

import asyncio
import logging
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from bot import logs
from bot.cli import app
from bot.play import uptime
from bot.store import database as store
from bot.store.schema import metadata
from tests.contract.outsiders import forget
from tests.databases import only_postgres, only_sqlite
from tests.stand_in import TOKEN

DAY = 86_400


@pytest.fixture
def tablekeep(database_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    async def run(*args, url=database_url):
        environment = {"DATABASE_URL": url, "DISCORD_TOKEN": TOKEN}
        return await asyncio.to_thread(CliRunner().invoke, app, args, env=environment)

    return run


async def test_a_backup_taken_in_play_restores_with_new_seeds_and_keeps_what_it_replaced(
    table, tablekeep, tmp_path
):
    before, promise = await table.state(), (await table.gm.do("fair show")).lines[1]
    assert (await tablekeep("backup", "monday.db")).exit_code == 0
    assert "never overwrites" in (await tablekeep("backup", "monday.db")).output
    await table.gm.do("tokens give", who="Mara", amount=3)
    (tmp_path / "junk.db").write_text("not a database, however long it goes on")
    for bad in ("junk.db", "missing.db"):
        assert (await tablekeep("restore", bad)).exit_code == 1
    assert (await table.tokens())["Mara"] == 3

    running = await tablekeep("restore", "monday.db")
    assert running.exit_code == 1 and "stop it first" in running.output
    assert (await table.tokens())["Mara"] == 3

    async def restore(file):
        await table.env.bot.close()
        assert "Restored" in (await tablekeep("restore", file)).output
        await table.restart()

    await restore("monday.db")
    assert await table.state() == before and (await table.gm.do("fair show")).lines[1] != promise
    (kept,) = tmp_path.glob("*before-restoring*.db")
    await restore(str(kept))
    assert "Tokens 3 → 0" in await table.gm.confirm("undo")


async def test_a_ruined_file_can_be_restored_over(table, tablekeep, tmp_path):
    await tablekeep("backup", "monday.db")
    (tmp_path / "ruined.db").write_text("what the power cut left of it, at some length")
    assert (await tablekeep("restore", "monday.db", url="sqlite:///ruined.db")).exit_code == 0
    assert "1 stored tables load" in (await tablekeep("doctor", url="sqlite:///ruined.db")).output


async def test_copy_moves_everything_into_an_empty_database_only(table, tablekeep, database_url):
    before = await table.state()
    await tablekeep("backup", "old.db")
    assert (
        "already holds tables"
        in (await tablekeep("copy", database_url, url="sqlite:///old.db")).output
    )
    await table.gm.confirm("table delete")
    result = await tablekeep("copy", database_url, url="sqlite:///old.db")
    assert "3 journal" in result.output and "The counts match" in result.output
    assert await table.state() == before
    await table.gm.do("table start", game="freeform", at=table.new_channel("next"))
    assert await table.sql("SELECT id FROM tables ORDER BY id") == [(1,), (2,)]


async def test_doctor_names_a_table_that_will_not_load(table, tablekeep):
    healthy = await tablekeep("doctor")
    assert healthy.exit_code == 0 and "fit Discord's limits" in healthy.output
    await table.sql("UPDATE tables SET state = '{}'")
    sick = await tablekeep("doctor")
    assert sick.exit_code == 1 and f"FAIL Table 1, in channel {table.channel.id}" in sick.output


@only_sqlite
async def test_migrating_backs_sqlite_up_first(table, tablekeep, tmp_path, monkeypatch):
    assert "Backed up" not in (await tablekeep("migrate")).output

    async def old(_database):
        return "old"

    monkeypatch.setattr(store.Database, "schema", old)
    await table.restart()
    backups = list(tmp_path.glob("*before-migrating*"))
    assert len(backups) == 1
    with closing(sqlite3.connect(backups[0])) as backup:
        assert backup.execute("SELECT count(*) FROM journal").fetchone() == (3,)


async def test_logs_hold_no_seed_even_at_debug(world, caplog):
    caplog.set_level(logging.DEBUG)
    await world.gm.do("table start", game="subsume")
    ((seed,),) = await world.sql("SELECT secret FROM seeds")
    await world.fall(world.mara, "Mara")
    assert seed not in caplog.text
    record = logging.makeLogRecord({"msg": f"{seed} postgresql://me:hunter2@db/x my-token"})
    assert (
        logs.Redacting("my-token")
        .format(record)
        .endswith("[hidden] postgresql://[hidden]@db/x [hidden]")
    )


async def test_a_timer_that_always_fails_is_given_up_and_reported(table, tablekeep, monkeypatch):
    await table.gm.do("encounter start")
    monkeypatch.setattr("bot.core.timers.fire", lambda *_: [][0])
    table.expected_errors = 6  # Three tries for each of the two turns.
    await table.wait(27 * 3600)
    report = await tablekeep("doctor")
    assert report.exit_code == 0 and "WARN Table 1 dropped a timer" in report.output


async def test_the_documented_backup_is_of_the_services_database(table, tablekeep):
    root = Path(__file__).parent.parent
    unit = (root / "deploy/tablekeep.service").read_text()
    manual = (root / "docs/hosting.md").read_text()
    assert re.search(r"DATABASE_URL=\S+", unit)[0] in manual and "--restart" in manual
    assert table.env.bot.services.database.name in (await tablekeep("backup", "a.db")).output


@only_postgres
async def test_a_hosted_providers_url_works(table, tablekeep, database_url):
    query = "sslmode=prefer&channel_binding=require&connect_timeout=5&application_name=tablekeep"
    assert (await tablekeep("doctor", url=f"{database_url}?{query}")).exit_code == 0
    missing = await tablekeep("doctor", url=f"{database_url}?sslmode=verify-ca&sslrootcert=no.pem")
    assert "FAIL The database can't be used" in missing.output


def daily_backups(tmp_path):
    return sorted((tmp_path / "tablekeep-backups").iterdir())


@only_sqlite
async def test_a_backup_is_made_each_day_and_the_last_seven_are_kept(table, tablekeep, tmp_path):
    assert "no daily backup yet" in (await tablekeep("doctor")).output
    await table.restart(backups=7)
    await table.wait(9 * DAY)
    kept = daily_backups(tmp_path)
    assert [each.name for each in kept] == [f"2026-01-{day:02}.db" for day in range(4, 11)]
    assert kept[-1].stat().st_mode & 0o077 == kept[-1].parent.stat().st_mode & 0o077 == 0
    assert "2026-01-10.db, is 0 hours old" in (await tablekeep("doctor")).output
    assert (await tablekeep("restore", str(kept[-1]), url="sqlite:///new.db")).exit_code == 0
    assert "1 stored tables load" in (await tablekeep("doctor", url="sqlite:///new.db")).output


@only_sqlite
@pytest.mark.parametrize("fault", ["a full disk", "a bad copy"])
async def test_a_backup_that_fails_costs_no_older_one_and_no_move(
    table, tmp_path, monkeypatch, fault
):
    async def rubbish(_backend, to):
        to.write_text("not a database, however long it goes on")

    await table.restart(backups=1)
    with monkeypatch.context() as patch:
        if fault == "a full disk":
            patch.setattr("shutil.disk_usage", lambda _folder: SimpleNamespace(free=2**20))
        else:
            patch.setattr("bot.store.sqlite.Sqlite.back_up", rubbish)
        await table.wait(2 * DAY)
        assert [each.name for each in daily_backups(tmp_path)] == ["2026-01-01.db"]
        assert (await table.gm.do("tokens give", who="Mara", amount=1)).succeeded
    await table.wait(3600)
    assert [each.name for each in daily_backups(tmp_path)] == ["2026-01-03.db"]


@only_sqlite
async def test_copies_from_migrating_and_restoring_expire(table, tmp_path):
    names = ["before-migrating-20260101-120000", "before-restoring-20260120-120000-1", "mine"]
    for name in names:
        (tmp_path / f"tablekeep-{name}.db").touch()
    await table.off_for(29 * DAY)
    await table.wait(3 * DAY)
    assert [(tmp_path / f"tablekeep-{name}.db").exists() for name in names] == [False, True, True]


@only_postgres
async def test_doctor_says_how_to_back_postgres_up(table, tablekeep):
    assert "WARN PostgreSQL isn't backed up for you" in (await tablekeep("doctor")).output


async def test_doctor_fails_a_mistyped_path(tablekeep, tmp_path):
    result = await tablekeep("doctor", url="sqlite:///tabelkeep.db")
    assert result.exit_code == 1 and "no such file" in result.output
    assert not (tmp_path / "tabelkeep.db").exists()


async def test_nothing_is_copied_from_under_a_running_bot(table, tablekeep):
    result = await tablekeep("copy", "sqlite:///new.db")
    assert result.exit_code == 1 and "Stop it first" in result.output


async def test_restoring_brings_back_nobody_who_was_forgotten_or_put_out(table, tablekeep):
    troll = table.newcomer("troll")
    await table.fall(troll, "Grub")
    await troll.do("say", text="Xylophone")
    await table.mara.do("say", text="Zorblat")
    bystander = table.newcomer("Yggdrasil")
    (heckle,) = (await bystander.write("Boo")).messages
    await table.otis.submit(await table.otis.menu("Reply in character", heckle), text="No.")
    await table.mara.do("macro save", name="Zorblat", dice="d6")
    erased = (await table.otis.do("say", text="Quagmire")).messages[0]
    await table.gm.do("table gm", member=table.otis)
    await table.gm.do("encounter start")
    await table.wait(DAY + 60)
    await tablekeep("backup", "monday.db")

    await table.gm.do("table gm", member=table.otis, remove=True)
    asked = await table.otis.tap(await table.otis.menu("About this post", erased), "Delete…")
    await table.otis.tap(asked, asked.labels[0])
    await table.gm.tap(await table.gm.do("table kick", member=troll), "Kick and erase it all")
    await forget(table.mara)
    await forget(bystander)
    await table.gm.do("table pause")
    await table.wait(5 * DAY)
    await table.env.bot.close()
    assert "applied again: 6" in (await tablekeep("restore", "monday.db")).output
    await table.restart()

    assert "Passed" not in await table.wait(20 * 3600)
    state = await table.state()
    assert state.gms == [table.gm.id] and state.kicked == [troll.id] and not state.paused
    stored = str([await table.sql(f"SELECT * FROM {name}") for name in metadata.tables])
    assert not re.search(f"Zorblat|Quagmire|Xylophone|Yggdrasil|{table.mara.id}", stored)


async def test_a_bot_that_keeps_restarting_waits(world):
    services = world.env.bot.services
    waits = [await uptime.wait_before_starting(services, 10**6 + 60 * n) for n in range(12)]
    assert waits == [0] * 10 + [180] * 2
    assert await uptime.wait_before_starting(services, 10**6 + DAY) == 0


async def test_restoring_keeps_out_someone_whom_an_earlier_release_forgot(table, tablekeep):
    await table.mara.do("say", text="Zorblat")
    await tablekeep("backup", "monday.db")
    await forget(table.mara)
    await table.sql("DELETE FROM meta WHERE key LIKE 'forgot %%'")  # It kept no receipt.
    await table.env.bot.close()
    assert "applied again: 1" in (await tablekeep("restore", "monday.db")).output
    await table.restart()
    assert "Zorblat" not in str(await table.sql("SELECT * FROM journal"))


async def test_the_time_that_an_upgrade_takes_counts_against_no_deadline(table):
    await table.gm.do("encounter start")
    await table.sql("DELETE FROM meta WHERE key = 'uptime'")  # As an earlier release left it.
    await table.off_for(3 * DAY)
    assert "Passed" not in await table.wait(20 * 3600)
    assert (await table.state()).encounter.round == 1
    assert "Passed" in await table.wait(30 * 3600)


async def test_a_damaged_backup_is_named_and_changes_nothing(table, tablekeep, tmp_path):
    await tablekeep("backup", "monday.db")
    whole = (tmp_path / "monday.db").read_bytes()
    (tmp_path / "half.db").write_bytes(whole[: len(whole) // 2])
    await table.env.bot.close()
    said = (await tablekeep("restore", "half.db")).output
    assert "half.db can't be restored" in said and "unchanged" in said
    assert "doctor" in (await tablekeep("verify", "monday.db")).output
    await table.restart()
    assert len((await table.state()).characters) == 2
